package entitytest

import (
	"reflect"
	"slices"

	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/message"
)

// ExpectPosted fails the test unless m was posted or sent to the entity, or
// reached it by a timer. Like the other Expect methods, it compares with
// reflect.DeepEqual, and claims the oldest match so that it cannot match again.
func (h *Harness) ExpectPosted(to entity.ID, m message.Message) {
	h.t.Helper()
	h.expect(m, "posted to "+to.String(), func(env entity.Envelope) bool { return isAddressed(env.Route) && env.To == to })
}

// ExpectPostedUp fails the test unless the entity called PostUp with m.
func (h *Harness) ExpectPostedUp(from entity.ID, m message.Message) {
	h.t.Helper()
	h.expect(m, "posted up from "+from.String(), func(env entity.Envelope) bool { return env.Route == entity.RouteUp && env.From == from })
}

// ExpectPostedDown fails the test unless the entity called PostDown with m.
func (h *Harness) ExpectPostedDown(from entity.ID, m message.Message) {
	h.t.Helper()
	h.expect(m, "posted down from "+from.String(), func(env entity.Envelope) bool { return env.Route == entity.RouteDown && env.From == from })
}

// ExpectBroadcast fails the test unless m was broadcast.
func (h *Harness) ExpectBroadcast(m message.Message) {
	h.t.Helper()
	h.expect(m, "broadcast", func(env entity.Envelope) bool {
		return env.Route == entity.RouteBroadcast || env.Route == entity.RouteBroadcastNow
	})
}

// ExpectEmitted fails the test unless m was emitted.
func (h *Harness) ExpectEmitted(m message.Message) {
	h.t.Helper()
	h.expect(m, "emitted", func(env entity.Envelope) bool { return env.Route == entity.RouteEmit })
}

// ExpectNothing fails the test if a message has not been claimed, and claims it.
func (h *Harness) ExpectNothing() {
	h.t.Helper()
	if letters := h.Take(); len(letters) > 0 {
		h.t.Errorf("entitytest: want no more messages; got:%s", list(letters, Letter.String))
	}
}

// Take claims and returns every message not yet claimed, in order of delivery,
// for assertions of your own.
func (h *Harness) Take() []Letter {
	h.t.Helper()
	h.Flush()
	var letters []Letter
	for _, r := range h.letters {
		r.claimed, letters = true, append(letters, r.Letter)
	}
	h.letters = nil
	return letters
}

// ExpectDeadLetter fails the test unless m was a dead letter for the reason,
// and keeps that dead letter from failing the test at its end.
func (h *Harness) ExpectDeadLetter(reason entity.Reason, m message.Message) {
	h.t.Helper()
	h.Flush()
	i := slices.IndexFunc(h.dead, func(d deadRecord) bool { return d.Reason == reason && reflect.DeepEqual(d.Message, m) })
	if i < 0 {
		h.t.Errorf("entitytest: want %s as a dead letter (%v); got:%s", show(m), reason, list(h.dead, describeDead))
		return
	}
	h.dead = slices.Delete(h.dead, i, i+1)
}

// TakeDeadLetters returns the dead letters that would fail the test at its end,
// and keeps them from doing so.
func (h *Harness) TakeDeadLetters() []entity.DeadLetter {
	h.t.Helper()
	h.Flush()
	var letters []entity.DeadLetter
	for _, d := range h.unexpectedDead() {
		letters = append(letters, d.DeadLetter)
	}
	h.dead = nil
	return letters
}

func (h *Harness) expect(m message.Message, how string, went func(entity.Envelope) bool) {
	h.t.Helper()
	h.Flush()
	i := slices.IndexFunc(h.letters, func(r *record) bool { return went(r.Envelope) && reflect.DeepEqual(r.Message, m) })
	if i < 0 {
		h.t.Errorf("entitytest: want %s %s; got:%s", show(m), how, list(h.letters, (*record).String))
		return
	}
	h.letters[i].claimed = true
	h.letters = slices.Delete(h.letters, i, i+1)
}
