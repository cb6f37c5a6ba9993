// Package ecs is the gallery as entities, components and systems: components
// are plain data, and each system loops over the entities that have what it needs.
package ecs

import (
	"time"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/examples/ecvsecs/gallery"
)

// The components.
type (
	position struct{ gallery.Vec }
	velocity struct{ gallery.Vec }
	warhead  struct{ damage int32 }
	guided   struct{}
	health   struct {
		cell int
		hp   int32
	}
)

// The singletons.
type (
	field [gallery.Cells]entity.ID // the target that stands in each cell
	input struct{ stick gallery.Vec }
	score struct{ points int }
)

type system = func(w *entity.World, dt float64)

func steer(w *entity.World) system {
	view, in := component.NewView2[velocity, guided](w), component.Singleton[input](w)
	return func(*entity.World, float64) {
		for _, row := range view.All() {
			row.A.Vec = row.A.Plus(in.stick)
		}
	}
}

func move(w *entity.World) system {
	view := component.NewView2[position, velocity](w)
	return func(*entity.World, float64) {
		for chunk := range view.Chunks() {
			for i := range chunk.A {
				chunk.A[i].Vec = chunk.A[i].Plus(chunk.B[i].Vec)
			}
		}
	}
}

func strike(w *entity.World) system {
	view := component.NewView2[position, warhead](w)
	targets, healths := component.Singleton[field](w), component.StoreOf[health](w)
	var spent []entity.ID
	return func(*entity.World, float64) {
		for chunk := range view.Chunks() {
			for i, pos := range chunk.A {
				if target := targets[pos.Cell()]; target != 0 {
					healths.Get(target).hp -= chunk.B[i].damage
					spent = append(spent, chunk.IDs[i])
				}
			}
		}
		// Destroying inside the loop is legal too, but the view must then check what follows.
		for _, id := range spent {
			w.Entity(id).Destroy()
		}
		spent = spent[:0]
	}
}

func fall(w *entity.World, _ float64) {
	for e, h := range component.StoreOf[health](w).All() {
		if h.hp <= 0 {
			component.Singleton[field](w)[h.cell] = 0
			component.Singleton[score](w).points++
			e.Destroy()
		}
	}
}

type game struct{ world *entity.World }

// New returns the game at the start of a level.
func New(level gallery.Level) gallery.Game {
	w := entity.NewWorld()
	w.AddSystem(entity.System{Name: "steer", Run: steer(w)})
	w.AddSystem(entity.System{Name: "move", Run: move(w)})
	w.AddSystem(entity.System{Name: "strike", Run: strike(w)})
	w.AddSystem(entity.System{Name: "fall", Run: fall})
	for _, b := range level.Bullets {
		e := w.Spawn()
		component.Add(e, position{b.Pos})
		component.Add(e, velocity{b.Vel})
		component.Add(e, warhead{b.Damage})
		if b.Guided {
			component.Add(e, guided{})
		}
	}
	for _, t := range level.Targets {
		e := w.Spawn()
		component.Add(e, health{t.Cell, t.HP})
		component.Singleton[field](w)[t.Cell] = e.ID()
	}
	return game{w}
}

func (g game) Frame(stick gallery.Vec) error {
	component.Singleton[input](g.world).stick = stick
	return g.world.Update(time.Second / 60)
}

func (g game) State() gallery.State {
	s := gallery.State{Score: component.Singleton[score](g.world).points}
	for _, p := range component.StoreOf[position](g.world).All() {
		s.Bullets = append(s.Bullets, p.Vec)
	}
	for _, h := range component.StoreOf[health](g.world).All() {
		s.Targets = append(s.Targets, gallery.Target{Cell: h.cell, HP: h.hp})
	}
	return s
}
