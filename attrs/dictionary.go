package attrs

import (
	"errors"
	"fmt"
	"github.com/go-mlir/mlir/internal/lists"
	"iter"
	"slices"
	"sort"
	"strings"

	"github.com/go-mlir/mlir/types"
)

// Named is an attribute with a name.
type Named struct {
	Name  string
	Value Attribute
}

// Print writes "name = value", or the name alone for [Unit].
func (n Named) Print(p *types.Printer) {
	if p.KeywordOrString(n.Name); n.Value != Unit {
		p.Text(" = ")
		p.Attribute(n.Value)
	}
}

// A DictionaryAttr is a set of named attributes, as in {a = 1, b}. The zero
// value is empty.
type DictionaryAttr struct{ entries lists.Ref }

// NewDictionary returns a dictionary. Names must be different and not empty.
func NewDictionary(entries ...Named) (DictionaryAttr, error) {
	byName := func(a, b Named) int { return strings.Compare(a.Name, b.Name) }
	if !slices.IsSortedFunc(entries, byName) {
		entries = slices.SortedFunc(slices.Values(entries), byName)
	}
	for i, e := range entries {
		switch {
		case e.Name == "" || e.Value == nil:
			return DictionaryAttr{}, errors.New("each entry of a dictionary needs a name and a value")
		case i > 0 && entries[i-1].Name == e.Name:
			return DictionaryAttr{}, fmt.Errorf("the name '%s' occurs twice in a dictionary", e.Name)
		}
	}
	return DictionaryAttr{lists.Intern(entries...)}, nil
}

// Dictionary returns a dictionary.
func Dictionary(entries ...Named) DictionaryAttr { return must(NewDictionary(entries...)) }

// Len returns the number of entries.
func (a DictionaryAttr) Len() int { return len(lists.As[Named](a.entries)) }

// At returns the i'th entry, in order of name.
func (a DictionaryAttr) At(i int) Named { return lists.As[Named](a.entries)[i] }

// Get returns the attribute of that name, or nil.
func (a DictionaryAttr) Get(name string) Attribute {
	if i, ok := sort.Find(a.Len(), func(i int) int { return strings.Compare(name, a.At(i).Name) }); ok {
		return a.At(i).Value
	}
	return nil
}

// With returns a copy in which name has that value, or is absent for nil.
func (a DictionaryAttr) With(name string, value Attribute) DictionaryAttr {
	entries := slices.DeleteFunc(slices.Clone(lists.As[Named](a.entries)), func(e Named) bool { return e.Name == name })
	if value != nil {
		entries = append(entries, Named{name, value})
	}
	return Dictionary(entries...)
}

// All ranges over the entries, in order of name.
func (a DictionaryAttr) All() iter.Seq2[string, Attribute] {
	return func(yield func(string, Attribute) bool) {
		for _, e := range lists.As[Named](a.entries) {
			if !yield(e.Name, e.Value) {
				return
			}
		}
	}
}

// IsDefaultSpace implements [types.MemorySpace].
func (DictionaryAttr) IsDefaultSpace() bool { return false }

// IsAttribute implements [types.Attribute].
func (DictionaryAttr) IsAttribute() {}

// String implements [types.Node].
func (a DictionaryAttr) String() string { return types.Sprint(a) }

// Nested implements [types.Composite].
func (a DictionaryAttr) Nested() iter.Seq[types.Node] {
	return func(yield func(types.Node) bool) {
		for i := 0; i < a.Len() && yield(a.At(i).Value); i++ {
		}
	}
}

// WithNested implements [types.Composite].
func (a DictionaryAttr) WithNested(nested []types.Node) (types.Node, error) {
	entries := slices.Clone(lists.As[Named](a.entries))
	for i := range entries {
		entries[i].Value = nested[i].(Attribute)
	}
	return NewDictionary(entries...)
}

// Print implements [types.Node].
func (a DictionaryAttr) Print(p *types.Printer) {
	p.Text("{")
	for i := range a.Len() {
		p.Comma(i)
		a.At(i).Print(p)
	}
	p.Text("}")
}
