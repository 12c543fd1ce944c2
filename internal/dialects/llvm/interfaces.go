package llvm

import (
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/edges"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// CallableRegion implements [dialect.Callable].
func (o FuncOp) CallableRegion() *ir.Region {
	if o.Region(0).IsEmpty() {
		return nil
	}
	return o.Region(0)
}

// Signature implements [dialect.Callable]. A void result counts as none.
func (o FuncOp) Signature() types.FunctionType {
	t := o.FunctionType()
	if t == (FunctionType{}) {
		return types.Function(nil, nil)
	}
	return types.Function(t.Params().Inputs.Slice(), resultsOf(t))
}

func callTarget(op *ir.Operation) (attrs.SymbolRefAttr, *ir.Value) {
	if name, ok := op.Attr("callee").(attrs.SymbolRefAttr); ok {
		return name, nil
	}
	return attrs.SymbolRefAttr{}, op.OperandGroup(0).First()
}

func callArguments(op *ir.Operation) ir.Range {
	if _, through := callTarget(op); through != nil {
		return op.OperandGroup(0).From(1)
	}
	return op.OperandGroup(0)
}

// CallTarget implements [dialect.Call].
func (o CallOp) CallTarget() (attrs.SymbolRefAttr, *ir.Value) { return callTarget(o.Operation) }

// CallArguments implements [dialect.Call].
func (o CallOp) CallArguments() ir.Range { return callArguments(o.Operation) }

// CallTarget implements [dialect.Call].
func (o InvokeOp) CallTarget() (attrs.SymbolRefAttr, *ir.Value) { return callTarget(o.Operation) }

// CallArguments implements [dialect.Call].
func (o InvokeOp) CallArguments() ir.Range { return callArguments(o.Operation) }

// A branch passes one operand group to each of its first successors, and the
// lists of its last group to the rest.
type branch struct {
	op     *ir.Operation
	first  int    // the group of the first successor
	single int    // how many successors have a group of their own
	sizes  string // the attribute that divides the last group
}

func branches(name string, first, single int, sizes string) dialect.Hook {
	return dialect.Model(func(op *ir.Operation) dialect.Branch { return branch{op, first, single, sizes} }).For(name)
}

func (b branch) span(i int) (start, end int) {
	sizes, ok := b.op.Attr(b.sizes).(attrs.DenseArrayAttr)
	n := b.op.OperandGroup(b.first + b.single).Len()
	if !ok {
		return n, n
	}
	return edges.Span(sizes, i, n)
}

func (b branch) SuccessorOperands(i int) ir.Range {
	if i < b.single {
		return b.op.OperandGroup(b.first + i)
	}
	return b.op.OperandGroup(b.first + b.single).Sub(b.span(i - b.single))
}

func (b branch) SetSuccessorOperands(i int, values ...*ir.Value) {
	if i < b.single {
		b.op.SetOperandGroup(b.first+i, values...)
		return
	}
	group := b.first + b.single
	start, end := b.span(i - b.single)
	sizes, _ := dialect.DenseI32Array.Decode(b.op.Attr(b.sizes))
	sizes[i-b.single] = int32(len(values))
	b.op.SetOperandGroup(group, slices.Replace(b.op.OperandGroup(group).Slice(), start, end, values...)...)
	b.op.SetAttr(b.sizes, attrs.DenseArray(sizes))
}

func (b branch) SetAllSuccessorOperands(lists [][]*ir.Value) {
	for i := range b.single {
		b.op.SetOperandGroup(b.first+i, lists[i]...)
	}
	if values, sizes := dialect.JoinLists(lists[b.single:]); b.sizes != "" {
		b.op.SetOperandGroup(b.first+b.single, values...)
		b.op.SetAttr(b.sizes, attrs.DenseArray(sizes))
	}
}

// anyEffect is what an access has that other threads or devices can see.
func anyEffect() []dialect.Effect {
	return []dialect.Effect{{Kind: dialect.Write}, {Kind: dialect.Read}}
}

func access(kind dialect.EffectKind, addr *ir.Value, volatile bool, order Ordering) []dialect.Effect {
	effects := []dialect.Effect{{Kind: kind, Value: addr}}
	if volatile || order > OrderingUnordered {
		return append(effects, anyEffect()...)
	}
	return effects
}

// Effects implements [dialect.MemoryEffects].
func (o LoadOp) Effects() []dialect.Effect {
	return access(dialect.Read, o.Addr(), o.Volatile(), o.Ordering())
}

// Effects implements [dialect.MemoryEffects].
func (o StoreOp) Effects() []dialect.Effect {
	return access(dialect.Write, o.Addr(), o.Volatile(), o.Ordering())
}

// Effects implements [dialect.MemoryEffects].
func (o InlineAsmOp) Effects() []dialect.Effect {
	if o.HasSideEffects() {
		return anyEffect()
	}
	return nil
}

// ViewSource implements [dialect.ViewLike].
func (o GEPOp) ViewSource() *ir.Value { return o.Base() }

// ViewSource implements [dialect.ViewLike].
func (o AddrSpaceCastOp) ViewSource() *ir.Value { return o.Arg() }

// IsSpeculatable implements [dialect.Speculation].
func (o UDivOp) IsSpeculatable() bool {
	n, ok := dialect.ScalarOf(dialect.ConstantOf(o.RHS())).(attrs.IntegerAttr)
	return ok && !n.IsZero()
}

// IsSpeculatable implements [dialect.Speculation].
func (o SDivOp) IsSpeculatable() bool {
	n, ok := dialect.ScalarOf(dialect.ConstantOf(o.RHS())).(attrs.IntegerAttr)
	return ok && !n.IsZero() && n != attrs.Int(n.Type(), -1)
}

// PartType returns the type at a position in nested structs and arrays.
func PartType(container types.Type, position ...int64) (types.Type, error) {
	for _, i := range position {
		var n uint64
		switch t := container.(type) {
		case ArrayType:
			n = t.Len()
		case StructType:
			n = uint64(t.NumFields())
		default:
			return nil, fmt.Errorf("expected a struct or an array to take part #%d of, found %v", i, t)
		}
		if i < 0 || uint64(i) >= n {
			return nil, fmt.Errorf("position %d is outside %v", i, container)
		}
		if t, ok := container.(StructType); ok {
			container = t.Field(int(i))
		} else {
			container = container.(ArrayType).Elem()
		}
	}
	return container, nil
}

func inferExtractValue(op ExtractValueAdaptor) ([]types.Type, error) {
	t, err := PartType(op.Container().Type(), op.Position()...)
	return []types.Type{t}, err
}

func inferShuffle(op ShuffleVectorAdaptor) ([]types.Type, error) {
	v := op.V1().Type().(types.VectorType)
	t, err := types.NewVector([]int64{int64(len(op.Mask()))}, v.Elem(), v.IsScalable())
	return []types.Type{t}, err
}

// IsCompatible reports whether LLVM has the type t, with all that it holds.
func IsCompatible(t types.Type) bool {
	if _, nests := t.(types.Composite); !nests || types.Is[PointerType](t) {
		return isOuterType(t)
	}
	for n := range types.Preorder(t) {
		if inner, ok := n.(types.Type); ok && !isOuterType(inner) {
			return false
		}
	}
	return true
}
