package parser

import (
	"encoding/binary"
	"math/bits"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/types"
)

func (p *Parser) resource(name string) *attrs.Resource {
	if p.scout != nil {
		p.scout.mu.Lock()
		defer p.scout.mu.Unlock()
		return p.scout.file.resource(name)
	}
	if p.resources[name] == nil {
		put(&p.resources, name, attrs.NewResource(name))
	}
	return p.resources[name]
}

func (p *Parser) denseResource(t types.Type) types.Attribute {
	p.next()
	p.Expect("<")
	r := p.resource(p.KeywordOrString())
	p.Expect(">")
	return attrs.DenseResource(p.elementsType(t), r)
}

// metadata reads the file's {-# … #-} section.
func (p *Parser) metadata() {
	kept := p.options.Resources
	if kept == nil {
		kept = new(attrs.FileResources)
	}
	if p.next(); p.Accept("#-}") {
		return
	}
	p.List("", func() {
		pos, key := p.Pos(), p.Keyword()
		p.Expect(":")
		switch key {
		case "dialect_resources":
			p.List("{}", func() { p.dialectResources(kept) })
		case "external_resources":
			p.List("{}", func() { kept.External = append(kept.External, p.resourceGroup(p.Keyword())) })
		default:
			p.ErrorAt(pos, "expected 'dialect_resources' or 'external_resources', found '%s'", key)
		}
	})
	p.Expect("#-}")
}

func (p *Parser) dialectResources(kept *attrs.FileResources) {
	pos, name := p.Pos(), p.Keyword()
	if name == "builtin" {
		p.Expect(":")
		p.List("{}", func() {
			r := p.resource(p.KeywordOrString())
			p.Expect(":")
			p.blob(r)
		})
		return
	}
	if d := p.context.Dialect(name); !p.context.AllowsUnregistered() || d != nil && !d.IsPartial() {
		p.ErrorAt(pos, "there is no dialect '%s' that takes resources", name)
	}
	kept.Dialects = append(kept.Dialects, p.resourceGroup(name))
}

func (p *Parser) resourceGroup(name string) attrs.ResourceGroup {
	group := attrs.ResourceGroup{Name: name}
	p.Expect(":")
	p.List("{}", func() {
		entry := attrs.ResourceEntry{Key: p.KeywordOrString()}
		switch p.Expect(":"); {
		case strings.HasPrefix(p.text, `"0x`):
			entry.Blob = attrs.NewResource(entry.Key)
			p.blob(entry.Blob)
		case p.Peek("true") || p.Peek("false"):
			entry.Value = p.Attribute()
		default:
			entry.Value = attrs.String(p.Quoted())
		}
		group.Entries = append(group.Entries, entry)
	})
	return group
}

// blob reads a resource's bytes, of which the first four are its alignment.
func (p *Parser) blob(r *attrs.Resource) {
	pos := p.Pos()
	if p.kind != quoted {
		p.Errorf("expected a hexadecimal string for resource '%s', found %s", r.Name(), p.found())
	}
	var bytes strings.Builder
	p.hexString(&bytes)
	data := bytes.String()
	if len(data) < 4 {
		p.ErrorAt(pos, "resource '%s' must start with four bytes of alignment", r.Name())
	}
	alignment := binary.LittleEndian.Uint32([]byte(data[:4]))
	if bits.OnesCount32(alignment) > 1 {
		p.ErrorAt(pos, "the alignment of resource '%s' must be a power of two, found %d", r.Name(), alignment)
	}
	r.SetData(data[4:], alignment)
}
