package dlti

import (
	"errors"
	"fmt"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

var defs = []dialect.Def{&entry, layoutSpec, plainMap, deviceSpec, systemSpec, &functionPointerAlignment}

// An Entry gives a value to a key, which is a type or an [attrs.StringAttr].
type Entry struct {
	Key   types.Node
	Value types.Attribute
}

// Entries are the parameters of the attributes that hold a table.
type Entries struct{ List types.List[Entry] }

type (
	// EntryAttr is one entry, as in #dlti.dl_entry<"key", 1>.
	EntryAttr struct{ attrs.Interned[Entry] }
	// LayoutSpecAttr is a data layout, as in #dlti.dl_spec<index = 32>.
	LayoutSpecAttr struct{ attrs.Interned[Entries] }
	// MapAttr is any table, as in #dlti.map<"key" = 1>.
	MapAttr struct{ attrs.Interned[Entries] }
	// DeviceSpecAttr is #dlti.target_device_spec: the properties of a device.
	DeviceSpecAttr struct{ attrs.Interned[Entries] }
	// SystemSpecAttr is #dlti.target_system_spec: devices by name.
	SystemSpecAttr struct{ attrs.Interned[Entries] }
	// FunctionPointerAlignmentAttr is #dlti.function_pointer_alignment.
	FunctionPointerAlignmentAttr struct {
		attrs.Interned[FunctionPointerAlignmentParams]
	}
)

// FunctionPointerAlignmentParams are the parameters of [FunctionPointerAlignmentAttr].
type FunctionPointerAlignmentParams struct {
	Alignment         uint64
	FunctionDependent bool
}

var functionPointerAlignment = dialect.AttrDef[FunctionPointerAlignmentAttr, FunctionPointerAlignmentParams]{
	Name: "dlti.function_pointer_alignment", Summary: "The alignment of pointers to functions",
	Format: "`<` $alignment `,` `function_dependent` `=` $function_dependent `>`",
}

var entry = dialect.AttrDef[EntryAttr, Entry]{
	Name: "dlti.dl_entry", Summary: "A key and its value",
	Parse: func(p *parser.Parser) Entry {
		p.Expect("<")
		e := parseEntry(p, ",")
		p.Expect(">")
		return e
	},
	Print: func(p *types.Printer, e Entry) {
		p.Text("<")
		printEntry(p, e, ", ")
		p.Text(">")
	},
}

func parseEntry(p *parser.Parser, separator string) (e Entry) {
	if p.PeekType() {
		e.Key = p.Type()
	} else {
		e.Key = attrs.String(p.Quoted())
	}
	p.Expect(separator)
	e.Value = p.Attribute()
	return e
}

func printEntry(p *types.Printer, e Entry, separator string) {
	if t, ok := e.Key.(types.Type); ok {
		p.Type(t)
	} else {
		e.Key.Print(p)
	}
	p.Text(separator)
	p.Attribute(e.Value)
}

var (
	layoutSpec = table[LayoutSpecAttr]("dlti.dl_spec", "The sizes and alignments of types", nil)
	plainMap   = table[MapAttr]("dlti.map", "Values by key", nil)
	deviceSpec = table[DeviceSpecAttr]("dlti.target_device_spec", "The properties of a device", checkNamed)
	systemSpec = table[SystemSpecAttr]("dlti.target_system_spec", "Devices by name", func(e Entry) error {
		if _, ok := e.Value.(DeviceSpecAttr); !ok {
			return fmt.Errorf("expected a #dlti.target_device_spec for %v, found %v", e.Key, e.Value)
		}
		return checkNamed(e)
	})
)

func checkNamed(e Entry) error {
	if _, ok := e.Key.(attrs.StringAttr); !ok {
		return fmt.Errorf("expected a string as the key, found %v", e.Key)
	}
	return nil
}

func table[A interface {
	~struct{ attrs.Interned[Entries] }
	types.Attribute
}](name, summary string, check func(Entry) error) *dialect.AttrDef[A, Entries] {
	return &dialect.AttrDef[A, Entries]{
		Name: name, Summary: summary, Parse: parseEntries, Print: printEntries,
		Verify: func(t Entries) error {
			seen := map[types.Node]bool{}
			for e := range t.List.Values() {
				switch {
				case e.Key == nil || e.Value == nil || e.Key == attrs.String(""):
					return errors.New("each entry needs a key that is not empty, and a value")
				case seen[e.Key]:
					return fmt.Errorf("the key %v is given twice", e.Key)
				case check != nil:
					if err := check(e); err != nil {
						return err
					}
				}
				seen[e.Key] = true
			}
			return nil
		},
	}
}

func parseEntries(p *parser.Parser) Entries {
	var list []Entry
	p.List("<>", func() {
		if p.PeekDialectAttribute() {
			list = append(list, parser.AttributeAs[EntryAttr](p, "a #dlti.dl_entry").Params())
		} else {
			list = append(list, parseEntry(p, "="))
		}
	})
	return Entries{types.ListOf(list...)}
}

func printEntries(p *types.Printer, t Entries) {
	p.Text("<")
	for i := range t.List.Len() {
		p.Comma(i)
		printEntry(p, t.List.At(i), " = ")
	}
	p.Text(">")
}
