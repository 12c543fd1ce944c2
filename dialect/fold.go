package dialect

import (
	"slices"

	"github.com/go-mlir/mlir/internal/handle"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// Folded is what a folder found. The zero value is nothing. At most one field is set.
type Folded struct {
	_       [0]func()
	Value   *ir.Value       // a value that exists, and can stand for the one result
	Attr    types.Attribute // the constant that the one result is
	Each    []Folded        // a Value or an Attr for every result
	InPlace bool            // the folder changed the op's operands or attributes
}

// Replaces reports whether f has something to stand for the op's results.
func (f Folded) Replaces() bool { return f.Value != nil || f.Attr != nil || len(f.Each) > 0 }

// At returns what stands for the i'th result.
func (f Folded) At(i int) Folded {
	if len(f.Each) > 0 {
		return f.Each[i]
	}
	return f
}

type folder func(*ir.Operation, []types.Attribute, *ir.Symbols) Folded

// Fold binds an op's folder, which simplifies it without making new ops. It is
// given the constant that each operand is, or nil, and must go by those rather
// than by the defining ops: an analysis may be asking what would happen.
//
//go:noinline
func Fold[V Op](fold func(op V, constants []types.Attribute) Folded) Hook {
	return opHook[V]("Fold", foldBy(func(op *ir.Operation, constants []types.Attribute, _ *ir.Symbols) Folded {
		return fold(handle.Of[V](op), constants)
	}))
}

// FoldWithSymbols is like [Fold], for a folder that looks up symbols. The driver
// keeps their tables from one fold to the next, so a symbol that it finds may have
// been erased or renamed since.
//
//go:noinline
func FoldWithSymbols[V Op](fold func(op V, constants []types.Attribute, symbols *ir.Symbols) Folded) Hook {
	return opHook[V]("Fold", foldBy(func(op *ir.Operation, constants []types.Attribute, symbols *ir.Symbols) Folded {
		if symbols == nil {
			symbols = new(ir.Symbols)
		}
		return fold(handle.Of[V](op), constants, symbols)
	}))
}

//go:noinline
func foldBy(f folder) func(*compiledOp) {
	return func(c *compiledOp) {
		if c.folder != nil {
			c.Mistake("it has two Fold hooks, and the second would never run; call both from one")
		}
		c.folder = f
	}
}

// PartlyConstant is the op interface of an op with several results, of which
// some may be constants while the op is still needed for the rest. Where ops are
// folded, [BuildKnownResults] supplies the constants.
type PartlyConstant interface {
	// KnownResults returns the constant that each result is, or nil for it.
	KnownResults() []types.Attribute
}

// BuildKnownResults builds a constant for each result of a [PartlyConstant] op
// that is known and used, and calls replace with the two.
func BuildKnownResults(b *ir.Builder, op *ir.Operation, replace func(result, constant *ir.Value)) {
	if op.NumResults() < 2 {
		return
	}
	partly, ok := ir.Interface[PartlyConstant](op)
	if !ok {
		return
	}
	for i, value := range partly.KnownResults() {
		if v := op.Result(i); value != nil && v.HasUses() {
			if constant := BuildConstant(b, op.Info().Dialect(), value, v.Type()); constant != nil && b.Err() == nil {
				replace(v, constant)
			}
		}
	}
}

// CastLike marks an op that changes only types, so that it folds away where its
// results have the types of its operands.
var CastLike = ir.NewTrait("CastLike")

// TryFold runs op's folder and those of its traits. Constants has an entry for
// each operand, as [AppendConstants] gives them.
func TryFold(op *ir.Operation, constants []types.Attribute) Folded {
	return TryFoldWithSymbols(op, constants, nil)
}

// TryFoldWithSymbols is like [TryFold], for a driver that folds many ops and keeps
// one symbols for all.
func TryFoldWithSymbols(op *ir.Operation, constants []types.Attribute, symbols *ir.Symbols) (f Folded) {
	if c := ir.OpExtension[*compiledOp](op.Info()); c != nil && c.folder != nil {
		f = c.folder(op, constants, symbols)
	} else if op.Has(ConstantLike) && op.NumResults() == 1 {
		return Folded{Attr: ConstantOf(op.Result(0))}
	}
	if f.Value != nil && f.Value.DefiningOp() == op {
		f = Folded{} // in a graph region, an op may be its own operand
	}
	if f.Replaces() {
		return f
	}
	if byTraits := foldByTraits(op, constants); byTraits.Replaces() || byTraits.InPlace {
		return byTraits
	}
	return f
}

func foldByTraits(op *ir.Operation, constants []types.Attribute) Folded {
	if op.NumOperands() == 0 {
		return Folded{}
	}
	first := op.Operand(0)
	inner := first.DefiningOp()
	nested := inner != nil && inner.Info() == op.Info() && op.NumOperands() == 1
	switch {
	case inner == op:
	case op.Has(ir.Commutative) && len(constants) == op.NumOperands() && moveConstantsLast(op, constants):
		return Folded{InPlace: true}
	case op.Has(Idempotent) && (nested || op.NumOperands() == 2 && op.Operand(1) == first):
		return Folded{Value: first}
	case op.Has(Involution) && nested && inner.Operand(0).DefiningOp() != op:
		return Folded{Value: inner.Operand(0)}
	case op.Has(CastLike) && first.Type() == op.Result(0).Type() && slices.Equal(op.OperandRange().Types(), op.ResultRange().Types()):
		return toValues(op.OperandRange())
	}
	return Folded{}
}

func toValues(values ir.Range) (f Folded) {
	for v := range values.Values() {
		f.Each = append(f.Each, Folded{Value: v})
	}
	return f
}

func moveConstantsLast(op *ir.Operation, constants []types.Attribute) bool {
	first := slices.IndexFunc(constants, func(a types.Attribute) bool { return a != nil })
	if first < 0 || !slices.Contains(constants[first:], nil) {
		return false
	}
	var variable, constant []*ir.Value
	for i, v := range op.OperandRange().All() {
		if constants[i] == nil {
			variable = append(variable, v)
		} else {
			constant = append(constant, v)
		}
	}
	for i, v := range append(variable, constant...) {
		op.SetOperand(i, v)
	}
	return true
}

// AppendConstants appends the [ConstantOf] each of op's operands.
func AppendConstants(dst []types.Attribute, op *ir.Operation) []types.Attribute {
	for i := range op.NumOperands() {
		dst = append(dst, ConstantOf(op.Operand(i)))
	}
	return dst
}

type materializer func(b *ir.Builder, value types.Attribute, t types.Type) *ir.Value

// Materialize binds how the constants that the dialect's folders find become
// ops. Build makes one [ConstantLike] op, or none and returns nil.
//
//go:noinline
func Materialize(build func(b *ir.Builder, value types.Attribute, t types.Type) *ir.Value) Hook {
	return Extension(materializer(build))
}

// BuildConstant builds a constant of type t in the way of the dialect d. It
// returns nil if the dialect has no op for it.
func BuildConstant(b *ir.Builder, d *ir.DialectInfo, value types.Attribute, t types.Type) *ir.Value {
	if build := ir.DialectExtension[materializer](d); build != nil {
		return build(b, value, t)
	}
	return nil
}

// CheckFolded explains why f, a result of op's folder, can never be used: it has a
// constant, and op's dialect has no [Materialize] hook.
func CheckFolded(op *ir.Operation, f Folded) error {
	hasConstant := f.Attr != nil || slices.ContainsFunc(f.Each, func(one Folded) bool { return one.Attr != nil })
	if !hasConstant || op.Has(ConstantLike) || ir.DialectExtension[materializer](op.Info().Dialect()) != nil {
		return nil
	}
	return op.Errorf("folds to a constant, but dialect '%s' cannot build one; give it a Materialize hook",
		op.Info().DialectName())
}

// BuildFolded returns the values that f puts in place of op's results, and
// builds the constants among them. If it cannot, it builds none and returns nil.
func BuildFolded(b *ir.Builder, op *ir.Operation, f Folded) []*ir.Value {
	values := make([]*ir.Value, op.NumResults())
	for i := range values {
		one := f.At(i)
		if values[i] = one.Value; one.Attr != nil {
			values[i] = BuildConstant(b, op.Info().Dialect(), one.Attr, op.Result(i).Type())
		}
		if b.Err() != nil {
			return nil
		}
		if values[i] == nil {
			for j, made := range values[:i] {
				if f.At(j).Attr != nil {
					made.DefiningOp().Erase()
				}
			}
			return nil
		}
	}
	return values
}

// OrFold folds the op that b has just built for v, as in
//
//	sum := dialect.OrFold(b, arith.AddI(b, x, y))
//
// If the op folds away it is erased, and what stands for v is returned.
func OrFold(b *ir.Builder, v *ir.Value) *ir.Value {
	op := v.DefiningOp()
	if b.Err() != nil || op == nil || op.Has(ConstantLike) || op.HasUses() {
		return v
	}
	f := Folded{InPlace: true}
	for tries := 0; f.InPlace && tries < maxFoldsInPlace; tries++ {
		f = TryFold(op, AppendConstants(nil, op))
	}
	if !f.Replaces() {
		return v
	}
	defer b.SetLoc(b.Loc())
	b.SetLoc(op.Loc())
	values := BuildFolded(b, op, f)
	if values == nil {
		return v
	}
	op.Erase()
	return values[v.Index()]
}

// maxFoldsInPlace stops a folder that always claims to have changed its op.
const maxFoldsInPlace = 100
