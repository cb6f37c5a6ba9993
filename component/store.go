package component

import (
	"iter"

	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/internal/dense"
	"github.com/herald-ec/herald/internal/fast"
	"github.com/herald-ec/herald/internal/seam"
	"github.com/herald-ec/herald/internal/spare"
)

// Store holds every T of one world, side by side in pages. It lives as long as
// its world, so it can be kept; that saves the lookup by type that [Get] makes.
type Store[T any] struct {
	pages   [][]T  // by page number; nil for a page of adopted objects
	adopted [][]*T // by page number; nil for a page of values
	world   *entity.World
	behaviour[T]
	kind seam.Kind

	options       options
	holdsPointers bool
	spans         []dense.Span // a buffer for loops
	sparePages    spare.Pool[[]T]
}

// StoreOf returns the store of T. It panics if T is a pointer or an interface.
func StoreOf[T any](w *entity.World) *Store[T] {
	if s := findStore[T](seam.Of(w)); s != nil {
		return s
	}
	return meet[T](w, "StoreOf", nil)
}

// Get returns the entity's T, attached or not, or nil.
func (s *Store[T]) Get(id entity.ID) *T {
	e := s.kind.Table.Find(uint64(id))
	if e == nil {
		return nil
	}
	return s.at(e.Loc)
}

// Len returns the number of instances that are attached.
func (s *Store[T]) Len() int { return s.kind.Table.Attached() }

// All yields each attached instance with its entity. The order is the same for
// the same calls, but is not that of adding. The loop may change anything.
func (s *Store[T]) All() iter.Seq2[entity.Entity, *T] {
	return func(yield func(entity.Entity, *T) bool) {
		w := s.world
		spans := s.beginLoop()
	loop:
		for c := s.kind.Table.Walk(spans); c.Next(); {
			ids := c.IDs
			items := s.run(c.First, len(ids))
			for i, id := range ids {
				if id != 0 && !yield(w.Entity(entity.ID(id)), &items[i]) {
					break loop
				}
			}
		}
		s.endLoop(spans)
	}
}

// Chunks yields the attached instances as slices of the store's own memory,
// with the entity of each. An item that leaves while its chunk is being handled
// stays in the slice, with ID 0. Keep neither slice after the loop.
func (s *Store[T]) Chunks() iter.Seq2[[]entity.ID, []T] {
	return func(yield func([]entity.ID, []T) bool) {
		spans := s.beginLoop()
		defer s.endLoop(spans)
		for c := s.kind.Table.Walk(spans); c.Next(); {
			for ids, items := c.IDs, s.run(c.First, len(c.IDs)); len(ids) > 0; {
				skipped, run := 0, ids
				if !s.kind.Table.Settled() {
					skipped, run = dense.FirstRun(ids)
				}
				end := skipped + len(run)
				if len(run) > 0 && !yield(fast.Retype[entity.ID](run), items[skipped:end:end]) {
					return
				}
				ids, items = ids[end:], items[end:]
			}
		}
	}
}

func (s *Store[T]) beginLoop() []dense.Span {
	spans := s.kind.Table.AppendSpans(s.spans[:0])
	s.spans = nil // a nested loop needs its own
	seam.Of(s.world).Loops++
	return spans
}

func (s *Store[T]) endLoop(spans []dense.Span) {
	s.spans = spans
	seam.Of(s.world).EndLoop()
}

func (s *Store[T]) at(loc dense.Loc) *T {
	if page := s.pages[loc.Page()]; loc.Offset() < len(page) {
		return &page[loc.Offset()]
	}
	return s.adopted[loc.Page()][loc.Offset()]
}

// run returns n values that lie side by side. An adopted object is a run of one.
func (s *Store[T]) run(first dense.Loc, n int) []T {
	from := first.Offset()
	if page := s.pages[first.Page()]; page != nil {
		return page[from : from+n : from+n]
	}
	return fast.One(s.adopted[first.Page()][from])
}
