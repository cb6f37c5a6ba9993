package entitytest_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/entity/entitytest"
	"github.com/herald-ec/herald/message"
)

// fakeT keeps failures instead of failing.
type fakeT struct {
	failures []string
	cleanup  func()
}

func (*fakeT) Helper()            {}
func (t *fakeT) Cleanup(f func()) { t.cleanup = f }
func (t *fakeT) Errorf(format string, args ...any) {
	t.failures = append(t.failures, fmt.Sprintf(format, args...))
}

// failuresOf runs a test to its end and returns what it reported.
func failuresOf(test func(h *entitytest.Harness), opts ...entity.Option) string {
	t := new(fakeT)
	test(entitytest.New(t, opts...))
	t.cleanup()
	return strings.Join(t.failures, "\n")
}

// Puppet runs the function that it is posted, as the component under test.
type Puppet struct{}

type act func(self entity.Entity)

func (*Puppet) Spec() component.Spec { return component.Spec{Handles: message.Types(act(nil))} }

func (*Puppet) HandleMessage(self entity.Entity, msg message.Message) {
	if f, ok := msg.(act); ok {
		f(self)
	}
}

func perform(h *entitytest.Harness, f act) entity.ID {
	id := entitytest.Spawn(h, Puppet{}).ID()
	h.World.PostMessage(id, f)
	return id
}

func TestEachExpectMatchesItsOwnRouteOnly(t *testing.T) {
	gold := Gold{1}
	routes := map[string]act{
		"posted":    func(e entity.Entity) { e.PostMessage(e.ID(), gold) },
		"posted/2":  func(e entity.Entity) { e.SendMessage(e.ID(), gold) },
		"posted/3":  func(e entity.Entity) { e.PostAfter(0, e.ID(), gold) },
		"up":        func(e entity.Entity) { e.PostUp(gold) },
		"down":      func(e entity.Entity) { e.PostDown(gold) },
		"broadcast": func(e entity.Entity) { e.Broadcast(gold) },
		"emitted":   func(e entity.Entity) { e.Emit(gold) },
	}
	expects := map[string]func(*entitytest.Harness, entity.ID){
		"posted":    func(h *entitytest.Harness, id entity.ID) { h.ExpectPosted(id, gold) },
		"up":        func(h *entitytest.Harness, id entity.ID) { h.ExpectPostedUp(id, gold) },
		"down":      func(h *entitytest.Harness, id entity.ID) { h.ExpectPostedDown(id, gold) },
		"broadcast": func(h *entitytest.Harness, _ entity.ID) { h.ExpectBroadcast(gold) },
		"emitted":   func(h *entitytest.Harness, _ entity.ID) { h.ExpectEmitted(gold) },
	}
	for route, post := range routes {
		for name, expect := range expects {
			failures := failuresOf(func(h *entitytest.Harness) {
				id := perform(h, post)
				h.Step(2)
				expect(h, id)
			})
			assert.Equal(t, strings.HasPrefix(route, name), failures == "", "%s, expected as %s: %s", route, name, failures)
		}
	}
}

func TestWhatFailsATest(t *testing.T) {
	payTo := func(h *entitytest.Harness, to entity.ID, m message.Message) {
		perform(h, func(e entity.Entity) { e.PostMessage(to, m) })
	}
	for want, test := range map[string]func(h *entitytest.Harness, peer entity.Entity){
		"posted to 0; got:": func(h *entitytest.Harness, peer entity.Entity) {
			payTo(h, peer.ID(), Gold{1})
			h.ExpectPosted(0, Gold{1})
		},
		"got: none": func(h *entitytest.Harness, peer entity.Entity) {
			payTo(h, peer.ID(), Gold{1})
			h.ExpectPosted(peer.ID(), Gold{1})
			h.ExpectPosted(peer.ID(), Gold{1})
		},
		"want no more messages": func(h *entitytest.Harness, peer entity.Entity) {
			payTo(h, peer.ID(), Gold{1})
			h.ExpectNothing()
		},
		"nothing handles it; it was entitytest_test.Gold{Amount:2}": func(h *entitytest.Harness, peer entity.Entity) {
			payTo(h, peer.ID(), Gold{1})
			payTo(h, peer.ID(), Gold{2})
			h.ExpectPosted(peer.ID(), Gold{1})
		},
		"no such entity": func(h *entitytest.Harness, peer entity.Entity) {
			peer.Destroy()
			payTo(h, peer.ID(), Gold{1})
			h.ExpectPosted(peer.ID(), Gold{1})
		},
		"Damage by PostMessage to": func(h *entitytest.Harness, _ entity.Entity) {
			h.World.PostMessage(entitytest.Spawn(h, Puppet{}).ID(), Damage{1})
		},
		"as a dead letter (its handler is detached)": func(h *entitytest.Harness, peer entity.Entity) {
			h.World.PostMessage(peer.ID(), Gold{1})
			h.ExpectDeadLetter(entity.ReasonDetached, Gold{1})
		},
		"and 80 more": func(h *entitytest.Harness, _ entity.Entity) {
			for range 100 {
				h.World.PostMessage(0, Gold{1})
			}
		},
	} {
		assert.Contains(t, failuresOf(func(h *entitytest.Harness) { test(h, h.World.Spawn()) }), want)
	}
}

func TestExpectedDeadLettersPass(t *testing.T) {
	h := entitytest.New(t)
	h.World.PostMessage(0, Gold{1})
	h.World.PostMessage(0, Gold{2})
	h.ExpectDeadLetter(entity.ReasonNoEntity, Gold{2})
	dead := h.TakeDeadLetters()
	require.Len(t, dead, 1)
	assert.Equal(t, Gold{1}, dead[0].Message)
}

func TestAStormFailsTheTestAndEndsTheStep(t *testing.T) {
	var again act
	again = func(e entity.Entity) { e.PostMessage(e.ID(), again) }
	small := entity.WithLimits(entity.Limits{Chain: 10})
	assert.Contains(t, failuresOf(func(h *entitytest.Harness) {
		perform(h, again)
		h.Step(5)
		assert.EqualValues(t, 1, h.World.Frame())
	}, small), "frame 1: entity: message storm")
	assert.Contains(t, failuresOf(func(h *entitytest.Harness) { perform(h, again) }, small), "Flush: entity: message storm")
}

func TestStepForEndsOnTheFrameOfATimer(t *testing.T) {
	for _, dt := range []time.Duration{time.Second / 60, time.Second / 144, time.Second / 7, 10 * time.Millisecond} {
		for _, fuse := range []time.Duration{time.Millisecond, 25 * time.Millisecond, time.Second / 3, time.Second, time.Minute} {
			h := entitytest.New(t)
			h.DT = dt
			entitytest.Spawn(h, Bomb{fuse})
			h.StepFor(fuse)
			letters := h.Take()
			require.Len(t, letters, 2, "dt %v, fuse %v", dt, fuse)
			assert.Equal(t, h.World.Frame(), letters[0].Frame, "dt %v, fuse %v", dt, fuse)
		}
	}
}

func TestTheWorldIsClosedWithTheTest(t *testing.T) {
	var orc entity.Entity
	assert.Empty(t, failuresOf(func(h *entitytest.Harness) { orc = entitytest.Spawn(h, Health{}) }))
	assert.False(t, orc.Alive())
}

func TestMistakesPanic(t *testing.T) {
	h := entitytest.New(t)
	assert.PanicsWithValue(t, "entitytest: Step(-1): the count is negative; pass 0 or more", func() { h.Step(-1) })
	h.DT = 0
	assert.Panics(t, func() { h.StepFor(time.Second) })
}
