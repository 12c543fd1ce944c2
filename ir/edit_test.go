package ir_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func TestOrderSurvivesInsertions(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for name, place := range map[string]func(n int) int{
		"start":        func(int) int { return 0 },
		"after first":  func(int) int { return 1 },
		"before last":  func(n int) int { return n - 1 },
		"middle":       func(n int) int { return n / 2 },
		"anywhere":     random.IntN,
		"near the top": func(n int) int { return random.IntN(min(n, 4)) },
	} {
		block, _ := letters("ab")
		model := slices.Collect(block.Ops())
		for range 3000 {
			op, i := emit(nil, "op"), place(len(model))
			op.MoveTo(ir.Before(model[i]))
			model = slices.Insert(model, i, op)
			require.True(t, op.IsBefore(model[i+1]) && (i == 0 || model[i-1].IsBefore(op)), name)
		}
		require.True(t, slices.Equal(model, slices.Collect(block.Ops())), name)
		for i, op := range model[1:] {
			require.True(t, model[i].IsBefore(op) && !op.IsBefore(model[i]) && op.Prev() == model[i], name)
		}
	}
}

func TestEditingWhileRanging(t *testing.T) {
	type ops = map[string]*ir.Operation
	for name, test := range map[string]struct {
		atB  func(ops)
		want string
	}{
		"erase current":      {func(o ops) { o["b"].Erase() }, "abcde"},
		"erase ahead":        {func(o ops) { o["c"].Erase(); o["b"].Erase(); o["d"].Erase() }, "abe"},
		"move current":       {func(o ops) { o["b"].MoveTo(ir.Before(o["a"])) }, "abcde"},
		"move next away":     {func(o ops) { o["c"].MoveTo(nowhere) }, "abde"},
		"insert right after": {func(o ops) { emit(nil, "x").MoveTo(ir.After(o["b"])) }, "abcde"},
		"insert further on":  {func(o ops) { emit(nil, "x").MoveTo(ir.After(o["c"])) }, "abcxde"},
		"erase the block":    {func(o ops) { o["b"].Block().Erase() }, "ab"},
		"split off the rest": {func(o ops) { ir.Split(ir.After(o["b"])) }, "ab"},
	} {
		block, byName := letters("abcde")
		visited := ""
		for op := range block.Ops() {
			if visited += op.Name(); op.Name() == "b" {
				test.atB(byName)
			}
		}
		assert.Equal(t, test.want, visited, name)
	}
}

func TestWalks(t *testing.T) {
	root, body := nest(nil, "r")
	x := emit(body, "a").Result(0)
	inner, innerBody := nest(body, "b")
	sum := emit(innerBody, "t.add", emit(innerBody, "c").Result(0), x)
	emit(body, "d")
	assert.Equal(t, "rabct.addd", names(ir.Preorder(root)))
	assert.Equal(t, "act.addbdr", names(ir.Postorder(root)))
	assert.Equal(t, "dba", names(body.Backward()))
	assert.Equal(t, []addOp{{sum}}, slices.Collect(ir.All[addOp](root)))
	assert.Equal(t, []*ir.OpOperand{sum.OpOperand(1)}, slices.Collect(ir.UsesFromAbove(inner.Region(0))))

	pruned, erasing := "", ""
	ir.Inspect(root, func(op *ir.Operation) bool { pruned += op.Name(); return op != inner })
	for op := range ir.Preorder(root) {
		if erasing += op.Name(); op == inner {
			op.Erase()
		}
	}
	assert.Equal(t, "rabd", pruned)
	assert.Equal(t, "rabd", erasing)
	assert.True(t, sum.IsErased())
	assert.False(t, x.HasUses())
}

func TestSplitAndMerge(t *testing.T) {
	root, head := nest(nil, "r")
	a, b := emit(head, "a"), emit(head, "b")
	tail := ir.Split(ir.Before(b))
	c := emit(tail, "c", tail.AddArgument(types.I32, unknown))
	assert.Equal(t, "bc", names(tail.Ops()))
	assert.Same(t, tail, head.Next())

	branch := end(head, tail)
	assert.Same(t, head, tail.SinglePredecessor())
	assert.Panics(t, func() { tail.MergeInto(ir.AtEnd(head), a.Result(0)) })
	branch.Erase()
	tail.MergeInto(ir.AtEnd(head), a.Result(0))
	assert.Equal(t, "abc", names(head.Ops()))
	assert.Same(t, a.Result(0), c.Operand(0))
	assert.Equal(t, 1, root.Region(0).NumBlocks())
	assert.True(t, tail.IsErased())
}

func TestBlockArguments(t *testing.T) {
	block := new(ir.Region).AddBlock(types.I1, types.I8)
	first, second := block.Argument(0), block.Argument(1)
	block.InsertArgument(0, types.I16, unknown)
	assert.Equal(t, 2, second.Index())
	user := emit(block, "user", second)
	assert.Panics(t, func() { block.EraseArguments(func(*ir.Value) bool { return true }) })
	block.EraseArguments(func(v *ir.Value) bool { return v == first })
	assert.Equal(t, []types.Type{types.I16, types.I8}, block.ArgumentRange().Types())
	assert.Equal(t, 1, second.Index())
	assert.Panics(t, func() { user.SetOperand(0, first) })
}

func TestEraseBlocksThatReferToEachOther(t *testing.T) {
	var region ir.Region
	a, b := region.AddBlock(types.I32), region.AddBlock()
	end(a, b)
	emit(b, "user", a.Argument(0))
	end(b, a)
	assert.Panics(t, a.Erase)
	ir.EraseBlocks(a, b)
	assert.True(t, region.IsEmpty())
}

func TestMisusePanicsBeforeChanging(t *testing.T) {
	root, body := nest(nil, "r")
	inner, innerBody := nest(body, "a")
	def := emit(innerBody, "b")
	user, gone := emit(body, "c", def.Result(0)), emit(body, "gone")
	gone.Erase()
	before := root.Clone(nil)
	for name, misuse := range map[string]func(){
		"erase a used op":         def.Erase,
		"erase its parent":        inner.Erase,
		"erase twice":             gone.Erase,
		"move an erased op":       func() { gone.MoveTo(ir.AtEnd(body)) },
		"move before one":         func() { user.MoveTo(ir.Before(gone)) },
		"move after one":          func() { user.MoveTo(ir.After(gone)) },
		"move into itself":        func() { inner.MoveTo(ir.AtEnd(innerBody)) },
		"block into itself":       func() { body.MoveTo(inner.Region(0), nil) },
		"region into itself":      func() { root.Region(0).MoveBlocksTo(inner.Region(0), nil) },
		"use an erased value":     func() { emit(body, "d", def.Result(0), gone.Result(0)) },
		"replace with one":        func() { def.ReplaceAllUses(gone.Result(0)) },
		"too few replacements":    func() { def.ReplaceAllUses() },
		"order across two blocks": func() { def.IsBefore(user) },
	} {
		assert.Panics(t, misuse, name)
		assert.True(t, ir.Equivalent(before, root) && def.Result(0).HasOneUse(), name)
	}
}
