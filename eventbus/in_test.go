package eventbus_test

import (
	"errors"
	"fmt"
	"io"
	"sync"
	"testing"
	"time"

	"github.com/asaskevich/EventBus"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/eventbus"
	"github.com/herald-ec/herald/message"
)

func TestInBroadcastsOrPostsInOrder(t *testing.T) {
	r := plainRig(t)
	other := r.world.Spawn()
	component.Add(other, Ear{})
	eventbus.In[Note](r.Bridge, "note")
	eventbus.In[Pause](r.Bridge, "pause", eventbus.Map(func() Pause { return Pause{} }), eventbus.To(other.ID))
	eventbus.In[Damage](r.Bridge, "hit",
		eventbus.Map(func(_ string, n int) Damage { return Damage{n} }),
		eventbus.To(func(name string, _ int) entity.ID { return r.world.Find(name).ID() }))

	r.world.Broadcast(Note{N: 1})
	r.bus.Publish("hit", "orc", 7)
	require.NoError(t, r.world.Inbox().Broadcast(Note{N: 2}))
	r.bus.Publish("pause")
	r.bus.Publish("note", Note{N: 3})
	r.bus.Publish("hit", "nobody", 1)
	assert.Empty(t, component.Get[Ear](r.orc).Heard, "nothing runs inside Publish")

	assert.Equal(t, messages(Note{N: 1}, Damage{7}, Note{N: 2}, Note{N: 3}), r.frame())
	assert.Equal(t, messages(Note{N: 1}, Note{N: 2}, Pause{}, Note{N: 3}), component.Get[Ear](other).Heard)
	assert.EqualValues(t, 1, r.world.Stats().DeadLetters[entity.ReasonNoEntity])
}

func TestInTakesInterfacesAndPointers(t *testing.T) {
	r := plainRig(t)
	eventbus.In[fmt.Stringer](r.Bridge, "any")
	eventbus.In[*Damage](r.Bridge, "pointer")
	damage := &Damage{1}
	r.bus.Publish("any", time.Second)
	r.bus.Publish("pointer", damage)
	heard := r.frame()
	require.Len(t, heard, 2)
	assert.Equal(t, time.Second, heard[0])
	assert.Same(t, damage, heard[1])
}

func TestInTakesNilWhereverItIsValid(t *testing.T) {
	r := plainRig(t)
	eventbus.In[string](r.Bridge, "one", eventbus.Map(func(err error) string { return fmt.Sprint(err) }))
	eventbus.In[string](r.Bridge, "four", eventbus.Map(func(p *int, n int, err error, s string) string {
		return fmt.Sprintf("%v %v %v %v", p, n, err, s)
	}))
	r.bus.Publish("one", nil)
	r.bus.Publish("four", nil, 1, nil, "x")
	r.bus.Publish("four", nil, 2, io.EOF, "y")
	assert.Equal(t, messages("<nil>", "<nil> 1 <nil> x", "<nil> 2 EOF y"), r.frame())
}

func TestAWrongPayloadIsReported(t *testing.T) {
	r := plainRig(t)
	eventbus.In[Damage](r.Bridge, "plain")
	eventbus.In[*Damage](r.Bridge, "pointer")
	eventbus.In[Pause](r.Bridge, "none", eventbus.Map(func() Pause { return Pause{} }))
	eventbus.In[Damage](r.Bridge, "two", eventbus.Map(func(_ string, n int) (Damage, error) {
		if n < 0 {
			return Damage{}, errors.New("negative damage")
		}
		return Damage{n}, nil
	}))
	later := subscribe[any](r, "pointer")
	for _, c := range []struct {
		topic   string
		payload []any
		want    string
	}{
		{"plain", []any{"ten"}, "got (string), want (eventbus_test.Damage)"},
		{"plain", []any{&Damage{}}, "got (*eventbus_test.Damage), want (eventbus_test.Damage)"},
		{"plain", []any{nil}, "got (<nil>), want (eventbus_test.Damage)"},
		{"plain", nil, "got (), want (eventbus_test.Damage)"},
		{"none", []any{1}, "got (int), want ()"},
		{"two", nil, "got (), want (string, int)"},
		{"two", []any{"orc", 1.5}, "got (string, float64), want (string, int)"},
		{"two", []any{"orc", 1, 2}, "got (string, int, int), want (string, int)"},
		{"two", []any{"orc", -1}, "negative damage"},
		{"pointer", []any{nil}, "the message is nil"},
		{"pointer", []any{(*Damage)(nil)}, "the message is nil"},
	} {
		r.bus.Publish(c.topic, c.payload...)
		assert.EqualError(t, r.oneError(c.topic, eventbus.ErrPayload), fmt.Sprintf("eventbus: topic %q: wrong payload: %s", c.topic, c.want))
	}
	r.bus.Publish("two", "orc", 3)
	assert.Equal(t, messages(Damage{3}), r.frame())
	assert.Len(t, later.take(), 2, "other subscribers are not disturbed")
}

// The package's documentation states these two limits.
func TestTheBusRejectsSomePayloadsItself(t *testing.T) {
	r := plainRig(t)
	eventbus.In[int](r.Bridge, "plain")
	eventbus.In[int](r.Bridge, "nilable", eventbus.Map(func(n int, _ error) int { return n }))
	assert.Panics(t, func() { r.bus.Publish("plain", 1, nil) })
	assert.Panics(t, func() { r.bus.Publish("nilable") })
	r.bus.Publish("plain", 2)
	assert.Equal(t, messages(2), r.frame())
}

func TestAPanicOnTheWayInIsReported(t *testing.T) {
	r := plainRig(t)
	eventbus.In[int](r.Bridge, "map", eventbus.Map(func() int { panic(io.EOF) }))
	eventbus.In[int](r.Bridge, "to", eventbus.To(func(int) entity.ID { panic("lost") }))
	eventbus.In[any](r.Bridge, "any")

	r.bus.Publish("map")
	assert.ErrorIs(t, r.oneError("map", eventbus.ErrPanic), io.EOF)
	r.bus.Publish("to", 1)
	r.bus.Publish("any", 2)
	assert.Equal(t, messages(2), r.frame())
	assert.ErrorContains(t, r.oneError("to", eventbus.ErrPanic), "lost")
	r.bus.Publish("any", message.Destroyed{})
	assert.Empty(t, r.frame())
	assert.ErrorContains(t, r.oneError("any", eventbus.ErrPanic), "lifecycle")
}

func TestAFullInboxIsReported(t *testing.T) {
	r := newRig(t, EventBus.New(), eventbus.Config{}, entity.WithLimits(entity.Limits{Inbox: 2}))
	eventbus.In[int](r.Bridge, "n")
	for n := range 3 {
		r.bus.Publish("n", n)
	}
	_ = r.oneError("n", entity.ErrInboxFull)
	assert.Equal(t, messages(0, 1), r.frame())
}

func TestManyPublishersKeepTheirOrder(t *testing.T) {
	const publishers, each = 4, 500
	r := plainRig(t)
	eventbus.In[Note](r.Bridge, "note")
	var group sync.WaitGroup
	for from := range publishers {
		group.Go(func() {
			for n := range each {
				r.bus.Publish("note", Note{from, n})
			}
		})
	}
	var heard []message.Message
	for range 50 {
		heard = append(heard, r.frame()...)
	}
	group.Wait()
	heard = append(heard, r.frame()...)
	require.Len(t, heard, publishers*each)
	var next [publishers]int
	for _, m := range heard {
		note := m.(Note)
		require.Equal(t, next[note.From], note.N)
		next[note.From]++
	}
}

func TestMistakesPanic(t *testing.T) {
	r := plainRig(t)
	const prefix = `eventbus: In[int] on topic "t": `
	for want, opt := range map[string]eventbus.Option{
		"Map was given <nil>; pass a function":                                     eventbus.Map(nil),
		"To was given 7; pass a function":                                          eventbus.To(7),
		"Map was given (func() int)(nil); pass a function":                         eventbus.Map((func() int)(nil)),
		"the Map function is variadic; list each argument of the topic":            eventbus.Map(func(...int) int { return 0 }),
		"the Map function is a func(); make it return int or (int, error)":         eventbus.Map(func() {}),
		"the Map function is a func() bool; make it return int or (int, error)":    eventbus.Map(func() bool { return true }),
		"the To function is a func(string) entity.ID; pass a func(int) entity.ID":  eventbus.To(func(string) entity.ID { return 0 }),
		"the To function is a func(int) entity.Entity; pass a func(int) entity.ID": eventbus.To(func(int) entity.Entity { return r.orc }),
	} {
		assert.PanicsWithValue(t, prefix+want, func() { eventbus.In[int](r.Bridge, "t", opt) })
	}
	assert.False(t, r.bus.HasCallback("t"))
	assert.Panics(t, func() { eventbus.New(nil, r.bus, eventbus.Config{}) })
	assert.Panics(t, func() { eventbus.New(r.world, nil, eventbus.Config{}) })
	assert.Panics(t, func() { eventbus.New(r.world, r.bus, eventbus.Config{Queue: -1}) })
}
