package entitytest_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/entity/entitytest"
	"github.com/herald-ec/herald/message"
)

type (
	Damage  struct{ Amount int }
	Gold    struct{ Amount int }
	Explode struct{}
)

// Health pays a bounty to whoever ends it.
type Health struct{ HP, Bounty int }

func (h *Health) HandleMessage(self entity.Entity, msg message.Message) {
	if m, ok := msg.(Damage); ok {
		if h.HP -= m.Amount; h.HP <= 0 {
			self.Destroy()
			self.PostMessage(self.Sender(), Gold{h.Bounty})
		}
	}
}

// Bomb hurts everybody when its fuse has burnt down.
type Bomb struct{ Fuse time.Duration }

func (b *Bomb) HandleMessage(self entity.Entity, msg message.Message) {
	switch msg.(type) {
	case message.Created:
		self.PostAfter(b.Fuse, self.ID(), Explode{})
	case Explode:
		self.Destroy()
		self.Broadcast(Damage{50})
	}
}

func TestHealthPaysItsBounty(t *testing.T) {
	h := entitytest.New(t)
	orc := entitytest.Spawn(h, Health{HP: 10, Bounty: 5})
	hero := h.World.Spawn()

	hero.PostMessage(orc.ID(), Damage{Amount: 12})
	h.ExpectPosted(hero.ID(), Gold{Amount: 5})
	h.ExpectNothing()
}

// This test fails on purpose, to show the report. A real one passes its *testing.T.
func Example() {
	t := new(fakeT)
	h := entitytest.New(t)
	orc := entitytest.Spawn(h, Health{HP: 10, Bounty: 5})
	hero := h.World.Spawn()

	hero.PostMessage(orc.ID(), Damage{Amount: 12})
	h.ExpectPosted(hero.ID(), Gold{Amount: 6})

	fmt.Println(t.failures[0])
	// Output:
	// entitytest: want entitytest_test.Gold{Amount:6} posted to 1v1; got:
	// 	entitytest_test.Gold{Amount:5} by PostMessage from 0v1 to 1v1 in frame 0
}

func ExampleHarness_StepFor() {
	h := entitytest.New(new(fakeT))
	entitytest.Spawn(h, Bomb{Fuse: time.Second})
	h.StepFor(time.Second)
	for _, letter := range h.Take() {
		fmt.Println(letter)
	}
	// Output:
	// entitytest_test.Explode{} by PostAfter from 0v1 to 0v1 in frame 60
	// entitytest_test.Damage{Amount:50} by Broadcast from 0v1 in frame 60
}
