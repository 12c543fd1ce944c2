package llvm

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

type namedNumber struct {
	name   string
	number uint64
}

var dwarfTables = sync.OnceValue(func() map[string][]namedNumber {
	tables := map[string][]namedNumber{}
	for kind, text := range dwarfNames {
		for entry := range strings.FieldsSeq(text) {
			hex, name, _ := strings.Cut(entry, ":")
			if !strings.HasSuffix(kind, "Flags") {
				name = "DW_" + kind + "_" + name
			}
			n, _ := strconv.ParseUint(hex, 16, 64)
			tables[kind] = append(tables[kind], namedNumber{name, n})
		}
	}
	return tables
})

func dwarfNumber(p *parser.Parser, pos parser.Pos, kind, name string) uint64 {
	table := dwarfTables()[kind]
	i := slices.IndexFunc(table, func(e namedNumber) bool { return e.name == name })
	if i < 0 {
		p.ErrorAt(pos, "expected a name such as %s, found '%s'", table[1].name, name)
	}
	return table[i].number
}

func dwarfName(kind string, n uint64) string {
	for _, e := range dwarfTables()[kind] {
		if e.number == n {
			return e.name
		}
	}
	return strconv.FormatUint(n, 10)
}

func flagNames(kind string, bits uint64) string {
	var names []string
	for _, e := range dwarfTables()[kind] {
		if e.number != 0 && bits&e.number == e.number {
			if names = append(names, e.name); e.name == "Public" {
				bits &^= e.number // it stands for the two flags after it
			}
		}
	}
	return strings.Join(names, "|")
}

// DIExpressionAttr is #llvm.di_expression: how a debugger finds a variable.
type DIExpressionAttr struct {
	attrs.Interned[DIExpressionParams]
}

// DIExpressionParams are the parameters of [DIExpressionAttr].
type DIExpressionParams struct {
	Operations types.List[DIExpressionElemAttr] `mlir:"optional"`
}

var diExpression = &dialect.AttrDef[DIExpressionAttr, DIExpressionParams]{
	Name: "llvm.di_expression", Summary: "How a debugger finds a variable",
	Parse: func(p *parser.Parser) DIExpressionParams {
		var list []DIExpressionElemAttr
		if p.Expect("<"); p.Peek("[") {
			p.List("[]", func() { list = append(list, diExpressionElem.Must(parseExpressionElem(p))) })
		}
		p.Expect(">")
		return DIExpressionParams{types.ListOf(list...)}
	},
	Print: func(p *types.Printer, e DIExpressionParams) {
		if p.Text("<"); e.Operations.Len() > 0 {
			p.Text("[")
			for i := range e.Operations.Len() {
				p.Comma(i)
				e.Operations.At(i).PrintBody(p)
			}
			p.Text("]")
		}
		p.Text(">")
	},
}

// DIExpressionElemAttr is one step of a [DIExpressionAttr].
type DIExpressionElemAttr struct {
	attrs.Interned[DIExpressionElemParams]
}

// DIExpressionElemParams are the parameters of [DIExpressionElemAttr].
type DIExpressionElemParams struct {
	Opcode    uint32
	Arguments types.List[uint64]
}

// opConvert is the one operation with an argument that has a name.
const opConvert = 0x1001

var diExpressionElem = &dialect.AttrDef[DIExpressionElemAttr, DIExpressionElemParams]{
	Name: "llvm.di_expression_elem", Summary: "One step of an expression", Parse: parseExpressionElem,
	Print: func(p *types.Printer, e DIExpressionElemParams) {
		if p.Text(dwarfName("OP", uint64(e.Opcode))); e.Arguments.Len() == 0 {
			return
		}
		p.Text("(")
		for i, n := range e.Arguments.Slice() {
			if p.Comma(i); i > 0 && e.Opcode == opConvert {
				p.Text(dwarfName("ATE", n))
			} else {
				p.Text(strconv.FormatUint(n, 10))
			}
		}
		p.Text(")")
	},
}

func parseExpressionElem(p *parser.Parser) DIExpressionElemParams {
	opcode := dwarfNumber(p, p.Pos(), "OP", p.Keyword())
	var args []uint64
	if p.Peek("(") {
		p.List("()", func() {
			if opcode == opConvert && p.PeekKeyword() != "" {
				args = append(args, dwarfNumber(p, p.Pos(), "ATE", p.Keyword()))
			} else {
				args = append(args, p.Uint())
			}
		})
	}
	return DIExpressionElemParams{uint32(opcode), types.ListOf(args...)}
}

// ConstantRangeAttr is #llvm.constant_range: the integers from Lower up to Upper, which may wrap.
type ConstantRangeAttr struct {
	attrs.Interned[ConstantRangeParams]
}

// ConstantRangeParams are the parameters of [ConstantRangeAttr].
type ConstantRangeParams struct{ Lower, Upper attrs.IntegerAttr }

var constantRange = &dialect.AttrDef[ConstantRangeAttr, ConstantRangeParams]{
	Name: "llvm.constant_range", Summary: "A range of integers",
	Verify: func(r ConstantRangeParams) error {
		if r.Lower.Type() != r.Upper.Type() {
			return errors.New("expected bounds of one type")
		}
		return nil
	},
	Parse: func(p *parser.Parser) ConstantRangeParams {
		p.Expect("<")
		t := parser.TypeAs[types.IntegerType](p, "an integer type")
		bound := func() attrs.IntegerAttr {
			if p.Expect(","); !p.PeekInt() {
				p.Expected("an integer")
			}
			return p.AttributeOfType(t).(attrs.IntegerAttr)
		}
		r := ConstantRangeParams{bound(), bound()}
		p.Expect(">")
		return r
	},
	Print: func(p *types.Printer, r ConstantRangeParams) {
		p.Text("<" + r.Lower.Type().String() + ", " + r.Lower.Big().String() + ", " + r.Upper.Big().String() + ">")
	},
}
