package main

import (
	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/message"
)

// Coin goes to whoever touches it and has a purse.
type Coin struct{}

// Pay offers a coin.
type Pay struct{}

// HandleMessage pays at once, and so learns whether anything took the coin.
func (*Coin) HandleMessage(self entity.Entity, msg message.Message) {
	if msg == (Touch{}) && self.SendMessage(self.Sender(), Pay{}) {
		self.Destroy()
	}
}

// Purse wins the game when it is full.
type Purse struct{ Wanted int }

// Spec says that a purse takes Pay and nothing else.
func (*Purse) Spec() component.Spec { return component.Spec{Handles: message.Types(Pay{})} }

// HandleMessage counts the coins.
func (p *Purse) HandleMessage(self entity.Entity, msg message.Message) {
	if msg == (Pay{}) {
		if p.Wanted--; p.Wanted == 0 {
			self.Emit(GameOver{Why: "You are rich!"})
		}
	}
}

func addCoins(w *entity.World) {
	component.Add(w.Find("hero"), Purse{Wanted: 2})
	component.Add(spawnAt(w, 2, '$'), Coin{})
	component.Add(spawnAt(w, 14, '$'), Coin{})
}
