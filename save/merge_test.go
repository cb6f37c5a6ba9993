package save_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/message"
	"github.com/herald-ec/herald/save"
	"github.com/herald-ec/herald/script"
)

type Ties struct {
	ID     entity.ID
	Entity entity.Entity
	List   []entity.ID
	Keys   map[entity.ID]*entity.ID
	Any    any
	Timers []entity.Timer
}

func merge(t *testing.T, text string, w *entity.World) save.Merged {
	t.Helper()
	merged, err := save.Merge(strings.NewReader(text), w)
	require.NoError(t, err)
	return merged
}

func savedSubtree(t *testing.T, root entity.Entity) string {
	t.Helper()
	var out bytes.Buffer
	require.NoError(t, save.WriteSubtree(&out, root))
	return out.String()
}

func TestEachCopyLinksWithinItself(t *testing.T) {
	w := worldOf[Ties]()
	outsider, root, child := w.Spawn(), w.Spawn(), w.Spawn()
	require.NoError(t, root.SetParent(outsider))
	require.NoError(t, child.SetParent(root))
	id := child.ID()
	component.Add(root, Ties{id, child, []entity.ID{0, id}, map[entity.ID]*entity.ID{id: &id}, []any{id},
		[]entity.Timer{root.PostAfter(time.Second, id, Poke{1, id})}})
	w.PostAfter(0, outsider.ID(), Wake{})
	run(t, w, 30)
	root.PostMessage(id, Poke{2, root.ID()})
	outsider.Broadcast(Wake{})
	text := savedSubtree(t, root)
	assert.ErrorContains(t, read(text, worldOf[Ties]()), "it holds a subtree; use save.Merge")

	target := worldOf[Ties]()
	target.SpawnMany(5)
	target.PostAfter(time.Hour, 0, Wake{})
	run(t, target, 100)
	var heard, want []any
	entity.Listen(target, func(env entity.Envelope, m Poke) { heard = append(heard, env.From, env.To, m) })
	var timers []entity.Timer
	for range 2 {
		merged := merge(t, text, target)
		require.Len(t, merged.Roots, 1)
		root, id := merged.Roots[0], merged.IDs[id]
		ties := component.Get[Ties](root)
		assert.Equal(t, Ties{id, target.Entity(id), []entity.ID{0, id}, map[entity.ID]*entity.ID{id: &id}, []any{id}, ties.Timers}, *ties)
		assert.Equal(t, root, target.Entity(id).Parent())
		want, timers = append(want, root.ID(), id, Poke{2, root.ID()}), append(timers, ties.Timers...)
	}
	assert.Equal(t, 2, target.Stats().Queued, "the outsider's broadcast stayed behind")
	assert.True(t, target.Cancel(timers[0]))
	run(t, target, 29)
	require.Equal(t, want, heard)
	run(t, target, 1)
	assert.Equal(t, []any{want[3], want[4], Poke{1, want[4].(entity.ID)}}, heard[6:], "the second copy's timer, after the time it had left")
}

func TestTheDeadStayDeadAndApart(t *testing.T) {
	w := worldOf[Ties]()
	first, second, outsider, root := w.Spawn(), w.Spawn(), w.Spawn(), w.Spawn()
	first.Destroy()
	second.Destroy()
	spent := w.PostAfter(0, 0, Wake{})
	w.Cancel(spent)
	component.Add(root, Ties{
		Keys: map[entity.ID]*entity.ID{first.ID(): nil, second.ID(): nil, outsider.ID(): nil}, Timers: []entity.Timer{spent, 0},
	})
	target := worldOf[Ties]()
	target.PostAfter(time.Hour, 0, Wake{})
	ties := component.Get[Ties](merge(t, savedSubtree(t, root), target).Roots[0])
	again := component.Get[Ties](merge(t, savedSubtree(t, root), target).Roots[0])
	target.SpawnMany(10)
	target.PostAfter(time.Hour, 0, Wake{})
	assert.Len(t, ties.Keys, 3)
	for id := range ties.Keys {
		assert.NotZero(t, id)
		assert.NotContains(t, again.Keys, id)
		assert.False(t, target.Entity(id).Alive())
	}
	assert.False(t, target.Cancel(ties.Timers[0]))
	assert.Zero(t, ties.Timers[1])
}

func TestAMergeKeepsStateAndLeavesTheWorldsOwn(t *testing.T) {
	var got []any
	setUp := func(frames int) *entity.World {
		spec := component.Spec{Every: 4, Handles: message.Types()}
		spec.WhileDetached.Hold = message.Types(Poke{})
		w := worldOf[Meter](component.WithSpec(spec), handling[Meter](func(_ entity.Entity, m message.Message) { got = append(got, m) }))
		component.Singleton[Point](w).X = int8(frames)
		run(t, w, frames)
		return w
	}
	w, target := setUp(1), setUp(50)
	e := w.Spawn()
	component.Add(e, Meter{})
	component.SetEvery[Meter](e, 9)
	run(t, w, 14)
	component.Detach[Meter](e)
	e.PostMessage(e.ID(), Poke{Back: e.ID()})
	run(t, w, 6)

	for _, text := range []string{saved(t, w), savedSubtree(t, e)} {
		got = nil
		now := target.Now()
		e := merge(t, text, target).Roots[0]
		assert.Equal(t, now, target.Now())
		assert.EqualValues(t, 50, component.Singleton[Point](target).X)
		component.Attach[Meter](e)
		assert.Equal(t, []any{message.Restored{}, message.Attached{Away: 6 * frame}, Poke{Back: e.ID()}}, got)
		assert.Equal(t, 9, e.Components()[0].Every)
		for range 9 {
			require.NoError(t, target.Update(0))
		}
		assert.InDelta(t, (14 * frame).Seconds(), component.Get[Meter](e).Total, 1e-9)
	}
}

func TestAMergeRenumbersScriptStateAndMessages(t *testing.T) {
	w, target := newSimulation(t), newSimulation(t)
	guard, _ := component.Lookup(w, "Guard")
	e := w.Spawn()
	guard.Add(e, nil)
	e.SendMessage(e.ID(), Poke{2, e.ID()})
	target.SpawnMany(3)
	copied := merge(t, saved(t, w), target).Roots[0]
	run(t, target, 10)
	state := script.StateOf(copied, "Guard")
	var last entity.ID
	var seen map[entity.ID]int
	require.NoError(t, state.Get("last", &last))
	require.NoError(t, state.Get("seen", &seen))
	assert.Equal(t, copied.ID(), last)
	assert.Equal(t, map[entity.ID]int{copied.ID(): 2}, seen)
}

type grudge struct{ against entity.ID }

func (g grudge) MarshalJSON() ([]byte, error)  { return json.Marshal(g.against) }
func (g *grudge) UnmarshalJSON(b []byte) error { return json.Unmarshal(b, &g.against) }

func TestAMergeThatFailsLeavesNoTrace(t *testing.T) {
	w := holding(Point{})
	component.Add(w.Spawn(), grudge{})
	before := saved(t, w)
	_, err := save.Merge(strings.NewReader(before), w)
	assert.ErrorContains(t, err, "the field grudge.against is unexported, so a merge cannot renumber")
	assert.Equal(t, before, saved(t, w))
	assert.ErrorContains(t, save.WriteSubtree(&bytes.Buffer{}, entity.Entity{}), "entity 0 is dead")
}
