// Package gallery holds the rules and the data that the three styles share.
//
// Bullets fly over a field that wraps around. A bullet that enters a target's
// cell hurts it and is spent. A target with no health left falls once all of
// that frame's bullets have struck, and scores a point. The player steers some
// of the bullets. All numbers are integers, so the styles can agree exactly.
package gallery

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

const (
	side     = 128 // cells along each edge
	cellSize = 256
	// Cells is the number of cells in the field.
	Cells = side * side
)

// Vec is a position or a velocity.
type Vec struct{ X, Y int32 }

// Plus returns the sum.
func (v Vec) Plus(o Vec) Vec { return Vec{v.X + o.X, v.Y + o.Y} }

// Cell returns the cell that a position is in.
func (v Vec) Cell() int { return int(uint32(v.Y)/cellSize%side*side + uint32(v.X)/cellSize%side) }

// Bullet describes a bullet at the start.
type Bullet struct {
	Pos, Vel Vec
	Damage   int32
	Guided   bool
}

// Target describes a target. No two share a cell.
type Target struct {
	Cell int
	HP   int32
}

// Level is how a run starts.
type Level struct {
	Bullets []Bullet
	Targets []Target
}

// Game is the simulation, in any style.
type Game interface {
	// Frame runs one frame, in which the player pushes the stick that way.
	Frame(stick Vec) error
	// State returns what is left, in any order.
	State() State
}

// State is all that can be seen of a game.
type State struct {
	Bullets []Vec
	Targets []Target
	Score   int
}

// Equal reports whether two states hold the same things. It sorts both.
func (s State) Equal(o State) bool {
	for _, each := range []State{s, o} {
		slices.SortFunc(each.Bullets, func(a, b Vec) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
		slices.SortFunc(each.Targets, func(a, b Target) int { return cmp.Compare(a.Cell, b.Cell) })
	}
	return s.Score == o.Score && slices.Equal(s.Bullets, o.Bullets) && slices.Equal(s.Targets, o.Targets)
}

// NewLevel returns a random level in which one bullet in a hundred is guided.
func NewLevel(seed uint64, bullets int) Level {
	r := rand.New(rand.NewPCG(seed, 0))
	var level Level
	for i := range bullets {
		level.Bullets = append(level.Bullets, Bullet{
			Pos:    Vec{r.Int32N(side * cellSize), r.Int32N(side * cellSize)},
			Vel:    Vec{r.Int32N(65) - 32, r.Int32N(65) - 32},
			Damage: 1 + r.Int32N(3),
			Guided: i%100 == 0,
		})
	}
	for _, cell := range r.Perm(Cells)[:side] {
		level.Targets = append(level.Targets, Target{cell, 1 + r.Int32N(int32(bullets/150+1))})
	}
	return level
}

// Stick returns the player's input on a frame: round in a square.
func Stick(frame int) Vec { return [...]Vec{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}[frame/20%4] }
