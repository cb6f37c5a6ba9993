package entity_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/message"
)

func TestLifecycleIgnoresHandles(t *testing.T) {
	w, d := entity.NewWorld(), diary{}
	e := spawnWith(w, picky{d.all("a")})
	component.Add(e, first{d.mail("sibling")})
	d.expect(t)
	component.Detach[picky](e)
	d.expect(t, "a Created{}", "a Detached{}")
	runFrames(t, w, 3)
	component.Attach[picky](e)
	component.Detach[picky](e)
	component.Remove[picky](e)
	d.expect(t, "a Attached{49.999998ms}", "a Detached{}", "a Destroyed{component removed}")
}

func TestImmediateCallCreatesOnlyItsTarget(t *testing.T) {
	w, d := entity.NewWorld(), diary{}
	spawnWith(w, first{d.all("other")})
	sent, destroyed := spawnWith(w, first{d.all("sent")}), spawnWith(w, first{d.all("destroyed")})
	w.SendMessage(sent.ID(), ping{})
	destroyed.Destroy()
	d.expect(t, "sent Created{}", "sent ping{0}", "destroyed Created{}", "destroyed Destroyed{entity destroyed}")
	mustFlush(t, w)
	d.expect(t, "other Created{}")
}

func TestCreatedComesBeforeABroadcastFromASibling(t *testing.T) {
	w, d := entity.NewWorld(), diary{}
	e := spawnWith(w, early{on(func(entity.Entity, message.Created) { w.BroadcastNow(ping{}) })})
	component.Add(e, first{d.all("sibling")})
	mustFlush(t, w)
	d.expect(t, "sibling Created{}", "sibling ping{0}")
}

func TestSiblingsReadEachOtherFromFirstToLast(t *testing.T) {
	for _, end := range []string{"destroy", "close"} {
		for _, reversed := range []bool{false, true} {
			w, reads := entity.NewWorld(), 0
			read := actor{func(self entity.Entity, _ message.Message) {
				if component.Get[first](self) != nil && component.Get[second](self) != nil && self.Name() == "twin" {
					reads++
				}
			}}
			e := w.Spawn()
			e.SetName("twin")
			if reversed {
				component.Add(e, second{read})
				component.Add(e, first{read})
			} else {
				component.Add(e, first{read})
				component.Add(e, second{read})
			}
			mustFlush(t, w)
			map[string]func(){"destroy": e.Destroy, "close": w.Close}[end]()
			assert.Equal(t, 4, reads, "%s, reversed %v", end, reversed)
			assert.Nil(t, component.Get[first](e))
		}
	}
}

func TestHandlersOfTheLifecycleMaySpawn(t *testing.T) {
	w, d := entity.NewWorld(), diary{}
	e := spawnWith(w, first{actor{func(self entity.Entity, msg message.Message) {
		switch msg.(type) {
		case message.Created:
			require.NoError(t, spawnWith(w, first{d.all("child")}).SetParent(self))
		case message.Destroyed:
			assert.Nil(t, component.Add(self, second{}))
			self.Destroy()
			spawnWith(w, first{d.all("loot")})
		}
	}}})
	mustFlush(t, w)
	e.Destroy()
	mustFlush(t, w)
	d.expect(t, "child Created{}", "child Destroyed{entity destroyed}", "loot Created{}")
	assert.Equal(t, 1, w.Len())
}

func TestFiveThousandSendsInCreatedAreNoStorm(t *testing.T) {
	w := entity.NewWorld()
	ids := w.SpawnMany(5000)
	created, pinged := map[entity.ID]int{}, map[entity.ID]int{}
	component.AddMany(w, ids, func(i int) first {
		return first{actor{func(self entity.Entity, msg message.Message) {
			if msg == (message.Created{}) {
				created[self.ID()]++
				self.SendMessage(ids[(i+1)%len(ids)], ping{})
			} else {
				pinged[self.ID()]++
			}
		}}}
	})
	mustFlush(t, w)
	for _, id := range ids {
		require.Equal(t, [2]int{1, 1}, [2]int{created[id], pinged[id]})
	}
}

func TestComponentOnItsWayOutGetsNoMail(t *testing.T) {
	w, d := entity.NewWorld(), diary{}
	e := spawnWith(w, first{actor{func(self entity.Entity, msg message.Message) {
		if d.note("leaver", msg); msg == (message.Destroyed{Cause: message.ComponentRemoved}) {
			self.SendMessage(self.ID(), ping{})
		}
	}}})
	component.Add(e, second{d.mail("sibling")})
	component.Remove[first](e)
	d.expect(t, "leaver Created{}", "leaver Destroyed{component removed}", "sibling ping{0}")
}

func TestComponentMayBeAddedAgainInItsOwnDestroyed(t *testing.T) {
	w, d := entity.NewWorld(), diary{}
	e := spawnWith(w, first{on(func(self entity.Entity, _ message.Destroyed) { component.Add(self, first{d.all("heir")}) })})
	assert.True(t, component.Remove[first](e))
	mustFlush(t, w)
	d.expect(t, "heir Created{}")
	assert.Len(t, e.Components(), 1)
}

type (
	sword  struct{ actor }
	sheath struct{ actor }
	arm    struct{}
)

func (*arm) greet() string { return "wave" }

func (*sword) Spec() component.Spec {
	return component.Spec{Requires: []component.Type{component.TypeFor[greeter]()}}
}

func (*sheath) Spec() component.Spec {
	return component.Spec{Order: -5, Requires: []component.Type{component.TypeFor[sword]()}}
}

func TestMissingSiblingDropsThoseThatNeedIt(t *testing.T) {
	w, d := entity.NewWorld(), diary{}
	whole := spawnWith(w, sword{d.all("armed")})
	component.Add(whole, arm{})
	broken := spawnWith(w, sword{d.all("sword")})
	component.Add(broken, sheath{d.all("sheath")})
	err := w.Flush()
	var missing *entity.RequiresError
	require.ErrorAs(t, err, &missing)
	assert.Equal(t, [3]any{broken.ID(), "sword", "greeter"}, [3]any{missing.Entity, missing.Component, missing.Missing})
	assert.ErrorContains(t, err, "entity: sheath on entity 1v1 (sheath) was dropped: it requires sword; add that too")
	assert.Empty(t, broken.Components())
	d.expect(t, "armed Created{}")
	mustFlush(t, w)
}

func TestManyErrorsAreSummedUp(t *testing.T) {
	w := entity.NewWorld()
	component.AddMany[sword](w, w.SpawnMany(100), nil)
	assert.ErrorContains(t, w.Flush(), "and 80 more errors")
}

type sleeper struct{ actor }

func (*sleeper) Spec() component.Spec {
	spec := component.Spec{Handles: message.Types(hit{})}
	spec.WhileDetached.Deliver = message.Types(ping{})
	spec.WhileDetached.Hold = message.Types(pong{})
	return spec
}

func TestDetachedComponentMissesDeliversOrHolds(t *testing.T) {
	w, d := entity.NewWorld(entity.WithLimits(entity.Limits{Held: 2})), diary{}
	e := spawnWith(w, sleeper{d.all("a")})
	component.Detach[sleeper](e)
	d = nil
	w.Broadcast(hit{})
	w.Broadcast(pong{1})
	w.Broadcast(ping{1})
	w.PostMessage(e.ID(), pong{2})
	w.PostMessage(e.ID(), pong{3})
	w.PostMessage(e.ID(), ping{2})
	mustFlush(t, w)
	d.expect(t, "a ping{1}", "a ping{2}")
	component.Attach[sleeper](e)
	d.expect(t, "a Attached{0s}", "a pong{1}", "a pong{2}")
	assert.Equal(t, map[entity.Reason]uint64{entity.ReasonDetached: 1, entity.ReasonNotHeld: 1}, w.Stats().DeadLetters)

	component.Detach[sleeper](e)
	w.SendMessage(e.ID(), pong{4})
	e.Destroy()
	assert.Equal(t, uint64(2), w.Stats().DeadLetters[entity.ReasonNotHeld])
}

func TestHeldMailSurvivesAPanic(t *testing.T) {
	w := entity.NewWorld()
	var got []int
	e := spawnWith(w, sleeper{on(func(_ entity.Entity, m pong) {
		if got = append(got, m.N); m.N == 1 {
			panic("boom")
		}
	})})
	component.Detach[sleeper](e)
	w.SendMessage(e.ID(), pong{1})
	w.SendMessage(e.ID(), pong{2})
	assert.PanicsWithValue(t, "boom", func() { component.Attach[sleeper](e) })
	mustFlush(t, w)
	assert.Equal(t, []int{1, 2}, got)
}

func TestDetachAttachAndBroadcastDeliverOnce(t *testing.T) {
	w, d := entity.NewWorld(), diary{}
	e := spawnWith(w, first{d.mail("a")})
	spawnWith(w, ticker{func(entity.Entity, float64) {
		component.Detach[first](e)
		component.Attach[first](e)
		w.Broadcast(ping{})
	}})
	runFrames(t, w, 1)
	d.expect(t, "a ping{0}")
}

func TestCloseDestroysEverythingOnce(t *testing.T) {
	w, d := entity.NewWorld(), diary{}
	child, parent := spawnWith(w, first{d.all("child")}), spawnWith(w, first{d.all("parent")})
	require.NoError(t, child.SetParent(parent))
	component.Add(parent, second{on(func(self entity.Entity, _ message.Destroyed) {
		assert.False(t, w.Spawn().Alive())
		self.Emit(ping{})
	})})
	entity.Listen(w, func(_ entity.Envelope, m ping) { d.note("host", m) })
	w.PostAfter(oneFrame, 0, ping{9})
	mustFlush(t, w)
	d = nil
	w.Close()
	w.Close()
	runFrames(t, w, 2)
	d.expect(t, "child Destroyed{world closed}", "parent Destroyed{world closed}", "host ping{0}")
	assert.Zero(t, w.Len())
	assert.ErrorIs(t, w.Inbox().Broadcast(ping{}), entity.ErrClosed)
	<-w.Inbox().Done()
}
