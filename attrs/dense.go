package attrs

import (
	"fmt"
	"github.com/go-mlir/mlir/internal/lists"
	"iter"
	"slices"

	"github.com/go-mlir/mlir/internal/printing"
	"github.com/go-mlir/mlir/types"
)

// Elements is a constant of a shaped type: a [DenseElementsAttr], a
// [SparseElementsAttr] or a [DenseResourceAttr].
type Elements interface {
	Typed
	// Shaped returns the same as Type.
	Shaped() types.Shaped
}

// A DenseElementsAttr is a constant that lists its elements, as in
// dense<[1, 2]> : tensor<2xi32>. If all are equal it is a splat, and stores one.
// Elements of a type that is not a number are strings.
type DenseElementsAttr struct{ b *blob }

func checkStatic(t types.Shaped) error {
	if t == nil || !t.HasStaticShape() {
		return fmt.Errorf("elements need a type of static shape, found %v", t)
	}
	if t.NumElements() == types.Dynamic {
		return fmt.Errorf("the number of elements of %v does not fit in 64 bits", t)
	}
	return nil
}

func numericCodec(t types.Shaped) (codec, error) {
	if err := checkStatic(t); err != nil {
		return codec{}, err
	}
	c, ok := codecFor(t.Elem())
	if !ok {
		return c, fmt.Errorf("the elements of %v are not numbers", t)
	}
	return c, nil
}

func checkCount(t types.Shaped, count int) error {
	if count != 1 && int64(count) != t.NumElements() {
		return fmt.Errorf("expected %d elements for %v, or one for all, found %d", t.NumElements(), t, count)
	}
	return nil
}

// NewDenseFromRaw returns the elements in data, in row-major order, or the splat
// of the one that is there. Each number, an i1 too, takes whole bytes, little end
// first. The data is kept, not copied.
func NewDenseFromRaw(t types.Shaped, data string) (DenseElementsAttr, error) {
	c, err := numericCodec(t)
	if err != nil {
		return DenseElementsAttr{}, err
	}
	stride, count := c.stride(), int(min(t.NumElements(), 1))
	if stride > 0 {
		count = len(data) / stride
	}
	if count*stride != len(data) || checkCount(t, count) != nil {
		return DenseElementsAttr{}, fmt.Errorf("expected %d bytes for each of the %d elements of %v, or for one, found %d bytes in all",
			stride, t.NumElements(), t, len(data))
	}
	if data = c.normalise(data); count > 1 && data[stride:] == data[:len(data)-stride] {
		data, count = string([]byte(data[:stride])), 1
	}
	return DenseElementsAttr{newBlob(blob{typ: t, data: data, count: count, codec: c})}, nil
}

// NewDense returns the elements in row-major order, or the splat of one value.
// See [Number] for the types that go together.
func NewDense[T Number](t types.Shaped, values []T) (DenseElementsAttr, error) {
	c, err := numericCodec(t)
	if err == nil {
		err = checkCount(t, len(values))
	}
	var data string
	if err == nil {
		data, err = encode(&c, t.Elem(), values)
	}
	if err != nil {
		return DenseElementsAttr{}, err
	}
	return NewDenseFromRaw(t, data)
}

// Dense is like [NewDense], but panics on an error.
func Dense[T Number](t types.Shaped, values []T) DenseElementsAttr { return must(NewDense(t, values)) }

// NewDenseOf is like [NewDense], for elements of any type, each an attribute: a
// number of the element type, an array of two for a complex one, or a string.
func NewDenseOf(t types.Shaped, values ...Attribute) (DenseElementsAttr, error) {
	if err := checkStatic(t); err != nil {
		return DenseElementsAttr{}, err
	}
	err := checkCount(t, len(values))
	c, numeric := codecFor(t.Elem())
	var data []byte
	var texts []string
	for i := 0; i < len(values) && err == nil; i++ {
		if s, ok := values[i].(StringAttr); numeric {
			data, err = c.appendElement(data, values[i])
		} else if texts = append(texts, s.value); !ok {
			err = fmt.Errorf("expected a string for an element of %v, found %v", t, values[i])
		}
	}
	switch {
	case err != nil:
		return DenseElementsAttr{}, err
	case numeric:
		return NewDenseFromRaw(t, string(data))
	case len(texts) > 1 && slices.Equal(texts[1:], texts[:len(texts)-1]):
		texts = texts[:1]
	}
	return DenseElementsAttr{newBlob(blob{typ: t, strings: lists.Intern(texts...), count: len(texts)})}, nil
}

// DenseOf is like [NewDenseOf], but panics on an error. With one value it makes a splat.
func DenseOf(t types.Shaped, values ...Attribute) DenseElementsAttr {
	return must(NewDenseOf(t, values...))
}

// DenseValues returns all the elements in a new slice, if they suit T. See [Number].
func DenseValues[T Number](a DenseElementsAttr) ([]T, bool) {
	values, ok := decode[T](&a.b.codec, a.Shaped().Elem(), a.b.data, a.b.count)
	if ok && a.IsSplat() {
		values = slices.Repeat(values, int(a.Len()))
	}
	return values, ok
}

// Type returns the shaped type.
func (a DenseElementsAttr) Type() types.Type { return a.b.typ }

// Shaped returns the shaped type.
func (a DenseElementsAttr) Shaped() types.Shaped { return a.b.typ.(types.Shaped) }

// Len returns the number of elements.
func (a DenseElementsAttr) Len() int64 { return a.Shaped().NumElements() }

// IsSplat reports whether one stored element stands for all.
func (a DenseElementsAttr) IsSplat() bool { return a.b.count == 1 }

// At returns the i'th element in row-major order, in the form that [NewDenseOf] takes.
func (a DenseElementsAttr) At(i int) Attribute {
	if a.IsSplat() {
		i = 0
	}
	if a.b.codec.parts == 0 {
		return String(lists.As[string](a.b.strings)[i]).WithType(a.Shaped().Elem())
	}
	return a.b.codec.element(a.b.data[i*a.b.codec.stride():])
}

// Raw returns the stored numbers in the form that [NewDenseFromRaw] takes.
func (a DenseElementsAttr) Raw() string { return a.b.data }

// WithType returns the same elements under another shape. It fails unless the
// element type stays, and the count does too or a is a splat.
func (a DenseElementsAttr) WithType(t types.Shaped) (DenseElementsAttr, error) {
	if err := checkStatic(t); err != nil {
		return a, err
	}
	if t.Elem() != a.Shaped().Elem() || checkCount(t, a.b.count) != nil {
		return a, fmt.Errorf("the elements of %v do not fit %v", a.Type(), t)
	}
	b := *a.b
	b.typ = t
	return DenseElementsAttr{newBlob(b)}, nil
}

// IsAttribute implements [types.Attribute].
func (DenseElementsAttr) IsAttribute() {}

// String implements [types.Node].
func (a DenseElementsAttr) String() string { return types.Sprint(a) }

// Nested implements [types.Composite].
func (a DenseElementsAttr) Nested() iter.Seq[types.Node] { return nodes(a.b.typ) }

// WithNested implements [types.Composite].
func (a DenseElementsAttr) WithNested(nested []types.Node) (types.Node, error) {
	t, _ := nested[0].(types.Shaped)
	return a.WithType(t)
}

// maxListedRank keeps lists of elements from nesting too deep to be read back.
const maxListedRank = 1000

const elided = "dense_resource<__elided__>"

func (a DenseElementsAttr) isElided(s *printing.State) bool {
	return s.ElideAbove != nil && !a.IsSplat() && a.Len() > *s.ElideAbove
}

// Print implements [types.Node].
func (a DenseElementsAttr) Print(p *types.Printer) {
	if a.isElided(printing.Of(p)) {
		p.Text(elided)
		return
	}
	p.Text("dense<")
	a.printElements(p, true)
	p.Text(">")
}

func (a DenseElementsAttr) printElements(p *types.Printer, mayUseHex bool) {
	s, c, hexAbove := printing.Of(p), &a.b.codec, int64(100)
	if s.HexAbove != nil {
		hexAbove = *s.HexAbove
	}
	element := func(i int) {
		if c.parts == 0 {
			p.Quoted(lists.As[string](a.b.strings)[i])
		} else {
			c.print(p, s, a.b.data[i*c.stride():])
		}
	}
	switch {
	case s.Dry || a.b.count == 0:
	case a.IsSplat():
		element(0)
	case mayUseHex && c.parts > 0 && (hexAbove >= 0 && a.Len() > hexAbove || a.Shaped().Rank() > maxListedRank):
		p.Text(`"0x`)
		s.Hex(a.hexBytes(s))
		p.Text(`"`)
	default:
		printNested(p, s, a.Shaped().Shape(), a.b.count, element)
	}
}

// hexBytes returns the bytes of the hexadecimal form, which usually has eight i1 to a byte.
func (a DenseElementsAttr) hexBytes(s *printing.State) string {
	if c := &a.b.codec; c.width != 1 || c.parts != 1 || s.WideBools != nil && s.WideBools() {
		return a.b.data
	}
	bits := make([]byte, (a.b.count+7)/8)
	for i := range a.b.count {
		bits[i/8] |= a.b.data[i] & 1 << (i % 8)
	}
	return string(bits)
}

// printNested writes count elements in brackets, as deep as shape is long.
func printNested(p *types.Printer, s *printing.State, shape []int64, count int, element func(int)) {
	index, open := make([]int64, len(shape)), len(shape)
	for i := range count {
		p.Comma(i)
		for ; open > 0; open-- {
			p.Text("[")
		}
		element(i)
		for d := len(shape) - 1; d >= 0; d-- {
			if index[d]++; index[d] < shape[d] {
				break
			}
			index[d] = 0
			open++
			p.Text("]")
		}
		s.MaySpill()
	}
}

// A SparseElementsAttr is a constant that lists the elements which are not zero,
// as in sparse<[[0, 1]], [5]> : tensor<2x2xi32>.
type SparseElementsAttr struct {
	typ             types.Shaped
	indices, values DenseElementsAttr
}

// NewSparse returns sparse elements. The values have rank one, and indices has a
// row of i64 coordinates for each of them.
func NewSparse(t types.Shaped, indices, values DenseElementsAttr) (SparseElementsAttr, error) {
	if err := checkStatic(t); err != nil {
		return SparseElementsAttr{}, err
	}
	rows, list := indices.Shaped(), values.Shaped()
	if list.Rank() != 1 || list.Elem() != t.Elem() || rows.Elem() != types.I64 ||
		!slices.Equal(rows.Shape(), []int64{list.Dim(0), int64(t.Rank())}) && (t.Rank() != 1 || !slices.Equal(rows.Shape(), list.Shape())) {
		return SparseElementsAttr{}, fmt.Errorf("indices of %v and values of %v do not describe elements of %v", rows, list, t)
	}
	for i := 0; indices.Len() > 0 && i < max(indices.b.count, t.Rank()); i++ {
		if n := indices.At(i).(IntegerAttr).Int64(); n < 0 || n >= t.Dim(i%t.Rank()) {
			return SparseElementsAttr{}, fmt.Errorf("sparse index #%d has the coordinate %d, which is outside %v", i/t.Rank(), n, t)
		}
	}
	return SparseElementsAttr{t, indices, values}, nil
}

// Sparse is like [NewSparse], but panics on an error.
func Sparse(t types.Shaped, indices, values DenseElementsAttr) SparseElementsAttr {
	return must(NewSparse(t, indices, values))
}

// Type returns the shaped type.
func (a SparseElementsAttr) Type() types.Type { return a.typ }

// Shaped returns the shaped type.
func (a SparseElementsAttr) Shaped() types.Shaped { return a.typ }

// Indices returns the coordinates of the listed elements.
func (a SparseElementsAttr) Indices() DenseElementsAttr { return a.indices }

// Values returns the listed elements.
func (a SparseElementsAttr) Values() DenseElementsAttr { return a.values }

// IsAttribute implements [types.Attribute].
func (SparseElementsAttr) IsAttribute() {}

// String implements [types.Node].
func (a SparseElementsAttr) String() string { return types.Sprint(a) }

// Nested implements [types.Composite].
func (a SparseElementsAttr) Nested() iter.Seq[types.Node] { return nodes(a.typ) }

// WithNested implements [types.Composite].
func (a SparseElementsAttr) WithNested(nested []types.Node) (types.Node, error) {
	t, _ := nested[0].(types.Shaped)
	return NewSparse(t, a.indices, a.values)
}

// Print implements [types.Node].
func (a SparseElementsAttr) Print(p *types.Printer) {
	if s := printing.Of(p); a.indices.isElided(s) || a.values.isElided(s) {
		p.Text(elided)
		return
	}
	if p.Text("sparse<"); a.indices.Len() > 0 {
		a.indices.printElements(p, false)
		p.Text(", ")
		a.values.printElements(p, true)
	}
	p.Text(">")
}
