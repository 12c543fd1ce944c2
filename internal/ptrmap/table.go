package ptrmap

import "github.com/go-mlir/mlir/internal/handle"

// Hash returns a hash under which pointers to neighbours stay neighbours.
func Hash[T any](p *T) uint32 { return uint32(handle.Address(p) >> 5) }

// A Table stands in for a map[*K]V that grows with a function. A Go map scatters
// its keys, so that once it outgrows the cache each lookup is a miss. The zero
// value is empty. No exported type may lead to one, or each importer compiles its methods.
type Table[K, V any] struct{ m Map[*K, V] }

// Lookup returns the value of key, and whether it has one.
func (t *Table[K, V]) Lookup(key *K) (value V, ok bool) {
	if found, _ := Find(&t.m, key, Hash(key)); found != nil {
		return *found, true
	}
	return value, false
}

// Get returns the value of key, or zero.
func (t *Table[K, V]) Get(key *K) V {
	value, _ := t.Lookup(key)
	return value
}

// Set gives key a value, and returns the one that it had.
func (t *Table[K, V]) Set(key *K, value V) (old V) { return Set(&t.m, key, value) }

// Set is [Table.Set] for a bare map.
func Set[K, V any](m *Map[*K, V], key *K, value V) (old V) {
	if found, _ := Find(m, key, Hash(key)); found != nil {
		old, *found = *found, value
	} else {
		Add(m, key, Hash(key), value)
	}
	return old
}

// Reserve makes room for n more keys.
func (t *Table[K, V]) Reserve(n int) { Reserve(&t.m, n) }

// Clear forgets all keys.
func (t *Table[K, V]) Clear() { Truncate(&t.m, 0) }
