package load

import (
	"reflect"
	"sync"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/nodedef"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// irdlDialect is enough of IRDL to read its custom syntax. Its ops are never printed.
var irdlDialect = sync.OnceValue(func() *dialect.Dialect {
	d := &dialect.Dialect{Name: "irdl"}
	handle := func(name string) dialect.TypeConstraint {
		def := irdlNode(name, loadedType{})
		d.Defs = append(d.Defs, bridge.Def(def))
		return dialect.Exactly(def.Must(irdlParams{attrs.Array()}).(types.Type))
	}
	constraint, region := handle("irdl.attribute"), handle("irdl.region")
	add := func(name, format string, list dialect.Attrs, parents ...string) *dialect.OpDef {
		def := &dialect.OpDef{Name: "irdl." + name, Format: format, Attrs: list,
			Traits: dialect.Traits{dialect.HasParent(parents...)}}
		d.Defs = append(d.Defs, def)
		return def
	}
	for name, parent := range map[string]string{
		"dialect": "builtin.module", "type": "irdl.dialect", "attribute": "irdl.dialect", "operation": "irdl.dialect",
	} {
		def := add(name, "$sym_name attr-dict-with-keyword ($body^)?",
			dialect.Attrs{dialect.SymbolNameAttr.Named("sym_name")}, parent)
		def.Regions = dialect.Regions{dialect.AtMostOneBlock.Named("body")}
		def.Traits = append(def.Traits, ir.NoTerminator, ir.IsolatedFromAbove, dialect.NoRegionArguments)
	}
	args, parents := dialect.Values{constraint.Variadic("args")},
		[]string{"irdl.operation", "irdl.type", "irdl.attribute"}
	names := dialect.Attrs{dialect.ArrayOf(dialect.StringAttr).Named("names"), dialect.DenseI64Array.Named("arities")}
	const list = "custom<List>($args, $names, $arities) attr-dict"
	add("parameters", list, names, parents[1:]...).Operands = args
	add("operands", list, names, parents[0]).Operands = args
	add("results", list, names, parents[0]).Operands = args
	add("regions", list, names, parents[0]).Operands = dialect.Values{region.Variadic("args")}
	add("attributes", "custom<Dictionary>($args, $names, $arities) attr-dict", names, parents[0]).Operands = args

	makes := func(def *dialect.OpDef, operands dialect.Values, result dialect.TypeConstraint) {
		def.Operands, def.Results = operands, dialect.Values{result.Named("output")}
	}
	ref, text := dialect.SymbolRefAttr, dialect.StringAttr
	makes(add("any", "attr-dict", nil, parents...), nil, constraint)
	makes(add("is", "$expected attr-dict", dialect.Attrs{dialect.AnyAttr.Named("expected")}, parents...),
		nil, constraint)
	makes(add("c_pred", "$pred attr-dict", dialect.Attrs{text.Named("pred")}, parents...), nil, constraint)
	makes(add("any_of", "`(` $args `)` attr-dict", nil, parents...), args, constraint)
	makes(add("all_of", "`(` $args `)` attr-dict", nil, parents...), args, constraint)
	makes(add("parametric", "$base_ref `<` $args `>` attr-dict", dialect.Attrs{ref.Named("base_ref")}, parents...),
		args, constraint)
	makes(add("base", "($base_ref^)? ($base_name^)? attr-dict",
		dialect.Attrs{ref.Optional("base_ref"), text.Optional("base_name")}, parents...), nil, constraint)
	makes(add("region", "(`(` $args $constrained^ `)`)? (`with` `size` $blocks^)? attr-dict",
		dialect.Attrs{
			dialect.UnitAttr.Named("constrained"), dialect.I32Attr.Optional("blocks"),
		}, parents[0]), args, region)

	silent := func(*asmprinter.Printer, *ir.Operation, []*dialect.Slot) {}
	d.Hooks = dialect.Hooks{
		dialect.Directive("List", namedValues("()", ":"), silent),
		dialect.Directive("Dictionary", namedValues("{}", "="), silent),
	}
	return d
})

// namedValues reads (a: %0, b: optional %1) or {"a" = %0}, or nothing.
func namedValues(brackets, separator string) func(*parser.Parser, []*dialect.Slot) {
	return func(p *parser.Parser, args []*dialect.Slot) {
		var names []types.Attribute
		var arities []int64
		item := func() {
			names = append(names, attrs.String(p.KeywordOrString()))
			p.Expect(separator)
			arity := ir.Single
			switch {
			case p.Accept("optional"):
				arity = ir.Optional
			case p.Accept("variadic"):
				arity = ir.Variadic
			default:
				p.Accept("single")
			}
			arities, args[0].Operands = append(arities, int64(arity)), append(args[0].Operands, p.Operand())
		}
		if p.Peek(brackets[:1]) {
			p.List(brackets, item)
		}
		args[1].Attr, args[2].Attr = attrs.Array(names...), attrs.DenseArray(arities)
	}
}

// irdlParams are the parameters of a type or an attribute that IRDL defines.
type irdlParams struct{ List attrs.ArrayAttr }

func irdlNode(name string, sample types.Node) *nodedef.Def {
	return &nodedef.Def{
		Name: name, Sample: sample, GoType: reflect.TypeOf(sample), Params: reflect.TypeFor[irdlParams](),
		Parse: func(p *parser.Parser) nodedef.Params {
			var list []types.Attribute
			if p.Peek("<") {
				p.List("<>", func() { list = append(list, p.Attribute()) })
			}
			return irdlParams{attrs.Array(list...)}
		},
		Print: func(p *types.Printer, params nodedef.Params) {
			if list := params.(irdlParams).List; list.Len() > 0 {
				p.Text("<")
				for i := range list.Len() {
					p.Comma(i)
					p.Attribute(list.At(i))
				}
				p.Text(">")
			}
		},
	}
}
