package dialect

import (
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// SizeQuery is the op interface of an op whose result is the size of one dimension.
type SizeQuery interface {
	// Queried returns the tensor or memref, and the number of the dimension.
	Queried() (shaped, dim *ir.Value)
}

// Sized is the op interface of an op whose operands give the sizes of its result.
type Sized interface {
	// DynamicSizes returns an operand for each dynamic dimension.
	DynamicSizes() ir.Range
}

// ConstantMemory is the op interface of an op whose result names memory that may never change.
type ConstantMemory interface {
	// Contents returns the elements, or nil if they can change or are not known.
	Contents(symbols *ir.Symbols) types.Attribute
}

// Promotable is the op interface of an allocation on the heap that could be on the stack.
type Promotable interface {
	// BuildOnStack builds an allocation of the same type on the stack.
	BuildOnStack(b *ir.Builder) *ir.Value
}
