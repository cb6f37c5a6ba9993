package script_test

import (
	"encoding/json"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/message"
	"github.com/herald-ec/herald/script"
)

func TestEveryRoute(t *testing.T) {
	g := start(t, "probe.star", onPoke(`other = world.find("other")
self.post(other, Damage(1))
self.emit(Report([self.send(other, Damage(2)), self.send(nobody, Damage(3))]))
self.broadcast(Damage(4))
self.post_up(Damage(5))
self.post_down(Damage(6))
self.emit(Damage(7))
self.post_after(0.1, other, Damage(8))
world.cancel(self.post_after("50ms", other, Damage(9)))`))
	routes := map[int]entity.Route{}
	e, other := g.spawn("Probe"), g.spawn("Health")
	other.SetName("other")
	entity.Listen(g.World, func(env entity.Envelope, d Damage) {
		routes[d.Amount] = env.Route
		assert.Equal(t, e.ID(), env.From)
	})
	g.post(e, Poke{})
	g.step(4)
	assert.NotContains(t, routes, 8)
	g.step(1)
	assert.Equal(t, map[int]entity.Route{
		1: entity.RoutePost, 2: entity.RouteSend, 3: entity.RouteSend, 4: entity.RouteBroadcast,
		5: entity.RouteUp, 6: entity.RouteDown, 7: entity.RouteEmit, 8: entity.RouteTimer,
	}, routes)
	assert.Equal(t, 10-1-2-4-8, component.Get[Health](other).HP)
	assert.Equal(t, []any{[]any{true, false}}, g.reports)
}

func TestPointerMessagesCarryAnswersBothWays(t *testing.T) {
	g := start(t, "oracle.star", "def on_Query(self, msg): msg.HP = 42", "probe.star", onPoke(`q = Query()
self.send(self, q)
self.send(self, FIXED)
self.emit(Report([q.HP, FIXED.HP]))`)+"FIXED = Query(HP = 1)")
	var q Query
	assert.True(t, g.SendMessage(g.spawn("Oracle").ID(), &q))
	assert.Equal(t, 42, q.HP)
	g.post(g.spawn("Health", "Probe"), Poke{})
	assert.Equal(t, []any{[]any{10, 1}}, g.reports, "a constant is sent as a copy")
}

func TestMessageThatIsNoStruct(t *testing.T) {
	g := start(t, "doubler.star", "def on_Score(self, msg): self.emit(Score(msg.value * 2))")
	var heard []Score
	entity.Listen(g.World, func(_ entity.Envelope, s Score) { heard = append(heard, s) })
	g.post(g.spawn("Doubler"), Score(4))
	assert.Equal(t, []Score{4, 8}, heard)
}

func TestPostedMessageDoesNotChangeAfterwards(t *testing.T) {
	g, _, err := poke(t, `
message("Note", items = [])
def on_Note(self, msg): self.emit(Report(msg.items))`, `items = [1]
r = Report(items)
self.emit(r)
self.post(self, Note(items))
items.append(2)
r.Value = 3`)
	require.NoError(t, err)
	assert.Equal(t, []any{[]any{1}, []any{1}}, g.reports)
}

type Order struct {
	To   *Vec
	From Vec
}

func TestPartsOfAMessageAreNoHiddenState(t *testing.T) {
	g := prepare(t, "probe.star", "FROM = Order().From\n"+onPoke(`order = Order(To = (1, 2))
self.emit(order)
order.To.X = 9
FROM.X += 1`))
	entity.RegisterMessage[Order](g.World, "")
	var heard Vec
	entity.Listen(g.World, func(_ entity.Envelope, o Order) { heard = *o.To })
	_, err := script.Load(g.World, g.files)
	require.NoError(t, err)
	g.PostMessage(g.spawn("Probe").ID(), Poke{})
	assert.ErrorContains(t, g.Flush(), "probe.star:6:9: cannot set Vec.X")
	assert.Equal(t, Vec{1, 2}, heard)
}

type Siren struct{ Heard []string }

func (*Siren) Spec() component.Spec {
	return component.Spec{Handles: message.Types(script.Message{Name: "Alarm"})}
}

func (s *Siren) HandleMessage(_ entity.Entity, msg message.Message) {
	if m, ok := msg.(script.Message); ok {
		s.Heard = append(s.Heard, m.String())
	}
}

func TestScriptsDefineMessagesForEachOtherAndForGo(t *testing.T) {
	g := prepare(t,
		"a.star", `def on_Alarm(self, msg): self.emit(Report([msg.level, msg.by, self.sender]))`,
		"b.star", `message("Alarm", level = 1, by = nobody)
message("AllClear")
`+onPoke("self.broadcast(Alarm(by = self))\nself.broadcast(AllClear())"))
	component.Register[Siren](g.World)
	_, err := script.Load(g.World, g.files)
	require.NoError(t, err)
	a, b := g.spawn("A", "Siren"), g.spawn("B")
	g.post(b, Poke{})
	assert.Equal(t, []string{"Alarm(level=1, by=1v1)"}, component.Get[Siren](a).Heard, "each name is a type of its own")

	alarm, err := script.NewMessage(g.World, "Alarm", map[string]any{"level": 3})
	require.NoError(t, err)
	g.post(a, alarm)
	g.post(a, script.Message{Name: "Alarm"})
	none := entity.ID(0)
	assert.Equal(t, []any{[]any{1, b.ID(), b.ID()}, []any{3, none, none}, []any{1, none, none}}, g.reports)

	changed := alarm
	require.NoError(t, json.Unmarshal([]byte(`{"level": 4}`), &changed))
	assert.Equal(t, "Alarm(level=3, by=nobody) Alarm(level=4, by=nobody)", alarm.String()+" "+changed.String())
}

func TestNewMessageChecksItsInput(t *testing.T) {
	g := start(t, "a.star", `message("Alarm", level = 1)`)
	_, err := script.NewMessage(g.World, "Alram", nil)
	assert.EqualError(t, err, `script: no script defines a message "Alram"; did you mean Alarm?`)
	_, err = script.NewMessage(g.World, "Alarm", map[string]any{"levl": 1})
	assert.EqualError(t, err, `script: Alarm has no field "levl"; did you mean level?`)
	_, err = script.NewMessage(g.World, "Alarm", map[string]any{"level": "high"})
	assert.EqualError(t, err, `script: Alarm.level: want a number, as its default is, got a string`)
}

func TestLibrariesOfOneWorldShareMessages(t *testing.T) {
	g := start(t, "a.star", `message("Alarm", level = 1)`+"\n"+onPoke("self.post(self, Alarm(5))"))
	_, err := script.Load(g.World, fstest.MapFS{"b.star": {Data: []byte("def on_Alarm(self, msg): self.emit(Report(msg.level))")}})
	require.NoError(t, err)
	g.post(g.spawn("A", "B"), Poke{})
	assert.Equal(t, []any{5}, g.reports)

	_, err = script.Load(g.World, fstest.MapFS{"c.star": {Data: []byte(`message("Alarm")`)}})
	assert.ErrorContains(t, err, "c.star:1:1: the message Alarm is already defined at a.star:1:1")
}

func TestHandlerMayBeEnteredAgainThroughASend(t *testing.T) {
	g := start(t, "echo.star", `
state(seen = [])
def on_Damage(self, msg):
    seen = self.seen
    if msg.Amount > 0:
        self.send(self, Damage(msg.Amount - 1))
    seen.append(msg.Amount)
`)
	e := g.spawn("Echo")
	g.post(e, Damage{3})
	g.expect(e, "Echo", `{"seen":[0,1,2,3]}`)
}

func TestLoopOfSendsIsAStorm(t *testing.T) {
	g := prepare(t, "echo.star", onPoke("self.send(self, Poke())"))
	g.World = entity.NewWorld(entity.WithLimits(entity.Limits{Depth: 500}))
	entity.RegisterMessage[Poke](g.World, "")
	_, err := script.Load(g.World, g.files)
	require.NoError(t, err)
	g.PostMessage(g.spawn("Echo").ID(), Poke{})
	var storm *entity.StormError
	require.ErrorAs(t, g.Flush(), &storm)
	assert.Contains(t, storm.Error(), "Echo")
	g.step(1)
}

func TestUnhandledMessageIsADeadLetter(t *testing.T) {
	g := start(t, "counter.star", counter)
	assert.False(t, g.SendMessage(g.spawn("Counter").ID(), Poke{}))
}
