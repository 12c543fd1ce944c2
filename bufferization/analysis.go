package bufferization

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/go-mlir/mlir/ir"
)

// An Analysis has decided, for each tensor operand, whether the op works on the
// tensor's own buffer or on a copy. It holds until the IR changes, and is not
// safe for concurrent use.
type Analysis struct {
	ctx     context.Context
	root    *ir.Operation
	options Options
	models  map[*ir.OpInfo]*Model
	symbols *ir.Symbols

	ops       map[*ir.Operation]*opNode
	blocks    map[*ir.Block]*blockNode
	outside   map[*ir.Value]*valueNode
	postorder []*opNode // the ops that use tensors
	clock     int32     // the next position in program order
	branches  bool      // some region has several blocks
	dominance ir.Dominance
	memory    memory
	// byFunction leaves the root's functions out of the nodes: see [Analysis.planByFunction].
	byFunction bool

	waves     []wave // callees first
	summaries map[*ir.Operation]*summary
	pending   []*valueNode // see isRead
	sets      []*aliasSet  // see setsOf
	write     aliasSet

	// plain makes conflicts be sought pair by pair, for tests to compare.
	plain bool
}

// An opNode is an op that uses tensors or has regions.
type opNode struct {
	op      *ir.Operation
	model   *Model // nil if the op is not converted
	parent  *opNode
	block   *blockNode
	span    span
	uses    []useNode // one for each operand
	results []valueNode
	wide    *wideOp // made on first need
	// unanalyzed says that the op gets a copy of all that it writes.
	unanalyzed bool
}

// A span is a stretch of the program order, with both its ends.
type span struct{ lo, hi int32 }

type useNode struct {
	use      *ir.OpOperand
	op       *opNode
	value    *valueNode // nil unless it is a tensor
	inPlace  bool
	reads    answer
	writes   answer
	conflict *conflict // why it is not in place
}

type valueNode struct {
	value *ir.Value
	owner *opNode    // that defines it or holds its block; nil outside the root
	block *blockNode // that it is defined in
	uses  []*useNode
	set   *aliasSet
	same  *valueNode // towards the leader of the values that are the same buffer

	read, defines answer
	definitions   []*valueNode
	hasDefs       bool
	lastRead      int32 // zero until worked out

	// Most lists have one entry, and are kept here.
	self     [1]*valueNode
	firstUse [1]*useNode
}

// An answer is a boolean that is worked out once.
type answer uint8

const (
	unasked answer = iota
	no
	yes
)

func (a *answer) get(ask func() bool) bool {
	if *a == unasked {
		if *a = no; ask() {
			*a = yes
		}
	}
	return *a == yes
}

// Analyze decides how the ops in root would be bufferized, and changes nothing.
func Analyze(ctx context.Context, root *ir.Operation, options Options) (*Analysis, error) {
	a := newAnalysis(ctx, root, options)
	return a, a.run()
}

func newAnalysis(ctx context.Context, root *ir.Operation, options Options) *Analysis {
	return &Analysis{
		ctx: ctx, root: root, options: options, symbols: new(ir.Symbols), models: map[*ir.OpInfo]*Model{},
		ops: map[*ir.Operation]*opNode{}, blocks: map[*ir.Block]*blockNode{}, summaries: map[*ir.Operation]*summary{},
	}
}

func (a *Analysis) run() error {
	if err := a.start(a.root); err != nil {
		return err
	}
	if !a.options.FunctionBoundaries {
		return a.decide(a.postorder)
	}
	return a.analyzeFunctions()
}

// start makes the nodes of op and of all that it holds.
func (a *Analysis) start(op *ir.Operation) error {
	if a.options.MustInferMemorySpace && a.options.EncodingAsMemorySpace {
		return errors.New("a memory space cannot both have to be inferred and come from the encoding")
	}
	if a.index(op, nil, nil, a.options.CopyBeforeWrite); a.ctx.Err() != nil {
		return a.ctx.Err()
	}
	a.link()
	return a.checkOrder()
}

// allows reports whether op is one to convert, if it has a model.
func (a *Analysis) allows(op *ir.Operation) bool {
	return (a.options.FunctionBoundaries || op.Info().DialectName() != "func") && a.options.Filter.Allows(op)
}

func (a *Analysis) modelOf(op *ir.Operation) *Model {
	if op == nil || !a.allows(op) {
		return nil
	}
	return a.anyModelOf(op)
}

// anyModelOf returns op's model, whether or not it is to be converted.
func (a *Analysis) anyModelOf(op *ir.Operation) *Model {
	m, known := a.models[op.Info()]
	if !known {
		m = findModel(op)
		a.models[op.Info()] = m
	}
	return m
}

// valueOf returns the node of a tensor, which may be defined outside the root.
func (a *Analysis) valueOf(v *ir.Value) *valueNode {
	if !v.IsArgument() {
		if n := a.ops[v.DefiningOp()]; n != nil && n.results != nil {
			return &n.results[v.Index()]
		}
	} else if b := a.blocks[v.Block()]; b != nil {
		return &b.args[v.Index()]
	}
	if a.outside[v] == nil {
		if a.outside == nil {
			a.outside = map[*ir.Value]*valueNode{}
		}
		if a.outside[v] = (&valueNode{value: v}); v.IsArgument() {
			a.outside[v].block = &blockNode{span: span{-1, a.clock}}
		}
	}
	return a.outside[v]
}

func (a *Analysis) nodesOf(values ir.Range, owner *opNode, block *blockNode) []valueNode {
	nodes := a.memory.values.take(values.Len())
	for i := range nodes {
		nodes[i] = valueNode{value: values.At(i), owner: owner, block: block}
	}
	return nodes
}

// useOf returns the node of a tensor operand, or nil if it is outside the root.
func (a *Analysis) useOf(use *ir.OpOperand) *useNode {
	if n := a.ops[use.Owner()]; n != nil && use.Index() < len(n.uses) && n.uses[use.Index()].value != nil {
		return &n.uses[use.Index()]
	}
	return nil
}

// tensorUses ranges over n's tensor operands.
func (n *opNode) tensorUses() iter.Seq[*useNode] {
	return func(yield func(*useNode) bool) {
		for i := range n.uses {
			if n.uses[i].value != nil && !yield(&n.uses[i]) {
				return
			}
		}
	}
}

// alone returns a list of just v, which must not be written to.
func (v *valueNode) alone() []*valueNode {
	v.self[0] = v
	return v.self[:]
}

func (v *valueNode) model() *Model {
	if v.owner == nil {
		return nil
	}
	return v.owner.model
}

// Options returns the options of the analysis.
func (a *Analysis) Options() Options { return a.options }

// InPlace reports whether an op works on the tensor operand's own buffer.
func (a *Analysis) InPlace(use *ir.OpOperand) bool {
	u := a.useOf(use)
	return u != nil && u.inPlace
}

// MayAlias reports whether two tensors may come to share memory.
func (a *Analysis) MayAlias(x, y *ir.Value) bool {
	return isTensor(x) && isTensor(y) && a.setOf(a.valueOf(x)) == a.setOf(a.valueOf(y))
}

// SameBuffer reports whether two tensors are sure to become one buffer.
func (a *Analysis) SameBuffer(x, y *ir.Value) bool {
	return isTensor(x) && isTensor(y) && a.valueOf(x).leader() == a.valueOf(y).leader()
}

// Aliases ranges over the tensors that may share memory with v, v among them.
func (a *Analysis) Aliases(v *ir.Value) iter.Seq[*ir.Value] {
	return func(yield func(*ir.Value) bool) {
		for _, member := range a.setOf(a.valueOf(v)).members {
			if !yield(member.value) {
				return
			}
		}
	}
}

// IsReadOnly reports whether the tensor v may share a buffer that must not be written.
func (a *Analysis) IsReadOnly(v *ir.Value) bool { return a.setOf(a.valueOf(v)).readOnly != nil }

// IsRead reports whether any op needs what the tensor v holds.
func (a *Analysis) IsRead(v *ir.Value) bool { return a.isRead(a.valueOf(v)) }

func (v *valueNode) leader() *valueNode {
	for v.same != nil {
		if v.same.same != nil {
			v.same = v.same.same
		}
		v = v.same
	}
	return v
}

// An op that is not converted may do anything with its operands.
func (a *Analysis) reads(u *useNode) bool {
	return u.reads.get(func() bool { m := u.op.model; return m == nil || m.Reads == nil || m.Reads(a, u.use) })
}

func (a *Analysis) writes(u *useNode) bool {
	return u.writes.get(func() bool {
		if m := u.op.model; m == nil || m.Writes != nil {
			return m == nil || m.Writes(a, u.use)
		}
		_, isDestination := tiedResult(u.use)
		return isDestination
	})
}

func (a *Analysis) aliasesOf(m *Model, use *ir.OpOperand) []Alias {
	switch {
	case m == nil:
		return anyAliases(use.Owner())
	case m.Aliases != nil:
		return m.Aliases(a, use)
	}
	if result, _ := tiedResult(use); result != nil {
		return []Alias{{Value: result}}
	}
	return nil
}

func (a *Analysis) aliases(u *useNode) []Alias { return a.aliasesOf(u.op.model, u.use) }

// anyAliases lists all the tensors that op might pass an operand on to.
func anyAliases(op *ir.Operation) (list []Alias) {
	add := func(values ir.Range) {
		for v := range values.Values() {
			if isTensor(v) {
				list = append(list, Alias{Value: v, Part: true, Maybe: true})
			}
		}
	}
	add(op.ResultRange())
	for r := range op.Regions() {
		add(r.Entry().ArgumentRange())
	}
	for b := range op.Successors() {
		add(b.ArgumentRange())
	}
	return list
}

// passesOn reports whether the op only gives another name to the operand, and
// one of those names is read.
func (a *Analysis) passesOn(u *useNode) bool {
	return !a.writes(u) && slices.ContainsFunc(a.aliases(u), func(alias Alias) bool { return a.IsRead(alias.Value) })
}

// isRead searches forwards. Branches can lead it back to where it began, so a
// "no" is final only once the outermost search has found nothing.
func (a *Analysis) isRead(v *valueNode) bool {
	if v.read != unasked {
		return v.read == yes
	}
	mark := len(a.pending)
	v.read, a.pending = no, append(a.pending, v)
	found := slices.ContainsFunc(v.uses, func(u *useNode) bool { return a.reads(u) || a.passesOn(u) })
	if found {
		for _, other := range a.pending[mark:] {
			if other.read == no && a.branches {
				other.read = unasked
			}
		}
		v.read = yes
	}
	if found || mark == 0 {
		a.pending = a.pending[:mark]
	}
	return found
}

// defines reports whether v's contents come about where v does, rather than
// being those of an earlier tensor, or nothing.
func (a *Analysis) defines(v *valueNode) bool {
	return v.defines.get(func() bool {
		m := v.model()
		switch {
		case m == nil || v.value.IsArgument():
			return true
		case m.Uninitialized != nil && m.Uninitialized(v.value):
			return false
		}
		inside := func(def *valueNode) bool { return v.owner.holds(def.owner) }
		sources := a.sources(v)
		return len(sources) == 0 || slices.ContainsFunc(sources, func(s source) bool {
			return a.writes(s.useNode) || s.op != v.owner && slices.ContainsFunc(a.definitions(s.value), inside)
		})
	})
}

// definitions returns the values that give v its contents.
func (a *Analysis) definitions(v *valueNode) []*valueNode {
	if v.hasDefs {
		return v.definitions
	}
	if v.hasDefs = true; a.defines(v) {
		v.definitions = v.alone()
		return v.definitions
	}
	for _, s := range a.sources(v) {
		if v.definitions == nil {
			v.definitions = slices.Clip(a.definitions(s.value))
			continue
		}
		for _, def := range a.definitions(s.value) {
			if !slices.Contains(v.definitions, def) {
				v.definitions = append(v.definitions, def)
			}
		}
	}
	return v.definitions
}
