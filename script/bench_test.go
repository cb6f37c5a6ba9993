package script_test

import (
	"testing"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/message"
)

type Tally struct{ Total int }

func (t *Tally) HandleMessage(_ entity.Entity, msg message.Message) {
	if d, ok := msg.(Damage); ok {
		t.Total += d.Amount
	}
}

type Drift struct{ Speed float64 }

func (d *Drift) Update(self entity.Entity, dt float64) {
	component.Get[Body](self).Pos.X += d.Speed * dt
}

func benchmarkGame(b *testing.B) *game {
	g := start(b,
		"scripted_tally.star", "state(total = 0)\ndef on_Damage(self, msg): self.total += msg.Amount",
		"scripted_drift.star", "state(speed = 2.0)\ndef update(self, dt): self.Body.Pos.X += self.speed * dt")
	component.Register[Tally](g.World)
	component.Register[Drift](g.World)
	return g
}

// BenchmarkHandler sends a message whose handler adds one field to another.
func BenchmarkHandler(b *testing.B) {
	for _, c := range [][2]string{{"go", "Tally"}, {"script", "ScriptedTally"}} {
		b.Run(c[0], func(b *testing.B) {
			g := benchmarkGame(b)
			id, m := g.spawn(c[1]).ID(), message.Message(Damage{Amount: 1})
			g.step(1)
			b.ReportAllocs()
			for b.Loop() {
				g.SendMessage(id, m)
			}
		})
	}
}

// BenchmarkUpdate runs a frame in which 1,000 components each move a sibling.
func BenchmarkUpdate(b *testing.B) {
	for _, c := range [][2]string{{"go", "Drift"}, {"script", "ScriptedDrift"}} {
		b.Run(c[0], func(b *testing.B) {
			g := benchmarkGame(b)
			for range 1000 {
				g.spawn("Body", c[1])
			}
			g.step(1)
			b.ReportAllocs()
			for b.Loop() {
				if err := g.Update(frame); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
