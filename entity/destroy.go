package entity

import (
	"slices"

	"github.com/herald-ec/herald/internal/dense"
	"github.com/herald-ec/herald/internal/seam"
	"github.com/herald-ec/herald/message"
)

// remove takes one component off a living entity.
func (w *World) remove(k *seam.Kind, id ID) bool {
	entry := w.standing(k, id)
	if entry != nil && entry.Has(dense.Unborn) {
		w.createNow(id)
		entry = w.standing(k, id)
	}
	if entry == nil {
		return false
	}
	if k.NeedsTelling() {
		w.removeAndTell(k, id, entry)
	} else {
		w.erase(k, id, w.core.Slots.Find(uint64(id)), entry)
	}
	return true
}

func (w *World) removeAndTell(k *seam.Kind, id ID, entry *dense.Entry) {
	k.Table.Leave(entry)
	defer func() {
		// The handler may have destroyed the entity, or added a successor.
		if entry := k.Table.Find(uint64(id)); entry != nil && entry.Has(dense.Told) {
			w.erase(k, id, w.core.Slots.Find(uint64(id)), entry)
		}
	}()
	w.farewell(k, id, entry, message.ComponentRemoved)
}

func (w *World) erase(k *seam.Kind, id ID, slot *seam.Slot, entry *dense.Entry) {
	k.Table.Erase(uint64(id), entry)
	w.core.Shapes.Toggle(slot, k)
}

// farewell gives a leaving component its Destroyed, unless it has had it or
// never had Created.
func (w *World) farewell(k *seam.Kind, id ID, entry *dense.Entry, why message.Cause) {
	if entry.Has(dense.Told|dense.Unborn) || !k.NeedsTelling() {
		return
	}
	entry.Set(dense.Told)
	if len(k.Held) > 0 {
		defer w.abandonHeld(k, id)
	}
	w.tellNow(k, id, w.lifecycle.destroyed, message.Destroyed{Cause: why})
}

// destroy destroys an entity and its subtree.
func (w *World) destroy(id ID, why message.Cause) {
	slot := w.core.Slots.Living(uint64(id))
	if slot == nil {
		return
	}
	if w.trace == nil && !slot.Has(seam.HasUnborn|seam.InTree) &&
		!slices.ContainsFunc(w.core.Shapes.Of(slot).Kinds, (*seam.Kind).NeedsTelling) {
		w.living--
		w.bury(id, slot)
		return
	}
	if w.doom(id) {
		var few [8]ID
		w.destroyDoomed(append(few[:0], id), why)
	}
}

// doom makes a living entity a dying one, and reports whether it did.
func (w *World) doom(id ID) bool {
	// A Created handler may add more components, which are owed Created too.
	slot := w.core.Slots.Living(uint64(id))
	for rounds := 0; slot != nil && slot.Has(seam.HasUnborn) && rounds < w.limits.Depth; rounds++ {
		w.createNow(id)
		slot = w.core.Slots.Living(uint64(id))
	}
	if slot == nil {
		return false
	}
	slot.Set(seam.Dying)
	w.living--
	for _, k := range w.core.Shapes.Of(slot).Kinds {
		k.Table.Leave(k.Table.Find(uint64(id)))
	}
	return true
}

// destroyDoomed works off a stack of dying entities, each a child of the one
// before. It is a loop, not a recursion, because a tree may be very deep.
func (w *World) destroyDoomed(stack []ID, why message.Cause) {
	defer func() {
		if len(stack) > 0 { // a handler panicked
			rest := slices.Clone(stack)
			w.unfinished = append(w.unfinished, func() { w.destroyDoomed(rest, why) })
		}
	}()
	for len(stack) > 0 {
		id := stack[len(stack)-1]
		slot := w.core.Slots.Find(uint64(id))
		if child := w.nextLivingChild(id, slot); child != 0 {
			if w.doom(child) {
				stack = append(stack, child)
			}
			continue
		}
		w.farewellAll(id, slot, why)
		w.bury(id, slot)
		stack = stack[:len(stack)-1]
	}
}

func (w *World) nextLivingChild(id ID, slot *seam.Slot) ID {
	if !slot.Has(seam.InTree) {
		return 0
	}
	for n := w.tree.nodes[id]; n.first != nil; {
		if w.Entity(n.first.id).Alive() {
			return n.first.id
		}
		w.tree.orphan(n.first) // its own Destroy, further up the stack, will finish it
	}
	return 0
}

func (w *World) farewellAll(id ID, slot *seam.Slot, why message.Cause) {
	shape := w.core.Shapes.Of(slot)
	if w.trace != nil && len(shape.Handlers) == 0 { // a trace shows who destroyed it all the same
		w.trace.posted(&letter{msg: message.Destroyed{Cause: why}, to: id, kind: w.lifecycle.destroyed, route: RouteLifecycle})
	}
	for _, k := range shape.Kinds {
		if entry := k.Table.Find(uint64(id)); entry != nil {
			w.farewell(k, id, entry, why)
		}
	}
}

// bury removes every trace of an entity without running user code.
func (w *World) bury(id ID, slot *seam.Slot) {
	for _, k := range w.core.Shapes.Of(slot).Kinds {
		k.Table.Erase(uint64(id), k.Table.Find(uint64(id)))
	}
	w.core.Shapes.Empty(slot)
	w.names.remove(id, slot)
	if slot.Has(seam.InTree) {
		w.tree.orphan(w.tree.nodes[id])
		delete(w.tree.nodes, id)
	}
	w.core.Slots.Release(uint64(id), slot)
}
