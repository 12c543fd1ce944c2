package hlo

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// constantInts returns the elements of a small constant of integers.
func constantInts(v *ir.Value) ([]int64, bool) {
	dense, ok := dialect.ConstantOf(v).(attrs.DenseElementsAttr)
	if !ok || dense.Len() > maxShapeElements {
		return nil, false
	}
	list := make([]int64, dense.Len())
	for i := range list {
		n, ok := dense.At(i).(attrs.IntegerAttr)
		if !ok || !n.IsInt64() || n.Type() == types.UnsignedInteger(64) && n.Int64() < 0 {
			return nil, false
		}
		list[i] = n.Int64()
	}
	return list, true
}

func targetOf(op *ir.Operation) string {
	name, _ := op.Attr("call_target_name").(attrs.StringAttr)
	return name.Value()
}

// A staticRule says what a dynamic op becomes once its last operands are constants.
type staticRule struct {
	name string
	// attrs has the attribute that each of those operands becomes. "" is the result's shape.
	attrs []string
}

var staticRules = map[string]staticRule{
	"stablehlo.dynamic_broadcast_in_dim": {"stablehlo.broadcast_in_dim", []string{""}},
	"stablehlo.dynamic_iota":             {"stablehlo.iota", []string{""}},
	"stablehlo.dynamic_reshape":          {"stablehlo.reshape", []string{""}},
	"stablehlo.dynamic_pad": {
		"stablehlo.pad", []string{"edge_padding_low", "edge_padding_high", "interior_padding"},
	},
	"stablehlo.real_dynamic_slice": {"stablehlo.slice", []string{"start_indices", "limit_indices", "strides"}},
	"stablehlo.dynamic_gather":     {"stablehlo.gather", []string{"slice_sizes"}},
	"stablehlo.dynamic_conv":       {"stablehlo.convolution", []string{"padding"}},

	// JAX writes these as custom calls.
	"@stablehlo.dynamic_top_k":             {"chlo.top_k", []string{"k"}},
	"@stablehlo.dynamic_rng_bit_generator": {"stablehlo.rng_bit_generator", []string{""}},
	"@stablehlo.dynamic_reduce_window": {
		"stablehlo.reduce_window", []string{
			"window_dimensions", "window_strides", "base_dilations", "window_dilations", "padding",
		},
	},
}

// staticForm builds the static op that does what a dynamic one does, or returns nil. Its
// results may have more specific types. Without symbols it leaves custom calls alone.
func staticForm(b *ir.Builder, op *ir.Operation, symbols *ir.SymbolTable) *ir.Operation {
	rule, ok := staticRules[op.Name()]
	if op.Name() == "stablehlo.custom_call" && symbols != nil {
		rule, ok = staticRules["@"+targetOf(op)]
	}
	kept, info := op.NumOperands()-len(rule.attrs), op.Context().LookupOp(rule.name)
	if !ok || kept < 0 || op.NumResults() == 0 || !info.IsRegistered() || info.IsNamesake() {
		return nil
	}
	s := &ir.OperationState{
		Name: rule.name, Info: info, Loc: op.Loc(), Operands: op.OperandRange().Sub(0, kept).Slice(),
		ResultTypes: op.ResultRange().Types(),
	}
	for name, a := range op.Attrs() {
		if info.PropertyIndex(name) >= 0 || op.Info().PropertyIndex(name) < 0 {
			s.SetAttr(name, a)
		}
	}
	for i, name := range rule.attrs {
		list, ok := constantInts(op.Operand(kept + i))
		switch last := &s.ResultTypes[len(s.ResultTypes)-1]; {
		case !ok:
			return slidingSlice(b, op)
		case name == "" && slices.ContainsFunc(list, func(n int64) bool { return n < 0 }):
			return nil
		case name == "":
			if *last = narrowed(*last, types.Tensor(list, types.I1)); isDynamic(*last) {
				return nil
			}
		case name == "k" && len(list) == 1:
			s.SetAttr(name, attrs.Int(types.I64, list[0]))
		case name == "padding" && len(list)%2 == 0:
			s.SetAttr(name, attrs.Dense(types.Tensor([]int64{int64(len(list) / 2), 2}, types.I64), list))
		default:
			s.SetAttr(name, attrs.DenseArray(list))
		}
	}
	if rule.name == "stablehlo.reduce_window" && !addReducer(s, op, symbols) {
		return nil
	}
	return tryCreate(b, s)
}

// tryCreate returns nil if the op would not be valid, as when its sizes contradict each other.
func tryCreate(b *ir.Builder, s *ir.OperationState) *ir.Operation {
	if b.Err() != nil {
		return nil
	}
	op := b.Create(s)
	if b.TakeErr() != nil {
		return nil
	}
	return op
}

// addReducer gives s the body of the function that a custom call names.
func addReducer(s *ir.OperationState, op *ir.Operation, symbols *ir.SymbolTable) bool {
	called, _ := op.Attr("called_computations").(attrs.ArrayAttr)
	if called.Len() != 1 {
		return false
	}
	f := symbols.Lookup(called.At(0).(attrs.SymbolRefAttr).Root())
	if f == nil || f.NumRegions() != 1 || f.Region(0).NumBlocks() != 1 {
		return false
	}
	body := s.AddRegion()
	f.Region(0).CloneInto(body, nil, nil)
	end := body.Entry().Last()
	b := ir.NewBuilder(op.Context(), ir.BuilderOptions{})
	b.SetPoint(ir.AtEnd(body.Entry()))
	operands := end.OperandRange().Slice()
	end.Erase()
	b.Create(&ir.OperationState{Name: "stablehlo.return", Loc: end.Loc(), Operands: operands})
	return b.Err() == nil
}

// slidingSlice turns a real_dynamic_slice whose limits are its starts plus constants into a
// dynamic_slice, or returns nil.
func slidingSlice(b *ir.Builder, op *ir.Operation) *ir.Operation {
	if op.Name() != "stablehlo.real_dynamic_slice" {
		return nil
	}
	starts, sum := op.Operand(1), op.Operand(2).DefiningOp()
	strides, ok := constantInts(op.Operand(3))
	if !ok || sum == nil || sum.Name() != "stablehlo.add" || slices.ContainsFunc(strides,
		func(n int64) bool { return n != 1 }) {
		return nil
	}
	at := slices.Index(sum.OperandRange().Slice(), starts)
	sizes, ok := constantInts(sum.Operand(1 - max(at, 0)))
	elem := types.ElemOrSelf(starts.Type())
	if at < 0 || !ok || !types.IsInteger(elem) {
		return nil
	}
	s := &ir.OperationState{
		Name: "stablehlo.dynamic_slice", Loc: op.Loc(), Operands: []*ir.Value{op.Operand(0)}, InferResultTypes: true,
	}
	for i := range int64(len(sizes)) {
		one := sliced(b, starts, []int64{i}, []int64{i + 1})
		s.Operands = append(s.Operands, reshaped(b, one, types.Tensor(nil, elem)))
	}
	s.SetAttr("slice_sizes", attrs.DenseArray(sizes))
	return tryCreate(b, s)
}

func sliced(b *ir.Builder, v *ir.Value, starts, limits []int64) *ir.Value {
	s := &ir.OperationState{Name: "stablehlo.slice", Loc: b.Loc(), Operands: []*ir.Value{v}, InferResultTypes: true}
	s.SetAttr("start_indices", attrs.DenseArray(starts))
	s.SetAttr("limit_indices", attrs.DenseArray(limits))
	s.SetAttr("strides", attrs.DenseArray(slices.Repeat([]int64{1}, len(starts))))
	return b.Create(s).Result(0)
}

func reshaped(b *ir.Builder, v *ir.Value, t types.Type) *ir.Value {
	return b.Create(&ir.OperationState{
		Name: "stablehlo.reshape", Loc: b.Loc(), Operands: []*ir.Value{v}, ResultTypes: []types.Type{t},
	}).Result(0)
}

// customCallTypes returns what is known of a custom call's results. If its last operands give
// their shapes and are constants, it drops those.
func customCallTypes(op *ir.Operation) []types.Type {
	const shapeOperands = "indices_of_shape_operands"
	if target := targetOf(op); target == "Sharding" || target == "LayoutConstraint" ||
		target == "annotate_device_placement" {
		return op.OperandRange().Types()
	}
	indices, ok := op.Attr(shapeOperands).(attrs.DenseElementsAttr)
	first := op.NumOperands() - op.NumResults()
	if !ok || indices.Len() != int64(op.NumResults()) || first < 0 {
		return nil
	}
	known := op.ResultRange().Types()
	for i := range known {
		index, isInteger := indices.At(i).(attrs.IntegerAttr)
		sizes, ok := constantInts(op.Operand(first + i))
		if !ok || !isInteger || index.Int64() != int64(first+i) || slices.ContainsFunc(sizes,
			func(n int64) bool { return n < 0 }) {
			return nil
		}
		known[i] = types.Tensor(sizes, types.I1)
	}
	op.ReplaceOperands(first, op.NumOperands())
	op.SetAttr(shapeOperands, nil)
	if layouts, ok := op.Attr("operand_layouts").(attrs.ArrayAttr); ok && layouts.Len() > first {
		op.SetAttr("operand_layouts", attrs.Array(slices.Collect(layouts.Values())[:first]...))
	}
	return known
}

// knownSize returns the result of a get_dimension_size whose dimension is static, or nil.
func knownSize(op *ir.Operation) types.Attribute {
	if op.Name() != "stablehlo.get_dimension_size" {
		return nil
	}
	t, ok := op.Operand(0).Type().(types.TensorType)
	if !ok {
		return nil
	}
	if n := t.Dim(int(dialect.Get[int64](op, 0))); n == int64(int32(n)) {
		return attrs.Dense(types.Tensor(nil, types.I32), []int32{int32(n)})
	}
	return nil
}
