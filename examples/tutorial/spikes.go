package main

import (
	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
)

func addSpikes(w *entity.World) {
	component.Add(spawnAt(w, 10, '^'), Sharp{Damage: 1})
}
