package entity

import (
	"errors"
	"fmt"
	"iter"

	"github.com/herald-ec/herald/internal/seam"
)

// ErrCycle is wrapped by the error of a [Entity.SetParent] that would make an
// entity its own ancestor.
var ErrCycle = errors.New("an entity cannot be its own ancestor")

// tree holds the parent and child links of those entities that have any.
type tree struct {
	nodes map[ID]*node
	peak  int
	// lastParent remembers until the queue is empty whose child a dead entity
	// was, so that its PostUp still climbs.
	lastParent map[ID]ID
}

type node struct {
	id                              ID
	parent, first, last, prev, next *node
}

// Parent returns the entity's parent, or the zero Entity.
func (e Entity) Parent() Entity {
	if e.world != nil {
		if n := e.world.tree.nodes[e.id]; n != nil && n.parent != nil {
			return Entity{e.world, n.parent.id}
		}
	}
	return Entity{}
}

// SetParent makes the entity the last child of parent, or a root if parent is
// the zero Entity. It fails, and changes nothing, if parent is dead, is in
// another world, or would close a cycle ([ErrCycle]).
func (e Entity) SetParent(parent Entity) error {
	slot := e.livingSlot()
	if slot == nil || parent == e.Parent() {
		return nil
	}
	t := &e.world.tree
	if parent.id == 0 && parent.world == nil {
		t.nodes[e.id].unlink()
		return nil
	}
	parentSlot := parent.livingSlot()
	switch {
	case parent.world != e.world:
		return fmt.Errorf("entity: SetParent of %v to %v: they are in different worlds", e, parent)
	case parentSlot == nil:
		return fmt.Errorf("entity: SetParent of %v to %v: the parent is dead or dying", e, parent.id)
	case e == parent || t.nodes[e.id].contains(t.nodes[parent.id]):
		return fmt.Errorf("entity: SetParent of %v to %v: %w", e, parent, ErrCycle)
	}
	t.node(parent.id, parentSlot).adopt(t.node(e.id, slot))
	return nil
}

// Children yields the entity's children in the order they were given to it.
// The loop may change the tree: a child that leaves is skipped, and one that
// arrives is not visited.
func (e Entity) Children() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		if e.world == nil || e.world.tree.nodes[e.id] == nil {
			return
		}
		parent := e.world.tree.nodes[e.id]
		var children []*node
		for n := parent.first; n != nil; n = n.next {
			children = append(children, n)
		}
		for _, n := range children {
			if child := (Entity{e.world, n.id}); n.parent == parent && child.Alive() && !yield(child) {
				return
			}
		}
	}
}

func (t *tree) node(id ID, slot *seam.Slot) *node {
	if !slot.Has(seam.InTree) {
		if t.nodes == nil {
			t.nodes = map[ID]*node{}
		}
		t.nodes[id] = &node{id: id}
		t.peak = max(t.peak, len(t.nodes))
		slot.Set(seam.InTree)
	}
	return t.nodes[id]
}

// contains reports whether other is in the subtree of n. It climbs from other
// and descends from n in step, so building a deep tree from either end is linear.
func (n *node) contains(other *node) bool {
	for up, down := other, n; up != nil && down != nil; up, down = up.parent, down.following(n) {
		if up == n {
			return true
		}
	}
	return false
}

// following returns the node after n in a parents-first walk of root's subtree.
func (n *node) following(root *node) *node {
	if n.first != nil {
		return n.first
	}
	for ; n != root; n = n.parent {
		if n.next != nil {
			return n.next
		}
	}
	return nil
}

func (n *node) adopt(child *node) {
	child.unlink()
	child.parent, child.prev = n, n.last
	if n.last == nil {
		n.first = child
	} else {
		n.last.next = child
	}
	n.last = child
}

func (n *node) unlink() {
	if n == nil || n.parent == nil {
		return
	}
	if n.prev == nil {
		n.parent.first = n.next
	} else {
		n.prev.next = n.next
	}
	if n.next == nil {
		n.parent.last = n.prev
	} else {
		n.next.prev = n.prev
	}
	n.parent, n.prev, n.next = nil, nil, nil
}

// orphan unlinks a dying entity from its parent.
func (t *tree) orphan(n *node) {
	if n.parent != nil {
		if t.lastParent == nil {
			t.lastParent = map[ID]ID{}
		}
		t.lastParent[n.id] = n.parent.id
		n.unlink()
	}
}

// above returns the parent of a living or lately dead entity, or 0.
func (t *tree) above(id ID) ID {
	if n := t.nodes[id]; n != nil && n.parent != nil {
		return n.parent.id
	}
	return t.lastParent[id]
}

// appendSubtree appends id and its descendants, parents first.
func (t *tree) appendSubtree(ids []ID, id ID) []ID {
	root := t.nodes[id]
	if root == nil {
		return append(ids, id)
	}
	for n := root; n != nil; n = n.following(root) {
		ids = append(ids, n.id)
	}
	return ids
}

// livingRoot returns the highest living ancestor of id, or id.
func (t *tree) livingRoot(w *World, id ID) ID {
	for n := t.nodes[id]; n != nil && w.Entity(n.id).Alive(); n = n.parent {
		id = n.id
	}
	return id
}
