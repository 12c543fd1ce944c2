package quant

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

func parseStorage(p *parser.Parser) (s Storage, signedType bool) {
	pos := p.Pos()
	if p.PeekType() {
		t := parser.TypeAs[types.IntegerType](p, "an integer type for storage")
		s, signedType = FullStorage(t.Width(), !types.IsUnsigned(t)), types.IsSigned(t)
	} else {
		word := p.Keyword()
		digits, ok := strings.CutPrefix(word, "u")
		width, err := strconv.Atoi(digits)
		if !ok || err != nil {
			p.ErrorAt(pos, "expected a storage type such as i8 or u8, found '%s'", word)
		}
		s = FullStorage(width, false)
	}
	if p.Accept("<") {
		s.Min = p.Int()
		p.Expect(":")
		s.Max = p.Int()
		p.Expect(">")
	}
	p.Check(pos, s.check())
	return s, signedType
}

func printStorage(p *types.Printer, s Storage) {
	if s.Signed {
		p.Text("i")
	} else {
		p.Text("u")
	}
	p.Int(int64(s.Width))
	if s != FullStorage(s.Width, s.Signed) {
		p.Text(fmt.Sprintf("<%d:%d>", s.Min, s.Max))
	}
}

func parseAny(p *parser.Parser) (a AnyParams) {
	p.Expect("<")
	if a.Storage, _ = parseStorage(p); p.Accept(":") {
		a.Expressed = p.Type()
	}
	p.Expect(">")
	return a
}

func printAny(p *types.Printer, a AnyParams) {
	p.Text("<")
	if printStorage(p, a.Storage); a.Expressed != nil {
		p.Text(":")
		p.Type(a.Expressed)
	}
	p.Text(">")
}

func parseCalibrated(p *parser.Parser) (c CalibratedParams) {
	p.Expect("<")
	c.Expressed = p.Type()
	p.Expect("<")
	c.Min = types.BitsOf(p.Float())
	p.Expect(":")
	c.Max = types.BitsOf(p.Float())
	p.Expect(">")
	p.Expect(">")
	return c
}

func printCalibrated(p *types.Printer, c CalibratedParams) {
	p.Text("<")
	p.Type(c.Expressed)
	p.Text("<")
	p.Float(c.Min.Float64())
	p.Text(":")
	p.Float(c.Max.Float64())
	p.Text(">>")
}

func parseAxis(p *parser.Parser) int32 {
	pos, n := p.Pos(), p.Int()
	if n < 0 || n > math.MaxInt32 {
		p.ErrorAt(pos, "expected an axis from 0 to %d, found %d", math.MaxInt32, n)
	}
	return int32(n)
}

func parseUniform(p *parser.Parser) (u UniformParams) {
	p.Expect("<")
	u.Storage, u.SignedStorageType = parseStorage(p)
	p.Expect(":")
	u.Expressed = p.Type()
	switch {
	case !p.Accept(":"):
	case p.Peek("{"):
		var blocks []Block
		p.List("{}", func() {
			axis := parseAxis(p)
			p.Expect(":")
			blocks = append(blocks, Block{axis, p.Int()})
		})
		u.Granularity, u.Blocks = SubChannel, types.ListOf(blocks...)
	default:
		u.Granularity, u.Axis = PerAxis, parseAxis(p)
	}
	p.Expect(",")
	var steps []Step
	switch u.Granularity {
	case PerTensor:
		steps = append(steps, parseStep(p))
	case PerAxis:
		p.List("{}", func() { steps = append(steps, parseStep(p)) })
	case SubChannel:
		shape := parseStepLists(p, &steps)
		slices.Reverse(shape)
		u.Shape = types.ListOf(shape...)
	}
	u.Steps = types.ListOf(steps...)
	p.Expect(">")
	return u
}

func parseStep(p *parser.Parser) Step {
	s := Step{Scale: types.BitsOf(p.Float())}
	if p.Accept(":") {
		s.ZeroPoint = p.Int()
	}
	return s
}

// parseStepLists reads nested lists, and returns their shape, innermost first.
func parseStepLists(p *parser.Parser, steps *[]Step) (shape []int64) {
	var n int64
	p.List("{}", func() {
		pos := p.Pos()
		var inner []int64
		if p.Peek("{") {
			p.Nested(func() { inner = parseStepLists(p, steps) })
		} else {
			*steps = append(*steps, parseStep(p))
		}
		if n++; n > 1 && !slices.Equal(inner, shape) {
			p.ErrorAt(pos, "expected scales in the same shape as those before")
		}
		shape = inner
	})
	return append(shape, n)
}

func printUniform(p *types.Printer, u UniformParams) {
	p.Text("<")
	printStorage(p, u.Storage)
	p.Text(":")
	p.Type(u.Expressed)
	shape := u.Shape.Slice()
	switch u.Granularity {
	case PerTensor:
	case PerAxis:
		p.Text(":")
		p.Int(int64(u.Axis))
		shape = []int64{int64(u.Steps.Len())}
	case SubChannel:
		p.Text(":{")
		for i, b := range u.Blocks.Slice() {
			p.Comma(i)
			p.Text(fmt.Sprintf("%d:%d", b.Axis, b.Size))
		}
		p.Text("}")
	}
	separator := ", "
	if u.Granularity == PerAxis {
		separator = ","
	}
	p.Text(", ")
	printSteps(p, u.Steps.Slice(), shape, separator)
	p.Text(">")
}

func printSteps(p *types.Printer, steps []Step, shape []int64, separator string) {
	if len(shape) == 0 {
		if p.Float(steps[0].Scale.Float64()); steps[0].ZeroPoint != 0 {
			p.Text(":")
			p.Int(steps[0].ZeroPoint)
		}
		return
	}
	p.Text("{")
	for at, n := 0, len(steps)/int(shape[0]); at < len(steps); at += n {
		if at > 0 {
			p.Text(separator)
		}
		printSteps(p, steps[at:at+n], shape[1:], separator)
	}
	p.Text("}")
}
