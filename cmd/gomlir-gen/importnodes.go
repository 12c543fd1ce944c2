package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/outline"
	"github.com/go-mlir/mlir/types"
)

// A goNode has the Go names of a type, an attribute or an enum.
type goNode struct {
	goType, variable string
	only             string            // the expression for a type without parameters
	cases            map[uint64]string // of an enum
}

func (im *importer) node(n outline.Node) {
	r, name := n.Record, n.Name[1:]
	if n.Err != nil {
		im.note("declare %s; until then it is opaque, if the dialect is Partial: %v", n.Name, n.Err)
		im.flush(n.Name)
		return
	}
	common := textField("Name", name) + textField("Summary", r.Text("summary")) +
		textField("Format", formatText(r.Code("assemblyFormat")))
	if n.Enum != nil {
		im.nodes[n.Name] = im.enum(n.Enum, common)
		return
	}
	kind, interned := "Attr", "attrs.Interned"
	if n.Name[0] == '!' {
		kind, interned = "Type", "types.Interned"
	}
	base := exported(r.Text("mnemonic"))
	if class := strings.TrimSuffix(r.Text("cppClassName"), kind); class != "" {
		base = exported(class)
	}
	g := goNode{goType: im.fresh(base + kind), variable: im.fresh(unexported(base) + kind + "Def")}
	if im.taken[base+"Params"] {
		base += kind
	}
	params := im.fresh(base + "Params")
	var fields strings.Builder
	var uses []string
	names := map[string]bool{}
	for _, p := range n.Params {
		field := exported(p.Name)
		for names[field] {
			field += "_"
		}
		names[field] = true
		if fields.Len() == 0 {
			fields.WriteString("\n")
		}
		line, used := im.param(p)
		if fmt.Fprintf(&fields, "%s %s\n", field, line); used != "" && !slices.Contains(uses, used) {
			uses = append(uses, used)
		}
	}
	if r.Int("genVerifyDecl") != 0 {
		im.note("write its verifier (Verify)")
	}
	im.printf("\n// %s is %s.\ntype %[1]s struct{ %[3]s[%[4]s] }\n",
		g.goType, oneLine(n.Name), im.use(interned), params)
	im.printf("\n// %s are the parameters of a [%s].\ntype %[1]s struct{%[3]s}\n", params, g.goType, &fields)
	im.flush(n.Name)
	im.printf("var %s = dialect.%sDef[%s, %s]{\n%s%s}\n", g.variable, kind, g.goType, params, common,
		listField("Uses", "[]dialect.Def", uses))
	if kind == "Type" {
		if len(n.Params) == 0 {
			g.only = g.variable + ".Must(" + params + "{})"
		}
		im.records[r] = g
	}
	im.nodes[n.Name], im.defs = g, append(im.defs, g.variable)
}

// enum declares e, with some fields given.
func (im *importer) enum(e *outline.Enum, fields string) goNode {
	name := exported(e.Record.Text("className"))
	if im.taken[name] {
		name += "Kind"
	}
	g := goNode{goType: im.fresh(name), variable: im.fresh(unexported(name) + "Enum"), cases: map[uint64]string{}}
	var constants, cases strings.Builder
	underlying := "uint32"
	for _, c := range e.Cases {
		if g.cases[c.Value] = im.fresh(g.goType + exported(c.Symbol)); c.Value>>32 != 0 {
			underlying = "uint64"
		}
		fmt.Fprintf(&constants, "%s %s = %d\n", g.cases[c.Value], g.goType, c.Value)
		fmt.Fprintf(&cases, "%s: %q,\n", g.cases[c.Value], c.Text)
	}
	im.printf("\n// %s is an enum.\ntype %[1]s %s\n\n// The cases of [%[1]s].\nconst (\n%[3]s)\n",
		g.goType, underlying, &constants)
	im.printf("\nvar %s = dialect.EnumDef[%s]{\n%s%sCases: map[%[2]s]string{\n%[5]s},\n}\n",
		g.variable, g.goType, fields, textField("Separator", e.Separator), &cases)
	if im.defs = append(im.defs, g.variable); im.records[e.Record].variable == "" {
		im.records[e.Record] = g
	}
	return g
}

// storedEnum declares, once, the form of e that is a plain integer.
func (im *importer) storedEnum(e *outline.Enum, storage string) goNode {
	key := storage + " " + e.Record.Name
	if im.nodes[key].variable == "" {
		name := im.dialect + "." + exported(e.Record.Text("className"))
		for im.nodes["#"+name].variable != "" {
			name += "_"
		}
		im.nodes[key] = im.enum(e, textField("Name", name)+textField("Summary", e.Record.Text("summary"))+
			"Storage: "+im.use(storage)+",\n")
		im.nodes["#"+name] = im.nodes[key]
	}
	return im.nodes[key]
}

// param returns the type and the tag of a field, and what it needs in Uses.
func (im *importer) param(p outline.Param) (line, used string) {
	goType, tag := "", "name="+p.Name
	var enum goNode
	switch own := im.nodes[p.Node]; {
	case p.Kind == outline.Integer:
		goType = cmp.Or(integerTypes[strings.TrimPrefix(p.Class, "std::")], "int64")
	case p.Kind == outline.Bool:
		goType = "bool"
	case p.Kind == outline.String:
		goType = "string"
	case p.Kind == outline.EnumCase:
		if enum = im.records[p.Enum.Record]; enum.variable == "" {
			enum = im.storedEnum(p.Enum, "types.I64")
		}
		goType, used = enum.goType, "&"+enum.variable
	case own.cases != nil:
		if goType = "dialect.EnumAttr[" + own.goType + "]"; !p.Qualified {
			tag += ",of=" + p.Node[1:]
		}
	case own.variable != "":
		goType, used = own.goType, "&"+own.variable
	default:
		// Only an interface can be absent and differ from every value.
		if goType = paramTypes[p.Class]; goType == "" || p.Optional && p.Lists == 0 {
			if goType = "types.Attribute"; p.Kind == outline.Type {
				goType = "types.Type"
			}
			if goType != paramTypes[p.Class] {
				im.note("constrain '%s' to %s", p.Name, p.Class)
			}
		}
		im.use(goType)
	}
	for range p.Lists {
		goType = im.use("types.List") + "[" + goType + "]"
	}
	comment := ""
	if p.Optional {
		tag += ",optional"
		if p.Lists == 0 && p.Kind < outline.Type && !isZero(p.Default) {
			goType, tag, used = im.use("types.Attribute"), tag+",syntax="+p.Name, im.boxedSyntax(p, enum)
			if comment = " // nil if absent"; p.Default != nil {
				comment = " // nil for the default, " + oneLine(p.Default.String())
			}
		}
	}
	if tag = "mlir:" + strconv.Quote(tag); strconv.CanBackquote(tag) {
		return goType + " `" + tag + "`" + comment, used
	}
	return goType + " " + strconv.Quote(tag) + comment, used
}

func isZero(a types.Attribute) bool {
	return a == attrs.Int(types.I64, 0) || a == attrs.Bool(false) || a == attrs.String("")
}

// boxedSyntax keeps a scalar in an attribute. Formats leave out a zero field, which
// must be the default and nothing else.
func (im *importer) boxedSyntax(p outline.Param, enum goNode) string {
	im.use("attrs.Int")
	parse, write, usual := "a := attrs.Int(types.I64, p.Int())", "p.AttributeWithoutType(a)", ""
	n, _ := p.Default.(attrs.IntegerAttr)
	if p.Default != nil && p.Kind != outline.String {
		usual = fmt.Sprintf("attrs.Int(types.I64, %d)", n.Int64())
	}
	switch p.Kind {
	case outline.Bool:
		parse = "a := attrs.Bool(p.Accept(\"true\"))\nif a == attrs.Bool(false) {\np.Expect(\"false\")\n}"
		if usual != "" {
			usual = "attrs.Bool(true)"
		}
	case outline.String:
		parse = "a := attrs.String(p.Quoted())"
		if s, ok := p.Default.(attrs.StringAttr); ok {
			usual = fmt.Sprintf("attrs.String(%q)", s.Value())
		}
	case outline.EnumCase:
		parse = fmt.Sprintf("pos := p.Pos()\nvalue, ok := %s.Lookup(p.KeywordOrString())\nif !ok {\n"+
			"p.ErrorAt(pos, \"expected a case of %%s\", %[1]s.Name)\n}\na := attrs.Int(types.I64, int64(value))",
			enum.variable)
		write = fmt.Sprintf("p.Text(%s.Text(%s(a.(attrs.IntegerAttr).Int64())))", enum.variable, enum.goType)
	default:
	}
	if usual != "" {
		parse += "\nif a == " + usual + " {\nreturn nil\n}"
	}
	return fmt.Sprintf("dialect.ParamSyntax(%q, func(p *%s) types.Attribute {\n%s\nreturn a\n}, "+
		"func(p *types.Printer, a types.Attribute) {\nif a != nil {\n%s\n}\n})",
		p.Name, im.use("parser.Parser"), parse, write)
}
