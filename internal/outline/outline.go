// Package outline is what package dialect/load makes of TableGen records, as data
// from which "gomlir-gen import" writes Go.
package outline

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/tablegen"
	"github.com/go-mlir/mlir/types"
)

// Read returns the dialects of a dump, by name. Importing dialect/load sets it.
var Read func(path string) (map[string]*Dialect, error)

// A Dialect lists each node after those that it holds, and its ops by name.
type Dialect struct {
	Nodes []Node
	Ops   []Op
}

// A Node is a type or an attribute.
type Node struct {
	Name   string // "!d.type" or "#d.attr"
	Record *tablegen.Record
	Enum   *Enum // of an attribute that only holds an enum
	Params []Param
	Err    error // why it stays opaque
}

// An Enum has its cases in the order of their records, one for each value.
type Enum struct {
	Record    *tablegen.Record
	Cases     []Case
	Separator string
}

// A Case is a value of an enum, with its names in C++ and in text.
type Case struct {
	Value        uint64
	Symbol, Text string
}

// A ParamKind is what a parameter holds.
type ParamKind int

// The kinds of parameter.
const (
	Integer ParamKind = iota
	Bool
	String
	EnumCase
	Type
	Attribute
)

// A Param is a parameter of a node.
type Param struct {
	Name, Class string // Class is the C++ type, within any lists
	Kind        ParamKind
	Lists       int // how many enclose the value
	Enum        *Enum
	Node        string // the definition of a Type or an Attribute, if known
	Qualified   bool
	Optional    bool
	Default     types.Attribute // may be nil
}

// An Op is a definition with what its closures hide.
type Op struct {
	tablegen.Op
	Def     *dialect.OpDef
	Exact   []types.Type // for each operand and result, its only type or nil
	Kinds   []Attr       // for each attribute
	Known   []Trait      // as in Def.Traits
	Unknown []*tablegen.Record
	// AnyEffect says that some effects are C++, so that none is declared.
	AnyEffect bool
}

// An Attr is the kind of an op's attribute.
type Attr struct {
	Layers []*tablegen.Record // the constraint, and those that it wraps
	Class  string             // in C++, without "mlir::"
	Type   types.Type
	Node   string // its definition, if known
	Enum   *Enum  // if it is an integer that stands for a case
	Case   uint64 // the default of an enum
}

// A Trait comes with the function of package dialect that made it, if any did.
type Trait struct {
	dialect.Trait
	Func    string
	Names   []string
	Effects []dialect.EffectKind
	Code    string // the C++ of a TypeFrom
}
