package llvm

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// The inliner copies a body as it is, so a call stays if the copy would need mending.
var inliner = dialect.Inliner{
	AllowCall: allowCall,
	AllowOp: func(op *ir.Operation, _ *ir.Region) bool {
		// These mean something only within one call of their function.
		return op.Name() != "llvm.intr.vastart" && op.Name() != "llvm.blocktag" && !mustTailCall(op) &&
			op.Attr("alias_scopes") == nil && op.Attr("noalias_scopes") == nil && op.Attr("access_groups") == nil
	},
	Jump: func(b *ir.Builder, to *ir.Block, values []*ir.Value) { Br(b, values, to) },
}

func mustTailCall(op *ir.Operation) bool {
	call, ok := ir.As[CallOp](op)
	return ok && tailCallKinds.Text(call.TailCallKind()) == "musttail"
}

func allowCall(site, callee *ir.Operation) bool {
	call, isCall := ir.As[CallOp](site)
	f, isFunc := ir.As[FuncOp](callee)
	if !isCall || !isFunc || call.NoInline() || call.OpBundleOperandsRange().Len() > 0 ||
		f.NoInline() || f.FunctionType().IsVariadic() || f.Attr("personality") != nil || f.Attr("garbageCollector") != nil {
		return false
	}
	passthrough, _ := f.Passthrough()
	arguments, _ := f.ArgAttrs()
	if slices.ContainsFunc(passthrough, forbidsInlining) || slices.ContainsFunc(arguments, isCopied) {
		return false
	}
	// In a loop, the callee's stack memory would pile up.
	if !ir.Is[FuncOp](call.ParentOp()) || call.Block() != call.ParentRegion().Entry() {
		for op := range ir.Preorder(callee) {
			if ir.Is[AllocaOp](op) {
				return false
			}
		}
	}
	return true
}

func forbidsInlining(a types.Attribute) bool {
	return slices.ContainsFunc([]string{"noduplicate", "noinline", "optnone", "presplitcoroutine", "returns_twice", "strictfp"},
		func(name string) bool { return a == attrs.String(name) })
}

// isCopied reports whether a parameter stands for memory of the callee's own.
func isCopied(parameter attrs.DictionaryAttr) bool {
	for name := range parameter.All() {
		if name == "llvm.byval" || name == "llvm.inalloca" || name == "llvm.preallocated" {
			return true
		}
	}
	return false
}
