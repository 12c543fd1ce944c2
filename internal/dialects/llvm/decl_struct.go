package llvm

import (
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// StructKind tells the forms of a [StructType] apart.
type StructKind uint8

// The kinds of struct.
const (
	StructLiteral   StructKind = iota // struct<(i32)>
	StructNamed                       // struct<"name", (i32)>
	StructOpaque                      // struct<"name", opaque>
	StructReference                   // struct<"name">, inside the struct of that name
)

// StructType is a struct, as in !llvm.struct<"node", (i32, struct<"node">)>.
//
// It is a value like any other type: two structs are equal if their names and
// fields are. A recursive one holds a reference to itself by name, which
// [StructType.Field] resolves.
type StructType struct{ types.Interned[StructParams] }

// StructParams are the parameters of [StructType].
type StructParams struct {
	Kind   StructKind
	Name   string
	Packed bool
	Fields types.List[types.Type] // with references unresolved
}

var structType = dialect.TypeDef[StructType, StructParams]{
	Name:    "llvm.struct",
	Summary: "Fields in order, perhaps under a name by which they may refer to the whole",
	Parse:   parseStruct,
	Print:   printStruct,
	Verify: func(s StructParams) error {
		for t := range s.Fields.Values() {
			if err := checkElem(t); err != nil {
				return err
			}
		}
		return nil
	},
}

// cut replaces each struct in s that has a chosen name with a reference to it.
func cut(s StructParams, chosen func(StructParams) bool) (StructParams, error) {
	fields, err := types.NewTuple(s.Fields.Slice()...)
	if err != nil {
		return s, err
	}
	fields, err = types.Replace(fields, func(n types.Node) types.Node {
		if inner, ok := n.(StructType); ok && inner.Params().Kind != StructLiteral && chosen(inner.Params()) {
			return referenceFrom(inner)
		}
		return nil
	})
	if err == nil {
		s.Fields = types.ListOf(slices.Collect(fields.Values())...)
	}
	return s, err
}

// fold gives s its one normal form, in which it is not spelled out inside itself.
func fold(s StructParams) (StructParams, error) {
	clash := false
	folded, err := cut(s, func(inner StructParams) bool {
		same := inner.Name == s.Name
		clash = clash || same && inner.Kind != StructReference && outline(inner) != outline(s)
		return same
	})
	if clash {
		err = fmt.Errorf("struct %q holds a different struct of the same name", s.Name)
	}
	return folded, err
}

// outline is what all spellings of a named struct share, wherever they are nested.
func outline(s StructParams) StructParams {
	s, _ = cut(s, func(StructParams) bool { return true }) // a reference is valid wherever a struct is
	return s
}

// referenceFrom is set late, as structType's syntax needs it and it needs structType.
var referenceFrom func(StructType) StructType

func init() {
	referenceFrom = func(t StructType) StructType {
		return structType.Must(StructParams{Kind: StructReference, Name: t.Params().Name})
	}
}

// structNames is what one parse knows of named structs.
type structNames struct {
	open     map[string]bool
	outlines map[string]StructParams
}

func parseStruct(p *parser.Parser) (s StructParams) {
	p.Expect("<")
	if !p.PeekString() {
		parseFields(p, &s)
		p.Expect(">")
		return s
	}
	names, pos := parser.Local[structNames](p), p.Pos()
	if names.open == nil {
		names.open, names.outlines = map[string]bool{}, map[string]StructParams{}
	}
	s.Name = p.Quoted()
	if p.Accept(">") {
		if !names.open[s.Name] {
			p.ErrorAt(pos, "struct %q needs its fields, except inside itself", s.Name)
		}
		s.Kind = StructReference
		return s
	}
	if names.open[s.Name] {
		p.ErrorAt(pos, "struct %q is defined inside itself; refer to it by its name alone", s.Name)
	}
	if p.Expect(","); p.Accept("opaque") {
		s.Kind = StructOpaque
	} else {
		s.Kind, names.open[s.Name] = StructNamed, true
		parseFields(p, &s)
		delete(names.open, s.Name)
	}
	p.Expect(">")
	s, err := fold(s)
	p.Check(pos, err)
	shape := outline(s)
	if earlier, ok := names.outlines[s.Name]; ok && earlier != shape {
		p.ErrorAt(pos, "struct %q was defined earlier with other fields", s.Name)
	}
	names.outlines[s.Name] = shape
	return s
}

func parseFields(p *parser.Parser, s *StructParams) {
	s.Packed = p.Accept("packed")
	var fields []types.Type
	p.List("()", func() { fields = append(fields, parseNestedType(p)) })
	s.Fields = types.ListOf(fields...)
}

func printStruct(p *types.Printer, s StructParams) {
	p.Text("<")
	if s.Kind != StructLiteral {
		p.Quoted(s.Name)
	}
	switch s.Kind {
	case StructReference:
	case StructOpaque:
		p.Text(", opaque")
	case StructNamed, StructLiteral:
		if s.Kind == StructNamed {
			p.Text(", ")
		}
		if s.Packed {
			p.Text("packed ")
		}
		p.Text("(")
		printNestedTypes(p, s.Fields)
		p.Text(")")
	}
	p.Text(">")
}
