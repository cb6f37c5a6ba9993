package main

import (
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/entity/entitytest"
	"github.com/herald-ec/herald/examples/embed/legacy"
	"github.com/herald-ec/herald/lod"
	"github.com/herald-ec/herald/message"
)

// A legacy.Spring has what makes a type hard to adopt: a mutex, private fields,
// a collaborator behind an interface, and an Update with a signature of its own.

// watcher is a legacy.Visitor that counts the updates of the spring it is given to.
type watcher struct{ x, updates, healed int }

func (w *watcher) Position() int { w.updates++; return w.x }
func (w *watcher) Heal(n int)    { w.healed += n }

type rain struct{ For time.Duration }

func springHarness(t *testing.T, every int) *entitytest.Harness {
	h := entitytest.New(t)
	h.DT = legacy.Tick
	component.Register[legacy.Spring](h.World,
		component.WithSpec(component.Spec{Every: every, Handles: message.Types(rain{})}),
		component.WithUpdate(updateSpring),
		component.WithHandler(func(s *legacy.Spring, _ entity.Entity, msg message.Message) {
			if m, ok := msg.(rain); ok {
				s.Update(m.For)
			}
		}))
	return h
}

func adoptSpring(h *entitytest.Harness) (entity.Entity, *legacy.Spring, *watcher) {
	e, visitor := h.World.Spawn(), new(watcher)
	spring := legacy.NewSpring(1, visitor)
	component.Adopt(e, spring)
	return e, spring, visitor
}

func TestAnAdoptedObjectIsDeferredButItsMessagesAreNot(t *testing.T) {
	h := springHarness(t, 5)
	e, spring, visitor := adoptSpring(h)
	h.Step(50)
	assert.Equal(t, 10, visitor.updates)

	component.SetEvery[legacy.Spring](e, 1)
	h.Step(1)
	assert.Equal(t, 51*legacy.Tick, spring.Gathered(), "no time is lost")

	component.SetEvery[legacy.Spring](e, 1000)
	visitor.x = spring.X
	h.World.PostMessage(e.ID(), rain{100 * time.Millisecond})
	h.Flush()
	assert.Equal(t, 13, visitor.healed)
}

func TestAnAdoptedObjectFollowsLevelsOfDetail(t *testing.T) {
	h := springHarness(t, 1)
	e, spring, visitor := adoptSpring(h)
	var distance float64
	group, err := lod.New(h.World, lod.Config{
		Name: "springs",
		Levels: []lod.Level{
			{Within: 10},
			{Within: 20, Rules: []lod.Rule{lod.Every[legacy.Spring](4)}},
			{Rules: []lod.Rule{lod.Detach[legacy.Spring]()}},
		},
		Distance: func(entity.Entity) float64 { return distance },
	})
	require.NoError(t, err)
	group.Add(e)
	var levels []int
	entity.Listen(h.World, func(_ entity.Envelope, m lod.Changed) { levels = append(levels, m.To) })
	for _, c := range []struct {
		distance float64
		updates  int
		gathered time.Duration
	}{{5, 40, 4 * time.Second}, {15, 10, 4 * time.Second}, {25, 0, 0}, {5, 40, 4 * time.Second}} {
		distance = c.distance
		h.Step(8)
		updates, gathered := visitor.updates, spring.Gathered()
		h.Step(40)
		assert.Equal(t, c.updates, visitor.updates-updates, "at %v", distance)
		assert.Equal(t, c.gathered, spring.Gathered()-gathered, "at %v", distance)
		assert.Same(t, spring, component.Get[legacy.Spring](e))
	}
	assert.Equal(t, []int{1, 2, 0}, levels)
}

// With -race this also shows that the world never copies or clears the object,
// because another goroutine uses it throughout.
func TestTheOldPointerStaysGood(t *testing.T) {
	h := springHarness(t, 1)
	others := make([]entity.Entity, 0, 6000)
	for range 100 {
		other, _, _ := adoptSpring(h)
		others = append(others, other)
	}
	e, spring, _ := adoptSpring(h)

	var reader sync.WaitGroup
	stop := make(chan struct{})
	defer reader.Wait()
	defer close(stop)
	reader.Go(func() {
		for last := time.Duration(0); ; runtime.Gosched() {
			select {
			case <-stop:
				return
			default:
				now := spring.Gathered()
				assert.GreaterOrEqual(t, now, last)
				last = now
			}
		}
	})

	for _, change := range []func(){
		func() { // the store grows
			for len(others) < cap(others) {
				other, _, _ := adoptSpring(h)
				others = append(others, other)
			}
		},
		func() { component.Detach[legacy.Spring](e) },
		func() { component.Attach[legacy.Spring](e) },
		func() { component.SetEvery[legacy.Spring](e, 3) },
		func() { // the store closes up
			for _, other := range others {
				other.Destroy()
			}
		},
		func() { component.SetEvery[legacy.Spring](e, 1) },
	} {
		change()
		h.Step(5)
		require.Same(t, spring, component.Get[legacy.Spring](e))
	}
	require.Equal(t, 25*legacy.Tick, spring.Gathered(), "30 frames, 5 of them detached")

	e.Destroy()
	h.Step(5)
	h.World.Close()
	runtime.GC()
	spring.Update(legacy.Tick)
	assert.Equal(t, 26*legacy.Tick, spring.Gathered(), "it outlives its world")
}
