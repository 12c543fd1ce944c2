package stablehlo

import (
	"strconv"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

func parsePrecisionList(p *parser.Parser) types.Attribute {
	var list []Precision
	p.Expect("=")
	p.List("[]", func() {
		precision, ok := precisionDef.Lookup(p.PeekKeyword())
		if !ok {
			p.Expected("DEFAULT, HIGH or HIGHEST")
		}
		p.Keyword()
		list = append(list, precision)
	})
	return precisionKind.Encode(list)
}

func parsePrecision(p *parser.Parser, args []*dialect.Slot) {
	if p.Accept(",") {
		p.Expect("precision")
		args[0].Attr = parsePrecisionList(p)
	}
}

func printPrecision(p *asmprinter.Printer, _ *ir.Operation, args []*dialect.Slot) {
	if args[0].Attr == nil {
		return
	}
	list, _ := precisionKind.Decode(args[0].Attr)
	p.Text(", precision = [")
	for i, precision := range list {
		p.Comma(i)
		p.Text(precisionDef.Text(precision))
	}
	p.Text("]")
}

func parseDimensionPairs(p *parser.Parser) (lhs, rhs []int64) {
	p.Expect("=")
	lhs = parseInts(p)
	p.Expect("x")
	return lhs, parseInts(p)
}

func parseDotDimensions(p *parser.Parser, args []*dialect.Slot) {
	var d DotDimensions
	if p.Accept("batching_dims") {
		d.LHSBatching, d.RHSBatching = parseDimensionPairs(p)
		p.Expect(",")
	}
	p.Expect("contracting_dims")
	d.LHSContracting, d.RHSContracting = parseDimensionPairs(p)
	args[0].Attr = dotNumbers.encode(d)
}

func printDotDimensions(p *asmprinter.Printer, _ *ir.Operation, args []*dialect.Slot) {
	pairs := func(name string, lhs, rhs []int64) {
		p.Text(name)
		printInts(&p.Printer, lhs)
		p.Text(" x ")
		printInts(&p.Printer, rhs)
	}
	d, _ := dotNumbers.decode(args[0].Attr)
	if len(d.LHSBatching)+len(d.RHSBatching) > 0 {
		pairs("batching_dims = ", d.LHSBatching, d.RHSBatching)
		p.Text(", ")
	}
	pairs("contracting_dims = ", d.LHSContracting, d.RHSContracting)
}

// parseArithmetic reads a precision, an algorithm, both or neither.
func parseArithmetic(p *parser.Parser, args []*dialect.Slot) {
	more := p.Accept(",")
	if more && p.Accept("precision") {
		args[0].Attr, more = parsePrecisionList(p), p.Accept(",")
	}
	if !more {
		return
	}
	p.Expect("algorithm")
	if p.Expect("="); p.PeekDialectAttribute() {
		args[1].Attr = p.Attribute()
	} else {
		args[1].Attr = algorithmDef.Must(parseAlgorithm(p))
	}
}

func printArithmetic(p *asmprinter.Printer, op *ir.Operation, args []*dialect.Slot) {
	if printPrecision(p, op, args); args[1].Attr != nil {
		p.Text(", algorithm = ")
		p.Stripped(args[1].Attr)
	}
}

func parseAlgorithm(p *parser.Parser) (a DotAlgorithm) {
	names := []string{
		"lhs_precision_type", "rhs_precision_type", "accumulation_type",
		"lhs_component_count", "rhs_component_count", "num_primitive_operations", "allow_imprecise_accumulation",
	}
	precisions := []*types.Type{&a.LHSPrecisionType, &a.RHSPrecisionType, &a.AccumulationType}
	counts := []*int64{&a.LHSComponentCount, &a.RHSComponentCount, &a.NumPrimitiveOperations}
	p.Expect("<")
	pos := p.Pos()
	found := parseFields(p, names, ">", func(i int) {
		switch k := i - len(precisions); {
		case k < 0:
			*precisions[i] = p.Type()
		case k < len(counts):
			*counts[k] = p.Int()
		default:
			a.AllowImpreciseAccumulation = parseFlag(p)
		}
	})
	for i, ok := range found {
		if !ok {
			p.ErrorAt(pos, "expected a value for '%s'", names[i])
		}
	}
	_, err := algorithmDef.New(a)
	p.Check(pos, err)
	return a
}

func parseFlag(p *parser.Parser) bool {
	switch {
	case p.PeekInt():
		return p.Int() != 0
	case p.Accept("true"):
		return true
	case !p.Accept("false"):
		p.Expected("true or false")
	}
	return false
}

func parseConvDimensions(p *parser.Parser, args []*dialect.Slot) {
	args[0].Attr = convNumbers.encode(parseConvLayouts(p))
}

func printConvDimensions(p *asmprinter.Printer, _ *ir.Operation, args []*dialect.Slot) {
	d, _ := convNumbers.decode(args[0].Attr)
	p.Text(d.text())
}

// windowFields are in the order of the directive's arguments.
var windowFields = []string{"stride", "pad", "lhs_dilate", "rhs_dilate", "reverse"}

func parseWindow(p *parser.Parser, args []*dialect.Slot) {
	p.Expect("{")
	parseFields(p, windowFields, "}", func(i int) {
		switch windowFields[i] {
		case "pad":
			var pairs [][2]int64
			p.List("[]", func() {
				pos, pair := p.Pos(), parseInts(p)
				if len(pair) != 2 {
					p.ErrorAt(pos, "expected a low and a high padding, found %d numbers", len(pair))
				}
				pairs = append(pairs, [2]int64(pair))
			})
			args[i].Attr = pairsKind.Encode(pairs)
		case "reverse":
			var flags []bool
			p.List("[]", func() { flags = append(flags, parseFlag(p)) })
			args[i].Attr = dialect.DenseBoolArray.Encode(flags)
		default:
			args[i].Attr = dimsKind.Encode(parseInts(p))
		}
	})
}

func printWindow(p *asmprinter.Printer, _ *ir.Operation, args []*dialect.Slot) {
	p.Text("{")
	shown := 0
	for i, name := range windowFields {
		a := args[i].Attr
		if a == nil {
			continue
		}
		p.Comma(shown)
		shown++
		p.Text(name + " = ")
		if list, ok := dimsKind.Decode(a); ok {
			printInts(&p.Printer, list)
			continue
		}
		p.Text("[")
		pairs, _ := pairsKind.Decode(a)
		for k, pair := range pairs {
			p.Comma(k)
			printInts(&p.Printer, pair[:])
		}
		flags, _ := dialect.DenseBoolArray.Decode(a)
		for k, flag := range flags {
			p.Comma(k)
			p.Text(strconv.FormatBool(flag))
		}
		p.Text("]")
	}
	p.Text("}")
}
