package game

import (
	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/message"
)

// Input turns the player's buttons into orders for its entity. It does not know
// whether that is the hero or a missile.
type Input struct{}

// Spec lists what Input hears.
func (*Input) Spec() component.Spec { return component.Spec{Handles: message.Types(Buttons{})} }

// HandleMessage gives the orders.
func (*Input) HandleMessage(self entity.Entity, msg message.Message) {
	switch m := msg.(type) {
	case Buttons:
		self.PostMessage(self.ID(), Move{Vec{axis(m.Left, m.Right), axis(m.Up, m.Down)}})
		if m.Attack {
			self.PostMessage(self.ID(), Attack{})
		}
		if m.Fire {
			self.PostMessage(self.ID(), Fire{})
		}
	case message.Detached:
		self.PostMessage(self.ID(), Move{})
	}
}

func axis(less, more bool) float64 {
	switch {
	case less == more:
		return 0
	case less:
		return -1
	default:
		return 1
	}
}
