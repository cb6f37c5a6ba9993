package main

import (
	"runtime"
	"testing"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
)

// amount is a measurement that is not a time.
type amount struct {
	label, unit  string
	value, limit float64 // limit is negative where there is no target
}

func heapInUse() float64 {
	runtime.GC()
	runtime.GC() // the second frees what the first took from sync.Pool
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func measureMemory(n int) []amount {
	ids := make([]entity.ID, n)
	empty := heapInUse()
	w := entity.NewWorld()
	perEntity := func() float64 { return (heapInUse() - empty) / float64(w.Len()) }
	for i := range ids {
		e := w.Spawn()
		component.Add(e, batchMote{})
		ids[i] = e.ID()
	}
	must(w.Update(oneSecond))
	full := perEntity()
	steady := testing.AllocsPerRun(10, func() { must(w.Update(oneSecond)) })
	for _, id := range ids[n/10:] {
		w.Entity(id).Destroy()
	}
	churn(w, ids[:n/10])
	shrunk := perEntity()
	runtime.KeepAlive(w)
	runtime.KeepAlive(ids)
	return []amount{
		{"Heap per entity with a 12-byte component, at " + count(n), "bytes", full, 56},
		{"Heap per survivor, after 90% die and the rest are replaced 20 times", "bytes", shrunk, -1},
		{"A steady frame of " + count(n), "allocations", steady, 0},
	}
}
