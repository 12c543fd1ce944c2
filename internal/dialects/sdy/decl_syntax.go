package sdy

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

func parseList[T comparable](p *parser.Parser, brackets string, item func(*parser.Parser) T) types.List[T] {
	var list []T
	p.List(brackets, func() { list = append(list, item(p)) })
	return types.ListOf(list...)
}

func printList[T comparable](p *types.Printer, brackets string, list types.List[T], item func(*types.Printer, T)) {
	p.Text(brackets[:1])
	for i := range list.Len() {
		p.Comma(i)
		item(p, list.At(i))
	}
	p.Text(brackets[1:])
}

func expect(p *parser.Parser, tokens ...string) {
	for _, token := range tokens {
		p.Expect(token)
	}
}

func parseSubAxis(p *parser.Parser) (s subAxisParams) {
	p.Expect("(")
	s.PreSize = p.Int()
	p.Expect(")")
	if s.Size = p.Int(); s.PreSize < 1 || s.Size < 2 {
		p.Errorf("expected a part of an axis with a pre-size of at least 1 and a size of at least 2")
	}
	return s
}

func printSubAxis(p *types.Printer, s subAxisParams) {
	p.Text(fmt.Sprintf("(%d)%d", s.PreSize, s.Size))
}

func parseAxis(p *parser.Parser) Axis {
	a := Axis{Name: p.Quoted()}
	if p.Accept(":") {
		s := parseSubAxis(p)
		a.PreSize, a.Size = s.PreSize, s.Size
	}
	return a
}

func printAxis(p *types.Printer, a Axis) {
	if p.Quoted(a.Name); a.Size != 0 {
		p.Text(":")
		printSubAxis(p, subAxisParams{a.PreSize, a.Size})
	}
}

func parseAxes(p *parser.Parser) types.List[Axis]       { return parseList(p, "{}", parseAxis) }
func printAxes(p *types.Printer, axes types.List[Axis]) { printList(p, "{}", axes, printAxis) }

// number reads decimal digits that have no sign and no leading zero.
func number(digits string) (int64, bool) {
	n, err := strconv.ParseInt(digits, 10, 64)
	return n, err == nil && n >= 0 && strconv.FormatInt(n, 10) == digits
}

func parseDim(p *parser.Parser) (d Dim) {
	var axes []Axis
	p.List("{}", func() {
		if d.Open {
			p.Errorf("expected '?' to come last")
		}
		if d.Open = p.Accept("?"); !d.Open {
			axes = append(axes, parseAxis(p))
		}
	})
	d.Axes = types.ListOf(axes...)
	if word := p.PeekKeyword(); strings.HasPrefix(word, "p") {
		if d.Priority, d.HasPriority = number(word[1:]); !d.HasPriority {
			p.Expected("a priority such as p0")
		}
		p.Keyword()
	}
	return d
}

func printDim(p *types.Printer, d Dim) {
	printList(p, "{", d.Axes, printAxis)
	if d.Open {
		p.Comma(d.Axes.Len())
		p.Text("?")
	}
	if p.Text("}"); d.HasPriority {
		p.Text("p")
		p.Int(d.Priority)
	}
}

func parseMeshAxis(p *parser.Parser) MeshAxis {
	name := p.Quoted()
	p.Expect("=")
	return MeshAxis{name, p.Int()}
}

func printMeshAxis(p *types.Printer, a MeshAxis) {
	p.Quoted(a.Name)
	p.Text("=")
	p.Int(a.Size)
}

func parseMesh(p *parser.Parser) (m MeshParams) {
	p.Expect("<")
	if m.Axes = parseList(p, "[]", parseMeshAxis); p.Accept(",") {
		expect(p, "device_ids", "=")
		m.DeviceIDs = parseList(p, "[]", (*parser.Parser).Int)
	}
	if m.Axes.Len() > 0 && slices.IsSorted(m.DeviceIDs.Slice()) && checkMesh(m) == nil {
		m.DeviceIDs = types.ListOf[int64]() // as they are by default
	}
	p.Expect(">")
	return m
}

func printMesh(p *types.Printer, m MeshParams) {
	p.Text("<")
	if printList(p, "[]", m.Axes, printMeshAxis); m.DeviceIDs.Len() > 0 {
		p.Text(", device_ids=")
		printList(p, "[]", m.DeviceIDs, (*types.Printer).Int)
	}
	p.Text(">")
}

func parseSharding(p *parser.Parser) (s ShardingParams) {
	p.Expect("<")
	if pos := p.Pos(); p.Accept("mesh") {
		mesh, err := meshDef.New(parseMesh(p))
		p.Check(pos, err)
		s.Mesh = mesh
	} else {
		s.Mesh = attrs.SymbolRef(p.SymbolName())
	}
	p.Expect(",")
	s.Dims = parseList(p, "[]", parseDim)
	for p.Accept(",") {
		list := &s.Unreduced
		if p.Accept("replicated") {
			list = &s.Replicated
		} else if !p.Accept("unreduced") {
			p.Expected("'replicated' or 'unreduced'")
		}
		if p.Expect("="); list.Len() > 0 {
			p.Errorf("these axes are listed already")
		}
		*list = parseAxes(p)
	}
	p.Expect(">")
	return s
}

func printSharding(p *types.Printer, s ShardingParams) {
	if mesh, ok := s.Mesh.(MeshAttr); ok {
		p.Text("<mesh")
		printMesh(p, mesh.Params())
	} else {
		p.Text("<")
		p.Attribute(s.Mesh)
	}
	p.Text(", ")
	if printList(p, "[]", s.Dims, printDim); s.Replicated.Len() > 0 {
		p.Text(", replicated=")
		printAxes(p, s.Replicated)
	}
	if s.Unreduced.Len() > 0 {
		p.Text(", unreduced=")
		printAxes(p, s.Unreduced)
	}
	p.Text(">")
}

func parseShardings(p *parser.Parser) PerValueParams {
	return PerValueParams{parseList(p, "[]", func(p *parser.Parser) ShardingAttr {
		if p.PeekDialectAttribute() {
			return parser.AttributeAs[ShardingAttr](p, "a sharding")
		}
		return shardingDef.Must(parseSharding(p))
	})}
}

func printShardings(p *types.Printer, v PerValueParams) {
	printList(p, "[]", v.Shardings, func(p *types.Printer, s ShardingAttr) { printSharding(p, s.Params()) })
}

func parsePerValue(p *parser.Parser) PerValueParams {
	p.Expect("<")
	v := parseShardings(p)
	p.Expect(">")
	return v
}

func printPerValue(p *types.Printer, v PerValueParams) {
	p.Text("<")
	printShardings(p, v)
	p.Text(">")
}

func parseAxisLists(p *parser.Parser) AxisListsParams {
	return AxisListsParams{parseList(p, "[]", func(p *parser.Parser) AxesAttr {
		return axesDef.Must(AxesParams{parseAxes(p)})
	})}
}

func printAxisLists(p *types.Printer, a AxisListsParams) {
	printList(p, "[]", a.Lists, func(p *types.Printer, a AxesAttr) { printAxes(p, a.Params().Axes) })
}

func parseManualAxes(p *parser.Parser) ManualAxesParams {
	return ManualAxesParams{parseList(p, "{}", (*parser.Parser).Quoted)}
}

func printManualAxes(p *types.Printer, a ManualAxesParams) {
	printList(p, "{}", a.Names, (*types.Printer).Quoted)
}

func parseMove(p *parser.Parser) Move {
	axes := parseAxes(p)
	p.Expect(":")
	source := p.Int()
	p.Expect("->")
	return Move{axes, source, p.Int()}
}

func printMove(p *types.Printer, m Move) {
	printAxes(p, m.Axes)
	p.Text(fmt.Sprintf(": %d->%d", m.Source, m.Target))
}

func parseMoves(p *parser.Parser) MovesParams    { return MovesParams{parseList(p, "[]", parseMove)} }
func printMoves(p *types.Printer, m MovesParams) { printList(p, "[]", m.Moves, printMove) }
