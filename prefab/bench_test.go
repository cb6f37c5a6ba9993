package prefab_test

import (
	"fmt"
	"math/big"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/prefab"
)

// spawnCase is a prefab, and the calls that make the same entity in Go.
type spawnCase struct {
	name, text string
	add        func(*entity.World) entity.Entity
	spawn      func(*prefab.Library) (entity.Entity, error)
}

func spawnCases() []spawnCase {
	const plain = `{"Name":"Orc","Component":[{"Position":{"X":1}},"Motion",{"Health":{"HP":9}}]}`
	addPlain := func(w *entity.World) entity.Entity {
		e := w.Spawn()
		component.Add(e, Position{X: 1})
		component.Add(e, Motion{Speed: 2, Flying: true})
		component.Add(e, Health{HP: 9})
		return e
	}
	spawn := func(lib *prefab.Library) (entity.Entity, error) { return lib.Spawn("Orc") }
	return []spawnCase{
		{"plain", plain, addPlain, spawn},
		{"override", plain, addPlain, func(lib *prefab.Library) (entity.Entity, error) {
			return lib.Spawn("Orc", prefab.With(Position{X: 1}))
		}},
		{"slice", `{"Name":"Orc","Component":["Human",{"Health":{"HP":9,"Loot":["axe"]}}]}`, func(w *entity.World) entity.Entity {
			e := w.Spawn()
			component.Add(e, Human{})
			component.Add(e, Health{HP: 9, Loot: []string{"axe"}})
			return e
		}, spawn},
		{"map", `{"Name":"Orc","Component":{"Chest":{"Stock":{"gem":1,"ore":2},"Home":{"X":1}}}}`, func(w *entity.World) entity.Entity {
			e := w.Spawn()
			component.Add(e, Chest{Stock: map[string]int{"gem": 1, "ore": 2}, Home: &Position{X: 1}})
			return e
		}, spawn},
		{"hidden", `{"Name":"Orc","Component":["Human",{"Memory":{"Names":["a"]}}]}`, func(w *entity.World) entity.Entity {
			e := w.Spawn()
			component.Add(e, Human{})
			component.Add(e, Memory{Size: 4, Names: []string{"a"}, seen: map[string]bool{}})
			return e
		}, spawn},
		{"decoded", `{"Name":"Orc","Component":{"Chest":{"Gold":5}}}`, func(w *entity.World) entity.Entity {
			e := w.Spawn()
			component.Add(e, Chest{Gold: big.NewInt(5)})
			return e
		}, spawn},
		{"child", `{"Name":"Orc","Component":{"Aim":{"Target":"axe"}},"Children":[{"Name":"axe","Component":"Position"}]}`, func(w *entity.World) entity.Entity {
			e, axe := w.Spawn(), w.Spawn()
			component.Add(e, Aim{Target: axe.ID()})
			axe.SetName("axe")
			_ = axe.SetParent(e)
			component.Add(axe, Position{})
			return e
		}, spawn},
	}
}

func TestTheBenchmarksCompareLikeWithLike(t *testing.T) {
	for _, c := range spawnCases() {
		_, lib := load(t, c.text)
		spawned, err := c.spawn(lib)
		require.NoError(t, err)
		assert.Equal(t, c.add(newWorld(t)).Components(), spawned.Components(), c.name)
	}
}

func TestSpawnAllocatesOnlyWhatTheInstanceOwns(t *testing.T) {
	for _, c := range spawnCases()[:3] {
		w, lib := load(t, c.text)
		allocs := func(f func() entity.Entity) float64 {
			return testing.AllocsPerRun(200, func() { f().Destroy(); _ = w.Flush() })
		}
		added := allocs(func() entity.Entity { return c.add(w) })
		spawned := allocs(func() entity.Entity { e, _ := c.spawn(lib); return e })
		assert.LessOrEqual(t, spawned, added+map[string]float64{"override": 1}[c.name], c.name)
	}
}

// BenchmarkSpawn times spawns alone: every 1,000 are destroyed off the clock.
func BenchmarkSpawn(b *testing.B) {
	run := func(b *testing.B, w *entity.World, spawn func() entity.Entity) {
		batch := make([]entity.Entity, 0, 1000)
		for b.Loop() {
			if batch = append(batch, spawn()); len(batch) == cap(batch) {
				b.StopTimer()
				for _, e := range batch {
					e.Destroy()
				}
				batch = batch[:0]
				require.NoError(b, w.Flush())
				b.StartTimer()
			}
		}
	}
	for _, c := range spawnCases() {
		b.Run(c.name+"/Add", func(b *testing.B) {
			w := newWorld(b)
			run(b, w, func() entity.Entity { return c.add(w) })
		})
		b.Run(c.name+"/Spawn", func(b *testing.B) {
			w, lib := load(b, c.text)
			run(b, w, func() entity.Entity { e, _ := c.spawn(lib); return e })
		})
	}
}

// manyPrefabs returns n prefabs, 100 to a file. Each but the last extends a later one.
func manyPrefabs(n int, format string) fstest.MapFS {
	head, item, tail := "[", `{"Name":"P%d","Extends":"%s","Component":["Human",{"Position":{"X":1.5}},{"Health":{"HP":%[1]d,"Loot":["axe"]}}]},`, "]"
	if format == "xml" {
		head, tail = "<Entities>", "</Entities>"
		item = `<Entity Name="P%d" Extends="%s"><Component>Human</Component><Component><Position X="1.5"/></Component>` +
			`<Component><Health HP="%[1]d" Loot="axe"/></Component></Entity>`
	}
	fsys := fstest.MapFS{}
	for first := 0; first < n; first += 100 {
		var text strings.Builder
		for i := first; i < first+100; i++ {
			parent := fmt.Sprint("P", i+1)
			if i == n-1 {
				parent = ""
			}
			fmt.Fprintf(&text, item+"\n", i, parent)
		}
		fsys[fmt.Sprintf("%d.%s", first, format)] = &fstest.MapFile{Data: []byte(head + text.String() + tail)}
	}
	return fsys
}

func BenchmarkLoad(b *testing.B) {
	for _, format := range []string{"json", "xml"} {
		for _, n := range []int{1000, 10000} {
			b.Run(fmt.Sprintf("%s/%d", format, n), func(b *testing.B) {
				fsys := manyPrefabs(n, format)
				for b.Loop() {
					w := entity.NewWorld()
					component.Register[Human](w)
					component.Register[Position](w)
					component.Register[Health](w)
					_, err := prefab.Load(w, fsys)
					require.NoError(b, err)
				}
			})
		}
	}
}
