package main

import (
	"fmt"
	"strings"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/message"
)

const length = 16

// Draw asks everything visible to put itself in the row.
type Draw struct{ Row []byte }

// Move asks a body to take a step.
type Move struct{ By int }

// Touch comes from something in the same cell.
type Touch struct{}

// Body is a place in the corridor, and a look.
type Body struct {
	X    int
	Look byte
}

// Spec lists the messages that a body takes.
func (*Body) Spec() component.Spec { return component.Spec{Handles: message.Types(Draw{}, Move{})} }

// HandleMessage is called with each of those that reaches the body's entity.
func (b *Body) HandleMessage(self entity.Entity, msg message.Message) {
	switch m := msg.(type) {
	case Draw:
		m.Row[b.X] = b.Look
	case Move:
		b.X = min(max(b.X+m.By, 0), length-1)
		for other, body := range component.StoreOf[Body](self.World()).All() {
			if other != self && body.X == b.X {
				self.PostMessage(other.ID(), Touch{})
				other.PostMessage(self.ID(), Touch{})
			}
		}
	}
}

func spawnAt(w *entity.World, x int, look byte) entity.Entity {
	e := w.Spawn()
	component.Add(e, Body{X: x, Look: look})
	return e
}

func draw(w *entity.World) {
	row := []byte(strings.Repeat(".", length))
	w.BroadcastNow(Draw{row})
	fmt.Println(string(row))
}
