package component

import (
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/internal/dense"
	"github.com/herald-ec/herald/internal/seam"
)

// Add gives an entity a copy of v and returns a pointer to it, or nil if the
// entity is dead or dying. The component gets Created before the queue is next
// delivered.
//
// It panics if the entity already has a T, if T is a pointer or an interface,
// or if a method of T has the wrong signature or receiver.
func Add[T any](e entity.Entity, v T) *T {
	if e.World() == nil {
		return nil
	}
	s := findStore[T](seam.Of(e.World()))
	if s == nil {
		checkStorableOn[T]("Add", e)
		s = meet[T](e.World(), "Add", nil)
	}
	return s.add(e, v)
}

// AddMany gives each of the entities a T, as [Add] does. It calls value once
// for each living entity, with its index in ids. A nil function adds zero values.
func AddMany[T any](w *entity.World, ids []entity.ID, value func(i int) T) {
	s := StoreOf[T](w)
	for i, id := range ids {
		if e := w.Entity(id); e.Alive() {
			var v T
			if value != nil {
				v = value(i)
			}
			s.add(e, v)
		}
	}
}

// Adopt makes an existing object the entity's T. The world never copies, moves
// or clears it, and Get[T] returns p itself. Methods of T that only share a
// name with a component's are ignored; see [Register] to supply functions.
//
// It does nothing if the entity is dead or dying, and panics if p is nil or
// the entity already has a T.
func Adopt[T any](e entity.Entity, p *T) {
	if e.World() == nil {
		return
	}
	checkStorableOn[T]("Adopt", e)
	s := StoreOf[T](e.World())
	if p == nil {
		panic(mistakeOn("Adopt", s.kind.Name, e, "the pointer is nil; pass the object to adopt"))
	}
	if loc, ok := place(&s.kind, e, dense.Adopted); ok {
		s.adopted[loc.Page()][loc.Offset()] = p
	}
}

func (s *Store[T]) add(e entity.Entity, v T) *T {
	loc, ok := place(&s.kind, e, 0)
	if !ok {
		return nil
	}
	p := &s.pages[loc.Page()][loc.Offset()]
	*p = v
	return p
}

// place makes a cell for a new component, if the entity is alive. It runs no
// user code, so the caller can fill the cell in afterwards.
func place(k *seam.Kind, e entity.Entity, flags dense.Flags) (dense.Loc, bool) {
	core, id := seam.Of(e.World()), uint64(e.ID())
	slot := core.Slots.Living(id)
	if slot == nil {
		return 0, false
	}
	if old := k.Table.Find(id); old != nil || k.Flaw != "" {
		makeWay(k, e, old, flags)
	}
	core.Shapes.Toggle(slot, k)
	if k.NeedsCreating() {
		flags |= dense.Unborn
		core.Host.Announce(id, slot)
	}
	return k.Table.Add(id, flags), true
}

// makeWay panics at a mistake, or clears away a component that is being removed.
func makeWay(k *seam.Kind, e entity.Entity, old *dense.Entry, flags dense.Flags) {
	call := "Adopt"
	if flags&dense.Adopted == 0 {
		if call = "Add"; k.Flaw != "" {
			panic(mistakeOn(call, k.Name, e, k.Flaw))
		}
	}
	if old == nil {
		return
	}
	if !old.Has(dense.Leaving) {
		panic(mistakeOn(call, k.Name, e, "it already has one; use Get, or Remove it first"))
	}
	core, id := seam.Of(e.World()), uint64(e.ID())
	k.Table.Erase(id, old)
	core.Shapes.Toggle(core.Slots.Find(id), k)
}
