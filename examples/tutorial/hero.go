package main

import (
	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/message"
)

// Key is a key that the player typed.
type Key byte

// Controls turns keys into moves. It knows nothing of Body.
type Controls struct{}

// HandleMessage walks left on a, and right on d.
func (*Controls) HandleMessage(self entity.Entity, msg message.Message) {
	switch msg {
	case Key('a'):
		self.PostMessage(self.ID(), Move{By: -1})
	case Key('d'):
		self.PostMessage(self.ID(), Move{By: +1})
	}
}

func addHero(w *entity.World) {
	hero := spawnAt(w, 5, '@')
	hero.SetName("hero")
	component.Add(hero, Controls{})
}
