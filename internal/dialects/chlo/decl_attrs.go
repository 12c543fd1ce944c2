package chlo

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// A Direction is the relation that a comparison tests.
type Direction uint32

// The directions.
const (
	EQ Direction = iota
	NE
	GE
	GT
	LE
	LT
)

// A CompareType is the order by which a comparison goes.
type CompareType uint32

// The orders.
const (
	CompareNoType CompareType = iota
	CompareFloat
	CompareTotalOrder
	CompareSigned
	CompareUnsigned
)

// A Precision trades speed for accuracy in an operand of a product.
type Precision uint32

// The precisions.
const (
	PrecisionDefault Precision = iota
	PrecisionHigh
	PrecisionHighest
)

// RaggedAttr gives the roles of the dimensions in a ragged product.
type RaggedAttr struct{ attrs.Interned[RaggedParams] }

// RaggedParams are the parameters of [RaggedAttr].
type RaggedParams struct {
	LHSBatching, RHSBatching       types.List[int64]
	LHSContracting, RHSContracting types.List[int64]
	LHSRagged                      types.List[int64] // the one that is cut into groups
	RHSGroup                       types.List[int64] // the one, if any, with an entry for each group
}

var (
	directionDef = dialect.EnumDef[Direction]{
		Name: "chlo.comparison_direction", Summary: "The relation that is tested", Format: "$value",
		Cases: map[Direction]string{EQ: "EQ", NE: "NE", GE: "GE", GT: "GT", LE: "LE", LT: "LT"},
	}
	compareTypeDef = dialect.EnumDef[CompareType]{
		Name: "chlo.comparison_type", Summary: "The order of a comparison", Format: "$value",
		Cases: map[CompareType]string{
			CompareNoType: "NOTYPE", CompareFloat: "FLOAT", CompareTotalOrder: "TOTALORDER",
			CompareSigned: "SIGNED", CompareUnsigned: "UNSIGNED",
		},
	}
	precisionDef = dialect.EnumDef[Precision]{
		Name: "chlo.precision", Summary: "The accuracy of an operand", Format: "$value",
		Cases: map[Precision]string{PrecisionDefault: "DEFAULT", PrecisionHigh: "HIGH", PrecisionHighest: "HIGHEST"},
	}
	raggedDef = dialect.AttrDef[RaggedAttr, RaggedParams]{
		Name: "chlo.ragged_dot", Summary: "The dimensions of a ragged product", Parse: parseRagged, Print: printRagged,
	}

	raggedNames = []string{
		"lhs_batching_dimensions", "rhs_batching_dimensions", "lhs_contracting_dimensions",
		"rhs_contracting_dimensions",
		"lhs_ragged_dimensions", "rhs_group_dimensions",
	}
)

func (r *RaggedParams) lists() []*types.List[int64] {
	return []*types.List[int64]{
		&r.LHSBatching, &r.RHSBatching, &r.LHSContracting, &r.RHSContracting, &r.LHSRagged, &r.RHSGroup,
	}
}

func parseRagged(p *parser.Parser) (r RaggedParams) {
	for p.Expect("<"); !p.Accept(">"); {
		i := slices.Index(raggedNames, p.PeekKeyword())
		if i < 0 || r.lists()[i].Len() > 0 {
			p.Expected("one of " + strings.Join(raggedNames, ", ") + ", each once")
		}
		p.Keyword()
		p.Expect("=")
		var dims []int64
		p.List("[]", func() { dims = append(dims, p.Int()) })
		if *r.lists()[i] = types.ListOf(dims...); !p.Peek(">") {
			p.Expect(",")
		}
	}
	return r
}

func printRagged(p *types.Printer, r RaggedParams) {
	var parts []string
	for i, list := range r.lists() {
		if list.Len() > 0 {
			parts = append(parts, raggedNames[i]+" = "+strings.ReplaceAll(fmt.Sprint(list.Slice()), " ", ", "))
		}
	}
	p.Text("<" + strings.Join(parts, ", ") + ">")
}
