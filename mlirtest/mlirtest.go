// Package mlirtest tests dialects and passes with go test alone: it needs no lit
// and no FileCheck.
//
// [Check], [SameBehavior], [Golden], [Diagnostics] and [RoundTrip] take IR as a
// string, and [Run] takes a folder of upstream-style test files. All turn on the checks of
// [rewrite.Options], so a faulty pattern fails the test by name. [CompareIR]
// serves go-cmp, and [Shrink] makes a failing module small.
package mlirtest

import (
	"context"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/internal/expected"
	"github.com/go-mlir/mlir/internal/filecheck"
	"github.com/go-mlir/mlir/internal/split"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/rewrite"
)

// Options says how a test's IR is read, changed and printed.
type Options struct {
	_ [0]func()
	// Context has the dialects. It is required.
	Context  *ir.Context
	Pipeline pass.Pipeline
	// Print says how the result is printed. Its KeepNames goes for the parser too.
	Print asmprinter.Options
	// Prefixes lists the prefixes that [Check] looks for. The default is CHECK.
	Prefixes []string
	// Compare says how [SameBehavior] makes up inputs.
	Compare interp.CompareOptions
}

// Check runs the pipeline on source, and matches the printed result against the
// CHECK lines in source, as FileCheck does. Source without any fails.
//
// Here and in [Golden], [Diagnostics] and [RoundTrip], each piece between
// "// -----" lines is a module of its own, and the diagnostics must be those that
// expected-error comments and their kin announce. If source is a raw string in
// the calling file, failures point at its lines there.
func Check(tb testing.TB, options Options, source string) {
	tb.Helper()
	in := locate(source)
	got := in.output(tb, options)
	if err := filecheck.Check(in.file, in.line, source, got, filecheck.Options{Prefixes: options.Prefixes}); err != nil {
		tb.Fatal(err)
	}
}

var update = flag.Bool("update", false, "rewrite the golden files of mlirtest")

// Golden runs the pipeline on source, and compares the printed result with the
// file at path. Under go test -update, a flag that this package declares, it
// writes the file instead.
func Golden(tb testing.TB, options Options, source, path string) {
	tb.Helper()
	got := locate(source).output(tb, options)
	if *update {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(got), 0o666)); err != nil {
			tb.Fatal(err)
		}
		return
	}
	want, err := os.ReadFile(path)
	if err != nil {
		tb.Fatalf("%v; go test -update writes the file", err)
	}
	if diff := cmp.Diff(strings.Split(clean(want), "\n"), strings.Split(got, "\n")); diff != "" {
		tb.Fatalf("%s differs (-file +result); go test -update rewrites it:\n%s", path, diff)
	}
}

// clean undoes what an editor may have done to a file.
func clean(file []byte) string {
	return strings.ReplaceAll(strings.TrimPrefix(string(file), "\uFEFF"), "\r\n", "\n")
}

// Diagnostics reads source and runs the pipeline, and checks that this gives the
// diagnostics that comments in source announce, and no others:
//
//	// expected-error@+1 {{part of the message}}
func Diagnostics(tb testing.TB, options Options, source string) {
	tb.Helper()
	locate(source).modules(tb, options)
}

// RoundTrip checks that source, after the pipeline, reads back the same from
// both its custom and its generic form.
func RoundTrip(tb testing.TB, options Options, source string) {
	tb.Helper()
	for _, module := range locate(source).modules(tb, options) {
		for _, generic := range []bool{false, true} {
			text := asmprinter.String(module, asmprinter.Options{Generic: generic})
			reread, err := parser.Parse(tb.Context(), options.Context, "<printed>", text, parser.Options{})
			if err != nil {
				tb.Fatalf("the printed form does not read back: %v\n%s", err, text)
			}
			// Text has the last word: a sum in an affine map may be regrouped unseen.
			if diff := cmp.Diff(lines(module), lines(reread)); diff != "" {
				tb.Fatalf("the printed form reads back as something else (-before +after):\n%s", diff)
			}
		}
	}
}

// An input is a test's IR, and where it starts.
type input struct {
	text, file string
	line       int
}

// locate finds text in the Go file that called its caller, nearest to the call.
func locate(text string) input {
	in := input{text, "<input>", 1}
	_, file, call, _ := runtime.Caller(2)
	if !filepath.IsAbs(file) { // under -trimpath; a test runs in its package's folder
		file = filepath.Base(file)
	}
	data, _ := os.ReadFile(file) // without the file, lines count from the start of text
	line, nearest := 1, -1
	parts := strings.Split(clean(data), "`"+text+"`")
	for _, before := range parts[:len(parts)-1] {
		line += strings.Count(before, "\n")
		if distance := max(line-call, call-line); nearest < 0 || distance < nearest {
			in.file, in.line, nearest = filepath.Base(file), line, distance
		}
		line += strings.Count(text, "\n")
	}
	return in
}

func (in input) output(tb testing.TB, options Options) string {
	tb.Helper()
	var texts []string
	for _, module := range in.modules(tb, options) {
		texts = append(texts, strings.TrimRight(asmprinter.String(module, options.Print), "\n")+"\n")
	}
	return strings.Join(texts, split.Marker+"\n")
}

// modules returns the pieces after the pipeline, but for those that fail as announced.
func (in input) modules(tb testing.TB, options Options) []*ir.Operation {
	tb.Helper()
	return in.changed(tb, options, options.Pipeline.Run)
}

// changed is like modules, with change in place of the pipeline.
func (in input) changed(tb testing.TB, options Options,
	change func(context.Context, *ir.Operation) error,
) (modules []*ir.Operation) {
	tb.Helper()
	if options.Context == nil {
		tb.Fatal("mlirtest: Options.Context is not set")
	}
	var failures []error
	for _, piece := range split.Pieces(in.text, split.Marker) {
		line := in.line + piece.Line - 1
		want, err := expected.Parse(in.file, piece.Text, line)
		if err != nil {
			tb.Fatal(err)
		}
		var mu sync.Mutex // a pass may emit from goroutines of its own
		ctx := ir.WithHandler(rewrite.WithOptions(tb.Context(), rewrite.Options{Check: true}), func(d *ir.Diagnostic) {
			mu.Lock()
			defer mu.Unlock()
			want.Observe(d)
		})
		module, err := parser.Parse(ctx, options.Context, in.file, piece.Text, parser.Options{FirstLine: line, KeepNames: options.Print.KeepNames})
		if err == nil {
			err = change(ctx, module)
		}
		if err == nil {
			modules = append(modules, module)
		}
		for d := range ir.Diagnostics(err) {
			want.Observe(d)
		}
		failures = append(failures, want.Err())
	}
	if err := errors.Join(failures...); err != nil {
		tb.Fatal(err)
	}
	return modules
}
