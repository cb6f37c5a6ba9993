package fast

// Table maps a [TypeKey] to a value, several times faster than a Go map.
// The zero Table is empty. Entries are never deleted.
type Table[V any] struct {
	cells []cell[V]
	used  int
}

type cell[V any] struct {
	key   uintptr
	value V
}

func hash(key uintptr) uint { return uint(uint64(key) * 0x9E3779B97F4A7C15 >> 40) }

// Get returns the value stored under key, or the zero V.
func (t *Table[V]) Get(key uintptr) (none V) {
	if len(t.cells) == 0 {
		return none
	}
	for i := hash(key); ; i++ {
		if c := &t.cells[i&uint(len(t.cells)-1)]; c.key == key || c.key == 0 {
			return c.value
		}
	}
}

// Put stores value under a key that is not 0 and not yet in the table.
func (t *Table[V]) Put(key uintptr, value V) {
	if t.used*4 >= len(t.cells) {
		old := t.cells
		*t = Table[V]{cells: make([]cell[V], max(16, 2*len(old)))}
		for _, c := range old {
			if c.key != 0 {
				t.Put(c.key, c.value)
			}
		}
	}
	i, mask := hash(key), uint(len(t.cells)-1)
	for t.cells[i&mask].key != 0 {
		i++
	}
	t.cells[i&mask] = cell[V]{key, value}
	t.used++
}
