package types

import (
	"fmt"
	"slices"
)

// A VectorType is a value of static shape, as in vector<4x[8]xf32>. A scalable
// dimension, in brackets, is a multiple of its size that the hardware picks.
type VectorType struct{ shaped }

// A VectorElement is a dialect's type that vectors may hold.
type VectorElement interface{ IsVectorElement() }

// NewVector returns a vector type. If given, scalable has one flag for each dimension.
func NewVector(shape []int64, elem Type, scalable ...bool) (VectorType, error) {
	switch elem.(type) {
	case IntegerType, FloatType, IndexType, OpaqueType, VectorElement:
	default:
		return VectorType{}, fmt.Errorf("a vector cannot hold elements of type %v", elem)
	}
	if i := slices.IndexFunc(shape, func(d int64) bool { return d <= 0 }); i >= 0 {
		return VectorType{}, fmt.Errorf("the size of a vector's dimension #%d must be a positive constant", i)
	}
	if len(scalable) > 0 && len(scalable) != len(shape) {
		return VectorType{}, fmt.Errorf("expected a scalable flag for each of %d dimensions, found %d", len(shape), len(scalable))
	}
	key := shapedKey{elem: elem}
	if slices.Contains(scalable, true) {
		flags := make([]byte, len(shape))
		for i := range flags {
			if scalable[i] {
				flags[i] = 1
			}
		}
		key.scalable = string(flags)
	}
	return VectorType{newShaped(key, shape)}, nil
}

// Vector returns a vector type.
func Vector(shape []int64, elem Type, scalable ...bool) VectorType {
	return must(NewVector(shape, elem, scalable...))
}

// IsScalable reports whether any dimension is scalable.
func (t VectorType) IsScalable() bool { return t.n.scalable != "" }

// IsScalableDim reports whether the i'th dimension is scalable.
func (t VectorType) IsScalableDim(i int) bool { return t.IsScalable() && t.n.scalable[i] != 0 }

// ScalableDims returns a flag for each dimension, in a new slice.
func (t VectorType) ScalableDims() []bool {
	flags := make([]bool, t.Rank())
	for i := range flags {
		flags[i] = t.IsScalableDim(i)
	}
	return flags
}

// WithElem implements [Shaped].
func (t VectorType) WithElem(elem Type) Shaped { return Vector(t.n.dims, elem, t.ScalableDims()...) }

// String implements [Node].
func (t VectorType) String() string { return Sprint(t) }

// WithShape keeps the scalable dimensions only if the rank stays the same.
func (t VectorType) WithShape(shape []int64) Shaped {
	if len(shape) != t.Rank() {
		return Vector(shape, t.n.elem)
	}
	return Vector(shape, t.n.elem, t.ScalableDims()...)
}

// WithNested implements [Composite].
func (t VectorType) WithNested(nodes []Node) (Node, error) {
	return NewVector(t.n.dims, nodes[0].(Type), t.ScalableDims()...)
}

// Print implements [Node].
func (t VectorType) Print(p *Printer) {
	p.Text("vector<")
	for i, d := range t.n.dims {
		if t.IsScalableDim(i) {
			p.Text("[")
			p.Int(d)
			p.Text("]x")
		} else {
			p.Int(d)
			p.Text("x")
		}
	}
	p.Type(t.n.elem)
	p.Text(">")
}
