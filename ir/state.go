package ir

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/types"
)

// An OperationState gathers the parts of an operation, step by step, for
// [NewOperation]. It owns its regions until then, and nothing else: its
// operands and successors are not yet uses.
type OperationState struct {
	Name        string
	Loc         attrs.Location
	Operands    []*Value
	ResultTypes []types.Type
	// Attrs holds inherent and discardable attributes alike. Of two with one
	// name the later wins, and a nil value stands for none.
	Attrs []attrs.Named
	// Properties is what the generic form has between '<' and '>'.
	Properties types.Attribute
	Successors []*Block
	Regions    []*Region
	// InferResultTypes asks for ResultTypes, if empty, to be worked out from
	// the rest.
	InferResultTypes bool
	// Info spares the lookup of Name, and takes its place. It may be nil.
	Info *OpInfo

	operandSizes, resultSizes []int32
	resultElem                types.Type // of inferred results, or nil
	byBundled                 bool       // an adopted op comes from its own builder
	err                       error
	adaptor                   Adaptor
}

// Reset empties s, and keeps its memory for the next operation.
func (s *OperationState) Reset() {
	s.Name, s.Info, s.Loc, s.Properties, s.InferResultTypes, s.err = "", nil, attrs.Location{}, nil, false, nil
	s.resultElem, s.byBundled = nil, false
	s.Operands = s.Operands[:0]
	s.ResultTypes = s.ResultTypes[:0]
	s.Attrs = s.Attrs[:0]
	s.Successors = s.Successors[:0]
	s.Regions = s.Regions[:0]
	s.operandSizes = s.operandSizes[:0]
	s.resultSizes = s.resultSizes[:0]
}

// AddOperandGroup appends the operands of the next declared group. Their number
// gives the segment sizes, where the op has them. A single nil value stands for
// an absent optional operand. Creation fails if a required operand is absent, or
// if groups that must have one size do not.
//
//go:noinline
func (s *OperationState) AddOperandGroup(values ...*Value) {
	switch {
	case len(values) != 1:
		s.Operands, s.operandSizes = append(s.Operands, values...), append(s.operandSizes, int32(len(values)))
	case values[0] == nil:
		s.operandSizes = append(s.operandSizes, 0)
	default:
		s.Operands = append(s.Operands, values[0]) // quicker than copying a slice
		s.operandSizes = append(s.operandSizes, 1)
	}
}

// SetOperandGroup replaces the operands of the i'th declared group. Earlier
// groups that were not given are empty.
func (s *OperationState) SetOperandGroup(i int, values ...*Value) {
	if len(values) == 1 && values[0] == nil {
		values = nil
	}
	s.Operands, s.operandSizes = setGroup(s.Operands, s.operandSizes, i, values)
}

// AddResultGroup is like [OperationState.AddOperandGroup], for result types.
func (s *OperationState) AddResultGroup(list ...types.Type) {
	s.SetResultGroup(len(s.resultSizes), list...)
}

// SetResultGroup is like [OperationState.SetOperandGroup], for result types.
func (s *OperationState) SetResultGroup(i int, list ...types.Type) {
	if len(list) == 1 && list[0] == nil {
		list = nil
	}
	s.ResultTypes, s.resultSizes = setGroup(s.ResultTypes, s.resultSizes, i, list)
}

func setGroup[T any](all []T, sizes []int32, i int, group []T) ([]T, []int32) {
	for len(sizes) <= i {
		sizes = append(sizes, 0)
	}
	start := 0
	for _, n := range sizes[:i] {
		start += int(n)
	}
	all = slices.Replace(all, start, start+int(sizes[i]), group...)
	sizes[i] = int32(len(group))
	return all, sizes
}

// SetAttr sets an inherent or discardable attribute.
func (s *OperationState) SetAttr(name string, value types.Attribute) {
	s.Attrs = append(s.Attrs, attrs.Named{Name: name, Value: value})
}

// Attr returns the attribute of that name in s.Attrs, or nil.
func (s *OperationState) Attr(name string) types.Attribute {
	for _, a := range slices.Backward(s.Attrs) {
		if a.Name == name {
			return a.Value
		}
	}
	return nil
}

// AddRegion appends an empty region and returns it.
func (s *OperationState) AddRegion() *Region {
	r := new(Region)
	s.Regions = append(s.Regions, r)
	return r
}

// Fail makes the creation of the operation fail with err, unless an earlier
// call gave a reason.
func (s *OperationState) Fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

// NewOperation returns a new operation, in no block, that takes over the
// regions of s. It checks only that the parts are present; see [Verify]. After
// an error, such as a failed inference, no use has been made and s still owns
// its regions. It panics on an erased operand or successor.
func NewOperation(c *Context, s *OperationState) (*Operation, error) {
	info := s.Info
	if info == nil {
		info = c.LookupOp(s.Name)
	}
	if info.spec == nil {
		if info.name == "" {
			return nil, Errorf(s.Loc, "an operation needs a name")
		}
		if err := info.Err(); err != nil {
			return nil, Errorf(s.Loc, "%w", err)
		}
	}
	op, err := s.create(info)
	if err != nil {
		return nil, locate(err, info.name, s.Loc)
	}
	return op, nil
}

func (s *OperationState) create(info *OpInfo) (*Operation, error) {
	if err := s.checkParts(info); err != nil {
		return nil, err
	}
	if info.adopts() {
		s.adopt(info)
	}
	props, discardable := info.defaults, []attrs.Named(nil)
	if len(s.Attrs) > 0 || s.Properties != nil || info.operands.sizesSlot >= 0 || info.results.sizesSlot >= 0 {
		var err error
		if props, discardable, err = s.splitAttrs(info); err != nil {
			return nil, err
		}
	}
	if s.InferResultTypes && len(s.ResultTypes) == 0 {
		if err := s.infer(info, props); err != nil {
			return nil, err
		}
	} else if s.resultElem != nil {
		return nil, errors.New("was given an element type for results that are not inferred")
	}
	if i := slices.Index(s.ResultTypes, nil); i >= 0 {
		return nil, fmt.Errorf("has no type for result #%d", i)
	}

	op := allocOperation(len(s.Operands), len(s.ResultTypes))
	op.info, op.loc, op.firstProp = info, s.Loc, first(props)
	operands, results := operandsOf(op), resultsOf(op)
	for i, v := range s.Operands {
		operands[i].set(v)
	}
	for i, t := range s.ResultTypes {
		results[i].typ = t
	}
	if discardable != nil {
		ensureRare(op).attrs = discardable
	}
	if s.Properties != nil && info.spec == nil {
		ensureRarer(op).properties = s.Properties
	}
	setSuccessors(op, s.Successors)
	setRegions(op, s.Regions)
	s.Regions = s.Regions[:0]
	return op, nil
}

func (s *OperationState) checkParts(info *OpInfo) error {
	if s.err != nil {
		return s.err
	}
	if slices.ContainsFunc(s.operandSizes, func(n int32) bool { return n != 1 }) {
		if err := info.operands.checkSizes("operand", s.operandSizes, len(s.Operands)); err != nil {
			return err
		}
	}
	if len(s.resultSizes) > 0 {
		if err := info.results.checkSizes("result", s.resultSizes, len(s.ResultTypes)); err != nil {
			return err
		}
	}
	for i, v := range s.Operands {
		switch {
		case v == nil:
			return fmt.Errorf("has no value for operand #%d", i)
		case v.isErased():
			mustBeLive(v, "build '"+info.name+"'")
		case !v.isArg && v.ownerOp().info == placeholderInfo:
			return fmt.Errorf("has, as operand #%d, the placeholder of a builder that failed", i)
		}
	}
	for i, b := range s.Successors {
		if b == nil {
			return fmt.Errorf("has no block for successor #%d", i)
		}
		if b.erased {
			panic("ir: cannot build '" + info.name + "' with a successor that was erased")
		}
	}
	for i, r := range s.Regions {
		if r == nil {
			continue
		}
		if r.parent != nil {
			panic("ir: cannot build '" + info.name + "' with a region that '" + r.parent.Name() + "' owns")
		}
		// An unowned region's index is free to remember where it was last seen.
		if r.index < i && s.Regions[r.index] == r {
			panic("ir: cannot build '" + info.name + "' with one region twice")
		}
		r.index = i
	}
	return nil
}

// splitAttrs separates the inherent attributes from the discardable ones. The
// first are the kind's shared defaults if none differs.
func (s *OperationState) splitAttrs(info *OpInfo) (props []types.Attribute, discardable []attrs.Named, err error) {
	var buffer [8]types.Attribute
	slots := append(buffer[:0], info.defaults...)
	for _, a := range s.Attrs {
		if a.Name == "" {
			return nil, nil, errors.New("has an attribute without a name")
		}
		if slot := info.PropertyIndex(a.Name); slot < 0 {
			discardable = append(discardable, a)
		} else if slots[slot] = a.Value; a.Value == nil {
			slots[slot] = info.defaults[slot]
		}
	}
	if discardable != nil {
		discardable = slices.DeleteFunc(sortNamed(discardable), func(a attrs.Named) bool { return a.Value == nil })
	}
	if info.spec != nil {
		if err := info.readProperties(slots, s.Properties); err != nil {
			return nil, nil, err
		}
	}
	info.operands.fillSizes(slots, s.operandSizes)
	info.results.fillSizes(slots, s.resultSizes)
	if slices.Equal(slots, info.defaults) {
		return info.defaults, discardable, nil
	}
	props = make([]types.Attribute, len(slots))
	copy(props, slots)
	return props, discardable, nil
}

// checkSizes refuses groups whose values would be read back as another group's.
// It has nothing to go by unless all values were given in groups.
func (g *groups) checkSizes(kind string, sizes []int32, total int) error {
	for _, n := range sizes {
		total -= int(n)
	}
	if total != 0 || len(sizes) > len(g.arities) {
		return nil
	}
	each := int32(-1)
	for i, n := range sizes {
		switch {
		case g.arities[i] == Single:
			if n == 0 {
				return fmt.Errorf("has nothing for %s group #%d, which is required", kind, i)
			}
		case g.sizesSlot < 0 && each >= 0 && n != each:
			return fmt.Errorf("needs variadic %s groups of one size, found %d and %d", kind, each, n)
		default:
			each = n
		}
	}
	return nil
}

func (g *groups) fillSizes(props []types.Attribute, sizes []int32) {
	if g.sizesSlot < 0 || props[g.sizesSlot] != nil {
		return
	}
	for len(sizes) < len(g.arities) {
		sizes = append(sizes, 0)
	}
	props[g.sizesSlot] = attrs.DenseArray(sizes)
}

func (s *OperationState) infer(info *OpInfo, props []types.Attribute) error {
	if !info.CanInfer() {
		return errors.New("cannot infer its result types; give them")
	}
	s.adaptor = Adaptor{info: info, loc: s.Loc, operands: RangeOf(s.Operands...), props: props, regions: s.Regions}
	inferred, err := info.spec.Infer(s.ResultTypes, &s.adaptor)
	for i := 0; s.resultElem != nil && i < len(inferred) && err == nil; i++ {
		inferred[i], err = withElem(inferred[i], s.resultElem)
	}
	if err == nil {
		s.ResultTypes = inferred
	}
	return err
}

// InferResultTypes returns the types that op's results would have if they were inferred now.
func InferResultTypes(op *Operation) ([]types.Type, error) {
	if !op.info.CanInfer() {
		return nil, op.Errorf("cannot infer its result types")
	}
	inferred, err := op.info.spec.Infer(nil, Adapt(op, op.OperandRange()))
	return inferred, locate(err, op.Name(), op.loc)
}

func withElem(t, elem types.Type) (types.Type, error) {
	tensor, ok := t.(types.TensorType)
	if !ok {
		return nil, fmt.Errorf("was given an element type for a result that is no ranked tensor, but %v", t)
	}
	if _, err := types.NewTensor(nil, elem); err != nil {
		return nil, err
	}
	return tensor.WithElem(elem), nil
}

func setSuccessors(op *Operation, blocks []*Block) {
	if len(blocks) == 0 {
		return
	}
	uses := make([]BlockOperand, len(blocks))
	rare := ensureRare(op)
	rare.firstSuccessor, rare.numSuccessors = &uses[0], uint32(len(uses))
	for i, b := range blocks {
		uses[i].use().SetOwner(op)
		if b != nil {
			uses[i].Set(b)
		}
	}
}

func setRegions(op *Operation, regions []*Region) {
	if len(regions) == 0 {
		return
	}
	own := allocRegions(op, len(regions))
	for i, r := range regions {
		if r == nil {
			r = new(Region)
		}
		own[i], r.parent, r.index = r, op, i
	}
}

// allocRegions gives op room for n regions, which must not be zero.
func allocRegions(op *Operation, n int) []*Region {
	rare := ensureRare(op)
	if rare.firstRegion, rare.numRegions = &rare.soleRegion, uint32(n); n > 1 {
		rare.firstRegion = &make([]*Region, n)[0]
	}
	return regionsOf(op)
}
