package entity_test

import (
	"math"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/message"
)

func TestFrameDeliversBeforeAndAfterEachStep(t *testing.T) {
	w, d := entity.NewWorld(), diary{}
	e := spawnWith(w, first{d.mail("mail")})
	system := func(name string, order int) {
		w.AddSystem(entity.System{Name: name, Order: order, Run: func(*entity.World, float64) { d = append(d, name) }})
	}
	system("late", 0)
	component.Add(e, ticker{func(self entity.Entity, _ float64) { self.PostMessage(self.ID(), ping{4}) }})
	system("later", 0)
	system("soon", -1)
	w.PostAfter(0, e.ID(), ping{3})
	require.NoError(t, w.Inbox().PostMessage(e.ID(), ping{2}))
	w.PostMessage(e.ID(), ping{1})
	runFrames(t, w, 1)
	d.expect(t, "mail ping{1}", "mail ping{2}", "mail ping{3}", "soon", "late", "mail ping{4}", "later")
}

func TestSystemsAreDeferredAndRemoved(t *testing.T) {
	w := entity.NewWorld()
	var dts []float64
	var remove func()
	remove = w.AddSystem(entity.System{Name: "slow", Every: 3, Run: func(_ *entity.World, dt float64) {
		if dts = append(dts, dt); len(dts) == 3 {
			remove()
		}
	}})
	assert.Panics(t, func() { w.AddSystem(entity.System{Name: "slow", Run: func(*entity.World, float64) {}}) })
	for range 20 {
		require.NoError(t, w.Update(time.Second))
	}
	assert.Equal(t, []float64{1, 3, 3}, dts)
	assert.NotContains(t, w.Schedule(), "slow")
}

func TestTimerFiresOnTheFrameItsTimeHasPassed(t *testing.T) {
	for _, c := range []struct {
		delay, step time.Duration
		frame       uint64
	}{
		{time.Second, time.Second / 60, 60},
		{time.Hour, time.Second / 60, 216_000},
		{time.Second, time.Second / 144, 144},
		{3 * oneFrame, oneFrame, 3},
		{time.Second, time.Second - 1, 2},
		{time.Second + 1, time.Second / 50, 51},
		{-time.Second, oneFrame, 1},
	} {
		w, fired := entity.NewWorld(), false
		entity.Listen(w, func(entity.Envelope, ping) { fired = true })
		w.PostAfter(c.delay, w.Spawn().ID(), ping{})
		w.PostAfter(math.MaxInt64, 0, ping{})
		mustFlush(t, w)
		for !fired {
			require.NoError(t, w.Update(c.step))
		}
		assert.Equal(t, c.frame, w.Frame(), "%v in steps of %v", c.delay, c.step)
	}
}

func TestTimersGoByDueTimeThenPostingAndCanBeCancelled(t *testing.T) {
	w, d := entity.NewWorld(), diary{}
	e := spawnWith(w, first{d.mail("a")})
	w.PostAfter(3*time.Millisecond, e.ID(), ping{3})
	done := w.PostAfter(time.Millisecond, e.ID(), ping{1})
	w.PostAfter(time.Millisecond, e.ID(), ping{2})
	never := w.PostAfter(time.Millisecond, e.ID(), pong{})
	tooLate := w.PostAfter(4*time.Millisecond, e.ID(), pong{})
	component.Add(e, second{on(func(_ entity.Entity, m ping) { assert.Equal(t, m.N == 1, w.Cancel(tooLate)) })})
	assert.True(t, w.Cancel(never))
	runFrames(t, w, 2)
	d.expect(t, "a ping{1}", "a ping{2}", "a ping{3}")
	assert.False(t, w.Cancel(done) || w.Cancel(never) || w.Cancel(0))
	assert.Zero(t, w.Stats().Timers)
}

type menu struct{ ticker }

func (*menu) Spec() component.Spec { return component.Spec{WhilePaused: true} }

func TestPauseStopsTimeButNotMail(t *testing.T) {
	w, d := entity.NewWorld(), diary{}
	var game, paused []float64
	e := spawnWith(w, first{d.mail("a")})
	component.Add(e, ticker{func(_ entity.Entity, dt float64) { game = append(game, dt) }})
	component.Add(e, menu{ticker{func(_ entity.Entity, dt float64) { paused = append(paused, dt) }}})
	w.PostAfter(0, e.ID(), pong{})
	w.SetPaused(true)
	w.PostMessage(e.ID(), ping{})
	require.NoError(t, w.Update(5*time.Second))
	d.expect(t, "a ping{0}")
	w.SetPaused(false)
	require.NoError(t, w.Update(time.Second))
	d.expect(t, "a pong{0}")
	assert.Equal(t, [][]float64{{1}, {5, 1}}, [][]float64{game, paused})
	assert.Equal(t, time.Second, w.Now())
}

func TestInboxKeepsEachSendersOrder(t *testing.T) {
	const senders, each = 4, 2000
	w := entity.NewWorld(entity.WithLimits(entity.Limits{Inbox: senders * each}))
	next, total := map[entity.ID]int{}, 0
	var group sync.WaitGroup
	for range senders {
		id := spawnWith(w, first{on(func(self entity.Entity, m ping) {
			require.Equal(t, next[self.ID()], m.N)
			next[self.ID()]++
			total++
		})}).ID()
		group.Go(func() {
			for n := range each {
				if n%7 == 0 {
					assert.NoError(t, w.Inbox().Do(func(w *entity.World) { w.SendMessage(id, ping{n}) }))
				} else {
					assert.NoError(t, w.Inbox().PostMessage(id, ping{n}))
				}
			}
		})
	}
	runFrames(t, w, 100)
	group.Wait()
	mustFlush(t, w)
	assert.Equal(t, senders*each, total)
}

func TestInboxIsBoundedAndCannotHoldUpAFrame(t *testing.T) {
	w, calls := entity.NewWorld(entity.WithLimits(entity.Limits{Inbox: 1})), 0
	var again func(*entity.World)
	again = func(w *entity.World) {
		calls++
		assert.NoError(t, w.Inbox().Do(again))
	}
	require.NoError(t, w.Inbox().Do(again))
	assert.ErrorIs(t, w.Inbox().Broadcast(ping{}), entity.ErrInboxFull)
	runFrames(t, w, 3)
	assert.Equal(t, 3, calls)
}

func TestMistakesPanicWithTheRemedy(t *testing.T) {
	w := entity.NewWorld()
	e := spawnWith(w, first{on(func(entity.Entity, ping) { _ = w.Flush() })})
	e.SetName("orc")
	for want, mistake := range map[string]func(){
		`entity: PostMessage from entity 0v1 "orc" (first): the message is nil; pass a value, such as an empty struct`: func() {
			e.PostMessage(e.ID(), nil)
		},
		"entity: Broadcast: message.Destroyed is a lifecycle message, which only the world sends; define a message of your own": func() {
			w.Broadcast(message.Destroyed{})
		},
		"entity: Inbox.Broadcast: the message is nil; pass a value, such as an empty struct": func() { _ = w.Inbox().Broadcast(nil) },
		"entity: Update(-1s): dt is negative; pass the time since the last frame":            func() { _ = w.Update(-time.Second) },
		"entity: Flush called from first, inside a handler or update; use SendMessage for an answer now, or let the frame deliver what you post": func() {
			w.SendMessage(e.ID(), ping{})
		},
		"entity: Update called inside a loop over a store or view; call it after the loop": func() {
			for range component.StoreOf[first](w).All() {
				_ = w.Update(0)
			}
		},
		"entity: WithLimits: Queue is -1; pass a positive limit, or 0 for the default": func() {
			entity.NewWorld(entity.WithLimits(entity.Limits{Queue: -1}))
		},
	} {
		assert.PanicsWithValue(t, want, mistake)
		runFrames(t, w, 1)
	}
}

func TestPanicLeavesTheRestOfTheQueue(t *testing.T) {
	w, d := entity.NewWorld(), diary{}
	e := spawnWith(w, early{on(func(entity.Entity, ping) { panic("boom") })})
	component.Add(e, first{d.mail("a")})
	w.Broadcast(ping{})
	w.Broadcast(pong{})
	assert.PanicsWithValue(t, "boom", func() { _ = w.Update(oneFrame) })
	runFrames(t, w, 1)
	d.expect(t, "a pong{0}")
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	w, ticks := entity.NewWorld(), 0
	for i := range 1000 {
		e := spawnWith(w, ticker{func(entity.Entity, float64) { ticks++ }})
		component.SetEvery[ticker](e, 1+i%5)
		component.Add(e, first{})
	}
	w.AddSystem(entity.System{Name: "bell", Run: func(w *entity.World, _ float64) {
		w.Broadcast(struct{}{})
		w.PostMessage(1<<32, entity.Pack(w, ping{ticks}))
	}})
	runFrames(t, w, 10)
	assert.Zero(t, testing.AllocsPerRun(100, func() { _ = w.Update(oneFrame) }))
	assert.Greater(t, ticks, 40_000)
}
