package tensor

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

var padPatterns = []rewrite.Pattern{
	rewrite.NewPattern("tensor.pad-by-nothing", padByNothing),
	rewrite.NewPattern("tensor.pad-of-cast", padOfCast),
	rewrite.NewPattern("tensor.cast-of-pad", castOfPad),
	rewrite.NewPattern("tensor.merge-crossing-pads", mergeCrossingPads),
	rewrite.NewPattern("tensor.constant-padding", fixPadding),
	rewrite.NewPattern("tensor.merge-pads", mergePads),
}

// repad builds a pad that takes over op's body and other attributes.
func repad(r *rewrite.Rewriter, op PadOp, t types.Type, source *ir.Value, low, high []dialect.Mixed) *ir.Value {
	options := []ir.BuildOption{ir.WithResultTypes(t), PadOptions{Nofold: op.Nofold()}}
	for name, value := range op.DiscardableAttrs() {
		options = append(options, ir.WithAttr(name, value))
	}
	v := Pad(r.Builder, source, low, high, nil, options...)
	if r.Err() == nil {
		body := v.DefiningOp().Region(0)
		r.EraseBlocks(slices.Collect(body.Blocks())...)
		r.MoveBlocks(op.Region(0), body, nil)
	}
	return v
}

// refined returns the type of op's result, with the sizes that follow from padding source.
func (o PadOp) refined(source *ir.Value, low, high []dialect.Mixed) (types.TensorType, bool) {
	t := typeOf(o.Result(0))
	padded, err := PaddedType(typeOf(source), low, high)
	if err != nil || !CanCast(padded, t) {
		return t, false
	}
	shape := slices.Clone(t.Shape())
	for i, n := range padded.Shape() {
		if n != types.Dynamic {
			shape[i] = n
		}
	}
	return withShape(t, shape), true
}

// filler returns the one value that op pads with, or nil.
func (o PadOp) filler() *ir.Value {
	body := o.Region(0).Entry()
	if v := body.Last().Operand(0); v.Block() != body || dialect.ConstantOf(v) != nil {
		return v
	}
	return nil
}

func padByNothing(r *rewrite.Rewriter, op PadOp) error {
	if low, high := op.Padding(); op.Nofold() || !allAre(low, 0) || !allAre(high, 0) || !CanCast(op.Operand(0).Type(), op.Result(0).Type()) {
		return r.NoMatch("it adds something, or must stay")
	}
	return replaceCasting(r, op.Operation, op.Operand(0))
}

func padOfCast(r *rewrite.Rewriter, op PadOp) error {
	source, ok := Uncast(op.Operand(0))
	if !ok {
		return r.NoMatch("the source is no cast that forgets sizes")
	}
	low, high := op.Padding()
	t, ok := op.refined(source, low, high)
	switch {
	case !ok:
		return r.NoMatch("the sizes disagree")
	case t == typeOf(op.Result(0)):
		return r.Modify(op.Operation, func() { op.SetSourceValue(source) })
	}
	return replaceCasting(r, op.Operation, repad(r, op, t, source, low, high))
}

func castOfPad(r *rewrite.Rewriter, op PadOp) error {
	v := op.Result(0)
	if !v.HasOneUse() {
		return r.NoMatch("it has not just one use")
	}
	cast, ok := ir.As[CastOp](v.FirstUse().Owner())
	if !ok || !Refines(cast.Dest().Type(), v.Type()) {
		return r.NoMatch("its user is no cast that adds sizes")
	}
	low, high := op.Padding()
	if err := r.Replace(cast.Operation, repad(r, op, cast.Dest().Type(), op.Operand(0), low, high)); err != nil {
		return err
	}
	return r.Erase(op.Operation)
}

func fixPadding(r *rewrite.Rewriter, op PadOp) error {
	low, high := op.Padding()
	fixConstants(low, 0)
	fixConstants(high, 0)
	t, ok := op.refined(op.Operand(0), low, high)
	if !ok || t == typeOf(op.Result(0)) {
		return r.NoMatch("constants give no further size")
	}
	return replaceCasting(r, op.Operation, repad(r, op, t, op.Operand(0), low, high))
}

func mergePads(r *rewrite.Rewriter, op PadOp) error {
	inner, ok := rewrite.Producer[PadOp](op.Operand(0))
	if !ok || op.Nofold() || inner.Nofold() || op.filler() == nil || op.filler() != inner.filler() {
		return r.NoMatch("the source is not padded with the same value")
	}
	add := func(list, more []dialect.Mixed) {
		for i := range list {
			list[i] = sum(r.Builder, list[i], more[i])
		}
	}
	low, high := op.Padding()
	innerLow, innerHigh := inner.Padding()
	add(high, innerHigh)
	add(low, innerLow)
	t, _ := op.refined(inner.Operand(0), low, high)
	return replaceCasting(r, op.Operation, repad(r, op, t, inner.Operand(0), low, high))
}

// mergeCrossingPads makes one slice and one pad of two such pairs that pad the
// ends of different dimensions.
func mergeCrossingPads(r *rewrite.Rewriter, op PadOp) error {
	const reason = "it does not end two pairs of a slice and a pad in different dimensions"
	second, ok := rewrite.Producer[ExtractSliceOp](op.Operand(0))
	if !ok {
		return r.NoMatch(reason)
	}
	earlier, ok := rewrite.Producer[PadOp](second.Operand(0))
	if !ok || earlier.Nofold() {
		return r.NoMatch(reason)
	}
	first, ok := rewrite.Producer[ExtractSliceOp](earlier.Operand(0))
	if !ok || typeOf(first.Operand(0)).Rank() != typeOf(op.Operand(0)).Rank() || op.filler() == nil || earlier.filler() == nil {
		return r.NoMatch(reason)
	}
	low, high := op.Padding()
	earlierLow, earlierHigh := earlier.Padding()
	part, before, filler := second.Slice(), first.Slice(), dialect.ConstantOf(op.filler())
	if filler == nil || filler != dialect.ConstantOf(earlier.filler()) ||
		!allAre(slices.Concat(low, earlierLow), 0) || !allAre(slices.Concat(part.Strides, before.Strides), 1) {
		return r.NoMatch(reason)
	}
	isZero := func(m dialect.Mixed) bool { return same(m, dialect.Mixed{}) }
	for i, n := range typeOf(second.Operand(0)).Shape() {
		pads, padded := !isZero(high[i]), !isZero(earlierHigh[i])
		switch {
		case pads && padded:
			return r.NoMatch(reason)
		case !pads && isZero(part.Offsets[i]):
			part.Offsets[i] = before.Offsets[i]
		case padded || !isZero(before.Offsets[i]):
			return r.NoMatch(reason)
		}
		if padded {
			if !same(part.Sizes[i], dialect.Mixed{Int: n}) {
				return r.NoMatch(reason)
			}
			part.Sizes[i], high[i] = before.Sizes[i], earlierHigh[i]
		}
	}
	return r.Replace(op.Operation, repad(r, op, op.Result(0).Type(), ExtractSlice(r.Builder, first.Operand(0), part), low, high))
}
