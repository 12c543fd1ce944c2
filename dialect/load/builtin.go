package load

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/cpp"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// This file has what formulas know of upstream's C++ names for builtin types and attributes.

func is[T types.Node](n types.Node) bool {
	_, ok := n.(T)
	return ok
}

func builtinName(class string) string {
	return strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(class), "::"), "mlir::")
}

// scalarText spells the type that C++ calls name+"Type", such as F32, Float8E5M2 or Index.
func scalarText(name string) string {
	name = strings.NewReplacer("BFloat", "bf", "FloatTF", "tf", "Float", "f").Replace(name)
	head := len(name) - len(strings.TrimLeft(name, "BFINT"))
	return strings.ToLower(name[:head]) + name[head:]
}

var denseArrays = map[string]types.Type{
	"DenseBoolArrayAttr": types.I1, "DenseI8ArrayAttr": types.I8, "DenseI16ArrayAttr": types.I16,
	"DenseI32ArrayAttr": types.I32, "DenseI64ArrayAttr": types.I64, "DenseF32ArrayAttr": types.F32,
	"DenseF64ArrayAttr": types.F64,
}

var builtinClasses = map[string]func(types.Node) bool{
	"Type": is[types.Type], "IntegerType": is[types.IntegerType], "FloatType": is[types.FloatType],
	"ComplexType": is[types.ComplexType], "FunctionType": is[types.FunctionType], "TupleType": is[types.TupleType],
	"ShapedType": is[types.Shaped], "VectorType": is[types.VectorType], "RankedTensorType": is[types.TensorType],
	"UnrankedTensorType": is[types.UnrankedTensorType], "MemRefType": is[types.MemRefType],
	"UnrankedMemRefType": is[types.UnrankedMemRefType],
	"TensorType":         func(n types.Node) bool { return is[types.TensorType](n) || is[types.UnrankedTensorType](n) },
	"BaseMemRefType":     func(n types.Node) bool { return is[types.MemRefType](n) || is[types.UnrankedMemRefType](n) },
	"FixedVectorType": func(n types.Node) bool {
		return is[types.VectorType](n) && !n.(types.VectorType).IsScalable()
	},
	"ScalableVectorType": func(n types.Node) bool {
		return is[types.VectorType](n) && n.(types.VectorType).IsScalable()
	},
	"IndexType": func(n types.Node) bool { return n == types.Index },
	"NoneType":  func(n types.Node) bool { return n == types.None },

	"Attribute": is[types.Attribute], "IntegerAttr": is[attrs.IntegerAttr], "FloatAttr": is[attrs.FloatAttr],
	"StringAttr": is[attrs.StringAttr], "UnitAttr": is[attrs.UnitAttr], "TypeAttr": is[attrs.TypeAttr],
	"ArrayAttr": is[attrs.ArrayAttr], "DictionaryAttr": is[attrs.DictionaryAttr],
	"SymbolRefAttr": is[attrs.SymbolRefAttr],
	"AffineMapAttr": is[attrs.AffineMapAttr], "IntegerSetAttr": is[attrs.IntegerSetAttr],
	"ElementsAttr":      is[attrs.Elements],
	"DenseElementsAttr": is[attrs.DenseElementsAttr], "DenseArrayAttr": is[attrs.DenseArrayAttr],
	"BoolAttr": func(n types.Node) bool { return n == attrs.Bool(true) || n == attrs.Bool(false) },
	"FlatSymbolRefAttr": func(n types.Node) bool {
		ref, ok := n.(attrs.SymbolRefAttr)
		return ok && ref.NumNested() == 0
	},
}

// builtinClass returns the test for a builtin class, or nil.
func builtinClass(class string) func(types.Node) bool {
	name := builtinName(class)
	if elem := denseArrays[name]; elem != nil {
		return func(n types.Node) bool {
			array, ok := n.(attrs.DenseArrayAttr)
			return ok && array.Elem() == elem
		}
	} else if builtinClasses[name] == nil && strings.Contains(name, "Float") && strings.HasSuffix(name, "Type") {
		text := scalarText(strings.TrimSuffix(name, "Type"))
		return func(n types.Node) bool { return is[types.FloatType](n) && n.String() == text }
	}
	return builtinClasses[name]
}

// elements returns v as a list.
func elements(v value) value {
	array, ok := v.node.(attrs.ArrayAttr)
	if !ok {
		return value{known: v.list != nil, list: v.list}
	}
	list := make([]value, array.Len())
	for i := range list {
		list[i] = nodeValue(array.At(i))
	}
	return value{known: true, list: list}
}

// methods returns the method of that name, or nil.
func methods(name string) func(self value, args []value) value {
	if prefix, ok := integerTests[name]; ok {
		return func(self value, args []value) value {
			t, ok := self.node.(types.IntegerType)
			return truth(ok && (prefix == "" || t.String()[:1] == prefix) &&
				(len(args) == 0 || args[0].n == int64(types.Width(t))))
		}
	}
	if scalar, ok := strings.CutPrefix(name, "is"); ok && slices.Contains(scalarTests, scalar) {
		text := scalarText(scalar)
		return func(self value, _ []value) value {
			return truth((self.node == types.Index || is[types.FloatType](self.node)) && self.node.String() == text)
		}
	}
	if !slices.Contains(accessors, name) {
		return nil
	}
	return func(self value, _ []value) value { return access(self, name) }
}

var (
	integerTests = map[string]string{"isInteger": "", "isSignlessInteger": "i", "isSignedInteger": "s",
		"isUnsignedInteger": "u"}
	scalarTests = []string{"Index", "F16", "BF16", "TF32", "F32", "F64", "F80", "F128"}
	accessors   = []string{
		"getElementType", "hasRank", "hasStaticShape", "getRank", "getShape", "getNumElements", "isScalable", "getType",
		"getValue", "getInt", "getSExtValue", "isNegative", "isStrictlyPositive", "isZero", "size", "empty",
		"isSignlessIntOrIndex", "isIntOrIndex", "isIntOrFloat",
	}
)

func access(self value, name string) value {
	switch n := self.node.(type) {
	case types.Type:
		return accessType(n, name)
	case attrs.TypeAttr:
		if name == "getValue" {
			return nodeValue(n.Value())
		}
	case attrs.DenseArrayAttr:
		if name == "size" {
			return number(int64(n.Len()))
		}
	case attrs.IntegerAttr:
		if t := n.Type(); name != "getType" && (t == types.Index || types.Width(t) > 1 && types.Width(t) <= 64) {
			self = number(n.Int64())
		}
	}
	list := elements(self)
	switch typed, isTyped := self.node.(attrs.Typed); {
	case name == "getType" && isTyped:
		return nodeValue(typed.Type())
	case name == "size" && list.known:
		return number(int64(len(list.list)))
	case name == "empty" && list.known:
		return truth(len(list.list) == 0)
	case name == "getValue" && list.known:
		return list
	case self.node != nil || list.known:
	case name == "getValue" || name == "getInt" || name == "getSExtValue":
		return self
	case name == "isNegative":
		return truth(self.n < 0)
	case name == "isStrictlyPositive":
		return truth(self.n > 0)
	case name == "isZero":
		return truth(self.n == 0)
	}
	return value{}
}

func accessType(t types.Type, name string) value {
	isInteger := is[types.IntegerType](t)
	container, hasElem := t.(interface{ Elem() types.Type })
	switch shaped, isShaped := t.(types.Shaped); {
	case name == "isSignlessIntOrIndex":
		return truth(t == types.Index || isInteger && types.IsSignless(t))
	case name == "isIntOrIndex":
		return truth(t == types.Index || isInteger)
	case name == "isIntOrFloat":
		return truth(isInteger || is[types.FloatType](t))
	case name == "getElementType" && hasElem:
		return nodeValue(container.Elem())
	case !isShaped:
	case name == "hasRank":
		return truth(shaped.HasRank())
	case name == "hasStaticShape":
		return truth(shaped.HasStaticShape())
	case name == "isScalable" && is[types.VectorType](t):
		return truth(t.(types.VectorType).IsScalable())
	case !shaped.HasRank():
	case name == "getRank":
		return number(int64(shaped.Rank()))
	case name == "getShape" || name == "getNumElements" && shaped.HasStaticShape():
		dims, count := []value{}, int64(1)
		for _, n := range shaped.Shape() {
			dims, count = append(dims, number(n)), count*n
		}
		if name == "getShape" {
			return value{known: true, list: dims}
		}
		return number(count)
	}
	return value{}
}

// firstType returns the first of some texts that is a type.
func (l *loader) firstType(texts ...string) value {
	for _, text := range texts {
		if t, err := parser.ParseType(l.Context, text); err == nil && !is[types.OpaqueType](t) {
			return nodeValue(t)
		}
	}
	return value{}
}

func (c *compiler) builderCall(method string, classes []string, args []*cpp.Expr) evaluator {
	name, ok := strings.CutPrefix(method, "get")
	switch {
	case !ok || !strings.HasSuffix(name, "Type"):
		return c.unknown()
	case len(classes) == 1:
		return c.construct(classes[0], args)
	}
	return c.construct(name, args)
}

// construct compiles the making of a type. It goes by way of its text, in which
// the arguments are taken to stand in their order.
func (c *compiler) construct(class string, args []*cpp.Expr) evaluator {
	if len(args) > 0 && (args[0].Text == "getContext" || args[0].Text == "$_ctxt") {
		args = args[1:]
	}
	l, builtin, def := c.loader, builtinName(class), c.node(c.lookup(class, c.from))
	return c.strict(args, func(args []value) value {
		switch {
		case def != nil && len(args) == 0 && def.Params != nil && def.Params.NumField() == 0:
			node, _ := def.Make(reflect.Zero(def.Params).Interface())
			return nodeValue(node)
		case def != nil && len(args) == 0:
			return l.firstType("!" + def.Name)
		case def != nil:
			text := spell(args, ", ")
			prefix, _, _ := strings.Cut(def.Name, ".")
			return l.firstType("!"+def.Name+"<"+text+">",
				"!"+def.Name+"<"+strings.ReplaceAll(text, "!"+prefix+".", "")+">")
		case builtin == "IntegerType" && len(args) == 1:
			return l.firstType("i" + spell(args, ""))
		case builtin == "IntegerType" && len(args) == 2:
			return l.firstType([]string{"ui", "si"}[args[1].n&1] + spell(args[:1], ""))
		case builtin == "VectorType" && len(args) == 2 && args[0].list != nil:
			return l.firstType("vector<" + spell(slices.Concat(args[0].list, args[1:]), "x") + ">")
		case len(args) == 0:
			return l.firstType(scalarText(strings.TrimSuffix(builtin, "Type")))
		}
		return value{}
	})
}

func spell(values []value, separator string) string {
	texts := make([]string, len(values))
	for i, v := range values {
		switch {
		case v.node != nil:
			texts[i] = v.node.String()
		case v.list != nil:
			texts[i] = "(" + spell(v.list, ", ") + ")"
		default:
			texts[i] = strconv.FormatInt(v.n, 10)
		}
	}
	return strings.Join(texts, separator)
}
