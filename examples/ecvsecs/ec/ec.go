// Package ec is the gallery as entities and components: each component has its
// own behaviour, and tells the others by messages.
package ec

import (
	"time"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/examples/ecvsecs/gallery"
	"github.com/herald-ec/herald/message"
)

// The messages.
type (
	stickMoved struct{ to gallery.Vec }
	push       struct{ by gallery.Vec }
	damage     struct{ amount int32 }
	fell       struct{ cell int }
)

// field says which target stands in each cell.
type field [gallery.Cells]entity.ID

// body moves, and can be pushed.
type body struct{ pos, vel gallery.Vec }

func (*body) Spec() component.Spec { return component.Spec{Handles: message.Types(push{})} }

func (b *body) Update(entity.Entity, float64) { b.pos = b.pos.Plus(b.vel) }

func (b *body) HandleMessage(_ entity.Entity, msg message.Message) {
	if m, ok := msg.(push); ok {
		b.vel = b.vel.Plus(m.by)
	}
}

// warhead hurts whatever its body meets, without knowing what that is.
type warhead struct {
	damage int32
	field  *field
}

func (*warhead) Spec() component.Spec {
	return component.Spec{Order: 1, Requires: []component.Type{component.TypeFor[body]()}}
}

func (w *warhead) Update(self entity.Entity, _ float64) {
	if target := w.field[component.Get[body](self).pos.Cell()]; target != 0 {
		self.PostMessage(target, damage{w.damage})
		self.Destroy()
	}
}

// health takes damage. What comes after the fall is a dead letter.
type health struct {
	cell int
	hp   int32
}

func (*health) Spec() component.Spec { return component.Spec{Handles: message.Types(damage{})} }

func (h *health) HandleMessage(self entity.Entity, msg message.Message) {
	if m, ok := msg.(damage); ok {
		if h.hp -= m.amount; h.hp <= 0 {
			self.Emit(fell{h.cell})
			self.Destroy()
		}
	}
}

// steering lets the player push whatever it is added to.
type steering struct{}

func (*steering) Spec() component.Spec { return component.Spec{Handles: message.Types(stickMoved{})} }

func (*steering) HandleMessage(self entity.Entity, msg message.Message) {
	if m, ok := msg.(stickMoved); ok {
		self.PostMessage(self.ID(), push{m.to})
	}
}

type game struct {
	world *entity.World
	field field
	score int
}

// New returns the game at the start of a level.
func New(level gallery.Level) gallery.Game {
	g := &game{world: entity.NewWorld()}
	for _, b := range level.Bullets {
		e := g.world.Spawn()
		component.Add(e, body{b.Pos, b.Vel})
		component.Add(e, warhead{b.Damage, &g.field})
		if b.Guided {
			component.Add(e, steering{})
		}
	}
	for _, t := range level.Targets {
		e := g.world.Spawn()
		component.Add(e, health{t.Cell, t.HP})
		g.field[t.Cell] = e.ID()
	}
	entity.Listen(g.world, func(_ entity.Envelope, m fell) {
		g.field[m.cell] = 0
		g.score++
	})
	return g
}

func (g *game) Frame(stick gallery.Vec) error {
	g.world.Broadcast(stickMoved{stick})
	return g.world.Update(time.Second / 60)
}

func (g *game) State() gallery.State {
	s := gallery.State{Score: g.score}
	for _, b := range component.StoreOf[body](g.world).All() {
		s.Bullets = append(s.Bullets, b.pos)
	}
	for _, h := range component.StoreOf[health](g.world).All() {
		s.Targets = append(s.Targets, gallery.Target{Cell: h.cell, HP: h.hp})
	}
	return s
}
