// Package edges keeps the work on a branch with thousands of successors linear in their number.
package edges

import (
	"hash/maphash"
	"sync/atomic"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
)

// few is the number of successors up to which the plain way is quicker.
const few = 16

type table struct {
	sizes attrs.DenseArrayAttr
	ends  []int
}

// recent has the running sums of the lists that were last asked about.
var (
	recent [64]atomic.Pointer[table]
	seed   = maphash.MakeSeed()
)

// Span returns where the i'th list lies among n operands. It stays within them whatever the sizes.
func Span(sizes attrs.DenseArrayAttr, i, n int) (start, end int) {
	if n == 0 || i >= sizes.Len() {
		return n, n
	}
	if i < few {
		for k := range i + 1 {
			start, end = end, min(end+max(int(sizes.Int(k)), 0), n)
		}
		return start, end
	}
	slot := &recent[maphash.Comparable(seed, sizes)%uint64(len(recent))]
	t := slot.Load()
	if t == nil || t.sizes != sizes {
		t = &table{sizes, make([]int, sizes.Len())}
		for k := range t.ends {
			end = int(min(int64(end)+max(sizes.Int(k), 0), 1<<31-1))
			t.ends[k] = end
		}
		slot.Store(t)
	}
	return min(t.ends[i-1], n), min(t.ends[i], n)
}

// Edits changes what branches pass on, with one change to each that has many successors.
// Until Apply, such a branch still shows its old operands.
type Edits struct {
	ops     []*ir.Operation
	pending map[*ir.Operation][][]*ir.Value
}

// Set makes a [dialect.Branch] pass values to its i'th successor.
func (e *Edits) Set(op *ir.Operation, i int, values []*ir.Value) {
	branch, _ := ir.Interface[dialect.Branch](op)
	if _, isWide := branch.(dialect.WideBranch); !isWide || op.NumSuccessors() <= few {
		branch.SetSuccessorOperands(i, values...)
		return
	}
	if e.pending == nil {
		e.pending = map[*ir.Operation][][]*ir.Value{}
	}
	if e.pending[op] == nil {
		e.ops, e.pending[op] = append(e.ops, op), make([][]*ir.Value, op.NumSuccessors())
	}
	e.pending[op][i] = append([]*ir.Value{}, values...) // never nil, which stands for no change
}

// Apply makes the changes that Set has put off.
func (e *Edits) Apply() {
	for _, op := range e.ops {
		branch, _ := ir.Interface[dialect.Branch](op)
		lists := e.pending[op]
		for i := range lists {
			if lists[i] == nil {
				lists[i] = branch.SuccessorOperands(i).Slice()
			}
		}
		branch.(dialect.WideBranch).SetAllSuccessorOperands(lists)
	}
	*e = Edits{}
}
