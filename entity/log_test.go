package entity_test

import (
	"bytes"
	"io"
	"log/slog"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/message"
)

type (
	Knock     struct{ Password string }
	Doorbell  struct{}
	Mockbird  struct{}
	Doorframe struct{}
	Doorknob  struct{}
)

func (*Mockbird) HandleMessage(self entity.Entity, msg message.Message) {
	if m, ok := msg.(Knock); ok {
		self.PostMessage(self.ID(), m)
	}
}

func (*Doorknob) Spec() component.Spec {
	return component.Spec{Requires: []component.Type{component.TypeFor[Doorframe]()}}
}

func timelessLogger(out io.Writer, level slog.Level) *slog.Logger {
	return slog.New(slog.NewTextHandler(out, &slog.HandlerOptions{Level: level, ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr {
		if a.Key == slog.TimeKey {
			return slog.Attr{}
		}
		return a
	}}))
}

func takeLogLines(log *bytes.Buffer) []string {
	defer log.Reset()
	return strings.FieldsFunc(log.String(), func(r rune) bool { return r == '\n' })
}

func ExampleWithLogger() {
	w := entity.NewWorld(entity.WithLogger(timelessLogger(os.Stdout, slog.LevelInfo)))
	door := w.Spawn()
	for range 1000 {
		w.PostMessage(door.ID(), Knock{Password: "swordfish"})
	}
	_ = w.Flush()
	// Output:
	// level=WARN msg="dead letter" type=Knock reason="nothing handles it" route=PostMessage from=0 to="0v1 (no components)" frame=0
}

func TestLogLimitsEachKindByRealTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log bytes.Buffer
		w := entity.NewWorld(entity.WithLogger(timelessLogger(&log, slog.LevelInfo)))
		door := w.Spawn()
		door.SetName("front\ndoor")
		for range 100 {
			w.PostMessage(0, Knock{})
			require.NoError(t, w.Update(time.Hour))
		}
		w.PostMessage(0, Doorbell{})
		w.PostMessage(door.ID(), Knock{})
		require.NoError(t, w.Flush())
		assert.Len(t, takeLogLines(&log), 3, "a flood of one kind hides no other, and a name stays on its line")

		for _, suffix := range []string{"frame=100 suppressed=99", "frame=100"} {
			time.Sleep(time.Second)
			w.SendMessage(0, Knock{})
			lines := takeLogLines(&log)
			require.Len(t, lines, 1)
			assert.True(t, strings.HasSuffix(lines[0], suffix), lines[0])
		}
	})
}

func TestLogHasOneRecordForAStorm(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log bytes.Buffer
		w := entity.NewWorld(entity.WithLogger(timelessLogger(&log, slog.LevelInfo)), entity.WithLimits(entity.Limits{Chain: 10}))
		bird := w.Spawn()
		component.Add(bird, Mockbird{})
		for range 3 {
			w.PostMessage(bird.ID(), Knock{})
			var storm *entity.StormError
			require.ErrorAs(t, w.Update(time.Second), &storm, "a logged error is still returned")
		}
		assert.Equal(t, []string{
			`level=ERROR msg="message storm" components=[Mockbird] messages=[Knock] limit=Chain max=10 dropped=1 frame=1`,
		}, takeLogLines(&log))
	})
}

func TestLogHasOtherErrorsAndHeedsTheLevel(t *testing.T) {
	var log bytes.Buffer
	w := entity.NewWorld(entity.WithLogger(timelessLogger(&log, slog.LevelError)))
	component.Add(w.Spawn(), Doorknob{})
	w.PostMessage(0, Knock{})
	require.Error(t, w.Flush())
	lines := takeLogLines(&log)
	require.Len(t, lines, 1)
	assert.Contains(t, lines[0], `level=ERROR msg="frame error" error="entity: Doorknob on entity`)
}

func TestLogIsOffByDefault(t *testing.T) {
	var log bytes.Buffer
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(timelessLogger(&log, slog.LevelDebug))
	for _, w := range []*entity.World{entity.NewWorld(), entity.NewWorld(entity.WithLogger(nil))} {
		component.Add(w.Spawn(), Doorknob{})
		w.PostMessage(0, Knock{})
		require.Error(t, w.Flush())
	}
	assert.Empty(t, log.String())
}
