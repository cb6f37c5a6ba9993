package component_test

import (
	"fmt"
	"runtime"
	"testing"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/message"
)

func TestDetachedComponentIsFoundButNotVisited(t *testing.T) {
	w := entity.NewWorld()
	e, store := spawnWith(w, position{7}), component.StoreOf[position](w)
	assert.False(t, component.Attach[position](e))
	assert.True(t, component.Detach[position](e))
	assert.False(t, component.Detach[position](e))
	for range 2 {
		assert.Equal(t, &position{7}, store.Get(e.ID()))
		assert.Zero(t, store.Len())
		for range store.All() {
			t.Error("a loop visited a detached component")
		}
		runSeconds(t, w, 1)
	}
	assert.Equal(t, entity.ComponentStats{Detached: 1}, w.Stats().Components["position"])
}

func (p *position) String() string { return fmt.Sprint("at ", p.X) }
func (v *velocity) String() string { return fmt.Sprint("going ", v.X) }

func TestAsFindsTheFirstAttached(t *testing.T) {
	w := entity.NewWorld()
	e := spawnWith(w, mass{})
	component.Add(e, position{1})
	component.Add(e, velocity{2})
	for _, want := range []string{"at 1", "going 2"} {
		found, ok := component.As[fmt.Stringer](e)
		require.True(t, ok)
		assert.Equal(t, want, found.String())
		component.Detach[position](e)
	}
	_, ok := component.As[error](e)
	assert.False(t, ok)
}

// legacy has an Update of its own, which is not a component's.
type legacy struct{ steps int }

func (l *legacy) Update() { l.steps++ }

func TestAdoptedObjectIsNeverCopiedOrCleared(t *testing.T) {
	w := entity.NewWorld()
	component.Register[legacy](w, component.WithUpdate(func(l *legacy, _ entity.Entity, _ float64) { l.Update() }))
	object, e, added := &legacy{}, w.Spawn(), spawnWith(w, legacy{})
	component.Adopt(e, object)
	runSeconds(t, w, 2)
	component.Detach[legacy](e)
	runSeconds(t, w, 1)
	assert.Same(t, object, component.Get[legacy](e))
	e.Destroy()
	runSeconds(t, w, 1)
	assert.Equal(t, [2]int{2, 4}, [2]int{object.steps, component.Get[legacy](added).steps})

	other := entity.NewWorld().Spawn()
	component.Adopt(other, object)
	runSeconds(t, other.World(), 1)
	assert.Equal(t, 2, object.steps)
}

type cargo struct{ load *[64]byte }

func TestRemovedComponentKeepsNothingAlive(t *testing.T) {
	w := entity.NewWorld()
	var loads []weak.Pointer[[64]byte]
	for i := range 100 {
		c, e := &cargo{new([64]byte)}, w.Spawn()
		if loads = append(loads, weak.Make(c.load)); i%3 == 0 {
			component.Adopt(e, c)
		} else {
			component.Add(e, *c)
		}
		if i%2 == 0 {
			component.Detach[cargo](e)
		}
		w.PostMessage(e.ID(), *c)
	}
	for i, id := range w.Entities() {
		if component.Remove[cargo](w.Entity(id)); i%10 == 9 {
			require.NoError(t, w.Flush())
		}
	}
	runtime.GC()
	for _, load := range loads {
		require.Nil(t, load.Value())
	}
	runtime.KeepAlive(w)
}

type stats struct{ Speed int }

func (s *stats) SetDefaults() { s.Speed = 3 }

func TestTypeDoesEverythingByName(t *testing.T) {
	w := entity.NewWorld()
	component.Register[stats](w, component.WithName("Stats"))
	component.Register[stats](w)
	typ, ok := component.Lookup(w, "Stats")
	require.True(t, ok)
	assert.Equal(t, []component.Type{component.TypeFor[stats]()}, component.Types(w))
	assert.Equal(t, [2]string{"stats", "Stats"}, [2]string{typ.String(), typ.Name(w)})
	e := w.Spawn()
	assert.True(t, typ.Get(e) == nil, "a nil interface, not a nil pointer in one") //nolint:testifylint // Nil accepts both
	for value, want := range map[any]int{nil: 3, stats{4}: 4, &stats{5}: 5} {
		assert.Equal(t, &stats{want}, typ.Add(e, value))
		assert.Same(t, component.Get[stats](e), typ.Get(e))
		assert.True(t, typ.Detach(e) && typ.Attach(e) && typ.Remove(e))
	}
	_, ok = component.Lookup(w, "stats")
	assert.False(t, ok)
}

func TestNoLimitOnTypes(t *testing.T) {
	w := entity.NewWorld()
	e, got := w.Spawn(), 0
	for i := range 1000 {
		component.Define[position](w, fmt.Sprint("type", i), component.WithHandler(func(p *position, _ entity.Entity, m message.Message) {
			if m == (frozen{}) {
				require.Equal(t, got, p.X)
				got++
			}
		})).Add(e, position{i})
	}
	assert.True(t, w.SendMessage(e.ID(), frozen{}))
	assert.Equal(t, 1000, got)
	assert.Nil(t, component.Get[position](e))
}

func TestEveryCombinationOfTypesKeepsWorking(t *testing.T) {
	w := entity.NewWorld()
	var types []component.Type
	for i := range 14 {
		types = append(types, component.Define[frozen](w, fmt.Sprint(i)))
	}
	e, bystander := w.Spawn(), spawnWith(w, position{})
	for step, count := 1, 0; step < 1<<len(types); step++ {
		flip := 0
		for step>>flip&1 == 0 {
			flip++
		}
		if count--; !types[flip].Remove(e) {
			types[flip].Add(e, nil)
			count += 2
		}
		require.NoError(t, w.Flush())
		require.Len(t, e.Components(), count)
	}
	assert.Equal(t, "1v1 (position)", bystander.String())
}

func TestObserversSeeEachComponentComeAndGo(t *testing.T) {
	w := entity.NewWorld()
	var seen []int
	cancel := component.OnAdd(w, func(_ entity.Entity, p *position) { seen = append(seen, p.X) })
	component.OnRemove(w, func(_ entity.Entity, p *position) { seen = append(seen, -p.X) })
	component.Remove[position](spawnWith(w, position{1}))
	e := spawnWith(w, position{2})
	require.NoError(t, w.Flush())
	e.Destroy()
	cancel()
	spawnWith(w, position{3})
	w.Close()
	assert.Equal(t, []int{1, -1, 2, -2, -3}, seen)
}

func TestObserversStayPairedWhateverTheHandlerDoes(t *testing.T) {
	for name, c := range map[string]struct {
		on   message.Message
		do   func(entity.Entity)
		want [2]int
	}{
		"dies in Created":   {message.Created{}, entity.Entity.Destroy, [2]int{0, 0}},
		"dies in Destroyed": {message.Destroyed{Cause: message.ComponentRemoved}, entity.Entity.Destroy, [2]int{1, 1}},
		"leaves an heir":    {message.Destroyed{Cause: message.ComponentRemoved}, func(e entity.Entity) { component.Add(e, mass{}) }, [2]int{2, 1}},
	} {
		w, seen := entity.NewWorld(), [2]int{}
		component.Register[mass](w, component.WithHandler(func(_ *mass, self entity.Entity, msg message.Message) {
			if msg == c.on {
				c.do(self)
			}
		}))
		component.OnAdd(w, func(entity.Entity, *mass) { seen[0]++ })
		component.OnRemove(w, func(_ entity.Entity, m *mass) { seen[1] += m.X })
		component.Remove[mass](spawnWith(w, mass{1}))
		require.NoError(t, w.Flush())
		assert.Equal(t, c.want, seen, name)
	}
}

func TestSingletonIsOnePerWorld(t *testing.T) {
	w := entity.NewWorld()
	component.Singleton[stats](w).Speed++
	assert.Equal(t, 4, component.Singleton[stats](w).Speed)
	assert.Equal(t, 3, component.Singleton[stats](entity.NewWorld()).Speed)
}
