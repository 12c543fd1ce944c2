package ir

// This file holds the memory layout, and all of the package's unsafe code.
// An op with two operands and one result is a single 200-byte allocation.
//
// The compiler copies each method of Operation, exported or not, into every view
// that embeds it, and that is most of the time that a dialect takes to compile. So
// helpers are functions, and methods that gain nothing from it are not inlined.

import (
	"unsafe"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/types"
	"github.com/go-mlir/mlir/usedef"
)

// An Operation is the unit of IR: an instruction, a loop, a function or a
// whole module. Make one with a [Builder] or [NewOperation].
type Operation struct {
	info        *OpInfo
	block       *Block // nil when detached; erasedBlock once erased
	prev, next  *Operation
	loc         attrs.Location
	firstUse    *OpOperand
	firstResult *Value
	firstProp   *types.Attribute // shares the kind's defaults until written
	rare        *rareFields
	order       uint64 // increases along the block
	numOperands uint32
	numResults  uint32
}

type rareFields struct {
	regions    []*Region
	successors []BlockOperand
	attrs      []attrs.Named   // discardable, sorted by name
	properties types.Attribute // of an unregistered op
	operandCap int             // zero until the operands have been reallocated
	source     *Source
}

// A Value is the result of an operation or the argument of a block. Its address is
// its identity, so it must not be copied.
type Value struct {
	_     noCopy
	uses  usedef.List[Value, Operation]
	typ   types.Type
	owner unsafe.Pointer // *Operation, or *argument if isArg
	index uint32
	isArg bool
}

// noCopy makes go vet report a copy.
type noCopy struct{}

func (*noCopy) Lock()   {}
func (*noCopy) Unlock() {}

// argument is how every block argument is allocated.
type argument struct {
	value Value
	block *Block
	loc   attrs.Location
	name  string
}

func newArgument(b *Block, index int, t types.Type, loc attrs.Location) *Value {
	a := &argument{value: Value{typ: t, index: uint32(index), isArg: true}, block: b, loc: loc}
	a.value.owner = unsafe.Pointer(a)
	return &a.value
}

func (v *Value) argument() *argument { return (*argument)(v.owner) }
func (v *Value) ownerOp() *Operation { return (*Operation)(v.owner) }
func (v *Value) ownerBlock() *Block  { return v.argument().block }

func operandsOf(op *Operation) []OpOperand { return unsafe.Slice(op.firstUse, op.numOperands) }
func resultsOf(op *Operation) []Value      { return unsafe.Slice(op.firstResult, op.numResults) }

func propsOf(op *Operation) []types.Attribute {
	return unsafe.Slice(op.firstProp, len(op.info.defaults))
}

// operandStorage returns the operands with their spare capacity.
func operandStorage(op *Operation) []OpOperand {
	if op.rare == nil || op.rare.operandCap == 0 {
		return operandsOf(op)
	}
	return unsafe.Slice(op.firstUse, op.rare.operandCap)[:op.numOperands]
}

func indexIn[T any](first, elem *T) int {
	return int((uintptr(unsafe.Pointer(elem)) - uintptr(unsafe.Pointer(first))) / unsafe.Sizeof(*elem))
}

func first[T any](s []T) *T {
	if len(s) == 0 {
		return nil
	}
	return &s[0]
}

func allocWith[Uses any](result bool) (op *Operation) {
	if result {
		m := new(struct {
			op     Operation
			result Value
			uses   Uses
		})
		m.op.firstUse, m.op.firstResult = (*OpOperand)(unsafe.Pointer(&m.uses)), &m.result
		return &m.op
	}
	m := new(struct {
		op   Operation
		uses Uses
	})
	m.op.firstUse = (*OpOperand)(unsafe.Pointer(&m.uses))
	return &m.op
}

// allocOperation returns an op with unset operands and untyped results.
func allocOperation(numOperands, numResults int) (op *Operation) {
	switch one := numResults == 1; numOperands {
	case 1:
		op = allocWith[[1]OpOperand](one)
	case 2:
		op = allocWith[[2]OpOperand](one)
	case 3:
		op = allocWith[[3]OpOperand](one)
	case 4:
		op = allocWith[[4]OpOperand](one)
	default:
		if one {
			m := new(struct {
				op     Operation
				result Value
			})
			op, m.op.firstResult = &m.op, &m.result
		} else {
			op = new(Operation)
		}
		op.firstUse = first(make([]OpOperand, numOperands))
	}
	if numResults > 1 {
		op.firstResult = &make([]Value, numResults)[0]
	}
	op.numOperands, op.numResults = uint32(numOperands), uint32(numResults)
	operands, results := operandsOf(op), resultsOf(op)
	for i := range operands {
		operands[i].use().SetOwner(op)
	}
	for i := range results {
		results[i].owner, results[i].index = unsafe.Pointer(op), uint32(i)
	}
	return op
}

// A Range is a run of values: some operands or results of an operation, the
// arguments of a block, or a slice. It copies nothing, and is out of date once
// the number of values in its source changes. The zero value is empty.
type Range struct {
	_    [0]func()
	base unsafe.Pointer
	n    uint32
	kind rangeKind
}

type rangeKind uint8

const (
	ofValues rangeKind = iota
	ofOperands
	ofResults
)

func makeRange[T any](s []T, kind rangeKind) Range {
	return Range{base: unsafe.Pointer(first(s)), n: uint32(len(s)), kind: kind}
}

func (r Range) values() []*Value      { return unsafe.Slice((**Value)(r.base), r.n) }
func (r Range) uses() []OpOperand     { return unsafe.Slice((*OpOperand)(r.base), r.n) }
func (r Range) resultValues() []Value { return unsafe.Slice((*Value)(r.base), r.n) }
