// Package intern keeps one copy of each distinct value, for as long as
// something else refers to it.
package intern

import (
	"hash/maphash"
	"math/bits"
	"sync"
	"sync/atomic"
	"weak"
)

var seed = maphash.MakeSeed()

// Hash hashes a comparable value.
func Hash[T comparable](v T) uint64 { return maphash.Comparable(seed, v) }

// HashString hashes a string of any length.
func HashString(s string) uint64 { return maphash.String(seed, s) }

// Mix adds x to the running hash h.
func Mix(h, x uint64) uint64 {
	hi, lo := bits.Mul64(h^x^0xA0761D6478BD642F, 0x9E3779B97F4A7C15)
	return hi ^ lo
}

// HashSlice adds the elements of s to the running hash h.
func HashSlice[T comparable](h uint64, s []T) uint64 {
	for _, v := range s {
		h = Mix(h, Hash(v))
	}
	return h
}

// A Table holds weak pointers to values. Lookups take no lock. The zero value
// is ready to use.
type Table[T any] struct {
	slots atomic.Pointer[[]atomic.Pointer[entry[T]]]
	mu    sync.Mutex
	used  int // live or dead
}

type entry[T any] struct {
	hash  uint64
	value weak.Pointer[T]
}

// Get returns the value with that hash that passes equal, or else adds the one
// that create returns.
func (t *Table[T]) Get(hash uint64, equal func(*T) bool, create func() *T) *T {
	if v := t.find(hash, equal); v != nil {
		return v
	}
	fresh := create()
	t.mu.Lock()
	defer t.mu.Unlock()
	if v := t.find(hash, equal); v != nil {
		return v
	}
	if slots := t.slots.Load(); slots == nil || 2*t.used >= len(*slots) {
		t.rebuild()
	}
	put(*t.slots.Load(), &entry[T]{hash, weak.Make(fresh)})
	t.used++
	return fresh
}

func (t *Table[T]) find(hash uint64, equal func(*T) bool) *T {
	p := t.slots.Load()
	if p == nil {
		return nil
	}
	slots := *p
	for i := hash; ; i++ {
		e := slots[i&uint64(len(slots)-1)].Load()
		if e == nil {
			return nil
		}
		if e.hash == hash {
			if v := e.value.Value(); v != nil && equal(v) {
				return v
			}
		}
	}
}

// put takes the first free slot, or that of a dead entry with the same hash, so
// that a value which comes and goes does not lengthen its chain.
func put[T any](slots []atomic.Pointer[entry[T]], e *entry[T]) {
	for i := e.hash; ; i++ {
		slot := &slots[i&uint64(len(slots)-1)]
		if old := slot.Load(); old == nil || old.hash == e.hash && old.value.Value() == nil {
			slot.Store(e)
			return
		}
	}
}

// rebuild drops the dead entries, and sizes the table for those that remain.
func (t *Table[T]) rebuild() {
	var live []*entry[T]
	if old := t.slots.Load(); old != nil {
		for i := range *old {
			if e := (*old)[i].Load(); e != nil && e.value.Value() != nil {
				live = append(live, e)
			}
		}
	}
	slots := make([]atomic.Pointer[entry[T]], max(32, 1<<bits.Len(uint(3*len(live)))))
	for _, e := range live {
		put(slots, e)
	}
	t.used = len(live)
	t.slots.Store(&slots)
}

// Value interns a comparable value by ==.
func Value[T comparable](t *Table[T], v T) *T {
	return t.Get(Hash(v), func(old *T) bool { return *old == v }, func() *T { return new(v) })
}
