package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/cmd/gomlir-gen/internal/describe"
	"github.com/go-mlir/mlir/ir"
)

// A method is an accessor. It is spelled only if it is written, so that one
// that is left out imports nothing.
type method struct {
	name, part, doc string
	code            func() string // from the parameter list on
	adapts          bool          // the adaptor has it too
}

func viewComment(op *describe.Op) string {
	heading := oneLine(op.Name)
	if summary := oneLine(op.Summary); summary != "" {
		heading += ": " + summary
	}
	text := fmt.Sprintf("// %sOp is a view of %s\n", goName(op), sentence(heading))
	if op.Format != "" {
		text += fmt.Sprintf("//\n//\t%s %s\n", oneLine(op.Name), oneLine(op.Format))
	}
	return text
}

func (o *opGenerator) writeView() {
	if !o.pkg.has(o.view) {
		o.printf("\n%stype %s struct{ %s }\n", viewComment(o.Op), o.view, o.qualify("*ir.Operation"))
	}
	if !o.pkg.has(o.view + ".OpName") {
		o.printf("\n// OpName returns the op's full name.\nfunc (%s) OpName() string { return %q }\n", o.view, o.Name)
	}
	for _, m := range o.methods() {
		if o.claim(o.view+"."+m.name, m.part, "rename one, or write the method by hand") {
			o.printf("\n// %s %s\nfunc (o %s) %[1]s%[4]s\n", m.name, sentence(m.doc), o.view, m.code())
		}
	}
}

func (o *opGenerator) writeAdaptor() {
	if !o.pkg.has(o.adaptor) {
		o.printf("\n// %s has the getters of [%s], over loose parts.\n", o.adaptor, o.view)
		o.printf("type %s struct{ %s }\n\n", o.adaptor, o.qualify("*ir.Adaptor"))
	}
	if !o.pkg.has(o.adaptor + ".OpName") {
		o.printf("func (%s) OpName() string { return %q }\n", o.adaptor, o.Name)
	}
	methods, uses := o.methods(), map[string]int{}
	for _, m := range methods {
		uses[m.name]++
	}
	for _, m := range methods {
		// A name that two parts share was settled on the view, or reported there.
		if m.adapts && uses[m.name] == 1 && !o.pkg.has(o.adaptor+"."+m.name) {
			o.printf("func (o %s) %s%s\n", o.adaptor, m.name,
				strings.Replace(m.code(), "](o.Operation, ", "](o.Adaptor, ", 1))
		}
	}
}

func (o *opGenerator) methods() (list []method) {
	for i := range o.Operands {
		list = append(list, o.valueGetters("Operand", o.Operands, i)...)
		list = append(list, o.operandSetter(i))
	}
	for i := range o.Results {
		list = append(list, o.valueGetters("Result", o.Results, i)...)
	}
	for i := range o.Attrs {
		list = append(list, o.attrMethods(i)...)
	}
	for i, r := range o.Regions {
		list = append(list, o.tailGetter("Region", "*ir.Region", regionSuffix, r, i))
	}
	for i, s := range o.Successors {
		list = append(list, o.tailGetter("Successor", "*ir.Block", successorSuffix, s, i), o.successorSetter(s, i))
	}
	return list
}

// code is a template for a method, in which "ir.", "iter." and "dialect." name
// those packages.
func (o *opGenerator) code(template string, args ...any) func() string {
	return func() string {
		text, values := o.qualify(template), slices.Clone(args)
		for i, arg := range values {
			if t, ok := arg.(describe.GoType); ok {
				values[i] = o.goType(t)
			}
		}
		return fmt.Sprintf(text, values...)
	}
}

func (g *generator) qualify(template string) string {
	for _, p := range [...][2]string{{"ir.", irPath}, {"iter.", "iter"}, {"dialect.", dialectPath}} {
		if strings.Contains(template, p[0]) {
			template = strings.ReplaceAll(template, p[0], g.use(p[1])+".")
		}
	}
	return template
}

func partName(kind string, name string) string { return strings.ToLower(kind) + " '" + name + "'" }

// isFixed reports whether group i is the one value at index i.
func isFixed(groups []describe.Part, i int) bool {
	return !slices.ContainsFunc(groups[:i+1], func(p describe.Part) bool { return p.Arity != ir.Single })
}

func (o *opGenerator) attrIndex(name string) int {
	return slices.IndexFunc(o.Attrs, func(a describe.Attr) bool { return a.Name == name })
}

// holdsSizes reports whether a divides a variadic of variadics, and so follows
// from the operands.
func (o *opGenerator) holdsSizes(a describe.Attr) bool {
	return slices.ContainsFunc(o.Operands, func(p describe.Part) bool { return p.Segments == a.Name })
}

// valueGetters returns the getters of group i. The kind is "Operand" or "Result".
func (o *opGenerator) valueGetters(kind string, groups []describe.Part, i int) []method {
	p := groups[i]
	name, part, adapts := accessor(p.Name, p.Arity, valueSuffix), partName(kind, p.Name), kind == "Operand"
	if p.Arity != ir.Variadic {
		doc, code := "returns "+part+": "+p.Summary, o.code("() *ir.Value { return o.%sGroup(%d).First() }", kind, i)
		if isFixed(groups, i) {
			code = o.code("() *ir.Value { return o.%s(%d) }", kind, i)
		} else if p.Arity == ir.Optional {
			doc = "returns " + part + ", or nil: " + p.Summary
		}
		return []method{{name, part, doc, code, adapts}}
	}
	list := []method{
		{name, part, "ranges over " + part + ", each " + p.Summary, o.code("() iter.Seq[*ir.Value] { return o.%sGroup(%d).Values() }", kind, i), adapts},
		{name + "Range", part, "returns all of " + part, o.code("() ir.Range { return o.%sGroup(%d) }", kind, i), adapts},
	}
	if p.Segments != "" {
		code := o.code("() []ir.Range { return dialect.SplitLists(o.%sGroup(%d), "+
			"dialect.Get[[]int32](o.Operation, %d)) }", kind, i, o.attrIndex(p.Segments))
		list = append(list, method{name + "Lists", part, "returns the lists that make up " + part, code, adapts})
	}
	return list
}

func (o *opGenerator) operandSetter(i int) method {
	p := o.Operands[i]
	m := method{name: "Set" + accessor(p.Name, p.Arity, valueSuffix), part: partName("operand", p.Name)}
	m.doc = "replaces " + m.part
	switch {
	case p.Segments != "":
		m.code = o.code("(lists [][]*ir.Value) {\nvalues, sizes := dialect.JoinLists(lists)\n"+
			"o.SetOperandGroup(%d, values...)\ndialect.Set(o.Operation, %d, sizes)\n}", i, o.attrIndex(p.Segments))
	case p.Arity == ir.Variadic:
		m.code = o.code("(values ...*ir.Value) { o.SetOperandGroup(%d, values...) }", i)
	case isFixed(o.Operands, i):
		m.code = o.code("(v *ir.Value) { o.SetOperand(%d, v) }", i)
	default:
		m.code = o.code("(v *ir.Value) { o.SetOperandGroup(%d, v) }", i)
	}
	if p.Arity == ir.Optional {
		m.doc += "; nil removes it"
	}
	return m
}

func (o *opGenerator) attrMethods(i int) []method {
	a := o.Attrs[i]
	name, part := accessor(a.Name, ir.Single, attrSuffix), partName("attribute", a.Name)
	getter := method{
		name, part, "returns " + part + ": " + a.Summary,
		o.code("() %s { return dialect.Get[%[1]s](o.Operation, %d) }", a.Type, i), true,
	}
	switch {
	case a.Unit:
		getter.doc = "reports whether the op has " + part
	case a.Optional && a.Default == "":
		getter.doc = "returns " + part + ", if the op has it: " + a.Summary
		getter.code = o.code("() (%s, bool) { return dialect.Lookup[%[1]s](o.Operation, %d) }", a.Type, i)
	}
	if o.holdsSizes(a) {
		return []method{getter}
	}
	return []method{getter, {"Set" + name, part, "sets " + part, o.code("(v %s) { dialect.Set(o.Operation, %d, v) }", a.Type, i), false}}
}

// tailGetter returns the getter of a "Region" or a "Successor".
func (o *opGenerator) tailGetter(kind, goType string, s suffix, p describe.Part, i int) method {
	part := partName(kind, p.Name)
	m := method{name: accessor(p.Name, p.Arity, s), part: part, doc: "returns " + part, adapts: kind == "Region"}
	if m.code = o.code("() "+goType+" { return o.%s(%d) }", kind, i); p.Arity == ir.Variadic {
		m.doc, m.code = "returns all of "+part, o.code("() []"+goType+" { return dialect.Tail(o.%s, %d, o.Num%[1]ss()) }", kind, i)
	}
	return m
}

func (o *opGenerator) successorSetter(p describe.Part, i int) method {
	name, part := "Set"+accessor(p.Name, p.Arity, successorSuffix), partName("successor", p.Name)
	if p.Arity == ir.Variadic {
		return method{name + "At", part, "replaces the i'th block of " + part, o.code("(i int, b *ir.Block) { o.SetSuccessor(%s, b) }", offset(i)), false}
	}
	return method{name, part, "replaces " + part, o.code("(b *ir.Block) { o.SetSuccessor(%d, b) }", i), false}
}

// offset spells the index of the i'th member of a group that begins at start.
func offset(start int) string { return strings.TrimPrefix(fmt.Sprint(start, "+i"), "0+") }
