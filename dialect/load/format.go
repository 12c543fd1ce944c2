package load

import (
	"slices"
	"strings"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/cpp"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

var (
	customName    = pattern(`custom<\s*(\w+)\s*>`)
	indexListCall = pattern(`custom<DynamicIndexList>\s*\(\s*\$\w+\s*,\s*\$\w+\s*,((?:[^()]|\([^()]*\))*)\)`)
)

// addFormat gives the op its format, unless that needs C++.
func (o *opLoader) addFormat(d *dialect.Dialect) {
	text := o.op.Code("assemblyFormat")
	if o.op.Int("hasCustomAssemblyFormat") != 0 && slices.Contains(o.def.Traits, dialect.Trait(dialect.FunctionLike)) {
		o.note("its syntax is C++, and is taken to be that of a function")
	} else if o.op.Int("hasCustomAssemblyFormat") != 0 {
		o.note("it keeps its generic form: its syntax is C++")
	}
	for _, name := range o.unspelled {
		if strings.Contains(text, "$"+name) {
			o.note("it keeps its generic form: the syntax of '%s' is C++", name)
			return
		}
	}
	known := bridge.Directives(slices.Concat(d.Hooks, o.Hooks[d.Name]))
	text = indexListCall().ReplaceAllStringFunc(text, func(call string) string {
		list, name := indexListOf(indexListCall().FindStringSubmatch(call)[1])
		if !slices.Contains(known, name) {
			known, d.Hooks = append(known, name), append(d.Hooks, dialect.Directive(name, list.parse, list.print))
		}
		return strings.Replace(call, "DynamicIndexList", name, 1)
	})
	for _, m := range customName().FindAllStringSubmatch(text, -1) {
		if m[1] != "DynamicIndexList" && !slices.Contains(known, m[1]) {
			o.note("it keeps its generic form: custom<%s> is C++", m[1])
			return
		}
	}
	o.def.Format = text
}

// An indexList is custom<DynamicIndexList> with more than its two usual arguments.
type indexList struct {
	scalable, types int // the positions of these arguments, or 0
	brackets        string
}

// indexListOf reads the further arguments, and returns a name for the directive that they call for.
func indexListOf(args string) (list indexList, name string) {
	list.brackets, name = "[]", "DynamicIndexList"
	for i, arg := range strings.Split(args, ",") {
		arg = cpp.Last(strings.Trim(arg, "\" \t\r\n"))
		switch brackets := map[string]string{"Paren": "()", "Braces": "{}", "LessGreater": "<>"}[arg]; {
		case strings.HasPrefix(arg, "$"):
			list.scalable, name = i+2, name+"_scalable"
		case strings.HasPrefix(arg, "type("):
			list.types, name = i+2, name+"_types"
		case brackets != "":
			list.brackets, name = brackets, name+"_"+arg
		default:
			name += "_"
		}
	}
	return list, name
}

func (l indexList) parse(p *parser.Parser, args []*dialect.Slot) {
	var static []int64
	var scalable []bool
	p.List(l.brackets, func() {
		isScalable := l.scalable > 0 && p.Accept("[")
		if scalable = append(scalable, isScalable); !p.PeekOperand() {
			static = append(static, p.Int())
		} else if static, args[0].Operands = append(static, types.Dynamic),
			append(args[0].Operands, p.Operand()); l.types > 0 {
			p.Expect(":")
			args[l.types].Types = append(args[l.types].Types, p.Type())
		}
		if isScalable {
			p.Expect("]")
		}
	})
	if args[1].Attr = attrs.DenseArray(static); l.scalable > 0 {
		args[l.scalable].Attr = attrs.DenseArray(scalable)
	}
}

func (l indexList) print(p *asmprinter.Printer, _ *ir.Operation, args []*dialect.Slot) {
	static, _ := dialect.DenseI64Array.Decode(args[1].Attr)
	scalable, _ := dialect.DenseBoolArray.Decode(args[l.scalable].Attr)
	p.Text(l.brackets[:1])
	for i, m := range dialect.JoinMixed(static, args[0].Values) {
		isScalable := i < len(scalable) && scalable[i]
		if p.Comma(i); isScalable {
			p.Text("[")
		}
		if m.Value == nil {
			p.Int(m.Int)
		} else if p.Value(m.Value); l.types > 0 {
			p.Text(" : ")
			p.Type(m.Value.Type())
		}
		if isScalable {
			p.Text("]")
		}
	}
	p.Text(l.brackets[1:])
}
