package repeat

import (
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
)

// Counted is the op interface of an op that may know how often its regions run.
type Counted interface {
	Trips() (n int64, known bool)
}

// Trips implements [Counted].
func (op TimesOp) Trips() (int64, bool) {
	n, known := rewrite.ConstantInt(op.Count())
	return max(n, 0), known
}

// Runs returns how often op runs in one call of its function, if each op around it can tell.
// The product may overflow.
func Runs(op *ir.Operation) (int64, bool) {
	total := int64(1)
	for outer := op.ParentOp(); outer != nil && !outer.Has(ir.IsolatedFromAbove); outer = outer.ParentOp() {
		counted, ok := ir.Interface[Counted](outer)
		if !ok {
			return 0, false
		}
		n, known := counted.Trips()
		if !known {
			return 0, false
		}
		total *= n
	}
	return total, true
}
