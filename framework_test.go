package herald_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/lod"
	"github.com/herald-ec/herald/message"
)

// The messages of the story.
type (
	Damage    struct{ Amount int }
	Gold      struct{ Amount int }
	Died      struct{ Name string }
	StunEnded struct{}
)

// Position is plain data.
type Position struct{ X float64 }

// Patrol walks on, a metre a second.
type Patrol struct{}

func (*Patrol) Spec() component.Spec {
	return component.Spec{Requires: []component.Type{component.TypeFor[Position]()}}
}

func (*Patrol) Update(self entity.Entity, dt float64) { component.Get[Position](self).X += dt }

// Armour halves damage before any other component sees it.
type Armour struct{}

func (*Armour) Spec() component.Spec {
	return component.Spec{Order: -1, Handles: message.Types(Damage{})}
}

func (*Armour) HandleMessage(self entity.Entity, msg message.Message) {
	if m, ok := msg.(Damage); ok {
		self.Replace(Damage{m.Amount / 2})
	}
}

// Health is stunned by a blow, and pays its killer.
type Health struct{ HP, Bounty int }

func (*Health) Spec() component.Spec {
	return component.Spec{Handles: message.Types(Damage{}, StunEnded{})}
}

func (h *Health) HandleMessage(self entity.Entity, msg message.Message) {
	switch m := msg.(type) {
	case Damage:
		if h.HP -= m.Amount; h.HP > 0 {
			component.Detach[Patrol](self)
			self.PostAfter(time.Second, self.ID(), StunEnded{})
			return
		}
		self.Emit(Died{self.Name()})
		self.Destroy()
		self.PostMessage(self.Sender(), Gold{h.Bounty})
	case StunEnded:
		component.Attach[Patrol](self)
	}
}

// Purse collects gold.
type Purse struct{ Gold int }

func (p *Purse) HandleMessage(_ entity.Entity, msg message.Message) {
	if m, ok := msg.(Gold); ok {
		p.Gold += m.Amount
	}
}

func TestAHeroMeetsAGuard(t *testing.T) {
	w := entity.NewWorld()
	play := func(frames int) {
		t.Helper()
		for range frames {
			require.NoError(t, w.Update(time.Second/10))
		}
	}
	var obituaries []string
	entity.Listen(w, func(_ entity.Envelope, m Died) { obituaries = append(obituaries, m.Name) })

	// An entity is an ID and a list of components.
	hero, guard, torch := w.Spawn(), w.Spawn(), w.Spawn()
	component.Add(hero, Position{})
	component.Add(hero, Purse{})
	guard.SetName("guard")
	component.Add(guard, Position{X: 500})
	component.Add(guard, Patrol{})
	component.Add(guard, Health{HP: 10, Bounty: 25})
	component.Add(guard, Armour{})
	require.NoError(t, torch.SetParent(guard))
	assert.Equal(t, `1v1 "guard" (Armour, Position, Patrol, Health)`, guard.String())
	where := func(e entity.Entity) *float64 { return &component.Get[Position](e).X }

	// Far from the hero, the guard updates rarely, and loses no ground by it.
	town, err := lod.New(w, lod.Config{
		Name:     "town",
		Levels:   []lod.Level{{Within: 50}, {Rules: []lod.Rule{lod.Every[Patrol](100)}}},
		Distance: func(e entity.Entity) float64 { return math.Abs(*where(e) - *where(hero)) },
	})
	require.NoError(t, err)
	town.Add(guard)
	play(29)
	assert.Equal(t, 1, town.Count(1))
	assert.Less(t, *where(guard), 502.85)
	*where(hero) = 500
	play(1)
	assert.Equal(t, 1, town.Count(0))
	assert.InDelta(t, 503, *where(guard), 1e-9)

	// A blow is halved by the armour, and stuns the guard for a second.
	hero.PostMessage(guard.ID(), Damage{12})
	require.NoError(t, w.Flush())
	assert.Equal(t, 4, component.Get[Health](guard).HP)
	play(15)
	assert.InDelta(t, 503.5, *where(guard), 1e-9)

	// Without armour the next blow kills; the one after finds nobody home.
	assert.True(t, component.Remove[Armour](guard))
	hero.PostMessage(guard.ID(), Damage{4})
	hero.PostMessage(guard.ID(), Damage{4})
	play(1)
	assert.False(t, guard.Alive() || torch.Alive())
	assert.Equal(t, 25, component.Get[Purse](hero).Gold)
	assert.Equal(t, []string{"guard"}, obituaries)
	assert.Equal(t, map[entity.Reason]uint64{entity.ReasonNoEntity: 1}, w.Stats().DeadLetters)

	w.Close()
	assert.Zero(t, w.Len())
}
