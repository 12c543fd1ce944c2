package main

import (
	"errors"
	"flag"
	"fmt"
	"go/format"
	"go/token"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/internal/tablegen"
	"github.com/go-mlir/mlir/ir"
)

func runImport(args []string, stdout, stderr io.Writer) (status int) {
	flags := flag.NewFlagSet("gomlir-gen import", flag.ContinueOnError)
	name := flags.String("dialect", "", "the dialect to import, if the file has ops of several")
	pkg := flags.String("package", "", "the Go package's `name` (default: the dialect's)")
	flags.SetOutput(stderr)
	flags.Usage = func() {
		_, _ = fmt.Fprintln(stderr, "usage: gomlir-gen import [-dialect name] [-package name] file.json > decl.go")
		flags.PrintDefaults()
	}
	switch err := flags.Parse(args); {
	case errors.Is(err, flag.ErrHelp):
		return 0
	case err != nil:
		return 2
	case flags.NArg() != 1:
		flags.Usage()
		return 2
	}
	if err := importFile(flags.Arg(0), *name, *pkg, stdout, stderr); err != nil {
		_, _ = fmt.Fprintf(stderr, "gomlir-gen: %s: %v\n", flags.Arg(0), err)
		return 1
	}
	return 0
}

func importFile(path, name, pkg string, stdout, stderr io.Writer) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	ops, err := tablegen.Read(data, name)
	if err != nil {
		return err
	}
	if name = ops[0].Ref("opDialect").Text("name"); pkg == "" {
		pkg = name
	}
	if !token.IsIdentifier(pkg) {
		return fmt.Errorf("%q cannot name a Go package; give another with -package", pkg)
	}
	var vars []string
	var body, todo strings.Builder
	usesIR := false
	for _, op := range ops {
		variable := unexported(exported(op.Text("opName"))) + "Def"
		for slices.Contains(vars, "&"+variable) {
			variable += "_"
		}
		vars = append(vars, "&"+variable)
		im := importer{op: op}
		fields := im.fields()
		usesIR = usesIR || slices.ContainsFunc(im.traits, func(t string) bool { return strings.HasPrefix(t, "ir.") })
		body.WriteString("\n")
		for _, note := range im.notes {
			fmt.Fprintf(&body, "// TODO: %s\n", oneLine(note))
			fmt.Fprintf(&todo, "%s: %s\n", op.Name, oneLine(note))
		}
		fmt.Fprintf(&body, "var %s = dialect.OpDef{\n%s}\n", variable, fields)
	}
	imports := `"github.com/go-mlir/mlir/dialect"`
	if usesIR {
		imports += "\n" + `"github.com/go-mlir/mlir/ir"`
	}
	code, err := format.Source(fmt.Appendf(nil, "package %s\n\nimport (\n%s\n)\n\nvar defs = []dialect.Def{\n%s,\n}\n%s",
		pkg, imports, strings.Join(vars, ",\n"), &body))
	if err != nil {
		return err
	}
	if _, err = stdout.Write(code); err == nil {
		_, err = io.WriteString(stderr, todo.String())
	}
	return err
}

// An importer writes one op's declaration. All that it cannot say goes in notes.
type importer struct {
	op     tablegen.Op
	traits []string
	notes  []string
	// inexact says that the format may rely on something that was left out.
	inexact bool
}

func (im *importer) note(format string, args ...any) {
	im.notes = append(im.notes, fmt.Sprintf(format, args...))
}

func (im *importer) fields() string {
	var b strings.Builder
	op := im.op
	fmt.Fprintf(&b, "Name: %q,\n", op.Name)
	if summary := op.Text("summary"); summary != "" {
		fmt.Fprintf(&b, "Summary: %q,\n", summary)
	}
	list := func(field, kind string, items []string) {
		if len(items) > 0 {
			fmt.Fprintf(&b, "%s: dialect.%s{%s},\n", field, kind, strings.Join(items, ", "))
		}
	}
	parts := func(field, kind, what string, parts []tablegen.Part, write func(tablegen.Part) string) {
		var items []string
		for i, p := range parts {
			if p.Name == "" {
				p.Name = what + strconv.Itoa(i)
			}
			items = append(items, write(p))
		}
		list(field, kind, items)
	}
	parts("Operands", "Values", "operand", op.Operands, im.value)
	parts("Attrs", "Attrs", "attr", op.Attrs, im.attr)
	parts("Results", "Values", "result", op.Results, im.value)
	parts("Regions", "Regions", "region", op.Regions, im.region)
	parts("Successors", "Successors", "successor", op.Successors, im.successor)
	for _, t := range op.Traits {
		im.trait(t)
	}
	list("Traits", "Traits", im.traits)
	for _, code := range handwritten {
		if op.Int(code.field) != 0 || op.Text(code.field) != "" {
			im.note("write %s", code.what)
		}
	}
	if text := op.Text("assemblyFormat"); im.inexact && text != "" || strings.Contains(text, "custom<") || strings.Contains(text, "prop-dict") {
		im.note("once its traits, kinds and directives are there, add Format: %q", text)
	} else if text != "" {
		fmt.Fprintf(&b, "Format: %q,\n", text)
	}
	return b.String()
}

var arityMethods = map[ir.Arity]string{ir.Optional: "Optional", ir.Variadic: "Variadic"}

func declare(kind string, p tablegen.Part) string {
	method, ok := arityMethods[p.Arity]
	if !ok {
		method = "Named"
	}
	return fmt.Sprintf("%s.%s(%q)", kind, method, p.Name)
}

func (im *importer) value(p tablegen.Part) string {
	kind, ok := typeConstraints[p.Constraint.Name]
	if !ok {
		kind = "AnyType"
		im.note("constrain '%s' to %v", p.Name, p.Constraint)
		// Formats leave out a type that is fixed, and shorten a dialect's own.
		im.inexact = im.inexact || p.Constraint.Text("builderCall") != "" || p.Constraint.Is("TypeDef")
	}
	text := declare("dialect."+kind, p)
	if p.Segments != "" {
		text = fmt.Sprintf("dialect.%s.VariadicOfVariadic(%q, %q)", kind, p.Name, p.Segments)
	}
	var effects []string
	for _, d := range p.Decorators {
		if effect := im.effect(d, "'"+p.Name+"'"); effect != "" {
			effects = append(effects, effect)
		}
	}
	if len(effects) > 0 {
		text += ".With(" + strings.Join(effects, ", ") + ")"
	}
	return text
}

func (im *importer) effect(d *tablegen.Record, on string) string {
	name := d.Text("effect")
	kind, ok := strings.CutPrefix(name, "::mlir::MemoryEffects::")
	if !ok {
		im.note("give %s the effect %v %s", on, d, name)
		return ""
	}
	if resource := d.Text("resource"); !strings.HasSuffix(resource, "::DefaultResource") {
		im.note("the %s effect of %s is on the resource %s", kind, on, resource)
	}
	return "dialect." + kind
}

func (im *importer) attr(p tablegen.Part) string {
	kind, ok := attrKinds[p.Constraint.Name]
	if !ok {
		kind, im.inexact = "AnyAttr", true
		im.note("constrain '%s' to %v", p.Name, p.Constraint)
	}
	if p.Default != "" && kind != "UnitAttr" {
		im.note("give '%s' the default %s", p.Name, p.Default)
		p.Arity, im.inexact = ir.Optional, true
	}
	for _, d := range p.Decorators {
		im.note("give '%s' the effect %v", p.Name, d)
	}
	return declare("dialect."+kind, p)
}

func (im *importer) region(p tablegen.Part) string {
	summary, _ := strings.CutPrefix(p.Constraint.Text("summary"), "variadic of ")
	kind, ok := regionKinds[summary]
	if !ok {
		kind = "AnyRegion"
		im.note("constrain '%s' to %v", p.Name, p.Constraint)
	}
	return declare("dialect."+kind, p)
}

func (im *importer) successor(p tablegen.Part) string {
	if !strings.HasSuffix(p.Constraint.Text("summary"), "any successor") {
		im.note("constrain '%s' to %v", p.Name, p.Constraint)
	}
	if p.Arity == ir.Variadic {
		return fmt.Sprintf("{Name: %q, Variadic: true}", p.Name)
	}
	return fmt.Sprintf("{Name: %q}", p.Name)
}

func (im *importer) trait(t *tablegen.Record) {
	call := func(name string, args ...string) string {
		return "dialect." + name + "(" + strings.Join(args, ", ") + ")"
	}
	var text string
	switch {
	case t.Name == "ConditionallySpeculatable" && slices.ContainsFunc(im.op.Traits, func(other *tablegen.Record) bool {
		return strings.HasSuffix(other.Name, "SpeculatableImplTrait")
	}):
		return // the other trait implements it
	case plainTraits[t.Name] != "":
		text = plainTraits[t.Name]
	case t.Is("AllTypesMatch"):
		names := t.Strings("values")
		for i := range names {
			names[i] = strconv.Quote(names[i])
		}
		text = call("AllTypesMatch", names...)
	case t.Is("MemoryEffects") && len(t.Refs("effects")) == 0:
		text = "dialect.NoMemoryEffect"
	case t.Is("MemoryEffects"):
		var effects []string
		for _, d := range t.Refs("effects") {
			if effect := im.effect(d, "the op"); effect != "" {
				effects = append(effects, effect)
			}
		}
		text = call("Effects", effects...)
	default:
		im.note("implement %v %s", t, t.Text("params"))
		im.inexact = im.inexact || t.Is("TypesMatchWith") || strings.HasPrefix(t.Text("cppInterfaceName"), "InferType") ||
			strings.HasPrefix(t.Text("trait"), "SingleBlockImplicitTerminator") || t.Name == "FirstAttrDerivedResultType"
		return
	}
	if !slices.Contains(im.traits, text) {
		im.traits = append(im.traits, text)
	}
}
