package transforms

import "github.com/go-mlir/mlir/ir"

// sameOp says when one op computes what another does.
var sameOp = ir.Equivalence{Commute: true, Identity: true}

// An opTable is a stack of ops in which the newest that equals a given one is
// found in constant time.
type opTable struct {
	newest  map[uint64]int32 // by hash; positions count from 1
	entries []opEntry
}

type opEntry struct {
	op    *ir.Operation
	hash  uint64
	older int32 // the position of the one before it with this hash, or 0
}

func (t *opTable) len() int { return len(t.entries) }

func (t *opTable) add(op *ir.Operation, hash uint64) {
	if t.newest == nil {
		t.newest = map[uint64]int32{}
	}
	t.entries = append(t.entries, opEntry{op, hash, t.newest[hash]})
	t.newest[hash] = int32(len(t.entries))
}

func (t *opTable) find(op *ir.Operation, hash uint64) *ir.Operation {
	for i := t.newest[hash]; i != 0; i = t.entries[i-1].older {
		if candidate := t.entries[i-1].op; sameOp.Equal(candidate, op) {
			return candidate
		}
	}
	return nil
}

// truncate forgets all but the oldest n ops.
func (t *opTable) truncate(n int) {
	if n == 0 {
		*t = opTable{}
		return
	}
	for i := len(t.entries) - 1; i >= n; i-- {
		if e := t.entries[i]; e.older == 0 {
			delete(t.newest, e.hash)
		} else {
			t.newest[e.hash] = e.older
		}
	}
	t.entries = t.entries[:n]
}
