package message_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/herald-ec/herald/message"
)

type (
	Damage       struct{ Amount int }
	Query[T any] struct{ Answer T }
)

func ExampleTypes() {
	fmt.Println(message.Types(Damage{}, &Query[Damage]{}, "text"))
	// Output: [Damage *Query[Damage] string]
}

func TestTypesCompareByGoType(t *testing.T) {
	types := message.Types(Damage{1}, Damage{2}, &Damage{})
	assert.Equal(t, types[0], types[1])
	assert.NotEqual(t, types[0], types[2])
	assert.NotNil(t, message.Types(), "no message at all is not the same as every message")
	assert.Panics(t, func() { message.Types(Damage{}, nil) })
}
