package prefab_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/message"
	"github.com/herald-ec/herald/prefab"
)

// editable loads a text, and returns a function that replaces parts of it and reloads.
func editable(t *testing.T, text string) (*entity.World, *prefab.Library, func(oldNew ...string) error) {
	w, fsys := newWorld(t), fileOf(text)
	lib, err := prefab.Load(w, fsys)
	require.NoError(t, err)
	return w, lib, func(oldNew ...string) error {
		text = strings.NewReplacer(oldNew...).Replace(text)
		fsys["a.json"].Data = []byte(text)
		return lib.Reload()
	}
}

func TestOnlyLiveInstancesTakeOnlyTheChangedFields(t *testing.T) {
	_, lib, edit := editable(t, `[{"Name":"Orc","Extends":"Base"},{"Name":"Base","Component":[{"Health":{"HP":9,"Loot":["axe"]}},
		{"Chest":{"At":{"X":1,"Y":1},"Home":{"X":1,"Y":1},"Stock":{"kept":1,"gone":1,"more":1},"Wait":"1s","Gold":1}}]}]`)
	plain, a, b := spawn(t, lib, "Orc"), spawn(t, lib, "Orc", prefab.Live()), spawn(t, lib, "Orc", prefab.Live())
	chest := component.Get[Chest](a)
	component.Get[Health](a).HP, chest.At.Y, chest.Home.Y, chest.Stock["kept"], chest.Stock["found"] = 3, 7, 7, 7, 7

	require.NoError(t, edit(`"axe"`, `"bow"`, `"X":1`, `"X":2`, `"gone":1,"more":1`, `"more":2,"new":2`, `,"Wait":"1s"`, ``, `"Gold":1`, `"Gold":2`))
	assert.Equal(t, &Health{9, []string{"axe"}}, component.Get[Health](plain))
	assert.Equal(t, &Health{9, []string{"bow"}}, component.Get[Health](spawn(t, lib, "Orc")))
	assert.Equal(t, &Health{3, []string{"bow"}}, component.Get[Health](a))
	assert.Equal(t, "2", chest.Gold.String())
	assert.Equal(t, &Chest{At: Position{2, 7}, Home: &Position{2, 7}, Gold: chest.Gold,
		Stock: map[string]int{"kept": 7, "found": 7, "more": 2, "new": 2}}, chest)
	component.Get[Health](a).Loot[0] = "stick"
	assert.Equal(t, []string{"bow"}, component.Get[Health](b).Loot)
}

func TestLiveInstancesFollowTheComponentList(t *testing.T) {
	w, lib, edit := editable(t, `{"Name":"Orc","Live":true,"Component":["Human",{"Brain":{}},{"Position":{"X":1}}]}`)
	orc := spawn(t, lib, "Orc", prefab.Without[Position]())
	require.NoError(t, w.Flush())
	require.NoError(t, edit(`"Human"`, `{"Health":{"HP":2}}`, `{"Brain":{}`, `{"Brain":{},"Every":3,"Detached":true`, `"X":1`, `"X":2`))
	assert.Equal(t, []string{"Health", "Brain", "prefab:live"}, typesOf(orc))
	assert.Equal(t, 2, component.Get[Health](orc).HP)
	require.NoError(t, edit(`"Detached":true`, `"Detached":false`))
	assert.Equal(t, []message.Message{message.Created{}, message.Detached{}, message.Attached{}}, component.Get[Brain](orc).Heard)
	assert.Equal(t, 3, infoOf(orc, "Brain").Every)

	require.NoError(t, edit(`"Live":true`, `"Live":false`, `"HP":2`, `"HP":3`))
	assert.Equal(t, 2, component.Get[Health](orc).HP)
	require.NoError(t, edit(`"Orc"`, `"Renamed"`))
	assert.True(t, orc.Alive())
}

func TestALiveSceneKeepsItsOverridesAndItsOwnReferences(t *testing.T) {
	_, lib, edit := editable(t, strings.Replace(campJSON, `{"Name":"Tower",`, `{"Name":"Tower","Live":true,`, 1))
	first, second := spawn(t, lib, "Camp"), spawn(t, lib, "Camp")
	prefab.Find(first, "north/gun").Destroy()
	require.NoError(t, edit(`"HP":5`, `"HP":6`, `"south/gun"`, `"south"`, `{"Name":"north"`, `{"Name":"new"},{"Name":"north"`))
	assert.Equal(t, 6, component.Get[Health](prefab.Find(second, "north/gun")).HP)
	for _, camp := range []entity.Entity{first, second} {
		assert.Equal(t, 1, component.Get[Health](prefab.Find(camp, "south/gun")).HP)
		assert.Equal(t, []entity.ID{prefab.Find(camp, "south").ID(), camp.ID()}, component.Get[Aim](prefab.Find(camp, "north")).Route)
	}
}

func TestABrokenEditChangesNothing(t *testing.T) {
	_, lib, edit := editable(t, `{"Name":"Orc","Live":true,"Component":["Human",{"Health":{"HP":9}}]}`)
	orc := spawn(t, lib, "Orc")
	assert.ErrorContains(t, edit("9", "1", "Human", "Humna"), `did you mean "Human"?`)
	assert.Equal(t, 9, component.Get[Health](orc).HP)
	assert.Equal(t, 9, component.Get[Health](spawn(t, lib, "Orc")).HP)
	require.NoError(t, edit("Humna", "Human"))
	assert.Equal(t, 1, component.Get[Health](orc).HP)
}

// await flushes until done, and returns the first error that a flush gave.
func await(t *testing.T, w *entity.World, done func() bool) error {
	t.Helper()
	for end := time.Now().Add(10 * time.Second); !done(); time.Sleep(2 * time.Millisecond) {
		require.True(t, time.Now().Before(end), "nothing happened")
		if err := w.Flush(); err != nil {
			return err
		}
	}
	return nil
}

func saveByRename(t *testing.T, dir, name, text string) {
	temp := filepath.Join(dir, ".saving")
	require.NoError(t, os.WriteFile(temp, []byte(text), 0o644))
	require.NoError(t, os.Rename(temp, filepath.Join(dir, name)))
}

func TestWatch(t *testing.T) {
	const text = `{"Name":"Orc","Live":true,"Component":{"Health":{"HP":9}}}`
	w, lib := load(t, text)
	dir, orc := t.TempDir(), spawn(t, lib, "Orc")
	var reports []error
	after := func(name, text string) error {
		saveByRename(t, dir, name, text)
		n := len(reports)
		require.NoError(t, await(t, w, func() bool { return len(reports) > n }))
		return reports[n]
	}
	saveByRename(t, dir, "a.json", text)
	stop, err := lib.Watch(dir, func(err error) { reports = append(reports, err) })
	require.NoError(t, err)
	defer stop()

	require.NoError(t, after("a.json", strings.Replace(text, "9", "8", 1)))
	assert.Equal(t, 8, component.Get[Health](orc).HP)
	assert.ErrorContains(t, after("a.json", `{"Name":"Orc",`), "a.json:1:15: the text ends too early")
	assert.Equal(t, 8, component.Get[Health](spawn(t, lib, "Orc")).HP)
	require.NoError(t, after("a.json", text))
	assert.Equal(t, 9, component.Get[Health](orc).HP)

	type Wings struct{}
	assert.ErrorContains(t, after("b.XML", `<Entity Name="Bat" Component="Wings"/>`), `unknown component "Wings"`)
	component.Register[Wings](w)
	require.NoError(t, after("wings.star", ""))
	assert.Equal(t, []string{"Orc", "Bat"}, lib.Names())
	assert.Len(t, reports, 5)
}

func TestWithoutAReportFunctionTheHostGetsTheError(t *testing.T) {
	w, lib := load(t, `{"Name":"Orc"}`)
	dir := t.TempDir()
	_, err := lib.Watch(filepath.Join(dir, "missing"), nil)
	assert.ErrorIs(t, err, os.ErrNotExist)
	saveByRename(t, dir, "a.json", `{"Naem":"Orc"}`)
	stop, err := lib.Watch(dir, nil)
	require.NoError(t, err)
	defer stop()
	var failed *prefab.Error
	assert.ErrorAs(t, await(t, w, func() bool { return false }), &failed)
}

// colour reads itself from text, and cannot write itself.
type colour struct{ name string }

func (c *colour) UnmarshalText(text []byte) error { c.name = string(text); return nil }

func TestAReloadSeesHiddenChangesAndIgnoresDefaultsThatVary(t *testing.T) {
	type Flag struct {
		Serial  int
		Wind    float64
		Stripes []colour
	}
	w, serial := newWorld(t), 0
	component.Register[Flag](w, component.WithDefaults(func(f *Flag) { serial++; f.Serial = serial }))
	fsys := fileOf(`{"Name":"A","Live":true,"Component":{"Flag":{"Wind":"NaN","Stripes":["red"]}}}`)
	lib, err := prefab.Load(w, fsys)
	require.NoError(t, err)
	flag := component.Get[Flag](spawn(t, lib, "A"))
	flag.Serial, flag.Wind = -1, 3
	fsys["a.json"].Data = []byte(strings.Replace(string(fsys["a.json"].Data), "red", "blue", 1))
	require.NoError(t, lib.Reload())
	assert.Equal(t, &Flag{-1, 3, []colour{{"blue"}}}, flag)
}
