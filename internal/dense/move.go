package dense

import "time"

// move notes that an instance belongs in another lane. The zero move is a
// note that was withdrawn.
type move struct {
	id    uint64
	woken uint64 // id, while it is back in play but not yet in a lane
	class *class
	owed  time.Duration // for one that left its lane: what it was owed then
	when  time.Duration // the clock when it left play, or came back
	frame uint64        // the frame during which it arrived or came back; 0 between frames
}

// noteFor returns the note of the instance in a cell, starting one if it has none.
func (t *Table) noteFor(id uint64, e *Entry, p *page, at int) *move {
	if e.Has(moving) {
		return &t.moves.Items[p.moves[at]]
	}
	if p.moves == nil {
		p.moves = make([]int32, cap(p.ids))
	}
	p.moves[at] = int32(len(t.moves.Items))
	e.Set(moving)
	if t.moves.Full() {
		t.moves.Grow()
	}
	m := t.moves.Next()
	m.id, m.woken, m.class, m.owed, m.when, m.frame = id, 0, p.lane.class, 0, 0, 0
	if p.lane.phase == parkedPhase {
		m.owed, m.when = p.lagAt(at).owed(), p.left[at]
	}
	return m
}

// Mark sets Detached or Culled, and reports whether that took the instance out of play.
func (t *Table) Mark(id uint64, e *Entry, mark Flags) bool {
	wasOut := e.Has(Out)
	if e.Set(mark); wasOut {
		return false
	}
	p, at := t.cellOf(e.Loc)
	m := t.noteFor(id, e, p, at)
	if m.woken != 0 {
		m.owed += t.clock.Now - m.when
	} else if t.vacate(p, at); t.timed {
		m.owed = t.owed(p, at)
	}
	m.woken, m.when = 0, t.clock.Now
	t.attached--
	t.detached++
	t.unsettle()
	return true
}

// Unmark clears a mark that is set. It reports whether that put the instance
// back in play, and for how long it was away.
func (t *Table) Unmark(id uint64, e *Entry, mark Flags) (away time.Duration, back bool) {
	if e.Clear(mark); e.Has(Out) {
		return 0, false
	}
	p, at := t.cellOf(e.Loc)
	if e.Has(moving) {
		// A note at the end of the list is beyond every pass under way.
		old := p.moves[at]
		p.moves[at] = int32(len(t.moves.Items))
		t.moves.Push(t.moves.Items[old])
		t.moves.Items[old] = move{}
	}
	m := t.noteFor(id, e, p, at)
	t.vacate(p, at)
	away = t.clock.Now - m.when
	m.woken, m.when, m.frame = id, t.clock.Now, 0
	if t.clock.Open {
		m.frame = t.clock.Frame
	}
	t.attached++
	t.detached--
	t.unsettle()
	return away, true
}

func (t *Table) rateOf(e *Entry) rate {
	p, at := t.cellOf(e.Loc)
	if e.Has(moving) && !e.Has(Leaving) {
		return t.moves.Items[p.moves[at]].class.rate
	}
	return p.lane.class.rate
}

// Every returns the rate in force for an instance.
func (t *Table) Every(e *Entry) int { return t.everyAt(t.rateOf(e)) }

// Rates returns the rates that gameplay and lod have set; 0 where they have not.
func (t *Table) Rates(e *Entry) (own, lod int) {
	r := t.rateOf(e)
	return r.own, r.lod
}

// SetRates replaces what Rates returns.
func (t *Table) SetRates(id uint64, e *Entry, own, lod int) {
	if own == t.every {
		own = 0
	}
	if r := (rate{own, lod, e.Has(Adopted)}); r != t.rateOf(e) {
		p, at := t.cellOf(e.Loc)
		t.noteFor(id, e, p, at).class = t.classFor(r)
		t.unsettle()
	}
}

// Settle carries out the noted moves and closes the holes. No user code may
// be running. It waits while a panic has left an instance half removed.
func (t *Table) Settle() {
	if t.Settled() || t.leaving > 0 {
		return
	}
	t.journal.settles++
	t.values.Release(t.holes.Items)
	t.dateNotesOfArrivals()
	t.carryOutMoves()
	for _, hole := range t.holes.Items {
		if p, at := t.cellOf(hole); p != nil && at < len(p.ids) {
			t.fill(p, at)
		}
	}
	t.moves.Reset()
	t.holes.Reset()
	if len(t.classes) > 1 {
		t.dropEmptyClasses()
	}
	t.changed()
}

// Settled reports whether the lanes are free of holes and nothing waits to move.
func (t *Table) Settled() bool { return len(t.holes.Items)+len(t.moves.Items)+t.leaving == 0 }

func (t *Table) dateNotesOfArrivals() {
	if t.arrivedOn != t.clock.Frame || len(t.moves.Items) == 0 {
		return
	}
	for _, id := range t.arrivals.Items {
		if e := t.Find(id); e != nil && e.Has(moving) {
			p, at := t.cellOf(e.Loc)
			t.moves.Items[p.moves[at]].frame = t.arrivedOn
		}
	}
}

// carryOutMoves copies neighbours that stay neighbours in one go.
func (t *Table) carryOutMoves() {
	var runTo, runFrom, n Loc
	for i := range t.moves.Items {
		m := &t.moves.Items[i]
		if m.id == 0 {
			continue
		}
		e := t.at(m.id)
		e.Clear(moving)
		from, to := e.Loc, t.newCell(m, e)
		if m.class = nil; to == from {
			continue
		}
		if t.holes.Full() {
			t.holes.Grow()
		}
		*t.holes.Next(), e.Loc = from, to
		if to != runTo+n || from != runFrom+n || to.Offset() == 0 || from.Offset() == 0 {
			t.moveRun(runTo, runFrom, n)
			runTo, runFrom, n = to, from, 0
		}
		n++
	}
	t.moveRun(runTo, runFrom, n)
}

func (t *Table) moveRun(to, from, n Loc) {
	if n > 0 {
		t.values.Move(to, from, int(n))
	}
}

// newCell returns the cell where a note wants its instance, which may be the one it has.
func (t *Table) newCell(m *move, e *Entry) Loc {
	if m.woken != 0 {
		return t.enter(m.class.lightLane(), m.id, m.when-m.owed, t.isFresh(m))
	}
	if !e.Has(Out) {
		from, at := t.cellOf(e.Loc)
		if m.class == from.lane.class {
			return e.Loc
		}
		return t.changeRate(m, from, at)
	}
	if len(t.classes) > 1 { // it may have been parked already, and only changed its rate
		t.vacate(t.cellOf(e.Loc))
	}
	if m.class.parked.full() {
		t.extend(&m.class.parked)
	}
	p, at := m.class.parked.push(m.id)
	p.setLag(at, makeLag(m.owed, false))
	p.setLeft(at, m.when)
	return p.first + Loc(at)
}

func (t *Table) isFresh(m *move) bool { return t.clock.Open && m.frame == t.clock.Frame }

// changeRate moves an instance that is in play to a lane of its new class.
func (t *Table) changeRate(m *move, from *page, at int) Loc {
	var lane *lane
	if m.class.every == from.lane.class.every { // the period is the same, so the beat is kept
		lane, m.class.uneven = m.class.laneAt(from.lane.phase), m.class.every
	} else {
		lane = m.class.lightLane()
	}
	to := t.enter(lane, m.id, t.clock.Now-t.owed(from, at), t.isFresh(m) || from.lagAt(at).fresh())
	t.vacate(from, at)
	return to
}

func (t *Table) relocate(e *Entry, to Loc) {
	t.values.Move(to, e.Loc, 1)
	e.Loc = to
}

// fill closes a hole with the last instance of its lane.
func (t *Table) fill(p *page, at int) {
	l := p.lane
	if t.trim(l); l.length <= p.start+at {
		return
	}
	tail := l.tail
	last := len(tail.ids) - 1
	id := tail.ids[last]
	p.ids[at] = id
	p.setLag(at, tail.lagAt(last))
	if l.phase == parkedPhase {
		p.left[at] = tail.left[last]
	}
	t.relocate(t.at(id), p.first+Loc(at))
	t.shorten(l, last)
}

// trim drops the holes at the end of a lane.
func (t *Table) trim(l *lane) {
	for l.tail != nil {
		ids := l.tail.ids
		n := len(ids)
		for n > 0 && ids[n-1] == 0 {
			n--
		}
		if n == len(ids) {
			return
		}
		t.shorten(l, n)
	}
}
