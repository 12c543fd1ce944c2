package ir

// This file holds the memory layout, and all of the package's unsafe code.
// An op with two operands and one result is a single 192-byte allocation.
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
// whole module. Make one with a [Builder] or [NewOperation], and never copy the struct.
type Operation struct {
	_           noCopy
	info        *OpInfo
	block       *Block // nil when detached; erasedBlock once erased
	prev, next  *Operation
	loc         attrs.Location
	firstUse    *OpOperand
	firstProp   *types.Attribute // of an array that is never written, so that ops can share it
	rare        *rareFields
	order       uint64 // increases along the block
	numOperands uint32
	numResults  uint32 // a sole result follows the op in memory
}

// rareFields has what most ops lack.
type rareFields struct {
	firstRegion               **Region
	firstSuccessor            *BlockOperand
	numRegions, numSuccessors uint32
	attrs                     []attrs.Named // discardable, sorted by name
	soleRegion                *Region       // what firstRegion points at, if there is just one
	rarer                     *rarerFields
}

type rarerFields struct {
	firstResult *Value          // of two or more
	properties  types.Attribute // of an unregistered op
	operandCap  int             // zero until the operands have been reallocated
	source      *Source
}

var noRarerFields rarerFields

func ensureRare(op *Operation) *rareFields {
	if op.rare == nil {
		op.rare = new(rareFields)
	}
	return op.rare
}

// rarerOf is for reading, and ensureRarer for writing.
func rarerOf(op *Operation) *rarerFields {
	if op.rare == nil || op.rare.rarer == nil {
		return &noRarerFields
	}
	return op.rare.rarer
}

func ensureRarer(op *Operation) *rarerFields {
	if ensureRare(op).rarer == nil {
		op.rare.rarer = new(rarerFields)
	}
	return op.rare.rarer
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
	name  *string
}

func newArgument(b *Block, index int, t types.Type, loc attrs.Location) *Value {
	a := &argument{value: Value{typ: t, index: uint32(index), isArg: true}, block: b, loc: loc}
	a.value.owner = unsafe.Pointer(a)
	return &a.value
}

func (v *Value) argument() *argument { return (*argument)(v.owner) }
func (v *Value) ownerOp() *Operation { return (*Operation)(v.owner) }
func (v *Value) ownerBlock() *Block  { return v.argument().block }

type opWithResult struct {
	op     Operation
	result Value
}

const resultOffset = unsafe.Offsetof(opWithResult{}.result)

func soleResult(op *Operation) *Value { return (*Value)(unsafe.Add(unsafe.Pointer(op), resultOffset)) }

func operandsOf(op *Operation) []OpOperand { return unsafe.Slice(op.firstUse, op.numOperands) }

func resultsOf(op *Operation) []Value {
	switch op.numResults {
	case 0:
		return nil
	case 1:
		return (*[1]Value)(unsafe.Pointer(soleResult(op)))[:]
	}
	return unsafe.Slice(op.rare.rarer.firstResult, op.numResults)
}

func regionsOf(op *Operation) []*Region {
	if op.rare == nil {
		return nil
	}
	return unsafe.Slice(op.rare.firstRegion, op.rare.numRegions)
}

func successorsOf(op *Operation) []BlockOperand {
	if op.rare == nil {
		return nil
	}
	return unsafe.Slice(op.rare.firstSuccessor, op.rare.numSuccessors)
}

func propsOf(op *Operation) []types.Attribute {
	return unsafe.Slice(op.firstProp, len(op.info.defaults))
}

// operandStorage returns the operands with their spare capacity.
func operandStorage(op *Operation) []OpOperand {
	return unsafe.Slice(op.firstUse, max(rarerOf(op).operandCap, op.NumOperands()))[:op.numOperands]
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
			opWithResult
			uses Uses
		})
		m.op.firstUse = (*OpOperand)(unsafe.Pointer(&m.uses))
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
			op = &new(opWithResult).op
		} else {
			op = new(Operation)
		}
		op.firstUse = first(make([]OpOperand, numOperands))
	}
	op.numOperands, op.numResults = uint32(numOperands), uint32(numResults)
	if numResults == 1 {
		soleResult(op).owner = unsafe.Pointer(op)
	} else if numResults > 1 {
		values := make([]Value, numResults)
		ensureRarer(op).firstResult = &values[0]
		for i := range values {
			values[i].owner, values[i].index = unsafe.Pointer(op), uint32(i)
		}
	}
	operands := operandsOf(op)
	for i := range operands {
		operands[i].use().SetOwner(op)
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
