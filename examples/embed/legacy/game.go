// Package legacy stands for a working program that knows nothing of Herald: a
// walk down a dungeon corridor, made of objects that talk over an EventBus.
package legacy

import (
	"fmt"
	"io"
	"time"

	"github.com/asaskevich/EventBus"
)

// The topics, with their arguments.
const (
	TopicItemFound  = "item:found"        // name string
	TopicTrapSprung = "trap:sprung"       // kind string, damage int
	TopicHealth     = "player:health"     // change, now int
	TopicGrant      = "achievement:grant" // name string
)

// Tick is the length of one turn of the loop.
const Tick = 100 * time.Millisecond

// Game holds every object.
type Game struct {
	Player       *Player
	Corridor     *Corridor
	Springs      []*Spring
	Inventory    *Inventory
	Achievements *Achievements
}

// NewGame wires the objects together. It tells the story on out.
func NewGame(bus EventBus.Bus, input Input, out io.Writer) *Game {
	player := &Player{input: input, events: bus, hp: maxHP}
	g := &Game{
		Player:       player,
		Corridor:     newCorridor(player, bus),
		Springs:      []*Spring{NewSpring(9, player), NewSpring(14, player)},
		Inventory:    &Inventory{},
		Achievements: &Achievements{out: out},
	}
	on := func(topic string, handler any) {
		if err := bus.Subscribe(topic, handler); err != nil {
			panic(err)
		}
	}
	on(TopicItemFound, func(name string) { fmt.Fprintln(out, "found a", name) })
	on(TopicTrapSprung, func(kind string, _ int) { fmt.Fprintln(out, "stepped on a", kind) })
	on(TopicHealth, func(change, now int) { fmt.Fprintf(out, "health %+d, now %d\n", change, now) })
	on(TopicItemFound, g.Inventory.add)
	on(TopicItemFound, g.Achievements.itemFound)
	on(TopicGrant, g.Achievements.grant)
	return g
}

// Update runs one turn.
func (g *Game) Update() {
	g.Player.Update()
	for _, s := range g.Springs {
		s.Update(Tick)
	}
	g.Corridor.Update()
}

// String returns the state of the game in one line.
func (g *Game) String() string {
	return fmt.Sprintf("at %d, health %d, carrying %q, achievements %q",
		g.Player.Position(), g.Player.Health(), g.Inventory.Items, g.Achievements.Names)
}
