package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/cmd/gomlir-gen/internal/describe"
	"github.com/go-mlir/mlir/ir"
)

// A signature gathers a builder's parameters, and keeps their names apart.
type signature struct {
	*generator
	names, goTypes []string
	taken          []string
}

// fresh returns a new local name, like the given one.
func (s *signature) fresh(name string, arity ir.Arity, kind suffix) string {
	isUsed := func(name string) bool {
		return isTaken(name) || slices.Contains(s.taken, name) || name == s.imports[dialectPath] ||
			name == "dialect" || name == "types" || name == "attrs"
	}
	if isUsed(name) {
		name = kind.add(name, arity)
	}
	for base, n := name, 2; isUsed(name); n++ {
		name = base + strconv.Itoa(n)
	}
	s.taken = append(s.taken, name)
	return name
}

// add appends a parameter, a slice if it is variadic, and returns its name.
func (s *signature) add(name, goType string, arity ir.Arity, kind suffix) string {
	if name = s.fresh(name, arity, kind); arity == ir.Variadic {
		goType = "[]" + goType
	}
	s.names, s.goTypes = append(s.names, name), append(s.goTypes, goType)
	return name
}

func (s *signature) String() string {
	var out strings.Builder
	for i, name := range s.names {
		if out.WriteString(name); i+1 == len(s.names) || s.goTypes[i+1] != s.goTypes[i] {
			out.WriteString(" " + s.goTypes[i])
		}
		out.WriteString(", ")
	}
	return out.String()
}

func spread(name string, arity ir.Arity) string {
	if arity == ir.Variadic {
		return name + "..."
	}
	return name
}

func hasOneResult(op *describe.Op) bool {
	return len(op.Results) == 1 && op.Results[0].Arity == ir.Single
}

func isRequired(a describe.Attr) bool { return !a.Optional && a.Default == "" }

func (o *opGenerator) writeBuilder() {
	if o.pkg.has(o.builder) {
		return
	}
	sig := &signature{generator: o.generator, taken: []string{o.view}}
	steps, nilable := o.stateSteps(sig)
	var bodies []string
	for i, r := range o.Regions {
		name := sig.add(unexported(r.Name), o.qualify("func(args []*ir.Value)"), r.Arity, regionSuffix)
		add, fill := "s.AddRegion()", fmt.Sprintf("b.Body(op.Region(%d), %s)", i, name)
		if r.Arity == ir.Variadic {
			add = fmt.Sprintf("for range %s {\n%s\n}", name, add)
			fill = fmt.Sprintf("for i := range %s {\nb.Body(op.Region(%s), %[1]s[i])\n}", name, offset(i))
		}
		steps, bodies = append(steps, add), append(bodies, fill)
	}
	op := "b.Finish(s, opts...)"
	if len(bodies) > 0 {
		steps, op = slices.Concat(steps, []string{"op := " + op}, bodies), "op"
	}
	resultType, result, doc := o.view, o.view+"{Operation: "+op+"}", "."
	if hasOneResult(o.Op) {
		resultType, result, doc = o.qualify("*ir.Value"), op+".Result(0)", ", and returns its result."
	}
	if summary := sentence(o.Summary); summary != "" {
		doc += " " + capitalized(summary)
	}
	var usage string
	if len(o.optionalAttrs()) > 0 {
		usage += " The builder accepts [" + o.options + "]."
	}
	if len(nilable) > 0 {
		usage += " To leave out " + strings.Join(nilable, " or ") + ", pass nil."
	}
	if len(o.Regions) > 0 && implicitTerminator(o.Op) != "" {
		usage += " If a body has no terminator, the builder adds one without operands."
	}
	o.printf("\n%s%s", wrapComment(o.builder+" builds ["+o.view+"]"+doc), o.docs.comment(o.Op))
	if usage != "" {
		o.printf("//\n%s", wrapComment(usage))
	}
	o.printf("func %s(b %s, %vopts ...%s) %s {\n", o.builder, o.qualify("*ir.Builder"), sig, o.qualify("ir.BuildOption"), resultType)
	o.printf("s := b.Start(%q)\n%s\n}\n", o.Name, strings.Join(append(steps, "return "+result), "\n"))
}

// stateSteps adds the parameters that come before the bodies. It returns the
// statements that put them in the state, and the parameters that may be nil.
func (o *opGenerator) stateSteps(sig *signature) (steps, nilable []string) {
	step := func(template string, args ...any) { steps = append(steps, o.code(template, args...)()) }
	param := func(name, goType string, arity ir.Arity, kind suffix) string {
		if name = sig.add(name, goType, arity, kind); arity == ir.Optional {
			nilable = append(nilable, name)
		}
		return name
	}
	if slices.ContainsFunc(o.Attrs, isRequired) {
		o.use(dialectPath) // so that no parameter hides it
	}
	if o.InfersResults {
		step("s.InferResultTypes = true")
	} else {
		for _, p := range o.Results {
			name := param(typeSuffix.add(unexported(p.Name), p.Arity), o.use(typesPath)+".Type", p.Arity, suffix{})
			step("s.AddResultGroup(%s)", spread(name, p.Arity))
		}
	}
	for _, p := range o.Operands {
		if p.Segments == "" {
			step("s.AddOperandGroup(%s)", spread(param(unexported(p.Name), o.qualify("*ir.Value"), p.Arity, valueSuffix), p.Arity))
			continue
		}
		lists := param(unexported(p.Name), o.qualify("[]*ir.Value"), p.Arity, valueSuffix)
		values, sizes := sig.fresh(lists+"Flat", ir.Single, suffix{}), sig.fresh(lists+"Sizes", ir.Single, suffix{})
		step("%s, %s := dialect.JoinLists(%s)", values, sizes, lists)
		step("s.AddOperandGroup(%s...)\ndialect.Put(s, %d, %s)", values, o.attrIndex(p.Segments), sizes)
	}
	for i, a := range o.Attrs {
		if isRequired(a) && !o.holdsSizes(a) {
			step("dialect.Put(s, %d, %s)", i, param(unexported(a.Name), o.goType(a.Type), ir.Single, attrSuffix))
		}
	}
	for _, p := range o.Successors {
		name := param(unexported(p.Name), o.qualify("*ir.Block"), p.Arity, successorSuffix)
		step("s.Successors = append(s.Successors, %s)", spread(name, p.Arity))
	}
	return steps, nilable
}

// optionalAttrs returns the indices of the attributes that go in the options.
func (o *opGenerator) optionalAttrs() (list []int) {
	for i, a := range o.Attrs {
		if !isRequired(a) && !o.holdsSizes(a) {
			list = append(list, i)
		}
	}
	return list
}

func (o *opGenerator) writeOptions() {
	if len(o.optionalAttrs()) == 0 || o.pkg.has(o.options) {
		return
	}
	var apply []func() string
	o.printf("\n// %s has the attributes that [%s] may leave out. A zero field is not set.\n", o.options, o.builder)
	o.printf("type %s struct {\n_ [0]func()\n", o.options)
	for _, i := range o.optionalAttrs() {
		a := o.Attrs[i]
		name, goType := exported(a.Name), o.goType(a.Type)
		if name == "Apply" {
			name += attrSuffix.one
		}
		if !o.claim(o.options+"."+name, partName("attribute", a.Name), "rename one, or write the type by hand") {
			continue
		}
		value, isSet := "o."+name, "o."+name+" != "+cmp.Or(a.Unset, "nil")
		switch a.Unset {
		case "":
			goType, value = "*"+goType, "*"+value
		case "{}":
			isSet = fmt.Sprintf("%s != (%s{})", value, goType)
		case "false":
			isSet = value
		}
		if o.printf("%s %s", name, goType); a.Default != "" {
			o.printf(" // by default %s", oneLine(a.Default))
		}
		o.printf("\n")
		apply = append(apply, o.code("if %s {\ndialect.Put(s, %d, %s)\n}\n", isSet, i, value))
	}
	o.printf("}\n")
	if !o.pkg.has(o.options + ".Apply") {
		o.printf("\n// Apply makes the options an [ir.BuildOption].\nfunc (o %s) Apply(s %s) {\n", o.options, o.qualify("*ir.OperationState"))
		o.printf("if !s.Expect(%q) {\nreturn\n}\n", o.Name)
		for _, step := range apply {
			o.printf("%s", step())
		}
		o.printf("}\n")
	}
}
