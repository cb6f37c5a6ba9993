// Package hook keeps lists of callbacks that may change while they are called.
package hook

import (
	"iter"
	"slices"
)

// List holds callbacks in the order they were added. The zero List is empty.
type List[F any] struct {
	entries []*entry[F] // replaced, never edited, so a loop keeps its own view
}

type entry[F any] struct {
	f         F
	cancelled bool
}

// Add appends f. The result removes it again, and may be called many times.
func (l *List[F]) Add(f F) (cancel func()) {
	e := &entry[F]{f: f}
	l.entries = append(l.entries, e)
	return func() {
		if !e.cancelled {
			*e = entry[F]{cancelled: true}
			l.entries = slices.DeleteFunc(slices.Clone(l.entries), func(o *entry[F]) bool { return o == e })
		}
	}
}

// Len returns the number of callbacks.
func (l *List[F]) Len() int { return len(l.entries) }

// All yields the callbacks that were there when the loop began and still are.
func (l *List[F]) All() iter.Seq[F] {
	return func(yield func(F) bool) {
		for _, e := range l.entries {
			if !e.cancelled && !yield(e.f) {
				return
			}
		}
	}
}
