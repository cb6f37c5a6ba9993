package inspect

import (
	"slices"

	"github.com/herald-ec/herald/entity"
)

// talk is a way that messages of one type take. To is "" for dead letters.
type talk struct {
	From    string `json:"from"`
	Message string `json:"message"`
	To      string `json:"to"`
}

type talkCount struct {
	talk
	Count int `json:"count"`
	// Posts is Count for the first taker only, so its sum is the number of messages.
	Posts int `json:"posts"`
}

// talkGraph counts who posted what to whom, among the latest messages. A
// message counts once for each component type that took it.
func talkGraph(r *request, w *entity.World, _ none) ([]talkCount, error) {
	counts, places := []talkCount{}, map[talk]int{}
	count := func(t talk, first bool) {
		at, ok := places[t]
		if !ok {
			at, places[t] = len(counts), len(counts)
			counts = append(counts, talkCount{talk: t})
		}
		if counts[at].Count++; first {
			counts[at].Posts++
		}
	}
	var takers []string
	for record := range r.latest(w) {
		if record.Route == entity.RouteLifecycle {
			continue
		}
		if takers = takers[:0]; record.Dead != 0 {
			takers = append(takers, "")
		}
		for _, each := range record.Receipts {
			if each.Action != entity.ActionMissed && !slices.Contains(takers, each.Actor.Code) {
				takers = append(takers, each.Actor.Code)
			}
		}
		for i, to := range takers {
			count(talk{record.Poster.Code, record.Type, to}, i == 0)
		}
	}
	return counts, nil
}
