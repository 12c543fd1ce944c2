package ir

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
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
