package lowering

import (
	"context"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
)

// A rule builds what stands for an op, and returns the values for its results.
// It may take the op's blocks, and fails through the builder.
type rule func(b *ir.Builder, op *ir.Operation) []*ir.Value

// sweep replaces each op in root for which ruleFor has a rule, from the outside
// in. An op that folds needs no rule. Uses move only at the end, so that, as
// upstream, a folder sees the operands that its op had at the start.
//
// If targets lists dialects, the ops of all others are folded too.
func sweep(ctx context.Context, root *ir.Operation, targets []*dialect.Dialect, ruleFor func(*ir.Operation) rule) error {
	isTarget := func(op *ir.Operation) bool {
		return targets == nil || slices.ContainsFunc(targets, func(d *dialect.Dialect) bool { return d.Contains(op) })
	}
	b := ir.NewBuilder(root.Context(), ir.BuilderOptions{})
	var done []*ir.Operation
	var symbols ir.Symbols
	replacement := map[*ir.Value]*ir.Value{}
	for _, op := range slices.Collect(ir.Preorder(root)) {
		if op == root || op.IsErased() {
			continue
		}
		var lower rule
		if !op.Info().IsNamesake() {
			lower = ruleFor(op)
		}
		if lower == nil && (isTarget(op) || op.Has(dialect.ConstantLike) || op.Info().IsNamesake()) {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		b.SetPoint(ir.Before(op))
		b.SetLoc(op.Loc())
		values := fold(b, op, isTarget, &symbols)
		if values == nil || slices.ContainsFunc(values, func(v *ir.Value) bool { return resolve(replacement, v).DefiningOp() == op }) {
			if lower == nil {
				continue
			}
			values = lower(b, op)
		}
		if b.Err() != nil {
			return b.Err()
		}
		for i, v := range values {
			if v = resolve(replacement, v); v.DefiningOp() == op {
				return op.Errorf("cannot be lowered, as its result is defined as itself")
			}
			replacement[op.Result(i)] = v
		}
		done = append(done, op)
	}
	for _, op := range done {
		for v := range op.Results() {
			v.ReplaceAllUses(resolve(replacement, v))
		}
	}
	for _, op := range slices.Backward(done) {
		op.Erase()
	}
	return nil
}

func resolve(replacement map[*ir.Value]*ir.Value, v *ir.Value) *ir.Value {
	for replacement[v] != nil {
		v = replacement[v]
	}
	return v
}

// maxFolds stops a folder that always claims to have changed its op.
const maxFolds = 100

// foldInPlace lets op's folder change it, and returns what it finds in the end.
func foldInPlace(op *ir.Operation, symbols *ir.Symbols) dialect.Folded {
	f := dialect.Folded{InPlace: true}
	for tries := 0; f.InPlace && tries < maxFolds; tries++ {
		f = dialect.TryFoldWithSymbols(op, dialect.AppendConstants(nil, op), symbols)
	}
	return f
}

// fold returns what op's results fold to, or nil if they do not, or if that
// takes a constant which is not allowed.
func fold(b *ir.Builder, op *ir.Operation, allowed func(*ir.Operation) bool, symbols *ir.Symbols) []*ir.Value {
	f := foldInPlace(op, symbols)
	if !f.Replaces() {
		return nil
	}
	values := dialect.BuildFolded(b, op, f)
	var made []*ir.Operation
	for i, v := range values {
		if f.At(i).Attr != nil {
			made = append(made, v.DefiningOp())
		}
	}
	if !slices.ContainsFunc(made, func(constant *ir.Operation) bool { return !allowed(constant) }) {
		return values
	}
	for _, constant := range made {
		constant.Erase()
	}
	return nil
}
