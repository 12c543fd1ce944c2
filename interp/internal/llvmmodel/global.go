package llvmmodel

import (
	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// leaf returns the one type of number that l is made of, without padding, or nil.
func (l *layout) leaf() types.Type {
	switch {
	case l.isAggregate() && l.offsets == nil && l.parts != nil:
		return l.parts[0].leaf()
	case l.isAggregate() || l.kept != l.elem || l.size != l.bytes():
		return nil
	}
	return l.elem
}

// numbers views the memory of a value that has a leaf.
func (l *layout) numbers(f *interp.Frame, address uint64) *interp.View {
	size, _ := interp.SizeOf(l.leaf())
	return at(f, address, l.leaf(), l.size/size)
}

// initializerOf returns the way to write a global's first value.
func initializerOf(c *interp.Compiler, op llvm.GlobalOp, l *layout) func(f *interp.Frame, address uint64) {
	var first func(*interp.Frame) value
	switch a, hasValue := op.Value(); {
	case hasValue:
		// A model's weights are too many to be made into parts.
		if v := elementsOf(a); v != nil && v.Elem() == l.leaf() && v.Len()*int64(widthOf(v.Elem())) == 8*l.size {
			return func(f *interp.Frame, address uint64) {
				l.numbers(f, address).With(0, v.Sizes, interp.PackedStrides(v.Sizes)).CopyFrom(v)
			}
		}
		first = constantOf(a, l)
	case !op.Initializer().IsEmpty():
		first = c.Initializer(op.Operation)
	case op.Linkage() == llvm.LinkageExternal || op.Linkage() == llvm.LinkageExternWeak:
		interp.Fail(interp.Unsupported("@%s is defined outside the program", op.SymName()))
	default:
		return func(*interp.Frame, uint64) {}
	}
	return func(f *interp.Frame, address uint64) { l.store(f, address, first(f)) }
}

// A cell is a global that may hold addresses, its own among them. So it is filled after
// it is made, and is not compared between runs.
type cell struct {
	view     *interp.View
	isFilled bool
}

func globalAddress(c *interp.Compiler, op llvm.GlobalOp) func(*interp.Frame) uint64 {
	l, isConstant := layoutOf(op.GlobalType()), op.Constant()
	initialize := initializerOf(c, op, l)
	allocate := func(f *interp.Frame) *interp.View { return f.Allocate(interp.Static, types.I8, []int64{l.size}) }
	fill := func(f *interp.Frame, v *interp.View) {
		if initialize(f, f.Address(v)); isConstant {
			v.Freeze()
		}
	}
	if l.leaf() != nil && !takesAddress(op.Operation) {
		get := c.Global(op.Operation, l.typ, func(f *interp.Frame) value {
			v := allocate(f)
			fill(f, v)
			return value{Ref: l.numbers(f, f.Address(v))}
		})
		return func(f *interp.Frame) uint64 { return f.Address(get(f).Ref.(*interp.View)) }
	}
	get := c.Global(op.Operation, l.typ, func(f *interp.Frame) value { return value{Ref: &cell{view: allocate(f)}} })
	return func(f *interp.Frame) uint64 {
		global := get(f).Ref.(*cell)
		if !global.isFilled {
			global.isFilled = true
			fill(f, global.view)
		}
		return f.Address(global.view)
	}
}

func takesAddress(global *ir.Operation) bool {
	for op := range global.Region(0).Ops() {
		if op.Name() == "llvm.mlir.addressof" {
			return true
		}
	}
	return false
}
