package dialect

import (
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/internal/opformat"
	"github.com/go-mlir/mlir/ir"
)

// An EffectKind is something that an op does to memory.
type EffectKind uint8

// The kinds of effect.
const (
	Read EffectKind = iota
	Write
	Allocate
	Free
)

// String returns the kind's name in lower case.
func (k EffectKind) String() string { return [...]string{"read", "write", "allocate", "free"}[k%4] }

// A Resource names a kind of memory. The zero value is the heap.
type Resource string

// Stack is the memory that is freed on leaving an [AutomaticAllocationScope].
const Stack Resource = "stack"

// An Effect is one thing that an op does to memory.
type Effect struct {
	_        [0]func()
	Kind     EffectKind
	Value    *ir.Value // the memory that is affected; nil if it may be any
	Resource Resource
}

// MemoryEffects is the op interface for effects that a declaration cannot
// list, because they depend on the operands' types or on attributes.
type MemoryEffects interface {
	Effects() []Effect
}

// Effects declares effects on memory that no operand or result names.
func Effects(kinds ...EffectKind) Trait {
	return &rule{fmt.Sprintf("Effects%v", kinds), func(c *compiledOp) {
		c.hasEffects, c.effects = true, append(c.effects, kinds...)
	}}
}

// EffectsOf returns op's own effects, without those of the ops in it. If known
// is false, op may do anything.
func EffectsOf(op *ir.Operation) (effects []Effect, known bool) {
	if op.Has(NoMemoryEffect) {
		return nil, true
	}
	if model, ok := ir.Interface[MemoryEffects](op); ok {
		return model.Effects(), true
	}
	c := ir.OpExtension[*compiledOp](op.Info())
	if c == nil || !c.hasEffects {
		return nil, op.Has(RecursiveMemoryEffects)
	}
	for _, kind := range c.effects {
		effects = append(effects, Effect{Kind: kind})
	}
	for kind, groups := range [...]Values{opformat.OperandPlace: c.def.Operands, opformat.ResultPlace: c.def.Results} {
		side := c.Side(opformat.PlaceKind(kind))
		for i := range groups {
			group := &groups[i]
			for _, kind := range group.Effects {
				for v := range side.Group(op, i).Values() {
					effects = append(effects, Effect{Kind: kind, Value: v, Resource: group.Resource})
				}
			}
		}
	}
	return effects, true
}

// NestedEffectsOf is like [EffectsOf], and includes the effects of the ops in an
// op that has [RecursiveMemoryEffects].
func NestedEffectsOf(op *ir.Operation) (effects []Effect, known bool) {
	known = allEffects(op, func(_ *ir.Operation, own []Effect) bool {
		effects = append(effects, own...)
		return true
	})
	return effects, known
}

// allEffects reports whether the effects of op and of the ops that count towards
// it are known, and pass test.
func allEffects(op *ir.Operation, test func(*ir.Operation, []Effect) bool) bool {
	if own, known := EffectsOf(op); !known || !test(op, own) {
		return false
	}
	return !op.Has(RecursiveMemoryEffects) || allNested(op, func(nested *ir.Operation) bool { return allEffects(nested, test) })
}

func allNested(op *ir.Operation, test func(*ir.Operation) bool) bool {
	for i := range op.NumRegions() {
		for b := op.Region(i).Entry(); b != nil; b = b.Next() {
			for nested := b.First(); nested != nil; nested = nested.Next() {
				if !test(nested) {
					return false
				}
			}
		}
	}
	return true
}

// IsEffectFree reports whether op, with all that it runs, leaves memory alone.
func IsEffectFree(op *ir.Operation) bool {
	if op.Has(NoMemoryEffect) && !op.Has(RecursiveMemoryEffects) {
		return true
	}
	return allEffects(op, func(_ *ir.Operation, own []Effect) bool { return len(own) == 0 })
}

// IsTriviallyDead reports whether op has no uses and [IsRemovable].
func IsTriviallyDead(op *ir.Operation) bool { return !op.HasUses() && IsRemovable(op) }

// IsRemovable reports whether op could be erased if its results had no uses: it
// is no terminator or symbol, and only reads or touches what it allocates.
func IsRemovable(op *ir.Operation) bool {
	if op.Info().MightHave(ir.Terminator) || op.Has(ir.Symbol) {
		return false
	}
	return allEffects(op, func(op *ir.Operation, own []Effect) bool {
		for _, e := range own {
			allocated := func(other Effect) bool { return other.Kind == Allocate && other.Value == e.Value }
			if e.Kind != Read && (e.Value.DefiningOp() != op || !slices.ContainsFunc(own, allocated)) {
				return false
			}
		}
		return true
	})
}

// Speculation is the op interface for an op that is only sometimes safe to run
// where it would not have run, such as a division.
type Speculation interface {
	// IsSpeculatable need not look at nested ops if the op has [RecursivelySpeculatable].
	IsSpeculatable() bool
}

// IsSpeculatable reports whether running op where it would not have run can
// cause neither undefined behaviour nor an endless loop. It ignores effects.
func IsSpeculatable(op *ir.Operation) bool { return isSpeculatable(op, false) }

// IsPure reports whether op only computes its results from its operands, and
// ends. Unlike [IsSpeculatable], it holds for an op with the trait [Pure] that is
// undefined for some operands, such as a remainder.
func IsPure(op *ir.Operation) bool { return isSpeculatable(op, true) && IsEffectFree(op) }

func isSpeculatable(op *ir.Operation, trustTrait bool) bool {
	safe := op.Has(AlwaysSpeculatable) || op.Has(RecursivelySpeculatable)
	if model, ok := ir.Interface[Speculation](op); ok && (!trustTrait || !op.Has(AlwaysSpeculatable)) {
		safe = model.IsSpeculatable()
	}
	return safe && (!op.Has(RecursivelySpeculatable) ||
		allNested(op, func(nested *ir.Operation) bool { return isSpeculatable(nested, trustTrait) }))
}
