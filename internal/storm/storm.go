// Package storm finds the loop that feeds a flood of messages.
//
// Every message posted by a handler carries a [Link]: a node in a tree of
// steps, each step being "this actor posted that message type". A step that
// already occurs among its own causes folds back onto it, which both bounds the
// tree and marks the loop. Cutting a loop's links stops that loop alone.
package storm

import "slices"

// Link names a chain of causes. The zero Link is a message that no other
// message caused.
type Link int32

// Step is one actor posting one type of message.
type Step struct{ Actor, Message int32 }

type node struct {
	step   Step
	parent Link
	loop   Link // the first node of the loop that it is on, or 0
	fed    bool // on a loop, or caused by one
	cut    bool // by name, or because a loop feeds it and its step is cut
	blamed bool
	work   int

	lastStep Step // with lastNext, a cache before Chains.next
	lastNext Link
}

type edge struct {
	from Link
	step Step
}

// maxNodes bounds the tree. Past it, a new step counts as a loop on its cause.
const maxNodes = 1 << 11

// Chains is the tree of causes. Call Reset before the first use.
type Chains struct {
	nodes []node
	next  map[edge]Link
	// A loop among several types takes many paths through the tree, so a cut
	// covers its steps wherever a loop feeds them.
	cuts []cut
}

type cut struct {
	link      Link
	temporary bool
}

// Reset forgets everything. No Link but zero may be in use.
func (c *Chains) Reset() {
	if len(c.nodes) != 1 {
		c.nodes = append(c.nodes[:0], node{})
		c.cuts = c.cuts[:0]
		clear(c.next)
	}
}

// Forgive undoes the cuts and zeroes the work, but keeps the links valid.
func (c *Chains) Forgive() {
	c.cuts = c.cuts[:0]
	for i := range c.nodes {
		c.nodes[i].cut, c.nodes[i].work = false, 0
	}
}

// Follow returns the link of a message posted while one with link from is handled.
func (c *Chains) Follow(from Link, step Step) Link {
	if n := &c.nodes[from]; n.lastNext != 0 && n.lastStep == step {
		return n.lastNext
	}
	next, ok := c.next[edge{from, step}]
	if !ok {
		next = c.connect(from, step)
	}
	c.nodes[from].lastStep, c.nodes[from].lastNext = step, next
	return next
}

func (c *Chains) connect(from Link, step Step) Link {
	next := from
	for next != 0 && c.nodes[next].step != step {
		next = c.nodes[next].parent
	}
	if next == 0 && len(c.nodes) >= maxNodes {
		next = from
	}
	if next != 0 {
		c.markLoop(next, from)
	} else {
		next = Link(len(c.nodes))
		c.nodes = append(c.nodes, node{step: step, parent: from, fed: c.nodes[from].fed})
	}
	if len(c.cuts) > 0 {
		c.applyCuts()
	}
	if c.next == nil {
		c.next = map[edge]Link{}
	}
	c.next[edge{from, step}] = next
	return next
}

// markLoop puts the nodes from first down to last on one loop, merged with
// any loop that they were on.
func (c *Chains) markLoop(first, last Link) {
	head := first
	if outer := c.nodes[first].loop; outer != 0 {
		head = outer
	}
	if c.nodes[last].loop == head {
		return
	}
	for l := last; l >= first; l = c.nodes[l].parent {
		c.nodes[l].loop = head
	}
	for i := head; int(i) < len(c.nodes); i++ { // parents come before children
		n := &c.nodes[i]
		if n.loop != 0 {
			n.loop = c.nodes[n.loop].loop
		}
		n.fed = n.loop != 0 || c.nodes[n.parent].fed
	}
}

// Charge books work to a link, and reports whether a loop feeds it.
func (c *Chains) Charge(l Link, work int) (fed bool) {
	n := &c.nodes[l]
	n.work += work
	return n.fed
}

// IsCut reports whether the link's messages are to be dropped.
func (c *Chains) IsCut(l Link) bool { return c.nodes[l].cut }

// Culprit returns the links to blame for l: the nearest uncut loop among its
// causes, or else l alone.
func (c *Chains) Culprit(l Link) []Link {
	for cause := l; cause != 0; cause = c.nodes[cause].parent {
		if n := &c.nodes[cause]; n.loop != 0 && !n.cut {
			var loop []Link
			for i := range c.nodes {
				if c.nodes[i].loop == n.loop {
					loop = append(loop, Link(i))
				}
			}
			return loop
		}
	}
	return []Link{l}
}

// Busiest returns the links to blame for most of the work. Work that a loop
// feeds is blamed before other work of a similar size.
func (c *Chains) Busiest() []Link {
	var most, mostFed int
	for _, n := range c.nodes {
		if !n.cut {
			if most = max(most, n.work); n.fed {
				mostFed = max(mostFed, n.work)
			}
		}
	}
	onlyFed := mostFed > 0 && mostFed >= most/8
	if onlyFed {
		most = mostFed
	}
	var blamed []Link
	seen := make([]bool, len(c.nodes))
	for i, n := range c.nodes {
		if n.cut || seen[i] || n.work <= most/4 || onlyFed && !n.fed {
			continue
		}
		for _, l := range c.Culprit(Link(i)) {
			if !seen[l] {
				seen[l], blamed = true, append(blamed, l)
			}
		}
	}
	return blamed
}

// Cut drops the messages of links from now on, or until Lift if temporary.
func (c *Chains) Cut(links []Link, temporary bool) {
	for _, l := range links {
		c.cuts = append(c.cuts, cut{l, temporary})
	}
	c.applyCuts()
}

// Lift undoes the temporary cuts.
func (c *Chains) Lift() {
	c.cuts = slices.DeleteFunc(c.cuts, func(each cut) bool { return each.temporary })
	c.applyCuts()
}

func (c *Chains) applyCuts() {
	steps := map[Step]bool{}
	for _, each := range c.cuts {
		steps[c.nodes[each.link].step] = true
	}
	for i := range c.nodes {
		c.nodes[i].cut = c.nodes[i].fed && steps[c.nodes[i].step]
	}
	for _, each := range c.cuts {
		c.nodes[each.link].cut = each.link != 0
	}
}

// Blame marks links as part of a storm, until Reset.
func (c *Chains) Blame(links []Link) {
	for _, l := range links {
		c.nodes[l].blamed = true
	}
}

// Tainted reports whether l, or one of its causes, is blamed.
func (c *Chains) Tainted(l Link) bool {
	for l != 0 && !c.nodes[l].blamed {
		l = c.nodes[l].parent
	}
	return l != 0
}

// StepOf returns the last step of a link.
func (c *Chains) StepOf(l Link) Step { return c.nodes[l].step }
