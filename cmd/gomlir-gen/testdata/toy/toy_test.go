package toy

import (
	"reflect"
	"slices"
	"testing"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func holds(t *testing.T, got ir.Range, want ...*ir.Value) {
	t.Helper()
	equal(t, slices.Equal(got.Slice(), want), true)
}

func some[T any](value T, ok bool) any {
	if !ok {
		return nil
	}
	return value
}

func setup(t *testing.T) (b *ir.Builder, x, y *ir.Value) {
	b = ir.NewBuilder(dialect.NewContext(Dialect), ir.BuilderOptions{})
	t.Cleanup(func() { equal(t, b.Err(), nil) })
	return b, Source(b, types.I32), Source(b, types.I32)
}

func TestSingleValues(t *testing.T) {
	b, x, y := setup(t)
	sum := Add(b, x, y)
	op, _ := ir.As[AddOp](sum.DefiningOp())
	equal(t, sum.Type(), x.Type())
	equal(t, op.ResultValue(), sum)
	holds(t, ir.RangeOf(op.LHS(), op.RHS()), x, y)
	equal(t, AddAdaptor{ir.Adapt(op.Operation, ir.RangeOf(y, x))}.LHS(), y)
	op.SetRHS(x)
	holds(t, op.OperandRange(), x, x)
}

func TestVariadicsAndEnums(t *testing.T) {
	b, x, y := setup(t)
	q := Source(b, queue.Must(QueueParams{Elem: types.I32}))
	op := Push(b, q, []*ir.Value{x, y})
	holds(t, ir.RangeOf(slices.Collect(op.Items())...), x, y)
	equal(t, some(op.Mode()), nil)
	op.SetItems(y)
	op.SetMode(Drop)
	holds(t, op.OperandRange(), q, y)
	equal(t, some(op.Mode()), any(Drop))
	equal(t, some(Push(b, q, nil, PushOptions{Mode: new(Block)}).Mode()), any(Block))
	equal(t, Drop.String(), "drop")
}

func TestOptions(t *testing.T) {
	b, _, _ := setup(t)
	bare := Tune(b, "n", TuneOptions{})
	equal(t, bare.String(), `"toy.tune"() <{name = "n", safe = true, skip = 0 : i64}> : () -> ()`)
	equal(t, [...]any{bare.NameAttr(), bare.Fast(), bare.Safe(), some(bare.Limit())}, [...]any{"n", false, true, nil})

	full := Tune(b, "", TuneOptions{
		Fast: true, Safe: new(false), Skip: 3, Limit: 4, Label: "l", Sizes: []int64{}, Map: affine.Identity(1), ApplyAttr: types.F32,
	})
	equal(t, [...]any{full.Fast(), full.Safe(), full.Skip(), some(full.Limit()), some(full.Label()), some(full.Map()), some(full.Apply())},
		[...]any{true, false, int64(3), int64(4), "l", affine.Identity(1), types.F32})
	equal(t, reflect.DeepEqual(some(full.Sizes()), nil), false)
	full.SetFast(false)
	equal(t, full.Attr("fast"), nil)
}

func TestSegments(t *testing.T) {
	b, x, y := setup(t)
	op := Conv2D(b, types.F32, []types.Type{types.I1, types.I8}, nil, [][]*ir.Value{{x, y}, {}, {y}}, x)
	equal(t, op.Bias(), nil)
	equal(t, op.MemRef(), x)
	holds(t, op.ResultValuesRange(), op.Result(1), op.Result(2))
	equal(t, len(op.WindowsLists()), 3)
	holds(t, op.WindowsLists()[0], x, y)
	holds(t, op.WindowsLists()[2], y)
	op.SetBias(y)
	op.SetWindows([][]*ir.Value{{x}})
	holds(t, op.OperandRange(), y, x, x)
	equal(t, slices.Equal(op.WindowSizes(), []int32{1}), true)
	equal(t, ir.Verify(t.Context(), op.Operation), nil)
}

func TestRegionsAndSuccessors(t *testing.T) {
	b, _, _ := setup(t)
	var inner ManualOp
	op := Loop(b, nil, []func([]*ir.Value){nil, func([]*ir.Value) { inner = Manual(b) }})
	equal(t, op.RegionBody().IsEmpty(), true)
	equal(t, len(op.Cases()), 2)
	equal(t, inner.ParentRegion(), op.Cases()[1])
	equal(t, inner.Count(), 2)

	p, q := op.RegionBody().AddBlock(), op.RegionBody().AddBlock()
	fork := Switch(b, p, []*ir.Block{q, q})
	fork.SetTargetsAt(1, p)
	equal(t, fork.Default(), p)
	equal(t, slices.Equal(fork.Targets(), []*ir.Block{q, p}), true)
}

func TestAwkwardNames(t *testing.T) {
	b, x, y := setup(t)
	op := X3DSGröße(b, x, y, x, y, []*ir.Value{x}, types.F32)
	equal(t, op.Name(), awkward.Name)
	holds(t, ir.RangeOf(op.B(), op.Func(), op.Dialect(), op.X名前()), x, y, x, y)
	holds(t, op.OperandValuesRange(), x)
	equal(t, op.Nil(), "a|\n`b")
}

func TestFailedBuilder(t *testing.T) {
	b := ir.NewBuilder(dialect.NewContext(Dialect), ir.BuilderOptions{})
	x := Source(b, types.I32, TuneOptions{})
	equal(t, b.Err() != nil, true)
	conv := Conv2D(b, nil, nil, x, nil, Add(b, x, x))
	conv.SetWindows(nil)
	equal(t, conv.First() != nil && conv.MemRef() != nil, true)
	equal(t, len(conv.WindowsLists())+len(Switch(b, nil, nil).Targets()), 0)
	equal(t, len(Loop(b, func([]*ir.Value) { t.Error("a body ran") }, nil).Cases()), 0)
}
