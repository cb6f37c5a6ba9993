package entity

import (
	"fmt"
	"strconv"
	"strings"
)

// ID names one entity for the life of its world, and never a second one.
// The zero ID is nobody. Keep IDs, not pointers, across frames.
//
// Its text form is the slot and the generation, as in "12v3"; nobody is "0".
type ID uint64

// String returns the text form.
func (id ID) String() string {
	if id == 0 {
		return "0"
	}
	return strconv.FormatUint(uint64(uint32(id)), 10) + "v" + strconv.FormatUint(uint64(id>>32), 10)
}

// MarshalText returns the text form. It never fails.
func (id ID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText reads the text form. On an error it leaves id as it was.
func (id *ID) UnmarshalText(text []byte) error {
	if string(text) == "0" {
		*id = 0
		return nil
	}
	slotText, generationText, _ := strings.Cut(strings.ToLower(string(text)), "v")
	slot, slotErr := strconv.ParseUint(slotText, 10, 32)
	generation, generationErr := strconv.ParseUint(generationText, 10, 32)
	if slotErr != nil || generationErr != nil {
		return fmt.Errorf(`entity: %.40q is not an ID; write one like "12v3", or "0" for nobody`, text)
	}
	*id = ID(generation<<32 | slot)
	return nil
}
