package eventbus_test

import (
	"runtime"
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

type (
	Damage struct{ Amount int }
	Pause  struct{}
	Note   struct{ From, N int }
)

// Ear keeps the messages that it gets. It has no lock, so the race detector
// notices if a component runs off the world's goroutine.
type Ear struct{ Heard []message.Message }

func (e *Ear) HandleMessage(_ entity.Entity, msg message.Message) {
	switch msg.(type) {
	case message.Created, message.Destroyed:
	default:
		e.Heard = append(e.Heard, msg)
	}
}

// tray collects values from any goroutine.
type tray[T any] struct {
	mu    sync.Mutex
	items []T
}

func (t *tray[T]) put(item T) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.items = append(t.items, item)
}

func (t *tray[T]) take() (items []T) {
	t.mu.Lock()
	defer t.mu.Unlock()
	items, t.items = t.items, nil
	return items
}

// rig is a world with one Ear, bridged to a real bus. An error that the test
// does not take fails it.
type rig struct {
	*eventbus.Bridge
	t      *testing.T
	bus    EventBus.Bus
	world  *entity.World
	orc    entity.Entity
	errors tray[*eventbus.Error]
}

func newRig(t *testing.T, bus EventBus.Bus, c eventbus.Config, opts ...entity.Option) *rig {
	r := &rig{t: t, bus: bus, world: entity.NewWorld(opts...)}
	if c.OnError == nil {
		c.OnError = r.errors.put
	}
	r.Bridge, r.orc = eventbus.New(r.world, bus, c), r.world.Spawn()
	r.orc.SetName("orc")
	component.Add(r.orc, Ear{})
	t.Cleanup(func() {
		r.Close()
		promptly(t, r.Flush)
		assert.Empty(t, r.errors.take())
	})
	return r
}

func plainRig(t *testing.T) *rig { return newRig(t, EventBus.New(), eventbus.Config{}) }

// inBothModes runs a test with a bridge that publishes by itself, and a Manual one.
func inBothModes(t *testing.T, test func(t *testing.T, r *rig)) {
	for name, manual := range map[string]bool{"background": false, "manual": true} {
		t.Run(name, func(t *testing.T) { test(t, newRig(t, EventBus.New(), eventbus.Config{Manual: manual})) })
	}
}

// frame runs a frame, waits for the bridge, and returns what the orc heard.
func (r *rig) frame() (heard []message.Message) {
	require.NoError(r.t, r.world.Update(time.Second/60))
	promptly(r.t, r.Flush)
	ear := component.Get[Ear](r.orc)
	heard, ear.Heard = ear.Heard, nil
	return heard
}

func (r *rig) oneError(topic string, cause error) *eventbus.Error {
	r.t.Helper()
	promptly(r.t, r.Flush)
	errs := r.errors.take()
	require.Len(r.t, errs, 1)
	assert.Equal(r.t, topic, errs[0].Topic)
	assert.ErrorIs(r.t, errs[0], cause)
	return errs[0]
}

func subscribe[T any](r *rig, topic string) *tray[T] {
	got := new(tray[T])
	require.NoError(r.t, r.bus.Subscribe(topic, got.put))
	return got
}

const patience = 30 * time.Second

// promptly turns a deadlock into a failure with every goroutine's stack.
func promptly(t *testing.T, f func()) {
	t.Helper()
	done := make(chan struct{})
	go func() {
		defer close(done)
		f()
	}()
	select {
	case <-done:
	case <-time.After(patience):
		stacks := make([]byte, 1<<16)
		t.Fatalf("deadlock:\n%s", stacks[:runtime.Stack(stacks, true)])
	}
}

func messages(m ...message.Message) []message.Message { return m }
