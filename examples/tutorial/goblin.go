package main

import (
	"cmp"
	"fmt"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/message"
)

// Damage hurts whatever has Health.
type Damage struct{ Amount int }

// Health ends the game at zero.
type Health struct{ HP int }

// HandleMessage takes damage.
func (h *Health) HandleMessage(self entity.Entity, msg message.Message) {
	if m, ok := msg.(Damage); ok {
		h.HP -= m.Amount
		fmt.Println("Ouch! HP:", h.HP)
		if h.HP <= 0 {
			self.Emit(GameOver{Why: "You died."})
			self.Destroy()
		}
	}
}

// Sharp hurts whatever touches it.
type Sharp struct{ Damage int }

// HandleMessage answers a touch with damage.
func (s *Sharp) HandleMessage(self entity.Entity, msg message.Message) {
	if msg == (Touch{}) {
		self.PostMessage(self.Sender(), Damage{Amount: s.Damage})
	}
}

// Chase walks towards its prey, which it knows by ID.
type Chase struct{ Prey entity.ID }

// Spec makes it move on every second frame, and says that it needs a body.
func (*Chase) Spec() component.Spec {
	return component.Spec{Every: 2, Requires: []component.Type{component.TypeFor[Body]()}}
}

// Update takes one step, if the prey is still there.
func (c *Chase) Update(self entity.Entity, _ float64) {
	if prey := component.Get[Body](self.World().Entity(c.Prey)); prey != nil {
		self.PostMessage(self.ID(), Move{By: cmp.Compare(prey.X, component.Get[Body](self).X)})
	}
}

func addGoblin(w *entity.World) {
	hero, goblin := w.Find("hero"), spawnAt(w, 12, 'g')
	component.Add(hero, Health{HP: 4})
	component.Add(goblin, Sharp{Damage: 1})
	component.Add(goblin, Chase{Prey: hero.ID()})
}
