package attrs_test

import (
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/types"
)

func errorOf[T any](_ T, err error) error { return err }

// checkSamples checks that each attribute prints as its key, equals only the one
// built the same way, and can be rebuilt from its parts.
func checkSamples(t *testing.T, build func() map[string]attrs.Attribute) {
	t.Helper()
	again := build()
	for text, sample := range build() {
		assert.Equal(t, text, sample.String())
		for otherText, other := range again {
			assert.Equal(t, text == otherText, sample == other, "%s == %s", text, otherText)
			assert.Equal(t, text == otherText, attrs.Equivalent(sample, other), "%s like %s", text, otherText)
		}
		if c, ok := sample.(types.Composite); ok {
			rebuilt, err := c.WithNested(slices.Collect(c.Nested()))
			require.NoError(t, err)
			assert.Contains(t, map[types.Node]bool{sample: true}, rebuilt)
		}
	}
}

func TestTextAndEquality(t *testing.T) {
	checkSamples(t, func() map[string]attrs.Attribute {
		one := attrs.Int(types.I64, 1)
		return map[string]attrs.Attribute{
			"unit":                         attrs.Unit,
			"true":                         attrs.Int(types.I1, 1),
			"false":                        attrs.Bool(false),
			"1 : i64":                      one,
			"-1 : i8":                      attrs.Int(types.I8, 255),
			"255 : ui8":                    attrs.Int(types.UnsignedInteger(8), -1),
			"0 : i0":                       attrs.Int(types.Integer(0), 5),
			"18446744073709551615 : ui64":  attrs.Int(types.UnsignedInteger(64), -1),
			"-18446744073709551616 : i128": attrs.BigInt(types.I128, new(big.Int).Lsh(big.NewInt(-1), 64)),
			"0.000000e+00 : f32":           attrs.Float(types.F32, 0),
			"-0.000000e+00 : f32":          attrs.Float(types.F32, math.Copysign(0, -1)),
			"0x7FC00001 : f32":             attrs.FloatFromBits(types.F32, big.NewInt(0x7FC00001)),
			`"\22\\\0A\C3\A9"`:             attrs.String("\"\\\né"),
			`"a" : i32`:                    attrs.String("a").WithType(types.I32),
			"i32":                          attrs.Type(types.I32),
			`@"a-b"::@c`:                   attrs.SymbolRef("a-b", "c"),
			"#foo.bar : i8":                attrs.Opaque("foo", "bar", types.I8),
			"[]":                           attrs.Array(),
			`{"a-b", z = 1 : i64}`:         attrs.Dictionary(attrs.Named{Name: "z", Value: one}, attrs.Named{Name: "a-b", Value: attrs.Unit}),
			"strided<[?], offset: ?>":      attrs.StridedLayout([]int64{types.Dynamic}, types.Dynamic),
			"affine_map<(d0) -> (d0)>":     attrs.AffineMap(affine.Identity(1)),
			"affine_set<() : (0 == 0)>":    attrs.IntegerSet(affine.SetOf(0, 0)),
			"[1, 1.000000e+00, 0x7FF0000000000000 : f64, 1 : index]": attrs.Array(
				one, attrs.Float(types.F64, 1), attrs.Float(types.F64, math.Inf(1)), attrs.Int(types.Index, 1)),
		}
	})
}

func TestLocations(t *testing.T) {
	checkSamples(t, func() map[string]attrs.Attribute {
		var unknown attrs.Location
		a, b := attrs.FileLoc("f", 1, 2), attrs.NameLoc("n", unknown)
		return map[string]attrs.Attribute{
			`loc(unknown)`:                  attrs.FusedLoc(nil, unknown),
			`loc("f":1:2)`:                  attrs.FusedLoc(nil, a, unknown, a),
			`loc("f":3:4)`:                  a.At(3, 4),
			`loc("f":1:2 to :4)`:            attrs.FileRangeLoc(attrs.FileRange{File: "f", Line: 1, Col: 2, EndLine: 1, EndCol: 4}),
			`loc("f":1:2 to 3:4)`:           attrs.FileRangeLoc(attrs.FileRange{File: "f", Line: 1, Col: 2, EndLine: 3, EndCol: 4}),
			`loc("n")`:                      b,
			`loc(callsite("n" at "f":1:2))`: attrs.CallSiteLoc(b, a),
			`loc(fused["f":1:2, "n"])`:      attrs.FusedLoc(nil, attrs.FusedLoc(nil, a, b), b),
			`loc(fused<"m">[unknown])`:      attrs.FusedLoc(attrs.String("m")),
		}
	})
	a, b := attrs.FileLoc("a", 1, 2), attrs.FileLoc("b", 3, 4)
	callee, caller, _ := attrs.CallSiteLoc(a, b).CallSite()
	metadata, parts, _ := attrs.FusedLoc(attrs.Unit, a, b).Fused()
	assert.Equal(t, []attrs.Location{callee, caller}, parts)
	assert.Equal(t, attrs.Unit, metadata)
	_, _, _, ok := attrs.NameLoc("n", attrs.Location{}).Position()
	assert.False(t, ok)
}

func TestIntegersKeepTheirLowBits(t *testing.T) {
	for _, width := range []int{1, 7, 63, 64, 65, 128} {
		for _, typ := range []types.Type{types.Integer(width), types.UnsignedInteger(width)} {
			for _, value := range []int64{0, 1, -1, 64, -65, math.MaxInt64, math.MinInt64} {
				a := attrs.Int(typ, value)
				wrapped := new(big.Int).Lsh(big.NewInt(3), uint(width))
				require.Equal(t, a, attrs.BigInt(typ, wrapped.Add(wrapped, big.NewInt(value))))
				require.Equal(t, a, attrs.BigInt(typ, a.Big()))
				require.Equal(t, uint64(value)&(1<<width-1), a.Uint64())
				require.Equal(t, a.Big().IsInt64(), a.IsInt64())
			}
		}
	}
}

// direct prints its parts as a dialect's attribute might.
type direct struct{ attrs.UnitAttr }

func (direct) Print(p *types.Printer) {
	attrs.Bool(true).Print(p)
	p.Text(" ")
	p.Attribute(attrs.Int(types.I32, 1))
}

func TestDirectPrintKeepsTheNextType(t *testing.T) {
	assert.Equal(t, "true 1 : i32", types.Sprint(direct{}))
}

func TestIdentity(t *testing.T) {
	x, y := attrs.Distinct(nil), attrs.Distinct(nil)
	assert.Equal(t, "[distinct[0]<>, distinct[1]<>, distinct[0]<>]", attrs.Array(x, y, x).String())
	assert.True(t, attrs.Equivalent(attrs.Array(x), attrs.Array(y)))
	assert.False(t, attrs.Equivalent(x, attrs.Distinct(attrs.Bool(true))))

	blob := func(name, data string) attrs.Attribute {
		r := attrs.NewResource(name)
		r.SetData(data, 1)
		return attrs.DenseResource(tensor(types.I8, 1), r)
	}
	assert.Equal(t, "dense_resource<a> : tensor<1xi8>", blob("a", "1").String())
	assert.True(t, attrs.Equivalent(blob("a", "1"), blob("b", "1")))
	assert.False(t, attrs.Equivalent(blob("a", "1"), blob("a", "2")))
}

func TestInvalidAttributes(t *testing.T) {
	entry := attrs.Named{Name: "a", Value: attrs.Unit}
	for want, err := range map[string]error{
		"found f32":        errorOf(attrs.NewInt(types.F32, 1)),
		"found i32":        errorOf(attrs.NewFloat(types.I32, 1)),
		"cannot hold nil":  errorOf(attrs.NewArray(nil)),
		"'a' occurs twice": errorOf(attrs.NewDictionary(entry, entry)),
		"needs a name":     errorOf(attrs.NewDictionary(attrs.Named{Value: attrs.Unit})),
		"not a valid name": errorOf(attrs.NewOpaque("", "x", nil)),
		"and a resource":   errorOf(attrs.NewDenseResource(tensor(types.I8), nil)),
	} {
		require.ErrorContains(t, err, want)
	}
}
