// Package bufferization turns tensor programs into memref programs that write in
// place wherever that is safe. It makes the decisions of upstream's One-Shot
// Bufferize, in time that is near to linear, and gives a reason for each copy.
//
// [OneShot] does the work, and [Analyze] only decides. A [Filter] chooses the ops
// to convert. An op takes part through a [Model]; package models has those of the
// bundled dialects, and the root package's contexts have them attached.
package bufferization

import (
	"context"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// Options configures bufferization. The zero value converts every op inside
// functions, and leaves their signatures on tensors.
type Options struct {
	_ [0]func()
	// Filter chooses the ops to convert. The others stay on tensors, joined to
	// the rest by bufferization.to_tensor and to_buffer.
	Filter Filter

	FunctionBoundaries bool   `pass:"bufferize-function-boundaries" help:"convert signatures, calls and returns too"`
	BoundaryLayout     Layout `pass:"function-boundary-type-conversion" help:"infer-layout-map, identity-layout-map or fully-dynamic-layout-map"`
	UnknownLayout      Layout `pass:"unknown-type-conversion" help:"the layout of a tensor from an op that is not converted"`
	AllowUnknownOps    bool   `pass:"allow-unknown-ops" help:"leave ops without a model on tensors"`
	AllowLoopAllocs    bool   `pass:"allow-return-allocs-from-loops" help:"let a loop yield another buffer than it was given"`

	CopyBeforeWrite       bool      `pass:"copy-before-write" help:"skip the analysis, and copy before every write"`
	UnanalyzedFunctions   []string  `pass:"no-analysis-func-filter" help:"functions in which to copy before every write"`
	Heuristic             Heuristic `pass:"analysis-heuristic" help:"bottom-up, top-down or bottom-up-from-terminators"`
	IgnoreParallelRegions bool      `pass:"!check-parallel-regions" help:"give each thread its own copy of what it writes"`

	// Alignment is in bytes. Nil means 64, and zero none.
	Alignment             *int64 `pass:"buffer-alignment" help:"of new buffers, in bytes: 64 by default"`
	MustInferMemorySpace  bool   `pass:"must-infer-memory-space" help:"fail where a memory space would be the default"`
	EncodingAsMemorySpace bool   `pass:"use-encoding-for-memory-space" help:"take a tensor's encoding for its memory space"`

	// Alloc, if set, builds each new buffer in place of memref.alloc.
	Alloc func(b *ir.Builder, t types.MemRefType, dynamicSizes []*ir.Value) *ir.Value
	// Copy, if set, builds each copy between buffers in place of memref.copy.
	Copy func(b *ir.Builder, from, to *ir.Value)
}

// A Layout says which memref type stands for a tensor whose buffer is made elsewhere.
type Layout uint8

// The layouts.
const (
	// InferredLayout is [DynamicLayout], but a function's results get the types
	// of the buffers that it returns.
	InferredLayout Layout = iota
	IdentityLayout        // contiguous, which may take a copy
	DynamicLayout         // any offset and strides
)

// UnmarshalText reads upstream's name for a layout.
func (l *Layout) UnmarshalText(text []byte) error {
	return choose(l, text, "infer-layout-map", "identity-layout-map", "fully-dynamic-layout-map")
}

// A Heuristic is the order in which operands get the chance to work in place.
type Heuristic uint8

// The heuristics.
const (
	BottomUp Heuristic = iota
	TopDown
	FromTerminators // first along the values that regions yield
)

// UnmarshalText reads upstream's name for a heuristic.
func (h *Heuristic) UnmarshalText(text []byte) error {
	return choose(h, text, "bottom-up", "top-down", "bottom-up-from-terminators")
}

func choose[E ~uint8](e *E, text []byte, names ...string) error {
	i := slices.Index(names, string(text))
	if i < 0 {
		return fmt.Errorf("expected one of %q, found '%s'", names, text)
	}
	*e = E(i)
	return nil
}

// A Report says what bufferizing cost.
type Report struct {
	_ [0]func()
	// Copies lists the copies that the program did not ask for.
	Copies []Copy
}

// OneShot bufferizes the ops in root. If the analysis refuses the program, root
// is left as it was.
//
// With [Options.FunctionBoundaries], functions that do not call each other are
// worked on in parallel, with the result of a serial run. So models, filters and
// the hooks in options must be safe for that, or ctx from [ir.WithoutThreads].
func OneShot(ctx context.Context, root *ir.Operation, options Options) (Report, error) {
	a := newAnalysis(ctx, root, options)
	p, err := a.plan()
	if err != nil {
		return Report{}, err
	}
	r := newRewriter(a)
	r.referred = p.referred
	err = r.run(p.buffers)
	return r.report, err
}
