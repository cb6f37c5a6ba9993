package legacy

import (
	"sync"

	"github.com/asaskevich/EventBus"
)

const maxHP = 20

// Player walks as its input says. Its state may be read from any goroutine.
type Player struct {
	input  Input
	events EventBus.BusPublisher

	mu    sync.Mutex
	x, hp int
	quit  bool
}

// Update acts on one key.
func (p *Player) Update() {
	key := p.input.Poll()
	p.mu.Lock()
	defer p.mu.Unlock()
	switch key {
	case KeyLeft:
		p.x = max(p.x-1, 0)
	case KeyRight:
		p.x = min(p.x+1, corridorEnd)
	case KeyQuit:
		p.quit = true
	}
}

// Position returns the square that the player is on.
func (p *Player) Position() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.x
}

// Health returns the hit points.
func (p *Player) Health() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.hp
}

// Done reports whether the player has quit or died.
func (p *Player) Done() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.quit || p.hp == 0
}

// Heal adds hit points, or takes them if n is negative.
func (p *Player) Heal(n int) {
	p.mu.Lock()
	before := p.hp
	now := min(max(before+n, 0), maxHP)
	p.hp = now
	p.mu.Unlock()
	if now != before {
		p.events.Publish(TopicHealth, now-before, now)
	}
}
