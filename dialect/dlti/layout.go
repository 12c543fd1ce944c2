package dlti

import (
	"iter"
	"math/bits"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A DataLayout says how large types are and how they are aligned. The zero value has MLIR's defaults.
type DataLayout struct {
	entries []Entry // those of inner modules first
}

// LayoutOf returns the layout that the "dlti.dl_spec" attributes of op and the ops around it give.
func LayoutOf(op *ir.Operation) DataLayout {
	var l DataLayout
	for ; op != nil; op = op.ParentOp() {
		if spec, ok := op.Attr("dlti.dl_spec").(LayoutSpecAttr); ok {
			for e := range spec.Params().List.Values() {
				l.entries = append(l.entries, e)
			}
		}
	}
	return l
}

// IndexWidth returns the number of bits in an index.
func (l DataLayout) IndexWidth() int {
	for _, e := range l.entries {
		if width, ok := e.Value.(attrs.IntegerAttr); ok && e.Key == types.Index {
			return int(width.Int64())
		}
	}
	return 64
}

// Size returns the bytes that a t takes, without the padding between the elements of an array.
// It knows numbers, fixed vectors, and the pointers, arrays and structs of the llvm dialect.
func (l DataLayout) Size(t types.Type) (bytes int64, ok bool) {
	size, alignment := l.measure(t)
	return size, alignment > 0
}

// Alignment returns the number of bytes that the address of a t must be a multiple of.
// It knows the types that [DataLayout.Size] does.
func (l DataLayout) Alignment(t types.Type) (bytes int64, ok bool) {
	_, alignment := l.measure(t)
	return alignment, alignment > 0
}

func powerOfTwo(n int64) int64 { return 1 << bits.Len64(uint64(max(n, 1)-1)) }

func roundUp(n, step int64) int64 { return (n + step - 1) / step * step }

// bytesAt returns the i'th number of an entry, which counts bits.
func bytesAt(e Entry, i int, otherwise int64) int64 {
	dense, ok := e.Value.(attrs.DenseElementsAttr)
	if !ok || dense.Len() <= int64(i) {
		return otherwise
	}
	if n, ok := dense.At(i).(attrs.IntegerAttr); ok {
		return max((n.Int64()+7)/8, 1)
	}
	return otherwise
}

func (l DataLayout) find(matches func(key types.Node) bool) Entry {
	for _, e := range l.entries {
		if matches(e.Key) {
			return e
		}
	}
	return Entry{}
}

type (
	pointerType interface{ AddressSpace() uint32 }
	arrayType   interface {
		Len() uint64
		Elem() types.Type
	}
	structType interface {
		Fields() iter.Seq[types.Type]
		IsPacked() bool
	}
)

// maxSize keeps sums of sizes from overflowing.
const maxSize = 1 << 61

// measure returns zeros for a type that has no size.
func (l DataLayout) measure(t types.Type) (size, alignment int64) {
	exact := l.find(func(key types.Node) bool { return key == t })
	switch t := t.(type) {
	case types.IndexType:
		return l.integer(l.IndexWidth())
	case types.IntegerType:
		return l.integer(t.Width())
	case types.FloatType:
		size = int64(t.Width()+7) / 8
		return size, bytesAt(exact, 0, powerOfTwo(size))
	case types.ComplexType:
		size, alignment = l.measure(t.Elem())
		return roundUp(size, alignment) + size, alignment
	case types.VectorType:
		size, alignment = l.measure(t.Elem())
		for d, n := range t.Shape() {
			if d == t.Rank()-1 {
				n = powerOfTwo(min(n, maxSize))
			}
			if t.IsScalableDim(d) || alignment == 0 || size > maxSize/n {
				return 0, 0
			}
			size *= n
		}
		return size, powerOfTwo(size)
	case pointerType:
		if exact.Key == nil {
			exact = l.find(func(key types.Node) bool { p, ok := key.(pointerType); return ok && p.AddressSpace() == 0 })
		}
		return bytesAt(exact, 0, 8), bytesAt(exact, 1, 8)
	case arrayType:
		if size, alignment = l.measure(t.Elem()); alignment > 0 && t.Len() <= uint64(maxSize/max(size, alignment)) {
			return roundUp(size, alignment) * int64(t.Len()), alignment
		}
	case structType:
		return l.aggregate(t)
	}
	return 0, 0
}

// integer takes the alignment of the narrowest entry that is wide enough, or else of the widest.
func (l DataLayout) integer(width int) (size, alignment int64) {
	size = int64(width+7) / 8
	if alignment = powerOfTwo(size); width >= 64 {
		alignment = 4
	}
	best := 0
	for _, e := range l.entries {
		if key, ok := e.Key.(types.IntegerType); ok {
			if n := key.Width(); best < width && n > best || n >= width && n < best {
				best, alignment = n, bytesAt(e, 0, alignment)
			}
		}
	}
	return size, alignment
}

func (l DataLayout) aggregate(t structType) (size, alignment int64) {
	alignment = 1
	for field := range t.Fields() {
		n, step := l.measure(field)
		if step == 0 || size > maxSize {
			return 0, 0
		}
		if n = roundUp(n, step); t.IsPacked() {
			step = 1
		}
		size, alignment = roundUp(size, step)+n, max(alignment, step)
	}
	if size = roundUp(size, alignment); !t.IsPacked() {
		all := l.find(func(key types.Node) bool { _, ok := key.(structType); return ok })
		alignment = max(alignment, bytesAt(all, 0, 1))
	}
	return size, alignment
}
