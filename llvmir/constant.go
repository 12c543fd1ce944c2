package llvmir

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

const (
	zero = "zeroinitializer"
	// LLVM's text has no short form for an array of one value other than zero.
	maxElements = 1 << 27
)

// literal spells the current op's result, which is a constant that needs no instruction.
func (w *writer) literal() string {
	switch name := strings.TrimPrefix(w.op.Name(), "llvm."); name {
	case "mlir.constant":
		return w.constant(w.attr("value"), w.op.Result(0).Type())
	case "mlir.undef", "mlir.poison", "mlir.none":
		return name[len("mlir."):]
	case "mlir.zero":
		return zeroOf(w.op.Result(0).Type())
	case "mlir.addressof":
		return w.symbol(w.attr("global_name"))
	case "dso_local_equivalent":
		return "dso_local_equivalent " + w.symbol(w.attr("function_name"))
	}
	return w.blockAddress(w.attr("block_addr"))
}

func zeroOf(t types.Type) string {
	if _, ok := t.(llvm.PointerType); ok {
		return "null"
	}
	return zero
}

func (w *writer) symbol(a types.Attribute) string {
	name := a.(attrs.SymbolRefAttr).Leaf()
	if w.symbols[name] == nil {
		w.failf("the module has no symbol %v", a)
	}
	return w.identifier("@", name)
}

// constant spells an attribute as a value of type t.
func (w *writer) constant(a types.Attribute, t types.Type) string {
	w.typ(t)
	_, isPointer := t.(llvm.PointerType)
	switch a := a.(type) {
	case attrs.IntegerAttr:
		if t, ok := t.(types.IntegerType); ok {
			return integer(a.Big(), t.Width())
		} else if a.IsZero() {
			return zero
		}
	case attrs.FloatAttr:
		if t, ok := t.(types.IntegerType); ok && t.Width() == types.Width(a.Type()) {
			return integer(a.Bits(), t.Width())
		}
		if types.IsFloat(t) {
			return float(a, t)
		}
	case attrs.StringAttr:
		if w.typ(t) == fmt.Sprintf("[%d x i8]", len(a.Value())) {
			return "c" + quote(a.Value())
		}
	case attrs.SymbolRefAttr:
		if isPointer {
			return w.symbol(a)
		}
	case attrs.ArrayAttr:
		if list := w.partTypes(t); len(list) == a.Len() {
			parts := make([]string, len(list))
			for i, part := range list {
				parts[i] = w.typ(part) + " " + w.constant(a.At(i), part)
			}
			return enclose(t, parts)
		}
	case attrs.Elements:
		return w.shaped(a, t)
	}
	switch kind := kindOf(a); kind {
	case "zero":
		return zeroOf(t)
	case "undef", "poison":
		return kind
	}
	w.failf("%v is no constant of type %v", a, t)
	return ""
}

// integer spells the low bits of n as a signed number.
func integer(n *big.Int, width int) string {
	if width == 1 {
		return strconv.FormatBool(n.Bit(0) == 1)
	}
	if n.BitLen() >= width {
		size := new(big.Int).Lsh(big.NewInt(1), uint(width))
		if n = new(big.Int).Mod(n, size); n.Bit(width-1) == 1 {
			n.Sub(n, size)
		}
	}
	return n.String()
}

func float(a attrs.FloatAttr, t types.Type) string {
	if a.Type() != t {
		a = attrs.Float(t, a.Float64())
	}
	switch t {
	case types.F16:
		return fmt.Sprintf("0xH%04X", a.Bits())
	case types.BF16:
		return fmt.Sprintf("0xR%04X", a.Bits())
	case types.F80:
		return fmt.Sprintf("0xK%020X", a.Bits())
	case types.F128:
		digits := fmt.Sprintf("%032X", a.Bits())
		return "0xL" + digits[16:] + digits[:16]
	}
	// LLVM spells a float as the double of the same value.
	x, bits := a.Float64(), a.Bits().Uint64()
	if !math.IsNaN(x) && !math.IsInf(x, 0) {
		text := strconv.FormatFloat(x, 'g', -1, 64)
		if whole, exponent, scaled := strings.Cut(text, "e"); !strings.Contains(whole, ".") {
			return whole + ".0" + when(scaled, "e"+exponent)
		}
		return text
	}
	if t == types.F32 {
		bits = bits>>31<<63 | 0x7FF<<52 | bits&(1<<23-1)<<29
	}
	return fmt.Sprintf("0x%016X", bits)
}

// shaped spells elements as nested arrays, the innermost of which may be vectors.
func (w *writer) shaped(a attrs.Elements, t types.Type) string {
	var at func(int) types.Attribute
	splat := false
	switch a := a.(type) {
	case attrs.DenseElementsAttr:
		at, splat = a.At, a.IsSplat()
		if raw := a.Raw(); splat && raw != "" && types.Width(a.Shaped().Elem()) > 0 &&
			strings.Trim(raw, "\x00") == "" {
			return zero
		}
	case attrs.DenseResourceAttr:
		dense, err := attrs.NewDenseFromRaw(a.Shaped(), a.Resource().Data())
		if err != nil || !a.Resource().HasData() {
			w.failf("the resource %q does not hold a %v", a.Resource().Name(), a.Type())
		}
		return w.shaped(dense, t)
	case attrs.SparseElementsAttr:
		at = sparse(a)
	}
	if v, ok := t.(types.VectorType); ok && splat && v.IsScalable() {
		return "splat (" + w.typ(v.Elem()) + " " + w.constant(at(0), v.Elem()) + ")"
	}
	next, count := 0, int(a.Shaped().NumElements())
	if count > maxElements {
		w.failf("a constant of %d elements is too long for text", count)
	}
	var spell func(t types.Type) string
	spell = func(t types.Type) string {
		switch t.(type) {
		case llvm.ArrayType, types.VectorType:
			var parts []string
			for _, part := range w.partTypes(t) {
				parts = append(parts, w.typ(part)+" "+spell(part))
			}
			return enclose(t, parts)
		}
		if next++; next > count && (!splat || next > maxElements) {
			w.failf("%v has more than the %d elements that are given", t, count)
		}
		if elem := at(min(next, count) - 1); elem != nil {
			return w.constant(elem, t)
		}
		return zero
	}
	text := spell(t)
	if next < count && !splat {
		w.failf("%v has fewer than the %d elements that are given", t, count)
	}
	return text
}

// sparse returns the elements by their place, with nil for zero.
func sparse(a attrs.SparseElementsAttr) func(int) types.Attribute {
	given, rank := map[int]types.Attribute{}, a.Shaped().Rank()
	for i := int(a.Values().Len()) - 1; i >= 0; i-- {
		place := int64(0)
		for d := range rank {
			place = place*a.Shaped().Dim(d) + a.Indices().At(i*rank+d).(attrs.IntegerAttr).Int64()
		}
		given[int(place)] = a.Values().At(i)
	}
	return func(i int) types.Attribute { return given[i] }
}

func (w *writer) blockAddress(a types.Attribute) string {
	name, tag := field(a, "Function"), field(a, "Tag")
	symbol := w.symbol(name)
	key := symbol + types.Sprint(tag)
	if w.refs[key] == "" {
		for op := range w.symbols[name.(attrs.SymbolRefAttr).Leaf()].Region(0).Ops() {
			if op.Name() == "llvm.blocktag" && !op.Block().IsEntry() {
				w.refs[symbol+types.Sprint(op.Attr("tag"))] = w.label(op.Block())
			}
		}
	}
	if w.refs[key] == "" {
		w.failf("expected %v on a block of %s other than the first", tag, symbol)
	}
	return "blockaddress(" + symbol + ", " + w.refs[key] + ")"
}

// isLiteral reports whether [writer.literal] spells the result of op.
func isLiteral(op *ir.Operation) bool {
	switch op.Name() {
	case "llvm.mlir.constant", "llvm.mlir.undef", "llvm.mlir.poison", "llvm.mlir.none", "llvm.mlir.zero",
		"llvm.mlir.addressof", "llvm.dso_local_equivalent", "llvm.blockaddress":
		return true
	}
	return false
}
