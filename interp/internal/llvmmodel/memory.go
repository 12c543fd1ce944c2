package llvmmodel

import (
	"math/bits"

	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/kernel"
	"github.com/go-mlir/mlir/interp/internal/scalar"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func addMemory(t table) {
	t["alloca"] = acting(func(op *ir.Operation) action {
		size := layoutOf(llvm.AllocaOp{Operation: op}.ElemType()).size
		return func(f *interp.Frame, x []value) value { return allocate(f, interp.Stack, length(x[0]), size) }
	})
	t["load"] = func(c *interp.Compiler, op *ir.Operation) interp.Step {
		l, p, r := layoutOf(op.Result(0).Type()), c.Slot(op.Operand(0)), c.Slot(op.Result(0))
		return func(f *interp.Frame) { *f.At(r) = l.load(f, address(*f.At(p))) }
	}
	t["store"] = func(c *interp.Compiler, op *ir.Operation) interp.Step {
		l, x, p := layoutOf(op.Operand(0).Type()), c.Slot(op.Operand(0)), c.Slot(op.Operand(1))
		return func(f *interp.Frame) { l.store(f, address(*f.At(p)), *f.At(x)) }
	}
	t["getelementptr"], t["atomicrmw"], t["cmpxchg"] = elementPointer, acting(atomicUpdate), acting(compareExchange)
	for name, do := range map[string]action{"intr.memcpy": memcpy, "intr.memmove": memmove, "intr.memset": memset} {
		t[name] = always(do)
		t[name+".inline"] = acting(func(op *ir.Operation) action {
			n := value{Bits: uint64(number(op, "len"))}
			return func(f *interp.Frame, x []value) value { return do(f, append(x, n)) }
		})
	}
}

// length returns an unsigned count. One that no memory could have is cut to another such.
func length(x value) int64 {
	if interp.Defined(x, "a size").Ref != nil && !x.Big().IsUint64() {
		return maxSize
	} else if x.Ref != nil {
		x.Bits = x.Big().Uint64()
	}
	return int64(min(x.Bits, maxSize))
}

// allocationCost is the steps that an allocation counts for, since its address is kept to the end of the run.
const allocationCost = 32

func allocate(f *interp.Frame, storage interp.Storage, count, size int64) value {
	f.Spend(allocationCost)
	return value{Bits: f.Address(f.Allocate(storage, types.I8, []int64{count, size}))}
}

func memmove(f *interp.Frame, x []value) value {
	if n := length(x[2]); n > 0 {
		at(f, address(x[0]), types.I8, n).CopyFrom(at(f, address(x[1]), types.I8, n))
		f.Spend(n / 16)
	}
	return x[0]
}

func memcpy(f *interp.Frame, x []value) value {
	memmove(f, x)
	if to, from := x[0].Bits, x[1].Bits; to != from && min(to-from, from-to) < uint64(length(x[2])) {
		undefined("it copies %d bytes between places that overlap", length(x[2]))
	}
	return x[0]
}

func memset(f *interp.Frame, x []value) value {
	if n := length(x[2]); n > 0 {
		at(f, address(x[0]), types.I8, n).Fill(value{Bits: x[1].Bits & 0xff, Poison: x[1].Poison})
		f.Spend(n / 16)
	}
	return x[0]
}

// A stride is an index of getelementptr, and the bytes that it counts.
type stride struct {
	operand int // 0 for a constant index
	index   int64
	width   int
	bytes   int64
}

func stridesOf(op llvm.GEPOp) (list []stride) {
	l, operand := &layout{parts: []*layout{layoutOf(op.ElemType())}}, 0
	for _, index := range op.Indices() {
		s := stride{index: index.Int}
		if index.Value != nil {
			operand++
			s.operand, s.width = operand, widthOf(types.ElemOrSelf(index.Value.Type()))
		}
		switch {
		case l.offsets != nil:
			l, s.bytes = l.part(s.index)
			s.index = 1
		case l.isVector():
			l = layoutOf(l.elem)
			s.bytes = l.size
		default:
			l, s.bytes = l.part(1)
		}
		list = append(list, s)
	}
	return list
}

func elementPointer(c *interp.Compiler, op *ir.Operation) interp.Step {
	strides, flags := stridesOf(llvm.GEPOp{Operation: op}), llvm.GEPOp{Operation: op}.NoWrapFlags()
	if !kernel.IsArray(op.Result(0)) {
		in, r := c.Slots(op.OperandRange()), c.Slot(op.Result(0))
		return func(f *interp.Frame) {
			p := known(*f.At(in[0]))
			for _, s := range strides {
				s.move(f, flags, &p, f.At(in[s.operand]))
			}
			*f.At(r) = p
		}
	}
	l := layoutOf(op.Result(0).Type())
	return action(func(f *interp.Frame, x []value) value {
		all, out := make([][]value, len(x)), make([]value, l.count)
		for i := range x {
			all[i] = lanes(f, x[i])
		}
		for lane := range out {
			out[lane] = known(all[0][lane%len(all[0])])
			for _, s := range strides {
				s.move(f, flags, &out[lane], &all[s.operand][lane%len(all[s.operand])])
			}
		}
		return l.pack(f, out)
	}).on(c, op.OperandRange(), op.ResultRange())
}

// move adds the stride to a pointer. Unless its index is a constant, that is i.
func (s stride) move(f *interp.Frame, flags llvm.GEPFlags, p, i *value) {
	if s.operand > 0 && s.width <= 64 {
		s.index, p.Poison = scalar.Signed(*i, s.width), max(p.Poison, i.Poison)
	} else if s.operand > 0 {
		s.index, p.Poison = int64(interp.FromBig(64, i.Big()).Bits), max(p.Poison, i.Poison)
	}
	if p.Poison == 0 && flags != 0 && s.index != 0 && breaks(f, flags, p.Bits, s) {
		p.Poison = f.Poison()
	}
	p.Bits += uint64(s.index * s.bytes)
}

// breaks reports whether one stride from an address breaks the promise of some flags.
func breaks(f *interp.Frame, flags llvm.GEPFlags, address uint64, s stride) bool {
	bytes := s.index * s.bytes
	high, low := bits.Mul64(uint64(s.index), uint64(s.bytes))
	switch {
	case s.bytes == 0:
		return false
	case flags&llvm.GEPNUW != 0 && (high != 0 || address+low < address):
		return true
	case flags&llvm.GEPNUSW != 0 && (bytes/s.bytes != s.index || (address+low < address) != (bytes < 0)):
		return true
	}
	offset, size, isLive := f.Extent(address)
	return flags&llvm.GEPInBounds == llvm.GEPInBounds &&
		(address == 0 || isLive && (uint64(offset) > uint64(size) || uint64(offset+bytes) > uint64(size)))
}

func atomicUpdate(op *ir.Operation) action {
	l := layoutOf(op.Operand(1).Type())
	kind := llvm.AtomicRMWOp{Operation: op}.BinOp()
	k := atomicKernel(kind, l)
	return func(f *interp.Frame, x []value) value {
		old, list := l.load(f, address(x[0])), lanes(f, x[1])
		for i, lane := range lanes(f, old) {
			if kind != llvm.AtomicXchg && lane.Poison|list[i].Poison != 0 {
				list[i] = value{Poison: max(lane.Poison, list[i].Poison)}
			} else {
				list[i] = k(lane, list[i])
			}
		}
		l.store(f, address(x[0]), l.pack(f, list))
		return old
	}
}

func atomicKernel(kind llvm.AtomicBinOp, l *layout) scalar.Binary {
	name := map[llvm.AtomicBinOp]string{
		llvm.AtomicAdd: "add", llvm.AtomicSub: "sub", llvm.AtomicAnd: "and", llvm.AtomicOr: "or", llvm.AtomicXor: "xor",
		llvm.AtomicMax: "maxs", llvm.AtomicMin: "mins", llvm.AtomicUMax: "maxu", llvm.AtomicUMin: "minu",
		llvm.AtomicFAdd: "add", llvm.AtomicFSub: "sub", llvm.AtomicFMax: "maxnum", llvm.AtomicFMin: "minnum",
		llvm.AtomicFMaximum: "maximum", llvm.AtomicFMinimum: "minimum",
	}[kind]
	switch {
	case kind == llvm.AtomicXchg:
		return func(_, y value) value { return y }
	case types.IsFloat(l.elem):
		return scalar.FloatBinary(name, l.elem)
	case name != "":
		return scalar.Int(name, l.width, 0)
	}
	sub, and, less := scalar.Int("sub", l.width, 0), scalar.Int("and", l.width, 0), scalar.CompareInts("ult", l.width)
	zero, one, ones := scalar.IntOf(l.width, 0), scalar.IntOf(l.width, 1), scalar.IntOf(l.width, -1)
	return func(x, y value) value {
		switch below := less(x, y).Bits != 0; {
		case kind == llvm.AtomicNand:
			return sub(ones, and(x, y))
		case kind == llvm.AtomicUIncWrap && below:
			return sub(x, ones)
		case kind == llvm.AtomicUIncWrap, kind == llvm.AtomicUSubSat && below:
			return zero
		case kind == llvm.AtomicUDecWrap && less(sub(x, one), y).Bits != 0:
			return sub(x, one)
		case kind == llvm.AtomicUDecWrap:
			return y
		case below:
			return x
		}
		return sub(x, y)
	}
}

func compareExchange(op *ir.Operation) action {
	l := layoutOf(op.Operand(1).Type())
	equal := scalar.CompareInts("eq", l.width)
	return func(f *interp.Frame, x []value) value {
		old := l.load(f, address(x[0]))
		same := equal(interp.Defined(old, "the value in memory"), interp.Defined(x[1], "the value to compare with"))
		if same.Bits != 0 {
			l.store(f, address(x[0]), x[2])
		}
		return value{Ref: []value{old, same}}
	}
}
