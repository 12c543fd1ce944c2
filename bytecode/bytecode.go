// Package bytecode reads and writes MLIR's binary format, the .mlirbc file, in
// versions 0 to [Version].
//
// [Read] and [Write] serve any declared dialect with no further code. A dialect
// that wants a compact form for its types and attributes, or a version of its
// own, has a [DialectEncoding]; an attribute that upstream stores as a native
// property has a [PropertyEncoding].
package bytecode

import (
	"strings"

	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// Version is the newest version of the format, and the one written by default.
const Version = 6

const magic = "ML\xefR"

const producer, legacyProducer = "gomlir 2", "gomlir"

// Is reports whether data starts as bytecode does.
func Is(data string) bool { return strings.HasPrefix(data, magic) }

// A DialectEncoding is a dialect's own part of the format. Bind it with
// dialect.Bytecode. Any field may be nil.
type DialectEncoding struct {
	_ [0]func()
	// WriteType and WriteAttribute report whether they encoded their argument.
	// What they decline is stored as text.
	WriteType      func(*Encoder, types.Type) bool
	WriteAttribute func(*Encoder, types.Attribute) bool
	// ReadType and ReadAttribute are their inverses.
	ReadType      func(*Decoder) (types.Type, error)
	ReadAttribute func(*Decoder) (types.Attribute, error)
	// Version is stored in each file that uses the dialect, from format version 1.
	Version []uint64
	// Upgrade is called for a file that has another version of the dialect, once
	// the IR is read and before it is verified. It fails for one that is too new.
	Upgrade func(root *ir.Operation, from []uint64) error
}

// A PropertyEncoding stores an inherent attribute in place, and not as a
// reference to the file's attributes. Bind it with dialect.Attr.Encoded. A nil
// attribute stands for an absent one.
type PropertyEncoding struct {
	_     [0]func()
	Write func(*Encoder, types.Attribute)
	Read  func(*Decoder) (types.Attribute, error)
}

// An OpLayout is the op extension that says how each inherent attribute is
// stored, in the order of [ir.OpInfo.PropertyName]. The dialect package derives
// it from the declaration.
type OpLayout []Property

// A Property is how one inherent attribute is stored.
type Property struct {
	_        [0]func()
	Optional bool // it may be absent, or has a default
	Segments int  // if it holds the sizes of operand or result groups, their number
	Encoding *PropertyEncoding
}

// The versions that changed the format.
const (
	withDialectVersions = 1
	withNestedSections  = 2
	withUseOrders       = 3
	withBareArguments   = 4
	withProperties      = 5
	withSparseSegments  = 6
)

const (
	stringSection = iota
	dialectSection
	nodeSection
	nodeSizeSection
	irSection
	resourceSection
	resourceSizeSection
	dialectVersionSection
	propertySection
	numSections

	alignedSection = 0x80
	padding        = 0xCB
)

var sectionNames = [numSections]string{"string", "dialect", "attribute", "attribute offset", "IR",
	"resource", "resource offset", "dialect version", "property"}

// The parts that an op may have.
const (
	hasAttrs = 1 << iota
	hasResults
	hasOperands
	hasSuccessors
	hasRegions
	hasUseOrders
	hasProperties
)

// The kinds of resource.
const (
	blobResource = iota
	boolResource
	stringResource
)

// largeBlob is the size from which bytes are shared and not copied.
const largeBlob = 4096

const builtinName = "builtin"

func encodingOf(c *ir.Context, dialectName string) *DialectEncoding {
	if dialectName == builtinName {
		return &DialectEncoding{
			WriteType: writeBuiltinType, WriteAttribute: writeBuiltinAttr,
			ReadType: readBuiltinType, ReadAttribute: readBuiltinAttr,
		}
	}
	if d := c.Dialect(dialectName); d != nil {
		if encoding := ir.DialectExtension[*DialectEncoding](d); encoding != nil {
			return encoding
		}
	}
	return new(DialectEncoding)
}
