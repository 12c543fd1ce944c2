package attrs

import (
	"errors"
	"iter"

	"github.com/go-mlir/mlir/internal/printing"
	"github.com/go-mlir/mlir/types"
)

// A Resource is a named blob that a file keeps after its operations. Resources
// compare by identity, and a printer renames those whose names clash.
type Resource struct {
	name      string
	data      string
	alignment uint32
	hasData   bool
}

// NewResource returns a resource that has no data yet.
func NewResource(name string) *Resource { return &Resource{name: name} }

// SetData gives the resource its bytes, and the alignment that they need in
// memory. Call it before the resource is shared between goroutines.
func (r *Resource) SetData(data string, alignment uint32) {
	r.data, r.alignment, r.hasData = data, alignment, true
}

// Name returns the name that the resource asks for.
func (r *Resource) Name() string { return r.name }

// HasData reports whether the bytes are present. A file may leave them out.
func (r *Resource) HasData() bool { return r.hasData }

// Data returns the bytes.
func (r *Resource) Data() string { return r.data }

// Alignment returns the alignment that the bytes need.
func (r *Resource) Alignment() uint32 { return r.alignment }

// A DenseResourceAttr is a constant whose elements are in a resource, as in
// dense_resource<weights> : tensor<4xf32>.
type DenseResourceAttr struct {
	typ      types.Shaped
	resource *Resource
}

// NewDenseResource returns the elements of type t that are in r.
func NewDenseResource(t types.Shaped, r *Resource) (DenseResourceAttr, error) {
	if t == nil || r == nil {
		return DenseResourceAttr{}, errors.New("a dense resource needs a shaped type and a resource")
	}
	return DenseResourceAttr{t, r}, nil
}

// DenseResource is like [NewDenseResource], but panics on an error.
func DenseResource(t types.Shaped, r *Resource) DenseResourceAttr {
	return must(NewDenseResource(t, r))
}

// Type returns the shaped type.
func (a DenseResourceAttr) Type() types.Type { return a.typ }

// Shaped returns the shaped type.
func (a DenseResourceAttr) Shaped() types.Shaped { return a.typ }

// Resource returns the resource.
func (a DenseResourceAttr) Resource() *Resource { return a.resource }

// IsAttribute implements [types.Attribute].
func (DenseResourceAttr) IsAttribute() {}

// String implements [types.Node].
func (a DenseResourceAttr) String() string { return types.Sprint(a) }

// Nested implements [types.Composite].
func (a DenseResourceAttr) Nested() iter.Seq[types.Node] { return nodes(a.typ) }

// WithNested implements [types.Composite].
func (a DenseResourceAttr) WithNested(nested []types.Node) (types.Node, error) {
	t, _ := nested[0].(types.Shaped)
	return NewDenseResource(t, a.resource)
}

// Print implements [types.Node].
func (a DenseResourceAttr) Print(p *types.Printer) {
	name := a.resource.name
	if s := printing.Of(p); s.Resource != nil && !s.Dry {
		name = s.Resource(a)
	}
	p.Text("dense_resource<")
	p.KeywordOrString(name)
	p.Text(">")
}

// FileResources is the part of a file's {-# … #-} section that no attribute
// refers to. Hand it from the parser to the printer, so that it is not lost.
type FileResources struct {
	_        [0]func()
	Dialects []ResourceGroup // of dialects that are not loaded
	External []ResourceGroup // of other tools
}

// A ResourceGroup is the entries of one dialect or tool.
type ResourceGroup struct {
	_       [0]func()
	Name    string
	Entries []ResourceEntry
}

// A ResourceEntry is a blob, or else a boolean or a string.
type ResourceEntry struct {
	_     [0]func()
	Key   string
	Blob  *Resource
	Value Attribute
}
