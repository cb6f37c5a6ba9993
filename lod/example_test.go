package lod_test

import (
	"fmt"
	"log"
	"time"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/lod"
)

type (
	Place     struct{ X float64 }
	Animation struct{}
	Brain     struct{}
)

func ExampleNew() {
	w := entity.NewWorld()
	village, err := lod.New(w, lod.Config{
		Name: "village",
		Levels: []lod.Level{
			{Within: 50, Max: 200},
			{Within: 150, Rules: []lod.Rule{lod.Every[Brain](4)}},
			{Rules: []lod.Rule{lod.Detach[Animation](), lod.Every[Brain](30)}},
		},
		Distance: func(e entity.Entity) float64 { return component.Get[Place](e).X },
		Margin:   0.1,
		Every:    10,
	})
	if err != nil {
		log.Fatal(err)
	}

	villager := w.Spawn()
	component.Add(villager, Place{X: 400})
	component.Add(villager, Animation{})
	component.Add(villager, Brain{})
	village.Add(villager)
	if err := w.Update(time.Second / 60); err != nil {
		log.Fatal(err)
	}
	fmt.Println(village.Level(villager))
	fmt.Println(villager)
	// Output:
	// 2 true
	// 0v1 (lod:village, Brain, Animation [detached], Place)
}
