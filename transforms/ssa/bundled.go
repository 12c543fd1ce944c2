package ssa

import (
	"math"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// The functions here ask for an interface, and fall back on the bundled ops, so
// that the passes work in any context without a step to attach models.

func variableType(op *ir.Operation) types.Type {
	if v, ok := ir.Interface[Variable](op); ok {
		return v.VariableType()
	}
	switch bundledName(op) {
	case "memref.alloca":
		if t := op.Result(0).Type().(types.MemRefType); elements(t) == 1 {
			return t.Elem()
		}
	case "llvm.alloca":
		if n, ok := constant(op.Operand(0)); ok && n == 1 {
			return typeAttr(op, "elem_type")
		}
	}
	return nil
}

func loadedFrom(op *ir.Operation) *ir.Value {
	if l, ok := ir.Interface[Load](op); ok {
		return l.LoadedFrom()
	}
	if name := bundledName(op); name == "memref.load" || name == "affine.load" || name == "llvm.load" && isPlain(op) {
		return op.Operand(0)
	}
	return nil
}

func stored(op *ir.Operation) (value, address *ir.Value) {
	if s, ok := ir.Interface[Store](op); ok {
		return s.Stored()
	}
	if name := bundledName(op); name == "memref.store" || name == "affine.store" ||
		name == "llvm.store" && isPlain(op) {
		return op.Operand(0), op.Operand(1)
	}
	return nil, nil
}

func carrierOf(op *ir.Operation) Carrier {
	if c, ok := ir.Interface[Carrier](op); ok {
		return c
	}
	switch bundledName(op) {
	case "scf.if", "scf.for", "scf.while", "scf.index_switch", "scf.execute_region", "affine.if", "affine.for",
		"memref.alloca_scope":
		return structured{op}
	}
	return nil
}

type structured struct{ op *ir.Operation }

func (s structured) AddInits(values []*ir.Value) {
	if s.op.Name() == "affine.for" {
		s.op.SetOperandGroup(2, append(s.op.OperandGroup(2).Slice(), values...)...)
		return
	}
	appendOperands(s.op, values)
}

func appendOperands(op *ir.Operation, values []*ir.Value) {
	op.ReplaceOperands(op.NumOperands(), op.NumOperands(), values...)
}

// casesOf returns a nil flag if op is no switch.
func casesOf(op *ir.Operation) (flag *ir.Value, values []attrs.IntegerAttr) {
	if s, ok := ir.Interface[Switch](op); ok {
		return s.Cases()
	}
	if bundledName(op) != "cf.switch" {
		return nil, nil
	}
	list, _ := op.Attr("case_values").(attrs.DenseElementsAttr)
	for i := range op.NumSuccessors() - 1 {
		values = append(values, list.At(i).(attrs.IntegerAttr))
	}
	return op.Operand(0), values
}

func aggregateOf(op *ir.Operation) Aggregate {
	if a, ok := ir.Interface[Aggregate](op); ok {
		return a
	}
	if bundledName(op) == "memref.alloca" {
		// Under another layout, two elements may share their memory.
		if t := op.Result(0).Type().(types.MemRefType); t.Layout() == nil && elements(t) > 1 {
			return buffer{op}
		}
	}
	return nil
}

func partAccessOf(op *ir.Operation) PartAccess {
	if a, ok := ir.Interface[PartAccess](op); ok {
		return a
	}
	switch bundledName(op) {
	case "memref.load", "affine.load":
		return element{op, 0}
	case "memref.store", "affine.store":
		return element{op, 1}
	}
	return nil
}

type buffer struct{ op *ir.Operation }

func (a buffer) NewPart(b *ir.Builder, _ int64) *ir.Value {
	s := b.Start("memref.alloca")
	s.AddOperandGroup()
	s.AddOperandGroup()
	s.AddResultGroup(a.op.Result(0).Type().(types.MemRefType).WithShape(nil))
	return b.Finish(s).Result(0)
}

// An element is a load or a store, whose operand number at is the memref.
type element struct {
	op *ir.Operation
	at int
}

func (e element) Part(use *ir.OpOperand) (part int64, ok bool) {
	if use.Index() != e.at {
		return 0, false
	}
	var indices []int64
	for v := range e.op.OperandRange().From(e.at + 1).Values() {
		n, ok := constant(v)
		if !ok {
			return 0, false
		}
		indices = append(indices, n)
	}
	if a, ok := e.op.Attr("map").(attrs.AffineMapAttr); ok && e.isAffine() {
		m, inputs := a.AffineMap(), indices
		indices = make([]int64, m.NumResults())
		for i := range indices {
			if indices[i], ok = m.Result(i).Eval(inputs[:m.NumDims()], inputs[m.NumDims():]); !ok {
				return 0, false
			}
		}
	}
	for i, size := range use.Get().Type().(types.MemRefType).Shape() {
		if indices[i] < 0 || indices[i] >= size {
			return 0, false
		}
		part = part*size + indices[i]
	}
	return part, true
}

func (e element) isAffine() bool { return e.op.Info().DialectName() == "affine" }

func (e element) UsePart(_ *ir.Builder, address *ir.Value) {
	e.op.ReplaceOperands(e.at, e.op.NumOperands(), address)
	if e.isAffine() {
		e.op.SetAttr("map", attrs.AffineMap(affine.MapOf(0, 0)))
	} else {
		e.op.SetAttr("alignment", nil)
	}
}

// elements returns the size of t, or 0 if it is dynamic or too large.
func elements(t types.MemRefType) int64 {
	n := int64(1)
	for _, size := range t.Shape() {
		if size <= 0 || n > math.MaxInt64/size {
			return 0
		}
		n *= size
	}
	return n
}

func constant(v *ir.Value) (int64, bool) { return dialect.Mixed{Value: v}.Constant() }

func typeAttr(op *ir.Operation, name string) types.Type {
	return dialect.Get[types.Type](op, op.Info().PropertyIndex(name))
}
