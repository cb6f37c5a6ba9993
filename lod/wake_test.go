package lod_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/lod"
	"github.com/herald-ec/herald/message"
)

// lookout is attached just before motion is, and then does what the test says.
type lookout struct{ attached func(self entity.Entity) }

func (l *lookout) HandleMessage(self entity.Entity, msg message.Message) {
	if _, ok := msg.(message.Attached); ok {
		l.attached(self)
	}
}

func approach(t *testing.T, attached func(entity.Entity)) (town, entity.Entity) {
	town := newTown(t, func(c *lod.Config) {
		c.WakeOn, c.Levels[2].Rules = message.Types(alarm{}), []lod.Rule{lod.Detach[lookout](), lod.Detach[motion]()}
	})
	e := town.member(500)
	component.Add(e, lookout{attached})
	town.run(1)
	moveTo(e, 0)
	return town, e
}

func TestWakeReachesAMemberThatIsHalfwayToLevelZero(t *testing.T) {
	town, e := approach(t, func(self entity.Entity) { self.SendMessage(self.ID(), alarm{}) })
	town.run(1)
	assert.Equal(t, 1, component.Get[motion](e).alarms)
}

func TestRulesAreCompletedAfterAPanic(t *testing.T) {
	town, e := approach(t, func(entity.Entity) { panic("boom") })
	assert.Panics(t, func() { _ = town.Update(time.Second) })
	town.run(1)
	assert.True(t, infoOf(e, "motion").Attached)
}

func TestMemberWokenBeforeItsCreatedIsCountedOnceAndStaysAwake(t *testing.T) {
	town := newTown(t, func(c *lod.Config) { c.WakeOn, c.WakeFor = message.Types(alarm{}), math.MaxInt64 })
	e := town.Spawn()
	component.Add(e, away{500})
	entity.Listen(town.World, func(entity.Envelope, alarm) { town.Add(e) })
	town.PostMessage(e.ID(), alarm{})
	town.run(3)
	assert.Equal(t, [3]int{1, 0, 0}, [3]int{town.Count(0), town.Count(1), town.Count(2)})
}
