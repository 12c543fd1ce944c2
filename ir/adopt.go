package ir

import (
	"cmp"
	"maps"
	"runtime"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/bundled"
	"github.com/go-mlir/mlir/types"
)

// IsAdopted reports whether files and programs used the dialect while it was unregistered.
func (d *DialectInfo) IsAdopted() bool { return d.spec.Unadopted != nil }

// WithoutAdopted returns a context like c that allows unregistered dialects, and in
// which the ops and attributes of the adopted ones, such as tosa, are unregistered.
// It is for IR that does not fit their definitions. Interfaces stay attached to all
// other ops.
func (c *Context) WithoutAdopted() *Context {
	config := c.config
	config.AllowUnregistered, config.Dialects = true, nil
	for _, d := range c.dialects {
		config.Dialects = append(config.Dialects, cmp.Or(d.spec.Unadopted, d.spec))
	}
	without := NewContext(config)
	for i, d := range c.dialects {
		if !d.IsAdopted() {
			without.dialects[i].attached = d.attached
		}
	}
	without.attached = maps.Clone(c.attached)
	maps.DeleteFunc(without.attached, func(name string, _ extensions) bool {
		prefix, _, _ := strings.Cut(name, ".")
		d := c.Dialect(prefix)
		return d != nil && d.IsAdopted()
	})
	return without
}

// adopts reports whether ops of this kind may come from a program that takes them for unregistered.
func (info *OpInfo) adopts() bool { return info.spec != nil && info.spec.Adopt != nil }

func (info *OpInfo) adopt(a types.Attribute) types.Attribute {
	if a == nil || !info.adopts() {
		return a
	}
	return info.spec.Adopt(info.context, a).(types.Attribute)
}

// adopt makes s fit a registered op. Properties that the op does not declare are
// kept as discardable attributes.
func (s *OperationState) adopt(info *OpInfo) {
	s.Attrs = slices.Clone(s.Attrs)
	if dict, ok := s.Properties.(attrs.DictionaryAttr); ok {
		for name, value := range dict.All() {
			s.SetAttr(name, value)
		}
		s.Properties = nil
	}
	for i, a := range s.Attrs {
		if info.PropertyIndex(a.Name) >= 0 {
			s.Attrs[i].Value = info.adopt(a.Value)
		}
	}
	for i, t := range s.ResultTypes {
		if opaque, ok := t.(types.OpaqueType); ok {
			s.ResultTypes[i] = info.spec.Adopt(info.context, opaque).(types.Type)
		}
	}
}

// passesAsUnregistered reports whether the caller of the [Builder] method that asks may
// take the op for unregistered. The op's own builder does not.
func (info *OpInfo) passesAsUnregistered() bool {
	if !info.adopts() || !info.context.AllowsUnregistered() {
		return false
	}
	var pc [1]uintptr
	runtime.Callers(3, pc[:])
	return !bundled.Owns(siteAt(pc[0]).function)
}
