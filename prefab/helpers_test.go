package prefab_test

import (
	"math/big"
	"net/netip"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/lod"
	"github.com/herald-ec/herald/message"
	"github.com/herald-ec/herald/prefab"
)

type (
	Human    struct{}
	Player   struct{}
	Position struct{ X, Y float64 }
	Health   struct {
		HP   int
		Loot []string
	}
)

// Motion requires a sibling, and has defaults.
type Motion struct {
	Speed  float64
	Flying bool
}

func (m *Motion) SetDefaults() { m.Speed, m.Flying = 2, true }

func (*Motion) Spec() component.Spec {
	return component.Spec{Requires: []component.Type{component.TypeFor[Position]()}}
}

// Aim refers to other entities.
type Aim struct {
	Target entity.ID
	Owner  entity.Entity
	Route  []entity.ID
	Threat map[entity.ID]int
}

// Brain notes what happens to it.
type Brain struct {
	Mood    int
	Heard   []message.Message `herald:"-"`
	Updates int
}

func (b *Brain) HandleMessage(_ entity.Entity, msg message.Message) { b.Heard = append(b.Heard, msg) }
func (b *Brain) Update(entity.Entity, float64)                      { b.Updates++ }

// Chest has a field of every sort.
type Chest struct {
	Small  uint8
	Serial int64
	Mask   uint64
	Open   bool
	Label  string
	Wait   time.Duration
	At     Position
	Home   *Position
	Path   []Position
	Grid   [][]int
	Stock  map[string]int
	Slots  map[int]Health
	Host   netip.Addr
	Gold   *big.Int
	Extra  any
}

// Memory has hidden state that its defaults make.
type Memory struct {
	Size  int
	Names []string
	seen  map[string]bool
}

func (m *Memory) SetDefaults() { m.Size, m.seen = 4, map[string]bool{} }

func newWorld(t testing.TB) *entity.World {
	w := entity.NewWorld()
	register(w)
	t.Cleanup(w.Close)
	return w
}

func register(w *entity.World) {
	component.Register[Human](w)
	component.Register[Player](w)
	component.Register[Position](w)
	component.Register[Health](w)
	component.Register[Motion](w)
	component.Register[Aim](w)
	component.Register[Brain](w)
	component.Register[Chest](w)
	component.Register[Memory](w)
	_, err := lod.New(w, lod.Config{Name: "crowd", Levels: []lod.Level{{Within: 10}, {}}, Distance: func(entity.Entity) float64 { return 50 }})
	check(err)
}

// files takes names and texts in turn.
func files(pairs ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		fsys[pairs[i]] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	return fsys
}

func fileOf(text string) fstest.MapFS {
	if strings.HasPrefix(text, "<") {
		return files("a.xml", text)
	}
	return files("a.json", text)
}

func load(t testing.TB, text string) (*entity.World, *prefab.Library) {
	t.Helper()
	w := newWorld(t)
	lib, err := prefab.Load(w, fileOf(text))
	require.NoError(t, err)
	return w, lib
}

func spawn(t testing.TB, lib *prefab.Library, name string, opts ...prefab.Option) entity.Entity {
	t.Helper()
	e, err := lib.Spawn(name, opts...)
	require.NoError(t, err)
	return e
}

func faultsOf(t *testing.T, fsys fstest.MapFS, patterns ...string) []string {
	t.Helper()
	var failed *prefab.Error
	require.ErrorAs(t, prefab.Check(newWorld(t), fsys, patterns...), &failed)
	return strings.Split(failed.Error(), "\n")
}

func typesOf(e entity.Entity) (names []string) {
	for _, c := range e.Components() {
		names = append(names, c.Type)
	}
	return names
}

func infoOf(e entity.Entity, name string) (info entity.ComponentInfo) {
	for _, c := range e.Components() {
		if c.Type == name {
			info = c
		}
	}
	return info
}

// eachFormat runs a test on the same prefabs in JSON and in XML.
func eachFormat(t *testing.T, json, xml string, test func(*testing.T, *entity.World, *prefab.Library)) {
	for name, text := range map[string]string{"JSON": json, "XML": xml} {
		t.Run(name, func(t *testing.T) {
			w, lib := load(t, text)
			test(t, w, lib)
		})
	}
}
