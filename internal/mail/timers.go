package mail

import (
	"cmp"
	"container/heap"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/herald-ec/herald/internal/spare"
)

// Timer is one delayed item.
type Timer[T any] struct {
	Number uint64        // counts from 1 in order of posting
	Due    time.Duration // on the clock of its Timers
	Item   T
	place  int // in the heap; -1 once it has come due
}

func (t *Timer[T]) compare(o *Timer[T]) int {
	return cmp.Or(cmp.Compare(t.Due, o.Due), cmp.Compare(t.Number, o.Number))
}

// Timers orders delayed items by due time, then by order of posting.
// The zero Timers is empty.
type Timers[T any] struct {
	// Now is the timers' own clock. See Advance.
	Now time.Duration
	// Issued is the number of the latest timer.
	Issued uint64

	waiting timerHeap[T]
	live    map[uint64]*Timer[T]
	peak    int
}

// Len returns the number of timers that are neither finished nor cancelled.
func (ts *Timers[T]) Len() int { return len(ts.live) }

// Start adds a timer that is due after d, and returns its number.
func (ts *Timers[T]) Start(d time.Duration, item T) uint64 {
	ts.Issued++
	ts.Insert(&Timer[T]{Number: ts.Issued, Due: ts.Now + min(max(d, 0), math.MaxInt64-ts.Now), Item: item})
	return ts.Issued
}

// Insert adds a timer whose number and due time are already set.
func (ts *Timers[T]) Insert(t *Timer[T]) {
	if ts.live == nil {
		ts.live = map[uint64]*Timer[T]{}
	}
	ts.live[t.Number] = t
	ts.peak = max(ts.peak, len(ts.live))
	heap.Push(&ts.waiting, t)
}

// Find returns the live timer with that number, or nil.
func (ts *Timers[T]) Find(number uint64) *Timer[T] { return ts.live[number] }

// Shrink gives back the memory of timers that are gone.
func (ts *Timers[T]) Shrink() {
	peak := ts.peak
	if ts.live = spare.Shrunk(ts.live, &ts.peak); ts.peak != peak {
		ts.waiting = append(timerHeap[T](nil), ts.waiting...)
	}
}

// Stop ends a timer, due or not, and reports whether it was still live.
func (ts *Timers[T]) Stop(number uint64) bool {
	t, ok := ts.live[number]
	if ok {
		delete(ts.live, number)
		if t.place >= 0 {
			heap.Remove(&ts.waiting, t.place)
		}
	}
	return ok
}

// Clear stops every timer.
func (ts *Timers[T]) Clear() { ts.waiting, ts.live = nil, nil }

// maxFrameRate bounds the steps that Advance takes for a fraction of a second.
const maxFrameRate = 10_000

// Advance moves the clock on. A step such as time.Second/60 has lost a
// fraction of a nanosecond, so sixty of them fall short of a second; those
// steps are rounded up.
func (ts *Timers[T]) Advance(dt time.Duration) {
	ts.Now += dt
	if dt >= time.Second/maxFrameRate && dt < time.Second {
		if rate := time.Second / dt; time.Second/rate == dt && rate*dt != time.Second {
			ts.Now++
		}
	}
}

// NextDue returns the next timer that has come due, or nil. It stays live
// until Stop, so it can be cancelled up to the moment of its delivery.
func (ts *Timers[T]) NextDue() *Timer[T] {
	if len(ts.waiting) == 0 || ts.waiting[0].Due > ts.Now {
		return nil
	}
	return heap.Pop(&ts.waiting).(*Timer[T])
}

// Live returns the live timers in the order they fire.
func (ts *Timers[T]) Live() []*Timer[T] {
	return slices.SortedFunc(maps.Values(ts.live), (*Timer[T]).compare)
}

type timerHeap[T any] []*Timer[T]

func (h *timerHeap[T]) Len() int           { return len(*h) }
func (h *timerHeap[T]) Less(i, j int) bool { return (*h)[i].compare((*h)[j]) < 0 }

func (h *timerHeap[T]) Swap(i, j int) {
	s := *h
	s[i], s[j] = s[j], s[i]
	s[i].place, s[j].place = i, j
}

func (h *timerHeap[T]) Push(x any) {
	t := x.(*Timer[T])
	t.place = len(*h)
	*h = append(*h, t)
}

func (h *timerHeap[T]) Pop() any {
	last := len(*h) - 1
	t := (*h)[last]
	(*h)[last], *h = nil, (*h)[:last]
	t.place = -1
	return t
}
