// Package dlti is the dlti dialect: attributes that describe data layouts and targets.
package dlti

import (
	"fmt"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// Dialect is the dlti dialect.
var Dialect = &dialect.Dialect{
	Name: "dlti", GivesWay: true, Defs: defs,
	Hooks: dialect.Hooks{dialect.VerifyAttrs(verifyAttr)},
}

// NewLayoutSpec returns a data layout, for the attribute "dlti.dl_spec" of a module.
func NewLayoutSpec(entries ...Entry) (LayoutSpecAttr, error) {
	return layoutSpec.New(Entries{types.ListOf(entries...)})
}

// Get returns the value of a key, or nil.
func (t Entries) Get(key types.Node) types.Attribute {
	for e := range t.List.Values() {
		if e.Key == key {
			return e.Value
		}
	}
	return nil
}

// A LayoutType is a type of another dialect that may be a key in a data layout.
type LayoutType interface {
	CheckLayout(value types.Attribute) error
}

func verifyAttr(op *ir.Operation, a attrs.Named) error {
	if n, ok := a.Value.(types.DialectNode); !ok || n.FullName() != a.Name {
		if a.Name != plainMap.Name {
			return fmt.Errorf("expected '%s' to be an attribute of the dlti dialect with that name, found %v", a.Name, a.Value)
		}
	}
	if spec, ok := a.Value.(LayoutSpecAttr); ok && a.Name == layoutSpec.Name && op.Name() == "builtin.module" {
		for e := range spec.Params().List.Values() {
			if err := checkLayout(e); err != nil {
				return fmt.Errorf("has a bad layout for %v: %w", e.Key, err)
			}
		}
	}
	return nil
}

func checkLayout(e Entry) error {
	switch key := e.Key.(type) {
	case LayoutType:
		return key.CheckLayout(e.Value)
	case attrs.StringAttr:
		return checkSetting(key.Value(), e.Value)
	case types.IndexType:
		if _, ok := e.Value.(attrs.IntegerAttr); !ok {
			return fmt.Errorf("expected a width, found %v", e.Value)
		}
	case types.IntegerType, types.FloatType:
		d, ok := e.Value.(attrs.DenseElementsAttr)
		if !ok || d.Shaped().Elem() != types.I64 || d.Len() < 1 || d.Len() > 2 {
			return fmt.Errorf("expected one or two i64 alignments, found %v", e.Value)
		}
		if n, _ := attrs.DenseValues[int64](d); n[len(n)-1] < n[0] {
			return fmt.Errorf("the preferred alignment is below the required one in %v", d)
		}
	case types.OpaqueType:
	default:
		return fmt.Errorf("the type takes none, found %v", e.Value)
	}
	return nil
}

func checkSetting(name string, value types.Attribute) error {
	switch setting, ours := strings.CutPrefix(name, "dlti."); setting {
	case "endianness":
		if ours && value != attrs.String("big") && value != attrs.String("little") {
			return fmt.Errorf(`expected "big" or "little", found %v`, value)
		}
	case "mangling_mode", "default_memory_space", "alloca_memory_space", "program_memory_space", "global_memory_space",
		"stack_alignment", "function_pointer_alignment", "legal_int_widths":
	default:
		if ours {
			return fmt.Errorf("no setting is called '%s'", setting)
		}
	}
	return nil
}
