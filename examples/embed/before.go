package main

import (
	"io"

	"github.com/asaskevich/EventBus"

	"github.com/herald-ec/herald/examples/embed/legacy"
)

// before is the program as it was.
type before struct{ *legacy.Game }

func newBefore(input legacy.Input, out io.Writer) before {
	return before{legacy.NewGame(EventBus.New(), input, out)}
}

func (g before) turn() error {
	g.Update()
	return nil
}
