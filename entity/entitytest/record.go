package entitytest

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/message"
)

// Letter is one message that the code under test posted, by any route.
type Letter struct {
	entity.Envelope
	Message message.Message
	// Frame is the frame during or after which it was delivered.
	Frame uint64
}

// String returns one line with the message and the way it went.
func (l Letter) String() string {
	return fmt.Sprintf("%s %s in frame %d", show(l.Message), way(l.Envelope), l.Frame)
}

type record struct {
	Letter
	claimed, dead bool
}

type deadRecord struct {
	entity.DeadLetter
	of *record // nil if the test posted it, or it was never delivered
}

// excused reports whether the test stood in for the missing handler.
func (d deadRecord) excused() bool {
	return d.of != nil && d.of.claimed && d.Reason == entity.ReasonUnhandled
}

func (h *Harness) hear(env entity.Envelope, m message.Message) {
	if !env.External {
		h.letters = append(h.letters, &record{Letter: Letter{env, m, h.World.Frame()}})
	}
}

// hearDead pairs a dead letter with its record. Nothing handled it, so that is
// the latest record but for what listeners sent meanwhile.
func (h *Harness) hearDead(d entity.DeadLetter) {
	dead := deadRecord{DeadLetter: d}
	if d.Reason == entity.ReasonUnhandled && !d.External {
		for _, r := range slices.Backward(h.letters) {
			if !r.dead && r.Envelope == d.Envelope && reflect.TypeOf(r.Message) == reflect.TypeOf(d.Message) {
				r.dead, dead.of = true, r
				break
			}
		}
	}
	h.dead = append(h.dead, dead)
}

func (h *Harness) unexpectedDead() []deadRecord {
	h.dead = slices.DeleteFunc(h.dead, deadRecord.excused)
	return h.dead
}

func show(m message.Message) string { return fmt.Sprintf("%#v", m) }

func way(env entity.Envelope) string {
	text := "by " + env.Route.String()
	if env.From != 0 {
		text += " from " + env.From.String()
	}
	if isAddressed(env.Route) {
		text += " to " + env.To.String()
	}
	return text
}

func isAddressed(r entity.Route) bool {
	return r == entity.RoutePost || r == entity.RouteSend || r == entity.RouteTimer
}

func describeDead(d deadRecord) string {
	return fmt.Sprintf("%v; it was %s", d.DeadLetter, show(d.Message))
}

const maxListed = 20

// list sets items out one to a line, for the end of a failure.
func list[E any](items []E, describe func(E) string) string {
	if len(items) == 0 {
		return " none"
	}
	var text strings.Builder
	for _, item := range items[:min(len(items), maxListed)] {
		text.WriteString("\n\t" + describe(item))
	}
	if len(items) > maxListed {
		fmt.Fprintf(&text, "\n\tand %d more", len(items)-maxListed)
	}
	return text.String()
}
