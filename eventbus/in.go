package eventbus

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/message"
)

// Option configures a topic in [In]. A nil Option does nothing.
type Option func(*options)

type options struct{ mapper, target *any }

// Map gives [In] a function that makes the message. It takes what a subscriber
// of the topic would, be that several arguments or none, and returns M or
// (M, error). An error drops the event, and is reported as [ErrPayload].
//
// It runs inside the publisher's call, so it can copy what may change later.
// Like any synchronous handler, it must not call the bus; nor may it use the world.
func Map(f any) Option { return func(o *options) { o.mapper = &f } }

// To gives [In] a function that chooses the entity to post to. It takes what a
// subscriber of the topic would, or nothing, and returns an entity.ID. It runs
// on the world's goroutine, so it may look the entity up. An ID that names
// nobody makes the message a dead letter.
func To(f any) Option { return func(o *options) { o.target = &f } }

// In turns each event on a topic into a message of type M, which the world's
// next Update or Flush delivers. Without [Map] the payload must be one M, and
// without [To] the message is broadcast.
//
// Like the bus's Subscribe, it may be called from any goroutine but not from a
// synchronous handler. It does nothing if the bridge or the world is closed.
// It panics if a function has the wrong signature.
func In[M any](b *Bridge, topic string, opts ...Option) {
	var o options
	for _, opt := range opts {
		if opt != nil {
			opt(&o)
		}
	}
	sig, err := newSignature(reflect.TypeFor[M](), o)
	if err != nil {
		panic(fmt.Sprintf("eventbus: In[%v] on topic %q: %v", reflect.TypeFor[M](), topic, err))
	}
	if !b.isDeaf() {
		b.joinBus(&inlet{bridge: b, topic: topic, signature: sig})
	}
}

// inlet is one topic on its way in.
type inlet struct {
	bridge *Bridge
	hub    *hub
	topic  string
	signature
	unsubscribe func()
}

func (b *Bridge) isDeaf() bool { return b.isClosed() || isDone(b.world.Inbox().Done()) }

// receive runs on the publisher's goroutine, under the bus's lock.
func (in *inlet) receive(payload []any) {
	b := in.bridge
	if b.isDeaf() || in.hearsOwnWorld() {
		return
	}
	defer b.errors.catch(in.topic, "the Map function")
	if err := in.accept(payload); err != nil {
		b.errors.report(&Error{Topic: in.topic, Err: err})
	}
}

func (in *inlet) accept(payload []any) error {
	args, err := in.arguments(payload)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrPayload, err)
	}
	m, err := in.message(args)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrPayload, err)
	}
	err = in.bridge.world.Inbox().Do(func(w *entity.World) { in.post(w, args, m) })
	if errors.Is(err, entity.ErrClosed) {
		return nil // the world has just left the bus, and is owed nothing
	}
	return err
}

// post runs on the world's goroutine.
func (in *inlet) post(w *entity.World, args []reflect.Value, m message.Message) {
	defer in.bridge.errors.catch(in.topic, "choosing the target")
	env := entity.Envelope{Route: entity.RouteBroadcast, External: true}
	if in.target.IsValid() {
		env.Route, env.To = entity.RoutePost, in.choose(args)
		w.PostMessage(env.To, m)
	} else {
		w.Broadcast(m)
	}
	in.bridge.expectEcho(in.topic, env, m)
}
