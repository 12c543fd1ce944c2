package sdy

import (
	"fmt"
	"math"
	"strings"

	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// Factors are named i to z, and then z_1, z_2 and so on.
const lastLetter = 'z' - 'i'

func printFactor(p *types.Printer, f int64) {
	if f > lastLetter {
		p.Text("z_")
		p.Int(f - lastLetter)
	} else {
		p.Text(string(rune('i' + f)))
	}
}

func parseFactors(p *parser.Parser) dimMapping {
	var factors []int64
	for pos, word := p.Pos(), p.Keyword(); word != ""; {
		f, rest, ok := int64(word[0])-'i', word[1:], true
		if digits, numbered := strings.CutPrefix(word, "z_"); numbered {
			rest = strings.TrimLeft(digits, "0123456789")
			f, ok = number(digits[:len(digits)-len(rest)])
			f, ok = f+lastLetter, ok && f > 0
		}
		if !ok || f < 0 || word[0] > 'z' {
			p.ErrorAt(pos, "expected a factor from i to z, or z_1 and on, found '%s'", word)
		}
		factors, word = append(factors, f), rest
	}
	return dimMapping{types.ListOf(factors...)}
}

func printFactors(p *types.Printer, d dimMapping) {
	for _, f := range d.Factors.Slice() {
		printFactor(p, f)
	}
}

func parseFactor(p *parser.Parser) int64 {
	pos, d := p.Pos(), parseFactors(p)
	if d.Factors.Len() != 1 {
		p.ErrorAt(pos, "expected one factor")
	}
	return d.Factors.At(0)
}

func parseMapping(p *parser.Parser) tensorMapping {
	return tensorMapping{parseList(p, "[]", func(p *parser.Parser) dimMappingAttr {
		return dimMappingDef.Must(parseFactors(p))
	})}
}

func printMapping(p *types.Printer, m tensorMapping) {
	printList(p, "[]", m.Dims, func(p *types.Printer, d dimMappingAttr) { printFactors(p, d.Params()) })
}

var factorSetNames = [...]string{"reduction", "need_replication", "permutation", "blocked_propagation"}

func (r *ruleParams) factorSets() [4]*types.List[int64] {
	return [...]*types.List[int64]{&r.Reduction, &r.NeedReplication, &r.Permutation, &r.Blocked}
}

func parseRule(p *parser.Parser) (r ruleParams) {
	mapping := func(p *parser.Parser) tensorMappingAttr { return tensorMappingDef.Must(parseMapping(p)) }
	p.Expect("<")
	if r.Operands = parseList(p, "()", mapping); r.Operands.Len() == 0 {
		p.Errorf("expected the mapping of at least one operand")
	}
	p.Expect("->")
	if r.Results = parseList(p, "()", mapping); p.Peek("{") {
		next := int64(0)
		r.Sizes = parseList(p, "{}", func(p *parser.Parser) int64 {
			if pos := p.Pos(); parseFactor(p) != next {
				p.ErrorAt(pos, "expected the sizes of the factors in order, from i")
			}
			next++
			p.Expect("=")
			return p.Int()
		})
	}
	for i, set := range r.factorSets() {
		if p.Accept(factorSetNames[i]) {
			p.Expect("=")
			*set = parseList(p, "{}", parseFactor)
		}
	}
	if r.Custom = p.Accept(","); r.Custom {
		p.Expect("custom")
	}
	p.Expect(">")
	return r
}

func printRule(p *types.Printer, r ruleParams) {
	mapping := func(p *types.Printer, m tensorMappingAttr) { printMapping(p, m.Params()) }
	p.Text("<")
	printList(p, "()", r.Operands, mapping)
	p.Text("->")
	if printList(p, "()", r.Results, mapping); r.Sizes.Len() > 0 {
		f := int64(0)
		p.Text(" ")
		printList(p, "{}", r.Sizes, func(p *types.Printer, size int64) {
			printFactor(p, f)
			p.Text("=")
			p.Int(size)
			f++
		})
	}
	for i, set := range r.factorSets() {
		if set.Len() > 0 {
			p.Text(" " + factorSetNames[i] + "=")
			printList(p, "{}", *set, printFactor)
		}
	}
	if r.Custom {
		p.Text(", custom")
	}
	p.Text(">")
}

var endNames = [...]string{"operand", "result"}

func parseEnd(p *parser.Parser) int64 {
	kind := int64(0)
	if !p.Accept("operand") {
		p.Expect("result")
		kind = 1
	}
	p.Expect("-")
	return int64(min(p.Uint(), math.MaxInt64/2))*2 + kind
}

func printEnd(p *types.Printer, end int64) { p.Text(fmt.Sprintf("%s-%d", endNames[end&1], end/2)) }

func parseEdge(p *parser.Parser) (e edge) {
	p.Expect("{")
	e.Axis = parseAxis(p)
	p.Expect("=")
	e.Source = parseEnd(p)
	p.Expect("->")
	e.Targets = parseList(p, "[]", parseEnd)
	p.Expect("}")
	return e
}

func printEdge(p *types.Printer, e edge) {
	p.Text("{")
	printAxis(p, e.Axis)
	p.Text(" = ")
	printEnd(p, e.Source)
	p.Text(" -> ")
	printList(p, "[]", e.Targets, printEnd)
	p.Text("}")
}

func parseEdges(p *parser.Parser) edgesParams {
	p.Expect("<")
	steps := parseList(p, "[]", func(p *parser.Parser) (s step) {
		expect(p, "{", "step", "-")
		s.Index = p.Int()
		p.Expect("=")
		s.Edges = parseList(p, "[]", parseEdge)
		p.Expect("}")
		return s
	})
	p.Expect(">")
	return edgesParams{steps}
}

func printEdges(p *types.Printer, e edgesParams) {
	p.Text("<")
	printList(p, "[]", e.Steps, func(p *types.Printer, s step) {
		p.Text(fmt.Sprintf("{step-%d = ", s.Index))
		printList(p, "[]", s.Edges, printEdge)
		p.Text("}")
	})
	p.Text(">")
}
