package tests_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/tablegen"
	"github.com/go-mlir/mlir/ir"
)

const llvmInclude = "/usr/lib/llvm-22/include"

// upstreamFiles says where each dialect's ops are defined, under mlir/Dialect.
var upstreamFiles = map[string][]string{
	"affine":        {"Affine/IR/AffineOps.td"},
	"arith":         {"Arith/IR/ArithOps.td"},
	"bufferization": {"Bufferization/IR/BufferizationOps.td"},
	"builtin":       {"../IR/BuiltinOps.td"},
	"cf":            {"ControlFlow/IR/ControlFlowOps.td"},
	"complex":       {"Complex/IR/ComplexOps.td"},
	"emitc":         {"EmitC/IR/EmitC.td"},
	"func":          {"Func/IR/FuncOps.td"},
	"gpu":           {"GPU/IR/GPUOps.td"},
	"index":         {"Index/IR/IndexOps.td"},
	"linalg":        {"Linalg/IR/LinalgOps.td", "Linalg/IR/LinalgStructuredOps.td", "Linalg/IR/LinalgRelayoutOps.td"},
	"llvm":          {"LLVMIR/LLVMOps.td", "LLVMIR/LLVMIntrinsicOps.td"},
	"math":          {"Math/IR/MathOps.td"},
	"memref":        {"MemRef/IR/MemRefOps.td"},
	"scf":           {"SCF/IR/SCFOps.td"},
	"tensor":        {"Tensor/IR/TensorOps.td"},
	"tosa":          {"Tosa/IR/TosaOps.td"},
	"ub":            {"UB/IR/UBOps.td"},
	"vector":        {"Vector/IR/VectorOps.td"},
}

// Upstream defines these in C++ alone.
var notInTableGen = []string{"affine.dma_start", "affine.dma_wait"}

func TestOpsMatchUpstream(t *testing.T) {
	_, missing := os.Stat(filepath.Join(llvmInclude, "mlir"))
	if _, err := exec.LookPath("llvm-tblgen-22"); err != nil || missing != nil {
		t.Skip("needs llvm-tblgen-22 and MLIR's .td files")
	}
	for info := range mlir.NewContext().Dialects() {
		t.Run(info.Name(), func(t *testing.T) {
			t.Parallel()
			ours := map[string]*dialect.OpDef{}
			for _, def := range ir.DialectExtension[*dialect.Dialect](info).Defs {
				if op, ok := def.(*dialect.OpDef); ok {
					ours[op.Name] = op
				}
			}
			if len(ours) == 0 || slices.Contains([]string{"stablehlo", "chlo", "sdy"}, info.Name()) { // no part of LLVM
				return
			}
			theirs := upstreamOps(t, info.Name())
			for name, op := range theirs {
				if def := ours[name]; def != nil {
					compareOps(t, op, def)
				} else if !ir.DialectExtension[*dialect.Dialect](info).Partial {
					t.Errorf("%s is missing", name)
				}
			}
			for name := range ours {
				if _, ok := theirs[name]; !ok {
					assert.Contains(t, notInTableGen, name, "upstream has no such op")
				}
			}
		})
	}
}

func upstreamOps(t *testing.T, name string) map[string]tablegen.Op {
	t.Helper()
	require.NotEmpty(t, upstreamFiles[name], "add the dialect to upstreamFiles")
	byName := map[string]tablegen.Op{}
	for _, file := range upstreamFiles[name] {
		path := filepath.Join(llvmInclude, "mlir/Dialect", file)
		data, err := exec.CommandContext(t.Context(), "llvm-tblgen-22", "--dump-json", "-I", llvmInclude, path).Output()
		require.NoError(t, err)
		ops, err := tablegen.Read(data, name)
		require.NoError(t, err)
		for _, op := range ops {
			byName[op.Name] = op
		}
	}
	return byName
}

type part struct {
	name     string
	arity    ir.Arity
	segments string
}

func compareOps(t *testing.T, op tablegen.Op, def *dialect.OpDef) {
	t.Helper()
	compare := func(what string, theirs []tablegen.Part, n int, at func(int) part) {
		var want, got []part
		for i := range n {
			got = append(got, at(i))
		}
		for i, p := range theirs {
			if p.Name == "" && i < n {
				p.Name = got[i].name // we name every part
			}
			if p.Default != "" {
				p.Arity = ir.Optional
			}
			want = append(want, part{p.Name, p.Arity, p.Segments})
		}
		if !assert.ObjectsAreEqual(want, got) {
			t.Errorf("%s: expected the %s %v, found %v", op.Name, what, want, got)
		}
	}
	named := func(name string, arity ir.Arity, applies bool) part {
		if applies {
			return part{name: name, arity: arity}
		}
		return part{name: name}
	}
	value := func(list dialect.Values) func(int) part {
		return func(i int) part { return part{list[i].Name, list[i].Arity, list[i].Segments} }
	}
	compare("operands", op.Operands, len(def.Operands), value(def.Operands))
	compare("results", op.Results, len(def.Results), value(def.Results))
	compare("attributes", op.Attrs, len(def.Attrs), func(i int) part {
		return named(def.Attrs[i].Name(), ir.Optional, def.Attrs[i].IsOptional() || def.Attrs[i].Default() != nil)
	})
	compare("regions", op.Regions, len(def.Regions), func(i int) part {
		return named(def.Regions[i].Name, ir.Variadic, def.Regions[i].Variadic)
	})
	compare("successors", op.Successors, len(def.Successors), func(i int) part {
		return named(def.Successors[i].Name, ir.Variadic, def.Successors[i].Variadic)
	})
}
