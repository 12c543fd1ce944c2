package ir_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func TestOpOperand(t *testing.T) {
	x, y := emit(nil, "x").Result(0), emit(nil, "y").Result(0)
	op := emit(nil, "user", x, y, x)
	first, third := op.OpOperand(0), op.OpOperand(2)
	assert.Same(t, x, third.Get())
	assert.Same(t, op, third.Owner())
	assert.Equal(t, 2, third.Index())
	assert.Same(t, third, x.FirstUse())
	assert.Same(t, first, third.NextUse())
	assert.Nil(t, first.NextUse())

	third.Set(y)
	assert.Same(t, y, op.Operand(2))
	assert.Same(t, op.OpOperand(1), third.NextUse())
	assert.True(t, x.HasOneUse())

	first.Drop()
	first.Drop()
	assert.Nil(t, first.Get())
	assert.Same(t, op, first.Owner())
	assert.False(t, x.HasUses())
	require.ErrorContains(t, ir.Verify(t.Context(), op), "no value for operand #0")

	x.DefiningOp().Erase()
	assert.PanicsWithValue(t, "ir: cannot set an operand of 'user' with result #0 of 'x', which was erased", func() { third.Set(x) })
	assert.Panics(t, func() { third.Set(nil) })
	assert.Panics(t, func() { op.ReplaceOperands(0, 3, y, x) })
	assert.Equal(t, []*ir.Value{nil, y, y}, op.OperandRange().Slice())
}

func TestUsersSkipsErasedOps(t *testing.T) {
	x := emit(nil, "x").Result(0)
	emit(nil, "a", x, x)
	emit(nil, "b", x)
	visits := 0
	for user := range x.Users() {
		user.Erase()
		visits++
	}
	assert.Equal(t, 2, visits)
}

func TestOperandGroups(t *testing.T) {
	x, y := emit(nil, "x").Result(0), emit(nil, "y").Result(0)
	s := &ir.OperationState{Name: "t.groups"}
	s.SetOperandGroup(2, y)
	s.SetOperandGroup(0, x, x)
	op := put(nowhere, s)
	assert.Equal(t, "array<i32: 2, 0, 1>", op.Attr("operandSegmentSizes").String())
	assert.Nil(t, op.OperandGroup(1).First())

	op.SetOperandGroup(1, x)
	op.SetOperandGroup(0)
	assert.Equal(t, "array<i32: 0, 1, 1>", op.Attr("operandSegmentSizes").String())
	assert.Same(t, y, op.OperandGroup(2).At(0))
	assert.Equal(t, 0, op.OperandGroup(2).IndexOfUse(op.OpOperand(1)))
	assert.Equal(t, -1, op.OperandGroup(2).IndexOfUse(op.OpOperand(0)))
	assert.Panics(t, func() { op.SetOperandGroup(1, x, y) })
}

// useModel mirrors some IR with plain slices, and finds uses by searching them.
type useModel struct {
	*rand.Rand
	blocks     []*ir.Block
	values     []*ir.Value
	ops        []*ir.Operation
	operands   map[*ir.Operation][]*ir.Value
	successors map[*ir.Operation][]*ir.Block
}

func pick[T any](random *rand.Rand, list []T) T { return list[random.IntN(len(list))] }

func pickSome[T any](random *rand.Rand, list []T, limit int) []T {
	some := make([]T, random.IntN(limit))
	for i := range some {
		some[i] = pick(random, list)
	}
	return some
}

func (m *useModel) add(op *ir.Operation, operands []*ir.Value, successors []*ir.Block) {
	m.ops, m.values = append(m.ops, op), slices.AppendSeq(m.values, op.Results())
	m.operands[op], m.successors[op] = slices.Clone(operands), slices.Clone(successors)
}

func (m *useModel) create() {
	s := &ir.OperationState{
		Name: "op", Operands: pickSome(m.Rand, m.values, 7), Successors: pickSome(m.Rand, m.blocks, 3),
		ResultTypes: pickSome(m.Rand, []types.Type{types.I32}, 3),
	}
	m.add(put(ir.AtEnd(pick(m.Rand, m.blocks)), s), s.Operands, s.Successors)
}

func (m *useModel) erase(t *testing.T, op *ir.Operation) {
	t.Helper()
	defines := func(v *ir.Value) bool { return v.DefiningOp() == op }
	if slices.ContainsFunc(m.ops, func(user *ir.Operation) bool { return user != op && slices.ContainsFunc(m.operands[user], defines) }) {
		require.Panics(t, op.Erase)
		return
	}
	op.Erase()
	m.ops, m.values = slices.DeleteFunc(m.ops, func(o *ir.Operation) bool { return o == op }), slices.DeleteFunc(m.values, defines)
	delete(m.operands, op)
	delete(m.successors, op)
}

// replaceEvery replaces from with to at each position that step divides.
func replaceEvery[T comparable](lists map[*ir.Operation][]T, step int, from, to T) {
	for list := range maps.Values(lists) {
		for i := 0; i < len(list); i += step {
			if list[i] == from {
				list[i] = to
			}
		}
	}
}

func (m *useModel) edit(t *testing.T) {
	t.Helper()
	if len(m.ops) < 4 {
		m.create()
		return
	}
	op, v, w := pick(m.Rand, m.ops), pick(m.Rand, m.values), pick(m.Rand, m.values)
	b, operands := pick(m.Rand, m.blocks), m.operands[op]
	i := m.IntN(len(operands) + 1)
	switch kind := m.IntN(16); {
	case kind == 0:
		m.create()
	case kind == 1 && !slices.ContainsFunc(operands, func(v *ir.Value) bool { return v.DefiningOp() == op }):
		m.add(op.Clone(nil), operands, m.successors[op])
	case kind == 2 && i < len(operands):
		op.SetOperand(i, v)
		operands[i] = v
	case kind == 3 && i < len(operands):
		op.OpOperand(i).Drop()
		operands[i] = nil
	case kind == 4:
		v.ReplaceAllUses(w)
		replaceEvery(m.operands, 1, v, w)
	case kind == 5:
		v.ReplaceUsesIf(w, func(use *ir.OpOperand) bool { return use.Index()%2 == 0 })
		replaceEvery(m.operands, 2, v, w)
	case kind == 6:
		v.DropAllUses()
		replaceEvery(m.operands, 1, v, nil)
	case kind == 7 && len(m.successors[op]) > 0:
		op.SetSuccessor(0, b)
		m.successors[op][0] = b
	case kind == 8:
		from := pick(m.Rand, m.blocks)
		from.ReplaceAllUses(b)
		replaceEvery(m.successors, 1, from, b)
	case kind == 9:
		op.MoveTo(ir.AtStart(b))
	case kind >= 13:
		m.erase(t, op)
	default:
		j, with := i+m.IntN(len(operands)-i+1), pickSome(m.Rand, m.values, 5)
		op.ReplaceOperands(i, j, with...)
		m.operands[op] = slices.Replace(operands, i, j, with...)
	}
}

// A slot says that an op refers to def at some position.
type slot[T comparable] struct {
	op  *ir.Operation
	at  int
	def T
}

func slotsOf[T comparable](lists map[*ir.Operation][]T) map[slot[T]]int {
	var none T
	slots := map[slot[T]]int{}
	for op, list := range lists {
		for i, def := range list {
			if def != none {
				slots[slot[T]{op, i, def}]++
			}
		}
	}
	return slots
}

func (m *useModel) agrees() bool {
	uses, edges := map[slot[*ir.Value]]int{}, map[slot[*ir.Block]]int{}
	for _, v := range m.values {
		for use := v.FirstUse(); use != nil; use = use.NextUse() {
			uses[slot[*ir.Value]{use.Owner(), use.Index(), v}]++
		}
	}
	for _, b := range m.blocks {
		for use := range b.Uses() {
			edges[slot[*ir.Block]{use.Owner(), use.Index(), b}]++
		}
	}
	for _, op := range m.ops {
		if !slices.Equal(m.operands[op], op.OperandRange().Slice()) || !slices.Equal(m.successors[op], slices.Collect(op.Successors())) {
			return false
		}
	}
	return maps.Equal(slotsOf(m.operands), uses) && maps.Equal(slotsOf(m.successors), edges)
}

func TestRandomEditsKeepUseLists(t *testing.T) {
	for seed := range uint64(40) {
		m := useModel{
			Rand:     rand.New(rand.NewPCG(seed, 0)),
			operands: map[*ir.Operation][]*ir.Value{}, successors: map[*ir.Operation][]*ir.Block{},
		}
		var region ir.Region
		for range 3 {
			m.blocks = append(m.blocks, region.AddBlock(types.I32))
			m.values = append(m.values, region.Last().Argument(0))
		}
		for step := range 300 {
			m.edit(t)
			require.True(t, m.agrees(), "seed %d, step %d", seed, step)
		}
	}
}
