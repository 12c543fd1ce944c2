// Package mlir is the front door to MLIR's IR in Go: it makes a context with the
// bundled dialects, parses text, and runs pipelines of the bundled passes.
//
// The IR itself is in package ir, and fmt.Println prints any op as mlir-opt
// would. Packages parser, asmprinter and pass have the same steps with all their
// options. This package links every bundled dialect; a program that wants only
// some calls [dialect.NewContext] instead.
package mlir

import (
	"context"
	"github.com/go-mlir/mlir/transforms/loops"
	"os"
	"slices"

	"github.com/go-mlir/mlir/bufferization"
	"github.com/go-mlir/mlir/bufferization/dealloc"
	"github.com/go-mlir/mlir/bufferization/models"
	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/affineops"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/bufferops"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/dialect/cf"
	"github.com/go-mlir/mlir/dialect/dlti"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/dialect/nvgpu"
	"github.com/go-mlir/mlir/dialect/pdl"
	"github.com/go-mlir/mlir/dialect/quant"
	"github.com/go-mlir/mlir/dialect/scf"
	"github.com/go-mlir/mlir/dialect/tensor"
	"github.com/go-mlir/mlir/dialect/transform"
	"github.com/go-mlir/mlir/dialect/ub"
	"github.com/go-mlir/mlir/dialect/vector"
	"github.com/go-mlir/mlir/internal/dialects/chlo"
	"github.com/go-mlir/mlir/internal/dialects/complexops"
	"github.com/go-mlir/mlir/internal/dialects/emitc"
	"github.com/go-mlir/mlir/internal/dialects/gpu"
	"github.com/go-mlir/mlir/internal/dialects/indexops"
	"github.com/go-mlir/mlir/internal/dialects/linalg"
	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/internal/dialects/mathops"
	"github.com/go-mlir/mlir/internal/dialects/sdy"
	"github.com/go-mlir/mlir/internal/dialects/stablehlo"
	"github.com/go-mlir/mlir/internal/dialects/tosa"
	meanings "github.com/go-mlir/mlir/interp/models"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/llvmir"
	"github.com/go-mlir/mlir/lowering"
	"github.com/go-mlir/mlir/lowering/hlo"
	"github.com/go-mlir/mlir/lowering/tolinalg"
	"github.com/go-mlir/mlir/lowering/tollvm"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/portable"
	"github.com/go-mlir/mlir/transforms"
	"github.com/go-mlir/mlir/transforms/ranges"
	"github.com/go-mlir/mlir/transforms/ssa"
)

var bundled = []*dialect.Dialect{
	transform.Dialect,
	stablehlo.Dialect,
	chlo.Dialect,
	sdy.Dialect,
	tosa.Dialect,
	quant.Dialect,
	pdl.Dialect,
	nvgpu.Dialect,
	llvm.Dialect,
	dlti.Dialect,
	gpu.Dialect,
	emitc.Dialect,
	affineops.Dialect,
	arith.Dialect,
	cf.Dialect,
	complexops.Dialect,
	ub.Dialect,
	indexops.Dialect,
	linalg.Dialect,
	mathops.Dialect,
	funcops.Dialect,
	memref.Dialect,
	tensor.Dialect,
	bufferops.Dialect,
	scf.Dialect,
	vector.Dialect,
}

// NewContext returns a context with the bundled dialects and the extra ones.
// An extra one takes the place of a bundled one of the same name.
// Add [dialect.Unregistered] to accept all others in generic form.
func NewContext(extra ...*dialect.Dialect) *ir.Context {
	c := dialect.NewContext(slices.Concat(bundled, extra)...)
	models.Attach(c)
	meanings.Attach(c)
	llvmir.Attach(c)
	return c
}

// Passes returns the bundled passes, in a new list to which more may be appended.
func Passes() pass.Registry {
	return slices.Concat(
		transforms.Passes(),
		ssa.Passes(),
		loops.Passes(),
		ranges.Passes(),
		bufferization.Passes(),
		dealloc.Passes(),
		lowering.Passes(),
		hlo.Passes(),
		tolinalg.Passes(),
		tollvm.Passes(),
	)
}

// Parse reads and verifies source, which diagnostics call "<string>": text,
// bytecode, a portable artifact of StableHLO or a saved JAX export.
// Unless source is one module, a module is put around its ops.
func Parse(ctx context.Context, c *ir.Context, source string) (builtin.ModuleOp, error) {
	return parse(ctx, c, "<string>", source)
}

// ParseFile is like [Parse] for the file at path.
func ParseFile(ctx context.Context, c *ir.Context, path string) (builtin.ModuleOp, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return builtin.ModuleOp{}, err
	}
	return parse(ctx, c, path, string(data))
}

func parse(ctx context.Context, c *ir.Context, filename, source string) (builtin.ModuleOp, error) {
	var op *ir.Operation
	var err error
	if portable.Is(source) || bytecode.Is(source) {
		op, err = portable.Read(ctx, c, filename, source, bytecode.ReadOptions{})
	} else {
		op, err = parser.Parse(ctx, c, filename, source, parser.Options{})
	}
	module, _ := ir.As[builtin.ModuleOp](op)
	return module, err
}

// Run runs a textual pipeline of the bundled passes on op, such as "cse" or
// "builtin.module(func.func(cse))". See [pass.Registry.Parse] for the syntax.
func Run(ctx context.Context, op *ir.Operation, pipeline string) error {
	passes, err := Passes().Parse(pipeline)
	if err != nil {
		return err
	}
	return passes.Run(ctx, op)
}
