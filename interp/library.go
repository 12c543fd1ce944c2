package interp

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/go-mlir/mlir/internal/cformat"
	"github.com/go-mlir/mlir/types"
)

// The printing functions of MLIR's runtime library.

var punctuation = map[string]string{"printOpen": "( ", "printClose": " )", "printComma": ", ", "printNewline": "\n"}

var (
	numberPrinter = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^print(I64|U64|F32|F64|F16|BF16)$`)
	})
	memRefPrinter = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(
			`^printMemref(Shape|\dd)?(I8|I16|I32|I64|Ind|F16|BF16|F32|F64|C32|C64|Vector4x4xf32)$`)
	})
)

// libraryFunction returns the function of that name and type, or nil.
func libraryFunction(name string, signature types.FunctionType) external {
	if !strings.HasPrefix(name, "print") || signature.NumResults() > 0 {
		return nil
	}
	if text, ok := punctuation[name]; ok {
		return printing(func([]Value) []byte { return []byte(text) })
	}
	if signature.NumInputs() != 1 {
		return nil
	}
	t := signature.Input(0)
	if m := numberPrinter().FindStringSubmatch(name); m != nil && formatOf(t).kind == word {
		as := map[string]types.Type{
			"I64": types.I64, "U64": types.UnsignedInteger(64), "F32": types.F32, "F64": types.F64, "F16": types.F16,
			"BF16": types.BF16,
		}[m[1]]
		return printing(func(args []Value) []byte { return appendElement(nil, args[0], as) })
	}
	if m := memRefPrinter().FindStringSubmatch(name); m != nil && (types.IsMemRef(t) || types.IsTensor(t)) {
		return func(f *Frame, args []Value) []Value {
			f.PrintMemRef(Defined(args[0], "a memref").Ref.(*View), t.(types.Shaped).HasRank(), m[1] == "Shape")
			return nil
		}
	}
	return nil
}

func printing(text func(args []Value) []byte) external {
	return func(f *Frame, args []Value) []Value {
		f.Print(text(args))
		return nil
	}
}

// PrintMemRef prints v as printMemrefF32 and its like do: a line about its layout, and
// unless shapeOnly its elements.
func (f *Frame) PrintMemRef(v *View, ranked, shapeOnly bool) {
	f.Spend(v.Len())
	var text []byte
	if !ranked {
		text = []byte("Unranked ")
	}
	address := uint64(0)
	if v.buffer.storage == 0 || v.buffer.storage == ReadOnly && v.buffer.shared {
		v = f.Clone(v) // a tensor has no layout of its own
	} else {
		address = f.Address(v)
	}
	list := func(numbers []int64) string { return strings.ReplaceAll(fmt.Sprint(numbers), " ", ", ") }
	text = fmt.Appendf(text, "Memref base@ = %#x rank = %d offset = %d sizes = %s strides = %s",
		address, len(v.Sizes), v.Offset, list(v.Sizes), list(v.Strides))
	switch {
	case shapeOnly:
	case len(v.Sizes) == 0:
		text = append(appendRows(append(text, " data = \n["...), v, 0, v.Offset), ']')
	default:
		text = appendRows(append(text, " data = \n"...), v, 0, v.Offset)
	}
	f.Print(append(text, '\n'))
}

func appendRows(text []byte, v *View, dim int, position int64) []byte {
	if dim == len(v.Sizes) {
		return appendElement(text, v.Load(position), v.elem.typ)
	}
	text = append(text, '[')
	for i := range v.Sizes[dim] {
		if i > 0 {
			if text = append(text, ", "...); dim+1 < len(v.Sizes) {
				text = append(text, '\n')
			}
			text = append(text, strings.Repeat(" ", dim+1)...)
		}
		text = appendRows(text, v, dim+1, position+i*v.Strides[dim])
	}
	return append(text, ']')
}

// appendElement writes x as a C++ stream would.
func appendElement(text []byte, x Value, t types.Type) []byte {
	Defined(x, "something to print")
	switch t := t.(type) {
	case types.FloatType:
		return cformat.AppendFloat(text, floatOf(x, t))
	case types.ComplexType:
		parts := x.Ref.([]Value)
		text = appendElement(append(text, '('), parts[0], t.Elem())
		return append(appendElement(append(text, ','), parts[1], t.Elem()), ')')
	case types.VectorType:
		rows := appendRows(nil, x.Ref.(*View), 0, x.Ref.(*View).Offset)
		return append(text,
			strings.NewReplacer("[", "(", "]", ")").Replace(strings.Join(strings.Fields(string(rows)), " "))...)
	}
	switch t {
	case types.I8:
		return append(text, byte(x.Bits&math.MaxUint8))
	case types.Index:
		return strconv.AppendUint(text, x.Bits, 10)
	}
	return signed(x, t).Append(text, 10)
}
