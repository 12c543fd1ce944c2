package tests_test

import (
	"maps"
	"math"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A stock holds the parts that mutations put into IR.
type stock struct {
	types  []types.Type
	attrs  map[string][]types.Attribute // by the name they were found under
	opsOf  map[string][]string          // op names, by dialect
	listed map[types.Node]bool
}

func newStock(modules []*ir.Operation) *stock {
	s := &stock{attrs: map[string][]types.Attribute{}, opsOf: map[string][]string{}, listed: map[types.Node]bool{}}
	for d := range modules[0].Context().Dialects() {
		s.opsOf[d.Name()] = slices.Sorted(d.OpNames())
	}
	for _, module := range modules {
		for op := range ir.Preorder(module) {
			for v := range op.Results() {
				if !s.listed[v.Type()] {
					s.listed[v.Type()], s.types = true, append(s.types, v.Type())
				}
			}
			for name, a := range op.Attrs() {
				if !slices.Contains(s.attrs[name], a) {
					s.attrs[name] = append(s.attrs[name], a)
				}
			}
		}
	}
	return s
}

// A mutator changes IR as its choices say, two bytes for each.
type mutator struct {
	*stock
	choices []byte
}

func (m *mutator) below(n int) int {
	if len(m.choices) < 2 {
		m.choices = nil
		return 0
	}
	choice := int(m.choices[0])<<8 | int(m.choices[1])
	m.choices = m.choices[2:]
	return choice % n
}

func pick[T any](m *mutator, list []T) (choice T) {
	if len(list) > 0 {
		choice = list[m.below(len(list))]
	}
	return choice
}

var (
	oddNumbers = []int64{0, 1, -1, 2, 3, 7, 64, 1 << 31, 1 << 62, math.MaxInt64, math.MinInt64, math.MinInt64 + 1}
	oddSizes   = []int64{0, 1, 2, 3, types.Dynamic, 1 << 31, 1 << 62}
	oddScalars = []types.Type{
		types.I1, types.I8, types.I64, types.Index, types.F16, types.F64, types.Integer(0), types.Integer(129),
		types.UnsignedInteger(8), types.Complex(types.F32), types.Vector([]int64{2}, types.F32),
	}
)

// mutate makes one change inside module, which may well leave it invalid.
func (m *mutator) mutate(module *ir.Operation) {
	ops := slices.Collect(ir.Preorder(module))[1:]
	op := pick(m, ops)
	if op == nil {
		return
	}
	var values []*ir.Value
	for _, other := range ops {
		values = slices.AppendSeq(values, other.Results())
		for r := range other.Regions() {
			for b := range r.Blocks() {
				values = slices.AppendSeq(values, b.Arguments())
			}
		}
	}
	use := pick(m, slices.Collect(op.OpOperands()))
	switch kind := m.below(17); {
	case kind < 3 && use != nil:
		use.Set(pick(m, slices.DeleteFunc(values, func(v *ir.Value) bool { return kind > 0 && v.Type() != use.Get().Type() })))
	case kind == 3 && use != nil:
		other := op.OpOperand(m.below(op.NumOperands()))
		a, b := use.Get(), other.Get()
		use.Set(b)
		other.Set(a)
	case kind == 4 && len(values) > 0:
		v := pick(m, values)
		v.SetType(m.typeLike(v.Type()))
		matchSignatures(ops)
	case kind < 8 && len(values) > 0:
		m.replaceEverywhere(ops, values, pick(m, values).Type())
	case kind < 11:
		m.changeAttribute(op)
	case kind == 11 && !op.HasUses():
		if !leaksValues(op) {
			op.Erase()
		}
	case kind == 12:
		op.Clone(new(ir.Mapping)).MoveTo(ir.Before(op))
	case kind == 13:
		if to := pick(m, ops); op.NumSuccessors() > 0 {
			op.SetSuccessor(m.below(op.NumSuccessors()), pick(m, slices.Collect(op.ParentRegion().Blocks())))
		} else if !op.Contains(to) {
			op.MoveTo(ir.Before(to))
		}
	case kind == 14 && use != nil:
		m.closeCycle(use, values)
	default:
		m.rebuild(op, values)
	}
}

// closeCycle gives use a value that may come later, and moves its block to where
// that is valid: a graph region, or a place that no branch reaches.
func (m *mutator) closeCycle(use *ir.OpOperand, values []*ir.Value) {
	block := use.Owner().Block()
	later := pick(m, slices.DeleteFunc(values, func(v *ir.Value) bool {
		return v.IsArgument() || v.Type() != use.Get().Type() || v.DefiningOp().Block() != block || v.DefiningOp().IsBefore(use.Owner())
	}))
	owner := block.ParentOp()
	if later == nil {
		return
	}
	if use.Set(later); owner.Name() != "func.func" {
		return
	}
	body, s := owner.Region(0), &ir.OperationState{Name: "unknown.op"}
	if m.below(2) == 0 {
		spare := new(ir.Region)
		entry := spare.AddBlock(body.Entry().ArgumentRange().Types()...)
		if end, err := ir.NewOperation(owner.Context(), s); err == nil {
			end.MoveTo(ir.AtEnd(entry))
			spare.MoveBlocksTo(body, body.Entry())
		}
		return
	}
	s.AddRegion()
	if graph, err := ir.NewOperation(owner.Context(), s); err == nil {
		if block.Last().Name() == "func.return" {
			s = &ir.OperationState{Name: "unknown.op", Operands: block.Last().OperandRange().Slice()}
			if end, err := ir.NewOperation(owner.Context(), s); err == nil {
				block.Last().Erase()
				end.MoveTo(ir.AtEnd(block))
			}
		}
		body.MoveBlocksTo(graph.Region(0), nil)
		graph.MoveTo(ir.Before(owner))
		owner.Erase()
	}
}

// leaksValues reports whether a value inside op is used outside it.
func leaksValues(op *ir.Operation) bool {
	for inner := range ir.Preorder(op) {
		for v := range inner.Results() {
			for user := range v.Users() {
				if !op.Contains(user) {
					return true
				}
			}
		}
	}
	return false
}

// rebuild replaces op with one that has another name, or an operand more or less.
func (m *mutator) rebuild(op *ir.Operation, values []*ir.Value) {
	s := &ir.OperationState{
		Name: op.Name(), Loc: op.Loc(), Operands: op.OperandRange().Slice(), ResultTypes: op.ResultRange().Types(),
		Successors: slices.Collect(op.Successors()),
	}
	for name, a := range op.Attrs() {
		s.SetAttr(name, a)
	}
	switch kind := m.below(6); {
	case kind == 0 && len(s.Operands) > 0:
		s.Operands = s.Operands[:len(s.Operands)-1]
	case kind == 1 && len(values) > 0:
		s.Operands = append(s.Operands, pick(m, values))
	case kind == 2:
		s.Name = "unknown.op"
	default:
		s.Name = pick(m, m.opsOf[op.Info().DialectName()])
	}
	for range op.NumRegions() {
		s.AddRegion()
	}
	made, err := ir.NewOperation(op.Context(), s)
	if err != nil {
		return
	}
	for i := range op.NumRegions() {
		op.Region(i).MoveBlocksTo(made.Region(i), nil)
	}
	made.MoveTo(ir.Before(op))
	op.ReplaceAllUses(made.ResultRange().Slice()...)
	op.Erase()
}

// replaceEverywhere changes all uses of a type, or of its element, so that ops
// whose types must agree stay valid.
func (m *mutator) replaceEverywhere(ops []*ir.Operation, values []*ir.Value, old types.Type) {
	if m.below(3) == 0 {
		old = types.ElemOrSelf(old)
	}
	fresh := m.typeLike(old)
	swap := func(n types.Node) types.Node {
		if n == types.Node(old) {
			return fresh
		}
		return n
	}
	for _, v := range values {
		if t, err := types.Replace(v.Type(), swap); err == nil {
			v.SetType(t)
		}
	}
	for _, op := range ops {
		all := maps.Collect(op.Attrs())
		for _, name := range slices.Sorted(maps.Keys(all)) {
			if a, err := types.Replace(all[name], swap); err == nil && a != all[name] {
				op.SetAttr(name, a)
			}
		}
	}
}

// matchSignatures gives each function the type that its body has.
func matchSignatures(ops []*ir.Operation) {
	for _, op := range ops {
		if op.Name() != "func.func" || op.Region(0).IsEmpty() {
			continue
		}
		if body := op.Region(0); body.Last().Last() != nil {
			signature := types.Function(body.Entry().ArgumentRange().Types(), body.Last().Last().OperandRange().Types())
			op.SetAttr("function_type", attrs.Type(signature))
		}
	}
}

func (m *mutator) typeLike(t types.Type) types.Type {
	shaped, ok := t.(types.Shaped)
	if !ok || !shaped.HasRank() {
		return pick(m, pick(m, [][]types.Type{oddScalars, m.types}))
	}
	shape, elem, kind := shaped.Shape(), shaped.Elem(), m.below(10)
	switch {
	case kind < 4 && len(shape) > 0:
		shape[m.below(len(shape))] = pick(m, oddSizes)
	case kind == 4 && len(shape) > 0:
		shape = shape[1:]
	case kind == 5:
		shape = append(shape, pick(m, oddSizes))
	case kind == 6:
		elem = pick(m, oddScalars)
	case kind == 7:
		return pick(m, m.types)
	}
	var made types.Type
	var err error
	switch isTensor := types.IsTensor(t); {
	case kind == 8 && isTensor:
		made, err = types.NewUnrankedTensor(elem)
	case kind == 8:
		made, err = types.NewUnrankedMemRef(elem, nil)
	case kind == 9 && types.IsMemRef(t):
		strides := make([]int64, len(shape))
		for i := range strides {
			strides[i] = pick(m, oddSizes)
		}
		made, err = types.NewMemRef(shape, elem, attrs.StridedLayout(strides, pick(m, oddSizes)), nil)
	case types.IsMemRef(t):
		made, err = types.NewMemRef(shape, elem, t.(types.MemRefType).Layout(), types.MemorySpaceOf(t))
	case isTensor == (kind != 9):
		made, err = types.NewTensor(shape, elem)
	default:
		made, err = types.NewVector(shape, elem)
	}
	if err != nil {
		return t
	}
	return made
}

func (m *mutator) changeAttribute(op *ir.Operation) {
	names := slices.Sorted(maps.Keys(maps.Collect(op.Attrs())))
	for i := range op.Info().NumProperties() {
		names = append(names, op.Info().PropertyName(i))
	}
	name := pick(m, names)
	if name == "" {
		return
	}
	switch m.below(8) {
	case 0:
		op.SetAttr(name, nil)
	case 1:
		op.SetAttr(name, pick(m, m.attrs[pick(m, slices.Sorted(maps.Keys(m.attrs)))]))
	case 2, 3:
		op.SetAttr(name, pick(m, m.attrs[name]))
	default:
		op.SetAttr(name, m.attributeLike(op.Attr(name), name))
	}
}

func (m *mutator) attributeLike(a types.Attribute, name string) types.Attribute {
	switch a := a.(type) {
	case attrs.IntegerAttr:
		if made, err := attrs.NewInt(a.Type(), pick(m, oddNumbers)); err == nil {
			return made
		}
	case attrs.FloatAttr:
		if made, err := attrs.NewFloat(a.Type(), pick(m, []float64{0, -1, math.Inf(1), math.NaN(), 1e300})); err == nil {
			return made
		}
	case attrs.DenseArrayAttr:
		if list, ok := attrs.ArrayValues[int64](a); ok {
			return attrs.DenseArray(changeList(m, list, func(int64) int64 { return pick(m, oddNumbers) }))
		}
		if list, ok := attrs.ArrayValues[int32](a); ok {
			return attrs.DenseArray(changeList(m, list, func(int32) int32 { return int32(pick(m, oddNumbers)) }))
		}
	case attrs.ArrayAttr:
		if a.Len() > 0 {
			return attrs.Array(changeList(m, slices.Collect(a.Values()), func(e types.Attribute) types.Attribute {
				if made := m.attributeLike(e, ""); made != nil {
					return made
				}
				return a.At(m.below(a.Len()))
			})...)
		}
	}
	return pick(m, m.attrs[name])
}

func changeList[T any](m *mutator, list []T, change func(T) T) []T {
	if len(list) == 0 {
		return list
	}
	list = slices.Clone(list)
	switch i := m.below(len(list)); m.below(5) {
	case 0:
		return slices.Delete(list, i, i+1)
	case 1:
		return append(list, list[i])
	default:
		list[i] = change(list[i])
		return list
	}
}
