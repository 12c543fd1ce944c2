package bytecode

import (
	"strconv"

	"github.com/go-mlir/mlir/attrs"
)

func (r *reader) readResources(d, data *Decoder, kept *attrs.FileResources) {
	if kept == nil {
		kept = new(attrs.FileResources)
	}
	for range d.Len() {
		kept.External = append(kept.External, r.resourceGroup(d, data, d.Text(), attrs.NewResource))
	}
	for d.left() > 0 {
		name := r.dialects[r.dialectIndex(d)].name
		if name == builtinName {
			for _, entry := range r.resourceGroup(d, data, name, r.fragments.Resource).Entries {
				if entry.Blob == nil {
					d.Errorf("the builtin resource '%s' is not a blob", entry.Key)
				}
				r.resources = append(r.resources, entry.Blob)
			}
			continue
		}
		if known := r.context.Dialect(name); !r.context.AllowsUnregistered() || known != nil && !known.IsPartial() {
			d.Errorf("there is no dialect '%s' that takes resources", name)
		}
		group := r.resourceGroup(d, data, name, attrs.NewResource)
		r.resources = append(r.resources, make([]*attrs.Resource, len(group.Entries))...)
		kept.Dialects = append(kept.Dialects, group)
	}
}

func (r *reader) resourceGroup(d, data *Decoder, name string, blob func(key string) *attrs.Resource) attrs.ResourceGroup {
	return attrs.ResourceGroup{Name: name, Entries: ReadList(d, func(d *Decoder) attrs.ResourceEntry {
		entry := attrs.ResourceEntry{Key: d.Text()}
		body := data.part(d.Uint(), "a resource")
		switch kind := d.byte(); {
		case body.left() == 0: // only declared
			entry.Blob = blob(entry.Key)
		case kind == blobResource:
			alignment, size := body.Uint(), body.Uint()
			body.align(alignment)
			entry.Blob = blob(entry.Key)
			entry.Blob.SetData(keep(body.take(size)), uint32(alignment))
		case kind == boolResource:
			entry.Value = attrs.Bool(body.Bool())
		case kind == stringResource:
			entry.Value = attrs.String(body.Text())
		default:
			d.Errorf("resource '%s' is of the unknown kind %d", entry.Key, kind)
		}
		body.end()
		return entry
	})}
}

// usedResources names the blobs that attributes refer to.
type usedResources struct {
	handles table[*attrs.Resource]
	entries []attrs.ResourceEntry
	taken   map[string]int // how many have asked for each name
}

func (u *usedResources) handle(blob *attrs.Resource) int {
	i := indexIn(&u.handles, blob)
	if i == len(u.entries) {
		name := blob.Name()
		for ; u.taken[name] > 0; u.taken[blob.Name()]++ {
			name = blob.Name() + "_" + strconv.Itoa(u.taken[blob.Name()])
		}
		u.taken[name], u.entries = 1, append(u.entries, attrs.ResourceEntry{Key: name, Blob: blob})
	}
	return i
}

// maxAlignment bounds the padding that one resource may ask for.
const maxAlignment = 1 << 24

// resourceSections returns the two sections, and the alignment that data needs.
func (w *writer) resourceSections() (sizes, data *Encoder, alignment int) {
	sizes, data, alignment = w.encoder(), w.encoder(), 1
	group := func(entries []attrs.ResourceEntry) {
		WriteList(sizes, entries, func(e *Encoder, entry attrs.ResourceEntry) {
			start, kind := data.size(), byte(blobResource)
			switch value := entry.Value.(type) {
			case attrs.StringAttr:
				kind = stringResource
				data.Text(value.Value())
			case attrs.IntegerAttr:
				kind = boolResource
				data.Bool(!value.IsZero())
			default:
				alignment = max(alignment, writeBlob(data, entry))
			}
			e.Text(entry.Key)
			e.Len(data.size() - start)
			e.byte(kind)
		})
	}
	var file attrs.FileResources
	if w.options.Resources != nil {
		file = *w.options.Resources
	}
	WriteList(sizes, file.External, func(e *Encoder, g attrs.ResourceGroup) {
		e.Text(g.Name)
		group(g.Entries)
	})
	for _, g := range append([]attrs.ResourceGroup{{Name: builtinName, Entries: w.resources.entries}}, file.Dialects...) {
		if len(g.Entries) > 0 {
			sizes.Len(w.dialect(g.Name))
			group(g.Entries)
		}
	}
	return sizes, data, alignment
}

func writeBlob(e *Encoder, entry attrs.ResourceEntry) (alignment int) {
	if entry.Blob == nil {
		e.Errorf("resource '%s' must be a blob, a boolean or a string", entry.Key)
	}
	if !entry.Blob.HasData() {
		return 1
	}
	if alignment = int(max(entry.Blob.Alignment(), 1)); alignment > maxAlignment || alignment&(alignment-1) != 0 {
		e.Errorf("the alignment of resource '%s' must be a power of two up to %d, found %d", entry.Key, maxAlignment, alignment)
	}
	e.Len(alignment)
	e.Len(len(entry.Blob.Data()))
	e.pad(0, alignment)
	e.raw(entry.Blob.Data())
	return alignment
}
