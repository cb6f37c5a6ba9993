// Package objects is the gallery as a class hierarchy, with embedding for
// inheritance. It does not use Herald.
package objects

import "github.com/herald-ec/herald/examples/ecvsecs/gallery"

// actor is what the game knows of each object.
type actor interface {
	update(g *game)
	isDead() bool
	report(s *gallery.State)
}

// object is the base class.
type object struct{ dead bool }

func (o *object) isDead() bool { return o.dead }

// mover is an object that moves.
type mover struct {
	object
	pos, vel gallery.Vec
}

func (m *mover) update(*game) { m.pos = m.pos.Plus(m.vel) }

func (m *mover) report(s *gallery.State) { s.Bullets = append(s.Bullets, m.pos) }

// bullet is a mover that hurts.
type bullet struct {
	mover
	damage int32
}

func (b *bullet) update(g *game) {
	b.mover.update(g)
	if t := g.targets[b.pos.Cell()]; t != nil {
		t.hp -= b.damage
		b.dead = true
	}
}

// guidedBullet is a bullet that the player steers.
type guidedBullet struct{ bullet }

func (b *guidedBullet) update(g *game) {
	b.vel = b.vel.Plus(g.stick)
	b.bullet.update(g)
}

// target is an object that can be hurt.
type target struct {
	object
	cell int
	hp   int32
}

func (t *target) update(g *game) {
	if t.hp <= 0 {
		t.dead, g.targets[t.cell] = true, nil
		g.score++
	}
}

func (t *target) report(s *gallery.State) {
	s.Targets = append(s.Targets, gallery.Target{Cell: t.cell, HP: t.hp})
}

type game struct {
	actors  []actor // bullets first, so that targets fall after all have struck
	targets [gallery.Cells]*target
	stick   gallery.Vec
	score   int
}

// New returns the game at the start of a level.
func New(level gallery.Level) gallery.Game {
	g := new(game)
	for _, b := range level.Bullets {
		if plain := (bullet{mover{pos: b.Pos, vel: b.Vel}, b.Damage}); b.Guided {
			g.actors = append(g.actors, &guidedBullet{plain})
		} else {
			g.actors = append(g.actors, new(plain))
		}
	}
	for _, t := range level.Targets {
		g.targets[t.Cell] = &target{cell: t.Cell, hp: t.HP}
		g.actors = append(g.actors, g.targets[t.Cell])
	}
	return g
}

func (g *game) Frame(stick gallery.Vec) error {
	g.stick = stick
	living := g.actors[:0]
	for _, a := range g.actors {
		if a.update(g); !a.isDead() {
			living = append(living, a)
		}
	}
	clear(g.actors[len(living):])
	g.actors = living
	return nil
}

func (g *game) State() gallery.State {
	s := gallery.State{Score: g.score}
	for _, a := range g.actors {
		a.report(&s)
	}
	return s
}
