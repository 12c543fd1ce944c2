package mlirtest

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-mlir/mlir/opt"
)

// Run runs the RUN lines of each .mlir file in or under dir, in process, as
// parallel subtests. It leaves out folders named Inputs.
//
//	// RUN: toy-opt %s --canonicalize --split-input-file | FileCheck %s
//
// The commands are FileCheck, diff and the tools, by their names; mlir-opt stands
// for the first tool. A line may use quotes, not, |, &&, <, >, 2> and 2>&1, and
// go on in the next after a backslash. %s is the file, %S its folder and %t a
// temporary file. DEFINE, REDEFINE, "XFAIL: *" and "END." work as in LLVM's lit. Its
// other keywords, such as REQUIRES, fail the test.
//
// A line may also call mlir-runner, or mlir-cpu-runner, which interprets IR of the first
// tool's dialects. It takes -e and -entry-point-result, and ignores -shared-libs and -O3.
//
// A file fails if it checks nothing: it must use FileCheck, diff, not,
// --verify-diagnostics or --verify-roundtrip, or pipe output into a tool.
func Run(t *testing.T, dir string, tools ...opt.Tool) {
	t.Helper()
	found := false
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == "Inputs":
			return fs.SkipDir
		case entry.IsDir() || filepath.Ext(path) != ".mlir":
			return nil
		}
		name, err := filepath.Rel(dir, path)
		found = true
		t.Run(filepath.ToSlash(name), func(t *testing.T) {
			t.Parallel()
			RunFile(t, path, tools...)
		})
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	if !found {
		t.Fatalf("there is no .mlir file under %s", dir)
	}
}

// RunFile is like [Run] for one file, with no subtest.
func RunFile(tb testing.TB, path string, tools ...opt.Tool) {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	s, err := parseScript(path, clean(data))
	if err != nil {
		tb.Fatal(err)
	}
	dir := filepath.Dir(path)
	sh := &shell{tools: tools, expand: strings.NewReplacer(
		"%%", "%", "%s", path, "%S", dir, "%p", dir, "%t", filepath.Join(tb.TempDir(), "tmp"))}
	for _, line := range s.lines {
		failure, err := sh.run(tb.Context(), line.text)
		if err == nil && failure != nil && s.mustFail != "" {
			return
		}
		if err := errors.Join(failure, err); err != nil {
			tb.Fatalf("%s: RUN: %s\n%v", line.place, line.text, err)
		}
	}
	if s.mustFail != "" {
		tb.Fatalf("%s: XFAIL expects a RUN line to fail, but all passed", s.mustFail)
	}
	if !sh.checked {
		tb.Fatalf("%s checks nothing; give it a RUN line with FileCheck, --verify-diagnostics or --verify-roundtrip", path)
	}
}
