// Package ptrmap has a map that forgets its newest entries cheaply, as nested
// scopes need. Callers supply the hash and may keep it unmixed: keys that are
// made together then share cache lines, which matters in a function of a
// million values.
package ptrmap

// A Map is a chained hash table. The zero value is empty. It has functions in place
// of methods, which every importer of the parser and the printer would compile anew.
type Map[K comparable, V any] struct {
	heads   []int32 // index into entries, plus one
	entries []entry[K, V]
}

type entry[K comparable, V any] struct {
	key   K
	value V
	hash  uint32
	next  int32
}

// Len returns the number of entries.
func Len[K comparable, V any](m *Map[K, V]) int { return len(m.entries) }

// Find returns the value of the newest entry with the key, and the entry's
// position. It returns nil if there is none.
func Find[K comparable, V any](m *Map[K, V], key K, hash uint32) (*V, int) {
	if len(m.heads) == 0 {
		return nil, -1
	}
	for i := m.heads[hash&uint32(len(m.heads)-1)]; i != 0; {
		e := &m.entries[i-1]
		if e.hash == hash && e.key == key {
			return &e.value, int(i - 1)
		}
		i = e.next
	}
	return nil, -1
}

// Add adds an entry, which hides any other with the key.
func Add[K comparable, V any](m *Map[K, V], key K, hash uint32, value V) {
	if len(m.entries) == cap(m.entries) {
		Reserve(m, max(len(m.entries), 16))
	}
	head := &m.heads[hash&uint32(len(m.heads)-1)]
	m.entries = append(m.entries, entry[K, V]{key, value, hash, *head})
	*head = int32(len(m.entries))
}

// Reserve makes room for n more entries.
func Reserve[K comparable, V any](m *Map[K, V], n int) {
	if n += len(m.entries); n <= cap(m.entries) {
		return
	}
	n = max(n, 2*cap(m.entries))
	m.entries = append(make([]entry[K, V], 0, n), m.entries...)
	size := 32
	for size < 2*n {
		size *= 2
	}
	m.heads = make([]int32, size)
	for i := range m.entries {
		head := &m.heads[m.entries[i].hash&uint32(size-1)]
		m.entries[i].next, *head = *head, int32(i+1)
	}
}

// Truncate forgets all but the oldest n entries.
func Truncate[K comparable, V any](m *Map[K, V], n int) {
	for i := len(m.entries) - 1; i >= n; i-- {
		m.heads[m.entries[i].hash&uint32(len(m.heads)-1)] = m.entries[i].next
	}
	m.entries = m.entries[:n]
}
