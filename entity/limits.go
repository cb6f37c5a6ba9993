package entity

import "fmt"

// Limits bounds what a runaway program can consume. A zero field keeps its default.
type Limits struct {
	// Chain is the longest chain of messages that cause each other within
	// one frame. The default is 131,072.
	Chain int
	// Queue is the number of messages that may wait in the queue, and
	// likewise in timers. The default is 4,194,304.
	Queue int
	// Depth is how deeply immediate calls, such as SendMessage and Destroy,
	// may nest. The default is 24,000.
	Depth int
	// Deliveries is the number of deliveries that loops may cause in one
	// frame. Messages that cause others without a loop get eight times as
	// many. The default is 16,777,216.
	Deliveries int
	// Held is the number of messages that one detached component holds.
	// The default is 1,024.
	Held int
	// Inbox is the number of items that may wait in the inbox.
	// The default is 65,536.
	Inbox int
}

func defaultLimits() Limits {
	return Limits{Chain: 1 << 17, Queue: 1 << 22, Depth: 24_000, Deliveries: 1 << 24, Held: 1 << 10, Inbox: 1 << 16}
}

// WithLimits replaces the default limits by the fields of l that are not zero.
// NewWorld panics if one is negative.
func WithLimits(l Limits) Option {
	return func(w *World) {
		set := func(name string, limit *int, value int) {
			if value < 0 {
				panic(fmt.Sprintf("entity: WithLimits: %s is %d; pass a positive limit, or 0 for the default", name, value))
			}
			if value > 0 {
				*limit = value
			}
		}
		set("Chain", &w.limits.Chain, l.Chain)
		set("Queue", &w.limits.Queue, l.Queue)
		set("Depth", &w.limits.Depth, l.Depth)
		set("Deliveries", &w.limits.Deliveries, l.Deliveries)
		set("Held", &w.limits.Held, l.Held)
		set("Inbox", &w.limits.Inbox, l.Inbox)
	}
}
