package memref

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/internal/shapes"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

type firstOperand struct{ op *ir.Operation }

func (v firstOperand) ViewSource() *ir.Value { return v.op.Operand(0) }

// Slice implements [dialect.Sliced].
func (o SubViewOp) Slice() dialect.Slice { return shapes.SliceOf(o.Operation, 1) }

// DroppedDims tells, for each dimension of the source, whether the result lacks it.
func (o SubViewOp) DroppedDims() []bool {
	full, _ := SubViewType(typeOf(o.Operand(0)), o.Slice())
	reduced := typeOf(o.Result(0))
	dropped, _ := droppedDims(full, reduced)
	if slices.Equal(shapes.Kept(full.Shape(), dropped), reduced.Shape()) {
		return dropped
	}
	// Equal strides, as dynamic ones all are, do not tell the dimensions apart.
	strides, _, _ := full.Strides()
	kept, _, _ := reduced.Strides()
	skipped, next := make([]bool, len(strides)), 0
	for i, stride := range strides {
		if skipped[i] = next == len(kept) || full.Dim(i) != reduced.Dim(next) || stride != kept[next]; !skipped[i] {
			next++
		}
	}
	if next == len(kept) {
		return skipped
	}
	return dropped
}

// Slice implements [dialect.Sliced]. It has one offset, whatever the rank.
func (o ReinterpretCastOp) Slice() dialect.Slice { return shapes.SliceOf(o.Operation, 1) }

// OutputSizes returns the sizes of the result.
func (o ExpandShapeOp) OutputSizes() []dialect.Mixed {
	return dialect.JoinMixed(o.StaticOutputShape(), o.OutputShapeRange())
}

// ReifyShapes implements [dialect.ShapeReification].
func (o ExpandShapeOp) ReifyShapes(*ir.Builder) [][]dialect.Mixed {
	return [][]dialect.Mixed{o.OutputSizes()}
}

// ReifyShapes implements [dialect.ShapeReification].
func (o AssumeAlignmentOp) ReifyShapes(b *ir.Builder) [][]dialect.Mixed {
	return [][]dialect.Mixed{Sizes(b, o.MemRef())}
}

// IsSpeculatable implements [dialect.Speculation].
func (o DimOp) IsSpeculatable() bool { return shapes.IsDimInRange(o.Operand(0), o.Index()) }

// Edges implements [dialect.RegionBranch].
func (o AllocaScopeOp) Edges(from *ir.Region) []dialect.Edge {
	if from == nil {
		return []dialect.Edge{{To: o.Region(0)}}
	}
	return []dialect.Edge{{Inputs: o.ResultRange()}}
}

// EntryOperands implements [dialect.RegionBranch].
func (AllocaScopeOp) EntryOperands(*ir.Region) ir.Range { return ir.Range{} }

// Effects implements [dialect.MemoryEffects].
func (o DMAWaitOp) Effects() []dialect.Effect {
	return []dialect.Effect{{Kind: dialect.Read, Value: o.TagMemRef()}, {Kind: dialect.Write, Value: o.TagMemRef()}}
}

// Queried implements [dialect.SizeQuery].
func (o DimOp) Queried() (shaped, dim *ir.Value) { return o.Operand(0), o.Operand(1) }

// sizedBy is an op whose dynamic sizes are one group of its operands.
type sizedBy struct {
	op    *ir.Operation
	group int
}

func (s sizedBy) DynamicSizes() ir.Range { return s.op.OperandGroup(s.group) }

// Contents implements [dialect.ConstantMemory].
func (o GetGlobalOp) Contents(symbols *ir.Symbols) types.Attribute {
	name := o.NameAttr()
	global, ok := ir.As[GlobalOp](symbols.Lookup(o.Operation, name))
	if !ok || global.IsErased() || global.SymName() != name || !global.Constant() {
		return nil
	}
	return global.Attr("initial_value")
}

// BuildOnStack implements [dialect.Promotable].
func (o AllocOp) BuildOnStack(b *ir.Builder) *ir.Value {
	v := Alloca(b, o.Result(0).Type(), o.DynamicSizesRange().Slice(), o.SymbolOperandsRange().Slice())
	for name, a := range o.Attrs() {
		if b.Err() == nil {
			v.DefiningOp().SetAttr(name, a)
		}
	}
	return v
}
