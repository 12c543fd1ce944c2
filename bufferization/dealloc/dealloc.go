// Package dealloc frees the buffers that a program allocates. [Pipeline] does it
// all, and is usually run right after bufferizing.
//
// Each block frees the buffers that it owns and does not pass on. Where ownership
// is known only at run time, an i1 travels beside the buffer. A function never
// frees its arguments, and its caller owns what it returns.
//
// An op takes part through the interfaces of package dialect: its effects say
// what it allocates, and Branch, Choice, RegionBranch and Call say where buffers go.
package dealloc

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/bufferops"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/dialect/scf"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/transforms"
	"github.com/go-mlir/mlir/types"
)

// InsertOptions configures [Insert].
type InsertOptions struct {
	_ [0]func()
	// DynamicOwnership makes a private function return an i1 for each buffer, to
	// say whether the caller owns it, rather than clone those that it does not own.
	DynamicOwnership bool `pass:"private-function-dynamic-ownership" help:"private functions return ownership flags, not clones"`
}

// PipelineOptions configures [Pipeline].
type PipelineOptions struct {
	_ [0]func()
	InsertOptions
}

var created = []*dialect.Dialect{arith.Dialect, bufferops.Dialect, funcops.Dialect, memref.Dialect, scf.Dialect}

// Pipeline returns buffer-deallocation-pipeline, which runs [ExpandRealloc],
// [Insert], [Simplify] and [Lower] and tidies up between them. It leaves
// memref.dealloc ops, and a bufferization.clone where a function returns a buffer
// that it may not own.
func Pipeline(options PipelineOptions) pass.Pass {
	tidy := transforms.Canonicalize(transforms.CanonicalizeOptions{})
	return pass.Pass{
		Name: "buffer-deallocation-pipeline", Summary: "free all buffers, with memref.dealloc", Creates: created,
		Run: pass.Pipeline{
			ExpandRealloc(ExpandReallocOptions{SkipDeallocs: true}), tidy, Insert(options.InsertOptions), tidy,
			Simplify(SimplifyOptions{}), Lower(LowerOptions{}), transforms.CSE(transforms.CSEOptions{}), tidy,
		}.Run,
	}
}

// Passes returns the passes of this package, for textual pipelines.
func Passes() pass.Registry {
	return pass.Registry{
		pass.Configurable(Pipeline), pass.Configurable(ExpandRealloc), pass.Configurable(Insert),
		pass.Configurable(Simplify), pass.Configurable(Lower),
	}
}

func isBuffer(v *ir.Value) bool { return types.IsMemRef(v.Type()) }

func buffersIn(values ir.Range) []*ir.Value {
	return slices.DeleteFunc(values.Slice(), func(v *ir.Value) bool { return !isBuffer(v) })
}

func boolean(b *ir.Builder, value bool) *ir.Value { return arith.Constant(b, attrs.Bool(value)) }

func index(b *ir.Builder, n int) *ir.Value { return arith.ConstantInt(b, types.Index, int64(n)) }

func isTrue(v *ir.Value) bool { return dialect.ConstantOf(v) == attrs.Bool(true) }

func yield(b *ir.Builder, values ...*ir.Value) { scf.Yield(b, values) }

// effectOn returns the effect of that kind which the op has on v.
func effectOn(op *ir.Operation, kind dialect.EffectKind, v *ir.Value) (dialect.Effect, bool) {
	effects, _ := dialect.EffectsOf(op)
	for _, e := range effects {
		if e.Kind == kind && e.Value == v {
			return e, true
		}
	}
	return dialect.Effect{}, false
}
