package load_test

import (
	"cmp"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/load"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

const values = `%c, %n, %i, %v, %m = builtin.unrealized_conversion_cast to !shop.cart<f32>, i32, index, vector<2xf32>, vector<2x2xf32>
`

func shop(t *testing.T, opts load.Options) *ir.Context {
	t.Helper()
	loaded, _, err := load.Files(opts, "testdata/shop.json", "testdata/shop.json")
	require.NoError(t, err)
	return dialect.NewContext(append(loaded, dialect.Unregistered)...)
}

func last(t *testing.T, c *ir.Context, text string) (*ir.Operation, error) {
	t.Helper()
	module, err := parser.Parse(t.Context(), c, "in.mlir", text, parser.Options{})
	if err != nil {
		return nil, err
	}
	return module.Region(0).Entry().Last(), nil
}

func TestSyntax(t *testing.T) {
	c := shop(t, load.Options{})
	for text, want := range map[string]string{
		"shop.total %c times 1 : !shop.cart<f32, 4>":      "%1 = shop.total %0#0 : <f32>",
		"shop.pay %n by #shop.pay<cash>":                  "shop.pay %0#1",
		"shop.stack %v [%i, [4], 2] : vector<2xf32>":      "%1 = shop.stack %0#3 [%0#2, [4], 2] : vector<2xf32>",
		`"shop.wrap"() <{layers = 2 : i32}> : () -> ()`:   `"shop.wrap"() <{layers = 2 : i32}> : () -> ()`,
		`"other.op"() {a = !shop.coupon<a b>} : () -> ()`: `"other.op"() {a = !shop.coupon<a b>} : () -> ()`,
	} {
		op, err := last(t, c, values+text)
		require.NoError(t, err)
		assert.Equal(t, want, op.String())
	}
}

func TestConstraints(t *testing.T) {
	c := shop(t, load.Options{})
	for text, want := range map[string]string{
		"shop.total %c times 0 : <f32>":                 "a count",
		`"shop.total"(%n) : (i32) -> i32`:               "a cart",
		`"shop.total"(%c) : (!shop.cart<f32>) -> i64`:   "i64",
		"shop.pay %n by <cheque>":                       "'cheque' is no case",
		"shop.stack %m [] : vector<2x2xf32>":            "a row",
		`"shop.pay"(%n) <{by = 1 : i32}> : (i32) -> ()`: "'by'",
	} {
		_, err := last(t, c, values+text)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestEffectsAndDefaults(t *testing.T) {
	c := shop(t, load.Options{})
	total, err := last(t, c, values+"shop.total %c : <f32>")
	require.NoError(t, err)
	assert.True(t, dialect.IsTriviallyDead(total))
	assert.Equal(t, "1 : i32", total.Attr("times").String())
	pay, err := last(t, c, values+"shop.pay %n")
	require.NoError(t, err)
	effects, known := dialect.EffectsOf(pay)
	require.True(t, known)
	require.Len(t, effects, 1)
	assert.Equal(t, dialect.Write, effects[0].Kind)
}

func TestHooks(t *testing.T) {
	ribbon := dialect.Directive("Ribbon",
		func(p *parser.Parser, args []*dialect.Slot) { args[0].Attr = attrs.Int(types.I32, p.Int()) },
		func(p *asmprinter.Printer, _ *ir.Operation, args []*dialect.Slot) {
			p.AttributeWithoutType(args[0].Attr)
		})
	op, err := last(t, shop(t, load.Options{Hooks: map[string]dialect.Hooks{"shop": {ribbon}}}), "shop.wrap 3")
	require.NoError(t, err)
	assert.Equal(t, "shop.wrap 3", op.String())
	_, _, err = load.Files(load.Options{Hooks: map[string]dialect.Hooks{"shoe": {ribbon}}}, "testdata/shop.json")
	assert.ErrorContains(t, err, "'shoe', which was not loaded")
}

func TestDialectOfTheContext(t *testing.T) {
	own := &dialect.Dialect{Name: "shop", Partial: true, GivesWay: true, Defs: []dialect.Def{
		&dialect.OpDef{Name: "shop.open", Format: "attr-dict"},
	}}
	_, err := last(t, shop(t, load.Options{Context: dialect.NewContext(own)}), values+"shop.open\nshop.pay %n")
	require.NoError(t, err)

	loaded, report, err := load.Files(load.Options{Context: dialect.NewContext(&dialect.Dialect{Name: "shop"})},
		"testdata/shop.json")
	require.NoError(t, err)
	assert.Empty(t, loaded)
	assert.Equal(t, "shop: the context has this dialect, and keeps its own\n", report.String())
}

func loadText(text string) ([]*dialect.Dialect, load.Report, error) {
	return load.Files(load.Options{FS: fstest.MapFS{"f": {Data: []byte(text)}}}, "f")
}

func TestWrongFiles(t *testing.T) {
	data, err := os.ReadFile("testdata/shop.json")
	require.NoError(t, err)
	for text, want := range map[string]string{
		string(data[:900]):                  "at byte 900",
		"[1]":                               "--dump-json",
		"def Shop : Dialect;":               "--dump-json",
		`{"a": 1}`:                          "!instanceof",
		`{"!instanceof": {}}`:               "defines no op",
		`{"!instanceof": {"Op": ["Gone"]}}`: "op Gone has no dialect",
	} {
		_, _, err := loadText(text)
		require.ErrorContains(t, err, "cannot load dialects from f: ")
		require.ErrorContains(t, err, want)
	}
	_, _, err = load.Files(load.Options{}, "testdata/none.json")
	require.ErrorIs(t, err, os.ErrNotExist)
	_, _, err = loadText("\uFEFF" + strings.ReplaceAll(string(data), "\n", "\r\n"))
	require.NoError(t, err)
}

func TestUnknownDialectNamesTheCommand(t *testing.T) {
	for _, text := range []string{
		"shop.open", `"shop.open"() : () -> ()`, "module attributes {a.b = #shop.pay<cash>} {}", values,
	} {
		_, err := last(t, dialect.NewContext(), text)
		require.ErrorContains(t, err, "llvm-tblgen --dump-json", text)
		require.ErrorContains(t, err, "--load-dialect=", text)
	}
}

// BenchmarkFiles loads the file that GOMLIR_DUMP names, or a small one.
func BenchmarkFiles(b *testing.B) {
	for b.Loop() {
		_, _, err := load.Files(load.Options{}, cmp.Or(os.Getenv("GOMLIR_DUMP"), "testdata/shop.json"))
		require.NoError(b, err)
	}
}

// Whatever record is missing, what loads is sound.
func TestMissingRecords(t *testing.T) {
	data, err := os.ReadFile("testdata/shop.json")
	require.NoError(t, err)
	for line := range strings.Lines(string(data)) {
		loaded, _, _ := loadText(strings.Replace(string(data), line, "", 1))
		for _, d := range loaded {
			require.NoError(t, d.Check(), line)
		}
	}
}
