package main

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/outline"
	"github.com/go-mlir/mlir/internal/tablegen"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// An opImporter writes one op. It weakens def wherever the Go says less, so that
// checking def checks the Go.
type opImporter struct {
	*importer
	def *dialect.OpDef
}

func (im *importer) op(op outline.Op, variable string) {
	from := op.Def
	def := &dialect.OpDef{
		Name: from.Name, Operands: from.Operands, Results: from.Results, Attrs: from.Attrs, Regions: from.Regions,
		Successors: from.Successors, Format: from.Format,
	}
	o := opImporter{im, def}
	fields := textField("Name", def.Name) + textField("Summary", from.Summary) +
		listField("Operands", "dialect.Values", o.values(def.Operands, op.Operands, op.Exact)) +
		listField("Attrs", "dialect.Attrs", o.attrs(op)) +
		listField("Results", "dialect.Values", o.values(def.Results, op.Results, op.Exact[len(op.Operands):])) +
		listField("Regions", "dialect.Regions", o.regions(op)) +
		listField("Successors", "dialect.Successors", o.successors(op)) +
		listField("Traits", "dialect.Traits", o.traits(op)) + textField("DefaultDialect", from.DefaultDialect)
	for _, code := range handwritten {
		if op.Int(code.field) != 0 || op.Text(code.field) != "" {
			im.note("write %s", code.what)
		}
	}
	text := formatText(op.Code("assemblyFormat"))
	// A format that the loader rewrote needs a directive of the loader's.
	if def.Format == op.Code("assemblyFormat") && def.Check() == nil {
		fields += textField("Format", text)
		im.defs = append(im.defs, variable)
	} else {
		if text != "" {
			im.note("once its traits, kinds and directives are there, add Format: %q", text)
		}
		def.Format = ""
		if err := def.Check(); err != nil {
			im.note("mend it, and add it to defs: %v", err)
		} else {
			im.defs = append(im.defs, variable)
		}
	}
	im.flush(def.Name)
	im.printf("var %s = dialect.OpDef{\n%s}\n", variable, fields)
}

// givenName drops the mark that the loader puts on the names that it makes up.
func givenName(name string, p tablegen.Part) string {
	if p.Name == "" {
		return strings.TrimPrefix(name, "_")
	}
	return name
}

func (o opImporter) values(values dialect.Values, parts []tablegen.Part, exact []types.Type) (items []string) {
	for i, v := range values {
		r, name := parts[i].Constraint, givenName(v.Name, parts[i])
		kind := o.constraint(r, new(100))
		if only := o.typeText(exact[i]); only != "" && (kind == "" || typeConstraints[r.Name] == "") {
			kind = "dialect.Exactly(" + o.useAll(only) + ")"
		} else if only == "" && (exact[i] != nil || kind == "") {
			values[i].Type = dialect.AnyType
		}
		if kind == "" {
			kind = "dialect.AnyType"
			o.note("constrain '%s' to %v", name, r)
		}
		text := fmt.Sprintf("%s.%s(%q)", kind, arityMethods[v.Arity], name)
		if v.Segments != "" {
			text = fmt.Sprintf("%s.VariadicOfVariadic(%q, %q)", kind, name, v.Segments)
		}
		if len(v.Effects) > 0 {
			text += ".With(" + effectList(v.Effects) + ")"
		}
		o.noteResources(parts[i].Decorators, "'"+name+"'")
		items = append(items, o.useAll(text))
	}
	return items
}

// useAll imports package types if code, outside its strings, names it.
func (im *importer) useAll(code string) string {
	if namesTypes.MatchString(code) {
		im.use("types.")
	}
	return code
}

var namesTypes = regexp.MustCompile(`^[^"]*\btypes\.`)

func (o opImporter) noteResources(effects []*tablegen.Record, on string) {
	for _, e := range effects {
		if resource := e.Text("resource"); resource != "" && !strings.HasSuffix(resource, "::DefaultResource") {
			o.note("the %s effect of %s is on the resource %s",
				strings.TrimPrefix(e.Text("effect"), "::mlir::MemoryEffects::"), on, resource)
		}
	}
}

func effectList(effects []dialect.EffectKind) string {
	var names []string
	for _, e := range effects {
		names = append(names, "dialect."+effectNames[e])
	}
	return strings.Join(names, ", ")
}

// constraint returns "" unless Go can say all of r. Budget counts down the records visited.
func (im *importer) constraint(r *tablegen.Record, budget *int) string {
	switch *budget--; {
	case *budget < 0:
	case im.records[r].goType != "" && im.records[r].cases == nil:
		return "dialect.TypeIs[" + im.records[r].goType + "]()"
	case typeConstraints[r.Name] != "":
		return "dialect." + typeConstraints[r.Name]
	case slices.Contains([]string{"I8", "I16", "BF16", "F16", "F32", "F64"}, r.Name):
		return "dialect.Exactly(types." + r.Name + ")"
	case r.Is("AnyTypeOf"):
		var choices []string
		for _, choice := range r.Refs("allowedTypes") {
			choices = append(choices, im.constraint(choice, budget))
		}
		if len(choices) > 0 && !slices.Contains(choices, "") {
			return "dialect.OneOf(" + strings.Join(choices, ", ") + ")"
		}
	}
	return ""
}

// typeText returns the expression for t, or "".
func (im *importer) typeText(t types.Type) string {
	switch _, isInteger := t.(types.IntegerType); {
	case t == nil:
		return ""
	case typeNames[t] != "":
		return "types." + typeNames[t]
	case isInteger:
		prefix := map[byte]string{'s': "Signed", 'u': "Unsigned", 'i': "Integer"}[t.String()[0]]
		return fmt.Sprintf("types.%s(%d)", prefix, types.Width(t))
	}
	if v, ok := t.(types.VectorType); ok && !v.IsScalable() && im.typeText(v.Elem()) != "" {
		return fmt.Sprintf("types.Vector(%#v, %s)", v.Shape(), im.typeText(v.Elem()))
	}
	return im.nodes[t.String()].only
}

func (o opImporter) attrs(op outline.Op) (items []string) {
	for i, p := range op.Attrs {
		a, name := o.def.Attrs[i], p.Name
		if name == "" {
			name = "attr" + strconv.Itoa(i)
			o.def.Attrs[i] = dialect.AnyAttr.Named(name)
		}
		kind, usual := o.attrKind(name, op.Kinds[i], a.Default())
		switch {
		case usual != "" && a.IsOptional():
			items = append(items, fmt.Sprintf("%s.OptionalDefault(%q, %s)", kind, name, usual))
		case usual != "":
			items = append(items, fmt.Sprintf("%s.Default(%q, %s)", kind, name, usual))
		case p.Default != "" && kind != "dialect.UnitAttr":
			o.note("give '%s' the default %s", name, p.Default)
			o.def.Attrs[i] = dialect.AnyAttr.Optional(name)
			fallthrough
		case a.IsOptional():
			items = append(items, fmt.Sprintf("%s.Optional(%q)", kind, name))
		default:
			items = append(items, fmt.Sprintf("%s.Named(%q)", kind, name))
		}
	}
	return items
}

// attrKind returns the expressions for an attribute's kind and, if it can, for its default.
func (o opImporter) attrKind(name string, a outline.Attr, usual types.Attribute) (kind, value string) {
	own, t := o.nodes[a.Node], o.typeText(a.Type)
	if a.Enum != nil && t != "" {
		own = o.storedEnum(a.Enum, t)
	}
	if own.variable != "" {
		if usual != nil {
			value = own.cases[a.Case]
		}
		return own.variable + ".Kind()", value
	}
	i := slices.IndexFunc(a.Layers, func(r *tablegen.Record) bool { return attrKinds[r.Name] != "" })
	isExact := i == 0 || a.Class == "UnitAttr"
	switch {
	case i >= 0:
		kind = attrKinds[a.Layers[i].Name]
	case attrClasses[a.Class] != "":
		kind = attrClasses[a.Class]
	case a.Class == "IntegerAttr" && t != "" && a.Type != types.I1:
		kind, isExact = "IntegerAttr[int64]("+o.useAll(t)+")", a.Layers[0].Is("TypedSignlessIntegerAttrBase")
	case a.Class == "FloatAttr" && t != "":
		kind = "FloatAttr[float64](" + o.useAll(t) + ")"
	default:
		kind = "AnyAttr"
		hasSyntax := a.Node != "" || a.Type != nil ||
			strings.HasPrefix(a.Class, "Dense") && strings.HasSuffix(a.Class, "ArrayAttr")
		if hasSyntax && strings.Contains(o.def.Format, "$"+name) {
			o.def.Format = ""
		}
	}
	if !isExact {
		o.note("constrain '%s' to %v", name, a.Layers[0])
	}
	return "dialect." + kind, literal(kind, usual)
}

// literal returns the Go value that a has under a kind, or "".
func literal(kind string, a types.Attribute) string {
	switch a := a.(type) {
	case attrs.IntegerAttr:
		if kind == "BoolAttr" {
			return strconv.FormatBool(a.Uint64() != 0)
		} else if strings.HasPrefix(kind, "I") && kind != "IntegerSetAttr" {
			return strconv.FormatInt(a.Int64(), 10)
		}
	case attrs.FloatAttr:
		if f := a.Float64(); kind[0] == 'F' && kind != "FlatSymbolRefAttr" && !math.IsInf(f, 0) && !math.IsNaN(f) {
			return strconv.FormatFloat(f, 'g', -1, 64)
		}
	case attrs.StringAttr:
		if kind == "StringAttr" {
			return strconv.Quote(a.Value())
		}
	case attrs.DenseArrayAttr:
		if strings.HasPrefix(kind, "Dense") && a.Len() == 0 {
			return "nil"
		}
	case attrs.ArrayAttr:
		if kind == "ArrayAttr" && a.Len() == 0 {
			return "nil"
		}
	}
	return ""
}

func (o opImporter) regions(op outline.Op) (items []string) {
	for i, r := range o.def.Regions {
		p := op.Regions[i]
		name := givenName(r.Name, p)
		if r.Kind == dialect.AnyRegion && !strings.HasSuffix(p.Constraint.Text("summary"), "any region") {
			o.note("constrain '%s' to %v", name, p.Constraint)
		}
		method := "Named"
		if r.Variadic {
			method = arityMethods[ir.Variadic]
		}
		items = append(items, fmt.Sprintf("dialect.%s.%s(%q)", regionNames[r.Kind], method, name))
	}
	return items
}

func (o opImporter) successors(op outline.Op) (items []string) {
	for i, s := range o.def.Successors {
		p := op.Successors[i]
		name := givenName(s.Name, p)
		if !strings.HasSuffix(p.Constraint.Text("summary"), "any successor") {
			o.note("constrain '%s' to %v", name, p.Constraint)
		}
		if s.Variadic {
			items = append(items, fmt.Sprintf("{Name: %q, Variadic: true}", name))
		} else {
			items = append(items, fmt.Sprintf("{Name: %q}", name))
		}
	}
	return items
}

var elementOfSelf = regexp.MustCompile(
	`^(?:[:\w]*cast<[:\w]+>\(\$_self\)\.getElementType\(\)|[:\w]*getElementTypeOrSelf\(\$_self\))$`)

func (o opImporter) traits(op outline.Op) (items []string) {
	for _, t := range op.Known {
		var args []string
		for _, name := range t.Names {
			args = append(args, strconv.Quote(name))
		}
		switch {
		case t.Func == "Effects":
			args = append(args, effectList(t.Effects))
		case t.Func != "TypeFrom":
		case t.Code == "$_self":
			args = append(args, "func(t "+o.use("types.Type")+") types.Type { return t }")
		case elementOfSelf.MatchString(t.Code):
			args = append(args, o.use("types.ElemOrSelf"))
		default:
			o.note("implement dialect.TypeFrom(%s) as %s", strings.Join(args, ", "), t.Code)
			continue
		}
		if o.def.Traits = append(o.def.Traits, t.Trait); t.Func == "" {
			items = append(items, o.use(traitNames[t.Trait]))
		} else {
			items = append(items, "dialect."+t.Func+"("+strings.Join(args, ", ")+")")
		}
	}
	for _, r := range op.Unknown {
		if r.Name == "ConstantLike" { // a loaded op has no folder to go with it
			items = append(items, "dialect.ConstantLike")
		} else {
			o.note("implement %v %s", r, r.Text("params"))
		}
	}
	for _, r := range op.Traits {
		o.noteResources(r.Refs("effects"), "the op")
	}
	if op.AnyEffect {
		o.note("declare its effects, some of which are C++")
	}
	return items
}
