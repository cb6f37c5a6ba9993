package eventbus

import (
	"math"
	"reflect"

	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/message"
)

// hearsOwnWorld reports whether the calling handler is hearing an [Out] of its
// own world, by any bridge, which must not go back in.
func (in *inlet) hearsOwnWorld() bool {
	return in.hub.isSending(func(s sending) bool {
		return s.bridge.world == in.bridge.world && s.topic == in.topic && s.bridge.outgoing.isCaller()
	})
}

// echo is a message that came in from an outlet's own topic, and is in the
// world's queue. The outlet will hear it, and must not publish it.
type echo struct {
	envelope entity.Envelope
	message  message.Message
}

func (b *Bridge) expectEcho(topic string, env entity.Envelope, m message.Message) {
	for _, out := range *outletsOf(b.world) {
		if out.topic == topic && out.hears(m) && out.bridge.sharesBus(b) {
			out.echoes = append(out.echoes, echo{env, m})
		}
	}
}

// sharesBus does not use ==, which panics on a wrapper that holds a func or a map.
func (b *Bridge) sharesBus(other *Bridge) bool {
	return b == other || isCopy(reflect.ValueOf(b.bus), reflect.ValueOf(other.bus))
}

// isEcho reports whether a message is an expected echo, and stops expecting it.
// That is nearly always the oldest; those before it were dropped by a storm.
func (out *outlet) isEcho(env entity.Envelope, m message.Message) bool {
	if !env.External {
		return false
	}
	for i, e := range out.echoes {
		if e.envelope == env && isCopy(reflect.ValueOf(e.message), reflect.ValueOf(m)) {
			clear(out.echoes[:i+1])
			out.echoes = out.echoes[i+1:]
			return true
		}
	}
	return false
}

// isCopy reports whether b could be a shallow copy of a. Unlike == it takes
// slices, functions and NaN, and unlike reflect.DeepEqual it follows no pointer
// into memory that another goroutine may own.
func isCopy(a, b reflect.Value) bool {
	if !a.IsValid() || !b.IsValid() || a.Type() != b.Type() {
		return !a.IsValid() && !b.IsValid()
	}
	switch a.Kind() {
	case reflect.Struct:
		return allCopies(a, b, a.NumField(), reflect.Value.Field)
	case reflect.Array:
		return allCopies(a, b, a.Len(), reflect.Value.Index)
	case reflect.Interface:
		return isCopy(a.Elem(), b.Elem())
	case reflect.Slice:
		return a.Pointer() == b.Pointer() && a.Len() == b.Len()
	case reflect.Map, reflect.Func:
		return a.Pointer() == b.Pointer()
	case reflect.Float32, reflect.Float64:
		return sameBits(a.Float(), b.Float())
	case reflect.Complex64, reflect.Complex128:
		return sameBits(real(a.Complex()), real(b.Complex())) && sameBits(imag(a.Complex()), imag(b.Complex()))
	default:
		return a.Equal(b)
	}
}

func allCopies(a, b reflect.Value, n int, part func(reflect.Value, int) reflect.Value) bool {
	for i := range n {
		if !isCopy(part(a, i), part(b, i)) {
			return false
		}
	}
	return true
}

func sameBits(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) }
