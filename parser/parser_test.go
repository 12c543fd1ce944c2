package parser_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

var open = dialect.NewContext(dialect.Unregistered)

func parse(source string) (*ir.Operation, error) {
	return parser.Parse(context.Background(), open, "in", source, parser.Options{})
}

func TestAttributesAreNormalised(t *testing.T) {
	for text, want := range map[string]string{
		"0x10 : i8":                              "16 : i8",
		"255 : i8":                               "-1 : i8",
		"1 : i1":                                 "true",
		"0x3F800000 : f32":                       "1.000000e+00 : f32",
		`"\41\n"`:                                `"A\0A"`,
		"{b, a = unit}":                          "{a, b}",
		"dense<[2, 2]> : tensor<2xi32>":          "dense<2> : tensor<2xi32>",
		`dense<"0x0102"> : tensor<2xi8>`:         "dense<[1, 2]> : tensor<2xi8>",
		"affine_map<(i)[n] -> (2 + i + 3, n)>":   "affine_map<(d0)[s0] -> (d0 + 5, s0)>",
		"memref<4xf32, affine_map<(i) -> (i)>>":  "memref<4xf32>",
		"memref<4xf32, strided<[1], offset: 0>>": "memref<4xf32, strided<[1]>>",
		`@"a"::@"b c"`:                           `@a::@"b c"`,
	} {
		a, err := parser.ParseAttribute(open, text)
		require.NoError(t, err, text)
		assert.Equal(t, want, a.String(), text)
	}
}

func TestErrorsHavePositions(t *testing.T) {
	for source, want := range map[string][2]int{
		`"x.use"(%missing) : (i32) -> ()`:                        {1, 9},
		"%a = \"x.a\"() : () -> i32\n%a = \"x.a\"() : () -> i32": {2, 1},
		`"x.a"() {n = 256 : i8} : () -> ()`:                      {1, 14},
		`"x.a"() {n = #nowhere} : () -> ()`:                      {1, 14},
	} {
		_, err := parse(source)
		d, ok := errors.AsType[*ir.Diagnostic](err)
		require.True(t, ok, source)
		_, line, col, _ := d.Loc.Position()
		assert.Equal(t, want, [2]int{line, col}, source)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "// é\n%a = \"x.a\"() {s = \"é\"} : () -> i32\n\"x.b\"(%a) : (i32) -> ()\n"
	want, err := parse(clean)
	require.NoError(t, err)
	for _, source := range []string{
		"\uFEFF" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, " : ", "\t:\t"), strings.TrimSpace(clean),
	} {
		got, err := parse(source)
		require.NoError(t, err)
		assert.Equal(t, want.String(), got.String())
	}
	_, err = parse("\xff\xfe/\x00/\x00")
	assert.ErrorContains(t, err, "UTF-16")
}

func TestNestingLimit(t *testing.T) {
	nest := func(n int) string {
		return strings.Repeat(`"x.a"() ({`, n) + strings.Repeat("}) : () -> ()", n)
	}
	_, err := parse(nest(1000))
	require.NoError(t, err)
	_, err = parse(nest(parser.MaxDepth + 1))
	assert.ErrorContains(t, err, "2500")
}

func TestOpaqueDataMayEndInADash(t *testing.T) {
	c := dialect.NewContext(dialect.Unregistered)
	for _, text := range []string{"tensor<!a.- >", "!a.b$1-", "#a.0-"} {
		want, err := parser.ParseAttribute(c, text)
		require.NoError(t, err)
		got, err := parser.ParseAttribute(c, types.Sprint(want))
		require.NoError(t, err, types.Sprint(want))
		assert.Equal(t, want, got)
	}
}
