package entity

import (
	"fmt"
	"runtime"
	"strings"
	"time"

	"github.com/herald-ec/herald/message"
)

// Trace is a bounded record of a world's latest messages and what caused each.
// Like its world, it belongs to one goroutine at a time.
type Trace struct {
	world   *World
	first   uint64 // the number of its first record
	records ring[Record]
	timings ring[Timing]
}

// Record is what happened to one message.
type Record struct {
	// Number counts from 1 in order of posting, and is unique in the world.
	Number uint64
	// Frame is the frame during or after which it was posted.
	Frame uint64
	Envelope
	Message message.Message
	// Type is the name of the message's type.
	Type string
	// Poster is the component type that posted it, or "host", "inbox",
	// "listener", "dead-letter hook" or "system" and a name.
	Poster string
	// Site is the file:line of the call that posted it.
	Site string
	// Cause is the Number of the message that Poster was handling. It is 0
	// if Poster was updating, or is the host.
	Cause uint64
	// Receipts lists who met the message, in order. A broadcast keeps only
	// the first few, and counts the rest in MoreReceipts.
	Receipts     []Receipt
	MoreReceipts int
	// Dead is why it was a dead letter, or 0.
	Dead Reason
}

// Receipt is what one component or listener did with a message.
type Receipt struct {
	Entity    ID // 0 for a listener
	Component string
	Action    Action
	// Replacement is the new message, for ActionReplaced.
	Replacement message.Message
}

// Action is what a component did with a message.
type Action string

// The actions.
const (
	ActionGot      Action = "got"
	ActionReplaced Action = "replaced"
	ActionConsumed Action = "consumed"
	ActionHeld     Action = "held"   // it was detached, and gets it later
	ActionMissed   Action = "missed" // it was detached
)

// Timing is how long one component type or system took to update.
type Timing struct {
	Frame    uint64
	Name     string
	System   bool
	Start    time.Time
	Duration time.Duration
}

const maxReceipts = 32

// StartTrace starts to record, and keeps the latest capacity messages and as
// many timings. It replaces a trace that is running. Tracing makes each message
// many times slower, and changes nothing else. It panics if capacity is not positive.
func (w *World) StartTrace(capacity int) *Trace {
	if capacity <= 0 {
		panic(fmt.Sprintf("entity: StartTrace(%d): the capacity is not positive; pass the number of messages to keep", capacity))
	}
	w.trace = &Trace{world: w, first: w.traced + 1, records: ring[Record]{size: capacity}, timings: ring[Timing]{size: capacity}}
	return w.trace
}

// StopTrace stops recording. The trace can still be read.
func (w *World) StopTrace() { w.trace = nil }

// Trace returns the trace that is running, or nil.
func (w *World) Trace() *Trace { return w.trace }

// Records returns the messages that the trace holds, oldest first.
func (t *Trace) Records() []Record { return t.records.list() }

// Timings returns the timings that the trace holds, oldest first.
func (t *Trace) Timings() []Timing { return t.timings.list() }

func (t *Trace) find(number uint64) *Record {
	if number < t.first {
		return nil
	}
	return t.records.at(number - t.first)
}

func (t *Trace) posted(l *letter) uint64 {
	w := t.world
	w.traced++
	t.records.push(Record{
		Number: w.traced, Frame: w.Frame(), Envelope: l.envelope(), Message: l.msg,
		Type: w.core.Messages.All[l.kind].Name, Poster: w.actorName(w.cur.actor),
		Site: callSite(), Cause: w.cur.trace,
	})
	return w.traced
}

func (t *Trace) received(number uint64, id ID, component string, action Action) {
	if r := t.find(number); r != nil {
		r.add(Receipt{Entity: id, Component: component, Action: action})
	}
}

func (r *Record) add(receipt Receipt) {
	if len(r.Receipts) < maxReceipts {
		r.Receipts = append(r.Receipts, receipt)
	} else {
		r.MoreReceipts++
	}
}

func (t *Trace) judged(number uint64, id ID, component string, replacement message.Message) {
	r := t.find(number)
	if r == nil || len(r.Receipts) == 0 {
		return
	}
	if last := &r.Receipts[len(r.Receipts)-1]; last.Entity == id && last.Component == component {
		if last.Action, last.Replacement = ActionReplaced, replacement; replacement == nil {
			last.Action = ActionConsumed
		}
	}
}

func (t *Trace) died(number uint64, reason Reason) {
	if r := t.find(number); r != nil {
		r.Dead = reason
	}
}

func (t *Trace) timeStep(s step) {
	start := time.Now()
	s.run(t.world)
	t.timings.push(Timing{t.world.Frame(), s.name(), s.system != nil, start, time.Since(start)})
}

// callSite returns the nearest caller outside the core packages.
func callSite() string {
	const module = "github.com/herald-ec/herald/"
	var pcs [16]uintptr
	frames := runtime.CallersFrames(pcs[:runtime.Callers(3, pcs[:])])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		rest, ours := strings.CutPrefix(frame.Function, module)
		if !ours || !strings.HasPrefix(rest, "entity.") && !strings.HasPrefix(rest, "component.") && !strings.HasPrefix(rest, "internal/") {
			return fmt.Sprintf("%s:%d", frame.File, frame.Line)
		}
	}
	return ""
}

// ring keeps the latest size items.
type ring[T any] struct {
	size   int
	items  []T
	pushed uint64
}

func (r *ring[T]) push(item T) {
	if len(r.items) < r.size {
		r.items = append(r.items, item)
	} else {
		r.items[r.pushed%uint64(r.size)] = item
	}
	r.pushed++
}

// at returns the nth item ever pushed, or nil if the ring does not hold it.
func (r *ring[T]) at(n uint64) *T {
	if n >= r.pushed || r.pushed-n > uint64(len(r.items)) {
		return nil
	}
	return &r.items[n%uint64(r.size)]
}

func (r *ring[T]) list() []T {
	oldest := r.pushed % uint64(max(len(r.items), 1))
	return append(append([]T(nil), r.items[oldest:]...), r.items[:oldest]...)
}
