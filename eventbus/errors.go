package eventbus

import (
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
)

// The causes of an [Error], for errors.Is. A full inbox is entity.ErrInboxFull.
var (
	ErrPayload   = errors.New("wrong payload")
	ErrPanic     = errors.New("panic")
	ErrQueueFull = errors.New("the bridge's queue is full; is a subscriber stuck, or a Manual bridge never flushed?")
	ErrClosed    = errors.New("the bridge is closed")
)

// Error reports an event that did not cross the bridge, or did not reach every
// subscriber because one panicked.
type Error struct {
	Topic string
	// Err is the cause.
	Err error
	// Stack is the stack of the panic, if Err is [ErrPanic].
	Stack string
	// More counts further errors on the topic that this one stands for.
	// It is 0 unless OnError has fallen a thousand errors behind.
	More int
}

// Error names the topic and the cause.
func (e *Error) Error() string {
	text := fmt.Sprintf("eventbus: topic %q: %v", e.Topic, e.Err)
	if e.More > 0 {
		text += fmt.Sprintf(" (and %d more errors)", e.More)
	}
	return text
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

const maxWaitingErrors = 1000

// reporter calls the error hook from a lane of its own: most errors are found
// under the bus's lock, where a hook that used the bus would deadlock.
type reporter struct {
	lane lane
	hook func(*Error)

	mu       sync.Mutex
	overflow map[string]*Error // by topic, the waiting error that counts those without room
}

func (r *reporter) report(e *Error) {
	if r.lane.offer(func() { r.call(e) }, maxWaitingErrors) {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if first := r.overflow[e.Topic]; first != nil {
		first.More++
		return
	}
	if r.overflow == nil {
		r.overflow = map[string]*Error{}
	}
	r.overflow[e.Topic] = e
	r.lane.add(func() {
		r.mu.Lock()
		delete(r.overflow, e.Topic)
		r.mu.Unlock()
		r.call(e)
	})
}

func (r *reporter) call(e *Error) {
	if r.hook == nil {
		logError("eventbus: an event was lost", e)
		return
	}
	defer func() {
		if p := recover(); p != nil {
			logError("eventbus: OnError panicked", e, "panic", p)
		}
	}()
	r.hook(e)
}

func logError(text string, e *Error, attrs ...any) {
	if e.Stack != "" {
		attrs = append(attrs, "stack", e.Stack)
	}
	slog.Error(text, append([]any{"topic", e.Topic, "error", e.Error()}, attrs...)...)
}

// catch is deferred around the host's code, and reports its panic.
func (r *reporter) catch(topic, where string) {
	p := recover()
	if p == nil {
		return
	}
	cause, ok := p.(error)
	if !ok {
		cause = fmt.Errorf("%v", p)
	}
	r.report(&Error{Topic: topic, Err: fmt.Errorf("%w in %s: %w", ErrPanic, where, cause), Stack: string(debug.Stack())})
}
