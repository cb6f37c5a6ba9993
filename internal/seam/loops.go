package seam

import (
	"runtime"
	"strings"
)

// InLoop reports whether the caller is inside a loop over a store or view.
//
// Those loops do not defer their count, because a function with a defer is
// never inlined and the loop would be twice as slow. So a count that is not
// zero is checked against the stack, and cleared if a panic left it behind.
func (c *Core) InLoop() bool {
	if c.Loops == 0 {
		return false
	}
	pcs := make([]uintptr, 64)
	for runtime.Callers(0, pcs) == len(pcs) {
		pcs = make([]uintptr, 4*len(pcs))
	}
	frames := runtime.CallersFrames(pcs[:runtime.Callers(0, pcs)])
	for more := true; more; {
		var frame runtime.Frame
		if frame, more = frames.Next(); isLoopFile(frame.File) {
			return true
		}
	}
	c.Loops = 0
	return false
}

func isLoopFile(file string) bool {
	_, here, _, _ := runtime.Caller(0)
	component := strings.TrimSuffix(here, "internal/seam/loops.go") + "component/"
	return file == component+"store.go" || file == component+"view.go"
}

// EndLoop counts a loop out.
func (c *Core) EndLoop() { c.Loops = max(c.Loops-1, 0) }
