package main

import (
	"errors"
	"flag"
	"fmt"
	"go/format"
	"go/token"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	_ "github.com/go-mlir/mlir/dialect/load" // sets outline.Read
	"github.com/go-mlir/mlir/internal/outline"
	"github.com/go-mlir/mlir/internal/tablegen"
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
	dialects, err := outline.Read(path)
	if err != nil {
		return err
	}
	found := slices.Sorted(maps.Keys(dialects))
	// A dump also has the types of the dialects that it refers to.
	if own := slices.DeleteFunc(slices.Clone(found), func(d string) bool {
		return dialects[d].Ops == nil
	}); len(own) > 0 {
		found = own
	}
	if name == "" && len(found) == 1 {
		name = found[0]
	}
	if dialects[name] == nil {
		return fmt.Errorf("expected the ops of one dialect; name one of those found: %q", found)
	}
	if pkg == "" {
		pkg = name
	}
	if !token.IsIdentifier(pkg) {
		return fmt.Errorf("%q cannot name a Go package; give another with -package", pkg)
	}
	im := &importer{
		dialect: name, taken: map[string]bool{"Dialect": true}, imports: map[string]bool{"dialect": true},
		nodes: map[string]goNode{}, records: map[*tablegen.Record]goNode{},
	}
	code, err := im.file(pkg, dialects[name])
	if err != nil {
		return err
	}
	if _, err = stdout.Write(code); err == nil {
		_, err = io.WriteString(stderr, im.todo.String())
	}
	return err
}

// An importer writes as Go what dialect/load has read. All that it cannot say goes in notes.
type importer struct {
	dialect    string
	taken      map[string]bool // Go names
	imports    map[string]bool
	nodes      map[string]goNode           // by "!d.type" or "#d.attr"
	records    map[*tablegen.Record]goNode // those of types and enums
	defs       []string
	notes      []string // on the declaration under way
	body, todo strings.Builder
}

func (im *importer) file(pkg string, d *outline.Dialect) ([]byte, error) {
	variables := make([]string, len(d.Ops))
	for i, op := range d.Ops {
		name := exported(op.Text("opName"))
		variables[i] = im.fresh(unexported(name) + "Def")
		for _, suffix := range []string{"", "Op", "Adaptor", "Options"} { // for ops.gen.go
			im.taken[name+suffix] = true
		}
	}
	for _, n := range d.Nodes {
		im.node(n)
	}
	for i, op := range d.Ops {
		im.op(op, variables[i])
	}
	var imports, defs string
	for _, name := range slices.Sorted(maps.Keys(im.imports)) {
		imports += strconv.Quote(module+name) + "\n"
	}
	if len(im.defs) > 0 {
		defs = "\n&" + strings.Join(im.defs, ",\n&") + ",\n"
	}
	return format.Source(fmt.Appendf(nil, "package %s\n\nimport (\n%s)\n\nvar defs = []dialect.Def{%s}\n%s",
		pkg, imports, defs, &im.body))
}

// fresh returns a Go name that nothing else has.
func (im *importer) fresh(name string) string {
	for im.taken[name] {
		name += "_"
	}
	im.taken[name] = true
	return name
}

// use imports the package of a qualified name, and returns the name.
func (im *importer) use(name string) string {
	pkg, _, _ := strings.Cut(name, ".")
	im.imports[pkg] = true
	return name
}

func (im *importer) printf(format string, args ...any) { fmt.Fprintf(&im.body, format, args...) }

func (im *importer) note(format string, args ...any) {
	im.notes = append(im.notes, oneLine(fmt.Sprintf(format, args...)))
}

// flush starts a declaration with the notes on it.
func (im *importer) flush(owner string) {
	im.printf("\n")
	for _, note := range im.notes {
		im.printf("// TODO: %s\n", note)
		fmt.Fprintf(&im.todo, "%s: %s\n", oneLine(owner), note)
	}
	im.notes = nil
}

// textField returns a line of a struct literal, or nothing for empty text.
func textField(name, text string) string {
	if text == "" {
		return ""
	}
	return fmt.Sprintf("%s: %q,\n", name, text)
}

// listField does the same for a list.
func listField(name, goType string, items []string) string {
	if len(items) == 0 {
		return ""
	}
	return fmt.Sprintf("%s: %s{%s},\n", name, goType, strings.Join(items, ", "))
}

// formatText puts an assembly format on one line.
func formatText(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimSpace(line))
	}
	return strings.TrimSpace(strings.Join(lines, " "))
}
