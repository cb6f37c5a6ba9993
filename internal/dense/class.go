package dense

import (
	"cmp"
	"slices"
)

// rate is what the instances of one class have in common.
type rate struct {
	own     int // set by gameplay; 0 for the type's
	lod     int // set by lod, and wins; 0 for none
	adopted bool
}

// class holds the instances that share a rate: one lane per frame of the
// period, and one for those out of play. The class is the only record of an
// instance's rate, so rates cost no memory per instance.
type class struct {
	rate   rate
	every  int
	lanes  []*lane // made as needed, so a long period with few members is cheap
	only   *lane   // lanes[0], once it is known that there will be no other
	parked lane
	load   int    // instances in lanes
	next   int    // where the search for a light lane resumes
	uneven int    // frames for which rebalancing goes on
	ran    uint64 // the last frame on which it updated
}

func (t *Table) classFor(r rate) *class {
	for _, c := range t.classes {
		if c.rate == r {
			return c
		}
	}
	return t.addClass(r)
}

func (t *Table) addClass(r rate) *class {
	c := &class{rate: r, every: 1}
	if t.timed {
		c.every = t.everyAt(r)
	}
	c.parked = lane{class: c, phase: parkedPhase}
	t.classes = append(t.classes, c)
	return c
}

func (t *Table) everyAt(r rate) int { return cmp.Or(r.lod, r.own, t.every) }

// dropEmptyClasses keeps rates that nobody has any more from costing time.
func (t *Table) dropEmptyClasses() {
	t.classes = slices.DeleteFunc(t.classes, func(c *class) bool {
		if c == t.classes[0] || c.load+c.parked.load > 0 {
			return false
		}
		for _, l := range append(c.lanes, &c.parked) {
			for _, p := range l.pages {
				t.closePage(p)
			}
		}
		return true
	})
}

// laneAt returns the lane of the given phase.
func (c *class) laneAt(phase int) *lane {
	for phase >= len(c.lanes) {
		c.lanes = append(c.lanes, &lane{class: c, phase: len(c.lanes)})
	}
	return c.lanes[phase]
}

// lightLane returns a lane that holds no more than the average.
func (c *class) lightLane() *lane {
	if c.only != nil {
		return c.only
	}
	return c.findLightLane()
}

func (c *class) findLightLane() *lane {
	l := c.laneBelow(c.load/c.every + 1)
	if c.every == 1 {
		c.only = l
	}
	return l
}

// laneBelow returns a lane with fewer than limit instances, or nil.
func (c *class) laneBelow(limit int) *lane {
	if limit <= 0 {
		return nil
	}
	for range c.lanes {
		if c.next >= len(c.lanes) {
			if len(c.lanes) < c.every {
				break
			}
			c.next = 0
		}
		l := c.lanes[c.next]
		if c.next++; l.load < limit {
			return l
		}
	}
	if len(c.lanes) == c.every {
		return nil
	}
	c.next = len(c.lanes) + 1
	return c.laneAt(len(c.lanes))
}

// duePhase returns the phase of c that updates on the current frame. The
// stagger keeps types with few instances from all landing on one frame.
func (t *Table) duePhase(c *class) int {
	return int((t.clock.Frame + t.stagger) % uint64(c.every))
}

// rebalance moves surplus instances out of the lane that has just updated.
// Any other lane is due sooner than that one, so no gap grows.
func (t *Table) rebalance(c *class) {
	c.uneven--
	phase := t.duePhase(c)
	if phase >= len(c.lanes) {
		return
	}
	from := c.lanes[phase]
	floor, ceiling := c.load/c.every, (c.load+c.every-1)/c.every
	for _, bound := range [...]int{floor, ceiling} {
		for from.load > bound {
			to := c.laneBelow(bound)
			if to == nil {
				break
			}
			p, at := from.tail, len(from.tail.ids)-1
			id := p.ids[at]
			t.relocate(t.at(id), t.enter(to, id, t.clock.Now-t.owed(p, at), false))
			from.load--
			c.load--
			t.shorten(from, at)
			t.journal.settles++
			t.changed()
		}
	}
}
