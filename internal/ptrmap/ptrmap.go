// Package ptrmap has a map that forgets its newest entries cheaply, as nested
// scopes need. Callers supply the hash and may keep it unmixed: keys that are
// made together then share cache lines, which matters in a function of a
// million values.
package ptrmap

// A Map is a chained hash table. The zero value is empty. It has functions in place
// of methods, which every importer of the parser and the printer would compile anew.
type Map[K comparable, V any] struct {
	heads []int32 // index of an entry, plus one
	// The entries are in pages, so that a large map grows without leaving copies behind.
	pages [][]entry[K, V]
	n     int
}

const pageSize = 1 << 12

type entry[K comparable, V any] struct {
	key   K
	value V
	hash  uint32
	next  int32
}

// Len returns the number of entries.
func Len[K comparable, V any](m *Map[K, V]) int { return m.n }

// Find returns the value of the newest entry with the key, and the entry's
// position. It returns nil if there is none.
func Find[K comparable, V any](m *Map[K, V], key K, hash uint32) (*V, int) {
	if len(m.heads) == 0 {
		return nil, -1
	}
	for i := m.heads[hash&uint32(len(m.heads)-1)]; i != 0; {
		e := &m.pages[uint32(i-1)/pageSize][uint32(i-1)%pageSize]
		if e.hash == hash && e.key == key {
			return &e.value, int(i - 1)
		}
		i = e.next
	}
	return nil, -1
}

// Add adds an entry, which hides any other with the key.
func Add[K comparable, V any](m *Map[K, V], key K, hash uint32, value V) {
	if 2*m.n >= len(m.heads) {
		Reserve(m, 1)
	}
	page, at := uint(m.n)/pageSize, uint(m.n)%pageSize
	if page == uint(len(m.pages)) {
		m.pages = append(m.pages, make([]entry[K, V], pageSize))
	}
	head := &m.heads[hash&uint32(len(m.heads)-1)]
	m.pages[page][at] = entry[K, V]{key, value, hash, *head}
	m.n++
	*head = int32(m.n)
}

// Reserve makes room for n more entries.
func Reserve[K comparable, V any](m *Map[K, V], n int) {
	if n += m.n; 2*n <= len(m.heads) {
		return
	}
	size := 16
	for size < 2*n {
		size *= 2
	}
	m.heads = make([]int32, size)
	for i := 0; i < size; i += 1 << 10 {
		m.heads[i] = 0 // a fresh page that is read before it is written takes two faults
	}
	if m.pages == nil {
		m.pages = make([][]entry[K, V], 1)
	}
	if old := m.pages[0]; len(old) < pageSize {
		m.pages[0] = make([]entry[K, V], min(size/2, pageSize))
		copy(m.pages[0], old)
	}
	for i := range m.n {
		e := &m.pages[uint(i)/pageSize][uint(i)%pageSize]
		head := &m.heads[e.hash&uint32(size-1)]
		e.next, *head = *head, int32(i+1)
	}
}

// Truncate forgets all but the oldest n entries.
func Truncate[K comparable, V any](m *Map[K, V], n int) {
	if n == 0 && 16*m.n >= len(m.heads) {
		clear(m.heads)
		m.n = 0
	}
	for ; m.n > n; m.n-- {
		e := &m.pages[uint(m.n-1)/pageSize][uint(m.n-1)%pageSize]
		m.heads[e.hash&uint32(len(m.heads)-1)] = e.next
	}
}
