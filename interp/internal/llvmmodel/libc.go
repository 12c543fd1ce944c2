package llvmmodel

import (
	"slices"
	"strings"

	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/types"
)

// letters spells some types: p for a pointer, i for an integer of up to 64 bits, and ? for any other.
func letters(list []types.Type) (text string) {
	for _, t := range list {
		switch {
		case types.Is[llvm.PointerType](t):
			text += "p"
		case types.IsInteger(t) && types.Width(t) <= 64:
			text += "i"
		default:
			text += "?"
		}
	}
	return text
}

// builtIn returns the function of C's or MLIR's runtime library that has to's name and type, or nil.
func builtIn(c *interp.Compiler, to *callee) action {
	name := to.fn.Name()
	switch name + "(" + letters(to.inputs) + ")" + letters(to.results) {
	case "malloc(i)p", "aligned_alloc(ii)p":
		return func(f *interp.Frame, x []value) value { return allocate(f, interp.Heap, length(x[len(x)-1]), 1) }
	case "calloc(ii)p":
		return func(f *interp.Frame, x []value) value {
			p := allocate(f, interp.Heap, length(x[0]), length(x[1]))
			return memset(f, []value{p, {}, {Bits: x[0].Bits * x[1].Bits}})
		}
	case "realloc(pi)p":
		return realloc
	case "free(p)":
		return free
	case "memcpy(ppi)p":
		return memcpy
	case "memmove(ppi)p":
		return memmove
	case "memset(pii)p":
		return memset
	case "memrefCopy(ipp)":
		return memrefCopy
	case "abort()":
		return func(*interp.Frame, []value) value { return undefined("it aborts the program") }
	case "puts(p)", "puts(p)i":
		return printing(func(f *interp.Frame, x []value) []byte { return append(cString(f, x[0], maxSize), '\n') })
	case "printString(p)":
		return printing(func(f *interp.Frame, x []value) []byte { return cString(f, x[0], maxSize) })
	case "printf(p)", "printf(p)i":
		return printing(format)
	case "putchar(i)i":
		return func(f *interp.Frame, x []value) value {
			f.Print([]byte{byte(interp.Defined(x[0], "something to print").Bits)})
			return value{Bits: x[0].Bits & 0xff}
		}
	}
	if do := memRefPrinter(to); do != nil {
		return do
	}
	return libm(c, to)
}

func libm(c *interp.Compiler, to *callee) action {
	if len(to.results) != 1 || slices.ContainsFunc(to.inputs, func(t types.Type) bool { return t != to.results[0] }) {
		return nil
	}
	name, isSingle := strings.CutSuffix(to.fn.Name(), "f")
	if t := to.results[0]; t == types.F64 {
		name = to.fn.Name()
	} else if t != types.F32 || !isSingle {
		return nil
	}
	formula := formulaOf(name, to.results[0])
	if formula.arity == 0 || formula.arity != len(to.inputs) {
		return nil
	}
	if !formula.exact {
		c.Allow(interp.Approximate)
	}
	return func(_ *interp.Frame, x []value) value {
		if i := slices.IndexFunc(x, func(x value) bool { return x.Poison != 0 }); i >= 0 {
			return x[i]
		}
		return formula.k(x[:formula.arity])
	}
}

func free(f *interp.Frame, x []value) value {
	if address(x[0]) != 0 {
		v, offset := f.Pointed(address(x[0]), types.I8)
		if offset != 0 {
			undefined("it frees an address that is %d bytes from the start of its buffer", offset)
		}
		f.Free(&v)
	}
	return value{}
}

func realloc(f *interp.Frame, x []value) value {
	p := allocate(f, interp.Heap, length(x[1]), 1)
	offset, size, _ := f.Extent(address(x[0]))
	memmove(f, []value{p, x[0], {Bits: uint64(max(0, min(size-offset, length(x[1]))))}})
	free(f, x)
	return p
}

// printing returns the function that prints a text, and gives its length.
func printing(text func(f *interp.Frame, x []value) []byte) action {
	return func(f *interp.Frame, x []value) value {
		out := text(f, x)
		f.Print(out)
		return value{Bits: uint64(len(out))}
	}
}

// cString returns the bytes at p up to a zero, or up to a limit.
func cString(f *interp.Frame, p value, limit int64) (text []byte) {
	v, _ := f.Pointed(address(p), types.I8)
	for i := range limit {
		b := interp.Defined(v.Load(i), "a character").Bits
		if f.Spend(1); b == 0 {
			break
		}
		text = append(text, byte(b))
	}
	return text
}
