package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"text/scanner"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/examples/arrays/array"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A parser builds IR as it reads. The builder keeps the first error, its own or
// the parser's, so no step needs a check.
//
//	statement = name "=" sum | "print" sum
//	sum       = product { "+" product }
//	product   = factor { ("*" | "@") factor }
//	factor    = (name | "(" sum ")" | "[" row { ";" row } "]") { "'" }
type parser struct {
	scanner.Scanner
	b         *ir.Builder
	token     rune
	variables map[string]*ir.Value
}

func parse(c *ir.Context, filename, source string) (builtin.ModuleOp, error) {
	p := &parser{b: ir.NewBuilder(c, ir.BuilderOptions{}), variables: map[string]*ir.Value{}}
	p.Init(strings.NewReader(source))
	p.Filename, p.Mode = filename, scanner.ScanIdents|scanner.ScanFloats|scanner.ScanComments|scanner.SkipComments
	p.Error = func(_ *scanner.Scanner, message string) { p.b.Fail(errors.New(message)) }
	p.token = p.Scan()
	module := builtin.Module(p.b, func() {
		funcops.Func(p.b, "main", types.Function(nil, nil), func([]*ir.Value) {
			for p.token != scanner.EOF && p.b.Err() == nil {
				p.statement()
			}
			funcops.Return(p.b, nil)
		})
	})
	return module, p.b.Err()
}

func (p *parser) here() attrs.Location { return attrs.FileLoc(p.Filename, p.Line, p.Column) }

func (p *parser) accept(token rune) bool {
	if p.token != token || p.b.Err() != nil {
		return false
	}
	p.token = p.Scan()
	return true
}

// expect returns the text of the next token, which must be of the given kind.
func (p *parser) expect(token rune) string {
	text := p.TokenText()
	if !p.accept(token) {
		p.b.Fail(ir.Errorf(p.here(), "expected %s, found %q", scanner.TokenString(token), text))
	}
	return text
}

func (p *parser) statement() {
	at := ir.WithLoc(p.here())
	if name := p.expect(scanner.Ident); name == "print" {
		array.Print(p.b, p.sum(), at)
	} else {
		p.expect('=')
		p.variables[name] = p.sum()
	}
}

func (p *parser) sum() *ir.Value {
	v := p.product()
	for at := p.here(); p.accept('+'); at = p.here() {
		v = array.Add(p.b, v, p.product(), ir.WithLoc(at))
	}
	return v
}

func (p *parser) product() *ir.Value {
	for v := p.factor(); ; {
		switch at := ir.WithLoc(p.here()); {
		case p.accept('*'):
			v = array.Mul(p.b, v, p.factor(), at)
		case p.accept('@'):
			v = array.Matmul(p.b, v, p.factor(), at)
		default:
			return v
		}
	}
}

func (p *parser) factor() (v *ir.Value) {
	p.b.SetLoc(p.here())
	switch {
	case p.accept('('):
		v = p.sum()
		p.expect(')')
	case p.accept('['):
		v = p.literal()
	default:
		name := p.expect(scanner.Ident)
		if v = p.variables[name]; v == nil {
			p.b.Fail(fmt.Errorf("%s is not defined", name))
		}
	}
	for p.accept('\'') {
		v = array.Transpose(p.b, v)
	}
	return v
}

func (p *parser) literal() *ir.Value {
	var numbers []float64
	var rows, columns int
	for more := true; more; more = p.accept(';') {
		for more := true; more; more = p.accept(',') {
			numbers = append(numbers, p.number())
		}
		if rows++; rows == 1 {
			columns = len(numbers)
		} else if len(numbers) != rows*columns {
			return p.b.Fail(fmt.Errorf("row %d does not have %d numbers", rows, columns)).Result(0)
		}
	}
	p.expect(']')
	return arith.Constant(p.b, attrs.Dense(types.Tensor([]int64{int64(rows), int64(columns)}, types.F64), numbers))
}

func (p *parser) number() float64 {
	sign, kind := 1.0, rune(scanner.Float)
	if p.accept('-') {
		sign = -1
	}
	if p.token == scanner.Int {
		kind = scanner.Int
	}
	x, err := strconv.ParseFloat(p.expect(kind), 64)
	p.b.Fail(err)
	return sign * x
}
