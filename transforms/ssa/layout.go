package ssa

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A target is what the modules around an op say about their data layout.
type target struct {
	bigEndian bool
	custom    bool // sizes and alignments may not be those that layouts assumes
}

func targetOf(op *ir.Operation) (t target) {
	for ; op != nil; op = op.ParentOp() {
		if spec := op.Attr("dlti.dl_spec"); spec != nil {
			text := fmt.Sprint(spec)
			t.bigEndian = t.bigEndian || strings.Contains(text, `"big"`)
			t.custom = t.custom || strings.Contains(text, "dense<")
		}
		t.custom = t.custom || op.Attr("llvm.data_layout") != nil
	}
	return t
}

// maxBytes keeps sizes and offsets far from overflowing.
const maxBytes = 1 << 30

// A layout is that of a 64-bit machine. Its align is 0 if the type has none.
type layout struct {
	size, align int64
	leaves      int64 // the scalars in it, each empty aggregate counting as one
	offsets     []int64
}

func (l layout) stride() int64 { return roundUp(l.size, l.align) }

func roundUp(n, to int64) int64 { return (n + to - 1) / max(to, 1) * to }

type layouts map[types.Type]layout

func (all layouts) of(t types.Type) layout {
	l, ok := all[t]
	if ok {
		return l
	}
	all[t] = l
	switch t := t.(type) {
	case llvm.ArrayType:
		if e, n := all.of(t.Elem()), int64(min(t.Len(), maxBytes+1)); e.align > 0 {
			l = layout{size: e.stride() * n, align: e.align, leaves: min(e.leaves*n, maxBytes)}
		}
	case llvm.StructType:
		l.align = 1
		for i := range t.NumFields() {
			f := all.of(t.Field(i))
			if f.align == 0 {
				return layout{}
			}
			if !t.IsPacked() {
				l.size, l.align = roundUp(l.size, f.align), max(l.align, f.align)
			}
			l.offsets = append(l.offsets, l.size)
			l.size, l.leaves = l.size+f.stride(), min(l.leaves+f.leaves, maxBytes)
		}
		l.size = l.stride()
	default:
		if l.size = (widthOf(t) + 7) / 8; l.size > 0 {
			l.align = 1 << bits.Len64(uint64(l.size-1))
		}
		if !types.Is[types.VectorType](t) {
			l.align = min(l.align, 16)
		}
	}
	if l.leaves = max(l.leaves, 1); l.size > maxBytes {
		l = layout{}
	}
	all[t] = l
	return l
}

// member returns the type and the offset of the i'th member of t, or nil.
func (all layouts) member(t types.Type, i int64) (types.Type, int64) {
	switch t := t.(type) {
	case llvm.ArrayType:
		return t.Elem(), i * all.of(t.Elem()).stride()
	case llvm.StructType:
		if offsets := all.of(t).offsets; i >= 0 && i < int64(len(offsets)) {
			return t.Field(int(i)), offsets[i]
		}
	}
	return nil, 0
}

// startsWith reports whether an outer has an inner at its very start.
func (all layouts) startsWith(outer, inner types.Type) bool {
	for outer != nil && outer != inner {
		outer, _ = all.member(outer, 0)
	}
	return outer != nil
}

// members returns how many members t has, if it is an array or a struct.
func members(t types.Type) (n int64, ok bool) {
	switch t := t.(type) {
	case llvm.ArrayType:
		return int64(t.Len()), true
	case llvm.StructType:
		return int64(t.NumFields()), true
	}
	return 0, false
}

// widthOf returns the bits in a type that can be cast to an integer, or 0.
func widthOf(t types.Type) int64 {
	switch t := t.(type) {
	case llvm.PointerType:
		return 64
	case types.IntegerType:
		return int64(t.Width())
	case types.FloatType:
		return int64(t.Width())
	case types.VectorType:
		if shape := t.Shape(); len(shape) == 1 && shape[0] < maxBytes && !t.IsScalable() && !isPointer(t.Elem()) {
			return shape[0] * widthOf(t.Elem())
		}
	}
	return 0
}

func isPointer(t types.Type) bool {
	_, ok := t.(llvm.PointerType)
	return ok
}
