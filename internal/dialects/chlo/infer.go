package chlo

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/quant"
	"github.com/go-mlir/mlir/internal/dialects/stablehlo"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func compatible(a, b types.Type) bool { return sameElem(a, b) && types.CompatibleShapes(a, b) }

// sameElem lets quantized types differ in their scales.
func sameElem(a, b types.Type) bool {
	a, b = types.ElemOrSelf(a), types.ElemOrSelf(b)
	x, isQuantized := a.(quant.UniformType)
	y, bothAre := b.(quant.UniformType)
	return a == b || isQuantized && bothAre && x.Params().Storage == y.Params().Storage &&
		x.Params().Expressed == y.Params().Expressed
}

func infer(op *ir.Adaptor) ([]types.Type, error) {
	name, in := strings.TrimPrefix(op.Info().Name(), "chlo."), op.OperandRange().Types()
	if len(in) == 0 || slices.ContainsFunc(in, func(t types.Type) bool { return !types.IsTensor(t) }) {
		return nil, errors.New("expected tensors as operands")
	}
	t := in[0].(types.Shaped)
	switch {
	case strings.HasPrefix(name, "broadcast_"):
		return inferBroadcast(op, name, in)
	case name == "top_k":
		return inferTopK(t, dialect.Get[int64](op, 0))
	case name == "constant_like":
		value, ok := op.Property(0).(attrs.Typed)
		if !ok || !types.IsInteger(value.Type()) && !types.IsFloat(value.Type()) &&
			!types.Is[types.ComplexType](value.Type()) {
			return nil, fmt.Errorf("expected a number as its value, found %v", op.Property(0))
		}
		t = t.WithElem(value.Type())
	case strings.HasPrefix(name, "is_"):
		t = t.WithElem(types.I1)
	case !compatible(t, in[len(in)-1]):
		return nil, fmt.Errorf("expected operands of one type, found %v and %v", t, in[len(in)-1])
	}
	return []types.Type{t}, nil
}

func inferTopK(t types.Shaped, k int64) ([]types.Type, error) {
	if ranked, ok := t.(types.TensorType); ok {
		shape, last := t.Shape(), t.Rank()-1
		if last < 0 || k < 0 || shape[last] != types.Dynamic && shape[last] < k {
			return nil, fmt.Errorf("cannot take %d elements from the last dimension of %v", k, t)
		}
		shape[last] = k
		if encoding, ok := ranked.Encoding().(stablehlo.BoundsAttr); ok && len(encoding.Bounds()) == len(shape) {
			ranked = ranked.WithEncoding(stablehlo.Bounds(append(encoding.Bounds()[:last], types.Dynamic)...))
		}
		t = ranked.WithShape(shape)
	}
	return []types.Type{t, t.WithElem(types.I32)}, nil
}

func inferBroadcast(op *ir.Adaptor, name string, in []types.Type) ([]types.Type, error) {
	if len(in) < 2 || !sameElem(in[len(in)-2], in[len(in)-1]) {
		return nil, fmt.Errorf("expected operands of one element type, found %v", in)
	}
	elem, rank := types.ElemOrSelf(in[len(in)-1]), 0
	if name == "broadcast_compare" {
		elem = types.I1
	} else if name == "broadcast_complex" && types.IsFloat(elem) {
		elem = types.Complex(elem)
	}
	for _, t := range in {
		if !t.(types.Shaped).HasRank() {
			return []types.Type{types.UnrankedTensor(elem)}, nil
		}
		rank = max(rank, t.(types.Shaped).Rank())
	}
	shape := slices.Repeat([]int64{1}, rank)
	for _, t := range in {
		sizes := t.(types.Shaped).Shape()
		dims := OperandDimensions(op, len(sizes), rank)
		if len(dims) != len(sizes) {
			return []types.Type{types.UnrankedTensor(elem)}, nil // jaxlib too refuses it only when it is lowered
		}
		for i, size := range sizes {
			switch have := &shape[dims[i]]; {
			case *have == 1, *have == types.Dynamic && size != 1:
				*have = size
			case size != 1 && size != types.Dynamic && size != *have:
				return nil, fmt.Errorf("cannot broadcast %v to one shape: dimension %d is both %d and %d",
					in, dims[i], *have, size)
			}
		}
	}
	return []types.Type{types.Tensor(shape, elem)}, nil
}

// OperandDimensions returns the dimension of a broadcasting op's result for each
// dimension of an operand: the last ones, unless the op lists others. It returns nil
// if those do not fit.
func OperandDimensions(op dialect.Holder, operandRank, resultRank int) []int64 {
	if i := op.Info().PropertyIndex("broadcast_dimensions"); i >= 0 && op.Property(i) != nil &&
		operandRank > 0 && operandRank < resultRank {
		dims := dialect.Get[[]int64](op, i)
		if _, _, err := divide(make([]int64, resultRank), dims); err != nil || len(dims) != operandRank {
			return nil
		}
		return dims
	}
	dims := make([]int64, operandRank)
	for i := range dims {
		dims[i] = int64(resultRank - operandRank + i)
	}
	return dims
}

func agree(a, b int64) bool { return a == b || a == types.Dynamic || b == types.Dynamic }

// divide returns the sizes of the listed dimensions, and then those of the rest.
func divide(shape []int64, dims []int64) (listed, rest []int64, err error) {
	for i, d := range dims {
		if d < 0 || d >= int64(len(shape)) || slices.Contains(dims[:i], d) {
			return nil, nil, fmt.Errorf("expected different dimensions below %d, found %v", len(shape), dims)
		}
		listed = append(listed, shape[d])
	}
	for d, size := range shape {
		if !slices.Contains(dims, int64(d)) {
			rest = append(rest, size)
		}
	}
	return listed, rest, nil
}

func verifyRaggedDot(op *ir.Operation) error {
	var shapes [4][]int64
	for i, t := range append(op.OperandRange().Types(), op.Result(0).Type()) {
		if !t.(types.Shaped).HasRank() {
			return nil
		}
		shapes[i] = t.(types.Shaped).Shape()
	}
	r, sizes := op.Property(0).(RaggedAttr).Params(), shapes[2]
	batch, summed := r.LHSBatching.Slice(), r.LHSContracting.Slice()
	left, leftRest, err := divide(shapes[0], slices.Concat(batch, summed))
	right, rightRest, err2 := divide(shapes[1],
		slices.Concat(r.RHSBatching.Slice(), r.RHSContracting.Slice(), r.RHSGroup.Slice()))
	_, _, err3 := divide(shapes[0], r.LHSRagged.Slice())
	switch err := cmp.Or(err, err2, err3); {
	case err != nil:
		return err
	case r.LHSRagged.Len() != 1 || len(sizes) == 0:
		return errors.New("expected one ragged dimension, and group sizes of rank 1 or more")
	case len(batch) != r.RHSBatching.Len() || !slices.EqualFunc(left, right[:len(right)-r.RHSGroup.Len()], agree):
		return fmt.Errorf("expected batching and contracting sizes that match, found %v and %v", left, right)
	}
	groups, ragged := sizes[len(sizes)-1], r.LHSRagged.At(0)
	result := slices.Concat(left[:len(batch)], leftRest, rightRest)
	var wantGroup []int64
	if slices.Contains(summed, ragged) {
		result = slices.Insert(result, 0, groups)
	} else if !slices.Contains(batch, ragged) {
		wantGroup = []int64{groups}
	}
	leading, _, _ := divide(shapes[0], r.Leading())
	switch want := slices.Concat(leading, []int64{groups}); {
	case !slices.EqualFunc(right[len(left):], wantGroup, agree):
		return fmt.Errorf("expected group dimensions of the sizes %v in rhs, found %v", wantGroup, right[len(left):])
	case len(sizes) > 1 && !slices.EqualFunc(sizes, want, agree):
		return fmt.Errorf("expected group sizes of rank 1 or of the shape %v, found %v", want, sizes)
	case !slices.EqualFunc(shapes[3], result, agree):
		return fmt.Errorf("expected a result of the shape %v, found %v", result, shapes[3])
	}
	return nil
}

// Leading returns the dimensions of lhs for which group sizes of a rank above 1
// have a dimension each, before their last.
func (r RaggedParams) Leading() []int64 {
	ragged, dims := r.LHSRagged.At(0), slices.Concat(r.LHSBatching.Slice(), r.LHSContracting.Slice())
	if i := slices.Index(dims, ragged); i >= 0 {
		return dims[:i]
	}
	leading := r.LHSBatching.Slice()
	for d := range ragged {
		if !slices.Contains(dims, d) {
			leading = append(leading, d)
		}
	}
	return leading
}
