package ir

import (
	"fmt"
	"iter"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/handle"
	"github.com/go-mlir/mlir/types"
)

// NumOperands returns the number of operands.
func (op *Operation) NumOperands() int { return int(op.numOperands) }

// Operand returns the value of the i'th operand.
func (op *Operation) Operand(i int) *Value {
	if uint(i) >= uint(op.numOperands) {
		return missingValue(op, "operand", i)
	}
	return operandsOf(op)[i].Get()
}

// Operands ranges over the operands' values.
func (op *Operation) Operands() iter.Seq[*Value] {
	return func(yield func(*Value) bool) { eachOperand(op, yield) }
}

//go:noinline
func eachOperand(op *Operation, yield func(*Value) bool) {
	for i, uses := 0, operandsOf(op); i < len(uses) && yield(uses[i].Get()); i++ {
	}
}

// OperandRange returns all the operands.
func (op *Operation) OperandRange() Range { return makeRange(operandsOf(op), ofOperands) }

// OpOperand returns the i'th operand as a use.
func (op *Operation) OpOperand(i int) *OpOperand { return &operandsOf(op)[i] }

// OpOperands ranges over the operands as uses.
func (op *Operation) OpOperands() iter.Seq[*OpOperand] {
	return func(yield func(*OpOperand) bool) { eachOpOperand(op, yield) }
}

//go:noinline
func eachOpOperand(op *Operation, yield func(*OpOperand) bool) {
	for i := 0; i < op.NumOperands() && yield(op.OpOperand(i)); i++ {
	}
}

// SetOperand makes the i'th operand refer to v.
//
//go:noinline
func (op *Operation) SetOperand(i int, v *Value) {
	if op.info != placeholderInfo {
		op.OpOperand(i).Set(v)
	}
}

// ReplaceOperands replaces the operands from index i up to j with values, as
// [slices.Replace] does, and so also inserts and removes operands. It leaves
// segment sizes alone; [Operation.SetOperandGroup] keeps them right.
//
//go:noinline
func (op *Operation) ReplaceOperands(i, j int, values ...*Value) {
	if op.info == placeholderInfo {
		return
	}
	old := operandStorage(op)
	_ = old[i:j:len(old)]
	for _, v := range values {
		if v == nil || v.isErased() {
			mustBeLive(v, "set an operand of '"+op.Name()+"'")
		}
	}
	shift := len(values) - (j - i)
	size := len(old) + shift
	for k := i + len(values); k < j; k++ {
		old[k].Drop()
	}
	var uses []OpOperand
	if size > cap(old) {
		uses = make([]OpOperand, size, max(size, 2*len(old)))
		ensureRarer(op).operandCap = cap(uses)
		for k := range j {
			old[k].use().MoveTo(uses[k].use())
		}
	} else {
		uses = old[:size]
	}
	for k := len(old) - 1; shift > 0 && k >= j; k-- {
		old[k].use().MoveTo(uses[k+shift].use())
	}
	for k := j; shift < 0 && k < len(old); k++ {
		old[k].use().MoveTo(uses[k+shift].use())
	}
	for k, v := range values {
		uses[i+k].use().SetOwner(op)
		uses[i+k].set(v)
	}
	if cap(uses) > 0 {
		op.firstUse = &uses[:1][0]
	}
	op.numOperands = uint32(size)
}

// OperandGroup returns the operands of the i'th group that op's definition
// declares: one, an optional one, or a variadic list.
//
//go:noinline
func (op *Operation) OperandGroup(i int) Range {
	if op.info == placeholderInfo {
		return op.ResultRange()
	}
	return op.OperandRange().Sub(op.info.operands.bounds(i, op.NumOperands(), propsOf(op)))
}

// SetOperandGroup replaces the operands of the i'th declared group, and updates
// the segment sizes if op has them. A single nil value empties the group.
//
//go:noinline
func (op *Operation) SetOperandGroup(i int, values ...*Value) {
	if op.info == placeholderInfo {
		return
	}
	if len(values) == 1 && values[0] == nil {
		values = nil
	}
	groups := &op.info.operands
	if a := groups.arities[i]; !a.allows(len(values)) {
		panic(fmt.Sprintf("ir: operand group #%d of '%s' cannot hold %d values", i, op.Name(), len(values)))
	}
	start, end := groups.bounds(i, op.NumOperands(), propsOf(op))
	if groups.sizesSlot < 0 || end-start == len(values) {
		op.ReplaceOperands(start, end, values...)
		return
	}
	sizes := make([]int32, len(groups.arities))
	for k := range sizes {
		sizes[k] = int32(op.OperandGroup(k).Len())
	}
	sizes[i] = int32(len(values))
	op.ReplaceOperands(start, end, values...)
	op.SetProperty(groups.sizesSlot, attrs.DenseArray(sizes))
}

// Arity says how many values a group of operands or results holds.
type Arity uint8

// The arities.
const (
	Single   Arity = iota // exactly one
	Optional              // none or one
	Variadic              // any number
)

func (a Arity) allows(n int) bool { return a == Variadic || n == 1 || n == 0 && a == Optional }

// groups divides an op's operands or results among their declared names.
type groups struct {
	arities   []Arity
	variable  int // how many are not Single
	sizesSlot int // the property that holds each group's size, or -1 if they share equally
}

var i32 types.Type = types.I32

var noGroups = groups{sizesSlot: -1}

func makeGroups(arities []Arity, sizesSlot int) groups {
	g := groups{arities: arities, sizesSlot: sizesSlot}
	for _, a := range arities {
		if a != Single {
			g.variable++
		}
	}
	return g
}

// bounds returns where group i lies among total values. They stay within
// total, so that accessors are safe on an op that does not verify.
func (g *groups) bounds(i, total int, props []types.Attribute) (start, end int) {
	switch {
	case g.arities == nil:
		return 0, total
	case g.sizesSlot >= 0:
		sizes, ok := props[g.sizesSlot].(attrs.DenseArrayAttr)
		if !ok || sizes.Len() <= i || !handle.Same(sizes.Elem(), i32) {
			return 0, 0
		}
		for k := range i + 1 {
			start, end = end, end+int(min(max(sizes.Int(k), 0), int64(total-end)))
		}
		return start, end
	case g.variable == 0:
		return min(i, total), min(i+1, total)
	}
	each := max(total-(len(g.arities)-g.variable), 0) / g.variable
	for _, a := range g.arities[:i+1] {
		start = end
		if a == Single {
			end++
		} else {
			end += each
		}
	}
	return min(start, total), min(end, total)
}
