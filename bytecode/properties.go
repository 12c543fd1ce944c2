package bytecode

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/handle"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// Unit stores a unit attribute as upstream stores a UnitProp: as a boolean.
var Unit = &PropertyEncoding{
	Write: func(e *Encoder, a types.Attribute) { e.Bool(a != nil) },
	Read: func(d *Decoder) (types.Attribute, error) {
		if d.Bool() {
			return attrs.Unit, nil
		}
		return nil, nil
	},
}

// A field is a property with its place in the op.
type field struct {
	Property
	name string
	slot int
}

// fieldsOf lists an op's properties as a file has them: references sorted by
// name, and then those stored in place, as declared.
func fieldsOf(info *ir.OpInfo, version int) []field {
	if info.NumProperties() == 0 {
		return nil
	}
	layout := ir.OpExtension[OpLayout](info)
	fields := make([]field, info.NumProperties())
	for i := range fields {
		f := field{Property: Property{Optional: true}, name: info.PropertyName(i), slot: i}
		if i < len(layout) {
			f.Property = layout[i]
		}
		if version < withSparseSegments {
			f.Segments = 0
		}
		fields[i] = f
	}
	rank := func(f field) uint64 { return bit(f.Encoding != nil) + 2*bit(f.Segments > 0) }
	slices.SortStableFunc(fields, func(a, b field) int {
		if a.Encoding != nil && b.Encoding != nil {
			return 0
		}
		return cmp.Or(cmp.Compare(rank(a), rank(b)), strings.Compare(a.name, b.name))
	})
	return fields
}

// A propertyEntry is the properties of some ops, as last decoded.
type propertyEntry struct {
	start, end int
	kind       *opKind
	values     []attrs.Named
}

func (r *reader) opProperties(from *Decoder, k *opKind) {
	entry := &r.properties[from.index(from.Uint(), len(r.properties), "set of properties")]
	if entry.kind != k {
		d := r.decoder(entry.start, entry.end, "the properties of an op", k.dialect)
		switch {
		case !k.translated && !k.wasRegistered:
			r.state.Properties = d.Attribute()
		case !k.translated && !k.info.IsRegistered():
			from.Errorf("the properties of '%s' are in the binary encoding of dialect '%s', which is not known; %s",
				k.info.Name(), k.dialect.name, r.remedy(k.dialect.name))
		default:
			entry.kind, entry.values = k, entry.values[:0]
			for i := range k.fields {
				if a := k.fields[i].read(d); a != nil {
					entry.values = append(entry.values, attrs.Named{Name: k.fields[i].name, Value: a})
				}
			}
		}
		d.end()
		r.decoders = append(r.decoders, d)
	}
	if entry.kind == k {
		r.state.Attrs = append(r.state.Attrs, entry.values...)
	}
}

func (f *field) read(d *Decoder) types.Attribute {
	switch {
	case f.Encoding != nil:
		a, err := f.Encoding.Read(d)
		d.check(err)
		return a
	case f.Segments > 0:
		return attrs.DenseArray(readSegments(d, f.Segments))
	case f.Optional:
		return d.OptionalAttribute()
	}
	return d.Attribute()
}

// readSegments reads all the sizes, or those that are not zero, each with its index.
func readSegments(d *Decoder, groups int) []int32 {
	sizes := make([]int32, groups)
	n, sparse := d.flagged()
	var shift uint64
	if sparse && n > 0 {
		shift = uint64(d.index(d.Uint(), 9, "index width"))
	}
	for i := range uint64(d.fits(n)) {
		size := d.Uint()
		if sparse {
			i, size = size&(1<<shift-1), size>>shift
		}
		sizes[d.index(i, groups, "group")] = int32(min(size, math.MaxInt32))
	}
	return sizes
}

func writeSegments(e *Encoder, sizes attrs.DenseArrayAttr) {
	used, last := 0, 0
	for i := range sizes.Len() {
		if sizes.Int(i) != 0 {
			used, last = used+1, i
		}
	}
	if last > 255 || used > sizes.Len()/2 {
		e.flagged(sizes.Len(), false)
		for i := range sizes.Len() {
			e.Uint(uint64(sizes.Int(i)))
		}
		return
	}
	if e.flagged(used, true); used == 0 {
		return
	}
	shift := bits.Len(uint(last))
	e.Len(shift)
	for i := range last + 1 {
		if size := sizes.Int(i); size != 0 {
			e.Uint(uint64(size)<<shift | uint64(i))
		}
	}
}

// opProperties returns the index of op's properties, if it has any to store.
func (w *writer) opProperties(op *ir.Operation, k *writtenKind) (int, bool) {
	switch {
	case !k.registered && op.Properties() != nil && w.version < withProperties:
		w.lose(op)
		return 0, false
	case !k.registered && op.Properties() != nil:
		return w.encodeProperties(op, k), true
	case w.version < withProperties || len(k.fields) == 0:
		return 0, false
	case k.last != nil && sameProperties(op, k.last):
		return k.properties, true
	}
	k.last, k.properties = op, w.encodeProperties(op, k)
	return k.properties, true
}

func sameProperties(a, b *ir.Operation) bool {
	for i := range a.Info().NumProperties() {
		if x, y := a.Property(i), b.Property(i); !handle.Same(x, y) && x != y {
			return false
		}
	}
	return true
}

func (w *writer) encodeProperties(op *ir.Operation, k *writtenKind) int {
	e := &w.scratch
	if e.buf = e.buf[:0]; !k.registered {
		e.Attribute(op.Properties())
	}
	for i := range k.fields {
		f := &k.fields[i]
		a := op.Property(f.slot)
		switch sizes, isArray := a.(attrs.DenseArrayAttr); {
		case f.Encoding != nil:
			f.Encoding.Write(e, a)
		case f.Segments > 0 && isArray && sizes.Elem() == types.I32:
			writeSegments(e, sizes)
		case f.Optional:
			e.OptionalAttribute(a)
		case a == nil || f.Segments > 0:
			panic(bailout{op.Errorf("cannot be written without a valid '%s'", f.name)})
		default:
			e.Attribute(a)
		}
	}
	if len(e.shared) > 0 {
		var whole strings.Builder
		_ = e.writeTo(&whole) // a Builder does not fail
		e.shared, e.extra = nil, 0
		return indexIn(&w.properties, whole.String())
	}
	if i, ok := w.properties.indices[string(e.buf)]; ok {
		return i
	}
	return indexIn(&w.properties, string(e.buf))
}

func (w *writer) lose(op *ir.Operation) {
	loss := op.Errorf("is unregistered, so version %d of the format has no place for its properties; use version %d or text", w.version, withProperties)
	if w.options.OnLoss == nil {
		panic(bailout{loss})
	}
	w.options.OnLoss(loss)
}
