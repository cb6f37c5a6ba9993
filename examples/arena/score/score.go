// Package score keeps the score and the achievements. It is ordinary Go on an
// event bus, and knows nothing of entities or components.
package score

import (
	"errors"
	"slices"

	"github.com/asaskevich/EventBus"
)

// The topics that the package hears, with their arguments.
const (
	TopicStarted = "game:started" // none
	TopicWave    = "wave:began"   // the wave's number
	TopicSlain   = "enemy:slain"  // its points
	TopicOver    = "game:over"    // none
)

// Board is the score of the current game.
type Board struct {
	Points, Wave int
	Over         bool
}

// Subscribe makes the board follow the bus.
func (b *Board) Subscribe(bus EventBus.Bus) error {
	return errors.Join(
		bus.Subscribe(TopicStarted, func() { *b = Board{} }),
		bus.Subscribe(TopicWave, func(number int) { b.Wave = number }),
		bus.Subscribe(TopicSlain, func(points int) { b.Points += points }),
		bus.Subscribe(TopicOver, func() { b.Over = true }),
	)
}

// Achievements outlast a game.
type Achievements struct {
	Earned []string
	Slain  int
}

// Subscribe makes the achievements follow the bus.
func (a *Achievements) Subscribe(bus EventBus.Bus) error {
	return errors.Join(
		bus.Subscribe(TopicWave, func(number int) { a.earn("Survivor", number >= 5) }),
		bus.Subscribe(TopicSlain, func(int) {
			a.Slain++
			a.earn("First blood", true)
			a.earn("Ten down", a.Slain >= 10)
		}),
	)
}

func (a *Achievements) earn(name string, deserved bool) {
	if deserved && !slices.Contains(a.Earned, name) {
		a.Earned = append(a.Earned, name)
	}
}
