package transforms

import (
	"context"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/ir"
)

func argumentsOf(op *ir.Operation) ir.Range {
	call, _ := ir.Interface[dialect.Call](op)
	return call.CallArguments()
}

// isLegal reports whether the callee's body fits in place of the call, and all
// the dialects concerned agree.
func (s *site) isLegal() bool {
	body, dest, args := s.callee.body, s.call.ParentRegion(), argumentsOf(s.call)
	caller, host := dialect.InlinerOf(s.call), dialect.InlinerOf(dest.ParentOp())
	if caller == nil || host == nil || s.call.Has(ir.Terminator) ||
		caller.AllowCall != nil && !caller.AllowCall(s.call, s.callee.op) ||
		!slices.Equal(args.Types(), body.Entry().ArgumentRange().Types()) {
		return false
	}
	if body.NumBlocks() > 1 && !dialect.MayHaveManyBlocks(dest) {
		return false
	}
	// Trying the last obstacle first saves a walk for each call of a large function.
	if op := s.callee.obstacle; op != nil && !op.IsErased() && s.callee.op.Contains(op) && !s.admits(op) {
		return false
	}
	if !fitsNesting(s.call, body) {
		return false
	}
	for top := range body.Ops() {
		for op := range ir.Preorder(top) {
			if !s.admits(op) {
				s.callee.obstacle = op
				return false
			}
		}
	}
	return host.AllowBody == nil || host.AllowBody(body, dest, args)
}

// explain names the op, if any, whose dialect keeps the call by having no rules.
func (s *site) explain(ctx context.Context) {
	for _, op := range []*ir.Operation{s.call, s.call.ParentOp(), s.callee.obstacle} {
		if op != nil && dialect.InlinerOf(op) == nil {
			ir.Emit(ctx, &ir.Diagnostic{Severity: ir.Remark, Loc: s.call.Loc(), Msg: fmt.Sprintf(
				"this call stays, as the dialect of '%s' has no rules for inlining; add the hook dialect.Inlining",
				op.Name())})
			return
		}
	}
}

// maxNesting keeps inlining from making regions too deep to be read back.
const maxNesting = 1000

func fitsNesting(call *ir.Operation, body *ir.Region) bool {
	depth := nesting(body)
	for op := call.ParentOp(); depth > 0 && op != nil; op = op.ParentOp() {
		depth++
	}
	return depth <= maxNesting
}

// nesting returns how many levels of regions there are inside r.
func nesting(r *ir.Region) (depth int) {
	for op := range r.Ops() {
		for inner := range op.Regions() {
			depth = max(depth, 1+nesting(inner))
		}
	}
	return depth
}

// admits reports whether an op of the callee can be inlined.
func (s *site) admits(op *ir.Operation) bool {
	if ir.Is[builtin.UnrealizedConversionCastOp](op) {
		return true
	}
	rules, body := dialect.InlinerOf(op), s.callee.body
	if rules == nil || rules.AllowOp != nil && !rules.AllowOp(op, s.call.ParentRegion()) {
		return false
	}
	if s.repeated && growsStack(op, body) {
		return false
	}
	if op.Next() != nil || op.ParentRegion() != body {
		return true
	}
	if !op.Has(dialect.ReturnLike) {
		return body.NumBlocks() > 1
	}
	return (body.NumBlocks() == 1 || rules.Jump != nil) && slices.Equal(op.OperandRange().Types(), s.call.ResultRange().Types())
}

// splice moves the blocks of body to the place of call, which it erases.
func splice(b *ir.Builder, call *ir.Operation, body *ir.Region) error {
	if !call.Loc().IsUnknown() {
		relocateRegion(body, newCallStack(call.Loc()).add)
	}
	entry, args := body.Entry(), argumentsOf(call).Slice()
	if body.NumBlocks() == 1 {
		exit := entry.Last()
		entry.MergeInto(ir.Before(call), args...)
		call.ReplaceAllUses(exit.OperandRange().Slice()...)
		exit.Erase()
		call.Erase()
		return nil
	}
	tail := call.Block()
	head := splitOffHead(call)
	args = argumentsOf(call).Slice()
	for v := range call.Results() {
		arg := tail.AddArgument(v.Type(), call.Loc())
		arg.SetName(v.Name())
		v.ReplaceAllUses(arg)
	}
	call.Erase()
	blocks := slices.Collect(body.Blocks())
	body.MoveBlocksTo(tail.Parent(), tail)
	for _, block := range blocks {
		if exit := block.Last(); exit.Has(dialect.ReturnLike) {
			b.SetPoint(ir.AtEnd(block))
			b.SetLoc(exit.Loc())
			dialect.InlinerOf(exit).Jump(b, tail, exit.OperandRange().Slice())
			exit.Erase()
		}
	}
	entry.MergeInto(ir.AtEnd(head), args...)
	return b.Err()
}

// splitOffHead moves the ops before op to a new block, which takes over the
// arguments and predecessors of op's. Moving the ops after it instead would be
// quadratic in the calls of a block.
func splitOffHead(op *ir.Operation) *ir.Block {
	tail := op.Block()
	head := tail.Parent().AddBlock()
	head.MoveTo(tail.Parent(), tail)
	head.SetLabel(tail.Label())
	tail.SetLabel("")
	for old := range tail.Arguments() {
		arg := head.AddArgument(old.Type(), old.Loc())
		arg.SetName(old.Name())
		old.ReplaceAllUses(arg)
	}
	tail.EraseArguments(func(*ir.Value) bool { return true })
	tail.ReplaceAllUses(head)
	for tail.First() != op {
		tail.First().MoveTo(ir.AtEnd(head))
	}
	return head
}

// A callStack adds a caller to the far end of locations.
type callStack struct {
	caller attrs.Location
	frames int // of caller
	done   map[attrs.Location]attrs.Location
	cut    map[int]callStack // with only so many frames of caller
}

func newCallStack(caller attrs.Location) callStack {
	return callStack{caller, frames(caller), map[attrs.Location]attrs.Location{}, map[int]callStack{}}
}

// maxFrames is where a call stack stops growing, as each frame rebuilds them all.
const maxFrames = 128

// frames counts those of loc, but not far past the limit.
func frames(loc attrs.Location) (n int) {
	for ok := true; ok && n <= maxFrames; n++ {
		_, loc, ok = loc.CallSite()
	}
	return n
}

func (s callStack) add(loc attrs.Location) attrs.Location {
	switch room := maxFrames + 1 - frames(loc); {
	case room <= 0:
		return loc
	case room < s.frames:
		room = (room + 1) / 2 // or each step down a long chain of calls would rebuild all the frames
		if _, ok := s.cut[room]; !ok {
			s.cut[room] = newCallStack(innermost(s.caller, room))
		}
		return s.cut[room].extend(loc)
	}
	return s.extend(loc)
}

// innermost returns the first n frames of a call stack that has more.
func innermost(loc attrs.Location, n int) attrs.Location {
	callee, rest, _ := loc.CallSite()
	if n == 1 {
		return callee
	}
	return attrs.CallSiteLoc(callee, innermost(rest, n-1))
}

func (s callStack) extend(loc attrs.Location) attrs.Location {
	callee, rest, ok := loc.CallSite()
	if !ok {
		return attrs.CallSiteLoc(loc, s.caller)
	}
	longer, known := s.done[loc]
	if !known {
		longer = attrs.CallSiteLoc(callee, s.extend(rest))
		s.done[loc] = longer
	}
	return longer
}
