package save_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/save"
)

type Body struct{ X, Y, VX, VY float64 }

type Unit struct {
	HP, Armor int
	Kind      string
}

// army holds the same values as a benchmark's world, for encoding/json.
type army struct {
	Bodies []Body
	Units  []Unit
}

func emptyArmyWorld() *entity.World {
	w := worldOf[Body]()
	component.Register[Unit](w)
	return w
}

func newArmy(n int) (*army, *entity.World) {
	a, w, dice := &army{}, emptyArmyWorld(), rand.New(rand.NewPCG(1, 2))
	for i := range n {
		a.Bodies = append(a.Bodies, Body{dice.Float64() * 800, dice.Float64() * 600, float64(i % 3), -1})
		a.Units = append(a.Units, Unit{i % 100, i % 7, "orc"})
		e := w.Spawn()
		component.Add(e, a.Bodies[i])
		component.Add(e, a.Units[i])
	}
	return a, w
}

// against times an operation and its baseline by turns, and reports their ratio.
func against(b *testing.B, prepare func(*army, *entity.World) (own, baseline func() error)) {
	for _, n := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			own, baseline := prepare(newArmy(n))
			var inJSON time.Duration
			b.ReportAllocs()
			for b.Loop() {
				require.NoError(b, own())
				b.StopTimer()
				start := time.Now()
				require.NoError(b, baseline())
				inJSON += time.Since(start)
				b.StartTimer()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*n), "ns/entity")
			b.ReportMetric(float64(b.Elapsed())/float64(inJSON), "x-json")
		})
	}
}

func BenchmarkWrite(b *testing.B) {
	against(b, func(a *army, w *entity.World) (own, baseline func() error) {
		return func() error { return save.Write(io.Discard, w) },
			func() error { return json.NewEncoder(io.Discard).Encode(a) }
	})
}

// BenchmarkWriteTiny is the worst case: a value is shorter than its entity's ID.
func BenchmarkWriteTiny(b *testing.B) {
	against(b, func(a *army, _ *entity.World) (own, baseline func() error) {
		type Life struct{ HP int }
		w, lives := entity.NewWorld(), make([]Life, len(a.Units))
		component.AddMany(w, w.SpawnMany(len(lives)), func(i int) Life {
			lives[i].HP = a.Units[i].HP
			return lives[i]
		})
		return func() error { return save.Write(io.Discard, w) },
			func() error { return json.NewEncoder(io.Discard).Encode(lives) }
	})
}

func BenchmarkRead(b *testing.B) {
	benchmarkLoad(b, save.Read)
}

func BenchmarkMerge(b *testing.B) {
	benchmarkLoad(b, func(in io.Reader, w *entity.World) error {
		_, err := save.Merge(in, w)
		return err
	})
}

func benchmarkLoad(b *testing.B, load func(io.Reader, *entity.World) error) {
	against(b, func(a *army, w *entity.World) (own, baseline func() error) {
		text := []byte(saved(b, w))
		plain, err := json.Marshal(a)
		require.NoError(b, err)
		return func() error { return load(bytes.NewReader(text), emptyArmyWorld()) },
			func() error { return json.Unmarshal(plain, new(army)) }
	})
}
