package main

import "time"

// A suite is one job done in several ways. Every side runs the same number of
// times, in turn, and must end with the same result.
type suite struct {
	name string
	// items is what one run handles; times are given per item.
	items int
	// runs is the number of runs in one timed round.
	runs int
	// maxRounds, if set, spares time in a slow suite.
	maxRounds int
	sides     []side
	rows      []row
}

// A side is one way of doing a suite's job.
type side struct {
	name  string
	setup func() job
}

// A job is a side that is ready to run.
type job struct {
	run    func()
	result func() float64
	// after, if set, tidies up after each round and is not timed.
	after func()
	// timed, if set, replaces run for a side in another process.
	timed func(runs int) time.Duration
}

// A row compares a side of Herald with a baseline of the same suite.
type row struct {
	label          string
	side, baseline string
	// limit is the target for the time of side over that of baseline; 0 for none.
	limit float64
}

// The names of the baselines.
const (
	plainSlice = "plain slice"
	textbook   = "textbook objects"
	eventBus   = "EventBus"
	enTT       = "EnTT"
)

// suites returns every suite. Sizes are divided by shrink, which tests use.
func suites(peer *peer, shrink int) []suite {
	million, tenThousand := 1_000_000/shrink, max(10_000/shrink, 100)
	all := []suite{
		updateSuite(million),
		createSuite(million),
		postSuite(tenThousand),
		traceSuite(tenThousand),
		broadcastSuite(tenThousand, million),
		viewSuite(peer, million/10),
		changeSuite(peer, million/10),
		getSuite(peer, million/10),
		getSuite(peer, million),
	}
	for n := tenThousand; n <= 10*million; n *= 10 {
		all = append(all, scaleSuite(n))
	}
	return append(all, churnSuite(million/10),
		spawnSuite(million/10), loadSuite(tenThousand), scriptSuite(tenThousand), saveSuite(million/10), saveSuite(million))
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

// shuffled returns 0 to n-1 in a fixed random order. The C++ program has the
// same generator, so both visit the same entities.
func shuffled(n int) []int {
	order := make([]int, n)
	state := uint64(1)
	for i := range order {
		state = state*6364136223846793005 + 1442695040888963407
		j := int(state >> 33 % uint64(i+1))
		order[i] = order[j]
		order[j] = i
	}
	return order
}
