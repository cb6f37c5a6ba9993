package script_test

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/prefab"
	"github.com/herald-ec/herald/script"
)

func (g *game) prefabs(file, text string) (*prefab.Library, error) {
	g.write(file, text)
	return prefab.Load(g.World, g.files, file)
}

func TestPrefabsSetScriptState(t *testing.T) {
	for file, text := range map[string]string{
		"p.json": `[{"Name": "Base", "Component": [{"All": {"on": true, "count": 5, "word": "12", "items": ["a", 2], "home": {"X": 1}}}]},
			{"Name": "Heir", "Extends": "Base", "Component": [{"All": {"count": 0, "speed": 3, "pair": [1], "table": {"k": 1.5}}}]}]`,
		"p.xml": `<Entities><Entity><Name>Base</Name><Component><All>
			<on>true</on><count>5</count><word>12</word><items>a</items><items>2</items><home><X>1</X></home></All></Component></Entity>
			<Entity><Name>Heir</Name><Extends>Base</Extends><Component><All count="0" speed="3">
			<pair><Item>1</Item></pair><table><k>1.5</k></table></All></Component></Entity></Entities>`,
	} {
		t.Run(file, func(t *testing.T) {
			g := start(t, "all.star", everyKind)
			lib, err := g.prefabs(file, text)
			require.NoError(t, err)
			e, err := lib.Spawn("Heir")
			require.NoError(t, err)
			g.expect(e, "All", `{"on":true,"count":0,"speed":3.0,"word":"12","who":"0","items":["a",2],"pair":[1],"seen":[],`+
				`"table":{"k":1.5},"home":{"$struct":{"X":1.0,"owner":{"$entity":"0"}}},"anything":null}`)
		})
	}
}

func TestPrefabFaultsInScriptStateAreLocated(t *testing.T) {
	g := start(t, "all.star", everyKind)
	_, err := g.prefabs("p.json", `{"Name": "P", "Component": [{"All": {
"sped": 1,
"count": "many"}}]}`)
	assert.Regexp(t, `p.json:2:1.*did you mean "speed"`, err)
	assert.Regexp(t, `p.json:3:10.*count: expected a number`, err)
}

func TestScenesGiveScriptsEntitiesByName(t *testing.T) {
	for file, text := range map[string]string{
		"p.json": `{"Name": "Scene", "Children": [{"Name": "gate"},
			{"Name": "guard", "Component": [{"All": {"who": "gate", "items": [{"$entity": "gate"}]}}]}]}`,
		"p.xml": `<Entity><Name>Scene</Name><Children><Entity><Name>gate</Name></Entity><Entity><Name>guard</Name><Component>
			<All who="gate"><items><Item><Entry Key="$entity">gate</Entry></Item></items></All></Component></Entity></Children></Entity>`,
	} {
		g := start(t, "all.star", everyKind)
		lib, err := g.prefabs(file, text)
		require.NoError(t, err)
		for range 2 {
			scene, err := lib.Spawn("Scene")
			require.NoError(t, err)
			children := slices.Collect(scene.Children())
			gate := children[0].ID().String()
			assert.Contains(t, g.state(children[1], "All"), `"who":"`+gate+`","items":[{"$entity":"`+gate+`"}]`, file)
		}
	}
}

func TestScriptsSpawnPrefabs(t *testing.T) {
	g := start(t, "egg.star", "state(size = 1)\ndef on_Created(self): self.emit(Report(self.size))", "nest.star", onPoke(`egg = world.spawn("Egg")
egg.name = "laid"
egg.Health.HP += 1
egg.Egg.size *= 2
world.spawn("Eg")`))
	_, err := g.prefabs("p.json", `{"Name": "Egg", "Component": [{"Egg": {"size": 4}}, {"Health": {"HP": 2}}]}`)
	require.NoError(t, err)
	g.PostMessage(g.spawn("Nest").ID(), Poke{})
	err = g.Flush()
	assert.ErrorIs(t, err, prefab.ErrUnknown)
	assert.Regexp(t, `nest.star:6:16: spawn: .*did you mean "Egg"`, err)
	assert.Equal(t, 3, component.Get[Health](g.Find("laid")).HP)
	assert.Equal(t, []any{8}, g.reports, "Created comes after the spawner's changes")
}

func TestPrefabsFollowAReloadedScript(t *testing.T) {
	g := start(t, "a.star", "state(given = 1, left = 1)")
	lib, err := g.prefabs("p.json", `{"Name": "P", "Component": [{"A": {"given": 5}}]}`)
	require.NoError(t, err)
	_, err = lib.Spawn("P")
	require.NoError(t, err)
	require.NoError(t, g.reload("a.star", "state(added = 3, left = 2, given = 2)"))
	e, err := lib.Spawn("P")
	require.NoError(t, err)
	g.expect(e, "A", `{"added":3,"left":2,"given":5}`)
	assert.Empty(t, script.StateOf(e, "A").Stopped())
}

func TestInstancesOfAPrefabShareNoScriptState(t *testing.T) {
	g := start(t, "a.star", "state(n = 0, items = [], home = struct(X = 0))\n"+onPoke("self.items[0].append(2)\nself.home.X += 1\nself.n += 1"))
	lib, err := g.prefabs("p.json", `{"Name": "P", "Component": [{"A": {"items": [[1]], "home": {"X": 5}}}]}`)
	require.NoError(t, err)
	spawn := func(opts ...prefab.Option) entity.Entity {
		e, err := lib.Spawn("P", opts...)
		require.NoError(t, err)
		return e
	}
	before, poked := spawn(), spawn()
	g.post(poked, Poke{})
	require.NoError(t, script.StateOf(spawn(), "A").Set("n", 7))
	spawn(prefab.Fields("A", map[string]any{"home": map[string]any{"X": 9}}))
	g.expect(poked, "A", `{"n":1,"items":[[1,2]],"home":{"$struct":{"X":6}}}`)
	for _, e := range []entity.Entity{before, spawn()} {
		g.expect(e, "A", `{"n":0,"items":[[1]],"home":{"$struct":{"X":5}}}`)
	}
	assert.Zero(t, testing.AllocsPerRun(100, func() { spawn().Destroy(); _ = g.Flush() }))
}

func TestXMLGivesAScriptABoolAsADigit(t *testing.T) {
	g := start(t, "a.star", `state(on = False, off = True, n = 0, N = "")`)
	lib, err := g.prefabs("p.xml", `<Entity Name="P"><Component><A on="1" off="0" n="1" N="1"/></Component></Entity>`)
	require.NoError(t, err)
	e, err := lib.Spawn("P")
	require.NoError(t, err)
	g.expect(e, "A", `{"on":true,"off":false,"n":1,"N":"1"}`)
}

func TestFieldsKeepsAnEntityWhereAnyValueFits(t *testing.T) {
	g := start(t, "a.star", "state(foe = None, friends = [])")
	lib, err := g.prefabs("p.json", `{"Name": "P"}`)
	require.NoError(t, err)
	other := g.Spawn()
	e, err := lib.Spawn("P", prefab.Fields("A", map[string]any{"foe": other, "friends": []entity.ID{other.ID()}}),
		prefab.Fields("Body", map[string]any{"Extra": other.ID()}))
	require.NoError(t, err)
	g.expect(e, "A", `{"foe":{"$entity":"0v1"},"friends":[{"$entity":"0v1"}]}`)
	assert.Equal(t, other.ID(), component.Get[Body](e).Extra)
}

func TestARefusedPrefabIsTakenOnceItsScriptArrives(t *testing.T) {
	g, dir := start(t, "a.star", "state(old = 1)"), t.TempDir()
	lib, err := g.prefabs("p.json", `{"Name": "P", "Component": "A"}`)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "p.json"), []byte(`{"Name": "P", "Component": {"A": {"added": 5}}}`), 0o600))
	var reports []error
	stop, err := lib.Watch(dir, func(err error) { reports = append(reports, err) })
	require.NoError(t, err)
	defer stop()
	for deadline := time.Now().Add(10 * time.Second); len(reports) == 0 && time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		require.NoError(t, g.Flush())
	}
	require.NoError(t, g.reload("a.star", "state(old = 2)"))
	require.Len(t, reports, 1, "the same fault is reported once")
	require.ErrorContains(t, reports[0], `unknown field "added"`)

	require.NoError(t, g.reload("a.star", "state(added = 0)"))
	assert.Equal(t, []error{nil}, reports[1:])
	e, err := lib.Spawn("P")
	require.NoError(t, err)
	g.expect(e, "A", `{"added":5}`)
}

func TestStateAndMessageShowNothingInternal(t *testing.T) {
	for _, typ := range []reflect.Type{reflect.TypeFor[script.State](), reflect.TypeFor[script.Message]()} {
		for _, f := range reflect.VisibleFields(typ) {
			assert.True(t, !f.IsExported() || f.Name == "Name", "%v.%s", typ, f.Name)
		}
		for m := range reflect.PointerTo(typ).Methods() {
			assert.NotContains(t, m.Type.String(), "tree.", m.Name)
		}
	}
}

func TestALiveInstanceKeepsTheRestOfAStruct(t *testing.T) {
	const text = `{"Name": "P", "Live": true, "Component": {"A": {"n": 2, "at": {"X": 1}}}}`
	g := start(t, "a.star", "state(n = 0, at = struct(X = 0, Y = 0))\n"+onPoke("self.n = 7\nself.at.Y = 7"))
	lib, err := g.prefabs("p.json", text)
	require.NoError(t, err)
	poked, _ := lib.Spawn("P")
	other, _ := lib.Spawn("P")
	g.post(poked, Poke{})
	g.write("p.json", strings.Replace(text, `"X": 1`, `"X": 5`, 1))
	require.NoError(t, lib.Reload())
	g.expect(poked, "A", `{"n":7,"at":{"$struct":{"X":5,"Y":7}}}`)
	g.expect(other, "A", `{"n":2,"at":{"$struct":{"X":5,"Y":0}}}`)
}
