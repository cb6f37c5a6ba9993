package inspect_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/inspect"
)

// BenchmarkCostToAFrame reports the longest that a request holds up one frame
// (the median over requests), with 100,000 entities and a full trace.
func BenchmarkCostToAFrame(b *testing.B) {
	g := newGame(b)
	in := inspect.New(g.World)
	require.NoError(b, g.Flush())
	for i, id := range g.SpawnMany(100_000) {
		g.Entity(id).SetName(fmt.Sprint("purse ", i))
		component.Add(g.Entity(id), Loot{})
		g.hero.PostMessage(id, Reward{})
	}
	for range 2000 {
		require.NoError(b, update(g.World))
		for range 10 {
			g.hero.SendMessage(g.hero.ID(), Reward{})
		}
	}
	serve := func(name, body string) (longest time.Duration) {
		answer, done := httptest.NewRecorder(), make(chan struct{})
		go func() {
			defer close(done)
			in.ServeHTTP(answer, httptest.NewRequest(http.MethodPost, "http://localhost/"+in.Token()+"/api/"+name, strings.NewReader(body)))
		}()
		for ; ; runtime.Gosched() {
			select {
			case <-done:
				require.Equal(b, http.StatusOK, answer.Code)
				return longest
			default:
				start := time.Now()
				_ = g.Flush() // nothing here can fail
				longest = max(longest, time.Since(start))
			}
		}
	}
	for _, c := range []struct{ name, call, body string }{
		{"search", "entities", `{"query": "purse 99", "limit": 70}`},
		{"entity", "entity", `{"id": "2v1"}`},
		{"mail", "messages", `{"entity": "2v1", "limit": 50}`},
		{"log", "messages", `{"limit": 100}`},
		{"filter", "messages", `{"query": "absent", "limit": 100}`},
		{"graph", "graph", `{}`},
		{"frame", "frame", `{}`},
	} {
		b.Run(c.name, func(b *testing.B) {
			var costs []time.Duration
			for b.Loop() {
				serve("rename", `{"id": "0v1", "name": "hero"}`) // it makes the next search count the entities again
				costs = append(costs, serve(c.call, c.body))
			}
			slices.Sort(costs)
			b.ReportMetric(costs[len(costs)/2].Seconds()*1e3, "ms/frame")
		})
	}
}
