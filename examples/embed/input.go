package main

import (
	"unicode"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/examples/embed/legacy"
)

// controls is the input that the old Player is given. It asks the hero's first
// attached component that is a legacy.Input, whatever its type.
type controls struct{ hero entity.Entity }

func (c controls) Poll() legacy.Key {
	if input, ok := component.As[legacy.Input](c.hero); ok {
		return input.Poll()
	}
	return legacy.KeyNone
}

// Script is a legacy.Input that presses one key a turn.
type Script struct{ Keys []rune }

// Spec puts a script ahead of the keyboard.
func (*Script) Spec() component.Spec { return component.Spec{Order: -1} }

// Poll returns the next key.
func (s *Script) Poll() legacy.Key {
	if len(s.Keys) == 0 {
		return legacy.KeyNone
	}
	key := s.Keys[0]
	s.Keys = s.Keys[1:]
	return legacy.Key(unicode.ToLower(key))
}

// Update hands the controls back when the script is over.
func (s *Script) Update(self entity.Entity, _ float64) {
	if len(s.Keys) == 0 {
		component.Remove[Script](self)
	}
}
