package hlo

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/internal/dialects/stablehlo"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// RefineArgumentsOptions configures [RefineArguments].
type RefineArgumentsOptions struct {
	_ [0]func()
	// Types has the new type of each argument.
	Types []types.Type
	// Text has more types, after those, as a list such as "tensor<2x4xf32>, tensor<f32>".
	Text string `pass:"types" help:"the new type of each argument, with commas between"`
	// Function names the function. By default it is main, or the module's only one.
	Function string `pass:"function" help:"the function to refine: main, or the only one, by default"`
}

// RefineArguments returns the pass "stablehlo-refine-arguments", which gives a function's
// arguments more specific tensor types. [RefineShapes] then carries them through the program.
func RefineArguments(options RefineArgumentsOptions) pass.Pass {
	run := func(ctx context.Context, root *ir.Operation) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		written, err := parser.ParseType(root.Context(), "tuple<"+strings.Trim(options.Text, `'"`)+">")
		if err != nil {
			return fmt.Errorf("expected a list of types, found '%s'", options.Text)
		}
		f, err := entryOf(root, options.Function)
		if err != nil {
			return err
		}
		return refineArguments(root, f,
			slices.AppendSeq(slices.Clone(options.Types), written.(types.TupleType).Values()))
	}
	return pass.Pass{
		Name: "stablehlo-refine-arguments", Summary: "give a function's arguments more specific types",
		Creates: []*dialect.Dialect{stablehlo.Dialect}, Run: run,
	}
}

func entryOf(root *ir.Operation, name string) (funcops.FuncOp, error) {
	all := slices.Collect(ir.All[funcops.FuncOp](root))
	if name == "" && len(all) == 1 {
		return all[0], nil
	} else if name == "" {
		name = "main"
	}
	if i := slices.IndexFunc(all, func(f funcops.FuncOp) bool { return f.SymName() == name }); i >= 0 {
		return all[i], nil
	}
	return funcops.FuncOp{}, fmt.Errorf("there is no function @%s", name)
}

func refineArguments(root *ir.Operation, f funcops.FuncOp, inputs []types.Type) error {
	old := f.FunctionType()
	if f.Region(0).IsEmpty() || len(inputs) != old.NumInputs() {
		return f.Errorf("needs a body, and a type for each of its %d arguments; %d were given",
			old.NumInputs(), len(inputs))
	}
	for i, t := range inputs {
		if narrowed(old.Input(i), t) != t {
			return f.Errorf("has argument %d of type %v, and %v is not a more specific form of that",
				i, old.Input(i), t)
		}
	}
	for user, ref := range ir.SymbolUses(root) {
		if ref.Root() == f.SymName() {
			return user.Errorf("uses @%s, whose arguments therefore cannot change", f.SymName())
		}
	}
	b := ir.NewBuilder(root.Context(), ir.BuilderOptions{})
	b.SetPoint(ir.AtStart(f.Region(0).Entry()))
	for i, arg := range f.Region(0).Entry().ArgumentRange().All() {
		uses := slices.Collect(arg.Uses())
		if arg.SetType(inputs[i]); inputs[i] != old.Input(i) && len(uses) > 0 {
			b.SetLoc(arg.Loc())
			wide := converted(b, arg, old.Input(i))
			for _, use := range uses {
				use.Set(wide)
			}
		}
	}
	f.SetFunctionType(types.Function(inputs, slices.Collect(old.Results())))
	return b.Err()
}

func converted(b *ir.Builder, v *ir.Value, t types.Type) *ir.Value {
	if v.Type() == t {
		return v
	}
	return b.Create(&ir.OperationState{
		Name: "stablehlo.convert", Loc: b.Loc(), Operands: []*ir.Value{v}, ResultTypes: []types.Type{t},
	}).Result(0)
}

// narrowed returns t with the sizes that known has and t lacks. If they disagree, it returns t.
func narrowed(t, known types.Type) types.Type {
	k, ok := known.(types.TensorType)
	if !ok || !types.IsTensor(t) {
		return t
	}
	tensor, isRanked := t.(types.TensorType)
	if !isRanked {
		return k.WithElem(types.ElemOrSelf(t))
	}
	sizes := tensor.Shape()
	if !types.CompatibleShapes(t, known) {
		return t
	}
	for i, n := range k.Shape() {
		if n != types.Dynamic {
			sizes[i] = n
		}
	}
	if _, isBounded := tensor.Encoding().(stablehlo.BoundsAttr); isBounded {
		if slices.Contains(sizes, types.Dynamic) {
			return t
		}
		tensor = tensor.WithEncoding(nil)
	}
	return tensor.WithShape(sizes)
}

// widened returns declared with the sizes on which all the others agree.
func widened(declared types.Type, others ...types.Type) types.Type {
	first, ok := others[0].(types.TensorType)
	if !ok {
		return declared
	}
	sizes := first.Shape()
	for _, t := range others[1:] {
		other, ok := t.(types.TensorType)
		if !ok || other.Rank() != len(sizes) {
			return declared
		}
		for i, n := range other.Shape() {
			if n != sizes[i] {
				sizes[i] = types.Dynamic
			}
		}
	}
	return narrowed(declared, types.Tensor(sizes, first.Elem()))
}

func isDynamic(t types.Type) bool {
	shaped, ok := t.(types.Shaped)
	return ok && !shaped.HasStaticShape()
}

// RefineShapesOptions configures [RefineShapes]. There is nothing to set.
type RefineShapesOptions struct {
	_ [0]func()
}

// RefineShapes returns the pass "stablehlo-refine-shapes". It carries the sizes that are known
// through ops, regions and calls, computes those that the program derives from them, and turns
// dynamic ops into static ones. A function that is called with different sizes is copied. A
// shape assertion that holds is erased, and one that fails is an error.
func RefineShapes(RefineShapesOptions) pass.Pass {
	return pass.Pass{
		Name: "stablehlo-refine-shapes", Summary: "make tensor types as static as the program allows",
		Creates: []*dialect.Dialect{stablehlo.Dialect}, Run: refineModule,
	}
}

// A refiner is one run of the pass.
type refiner struct {
	*rewrite.Rewriter
	ctx       context.Context
	symbols   *ir.SymbolTable
	functions map[*ir.Operation]*refinement
	// conditional counts the regions around the op in hand, which may never run.
	conditional int
	dominance   ir.Dominance
}

// maxShapeElements is the most elements of a constant that may be part of a shape.
const maxShapeElements = 256

func (r *refiner) block(b *ir.Block) error {
	if !r.dominance.IsReachable(b) {
		return nil // an op may use its own result there
	}
	for _, op := range slices.Collect(b.Ops()) {
		if err := r.ctx.Err(); err != nil {
			return err
		}
		r.SetPoint(ir.Before(op))
		r.SetLoc(op.Loc())
		if err := errors.Join(r.op(op), r.Err()); err != nil {
			return err
		}
	}
	for op := range b.Backward() {
		if isOurs(op) && dialect.IsTriviallyDead(op) {
			op.Erase()
		}
	}
	return nil
}

// isOurs reports whether op accepts any tensor that agrees with what it was given before.
func isOurs(op *ir.Operation) bool {
	name := op.Info().DialectName()
	return (name == "stablehlo" || name == "chlo" || name == "sdy") && op.Info().IsRegistered() &&
		!op.Info().IsNamesake()
}

// setType gives v a more specific type. The ops that might mind go on seeing the old one.
func (r *refiner) setType(v *ir.Value, t types.Type) {
	old := v.Type()
	if old == t {
		return
	}
	v.SetType(t)
	r.keepFor(slices.Collect(v.Uses()), old)
}

func (r *refiner) keepFor(uses []*ir.OpOperand, old types.Type) {
	for _, use := range uses {
		if op := use.Owner(); !isOurs(op) && !ir.Is[funcops.CallOp](op) && !ir.Is[funcops.ReturnOp](op) ||
			op.Name() == "stablehlo.tuple" || op.Name() == "sdy.manual_computation" {
			r.widen(use, old)
		}
	}
}

func (r *refiner) widen(use *ir.OpOperand, t types.Type) {
	r.At(ir.Before(use.Owner()), func() { use.Set(converted(r.Builder, use.Get(), t)) })
}

// replace is like Replace, for values whose types may be more specific.
func (r *refiner) replace(op *ir.Operation, with ...*ir.Value) {
	for i := 0; i < len(with) && r.Err() == nil; i++ {
		uses := slices.Collect(op.Result(i).Uses())
		op.Result(i).ReplaceAllUses(with[i])
		r.keepFor(uses, op.Result(i).Type())
	}
	if r.Err() == nil {
		op.Erase()
	}
}

func (r *refiner) op(op *ir.Operation) error {
	switch {
	case ir.Is[funcops.CallOp](op):
		return r.call(op, "callee")
	case !isOurs(op):
		return r.regions(op)
	case op.Has(ir.Terminator) || op.Has(dialect.ConstantLike):
		return nil
	}
	switch op.Name() {
	case "stablehlo.composite":
		return r.call(op, "decomposition")
	case "stablehlo.while":
		return r.loop(op)
	case "stablehlo.if", "stablehlo.case":
		return r.branches(op)
	case "stablehlo.custom_call":
		if targetOf(op) == "shape_assertion" {
			return r.assertion(op)
		}
	}
	if static := staticForm(r.Builder, op, r.symbols); static != nil && r.Err() == nil {
		r.replace(op, static.ResultRange().Slice()...)
		op = static
		r.SetPoint(ir.Before(op))
	}
	if r.Err() != nil {
		return nil
	}
	if err := errors.Join(r.regions(op), r.results(op)); err != nil {
		return err
	}
	if v := forwarded(op); v != nil && op.Name() == "stablehlo.convert" {
		r.replace(op, v)
	} else if values := r.shapeValues(op); values != nil {
		r.replace(op, values...)
	}
	return nil
}

func (r *refiner) regions(op *ir.Operation) error {
	r.conditional++
	defer func() { r.conditional-- }()
	for region := range op.Regions() {
		if op.Name() == "sdy.named_computation" && isOurs(op) {
			for i, arg := range region.Entry().ArgumentRange().All() {
				r.setType(arg, op.Operand(i).Type())
			}
		}
		for b := range region.Blocks() {
			if err := r.block(b); err != nil {
				return err
			}
		}
	}
	return nil
}

// results refines the types of op's results by those of its operands.
func (r *refiner) results(op *ir.Operation) (err error) {
	var known []types.Type
	switch name := op.Name(); {
	case !slices.ContainsFunc(op.ResultRange().Types(), isDynamic):
	case name == "stablehlo.custom_call":
		known = customCallTypes(op)
	case name == "stablehlo.bitcast_convert":
		known = bitcastTypes(op)
	case name == "sdy.named_computation":
		known = op.Region(0).Entry().Last().OperandRange().Types()
	case name == "stablehlo.convert" || name == "stablehlo.uniform_quantize" || name == "stablehlo.rng_bit_generator":
		known = op.OperandRange().Types()
	case op.Info().CanInfer():
		known, err = ir.InferResultTypes(op)
	}
	for i, t := range known[:min(len(known), op.NumResults())] {
		r.setType(op.Result(i), narrowed(op.Result(i).Type(), t))
	}
	if err == nil && isOurs(op) && op.Has(dialect.SameOperandsAndResultType) {
		for use := range op.OpOperands() {
			r.widen(use, op.Result(0).Type())
		}
	}
	return err
}

func bitcastTypes(op *ir.Operation) []types.Type {
	from, ok := op.Operand(0).Type().(types.TensorType)
	to, isRanked := op.Result(0).Type().(types.TensorType)
	if !ok || !isRanked {
		return nil
	}
	sizes := to.Shape()
	copy(sizes, from.Shape())
	return []types.Type{to.WithShape(sizes)}
}

// shapeValues returns constants for the results of an op that computes with sizes, or nil.
func (r *refiner) shapeValues(op *ir.Operation) []*ir.Value {
	if size := knownSize(op); size != nil {
		return buildConstants(r.Builder, op, size)
	}
	for t := range slices.Values(op.ResultRange().Types()) {
		tensor, ok := t.(types.TensorType)
		if !ok || isDynamic(t) || tensor.NumElements() > maxShapeElements ||
			!types.IsInteger(tensor.Elem()) && tensor.Elem() != types.Index {
			return nil
		}
	}
	if op.NumRegions() > 0 {
		return nil
	}
	return buildConstants(r.Builder, op, evaluate(r.ctx, op, maxShapeElements)...)
}

func (r *refiner) assertion(op *ir.Operation) error {
	switch _, err := interp.Evaluate(r.ctx, op, interp.Options{}); {
	case err == nil:
		op.Erase()
	case errors.Is(err, interp.ErrUndefined) && r.conditional == 0:
		d, _ := errors.AsType[*ir.Diagnostic](err)
		_, reason, _ := strings.Cut(d.Msg, interp.ErrUndefined.Error()+": ")
		return ir.Errorf(op.Loc(), "%s", reason)
	}
	return nil
}

func (r *refiner) branches(op *ir.Operation) error {
	if err := r.regions(op); err != nil {
		return err
	}
	for i, result := range op.ResultRange().All() {
		var yielded []types.Type
		for region := range op.Regions() {
			yielded = append(yielded, region.Entry().Last().Operand(i).Type())
		}
		r.setType(result, widened(result.Type(), yielded...))
		for region := range op.Regions() {
			r.widen(region.Entry().Last().OpOperand(i), result.Type())
		}
	}
	return nil
}

// loop supposes that the carried values keep the sizes that they start with. It tries that on
// a copy, and again with less for those that the body proves wrong.
func (r *refiner) loop(op *ir.Operation) error {
	supposed := op.ResultRange().Types()
	for i, start := range op.OperandRange().All() {
		supposed[i] = narrowed(supposed[i], start.Type())
		// A constant that is only passed on may be a size.
		if body := op.Region(1).Entry(); body.Last().Operand(i) == body.Argument(i) &&
			isSize(dialect.ConstantOf(start)) {
			for _, v := range []*ir.Value{op.Region(0).Entry().Argument(i), body.Argument(i), op.Result(i)} {
				v.ReplaceUsesIf(start, func(use *ir.OpOperand) bool {
					return use.Owner() != body.Last() || use.Index() != i
				})
			}
		}
	}
	for {
		trial := op
		if !slices.Equal(supposed, op.ResultRange().Types()) {
			r.At(ir.Before(op), func() { trial = r.Clone(op, nil) })
		}
		for region := range trial.Regions() {
			for i, arg := range region.Entry().ArgumentRange().All() {
				r.setType(arg, supposed[i])
			}
		}
		if err := r.regions(trial); err != nil {
			return err
		}
		yield, holds := trial.Region(1).Entry().Last(), true
		for i, t := range supposed {
			supposed[i] = widened(op.Result(i).Type(), t, yield.Operand(i).Type())
			holds = holds && supposed[i] == t
		}
		if !holds {
			trial.Erase()
			continue
		}
		for i, t := range supposed {
			trial.Result(i).SetType(t)
			r.widen(trial.OpOperand(i), t)
			r.widen(yield.OpOperand(i), t)
		}
		if trial != op {
			r.replace(op, trial.ResultRange().Slice()...)
		}
		return nil
	}
}

func isSize(a types.Attribute) bool {
	dense, ok := a.(attrs.DenseElementsAttr)
	return ok && dense.Shaped().Rank() == 0 && types.IsInteger(dense.Shaped().Elem())
}
