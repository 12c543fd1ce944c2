package asmprinter

import (
	"encoding/binary"
	"strconv"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/printing"
)

// resources names the blobs that the printed attributes use.
type resources struct {
	names   map[*attrs.Resource]string
	taken   map[string]int // how many resources have asked for each name
	entries []attrs.ResourceEntry
}

func (r *resources) use(n printing.Node) string {
	blob := n.(attrs.DenseResourceAttr).Resource()
	name, ok := r.names[blob]
	if ok {
		return name
	}
	if r.names == nil {
		r.names, r.taken = map[*attrs.Resource]string{}, map[string]int{}
	}
	for name = blob.Name(); r.taken[name] > 0; r.taken[blob.Name()]++ {
		name = blob.Name() + "_" + strconv.Itoa(r.taken[blob.Name()])
	}
	r.names[blob], r.taken[name] = name, 1
	if blob.HasData() {
		r.entries = append(r.entries, attrs.ResourceEntry{Key: name, Blob: blob})
	}
	return name
}

func (p *Printer) printResources() {
	var file attrs.FileResources
	if p.options.Resources != nil {
		file = *p.options.Resources
	}
	sections := 0
	section := func(key string, groups []attrs.ResourceGroup) {
		printed := 0
		for _, g := range groups {
			if len(g.Entries) == 0 {
				continue
			}
			switch printed++; {
			case printed > 1:
				p.Text(",\n")
			case sections > 0:
				p.Text(",\n  " + key + ": {\n")
			default:
				p.Text("\n{-#\n  " + key + ": {\n")
			}
			p.resourceGroup(g)
		}
		if printed > 0 {
			p.Text("\n  }")
			sections++
		}
	}
	section("dialect_resources", append([]attrs.ResourceGroup{{Name: "builtin", Entries: p.resources.entries}}, file.Dialects...))
	if section("external_resources", file.External); sections > 0 {
		p.Text("\n#-}\n")
	}
}

func (p *Printer) resourceGroup(g attrs.ResourceGroup) {
	p.Text("    " + g.Name + ": {")
	for i, e := range g.Entries {
		if i > 0 {
			p.char(',')
		}
		p.Text("\n      ")
		p.KeywordOrString(e.Key)
		if p.Text(": "); e.Blob == nil {
			p.Attribute(e.Value)
			continue
		}
		p.Text(`"0x`)
		p.out.Hex(string(binary.LittleEndian.AppendUint32(nil, e.Blob.Alignment())))
		p.out.Hex(e.Blob.Data())
		p.char('"')
	}
	p.Text("\n    }")
}
