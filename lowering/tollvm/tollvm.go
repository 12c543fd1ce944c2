// Package tollvm lowers to the llvm dialect: [Lower] from tensors or anywhere
// below, and [Convert] from scalars, branches, functions and memrefs.
// Memrefs follow upstream's calling convention, so the result links with
// code that upstream made.
package tollvm

import (
	"cmp"
	"context"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/transforms"
	"github.com/go-mlir/mlir/types"
)

// Options configures [Convert].
type Options struct {
	_ [0]func()
	// Patterns lower more ops in the same conversion, and go before the bundled ones.
	Patterns []rewrite.Pattern
	// Strict fails at the first op that cannot be lowered.
	Strict bool `pass:"strict" help:"fail at the first op that cannot be lowered"`
	// IndexWidth is the number of bits in an index. Zero means 64.
	IndexWidth int `pass:"index-bitwidth" help:"the bits in an index; 0 means 64"`
}

// Convert returns the pass "convert-to-llvm". Unless it is strict, an op that it
// cannot lower stays, joined to the rest by unrealized casts. That goes for the
// views that expand-strided-metadata removes, and for the ops that need loops.
func Convert(options Options) pass.Pass {
	return pass.Pass{
		Name: "convert-to-llvm", Summary: "lower scalars, branches, functions and memrefs to the llvm dialect",
		Creates: []*dialect.Dialect{llvm.Dialect},
		Run: func(ctx context.Context, root *ir.Operation) error {
			l, err := newLowering(root, cmp.Or(options.IndexWidth, 64))
			if err != nil {
				return err
			}
			return l.convert(ctx, root, options)
		},
	}
}

func newLowering(root *ir.Operation, width int) (*lowering, error) {
	if width < 8 || width > 64 {
		return nil, root.Errorf("expected an index of 8 to 64 bits, found %d", width)
	}
	return &lowering{
		indexType: types.Integer(width),
		packings:  map[*ir.Value][]llvm.InsertValueOp{}, declared: map[declaration]string{},
	}, nil
}

func (l *lowering) convert(ctx context.Context, root *ir.Operation, options Options) error {
	conversion := rewrite.Conversion{
		Types: rewrite.TypeConverter{Convert: l.convertType},
		Patterns: slices.Concat(options.Patterns, l.mathPatterns(), l.scalarPatterns(), l.controlPatterns(),
			l.memoryPatterns(), l.vectorPatterns(), l.complexPatterns()),
		Full: options.Strict,
	}
	conversion.Target.Legal(llvm.Dialect.Contains)
	if options.Strict {
		conversion.Target.Legal(func(op *ir.Operation) bool { // assertions and casts go below
			return op == root || op.Name() == "builtin.module" || op.Name() == unrealizedCast
		})
		conversion.Target.LegalIf(func(op *ir.Operation) bool { return op.Name() == "cf.assert" }, l.isPending)
	}
	if err := conversion.Apply(ctx, root); err != nil {
		return err
	}
	if err := l.branchOnAssertions(root.Context()); err != nil || !options.Strict {
		return err
	}
	if err := transforms.ReconcileCasts(transforms.ReconcileCastsOptions{}).Run(ctx, root); err != nil {
		return err
	}
	for op := range ir.Preorder(root) {
		if op.Name() == unrealizedCast {
			return op.Errorf("cannot be lowered: no other cast undoes it")
		}
	}
	return nil
}

const unrealizedCast = "builtin.unrealized_conversion_cast"

// isPending reports whether op is the assertion that was just lowered, but for its branch.
func (l *lowering) isPending(op *ir.Operation) bool {
	return len(l.assertions) > 0 && l.assertions[len(l.assertions)-1].op == op
}

// Passes returns the passes of this package, for textual pipelines.
func Passes() pass.Registry {
	return pass.Registry{pass.Configurable(Convert), pass.Configurable(Lower)}
}

// A lowering is one run of the pass.
type lowering struct {
	*rewrite.Converter
	op      *ir.Operation // the one being lowered
	symbols ir.Symbols
	// packings has the ops that filled each descriptor, not their operands, which may yet be replaced.
	packings   map[*ir.Value][]llvm.InsertValueOp
	assertions []assertion
	declared   map[declaration]string
	indexType  types.Type
	whole      bool // it is the last step of [Lower]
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

func (l *lowering) convertType(t types.Type) ([]types.Type, bool) {
	converted := l.llvmType(t)
	return []types.Type{converted}, converted != nil
}

// llvmType returns the type that stands for t, or nil.
func (l *lowering) llvmType(t types.Type) types.Type {
	switch t := t.(type) {
	case types.IndexType:
		return l.indexType
	case types.IntegerType:
		return types.Integer(t.Width())
	case types.FloatType:
		if !llvm.IsCompatible(t) {
			return types.Integer(t.Width())
		}
	case types.ComplexType:
		return llvm.Struct([]types.Type{l.llvmType(t.Elem()), l.llvmType(t.Elem())}, false)
	case types.FunctionType:
		return pointer
	case types.VectorType:
		return l.vectorType(t)
	case types.MemRefType:
		return l.descriptorType(t)
	case types.UnrankedMemRefType:
		return llvm.Struct([]types.Type{l.indexType, pointer}, false)
	}
	if !llvm.IsCompatible(t) {
		return nil
	}
	return t
}

// vectorType returns arrays around a vector of the last dimension.
func (l *lowering) vectorType(t types.VectorType) types.Type {
	elem, shape, scalable := l.llvmType(t.Elem()), t.Shape(), t.ScalableDims()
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

func (l *lowering) index(n int64) *ir.Value {
	return llvm.Constant(l.Builder, l.indexType, l.integer(attrs.Int(types.Index, n)))
}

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
	return l.callC(name, llvm.Function(result, ir.RangeOf(args...).Types(), false), args)
}

func (l *lowering) callC(name string, signature llvm.FunctionType, args []*ir.Value) llvm.CallOp {
	if l.symbols.Lookup(l.op, name) == nil {
		l.declare(func() *ir.Operation { return llvm.Func(l.Builder, name, signature, nil).Operation })
	}
	return llvm.CallNamed(l.Builder, signature, name, args)
}

// A declaration names something that a module needs only once.
type declaration struct {
	scope *ir.Operation
	key   string
}

// once is like declare, but builds only the first time that a module asks for the key.
func (l *lowering) once(key string, build func() *ir.Operation) string {
	d := declaration{ir.NearestSymbolScope(l.op), key}
	if l.declared[d] == "" {
		l.declared[d] = l.declare(build)
	}
	return l.declared[d]
}
