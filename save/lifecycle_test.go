package save_test

import (
	"bytes"
	"fmt"
	"io"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/message"
	"github.com/herald-ec/herald/save"
)

// logged returns a world whose Tags note each call, and then do as they are told.
func logged(then func(self entity.Entity, msg message.Message)) (*entity.World, *[]string) {
	var log []string
	return worldOf[Tag](handling[Tag](func(self entity.Entity, msg message.Message) {
		if log = append(log, fmt.Sprintf("%v %T", self.ID(), msg)); then != nil {
			then(self, msg)
		}
	})), &log
}

func tagged(t *testing.T, n int) (string, []entity.ID) {
	w, _ := logged(nil)
	all := w.SpawnMany(n)
	component.AddMany[Tag](w, all, nil)
	require.NoError(t, w.Flush())
	return saved(t, w), all
}

func TestRestoredComesOnceAllValuesAreInPlace(t *testing.T) {
	w, _ := logged(nil)
	old, far := w.Spawn(), w.Spawn()
	component.Add(old, Tag{})
	component.Add(far, Point{X: 3})
	far.SetName("far")
	component.Detach[Tag](old)
	component.Add(w.Spawn(), Tag{})

	var seen Point
	restored, log := logged(func(self entity.Entity, _ message.Message) { seen = *component.Get[Point](self.World().Find("far")) })
	component.OnAdd(restored, func(e entity.Entity, _ *Point) { *log = append(*log, e.Name()+" added") })
	require.NoError(t, read(saved(t, w), restored))
	assert.Equal(t, []string{"0v1 message.Restored", "far added"}, *log)
	assert.Equal(t, Point{X: 3}, seen)
	require.NoError(t, restored.Flush())
	assert.Equal(t, []string{"2v1 message.Created"}, (*log)[2:], "it was saved before its Created")
}

func TestRestoredIsTheFirstCallWhateverOthersDo(t *testing.T) {
	text, all := tagged(t, 5)
	w, log := logged(func(self entity.Entity, msg message.Message) {
		if w := self.World(); self.ID() == all[0] && msg == (message.Restored{}) {
			self.SendMessage(all[1], Wake{})
			w.Entity(all[2]).Destroy()
			component.Detach[Tag](w.Entity(all[3]))
			w.BroadcastNow(Wake{})
		}
	})
	require.NoError(t, read(text, w))
	assert.Equal(t, []string{
		"0v1 message.Restored", "1v1 message.Restored", "1v1 save_test.Wake", "2v1 message.Restored", "2v1 message.Destroyed",
		"3v1 message.Restored", "3v1 message.Detached", "4v1 message.Restored", "0v1 save_test.Wake", "1v1 save_test.Wake", "4v1 save_test.Wake",
	}, *log)
}

func TestAPanicInRestoredLeavesTheRestToTheNextFlush(t *testing.T) {
	text, all := tagged(t, 3)
	w, log := logged(func(self entity.Entity, _ message.Message) {
		if self.ID() == all[1] {
			panic("boom")
		}
	})
	assert.PanicsWithValue(t, "boom", func() { _ = read(text, w) })
	assert.ErrorContains(t, save.Write(io.Discard, w), "call Flush first")
	require.NoError(t, w.Flush())
	assert.Equal(t, []string{"0v1 message.Restored", "1v1 message.Restored", "2v1 message.Restored"}, *log)
}

type Tidy struct {
	Saved int
	live  int `herald:"-"`
}

func (*Tidy) Spec() component.Spec { return component.Spec{Handles: message.Types(save.Saving{})} }

func (c *Tidy) HandleMessage(_ entity.Entity, msg message.Message) {
	if msg == (save.Saving{}) {
		c.Saved = c.live
	}
}

func TestSavingReachesListenersAndDetachedComponents(t *testing.T) {
	w, restored, heard := holding(Tidy{live: 4}), worldOf[Tidy](), 0
	component.Detach[Tidy](w.Entity(w.Entities()[0]))
	entity.Listen(w, func(entity.Envelope, save.Saving) { heard++ })
	require.NoError(t, read(saved(t, w), restored))
	assert.Equal(t, 4, only[Tidy](restored).Saved)
	assert.Equal(t, 1, heard)
}

func TestSavingMovesNoValue(t *testing.T) {
	w := worldOf[Point]()
	first, second := w.Spawn(), w.Spawn()
	component.Add(first, Point{})
	p := component.Add(second, Point{})
	first.Destroy()
	saved(t, w)
	assert.Same(t, p, component.Get[Point](second))
}

func TestABusyWorldRefusesWithTheRemedy(t *testing.T) {
	text, _ := tagged(t, 1)
	attempts := 0
	try := func(w *entity.World) {
		attempts++
		_, mergeErr := save.Merge(bytes.NewBufferString(text), w)
		for _, err := range []error{save.Write(io.Discard, w), read(text, w), mergeErr} {
			assert.ErrorContains(t, err, "inside a handler, update or loop; call it between frames, or from there with w.Inbox().Do")
		}
		_, err := save.Record(io.Discard, w)
		assert.ErrorContains(t, err, "call it between frames")
	}
	w, _ := logged(func(self entity.Entity, _ message.Message) { try(self.World()) })
	w.AddSystem(entity.System{Name: "s", Run: func(w *entity.World, _ float64) { try(w) }})
	component.Add(w.Spawn(), Tag{})
	run(t, w, 1)
	for range component.StoreOf[Tag](w).All() {
		try(w)
	}
	saved(t, w)
	assert.Equal(t, 4, attempts, "in Created, a system, a loop and Saving")
}

func TestReadNeedsAnOpenWorldWithNoEntities(t *testing.T) {
	w := holding(Point{})
	text := saved(t, w)
	assert.ErrorContains(t, read(text, w), "the world has 1 entities; use a new world, destroy them first, or use save.Merge")
	w.Close()
	assert.ErrorIs(t, read(text, w), entity.ErrClosed)
	assert.ErrorIs(t, save.Write(io.Discard, w), entity.ErrClosed)
}

func TestAWorldMayReloadItselfFromTheInbox(t *testing.T) {
	w, twin := newSimulation(t), newSimulation(t)
	populate(w, 1, 20)
	run(t, w, 20)
	text := saved(t, w)
	run(t, w, 20)
	require.NoError(t, w.Inbox().Do(func(w *entity.World) {
		for _, id := range w.Entities() {
			w.Entity(id).Destroy()
		}
		assert.NoError(t, read(text, w))
	}))
	run(t, w, 1)
	require.NoError(t, read(text, twin))
	requireSameFuture(t, w, twin, 30)
}

func TestTheSavedOrderOfTypesWins(t *testing.T) {
	var order []string
	register := func(w *entity.World, names ...string) {
		for _, name := range names {
			component.Define[Tag](w, name, component.WithUpdate(func(*Tag, entity.Entity, float64) { order = append(order, name) }))
		}
	}
	w, restored := entity.NewWorld(), entity.NewWorld()
	register(w, "b", "unused", "a")
	register(restored, "new", "a", "b")
	e := w.Spawn()
	for _, name := range []string{"a", "b"} {
		typ, _ := component.Lookup(w, name)
		typ.Add(e, nil)
	}
	require.NoError(t, read(saved(t, w), restored))
	typ, _ := component.Lookup(restored, "new")
	typ.Add(restored.Entity(e.ID()), nil)
	run(t, restored, 1)
	assert.Equal(t, []string{"b", "a", "new"}, order)
}

func TestAMessageIsKnownByHandlesAListenerOrRegistration(t *testing.T) {
	w := entity.NewWorld()
	w.PostAfter(time.Second, 0, Poke{N: 1})
	w.Broadcast(&Poke{N: 2})
	text := saved(t, w)
	assert.ErrorContains(t, read(text, entity.NewWorld()), `no message type "*Poke"; call entity.RegisterMessage`)
	for name, introduce := range map[string]func(*entity.World){
		"Handles":    func(w *entity.World) { component.Register[Lamp](w) },
		"listener":   func(w *entity.World) { entity.Listen(w, func(entity.Envelope, Poke) {}) },
		"registered": func(w *entity.World) { entity.RegisterMessage[Poke](w, "") },
	} {
		restored := entity.NewWorld()
		introduce(restored)
		require.NoError(t, read(text, restored), name)
		var got []any
		entity.Listen(restored, func(_ entity.Envelope, m any) { got = append(got, m) })
		run(t, restored, 59)
		assert.Equal(t, []any{&Poke{N: 2}}, got, name)
		run(t, restored, 1)
		assert.Equal(t, []any{&Poke{N: 2}, Poke{N: 1}}, got, name)
	}
}

func TestARetiredSlotStaysRetired(t *testing.T) {
	w := entity.NewWorld()
	require.NoError(t, read(`{"format":"herald-save","version":1,"entities":["0v16777215"]}`, w))
	w.Entity(w.Entities()[0]).Destroy()
	restored := entity.NewWorld()
	require.NoError(t, read(saved(t, w), restored))
	assert.Equal(t, "1v1", restored.Spawn().ID().String())
}
