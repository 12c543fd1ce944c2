package attrs

import (
	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/internal/lists"
	"github.com/go-mlir/mlir/types"
	"slices"
)

// An AffineMapAttr holds an affine map. It is also a memref layout.
type AffineMapAttr struct{ value affine.Map }

// AffineMap returns the attribute that holds m.
func AffineMap(m affine.Map) AffineMapAttr { return AffineMapAttr{m} }

// AffineMap returns the map.
func (a AffineMapAttr) AffineMap() affine.Map { return a.value }

// AliasName implements [types.Aliased].
func (AffineMapAttr) AliasName() string { return "map" }

// IsAttribute implements [types.Attribute].
func (AffineMapAttr) IsAttribute() {}

// String implements [types.Node].
func (a AffineMapAttr) String() string { return "affine_map<" + a.value.String() + ">" }

// Print implements [types.Node].
func (a AffineMapAttr) Print(p *types.Printer) { p.Text(a.String()) }

// An IntegerSetAttr holds an integer set.
type IntegerSetAttr struct{ value affine.Set }

// IntegerSet returns the attribute that holds s.
func IntegerSet(s affine.Set) IntegerSetAttr { return IntegerSetAttr{s} }

// IntegerSet returns the set.
func (a IntegerSetAttr) IntegerSet() affine.Set { return a.value }

// AliasName implements [types.Aliased].
func (IntegerSetAttr) AliasName() string { return "set" }

// IsAttribute implements [types.Attribute].
func (IntegerSetAttr) IsAttribute() {}

// String implements [types.Node].
func (a IntegerSetAttr) String() string { return "affine_set<" + a.value.String() + ">" }

// Print implements [types.Node].
func (a IntegerSetAttr) Print(p *types.Printer) { p.Text(a.String()) }

// A StridedLayoutAttr is a memref layout, as in strided<[8, 1], offset: ?>.
type StridedLayoutAttr struct {
	strides lists.Ref // of int64
	offset  int64
}

// StridedLayout returns a layout. Any stride, and the offset, may be [types.Dynamic].
func StridedLayout(strides []int64, offset int64) StridedLayoutAttr {
	return StridedLayoutAttr{lists.Intern(strides...), offset}
}

// Strides returns the strides in a new slice.
func (a StridedLayoutAttr) Strides() []int64 { return slices.Clone(lists.As[int64](a.strides)) }

// Offset returns the place of the first element.
func (a StridedLayoutAttr) Offset() int64 { return a.offset }

// AffineMap returns the layout as a map, with a symbol for each dynamic part.
func (a StridedLayoutAttr) AffineMap() affine.Map {
	symbols := 0
	part := func(n int64) affine.Expr {
		if n != types.Dynamic {
			return affine.Constant(n)
		}
		symbols++
		return affine.Symbol(symbols - 1)
	}
	sum := part(a.offset)
	for i := range len(lists.As[int64](a.strides)) {
		sum = sum.Add(affine.Dim(i).Mul(part(lists.As[int64](a.strides)[i])))
	}
	return affine.MapOf(len(lists.As[int64](a.strides)), symbols, sum)
}

// IsAttribute implements [types.Attribute].
func (StridedLayoutAttr) IsAttribute() {}

// String implements [types.Node].
func (a StridedLayoutAttr) String() string { return types.Sprint(a) }

// Print implements [types.Node].
func (a StridedLayoutAttr) Print(p *types.Printer) {
	p.Text("strided<[")
	for i := range len(lists.As[int64](a.strides)) {
		p.Comma(i)
		p.Size(lists.As[int64](a.strides)[i])
	}
	if p.Text("]"); a.offset != 0 {
		p.Text(", offset: ")
		p.Size(a.offset)
	}
	p.Text(">")
}
