package component

import (
	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/message"
)

// Component is implemented by components that take messages.
type Component interface {
	// HandleMessage is called on the world's goroutine with each message
	// that Spec.Handles admits, and with the lifecycle messages.
	HandleMessage(self entity.Entity, msg message.Message)
}

// Updater is implemented by components that run each frame, or each Nth.
type Updater interface {
	// Update gets the seconds that the component has been attached since it
	// last updated. Its first call is in a frame that starts after it was added.
	Update(self entity.Entity, dt float64)
}

// BatchUpdater is the fast alternative to [Updater]. A type has one or the other.
type BatchUpdater[T any] interface {
	// UpdateAll is called on a zero T, once for each contiguous run of
	// instances that are due and have the same DT.
	UpdateAll(b Batch[T])
}

// Batch is a run of components to update. Its slices are the store's own
// memory: change the Items in place, and keep neither slice after the call.
type Batch[T any] struct {
	World *entity.World
	// IDs holds the entity of each item. An item that is removed or detached
	// during the call stays in Items, with ID 0.
	IDs   []entity.ID
	Items []T
	// DT is what [Updater] gets as dt.
	DT float64
}

// Defaulter is implemented by components whose zero value is not the right
// start for one that a file, a script or a tool makes. [Add] does not use it.
type Defaulter interface {
	// SetDefaults is called on a zero value, before any field is read into it.
	SetDefaults()
}

// Spec says how a component type takes part in a world. A type gives it with
// a method, which is called once per world on a zero value:
//
//	func (*Door) Spec() component.Spec { return component.Spec{Every: 15} }
type Spec struct {
	// Handles lists the message types to deliver; nil means all. Listing
	// them lets a broadcast pass the type by, and shows up dead letters.
	// Lifecycle messages are delivered regardless.
	Handles []message.Type
	// Order places the type in updates and in deliveries: lower goes first,
	// and equals go in the order the world met them.
	Order int
	// Every makes each instance update on every Nth frame, with the instances
	// spread evenly over those frames; 0 means 1. Messages are never slowed.
	Every int
	// Requires lists the siblings, or interfaces of siblings, that must be
	// there when Created is due. If one is not, the component is dropped and
	// Update or Flush returns an *entity.RequiresError.
	Requires []Type
	// WhilePaused keeps the type updating while the world is paused.
	WhilePaused bool
	// WhileDetached lists the messages that a detached instance does not
	// miss. It gets those in Deliver at once, and those in Hold, in order,
	// after it is attached again. Both count as handled.
	WhileDetached struct{ Deliver, Hold []message.Type }
}
