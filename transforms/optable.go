package transforms

import (
	"math/bits"

	"github.com/go-mlir/mlir/ir"
)

// sameOp says when one op computes what another does.
var sameOp = ir.Equivalence{Commute: true, Identity: true}

// An opTable is a stack of ops in which the newest that equals a given one is
// found in constant time.
type opTable struct {
	heads   []int32 // by the low bits of the hash; positions count from 1
	entries []opEntry
}

type opEntry struct {
	op    *ir.Operation
	hash  uint32
	older int32 // the position of the one before it under the same head, or 0
}

func (t *opTable) len() int { return len(t.entries) }

func (t *opTable) head(hash uint32) *int32 { return &t.heads[hash&uint32(len(t.heads)-1)] }

// reserve makes room for n more ops.
func (t *opTable) reserve(n int) {
	if n += len(t.entries); n <= len(t.heads) {
		return
	}
	t.heads = make([]int32, 1<<bits.Len(uint(n)))
	t.entries = append(make([]opEntry, 0, len(t.heads)), t.entries...)
	for i := range t.entries {
		e := &t.entries[i]
		e.older, *t.head(e.hash) = *t.head(e.hash), int32(i+1)
	}
}

func (t *opTable) add(op *ir.Operation, hash uint64) {
	t.reserve(1)
	t.entries = append(t.entries, opEntry{op, uint32(hash), *t.head(uint32(hash))})
	*t.head(uint32(hash)) = int32(len(t.entries))
}

func (t *opTable) find(op *ir.Operation, hash uint64) *ir.Operation {
	if len(t.entries) == 0 {
		return nil
	}
	for i := *t.head(uint32(hash)); i != 0; i = t.entries[i-1].older {
		if e := &t.entries[i-1]; e.hash == uint32(hash) && sameOp.Equal(e.op, op) {
			return e.op
		}
	}
	return nil
}

// truncate forgets all but the oldest n ops.
func (t *opTable) truncate(n int) {
	for i := len(t.entries) - 1; i >= n; i-- {
		*t.head(t.entries[i].hash) = t.entries[i].older
	}
	t.entries = t.entries[:n]
}
