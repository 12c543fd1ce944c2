package ir

import (
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/types"
)

// An Adaptor is the operands, inherent attributes and regions of an operation
// without the operation: one that is not built yet, or one whose operands are
// seen through a conversion. The gomlir-gen command wraps it with each op's
// named accessors.
type Adaptor struct {
	info     *OpInfo
	loc      attrs.Location
	operands Range
	props    []types.Attribute
	regions  []*Region
}

// Adapt returns an adaptor with op's attributes and regions, and with operands
// in place of op's own.
func Adapt(op *Operation, operands Range) *Adaptor {
	return &Adaptor{info: op.info, loc: op.loc, operands: operands, props: propsOf(op), regions: regionsOf(op)}
}

// NewAdaptor returns an adaptor over the loose parts in s.
func NewAdaptor(c *Context, s *OperationState) (*Adaptor, error) {
	info := s.Info
	if info == nil {
		info = c.LookupOp(s.Name)
	}
	if err := info.Err(); err != nil {
		return nil, Errorf(s.Loc, "%w", err)
	}
	props, _, err := s.splitAttrs(info)
	if err != nil {
		return nil, locate(err, info.name, s.Loc)
	}
	return &Adaptor{info: info, loc: s.Loc, operands: RangeOf(s.Operands...), props: props, regions: s.Regions}, nil
}

// Info returns the kind of operation.
func (a *Adaptor) Info() *OpInfo { return a.info }

// Loc returns the operation's location.
func (a *Adaptor) Loc() attrs.Location { return a.loc }

// Operand returns the i'th operand.
//
//go:noinline
func (a *Adaptor) Operand(i int) *Value { return a.operands.At(i) }

// OperandRange returns all the operands.
func (a *Adaptor) OperandRange() Range { return a.operands }

// OperandGroup returns the operands of the i'th declared group.
//
//go:noinline
func (a *Adaptor) OperandGroup(i int) Range {
	return a.operands.Sub(a.info.operands.bounds(i, a.operands.Len(), a.props))
}

// Property returns the i'th inherent attribute, or nil.
func (a *Adaptor) Property(i int) types.Attribute { return a.props[i] }

// Attr returns the inherent attribute of that name, or nil.
//
//go:noinline
func (a *Adaptor) Attr(name string) types.Attribute {
	if slot := a.info.PropertyIndex(name); slot >= 0 {
		return a.props[slot]
	}
	return nil
}

// NumRegions returns the number of regions.
func (a *Adaptor) NumRegions() int { return len(a.regions) }

// Region returns the i'th region.
//
//go:noinline
func (a *Adaptor) Region(i int) *Region { return a.regions[i] }
