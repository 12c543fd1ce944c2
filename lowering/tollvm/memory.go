package tollvm

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

func (l *lowering) memoryPatterns() []rewrite.Pattern {
	return []rewrite.Pattern{
		l.rule(l.allocate, "memref.alloc", "memref.alloca"),
		l.rule(l.free, "memref.dealloc"),
		l.rule(l.global, "memref.global"),
		l.rule(l.getGlobal, "memref.get_global"),
		l.giving(func(op *ir.Operation, x []*ir.Value) *ir.Value {
			return llvm.Load(l.Builder, l.Type(op.Result(0).Type()), l.operand(0, x).address(x[1:]), l.accessHints()...)
		}, "memref.load"),
		l.rule(func(op *ir.Operation, x []*ir.Value) error {
			llvm.Store(l.Builder, x[0], l.operand(1, x).address(x[2:]), l.accessHints()...)
			return l.Erase(op)
		}, "memref.store"),
		l.rule(l.atomicUpdate, "memref.atomic_rmw"),
		l.rule(l.copy, "memref.copy"),
		l.giving(l.cast, "memref.cast"),
		l.giving(l.dim, "memref.dim"),
		l.giving(func(op *ir.Operation, x []*ir.Value) *ir.Value {
			if t, ranked := op.Operand(0).Type().(types.MemRefType); ranked {
				return l.index(int64(t.Rank()))
			}
			return llvm.ExtractValue(l.Builder, x[0], []int64{0})
		}, "memref.rank"),
		l.giving(func(op *ir.Operation, x []*ir.Value) *ir.Value {
			return llvm.PtrToInt(l.Builder, l.indexType, l.pointers(op.Operand(0).Type(), x[0])[1])
		}, "memref.extract_aligned_pointer_as_index"),
		l.rule(l.metadata, "memref.extract_strided_metadata"),
		l.giving(l.reinterpret, "memref.reinterpret_cast"),
		l.giving(l.viewBytes, "memref.view"),
		l.giving(l.transpose, "memref.transpose"),
		l.rule(l.reshape, "memref.reshape"),
		l.rule(l.changeSpace, "memref.memory_space_cast"),
		l.rule(func(op *ir.Operation, x []*ir.Value) error { return l.Replace(op, x...) }, "memref.assume_alignment", "memref.distinct_objects"),
		l.rule(func(op *ir.Operation, _ []*ir.Value) error { return l.Erase(op) }, "memref.prefetch"),
	}
}

// operand returns the view of the current op's i'th operand.
func (l *lowering) operand(i int, x []*ir.Value) view { return l.view(l.op.Operand(i).Type(), x[i]) }

func (l *lowering) accessHints() (options []ir.BuildOption) {
	if l.op.Attr("nontemporal") == attrs.Bool(true) {
		options = append(options, ir.WithAttr("nontemporal", attrs.Unit))
	}
	// A type cast promises only the alignment of the scalars.
	if cast := l.op.Operand(1 - l.op.NumResults()).DefiningOp(); cast != nil && cast.Name() == "vector.type_cast" {
		if elem := l.llvmType(types.ElemOrSelf(cast.Operand(0).Type())); !types.Is[types.VectorType](elem) &&
			isWholeBytes(elem) {
			return append(options, alignedAs(elem))
		}
	}
	return append(options, ir.WithAttr("alignment", l.op.Attr("alignment")))
}

// pointers returns the allocated and the aligned pointer of a memref, ranked or not.
func (l *lowering) pointers(t types.Type, packed *ir.Value) [2]*ir.Value {
	if types.Is[types.MemRefType](t) {
		v := l.view(t, packed)
		return [2]*ir.Value{v.allocated(), v.aligned()}
	}
	p, base := pointerTo(t), llvm.ExtractValue(l.Builder, packed, []int64{1})
	return [2]*ir.Value{llvm.Load(l.Builder, p, base), llvm.Load(l.Builder, p, l.advance(pointer, base, l.index(1)))}
}

func (l *lowering) inSpace(t types.Type, p *ir.Value) *ir.Value {
	if p.Type() == t {
		return p
	}
	return llvm.AddrSpaceCast(l.Builder, t, p)
}

func (l *lowering) allocate(op *ir.Operation, x []*ir.Value) error {
	t := op.Result(0).Type().(types.MemRefType)
	if t.Layout() != nil {
		return l.NoMatch("the layout is not the identity")
	}
	d, count := l.contiguous(t, x)
	elem := l.llvmType(t.Elem())
	if ir.Is[memref.AllocaOp](op) {
		d.allocated = llvm.Alloca(l.Builder, pointerTo(t), count, elem, ir.WithAttr("alignment", op.Attr("alignment")))
		d.aligned = d.allocated
		return l.Replace(op, l.pack(t, d.fields()))
	}
	var alignment *ir.Value
	if n, ok := op.Attr("alignment").(attrs.IntegerAttr); ok && n.Int64() > 1 {
		alignment = l.index(n.Int64())
	} else if types.Is[types.VectorType](t.Elem()) { // malloc aligns only for scalars
		alignment = l.bytesOf(elem, l.index(1))
	}
	size := l.bytesOf(elem, count)
	if alignment != nil {
		size = l.apply("add", size, alignment)
	}
	d.allocated = l.inSpace(pointerTo(t), l.callRuntime("malloc", pointer, size).Result(0))
	if d.aligned = d.allocated; alignment != nil {
		past := l.apply("urem", llvm.PtrToInt(l.Builder, l.indexType, d.allocated), alignment)
		d.aligned = l.advance(types.I8, d.allocated, l.apply("urem", l.apply("sub", alignment, past), alignment))
	}
	return l.Replace(op, l.pack(t, d.fields()))
}

func (l *lowering) free(op *ir.Operation, x []*ir.Value) error {
	l.callRuntime("free", llvm.Void(), l.inSpace(pointer, l.pointers(op.Operand(0).Type(), x[0])[0]))
	return l.Erase(op)
}

func (l *lowering) global(generic *ir.Operation, _ []*ir.Value) error {
	op := memref.GlobalOp{Operation: generic}
	t := op.Type()
	if l.llvmType(t) == nil || t.Layout() != nil {
		return l.NoMatch("its type has no form in LLVM")
	}
	stored, linkage := arrayOf(t.Shape(), l.llvmType(t.Elem())), llvm.LinkageExternal
	value, defined := op.InitialValue()
	value = l.indices(value)
	if defined && ir.SymbolVisibility(generic) != ir.Public {
		linkage = llvm.LinkagePrivate
	}
	options := llvm.GlobalOptions{Constant: op.Constant(), Value: value, AddrSpace: int32(pointerTo(t).(llvm.PointerType).AddressSpace())}
	var initializer func([]*ir.Value)
	if value == attrs.Unit {
		options.Value, initializer = nil, func([]*ir.Value) { llvm.Return(l.Builder, llvm.Undef(l.Builder, stored)) }
	} else if dense, ok := value.(attrs.DenseElementsAttr); ok && t.Rank() == 0 {
		options.Value = dense.At(0)
	}
	llvm.Global(l.Builder, stored, op.SymName(), linkage, initializer, options, ir.WithAttr("alignment", op.Attr("alignment")))
	return l.Erase(generic)
}

func (l *lowering) getGlobal(op *ir.Operation, _ []*ir.Value) error {
	t := op.Result(0).Type().(types.MemRefType)
	if t.Layout() != nil {
		return l.NoMatch("the layout is not the identity")
	}
	d, _ := l.contiguous(t, nil)
	d.aligned = llvm.AddressOf(l.Builder, pointerTo(t), memref.GetGlobalOp{Operation: op}.NameAttr())
	d.allocated = llvm.IntToPtr(l.Builder, pointerTo(t), l.index(0xDEADBEEF)) // so that freeing it shows
	return l.Replace(op, l.pack(t, d.fields()))
}

var atomicOps = map[arith.AtomicKind]llvm.AtomicBinOp{
	arith.AtomicAddF: llvm.AtomicFAdd, arith.AtomicAddI: llvm.AtomicAdd, arith.AtomicAssign: llvm.AtomicXchg,
	arith.AtomicAndI: llvm.AtomicAnd, arith.AtomicOrI: llvm.AtomicOr, arith.AtomicXOrI: llvm.AtomicXor,
	arith.AtomicMaxS: llvm.AtomicMax, arith.AtomicMaxU: llvm.AtomicUMax, arith.AtomicMinS: llvm.AtomicMin, arith.AtomicMinU: llvm.AtomicUMin,
	arith.AtomicMaximumF: llvm.AtomicFMaximum, arith.AtomicMinimumF: llvm.AtomicFMinimum,
	arith.AtomicMaxNumF: llvm.AtomicFMax, arith.AtomicMinNumF: llvm.AtomicFMin,
}

func (l *lowering) atomicUpdate(op *ir.Operation, x []*ir.Value) error {
	kind, ok := atomicOps[memref.AtomicRMWOp{Operation: op}.Kind()]
	if !ok {
		return l.NoMatch("LLVM has no atomic product")
	}
	return l.Replace(op, llvm.AtomicRMW(l.Builder, l.operand(1, x).address(x[2:]), x[0], kind, llvm.OrderingAcqRel))
}

// isContiguous reports whether a memref's elements are known to follow one another.
func isContiguous(t types.Type) bool {
	ranked, ok := t.(types.MemRefType)
	if !ok || ranked.Layout() == nil {
		return ok
	}
	strides, _, _ := ranked.Strides()
	step := int64(1)
	for i, n := range slices.Backward(ranked.Shape()) {
		if n != 1 && (strides[i] != step || step == types.Dynamic) {
			return false
		}
		step = types.MulSizes(step, n)
	}
	return true
}

// copy calls memmove if it can.
func (l *lowering) copy(op *ir.Operation, x []*ir.Value) error {
	from, to := op.Operand(0).Type(), op.Operand(1).Type()
	elem := l.llvmType(types.ElemOrSelf(from))
	if isContiguous(from) && isContiguous(to) {
		source, count := l.operand(0, x), l.index(1)
		for i := range source.t.Rank() {
			count = l.apply("mul", count, source.size(i))
		}
		// Bufferization leaves copies of a slice onto itself.
		l.memmove(l.operand(1, x).address(nil), source.address(nil), l.bytesOf(elem, count))
	} else {
		l.copyStrided(elem, op, x)
	}
	return l.Erase(op)
}

func (l *lowering) cast(op *ir.Operation, x []*ir.Value) *ir.Value {
	switch from, to := op.Operand(0).Type(), op.Result(0).Type(); {
	case types.Is[types.UnrankedMemRefType](to):
		return l.unranked(from, x[0])
	case types.Is[types.UnrankedMemRefType](from):
		return llvm.Load(l.Builder, l.Type(to), llvm.ExtractValue(l.Builder, x[0], []int64{1}))
	}
	return x[0]
}

func (l *lowering) dim(op *ir.Operation, x []*ir.Value) *ir.Value {
	t, ranked := op.Operand(0).Type().(types.MemRefType)
	if !ranked {
		base := llvm.ExtractValue(l.Builder, x[0], []int64{1})
		return llvm.Load(l.Builder, l.indexType, l.numberAt(base, l.apply("add", x[1], l.index(1))))
	}
	if n, ok := rewrite.ConstantInt(x[1]); ok && n >= 0 && n < int64(t.Rank()) {
		return l.operand(0, x).size(int(n))
	}
	size := llvm.Poison(l.Builder, l.indexType)
	for i := range t.Rank() {
		size = llvm.Select(l.Builder, llvm.ICmp(l.Builder, x[1], l.index(int64(i)), llvm.IntEQ), l.operand(0, x).size(i), size)
	}
	return size
}

func (l *lowering) metadata(op *ir.Operation, x []*ir.Value) error {
	fields := l.operand(0, x).descriptor().fields()
	base := l.pack(op.Result(0).Type(), []*ir.Value{fields[0], fields[1], l.index(0)})
	return l.Replace(op, append([]*ir.Value{base}, fields[2:]...)...)
}

func (l *lowering) reinterpret(op *ir.Operation, x []*ir.Value) *ir.Value {
	p, layout := l.pointers(op.Operand(0).Type(), x[0]), memref.ReinterpretCastOp{Operation: op}.Slice()
	fields := p[:]
	for _, m := range slices.Concat(layout.Offsets, layout.Sizes, layout.Strides) {
		fields = append(fields, l.mixed(m))
	}
	return l.pack(op.Result(0).Type(), fields)
}

func (l *lowering) mixed(m dialect.Mixed) *ir.Value {
	if m.Value == nil {
		return l.index(m.Int)
	}
	return l.Parts(m.Value)[0]
}

func (l *lowering) viewBytes(op *ir.Operation, x []*ir.Value) *ir.Value {
	t, source := op.Result(0).Type().(types.MemRefType), l.operand(0, x)
	d, _ := l.contiguous(t, x[2:])
	d.allocated, d.aligned = source.allocated(), l.advance(types.I8, source.aligned(), x[1])
	return l.pack(t, d.fields())
}

func (l *lowering) transpose(op *ir.Operation, x []*ir.Value) *ir.Value {
	source := l.operand(0, x)
	d := descriptor{allocated: source.allocated(), aligned: source.aligned(), offset: source.start()}
	for e := range (memref.TransposeOp{Operation: op}).Permutation().Results() {
		i, _ := e.Dim()
		d.sizes, d.strides = append(d.sizes, source.size(i)), append(d.strides, source.stride(i))
	}
	return l.pack(op.Result(0).Type(), d.fields())
}

func (l *lowering) reshape(op *ir.Operation, x []*ir.Value) error {
	t, ranked := op.Result(0).Type().(types.MemRefType)
	if !ranked {
		return l.NoMatch("the result is unranked")
	}
	var sizes []*ir.Value
	for i, shape := 0, l.operand(1, x); i < t.Rank(); i++ {
		if t.Dim(i) == types.Dynamic {
			size := llvm.Load(l.Builder, l.llvmType(shape.t.Elem()), shape.address([]*ir.Value{l.index(int64(i))}))
			sizes = append(sizes, l.resize("sext", l.indexType, size))
		}
	}
	d, _ := l.contiguous(t, sizes)
	p := l.pointers(op.Operand(0).Type(), x[0])
	d.allocated, d.aligned = p[0], p[1]
	return l.Replace(op, l.pack(t, d.fields()))
}

func (l *lowering) changeSpace(op *ir.Operation, x []*ir.Value) error {
	t, ranked := op.Result(0).Type().(types.MemRefType)
	if !ranked {
		return l.NoMatch("the memref is unranked")
	}
	d := l.operand(0, x).descriptor()
	d.allocated, d.aligned = l.inSpace(pointerTo(t), d.allocated), l.inSpace(pointerTo(t), d.aligned)
	return l.Replace(op, l.pack(t, d.fields()))
}
