package eventbus_test

import (
	"fmt"
	"time"

	"github.com/asaskevich/EventBus"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/eventbus"
	"github.com/herald-ec/herald/message"
)

type Died struct{ Name string }

type Health struct{ HP int }

func (h *Health) HandleMessage(self entity.Entity, msg message.Message) {
	if m, ok := msg.(Damage); ok {
		if h.HP -= m.Amount; h.HP <= 0 {
			self.Emit(Died{self.Name()})
			self.Destroy()
		}
	}
}

func Example() {
	bus := EventBus.New()
	_ = bus.Subscribe("unit:died", func(name string) { fmt.Println(name, "died") })

	w := entity.NewWorld()
	orc := w.Spawn()
	orc.SetName("orc")
	component.Add(orc, Health{HP: 10})

	bridge := eventbus.New(w, bus, eventbus.Config{Manual: true})
	defer bridge.Close()
	eventbus.In[Damage](bridge, "unit:hit",
		eventbus.Map(func(_ string, amount int) Damage { return Damage{amount} }),
		eventbus.To(func(name string, _ int) entity.ID { return w.Find(name).ID() }))
	eventbus.Out(bridge, "unit:died", func(_ entity.Envelope, m Died) []any { return []any{m.Name} })

	bus.Publish("unit:hit", "orc", 12)
	if err := w.Update(time.Second / 60); err != nil {
		fmt.Println(err)
	}
	bridge.Flush()
	// Output: orc died
}

func ExampleIn() {
	bus, w := EventBus.New(), entity.NewWorld()
	bridge := eventbus.New(w, bus, eventbus.Config{OnError: func(err *eventbus.Error) { fmt.Println(err) }})
	defer bridge.Close()
	eventbus.In[Damage](bridge, "quake")
	entity.Listen(w, func(env entity.Envelope, m Damage) { fmt.Println(env.Route, m.Amount) })

	bus.Publish("quake", Damage{Amount: 3})
	_ = w.Flush()
	bus.Publish("quake", 3)
	bridge.Flush()
	// Output:
	// Broadcast 3
	// eventbus: topic "quake": wrong payload: got (int), want (eventbus_test.Damage)
}

func ExampleOut() {
	bus, w := EventBus.New(), entity.NewWorld()
	bridge := eventbus.New(w, bus, eventbus.Config{})
	defer bridge.Close()
	eventbus.Out[Died](bridge, "died", nil)
	_ = bus.Subscribe("died", func(m Died) { fmt.Println(m.Name, "died") })

	w.Spawn().Emit(Died{Name: "orc"})
	_ = w.Flush()
	bridge.Flush()
	// Output: orc died
}

func ExampleBridge_Publish() {
	bus := EventBus.New()
	bridge := eventbus.New(entity.NewWorld(), bus, eventbus.Config{})
	defer bridge.Close()
	_ = bus.Subscribe("unlocked", func(name string) { fmt.Println("unlocked:", name) })
	_ = bus.Subscribe("died", func() {
		bridge.Publish("unlocked", "First blood") // bus.Publish would deadlock here
	})

	bus.Publish("died")
	bridge.Flush()
	// Output: unlocked: First blood
}
