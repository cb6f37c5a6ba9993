// Package dense arranges the instances of one component type: a sparse index
// over dense pages, grouped into lanes by the frame on which they update.
//
// Nothing moves while user code may hold a pointer. A removal leaves a hole,
// and a detach, attach or change of rate leaves a note; [Table.Settle] carries
// both out at a point where no handler, update or loop is running.
//
// The package handles IDs and bookkeeping only. The typed values live behind
// [Values], so this code is compiled once and not once per component type.
package dense

import (
	"math/bits"
	"time"

	"github.com/herald-ec/herald/internal/spare"
)

// Values is the typed half of a table.
type Values interface {
	// OpenPage makes room for size values, or pointers if adopted.
	OpenPage(number, size int, adopted bool)
	// ClosePage drops an empty page. A full-sized one is worth reusing.
	ClosePage(number int, fullSized bool)
	// Move copies n values within two pages, and releases what the old cells refer to.
	Move(to, from Loc, n int)
	// Release drops what the cells refer to.
	Release(cells []Loc)
	// Update updates the run that starts at first. Before each call of user
	// code it sets *reached to the number of instances that call completes.
	Update(first Loc, ids []uint64, dt float64, reached *int)
}

// Clock is the time that a table's updates follow.
type Clock struct {
	Now   time.Duration
	Frame uint64
	Open  bool // a frame is under way
}

// Journal is shared by the tables of a world.
type Journal struct {
	// Changes grows whenever an instance arrives, leaves or moves.
	Changes uint64
	settles uint64 // grows whenever values move
	dirty   []*Table
}

// Settle settles every table that needs it.
func (j *Journal) Settle() {
	for _, t := range j.dirty {
		t.listed = false
		t.Settle()
	}
	j.dirty = j.dirty[:0]
}

// Config describes a table.
type Config struct {
	Values   Values
	Journal  *Journal
	Clock    *Clock
	ItemSize uintptr
	Timed    bool // the type updates, so time owed is tracked
	Every    int  // the type's rate, at least 1
	Stagger  int  // shifts its phases against those of other types
}

// pageBytes bounds a page of large components.
const pageBytes = 256 << 10

// Table holds the instances of one component type.
type Table struct {
	index
	pages   []*page
	classes []*class // classes[0] is that of a newly added value
	values  Values
	journal *Journal
	clock   *Clock

	timed     bool
	listed    bool // in journal.dirty
	every     int
	stagger   uint64
	pageLimit int

	attached, detached int
	leaving            int
	version            uint64
	ran                uint64 // the last frame whose update pass is over
	pass               pass

	// arrivals came during frame arrivedOn, ahead of its pass, into lanes that
	// are not due. A change of rate could still put one in a lane that is.
	arrivals  spare.List[uint64]
	arrivedOn uint64

	holes      spare.List[Loc]
	moves      spare.List[move]
	freePages  []int
	sparePages spare.Pool[page]
}

// Configure prepares a table that has never held an instance.
func (t *Table) Configure(c Config) {
	fit := max(1, pageBytes/max(1, uint(c.ItemSize)))
	*t = Table{
		values: c.Values, journal: c.Journal, clock: c.Clock,
		timed: c.Timed, every: c.Every, stagger: uint64(c.Stagger), ran: c.Clock.Frame,
		pageLimit: min(MaxPage, 1<<(bits.Len(fit)-1)),
	}
	t.classFor(rate{})
}

// Attached returns the number of instances in play.
func (t *Table) Attached() int { return t.attached }

// Detached returns the number of instances out of play.
func (t *Table) Detached() int { return t.detached }

// Version changes whenever an instance of this table arrives, leaves or moves.
// It is 0 until the first one arrives.
func (t *Table) Version() uint64 { return t.version }

// Timed reports whether the type updates.
func (t *Table) Timed() bool { return t.timed }

// TypeEvery returns the rate of an instance that has none of its own.
func (t *Table) TypeEvery() int { return t.every }

func (t *Table) changed() {
	t.journal.Changes++
	t.version = t.journal.Changes
}

func (t *Table) unsettle() {
	t.changed()
	if !t.listed {
		t.listed = true
		t.journal.dirty = append(t.journal.dirty, t)
	}
}

// Add makes a cell for an entity that has no instance. The flags may be
// Adopted and Unborn.
func (t *Table) Add(id uint64, f Flags) Loc {
	c := t.classes[0]
	if f&Adopted != 0 {
		c = t.classFor(rate{adopted: true})
	}
	loc := t.enter(c.lightLane(), id, t.clock.Now, t.clock.Open)
	t.insert(id, f, loc)
	t.attached++
	t.changed()
	return loc
}

// enter appends an instance that is owed the time from since on. A fresh one
// arrived during the current frame.
func (t *Table) enter(l *lane, id uint64, since time.Duration, fresh bool) Loc {
	if l.length == 0 {
		l.last = since
	}
	if l.full() {
		t.extend(l)
	}
	p, at := l.push(id)
	c := l.class
	c.load++
	if t.timed {
		frame := t.clock.Frame
		fresh = fresh && t.ran != frame && c.ran != frame
		if fresh && t.duePhase(c) != l.phase {
			fresh = false
			t.noteArrival(id)
		}
		p.setLag(at, makeLag(l.last-since, fresh))
	}
	return p.first + Loc(at)
}

func (t *Table) noteArrival(id uint64) {
	if t.arrivedOn != t.clock.Frame {
		t.arrivedOn = t.clock.Frame
		t.arrivals.Reset()
	}
	t.arrivals.Push(id)
}

// vacate takes the instance in a cell out of its lane. The value stays.
func (t *Table) vacate(p *page, at int) {
	if p.ids[at] == 0 {
		return
	}
	p.ids[at] = 0
	l := p.lane
	l.load--
	if l.phase != parkedPhase {
		l.class.load--
		l.class.uneven = l.class.every
	}
}

// Leave hides an instance from passes and counts. It can be found until Erase.
func (t *Table) Leave(e *Entry) {
	if !e.Has(Leaving) {
		t.withdraw(e)
		e.Set(Leaving)
		t.leaving++
	}
}

func (t *Table) withdraw(e *Entry) {
	p, at := t.cellOf(e.Loc)
	if e.Has(moving) {
		t.moves.Items[p.moves[at]] = move{}
	}
	t.vacate(p, at)
	if e.Has(Out) {
		t.detached--
	} else {
		t.attached--
	}
	t.unsettle()
}

// Erase forgets an instance. Its value stays in place until Settle.
func (t *Table) Erase(id uint64, e *Entry) {
	if e.Has(Leaving) {
		t.leaving--
		t.unsettle()
	} else {
		t.withdraw(e)
	}
	if t.holes.Full() {
		t.holes.Grow()
	}
	*t.holes.Next() = e.Loc
	t.delete(id, e)
}
