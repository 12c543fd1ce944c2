package parser

import (
	"math"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/types"
)

// affineScope is the names that expressions may use: declared ones, or else
// operands, which become dimensions and symbols as they first occur.
type affineScope struct {
	names               map[string]affine.Expr
	numDims, numSymbols int
	ofOperands          bool
	dims, symbols       []Operand
}

func (s *affineScope) declare(name string, symbol bool) affine.Expr {
	count, leaf := &s.numDims, affine.Dim
	if symbol {
		count, leaf = &s.numSymbols, affine.Symbol
	}
	put(&s.names, name, leaf(*count))
	*count++
	return s.names[name]
}

func (p *Parser) affineAttr() (a types.Attribute) {
	isMap := p.Peek("affine_map")
	p.next()
	if p.Expect("<"); isMap {
		a = attrs.AffineMap(p.AffineMap())
	} else {
		a = attrs.IntegerSet(p.integerSet())
	}
	p.Expect(">")
	return a
}

func (p *Parser) affineInputs() *affineScope {
	s := new(affineScope)
	list := func(brackets string, symbol bool) {
		p.List(brackets, func() {
			if p.kind != keyword {
				p.Expected("the name of a dimension or symbol")
			}
			if _, taken := s.names[p.text]; taken {
				p.Errorf("'%s' is declared twice", p.text)
			}
			s.declare(p.text, symbol)
			p.next()
		})
	}
	if list("()", false); p.Peek("[") {
		list("[]", true)
	}
	return s
}

// AffineMap reads a map without its keyword, as in (d0)[s0] -> (d0 + s0).
func (p *Parser) AffineMap() affine.Map {
	s := p.affineInputs()
	p.Expect("->")
	return p.affineResults(s, "()")
}

func (p *Parser) affineResults(s *affineScope, brackets string) affine.Map {
	var results []affine.Expr
	p.List(brackets, func() { results = append(results, p.affineSum(s)) })
	return affine.MapOf(s.numDims, s.numSymbols, results...)
}

// AffineOperands reads expressions over operands inside a pair of brackets, as
// in [%i + 1, symbol(%n)]. It returns their map, and its dimensions followed by
// its symbols. With "" for brackets it reads one expression.
func (p *Parser) AffineOperands(brackets string) (affine.Map, []Operand) {
	s := &affineScope{ofOperands: true}
	if brackets == "" {
		e := p.affineSum(s)
		return affine.MapOf(s.numDims, s.numSymbols, e), append(s.dims, s.symbols...)
	}
	m := p.affineResults(s, brackets)
	return m, append(s.dims, s.symbols...)
}

func (p *Parser) integerSet() affine.Set {
	s := p.affineInputs()
	p.Expect(":")
	var constraints []affine.Constraint
	p.List("()", func() {
		lhs, relation := p.affineSum(s), p.text
		if !p.Accept(">") && !p.Accept("<") && !p.Accept("=") || !p.Accept("=") {
			p.Errorf("expected '>=', '<=' or '==' in the constraint, found %s", p.found())
		}
		rhs := p.affineSum(s)
		if relation == "<" {
			lhs, rhs = rhs, lhs
		}
		constraints = append(constraints, affine.Constraint{Expr: lhs.Sub(rhs), Equal: relation == "="})
	})
	if constraints == nil {
		constraints = []affine.Constraint{{Expr: affine.Constant(0), Equal: true}}
	}
	return affine.SetOf(s.numDims, s.numSymbols, constraints...)
}

// bounded refuses a long chain of operators, which nests without any brackets.
func (p *Parser) bounded(e affine.Expr) affine.Expr {
	p.reuse(alias{depth: e.Depth()})
	return e
}

func (p *Parser) affineSum(s *affineScope) affine.Expr {
	for e := p.affineProduct(s); ; {
		switch {
		case p.Accept("+"):
			e = p.bounded(e.Add(p.affineProduct(s)))
		case p.Accept("-"):
			e = p.bounded(e.Sub(p.affineProduct(s)))
		default:
			return e
		}
	}
}

func (p *Parser) affineProduct(s *affineScope) affine.Expr {
	for e := p.affineFactor(s); ; {
		var apply func(affine.Expr, affine.Expr) affine.Expr
		pos, operator := p.Pos(), p.text
		switch operator {
		case "*":
			apply = affine.Expr.Mul
		case "mod":
			apply = affine.Expr.Mod
		case "floordiv":
			apply = affine.Expr.FloorDiv
		case "ceildiv":
			apply = affine.Expr.CeilDiv
		default:
			return e
		}
		p.next()
		rhs := p.affineFactor(s)
		if !rhs.IsSymbolic() && (operator != "*" || !e.IsSymbolic()) {
			p.ErrorAt(pos, "the expression is not affine: '%s' needs a constant or symbols on its right", operator)
		}
		e = p.bounded(apply(e, rhs))
	}
}

func (p *Parser) affineFactor(s *affineScope) (e affine.Expr) {
	p.descend(1)
	switch {
	case p.kind == integer:
		e = affine.Constant(p.Int())
	case p.Accept("("):
		e = p.affineSum(s)
		p.Expect(")")
	case p.Accept("-"):
		if p.text == "9223372036854775808" {
			p.next()
			e = affine.Constant(math.MinInt64)
		} else {
			e = p.affineFactor(s).Neg()
		}
	case s.ofOperands && p.kind == valueRef:
		e = p.affineOperand(s, false)
	case s.ofOperands && p.Accept("symbol"):
		p.Expect("(")
		e = p.affineOperand(s, true)
		p.Expect(")")
	case p.kind == keyword:
		var declared bool
		if e, declared = s.names[p.text]; !declared {
			p.Expected("a declared dimension or symbol")
		}
		p.next()
	default:
		p.Errorf("expected an affine expression, found %s", p.found())
	}
	p.depth--
	return e
}

func (p *Parser) affineOperand(s *affineScope, symbol bool) affine.Expr {
	operand := p.Operand()
	name := operand.String()
	if e, ok := s.names[name]; ok {
		return e
	}
	if symbol {
		s.symbols = append(s.symbols, operand)
	} else {
		s.dims = append(s.dims, operand)
	}
	return s.declare(name, symbol)
}
