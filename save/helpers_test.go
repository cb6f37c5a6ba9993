package save_test

import (
	"bytes"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/message"
	"github.com/herald-ec/herald/save"
)

const frame = time.Second / 60

func saved(t require.TestingT, w *entity.World) string {
	var out bytes.Buffer
	require.NoError(t, save.Write(&out, w))
	return out.String()
}

func read(text string, w *entity.World) error { return save.Read(strings.NewReader(text), w) }

var checksumMember = regexp.MustCompile(`"checksum":"\w+",\s*`)

// edited replaces a part of a save that must be there, and takes the checksum out.
func edited(t *testing.T, text, old, replacement string) string {
	t.Helper()
	require.Contains(t, text, old)
	return checksumMember.ReplaceAllString(strings.Replace(text, old, replacement, 1), "")
}

// worldOf returns a world that knows T.
func worldOf[T any](opts ...component.Option) *entity.World {
	w := entity.NewWorld()
	component.Register[T](w, opts...)
	return w
}

// holding returns a world whose one entity has v.
func holding[T any](v T, opts ...component.Option) *entity.World {
	w := worldOf[T](opts...)
	component.Add(w.Spawn(), v)
	return w
}

func only[T any](w *entity.World) *T { return component.Get[T](w.Entity(w.Entities()[0])) }

func roundTrip[T any](t *testing.T, v T) T {
	t.Helper()
	w := worldOf[T]()
	require.NoError(t, read(saved(t, holding(v)), w))
	return *only[T](w)
}

func run(t require.TestingT, w *entity.World, frames int) {
	for range frames {
		require.NoError(t, w.Update(frame))
	}
}

// handling gives T a handler that needs no receiver.
func handling[T any](f func(self entity.Entity, msg message.Message)) component.Option {
	return component.WithHandler(func(_ *T, self entity.Entity, msg message.Message) { f(self, msg) })
}
