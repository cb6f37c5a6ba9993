// Package entity holds the world: who exists, how messages reach them, and the frame.
//
// An [Entity] is an [ID] and a list of components. Package component adds and
// finds the components; this package routes messages to them.
//
// # The frame
//
// The host owns the loop and calls [World.Update] once per frame. Update
// advances the clock, takes in the [Inbox] and the timers that are due, and
// delivers the queue. Then it runs each component type and [System] in order,
// and delivers the queue after each. When it returns, nothing is queued.
//
// # Routes
//
// A message is posted (queued, to one entity), sent (at once, to one entity),
// broadcast (to every entity) or emitted (to listeners only). Called on a
// [World] it has no sender; called on an Entity, that entity is the sender.
//
// The queue is one FIFO for all message types. What a handler posts goes to
// its end and is delivered in the same frame. A message reaches the host's
// listeners first (see [Listen]), then the target's components by their Order.
//
// # When something goes wrong
//
// A message that reaches nobody is a [DeadLetter]: counted, never a panic.
// A loop that feeds itself is cut, and reported as a [*StormError]. A mistake
// in the program, such as a nil message, panics at once and names the remedy.
// A panic in user code passes through, and leaves the world usable.
//
// # Goroutines
//
// A world belongs to one goroutine at a time and takes no locks. Other
// goroutines use its Inbox. Two worlds share nothing.
package entity
