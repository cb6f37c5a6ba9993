// Package courier carries functions from other goroutines to a world, through
// its inbox, and waits for them. The world never waits for a caller.
package courier

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/herald-ec/herald/entity"
)

// The errors that mean that the function was not called, and never will be.
var (
	ErrStalled = errors.New("the host has stopped calling Update, so the world cannot answer")
	ErrBusy    = errors.New("too many requests are waiting for the world")
	ErrGone    = errors.New("the world is closed")
)

const (
	// patience is how long a call waits for the host to take in the inbox.
	patience = 2 * time.Second
	// Slice is how long the functions of one frame may run before the rest are
	// put off to the next. A function with more work should split it likewise.
	Slice      = time.Millisecond
	maxWaiting = 128
)

// Courier serves one world. It keeps at most one item in the inbox, so a host
// that stands still finds no backlog when it goes on.
type Courier struct {
	inbox   *entity.Inbox
	stopped chan struct{}
	stop    func()

	mu      sync.Mutex
	waiting []*job
	posted  bool
}

type job struct {
	run  func(*entity.World) error
	done chan error
}

// New returns a courier to the world that owns the inbox.
func New(inbox *entity.Inbox) *Courier {
	stopped := make(chan struct{})
	return &Courier{inbox: inbox, stopped: stopped, stop: sync.OnceFunc(func() { close(stopped) })}
}

// Stop makes the calls that wait, and all later ones, fail with [ErrGone].
func (c *Courier) Stop() { c.stop() }

// Call has f called on the world's goroutine, and returns its error. A panic in
// f becomes an error too: a click in a tool should not end the game.
func (c *Courier) Call(ctx context.Context, f func(*entity.World) error) error {
	j := &job{f, make(chan error, 1)}
	if err := c.add(j); err != nil {
		return err
	}
	var reason error
	select {
	case err := <-j.done:
		return err
	case <-time.After(patience):
		reason = ErrStalled
	case <-c.inbox.Done():
		reason = ErrGone
	case <-c.stopped:
		reason = ErrGone
	case <-ctx.Done():
		reason = ctx.Err()
	}
	if c.withdraw(j) {
		return reason
	}
	return <-j.done
}

func (c *Courier) add(j *job) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	select {
	case <-c.stopped:
		return ErrGone
	default:
	}
	if len(c.waiting) >= maxWaiting {
		return ErrBusy
	}
	switch err := c.post(); {
	case errors.Is(err, entity.ErrClosed):
		return ErrGone
	case err != nil:
		return ErrStalled
	}
	c.waiting = append(c.waiting, j)
	return nil
}

// post makes sure that work is in the inbox. The caller holds the lock.
func (c *Courier) post() error {
	if c.posted {
		return nil
	}
	err := c.inbox.Do(c.work)
	c.posted = err == nil
	return err
}

// withdraw reports whether j was still waiting.
func (c *Courier) withdraw(j *job) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	before := len(c.waiting)
	c.waiting = slices.DeleteFunc(c.waiting, func(other *job) bool { return other == j })
	return len(c.waiting) < before
}

func (c *Courier) work(w *entity.World) {
	start := time.Now()
	for j := c.next(true); j != nil; j = c.next(time.Since(start) < Slice) {
		j.done <- j.call(w)
	}
}

// next returns the next job, or nil when this frame's work is over.
func (c *Courier) next(inTime bool) *job {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.waiting) > 0 && inTime {
		j := c.waiting[0]
		c.waiting = slices.Delete(c.waiting, 0, 1)
		return j
	}
	if c.posted = false; len(c.waiting) > 0 {
		_ = c.post() // if the inbox is full, the next Call tries again
	}
	return nil
}

func (j *job) call(w *entity.World) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the game's code panicked: %v", cause)
		}
	}()
	return j.run(w)
}
