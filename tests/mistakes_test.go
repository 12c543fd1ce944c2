package tests_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/bufferization"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// oneOp returns a dialect with one op, which takes and gives anything.
func oneOp(name string, hooks ...dialect.Hook) *dialect.Dialect {
	prefix, _, _ := strings.Cut(name, ".")
	d := &dialect.Dialect{Name: prefix, Defs: []dialect.Def{&dialect.OpDef{
		Name: name, Operands: dialect.Values{dialect.AnyType.Variadic("in")},
		Results: dialect.Values{dialect.AnyType.Named("out")},
	}}}
	for _, h := range hooks {
		d.Hooks = append(d.Hooks, h.For(name))
	}
	return d
}

// using returns a function that passes its argument twice to the op.
func using(name, t string) string {
	return strings.NewReplacer("NAME", name, "T", t).Replace(`func.func @f(%x: T) -> T {
		%y = "NAME"(%x, %x) : (T, T) -> T
		return %y : T
	}`)
}

// outcome runs a pipeline, and returns the IR and all that was reported.
func outcome(ctx context.Context, t *testing.T, c *ir.Context, source, pipeline string) (text, reported string) {
	t.Helper()
	m, err := mlir.Parse(ctx, c, source)
	require.NoError(t, err)
	ctx = ir.WithHandler(ctx, func(d *ir.Diagnostic) { reported += d.Error() + "\n" })
	if err := mlir.Run(ctx, m.Operation, pipeline); err != nil {
		reported += err.Error()
	}
	return m.String(), reported
}

func TestBundledPassesLeaveANamesakeAlone(t *testing.T) {
	for name, typ := range map[string]string{
		"arith.subi": "i32", "math.powf": "f32", "index.sub": "index", "tensor.insert": "tensor<2xf32>",
		"scf.for": "i32", "affine.min": "index", "linalg.fill": "tensor<2xf32>", "memref.subview": "i32",
		"gpu.launch": "i32",
	} {
		for _, pipeline := range []string{
			"canonicalize,cse,sccp,inline", "lower-affine", "convert-scf-to-cf", "convert-linalg-to-loops",
			"expand-strided-metadata", "convert-to-llvm", "one-shot-bufferize{allow-unknown-ops}",
		} {
			text, reported := outcome(t.Context(), t, mlir.NewContext(oneOp(name)), using(name, typ), pipeline)
			assert.Empty(t, reported, "%s under %s", name, pipeline)
			assert.Contains(t, text, `"`+name+`"(`, pipeline)
		}
	}
}

func TestBundledViewsAndBuildersRefuseANamesake(t *testing.T) {
	b := ir.NewBuilder(mlir.NewContext(oneOp("arith.subi")), ir.BuilderOptions{})
	op := b.Create(&ir.OperationState{Name: "arith.subi", ResultTypes: []types.Type{types.I32}})
	require.NoError(t, b.Err())
	assert.False(t, ir.Is[arith.SubIOp](op))
	assert.False(t, arith.Dialect.Contains(op))
	arith.SubI(b, op.Result(0), op.Result(0))
	assert.ErrorContains(t, b.Err(), "another dialect 'arith' has taken its place")
}

func TestEveryVerifierRuns(t *testing.T) {
	passes := dialect.VerifyWith(func(*int, *ir.Operation) error { return nil })
	fails := dialect.VerifyWith(func(*int, *ir.Operation) error { return errors.New("is odd") })
	for _, d := range []*dialect.Dialect{oneOp("toy.op", passes, fails), oneOp("toy.op", fails, passes)} {
		_, err := mlir.Parse(t.Context(), mlir.NewContext(d), using("toy.op", "i32"))
		assert.ErrorContains(t, err, "'toy.op' op is odd")
	}
}

var foldsToSeven = dialect.Fold(func(*ir.Operation, []types.Attribute) dialect.Folded {
	return dialect.Folded{Attr: attrs.Int(types.I32, 7)}
})

func TestSecondFolderIsAMistake(t *testing.T) {
	assert.ErrorContains(t, oneOp("toy.op", foldsToSeven, foldsToSeven).Check(), "two Fold hooks")
}

func TestFolderWithoutMaterialize(t *testing.T) {
	text, reported := outcome(t.Context(), t, mlir.NewContext(oneOp("toy.op", foldsToSeven)),
		using("toy.op", "i32"), "canonicalize")
	assert.Contains(t, text, "toy.op")
	assert.Contains(t, reported, "give it a Materialize hook")
}

func TestInlineExplainsAMissingHook(t *testing.T) {
	source := using("toy.op", "i32") +
		`func.func @g(%x: i32) -> i32 { %y = call @f(%x) : (i32) -> i32 return %y : i32 }`
	_, reported := outcome(t.Context(), t, mlir.NewContext(oneOp("toy.op")), source, "inline")
	assert.Empty(t, reported)
	_, reported = outcome(t.Context(), t, mlir.NewContext(oneOp("toy.op")), source, "inline{explain}")
	assert.Equal(t, 1, strings.Count(reported, "the dialect of 'toy.op' has no rules for inlining"), reported)
}

func TestMisspelledOps(t *testing.T) {
	c := mlir.NewContext()
	for _, option := range []string{"allow-ops", "deny-ops"} {
		_, reported := outcome(t.Context(), t, c, "", "one-shot-bufferize{"+option+"=linalg.fil}")
		assert.Contains(t, reported, "did you mean 'linalg.fill'?")
		_, reported = outcome(t.Context(), t, c, "", "one-shot-bufferize{"+option+"=absent.op}")
		assert.Empty(t, reported)
	}
	m, err := mlir.Parse(t.Context(), c, "")
	require.NoError(t, err)
	patterns := []rewrite.Pattern{
		rewrite.NewPattern("mine", func(*rewrite.Rewriter, *ir.Operation) error { return nil }).For("arith.subii"),
	}
	for _, apply := range []func(context.Context, *ir.Operation) error{
		rewrite.Greedy{Patterns: patterns}.Apply, rewrite.Walk{Patterns: patterns}.Apply,
		rewrite.Conversion{Patterns: patterns}.Apply,
	} {
		assert.ErrorContains(t, apply(t.Context(), m.Operation),
			"pattern 'mine' would never run: dialect 'arith' has no op 'arith.subii'")
	}
}

type firstIsDestination struct{ op *ir.Operation }

func (f firstIsDestination) Destinations() ir.Range { return f.op.OperandRange().Sub(0, 1) }

func TestAttachedInterfaceIsChecked(t *testing.T) {
	c := mlir.NewContext(oneOp("toy.op"))
	ir.Attach(c, "toy.op", func(op *ir.Operation) dialect.DestinationStyle { return firstIsDestination{op} })
	_, err := mlir.Parse(t.Context(), c, using("toy.op", "tensor<2xf32>"))
	require.NoError(t, err)
	_, err = mlir.Parse(t.Context(), c,
		`func.func @f(%x: tensor<2xf32>) { "toy.op"(%x) : (tensor<2xf32>) -> tensor<3xf32> return }`)
	assert.ErrorContains(t, err, "tensor<3xf32>")
}

func TestBufferizationHoldsAModelToItsWord(t *testing.T) {
	passOn := func(r *bufferization.Rewriter, op *ir.Operation) error {
		return r.ReplaceWithBuffers(op, r.Buffer(op.Operand(0)))
	}
	declared := func(_ *bufferization.Analysis, use *ir.OpOperand) []bufferization.Alias {
		return []bufferization.Alias{{Value: use.Owner().Result(0)}}
	}
	for want, model := range map[string]*bufferization.Model{
		"is still on tensors":           {Rewrite: func(*bufferization.Rewriter, *ir.Operation) error { return nil }},
		"gets the buffer of operand #1": {Rewrite: passOn},
		"^$":                            {Rewrite: passOn, Aliases: declared},
	} {
		ctx := rewrite.WithOptions(t.Context(), rewrite.Options{Check: true})
		_, reported := outcome(ctx, t, mlir.NewContext(oneOp("toy.op", model.Hook())), using("toy.op", "tensor<2xf32>"),
			"one-shot-bufferize")
		assert.Regexp(t, want, reported)
	}
}

func TestBuildingGoesOnAfterAnError(t *testing.T) {
	b := ir.NewBuilder(mlir.NewContext(), ir.BuilderOptions{})
	m := builtin.Module(b, func() {
		bad := arith.AddI(b, arith.ConstantInt(b, types.I32, 1), arith.ConstantInt(b, types.I64, 1))
		memref.Alloc(b, types.MemRef([]int64{2}, bad.Type()), nil, nil)
		require.ErrorContains(t, b.TakeErr(), "arith.addi")
		arith.ConstantInt(b, types.I8, 5)
	})
	require.NoError(t, b.Err())
	assert.Contains(t, m.String(), "arith.constant 5 : i8")
}

func TestDefinitionsMayShareAGoType(t *testing.T) {
	type Params struct{ Elem types.Type }
	type Box struct{ types.Interned[Params] }
	in, out := dialect.TypeDef[Box, Params]{Name: "toy.in"}, dialect.TypeDef[Box, Params]{Name: "toy.out"}
	const signature = "@f(!toy.in<i32>, !toy.out<i32>)"
	text, _ := outcome(t.Context(), t, mlir.NewContext(&dialect.Dialect{Name: "toy", Defs: []dialect.Def{&in, &out}}),
		"func.func private "+signature, "cse")
	assert.Contains(t, text, signature)
	assert.NotEqual(t, in.Must(Params{types.I32}), out.Must(Params{types.I32}))
}
