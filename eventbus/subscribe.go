package eventbus

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/asaskevich/EventBus"
)

func (b *Bridge) joinBus(in *inlet) {
	if in.hub = hubOf(b.bus); in.hub == nil {
		panic(fmt.Sprintf("eventbus: In: the bus, a %T, did not call a handler during Publish; pass one from EventBus.New", b.bus))
	}
	in.unsubscribe = in.hub.subscribe(b.bus, in.topic, in.lastNilable(), in.receive)
	b.mu.Lock()
	b.inlets = append(b.inlets, in)
	if !b.watching {
		b.watching = true
		go b.leaveBusWithWorld()
	}
	b.mu.Unlock()
	if b.isDeaf() { // it closed while this call waited for the bus
		b.leaveBus()
	}
}

func (b *Bridge) leaveBusWithWorld() {
	select {
	case <-b.closed:
	case <-b.world.Inbox().Done():
		b.leaveBus()
	}
}

// leaveBus unsubscribes in the background, as its caller may hold the bus's lock.
func (b *Bridge) leaveBus() {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, in := range b.inlets {
		b.leaving.add(in.unsubscribe)
	}
	b.inlets = nil
}

// subscribe has receive called with each payload on a topic, whatever its types.
//
// The bus looks up the handler's parameter for each nil argument, and panics if
// there is none; it also panics if a parameter has no argument. So the handler
// has as few parameters as it can: those before the last that may be nil, and a
// variadic one.
//
// The bus tells handlers apart by type and code, and all of these share their
// code. So each gets a type of its own, through a result that the bus ignores.
func (h *hub) subscribe(bus EventBus.Bus, topic string, fixed int, receive func([]any)) (unsubscribe func()) {
	n := h.takeNumber()
	params := append(slices.Repeat([]reflect.Type{reflect.TypeFor[any]()}, fixed), reflect.TypeFor[[]any]())
	mark := reflect.ArrayOf(n, reflect.TypeFor[handlerMark]())
	results := []reflect.Value{reflect.Zero(mark)}
	handler := reflect.MakeFunc(reflect.FuncOf(params, []reflect.Type{mark}, true), func(args []reflect.Value) []reflect.Value {
		receive(payloadOf(args))
		return results
	}).Interface()
	mustSubscribe(bus, topic, handler)
	return func() {
		_ = bus.Unsubscribe(topic, handler) // fails only if the handler is gone already
		h.giveNumber(n)
	}
}

type handlerMark struct{}

func mustSubscribe(bus EventBus.Bus, topic string, handler any) {
	if err := bus.Subscribe(topic, handler); err != nil {
		panic(fmt.Sprintf("eventbus: In: the bus refused a handler for topic %q: %v", topic, err))
	}
}

func payloadOf(args []reflect.Value) []any {
	fixed, rest := args[:len(args)-1], args[len(args)-1].Interface().([]any)
	payload := make([]any, 0, len(fixed)+len(rest))
	for _, arg := range fixed {
		payload = append(payload, arg.Interface())
	}
	payload = append(payload, rest...)
	// The bus turns a nil in the variadic position into a nil slice.
	if len(rest) > 0 {
		if slice, ok := rest[0].([]any); ok && slice == nil {
			payload[len(fixed)] = nil
		}
	}
	return payload
}
