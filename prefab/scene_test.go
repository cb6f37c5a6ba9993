package prefab_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/prefab"
)

const campJSON = `[
{"Name":"Camp","Children":[
	{"Name":"north","Extends":"Tower","Component":{"Aim":{"Route":["south/gun","Camp"],"Threat":{"south":3}}}},
	{"Name":"south","Extends":"Tower","Children":[{"Name":"gun","Component":{"Health":{"HP":1}}}]},
	"Tower"]},
{"Name":"Tower","Component":{"Aim":{"Target":"gun"}},"Children":[
	{"Name":"gun","Component":{"Health":{"HP":5,"Loot":["shot"]},"Aim":{"Owner":"Tower"}}}]}]`

const campXML = `<Entities>
<Entity Name="Camp"><Children>
	<Entity Name="north" Extends="Tower"><Component><Aim><Route>south/gun</Route><Route>Camp</Route><Threat south="3"/></Aim></Component></Entity>
	<Entity Name="south" Extends="Tower"><Child Name="gun"><Component><Health HP="1"/></Component></Child></Entity>
	<Entity>Tower</Entity>
</Children></Entity>
<Entity Name="Tower"><Component><Aim Target="gun"/></Component>
	<Child Name="gun"><Components><Health HP="5" Loot="shot"/><Aim Owner="Tower"/></Components></Child>
</Entity></Entities>`

func TestEachSceneLinksWithinItself(t *testing.T) {
	eachFormat(t, campJSON, campXML, func(t *testing.T, w *entity.World, lib *prefab.Library) {
		for _, camp := range []entity.Entity{spawn(t, lib, "Camp"), spawn(t, lib, "Camp")} {
			towers := slices.Collect(camp.Children())
			require.Len(t, towers, 3)
			for _, tower := range towers {
				gun := prefab.Find(tower, "gun")
				assert.Equal(t, gun.ID(), component.Get[Aim](tower).Target)
				assert.Equal(t, tower, component.Get[Aim](gun).Owner)
			}
			north, gun := component.Get[Aim](prefab.Find(camp, "north")), prefab.Find(camp, "south/gun")
			assert.Equal(t, []entity.ID{gun.ID(), camp.ID()}, north.Route)
			assert.Equal(t, map[entity.ID]int{towers[1].ID(): 3}, north.Threat)
			assert.Equal(t, &Health{1, []string{"shot"}}, component.Get[Health](gun))
			assert.False(t, prefab.Find(camp, "west/gun").Alive())
			assert.False(t, prefab.Find(camp, "").Alive())
		}
		assert.Equal(t, 14, w.Len())
		w.Find("north").Parent().Destroy()
		assert.Equal(t, 7, w.Len())
	})
}

func TestANameIsNotCapturedFromOutsideItsPrefab(t *testing.T) {
	_, lib := load(t, `[{"Name":"Dog","Component":{"Aim":{"Target":"Dog"}}},
		{"Name":"Yard","Children":[{"Name":"Dog"},{"Name":"rex","Extends":"Dog"}]}]`)
	rex := prefab.Find(spawn(t, lib, "Yard"), "rex")
	assert.Equal(t, rex.ID(), component.Get[Aim](rex).Target)
}

func TestInheritedChildrenCanBeDroppedOrReplaced(t *testing.T) {
	_, lib := load(t, `[{"Name":"Base","Abstract":true,"Component":{"Aim":{"Target":"late","Owner":"a"}},
			"Children":[{"Name":"a"},{"Name":"b","Component":"Human"}]},
		{"Name":"Tool","Component":"Player"},
		{"Name":"Done","Extends":"Base","Remove":["a"],"Component":{"Aim":{"Owner":null}},
			"Children":[{"Name":"b","Extends":"Tool"},{"Name":"late"}]}]`)
	done := spawn(t, lib, "Done")
	assert.Len(t, slices.Collect(done.Children()), 2)
	assert.Equal(t, []string{"Player"}, typesOf(prefab.Find(done, "b")))
	assert.Equal(t, &Aim{Target: prefab.Find(done, "late").ID()}, component.Get[Aim](done))
}

func TestReferencesAreChecked(t *testing.T) {
	assert.Equal(t, []string{
		`a.json:2:47: prefab "Wrong": Aim: unknown entity "gnu"; did you mean "gun"?`,
		`a.json:3:1: prefab "Bare": Aim: as inherited from "Tower", unknown entity "gun"; known: Tower`,
		`a.json:4:46: prefab "Deep": Aim: unknown entity "gun"; did you mean "t/gun"?`,
	}, faultsOf(t, fileOf(`[{"Name":"Tower","Component":{"Aim":{"Target":"gun"}},"Children":[{"Name":"gun"}]},
{"Name":"Wrong","Component":{"Aim":{"Target": "gnu"}},"Extends":"Tower"},
{"Name":"Bare","Extends":"Tower","Remove":"gun"},
{"Name":"Deep","Component":{"Aim":{"Target": "gun"}},"Children":[{"Name":"t","Extends":"Tower"}]}]`)))
}
