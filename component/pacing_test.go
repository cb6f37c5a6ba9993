package component_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/message"
)

// spread returns the difference between the busiest and the quietest of the last n frames.
func spread(w *entity.World, n int) int {
	loads := make([]int, n)
	for _, c := range component.StoreOf[clock](w).All() {
		for _, frame := range c.frames {
			if age := int(w.Frame() - frame); age < n {
				loads[age]++
			}
		}
	}
	return slices.Max(loads) - slices.Min(loads)
}

func TestDeferredUpdatesKeepTheirBeatAndSpreadEvenly(t *testing.T) {
	w, _ := worldOfClocks(15, 1000)
	runSeconds(t, w, 45)
	assert.Equal(t, 1, spread(w, 15))
	for _, c := range component.StoreOf[clock](w).All() {
		start := c.frames[0]
		require.Equal(t, []uint64{start, start + 15, start + 30}, c.frames)
		require.Equal(t, float64(start+30), c.total)
	}
}

func TestSpreadRecoversWithoutLengtheningAGap(t *testing.T) {
	const every = 10
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 30 {
		w, ids := worldOfClocks(every, 1+random.IntN(500))
		runSeconds(t, w, every)
		doomed := random.Uint32()
		for _, id := range ids {
			e := w.Entity(id)
			if phase := component.Get[clock](e).frames[0]; doomed>>phase&1 == 1 {
				if round%2 == 0 {
					e.Destroy()
				} else {
					component.Detach[clock](e)
				}
			}
		}
		runSeconds(t, w, 2*every)
		require.LessOrEqual(t, spread(w, every), 1)
		for _, c := range component.StoreOf[clock](w).All() {
			for i := 1; i < len(c.frames); i++ {
				require.LessOrEqual(t, c.frames[i]-c.frames[i-1], uint64(every))
			}
			require.Equal(t, float64(c.frames[len(c.frames)-1]), c.total)
		}
	}
}

func TestNoTimeIsLostThroughRatesAndDetaching(t *testing.T) {
	w, ids := worldOfClocks(4, 1)
	e := w.Entity(ids[0])
	runSeconds(t, w, 6)
	component.SetEvery[clock](e, 1_000_000)
	require.NoError(t, w.Update(time.Second/2))
	component.Detach[clock](e)
	runSeconds(t, w, 100)
	component.SetEvery[clock](e, 1)
	component.Attach[clock](e)
	runSeconds(t, w, 1)
	assert.Equal(t, 7.5, component.Get[clock](e).total)
	component.SetEvery[clock](e, 0)
	assert.Equal(t, 4, e.Components()[0].Every)
}

func TestArrivalDuringAFrameUpdatesInTheNext(t *testing.T) {
	for _, order := range []int{-1, 1} {
		for _, known := range []bool{false, true} {
			w := entity.NewWorld()
			if known {
				component.Register[clock](w)
			}
			var e entity.Entity
			var remove func()
			remove = w.AddSystem(entity.System{Name: "spawner", Order: order, Run: func(*entity.World, float64) {
				e = spawnWith(w, clock{})
				remove()
			}})
			runSeconds(t, w, 3)
			assert.Equal(t, &clock{total: 2, frames: []uint64{2, 3}}, component.Get[clock](e))
		}
	}
}

func TestChangeOfRateDoesNotLetAnArrivalIntoItsFirstFrame(t *testing.T) {
	w, _ := worldOfClocks(4, 0)
	w.AddSystem(entity.System{Name: "spawner", Order: -1, Run: func(*entity.World, float64) {
		for range 4 {
			component.SetEvery[clock](spawnWith(w, clock{}), 1)
		}
	}})
	runSeconds(t, w, 1)
	assert.Equal(t, 4, component.StoreOf[clock](w).Len())
	for _, c := range component.StoreOf[clock](w).All() {
		assert.Empty(t, c.frames)
	}
}

func TestTypeFirstMetInAHandlerSitsOutThatFrame(t *testing.T) {
	w := entity.NewWorld()
	e := w.Spawn()
	entity.Listen(w, func(entity.Envelope, frozen) { component.Add(e, clock{}) })
	w.Broadcast(frozen{})
	runSeconds(t, w, 2)
	assert.Equal(t, []uint64{2}, component.Get[clock](e).frames)
}

func TestWriteSurvivesGrowthAndRemoval(t *testing.T) {
	w, ids := worldOfClocks(1, 3)
	component.Get[clock](w.Entity(ids[2])).then = func(c *clock, _ entity.Entity) {
		component.AddMany[clock](w, w.SpawnMany(10_000), nil)
		component.Remove[clock](w.Entity(ids[0]))
		c.total, c.then = 42, nil
	}
	runSeconds(t, w, 2)
	assert.Equal(t, 43.0, component.Get[clock](w.Entity(ids[2])).total)
	assert.Equal(t, 10_002, component.StoreOf[clock](w).Len())
}

type particle struct {
	age   float64
	sizes *[]int
}

func (p *particle) UpdateAll(b component.Batch[particle]) {
	if *p != (particle{}) {
		panic("UpdateAll was called on a value that is not zero")
	}
	p.age = 1
	*b.Items[0].sizes = append(*b.Items[0].sizes, len(b.IDs))
	for i := range b.Items {
		b.Items[i].age += b.DT
	}
}

func (*particle) HandleMessage(entity.Entity, message.Message) {}

func TestBatchesAreLongRunsOfEqualDT(t *testing.T) {
	w := entity.NewWorld()
	var sizes []int
	ids := w.SpawnMany(40_000)
	component.AddMany(w, ids, func(int) particle { return particle{sizes: &sizes} })
	adopted := &particle{sizes: &sizes}
	component.Adopt(w.Spawn(), adopted)
	runSeconds(t, w, 1)
	assert.Equal(t, 16384, slices.Max(sizes))
	assert.Less(t, len(sizes), 16)
	for _, id := range ids[:100] {
		component.Detach[particle](w.Entity(id))
	}
	runSeconds(t, w, 1)
	assert.Equal(t, [3]float64{1, 2, 2}, [3]float64{
		component.Get[particle](w.Entity(ids[0])).age, component.Get[particle](w.Entity(ids[100])).age, adopted.age,
	})
}
