package entity

import (
	"time"

	"github.com/herald-ec/herald/internal/mail"
	"github.com/herald-ec/herald/internal/seam"
	"github.com/herald-ec/herald/message"
)

// Timer names a delayed message, for [World.Cancel]. It is a plain value that
// a component can keep and a save can hold. The zero Timer is no timer.
type Timer uint64

// PostAfter posts m at the start of the first later frame by which d has
// passed on the world's clock. Timers fire by due time, then in order of
// posting. A one-second timer fires on the 60th step of time.Second/60.
func (w *World) PostAfter(d time.Duration, to ID, m message.Message) Timer {
	return w.postAfter(d, 0, to, m)
}

// PostAfter is [World.PostAfter] with e as the sender. The timer outlives e.
func (e Entity) PostAfter(d time.Duration, to ID, m message.Message) Timer {
	return e.world.postAfter(d, e.id, to, m)
}

// Cancel stops a timer, and reports whether its message had yet to be delivered.
func (w *World) Cancel(t Timer) bool {
	w.tap(seam.Input{Op: seam.InputCancel, Timer: uint64(t)})
	if w.trace != nil {
		w.trace.cancelled(t)
	}
	return w.timers.Stop(uint64(t))
}

func (w *World) postAfter(d time.Duration, from, to ID, m message.Message) Timer {
	if w == nil {
		return 0
	}
	var l letter
	w.address(&l, RouteTimer, from, to, m)
	in := l.input()
	in.Duration = d
	w.tap(in)
	if w.timers.Len() >= w.limits.Queue {
		w.blameCaller(limitQueue, &l)
		w.deadLetter(&l, ReasonStorm)
		return 0
	}
	return Timer(w.timers.Start(d, l))
}

// queueDueTimers queues the timers themselves, so that one can still be
// cancelled by a message ahead of it.
func (w *World) queueDueTimers() {
	for t := w.timers.NextDue(); t != nil; t = w.timers.NextDue() {
		*w.queue.Push() = letter{msg: t, route: RouteTimer}
	}
}

// openTimer replaces a queued timer by its letter, unless it was cancelled.
func (w *World) openTimer(l *letter) bool {
	t := l.msg.(*mail.Timer[letter])
	*l = t.Item
	return w.timers.Stop(t.Number)
}
