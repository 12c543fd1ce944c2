package stablehlo

import (
	"slices"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

func parseInts(p *parser.Parser) (list []int64) {
	p.List("[]", func() { list = append(list, p.Int()) })
	return list
}

func printInts(p *types.Printer, list []int64) {
	p.Text("[")
	for i, n := range list {
		p.Comma(i)
		p.Int(n)
	}
	p.Text("]")
}

// parseFields reads "name = value" in any order, up to and with end. It calls
// value with the index of each name, and returns which it found.
func parseFields(p *parser.Parser, names []string, end string, value func(i int)) (found []bool) {
	found = make([]bool, len(names))
	for !p.Accept(end) {
		i := slices.Index(names, p.PeekKeyword())
		if i < 0 {
			p.Expected("one of " + strings.Join(names, ", "))
		} else if found[i] {
			p.Errorf("expected '%s' only once", names[i])
		}
		p.Keyword()
		p.Expect("=")
		value(i)
		if found[i] = true; !p.Accept(",") {
			p.Expect(end)
			break
		}
	}
	return found
}

func parseNumberFields(p *parser.Parser, fields []numberField, complete bool) {
	pos, names := p.Pos(), make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.name
	}
	found := parseFields(p, names, ">", func(i int) {
		if f := fields[i]; f.one != nil {
			*f.one = p.Int()
		} else {
			*f.list = parseInts(p)
		}
	})
	if i := slices.Index(found, false); complete && i >= 0 {
		p.ErrorAt(pos, "expected a value for '%s'", names[i])
	}
}

func printNumberFields(p *types.Printer, fields []numberField, complete bool) {
	if !complete {
		fields = slices.DeleteFunc(fields, func(f numberField) bool { return f.one != nil && *f.one == 0 || f.list != nil && len(*f.list) == 0 })
	}
	for i, f := range fields {
		p.Comma(i)
		p.Text(f.name)
		if p.Text(" = "); f.one != nil {
			p.Int(*f.one)
		} else {
			printInts(p, *f.list)
		}
	}
}

// A convLayout is one of the three lists in [b, 0, f]x[0, i, o]->[b, 0, f].
type convLayout struct {
	before  string
	letters [2]string
	named   [2]*int64
	spatial *[]int64
}

func (d *ConvDimensions) layouts() [3]convLayout {
	return [3]convLayout{
		{"", [2]string{"b", "f"}, [2]*int64{&d.InputBatch, &d.InputFeature}, &d.InputSpatial},
		{"x", [2]string{"i", "o"}, [2]*int64{&d.KernelInputFeature, &d.KernelOutputFeature}, &d.KernelSpatial},
		{"->", [2]string{"b", "f"}, [2]*int64{&d.OutputBatch, &d.OutputFeature}, &d.OutputSpatial},
	}
}

func (l convLayout) parse(p *parser.Parser) {
	if l.before != "" {
		p.Expect(l.before)
	}
	pos, places := p.Pos(), map[string]int64{}
	p.List("[]", func() {
		at, label := p.Pos(), p.PeekKeyword()
		switch {
		case p.PeekInt():
			label = strconv.FormatInt(p.Int(), 10)
		case slices.Contains(l.letters[:], label):
			p.Keyword()
		default:
			p.Expected(l.letters[0] + ", " + l.letters[1] + " or the number of a spatial dimension")
		}
		if _, twice := places[label]; twice {
			p.ErrorAt(at, "expected dimension %s only once", label)
		}
		places[label] = int64(len(places))
	})
	place := func(label string) int64 {
		n, ok := places[label]
		if !ok {
			p.ErrorAt(pos, "expected dimension %s in the list", label)
		}
		return n
	}
	*l.named[0], *l.named[1] = place(l.letters[0]), place(l.letters[1])
	for i := range len(places) - 2 {
		*l.spatial = append(*l.spatial, place(strconv.Itoa(i)))
	}
}

// labels returns the role of each dimension, or nil unless each has just one.
func (l convLayout) labels() []string {
	labels := make([]string, len(*l.spatial)+2)
	for i, place := range append([]int64{*l.named[0], *l.named[1]}, *l.spatial...) {
		switch {
		case place < 0 || place >= int64(len(labels)) || labels[place] != "":
			return nil
		case i < 2:
			labels[place] = l.letters[i]
		default:
			labels[place] = strconv.Itoa(i - 2)
		}
	}
	return labels
}

func parseConvLayouts(p *parser.Parser) (d ConvDimensions) {
	for _, l := range d.layouts() {
		l.parse(p)
	}
	return d
}

// text returns the short form of d, or "" if that cannot say it.
func (d *ConvDimensions) text() (text string) {
	for _, l := range d.layouts() {
		labels := l.labels()
		if labels == nil {
			return ""
		}
		text += l.before + "[" + strings.Join(labels, ", ") + "]"
	}
	return text
}

func parseConvAttr(p *parser.Parser) (d ConvDimensions) {
	if p.Expect("<"); p.Accept("raw") {
		parseNumberFields(p, d.fields(), false)
		return d
	}
	d = parseConvLayouts(p)
	p.Expect(">")
	return d
}

func printConvAttr(p *types.Printer, d ConvDimensions) {
	if text := d.text(); text != "" {
		p.Text("<" + text)
	} else {
		p.Text("<raw ")
		printNumberFields(p, d.fields(), true)
	}
	p.Text(">")
}

func parseBoundList(p *parser.Parser, brackets string) BoundsParams {
	var list []int64
	p.List(brackets, func() {
		if p.Accept("?") {
			list = append(list, types.Dynamic)
		} else {
			list = append(list, p.Int())
		}
	})
	return BoundsParams{types.ListOf(list...)}
}

func printBoundList(p *types.Printer, params BoundsParams) {
	p.Text("<")
	for i := range params.Bounds.Len() {
		p.Comma(i)
		p.Size(params.Bounds.At(i))
	}
	p.Text(">")
}

func parseAccuracy(p *parser.Parser) (a accuracyParams) {
	p.Expect("<")
	pos := p.Pos()
	found := parseFields(p, []string{"atol", "rtol", "ulps", "mode"}, ">", func(i int) {
		switch i {
		case 0:
			a.ATol = types.BitsOf(p.Float())
		case 1:
			a.RTol = types.BitsOf(p.Float())
		case 2:
			a.ULPs = p.Int()
		default:
			at := p.Pos()
			mode, ok := accuracyModeDef.Kind().Decode(p.Attribute())
			if a.Mode = mode; !ok {
				p.ErrorAt(at, "expected a #%s", accuracyModeDef.Name)
			}
		}
	})
	if !found[3] {
		p.ErrorAt(pos, "expected a value for 'mode'")
	}
	return a
}

func printAccuracy(p *types.Printer, a accuracyParams) {
	tolerance := func(name string, x types.FloatBits) {
		if x.Float64() != 0 {
			p.Text(name)
			p.Float(x.Float64())
			p.Text(", ")
		}
	}
	p.Text("<")
	tolerance("atol = ", a.ATol)
	tolerance("rtol = ", a.RTol)
	if a.ULPs != 0 {
		p.Text("ulps = " + strconv.FormatInt(a.ULPs, 10) + ", ")
	}
	p.Text("mode = ")
	p.Attribute(accuracyModeDef.Attr(a.Mode))
	p.Text(">")
}
