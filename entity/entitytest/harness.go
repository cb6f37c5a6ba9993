// Package entitytest helps to test a component alone: step frames, assert what
// it posted and to whom, and fail on dead letters that the test did not expect.
//
//	h := entitytest.New(t)
//	orc := entitytest.Spawn(h, Health{HP: 10, Bounty: 5})
//	hero := h.World.Spawn()
//	hero.PostMessage(orc.ID(), Damage{Amount: 12})
//	h.ExpectPosted(hero.ID(), Gold{Amount: 5})
//
// A bare entity will do as the other party, because a message that the test
// expects needs no handler.
package entitytest

import (
	"fmt"
	"time"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
)

// T is the part of [testing.TB] that a [Harness] uses.
type T interface {
	Helper()
	Errorf(format string, args ...any)
	Cleanup(func())
}

// Harness is a world that reports to a test. It records each message that
// components, systems and listeners post, when it is delivered; what the test
// itself posts is not recorded.
type Harness struct {
	// World is the world under test. Use it as any other.
	World *entity.World
	// DT is the length of a frame. It starts as time.Second/60.
	DT time.Duration

	t       T
	letters []*record // in order of delivery, until they are claimed
	dead    []deadRecord
}

// New returns a harness with a new world. When the test ends, the harness
// delivers what is queued, fails the test for each dead letter that it did not
// expect, and closes the world.
func New(t T, opts ...entity.Option) *Harness {
	h := &Harness{World: entity.NewWorld(opts...), DT: time.Second / 60, t: t}
	entity.Listen(h.World, h.hear)
	h.World.OnDeadLetter(h.hearDead)
	t.Helper()
	t.Cleanup(h.finish)
	return h
}

// Spawn spawns an entity with the one component c, and delivers its Created.
// For a component that requires siblings, use component.Add and [Harness.Flush].
func Spawn[C any](h *Harness, c C) entity.Entity {
	h.t.Helper()
	e := h.World.Spawn()
	component.Add(e, c)
	h.Flush()
	return e
}

// Flush delivers what is queued, with no time passing. An error, such as a
// storm, fails the test. Every Expect and Take method flushes first.
func (h *Harness) Flush() {
	h.t.Helper()
	if err := h.World.Flush(); err != nil {
		h.t.Errorf("entitytest: Flush: %v", err)
	}
}

// Step runs the given number of frames. An error, such as a storm, fails the
// test and skips the frames that remain. It panics if frames is negative.
func (h *Harness) Step(frames int) {
	h.t.Helper()
	if frames < 0 {
		panic(fmt.Sprintf("entitytest: Step(%d): the count is negative; pass 0 or more", frames))
	}
	for range frames {
		if err := h.World.Update(h.DT); err != nil {
			h.t.Errorf("entitytest: frame %d: %v", h.World.Frame(), err)
			return
		}
	}
}

// StepFor runs as many frames as it takes for d to pass, so a timer of d fires
// in the last of them: a second is 60 frames of time.Second/60.
// It panics if d is negative or DT is not positive.
func (h *Harness) StepFor(d time.Duration) {
	h.t.Helper()
	if d < 0 || h.DT <= 0 {
		panic(fmt.Sprintf("entitytest: StepFor(%v) with DT %v: pass a time of 0 or more, and keep DT positive", d, h.DT))
	}
	// A step such as time.Second/60 has lost up to a nanosecond to rounding.
	step := h.DT + time.Nanosecond
	h.Step(int((d + step - 1) / step))
}

func (h *Harness) finish() {
	h.t.Helper()
	h.Flush()
	if unexpected := h.unexpectedDead(); len(unexpected) > 0 {
		h.t.Errorf("entitytest: unexpected dead letters:%s", list(unexpected, describeDead))
	}
	h.World.Close()
}
