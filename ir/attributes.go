package ir

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/types"
)

// Attr returns the inherent or discardable attribute of that name, or nil.
//
//go:noinline
func (op *Operation) Attr(name string) types.Attribute {
	if slot := op.info.PropertyIndex(name); slot >= 0 {
		return propsOf(op)[slot]
	}
	list := discardableOf(op)
	if i, ok := findNamed(list, name); ok {
		return list[i].Value
	}
	return nil
}

// SetAttr sets an attribute: the inherent one if op declares that name, or
// else a discardable one. A nil value removes it.
//
//go:noinline
func (op *Operation) SetAttr(name string, value types.Attribute) {
	if slot := op.info.PropertyIndex(name); slot >= 0 {
		op.SetProperty(slot, value)
		return
	}
	if name == "" {
		panic("ir: an attribute of '" + op.Name() + "' needs a name")
	}
	i, found := findNamed(discardableOf(op), name)
	switch {
	case found && value == nil:
		op.rare.attrs = slices.Delete(op.rare.attrs, i, i+1)
	case found:
		op.rare.attrs[i].Value = value
	case value != nil:
		ensureRare(op).attrs = slices.Insert(discardableOf(op), i, attrs.Named{Name: name, Value: value})
	}
}

// Attrs ranges over the inherent and discardable attributes, sorted by name.
func (op *Operation) Attrs() iter.Seq2[string, types.Attribute] {
	return func(yield func(string, types.Attribute) bool) { eachAttr(op, yield) }
}

//go:noinline
func eachAttr(op *Operation, yield func(string, types.Attribute) bool) {
	list, props := discardableOf(op), propsOf(op)
	for _, slot := range op.info.sortedSlots {
		if props[slot] == nil {
			continue
		}
		name := op.info.spec.Properties[slot].Name
		for ; len(list) > 0 && list[0].Name < name; list = list[1:] {
			if !yield(list[0].Name, list[0].Value) {
				return
			}
		}
		if !yield(name, props[slot]) {
			return
		}
	}
	for _, a := range list {
		if !yield(a.Name, a.Value) {
			return
		}
	}
}

// InherentAttrs ranges over the attributes that op's definition declares and
// that are set, sorted by name.
func (op *Operation) InherentAttrs() iter.Seq2[string, types.Attribute] {
	return func(yield func(string, types.Attribute) bool) { eachInherent(op, yield) }
}

//go:noinline
func eachInherent(op *Operation, yield func(string, types.Attribute) bool) {
	for _, slot := range op.info.sortedSlots {
		if a := propsOf(op)[slot]; a != nil && !yield(op.info.spec.Properties[slot].Name, a) {
			return
		}
	}
}

// DiscardableAttrs ranges over the attributes that op's definition does not
// declare, sorted by name.
func (op *Operation) DiscardableAttrs() iter.Seq2[string, types.Attribute] {
	return func(yield func(string, types.Attribute) bool) { eachDiscardable(op, yield) }
}

//go:noinline
func eachDiscardable(op *Operation, yield func(string, types.Attribute) bool) {
	for i, list := 0, discardableOf(op); i < len(list) && yield(list[i].Name, list[i].Value); i++ {
	}
}

// Property returns the i'th attribute that op's definition declares, or nil if
// it is not set.
func (op *Operation) Property(i int) types.Attribute {
	if op.info == placeholderInfo {
		return nil
	}
	return propsOf(op)[i]
}

// SetProperty sets the i'th attribute that op's definition declares. A nil
// value removes it.
//
//go:noinline
func (op *Operation) SetProperty(i int, value types.Attribute) {
	if op.info == placeholderInfo || propsOf(op)[i] == value {
		return
	}
	props := slices.Clone(propsOf(op))
	props[i], op.firstProp = op.info.adopt(value), &props[0]
}

// Properties returns what the generic form prints between '<' and '>': a
// dictionary of the inherent attributes, or any attribute for an unregistered
// op. It returns nil if there is nothing to print.
//
//go:noinline
func (op *Operation) Properties() types.Attribute {
	if !op.info.IsRegistered() {
		return rarerOf(op).properties
	}
	var list []attrs.Named
	for name, value := range op.InherentAttrs() {
		list = append(list, attrs.Named{Name: name, Value: value})
	}
	if list == nil {
		return nil
	}
	return attrs.Dictionary(list...)
}

// SetProperties replaces what [Operation.Properties] returns. A registered op
// needs a dictionary, and ignores the names that it does not declare.
//
//go:noinline
func (op *Operation) SetProperties(properties types.Attribute) error {
	if !op.info.IsRegistered() {
		ensureRarer(op).properties = properties
		return nil
	}
	props := slices.Clone(op.info.defaults)
	if err := op.info.readProperties(props, op.info.adopt(properties)); err != nil {
		return op.Errorf("%w", err)
	}
	op.firstProp = first(props)
	return nil
}

// readProperties spreads a dictionary over the slots in props.
func (info *OpInfo) readProperties(props []types.Attribute, properties types.Attribute) error {
	if properties == nil {
		return nil
	}
	dict, ok := properties.(attrs.DictionaryAttr)
	if len(props) == 0 {
		return fmt.Errorf("takes no properties, found %v", properties)
	}
	if !ok {
		return fmt.Errorf("expected a dictionary of properties, found %v", properties)
	}
	for name, value := range dict.All() {
		if slot := info.PropertyIndex(name); slot >= 0 {
			props[slot] = value
		}
	}
	return nil
}

func discardableOf(op *Operation) []attrs.Named {
	if op.rare == nil {
		return nil
	}
	return op.rare.attrs
}

func findNamed(list []attrs.Named, name string) (int, bool) {
	return slices.BinarySearchFunc(list, name, func(a attrs.Named, name string) int { return strings.Compare(a.Name, name) })
}

// sortNamed sorts list by name, and keeps the last of equal names.
func sortNamed(list []attrs.Named) []attrs.Named {
	slices.SortStableFunc(list, func(a, b attrs.Named) int { return strings.Compare(a.Name, b.Name) })
	kept := list[:0]
	for i, a := range list {
		if i+1 == len(list) || list[i+1].Name != a.Name {
			kept = append(kept, a)
		}
	}
	return kept
}
