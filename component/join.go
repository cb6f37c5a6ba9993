package component

import (
	"fmt"
	"slices"

	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/internal/dense"
	"github.com/herald-ec/herald/internal/seam"
)

const maxJoined = 4

// match is a run of entities whose components lie side by side in every store.
type match struct {
	ids []uint64 // the smallest store's own
	at  [maxJoined]dense.Loc
}

// join is the untyped part of a view. It finds the matches once and keeps them
// until one of its stores changes, so a steady loop does no lookups.
type join struct {
	world    *entity.World
	core     *seam.Core
	with     []*dense.Table
	without  []*dense.Table
	matches  []match
	count    int
	versions uint64 // the sum of the tables' versions when matches were found
	spans    []dense.Span
}

func newJoin(w *entity.World, with, without []Type) join {
	j := join{world: w, core: seam.Of(w)}
	all := slices.Concat(with, without)
	for i, t := range all {
		if slices.Contains(all[:i], t) {
			panic(fmt.Sprintf("component: a view over %v names %v twice; name each type once", with, t))
		}
		table := &t.source().Kind(j.core, true).Table
		if i < len(with) {
			j.with = append(j.with, table)
		} else {
			j.without = append(j.without, table)
		}
	}
	return j
}

// begin starts a loop over the current matches, which Core.EndLoop ends. While
// Journal.Changes is still stamp they are exact; after that, each entity must
// pass holds.
func (j *join) begin() (matches []match, stamp uint64) {
	j.refresh()
	j.core.Loops++
	return j.matches, j.core.Journal.Changes
}

func (j *join) refresh() {
	var versions uint64
	driver := j.with[0]
	for _, t := range j.with {
		if versions += t.Version(); t.Attached() < driver.Attached() {
			driver = t
		}
	}
	for _, t := range j.without {
		versions += t.Version()
	}
	if versions == j.versions {
		return
	}
	if j.core.Loops > 0 || cap(j.matches) > 4*driver.Attached()+64 {
		j.matches = nil // an outer loop may still read them, or they take too much room
	}
	clear(j.matches)
	j.matches, j.count, j.versions = j.matches[:0], 0, versions
	j.spans = driver.AppendSpans(j.spans[:0])
	for c := driver.Walk(j.spans); c.Next(); {
		for done := 0; done < len(c.IDs); {
			done += j.matchFrom(driver, c.First+dense.Loc(done), c.IDs[done:])
		}
	}
}

// matchFrom records the longest match that starts at ids[0], if there is one,
// and returns the number of IDs dealt with.
func (j *join) matchFrom(driver *dense.Table, first dense.Loc, ids []uint64) int {
	id := ids[0]
	if id == 0 || j.excludes(id) {
		return 1
	}
	var at [maxJoined]dense.Loc
	for i, t := range j.with {
		if t == driver {
			at[i] = first
		} else if e := inPlay(t, id); e != nil {
			at[i] = e.Loc
		} else {
			return 1
		}
	}
	j.matches = append(j.matches, match{at: at})
	m := &j.matches[len(j.matches)-1]
	m.ids = ids
	n := j.aligned(m, 0)
	m.ids = ids[:n:n]
	j.count += n
	return n
}

// aligned returns how many entities of m, from one that is known to match,
// have their components side by side in every store. It compares the stores'
// own lists of IDs, which is far quicker than a lookup for each.
func (j *join) aligned(m *match, from int) int {
	ids := m.ids[from:]
	// Each round looks four times as far, so a short run costs little in a long page.
	for n, reach := 1, 2; ; reach *= 4 {
		end := min(reach, len(ids))
		for i, t := range j.with {
			end = n + commonPrefix(ids[n:end], t.IDsAt(m.at[i]+dense.Loc(from)), n)
		}
		for i := n; len(j.without) > 0 && i < end; i++ {
			if j.excludes(ids[i]) {
				end = i
			}
		}
		if end < reach {
			return end
		}
		n = end
	}
}

// commonPrefix counts the leading IDs that are not 0 and equal those of other from offset on.
func commonPrefix(ids, other []uint64, offset int) int {
	other = other[offset:]
	ids = ids[:min(len(ids), len(other))]
	for i, id := range ids {
		if id != other[i] || id == 0 {
			return i
		}
	}
	return len(ids)
}

func inPlay(t *dense.Table, id uint64) *dense.Entry {
	if e := t.Find(id); e != nil && !e.Has(dense.Out|dense.Leaving) {
		return e
	}
	return nil
}

func (j *join) excludes(id uint64) bool {
	for _, t := range j.without {
		if inPlay(t, id) != nil {
			return true
		}
	}
	return false
}

// holds reports whether the ith entity of m still matches, with the same components.
func (j *join) holds(m *match, i int) bool {
	id := m.ids[i]
	for n, t := range j.with {
		if e := inPlay(t, id); e == nil || e.Loc != m.at[n]+dense.Loc(i) {
			return false
		}
	}
	return !j.excludes(id)
}

// eachChunk visits the matches, split around the entities that have left them.
func (j *join) eachChunk(visit func(m match) bool) {
	matches, stamp := j.begin()
	defer j.core.EndLoop()
	for i := range matches {
		m := &matches[i]
		for from, to := 0, 0; from < len(m.ids); from = to {
			if to = len(m.ids); j.core.Journal.Changes != stamp {
				from, to = j.nextHolding(m, from)
			}
			if from < to && !visit(m.slice(from, to)) {
				return
			}
		}
	}
}

func (j *join) nextHolding(m *match, start int) (from, to int) {
	for from = start; from < len(m.ids) && !j.holds(m, from); {
		from++
	}
	if from == len(m.ids) {
		return from, from
	}
	return from, from + j.aligned(m, from)
}

func (m *match) slice(from, to int) match {
	part := match{ids: m.ids[from:to:to]}
	for i, loc := range m.at {
		part.at[i] = loc + dense.Loc(from)
	}
	return part
}

func (j *join) len() int {
	j.refresh()
	return j.count
}
