package ir

import (
	"slices"
	"strings"

	"github.com/go-mlir/mlir/types"
)

// An OpSpec tells a context about one kind of operation. The dialect package
// compiles declarations to it. Any function may be nil.
type OpSpec struct {
	_          [0]func()
	Traits     []*Trait
	Properties []PropertySpec // the inherent attributes
	// Operands and Results give the arity of each declared group. Variable
	// groups share their values equally, unless Properties has
	// "operandSegmentSizes" or "resultSegmentSizes".
	Operands, Results []Arity
	// Infer appends the result types that follow from the rest of the op.
	Infer func(dst []types.Type, op *Adaptor) ([]types.Type, error)
	// EntryTypes gives the types of the entry arguments of a region to be built.
	EntryTypes func(op *Operation, region int) []types.Type
	// Terminator names the op that ends each region's block if nothing else does.
	Terminator string
	// VerifySignature checks operands, results and attributes by themselves.
	// A [Builder] runs it on each new op, before its regions are filled.
	VerifySignature func(*Operation) error
	// Verify runs next, and VerifyRegions after all nested ops have verified.
	Verify, VerifyRegions func(*Operation) error
	// NewVerifier makes a check that runs after Verify. It is given the ops of
	// one isolated op in turn, while they cannot change, so it may keep notes.
	NewVerifier func() func(*Operation) error
	// VerifySymbolUses runs once the enclosing table's symbols have verified.
	VerifySymbolUses func(*Operation, *Symbols) error
	// Extensions holds what [OpExtension] and [Interface] find.
	Extensions []Extender
	// Namesake is what [OpInfo.IsNamesake] reports.
	Namesake bool
	// Adopt, if set, reads the opaque attributes and types in what an op is given.
	// It is for a dialect that programs used before it was registered.
	Adopt func(*Context, types.Node) types.Node
}

// A PropertySpec names an inherent attribute.
type PropertySpec struct {
	_       [0]func()
	Name    string
	Default types.Attribute // filled in at creation; may be nil
}

// An OpInfo is what a context knows about one kind of operation.
type OpInfo struct {
	context           *Context
	name              string
	nameHash          uint64
	dialect           *DialectInfo
	spec              *OpSpec // nil if unregistered
	hasAttached       bool    // interfaces from Attach
	broken            error   // from a bad declaration
	traitBits         uint64
	otherTraits       []*Trait
	defaults          []types.Attribute
	sortedSlots       []int
	operands, results groups
	extensions        extensions
}

func (info *OpInfo) register(spec *OpSpec) {
	info.spec = spec
	info.addTraits(spec.Traits)
	for slot, p := range spec.Properties {
		info.defaults = append(info.defaults, p.Default)
		info.sortedSlots = append(info.sortedSlots, slot)
	}
	slices.SortFunc(info.sortedSlots, func(a, b int) int { return strings.Compare(spec.Properties[a].Name, spec.Properties[b].Name) })
	info.operands = makeGroups(spec.Operands, info.PropertyIndex("operandSegmentSizes"))
	info.results = makeGroups(spec.Results, info.PropertyIndex("resultSegmentSizes"))
	info.extensions = slices.Concat(info.extensions, spec.Extensions)
}

func (info *OpInfo) addTraits(traits []*Trait) {
	for _, t := range traits {
		if info.traitBits |= t.bit; t.bit == 0 {
			info.otherTraits = append(info.otherTraits, t)
		}
		info.addTraits(t.implies)
	}
}

// Name returns the full name, such as "arith.addi".
func (info *OpInfo) Name() string { return info.name }

// DialectName returns the part of the name before the first dot.
func (info *OpInfo) DialectName() string {
	prefix, _, _ := strings.Cut(info.name, ".")
	return prefix
}

// Dialect returns the op's dialect, or nil if the context lacks it.
func (info *OpInfo) Dialect() *DialectInfo { return info.dialect }

// IsRegistered reports whether the context has a definition of the op.
func (info *OpInfo) IsRegistered() bool { return info.spec != nil }

// Err says why ops of this kind cannot be made in the context, or returns nil.
func (info *OpInfo) Err() error {
	switch {
	case info.spec != nil:
		return nil
	case info.broken != nil:
		return info.broken
	case info.context.AllowsUnregistered() && (info.dialect == nil || info.dialect.IsPartial()):
		return nil
	}
	return info.context.unknownOp(info)
}

// Has reports whether the op is registered with the trait.
func (info *OpInfo) Has(t *Trait) bool {
	return info.traitBits&t.bit != 0 || t.bit == 0 && slices.Contains(info.otherTraits, t)
}

// MightHave reports whether the op has the trait or is unregistered.
func (info *OpInfo) MightHave(t *Trait) bool { return info.spec == nil || info.Has(t) }

// NumProperties returns the number of inherent attributes that the op declares.
func (info *OpInfo) NumProperties() int { return len(info.defaults) }

// PropertyName returns the name of the i'th inherent attribute.
func (info *OpInfo) PropertyName(i int) string { return info.spec.Properties[i].Name }

// PropertyIndex returns the position of an inherent attribute, or -1.
func (info *OpInfo) PropertyIndex(name string) int {
	for slot := range info.defaults {
		if info.spec.Properties[slot].Name == name {
			return slot
		}
	}
	return -1
}

// CanInfer reports whether the op's result types follow from the rest of it.
func (info *OpInfo) CanInfer() bool { return info.spec != nil && info.spec.Infer != nil }

// IsNamesake reports whether the op is of a user's dialect that has the name of a
// bundled one. The bundled views do not match it, and the bundled passes treat it as
// any other op of a user.
func (info *OpInfo) IsNamesake() bool { return info.spec != nil && info.spec.Namesake }
