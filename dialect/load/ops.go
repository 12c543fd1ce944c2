package load

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/opformat"
	"github.com/go-mlir/mlir/internal/outline"
	"github.com/go-mlir/mlir/internal/tablegen"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// An opLoader declares one op.
type opLoader struct {
	*loader
	op  tablegen.Op
	def *dialect.OpDef
	out outline.Op
	// unspelled lists the attributes that a format cannot show.
	unspelled []string
}

func (o *opLoader) note(format string, args ...any) { o.omit(o.op.Name, format, args...) }

var (
	defaultDialect = pattern(`getDefaultDialect\(\) ?\{ ?return "(\w+)"`)
	regionKinds    = map[string]dialect.RegionKind{
		"any region": dialect.AnyRegion, "region with 1 blocks": dialect.OneBlock,
		"region with at most 1 blocks": dialect.AtMostOneBlock, "region with at least 1 blocks": dialect.NonEmptyRegion,
	}
)

func (l *loader) addOp(op tablegen.Op) {
	d := l.dialects[op.Dialect]
	if _, ok := l.known[op.Name]; ok || d == nil {
		return
	}
	l.known[op.Name] = nil
	def := &dialect.OpDef{Name: op.Name, Summary: op.Text("summary")}
	o := &opLoader{loader: l, op: op, def: def, out: outline.Op{Op: op, Def: def}}
	def.Operands, def.Results = o.groups("operand", op.Operands), o.groups("result", op.Results)
	for _, p := range op.Attrs {
		kind := outline.Attr{Layers: layers(p.Constraint)}
		def.Attrs = append(def.Attrs, o.attr(p, &kind))
		o.out.Kinds = append(o.out.Kinds, kind)
	}
	for i, p := range op.Regions {
		kind, ok := regionKinds[strings.TrimPrefix(p.Constraint.Text("summary"), "variadic of ")]
		if !ok {
			o.note("the constraint on region '%s' is C++", p.Name)
		}
		def.Regions = append(def.Regions, dialect.Region{Name: nameOf(p, "region", i), Kind: kind,
			Variadic: p.Arity == ir.Variadic})
	}
	for i, p := range op.Successors {
		def.Successors = append(def.Successors, dialect.Successor{Name: nameOf(p, "successor", i),
			Variadic: p.Arity == ir.Variadic})
	}
	if m := defaultDialect().FindStringSubmatch(op.Text("extraClassDeclaration")); m != nil {
		def.DefaultDialect = m[1]
	}
	o.addTraits()
	for _, code := range [][2]string{
		{"hasVerifier", "verifier"}, {"hasRegionVerifier", "region verifier"}, {"hasFolder", "folder"},
		{"hasCanonicalizer", "canonicalizer"}, {"hasCanonicalizeMethod", "canonicalizer"},
	} {
		if op.Int(code[0]) != 0 {
			o.note("its %s is C++", code[1])
		}
	}
	o.addFormat(d)
	l.outlineOf(d.Name).Ops = append(l.outlineOf(d.Name).Ops, o.out)
	err := def.Check()
	if err != nil && def.Format != "" {
		o.note("it keeps its generic form: %s", oneLine(err))
		def.Format = ""
		err = def.Check()
	}
	if err != nil || op.Text("opName") == "" {
		o.note("it stays unregistered: %v", err)
		return
	}
	d.Defs = append(d.Defs, def)
}

func nameOf(p tablegen.Part, what string, i int) string {
	return cmp.Or(p.Name, "_"+what+strconv.Itoa(i))
}

// A valueKind is a type constraint, compiled.
type valueKind struct {
	constraint dialect.TypeConstraint
	exact      types.Type
	partial    bool
}

func (o *opLoader) groups(what string, parts []tablegen.Part) (values dialect.Values) {
	for i, p := range parts {
		r := p.Constraint
		kind, ok := o.values[r]
		if !ok {
			test := o.predicate(r, o.op.Dialect)
			c := dialect.Constraint(cmp.Or(r.Text("summary"), r.String()),
				func(t types.Type) bool { return test.allows(t) })
			def := o.node(o.lookup(r.Text("cppType"), o.op.Dialect))
			if def != nil && !def.IsType() {
				def = nil
			}
			exact := o.built(r)
			kind = valueKind{bridge.Constraint(c, exact, def), exact, test.partial}
			o.values[r] = kind
		}
		name := nameOf(p, what, i)
		o.out.Exact = append(o.out.Exact, kind.exact)
		if kind.partial {
			o.note("the constraint %v on '%s' needs C++", r, name)
		}
		values = append(values, dialect.Value{Name: name, Type: kind.constraint, Arity: p.Arity, Segments: p.Segments})
	}
	return values
}

// built returns the one type that a constraint stands for, or nil.
func (o *opLoader) built(r *tablegen.Record) types.Type {
	t, _ := o.formula(r.Text("builderCall"), o.op.Dialect).of(nil).node.(types.Type)
	return t
}

// layers lists an attribute's constraint and those that it wraps.
func layers(r *tablegen.Record) (list []*tablegen.Record) {
	for ; r != nil && !slices.Contains(list, r); r = r.Ref("baseAttr") {
		list = append(list, r)
	}
	return list
}

func (o *opLoader) attr(p tablegen.Part, out *outline.Attr) dialect.Attr {
	r := p.Constraint
	switch {
	case slices.ContainsFunc(o.op.Operands, func(v tablegen.Part) bool { return v.Segments == p.Name }):
		out.Class = "DenseI32ArrayAttr"
		return dialect.DenseI32Array.Named(p.Name)
	case r.Name == "UnitProp", builtinName(r.Text("storageType")) == "UnitAttr":
		out.Class = "UnitAttr"
		return dialect.UnitAttr.Named(p.Name)
	case !r.Is("Attr"):
		o.note("the property '%s' needs C++, and may be any attribute", p.Name)
		o.unspelled = append(o.unspelled, p.Name)
		return dialect.AnyAttr.Optional(p.Name)
	}
	test := o.predicate(r, o.op.Dialect)
	if test.partial {
		o.note("the constraint %v on '%s' needs C++", r, p.Name)
	}
	a := opformat.Attr{
		Name: p.Name, Summary: cmp.Or(r.Text("summary"), r.String()), Optional: p.Arity == ir.Optional,
		Type: o.built(r.Ref("valueType")), Allows: func(a types.Attribute) bool { return test.allows(a) },
	}
	if o.spell(&a, out, p.Default); p.Default != "" && (a.Default == nil || !a.Allows(a.Default)) {
		o.note("the default of '%s' is C++, so it is optional", p.Name)
		a.Default, a.Optional = nil, true
	}
	out.Type = a.Type
	return bridge.Attr(a)
}

// spell gives a its syntax, and the default that code stands for.
func (o *opLoader) spell(a *opformat.Attr, out *outline.Attr, code string) {
	layers := out.Layers
	r := layers[len(layers)-1]
	class := r.Text("storageType")
	if def := o.node(o.lookup(class, o.op.Dialect)); def != nil && !def.IsType() && builtinClass(class) == nil {
		a.Syntax, a.Type, out.Node = bridge.Stripped(def), nil, "#"+def.Name
		if n, ok := caseOf(r.Ref("enum"), code); ok && def.Enum != nil {
			a.Default, out.Case = def.Attr(n), n
		}
		return
	}
	if r.Is("EnumInfo") && types.IsInteger(a.Type) {
		e := enumOf(r, r.Text("className"))
		if e.Storage = a.Type; bridge.Core(e).Check() == nil {
			kind := e.Kind()
			a.Syntax, out.Enum = bridge.Syntax(e.Named(a.Name)), readEnum(r)
			a.Allows = func(a types.Attribute) bool {
				_, ok := kind.Decode(a)
				return ok
			}
			if n, ok := caseOf(r, code); ok {
				a.Default, out.Case = e.Attr(n), n
			}
		}
		return
	}
	class = builtinName(class)
	out.Class = class
	like := dialect.AnyAttr.Named("")
	switch elem := denseArrays[class]; {
	case elem != nil:
		like = dialect.DenseArrayOf[int64](elem).Named("") // only its syntax is used
	case slices.ContainsFunc(layers, func(r *tablegen.Record) bool { return r.Name == "SymbolNameAttr" }):
		like, a.Type = dialect.SymbolNameAttr.Named(""), nil
	case class == "StringAttr":
		like = dialect.StringAttr.Named("")
	case class == "ArrayAttr":
		like = dialect.ArrayAttr.Named("")
	case class == "DictionaryAttr":
		like = dialect.DictionaryAttr.Named("")
	case strings.HasSuffix(class, "SymbolRefAttr"):
		like = dialect.SymbolRefAttr.Named("")
	}
	if a.Syntax = bridge.Syntax(like); class == "TypeAttr" {
		a.Syntax.Peek, a.Type = (*parser.Parser).PeekType, nil
	}
	if code != "" {
		a.Default = o.defaultOf(class, code, a.Type)
	}
}

// defaultOf returns the builtin attribute that C++ code stands for, or nil.
func (o *opLoader) defaultOf(class, code string, t types.Type) types.Attribute {
	v := o.formula(code, o.op.Dialect).of(nil)
	text := ""
	switch elem := denseArrays[class]; {
	case class == "FloatAttr" && t != nil:
		if f, err := strconv.ParseFloat(strings.TrimSuffix(code, "f"), 64); err == nil && is[types.FloatType](t) {
			return attrs.Float(t, f)
		}
	case !v.known:
	case class == "BoolAttr":
		return integerOf(v, types.I1)
	case class == "IntegerAttr" && (t == types.Index || is[types.IntegerType](t)):
		return integerOf(v, t)
	case class == "StringAttr" && v.node != nil:
		text = v.node.String()
	case v.list == nil:
	case class == "ArrayAttr":
		text = "[" + spell(v.list, ", ") + "]"
	case class == "DictionaryAttr" && len(v.list) == 0:
		text = "{}"
	case elem != nil:
		text = "array<" + strings.TrimSuffix(elem.String()+": "+spell(v.list, ", "), ": ") + ">"
	}
	if a, err := parser.ParseAttribute(o.Context, text); err == nil {
		return a
	}
	return nil
}
