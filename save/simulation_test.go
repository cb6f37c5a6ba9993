package save_test

import (
	"fmt"
	"math/rand/v2"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/lod"
	"github.com/herald-ec/herald/message"
	"github.com/herald-ec/herald/script"
)

// This file is a world that uses every feature at random. The files in testdata
// come from it, so its types may change only as docs/saving.md allows.

type (
	Poke struct {
		N    int
		Back entity.ID
	}
	Wake struct{}
	// Meddle has its receiver make random changes.
	Meddle struct{ Times int }
)

// Dice is the singleton that all chance comes from.
type Dice struct {
	Source rand.PCG
	Rand   *rand.Rand `herald:"-"`
}

func (d *Dice) SetDefaults() { d.Rand = rand.New(&d.Source) }

// diary is the singleton that lists each call that the world made.
type diary struct {
	lines []string   `herald:"-"`
	group *lod.Group `herald:"-"`
}

func note(self entity.Entity, what string, detail any) {
	if _, restored := detail.(message.Restored); !restored {
		d := component.Singleton[diary](self.World())
		d.lines = append(d.lines, fmt.Sprintf("%d %v %s %T%[4]v from %v", self.World().Frame(), self.ID(), what, detail, self.Sender()))
	}
}

type Place struct{ X, Speed float64 }

func (*Place) UpdateAll(b component.Batch[Place]) {
	note(b.World.Entity(0), "Place", fmt.Sprint(b.IDs, b.DT))
	for i := range b.Items {
		if p := &b.Items[i]; p.X > 100 || p.X < 0 {
			p.X, p.Speed = 50, -p.Speed
		} else {
			p.X += p.Speed * b.DT
		}
	}
}

type Brain struct {
	Friend entity.Entity
	Seen   map[entity.ID]int
	Alarm  entity.Timer
}

func (*Brain) Spec() component.Spec {
	spec := component.Spec{Every: 3, Handles: message.Types(Poke{}, Wake{}, Meddle{}, lod.Changed{})}
	spec.WhileDetached.Hold = message.Types(Poke{})
	return spec
}

func (b *Brain) HandleMessage(self entity.Entity, msg message.Message) {
	note(self, "Brain", msg)
	switch m := msg.(type) {
	case Poke:
		if b.Seen == nil {
			b.Seen = map[entity.ID]int{}
		}
		b.Seen[m.Back] += m.N
		b.Friend = self.World().Entity(m.Back)
	case Meddle:
		meddle(self, m.Times)
	}
}

func (b *Brain) Update(self entity.Entity, dt float64) {
	note(self, "Brain", dt)
	switch dice := component.Singleton[Dice](self.World()).Rand; dice.IntN(12) {
	case 0:
		note(self, "cancelled", self.World().Cancel(b.Alarm))
		b.Alarm = self.PostAfter(time.Duration(dice.IntN(300))*time.Millisecond, b.Friend.ID(), Poke{1, self.ID()})
	case 1, 2:
		meddle(self, 1)
	}
}

// Lamp is adopted as often as it is added.
type Lamp struct{ Lit float64 }

func (*Lamp) Spec() component.Spec {
	return component.Spec{Every: 4, WhilePaused: true, Handles: message.Types(Poke{})}
}

func (l *Lamp) HandleMessage(self entity.Entity, msg message.Message) { note(self, "Lamp", msg) }

func (l *Lamp) Update(self entity.Entity, dt float64) {
	l.Lit += dt
	note(self, "Lamp", l.Lit)
}

type Tag struct{}

const guardScript = `
state(hits = 0, seen = {}, waited = 0.0, last = nobody)
message("Alarm", level = 1, who = nobody)
spec(every = 2)

def on_Poke(self, msg):
    self.hits += msg.N
    self.last = msg.Back
    self.post_after(0.1, self, Alarm(level = self.hits, who = msg.Back))

def on_Alarm(self, msg):
    self.seen[msg.who] = msg.level

def update(self, dt):
    self.waited += dt
`

// newSimulation returns a world with the types and no entities.
func newSimulation(t require.TestingT) *entity.World {
	w := entity.NewWorld()
	component.Singleton[Dice](w)
	component.Register[Place](w)
	component.Register[Brain](w)
	w.AddSystem(entity.System{Name: "census", Every: 5, Run: func(w *entity.World, dt float64) {
		note(w.Entity(0), "census", fmt.Sprint(dt, w.Find("a").ID(), w.Find("b").ID(), component.Singleton[diary](w).group.Count(0)))
	}})
	component.Register[Lamp](w)
	component.Register[Tag](w)
	_, err := script.Load(w, fstest.MapFS{"guard.star": {Data: []byte(guardScript)}}, "*.star")
	require.NoError(t, err)
	component.Singleton[diary](w).group, err = lod.New(w, lod.Config{
		Name: "near", Margin: 0.1, Every: 2, MaxChanges: 3, WakeOn: message.Types(Wake{}), WakeFor: 100 * time.Millisecond,
		Levels: []lod.Level{
			{Within: 40, Max: 3},
			{Within: 70, Max: 4, Rules: []lod.Rule{lod.Every[Brain](5), lod.Every[Lamp](4)}},
			{Rules: []lod.Rule{lod.Detach[Brain](), lod.Every[Place](3)}},
		},
		Distance: func(e entity.Entity) float64 {
			if p := component.Get[Place](e); p != nil {
				return p.X
			}
			return 60
		},
	})
	require.NoError(t, err)
	entity.Listen(w, func(env entity.Envelope, m Poke) { note(w.Entity(env.To), "heard", fmt.Sprint(env, m)) })
	return w
}

func populate(w *entity.World, seed uint64, entities int) {
	component.Singleton[Dice](w).Source.Seed(seed, 1)
	for range entities {
		spawn(w)
	}
}

func spawn(w *entity.World) {
	e, dice := w.Spawn(), component.Singleton[Dice](w).Rand
	for _, t := range simulatedTypes(w) {
		if dice.IntN(4) > 0 {
			add(e, t, dice)
		}
	}
	if dice.IntN(3) > 0 {
		component.Singleton[diary](w).group.Add(e)
	}
}

func simulatedTypes(w *entity.World) []component.Type {
	guard, _ := component.Lookup(w, "Guard")
	return []component.Type{component.TypeFor[Place](), component.TypeFor[Brain](), component.TypeFor[Lamp](), component.TypeFor[Tag](), guard}
}

func add(e entity.Entity, t component.Type, dice *rand.Rand) {
	switch {
	case t.Get(e) != nil:
	case t == component.TypeFor[Place]():
		component.Add(e, Place{X: dice.Float64() * 100, Speed: dice.NormFloat64() * 100})
	case t == component.TypeFor[Lamp]() && dice.IntN(2) == 0:
		component.Adopt(e, &Lamp{})
	default:
		t.Add(e, nil)
	}
}

// meddle makes random changes, from a handler or from the host.
func meddle(self entity.Entity, times int) {
	w := self.World()
	dice := component.Singleton[Dice](w).Rand
	for range times {
		all := w.Entities()
		if len(all) < 5 {
			spawn(w)
			continue
		}
		e, other, types := w.Entity(all[dice.IntN(len(all))]), w.Entity(all[dice.IntN(len(all))]), simulatedTypes(w)
		if t := types[dice.IntN(len(types))]; dice.IntN(3) > 0 {
			change(e, other, t, dice)
		} else {
			tell(e, other.ID(), dice)
		}
	}
}

func change(e, other entity.Entity, t component.Type, dice *rand.Rand) {
	switch w := e.World(); dice.IntN(13) {
	case 0, 1:
		if w.Len() < 40 {
			spawn(w)
		}
	case 2:
		e.Destroy()
		e.PostUp(Poke{3, e.ID()})
	case 3:
		t.Remove(e)
	case 4:
		add(e, t, dice)
	case 5, 6:
		t.Detach(e)
	case 7, 8, 9:
		t.Attach(e)
	case 10:
		t.SetEvery(e, dice.IntN(6))
	case 11:
		e.SetName([]string{"", "a", "b"}[dice.IntN(3)])
	default:
		_ = e.SetParent(other) // a cycle is refused, in both worlds alike
	}
}

// tell sends a random message, which is all that a recorded host may do.
func tell(from entity.Entity, to entity.ID, dice *rand.Rand) {
	switch poke := (Poke{dice.IntN(9), from.ID()}); dice.IntN(9) {
	case 0:
		from.Broadcast(poke)
	case 1:
		from.SendMessage(to, poke)
	case 2:
		from.SendMessage(to, Wake{})
	case 3:
		from.PostMessage(to, Wake{})
	case 4:
		from.PostDown(poke)
	case 5:
		from.Emit(poke)
	case 6:
		from.PostAfter(time.Duration(dice.IntN(3))*50*time.Millisecond, to, poke)
	default:
		from.PostMessage(to, poke)
	}
}

// hostTurn is what the host does between two frames. It returns the next dt.
func hostTurn(w *entity.World) time.Duration {
	dice := component.Singleton[Dice](w).Rand
	if dice.IntN(20) == 0 || w.Paused() && dice.IntN(3) == 0 {
		w.SetPaused(!w.Paused())
	}
	meddle(w.Entity(0), []int{0, 1, 2, 12}[dice.IntN(4)])
	return []time.Duration{time.Second / 60, time.Second / 60, 7 * time.Millisecond, 0}[dice.IntN(4)]
}

func takeDiary(w *entity.World) (lines []string) {
	d := component.Singleton[diary](w)
	lines, d.lines = d.lines, nil
	return lines
}
