package legacy

import (
	"fmt"
	"io"
	"slices"
)

// Inventory keeps what was found. It has no lock.
type Inventory struct{ Items []string }

func (inv *Inventory) add(name string) { inv.Items = append(inv.Items, name) }

// Achievements keeps what was achieved. It has no lock.
type Achievements struct {
	Names []string
	found int
	out   io.Writer
}

func (a *Achievements) itemFound(string) {
	if a.found++; a.found == 3 {
		a.grant("Collector")
	}
}

func (a *Achievements) grant(name string) {
	if !slices.Contains(a.Names, name) {
		a.Names = append(a.Names, name)
		fmt.Fprintln(a.out, "achievement:", name)
	}
}
