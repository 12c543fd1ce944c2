package llvmir

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/types"
)

var simpleTypes = map[string]string{
	"f16": "half", "bf16": "bfloat", "f32": "float", "f64": "double", "f80": "x86_fp80", "f128": "fp128",
	"!llvm.ppc_fp128": "ppc_fp128", "!llvm.void": "void", "!llvm.token": "token", "!llvm.label": "label",
	"!llvm.metadata": "metadata", "!llvm.x86_amx": "x86_amx",
}

func (w *writer) typ(t types.Type) string {
	text, ok := w.spelled[t]
	if !ok {
		text = w.spell(t)
		w.spelled[t] = text
	}
	return text
}

func (w *writer) spell(t types.Type) string {
	switch t := t.(type) {
	case types.IntegerType:
		if t.Width() > 0 && t.Width() <= 1<<23 {
			return "i" + strconv.Itoa(t.Width())
		}
	case llvm.PointerType:
		return "ptr" + addressSpace(int64(t.AddressSpace()))
	case llvm.ArrayType:
		return fmt.Sprintf("[%d x %s]", t.Len(), w.typ(t.Elem()))
	case types.VectorType:
		if t.Rank() == 1 {
			return fmt.Sprintf("<%s%d x %s>", when(t.IsScalable(), "vscale x "), t.Dim(0), w.typ(t.Elem()))
		}
	case llvm.StructType:
		return w.structType(t)
	case llvm.FunctionType:
		var list []string
		for i := range t.NumInputs() {
			list = append(list, w.typ(t.Input(i)))
		}
		if t.IsVariadic() {
			list = append(list, "...")
		}
		return w.typ(t.Result()) + " (" + commas(list) + ")"
	case llvm.TargetType:
		list := []string{quote(t.Name())}
		for _, p := range items(params(t).FieldByName("Types")) {
			list = append(list, w.typ(p.Interface().(types.Type)))
		}
		for _, p := range items(params(t).FieldByName("Ints")) {
			list = append(list, strconv.FormatUint(p.Uint(), 10))
		}
		return "target(" + commas(list) + ")"
	}
	text, ok := simpleTypes[types.Sprint(t)]
	if !ok {
		w.failf("LLVM has no type %v", t)
	}
	return text
}

func addressSpace(n int64) string { return when(n != 0, " addrspace("+strconv.FormatInt(n, 10)+")") }

// structType spells a struct, and defines it if it has a name.
func (w *writer) structType(t llvm.StructType) string {
	name := t.Name()
	if name != "" && slices.Contains(w.openStructs, name) {
		w.failf("the struct %q contains itself", name)
	}
	w.openStructs = append(w.openStructs, name)
	fields := make([]string, t.NumFields())
	for i := range fields {
		fields[i] = w.typ(t.Field(i))
	}
	w.openStructs = w.openStructs[:len(w.openStructs)-1]
	body := enclose(t, fields)
	switch t.Kind() {
	case llvm.StructLiteral:
		return body
	case llvm.StructOpaque, llvm.StructReference:
		body = "opaque"
	case llvm.StructNamed:
	}
	for w.taken["%"+name]++; name == "" || w.taken["%"+name] > 1; w.taken["%"+name]++ {
		name += "." + strconv.Itoa(w.taken["%"+name])
	}
	name = w.identifier("%", name)
	fmt.Fprintf(&w.head, "%s = type %s\n", name, body)
	return name
}

// enclose puts the parts of an aggregate or a vector in its brackets.
func enclose(t types.Type, parts []string) string {
	switch t := t.(type) {
	case llvm.StructType:
		return when(t.IsPacked(), "<") + "{" + commas(parts) + "}" + when(t.IsPacked(), ">")
	case llvm.ArrayType:
		return "[" + commas(parts) + "]"
	}
	return "<" + commas(parts) + ">"
}

// partTypes returns the types of the parts of an aggregate or a fixed vector.
func (w *writer) partTypes(t types.Type) []types.Type {
	var elem types.Type
	var n uint64
	switch t := t.(type) {
	case llvm.StructType:
		list := make([]types.Type, t.NumFields())
		for i := range list {
			list[i] = t.Field(i)
		}
		return list
	case llvm.ArrayType:
		elem, n = t.Elem(), t.Len()
	case types.VectorType:
		if !t.IsScalable() {
			elem, n = t.Elem(), uint64(t.Dim(0))
		}
	}
	if elem == nil || n > maxElements {
		w.failf("the elements of a constant of type %v cannot be listed", t)
	}
	return slices.Repeat([]types.Type{elem}, int(n))
}

// mangle spells a type as part of an intrinsic's name.
func (w *writer) mangle(t types.Type) string {
	switch t := t.(type) {
	case llvm.PointerType:
		return fmt.Sprint("p", t.AddressSpace())
	case llvm.ArrayType:
		return fmt.Sprint("a", t.Len(), w.mangle(t.Elem()))
	case types.VectorType:
		return fmt.Sprint(when(t.IsScalable(), "nx"), "v", t.Dim(0), w.mangle(t.Elem()))
	case llvm.StructType:
		if t.Name() != "" {
			return "s_" + t.Name() + "s"
		}
		var fields []string
		for _, field := range w.partTypes(t) {
			fields = append(fields, w.mangle(field))
		}
		return "sl_" + strings.Join(fields, "") + "s"
	case types.FloatType:
		return types.Sprint(t)
	}
	return strings.ReplaceAll(w.typ(t), "_fp", "f")
}
