package main

import (
	"time"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/eventbus"
	"github.com/herald-ec/herald/examples/embed/legacy"
	"github.com/herald-ec/herald/message"
)

// The messages of the new feature.
type (
	Trapped   struct{ Kind string }
	Recovered struct{}
	throb     struct{ Left int }
)

// Venom makes a snake bite go on hurting.
type Venom struct {
	Throbs int
	Gap    time.Duration
}

// Spec lists the messages that Venom takes.
func (*Venom) Spec() component.Spec {
	return component.Spec{Handles: message.Types(Trapped{}, throb{})}
}

// HandleMessage starts the pain, and keeps it going.
func (v *Venom) HandleMessage(self entity.Entity, msg message.Message) {
	switch m := msg.(type) {
	case Trapped:
		if m.Kind == "snake" {
			self.PostAfter(v.Gap, self.ID(), throb{v.Throbs})
		}
	case throb:
		if m.Left == 0 {
			self.Emit(Recovered{})
			return
		}
		self.PostMessage(self.ID(), Damage{Amount: 1})
		self.PostAfter(v.Gap, self.ID(), throb{m.Left - 1})
	}
}

// addVenom adds the feature: one component, one topic in and one topic out.
func (g *after) addVenom() {
	component.Add(g.hero, Venom{Throbs: 2, Gap: 200 * time.Millisecond})
	eventbus.In[Trapped](g.bridge, legacy.TopicTrapSprung,
		eventbus.Map(func(kind string, _ int) Trapped { return Trapped{kind} }),
		eventbus.To(g.hero.ID))
	eventbus.Out(g.bridge, legacy.TopicGrant, func(entity.Envelope, Recovered) []any {
		return []any{"Survivor"}
	})
}
