package legacy

import (
	"sync"
	"time"

	"github.com/asaskevich/EventBus"
)

const corridorEnd = 15

// Visitor is whoever walks the corridor.
type Visitor interface {
	Position() int
	Heal(n int)
}

// Corridor holds the items and the traps, by square. Each works once.
type Corridor struct {
	visitor Visitor
	events  EventBus.BusPublisher
	items   map[int]string
	traps   map[int]trap
}

type trap struct {
	kind   string
	damage int
}

func newCorridor(v Visitor, events EventBus.BusPublisher) *Corridor {
	return &Corridor{
		visitor: v, events: events,
		items: map[int]string{2: "torch", 7: "key", 12: "crown"},
		traps: map[int]trap{4: {"snake", 3}, 11: {"spike", 5}},
	}
}

// Update gives the visitor what is on its square.
func (c *Corridor) Update() {
	x := c.visitor.Position()
	if name, ok := c.items[x]; ok {
		delete(c.items, x)
		c.events.Publish(TopicItemFound, name)
	}
	if t, ok := c.traps[x]; ok {
		delete(c.traps, x)
		c.events.Publish(TopicTrapSprung, t.kind, t.damage)
		c.visitor.Heal(-t.damage)
	}
}

// sip is how long a spring takes to gather one hit point.
const sip = 400 * time.Millisecond

// Spring gathers healing water, and gives it to a visitor on its square.
// Its state may be read from any goroutine.
type Spring struct {
	X       int
	visitor Visitor

	mu       sync.Mutex
	gathered time.Duration
}

// NewSpring returns a dry spring.
func NewSpring(x int, v Visitor) *Spring { return &Spring{X: x, visitor: v} }

// Update lets time pass.
func (s *Spring) Update(elapsed time.Duration) {
	visited := s.visitor.Position() == s.X
	var sips time.Duration
	s.mu.Lock()
	if s.gathered += elapsed; visited {
		sips, s.gathered = s.gathered/sip, s.gathered%sip
	}
	s.mu.Unlock()
	if sips > 0 {
		s.visitor.Heal(int(sips))
	}
}

// Gathered returns how long the water in it took to gather.
func (s *Spring) Gathered() time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.gathered
}
