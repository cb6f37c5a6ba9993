package dense

import "github.com/herald-ec/herald/internal/spare"

// Flags is the state of one component instance.
type Flags uint8

// The flags of an instance.
const (
	present  Flags = 1 << iota
	Adopted        // the page holds a pointer to it
	Detached       // gameplay's mark
	Culled         // lod's mark
	Unborn         // Created is still to come
	Leaving        // being removed; it can be read but takes no messages
	Told           // it has had Destroyed
	moving         // it has an entry in Table.moves

	// Out is set while either mark keeps the instance out of play.
	Out = Detached | Culled
)

const (
	offsetBits = 14
	// MaxPage is the largest number of instances on one page.
	MaxPage  = 1 << offsetBits
	maxPages = 1 << (32 - offsetBits)

	indexBits = 10
	indexPage = 1 << indexBits
)

// Loc is where an instance is: a page and an offset in it.
type Loc uint32

// Page returns the number of the page.
func (l Loc) Page() int { return int(l >> offsetBits) }

// Offset returns the position within the page.
func (l Loc) Offset() int { return int(l & (MaxPage - 1)) }

// Entry is one cell of the sparse index. It carries the entity's generation
// and the flags, so that a lookup touches no other memory.
type Entry struct {
	tag uint32 // generation<<8 | flags
	Loc Loc
}

// Has reports whether any of f is set.
func (e *Entry) Has(f Flags) bool { return Flags(e.tag)&f != 0 }

// Set sets f. Marks and Leaving are changed through the [Table] instead.
func (e *Entry) Set(f Flags) { e.tag |= uint32(f) }

// Clear clears f.
func (e *Entry) Clear(f Flags) { e.tag &^= uint32(f) }

// index maps an entity's slot to its Entry. It is paged, so a rare component
// costs little in a large world.
type index struct {
	cells  []*[indexPage]Entry
	counts []uint16
	last   *[indexPage]Entry // the page emptied last
	spare  spare.Pool[[indexPage]Entry]
}

// Find returns the entry of the entity's instance, or nil. The pointer is good
// until that instance is erased.
func (x *index) Find(id uint64) *Entry {
	if n := uint(uint32(id) >> indexBits); n < uint(len(x.cells)) {
		if cells := x.cells[n]; cells != nil {
			if e := &cells[id%indexPage]; uint64(e.tag|0xFE) == id>>24|0xFF {
				return e
			}
		}
	}
	return nil
}

// Standing is Find for an instance that is not on its way out.
func (x *index) Standing(id uint64) *Entry {
	if e := x.Find(id); e != nil && !e.Has(Leaving) {
		return e
	}
	return nil
}

// at returns the entry of an instance that is known to exist.
func (x *index) at(id uint64) *Entry {
	return &x.cells[uint32(id)>>indexBits][id%indexPage]
}

func (x *index) insert(id uint64, f Flags, loc Loc) {
	n := int(uint32(id) >> indexBits)
	if n >= len(x.cells) || x.cells[n] == nil {
		x.openPage(n)
	}
	x.counts[n]++
	x.cells[n][id%indexPage] = Entry{tag: uint32(id>>32)<<8 | uint32(f|present), Loc: loc}
}

func (x *index) openPage(n int) {
	for n >= len(x.cells) {
		x.cells, x.counts = append(x.cells, nil), append(x.counts, 0)
	}
	cells := x.last
	if x.last = nil; cells == nil {
		if cells = x.spare.Get(); cells == nil {
			cells = new([indexPage]Entry)
		}
	}
	x.cells[n] = cells
}

func (x *index) delete(id uint64, e *Entry) {
	*e = Entry{}
	n := uint32(id) >> indexBits
	if x.counts[n]--; x.counts[n] == 0 {
		if x.last != nil {
			x.spare.Put(x.last)
		}
		x.last, x.cells[n] = x.cells[n], nil
	}
}
