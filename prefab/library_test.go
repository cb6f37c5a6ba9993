package prefab_test

import (
	"math"
	"math/big"
	"net/netip"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/lod"
	"github.com/herald-ec/herald/message"
	"github.com/herald-ec/herald/prefab"
)

func TestTheSmallestPrefab(t *testing.T) {
	eachFormat(t, `{"Name":"Player","Component":["Human","Player"]}`,
		`<Entity><Name>Player</Name><Component>Human</Component><Component>Player</Component></Entity>`,
		func(t *testing.T, _ *entity.World, lib *prefab.Library) {
			assert.Equal(t, []string{"Human", "Player"}, typesOf(spawn(t, lib, "Player")))
		})
}

func TestOnlyAbsentFieldsInherit(t *testing.T) {
	eachFormat(t, `[{"Name":"Orc","Component":["Human",{"Health":{"HP":9,"Loot":["axe"]}}]},
		{"Name":"Ghost","Extends":"Orc","Component":[{"Health":{"HP":0}}]}]`,
		`<Entities><Entity Name="Orc"><Component>Human</Component><Component><Health HP="9" Loot="axe"/></Component></Entity>
		<Entity Name="Ghost" Extends="Orc"><Component><Health><HP>0</HP></Health></Component></Entity></Entities>`,
		func(t *testing.T, _ *entity.World, lib *prefab.Library) {
			ghost := spawn(t, lib, "Ghost")
			assert.Equal(t, []string{"Human", "Health"}, typesOf(ghost))
			assert.Equal(t, &Health{0, []string{"axe"}}, component.Get[Health](ghost))
			assert.Equal(t, 9, component.Get[Health](spawn(t, lib, "Orc")).HP)
		})
}

func TestExtendsAcrossFilesAndFormats(t *testing.T) {
	lib, err := prefab.Load(newWorld(t), files(
		"a.json", `{"Name":"C","Extends":"B","Component":{"Chest":{"Home":{"Y":0},"Stock":{"a":null,"c":3},"Path":[]},"Motion":{"Flying":false}}}`,
		"b.xml", `<Entity Name="B" Extends="A"><Remove>Human</Remove><Component><Chest><At X="5"/></Chest></Component></Entity>`,
		"c.json", `{"Name":"A","Component":["Human","Position","Motion",
			{"Chest":{"At":{"X":1,"Y":2},"Home":{"X":3,"Y":4},"Stock":{"a":1,"b":2},"Path":[{}]}}]}`))
	require.NoError(t, err)
	c, a := spawn(t, lib, "C"), spawn(t, lib, "A")
	assert.Equal(t, []string{"Position", "Motion", "Chest"}, typesOf(c))
	assert.Equal(t, &Chest{At: Position{5, 2}, Home: &Position{3, 0}, Stock: map[string]int{"b": 2, "c": 3}, Path: []Position{}}, component.Get[Chest](c))
	assert.Equal(t, &Chest{At: Position{1, 2}, Home: &Position{3, 4}, Stock: map[string]int{"a": 1, "b": 2}, Path: []Position{{}}}, component.Get[Chest](a))
	assert.Equal(t, &Motion{Speed: 2}, component.Get[Motion](c))
	assert.Equal(t, []string{"C", "B", "A"}, lib.Names())
	assert.Equal(t, "b.xml", lib.File("B"))
	assert.Empty(t, lib.File("D"))
}

func TestRemovingAndListingAgainStartsFromTheDefaults(t *testing.T) {
	_, lib := load(t, `[{"Name":"A","Component":["Position",{"Motion":{"Speed":9}}]},{"Name":"B","Extends":"A","Remove":"Motion","Component":"Motion"}]`)
	assert.Equal(t, &Motion{2, true}, component.Get[Motion](spawn(t, lib, "B")))
}

const chestJSON = `{"Name":"Box","Component":[{"Chest":{
	"Small":255,"Serial":-9007199254740993,"Mask":18446744073709551615,"Open":true,"Label":"a <b> & é","Wait":"1.5s",
	"At":{"X":1.5},"Home":{"Y":-2},"Path":[{"X":1},{"Y":2}],"Grid":[[1,2],[3]],"Stock":{"iron ore":2,"gem":1},
	"Slots":{"7":{"HP":1,"Loot":["a","b"]}},"Host":"192.0.2.1","Gold":1180591620717411303424,"Extra":{"n":[1,"x",true,"2"]}}}]}`

const chestXML = `<Entity Name="Box"><Component><Chest Small="255" Open="True">
	<Serial>-9007199254740993</Serial><Mask> 18446744073709551615 </Mask><Label><![CDATA[a <b>]]> &amp; &#233;</Label><Wait>1.5s</Wait>
	<At X="1.5"/><Home><Y>-2</Y></Home><Path><Position X="1"/><Position Y="2"/></Path>
	<Grid><Item><Item>1</Item><Item>2</Item></Item><Item>3</Item></Grid>
	<Stock gem="1"><Entry Key="iron ore">2</Entry></Stock>
	<Slots><Entry Key="7" HP="1"><Loot>a</Loot><Loot>b</Loot></Entry></Slots>
	<Host>192.0.2.1</Host><Gold>1180591620717411303424</Gold>
	<Extra><n><Item>1</Item><Item>x</Item><Item>true</Item><Item json='"2"'/></n></Extra>
</Chest></Component></Entity>`

func fullChest() *Chest {
	return &Chest{
		Small: 255, Serial: -(1<<53 + 1), Mask: math.MaxUint64, Open: true, Label: "a <b> & é", Wait: 1500 * time.Millisecond,
		At: Position{X: 1.5}, Home: &Position{Y: -2}, Path: []Position{{X: 1}, {Y: 2}}, Grid: [][]int{{1, 2}, {3}},
		Stock: map[string]int{"iron ore": 2, "gem": 1}, Slots: map[int]Health{7: {1, []string{"a", "b"}}},
		Host: netip.MustParseAddr("192.0.2.1"), Gold: new(big.Int).Lsh(big.NewInt(1), 70),
		Extra: map[string]any{"n": []any{int64(1), "x", true, "2"}},
	}
}

func vandalise(c *Chest) {
	c.Home.X, c.Path[0].X, c.Grid[0][0], c.Stock["gem"], c.Slots[7].Loot[0] = 9, 9, 9, 9, "z"
	c.Extra.(map[string]any)["n"].([]any)[0] = 9
}

func TestEverySortOfFieldAndNoneShared(t *testing.T) {
	eachFormat(t, chestJSON, chestXML, func(t *testing.T, _ *entity.World, lib *prefab.Library) {
		first := component.Get[Chest](spawn(t, lib, "Box"))
		require.Equal(t, fullChest(), first)
		vandalise(first)
		first.Gold.SetBit(first.Gold, 0, 1)
		assert.Equal(t, fullChest(), component.Get[Chest](spawn(t, lib, "Box")))
	})
}

func TestPlainCopiesShareNothing(t *testing.T) {
	_, lib := load(t, `{"Name":"Box","Component":{"Chest":{"Home":{},"Path":[{}],"Grid":[[1]],"Stock":{"gem":1},"Slots":{"7":{"Loot":["a"]}},"Extra":{"n":[1]}}}}`)
	vandalise(component.Get[Chest](spawn(t, lib, "Box")))
	assert.Equal(t, &Chest{
		Home: &Position{}, Path: []Position{{}}, Grid: [][]int{{1}}, Stock: map[string]int{"gem": 1},
		Slots: map[int]Health{7: {Loot: []string{"a"}}}, Extra: map[string]any{"n": []any{int64(1)}},
	}, component.Get[Chest](spawn(t, lib, "Box")))
}

func TestDefaultsAreNotShared(t *testing.T) {
	w, loot := newWorld(t), []string{"coin"}
	component.Register[Health](w, component.WithDefaults(func(h *Health) { h.Loot = loot }))
	lib, err := prefab.Load(w, fileOf(`{"Name":"A","Component":["Health",{"Memory":{"Names":["x"]}}]}`))
	require.NoError(t, err)
	a := spawn(t, lib, "A")
	memory := component.Get[Memory](a)
	memory.seen["a"], memory.Names[0], component.Get[Health](a).Loot[0] = true, "y", "dust"
	b := spawn(t, lib, "A")
	assert.Equal(t, &Memory{4, []string{"x"}, map[string]bool{}}, component.Get[Memory](b))
	assert.Equal(t, []string{"coin"}, component.Get[Health](b).Loot)
	assert.Equal(t, []string{"coin"}, loot)
}

func TestAResourceInTheDefaultsIsKept(t *testing.T) {
	type texture struct{ pixels []byte }
	type Sprite struct {
		Image *texture
		Scale float64
	}
	w, image := newWorld(t), &texture{[]byte{1}}
	component.Register[Sprite](w, component.WithDefaults(func(s *Sprite) { s.Image = image }))
	lib, err := prefab.Load(w, fileOf(`{"Name":"A","Component":{"Sprite":{"Scale":2}}}`))
	require.NoError(t, err)
	sprite := component.Get[Sprite](spawn(t, lib, "A"))
	assert.Same(t, image, sprite.Image)
	assert.Equal(t, 2.0, sprite.Scale)
}

func TestRateDetachedAndGroup(t *testing.T) {
	eachFormat(t, `[{"Name":"Idle","LOD":"crowd","Component":[{"Brain":{},"Every":4,"Detached":true}]},
		{"Name":"Busy","Extends":"Idle","LOD":[],"Component":[{"Brain":{},"Detached":false}]}]`,
		`<Entity Name="Idle" LOD="crowd"><Component Every="4" Detached="true">Brain</Component></Entity>
		<Entity Name="Busy" Extends="Idle"><LOD/><Component Detached="false"><Brain/></Component></Entity>`,
		func(t *testing.T, w *entity.World, lib *prefab.Library) {
			idle, busy := spawn(t, lib, "Idle"), spawn(t, lib, "Busy")
			assert.Empty(t, component.Get[Brain](idle).Heard)
			for range 8 {
				require.NoError(t, w.Update(time.Millisecond))
			}
			assert.Equal(t, &Brain{Heard: []message.Message{message.Created{}, message.Detached{}}}, component.Get[Brain](idle))
			assert.Equal(t, &Brain{Heard: []message.Message{message.Created{}}, Updates: 2}, component.Get[Brain](busy))
			level, member := lod.Groups(w)[0].Level(idle)
			assert.True(t, member)
			assert.Equal(t, 1, level)
			assert.Equal(t, []string{"Brain"}, typesOf(busy))
			component.Attach[Brain](idle)
			assert.Equal(t, 4, infoOf(idle, "Brain").Every)
		})
}

func TestSpawnByWorldFindsTheNewestLibrary(t *testing.T) {
	w, old := load(t, `[{"Name":"Orc","Component":"Human"},{"Name":"Elf"}]`)
	newer, err := prefab.Load(w, fileOf(`{"Name":"Orc","Component":"Player"}`))
	require.NoError(t, err)
	require.NoError(t, prefab.Check(w, fileOf(`{"Name":"Orc"}`)))
	assert.Equal(t, []*prefab.Library{old, newer}, prefab.Libraries(w))
	orc, err := prefab.Spawn(w, "Orc")
	require.NoError(t, err)
	assert.Equal(t, []string{"Player"}, typesOf(orc))
	_, err = prefab.Spawn(w, "Elf")
	require.NoError(t, err)
	_, err = prefab.Spawn(w, "elf")
	assert.ErrorIs(t, err, prefab.ErrUnknown)
	assert.EqualError(t, err, `prefab: unknown prefab "elf"; did you mean "Elf"?`)
}

func TestAFailedLoadLeavesTheWorldAsItWas(t *testing.T) {
	w := newWorld(t)
	types := component.Types(w)
	lib, err := prefab.Load(w, fileOf(`[{"Name":"Good"},{"Name":"Bad","Component":"Nothing"}]`))
	assert.Error(t, err)
	assert.Nil(t, lib)
	assert.Equal(t, types, component.Types(w))
	assert.Empty(t, prefab.Libraries(w))
	assert.Equal(t, entity.NewWorld().Spawn().ID(), w.Spawn().ID())
}

func TestComponentsNeedNotBeStructs(t *testing.T) {
	type Tags []string
	type Level int
	w := newWorld(t)
	component.Register[Tags](w)
	component.Register[Level](w)
	lib, err := prefab.Load(w, files("a.json", `{"Name":"A","Component":[{"Tags":["a"]},{"Level":3}]}`,
		"b.xml", `<Entity Name="B"><Component><Tags>a</Tags><Level>3</Level></Component></Entity>`))
	require.NoError(t, err)
	for _, name := range []string{"A", "B", "A"} {
		e := spawn(t, lib, name)
		assert.Equal(t, &Tags{"a"}, component.Get[Tags](e))
		assert.Equal(t, Level(3), *component.Get[Level](e))
		(*component.Get[Tags](e))[0] = "z"
	}
}
