package component_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
)

type (
	position struct{ X int }
	velocity struct{ X int }
	mass     struct{ X int }
	spin     struct{ X int }
	frozen   struct{}
)

// clock adds up its dt, and notes the frames on which it updated.
type clock struct {
	total  float64
	frames []uint64
	then   func(c *clock, self entity.Entity)
}

func (c *clock) Update(self entity.Entity, dt float64) {
	c.total += dt
	if c.frames = append(c.frames, self.World().Frame()); c.then != nil {
		c.then(c, self)
	}
}

func worldOfClocks(every, n int) (*entity.World, []entity.ID) {
	w := entity.NewWorld()
	component.Register[clock](w, component.WithSpec(component.Spec{Every: every}))
	ids := w.SpawnMany(n)
	component.AddMany[clock](w, ids, nil)
	return w, ids
}

func spawnWith[T any](w *entity.World, c T) entity.Entity {
	e := w.Spawn()
	component.Add(e, c)
	return e
}

// runSeconds runs n frames of one second each.
func runSeconds(t *testing.T, w *entity.World, n int) {
	t.Helper()
	for range n {
		require.NoError(t, w.Update(time.Second))
	}
}
