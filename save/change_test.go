package save_test

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/lod"
	"github.com/herald-ec/herald/message"
	"github.com/herald-ec/herald/save"
)

type Item struct {
	Name   string
	Weight int
}

func (i *Item) SetDefaults() { i.Weight = 5 }

func TestNewFieldsTakeDefaultsAndAliasesFindOldOnes(t *testing.T) {
	type Label struct{ Name string }
	type Old struct {
		Velocity int
		Items    []Label
		Tags     map[string]bool
	}
	type Bag struct {
		Speed int `herald:",alias=Velocity"`
		Size  int
		Items []Item
		Tags  map[string]bool
	}
	shared := map[string]bool{"default": true}
	w := worldOf[Bag](component.WithDefaults(func(b *Bag) { b.Size, b.Tags = 9, shared }))
	text := saved(t, holding(Old{3, []Label{{"rope"}}, map[string]bool{"saved": true}}))
	assert.ErrorContains(t, read(text, w), `the world has no component type "Old"; call component.Register before loading, or save.Alias`)
	save.Alias(w, "Old", "Older")
	save.Alias(w, "Older", "Bag")
	require.NoError(t, read(text, w))
	assert.Equal(t, Bag{3, 9, []Item{{"rope", 5}}, map[string]bool{"saved": true}}, *only[Bag](w))
	assert.Equal(t, map[string]bool{"default": true}, shared)
}

func TestAliasRenamesAndDropsEveryKindOfType(t *testing.T) {
	type Spot Point
	w := holding(Point{})
	component.Singleton[Point](w).X = 4
	w.Broadcast(Point{X: 5})
	w.Broadcast(&Point{X: 6})
	text := saved(t, w)

	renamed := worldOf[Spot]()
	save.Alias(renamed, "Point", "Spot")
	spot := component.Singleton[Spot](renamed)
	var got []any
	entity.RegisterMessage[Spot](renamed, "")
	entity.Listen(renamed, func(_ entity.Envelope, m any) { got = append(got, m) })
	require.NoError(t, read(text, renamed))
	require.NoError(t, renamed.Flush())
	assert.Equal(t, Spot{X: 4}, *spot)
	assert.Equal(t, []any{Spot{X: 5}, &Spot{X: 6}}, got)

	dropped := entity.NewWorld()
	save.Alias(dropped, "Point", "")
	require.NoError(t, read(text, dropped))
	assert.Empty(t, dropped.Entity(dropped.Entities()[0]).Components())
	assert.Zero(t, dropped.Stats().Queued)

	circular := entity.NewWorld()
	save.Alias(circular, "Point", "Point")
	assert.Error(t, read(text, circular))
}

func TestAnUnknownFieldIsALocatedError(t *testing.T) {
	type Bag struct{ Items []Item }
	text := edited(t, saved(t, holding(Bag{make([]Item, 2)})), `"Weight":0}]`, `"Wieght":0}]`)
	assert.EqualError(t, read(text, worldOf[Bag]()), `save: Read: Bag of entity 0v1: line 9, column 51: at Items[1]: `+
		"Item has no field \"Wieght\" (did you mean Weight?); if it was renamed, tag the new one `herald:\",alias=Former\"`; if it was dropped, see save.Migrator")
}

// Purse has been a count of coins, then a struct of gold, and is now in cents.
type Purse struct {
	Cents int
	Owner entity.ID
}

func (*Purse) SaveVersion() int { return 3 }

func (p *Purse) Migrate(version int, read func(any) error) error {
	if version == 1 {
		return read(&p.Cents)
	}
	var old purseV2
	if err := read(&old.purseFields); err != nil {
		return err
	}
	if *p = (Purse{old.Gold * 100, old.Owner}); old.Gold < 0 {
		return errors.New("debts are gone")
	}
	return nil
}

type purseFields struct {
	Gold  int
	Owner entity.ID
}

type purseV2 struct{ purseFields }

func (*purseV2) SaveVersion() int                   { return 2 }
func (*purseV2) Migrate(int, func(any) error) error { return nil }

type Pocket[P any] struct{ Purses []P }

func TestATypeMigratesItsOlderVersions(t *testing.T) {
	name := component.WithName("Pocket")
	load := func(text string) ([]Purse, error) {
		w := worldOf[Pocket[Purse]](name)
		if err := read(text, w); err != nil {
			return nil, err
		}
		return only[Pocket[Purse]](w).Purses, nil
	}
	second := saved(t, holding(Pocket[purseV2]{[]purseV2{{purseFields{Gold: 2}}}}, name))
	third := saved(t, holding(Pocket[Purse]{[]Purse{{Cents: 200}}}, name))
	for _, text := range []string{saved(t, holding(Pocket[int]{[]int{200}}, name)), second, third} {
		purses, err := load(text)
		require.NoError(t, err)
		assert.Equal(t, []Purse{{Cents: 200}}, purses)
	}
	_, err := load(edited(t, second, `"Gold":2`, `"Gold":-2`))
	assert.ErrorContains(t, err, "at Purses[0]: migrating Purse from version 2: debts are gone")
	_, err = load(edited(t, second, `"Gold":2`, `"Gold":true`))
	assert.ErrorContains(t, err, "at Purses[0].Gold: migrating Purse from version 2: expected a whole number")
	assert.ErrorIs(t, read(third, worldOf[Pocket[purseV2]](name)), save.ErrTooNew)
	assert.ErrorIs(t, read(third, worldOf[Pocket[purseFields]](name)), save.ErrTooNew, "a program from before the first migration")
}

type Meter struct{ Total float64 }

func (m *Meter) Update(_ entity.Entity, dt float64) { m.Total += dt }

func TestAChangeOfRateLosesNoTime(t *testing.T) {
	for _, spec := range []component.Spec{{Every: 1}, {Every: 7}, {Every: 4, WhilePaused: true}} {
		w, restored := worldOf[Meter](component.WithSpec(component.Spec{Every: 4})), worldOf[Meter](component.WithSpec(spec))
		component.AddMany[Meter](w, w.SpawnMany(8), nil)
		run(t, w, 10)
		w.SetPaused(true)
		run(t, w, 3)
		w.SetPaused(false)
		require.NoError(t, read(saved(t, w), restored))
		for range 7 {
			require.NoError(t, restored.Update(0))
		}
		for _, m := range component.StoreOf[Meter](restored).All() {
			assert.InDelta(t, (10 * frame).Seconds(), m.Total, 1e-9, "%+v", spec)
		}
	}
}

func TestLevelsOfDetailFollowTheirNewConfig(t *testing.T) {
	setUp := func(most int, rules ...lod.Rule) (*entity.World, *lod.Group) {
		w := worldOf[Meter]()
		g, err := lod.New(w, lod.Config{
			Name: "g", Levels: []lod.Level{{Within: 100, Max: most}, {Rules: rules}},
			Distance: func(e entity.Entity) float64 { return float64(uint32(e.ID())) },
		})
		require.NoError(t, err)
		return w, g
	}
	w, g := setUp(4, lod.Detach[Meter]())
	for range 6 {
		e := w.Spawn()
		component.Add(e, Meter{})
		g.Add(e)
	}
	run(t, w, 2)
	require.Equal(t, 4, component.StoreOf[Meter](w).Len())

	tighter, g := setUp(2, lod.Detach[Meter]())
	require.NoError(t, read(saved(t, w), tighter))
	assert.Equal(t, []int{2, 4, 2}, []int{g.Count(0), g.Count(1), component.StoreOf[Meter](tighter).Len()})

	unruled, _ := setUp(4)
	require.NoError(t, read(saved(t, w), unruled))
	assert.Equal(t, 6, component.StoreOf[Meter](unruled).Len())
	assert.ErrorContains(t, read(saved(t, w), worldOf[Meter]()), `no component type "lod:g"; call lod.New`)
}

func TestAMemberWokenBeforeItsFirstRankingResumesExactly(t *testing.T) {
	setUp := func() (*entity.World, *lod.Group) {
		w := entity.NewWorld()
		g, err := lod.New(w, lod.Config{
			Name: "g", Levels: []lod.Level{{Within: 1, Max: 1}, {}}, Every: 10, WakeOn: message.Types(Wake{}), WakeFor: time.Hour,
			Distance: func(entity.Entity) float64 { return 5 },
		})
		require.NoError(t, err)
		return w, g
	}
	w, g := setUp()
	spilled, other := w.Spawn(), w.Spawn()
	for _, e := range []entity.Entity{spilled, other} {
		g.Add(e)
		w.SendMessage(e.ID(), Wake{})
	}
	other.Destroy()
	restored, same := setUp()
	require.NoError(t, read(saved(t, w), restored))
	for range 10 {
		run(t, w, 1)
		run(t, restored, 1)
		require.Equal(t, g.Count(0), same.Count(0))
	}
}
