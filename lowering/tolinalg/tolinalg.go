// Package tolinalg lowers StableHLO to the linalg, tensor, scf, arith, math and
// complex dialects, after which a model can be bufferized.
package tolinalg

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/cf"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/dialect/scf"
	"github.com/go-mlir/mlir/dialect/tensor"
	"github.com/go-mlir/mlir/internal/dialects/complexops"
	"github.com/go-mlir/mlir/internal/dialects/linalg"
	"github.com/go-mlir/mlir/internal/dialects/mathops"
	"github.com/go-mlir/mlir/internal/hloattr"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/types"
)

// Passes returns the passes of this package, for textual pipelines.
func Passes() pass.Registry { return pass.Registry{pass.Configurable(Legalize)} }

// Options configures [Legalize].
type Options struct{ _ [0]func() }

// Legalize returns the pass stablehlo-legalize-to-linalg, which replaces every
// StableHLO op and drops sdy's annotations. In the signatures of functions,
// tensors become signless, tuples are flattened and tokens vanish.
//
// A Fourier transform, an op that needs another device, and a custom call to an
// unknown target are errors, and then nothing is changed.
func Legalize(Options) pass.Pass {
	return pass.Pass{
		Name:    "stablehlo-legalize-to-linalg",
		Summary: "Lower StableHLO to linalg, tensor, scf, arith, math and complex",
		Creates: []*dialect.Dialect{
			arith.Dialect, cf.Dialect, complexops.Dialect, funcops.Dialect, linalg.Dialect, mathops.Dialect,
			scf.Dialect, tensor.Dialect,
		},
		Run: run,
	}
}

// A lowering is one run of the pass. It builds beside the old ops, whose types
// still tell which integers are unsigned, and erases those last.
type lowering struct {
	b         *ir.Builder
	values    map[*ir.Value][]array // a tuple has many, and a token none
	replaced  []*ir.Operation
	entries   []*ir.Block // of functions, with their old arguments before the new
	home      *ir.Block   // where scalar constants go
	constants map[types.Attribute]*ir.Value
	seeds     int64
}

// A rule gives an op's results from its operands, with tuples flattened in both.
type rule func(l *lowering, op *ir.Operation, in []array) []array

// A formula is a rule for one result.
type formula func(l *lowering, op *ir.Operation, in []array) array

func (f formula) rule(l *lowering, op *ir.Operation, in []array) []array {
	return []array{f(l, op, in)}
}

// dequantized applies r to the floats that quantized operands express.
func (r rule) dequantized(l *lowering, op *ir.Operation, in []array) []array {
	for i, a := range in {
		in[i] = l.cast(a, expressed(a.elem))
	}
	out := r(l, op, in)
	for i, a := range out {
		out[i] = l.cast(a, elemOf(op.Result(i)))
	}
	return out
}

var rules func() map[string]rule

// The rules for regions look rules up, which an initializer may not.
func init() { rules = sync.OnceValue(allRules) }

func allRules() map[string]rule {
	all := map[string]rule{}
	add := func(names string, r rule) {
		for _, name := range strings.Fields(names) {
			if !strings.Contains(name, ".") {
				name = "stablehlo." + name
			}
			all[name] = r
		}
	}
	for names, r := range map[string]rule{
		"tuple optimization_barrier create_token after_all":           forward,
		"sdy.sharding_constraint sdy.reshard sdy.propagation_barrier": forward,
		"sdy.mesh sdy.sharding_group sdy.data_flow_edge":              forward,
		"get_tuple_element": tupleElement, "if case": branch, "while": while, "composite": composite,
		"custom_call": customCall, "sdy.named_computation": inlined,
		"reduce": reduce, "reduce_window": reduceWindow, "scatter": scatter, "sort": sortAlong,
		"rng_bit_generator": randomBits,
		"batch_norm_inference batch_norm_training batch_norm_grad": rule(batchNorm).dequantized,
	} {
		add(names, r)
	}
	for names, f := range map[string]formula{
		"constant sdy.constant": constant, "replica_id partition_id": firstProcess, "iota dynamic_iota": iotaAlong,
		"reshape dynamic_reshape": reshape, "broadcast broadcast_in_dim dynamic_broadcast_in_dim": broadcast,
		"transpose": transpose, "reverse": reverse, "concatenate": concatenate, "pad dynamic_pad": pad,
		"slice real_dynamic_slice": slice, "dynamic_slice": dynamicSlice, "dynamic_update_slice": dynamicUpdateSlice,
		"get_dimension_size": getDimensionSize, "set_dimension_size": setDimensionSize,
		"gather dynamic_gather": gather, "torch_index_select": indexSelect, "bitcast_convert": bitcast,
		"map": mapElements, "select_and_scatter": selectAndScatter, "rng": random,
	} {
		add(names, f.rule)
	}
	for names, f := range map[string]formula{
		"dot dot_general": dot, "einsum unary_einsum": einsum, "convolution dynamic_conv": convolution,
		"cholesky": cholesky, "triangular_solve": triangularSolve, elementwiseOps: elementwise,
	} {
		add(names, rule(f.rule).dequantized)
	}
	return all
}

func isSource(op *ir.Operation) bool {
	return strings.HasPrefix(op.Name(), "stablehlo.") || strings.HasPrefix(op.Name(), "sdy.")
}

func shortName(op *ir.Operation) string { return strings.TrimPrefix(op.Name(), "stablehlo.") }

// refusal says why a StableHLO or sdy op cannot be lowered, or is nil.
func refusal(op *ir.Operation) error {
	name := shortName(op)
	switch {
	case !op.Info().IsRegistered() || op.Info().IsNamesake():
		return op.Errorf("cannot be lowered to linalg: it is not an op of the bundled dialect")
	case name == "return" || name == "sdy.return":
		if parent := op.ParentOp(); !isSource(parent) && parent.Name() != "func.func" {
			return op.Errorf("cannot be lowered to linalg: it ends a region of '%s'", parent.Name())
		}
	case name == "fft":
		return op.Errorf("cannot be lowered to linalg, which has no Fourier transform")
	case name == "custom_call" && !isAssertion(op) && !isAnnotation(op):
		return op.Errorf("cannot be lowered to linalg: the target %q is not known", hloattr.Get[string](op,
			"call_target_name"))
	case name == "remainder" && isComplex(elemOf(op.Result(0))):
		return op.Errorf("cannot be lowered to linalg: complex numbers have no remainder")
	case name == "rng_bit_generator" && !hasKnownState(op):
		return op.Errorf("cannot be lowered to linalg: its state must be 2 or 3 words of 64 bits")
	case rules()[op.Name()] == nil:
		return op.Errorf("cannot be lowered to linalg: it needs other devices or a host")
	}
	for _, t := range slices.Concat(op.OperandRange().Types(), op.ResultRange().Types()) {
		for _, leaf := range leaves(t) {
			if !types.Is[types.TensorType](leaf) {
				return op.Errorf("cannot be lowered to linalg: expected ranked tensors, found %v", leaf)
			}
		}
	}
	return nil
}

func run(ctx context.Context, root *ir.Operation) (err error) {
	for op := range ir.Preorder(root) {
		if op != root && isSource(op) {
			if err := refusal(op); err != nil {
				return err
			}
		}
	}
	l := &lowering{b: ir.NewBuilder(root.Context(), ir.BuilderOptions{}), values: map[*ir.Value][]array{}}
	defer func() {
		if l.b.Err() != nil {
			_ = recover() // rules do not expect the builder's placeholders
			err = l.b.Err()
		}
	}()
	l.keep(root)
	for _, op := range slices.Backward(l.replaced) {
		if op.HasUses() {
			return op.Errorf("cannot be lowered to linalg: a result is used before it is defined")
		}
		op.Erase()
	}
	for _, entry := range l.entries {
		entry.EraseArguments(func(v *ir.Value) bool { return l.values[v] != nil })
	}
	return ctx.Err()
}

// lower builds what stands for a StableHLO op, at the builder's point.
func (l *lowering) lower(op *ir.Operation) {
	outer := l.b.Loc()
	l.b.SetLoc(op.Loc())
	l.bind(op.ResultRange().Slice(), rules()[op.Name()](l, op, l.arrays(op.OperandRange())))
	l.b.SetLoc(outer)
}

// bind makes the arrays stand for the old values.
func (l *lowering) bind(old []*ir.Value, list []array) {
	for _, v := range old {
		parts := []array{}
		for _, t := range leaves(v.Type()) {
			parts, list = append(parts, l.fit(list[0], t)), list[1:]
		}
		l.values[v] = parts
	}
}

// arrays returns what stands for the old values.
func (l *lowering) arrays(old ir.Range) (list []array) {
	for v := range old.Values() {
		parts, ok := l.values[v]
		if !ok {
			parts = l.adopt(v)
		}
		list = append(list, parts...)
	}
	return list
}

// inline lowers a copy of a region's ops at the builder's point, and returns what the region does.
func (l *lowering) inline(r *ir.Region, args []array) []array {
	block := r.Entry()
	l.bind(block.ArgumentRange().Slice(), args)
	for op := block.First(); op != block.Last(); op = op.Next() {
		switch {
		case isSource(op):
			l.lower(op)
		case op.Name() == "func.call":
			l.call(op, op.Attr("callee"))
		default:
			l.copyForeign(op)
		}
	}
	return l.arrays(block.Last().OperandRange())
}

// apply is inline for a region of single elements.
func (l *lowering) apply(r *ir.Region, args ...*ir.Value) (results []*ir.Value) {
	in := make([]array, len(args))
	for i, v := range args {
		in[i] = array{v: v, elem: elemOf(r.Entry().Argument(i))}
	}
	for _, a := range l.inline(r, in) {
		results = append(results, l.at(a))
	}
	return results
}
