package entity

import (
	"reflect"
	"slices"

	"github.com/herald-ec/herald/internal/seam"
	"github.com/herald-ec/herald/message"
)

type listener struct {
	goType   reflect.Type
	catchAll bool
	hear     func(Envelope, message.Message) // nil once cancelled
}

type listeners struct {
	all []*listener
	// byType caches the listeners of each message type, by its index. The
	// lists are replaced, never edited, so a delivery keeps its own view.
	byType [][]*listener
}

// Listen has f called with every message of type M, whatever its route or
// target, until cancel is called. M may be an interface. Listeners hear a
// message once, in the order they were added and before any component; they
// never hear lifecycle messages. One added during a delivery hears the next.
//
// A message that a listener hears is not a dead letter for want of a handler,
// unless M is any: a logger does not hide mistakes.
func Listen[M any](w *World, f func(Envelope, M)) (cancel func()) {
	goType := reflect.TypeFor[M]()
	if f == nil {
		panic("entity: Listen[" + goType.String() + "]: the function is nil; pass the function to call")
	}
	l := &listener{
		goType:   goType,
		catchAll: goType.Kind() == reflect.Interface && goType.NumMethod() == 0,
		hear:     func(env Envelope, m message.Message) { f(env, m.(M)) },
	}
	ls := &w.listeners
	ls.all, ls.byType = append(ls.all, l), nil
	return func() {
		l.hear = nil
		ls.all, ls.byType = slices.DeleteFunc(ls.all, func(o *listener) bool { return o == l }), nil
	}
}

func (l *listener) wants(t reflect.Type) bool {
	return l.goType == t || l.goType.Kind() == reflect.Interface && t.Implements(l.goType)
}

func (ls *listeners) of(t *seam.MessageType) []*listener {
	for int(t.Index) >= len(ls.byType) {
		ls.byType = append(ls.byType, nil)
	}
	if ls.byType[t.Index] == nil {
		wanting := []*listener{}
		for _, l := range ls.all {
			if l.wants(t.Key.GoType()) {
				wanting = append(wanting, l)
			}
		}
		ls.byType[t.Index] = wanting
	}
	return ls.byType[t.Index]
}

// hear reports whether any listener hears the type.
func (ls *listeners) hear(t *seam.MessageType) bool { return len(ls.all) > 0 && len(ls.of(t)) > 0 }

func (w *World) tellListeners(l *letter, t *seam.MessageType) (result outcome) {
	for _, each := range w.listeners.of(t) {
		if each.hear == nil {
			continue
		}
		if !each.catchAll || l.route == RouteEmit {
			result = kept
		}
		w.cur.actor = actorListener
		if w.trace != nil {
			w.trace.received(l.trace, 0, w.actorName(actorListener), ActionGot)
		}
		each.hear(l.envelope(), l.msg)
	}
	return result
}
