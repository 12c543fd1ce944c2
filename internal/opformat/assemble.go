package opformat

import (
	"slices"
	"sync"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// A frame holds what a format has read of one op, with a slot for each place.
type frame struct {
	p      *parser.Parser
	state  *ir.OperationState
	slots  []Slot
	args   []*Slot
	values []*ir.Value
}

var frames = sync.Pool{New: func() any { return new(frame) }}

func newFrame(slots int) *frame {
	f := frames.Get().(*frame)
	if len(f.slots) < slots {
		f.slots = make([]Slot, slots)
	}
	for i := range f.slots[:slots] {
		s := &f.slots[i]
		// One by one, these store only the lengths.
		s.Operands = s.Operands[:0]
		s.Types = s.Types[:0]
		s.Segments = s.Segments[:0]
		s.Regions = s.Regions[:0]
		s.Successors = s.Successors[:0]
		if s.Attr != nil {
			s.Attr = nil
		}
	}
	return f
}

// An assembler reads an op by its format, and works out the types left unsaid.
type assembler struct {
	*formatCompiler
	steps       steps
	derivations []Derivation
	shared      []bool // by operand group: one type serves all its operands

	allOperands, allOperandTypes, allResultTypes, infer bool
}

func (fc *formatCompiler) assembler(list steps) *assembler {
	a := &assembler{
		formatCompiler: fc, steps: list, shared: make([]bool, len(fc.Operands.Groups)),
		allOperands:     fc.bound[part{Place: Place{OperandPlace, all}}],
		allOperandTypes: fc.bound[part{Place{OperandPlace, all}, true}],
		allResultTypes:  fc.bound[part{Place{ResultPlace, all}, true}],
	}
	known := map[Place]bool{}
	for p := range fc.bound {
		known[p.Place] = known[p.Place] || p.isType
	}
	for _, d := range fc.Plan(known) {
		switch uniform := d.Many == nil; {
		case fc.binds(part{d.Target, true}):
		case d.Target.Kind == ResultPlace && uniform && fc.arity(d.Target) != ir.Single:
			known[d.Target] = false // their number is not known
		default:
			if a.derivations = append(a.derivations, d); d.Target.Kind == OperandPlace {
				a.shared[d.Target.Index] = uniform
			}
		}
	}
	for _, p := range slices.Concat(fc.Operands.Places(), fc.Results.Places()) {
		switch {
		case known[p] || fc.binds(part{p, true}):
		case p.Kind == ResultPlace && fc.Spec.Infer != nil:
			a.infer = true
		default:
			fc.Mistake("its format gives no way to know the type of %s; add type($%s)", fc.Describe(p), fc.nameOf(p))
		}
	}
	return a
}

func (a *assembler) parse(p *parser.Parser, s *ir.OperationState) {
	f, pos := newFrame(a.first[SuccessorPlace+1]), p.Pos()
	f.p, f.state = p, s
	a.steps.parse(f)
	for i := range a.derivations {
		a.deriveTypes(f, &a.derivations[i])
	}
	a.addOperands(f, pos)
	switch results := f.slots[a.first[ResultPlace]:a.first[AttrPlace]]; {
	case a.infer:
		s.InferResultTypes = true
	case a.Results.Sizes >= 0 && !a.allResultTypes:
		for i := range a.Results.Groups {
			s.AddResultGroup(results[i+1].Types...)
		}
	default:
		for i := range results {
			s.ResultTypes = append(s.ResultTypes, results[i].Types...)
		}
	}
	for i := all; i < len(a.Regions) && len(a.Regions) > 0; i++ {
		regions := f.slots[a.slot(Place{RegionPlace, i})].Regions
		if s.Regions = append(s.Regions, regions...); len(s.Regions) == i && !a.Regions[i].Variadic {
			s.AddRegion()
		}
	}
	for i := all; i < len(a.Successors) && len(a.Successors) > 0; i++ {
		s.Successors = append(s.Successors, f.slots[a.slot(Place{SuccessorPlace, i})].Successors...)
	}
	f.p = nil
	frames.Put(f)
}

func (a *assembler) deriveTypes(f *frame, d *Derivation) {
	target := &f.slots[a.slot(d.Target)]
	if from := f.slots[a.slot(d.Source)].Types; d.Fixed == nil && d.One == nil && d.Many == nil && len(from) > 0 {
		target.Types = append(target.Types, from[0])
		return
	}
	operands := target.Operands
	if a.allOperands && len(a.shared) == 1 {
		operands = f.slots[0].Operands
	}
	var source types.Type
	switch {
	case d.Target.Kind == OperandPlace && d.Many == nil && len(operands) == 0 && a.arity(d.Target) != ir.Single:
		return
	case d.Fixed != nil:
	case d.Source.Kind == AttrPlace:
		given := f.state.Attr(a.Attrs[d.Source.Index].Name)
		if given == nil {
			given = a.Attrs[d.Source.Index].Default
		}
		source = TypeOfAttr(given)
	default:
		if list := f.slots[a.slot(d.Source)].Types; len(list) > 0 {
			source = list[0]
		}
	}
	var err error
	if target.Types, err = a.Derive(target.Types, d, source); err != nil {
		f.p.Check(0, ir.Errorf(f.state.Loc, "'%s' op %w", a.Name, err))
	}
}

func (a *assembler) addOperands(f *frame, pos parser.Pos) {
	slots, s := f.slots[:a.first[ResultPlace]], f.state
	if a.allOperands || a.allOperandTypes {
		flat := &slots[0]
		for i := range a.Operands.Groups {
			flat.Operands = append(flat.Operands, slots[i+1].Operands...)
			flat.Types = append(flat.Types, slots[i+1].Types...)
		}
		a.resolve(f, flat, a.allOperands && len(a.shared) == 1 && a.shared[0], pos)
		if a.allOperands {
			s.Operands = append(s.Operands, f.values...)
			return
		}
	}
	rest := f.values
	for i := range a.Operands.Groups {
		slot := &slots[i+1]
		switch {
		case a.allOperandTypes:
			s.AddOperandGroup(rest[:len(slot.Operands)]...)
			rest = rest[len(slot.Operands):]
		case a.Operands.Sizes < 0 && len(slot.Operands) == 1 && len(slot.Types) == 1:
			s.Operands = append(s.Operands, f.p.Resolve(slot.Operands[0], slot.Types[0]))
		default:
			a.resolve(f, slot, a.shared[i], pos)
			s.AddOperandGroup(f.values...)
		}
		if name := a.Operands.Groups[i].Segments; name != "" {
			s.SetAttr(name, attrs.DenseArray(slot.Segments))
		}
	}
}

// resolve sets f.values to the slot's operands.
func (a *assembler) resolve(f *frame, slot *Slot, shared bool, pos parser.Pos) {
	if !shared && len(slot.Operands) != len(slot.Types) {
		if len(slot.Operands) > 0 {
			pos = slot.Operands[0].Pos()
		}
		f.p.ErrorAt(pos, "expected a type for each of the %d operands, found %d", len(slot.Operands), len(slot.Types))
	}
	f.values = f.values[:0]
	for i := range slot.Operands {
		f.values = append(f.values, f.p.Resolve(slot.Operands[i], slot.Types[min(i, len(slot.Types)-1)]))
	}
}
