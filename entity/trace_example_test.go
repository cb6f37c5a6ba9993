package entity_test

import (
	"fmt"
	"log"
	"regexp"
	"time"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/message"
)

type (
	Spark struct{}
	Blast struct{ Force int }
)

// Fuse sets off its keg a second after a Spark.
type Fuse struct{ Keg entity.ID }

func (f *Fuse) HandleMessage(self entity.Entity, msg message.Message) {
	if _, ok := msg.(Spark); ok {
		self.PostAfter(time.Second, f.Keg, Blast{Force: 9})
	}
}

// Keg does not survive a Blast.
type Keg struct{}

func (*Keg) HandleMessage(self entity.Entity, msg message.Message) {
	if _, ok := msg.(Blast); ok {
		self.Destroy()
	}
}

func lightTheFuse(w *entity.World) entity.Entity {
	keg, fuse := w.Spawn(), w.Spawn()
	keg.SetName("keg")
	component.Add(keg, Keg{})
	component.Add(fuse, Fuse{Keg: keg.ID()})
	w.PostMessage(fuse.ID(), Spark{})
	for keg.Alive() {
		if err := w.Update(time.Second / 60); err != nil {
			log.Fatal(err)
		}
	}
	return keg
}

// Who killed this entity?
func ExampleTrace_Chain() {
	w := entity.NewWorld()
	trace := w.StartTrace(10_000)
	keg := lightTheFuse(w)

	var chain entity.Log
	for r := range trace.Latest() {
		if _, ok := r.Message.(message.Destroyed); ok && r.To == keg.ID() {
			chain = trace.Chain(r)
			break
		}
	}
	folder := regexp.MustCompile(`at .*/`) // it differs between machines
	fmt.Print(folder.ReplaceAllString(chain.String(), "at "))
	// Output:
	// #1 frame 0: Spark by PostMessage to 1v1
	//     from host, at trace_example_test.go:42
	//     arrived in frame 1
	//     Fuse on 1v1 got it
	// #4 frame 1: Blast{Force: 9} by PostAfter to 0v1 "keg"
	//     from Fuse on 1v1, handling #1, at trace_example_test.go:24
	//     arrived in frame 61
	//     Keg on 0v1 "keg" got it
	// #5 frame 61: Destroyed{Cause: entity destroyed} to 0v1 "keg"
	//     from Keg on 0v1 "keg", handling #4, at trace_example_test.go:33
	//     Keg on 0v1 "keg" got it
}

func ExampleLog_Mermaid() {
	w := entity.NewWorld()
	trace := w.StartTrace(10_000)
	lightTheFuse(w)

	fmt.Print(trace.Frame(w.Frame()).Mermaid())
	// Output:
	// sequenceDiagram
	//     participant p1 as Fuse on 1v1
	//     participant p2 as Keg on 0v1 "keg"
	//     Note over p1: frame 61
	//     p1-->>p2: Blast{Force: 9} (timer set in frame 1)
	//     p2->>p2: Destroyed{Cause: entity destroyed}
}
