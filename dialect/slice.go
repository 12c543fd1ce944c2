package dialect

import (
	"github.com/go-mlir/mlir/ir"
)

// ViewLike is the op interface of an op whose first result shows memory that an
// operand holds.
type ViewLike interface {
	ViewSource() *ir.Value
}

// A Slice selects, in each dimension, Sizes[i] indices that start at Offsets[i]
// and are Strides[i] apart.
type Slice struct {
	_                       [0]func()
	Offsets, Sizes, Strides []Mixed
}

// Sliced is the op interface of an op with offsets, sizes and strides.
type Sliced interface {
	Slice() Slice
}

// Subset is the op interface of an op that reads or writes part of a tensor.
type Subset interface {
	// Subset returns the operand that holds the whole tensor, and the part. It
	// is not ok if the op works on no tensor, or the part is no [Slice].
	Subset() (whole *ir.OpOperand, part Slice, ok bool)
}

// SubsetInsertion is the op interface of a [Subset] op that writes the part.
type SubsetInsertion interface {
	// Inserted returns the operand that holds what is written.
	Inserted() *ir.OpOperand
}

// ShapeReification is the op interface of an op that can give its results' sizes
// in terms of its operands.
type ShapeReification interface {
	// ReifyShapes builds, at b's point, what the sizes need. It returns a list
	// for each result, with numbers for the static sizes, or nil if it cannot.
	ReifyShapes(b *ir.Builder) [][]Mixed
}
