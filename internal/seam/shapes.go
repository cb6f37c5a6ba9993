package seam

import (
	"encoding/binary"
	"slices"
)

// Shape is a list of component types, shared by all entities that have just
// those. Its slices are replaced, never edited, so a loop over one is safe
// from any change.
type Shape struct {
	// Kinds is the list in delivery order, and Handlers those of them that
	// take messages.
	Kinds, Handlers []*Kind

	number uint32
	users  int // not counted for the empty shape
}

// Shapes holds the shapes of a world. Call Init first.
type Shapes struct {
	all   []*Shape // all[0] is the empty shape
	free  []uint32
	byKey map[string]*Shape
	edges map[shapeEdge]*Shape
	limit int // the number of shapes at which to look for unused ones
}

type shapeEdge struct {
	from uint32
	kind int32
}

// shapeHop caches one edge inside its Kind.
type shapeHop struct{ from, to *Shape }

const minShapeLimit = 4096

// Init makes the empty shape.
func (s *Shapes) Init() {
	empty := &Shape{}
	*s = Shapes{
		all: []*Shape{empty}, byKey: map[string]*Shape{"": empty},
		edges: map[shapeEdge]*Shape{}, limit: minShapeLimit,
	}
}

// Of returns the shape of an entity.
func (s *Shapes) Of(slot *Slot) *Shape { return s.all[slot.shape] }

// Toggle adds k to an entity's list, or takes it off if it is there.
func (s *Shapes) Toggle(slot *Slot, k *Kind) {
	from := s.all[slot.shape]
	hop := &k.hops[slot.shape%uint32(len(k.hops))]
	if hop.from != from {
		*hop = shapeHop{from, s.neighbour(from, k)}
	}
	from.users--
	hop.to.users++
	slot.shape = hop.to.number
}

// Empty takes every type off an entity's list.
func (s *Shapes) Empty(slot *Slot) {
	s.all[slot.shape].users--
	slot.shape = 0
}

func (s *Shapes) neighbour(from *Shape, k *Kind) *Shape {
	edge := shapeEdge{from.number, k.Index}
	if to := s.edges[edge]; to != nil {
		return to
	}
	kinds := slices.Clone(from.Kinds)
	if at := slices.Index(kinds, k); at >= 0 {
		kinds = slices.Delete(kinds, at, at+1)
	} else {
		kinds = append(kinds, k)
	}
	key := shapeKey(kinds)
	to := s.byKey[key]
	if to == nil {
		to = &Shape{Kinds: kinds, number: uint32(len(s.all))}
		to.arrange()
		if n := len(s.free); n > 0 {
			to.number, s.free = s.free[n-1], s.free[:n-1]
		} else {
			s.all = append(s.all, nil)
		}
		s.all[to.number], s.byKey[key] = to, to
	}
	s.edges[edge] = to
	return to
}

func shapeKey(kinds []*Kind) string {
	indexes := make([]int32, len(kinds))
	for i, k := range kinds {
		indexes[i] = k.Index
	}
	slices.Sort(indexes)
	var key []byte
	for _, index := range indexes {
		key = binary.AppendUvarint(key, uint64(index))
	}
	return string(key)
}

func (s *Shape) arrange() {
	s.Kinds = slices.Clone(s.Kinds)
	slices.SortFunc(s.Kinds, (*Kind).Compare)
	s.Handlers = slices.DeleteFunc(slices.Clone(s.Kinds), func(k *Kind) bool { return !k.HasHandler })
}

// Prune drops unused shapes once there are many, so that memory does not grow
// with every combination of types that an entity ever passed through.
func (s *Shapes) Prune(kinds []*Kind) {
	if len(s.byKey) < s.limit {
		return
	}
	for key, shape := range s.byKey {
		if shape.users == 0 && shape.number != 0 {
			delete(s.byKey, key)
			s.all[shape.number] = nil
			s.free = append(s.free, shape.number)
		}
	}
	clear(s.edges)
	for _, k := range kinds {
		clear(k.hops[:])
	}
	s.limit = max(minShapeLimit, 2*len(s.byKey))
}
