package dialect_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/types"
)

func check(d dialect.Def) error { return (&dialect.Dialect{Name: "t", Defs: []dialect.Def{d}}).Check() }

func TestBadOpDeclarations(t *testing.T) {
	one := values{anyType.Named("input")}
	for want, op := range map[string]def{
		"is used for both":         {Operands: one, Results: one},
		"has no name":              {Operands: values{anyType.Named("")}},
		"OperandSegments":          {Operands: values{anyType.Optional("a"), anyType.Variadic("b")}},
		"must be the last":         {Regions: dialect.Regions{dialect.AnyRegion.Variadic("a"), dialect.AnyRegion.Named("b")}},
		"DenseI32Array":            {Operands: values{anyType.VariadicOfVariadic("a", "n")}, Attrs: props{dialect.I32Attr.Named("n")}},
		"'input'":                  {Operands: one, Traits: traits{dialect.AllTypesMatch("inptu")}},
		"an Infer hook":            {Results: one, Traits: traits{dialect.InferredResults}},
		"is not a trait":           {Traits: traits{nil}},
		"the default of attribute": {Attrs: props{color.Default("c", 9)}},
		"needs 'attr-dict'":        {Format: "`x`"},
		"leaves out operand":       {Operands: one, Format: "type($input) attr-dict"},
		"add type($input)":         {Operands: one, Format: "$input attr-dict"},
		"twice":                    {Operands: one, Format: "$input $input type($input) attr-dict"},
		"'operands' twice":         {Operands: one, Format: "$input operands type($input) attr-dict"},
		"only be inside type":      {Results: one, Format: "$input attr-dict"},
		"an optional part":         {Operands: one, Format: "($input^)? type($input) attr-dict"},
		"no Directive hook":        {Operands: one, Format: "custom<X>($input) type($input) attr-dict"},
		"and then an attribute":    {Operands: one, Format: "custom<DynamicIndexList>($input) type($input) attr-dict"},
		"a closing `":              {Format: "attr-dict `x"},
		"nothing optional":         {Operands: one, Format: "oilist(`x` $input) type($input) attr-dict"},
	} {
		op.Name = "t.op"
		err := check(&op)
		require.ErrorContains(t, err, "bad declaration of 't.op'", want)
		require.ErrorContains(t, err, want)
	}
}

func TestBadNodeDeclarations(t *testing.T) {
	type floats struct{ F float64 }
	type floatsType struct{ types.Interned[floats] }
	type boxDef = dialect.TypeDef[boxType, boxParams]
	for want, d := range map[string]dialect.Def{
		"leaves out the parameter 'space'": &boxDef{Name: "t.x", Format: "$elem"},
		"names no parameter":               &boxDef{Name: "t.x", Format: "$elme $space"},
		"'^' must mark":                    &boxDef{Name: "t.x", Format: "($elem^)? $space"},
		"both Parse and Print":             &boxDef{Name: "t.x", Print: func(*types.Printer, boxParams) {}},
		"types.FloatBits":                  &dialect.TypeDef[floatsType, floats]{Name: "t.x"},
		"a name of its own":                &dialect.EnumDef[int]{Name: "t.x", Cases: map[int]string{0: "a", 1: "a"}},
		"an integer type":                  &dialect.EnumDef[int]{Name: "t.x", Cases: map[int]string{0: "a"}, Storage: types.F32},
	} {
		err := check(d)
		require.ErrorContains(t, err, "'t.x'", want)
		require.ErrorContains(t, err, want)
	}
	require.ErrorContains(t, check(&def{Name: "other.op"}), "other.op")
}
