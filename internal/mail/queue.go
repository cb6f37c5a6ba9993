// Package mail holds how messages wait: the queue, the timers, and the key by
// which a message type is known.
package mail

import (
	"iter"

	"github.com/herald-ec/herald/internal/spare"
)

const chunkLen = 256

type chunk[T any] struct {
	items [chunkLen]T
	next  *chunk[T]
}

// Queue is a FIFO of linked chunks: it never copies to grow, and gives its
// memory back as it drains. The zero Queue is empty.
type Queue[T any] struct {
	head, tail  *chunk[T]
	read, write int
	length      int
	last        *chunk[T] // the chunk drained last
	spare       spare.Pool[chunk[T]]
}

// Len returns the number of items.
func (q *Queue[T]) Len() int { return q.length }

// Push appends a zero item and returns it, to be filled in.
func (q *Queue[T]) Push() *T {
	if q.Full() {
		q.Grow()
	}
	return q.Next()
}

// Full reports whether Next needs a Grow first. The three are Push in parts
// that are small enough to be inlined.
func (q *Queue[T]) Full() bool { return q.write == chunkLen || q.tail == nil }

// Next is Push for a queue that is not Full.
func (q *Queue[T]) Next() *T {
	q.length++
	q.write++
	return &q.tail.items[uint(q.write-1)%chunkLen]
}

// Grow makes room in a queue that is Full.
func (q *Queue[T]) Grow() {
	c := q.last
	if q.last = nil; c == nil {
		if c = q.spare.Get(); c == nil {
			c = new(chunk[T])
		}
	}
	if q.tail == nil {
		q.head = c
	} else {
		q.tail.next = c
	}
	q.tail, q.write = c, 0
}

// Pop moves the first item into *item. The queue must not be empty.
func (q *Queue[T]) Pop(item *T) {
	*item = *q.First()
	q.Drop()
}

// First returns the first item in place. The queue must not be empty.
func (q *Queue[T]) First() *T { return &q.head.items[uint(q.read)%chunkLen] }

// Drop removes the first item.
func (q *Queue[T]) Drop() {
	var zero T
	*q.First() = zero
	q.read++
	if q.length--; q.length == 0 {
		q.read, q.write = 0, 0
	} else if q.read == chunkLen {
		q.advance()
	}
}

func (q *Queue[T]) advance() {
	if q.last != nil {
		q.spare.Put(q.last)
	}
	q.last, q.head, q.read = q.head, q.head.next, 0
	q.last.next = nil
}

// All yields the items in order. The queue must not change meanwhile.
func (q *Queue[T]) All() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		c, at := q.head, q.read
		for range q.length {
			if at == chunkLen {
				c, at = c.next, 0
			}
			if !yield(&c.items[at]) {
				return
			}
			at++
		}
	}
}
