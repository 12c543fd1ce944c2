package types

import (
	"errors"
	"fmt"

	"github.com/go-mlir/mlir/affine"
)

// A Layout is an attribute that maps a memref's indices to places in memory.
// The attrs package has affine maps and strided layouts.
type Layout interface {
	Attribute
	AffineMap() affine.Map
}

// A StridedLayout is a layout that knows its strides without analysis.
type StridedLayout interface {
	Layout
	Strides() []int64
	Offset() int64
}

// A MemorySpace is a builtin attribute that can name a memref's memory space.
// Any dialect's attribute can too.
type MemorySpace interface {
	Attribute
	// IsDefaultSpace reports whether it means the same as no memory space.
	IsDefaultSpace() bool
}

// A MemRefElement is a dialect's type that memrefs may hold.
type MemRefElement interface{ IsMemRefElement() }

// A MemRefType refers to memory of known rank, as in memref<4x?xf32, strided<[?, 1]>, 3>.
type MemRefType struct{ shaped }

// NewMemRef returns a ranked memref type. A nil layout is the identity, and a nil
// space is the default; either is dropped when it says just that.
func NewMemRef(shape []int64, elem Type, layout Layout, space Attribute) (MemRefType, error) {
	key, err := memRefKey(elem, space)
	if err = errors.Join(checkSizes(shape), err); err != nil {
		return MemRefType{}, err
	}
	if layout != nil {
		key.layout = layout
		var rank int
		if strided, ok := layout.(StridedLayout); ok {
			rank = len(strided.Strides())
		} else if m := layout.AffineMap(); m.IsIdentity() {
			rank = m.NumDims()
			if _, own := layout.(DialectNode); !own {
				key.layout = nil
			}
		} else {
			rank = m.NumDims()
		}
		if rank != len(shape) {
			return MemRefType{}, fmt.Errorf("a memref of rank %d cannot have the layout %v, of rank %d", len(shape), layout, rank)
		}
	}
	return MemRefType{newShaped(key, shape)}, nil
}

// MemRef returns a ranked memref type with the identity layout, in the default
// memory space. See [MemRefType.WithLayout] and [MemRefType.WithMemorySpace].
func MemRef(shape []int64, elem Type) MemRefType { return must(NewMemRef(shape, elem, nil, nil)) }

func memRefKey(elem Type, space Attribute) (shapedKey, error) {
	switch elem.(type) {
	case IntegerType, FloatType, IndexType, ComplexType, VectorType, MemRefType, UnrankedMemRefType, OpaqueType, MemRefElement:
	default:
		return shapedKey{}, fmt.Errorf("a memref cannot hold elements of type %v", elem)
	}
	switch s := space.(type) {
	case MemorySpace:
		if s.IsDefaultSpace() {
			space = nil
		}
	case nil, DialectNode:
	default:
		return shapedKey{}, fmt.Errorf("a memory space must be an integer, a string, a dictionary or a dialect's attribute, found %v", space)
	}
	return shapedKey{elem: elem, space: space}, nil
}

// Layout returns the layout, or nil for the identity.
func (t MemRefType) Layout() Layout {
	layout, _ := t.n.layout.(Layout)
	return layout
}

// MemorySpace returns the memory space, or nil for the default.
func (t MemRefType) MemorySpace() Attribute { return t.n.space }

// WithLayout returns a copy with another layout. It panics if that is invalid.
func (t MemRefType) WithLayout(layout Layout) MemRefType {
	return must(NewMemRef(t.n.dims, t.n.elem, layout, t.n.space))
}

// WithMemorySpace returns a copy in another memory space. It panics if that is invalid.
func (t MemRefType) WithMemorySpace(space Attribute) MemRefType {
	return must(NewMemRef(t.n.dims, t.n.elem, t.Layout(), space))
}

// WithElem implements [Shaped].
func (t MemRefType) WithElem(elem Type) Shaped {
	return must(NewMemRef(t.n.dims, elem, t.Layout(), t.n.space))
}

// WithShape implements [Shaped].
func (t MemRefType) WithShape(shape []int64) Shaped {
	return must(NewMemRef(shape, t.n.elem, t.Layout(), t.n.space))
}

// WithNested implements [Composite].
func (t MemRefType) WithNested(nodes []Node) (Node, error) {
	key := t.withNested(nodes)
	layout, ok := key.layout.(Layout)
	if !ok && key.layout != nil {
		return nil, fmt.Errorf("%v is not a layout", key.layout)
	}
	return NewMemRef(t.n.dims, key.elem, layout, key.space)
}

// String implements [Node].
func (t MemRefType) String() string { return Sprint(t) }

// Print implements [Node].
func (t MemRefType) Print(p *Printer) { t.printMemRef(p) }

func (t shaped) printMemRef(p *Printer) {
	t.open(p, "memref<")
	for _, a := range [...]Attribute{t.n.layout, t.n.space} {
		if a != nil {
			p.Text(", ")
			p.ElementAttribute(a)
		}
	}
	p.Text(">")
}

// Strides returns the distance between neighbours in each dimension, and the
// place of the first element, any of which may be [Dynamic]. It fails for a
// layout that is not of that form.
func (t MemRefType) Strides() (strides []int64, offset int64, ok bool) {
	if strided, ok := t.n.layout.(StridedLayout); ok {
		return strided.Strides(), strided.Offset(), true
	}
	strides = make([]int64, t.Rank())
	if t.n.layout == nil {
		next := int64(1)
		for i := t.Rank() - 1; i >= 0; i-- {
			if strides[i] = next; t.Dim(i) <= 0 {
				next = Dynamic
			}
			next = MulSizes(next, max(t.Dim(i), 1))
		}
		return strides, 0, true
	}
	m := t.Layout().AffineMap()
	if m.NumResults() != 1 || !addStrides(m.Result(0), 1, strides, &offset) {
		return nil, 0, false
	}
	return strides, offset, true
}

// addStrides adds e × factor to the strides and the offset.
func addStrides(e affine.Expr, factor int64, strides []int64, offset *int64) bool {
	scale := func(e affine.Expr) int64 {
		if c, ok := e.Constant(); ok {
			return MulSizes(factor, c)
		}
		return Dynamic
	}
	switch d, isDim := e.Dim(); {
	case isDim:
		strides[d] = AddSizes(strides[d], factor)
	case !e.IsBinary():
		*offset = AddSizes(*offset, scale(e))
	case e.Kind() == affine.AddKind:
		return addStrides(e.LHS(), factor, strides, offset) && addStrides(e.RHS(), factor, strides, offset)
	case e.Kind() == affine.MulKind && e.RHS().IsSymbolic():
		return addStrides(e.LHS(), scale(e.RHS()), strides, offset)
	default:
		return false
	}
	return true
}

// AddSizes returns a + b, or [Dynamic] if either is.
func AddSizes(a, b int64) int64 {
	if a == Dynamic || b == Dynamic {
		return Dynamic
	}
	return a + b
}

// MulSizes returns a × b: zero if either is zero, or else [Dynamic] if either is.
func MulSizes(a, b int64) int64 {
	if a != 0 && b != 0 && (a == Dynamic || b == Dynamic) {
		return Dynamic
	}
	return a * b
}

// An UnrankedMemRefType refers to memory of unknown rank, as in memref<*xf32>.
type UnrankedMemRefType struct{ shaped }

// NewUnrankedMemRef returns an unranked memref type. A nil space is the default.
func NewUnrankedMemRef(elem Type, space Attribute) (UnrankedMemRefType, error) {
	key, err := memRefKey(elem, space)
	if key.unranked = true; err != nil {
		return UnrankedMemRefType{}, err
	}
	return UnrankedMemRefType{newShaped(key, nil)}, nil
}

// UnrankedMemRef returns an unranked memref type.
func UnrankedMemRef(elem Type, space Attribute) UnrankedMemRefType {
	return must(NewUnrankedMemRef(elem, space))
}

// MemorySpace returns the memory space, or nil for the default.
func (t UnrankedMemRefType) MemorySpace() Attribute { return t.n.space }

// WithElem implements [Shaped].
func (t UnrankedMemRefType) WithElem(elem Type) Shaped { return UnrankedMemRef(elem, t.n.space) }

// String implements [Node].
func (t UnrankedMemRefType) String() string { return Sprint(t) }

// Print implements [Node].
func (t UnrankedMemRefType) Print(p *Printer) { t.printMemRef(p) }

// WithShape implements [Shaped].
func (t UnrankedMemRefType) WithShape(shape []int64) Shaped {
	return must(NewMemRef(shape, t.n.elem, nil, t.n.space))
}

// WithNested implements [Composite].
func (t UnrankedMemRefType) WithNested(nodes []Node) (Node, error) {
	key := t.withNested(nodes)
	return NewUnrankedMemRef(key.elem, key.space)
}

// IsMemRef reports whether t is a memref, ranked or not.
func IsMemRef(t Type) bool { return Is[MemRefType](t) || Is[UnrankedMemRefType](t) }

// MemorySpaceOf returns the memory space of a memref, ranked or not. It returns
// nil for the default space, and for other types.
func MemorySpaceOf(t Type) Attribute {
	if m, ok := t.(interface{ MemorySpace() Attribute }); ok {
		return m.MemorySpace()
	}
	return nil
}
