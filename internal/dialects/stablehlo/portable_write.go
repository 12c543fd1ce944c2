package stablehlo

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/internal/vhlo"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

const withRanges vhlo.Version = 109

type artifactWriter struct {
	version vhlo.Version
	// Types and attributes are encoded after the ops, so users has an op to blame for each.
	op    *ir.Operation
	users map[types.Node]*ir.Operation
	casts map[*ir.Operation]bool // those put in here; true if they give a VHLO type
}

func writePortable(out io.Writer, module *ir.Operation, version vhlo.Version) error {
	w := &artifactWriter{version: version, users: map[types.Node]*ir.Operation{}, casts: map[*ir.Operation]bool{}}
	mixed := false
	for op := range ir.Preorder(module) {
		switch name := op.Name(); {
		case isVersioned(op) || name == "builtin.module":
		case strings.HasPrefix(name, "sdy."):
			mixed = mixed || op.NumOperands()+op.NumResults()+op.NumRegions() > 0
		case strings.HasPrefix(name, "chlo."):
			return op.Errorf("has no place in a portable artifact; run chlo-legalize-to-stablehlo first")
		default:
			return op.Errorf("has no place in a portable artifact, which holds functions of stablehlo and sdy ops")
		}
	}
	if mixed {
		module = module.Clone(nil)
		if err := w.addCasts(module); err != nil {
			return err
		}
	}
	return bytecode.Write(out, module, bytecode.WriteOptions{
		Version: new(version.Bytecode()), Producer: "StableHLO_v" + version.String(),
		Translation: &bytecode.Translation{
			Dialect: "vhlo", Encoding: bytecode.DialectEncoding{WriteType: w.writeType, WriteAttribute: w.writeAttr},
			Properties: portableProperties, WriteOp: w.writeOp, TypeOf: w.typeOf, NoRanges: version < withRanges,
		},
	})
}

func isVersioned(op *ir.Operation) bool { return vhlo.First(op.Name()) != nil }

func ownerOf(v *ir.Value) *ir.Operation {
	if op := v.DefiningOp(); op != nil {
		return op
	}
	return v.Block().ParentOp()
}

// addCasts puts a cast wherever a value passes between a VHLO op and another, whose types are builtin.
func (w *artifactWriter) addCasts(module *ir.Operation) error {
	for op := range ir.Preorder(module) {
		for i := range op.NumOperands() {
			v := op.Operand(i)
			if op.Name() == castName || isVersioned(ownerOf(v)) == isVersioned(op) {
				continue
			}
			cast, err := ir.NewOperation(op.Context(), &ir.OperationState{
				Name: castName, Loc: op.Loc(), Operands: []*ir.Value{v}, ResultTypes: []types.Type{v.Type()},
			})
			if err != nil {
				return err
			}
			cast.MoveTo(ir.Before(op))
			op.SetOperand(i, cast.Result(0))
			w.casts[cast] = isVersioned(op)
		}
	}
	return nil
}

func (w *artifactWriter) typeOf(v *ir.Value) types.Type {
	if w.op = ownerOf(v); isVersioned(w.op) || w.casts[w.op] {
		return w.typ(v.Type())
	}
	return v.Type()
}

func (w *artifactWriter) used(n types.Node) {
	if w.users[n] == nil {
		w.users[n] = w.op
	}
}

func (w *artifactWriter) typ(t types.Type) types.Type {
	t = versionedType{t}
	w.used(t)
	return t
}

func (w *artifactWriter) attr(a types.Attribute) types.Attribute {
	if hasPortableForm(a) {
		a = versionedAttr{Attribute: a}
		w.used(a)
	}
	return a
}

func (w *artifactWriter) tooNew(since vhlo.Version, reason string) error {
	return w.op.Errorf("needs StableHLO %v or later%s, and the artifact is for %v", since, reason, w.version)
}

func (w *artifactWriter) need(e *bytecode.Encoder, since vhlo.Version, n types.Node) {
	if w.version < since {
		e.Errorf("%w", w.tooNew(since, fmt.Sprintf(" for %v", n)))
	}
}

func (w *artifactWriter) refuse(e *bytecode.Encoder, n types.Node) {
	e.Errorf("%w", w.op.Errorf("uses %v, which has no place in a portable artifact", n))
}

func (w *artifactWriter) writeOp(op *ir.Operation) (name string, named []attrs.Named, err error) {
	form := vhlo.First(op.Name())
	if form == nil {
		return "", nil, nil
	}
	w.op = op
	flat := flatten(op)
	if since, reason := leastVersion(op, form, flat); w.version < since {
		return "", nil, w.tooNew(since, reason)
	}
	for form.Next != nil && form.Next.Since <= w.version {
		form = form.Next
	}
	for name, a := range op.DiscardableAttrs() {
		if slices.Contains(form.Attrs, name) {
			return "", nil, op.Errorf("has an attribute '%s', and a portable artifact needs that name", name)
		}
		named = append(named, attrs.Named{Name: name, Value: w.attr(a)})
	}
	for _, name := range form.Attrs {
		a := flat[name]
		if a == nil {
			a = storedDefault(name, windowRank(op, flat))
		}
		switch {
		case a == nil:
			return "", nil, op.Errorf("cannot be written without a valid '%s'", name)
		case name == "api_version":
			a = versionedAttr{a, true}
		default:
			a = w.attr(a)
		}
		named = append(named, attrs.Named{Name: name, Value: a})
	}
	// What VHLO does not declare, such as no_inline on a function, rides along.
	for name, a := range op.InherentAttrs() {
		if flat[name] != nil && !slices.Contains(form.Attrs, name) && strings.HasPrefix(form.Op, "func.") {
			named = append(named, attrs.Named{Name: name, Value: w.attr(a)})
		}
	}
	return form.Name, named, nil
}

func listOf(list []int64) types.Attribute {
	return attrs.Dense(types.Tensor([]int64{int64(len(list))}, types.I64), list)
}

// flatten returns op's own attributes as an artifact has them.
func flatten(op *ir.Operation) flatAttrs {
	flat, packed := flatAttrs{}, numbersOf(op.Name())
	number := func(name string, n int64) { flat[name] = attrs.Int(types.I64, n) }
	for name, a := range op.InherentAttrs() {
		switch a := a.(type) {
		case channelAttr:
			number("channel_id", a.Params().Handle)
			number("channel_type", a.Params().Type)
		case algorithmAttr:
			p := a.Params()
			flat["lhs_precision_type"] = attrs.Type(p.LHSPrecisionType)
			flat["rhs_precision_type"] = attrs.Type(p.RHSPrecisionType)
			flat["accumulation_type"] = attrs.Type(p.AccumulationType)
			number("lhs_component_count", p.LHSComponentCount)
			number("rhs_component_count", p.RHSComponentCount)
			number("num_primitive_operations", p.NumPrimitiveOperations)
			flat["allow_imprecise_accumulation"] = attrs.Bool(p.AllowImpreciseAccumulation)
		case attrs.DenseArrayAttr:
			list := types.Tensor([]int64{int64(a.Len())}, a.Elem())
			if dense, err := attrs.NewDenseFromRaw(list, a.Raw()); err == nil {
				flat[name] = dense
			}
		case attrs.UnitAttr:
			flat[name] = attrs.Bool(true)
		default:
			flat[name] = asString(a)
		}
	}
	if packed.spread != nil {
		for _, f := range packed.spread(flat[packed.attr]) {
			if f.one != nil {
				number(f.name, *f.one)
			} else {
				flat[f.name] = listOf(*f.list)
			}
		}
	}
	if flat["backend_config"] == nil && flat["api_version"] == attrs.Int(types.I32, int64(APITypedFFI)) {
		flat["backend_config"] = attrs.Dictionary()
	}
	return flat
}

// windowRank returns the length of the lists that describe op's window, if it has one.
func windowRank(op *ir.Operation, flat flatAttrs) int64 {
	if spatial, ok := flat["input_spatial_dimensions"].(attrs.DenseElementsAttr); ok {
		return spatial.Len()
	}
	if op.NumOperands() > 0 {
		if t, ok := op.Operand(0).Type().(types.TensorType); ok {
			return int64(t.Rank())
		}
	}
	return 0
}

// leastVersion returns the oldest version that has op as it is used, types aside, and words that say why.
func leastVersion(op *ir.Operation, first *vhlo.Form, flat flatAttrs) (since vhlo.Version, reason string) {
	since = first.Since
	need := func(uses bool, v vhlo.Version, what string) {
		if uses && v > since {
			since, reason = v, " for "+what
		}
	}
	for before := first; before.Next != nil; before = before.Next {
		for _, name := range before.Next.Attrs {
			if a := flat[name]; a != nil && !slices.Contains(before.Attrs, name) {
				need(!isStoredDefault(name, a), before.Next.Since, "'"+name+"'")
			}
		}
	}
	switch strings.TrimPrefix(op.Name(), "stablehlo.") {
	case "all_gather", "all_to_all":
		need(op.NumOperands() != 1, 105, "several operands")
	case "all_reduce":
		need(op.NumOperands() != 1, 105, "several operands")
		fallthrough
	case "reduce", "reduce_scatter", "reduce_window", "scatter", "select_and_scatter":
		for i := range min(op.NumOperands(), op.NumResults()) {
			from, _ := op.Operand(i).Type().(types.Shaped)
			to, _ := op.Result(i).Type().(types.Shaped)
			need(from != nil && to != nil && from.Elem() != to.Elem(), 17, "a result with wider elements")
		}
	case "composite":
		need(op.NumRegions() > 0, 114, "its regions")
	case "custom_call":
		_, isDictionary := flat["backend_config"].(attrs.DictionaryAttr)
		need(isDictionary, 103, "a dictionary as its configuration")
		for i := range op.NumOperands() {
			need(types.Is[FutureType](op.Operand(i).Type()), 117, "a future")
		}
		for i := range op.NumResults() {
			need(types.Is[FutureType](op.Result(i).Type()), 117, "a future")
		}
	}
	return since, reason
}
