package save_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/save"
)

// The files in testdata are version 1 as it was released. They must always
// load: never write them again.

func TestTheOrcSurvives(t *testing.T) {
	w := newWorld()
	require.NoError(t, save.ReplayFile("testdata/fight-v1.jsonl", w))
	require.Equal(t, 4, component.Get[Health](w.Find("orc")).HP)
}

func TestVersion1OfASaveLoads(t *testing.T) {
	w := newWorld()
	require.NoError(t, save.ReadFile("testdata/fight-v1.json", w))
	require.NoError(t, w.Update(time.Second/2))
	assert.Equal(t, Health{7, 1 << 32}, *component.Get[Health](w.Find("orc")))
	assert.Equal(t, time.Second, w.Now())
	assert.Equal(t, "2v1", w.Spawn().ID().String())
}

func TestVersion1OfASubtreeMerges(t *testing.T) {
	w := newWorld()
	merged, err := save.MergeFile("testdata/subtree-v1.json", w)
	require.NoError(t, err)
	require.NoError(t, w.Update(time.Second/2))
	assert.Equal(t, 7, component.Get[Health](merged.Roots[0]).HP)
}

func TestVersion1OfEveryFeatureLoads(t *testing.T) {
	for name, entities := range map[string]int{"simulation-v1.json": 8, "midframe-v1.json.gz": 11} {
		w := newSimulation(t)
		merged, err := save.MergeFile("testdata/"+name, w)
		require.NoError(t, err, name)
		assert.Len(t, merged.IDs, entities, name)

		w = newSimulation(t)
		require.NoError(t, save.ReadFile("testdata/"+name, w), name)
		run(t, w, 30)
	}
}

func TestVersion1OfEveryOperationReplays(t *testing.T) {
	w := newWorld()
	var heard []string
	entity.Listen(w, func(env entity.Envelope, _ any) { heard = append(heard, env.Route.String()) })
	require.NoError(t, save.ReplayFile("testdata/operations-v1.jsonl.gz", w))
	assert.Equal(t, []string{
		"SendMessage", "BroadcastNow", "BroadcastNow", "PostUp", "PostDown", "Emit", "Broadcast", "PostMessage", "PostAfter",
	}, heard)
	assert.Equal(t, 2, component.Get[Health](w.Find("orc")).HP)
}
