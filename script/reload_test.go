package script_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/script"
)

func TestReloadKeepsStateByName(t *testing.T) {
	g := start(t, "a.star", "state(gone = 1, kept = 1, untouched = 1, widened = 1, retyped = 1)\n"+onPoke("self.kept += 1"))
	e, template := g.spawn("A"), newState(g, "A")
	require.NoError(t, template.Set("kept", 50))
	g.post(e, Poke{})
	require.NoError(t, g.reload("a.star",
		"state(added = [], retyped = 'x', widened = 9.0, untouched = 9, kept = 9)\n"+onPoke("self.kept += 10")))
	late := g.Spawn()
	g.typeNamed("A").Add(late, template)
	g.post(e, Poke{})
	g.post(late, Poke{})
	g.expect(e, "A", `{"added":[],"retyped":"x","widened":1.0,"untouched":1,"kept":12}`)
	g.expect(late, "A", `{"added":[],"retyped":"x","widened":9.0,"untouched":9,"kept":60}`) // made before the reload
}

func TestReloadRevivesStoppedInstances(t *testing.T) {
	g := start(t, "a.star", "state(n = 0)\ndef update(self, dt):\n  self.n += 1\n  fail('oops')")
	e, parked := g.spawn("A"), g.spawn("A")
	require.Error(t, g.Update(frame))
	g.typeNamed("A").Detach(parked)
	require.NoError(t, g.reload("a.star", "state(n = 0)\ndef update(self, dt): self.n += 1"))
	g.step(2)
	g.expect(e, "A", `{"n":3}`)
	g.expect(parked, "A", `{"n":1}`)
}

func TestBrokenReloadChangesNothing(t *testing.T) {
	g := start(t, "counter.star", counter, "b.star", `message("Alarm", level = 1)`)
	e := g.spawn("Counter")
	assert.ErrorContains(t, g.reload("b.star", `message("Alarm", level = 2)`, "c.star", "#", "counter.star", "nope"), "counter.star:1:1")
	g.step(1)
	g.expect(e, "Counter", `{"calls":1,"time":0.02}`)
	assert.Equal(t, []string{"B", "Counter"}, g.lib.Names())
	alarm, err := script.NewMessage(g.World, "Alarm", nil)
	require.NoError(t, err)
	assert.Equal(t, "Alarm(level=1)", alarm.String())
}

func TestReloadChangesHandlersUpdateAndOrder(t *testing.T) {
	g := start(t, "a.star", onPoke("pass"))
	e := g.spawn("Health", "A")
	g.step(5)
	require.NoError(t, g.reload("a.star", counter+"spec(order = -1)\ndef on_Damage(self): self.consume()", "b.star", "#"))
	assert.False(t, g.SendMessage(e.ID(), Poke{}))
	g.post(e, Damage{3})
	g.step(1)
	assert.Equal(t, 10, component.Get[Health](e).HP)
	g.expect(e, "A", `{"calls":1,"time":0.02}`)

	delete(g.files, "a.star")
	require.NoError(t, g.reload())
	g.step(1)
	assert.Equal(t, []string{"A", "B"}, g.lib.Names())
	assert.Contains(t, g.state(e, "A"), `"calls":2`, "a type outlives its file")
}

func TestReloadChangesTheRate(t *testing.T) {
	g := start(t, "a.star", counter+"spec(every = 2)")
	plain, own := g.spawn("A"), g.spawn("A")
	g.typeNamed("A").SetEvery(own, 7)
	for _, every := range []string{"5", "3", "2"} {
		require.NoError(t, g.reload("a.star", counter+"spec(every = "+every+")"))
		late := g.spawn("A")
		g.step(1)
		want := int(every[0] - '0')
		assert.Equal(t, []int{want, want, 7}, []int{plain.Components()[0].Every, late.Components()[0].Every, own.Components()[0].Every})
	}
	assert.ErrorContains(t, g.reload("a.star", "spec(while_paused = True)"), "while_paused cannot change")
}

func TestWaitingMessagesFollowAReload(t *testing.T) {
	g := start(t, "a.star", `message("Alarm", gone = 0, level = 1)`+"\n"+onPoke("self.post_after(0, self, Alarm(level = 5))"))
	g.post(g.spawn("A"), Poke{})
	require.NoError(t, g.reload("a.star", `message("Alarm", level = 2, loud = True)
def on_Alarm(self, msg): self.emit(Report(str(msg)))`))
	g.step(1)
	assert.Equal(t, []any{"Alarm(level=5, loud=True)"}, g.reports)
}

func TestReloadInsideAHandlerPanics(t *testing.T) {
	g := start(t, "a.star", "#")
	entity.Listen(g.World, func(entity.Envelope, Poke) { _ = g.lib.Reload() })
	assert.Panics(t, func() { g.SendMessage(g.Spawn().ID(), Poke{}) })
}

func TestWatchTakesOverFromEmbeddedFiles(t *testing.T) {
	version := func(n string) string {
		return "state(v = 0, frames = 0)\ndef update(self, dt):\n  self.frames += 1\n  self.v = " + n
	}
	g, dir := start(t, "s/a.star", version("1")), t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(dir, "s"), 0o700))
	save := func(text string) { // by rename, as editors do
		require.NoError(t, os.WriteFile(filepath.Join(dir, "s", "a.tmp"), []byte(text), 0o600))
		require.NoError(t, os.Rename(filepath.Join(dir, "s", "a.tmp"), filepath.Join(dir, "s", "a.star")))
	}
	e, frames := g.spawn("A"), 0
	await := func(done func(v int, err error) bool) {
		t.Helper()
		for deadline := time.Now().Add(10 * time.Second); time.Now().Before(deadline); time.Sleep(2 * time.Millisecond) {
			var v int
			err := g.Update(frame)
			frames++
			require.NoError(t, script.StateOf(e, "A").Get("v", &v))
			if done(v, err) {
				return
			}
		}
		t.Fatal("the edit did not arrive")
	}
	save(version("2"))
	stop, err := g.lib.Watch(dir, nil)
	require.NoError(t, err)
	await(func(v int, _ error) bool { return v == 2 })
	save(version("("))
	await(func(v int, err error) bool {
		return err != nil && assert.ErrorContains(t, err, "s/a.star:4") && assert.Equal(t, 2, v)
	})
	stop()

	var reports []error
	stop, err = g.lib.Watch(dir, func(err error) { reports = append(reports, err) })
	require.NoError(t, err)
	defer stop()
	await(func(_ int, err error) bool { return assert.NoError(t, err) && len(reports) == 1 })
	save(version("3"))
	await(func(v int, _ error) bool { return v == 3 })
	assert.Error(t, reports[0])
	assert.Equal(t, []error{nil}, reports[1:])

	var counted int
	require.NoError(t, script.StateOf(e, "A").Get("frames", &counted))
	assert.Equal(t, frames, counted)
	_, err = g.lib.Watch(filepath.Join(dir, "missing"), nil)
	assert.ErrorIs(t, err, os.ErrNotExist)
}
