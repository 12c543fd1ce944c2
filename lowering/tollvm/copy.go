package tollvm

import (
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func (l *lowering) memmove(to, from, size *ir.Value) {
	l.Create(&ir.OperationState{
		Name: "llvm.intr.memmove", Operands: []*ir.Value{to, from, size},
		Attrs: []attrs.Named{{Name: "isVolatile", Value: attrs.Bool(false)}},
	})
}

// numberAt returns the address of the i'th number of a descriptor in memory: the offset, the sizes, the strides.
func (l *lowering) numberAt(descriptor, i *ir.Value) *ir.Value {
	return l.advance(l.indexType, l.advance(pointer, descriptor, l.index(2)), i)
}

// copyStrided copies between memrefs of any rank and layout, with a function that recurs once a dimension.
func (l *lowering) copyStrided(elem types.Type, op *ir.Operation, x []*ir.Value) {
	stack := llvm.StackSave(l.Builder, pointer)
	number := func(p *ir.Value) *ir.Value { return llvm.Load(l.Builder, l.indexType, p) }
	args := make([]*ir.Value, 6) // the rank, the sizes, and for each side its start and strides
	for side, packed := range x {
		t := op.Operand(side).Type()
		whole := l.unranked(t, packed)
		rank, base := llvm.ExtractValue(l.Builder, whole, []int64{0}), llvm.ExtractValue(l.Builder, whole, []int64{1})
		args[0], args[1] = rank, l.numberAt(base, l.index(1))
		args[2+2*side] = l.advance(elem, l.pointers(t, packed)[1], number(l.numberAt(base, l.index(0))))
		args[3+2*side] = l.advance(l.indexType, args[1], rank)
	}
	var call func(args []*ir.Value)
	call = func(args []*ir.Value) {
		l.helper("strided_copy "+elem.String(), llvm.Void(), args, func(f *ir.Region, in []*ir.Value) {
			leaf, inner := f.AddBlock(), f.AddBlock()
			llvm.CondBr(l.Builder, llvm.ICmp(l.Builder, in[0], l.index(0), llvm.IntEQ), nil, nil, leaf, inner)
			l.At(ir.AtEnd(leaf), func() {
				l.memmove(in[4], in[2], l.bytesOf(elem, l.index(1)))
				llvm.Return(l.Builder, nil)
			})
			next := func(p *ir.Value) *ir.Value { return l.advance(l.indexType, p, l.index(1)) }
			l.At(ir.AtEnd(inner), func() {
				l.repeat(f, []*ir.Value{number(in[1]), in[2], in[4]},
					func(x []*ir.Value) *ir.Value { return llvm.ICmp(l.Builder, x[0], l.index(0), llvm.IntSGT) },
					func(x []*ir.Value) []*ir.Value {
						call([]*ir.Value{
							l.apply("sub", in[0], l.index(1)), next(in[1]), x[1], next(in[3]), x[2], next(in[5]),
						})
						return []*ir.Value{
							l.apply("sub", x[0], l.index(1)), l.advance(elem, x[1], number(in[3])), l.advance(elem,
								x[2], number(in[5])),
						}
					},
					func([]*ir.Value) { llvm.Return(l.Builder, nil) })
			})
		})
	}
	call(args)
	llvm.StackRestore(l.Builder, stack)
}
