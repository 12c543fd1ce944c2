package tollvm

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A descriptor is a ranked memref at run time. Functions take its fields one by
// one, in this order; everywhere else they are packed in a struct.
type descriptor struct {
	allocated, aligned, offset *ir.Value
	sizes, strides             []*ir.Value
}

func (d descriptor) fields() []*ir.Value {
	return slices.Concat([]*ir.Value{d.allocated, d.aligned, d.offset}, d.sizes, d.strides)
}

// pointerTo returns the type of a pointer into a memref's memory, or nil.
func pointerTo(t types.Type) types.Type {
	switch space := types.MemorySpaceOf(t).(type) {
	case nil:
		return pointer
	case attrs.IntegerAttr:
		return llvm.Pointer(uint32(space.Uint64()))
	}
	return nil
}

func (l *lowering) descriptorType(t types.MemRefType) types.Type {
	p := pointerTo(t)
	if _, _, strided := t.Strides(); !strided || p == nil || l.llvmType(t.Elem()) == nil {
		return nil
	}
	if list := llvm.Array(uint64(t.Rank()), l.indexType); t.Rank() > 0 {
		return llvm.Struct([]types.Type{p, p, l.indexType, list, list}, false)
	}
	return llvm.Struct([]types.Type{p, p, l.indexType}, false)
}

// fieldPaths lists where the struct of a memref, ranked or not, has each field.
func fieldPaths(t types.Type) [][]int64 {
	ranked, ok := t.(types.MemRefType)
	if !ok {
		return [][]int64{{0}, {1}}
	}
	paths := [][]int64{{0}, {1}, {2}}
	for i := range int64(2 * ranked.Rank()) {
		paths = append(paths, []int64{3 + i/int64(ranked.Rank()), i % int64(ranked.Rank())})
	}
	return paths
}

// pack builds the struct of a memref of type t from its fields.
func (l *lowering) pack(t types.Type, fields []*ir.Value) *ir.Value {
	packed, steps := llvm.Poison(l.Builder, l.Type(t)), make([]llvm.InsertValueOp, len(fields))
	for i, path := range fieldPaths(t) {
		packed = llvm.InsertValue(l.Builder, packed, fields[i], path)
		steps[i].Operation = packed.DefiningOp()
	}
	if l.Err() == nil && types.Is[types.MemRefType](t) {
		l.packings[packed] = steps
	}
	return packed
}

// fieldAt returns the i'th field of a struct, which it finds at path.
func (l *lowering) fieldAt(packed *ir.Value, i int, path []int64) *ir.Value {
	if steps := l.packings[packed]; steps != nil {
		return steps[i].Value()
	}
	return llvm.ExtractValue(l.Builder, packed, path)
}

// fields is the inverse of pack.
func (l *lowering) fields(t types.Type, packed *ir.Value) (fields []*ir.Value) {
	for i, path := range fieldPaths(t) {
		fields = append(fields, l.fieldAt(packed, i, path))
	}
	return fields
}

// A view reads single fields of a ranked memref, from its type where that has them.
type view struct {
	*lowering
	t       types.MemRefType
	packed  *ir.Value
	strides []int64
	offset  int64
}

func (l *lowering) view(t types.Type, packed *ir.Value) view {
	v := view{lowering: l, t: t.(types.MemRefType), packed: packed}
	v.strides, v.offset, _ = v.t.Strides()
	return v
}

func (v view) field(static int64, i int) *ir.Value {
	if static != types.Dynamic {
		return v.index(static)
	}
	return v.fieldAt(v.packed, i, fieldPaths(v.t)[i])
}

func (v view) allocated() *ir.Value   { return v.field(types.Dynamic, 0) }
func (v view) aligned() *ir.Value     { return v.field(types.Dynamic, 1) }
func (v view) start() *ir.Value       { return v.field(v.offset, 2) }
func (v view) size(i int) *ir.Value   { return v.field(v.t.Dim(i), 3+i) }
func (v view) stride(i int) *ir.Value { return v.field(v.strides[i], 3+v.t.Rank()+i) }

func (v view) descriptor() descriptor {
	d := descriptor{allocated: v.allocated(), aligned: v.aligned(), offset: v.start()}
	for i := range v.t.Rank() {
		d.sizes, d.strides = append(d.sizes, v.size(i)), append(d.strides, v.stride(i))
	}
	return d
}

// address returns a pointer to the element at the indices, or to the first.
func (v view) address(indices []*ir.Value) *ir.Value {
	var position *ir.Value
	if v.offset != 0 {
		position = v.start()
	}
	for i, term := range indices {
		if v.strides[i] != 1 {
			term = v.apply("mul", term, v.stride(i))
		}
		if position != nil {
			term = v.apply("add", position, term)
		}
		position = term
	}
	if position == nil {
		return v.aligned()
	}
	return v.advance(v.llvmType(v.t.Elem()), v.aligned(), position)
}

func (l *lowering) advance(elem types.Type, base, n *ir.Value) *ir.Value {
	return llvm.GEP(l.Builder, elem, base, []dialect.Mixed{{Value: n}})
}

// bytesOf builds the size of n elements, which the target's data layout decides.
func (l *lowering) bytesOf(elem types.Type, n *ir.Value) *ir.Value {
	return llvm.PtrToInt(l.Builder, l.indexType, l.advance(elem, llvm.Zero(l.Builder, pointer), n))
}

// contiguous returns a descriptor without its pointers, and the number of elements.
func (l *lowering) contiguous(t types.MemRefType, dynamicSizes []*ir.Value) (d descriptor, count *ir.Value) {
	d = descriptor{offset: l.index(0), sizes: make([]*ir.Value, t.Rank()), strides: make([]*ir.Value, t.Rank())}
	count, static := l.index(1), int64(1)
	for i := t.Rank() - 1; i >= 0; i-- {
		if n := t.Dim(i); n == types.Dynamic {
			d.sizes[i], dynamicSizes = dynamicSizes[len(dynamicSizes)-1], dynamicSizes[:len(dynamicSizes)-1]
		} else {
			d.sizes[i] = l.index(n)
		}
		if d.strides[i], static = count, types.MulSizes(static, t.Dim(i)); static == types.Dynamic {
			count = l.apply("mul", count, d.sizes[i])
		} else {
			count = l.index(static)
		}
	}
	return d, count
}

// spill stores a value on the stack, and returns its address.
func (l *lowering) spill(v *ir.Value) *ir.Value {
	slot := llvm.Alloca(l.Builder, pointer, l.index(1), v.Type())
	llvm.Store(l.Builder, v, slot)
	return slot
}

// unranked returns a memref of type t as a rank and a pointer to its descriptor.
func (l *lowering) unranked(t types.Type, packed *ir.Value) *ir.Value {
	ranked, ok := t.(types.MemRefType)
	if !ok {
		return packed
	}
	return l.pack(types.UnrankedMemRef(ranked.Elem(), nil), []*ir.Value{l.index(int64(ranked.Rank())), l.spill(packed)})
}

// moveDescriptor copies an unranked memref's descriptor to the heap, so that it
// outlives a return, or from there back to the stack.
func (l *lowering) moveDescriptor(t types.Type, packed *ir.Value, toHeap bool) *ir.Value {
	if !types.Is[types.UnrankedMemRefType](t) {
		return packed
	}
	fields := l.fields(t, packed)
	size := llvm.PtrToInt(l.Builder, l.indexType,
		l.numberAt(llvm.Zero(l.Builder, pointer), l.apply("add", l.index(1), l.apply("add", fields[0], fields[0]))))
	var moved *ir.Value
	if toHeap {
		moved = l.callRuntime("malloc", pointer, size).Result(0)
	} else {
		moved = llvm.Alloca(l.Builder, pointer, size, types.I8, llvm.AllocaOptions{Alignment: new(int64(8))})
	}
	if llvm.Memcpy(l.Builder, moved, fields[1], size, false); !toHeap {
		l.callRuntime("free", llvm.Void(), fields[1])
	}
	return l.pack(t, []*ir.Value{fields[0], moved})
}
