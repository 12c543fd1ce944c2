package dialect

import (
	"reflect"

	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// An OpDef declares an operation.
type OpDef struct {
	_       [0]func()
	Name    string // the full name, such as "arith.addi"
	Summary string // one line, for generated documentation
	// GoName is the name of the generated builder; the view adds "Op". It
	// defaults to the part of Name after the dialect, in camel case.
	GoName     string
	Operands   Values
	Results    Values
	Attrs      Attrs // inherent attributes, also called properties
	Regions    Regions
	Successors Successors
	Traits     Traits
	// Format is the custom syntax, in MLIR's assembly-format language. Without
	// it or a [Syntax] hook, the op has only the generic form.
	Format string
	// DefaultDialect is the prefix that ops in its regions may leave out.
	DefaultDialect string

	generated *generated
}

func (d *OpDef) defName() string { return d.Name }

// Values lists the groups of operands or of results.
type Values []Value

// A Value declares a named group of operands or results. The methods of
// [TypeConstraint] make one.
type Value struct {
	_     [0]func()
	Name  string
	Type  TypeConstraint
	Arity ir.Arity
	// Segments names the dense i32 array attribute that divides a variadic
	// group into lists.
	Segments string
	Effects  []EffectKind // what the op does to the memory that the value names
	Resource Resource     // where those effects fall
	Hint     string       // the name that a result is printed with
}

// With returns v with memory effects on it.
//
//go:noinline
func (v Value) With(effects ...EffectKind) Value {
	v.Effects = effects
	return v
}

// On returns v with its effects on a resource other than the heap.
//
//go:noinline
func (v Value) On(r Resource) Value {
	v.Resource = r
	return v
}

// Hinted returns the result v, printed as %hint.
//
//go:noinline
func (v Value) Hinted(hint string) Value {
	v.Hint = hint
	return v
}

// Attrs lists inherent attributes.
type Attrs []Attr

// An Attr declares an inherent attribute. The methods of [AttrKind], [EnumDef]
// and [AttrDef] make one.
type Attr struct {
	name         string
	kind         anyAttrKind
	optional     bool
	defaultValue func() types.Attribute
	encoding     *bytecode.PropertyEncoding
}

// Name returns the attribute's name.
func (a Attr) Name() string { return a.name }

// Summary says what values the attribute takes.
func (a Attr) Summary() string { return plain(a.kind).summary }

// IsOptional reports whether a valid op may lack the attribute.
func (a Attr) IsOptional() bool { return a.optional }

// Default returns the value that stands in when none is given, or nil.
func (a Attr) Default() types.Attribute {
	if a.defaultValue == nil {
		return nil
	}
	return a.defaultValue()
}

// GoType returns the type in which accessors and builders pass the attribute.
func (a Attr) GoType() reflect.Type { return plain(a.kind).goType }

// Regions lists an op's regions.
type Regions []Region

// A Region declares a region. The methods of [RegionKind] make one.
type Region struct {
	_        [0]func()
	Name     string
	Kind     RegionKind
	Variadic bool // allowed for the last alone
}

// A RegionKind limits the number of blocks in a region.
type RegionKind uint8

// The kinds of region.
const (
	AnyRegion      RegionKind = iota // any number of blocks
	OneBlock                         // exactly one
	AtMostOneBlock                   // none or one
	NonEmptyRegion                   // one or more
)

// Named declares one region.
func (k RegionKind) Named(name string) Region { return Region{Name: name, Kind: k} }

// Variadic declares any number of regions.
func (k RegionKind) Variadic(name string) Region { return Region{Name: name, Kind: k, Variadic: true} }

// String describes the kind, as in "one block".
func (k RegionKind) String() string {
	return [...]string{"any number of blocks", "one block", "at most one block", "at least one block"}[k%4]
}

func (k RegionKind) allows(blocks int) bool {
	return k == AnyRegion || blocks == 1 || k == AtMostOneBlock && blocks == 0 || k == NonEmptyRegion && blocks > 0
}

// Successors lists the blocks that an op may branch to.
type Successors []Successor

// A Successor declares a block that an op may branch to.
type Successor struct {
	_        [0]func()
	Name     string
	Variadic bool // allowed for the last alone
}
