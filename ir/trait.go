package ir

import (
	"slices"
	"sync/atomic"
)

// A Trait is a fact about every operation of some kind, which generic code
// asks for with [Operation.Has]. Traits compare by identity.
type Trait struct {
	name    string
	bit     uint64 // zero once the 64 fast bits are taken
	implies []*Trait
}

var numTraits atomic.Uint32

// NewTrait returns a new trait. An op that has it also has those it implies.
func NewTrait(name string, implies ...*Trait) *Trait {
	return &Trait{name: name, bit: 1 << (numTraits.Add(1) - 1), implies: slices.Clone(implies)}
}

// TraitName returns the trait's name.
func (t *Trait) TraitName() string { return t.name }

// The traits that the verifier and this package's utilities act on.
var (
	// Terminator marks an op that ends its block.
	Terminator = NewTrait("Terminator")
	// NoTerminator marks an op whose single-block regions need no terminator.
	NoTerminator = NewTrait("NoTerminator")
	// IsolatedFromAbove marks an op whose regions use no value from outside it.
	IsolatedFromAbove = NewTrait("IsolatedFromAbove")
	// GraphRegions marks an op whose regions are single blocks in which values
	// may be used before they are defined.
	GraphRegions = NewTrait("GraphRegions")
	// Symbol marks an op that is named by its sym_name attribute.
	Symbol = NewTrait("Symbol")
	// OptionalSymbol marks a [Symbol] that may go without a name.
	OptionalSymbol = NewTrait("OptionalSymbol", Symbol)
	// SymbolScope marks an op whose one block is a table of uniquely named symbols.
	SymbolScope = NewTrait("SymbolScope")
	// Commutative marks an op whose operands may come in any order.
	Commutative = NewTrait("Commutative")
)
