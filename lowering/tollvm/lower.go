package tollvm

import (
	"cmp"
	"context"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/bufferization"
	"github.com/go-mlir/mlir/bufferization/dealloc"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/dlti"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/dialect/scf"
	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/internal/dialects/mathops"
	"github.com/go-mlir/mlir/ir"
	down "github.com/go-mlir/mlir/lowering"
	"github.com/go-mlir/mlir/lowering/hlo"
	"github.com/go-mlir/mlir/lowering/internal/lanes"
	"github.com/go-mlir/mlir/lowering/tolinalg"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// LowerOptions configures [Lower].
type LowerOptions struct {
	_ [0]func()
	// Patterns lower more ops in the last step, as [Options.Patterns] do.
	Patterns []rewrite.Pattern
	// IndexWidth is the number of bits in an index. Zero asks the module's data layout.
	IndexWidth int `pass:"index-bitwidth" help:"the bits in an index; 0 follows the data layout"`
}

// Lower returns the pass "lower-to-llvm", which goes the whole way down from
// StableHLO, tensors or anything below. It fails at the first op that it cannot lower.
func Lower(options LowerOptions) pass.Pass {
	run := func(ctx context.Context, root *ir.Operation) error {
		l, err := newLowering(root, cmp.Or(options.IndexWidth, dlti.LayoutOf(root).IndexWidth()))
		if err != nil {
			return err
		}
		l.whole = true
		var steps pass.Pipeline
		found := survey(root)
		if found.hlo {
			steps = append(steps, hlo.CHLOToStableHLO(hlo.CHLOToStableHLOOptions{}),
				tolinalg.Legalize(tolinalg.Options{}))
		}
		if found.tensors {
			steps = append(steps, expanding(onTensors), down.ElementwiseToLinalg(down.ElementwiseToLinalgOptions{}))
			if found.canFree {
				steps = append(steps, pass.Func("keep-own-buffers", keepOwnBuffers))
			}
			steps = append(steps, bufferization.OneShotPass(bufferization.OneShotPassOptions{
				Options: bufferization.Options{FunctionBoundaries: true, AllowLoopAllocs: true},
			}))
			if found.canFree {
				steps = append(steps, dealloc.Pipeline(dealloc.PipelineOptions{}))
			}
		}
		steps = append(steps,
			dealloc.ExpandRealloc(dealloc.ExpandReallocOptions{}),
			dealloc.Lower(dealloc.LowerOptions{}),
			expanding(l.onBuffers),
			down.BufferizationToMemRef(down.BufferizationToMemRefOptions{}),
			down.ForallToFor(down.ForallToForOptions{}),
			down.LinalgToLoops(down.LinalgToLoopsOptions{}),
			down.ExpandStridedMetadata(down.ExpandStridedMetadataOptions{}),
			down.LowerAffine(down.LowerAffineOptions{}),
			pass.Func("expand-vectors", lanes.Expand),
			down.SCFToCF(down.SCFToCFOptions{}),
		)
		if err := steps.Run(ctx, root); err != nil {
			return err
		}
		return l.convert(ctx, root, Options{Patterns: options.Patterns, Strict: true})
	}
	return pass.Pass{
		Name: "lower-to-llvm", Summary: "lower everything, from tensors down, to the llvm dialect",
		Creates: []*dialect.Dialect{arith.Dialect, llvm.Dialect, mathops.Dialect, memref.Dialect, scf.Dialect},
		Run:     run,
	}
}

// findings decide which steps a program needs.
type findings struct {
	hlo, tensors bool
	// canFree is false if deallocation would fail, or would copy a buffer that the program means to share.
	canFree bool
}

func survey(root *ir.Operation) findings {
	f := findings{canFree: true}
	entered := map[*ir.Block]bool{}
	for op := range ir.Preorder(root) {
		list := append(op.OperandRange().Types(), op.ResultRange().Types()...)
		if function, ok := ir.As[funcops.FuncOp](op); ok {
			results := slices.Collect(function.FunctionType().Results())
			list = slices.AppendSeq(results, function.FunctionType().Inputs())
			f.canFree = f.canFree && !slices.ContainsFunc(results, types.IsMemRef)
		}
		f.tensors = f.tensors || slices.ContainsFunc(list, types.IsTensor)
		f.hlo = f.hlo || slices.Contains([]string{"stablehlo", "chlo"}, op.Info().DialectName())
		entered[op.Block()] = true
		for next := range op.Successors() {
			f.canFree = f.canFree && !entered[next]
		}
		switch op.Name() {
		case "memref.realloc", "bufferization.dealloc", "bufferization.clone", "bufferization.dealloc_tensor":
			f.canFree = false
		}
	}
	return f
}

// keepOwnBuffers leaves the memory that a program allocates itself for it to free.
func keepOwnBuffers(_ context.Context, root *ir.Operation) error {
	for op := range ir.Preorder(root) {
		if op.Name() == "memref.alloc" || op.Name() == "memref.dealloc" {
			op.SetAttr("bufferization.manual_deallocation", attrs.Unit)
		}
	}
	return nil
}
