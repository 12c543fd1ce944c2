package cf

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/ub"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

var patterns = rewrite.Canonical(
	rewrite.NewPattern("cf.true-assertion", dropAssertion),
	rewrite.NewPattern("cf.merge-successor", mergeSuccessor),
	rewrite.NewPattern("cf.drop-default-cases", dropDefaultCases),
	rewrite.NewPattern("cf.known-successor", takeKnownSuccessor).For("cf.cond_br", "cf.switch"),
	rewrite.NewPattern("cf.skip-empty-blocks", skipEmptyBlocks).For("cf.br", "cf.cond_br", "cf.switch"),
	rewrite.NewPattern("cf.same-successors", joinSameSuccessors),
	rewrite.NewPattern("cf.repeated-condition", followEarlierCondition),
	rewrite.NewPattern("cf.propagate-condition", propagateCondition),
	rewrite.NewPattern("cf.avoid-unreachable", avoidUnreachable),
	rewrite.NewPattern("cf.repeated-switch", followEarlierSwitch),
)

func dropAssertion(r *rewrite.Rewriter, op AssertOp) error {
	if dialect.ConstantOf(op.Arg()) != attrs.Bool(true) {
		return r.NoMatch("the condition is not the constant true")
	}
	return r.Erase(op.Operation)
}

func mergeSuccessor(r *rewrite.Rewriter, op BrOp) error {
	from, to, args := op.Block(), op.Dest(), op.OperandRange().Slice()
	if to == from || to.SinglePredecessor() == nil || slices.ContainsFunc(args, func(v *ir.Value) bool { return v.Block() == to }) {
		return r.NoMatch("the successor can be reached in another way")
	}
	if feedsItself(op) {
		return r.NoMatch("it closes a loop that nothing enters")
	}
	if err := r.Erase(op.Operation); err != nil {
		return err
	}
	r.MergeBlock(to, ir.AtEnd(from), args...)
	return r.Err()
}

// feedsItself reports whether op passes a value that is computed from the
// arguments of its successor, so that merging would define a value by itself.
// It searches from both ends by turns, which costs no more than the shorter search.
func feedsItself(op BrOp) bool {
	ahead, behind := op.Dest().ArgumentRange().Slice(), op.OperandRange().Slice()
	var users, makers map[*ir.Operation]bool
	for ; len(ahead) > 0 && len(behind) > 0; ahead, behind = ahead[1:], behind[1:] {
		if users == nil {
			users, makers = map[*ir.Operation]bool{}, map[*ir.Operation]bool{}
		}
		for use := range ahead[0].Uses() {
			user := op.ParentRegion().Ancestor(use.Owner())
			if user == op.Operation {
				return true
			}
			if !users[user] {
				users[user], ahead = true, slices.AppendSeq(ahead, user.Results())
			}
		}
		if behind[0].Block() == op.Dest() && behind[0].IsArgument() {
			return true
		}
		if maker := behind[0].DefiningOp(); maker != nil && !makers[maker] {
			makers[maker] = true
			for inner := range ir.Preorder(maker) {
				behind = slices.AppendSeq(behind, inner.Operands())
			}
		}
	}
	return false
}

// A target is a successor, with the values that are passed to it.
type target struct {
	block *ir.Block
	args  []*ir.Value
}

func (t target) equal(other target) bool {
	return t.block == other.block && slices.Equal(t.args, other.args)
}

func targetsOf(op *ir.Operation) []target {
	if s, ok := ir.As[SwitchOp](op); ok {
		all := []target{{s.DefaultDestination(), s.DefaultOperandsRange().Slice()}}
		for i, args := range s.CaseOperandsLists()[:op.NumSuccessors()-1] {
			all = append(all, target{op.Successor(i + 1), args.Slice()})
		}
		return all
	}
	branch, _ := ir.Interface[dialect.Branch](op)
	all := make([]target, op.NumSuccessors())
	for i := range all {
		all[i] = target{op.Successor(i), branch.SuccessorOperands(i).Slice()}
	}
	return all
}

func jump(r *rewrite.Rewriter, op *ir.Operation, to target) error {
	Br(r.Builder, to.args, to.block)
	return r.Erase(op)
}

func takeKnownSuccessor(r *rewrite.Rewriter, op *ir.Operation) error {
	taken := -1
	switch k, known := dialect.ConstantOf(op.Operand(0)).(attrs.IntegerAttr); {
	case op.NumSuccessors() == 1:
		taken = 0
	case known && ir.Is[SwitchOp](op):
		taken = slices.Index(SwitchOp{op}.values(), types.Attribute(k)) + 1
	case known:
		taken = int(1 - k.Uint64())
	}
	if taken < 0 {
		return r.NoMatch("the choice is not a constant")
	}
	return jump(r, op, targetsOf(op)[taken])
}

// onlyJumps returns the branch of a block that has nothing else.
func onlyJumps(b *ir.Block) (BrOp, bool) { return ir.As[BrOp](b.First()) }

// beyond returns where control goes on from a block that only jumps.
func (t target) beyond() (target, bool) {
	br, ok := onlyJumps(t.block)
	if !ok {
		return t, false
	}
	for arg := range t.block.Arguments() {
		for use := range arg.Uses() {
			if use.Owner() != br.Operation {
				return t, false
			}
		}
	}
	next := target{br.Dest(), br.OperandRange().Slice()}
	for i, v := range next.args {
		if v.Block() == t.block {
			next.args[i] = t.args[v.Index()]
		}
	}
	return next, true
}

// chainFrom lists the jumps that follow one another from b, unless they go round.
func chainFrom(b *ir.Block) (chain []BrOp, ends bool) {
	for br, ok := onlyJumps(b); ok; br, ok = onlyJumps(br.Dest()) {
		if n := len(chain); n > 0 && chain[n/2] == br { // it has been lapped
			return nil, false
		}
		chain = append(chain, br)
	}
	return chain, true
}

// longChain is the length from which a chain of jumps is shortened as a whole,
// so that the branches into it do not each walk it.
const longChain = 32

func skipEmptyBlocks(r *rewrite.Rewriter, op *ir.Operation) error {
	if !slices.ContainsFunc(slices.Collect(op.Successors()), func(b *ir.Block) bool { return ir.Is[BrOp](b.First()) }) {
		return r.NoMatch("no successor is a mere jump")
	}
	targets, changed := targetsOf(op), false
	for i, t := range targets {
		if _, ok := t.beyond(); !ok {
			continue
		}
		chain, ends := chainFrom(t.block)
		for j := len(chain) - 1; j >= 0 && len(chain) >= longChain; j-- {
			if next, ok := targetsOf(chain[j].Operation)[0].beyond(); ok {
				_ = retarget(r, chain[j].Operation, []target{next}) // the rewriter keeps any error
			}
		}
		if ends {
			targets[i], _ = t.beyond()
			changed = true
		}
	}
	if !changed {
		return r.NoMatch("the jumps go round in a circle, or their arguments are used elsewhere")
	}
	return retarget(r, op, targets)
}

func retarget(r *rewrite.Rewriter, op *ir.Operation, targets []target) error {
	if s, ok := ir.As[SwitchOp](op); ok {
		return rebuildSwitch(r, s, s.values(), targets)
	}
	branch, _ := ir.Interface[dialect.Branch](op)
	return r.Modify(op, func() {
		for i, t := range targets {
			op.SetSuccessor(i, t.block)
			branch.SetSuccessorOperands(i, t.args...)
		}
	})
}

func joinSameSuccessors(r *rewrite.Rewriter, op CondBrOp) error {
	if op.TrueDest() != op.FalseDest() {
		return r.NoMatch("the successors differ")
	}
	targets := targetsOf(op.Operation)
	if yes, no := targets[0], targets[1]; !yes.equal(no) {
		for from := range yes.block.Predecessors() {
			if from != op.Block() {
				return r.NoMatch("the successor gets different values, and has other predecessors")
			}
		}
		for i, v := range yes.args {
			if v != no.args[i] {
				yes.args[i] = arith.Select(r.Builder, op.Condition(), v, no.args[i])
			}
		}
	}
	return jump(r, op.Operation, targets[0])
}

// earlierChoice returns the one edge into op's block, if it comes from an op of
// the same kind that chooses by the same value.
func earlierChoice(op *ir.Operation) (from *ir.Operation, successor int) {
	if op.Block().SinglePredecessor() != nil {
		for edge := range op.Block().Uses() {
			if from := edge.Owner(); from != op && from.Info() == op.Info() && from.Operand(0) == op.Operand(0) {
				return from, edge.Index()
			}
		}
	}
	return nil, 0
}

func followEarlierCondition(r *rewrite.Rewriter, op CondBrOp) error {
	from, taken := earlierChoice(op.Operation)
	if from == nil {
		return r.NoMatch("the block is not entered by the same condition")
	}
	return jump(r, op.Operation, targetsOf(op.Operation)[taken])
}

// propagateCondition tells a block that only one outcome leads to what the condition is.
func propagateCondition(r *rewrite.Rewriter, op CondBrOp) error {
	outcome, condition := r.NoMatch("no successor of its own uses the condition"), op.Condition()
	for i := range 2 {
		if op.Successor(i).SinglePredecessor() == nil || condition.HasOneUse() {
			continue
		}
		var known *ir.Value
		for user := range op.Successor(i).Ops() {
			for use := range user.OpOperands() {
				if use.Get() != condition {
					continue
				}
				if known == nil {
					known = arith.Constant(r.Builder, attrs.Bool(i == 0))
				}
				outcome = r.Modify(user, func() { use.Set(known) })
			}
		}
	}
	return outcome
}

func avoidUnreachable(r *rewrite.Rewriter, op CondBrOp) error {
	for i := range 2 {
		if ir.Is[ub.UnreachableOp](op.Successor(i).First()) {
			return jump(r, op.Operation, targetsOf(op.Operation)[1-i])
		}
	}
	return r.NoMatch("neither successor is marked unreachable")
}

func (o SwitchOp) values() []types.Attribute {
	dense, _ := o.CaseValues()
	values := make([]types.Attribute, o.NumSuccessors()-1)
	for i := range values {
		values[i] = dense.At(i)
	}
	return values
}

// rebuildSwitch replaces op with a switch whose default is the first target.
func rebuildSwitch(r *rewrite.Rewriter, op SwitchOp, values []types.Attribute, targets []target) error {
	var options SwitchOptions
	if len(values) > 0 {
		options.CaseValues = attrs.DenseOf(types.Vector([]int64{int64(len(values))}, op.Flag().Type()), values...)
	}
	blocks, args := make([]*ir.Block, len(values)), make([][]*ir.Value, len(values))
	for i, t := range targets[1:] {
		blocks[i], args[i] = t.block, t.args
	}
	Switch(r.Builder, op.Flag(), targets[0].args, args, targets[0].block, blocks, options)
	return r.Erase(op.Operation)
}

func dropCases(r *rewrite.Rewriter, op SwitchOp, needless func(value types.Attribute, t, otherwise target) bool) error {
	targets := targetsOf(op.Operation)
	var values []types.Attribute
	kept := []target{targets[0]}
	for i, value := range op.values() {
		if !needless(value, targets[i+1], targets[0]) {
			values, kept = append(values, value), append(kept, targets[i+1])
		}
	}
	if len(kept) == len(targets) {
		return r.NoMatch("every case is needed")
	}
	return rebuildSwitch(r, op, values, kept)
}

func dropDefaultCases(r *rewrite.Rewriter, op SwitchOp) error {
	return dropCases(r, op, func(_ types.Attribute, t, otherwise target) bool { return t.equal(otherwise) })
}

func followEarlierSwitch(r *rewrite.Rewriter, op SwitchOp) error {
	from, taken := earlierChoice(op.Operation)
	if from == nil {
		return r.NoMatch("the block is not entered by a switch on the same value")
	}
	if taken > 0 {
		earlier, _ := SwitchOp{from}.CaseValues()
		return jump(r, op.Operation, targetsOf(op.Operation)[slices.Index(op.values(), earlier.At(taken-1))+1])
	}
	ruledOut := map[types.Attribute]bool{}
	for _, value := range (SwitchOp{from}).values() {
		ruledOut[value] = true
	}
	return dropCases(r, op, func(value types.Attribute, _, _ target) bool { return ruledOut[value] })
}
