package dialect

import (
	"fmt"
	"reflect"

	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// Branch is the op interface of a terminator that passes values to its successors.
type Branch interface {
	// SuccessorOperands returns the operands that become the i'th successor's
	// last arguments. See [ProducingBranch] for any before them.
	SuccessorOperands(i int) ir.Range
	SetSuccessorOperands(i int, values ...*ir.Value)
}

// WideBranch is a [Branch] that may have thousands of successors. Passes change them all in one call.
type WideBranch interface {
	Branch
	// SetAllSuccessorOperands takes a list for each successor.
	SetAllSuccessorOperands(lists [][]*ir.Value)
}

// ProducingBranch is the op interface of a [Branch] that itself makes the first
// arguments of a successor.
type ProducingBranch interface {
	NumProducedArguments(successor int) int
}

// Choice is the op interface of an op that picks one of two things by an i1: a
// [Branch] with two successors, or an op whose result is one of its last two
// operands. It picks the first if the condition holds.
type Choice interface {
	Condition() *ir.Value
}

// ConstantBranch is the op interface of a [Branch] whose choice may follow from
// constant operands.
type ConstantBranch interface {
	// TakenSuccessor returns the successor that is taken, or nil if that is not
	// known. It is given each operand's constant value, or nil.
	TakenSuccessor(operands []types.Attribute) *ir.Block
}

// An Edge is a way for control to go on, in an op with regions.
type Edge struct {
	_      [0]func()
	To     *ir.Region // nil for leaving the op
	Inputs ir.Range   // the arguments or results that receive the values passed
}

// RegionBranch is the op interface of an op whose regions are its control flow.
type RegionBranch interface {
	// Edges lists where control may go from the end of a region, or from the
	// start of the op if that is nil.
	Edges(from *ir.Region) []Edge
	// EntryOperands returns the operands that are passed along an edge from the
	// start of the op.
	EntryOperands(to *ir.Region) ir.Range
}

// ConstantRegionBranch is the op interface of a [RegionBranch], or of a terminator
// in one, whose choice may follow from constant operands.
type ConstantRegionBranch interface {
	// TakenEdges returns the edges that may be taken, given each operand's
	// constant value, or nil.
	TakenEdges(operands []types.Attribute) []Edge
}

// RegionTerminator is the op interface of a terminator that passes only some of
// its operands on. One that passes all has the trait [ReturnLike].
type RegionTerminator interface {
	ForwardedOperands(to *ir.Region) ir.Range
}

// Forwarded returns the operands that a terminator passes along an edge, and
// whether it is one that leaves its region.
func Forwarded(terminator *ir.Operation, to *ir.Region) (ir.Range, bool) {
	if t, ok := ir.Interface[RegionTerminator](terminator); ok {
		return t.ForwardedOperands(to), true
	}
	if terminator.Has(ReturnLike) {
		return terminator.OperandRange(), true
	}
	return ir.Range{}, false
}

// Loop is the op interface of a loop.
type Loop interface {
	// LoopRegions returns the regions that may run many times.
	LoopRegions() []*ir.Region
}

// CountedLoop is the op interface of a [Loop] with bounds.
type CountedLoop interface {
	Counters() []Counter
}

// A Counter is an induction variable, with its range.
type Counter struct {
	_                  [0]func()
	Value              *ir.Value
	Lower, Upper, Step Mixed
}

// CarryingLoop is the op interface of a [Loop] that carries values from one
// iteration to the next.
type CarryingLoop interface {
	// Carried returns the operands that start the values, the arguments that
	// hold them, and the operands that give the next ones, if there are such.
	Carried() (inits, args, yielded ir.Range)
}

// The checks that come with an interface: before an op's own, and after them.
var (
	interfaceChecks = map[reflect.Type]func(*ir.Operation) error{
		reflect.TypeFor[Branch]():           verifyBranch,
		reflect.TypeFor[DestinationStyle](): verifyDestinations,
	}
	interfaceRegionChecks = map[reflect.Type]func(*ir.Operation) error{
		reflect.TypeFor[RegionBranch](): verifyEdges,
	}
)

// verifyAttached runs those checks for an op with interfaces from [ir.Attach].
func verifyAttached(op *ir.Operation, afterRegions bool) error {
	if _, ok := ir.Interface[RegionBranch](op); ok && afterRegions {
		return verifyEdges(op)
	} else if afterRegions {
		return nil
	}
	if _, ok := ir.Interface[Branch](op); ok {
		if err := verifyBranch(op); err != nil {
			return err
		}
	}
	if _, ok := ir.Interface[DestinationStyle](op); ok {
		return verifyDestinations(op)
	}
	return nil
}

func verifyPassed(passed, inputs ir.Range) error {
	if passed.Len() != inputs.Len() {
		return fmt.Errorf("passes %s, but %d are expected", count(passed.Len(), "value"), inputs.Len())
	}
	for i := range passed.Len() {
		if from, to := passed.At(i).Type(), inputs.At(i).Type(); from != to {
			return fmt.Errorf("passes %v as value #%d, but %v is expected", from, i, to)
		}
	}
	return nil
}

func verifyBranch(op *ir.Operation) error {
	branch, _ := ir.Interface[Branch](op)
	producer, produces := ir.Interface[ProducingBranch](op)
	for i := range op.NumSuccessors() {
		args := op.Successor(i).ArgumentRange()
		if produces {
			args = args.From(producer.NumProducedArguments(i))
		}
		if err := verifyPassed(branch.SuccessorOperands(i), args); err != nil {
			return fmt.Errorf("%w by successor #%d", err, i)
		}
	}
	return nil
}

func verifyEdges(op *ir.Operation) error {
	name := func(r *ir.Region, otherwise string) string {
		if r == nil {
			return otherwise
		}
		return fmt.Sprintf("region #%d", r.Index())
	}
	check := func(from *ir.Region, e Edge, passed ir.Range) error {
		if err := verifyPassed(passed, e.Inputs); err != nil {
			return fmt.Errorf("%w, from %s to %s", err, name(from, "its operands"), name(e.To, "its results"))
		}
		return nil
	}
	branch, _ := ir.Interface[RegionBranch](op)
	for _, e := range branch.Edges(nil) {
		if err := check(nil, e, branch.EntryOperands(e.To)); err != nil {
			return err
		}
	}
	for r := range op.Regions() {
		for _, e := range branch.Edges(r) {
			for b := r.Entry(); b != nil; b = b.Next() {
				if passed, leaves := Forwarded(b.Last(), e.To); leaves {
					if err := check(r, e, passed); err != nil {
						return err
					}
				}
			}
		}
	}
	return nil
}
