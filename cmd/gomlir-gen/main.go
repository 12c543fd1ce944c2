// Gomlir-gen writes the typed views, builders and adaptors of a dialect.
//
// Usage:
//
//	go tool gomlir-gen [-check] [-doc file] [-adaptors used] [-views out] [directory]
//	go tool gomlir-gen [-check] -pages out [directory...]
//	go tool gomlir-gen import [-dialect name] [-package name] file.json > decl.go
//
// It runs the package's decl*.go files alone, so they must name nothing in its
// other files, reads their
//
//	var defs []dialect.Def
//
// and writes ops.gen.go. With -doc it also writes a Markdown reference page.
// With -check it writes nothing, and fails if a file is stale. Add the tool to
// a module with
//
//	go mod edit -tool github.com/go-mlir/mlir/cmd/gomlir-gen
//
// or, in a module that depends on a checkout, with "go mod edit -tool" and the
// same path. Then put a go:generate line for it in the package.
//
// With -pages it writes only reference pages: out/NAME.md for each dialect
// that is declared in a subdirectory of one of the directories.
//
// # Documenting ops
//
// A builder's comment and an op's reference entry have its summary and its assembly
// format. A file named ops.doc.txt beside the declarations can add an example and notes:
//
//	== toy.repeat (%count: index)
//		toy.repeat %count {
//		  toy.done
//		}
//	The body takes no arguments, and ends in toy.done.
//
// A heading names the op. It may list, in parentheses, the values that the example uses,
// so that a test can parse it. Indented lines are the example, which takes the format's
// place in the comment. Other lines are notes, with a blank line between paragraphs.
// Text above the first heading is ignored. An op without notes gets what its traits
// tell of its bodies.
//
// # Building less
//
// Each view and adaptor adds to the time that a build takes. With
// "-adaptors used" an op gets an adaptor only if the module's code names it.
//
// With -views a dialect is two packages. The core, where the declarations and
// hooks are, gets only the views, builders, options and adaptors that the module's
// code names through it. The package in the directory out gets all of them, and an
// alias or a forwarding function for each name that the core exports, unless its
// comment has the line "//gomlir:core". A program that only reads, transforms and
// prints the dialect imports the core, and so never compiles the rest.
//
// With either flag, run the generator again after naming something new.
//
// # Importing from TableGen
//
// Import turns the output of "llvm-tblgen --dump-json" into declarations of ops,
// types, attributes and enums, for a person to keep and finish. What needs
// handwritten code is listed on standard error, and in TODO comments.
//
// # What an op gets
//
// The op "toy.push" gets the view PushOp, the adaptor PushAdaptor, the builder
// Push and, if it has attributes that may be left out, PushOptions. An OpDef's
// GoName replaces "Push". Each enum's Go type gets a String method.
//
// A builder takes the result types unless all can be inferred, then operands,
// required attributes, successors, bodies and options. An optional operand or
// result type may be nil. In the options a zero field is not given; a field is
// a pointer where zero would mean something else than leaving it out.
//
// A view has these methods for a part named "items", and an adaptor has the
// getters of operands, attributes and regions:
//
//	operand, result        Items() *ir.Value, nil if absent
//	  variadic             Items() iter.Seq[*ir.Value], ItemsRange() ir.Range
//	  variadic of variadic also ItemsLists() []ir.Range
//	attribute              Items() T, or (T, bool) if it may have no value
//	region                 Items() *ir.Region, a slice if variadic
//	successor              Items() *ir.Block, a slice if variadic
//
// Operands, attributes and successors also have SetItems, or SetItemsAt for one
// of many successors. A name that ir.Operation has takes a suffix by kind:
// SourceValue, OperandValues, NameAttr, RegionBody, SuccessorBlock.
//
// A function, type or method that the package already has is left out, so a
// handwritten builder or accessor stands in for the generated one.
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/signal"
	"path/filepath"
	"slices"

	"github.com/go-mlir/mlir/internal/safefile"
)

const outputName = "ops.gen.go"

func main() {
	if len(os.Args) > 1 && os.Args[1] == "import" {
		os.Exit(runImport(os.Args[2:], os.Stdout, os.Stderr))
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	status := run(ctx, os.Args[1:], os.Stderr)
	stop()
	os.Exit(status)
}

func run(ctx context.Context, args []string, stderr io.Writer) (status int) {
	flags := flag.NewFlagSet("gomlir-gen", flag.ContinueOnError)
	check := flags.Bool("check", false, "write nothing, and fail if a file is stale")
	doc := flags.String("doc", "", "also write a Markdown reference page to `file`")
	pages := flags.String("pages", "", "write only a reference page for each subdirectory's dialect, into `directory`")
	views := flags.String("views", "",
		"keep what the module does not name out of this package, and write the whole API to `directory`")
	adaptors := flags.String("adaptors", "all",
		"which ops get an adaptor: `all`, or used for those that the module names")
	flags.SetOutput(stderr)
	flags.Usage = func() {
		_, _ = fmt.Fprintf(stderr,
			"usage: gomlir-gen [flags] [directory]\n       gomlir-gen import -help\nWrites %s from a package's "+
				"decl*.go files.\n", outputName)
		flags.PrintDefaults()
	}
	switch err := flags.Parse(args); {
	case errors.Is(err, flag.ErrHelp):
		return 0
	case err != nil:
		return 2
	case flags.NArg() > 1 && *pages == "", *doc+*views != "" && *pages != "", *adaptors != "all" && *adaptors != "used":
		flags.Usage()
		return 2
	}
	err := error(nil)
	for i := 0; err == nil && i < max(1, flags.NArg()); i++ {
		if dir := filepath.Clean(flags.Arg(i)); *pages != "" {
			err = generatePages(ctx, dir, *pages, *check)
		} else {
			err = job{doc: *doc, views: *views, usedAdaptors: *adaptors == "used", check: *check}.generate(ctx, dir)
		}
	}
	if err != nil {
		_, _ = fmt.Fprintln(stderr, "gomlir-gen:", err)
		return 1
	}
	return 0
}

// A job is what the flags ask for.
type job struct {
	doc, views          string
	usedAdaptors, check bool
}

func (j job) generate(ctx context.Context, dir string) error {
	pkg, err := readPackage(dir)
	if err != nil {
		return err
	}
	d, err := pkg.runDecls(ctx)
	if err != nil {
		return err
	}
	s := split{usedAdaptors: j.usedAdaptors}
	if j.views != "" {
		if s.views, err = readViewsPackage(j.views, pkg); err != nil {
			return err
		}
	}
	if s.views != nil || s.usedAdaptors {
		if s.named, err = pkg.namesInUse(ctx); err != nil {
			return err
		}
	}
	files, err := s.goFiles(pkg, d)
	if err != nil {
		return err
	}
	if j.doc != "" {
		files[j.doc] = referencePage(d, pkg.docs)
	}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		err = errors.Join(err, update(path, files[path], j.check))
	}
	return err
}

func generatePages(ctx context.Context, parent, out string, check bool) error {
	decls, err := fs.Glob(os.DirFS(parent), "*/decl*.go")
	if err != nil || len(decls) == 0 {
		return fmt.Errorf("expected a subdirectory of %s with decl*.go files", parent)
	}
	for i := range decls {
		decls[i] = filepath.Join(parent, filepath.Dir(decls[i]))
	}
	for _, dir := range slices.Compact(decls) {
		pkg, err := readPackage(dir)
		if err != nil {
			return err
		}
		d, err := pkg.runDecls(ctx)
		if err == nil {
			err = update(filepath.Join(out, d.Name+".md"), referencePage(d, pkg.docs), check)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", dir, err)
		}
	}
	return nil
}

func update(path string, content []byte, check bool) error {
	// A checkout may have changed the line ends.
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(bytes.ReplaceAll(old, []byte("\r\n"), []byte("\n")), content) {
		return nil
	}
	if check {
		return fmt.Errorf("%s is stale; run go generate", path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	f := safefile.New(path)
	f.DiscardOnSignal()
	defer f.Discard()
	if _, err := f.Write(content); err != nil {
		return err
	}
	return f.Commit()
}
