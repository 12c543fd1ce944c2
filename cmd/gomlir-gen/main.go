// Gomlir-gen writes the typed views, builders and adaptors of a dialect.
//
// Usage:
//
//	go tool gomlir-gen [-check] [-doc file] [directory]
//	go tool gomlir-gen [-check] -pages out [directory]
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
// that is declared in a subdirectory of the directory.
//
// # Importing from TableGen
//
// Import turns the output of "llvm-tblgen --dump-json" into declarations for a
// person to keep and finish. What needs handwritten code is listed on standard
// error, and in TODO comments.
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
	flags.SetOutput(stderr)
	flags.Usage = func() {
		_, _ = fmt.Fprintf(stderr, "usage: gomlir-gen [-check] [-doc file | -pages out] [directory]\n       gomlir-gen import -help\nWrites %s from a package's decl*.go files.\n", outputName)
		flags.PrintDefaults()
	}
	switch err := flags.Parse(args); {
	case errors.Is(err, flag.ErrHelp):
		return 0
	case err != nil:
		return 2
	case flags.NArg() > 1, *doc != "" && *pages != "":
		flags.Usage()
		return 2
	}
	write, out := generate, *doc
	if *pages != "" {
		write, out = generatePages, *pages
	}
	if err := write(ctx, filepath.Clean(flags.Arg(0)), out, *check); err != nil {
		_, _ = fmt.Fprintln(stderr, "gomlir-gen:", err)
		return 1
	}
	return 0
}

func generate(ctx context.Context, dir, doc string, check bool) error {
	pkg, err := readPackage(dir)
	if err != nil {
		return err
	}
	d, err := pkg.runDecls(ctx)
	if err != nil {
		return err
	}
	code, err := goFile(pkg, d)
	if err != nil {
		return err
	}
	if err := update(filepath.Join(dir, outputName), code, check); err != nil || doc == "" {
		return err
	}
	return update(doc, referencePage(d), check)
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
			err = update(filepath.Join(out, d.Name+".md"), referencePage(d), check)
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
