package lowering

import (
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/affineops"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A layout says where in a buffer the elements of a memref are.
type layout struct {
	base           *ir.Value
	offset         dialect.Mixed
	sizes, strides []dialect.Mixed
}

// layoutOf asks v for its layout, and takes from its type what is static.
func layoutOf(b *ir.Builder, v *ir.Value) layout {
	t := v.Type().(types.MemRefType)
	strides, offset, _ := t.Strides()
	op := memref.ExtractStridedMetadata(b, v)
	either := func(n int64, result int) dialect.Mixed {
		if n == types.Dynamic {
			return dialect.Mixed{Value: op.Result(result)}
		}
		return dialect.Mixed{Int: n}
	}
	l := layout{base: op.Result(0), offset: either(offset, 1)}
	for i, stride := range strides {
		l.sizes = append(l.sizes, either(t.Dim(i), 2+i))
		l.strides = append(l.strides, either(stride, 2+len(strides)+i))
	}
	return l
}

// layoutOfView builds the layout of op's result from that of its source. If op
// is no such view, it builds nothing.
func layoutOfView(b *ir.Builder, op *ir.Operation) (layout, bool) {
	if op.NumOperands() == 0 || !isStrided(op.Operand(0)) {
		return layout{}, false
	}
	switch {
	case ir.Is[memref.SubViewOp](op):
		return layoutOf(b, op.Operand(0)).sliced(b, memref.SubViewOp{Operation: op}), true
	case ir.Is[memref.ExpandShapeOp](op):
		return layoutOf(b, op.Operand(0)).expanded(b, memref.ExpandShapeOp{Operation: op}), true
	case ir.Is[memref.CollapseShapeOp](op):
		return layoutOf(b, op.Operand(0)).collapsed(b, memref.CollapseShapeOp{Operation: op}), true
	case ir.Is[memref.ReinterpretCastOp](op):
		s := memref.ReinterpretCastOp{Operation: op}.Slice()
		return layout{layoutOf(b, op.Operand(0)).base, s.Offsets[0], s.Sizes, s.Strides}, true
	}
	return layout{}, false
}

// layoutOfBuffer builds all but the base of a dense buffer's layout.
func layoutOfBuffer(b *ir.Builder, t types.MemRefType, dynamic ir.Range) layout {
	l := layout{sizes: dialect.JoinMixed(t.Shape(), dynamic), strides: make([]dialect.Mixed, t.Rank())}
	for i := range slices.Backward(l.strides) {
		l.strides[i] = product(b, l.sizes[i+1:]...)
	}
	return l
}

// compute builds e, whose symbols are the operands.
func compute(b *ir.Builder, e affine.Expr, operands ...dialect.Mixed) dialect.Mixed {
	return affineops.Compose(b, affine.MapOf(0, len(operands), e), operands)
}

func product(b *ir.Builder, factors ...dialect.Mixed) dialect.Mixed {
	e := affine.Constant(1)
	for i := range factors {
		e = e.Mul(affine.Symbol(i))
	}
	return compute(b, e, factors...)
}

func (l layout) sliced(b *ir.Builder, op memref.SubViewOp) layout {
	part, dropped := op.Slice(), op.DroppedDims()
	to := layout{base: l.base}
	offset, terms := affine.Symbol(0), []dialect.Mixed{l.offset}
	for i, stride := range l.strides {
		if step := product(b, part.Strides[i], stride); !dropped[i] {
			to.sizes, to.strides = append(to.sizes, part.Sizes[i]), append(to.strides, step)
		}
		offset = offset.Add(affine.Symbol(len(terms)).Mul(affine.Symbol(len(terms) + 1)))
		terms = append(terms, part.Offsets[i], stride)
	}
	to.offset = compute(b, offset, terms...)
	return to
}

func (l layout) expanded(b *ir.Builder, op memref.ExpandShapeOp) layout {
	t := op.Result(0).Type().(types.MemRefType)
	to := layout{l.base, l.offset, op.OutputSizes(), slices.Repeat([]dialect.Mixed{{Int: 1}}, t.Rank())}
	for g, group := range op.Reassociation() {
		first, end := group[0], group[0]+len(group)
		to.expandGroup(b, t.Shape()[first:end], first, l.sizes[g], l.strides[g])
	}
	return to
}

// expandGroup sets the dimensions from first on, into which one of the given size
// and stride is split. A lone dynamic size is what the others leave of the whole.
func (l layout) expandGroup(b *ir.Builder, shape []int64, first int, size, stride dialect.Mixed) {
	sizes, strides := l.sizes[first:], l.strides[first:]
	dynamic := slices.Index(shape, types.Dynamic)
	inner, static := make([]int64, len(shape)), int64(1)
	for i, n := range slices.Backward(shape) {
		if inner[i] = static; n != types.Dynamic {
			sizes[i] = dialect.Mixed{Int: n}
			static *= n
		}
	}
	if dynamic >= 0 && (static == 0 || slices.Contains(shape[dynamic+1:], types.Dynamic)) {
		for i := range shape {
			strides[i] = product(b, append([]dialect.Mixed{stride}, sizes[i+1:len(shape)]...)...)
		}
		return
	}
	s0, s1, known := affine.Symbol(0), affine.Symbol(1), affine.Constant(static)
	if dynamic >= 0 {
		sizes[dynamic] = compute(b, s0.FloorDiv(known), size)
	}
	for i, n := range inner {
		if scaled := s0.Mul(affine.Constant(n)); i < dynamic {
			strides[i] = compute(b, scaled.FloorDiv(known).Mul(s1), size, stride)
		} else {
			strides[i] = compute(b, scaled, stride)
		}
	}
}

func (l layout) collapsed(b *ir.Builder, op memref.CollapseShapeOp) layout {
	t := op.Result(0).Type().(types.MemRefType)
	static, _, _ := t.Strides()
	to := layout{base: l.base, offset: l.offset}
	for g, group := range op.Reassociation() {
		first, end := group[0], group[0]+len(group)
		size := dialect.Mixed{Int: t.Dim(g)}
		if size.Int == types.Dynamic {
			size = product(b, l.sizes[first:end]...)
		}
		// The innermost dimension that can be longer than 1 gives the stride.
		inner := end - 1
		for inner >= first && l.sizes[inner] == (dialect.Mixed{Int: 1}) {
			inner--
		}
		stride := dialect.Mixed{Int: static[g]}
		if inner >= first {
			stride = l.strides[inner]
			if !isDense(op.Operand(0)) {
				stride = l.strideOfGroup(b, first, inner)
			}
		} else if stride.Int == types.Dynamic {
			unknown := slices.IndexFunc(l.strides[first:end], func(m dialect.Mixed) bool { return m.Value != nil })
			stride = l.strides[first+max(unknown, 0)]
		}
		to.sizes, to.strides = append(to.sizes, size), append(to.strides, stride)
	}
	return to
}

// isDense reports whether each stride of v is that of the next dimension times its size.
func isDense(v *ir.Value) bool {
	t := v.Type().(types.MemRefType)
	return t.Layout() == nil || t.Layout().AffineMap().IsIdentity()
}

// strideOfGroup builds the stride of the last dimension, from first to last, whose
// size is not 1 at run time. The stride of a dimension of size 1 may be anything.
func (l layout) strideOfGroup(b *ir.Builder, first, last int) dialect.Mixed {
	outer := last - 1
	for outer >= first && l.sizes[outer] == (dialect.Mixed{Int: 1}) {
		outer--
	}
	if l.sizes[last].Value == nil || outer < first {
		return l.strides[last]
	}
	otherwise := l.strideOfGroup(b, first, outer)
	if otherwise == l.strides[last] {
		return otherwise
	}
	isUnit := arith.CmpI(b, l.sizes[last].Value, index(b, 1), arith.EQ)
	return dialect.Mixed{Value: arith.Select(b, isUnit, valueOf(b, otherwise), valueOf(b, l.strides[last]))}
}
