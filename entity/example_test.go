package entity_test

import (
	"fmt"
	"time"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/message"
)

type (
	Blow      struct{ Force int }
	Shattered struct{}
	HowSturdy struct{ Answer int }
)

// Vase breaks, and tells the host.
type Vase struct{ Strength int }

func (*Vase) Spec() component.Spec {
	return component.Spec{Handles: message.Types(Blow{}, &HowSturdy{})}
}

func (v *Vase) HandleMessage(self entity.Entity, msg message.Message) {
	switch m := msg.(type) {
	case Blow:
		if v.Strength -= m.Force; v.Strength <= 0 {
			self.Emit(Shattered{})
			self.Destroy()
		}
	case *HowSturdy:
		m.Answer = v.Strength
	}
}

// Padding goes before the other components, and softens each blow for them.
type Padding struct{}

func (*Padding) Spec() component.Spec {
	return component.Spec{Order: -1, Handles: message.Types(Blow{})}
}

func (*Padding) HandleMessage(self entity.Entity, msg message.Message) {
	if blow, ok := msg.(Blow); ok {
		self.Replace(Blow{Force: blow.Force / 2})
	}
}

func newVase(w *entity.World) entity.Entity {
	vase := w.Spawn()
	component.Add(vase, Vase{Strength: 10})
	return vase
}

func ExampleWorld_PostMessage() {
	w := entity.NewWorld()
	vase := newVase(w)
	w.PostMessage(vase.ID(), Blow{Force: 10})
	fmt.Println("posted:", vase.Alive())
	err := w.Flush()
	fmt.Println("delivered:", vase.Alive(), err)
	// Output:
	// posted: true
	// delivered: false <nil>
}

func ExampleWorld_SendMessage() {
	w := entity.NewWorld()
	vase := newVase(w)

	var question HowSturdy
	if w.SendMessage(vase.ID(), &question) {
		fmt.Println(question.Answer)
	}
	// Output: 10
}

func ExampleWorld_Broadcast() {
	w := entity.NewWorld()
	newVase(w)
	newVase(w)
	w.Broadcast(Blow{Force: 99})
	err := w.Flush()
	fmt.Println(w.Len(), err)
	// Output: 0 <nil>
}

func ExampleWorld_PostAfter() {
	w := entity.NewWorld()
	vase := newVase(w)
	w.PostAfter(time.Second, vase.ID(), Blow{Force: 10})
	for vase.Alive() && w.Update(time.Second/60) == nil {
		continue
	}
	fmt.Println("frame", w.Frame())
	// Output: frame 60
}

func ExampleEntity_Replace() {
	w := entity.NewWorld()
	vase := newVase(w)
	component.Add(vase, Padding{})
	w.SendMessage(vase.ID(), Blow{Force: 8})
	fmt.Println(component.Get[Vase](vase).Strength)
	// Output: 6
}

func ExampleEntity_PostDown() {
	w := entity.NewWorld()
	shelf, vase := w.Spawn(), newVase(w)
	fmt.Println(vase.SetParent(shelf))
	shelf.PostDown(Blow{Force: 10})
	err := w.Flush()
	fmt.Println(vase.Alive(), err)
	// Output:
	// <nil>
	// false <nil>
}

func ExampleListen() {
	w := entity.NewWorld()
	cancel := entity.Listen(w, func(env entity.Envelope, _ Shattered) {
		fmt.Println(env.From, "is in pieces")
	})
	defer cancel()

	w.PostMessage(newVase(w).ID(), Blow{Force: 10})
	fmt.Println(w.Flush())
	// Output:
	// 0v1 is in pieces
	// <nil>
}

func ExampleWorld_OnDeadLetter() {
	w := entity.NewWorld()
	vase := newVase(w)

	w.OnDeadLetter(func(d entity.DeadLetter) { fmt.Println(d) })
	w.SendMessage(vase.ID(), "polish")
	// Output: string by SendMessage to 0v1: nothing handles it
}

func ExamplePack() {
	w := entity.NewWorld()
	vase := newVase(w)
	for force := range 4 {
		w.PostMessage(vase.ID(), entity.Pack(w, Blow{Force: force}))
	}
	err := w.Flush()
	fmt.Println(component.Get[Vase](vase).Strength, err)
	// Output: 4 <nil>
}

func ExampleInbox() {
	w := entity.NewWorld()
	vase := newVase(w)

	done := make(chan error)
	go func() { done <- w.Inbox().PostMessage(vase.ID(), Blow{Force: 10}) }()
	fmt.Println(<-done)

	err := w.Update(time.Second / 60)
	fmt.Println(vase.Alive(), err)
	// Output:
	// <nil>
	// false <nil>
}

func ExampleWorld_Schedule() {
	w := entity.NewWorld()
	w.AddSystem(entity.System{Name: "autosave", Order: 10, Every: 600, Run: func(*entity.World, float64) {}})
	w.AddSystem(entity.System{Name: "input", WhilePaused: true, Run: func(*entity.World, float64) {}})
	fmt.Print(w.Schedule())
	// Output:
	// ORDER  NAME      KIND    RUNS
	// 0      input     system  every frame, even while paused
	// 10     autosave  system  every 600 frames
}
