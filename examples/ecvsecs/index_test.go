package main

import (
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
)

// Four ways to keep a component that few entities have.

// item is a component of 64 bytes.
type item struct {
	value int64
	_     [7]int64
}

type index interface {
	add(id int, it item)
	// sumOf looks each ID up, and sumAll loops over every item.
	sumOf(ids []int) int64
	sumAll() int64
}

// byID has a cell for every entity.
type byID struct {
	has   []bool
	items []item
}

func (s *byID) add(id int, it item) { s.has[id], s.items[id] = true, it }

func (s *byID) sumOf(ids []int) (sum int64) {
	for _, id := range ids {
		if s.has[id] {
			sum += s.items[id].value
		}
	}
	return sum
}

func (s *byID) sumAll() (sum int64) {
	for id, has := range s.has {
		if has {
			sum += s.items[id].value
		}
	}
	return sum
}

type hashMap map[int]item

func (m hashMap) add(id int, it item) { m[id] = it }

func (m hashMap) sumOf(ids []int) (sum int64) {
	for _, id := range ids {
		sum += m[id].value
	}
	return sum
}

func (m hashMap) sumAll() (sum int64) {
	for _, it := range m {
		sum += it.value
	}
	return sum
}

type sparseSet struct {
	place []int32 // by ID: 1 + the position in items, or 0
	ids   []int32 // by position: whose item it is
	items []item
}

func (s *sparseSet) get(id int) *item {
	if at := s.place[id]; at != 0 {
		return &s.items[at-1]
	}
	return nil
}

func (s *sparseSet) add(id int, it item) {
	s.ids, s.items = append(s.ids, int32(id)), append(s.items, it)
	s.place[id] = int32(len(s.items))
}

func (s *sparseSet) sumOf(ids []int) (sum int64) {
	for _, id := range ids {
		if it := s.get(id); it != nil {
			sum += it.value
		}
	}
	return sum
}

func (s *sparseSet) sumAll() (sum int64) {
	for i := range s.items {
		sum += s.items[i].value
	}
	return sum
}

// heraldStore turns a number into an ID by adding it to the first, which holds
// for the entities of a new world. The sums check that.
type heraldStore struct {
	world *entity.World
	first entity.ID
	store *component.Store[item]
}

func (s heraldStore) add(id int, it item) { component.Add(s.world.Entity(s.first+entity.ID(id)), it) }

func (s heraldStore) sumOf(ids []int) (sum int64) {
	store, first := s.store, s.first
	for _, id := range ids {
		if it := store.Get(first + entity.ID(id)); it != nil {
			sum += it.value
		}
	}
	return sum
}

func (s heraldStore) sumAll() (sum int64) {
	for _, items := range s.store.Chunks() {
		for i := range items {
			sum += items[i].value
		}
	}
	return sum
}

// eachIndex gives one entity in a hundred an item in each index, checks the
// sums, and passes it on with the owners in random order and its size.
func eachIndex(tb testing.TB, entities int, use func(name string, x index, owners []int, bytes uint64)) {
	r := rand.New(rand.NewPCG(1, 2))
	owners := r.Perm(entities)[:entities/100]
	w := entity.NewWorld()
	first := w.SpawnMany(entities)[0]
	for _, c := range []struct {
		name  string
		empty func() index
	}{
		{"slice", func() index { return &byID{make([]bool, entities), make([]item, entities)} }},
		{"map", func() index { return hashMap{} }},
		{"sparse", func() index { return &sparseSet{place: make([]int32, entities)} }},
		{"herald", func() index { return heraldStore{w, first, component.StoreOf[item](w)} }},
	} {
		before, x, want := liveHeap(), c.empty(), int64(0)
		for _, id := range owners {
			x.add(id, item{value: int64(id)})
			want += int64(id)
		}
		bytes := liveHeap() - before
		r.Shuffle(len(owners), func(i, j int) { owners[i], owners[j] = owners[j], owners[i] })
		require.Equal(tb, want, x.sumOf(owners), c.name)
		require.Equal(tb, want, x.sumAll(), c.name)
		use(c.name, x, owners, bytes)
	}
}

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // pools empty on the second
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func TestTheIndexesAgree(t *testing.T) {
	eachIndex(t, 10_000, func(name string, x index, owners []int, _ uint64) {
		require.EqualValues(t, owners[0], x.sumOf(owners[:1]), name)
	})
}

func BenchmarkIndex(b *testing.B) {
	eachIndex(b, 1_000_000, func(name string, x index, owners []int, bytes uint64) {
		measure := func(op string, sum func() int64) {
			b.Run(name+"/"+op, func(b *testing.B) {
				for b.Loop() {
					sum()
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(owners)), "ns/item")
				b.ReportMetric(float64(bytes)/1e6, "MB")
			})
		}
		measure("lookup", func() int64 { return x.sumOf(owners) })
		measure("loop", x.sumAll)
	})
}
