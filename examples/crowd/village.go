package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/lod"
)

const (
	frameTime       = time.Second / 60
	villagersToDoor = 10
	areaEach        = 10 // square metres to a villager
	bellEvery       = 60 // frames
)

var levelNames = []string{"near", "middle", "far"}

// village is one world of villagers. Its group is nil when LOD is off.
type village struct {
	world *entity.World
	group *lod.Group
}

func newVillage(villagers int, seed uint64, withLOD bool) (*village, error) {
	w := entity.NewWorld()
	v := &village{world: w}
	side := math.Sqrt(float64(villagers) * areaEach)
	camera := component.Singleton[Camera](w)
	camera.X = side / 4
	w.AddSystem(entity.System{Name: "camera", Run: func(w *entity.World, _ float64) {
		sin, cos := math.Sincos(w.Now().Seconds() / 10)
		camera.X, camera.Y = cos*side/4, sin*side/4
	}})
	w.AddSystem(entity.System{Name: "bell", Every: bellEvery, Run: func(w *entity.World, _ float64) { w.Broadcast(Bell{}) }})
	if withLOD {
		var err error
		if v.group, err = newGroup(w, camera); err != nil {
			return nil, err
		}
	}
	v.populate(villagers, side, rand.New(rand.NewPCG(seed, 0)))
	return v, w.Flush()
}

func newGroup(w *entity.World, camera *Camera) (*lod.Group, error) {
	places := component.StoreOf[Place](w)
	return lod.New(w, lod.Config{
		Name: "village",
		Levels: []lod.Level{
			{Within: 60, Max: 1000},
			{Within: 150, Rules: []lod.Rule{lod.Every[Animation](4), lod.Every[Brain](4)}},
			{Rules: []lod.Rule{lod.Detach[Animation](), lod.Every[Brain](30)}},
		},
		Distance: func(e entity.Entity) float64 {
			if place := places.Get(e.ID()); place != nil {
				return math.Hypot(place.X-camera.X, place.Y-camera.Y)
			}
			return math.Inf(1)
		},
		Margin: 0.1,
		Every:  30,
	})
}

func (v *village) populate(villagers int, side float64, random *rand.Rand) {
	somewhere := func() Place { return Place{(random.Float64() - 0.5) * side, (random.Float64() - 0.5) * side} }
	people := v.world.SpawnMany(villagers)
	doors := v.world.SpawnMany(villagers/villagersToDoor + 1)
	for i, id := range doors {
		e := v.world.Entity(id)
		e.SetName(fmt.Sprint("door ", i+1))
		component.Add(e, somewhere())
		component.Add(e, Door{})
	}
	for i, id := range people {
		e := v.world.Entity(id)
		e.SetName(fmt.Sprint("villager ", i+1))
		component.Add(e, somewhere())
		component.Add(e, Animation{Time: random.Float64()})
		component.Add(e, Brain{
			Friend:     people[random.IntN(len(people))],
			Home:       doors[i/villagersToDoor],
			Heading:    random.Float64() * 2 * math.Pi,
			Loneliness: random.Float64() * patience,
		})
		if v.group != nil {
			v.group.Add(e)
		}
	}
}

// members returns the number of villagers at each level. Without LOD all are near.
func (v *village) members() []int {
	counts := make([]int, len(levelNames))
	if v.group == nil {
		counts[0] = component.StoreOf[Brain](v.world).Len()
		return counts
	}
	for level := range counts {
		counts[level] = v.group.Count(level)
	}
	return counts
}
