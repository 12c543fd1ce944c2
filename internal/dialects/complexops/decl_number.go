package complexops

import (
	"errors"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// NumberAttr is a complex number, as in #complex.number<:f32 1.0, 2.0>.
type NumberAttr struct{ attrs.Interned[NumberParams] }

// NumberParams holds the parts of a [NumberAttr], which have one type.
type NumberParams struct{ Real, Imag attrs.FloatAttr }

// Type returns the number's complex type.
func (a NumberAttr) Type() types.Type { return types.Complex(a.Params().Real.Type()) }

// Number returns the number of the float type elem that is nearest to value.
func Number(elem types.FloatType, value complex128) NumberAttr {
	return numberAttr.Must(NumberParams{attrs.Float(elem, real(value)), attrs.Float(elem, imag(value))})
}

var numberAttr = dialect.AttrDef[NumberAttr, NumberParams]{
	Name: "complex.number", Summary: "A complex number",
	Verify: func(n NumberParams) error {
		if n.Real.Type() != n.Imag.Type() {
			return errors.New("expected both parts of a complex number to have one type")
		}
		return nil
	},
	Parse: func(p *parser.Parser) (n NumberParams) {
		p.Expect("<")
		p.Expect(":")
		elem := parser.TypeAs[types.FloatType](p, "a float type")
		part := func() attrs.FloatAttr {
			pos := p.Pos()
			x, ok := p.AttributeOfType(elem).(attrs.FloatAttr)
			if !ok || x.Type() != types.Type(elem) {
				p.ErrorAt(pos, "expected a number of type %v", elem)
			}
			return x
		}
		n.Real = part()
		p.Expect(",")
		n.Imag = part()
		p.Expect(">")
		return n
	},
	Print: func(p *types.Printer, n NumberParams) {
		p.Text("<:")
		p.Type(n.Real.Type())
		p.Text(" ")
		p.AttributeWithoutType(n.Real)
		p.Text(", ")
		p.AttributeWithoutType(n.Imag)
		p.Text(">")
	},
}
