package inspect_test

import (
	"fmt"
	"math"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/lod"
	"github.com/herald-ec/herald/message"
	"github.com/herald-ec/herald/prefab"
	"github.com/herald-ec/herald/script"
)

type (
	Swing  struct{ Target entity.ID }
	Damage struct{ Amount int }
	Reward struct{ Gold int64 }
	Taunt  struct{ Words string }
	Poke   struct{}
)

type Place struct{ X, Y float64 }

type Sword struct {
	Damage   int
	Cooldown time.Duration
	Owner    entity.ID
}

func (s *Sword) SetDefaults() { s.Damage, s.Cooldown = 12, 400*time.Millisecond }

func (*Sword) Spec() component.Spec { return component.Spec{Handles: message.Types(Swing{})} }

func (s *Sword) HandleMessage(self entity.Entity, msg message.Message) {
	if m, ok := msg.(Swing); ok {
		self.PostMessage(m.Target, Damage{s.Damage})
	}
}

type Armour struct{ Share float64 }

func (*Armour) Spec() component.Spec {
	return component.Spec{Handles: message.Types(Damage{}), Order: -1}
}

func (a *Armour) HandleMessage(self entity.Entity, msg message.Message) {
	if m, ok := msg.(Damage); ok {
		self.Replace(Damage{int(float64(m.Amount) * (1 - a.Share))})
	}
}

type Health struct {
	HP, Max  int16
	Immortal bool
	hits     int
}

func (h *Health) SetDefaults() { h.HP, h.Max = 100, 100 }

func (*Health) Spec() component.Spec { return component.Spec{Handles: message.Types(Damage{})} }

func (h *Health) HandleMessage(self entity.Entity, msg message.Message) {
	if m, ok := msg.(Damage); ok {
		h.hits++
		if h.HP -= int16(m.Amount); h.HP <= 0 && !h.Immortal {
			self.PostMessage(self.Sender(), Reward{5})
			self.Destroy()
		}
	}
}

type Loot struct {
	Gold  int64
	Items []string
	Stock map[string]int
}

func (*Loot) Spec() component.Spec { return component.Spec{Handles: message.Types(Reward{})} }

func (l *Loot) HandleMessage(_ entity.Entity, msg message.Message) {
	if m, ok := msg.(Reward); ok {
		l.Gold += m.Gold
	}
}

type Wander struct{ Heading float64 }

func (*Wander) Spec() component.Spec {
	return component.Spec{Requires: []component.Type{component.TypeFor[Place]()}}
}

func (w *Wander) Update(self entity.Entity, dt float64) {
	w.Heading += dt
	component.Get[Place](self).X += math.Cos(w.Heading) * dt
}

// Counter counts its updates.
type Counter struct{ Updates int }

func (c *Counter) Update(entity.Entity, float64) { c.Updates++ }

// game is a small world with something of everything.
type game struct {
	*entity.World
	hero, orc, chief, guard entity.Entity
	crowd                   *lod.Group
	prefabDir               string
}

func registerGame(t testing.TB, w *entity.World) *lod.Group {
	component.Register[Place](w)
	component.Register[Sword](w)
	component.Register[Armour](w)
	component.Register[Health](w)
	component.Register[Loot](w)
	component.Register[Wander](w)
	component.Register[Counter](w)
	entity.RegisterMessage[Taunt](w, "")
	entity.RegisterMessage[*Poke](w, "")
	group, err := lod.New(w, lod.Config{
		Name: "crowd", Distance: func(e entity.Entity) float64 { return component.Get[Place](e).X },
		Levels: []lod.Level{
			{Within: 20}, {Within: 100, Rules: []lod.Rule{lod.Every[Wander](4)}}, {Rules: []lod.Rule{lod.Detach[Wander]()}},
		},
	})
	require.NoError(t, err)
	_, err = script.Load(w, os.DirFS("testdata/scripts"))
	require.NoError(t, err)
	return group
}

func newGame(t testing.TB) *game {
	g := &game{World: entity.NewWorld(), prefabDir: t.TempDir()}
	g.crowd = registerGame(t, g.World)
	require.NoError(t, os.CopyFS(g.prefabDir, os.DirFS("testdata/prefabs")))
	library, err := prefab.Load(g.World, os.DirFS(g.prefabDir))
	require.NoError(t, err)
	spawn := func(prefabName, name string, opts ...prefab.Option) entity.Entity {
		e, err := library.Spawn(prefabName, append(opts, prefab.Named(name))...)
		require.NoError(t, err)
		return e
	}
	g.hero = spawn("Hero", "hero", prefab.With(Loot{}), prefab.With(Counter{}))
	g.orc, g.chief = spawn("Orc", "orc"), spawn("Chief", "chief")
	g.guard = spawn("Hero", "guard", prefab.Fields("Guard", map[string]any{}))
	component.Get[Sword](g.guard).Owner = g.chief.ID()
	g.crowd.Add(g.chief)
	for i := range 30 {
		g.crowd.Add(spawn("Orc", fmt.Sprint("grunt ", i+1), prefab.With(Place{X: float64(i*5 + 2)})))
	}
	require.NoError(t, g.Update(0))
	return g
}
