package entity_test

import (
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/message"
)

// traceRig is a traced world whose component types are made of functions.
type traceRig struct {
	*entity.World
	t     *testing.T
	trace *entity.Trace
}

type (
	traceHit  struct{ Amount int }
	traceTick struct{ N int }
	traceHum  struct{}
)

func newTraceRig(t *testing.T, capacity int) traceRig {
	w := entity.NewWorld()
	return traceRig{w, t, w.StartTrace(capacity)}
}

// traceOn defines a component type that calls f with each M.
func traceOn[M any](r traceRig, name string, f func(self entity.Entity, m M), opts ...component.Option) component.Type {
	var example M
	return component.Define[struct{}](r.World, name, append([]component.Option{
		component.WithSpec(component.Spec{Handles: message.Types(example)}),
		component.WithHandler(func(_ *struct{}, self entity.Entity, msg message.Message) {
			if m, ok := msg.(M); ok && f != nil {
				f(self, m)
			}
		}),
	}, opts...)...)
}

func (r traceRig) spawn(name string, types ...component.Type) entity.Entity {
	e := r.Spawn()
	e.SetName(name)
	for _, each := range types {
		each.Add(e, nil)
	}
	return e
}

func (r traceRig) run(frames int) {
	for range frames {
		require.NoError(r.t, r.Update(time.Second))
	}
}

func (r traceRig) last(typeName string) entity.Record {
	r.t.Helper()
	for record := range r.trace.Latest() {
		if record.Type == typeName {
			return record
		}
	}
	require.FailNow(r.t, "the trace holds no "+typeName)
	return entity.Record{}
}

// hum fills the ring with other mail.
func (r traceRig) hum(n int) {
	defer entity.Listen(r.World, func(entity.Envelope, traceHum) {})()
	for range n {
		r.BroadcastNow(traceHum{})
	}
}

func traceMessages(log entity.Log) (messages []message.Message) {
	for _, r := range log {
		messages = append(messages, r.Message)
	}
	return messages
}

func traceReceipts(r entity.Record) (receipts []string) {
	for _, each := range r.Receipts {
		receipts = append(receipts, each.String())
	}
	return receipts
}

func traceNextLine() string {
	_, file, line, _ := runtime.Caller(1)
	return fmt.Sprintf("%s:%d", file, line+1)
}

func TestTraceRecordsWhoPostedAndWhoTook(t *testing.T) {
	r := newTraceRig(t, 100)
	orc := r.spawn("orc",
		traceOn[traceHit](r, "Asleep", nil),
		traceOn(r, "Armour", func(self entity.Entity, m traceHit) { self.Replace(traceHit{m.Amount / 2}) }),
		traceOn(r, "Health", func(self entity.Entity, _ traceHit) { self.Consume(); self.Replace(traceHit{}) }),
		traceOn[traceHit](r, "Sound", nil))
	asleep, _ := component.Lookup(r.World, "Asleep")
	asleep.Detach(orc)
	entity.Listen(r.World, func(entity.Envelope, traceHit) {})
	var site string
	hero := r.spawn("hero", component.Define[struct{}](r.World, "Sword", component.WithUpdate(func(_ *struct{}, self entity.Entity, _ float64) {
		site = traceNextLine()
		self.PostMessage(orc.ID(), traceHit{12})
	})))
	r.run(1)

	hit := r.last("traceHit")
	assert.Equal(t, entity.Envelope{From: hero.ID(), To: orc.ID(), Route: entity.RoutePost}, hit.Envelope)
	assert.Equal(t, entity.Actor{Code: "Sword", Entity: hero.ID(), Name: "hero"}, hit.Poster)
	assert.Equal(t, site, hit.Site)
	assert.Equal(t, uint64(1), hit.Frame)
	assert.True(t, hit.Updating)
	assert.Equal(t, []string{
		"listener got it",
		`Asleep on 0v1 "orc" missed it while detached`,
		`Armour on 0v1 "orc" replaced it with traceHit{Amount: 6}`,
		`Health on 0v1 "orc" consumed it`,
	}, traceReceipts(hit))
}

func TestTraceGivesNoSiteToWhatTheWorldPosts(t *testing.T) {
	r := newTraceRig(t, 100)
	e := r.spawn("", traceOn[traceHit](r, "Health", nil))
	require.NoError(t, r.Inbox().PostMessage(e.ID(), traceHit{}))
	r.run(1)
	assert.Empty(t, r.last("Created").Site)
	assert.Empty(t, r.last("traceHit").Site)
	assert.Equal(t, "inbox", r.last("traceHit").Poster.Code)
}

func TestTraceShowsWhoDestroyedAnEntityWithoutHandlers(t *testing.T) {
	r := newTraceRig(t, 100)
	rock := r.spawn("rock")
	var site string
	bomb := r.spawn("bomb", traceOn(r, "Bomb", func(entity.Entity, traceHit) {
		site = traceNextLine()
		rock.Destroy()
	}))
	r.Broadcast(traceHit{1})
	r.run(1)

	end := r.last("Destroyed")
	assert.Equal(t, "rock", end.ToName)
	assert.Equal(t, entity.Actor{Code: "Bomb", Entity: bomb.ID(), Name: "bomb"}, end.Poster)
	assert.Equal(t, site, end.Site)
	assert.Equal(t, []message.Message{traceHit{1}, message.Destroyed{}}, traceMessages(r.trace.Chain(end)))
}

func TestChainFollowsATimerThatOutlivesTheRing(t *testing.T) {
	r := newTraceRig(t, 8)
	e := r.spawn("",
		traceOn(r, "Fuse", func(self entity.Entity, _ traceHit) { self.PostAfter(3*time.Second, self.ID(), traceTick{}) }),
		traceOn(r, "Bomb", func(self entity.Entity, _ traceTick) { self.Emit("boom") }))
	r.PostMessage(e.ID(), traceHit{})
	r.run(1)
	assert.Contains(t, r.last("traceTick").String(), "not delivered yet")
	r.hum(100)
	r.run(3)

	assert.Equal(t, []message.Message{traceHit{}, traceTick{}, "boom"}, traceMessages(r.trace.Chain(r.last("string"))))
	tick := r.last("traceTick")
	assert.Equal(t, [2]uint64{1, 4}, [2]uint64{tick.Frame, tick.Arrived})
	assert.Equal(t, []message.Message{traceTick{}, "boom"}, traceMessages(r.trace.Frame(4)))
}

func TestChainFollowsHeldMailThatOutlivesTheRing(t *testing.T) {
	r := newTraceRig(t, 8)
	var spec component.Spec
	spec.Handles, spec.WhileDetached.Hold = message.Types(), message.Types(traceHit{})
	sleeper := traceOn(r, "Sleeper", func(self entity.Entity, _ traceHit) { self.Emit("ouch") }, component.WithSpec(spec))
	e := r.spawn("", sleeper)
	sleeper.Detach(e)
	r.SendMessage(e.ID(), traceHit{})
	r.hum(100)
	sleeper.Attach(e)

	chain := r.trace.Chain(r.last("string"))
	require.Equal(t, []message.Message{traceHit{}, "ouch"}, traceMessages(chain))
	assert.Equal(t, []string{"Sleeper on 0v1 held it while detached", "Sleeper on 0v1 got it"}, traceReceipts(chain[0]))
}

func TestChainIsWholeWhileTheRingHoldsItAndKeepsTheNearestAfter(t *testing.T) {
	r := newTraceRig(t, 600)
	e := r.spawn("", traceOn(r, "Counter", func(self entity.Entity, m traceTick) {
		if m.N < 500 {
			self.PostMessage(self.ID(), traceTick{m.N + 1})
		}
	}))
	r.PostMessage(e.ID(), traceTick{1})
	r.run(1)
	last := r.last("traceTick")
	chain := r.trace.Chain(last)
	require.Len(t, chain, 500)
	for i, each := range chain {
		require.Equal(t, traceTick{i + 1}, each.Message)
	}

	r.hum(600)
	chain = r.trace.Chain(last)
	assert.Greater(t, len(chain), 16)
	assert.Less(t, len(chain), 100)
	assert.NotZero(t, chain[0].Cause)
}

func TestTraceLetsGoOfOldMessages(t *testing.T) {
	type payload struct{ _ [64]byte }
	for name, start := range map[string]func(r traceRig, m *payload){
		"a delivered one":   func(r traceRig, m *payload) { r.PostMessage(r.spawn("", traceOn[*payload](r, "Ear", nil)).ID(), m) },
		"a cancelled timer": func(r traceRig, m *payload) { r.Cancel(r.PostAfter(time.Hour, 0, m)) },
		"the start of an endless timer": func(r traceRig, m *payload) {
			again := traceOn(r, "Clock", func(self entity.Entity, _ *payload) { self.PostAfter(0, self.ID(), &payload{}) })
			r.PostMessage(r.spawn("", again).ID(), m)
		},
	} {
		t.Run(name, func(t *testing.T) {
			r, m := newTraceRig(t, 4), &payload{}
			gone := weak.Make(m)
			start(r, m)
			r.run(100)
			r.hum(4)
			runtime.GC()
			assert.Nil(t, gone.Value())
			assert.Len(t, slices.Collect(r.trace.Latest()), 4)
		})
	}
}

func TestTraceMarksCancelledTimersAndDeadLetters(t *testing.T) {
	r := newTraceRig(t, 10)
	r.Cancel(r.PostAfter(time.Second, 0, traceTick{}))
	r.PostMessage(r.Spawn().ID(), traceHit{})
	r.run(2)
	assert.True(t, r.last("traceTick").Cancelled)
	assert.Equal(t, entity.ReasonUnhandled, r.last("traceHit").Dead)
}

func TestDeadLettersAndDeathsOutlastOtherMail(t *testing.T) {
	r := newTraceRig(t, 8)
	for n := range 3 {
		r.SendMessage(0, traceTick{n})
	}
	r.Spawn().Destroy()
	r.hum(100)
	assert.Equal(t, []message.Message{message.Destroyed{}, traceTick{2}}, traceMessages(slices.Collect(r.trace.Latest())[8:]))
}

func TestBroadcastKeepsEachTypeAndEachVerdict(t *testing.T) {
	r := newTraceRig(t, 10)
	ear := traceOn(r, "Ear", func(self entity.Entity, _ traceHit) {
		if self.Name() == "90" {
			self.Consume()
		}
	})
	eye := traceOn[traceHit](r, "Eye", nil)
	for i := range 100 {
		r.spawn(fmt.Sprint(i), ear, eye)
	}
	r.run(1)
	r.BroadcastNow(traceHit{})

	hit := r.last("traceHit")
	assert.Equal(t, 199, len(hit.Receipts)+hit.MoreReceipts)
	assert.Equal(t, []string{`Ear on 90v1 "90" consumed it`, `Eye on 0v1 "0" got it`}, traceReceipts(hit)[32:])
}

func TestTraceStopsAndRestarts(t *testing.T) {
	r := newTraceRig(t, 10)
	r.PostMessage(r.spawn("", traceOn(r, "Echo", func(self entity.Entity, _ traceHit) { self.Emit("echo") })).ID(), traceHit{})
	r.StopTrace()
	r.hum(1)
	assert.Nil(t, r.Trace())
	assert.Len(t, slices.Collect(r.trace.Latest()), 1)

	r.trace = r.StartTrace(10)
	r.run(1)
	assert.Equal(t, []message.Message{"echo"}, traceMessages(r.trace.Chain(r.last("string"))))
	assert.PanicsWithValue(t, "entity: StartTrace(0): the capacity is not positive; pass the number of messages to keep", func() { r.StartTrace(0) })
}

func BenchmarkTrace(b *testing.B) {
	for _, mode := range []string{"off", "on"} {
		b.Run(mode, func(b *testing.B) {
			r := newTraceRig(nil, 1<<14)
			if mode == "off" {
				r.StopTrace()
			}
			e := r.spawn("orc", traceOn[traceHum](r, "Ear", nil))
			for n := 1; b.Loop(); n++ {
				if e.PostMessage(e.ID(), traceHum{}); n%1000 == 0 {
					require.NoError(b, r.Flush())
				}
			}
		})
	}
}
