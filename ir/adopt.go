package ir

import (
	"runtime"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/bundled"
	"github.com/go-mlir/mlir/types"
)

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
