// Package tollvm lowers arith, math, index, ub, cf, func and memref to the llvm
// dialect. Memrefs follow upstream's calling convention, so the result links with
// code that upstream made.
package tollvm

import (
	"context"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// Options configures [Convert].
type Options struct {
	_ [0]func()
	// Patterns lower more ops in the same conversion, and go before the bundled ones.
	Patterns []rewrite.Pattern
}

// Convert returns the pass "convert-to-llvm". An op that it cannot lower stays,
// joined to the rest by unrealized casts. That goes for the views that
// expand-strided-metadata removes, and for math that LLVM has no intrinsic for.
func Convert(options Options) pass.Pass {
	run := func(ctx context.Context, root *ir.Operation) error {
		l := &lowering{packings: map[*ir.Value][]llvm.InsertValueOp{}}
		conversion := rewrite.Conversion{
			Types:    rewrite.TypeConverter{Convert: convertType},
			Patterns: slices.Concat(options.Patterns, l.scalarPatterns(), l.controlPatterns(), l.memoryPatterns()),
		}
		conversion.Target.Legal(llvm.Dialect.Contains)
		if err := conversion.Apply(ctx, root); err != nil {
			return err
		}
		return l.branchOnAssertions(root.Context())
	}
	return pass.Pass{
		Name: "convert-to-llvm", Summary: "lower scalars, branches, functions and memrefs to the llvm dialect",
		Creates: []*dialect.Dialect{llvm.Dialect}, Run: run,
	}
}

// Passes returns the passes of this package, for textual pipelines.
func Passes() pass.Registry { return pass.Registry{pass.Configurable(Convert)} }

// A lowering is one run of the pass.
type lowering struct {
	*rewrite.Converter
	op      *ir.Operation // the one being lowered
	symbols ir.Symbols
	// packings has the ops that filled each descriptor, not their operands, which may yet be replaced.
	packings   map[*ir.Value][]llvm.InsertValueOp
	assertions []assertion
}

// rule returns the pattern that lowers the named ops. It is given their converted operands.
func (l *lowering) rule(lower func(op *ir.Operation, operands []*ir.Value) error, names ...string) rewrite.Pattern {
	return rewrite.NewConversionPattern("to-llvm", func(c *rewrite.Converter, op *ir.Operation, operands *ir.Adaptor) error {
		if _, ok := c.Types().ConvertAll(op.ResultRange().Types()); !ok {
			return c.NoMatch("a result's type has no form in LLVM")
		}
		l.Converter, l.op = c, op
		return lower(op, operands.OperandRange().Slice())
	}).For(names...)
}

// giving is like rule, for an op that becomes one value.
func (l *lowering) giving(build func(op *ir.Operation, operands []*ir.Value) *ir.Value, names ...string) rewrite.Pattern {
	return l.rule(func(op *ir.Operation, operands []*ir.Value) error { return l.Replace(op, build(op, operands)) }, names...)
}

var pointer = llvm.Pointer(0)

func convertType(t types.Type) ([]types.Type, bool) {
	converted := llvmType(t)
	return []types.Type{converted}, converted != nil
}

// llvmType returns the type that stands for t, or nil.
func llvmType(t types.Type) types.Type {
	switch t := t.(type) {
	case types.IndexType:
		return types.I64
	case types.IntegerType:
		return types.Integer(t.Width())
	case types.FloatType:
		if !llvm.IsCompatible(t) {
			return types.Integer(t.Width())
		}
	case types.ComplexType:
		return llvm.Struct([]types.Type{llvmType(t.Elem()), llvmType(t.Elem())}, false)
	case types.FunctionType:
		return pointer
	case types.VectorType:
		return vectorType(t)
	case types.MemRefType:
		return descriptorType(t)
	case types.UnrankedMemRefType:
		return llvm.Struct([]types.Type{types.I64, pointer}, false)
	}
	if !llvm.IsCompatible(t) {
		return nil
	}
	return t
}

// vectorType returns arrays around a vector of the last dimension.
func vectorType(t types.VectorType) types.Type {
	elem, shape, scalable := llvmType(t.Elem()), t.Shape(), t.ScalableDims()
	if elem == nil {
		return nil
	}
	if len(shape) == 0 {
		return types.Vector([]int64{1}, elem)
	}
	last := len(shape) - 1
	for i := range last {
		if t.IsScalableDim(i) {
			return nil
		}
	}
	return arrayOf(shape[:last], types.Vector(shape[last:], elem, len(scalable) > 0 && scalable[last]))
}

func arrayOf(shape []int64, elem types.Type) types.Type {
	for _, n := range slices.Backward(shape) {
		elem = llvm.Array(uint64(n), elem)
	}
	return elem
}

func (l *lowering) index(n int64) *ir.Value { return llvm.ConstantInt(l.Builder, types.I64, n) }

// like builds the number n in a scalar or flat vector type.
func (l *lowering) like(t types.Type, n int64) *ir.Value {
	var scalar types.Attribute
	if elem := types.ElemOrSelf(t); types.IsFloat(elem) {
		scalar = attrs.Float(elem, float64(n))
	} else if types.IsInteger(elem) {
		scalar = attrs.Int(elem, n)
	}
	return llvm.Constant(l.Builder, t, dialect.Splat(t, scalar))
}

// emit builds the llvm op of that name, which has one result.
func (l *lowering) emit(name string, t types.Type, operands []*ir.Value, attributes ...attrs.Named) *ir.Value {
	return l.Create(&ir.OperationState{Name: "llvm." + name, Operands: operands, ResultTypes: []types.Type{t}, Attrs: attributes}).Result(0)
}

// apply builds an llvm op whose result has the type of its first operand.
func (l *lowering) apply(name string, operands ...*ir.Value) *ir.Value {
	return l.emit(name, operands[0].Type(), operands)
}

// declare builds a symbol at the start of the module, under a name that is free there.
func (l *lowering) declare(build func() *ir.Operation) string {
	scope := ir.NearestSymbolScope(l.op)
	if scope == nil {
		l.Fail(l.op.Errorf("needs a module around it, to declare what it uses"))
	}
	var op *ir.Operation
	if l.At(ir.Point{}, func() { op = build() }); l.Err() != nil {
		return ""
	}
	name := l.symbols.Table(scope).Insert(op)
	op.MoveTo(ir.AtStart(scope.Region(0).Entry()))
	return name
}

// callRuntime calls a C function, and declares it if the module does not have it.
func (l *lowering) callRuntime(name string, result types.Type, args ...*ir.Value) llvm.CallOp {
	if l.Err() != nil {
		return llvm.CallOp{Operation: l.Fail(nil)}
	}
	signature := llvm.Function(result, ir.RangeOf(args...).Types(), false)
	if l.symbols.Lookup(l.op, name) == nil {
		l.declare(func() *ir.Operation { return llvm.Func(l.Builder, name, signature, nil).Operation })
	}
	return llvm.CallNamed(l.Builder, signature, name, args)
}
