// Hello spawns an orc, hurts it, and sees it die.
package main

import (
	"fmt"
	"log"
	"time"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/message"
)

// Damage is a message: any value will do.
type Damage struct{ Amount int }

// Health is a component: any struct will do.
type Health struct{ HP int }

// HandleMessage is called with each message for the entity.
func (h *Health) HandleMessage(self entity.Entity, msg message.Message) {
	switch m := msg.(type) {
	case Damage:
		if h.HP -= m.Amount; h.HP <= 0 {
			self.Destroy()
		}
	case message.Destroyed:
		fmt.Println("the orc falls")
	}
}

func main() {
	w := entity.NewWorld()
	orc := w.Spawn()
	component.Add(orc, Health{HP: 10})
	w.PostMessage(orc.ID(), Damage{Amount: 12})
	if err := w.Update(time.Second / 60); err != nil {
		log.Fatal(err)
	}
	fmt.Println("alive:", orc.Alive())
}
