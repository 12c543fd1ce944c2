package dialect

import (
	"fmt"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/opformat"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// A Mixed is an index that is either a value or, if Value is nil, a number. Ops
// store a list of them as a dense array with [types.Dynamic] for each value, and a
// group of operands.
type Mixed struct {
	Value *ir.Value
	Int   int64
}

// Constant returns the number, or the value if that is a constant.
func (m Mixed) Constant() (int64, bool) {
	if m.Value == nil {
		return m.Int, true
	}
	return constantInt(m.Value)
}

// JoinMixed returns the list that a dense array and its operands store.
func JoinMixed(static []int64, dynamic ir.Range) []Mixed {
	list := make([]Mixed, len(static))
	for i, n := range static {
		if n == types.Dynamic && dynamic.Len() > 0 {
			list[i].Value, dynamic = dynamic.First(), dynamic.From(1)
		} else {
			list[i].Int = n
		}
	}
	return list
}

// SplitMixed is the inverse of [JoinMixed].
func SplitMixed(list []Mixed) (static []int64, dynamic []*ir.Value) {
	static = make([]int64, len(list))
	for i, m := range list {
		if static[i] = m.Int; m.Value != nil {
			static[i], dynamic = types.Dynamic, append(dynamic, m.Value)
		}
	}
	return static, dynamic
}

// VerifyMixed checks that a stored list has length n, and an operand for each of
// its dynamic entries. What names the list, as in "sizes".
func VerifyMixed(what string, n int, static []int64, dynamic ir.Range) error {
	if len(static) != n {
		return fmt.Errorf("expected %d %s, found %d", n, what, len(static))
	}
	want := 0
	for _, entry := range static {
		if entry == types.Dynamic {
			want++
		}
	}
	if want != dynamic.Len() {
		return fmt.Errorf("expected %s for the dynamic %s, found %d", count(want, "operand"), what, dynamic.Len())
	}
	return nil
}

// ParseIndexList reads numbers and operands inside a pair of brackets, as in [%i, 4].
func ParseIndexList(p *parser.Parser, brackets string) (static []int64, dynamic []parser.Operand) {
	return appendIndexList(p, brackets, nil)
}

func appendIndexList(p *parser.Parser, brackets string, static []int64) (_ []int64, dynamic []parser.Operand) {
	p.List(brackets, func() {
		if p.PeekOperand() {
			static, dynamic = append(static, types.Dynamic), append(dynamic, p.Operand())
		} else {
			static = append(static, p.Int())
		}
	})
	return static, dynamic
}

// PrintIndexList writes what [ParseIndexList] reads.
func PrintIndexList(p *asmprinter.Printer, brackets string, list []Mixed) {
	p.Text(brackets[:1])
	for i, m := range list {
		if p.Comma(i); m.Value != nil {
			p.Value(m.Value)
		} else {
			p.Int(m.Int)
		}
	}
	p.Text(brackets[1:])
}

var indexList = opformat.Directive{
	IndexList: true,
	Parse: func(p *parser.Parser, args []*Slot) {
		static, dynamic := appendIndexList(p, "[]", make([]int64, 0, 8))
		args[0].Operands, args[1].Attr = dynamic, attrs.DenseArray(static)
	},
	Print: func(p *asmprinter.Printer, _ *ir.Operation, args []*Slot) {
		list, dynamic := make([]Mixed, 0, 8), args[0].Values
		for i := 0; DenseI64Array.match(args[1].Attr) && i < args[1].Attr.(attrs.DenseArrayAttr).Len(); i++ {
			m := Mixed{Int: args[1].Attr.(attrs.DenseArrayAttr).Int(i)}
			if m.Int == types.Dynamic && dynamic.Len() > 0 {
				m.Value, dynamic = dynamic.First(), dynamic.From(1)
			}
			list = append(list, m)
		}
		PrintIndexList(p, "[]", list)
	},
}
