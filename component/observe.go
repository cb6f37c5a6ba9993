package component

import "github.com/herald-ec/herald/entity"

// OnAdd has f called for each T that is added from now on, right after the
// component's Created, until cancel is called. A component restored from a
// save counts as added.
func OnAdd[T any](w *entity.World, f func(e entity.Entity, c *T)) (cancel func()) {
	s := StoreOf[T](w)
	return s.kind.OnAdd.Add(s.observer("OnAdd", f))
}

// OnRemove has f called for each T that goes, by Remove, Destroy or Close,
// right after the component's Destroyed, until cancel is called. The component
// and its siblings can still be read.
func OnRemove[T any](w *entity.World, f func(e entity.Entity, c *T)) (cancel func()) {
	s := StoreOf[T](w)
	return s.kind.OnRemove.Add(s.observer("OnRemove", f))
}

func (s *Store[T]) observer(call string, f func(entity.Entity, *T)) func(id uint64) {
	if f == nil {
		panic(mistake[T](call, "the function is nil; pass the function to call"))
	}
	return func(id uint64) { f(s.world.Entity(entity.ID(id)), s.Get(entity.ID(id))) }
}
