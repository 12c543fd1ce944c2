package types

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/go-mlir/mlir/internal/intern"
)

// Dynamic stands for a size, stride or offset that is known only at run time.
const Dynamic int64 = math.MinInt64

// A Shaped type is a vector, a tensor or a memref.
type Shaped interface {
	Type
	// Elem returns the type of the elements.
	Elem() Type
	// HasRank reports whether the number of dimensions is known.
	HasRank() bool
	// Rank returns the number of dimensions, or 0 if it is not known.
	Rank() int
	// Dim returns the size of the i'th dimension, which may be [Dynamic].
	Dim(i int) int64
	// Shape returns the sizes of the dimensions in a new slice.
	Shape() []int64
	// HasStaticShape reports whether the rank and every size are known.
	HasStaticShape() bool
	// NumDynamicDims returns how many sizes are [Dynamic].
	NumDynamicDims() int
	// NumElements returns the product of the sizes. It is [Dynamic] if the shape
	// is not static, or if the product overflows.
	NumElements() int64
	// WithElem returns a copy with another element type. It panics if that is invalid.
	WithElem(Type) Shaped
	// WithShape returns a ranked copy with another shape. It panics if that is invalid.
	WithShape([]int64) Shaped
}

// shaped is what the shaped types share.
type shaped struct{ n *shapedNode }

type shapedNode struct {
	shapedKey
	dims  []int64
	count int64
	text  atomic.Value // of plainText; each importer would compile an atomic.Pointer anew
}

type shapedKey struct {
	elem     Type
	layout   Attribute // or a tensor's encoding
	space    Attribute
	scalable string // a byte for each dimension of a vector, or "" if none is scalable
	unranked bool
}

var shapes intern.Table[shapedNode]

func newShaped(key shapedKey, dims []int64) shaped {
	hash := intern.Hash(key.elem)
	if key.layout != nil || key.space != nil {
		hash = intern.Mix(hash, intern.Hash([2]Attribute{key.layout, key.space}))
	}
	for _, d := range dims {
		hash = intern.Mix(hash, uint64(d))
	}
	return shaped{shapes.Get(hash, func(n *shapedNode) bool { return slices.Equal(n.dims, dims) && n.shapedKey == key }, func() *shapedNode {
		n := &shapedNode{shapedKey: key, dims: slices.Clone(dims), count: Dynamic}
		if !key.unranked && !slices.Contains(dims, Dynamic) {
			n.count = product(dims)
		}
		return n
	})}
}

func product(dims []int64) int64 {
	if slices.Contains(dims, 0) {
		return 0
	}
	count := uint64(1)
	for _, d := range dims {
		var overflow uint64
		if overflow, count = bits.Mul64(count, uint64(d)); overflow != 0 || count > math.MaxInt64 {
			return Dynamic
		}
	}
	return int64(count)
}

func checkSizes(dims []int64) error {
	for _, d := range dims {
		if d < 0 && d != Dynamic {
			return fmt.Errorf("a size must be dynamic or at least 0, found %d", d)
		}
	}
	return nil
}

// IsType implements [Type].
func (shaped) IsType() {}

// Elem implements [Shaped].
func (t shaped) Elem() Type { return t.n.elem }

// HasRank implements [Shaped].
func (t shaped) HasRank() bool { return !t.n.unranked }

// Rank implements [Shaped].
func (t shaped) Rank() int { return len(t.n.dims) }

// Dim implements [Shaped].
func (t shaped) Dim(i int) int64 { return t.n.dims[i] }

// Shape implements [Shaped].
func (t shaped) Shape() []int64 { return slices.Clone(t.n.dims) }

// NumElements implements [Shaped].
func (t shaped) NumElements() int64 { return t.n.count }

// HasStaticShape implements [Shaped].
func (t shaped) HasStaticShape() bool { return t.HasRank() && !slices.Contains(t.n.dims, Dynamic) }

// NumDynamicDims implements [Shaped].
func (t shaped) NumDynamicDims() (count int) {
	for _, d := range t.n.dims {
		if d == Dynamic {
			count++
		}
	}
	return count
}

// Nested implements [Composite].
func (t shaped) Nested() iter.Seq[Node] { return present(t.n.elem, t.n.layout, t.n.space) }

// withNested returns t's key with the nodes of Nested replaced.
func (t shaped) withNested(nodes []Node) shapedKey {
	key := t.n.shapedKey
	if key.elem = nodes[0].(Type); key.layout != nil {
		key.layout = nodes[1].(Attribute)
	}
	if key.space != nil {
		key.space = nodes[len(nodes)-1].(Attribute)
	}
	return key
}

// open prints up to the element type.
func (t shaped) open(p *Printer, prefix string) {
	if p.Text(prefix); t.n.unranked {
		p.Text("*x")
	}
	p.Shape(t.n.dims)
	p.Type(t.n.elem)
}

// plainText returns what follows the '<' of a small ranked type of plain numbers, or else "".
func (t shaped) plainText() string {
	if text, ok := t.n.text.Load().(string); ok {
		return text
	}
	var p Printer
	if k := &t.n.shapedKey; k.layout == nil && k.space == nil && len(t.n.dims) <= 16 &&
		(IsInteger(k.elem) || IsFloat(k.elem) || k.elem == Index) {
		t.open(&p, "")
		p.Text(">")
	}
	text := string(p.own().Buf)
	t.n.text.Store(text)
	return text
}

// ElemOrSelf returns the element type of a shaped type, or else t.
func ElemOrSelf(t Type) Type {
	if s, ok := t.(Shaped); ok {
		return s.Elem()
	}
	return t
}

// WithElemOrSelf returns a shaped t with elem for its elements, or else elem.
func WithElemOrSelf(t, elem Type) Type {
	if s, ok := t.(Shaped); ok {
		return s.WithElem(elem)
	}
	return elem
}

// CompatibleShapes reports whether a and b may have one shape at run time. Two
// types that are not shaped are compatible.
func CompatibleShapes(a, b Type) bool {
	x, isShaped := a.(Shaped)
	y, ok := b.(Shaped)
	if !ok || !isShaped || !x.HasRank() || !y.HasRank() {
		return ok == isShaped
	}
	if x.Rank() != y.Rank() {
		return false
	}
	for i := range x.Rank() {
		if x.Dim(i) != y.Dim(i) && x.Dim(i) != Dynamic && y.Dim(i) != Dynamic {
			return false
		}
	}
	u, isVector := a.(VectorType)
	v, ok := b.(VectorType)
	return !ok || !isVector || u.n.scalable == v.n.scalable
}

// A TensorType is an immutable array of known rank, as in tensor<4x?xf32>.
type TensorType struct{ shaped }

// NewTensor returns a ranked tensor type.
func NewTensor(shape []int64, elem Type) (TensorType, error) {
	if err := errors.Join(checkSizes(shape), checkTensorElem(elem)); err != nil {
		return TensorType{}, err
	}
	return TensorType{newShaped(shapedKey{elem: elem}, shape)}, nil
}

// Tensor returns a ranked tensor type.
func Tensor(shape []int64, elem Type) TensorType { return must(NewTensor(shape, elem)) }

func checkTensorElem(elem Type) error {
	switch elem.(type) {
	case nil, NoneType, FunctionType, TupleType, TensorType, UnrankedTensorType, MemRefType, UnrankedMemRefType:
		return fmt.Errorf("a tensor cannot hold elements of type %v", elem)
	}
	return nil
}

// A TensorEncoding is an encoding that fits only some tensors. Readers of text
// and bytecode refuse any other.
type TensorEncoding interface {
	Attribute
	// VerifyTensor says why the encoding does not fit t, if it does not.
	VerifyTensor(t TensorType) error
}

// Encoding returns the attribute that follows the element type, or nil.
func (t TensorType) Encoding() Attribute { return t.n.layout }

// WithEncoding returns a copy with another encoding, or with none for nil.
func (t TensorType) WithEncoding(encoding Attribute) TensorType {
	if encoding == t.n.layout {
		return t
	}
	return TensorType{newShaped(shapedKey{elem: t.n.elem, layout: encoding}, t.n.dims)}
}

// WithElem implements [Shaped].
func (t TensorType) WithElem(elem Type) Shaped {
	return Tensor(t.n.dims, elem).WithEncoding(t.n.layout)
}

// String implements [Node].
func (t TensorType) String() string { return Sprint(t) }

// WithShape implements [Shaped].
func (t TensorType) WithShape(shape []int64) Shaped {
	return Tensor(shape, t.n.elem).WithEncoding(t.n.layout)
}

// WithNested implements [Composite].
func (t TensorType) WithNested(nodes []Node) (Node, error) {
	key := t.withNested(nodes)
	return TensorType{newShaped(key, t.n.dims)}, checkTensorElem(key.elem)
}

// Print implements [Node].
func (t TensorType) Print(p *Printer) {
	if t.open(p, "tensor<"); t.n.layout != nil {
		p.Text(", ")
		p.Attribute(t.n.layout)
	}
	p.Text(">")
}

// An UnrankedTensorType is a tensor of unknown rank, as in tensor<*xf32>.
type UnrankedTensorType struct{ shaped }

// NewUnrankedTensor returns an unranked tensor type.
func NewUnrankedTensor(elem Type) (UnrankedTensorType, error) {
	if err := checkTensorElem(elem); err != nil {
		return UnrankedTensorType{}, err
	}
	return UnrankedTensorType{newShaped(shapedKey{elem: elem, unranked: true}, nil)}, nil
}

// UnrankedTensor returns an unranked tensor type.
func UnrankedTensor(elem Type) UnrankedTensorType { return must(NewUnrankedTensor(elem)) }

// WithElem implements [Shaped].
func (UnrankedTensorType) WithElem(elem Type) Shaped { return UnrankedTensor(elem) }

// WithShape implements [Shaped].
func (t UnrankedTensorType) WithShape(shape []int64) Shaped { return Tensor(shape, t.n.elem) }

// String implements [Node].
func (t UnrankedTensorType) String() string { return Sprint(t) }

// WithNested implements [Composite].
func (UnrankedTensorType) WithNested(nodes []Node) (Node, error) {
	return NewUnrankedTensor(nodes[0].(Type))
}

// Print implements [Node].
func (t UnrankedTensorType) Print(p *Printer) {
	t.open(p, "tensor<")
	p.Text(">")
}

// IsTensor reports whether t is a tensor, ranked or not.
func IsTensor(t Type) bool { return Is[TensorType](t) || Is[UnrankedTensorType](t) }
