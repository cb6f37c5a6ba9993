package component

import (
	"iter"

	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/internal/fast"
)

// View2 joins two component types: it visits the entities that have both
// attached. It is driven by the smaller store, and remembers the matches until
// a store changes, so make it once and keep it.
//
// A loop over it may change anything. An entity that stops matching is not
// visited, and nor is one that starts to.
type View2[A, B any] struct {
	join join
	a    *Store[A]
	b    *Store[B]
}

// Row2 points to the components of one entity of a [View2].
type Row2[A, B any] struct {
	A *A
	B *B
}

// Chunk2 holds the components of some entities of a [View2], in slices of equal length.
type Chunk2[A, B any] struct {
	IDs []entity.ID
	A   []A
	B   []B
}

// NewView2 returns a view that leaves out the entities on which any type of
// without is attached. It panics if a type is named twice.
func NewView2[A, B any](w *entity.World, without ...Type) *View2[A, B] {
	j := newJoin(w, []Type{TypeFor[A](), TypeFor[B]()}, without)
	return &View2[A, B]{j, StoreOf[A](w), StoreOf[B](w)}
}

// Len returns the number of matching entities.
func (v *View2[A, B]) Len() int { return v.join.len() }

// All yields each matching entity with pointers to its components.
func (v *View2[A, B]) All() iter.Seq2[entity.Entity, Row2[A, B]] {
	return func(yield func(entity.Entity, Row2[A, B]) bool) {
		w, core := v.join.world, v.join.core
		matches, stamp := v.join.begin()
	loop:
		for n := range matches {
			m := &matches[n]
			ids := m.ids
			a, b := v.a.run(m.at[0], len(ids)), v.b.run(m.at[1], len(ids))
			for i := range ids {
				if (core.Journal.Changes == stamp || v.join.holds(m, i)) &&
					!yield(w.Entity(entity.ID(ids[i])), Row2[A, B]{&a[i], &b[i]}) {
					break loop
				}
			}
		}
		core.EndLoop()
	}
}

// Chunks yields the matches as parallel slices of the stores' own memory.
// Chunks are long where the stores line up, as they do for entities that were
// given their components in the same order, and as short as one where not.
// An entity that is destroyed while its chunk is being handled stays in the
// slices, with ID 0.
func (v *View2[A, B]) Chunks() iter.Seq[Chunk2[A, B]] {
	return func(yield func(Chunk2[A, B]) bool) {
		v.join.eachChunk(func(m match) bool {
			n := len(m.ids)
			return yield(Chunk2[A, B]{fast.Retype[entity.ID](m.ids), v.a.run(m.at[0], n), v.b.run(m.at[1], n)})
		})
	}
}

// View3 is [View2] for three component types.
type View3[A, B, C any] struct {
	join join
	a    *Store[A]
	b    *Store[B]
	c    *Store[C]
}

// Row3 points to the components of one entity of a [View3].
type Row3[A, B, C any] struct {
	A *A
	B *B
	C *C
}

// Chunk3 holds the components of some entities of a [View3], in slices of equal length.
type Chunk3[A, B, C any] struct {
	IDs []entity.ID
	A   []A
	B   []B
	C   []C
}

// NewView3 is [NewView2] for three component types.
func NewView3[A, B, C any](w *entity.World, without ...Type) *View3[A, B, C] {
	j := newJoin(w, []Type{TypeFor[A](), TypeFor[B](), TypeFor[C]()}, without)
	return &View3[A, B, C]{j, StoreOf[A](w), StoreOf[B](w), StoreOf[C](w)}
}

// Len returns the number of matching entities.
func (v *View3[A, B, C]) Len() int { return v.join.len() }

// All is [View2.All] for three component types.
func (v *View3[A, B, C]) All() iter.Seq2[entity.Entity, Row3[A, B, C]] {
	return func(yield func(entity.Entity, Row3[A, B, C]) bool) {
		w, core := v.join.world, v.join.core
		matches, stamp := v.join.begin()
	loop:
		for n := range matches {
			m := &matches[n]
			ids := m.ids
			a, b, c := v.a.run(m.at[0], len(ids)), v.b.run(m.at[1], len(ids)), v.c.run(m.at[2], len(ids))
			for i := range ids {
				if (core.Journal.Changes == stamp || v.join.holds(m, i)) &&
					!yield(w.Entity(entity.ID(ids[i])), Row3[A, B, C]{&a[i], &b[i], &c[i]}) {
					break loop
				}
			}
		}
		core.EndLoop()
	}
}

// Chunks is [View2.Chunks] for three component types.
func (v *View3[A, B, C]) Chunks() iter.Seq[Chunk3[A, B, C]] {
	return func(yield func(Chunk3[A, B, C]) bool) {
		v.join.eachChunk(func(m match) bool {
			n := len(m.ids)
			return yield(Chunk3[A, B, C]{fast.Retype[entity.ID](m.ids), v.a.run(m.at[0], n), v.b.run(m.at[1], n), v.c.run(m.at[2], n)})
		})
	}
}

// View4 is [View2] for four component types.
type View4[A, B, C, D any] struct {
	join join
	a    *Store[A]
	b    *Store[B]
	c    *Store[C]
	d    *Store[D]
}

// Row4 points to the components of one entity of a [View4].
type Row4[A, B, C, D any] struct {
	A *A
	B *B
	C *C
	D *D
}

// Chunk4 holds the components of some entities of a [View4], in slices of equal length.
type Chunk4[A, B, C, D any] struct {
	IDs []entity.ID
	A   []A
	B   []B
	C   []C
	D   []D
}

// NewView4 is [NewView2] for four component types.
func NewView4[A, B, C, D any](w *entity.World, without ...Type) *View4[A, B, C, D] {
	j := newJoin(w, []Type{TypeFor[A](), TypeFor[B](), TypeFor[C](), TypeFor[D]()}, without)
	return &View4[A, B, C, D]{j, StoreOf[A](w), StoreOf[B](w), StoreOf[C](w), StoreOf[D](w)}
}

// Len returns the number of matching entities.
func (v *View4[A, B, C, D]) Len() int { return v.join.len() }

// All is [View2.All] for four component types.
func (v *View4[A, B, C, D]) All() iter.Seq2[entity.Entity, Row4[A, B, C, D]] {
	return func(yield func(entity.Entity, Row4[A, B, C, D]) bool) {
		w, core := v.join.world, v.join.core
		matches, stamp := v.join.begin()
	loop:
		for n := range matches {
			m := &matches[n]
			ids := m.ids
			a, b, c, d := v.a.run(m.at[0], len(ids)), v.b.run(m.at[1], len(ids)), v.c.run(m.at[2], len(ids)), v.d.run(m.at[3], len(ids))
			for i := range ids {
				if (core.Journal.Changes == stamp || v.join.holds(m, i)) &&
					!yield(w.Entity(entity.ID(ids[i])), Row4[A, B, C, D]{&a[i], &b[i], &c[i], &d[i]}) {
					break loop
				}
			}
		}
		core.EndLoop()
	}
}

// Chunks is [View2.Chunks] for four component types.
func (v *View4[A, B, C, D]) Chunks() iter.Seq[Chunk4[A, B, C, D]] {
	return func(yield func(Chunk4[A, B, C, D]) bool) {
		v.join.eachChunk(func(m match) bool {
			n := len(m.ids)
			return yield(Chunk4[A, B, C, D]{fast.Retype[entity.ID](m.ids), v.a.run(m.at[0], n), v.b.run(m.at[1], n), v.c.run(m.at[2], n), v.d.run(m.at[3], n)})
		})
	}
}
