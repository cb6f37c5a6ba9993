package entity_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/message"
)

// stormCase starts one kind of loop, and says whom the error must name.
type stormCase struct {
	name                 string
	start                func(w *entity.World)
	components, messages []string
}

func crowdOf(w *entity.World, n int, a actor) entity.ID {
	ids := w.SpawnMany(n)
	component.AddMany(w, ids, func(int) picky { return picky{a} })
	return ids[0]
}

func pingStorm(name string, crowd int, feed func(self entity.Entity)) stormCase {
	return stormCase{name, func(w *entity.World) {
		w.PostMessage(crowdOf(w, crowd, on(func(self entity.Entity, _ ping) { feed(self) })), ping{})
	}, []string{"picky"}, []string{"ping"}}
}

func spawnStorm(name string, children int) stormCase {
	return stormCase{name, func(w *entity.World) {
		var breed actor
		breed = on(func(entity.Entity, message.Created) {
			for range children {
				spawnWith(w, picky{breed})
			}
		})
		spawnWith(w, picky{breed})
	}, []string{"picky"}, []string{"Created"}}
}

func repost(self entity.Entity) { self.PostMessage(self.ID(), ping{}) }
func resend(self entity.Entity) { self.SendMessage(self.ID(), ping{}) }

var manyTypes = strings.Fields("a b c d e f g h i j k l")

var stormCases = []stormCase{
	pingStorm("repost", 1, repost),
	pingStorm("doubling", 1, func(self entity.Entity) { repost(self); repost(self) }),
	pingStorm("rebroadcast", 10_000, func(self entity.Entity) { self.Broadcast(ping{}) }),
	pingStorm("send recursion", 1, resend),
	pingStorm("branching sends", 1, func(self entity.Entity) { resend(self); resend(self) }),
	pingStorm("broadcast recursion", 10_000, func(self entity.Entity) { self.World().BroadcastNow(ping{}) }),
	pingStorm("doubling with timers", 1, func(self entity.Entity) {
		self.PostAfter(0, self.ID(), ping{})
		repost(self)
		repost(self)
	}),
	{"sends among many types", func(w *entity.World) {
		e := w.Spawn()
		for _, name := range manyTypes {
			component.Define[picky](w, name).Add(e, picky{on(func(self entity.Entity, _ ping) { resend(self) })})
		}
		resend(e)
	}, manyTypes, []string{"ping"}},
	spawnStorm("spawn in Created", 1),
	spawnStorm("spawn two in Created", 2),
	{"many reposts", func(w *entity.World) {
		crowdOf(w, 1000, on(func(self entity.Entity, _ ping) { repost(self) }))
		w.Broadcast(ping{})
	}, []string{"picky"}, []string{"ping"}},
	{"ping-pong", func(w *entity.World) {
		a := spawnWith(w, picky{on(func(self entity.Entity, _ ping) { self.PostMessage(self.Sender(), pong{}) })})
		spawnWith(w, second{on(func(self entity.Entity, _ pong) { self.PostMessage(a.ID(), ping{}) })}).PostMessage(a.ID(), ping{})
	}, []string{"picky", "second"}, []string{"pong", "ping"}},
	{"listener", func(w *entity.World) {
		entity.Listen(w, func(entity.Envelope, pong) { w.Broadcast(pong{}) })
		w.Broadcast(pong{})
	}, []string{"listener"}, []string{"pong"}},
	{"dead-letter hook", func(w *entity.World) {
		w.OnDeadLetter(func(entity.DeadLetter) { w.PostMessage(0, pong{}) })
		w.PostMessage(0, pong{})
	}, []string{"dead-letter hook"}, []string{"pong"}},
	{"detach and attach", func(w *entity.World) {
		component.Detach[picky](spawnWith(w, picky{actor{func(self entity.Entity, msg message.Message) {
			if _, born := msg.(message.Created); !born && !component.Attach[picky](self) {
				component.Detach[picky](self)
			}
		}}}))
	}, []string{"picky"}, []string{"Attached", "Detached"}},
}

// weather runs a storm beside innocent mail, and then a healthy frame.
func weather(t require.TestingT, c stormCase, opts ...entity.Option) {
	w := entity.NewWorld(opts...)
	relayed, updates := 0, 0
	innocent := w.Spawn()
	component.Register[early](w, component.WithSpec(component.Spec{Handles: message.Types(hit{})}))
	component.Add(innocent, early{on(func(self entity.Entity, m hit) {
		if relayed++; m.Amount > 1 {
			self.PostMessage(self.ID(), hit{m.Amount - 1})
		}
	})})
	component.Add(innocent, ticker{func(self entity.Entity, _ float64) {
		updates++
		self.PostMessage(self.ID(), hit{50})
	}})
	c.start(w)
	w.PostMessage(innocent.ID(), hit{50})

	var storm *entity.StormError
	require.ErrorAs(t, w.Update(oneFrame), &storm)
	assert.ElementsMatch(t, c.components, storm.Components)
	assert.ElementsMatch(t, c.messages, storm.Messages)
	assert.Positive(t, storm.Dropped)
	assert.Zero(t, w.Stats().Timers)
	assert.Equal(t, uint64(storm.Dropped), w.Stats().DeadLetters[entity.ReasonStorm])
	require.NoError(t, w.Update(oneFrame))
	assert.Equal(t, [2]int{150, 2}, [2]int{relayed, updates})
}

func TestStormsEndAndSpareOtherMail(t *testing.T) {
	for _, c := range stormCases {
		t.Run(c.name, func(t *testing.T) {
			weather(t, c, entity.WithLimits(entity.Limits{Chain: 1000, Queue: 50_000, Depth: 200, Deliveries: 100_000}))
		})
	}
}

// BenchmarkStorm gives the time from each kind of storm to its error, with the default limits.
func BenchmarkStorm(b *testing.B) {
	for _, c := range stormCases {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				weather(b, c)
			}
		})
	}
}

func TestStormErrorSaysWhatToDo(t *testing.T) {
	w := entity.NewWorld(entity.WithLimits(entity.Limits{Chain: 10}))
	stormCases[0].start(w)
	assert.EqualError(t, w.Flush(), "entity: message storm: picky kept posting ping past Limits.Chain (10), dropping 1; "+
		"break the loop, spread it over frames with PostAfter, or raise the limit")
}

func TestInnocentSendOfTheSameTypeSurvivesARecursion(t *testing.T) {
	w, d := entity.NewWorld(entity.WithLimits(entity.Limits{Depth: 50})), diary{}
	end := spawnWith(w, first{d.mail("end")})
	w.PostMessage(crowdOf(w, 1, on(func(self entity.Entity, _ ping) { resend(self) })), ping{})
	w.PostMessage(crowdOf(w, 1, on(func(self entity.Entity, m ping) { self.SendMessage(end.ID(), m) })), ping{7})
	require.Error(t, w.Flush())
	d.expect(t, "end ping{7}")
}

func TestDestroyedIsNeverDropped(t *testing.T) {
	for name, end := range map[string]func(entity.Entity){
		"destroy": entity.Entity.Destroy,
		"remove":  func(e entity.Entity) { component.Remove[first](e) },
	} {
		w, told := entity.NewWorld(entity.WithLimits(entity.Limits{Depth: 20})), 0
		ids := w.SpawnMany(1000)
		component.AddMany(w, ids, func(i int) first {
			return first{on(func(entity.Entity, message.Destroyed) {
				told++
				end(w.Entity(ids[(i+1)%len(ids)]))
			})}
		})
		mustFlush(t, w)
		end(w.Entity(ids[0]))
		mustFlush(t, w)
		assert.Equal(t, len(ids), told, name)
		assert.Zero(t, w.Stats().Components["first"], name)
	}
}

func TestRespawningInDestroyedIsAStorm(t *testing.T) {
	w := entity.NewWorld(entity.WithLimits(entity.Limits{Depth: 20}))
	component.OnRemove(w, func(entity.Entity, *hit) { spawnWith(w, hit{}).Destroy() })
	spawnWith(w, hit{}).Destroy()
	var storm *entity.StormError
	require.ErrorAs(t, w.Flush(), &storm)
	mustFlush(t, w)
	assert.Zero(t, w.Len())
}

func TestFullQueueAndTimersAreErrors(t *testing.T) {
	w, got := entity.NewWorld(entity.WithLimits(entity.Limits{Queue: 5})), 0
	id := crowdOf(w, 1, on(func(entity.Entity, ping) { got++ }))
	for range 8 {
		w.PostMessage(id, ping{})
		w.PostAfter(0, id, ping{})
	}
	var storm *entity.StormError
	require.ErrorAs(t, w.Update(oneFrame), &storm)
	assert.Equal(t, &entity.StormError{Limit: "Queue", Max: 5, Components: []string{"host"}, Messages: []string{"ping"}, Dropped: 6}, storm)
	assert.Equal(t, 10, got)
}

func TestDefaultLimitsPassHeavyTraffic(t *testing.T) {
	const million = 1_000_000
	w, got := entity.NewWorld(), 0
	id := crowdOf(w, million, actor{func(entity.Entity, message.Message) { got++ }})
	driver := spawnWith(w, first{actor{func(self entity.Entity, msg message.Message) {
		switch m := msg.(type) {
		case pong:
			for range million {
				self.PostMessage(id, ping{})
			}
			for range 10 {
				self.Broadcast(ping{})
			}
		case hit:
			if got++; m.Amount > 1 {
				self.PostMessage(self.ID(), hit{m.Amount - 1})
			}
		case int:
			if got++; m > 1 {
				self.SendMessage(self.ID(), m-1)
			}
		}
	}}})
	mustFlush(t, w)
	got = 0
	for _, m := range []message.Message{pong{}, hit{10_000}, 10_000} {
		w.PostMessage(driver.ID(), m)
	}
	runFrames(t, w, 1)
	assert.Equal(t, 11*million+20_000, got)
}
