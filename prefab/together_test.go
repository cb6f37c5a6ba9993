package prefab_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/prefab"
	"github.com/herald-ec/herald/save"
	"github.com/herald-ec/herald/script"
)

const guardScript = `state(range = 1.0, word = "", seen = [], home = nobody, kills = 0)`

func withGuard(t *testing.T) *entity.World {
	w := newWorld(t)
	_, err := script.Load(w, files("guard.star", guardScript), ".")
	require.NoError(t, err)
	return w
}

func requireGuard(t *testing.T, e entity.Entity, want string) {
	t.Helper()
	state, err := json.Marshal(script.StateOf(e, "Guard"))
	require.NoError(t, err)
	require.JSONEq(t, strings.ReplaceAll(want, "POST", prefab.Find(e, "post").ID().String()), string(state))
}

func TestAScriptsStateIsSetLikeAnyFields(t *testing.T) {
	for _, text := range []string{
		`{"Name":"A","Component":{"Guard":{"range":3,"word":"12","seen":[1,2],"home":"post"}},"Children":[{"Name":"post"}]}`,
		`<Entity Name="A"><Component><Guard range="3" word="12" home="post"><seen>1</seen><seen>2</seen></Guard></Component><Child Name="post"/></Entity>`,
	} {
		w := withGuard(t)
		lib, err := prefab.Load(w, fileOf(text))
		require.NoError(t, err)
		requireGuard(t, spawn(t, lib, "A", prefab.Fields("Guard", map[string]int{"kills": 2})), `{"range":3,"word":"12","seen":[1,2],"home":"POST","kills":2}`)
		def, _ := lib.Definition("A")
		requireRoundTrip(t, w, []prefab.Definition{def})
		draft, err := prefab.Draft(w, def)
		require.NoError(t, err)
		requireGuard(t, spawn(t, draft, "A"), `{"range":3,"word":"12","seen":[1,2],"home":"POST","kills":0}`)
	}
	w := withGuard(t)
	assert.ErrorContains(t, prefab.Check(w, fileOf(`{"Name":"A","Component":{"Guard":{"rnage":3}}}`)), `a.json:1:35: prefab "A": Guard: unknown field "rnage"; did you mean "range"?`)
	assert.JSONEq(t, `{"default":1}`, lookUp(t, prefab.Schema(w), componentSchemas+"Guard/properties/range"))
}

func TestASpawnFailsWholeIfAScriptHasLostAField(t *testing.T) {
	w, scripts := newWorld(t), files("guard.star", guardScript)
	code, err := script.Load(w, scripts, ".")
	require.NoError(t, err)
	lib, err := prefab.Load(w, fileOf(`{"Name":"A","Component":"Human","Children":[{"Component":{"Guard":{"kills":3}}}]}`))
	require.NoError(t, err)
	scripts["guard.star"].Data = []byte("state(range = 1.0)")
	require.NoError(t, code.Reload())
	_, err = lib.Spawn("A")
	assert.ErrorContains(t, err, `a.json:1:68: prefab "A/#1": Guard: unknown field "kills"`)
	assert.Zero(t, w.Len())
}

func TestAnInstanceStaysLiveThroughASave(t *testing.T) {
	const text = `{"Name":"A","Component":{"Health":{"HP":1},"Guard":{"range":3,"home":"post"}},"Children":[{"Name":"post"}]}`
	first, fsys := withGuard(t), fileOf(text)
	lib, err := prefab.Load(first, fsys)
	require.NoError(t, err)
	spawn(t, lib, "A", prefab.Live(), prefab.Named("a"), prefab.Fields("Guard", map[string]int{"kills": 2}))
	require.NoError(t, first.Flush())
	var saved bytes.Buffer
	require.NoError(t, save.Write(&saved, first))

	second := withGuard(t)
	lib, err = prefab.Load(second, fsys)
	require.NoError(t, err)
	require.NoError(t, save.Read(&saved, second))
	fsys["a.json"].Data = []byte(strings.NewReplacer("1", "2", "3", "4").Replace(text))
	require.NoError(t, lib.Reload())
	assert.Equal(t, 2, component.Get[Health](second.Find("a")).HP)
	requireGuard(t, second.Find("a"), `{"range":4,"word":"","seen":[],"home":"POST","kills":2}`)
}
