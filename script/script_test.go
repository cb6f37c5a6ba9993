package script_test

import (
	"bytes"
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/lod"
	"github.com/herald-ec/herald/script"
)

const counter = `
state(calls = 0, time = 0.0)
def update(self, dt):
    self.calls += 1
    self.time += dt
`

func TestEachScriptIsATypeAndStateIsPerInstance(t *testing.T) {
	g := start(t, "ai/hit_log.star", `
state(hits = [], by = {})
def on_Damage(self, msg):
    self.hits.append(msg.Amount)
    self.by[str(msg.Amount)] = True
`, "counter.star", counter)
	assert.Equal(t, []string{"Counter", "HitLog"}, g.lib.Names())
	a, b := g.spawn("HitLog", "Counter"), g.spawn("HitLog")
	g.post(a, Damage{1})
	g.post(a, Damage{2})
	g.post(b, Damage{7})
	g.step(2)
	g.expect(a, "HitLog", `{"hits":[1,2],"by":{"1":true,"2":true}}`)
	g.expect(b, "HitLog", `{"hits":[7],"by":{"7":true}}`)
	g.expect(a, "Counter", `{"calls":2,"time":0.04}`)
	assert.Nil(t, script.StateOf(b, "Counter"))
	assert.Nil(t, script.StateOf(b, "Health"))
	assert.Nil(t, script.StateOf(entity.Entity{}, "Counter"))
}

func TestLifecycle(t *testing.T) {
	g := start(t, "life.star", `
def on_Created(self): self.emit(Report("created"))
def on_Detached(self, msg): self.emit(Report("detached"))
def on_Attached(self, msg): self.emit(Report(msg.Away))
def on_Destroyed(self, msg): self.emit(Report([msg.Cause, self.Health.HP, self.alive]))
`)
	e := g.spawn("Health", "Life")
	g.typeNamed("Life").Detach(e)
	g.step(25)
	g.typeNamed("Life").Attach(e)
	e.Destroy()
	g.step(1)
	assert.Equal(t, []any{"created", "detached", 0.5, []any{"entity destroyed", 10, false}}, g.reports)
}

func TestSpec(t *testing.T) {
	t.Run("order, replace and consume", func(t *testing.T) {
		g := start(t, "armour.star", `
spec(order = -1)
def on_Damage(self, msg):
    if msg.Amount < 2:
        self.consume()
    else:
        self.replace(Damage(Amount = msg.Amount // 2))
`)
		e := g.spawn("Health", "Armour")
		g.post(e, Damage{1})
		g.post(e, Damage{8})
		assert.Equal(t, 6, component.Get[Health](e).HP)
	})
	t.Run("every and while_paused", func(t *testing.T) {
		g := start(t, "slow.star", counter+"spec(every = 5)", "menu.star", counter+"spec(while_paused = True)")
		e := g.spawn("Slow", "Menu")
		g.step(20)
		g.SetPaused(true)
		g.step(10)
		assert.Contains(t, g.state(e, "Slow"), `"calls":4,`)
		assert.Contains(t, g.state(e, "Menu"), `"calls":30,`)
	})
	t.Run("requires", func(t *testing.T) {
		g := start(t, "a.star", `spec(requires = ["Health", "B"])`, "b.star", "#")
		whole, lacking := g.spawn("A", "B", "Health"), g.spawn("A", "Health")
		var missing *entity.RequiresError
		require.ErrorAs(t, g.Flush(), &missing)
		assert.Equal(t, "B", missing.Missing)
		assert.NotNil(t, script.StateOf(whole, "A"))
		assert.Nil(t, script.StateOf(lacking, "A"))
	})
	t.Run("while detached", func(t *testing.T) {
		g := start(t, "ear.star", `
spec(deliver_detached = ["Poke"], hold_detached = ["Damage"])
def on_Poke(self): self.emit(Report("poke"))
def on_Damage(self): self.emit(Report("damage"))
def on_Score(self): self.emit(Report("score"))
`)
		e := g.spawn("Ear")
		g.typeNamed("Ear").Detach(e)
		g.post(e, Damage{})
		g.post(e, Score(1))
		g.post(e, Poke{})
		g.typeNamed("Ear").Attach(e)
		g.step(1)
		assert.Equal(t, []any{"poke", "damage"}, g.reports)
	})
}

func TestLevelsOfDetailApplyToScripts(t *testing.T) {
	g := start(t, "counter.star", counter)
	near, far := g.spawn("Counter"), g.spawn("Counter")
	group, err := lod.New(g.World, lod.Config{
		Name:     "crowd",
		Levels:   []lod.Level{{Within: 10}, {Rules: []lod.Rule{lod.DetachType(g.typeNamed("Counter"))}}},
		Distance: func(e entity.Entity) float64 { return map[bool]float64{true: 1, false: 99}[e == near] },
	})
	require.NoError(t, err)
	group.Add(near)
	group.Add(far)
	g.step(2)
	before := g.state(far, "Counter")
	g.step(8)
	assert.Contains(t, g.state(near, "Counter"), `"calls":10,`)
	assert.Equal(t, before, g.state(far, "Counter"))
}

func TestEntities(t *testing.T) {
	g, e, err := poke(t, "", `self.name = "chief"
child = world.spawn()
child.parent = self
child.add("Health", HP = 3).HP += 1
child.add("Body")
child.detach("Body")
child.set_every("Health", 3)
self.emit(Report([
    world.find("chief") == self, self == world.find("chief"), child.parent == self, self.children == (child,),
    self.parent == nobody, not world.find("nope"), {self: True}[world.find("chief")], self != child,
    child.get("Probe") == None, not hasattr(child, "Probe"), not child.attached("Body"), child.attached("Health"),
    world.all("Body") == [self], child.attach("Body"), child.remove("Body"), not child.remove("Body"),
    child.Health.HP == 4, sorted([child, self]) == [self, child],
]))
gone = world.spawn()
gone.destroy()
self.emit(Report([not gone, not gone.alive, gone.add("Health") == None, gone.name == ""]))`)
	require.NoError(t, err)
	require.Len(t, g.reports, 2)
	for _, report := range g.reports {
		for i, check := range report.([]any) {
			assert.Equal(t, true, check, "check %d", i)
		}
	}
	assert.Equal(t, "chief", e.Name())
	assert.Equal(t, 2, g.Len())
}

func TestEntityIDsPassThroughExactly(t *testing.T) {
	g := start(t, "probe.star", "state(kept = nobody)\n"+onPoke(`self.kept = self.Body.Foe
self.Body.Extra = [self.kept]
self.Body.Big = self.kept.id`))
	const id = entity.ID(1<<64 - 3) // a float64 would round it
	e := g.spawn("Body", "Probe")
	component.Get[Body](e).Foe = id
	g.post(e, Poke{})
	assert.Equal(t, []any{id}, component.Get[Body](e).Extra)
	assert.Equal(t, uint64(id), component.Get[Body](e).Big)
	var kept entity.ID
	require.NoError(t, script.StateOf(e, "Probe").Get("kept", &kept))
	assert.Equal(t, id, kept)
}

func TestDestroyingSelfLetsTheCallFinish(t *testing.T) {
	g := start(t, "coin.star", `
state(notes = [])
def on_Poke(self):
    self.notes.append("poked")
    self.destroy()
    self.emit(Report(self.notes))
def on_Destroyed(self):
    self.notes.append("destroyed")
`)
	e := g.spawn("Coin")
	g.post(e, Poke{})
	assert.False(t, e.Alive())
	assert.Equal(t, []any{[]any{"poked", "destroyed"}}, g.reports)
}

func TestWorldClockAndSingletons(t *testing.T) {
	g := start(t, "probe.star", onPoke(`world.singleton("Vec").X += 2
self.emit(Report([world.now, world.frame, world.paused]))`))
	camera := component.Singleton[Vec](g.World)
	require.NoError(t, g.Update(1500*time.Millisecond))
	g.post(g.spawn("Probe"), Poke{})
	assert.Equal(t, []any{[]any{1.5, 1, false}}, g.reports)
	assert.Equal(t, Vec{X: 2}, *camera)
}

func TestNoiseIsEvenAndRepeatable(t *testing.T) {
	g, _, err := poke(t, "", `tenths = [0] * 10
for i in range(2000):
    tenths[int(noise(self, i) * 10)] += 1
self.emit(Report(tenths))
self.emit(Report(noise(self, 1) == noise(self, 1) and noise(1, 23) != noise(12, 3)))`)
	require.NoError(t, err)
	for _, count := range g.reports[0].([]any) {
		assert.InDelta(t, 200, count, 50)
	}
	assert.Equal(t, true, g.reports[1])
}

func TestPrintGoesToTheLogAsText(t *testing.T) {
	var out bytes.Buffer
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&out, nil)))
	_, _, err := poke(t, "", `print("one\ntwo", self.Health)`)
	require.NoError(t, err)
	assert.Contains(t, out.String(), `text="one\ntwo Health(HP=10)" at=probe.star:2:10 entity=0v1`)
}

func TestModulesShareFunctionsAndMessages(t *testing.T) {
	g := start(t, "_util.star", `
message("Ping", n = 1)
def double(x): return 2 * x
`, "ai/probe.star", `load("../_util.star", "double")`+"\n"+onPoke("self.emit(Report(double(Ping().n)))"))
	assert.Equal(t, []string{"Probe"}, g.lib.Names())
	g.post(g.spawn("Probe"), Poke{})
	assert.Equal(t, []any{2}, g.reports)
}
