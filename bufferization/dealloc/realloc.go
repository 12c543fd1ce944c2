package dealloc

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/dialect/scf"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// ExpandReallocOptions configures [ExpandRealloc].
type ExpandReallocOptions struct {
	_ [0]func()
	// SkipDeallocs leaves the old buffer for [Insert] to free.
	SkipDeallocs bool `pass:"!emit-deallocs" help:"free the old buffer after copying it"`
}

// ExpandRealloc returns expand-realloc, which turns each memref.realloc into a
// copy to a new buffer if it grows, and otherwise a view of the old one.
func ExpandRealloc(options ExpandReallocOptions) pass.Pass {
	expand := func(r *rewrite.Rewriter, op memref.ReallocOp) error {
		b, old, t := r.Builder, op.Operand(0), op.Result(0).Type().(types.MemRefType)
		from, to := memref.Sizes(b, old)[0], dialect.Mixed{Value: op.DynamicResultSize()}
		if to.Value == nil {
			to.Int = t.Dim(0)
		}
		value := func(size dialect.Mixed) *ir.Value {
			if size.Value != nil {
				return size.Value
			}
			return arith.ConstantInt(b, types.Index, size.Int)
		}
		first := func(size dialect.Mixed) dialect.Slice {
			return dialect.Slice{Offsets: []dialect.Mixed{{}}, Sizes: []dialect.Mixed{size}, Strides: []dialect.Mixed{{Int: 1}}}
		}
		// A static copy into a smaller buffer would not verify, even where it never runs.
		if from.Value == nil && to.Value == nil && to.Int < from.Int {
			return r.Replace(op.Operation, memref.ReinterpretCast(b, t, old, first(to)))
		}
		grow := func([]*ir.Value) {
			var aligned []ir.BuildOption
			if alignment := op.Attr("alignment"); alignment != nil {
				aligned = append(aligned, ir.WithAttr("alignment", alignment))
			}
			fresh := memref.Alloc(b, t, op.OperandRange().From(1).Slice(), nil, aligned...)
			memref.Copy(b, old, memref.SubView(b, fresh, first(from)))
			if !options.SkipDeallocs {
				memref.Dealloc(b, old)
			}
			yield(b, fresh)
		}
		keep := func([]*ir.Value) { yield(b, memref.ReinterpretCast(b, t, old, first(to))) }
		return r.Replace(op.Operation, scf.If(b, []types.Type{t}, arith.CmpI(b, value(from), value(to), arith.ULT), grow, keep).Result(0))
	}
	return pass.Pass{
		Name: "expand-realloc", Summary: "turn memref.realloc into an allocation and a copy",
		Creates: []*dialect.Dialect{arith.Dialect, memref.Dialect, scf.Dialect},
		Run:     rewrite.Walk{Patterns: []rewrite.Pattern{rewrite.NewPattern("dealloc.expand-realloc", expand)}}.Apply,
	}
}
