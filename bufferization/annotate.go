package bufferization

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// annotate writes the decisions into the IR, in the attributes that upstream's
// test-analysis-only uses.
func (a *Analysis) annotate(conflicts bool) {
	var count [2]int // of clobbers, and of read-only buffers
	for _, n := range a.ordered(a.postorder) {
		if n.unanalyzed || !a.isInScope(n) || a.options.FunctionBoundaries && !ir.Is[funcops.FuncOp](a.topOf(n).op) {
			continue
		}
		marks, some := slices.Repeat([]types.Attribute{attrs.String("none")}, len(n.uses)), false
		for u := range n.tensorUses() {
			if marks[u.use.Index()], some = attrs.String(strconv.FormatBool(u.inPlace)), true; conflicts && u.conflict != nil {
				u.conflict.annotate(&count)
				u.conflict = nil
			}
		}
		if some {
			n.op.SetAttr("__inplace_operands_attr__", attrs.Array(marks...))
		}
	}
	for _, f := range slices.Concat(a.waves...) {
		s := a.summaries[f.Operation]
		if s == nil {
			continue
		}
		editArgumentAttrs(f, func(i int, dict attrs.DictionaryAttr) attrs.DictionaryAttr {
			if !types.IsTensor(f.FunctionType().Input(i)) {
				return dict
			}
			access := map[[2]bool]string{{false, false}: "none", {true, false}: "read", {false, true}: "write", {true, true}: "read-write"}
			return dict.With(accessAttr, attrs.String(access[[2]bool{s.reads[i], s.writes[i]}]))
		})
		if slices.ContainsFunc(s.same, func(i int) bool { return i >= 0 }) {
			same := make([]types.Attribute, len(s.same))
			for j, i := range s.same {
				same[j] = attrs.Int(types.I64, int64(i))
			}
			returnsOf(f)[0].SetAttr("__equivalent_func_args__", attrs.Array(same...))
		}
	}
}

func (c *conflict) annotate(count *[2]int) {
	if c.value == nil || ownerOf(c.value.value) == nil {
		return
	}
	v, kind := c.value.value, "result"
	if v.IsArgument() {
		kind = "bbArg"
	}
	if c.read == nil {
		ownerOf(v).SetAttr(fmt.Sprintf("W_%d[NOT-WRITABLE: %s %d]", count[1], kind, v.Index()), attrs.Unit)
		count[1]++
		return
	}
	ownerOf(v).SetAttr(fmt.Sprintf("C_%d[DEF: %s %d]", count[0], kind, v.Index()), attrs.Unit)
	c.write.op.op.SetAttr(fmt.Sprintf("C_%d[CONFL-WRITE: %d]", count[0], c.write.use.Index()), attrs.Unit)
	c.read.op.op.SetAttr(fmt.Sprintf("C_%d[READ: %d]", count[0], c.read.use.Index()), attrs.Unit)
	count[0]++
}
