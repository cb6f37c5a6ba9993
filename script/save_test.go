package script_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/save"
	"github.com/herald-ec/herald/script"
)

// colony grows, gossips by timers, dies off, and now and then fails.
const colony = `
state(age = 0.0, heard = {}, next = None)
spec(every = 3)
message("Gossip", about = nobody, trail = [])

def on_Created(self):
    self.next = self.post_after(0.1, self, Gossip(self))

def on_Gossip(self, msg):
    self.heard[msg.about] = (len(msg.trail), self.age)
    everyone = world.all("Ant")
    other = everyone[int(noise(self, world.frame) * len(everyone))]
    self.next = self.post_after(0.07, other, Gossip(self, (msg.trail + [msg.about])[-3:]))

def update(self, dt):
    self.age += dt
    luck = noise(world.frame, self)
    if luck < 0.06:
        world.spawn().add("Ant")
    elif luck < 0.08 and self.id & 0xFFFFFFFF:
        self.destroy()
    elif luck < 0.09:
        fail("bad luck")
`

func (g *game) saved() []byte {
	var out bytes.Buffer
	require.NoError(g, save.Write(&out, g.World))
	return out.Bytes()
}

func TestRestoredScriptsGoOnExactly(t *testing.T) {
	original, restored := start(t, "ant.star", colony), start(t, "ant.star", colony)
	for range 12 {
		original.spawn("Ant")
	}
	for range 60 {
		_ = original.Update(frame)
	}
	midway := original.saved()
	require.Contains(t, string(midway), "$stopped")
	require.Contains(t, string(midway), "Gossip")
	require.NoError(t, save.Read(bytes.NewReader(midway), restored.World))
	for range 100 {
		assert.Equal(t, original.Update(frame) == nil, restored.Update(frame) == nil)
	}
	assert.Equal(t, string(original.saved()), string(restored.saved()))
	assert.NotEqual(t, midway, original.saved())
}

func TestMergeRemapsStateAndMessages(t *testing.T) {
	const text = `state(friends = {}, timer = None)
message("Hello", to = [])
def on_Created(self):
    self.friends[self] = True
    self.timer = self.post_after(1, self, Poke())
    self.post_after(0, self, Hello([self]))
def on_Hello(self, msg):
    self.emit(Report([msg.to == [self], self.friends == {self: True}, world.cancel(self.timer)]))
`
	g := start(t, "a.star", text)
	g.spawn("A")
	require.NoError(t, g.Flush())
	saved := g.saved()
	for range 2 {
		_, err := save.Merge(bytes.NewReader(saved), g.World)
		require.NoError(t, err)
	}
	g.step(1)
	linked := []any{true, true, true}
	assert.Equal(t, []any{linked, linked, linked}, g.reports)
}

func TestScriptsHearOfSaves(t *testing.T) {
	const text = "state(log = [])\ndef on_Saving(self): self.log.append('saving')\ndef on_Restored(self): self.log.append('restored')"
	begin := func() *game {
		g := prepare(t, "a.star", text)
		entity.RegisterMessage[save.Saving](g.World, "")
		_, err := script.Load(g.World, g.files)
		require.NoError(t, err)
		return g
	}
	original, restored := begin(), begin()
	id := original.spawn("A").ID()
	original.step(1)
	require.NoError(t, save.Read(bytes.NewReader(original.saved()), restored.World))
	restored.step(1)
	restored.expect(restored.Entity(id), "A", `{"log":["saving","restored"]}`)
}

func TestTraceGivesTheLineOfScriptThatPosted(t *testing.T) {
	g := start(t, "ai/probe.star", onPoke("pass\nself.post(self, Damage(1))"))
	trace := g.StartTrace(16)
	g.post(g.spawn("Health", "Probe"), Poke{})
	sites := map[string]string{}
	for r := range trace.Latest() {
		sites[r.Type] = r.Site
	}
	assert.Equal(t, "ai/probe.star:3", sites["Damage"])
}
