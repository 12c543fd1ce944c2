package tests_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/internal/console"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

var lenient = mlir.NewContext(dialect.Unregistered)

// testSources returns the parts of every .mlir file here.
func testSources(tb testing.TB) (sources []string) {
	tb.Helper()
	paths, err := filepath.Glob("*/*.mlir")
	require.NoError(tb, err)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(tb, err)
		sources = append(sources, strings.Split(string(data), "// -----")...)
	}
	return sources
}

// smallModules makes a module of each top-level op of the valid sources, with the
// symbols that it needs.
func smallModules(ctx context.Context, sources []string) (modules []*ir.Operation) {
	for _, source := range sources {
		whole, err := parser.Parse(ctx, lenient, "seed", source, parser.Options{})
		if err != nil {
			continue
		}
		table, before := ir.NewSymbolTable(whole), len(modules)
		for op := range whole.Region(0).Ops() {
			needed := []*ir.Operation{op}
			for i := 0; i < len(needed); i++ {
				for inner := range ir.Preorder(needed[i]) {
					for ref := range ir.SymbolRefs(inner) {
						if target := table.Lookup(ref.Root()); target != nil && !slices.Contains(needed, target) {
							needed = append(needed, target)
						}
					}
				}
			}
			if _, named := ir.SymbolName(op); !named {
				continue
			}
			module := ir.CloneWithoutRegions(whole, new(ir.Mapping))
			body := module.Region(0).AddBlock()
			for _, op := range needed {
				op.Clone(new(ir.Mapping)).MoveTo(ir.AtEnd(body))
			}
			if ir.Verify(ctx, module) == nil {
				modules = append(modules, module)
			}
		}
		if len(modules) == before {
			modules = append(modules, whole)
		}
	}
	return modules
}

// readsBack checks that valid IR survives custom text, generic text and bytecode.
func readsBack(ctx context.Context, module *ir.Operation) error {
	for _, generic := range []bool{true, false} {
		options := asmprinter.Options{Generic: generic, DebugInfo: generic}
		var text strings.Builder
		if err := asmprinter.Print(&text, module, options); err != nil {
			return fmt.Errorf("printing: %w", err)
		}
		again, err := parser.Parse(ctx, lenient, "printed", text.String(), parser.Options{})
		if err != nil {
			return fmt.Errorf("reading back: %w", err)
		}
		// Custom syntax may leave out what is a default, so only its text must agree.
		if second := asmprinter.String(again, options); !sameText(text.String(), second) {
			return fmt.Errorf("the text changed from\n%s\nto\n%s", &text, second)
		}
	}
	var data strings.Builder
	if err := bytecode.Write(&data, module, bytecode.WriteOptions{}); err != nil {
		return fmt.Errorf("writing bytecode: %w", err)
	}
	again, err := bytecode.Read(ctx, lenient, "written", data.String(), bytecode.ReadOptions{})
	if err != nil {
		return fmt.Errorf("reading bytecode: %w", err)
	}
	// An attribute with two spellings may come back in the other, as llvm's overflow flags do.
	if a, b := (ir.Equivalence{}).Difference(module, again); a != nil && !sameText(module.String(), again.String()) {
		return fmt.Errorf("bytecode changed\n%v\nto\n%v", a, b)
	}
	return nil
}

var unstable = regexp.MustCompile(`affine.* [-+] |f80\b|f128\b`)

// sameText compares a and b up to the first line that changes as it does upstream:
// x + (y + z) in an affine expression is printed without brackets and simplified when
// read, which may rename later aliases, and a decimal float is read as an f64.
func sameText(a, b string) bool {
	lines, others := strings.Split(strings.TrimSpace(a), "\n"), strings.Split(strings.TrimSpace(b), "\n")
	for i, line := range lines[:min(len(lines), len(others))] {
		if line != others[i] {
			return unstable.MatchString(line)
		}
	}
	return len(lines) == len(others)
}

// fuzzedPipelines returns each pass alone, and the options and orders that reach more.
func fuzzedPipelines() []string {
	list := []string{
		"canonicalize{region-simplify=aggressive top-down=false}",
		"one-shot-bufferize{bufferize-function-boundaries allow-unknown-ops allow-return-allocs-from-loops},buffer-deallocation-pipeline",
		"one-shot-bufferize{copy-before-write unknown-type-conversion=identity-layout-map},convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-to-llvm",
		"buffer-results-to-out-params{modify-public-functions hoist-static-allocs hoist-dynamic-allocs}",
	}
	for _, p := range mlir.Passes() {
		if p.Name != "view-op-graph" { // which writes to standard error
			list = append(list, p.Name)
		}
	}
	return list
}

// survives runs a pipeline on a copy of module. A refusal is no fault.
func survives(ctx context.Context, module *ir.Operation, pipeline string) error {
	passes, err := bundledPasses.Parse(pipeline)
	if err != nil {
		return err
	}
	return panicIn(ctx, module, passes)
}

// panicIn returns the error that a panic in one of the passes is turned into.
func panicIn(ctx context.Context, module *ir.Operation, passes pass.Pipeline) error {
	ctx = console.WithStderr(ctx, io.Discard)
	if err := passes.Run(ctx, module.Clone(new(ir.Mapping))); err != nil && strings.Contains(err.Error(), "panicked") {
		return err
	}
	return nil
}

func TestFuzzersSeePanics(t *testing.T) {
	module, err := mlir.Parse(t.Context(), lenient, "func.func @f() { return }\nfunc.func @g() { return }")
	require.NoError(t, err)
	broken := pass.Func("broken", func(context.Context, *ir.Operation) error { panic("on purpose") })
	pattern := rewrite.NewPattern("broken", func(*rewrite.Rewriter, funcops.ReturnOp) error { panic("on purpose") })
	for _, p := range []pass.Pass{broken, pass.On[funcops.FuncOp](broken), pass.Func("greedy", rewrite.Greedy{Patterns: []rewrite.Pattern{pattern}}.Apply)} {
		require.ErrorContains(t, panicIn(t.Context(), module.Operation, pass.Pipeline{p}), "on purpose")
	}
	refusing := pass.Func("refusing", func(context.Context, *ir.Operation) error { return errors.New("no") })
	require.NoError(t, panicIn(t.Context(), module.Operation, pass.Pipeline{refusing}))
}

var bundledPasses = mlir.Passes()

func checkValid(t *testing.T, module *ir.Operation, pipelines []string) {
	t.Helper()
	ctx := ir.WithHandler(t.Context(), func(*ir.Diagnostic) {})
	err := readsBack(ctx, module)
	for _, pipeline := range pipelines {
		err = errors.Join(err, survives(ctx, module, pipeline))
	}
	if err != nil {
		t.Fatalf("%v\non\n%s", err, asmprinter.String(module, asmprinter.Options{Generic: true}))
	}
}

// mutant returns a copy of one of the modules, with those mutations that left it valid.
func (m *mutator) mutant(ctx context.Context, modules []*ir.Operation) *ir.Operation {
	module := pick(m, modules)
	for tries := 0; len(m.choices) > 0 && tries < 30; tries++ {
		next := module.Clone(new(ir.Mapping))
		if m.mutate(next); ir.Verify(ctx, next) == nil {
			module = next
		} else {
			_ = next.String() // invalid IR must print too
		}
	}
	return module
}

func FuzzMutatedIR(f *testing.F) {
	modules := smallModules(f.Context(), testSources(f))
	parts, pipelines := newStock(modules), fuzzedPipelines()
	random := rand.NewChaCha8([32]byte{})
	for range 40 {
		choices := make([]byte, 120)
		_, _ = random.Read(choices)
		f.Add(choices)
	}
	f.Fuzz(func(t *testing.T, choices []byte) {
		m := mutator{parts, choices}
		checkValid(t, m.mutant(t.Context(), modules), pipelines)
	})
}

func FuzzText(f *testing.F) {
	for _, module := range smallModules(f.Context(), testSources(f)) {
		if text := module.String(); len(text) < 1500 {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		module, err := parser.Parse(t.Context(), lenient, "in", text, parser.Options{KeepNames: len(text)%2 == 0})
		if err != nil {
			require.ErrorContains(t, err, "error: ")
			return
		}
		checkValid(t, module, []string{"canonicalize"})
	})
}

func FuzzTypesAndAttributes(f *testing.F) {
	seen := map[string]bool{}
	add := func(n types.Node) {
		// One of each spelling is enough, whatever its numbers.
		text := types.Sprint(n)
		if key := strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r < 'A' }), ""); !seen[key] && len(text) < 500 {
			seen[key] = true
			f.Add(text)
		}
	}
	for _, module := range smallModules(f.Context(), testSources(f)) {
		for op := range ir.Preorder(module) {
			for _, a := range op.Attrs() {
				if !isName(a) {
					add(a)
				}
			}
			for v := range op.Results() {
				add(v.Type())
			}
		}
	}
	f.Add(`loc(fused<"m">[callsite("a"("f":1:2) at "g":3:4 to 5:6), unknown])`)
	f.Fuzz(func(t *testing.T, text string) {
		// Every type is an attribute as well.
		a, err := parser.ParseAttribute(lenient, text)
		if err != nil {
			require.ErrorContains(t, err, "error: ")
			return
		}
		printed := types.Sprint(a)
		again, err := parser.ParseAttribute(lenient, printed)
		require.NoError(t, err, printed)
		require.True(t, sameText(printed, types.Sprint(again)), "%s became %v", printed, again)
	})
}

func isName(a types.Attribute) bool {
	s, ok := a.(attrs.StringAttr)
	return ok && len(s.Value()) > 2
}

func FuzzPipeline(f *testing.F) {
	for _, pipeline := range fuzzedPipelines() {
		f.Add(pipeline)
	}
	f.Add("builtin.module(inline{default-pipeline=cse op-pipelines=func.func(sccp) max-iterations=2},any(cse))")
	f.Add("one-shot-bufferize{dialect-filter=tensor,'scf' buffer-alignment=8 analysis-heuristic=top-down}")
	module, err := mlir.Parse(f.Context(), lenient, `func.func @f(%t: tensor<2xf32>, %x: f32, %i: index) -> tensor<2xf32> {
		%u = tensor.insert %x into %t[%i] : tensor<2xf32>
		%v = call @f(%u, %x, %i) : (tensor<2xf32>, f32, index) -> tensor<2xf32>
		return %t : tensor<2xf32>
	}`)
	require.NoError(f, err)
	f.Fuzz(func(t *testing.T, text string) {
		if passes, err := bundledPasses.Parse(text); err != nil {
			require.ErrorContains(t, err, "at column ")
		} else if !strings.Contains(text, "view-op-graph") {
			require.NoError(t, panicIn(ir.WithHandler(t.Context(), func(*ir.Diagnostic) {}), module.Operation, passes))
		}
	})
}
