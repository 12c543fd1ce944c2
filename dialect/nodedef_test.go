package dialect_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

type (
	colorCase  int
	accessFlag uint8
	levelCase  int32

	tokenType struct{ types.Interned[struct{}] }
	boxType   struct{ types.Interned[boxParams] }
	boxParams struct {
		Elem  types.Type
		Space uint8 `mlir:"optional"`
	}
	wideType   struct{ types.Interned[wideParams] }
	wideParams struct {
		Name  string
		On    bool
		Size  uint64
		Scale types.FloatBits
		Map   affine.Map
		Color colorCase
		Box   boxType
		Note  types.Attribute `mlir:"optional"`
	}
	rowType   struct{ types.Interned[rowParams] }
	rowParams struct{ Elems types.List[types.Type] }

	spanAttr   struct{ attrs.Interned[spanParams] }
	spanParams struct {
		Low   int64
		Steps types.List[int64] `mlir:"optional,name=by"`
		Color colorCase         `mlir:"optional"`
	}
	numberAttr   struct{ attrs.Interned[numberParams] }
	numberParams struct {
		Value int64
		Of    types.Type `mlir:"self"`
	}
	nameAttr   struct{ attrs.Interned[nameParams] }
	nameParams struct{ Name string }
)

func (a numberAttr) Type() types.Type { return a.Params().Of }

var (
	color  = dialect.EnumDef[colorCase]{Name: "t.color", Cases: map[colorCase]string{0: "red", 1: "dark blue"}}
	access = dialect.EnumDef[accessFlag]{Name: "t.access", Separator: "|", Cases: map[accessFlag]string{0: "none", 1: "read", 2: "write", 3: "rw", 4: "exec"}}
	level  = dialect.EnumDef[levelCase]{Name: "t.level", Storage: types.I32, Cases: map[levelCase]string{0: "low", 1: "high"}}

	token = dialect.TypeDef[tokenType, struct{}]{Name: "t.token"}
	box   = dialect.TypeDef[boxType, boxParams]{Name: "t.box", Format: "`<` $elem (`in` $space^)? `>`", Verify: func(p boxParams) error {
		if p.Elem == types.None {
			return errors.New("a box cannot hold none")
		}
		return nil
	}}
	wide   = dialect.TypeDef[wideType, wideParams]{Name: "t.wide", Uses: []dialect.Def{&color, &box}}
	row    = dialect.TypeDef[rowType, rowParams]{Name: "t.row"}
	span   = dialect.AttrDef[spanAttr, spanParams]{Name: "t.span", Format: "`<` struct(params) `>`", Uses: []dialect.Def{&color}}
	number = dialect.AttrDef[numberAttr, numberParams]{Name: "t.number"}
	named  = dialect.AttrDef[nameAttr, nameParams]{
		Name: "t.name",
		Parse: func(p *parser.Parser) nameParams {
			p.Expect("<")
			name := p.Keyword()
			p.Expect(">")
			return nameParams{name}
		},
		Print: func(p *types.Printer, params nameParams) { p.Text("<" + params.Name + ">") },
		Alias: func(p nameParams) string { return p.Name },
	}

	nodes = []dialect.Def{&color, &access, &level, &token, &box, &wide, &row, &span, &number, &named}
)

func TestNodesRoundTrip(t *testing.T) {
	runExamples(t, map[string]example{"node": {
		op: def{Attrs: props{dialect.AnyAttr.Named("a")}, Format: "$a attr-dict"},
		texts: []string{
			"t.op !t.token", "t.op !t.box<!t.box<f32 in 3>>", "t.op !t.box<i1 in 0> => t.op !t.box<i1>",
			"t.op !t.box<i1 in 256> !! out of range", "t.op !t.box<none> !! cannot hold none", "t.op !t.bax<i1> !! box",
			"t.op !t.row<>", "t.op !t.row<i1, !t.token>", "t.op !t.row<i1,> !! expected a type",
			`t.op !t.wide<"a\0A", true, 18446744073709551615, 1.500000e+00, (d0) -> (d0 + 1), red, <i8>>`,
			`t.op !t.wide<"", false, 0, -0.000000e+00, () -> (), "dark blue", <i8>, [1]>`,
			`t.op !t.wide<"", false, 0, 0.0, () -> (), red, <i8>, > !! expected`,
			`t.op #t.span<color = "dark blue", by = [2, 3], low = -1> => t.op #t.span<low = -1, by = [2, 3], color = "dark blue">`,
			"t.op #t.span<by = [1]> !! 'low'", "t.op #t.span<low = 1, low = 2> !! twice",
			"t.op #t.number<4> : i16", "t.op #t.number<4>", "t.op #t.access<none>", "t.op #t.access<rw|exec>",
		},
	}})
}

func TestNodesAreValues(t *testing.T) {
	a := box.Must(boxParams{Elem: types.I32})
	assert.Len(t, map[types.Type]bool{a: true, box.Must(boxParams{Elem: types.I32}): true, box.Must(boxParams{Elem: types.I64}): true}, 2)
	_, err := box.New(boxParams{})
	require.ErrorContains(t, err, "needs its parameter 'elem'")
	_, err = wide.New(wideParams{})
	require.ErrorContains(t, err, "needs its parameter 'box'")
	assert.Panics(t, func() { box.Must(boxParams{Elem: types.None}) })
}

func TestAlias(t *testing.T) {
	module, err := parseOp(t, contextWith(t, def{}), `"t.op"() {k = !t.box<tensor<1xi1, #t.name<zed>>>} : () -> ()`)
	require.NoError(t, err)
	assert.Contains(t, module.String(), "#zed = #t.name<zed>\n")
	assert.Contains(t, module.String(), "!t.box<tensor<1xi1, #zed>>")
}
