package eventbus_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"runtime"
	"testing"

	"github.com/asaskevich/EventBus"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/eventbus"
)

func TestOutKeepsOrderAcrossTopicsAndRoutes(t *testing.T) {
	inBothModes(t, func(t *testing.T, r *rig) {
		var got, want []string
		require.NoError(t, r.bus.Subscribe("note", func(n Note) { got = append(got, fmt.Sprint("note", n.N)) }))
		require.NoError(t, r.bus.Subscribe("hit", func(name string, n int) { got = append(got, fmt.Sprint(name, n)) }))
		require.NoError(t, r.bus.Subscribe("pause", func() { got = append(got, "pause") }))
		eventbus.Out[Note](r.Bridge, "note", nil)
		eventbus.Out(r.Bridge, "pause", func(entity.Envelope, Pause) []any { return nil })
		eventbus.Out(r.Bridge, "hit", func(env entity.Envelope, m Damage) []any {
			return []any{r.world.Entity(env.To).Name(), m.Amount}
		})
		for n := range 300 {
			r.orc.Emit(Note{N: n})
			r.world.PostMessage(r.orc.ID(), Damage{n})
			r.world.Broadcast(Pause{})
			want = append(want, fmt.Sprint("note", n), fmt.Sprint("orc", n), "pause")
		}
		assert.Len(t, r.frame(), 600, "components still get them")
		assert.Equal(t, want, got)
	})
}

func TestOnlyAManualBridgeWaitsForFlush(t *testing.T) {
	r := newRig(t, EventBus.New(), eventbus.Config{Manual: true})
	onHost := false
	require.NoError(t, r.bus.Subscribe("n", func() {
		stack := make([]byte, 1<<14)
		onHost = bytes.Contains(stack[:runtime.Stack(stack, false)], []byte("testing.tRunner"))
	}))
	r.Publish("n")
	r.Flush()
	assert.True(t, onHost)

	background, arrived := plainRig(t), make(chan struct{})
	require.NoError(t, background.bus.Subscribe("n", func() { close(arrived) }))
	background.Publish("n")
	promptly(t, func() { <-arrived })
}

func TestAStuckSubscriberStopsNeitherFramesNorErrors(t *testing.T) {
	reported := make(chan *eventbus.Error, 1)
	r := newRig(t, EventBus.New(), eventbus.Config{Queue: 2, OnError: func(e *eventbus.Error) { reported <- e }})
	stuck, release := make(chan struct{}), make(chan struct{})
	require.NoError(t, r.bus.Subscribe("block", func() { close(stuck); <-release }))
	got := subscribe[int](r, "n")
	eventbus.Out[int](r.Bridge, "n", nil)
	r.Publish("block")
	promptly(t, func() {
		<-stuck
		for n := range 3 {
			r.orc.Emit(n)
		}
		assert.NoError(t, r.world.Flush())
		assert.Equal(t, &eventbus.Error{Topic: "n", Err: eventbus.ErrQueueFull}, <-reported)
		close(release)
		r.Flush()
	})
	assert.Equal(t, []int{0, 1}, got.take())
}

func TestAPanicOnTheWayOutIsReported(t *testing.T) {
	inBothModes(t, func(t *testing.T, r *rig) {
		require.NoError(t, r.bus.Subscribe("bad", func(int) { panic("ouch") }))
		require.NoError(t, r.bus.Subscribe("mistyped", func(string) {}))
		got := subscribe[Note](r, "good")
		eventbus.Out[int](r.Bridge, "bad", nil)
		eventbus.Out[Damage](r.Bridge, "mistyped", nil)
		eventbus.Out(r.Bridge, "args", func(entity.Envelope, Pause) []any { panic("no") })
		eventbus.Out[Note](r.Bridge, "good", nil)

		for topic, m := range map[string]any{"bad": 1, "mistyped": Damage{}, "args": Pause{}} {
			r.orc.Emit(m)
			r.orc.Emit(Note{})
			r.frame()
			assert.Contains(t, r.oneError(topic, eventbus.ErrPanic).Stack, "panic(")
			assert.Len(t, got.take(), 1)
		}
	})
}

func TestASubscriberThatEndsItsGoroutineDoesNotWedgeTheBridge(t *testing.T) {
	r := plainRig(t)
	require.NoError(t, r.bus.Subscribe("exit", runtime.Goexit))
	got := subscribe[int](r, "n")
	r.Publish("exit")
	r.Publish("n", 1)
	promptly(t, r.Flush)
	assert.Equal(t, []int{1}, got.take())
}

func TestAFloodOfErrorsIsCountedNotLost(t *testing.T) {
	const each = 3000
	release, calls, counts := make(chan struct{}), 0, map[string]int{}
	r := newRig(t, EventBus.New(), eventbus.Config{OnError: func(e *eventbus.Error) {
		<-release
		calls++
		if counts[e.Topic] += 1 + e.More; e.More > 0 {
			assert.ErrorContains(t, e, "more errors")
		}
	}})
	for _, topic := range []string{"a", "b"} {
		eventbus.In[int](r.Bridge, topic)
		for range each {
			r.bus.Publish(topic, "wrong")
		}
	}
	close(release)
	promptly(t, r.Flush)
	assert.Equal(t, map[string]int{"a": each, "b": each}, counts)
	assert.Less(t, calls, 1010)
}

func TestErrorsAreLoggedWithoutAWorkingHook(t *testing.T) {
	var log bytes.Buffer
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))
	for topic, hook := range map[string]func(*eventbus.Error){"none": nil, "broken": func(*eventbus.Error) { panic("oops") }} {
		b := eventbus.New(entity.NewWorld(), EventBus.New(), eventbus.Config{OnError: hook})
		b.Close()
		b.Publish(topic)
		b.Flush()
		assert.Contains(t, log.String(), "topic="+topic)
	}
}
