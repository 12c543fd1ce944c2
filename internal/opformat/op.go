// Package opformat compiles an op's assembly format to a parser and a printer, and
// works out the types that a format or a builder leaves unsaid.
package opformat

import (
	"errors"
	"fmt"
	"maps"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/internal/nodedef"
	"github.com/go-mlir/mlir/internal/suggest"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// An Op is what a format needs to know of a declaration.
type Op struct {
	Name              string
	Spec              ir.OpSpec
	Operands, Results Side
	Attrs             []Attr // the declared ones, then segment sizes
	Regions           []Region
	Successors        []ir.Arity
	Places            map[string]Place
	SameTypes         [][]Place
	Derivations       []Derivation
	SingleBlock       bool
	Errs              []error
}

// A Side is the operands or the results.
type Side struct {
	Kind     PlaceKind
	Groups   []Group
	Variable int  // how many groups are optional or variadic
	Sizes    int  // the attribute with the groups' sizes, or -1
	Equal    bool // variable groups have one size
}

// A Group is some operands or results under one name.
type Group struct {
	Name, Segments string
	Arity          ir.Arity
	Allowed        fmt.Stringer
	Match          func(types.Type) bool // nil allows any
	Exact          types.Type            // the only type allowed, if there is one
	Def            *nodedef.Def          // of the types that are written without their name
}

// An Attr is an inherent attribute.
type Attr struct {
	Name, Summary string
	Optional      bool
	Default       types.Attribute
	Type          types.Type // which formats leave out
	Allows        func(types.Attribute) bool
	Syntax        AttrSyntax
}

// AttrSyntax is how a format spells an attribute. The zero value is the full form.
type AttrSyntax struct {
	Unit  bool
	Bare  bool // qualified(…) asks for the full form in place of this one
	Peek  func(*parser.Parser) bool
	Parse func(*parser.Parser) types.Attribute
	Print func(*asmprinter.Printer, types.Attribute)
}

// A Region is one region, or any number.
type Region struct{ Variadic, OneBlock bool }

// A Slot is dialect.Slot.
type Slot struct {
	_          [0]func()
	Operands   []parser.Operand
	Values     ir.Range
	Segments   []int32
	Types      []types.Type
	Attr       types.Attribute
	Regions    []*ir.Region
	Successors []*ir.Block
	Text       string
}

// A Directive is the handwritten syntax behind custom<…>.
type Directive struct {
	Parse func(*parser.Parser, []*Slot)
	Print func(*asmprinter.Printer, *ir.Operation, []*Slot)
	// IndexList says that it takes operands and then an attribute.
	IndexList bool
}

// A Place is a named part of an op.
type Place struct {
	Kind  PlaceKind
	Index int
}

// A PlaceKind is a kind of part.
type PlaceKind uint8

// The kinds.
const (
	OperandPlace PlaceKind = iota
	ResultPlace
	AttrPlace
	RegionPlace
	SuccessorPlace
)

func (k PlaceKind) String() string {
	return [...]string{"operand", "result", "attribute", "region", "successor"}[k]
}

// Places lists the places of the groups.
func (s *Side) Places() []Place {
	places := make([]Place, len(s.Groups))
	for i := range places {
		places[i] = Place{s.Kind, i}
	}
	return places
}

func (s *Side) all(op *ir.Operation) ir.Range {
	if s.Kind == OperandPlace {
		return op.OperandRange()
	}
	return op.ResultRange()
}

// Group returns op's values in the i'th group.
func (s *Side) Group(op *ir.Operation, i int) ir.Range {
	if s.Kind == OperandPlace {
		return op.OperandGroup(i)
	}
	return op.ResultGroup(i)
}

// Mistake notes a fault of the declaration.
func (c *Op) Mistake(format string, args ...any) {
	c.Errs = append(c.Errs, fmt.Errorf("bad declaration of '%s': %w", c.Name, fmt.Errorf(format, args...)))
}

// Err returns the mistakes.
func (c *Op) Err() error { return errors.Join(c.Errs...) }

// PlaceOf looks up a part, and notes a mistake if there is none.
func (c *Op) PlaceOf(name string) (Place, bool) {
	p, ok := c.Places[name]
	if !ok {
		c.Mistake("it has no part named '%s'%s", name, suggest.Hint(name, maps.Keys(c.Places)))
	}
	return p, ok
}

// Side returns the operands or the results.
func (c *Op) Side(kind PlaceKind) *Side {
	if kind == OperandPlace {
		return &c.Operands
	}
	return &c.Results
}

// Value returns the declaration of an operand or result group.
func (c *Op) Value(p Place) *Group { return &c.Side(p.Kind).Groups[p.Index] }

// Describe names an operand, a result or an attribute in a message.
func (c *Op) Describe(p Place) string {
	if p.Kind == AttrPlace {
		return "attribute '" + c.Attrs[p.Index].Name + "'"
	}
	return fmt.Sprintf("%v '%s'", p.Kind, c.Value(p).Name)
}
