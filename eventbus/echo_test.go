package eventbus_test

import (
	"math"
	"sync"
	"testing"

	"github.com/asaskevich/EventBus"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/eventbus"
	"github.com/herald-ec/herald/message"
)

func bothWays[M any](r *rig, topic string) {
	eventbus.In[M](r.Bridge, topic)
	eventbus.Out[M](r.Bridge, topic, nil)
}

func TestNoEchoEitherWay(t *testing.T) {
	type awkward struct {
		list []int
		set  map[int]bool
		f    func()
		nan  [1]float64
		c    complex128
		any  [2]any
	}
	odd := awkward{[]int{1}, map[int]bool{}, func() {}, [1]float64{math.NaN()}, 1i, [2]any{[]byte{1}}}
	inBothModes(t, func(t *testing.T, r *rig) {
		bothWays[any](r, "t")
		onBus := subscribe[any](r, "t")
		for _, m := range messages(1, Pause{}, "text", &Damage{}, odd) {
			for side, start := range map[string]func(){
				"bus":    func() { r.bus.Publish("t", m) },
				"bridge": func() { r.Publish("t", m) },
				"host":   func() { r.world.Broadcast(m) },
				"inbox":  func() { _ = r.world.Inbox().Broadcast(m) },
			} {
				start()
				assert.Len(t, append(append(r.frame(), r.frame()...), r.frame()...), 1, "%T from the %s", m, side)
				assert.Len(t, onBus.take(), 1, "%T from the %s", m, side)
			}
		}
	})
}

func TestOnlyTheEchoIsHeldBack(t *testing.T) {
	r := plainRig(t)
	bothWays[int](r, "t")
	eventbus.Out[int](r.Bridge, "copy", nil)
	entity.Listen(r.world, func(env entity.Envelope, n int) {
		if n == 2 && env.External {
			r.orc.Emit(2) // an equal reply is news
		}
	})
	onBus, copies := subscribe[int](r, "t"), subscribe[int](r, "copy")
	r.world.Broadcast(1)
	r.bus.Publish("t", 2)
	require.NoError(t, r.world.Inbox().Broadcast(3))
	assert.Equal(t, messages(1, 2, 3), r.frame())
	assert.Equal(t, []int{2, 1, 3, 2}, onBus.take())
	assert.Equal(t, []int{1, 2, 3, 2}, copies.take())
	assert.Empty(t, r.frame())
}

func TestEqualEventsFromBothSidesAtOnce(t *testing.T) {
	const count = 1000
	r := plainRig(t)
	bothWays[int](r, "t")
	onBus := subscribe[int](r, "t")
	var heard, want []message.Message
	for n := range count {
		r.orc.Emit(n / 2)
		require.NoError(t, r.world.Flush())
		r.bus.Publish("t", n/2) // races with the bridge's own goroutine
		want = append(want, n/2)
	}
	heard = append(r.frame(), r.frame()...)
	assert.Equal(t, want, heard)
	assert.Len(t, onBus.take(), 2*count)
}

func TestTwoWorldsHearEachOtherOnce(t *testing.T) {
	bus := EventBus.New()
	a, b := newRig(t, bus, eventbus.Config{}), newRig(t, bus, eventbus.Config{})
	bothWays[Note](a, "chat")
	bothWays[Note](b, "chat")
	a.orc.Emit(Note{From: 1})
	b.orc.Emit(Note{From: 2})
	var inA, inB []message.Message
	for range 4 {
		inA, inB = append(inA, a.frame()...), append(inB, b.frame()...)
	}
	assert.Equal(t, messages(Note{From: 2}), inA)
	assert.Equal(t, messages(Note{From: 1}), inB)
}

// overtakenBus lets another goroutine publish just before the bridge takes the lock.
type overtakenBus struct {
	EventBus.Bus
	overtake func()
}

func (b *overtakenBus) Publish(topic string, args ...any) {
	if b.overtake != nil && topic == "t" {
		var other sync.WaitGroup
		other.Go(b.overtake)
		other.Wait()
	}
	b.Bus.Publish(topic, args...)
}

func TestAnEqualEventThatOvertakesTheBridgeIsNoEcho(t *testing.T) {
	bus := &overtakenBus{Bus: EventBus.New()}
	r := newRig(t, bus, eventbus.Config{})
	bothWays[int](r, "t")
	bus.overtake = func() {
		bus.Bus.Publish("t", 1)
		bus.Bus.Publish("t", 2)
	}
	r.orc.Emit(1)
	assert.Equal(t, messages(1, 2), append(r.frame(), r.frame()...))
}

func TestNoEchoBetweenTwoBridgesOfOneWorld(t *testing.T) {
	inBothModes(t, func(t *testing.T, r *rig) {
		inward, elsewhere := eventbus.New(r.world, r.bus, eventbus.Config{}), eventbus.New(r.world, EventBus.New(), eventbus.Config{})
		defer inward.Close()
		defer elsewhere.Close()
		eventbus.In[Damage](inward, "t", nil)
		eventbus.Out[Damage](r.Bridge, "t", nil)
		relayed := 0
		eventbus.Out(elsewhere, "t", func(entity.Envelope, Damage) []any { relayed++; return nil })
		onBus := subscribe[Damage](r, "t")
		for side, start := range map[string]func(){
			"bus":  func() { r.bus.Publish("t", Damage{1}) },
			"host": func() { r.world.Broadcast(Damage{1}) },
		} {
			start()
			assert.Len(t, append(append(r.frame(), r.frame()...), r.frame()...), 1, side)
			assert.Len(t, onBus.take(), 1, side)
		}
		assert.Equal(t, 2, relayed, "the same topic on another bus is no echo")
	})
}
