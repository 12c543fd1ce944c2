package llvmmodel

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/types"
)

// A lowered memref is a descriptor: the pointer that was allocated, the aligned one, an
// offset, and arrays of sizes and strides. An unranked one is a rank and a descriptor's address.

// maxRank bounds the rank that is read from memory.
const maxRank = 1 << 10

func descriptorType(rank int) types.Type {
	pointer, list := llvm.Pointer(0), llvm.Array(uint64(rank), types.I64)
	return llvm.Struct([]types.Type{pointer, pointer, types.I64, list, list}[:3+2*min(rank, 1)], false)
}

// viewAt returns the memref whose descriptor is at p.
func viewAt(f *interp.Frame, rank, p value, elem types.Type) *interp.View {
	if length(rank) > maxRank {
		undefined("a memref has the rank %d", int64(rank.Bits))
	}
	return viewOf(f, lanes(f, value{Ref: at(f, address(p), types.I64, 3+2*length(rank))}), elem)
}

// unrankedAt returns the memref whose rank and descriptor's address are at p.
func unrankedAt(f *interp.Frame, p value, elem types.Type) *interp.View {
	pair := at(f, address(p), types.I64, 2)
	return viewAt(f, pair.Load(0), pair.Load(1), elem)
}

// viewOf returns the memref that the words of a descriptor describe.
func viewOf(f *interp.Frame, words []value, elem types.Type) *interp.View {
	var numbers []int64
	for _, x := range words[2:] {
		numbers = append(numbers, int64(interp.Defined(x, "the layout of a memref").Bits))
	}
	v, _ := f.Pointed(address(words[1]), elem)
	rank := len(numbers) / 2
	return v.With(numbers[0], numbers[1:1+rank:1+rank], numbers[1+rank:])
}

// wordsOf is the inverse of viewOf.
func wordsOf(f *interp.Frame, v *interp.View) []value {
	aligned := f.Address(v)
	offset, _, _ := f.Extent(aligned)
	words := []value{{Bits: aligned - uint64(offset)}, {Bits: aligned}, {Bits: uint64(v.Offset)}}
	for _, list := range [][]int64{v.Sizes, v.Strides} {
		for _, n := range list {
			words = append(words, value{Bits: uint64(n)})
		}
	}
	return words
}

func memrefCopy(f *interp.Frame, x []value) value {
	size := length(x[0])
	bytesAt := func(p value) *interp.View {
		v := unrankedAt(f, p, types.I8)
		var strides []int64
		for _, stride := range v.Strides {
			strides = append(strides, stride*size)
		}
		return v.With(v.Offset*size, append(v.Sizes, size), append(strides, 1))
	}
	source := bytesAt(x[1])
	f.Spend(source.Len())
	bytesAt(x[2]).CopyFrom(source)
	return value{}
}

// memRefPrinter returns printMemrefF32 or one of its like, if that is what to is.
func memRefPrinter(to *callee) action {
	name, isWrapped := strings.CutPrefix(to.fn.Name(), "_mlir_ciface_")
	if !strings.HasPrefix(name, "printMemref") || len(to.results) > 0 {
		return nil
	}
	m := regexp.MustCompile(`^printMemref(Shape)?(?:(\d)d)?(.*)`).FindStringSubmatch(name)
	elem := map[string]types.Type{
		"I8": types.I8, "I16": types.I16, "I32": types.I32, "I64": types.I64, "Ind": types.Index, "F16": types.F16,
		"BF16": types.BF16, "F32": types.F32, "F64": types.F64,
		"C32": types.Complex(types.F32), "C64": types.Complex(types.F64),
	}[m[3]]
	rank, err := strconv.ParseUint(m[2], 10, 8)
	isRanked, shapeOnly, inputs := err == nil, m[1] != "", letters(to.inputs)
	if elem == nil || isWrapped && inputs != "p" || !isWrapped && (inputs != "ip" || isRanked) {
		return nil
	}
	return func(f *interp.Frame, x []value) value {
		switch {
		case isRanked:
			f.PrintMemRef(viewAt(f, value{Bits: rank}, x[0], elem), true, shapeOnly)
		case isWrapped:
			f.PrintMemRef(unrankedAt(f, x[0], elem), false, shapeOnly)
		default:
			f.PrintMemRef(viewAt(f, x[0], x[1], elem), false, shapeOnly)
		}
		return value{}
	}
}
