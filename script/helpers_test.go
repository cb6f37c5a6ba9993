package script_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/message"
	"github.com/herald-ec/herald/script"
)

const frame = time.Second / 50

type (
	Damage struct{ Amount int }
	Poke   struct{}
	Score  int
	// Query is sent as a pointer, and answered in place.
	Query struct{ HP int }
	// Report lets a script hand any value to a test.
	Report struct{ Value any }
	// Blast makes Health panic.
	Blast struct{}
)

type Health struct{ HP int }

func (h *Health) SetDefaults() { h.HP = 10 }

func (*Health) Spec() component.Spec {
	return component.Spec{Handles: message.Types(Damage{}, &Query{}, Blast{})}
}

func (h *Health) HandleMessage(_ entity.Entity, msg message.Message) {
	switch m := msg.(type) {
	case Damage:
		h.HP -= m.Amount
	case *Query:
		m.HP = h.HP
	case Blast:
		panic("blast")
	}
}

type Vec struct{ X, Y float64 }

type Mood int

func (m Mood) MarshalText() ([]byte, error) { return []byte([]string{"calm", "angry"}[m]), nil }

func (m *Mood) UnmarshalText(text []byte) error {
	mood, ok := map[string]Mood{"calm": 0, "angry": 1}[string(text)]
	if *m = mood; !ok {
		return fmt.Errorf("%q is not a mood", text)
	}
	return nil
}

// Body has a field of each kind that scripts convert.
type Body struct {
	Pos    Vec
	Home   *Vec
	Path   []Vec
	Tags   []string
	Stock  map[string]int
	Grid   map[[2]int]bool
	Pair   [2]int
	Small  int8
	Big    uint64
	Single float32
	Solid  bool
	Wait   time.Duration
	Mood   Mood
	Foe    entity.ID
	Friend entity.Entity
	Fuse   entity.Timer
	Extra  any
	Call   func()
	Former int `herald:"Renamed"`
	secret int
}

// game is a world with the Go types above, and some scripts.
type game struct {
	testing.TB
	*entity.World
	files   fstest.MapFS
	lib     *script.Library
	reports []any
}

// prepare takes file names and texts by turns.
func prepare(t testing.TB, files ...string) *game {
	g := &game{TB: t, World: entity.NewWorld(), files: fstest.MapFS{}}
	component.Register[Health](g.World)
	component.Register[Body](g.World)
	entity.RegisterMessage[Poke](g.World, "")
	entity.RegisterMessage[Score](g.World, "")
	entity.RegisterMessage[Report](g.World, "")
	entity.Listen(g.World, func(_ entity.Envelope, r Report) { g.reports = append(g.reports, r.Value) })
	g.write(files...)
	return g
}

func start(t testing.TB, files ...string) *game {
	t.Helper()
	g := prepare(t, files...)
	var err error
	g.lib, err = script.Load(g.World, g.files)
	require.NoError(t, err)
	return g
}

func (g *game) write(files ...string) {
	for i := 0; i < len(files); i += 2 {
		g.files[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
}

func (g *game) reload(files ...string) error {
	g.write(files...)
	return g.lib.Reload()
}

func (g *game) typeNamed(name string) component.Type {
	g.Helper()
	t, ok := component.Lookup(g.World, name)
	require.True(g, ok, "no component type %s", name)
	return t
}

func (g *game) spawn(types ...string) entity.Entity {
	g.Helper()
	e := g.Spawn()
	for _, name := range types {
		g.typeNamed(name).Add(e, nil)
	}
	return e
}

func (g *game) step(frames int) {
	g.Helper()
	for range frames {
		require.NoError(g, g.Update(frame))
	}
}

func (g *game) post(e entity.Entity, m message.Message) {
	g.Helper()
	g.PostMessage(e.ID(), m)
	require.NoError(g, g.Flush())
}

func (g *game) state(e entity.Entity, name string) string {
	g.Helper()
	text, err := json.Marshal(script.StateOf(e, name))
	require.NoError(g, err)
	return string(text)
}

// expect compares text, since JSONEq would take 1 for 1.0 and ignore order.
func (g *game) expect(e entity.Entity, name, want string) {
	g.Helper()
	assert.Equal(g, want, g.state(e, name))
}

// onPoke wraps statements in a handler; the first of them is on line 2.
func onPoke(body string) string {
	return "def on_Poke(self):\n    " + strings.ReplaceAll(body, "\n", "\n    ") + "\n"
}

// poke runs statements on an entity with a Health and a Body, in the script Probe.
func poke(t testing.TB, declarations, body string) (*game, entity.Entity, error) {
	t.Helper()
	g := start(t, "probe.star", onPoke(body)+declarations)
	e := g.spawn("Health", "Body", "Probe")
	g.PostMessage(e.ID(), Poke{})
	return g, e, g.Flush()
}
