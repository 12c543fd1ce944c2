package stablehlo

import (
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/vhlo"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// An artifact has every attribute of an op, even one that says nothing, and has
// them flat: a field of dimension numbers is an attribute of its own.
type flatAttrs map[string]types.Attribute

const (
	castName = "builtin.unrealized_conversion_cast"
	// maxDims bounds the lists that are unpacked, as a splat may claim any size.
	maxDims = 1 << 12
)

// storedNumbers is the part of [numbers] that does not depend on its type.
type storedNumbers struct {
	attr   string
	fill   func(func(numberField)) types.Attribute
	spread func(types.Attribute) []numberField
}

func numbersOf(op string) (n storedNumbers) {
	switch op {
	case "stablehlo.convolution", "stablehlo.dynamic_conv":
		return storedNumbers{"dimension_numbers", convNumbers.fill, convNumbers.spread}
	case "stablehlo.gather", "stablehlo.dynamic_gather":
		return storedNumbers{"dimension_numbers", gatherNumbers.fill, gatherNumbers.spread}
	case "stablehlo.scatter":
		return storedNumbers{"scatter_dimension_numbers", scatterNumbers.fill, scatterNumbers.spread}
	case "stablehlo.dot_general":
		return storedNumbers{"dot_dimension_numbers", dotNumbers.fill, dotNumbers.spread}
	}
	return n
}

func splatOf(elem types.Type, value int64, shape ...int64) types.Attribute {
	t := types.Tensor(shape, elem)
	if shape[0] == 0 {
		return attrs.DenseOf(t)
	}
	return attrs.DenseOf(t, attrs.Int(elem, value))
}

// storedDefault returns what stands for an absent attribute, given the length of a list.
func storedDefault(name string, n int64) types.Attribute {
	switch name {
	case "window_dimensions", "window_strides", "lhs_dilation", "rhs_dilation", "base_dilations", "window_dilations":
		return splatOf(types.I64, 1, n)
	case "padding":
		return splatOf(types.I64, 0, n, 2)
	case "window_reversal":
		return splatOf(types.I1, 0, n)
	case "known_expanding_dimensions", "known_nonexpanding_dimensions", "source_target_pairs", "operand_batching_dims",
		"start_indices_batching_dims", "input_batching_dims", "scatter_indices_batching_dims":
		return splatOf(types.I64, 0, 0)
	case "has_side_effect", "indices_are_sorted", "is_host_transfer", "is_stable", "lower", "unique_indices",
		"use_global_device_ids":
		return attrs.Bool(false)
	case "backend_config", "infeed_config", "outfeed_config", "sym_visibility":
		return attrs.String("")
	case "arg_attrs", "res_attrs", "called_computations", "layout", "operand_layouts", "result_layouts",
		"output_operand_aliases":
		return attrs.Array()
	case "lhs_precision_type", "rhs_precision_type", "accumulation_type", "lhs_component_count", "rhs_component_count",
		"num_primitive_operations", "allow_imprecise_accumulation":
		return attrs.Type(types.None)
	case "precision_config":
		return attrs.Array(precisionDef.Attr(PrecisionDefault), precisionDef.Attr(PrecisionDefault))
	case "api_version":
		return attrs.Int(types.I32, int64(APIOriginal))
	case "channel_id":
		return attrs.Int(types.I64, 0)
	case "compare_type":
		return compareTypeDef.Attr(CompareNoType)
	case "composite_attributes":
		return attrs.Dictionary()
	case "dimension":
		return attrs.Int(types.I64, -1)
	case "result_accuracy":
		return accuracyDef.Must(accuracyParams{})
	case "version":
		return attrs.Int(types.I32, 0)
	}
	return nil
}

func isStoredDefault(name string, a types.Attribute) bool {
	var n int64
	switch a := a.(type) {
	case attrs.DenseElementsAttr:
		if a.Len() == 0 && name == "source_target_pairs" {
			return true
		}
		// As jaxlib does, a window of no dimensions keeps its empty lists.
		if a.Shaped().Rank() > 0 {
			n = min(max(a.Shaped().Dim(0), 1), maxDims)
		}
	case attrs.DictionaryAttr:
		return a.Len() == 0
	case attrs.ArrayAttr:
		if name == "precision_config" && a.Len() < 2 {
			return a.Len() == 0 || a.At(0) == precisionDef.Attr(PrecisionDefault)
		}
	}
	return a == storedDefault(name, n)
}

func portableProperties(name string) ([]string, error) {
	form, err := vhlo.Named(name)
	if err != nil {
		return nil, err
	}
	return form.Attrs, nil
}

// A flatReader takes attributes from a stored op, and keeps the first error.
type flatReader struct {
	form *vhlo.Form
	flat flatAttrs
	err  error
}

func (r *flatReader) take(name string) types.Attribute {
	a := r.flat[name]
	delete(r.flat, name)
	return a
}

func (r *flatReader) expect(ok bool, name, what string) bool {
	if !ok && r.err == nil {
		r.err = fmt.Errorf("expected %s as '%s' of 'vhlo.%s'", what, name, r.form.Name)
	}
	return ok
}

func (r *flatReader) integer(name string) int64 {
	if a, ok := r.take(name).(attrs.IntegerAttr); r.expect(ok, name, "an integer") {
		return a.Int64()
	}
	return 0
}

func (r *flatReader) typ(name string) types.Type {
	if a, ok := r.take(name).(attrs.TypeAttr); r.expect(ok, name, "a type") {
		return a.Value()
	}
	return nil
}

func (r *flatReader) list(name string, elem types.Type) (list []int64) {
	if r.flat[name] == nil {
		return nil
	}
	a, ok := r.take(name).(attrs.DenseElementsAttr)
	ok = ok && a.Shaped().Elem() == elem && a.Len() <= maxDims
	if r.expect(ok, name, "a list with an element for some dimensions") {
		for i := range int(a.Len()) {
			list = append(list, a.At(i).(attrs.IntegerAttr).Int64())
		}
	}
	return list
}

func readPortableOp(name string, s *ir.OperationState, parent *ir.Operation) error {
	form, err := vhlo.Named(name)
	if err != nil {
		return err
	}
	if s.Name = form.Op; form.Op == "stablehlo.return" && parent.Name() == "func.func" {
		s.Name = "func.return"
	}
	if len(form.Attrs) == 0 {
		return nil
	}
	r := flatReader{form: form, flat: flatAttrs{}}
	s.Attrs = slices.DeleteFunc(s.Attrs, func(a attrs.Named) bool {
		own := slices.Contains(form.Attrs, a.Name)
		if own {
			r.flat[a.Name] = a.Value
		}
		return own
	})
	hasLayouts := r.flat["operand_layouts"] != r.flat["result_layouts"] || r.flat["result_layouts"] != attrs.Array()
	for _, name := range form.Attrs {
		a := r.flat[name]
		keep := hasLayouts && (name == "operand_layouts" || name == "result_layouts") // the two go together
		if r.expect(a != nil, name, "an attribute") && !keep && slices.Contains(form.Elided, name) &&
			isStoredDefault(name, a) {
			delete(r.flat, name)
		}
	}
	r.gather(s)
	for _, name := range form.Attrs {
		if r.flat[name] == nil {
			continue
		}
		if a := r.convert(name); a != nil {
			s.Attrs = append(s.Attrs, attrs.Named{Name: name, Value: a})
		}
	}
	return r.err
}

// gather makes the attributes that are stored as several.
func (r *flatReader) gather(s *ir.OperationState) {
	if n := numbersOf(r.form.Op); n.fill != nil {
		s.SetAttr(n.attr, n.fill(func(f numberField) {
			if f.one != nil {
				*f.one = r.integer(f.name)
			} else {
				*f.list = r.list(f.name, types.I64)
			}
		}))
	}
	if r.flat["channel_id"] != nil {
		channel := Channel{Handle: r.integer("channel_id")}
		if r.flat["channel_type"] != nil {
			channel.Type = r.integer("channel_type")
		}
		s.SetAttr("channel_handle", channelDef.Must(channel))
	}
	if r.flat["accumulation_type"] == nil {
		return
	}
	algorithm := DotAlgorithm{
		LHSPrecisionType: r.typ("lhs_precision_type"), RHSPrecisionType: r.typ("rhs_precision_type"),
		AccumulationType: r.typ("accumulation_type"), NumPrimitiveOperations: r.integer("num_primitive_operations"),
		LHSComponentCount: r.integer("lhs_component_count"), RHSComponentCount: r.integer("rhs_component_count"),
		AllowImpreciseAccumulation: r.integer("allow_imprecise_accumulation") != 0,
	}
	if r.err == nil {
		var a algorithmAttr
		if a, r.err = algorithmDef.New(algorithm); r.err == nil {
			s.SetAttr("algorithm", a)
		}
	}
}

// convert returns the op's form of a stored attribute, or nil if it has none.
func (r *flatReader) convert(name string) types.Attribute {
	switch name {
	case "base_dilations", "broadcast_dimensions", "broadcast_sizes", "dimensions", "edge_padding_high",
		"edge_padding_low", "fft_length", "interior_padding", "known_expanding_dimensions",
		"known_nonexpanding_dimensions", "lhs_dilation", "limit_indices", "permutation", "rhs_dilation", "slice_sizes",
		"start_indices", "strides", "window_dilations", "window_dimensions", "window_strides":
		return attrs.DenseArray(r.list(name, types.I64))
	case "window_reversal":
		var flags []bool
		for _, flag := range r.list(name, types.I1) {
			flags = append(flags, flag != 0)
		}
		return attrs.DenseArray(flags)
	case "callee", "called_computations", "decomposition":
		return asSymbol(r.take(name))
	case "use_global_device_ids":
		r.expect(r.take(name) == attrs.Bool(true), name, "a boolean")
		return attrs.Unit
	case "padding":
		if r.form.Op == "stablehlo.dynamic_conv" { // whose operand has always been the padding
			return nil
		}
	}
	return r.take(name)
}

// dropIdleCasts removes the casts between VHLO's types and those of other dialects' ops, which are now the same.
func dropIdleCasts(root *ir.Operation) {
	for op := range ir.Preorder(root) {
		if op != root && op.Name() == castName && op.NumOperands() == 1 && op.NumResults() == 1 &&
			op.NumRegions() == 0 &&
			op.Operand(0).Type() == op.Result(0).Type() && op.Operand(0) != op.Result(0) {
			op.Result(0).ReplaceAllUses(op.Operand(0))
			op.Erase()
		}
	}
}
