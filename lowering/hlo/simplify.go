package hlo

import (
	"cmp"
	"context"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/dialects/stablehlo"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// SimplifyOptions configures [Simplify].
type SimplifyOptions struct {
	_ [0]func()
	// MaxElements is the most elements that a new constant may have, unless they are all the
	// same. Zero means 65,536, and a negative number folds nothing.
	MaxElements int64 `pass:"max-elements" help:"the largest constant to make: 65,536 by default, -1 for none"`
}

// Simplify returns the pass "stablehlo-simplify". It replaces an op on constants with its
// result, which the interpreter computes, and applies the algebra that changes no bit of any
// result, such as transposes and reshapes that cancel. It also erases unused ops.
func Simplify(options SimplifyOptions) pass.Pass {
	run := func(ctx context.Context, root *ir.Operation) error {
		fold := func(r *rewrite.Rewriter, op *ir.Operation) error {
			values := evaluate(ctx, op, cmp.Or(options.MaxElements, 1<<16))
			if size := knownSize(op); size != nil {
				values = []types.Attribute{size}
			}
			return replaceWith(r, op, buildConstants(r.Builder, op, values...)...)
		}
		patterns := []rewrite.Pattern{
			rewrite.NewPattern("stablehlo.forward", func(r *rewrite.Rewriter, op *ir.Operation) error {
				return replaceWith(r, op, forwarded(op))
			}),
			rewrite.NewPattern("stablehlo.fold", fold),
			rewrite.NewPattern("stablehlo.combine", func(r *rewrite.Rewriter, op *ir.Operation) error {
				return replaceWith(r, op, combined(r.Builder, op))
			}),
			rewrite.NewPattern("stablehlo.make-static", func(r *rewrite.Rewriter, op *ir.Operation) error {
				if static := staticForm(r.Builder, op, nil); static != nil {
					return replaceWith(r, op, static.Result(0))
				}
				return r.NoMatch("it has no static form")
			}),
			rewrite.NewPattern("stablehlo.take-branch", takeBranch),
		}
		for i, p := range patterns {
			patterns[i].Rewrite = func(r *rewrite.Rewriter, op *ir.Operation) error {
				if !isOurs(op) || op.NumResults() == 0 || op.Has(dialect.ConstantLike) {
					return r.NoMatch("not an op to simplify")
				}
				return p.Rewrite(r, op)
			}
		}
		return rewrite.Greedy{Patterns: patterns, Parallel: true}.Apply(ctx, root)
	}
	return pass.Pass{
		Name: "stablehlo-simplify", Summary: "fold StableHLO's constants, and apply exact algebra",
		Creates: []*dialect.Dialect{stablehlo.Dialect}, Run: run,
	}
}

// replaceWith converts values to the types of op's results. Without values there is no match.
func replaceWith(r *rewrite.Rewriter, op *ir.Operation, values ...*ir.Value) error {
	if len(values) == 0 || values[0] == nil {
		return r.NoMatch("there is nothing simpler")
	}
	if op.Name() == "stablehlo.convert" && values[0] == op.Operand(0) && values[0].Type() != op.Result(0).Type() {
		return r.NoMatch("that would be the same conversion")
	}
	for i, v := range values {
		values[i] = converted(r.Builder, v, op.Result(i).Type())
	}
	return r.Replace(op, values...)
}

// unfoldable has the ops that a program has for more than their results on one device.
var unfoldable = []string{
	"stablehlo.custom_call", "stablehlo.composite", "stablehlo.optimization_barrier", "stablehlo.partition_id",
	"stablehlo.replica_id",
}

// evaluate returns op's results if all that it uses is constant, and they are not too large.
func evaluate(ctx context.Context, op *ir.Operation, maxElements int64) []types.Attribute {
	if maxElements < 0 || op.NumResults() == 0 {
		return nil
	}
	stored, allSplats := int64(0), op.NumOperands() > 0
	for v := range op.Operands() {
		dense, ok := dialect.ConstantOf(v).(attrs.DenseElementsAttr)
		if !ok || dense.Type() != v.Type() {
			return nil
		} else if !dense.IsSplat() {
			stored, allSplats = stored+dense.Len(), false
		}
	}
	// A broadcast or an iota is better left as it is than spelled out.
	limit := min(maxElements, max(stored, 4*maxShapeElements))
	for v := range op.Results() {
		t, ok := v.Type().(types.TensorType)
		if !ok || !isPlain(t.Elem()) || t.HasStaticShape() && t.NumElements() > limit && !allSplats ||
			op.Name() == "stablehlo.convert" && isDynamic(t) {
			return nil
		}
	}
	for inner := range ir.Preorder(op) {
		if slices.Contains(unfoldable, inner.Name()) ||
			strings.HasPrefix(inner.Name(), "sdy.") && op.NumRegions() == 0 {
			return nil
		}
	}
	if !dialect.IsEffectFree(op) {
		return nil
	}
	work := 256 * min(max(maxElements, 1<<12), math.MaxInt32)
	results, err := interp.Evaluate(ctx, op, interp.Options{MaxSteps: work, MaxMemory: 16 * work})
	if err != nil || slices.ContainsFunc(results, func(a types.Attribute) bool {
		dense := a.(attrs.DenseElementsAttr)
		return !dense.IsSplat() && dense.Len() > limit
	}) {
		return nil
	}
	return results
}

func isPlain(elem types.Type) bool {
	return types.IsInteger(elem) || types.IsFloat(elem) || types.Is[types.ComplexType](elem)
}

func buildConstants(b *ir.Builder, op *ir.Operation, values ...types.Attribute) (constants []*ir.Value) {
	for _, a := range values {
		constants = append(constants, dialect.BuildConstant(b, op.Context().Dialect("stablehlo"), a,
			a.(attrs.Typed).Type()))
	}
	return constants
}

func producer(v *ir.Value, name string) *ir.Operation {
	if op := v.DefiningOp(); op != nil && op.Name() == name {
		return op
	}
	return nil
}

func numbersOf(op *ir.Operation, name string) []int64 {
	list, _ := op.Attr(name).(attrs.DenseArrayAttr)
	numbers, _ := attrs.ArrayValues[int64](list)
	return numbers
}

// isAll reports whether every element of v is x, with the sign of a float's zero too.
func isAll(v *ir.Value, x float64) bool {
	switch a := dialect.ScalarOf(dialect.ConstantOf(v)).(type) {
	case attrs.IntegerAttr:
		want := interp.FromBig(types.Width(a.Type()), big.NewInt(int64(max(min(x, 1), -1))))
		return !math.IsInf(x, 0) && a.Bits().Cmp(want.Big()) == 0
	case attrs.FloatAttr:
		return math.Float64bits(a.Float64()) == math.Float64bits(x) && types.Width(a.Type()) <= 64
	}
	return false
}

// forwarded returns a value that op's one result is equal to, or nil.
func forwarded(op *ir.Operation) *ir.Value {
	if op.NumResults() != 1 || op.NumOperands() == 0 {
		return nil
	}
	x, last, t := op.Operand(0), op.Operand(op.NumOperands()-1), op.Result(0).Type()
	if tuple := producer(x, "stablehlo.tuple"); tuple != nil && op.Name() == "stablehlo.get_tuple_element" {
		if v := tuple.Operand(int(op.Attr("index").(attrs.IntegerAttr).Int64())); v.Type() == t {
			return v
		}
	}
	if !isPlain(types.ElemOrSelf(t)) {
		return nil
	}
	same := x.Type() == t && !isDynamic(t)
	isZeros := func(name string) bool {
		return !slices.ContainsFunc(numbersOf(op, name), func(n int64) bool { return n != 0 })
	}
	holds := false
	switch name := strings.TrimPrefix(op.Name(), "stablehlo."); name {
	case "convert", "bitcast_convert":
		holds = narrowed(t, x.Type()) == x.Type()
	case "reshape", "slice", "dynamic_slice", "broadcast":
		holds = same
	case "transpose":
		holds = slices.IsSorted(numbersOf(op, "permutation"))
	case "broadcast_in_dim":
		holds = same && slices.IsSorted(numbersOf(op, "broadcast_dimensions"))
	case "pad":
		holds = isZeros("edge_padding_low") && isZeros("edge_padding_high") && isZeros("interior_padding")
	case "reverse":
		holds = len(numbersOf(op, "dimensions")) == 0
	case "concatenate":
		holds = op.NumOperands() == 1
	case "dynamic_update_slice":
		x, holds = op.Operand(1), same && op.Operand(1).Type() == t
	case "negate", "not":
		if inner := producer(x, op.Name()); inner != nil {
			x, holds = inner.Operand(0), true
		}
	case "real", "imag":
		if inner := producer(x, "stablehlo.complex"); inner != nil {
			x, holds = inner.Operand(slices.Index([]string{"real", "imag"}, name)), true
		}
	case "select":
		if holds = op.Operand(1) == last || isAll(x, -1); holds {
			x = op.Operand(1)
		} else {
			x, holds = last, isAll(x, 0)
		}
	default:
		return withNeutral(name, x, last, op.NumOperands())
	}
	if !holds {
		return nil
	}
	return x
}

// withNeutral returns the operand of a binary op whose other operand changes nothing, or nil.
func withNeutral(name string, x, y *ir.Value, operands int) *ir.Value {
	neutral, commutes := 0.0, true
	switch name {
	case "add":
		neutral = math.Copysign(0, -1) // adding +0 would change -0
	case "multiply":
		neutral = 1
	case "and":
		neutral = -1
	case "or", "xor":
	case "divide":
		neutral, commutes = 1, false
	case "subtract", "shift_left", "shift_right_arithmetic", "shift_right_logical":
		commutes = false
	case "maximum", "minimum":
		neutral = math.Inf(slices.Index([]string{"maximum", "minimum"}, name) - 1)
	default:
		return nil
	}
	switch {
	case operands != 2:
	case isAll(y, neutral), x == y && slices.Contains([]string{"and", "or", "maximum", "minimum"}, name):
		return x
	case commutes && isAll(x, neutral):
		return y
	}
	return nil
}

// combined builds one op that does what op and the producer of its operand do, or returns nil.
func combined(b *ir.Builder, op *ir.Operation) *ir.Value {
	if op.NumOperands() == 0 || !isPlain(types.ElemOrSelf(op.Result(0).Type())) {
		return nil
	}
	x, t := op.Operand(0), op.Result(0).Type()
	if op.Name() == "stablehlo.dynamic_slice" {
		return fixedSlice(b, op)
	}
	inner := x.DefiningOp()
	if inner == nil || inner.NumOperands() != 1 || !isPlain(types.ElemOrSelf(inner.Operand(0).Type())) {
		return nil
	}
	build := func(name, attr string, numbers []int64) *ir.Value {
		s := &ir.OperationState{
			Name: name, Loc: op.Loc(), Operands: inner.OperandRange().Slice(), ResultTypes: []types.Type{t},
		}
		s.SetAttr(attr, attrs.DenseArray(numbers))
		return b.Create(s).Result(0)
	}
	pick := func(from, at []int64) (list []int64) {
		for _, i := range at {
			list = append(list, from[i])
		}
		return list
	}
	const transpose, broadcast, dims = "stablehlo.transpose", "stablehlo.broadcast_in_dim", "broadcast_dimensions"
	switch [2]string{inner.Name(), op.Name()} {
	case [2]string{transpose, transpose}:
		return build(transpose, "permutation", pick(numbersOf(inner, "permutation"), numbersOf(op, "permutation")))
	case [2]string{broadcast, broadcast}:
		return build(broadcast, dims, pick(numbersOf(op, dims), numbersOf(inner, dims)))
	case [2]string{broadcast, transpose}:
		if !isDynamic(t) {
			return build(broadcast, dims, pick(inverse(numbersOf(op, "permutation")), numbersOf(inner, dims)))
		}
	case [2]string{"stablehlo.reshape", "stablehlo.reshape"}:
		return reshaped(b, inner.Operand(0), t)
	case [2]string{"stablehlo.convert", "stablehlo.convert"}:
		if source := inner.Operand(0); keepsValues(source.Type(), x.Type()) &&
			types.ElemOrSelf(source.Type()) == types.ElemOrSelf(t) {
			return source
		}
	}
	return nil
}

func inverse(permutation []int64) []int64 {
	list := make([]int64, len(permutation))
	for i, from := range permutation {
		list[from] = int64(i)
	}
	return list
}

// keepsValues reports whether converting elements there and back gives the same.
func keepsValues(from, to types.Type) bool {
	from, to = types.ElemOrSelf(from), types.ElemOrSelf(to)
	if types.IsInteger(from) && types.IsInteger(to) {
		return types.Width(from) <= types.Width(to)
	}
	standard := from == types.F16 || from == types.BF16 || from == types.F32
	return from == to || standard && (to == types.F32 || to == types.F64)
}

// fixedSlice turns a dynamic_slice at constant indices into a slice.
func fixedSlice(b *ir.Builder, op *ir.Operation) *ir.Value {
	whole, sizes := op.Operand(0).Type(), numbersOf(op, "slice_sizes")
	var starts, limits []int64
	for i, v := range op.OperandRange().From(1).All() {
		start, ok := constantInts(v)
		if !ok || isDynamic(whole) {
			return nil
		}
		first := min(max(start[0], 0), whole.(types.Shaped).Dim(i)-sizes[i])
		starts, limits = append(starts, first), append(limits, first+sizes[i])
	}
	return sliced(b, op.Operand(0), starts, limits)
}

func takeBranch(r *rewrite.Rewriter, op *ir.Operation) error {
	if op.Name() != "stablehlo.if" && op.Name() != "stablehlo.case" {
		return r.NoMatch("not a choice")
	}
	selector, ok := constantInts(op.Operand(0))
	if !ok {
		return r.NoMatch("the selector is no constant")
	}
	taken := op.NumRegions() - 1
	if op.Name() == "stablehlo.if" && selector[0] != 0 {
		taken = 0
	} else if op.Name() == "stablehlo.case" && selector[0] >= 0 && selector[0] < int64(taken) {
		taken = int(selector[0])
	}
	body := op.Region(taken).Entry()
	end := body.Last()
	values := end.OperandRange().Slice()
	if err := r.Erase(end); err != nil {
		return err
	}
	r.MergeBlock(body, ir.Before(op))
	return replaceWith(r, op, values...)
}
