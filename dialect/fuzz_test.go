package dialect_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// A sample is an op that is declared to suit a format, with one instance of it.
type sample struct {
	def
	choices uint64

	operandText, operandTypes, resultTypes, regionText, successorText, properties []string
}

// choose takes a number below n from the choices.
func (s *sample) choose(n int) int {
	choice := s.choices % uint64(n)
	s.choices /= uint64(n)
	return int(choice)
}

// has decides whether to declare a name: always if the format shows it, so that many
// formats compile, and seldom otherwise.
func (s *sample) has(name string) bool {
	return strings.Contains(s.Format, "$"+name) || s.choose(8) == 7
}

// addValues declares a single, an optional and a variadic value, as far as it has their
// names. It returns how many the instance has in each.
func (s *sample) addValues(list *values, names ...string) (sizes []int32) {
	for i, v := range (values{anyType.Named(names[0]), anyType.Optional(names[1]), dialect.I32.Variadic(names[2])}) {
		if s.has(v.Name) {
			*list, sizes = append(*list, v), append(sizes, [...]int32{1, int32(s.choose(2)), int32(s.choose(3))}[i])
		}
	}
	return sizes
}

func (s *sample) addSizes(trait string, sizes []int32) (total int) {
	var list []string
	for _, n := range sizes {
		list, total = append(list, fmt.Sprint(n)), total+int(n)
	}
	if len(sizes) > 1 {
		s.properties = append(s.properties, trait+"SegmentSizes = array<i32: "+strings.Join(list, ", ")+">")
		s.Traits = append(s.Traits, map[string]traits{"operand": {dialect.OperandSegments}, "result": {dialect.ResultSegments}}[trait]...)
	}
	return total
}

func newSample(format string, choices uint64) *sample {
	s := &sample{def: def{Name: "t.op", Format: format, Traits: traits{ir.Terminator}}, choices: choices}
	sizes := s.addValues(&s.Operands, "a", "b", "c")
	if s.has("d") {
		s.Operands, s.Attrs = append(s.Operands, anyType.VariadicOfVariadic("d", "sizes")), props{dialect.DenseI32Array.Named("sizes")}
		sizes, s.properties = append(sizes, 2), []string{"sizes = array<i32: 2, 0>"}
	}
	n := s.addSizes("operand", sizes)
	s.operandText, s.operandTypes = slices.Repeat([]string{"%arg0"}, n), slices.Repeat([]string{"i32"}, n)
	s.resultTypes = slices.Repeat([]string{"i32"}, s.addSizes("result", s.addValues(&s.Results, "x", "y", "z")))
	texts := []string{"i = 3", "j = 2", "k = array<i64: 1, 2>", "l = 1 : i32", "m = #t.color<red>", "n = @f", "u", "v = 1 : i32"}
	for i, a := range (props{
		dialect.I64Attr.Named("i"), dialect.I64Attr.Default("j", 1), dialect.DenseI64Array.Optional("k"), level.Optional("l"),
		color.Named("m"), dialect.FlatSymbolRefAttr.Optional("n"), dialect.UnitAttr.Optional("u"), dialect.TypedAttr.Optional("v"),
	}) {
		if name := texts[i][:1]; s.has(name) {
			if s.Attrs = append(s.Attrs, a); name == "i" || name == "m" || s.choose(2) == 0 {
				s.properties = append(s.properties, texts[i])
			}
		}
	}
	body := []string{"{}", `{ "t.end"() : () -> () }`}[s.choose(2)]
	if s.has("r") {
		s.Regions, s.regionText = append(s.Regions, dialect.AnyRegion.Named("r")), []string{body}
	}
	if s.has("s") {
		s.Regions, s.regionText = append(s.Regions, dialect.AnyRegion.Variadic("s")), append(s.regionText, slices.Repeat([]string{body}, s.choose(3))...)
	}
	if s.has("p") {
		s.Successors, s.successorText = dialect.Successors{{Name: "p"}}, []string{"^bb1"}
	}
	if s.has("q") {
		s.Successors = append(s.Successors, dialect.Successors{{Name: "q", Variadic: true}}...)
		s.successorText = append(s.successorText, slices.Repeat([]string{"^bb2"}, s.choose(3))...)
	}
	s.Traits = append(s.Traits, []traits{
		nil, {dialect.SameOperandsAndResultType}, {dialect.ImplicitTerminator("t.end")}, {dialect.AllTypesMatch("a", "x")},
	}[s.choose(4)]...)
	return s
}

func (s *sample) dialect() *dialect.Dialect {
	return &dialect.Dialect{Name: "t", Defs: append([]dialect.Def{&s.def, &end}, nodes...)}
}

// generic returns the instance in the generic form.
func (s *sample) generic() string {
	within := func(open string, list []string, closing string) string {
		if len(list) == 0 {
			return ""
		}
		return open + strings.Join(list, ", ") + closing
	}
	return `"t.op"(` + within("", s.operandText, "") + ")" + within("[", s.successorText, "]") + within("<{", s.properties, "}>") +
		within("(", s.regionText, ")") + ": (" + within("", s.operandTypes, "") + ") -> (" + within("", s.resultTypes, "") + ")"
}

// opFormats pairs formats with text that suits them.
var opFormats = [][2]string{
	{"$a `,` $c attr-dict `:` type($a) `->` type($x)", "%arg0, %arg1 {k} : i32 -> f32"},
	{"`(` operands `)` attr-dict `:` functional-type(operands, results)", "(%arg2) : (f32) -> ()"},
	{"$a (`b` $b^ `:` type($b))? `[` $c `]` prop-dict attr-dict `:` qualified(type($a))", "%arg0 b %arg2 : f32 [] <{}> : i32"},
	{"$d `:` type($d) attr-dict (`->` type($z)^)? (`and` type($y)^)?", "(%arg0), () : (i32), () -> i32"},
	{"$i (`j` $j^)? ($l^)? $m (`on` $u^):(`off`)? `` $k $n ` ` $v attr-dict", "1 j 2 high <red> on [1] @f 1.0"},
	{"oilist(`nowait` $u | `j` `=` $j | `with` `(` $b `:` type($b) `)`) attr-dict", "with(%arg0 : i32) nowait"},
	{"custom<DynamicIndexList>($c, $k) `\\n` attr-dict", "[1, %arg0]"},
	{"$p (`or` $q^)? (`do` $r^)? $s attr-dict-with-keyword", "^bb1 or ^bb2 do {} {}, {} attributes {k}"},
	{"successors regions attr-dict $c (`:` functional-type($c, $z)^)?", "%arg0 : (i32) -> i32"},
}

func FuzzOpFormat(f *testing.F) {
	for _, seed := range opFormats {
		require.NoError(f, newSample(seed[0], 0).dialect().Check())
		f.Add(seed[0], uint64(0), seed[1])
		f.Add(seed[0], uint64(0x123456789abcdef), seed[1])
	}
	f.Fuzz(checkOpFormat)
}

// checkOpFormat compiles a format, prints an op with it, and parses both that and other
// text. A format may be ambiguous, so only the generic form must read back.
func checkOpFormat(t *testing.T, format string, choices uint64, text string) {
	s := newSample(format, choices)
	d := s.dialect()
	if err := d.Check(); err != nil {
		require.ErrorContains(t, err, "bad declaration of 't.op'")
		return
	}
	c := dialect.NewContext(d, dialect.Unregistered)
	for _, in := range []string{s.generic(), "t.op " + text} {
		module, err := parseOp(t, c, in)
		if err != nil {
			require.ErrorContains(t, err, "error: ")
			continue
		}
		_, _ = parser.Parse(t.Context(), c, "custom", module.String(), parser.Options{})
		generic := asmprinter.String(module, asmprinter.Options{Generic: true})
		again, err := parser.Parse(t.Context(), c, "generic", generic, parser.Options{})
		require.NoError(t, err)
		require.Equal(t, generic, asmprinter.String(again, asmprinter.Options{Generic: true}))
	}
}

var typeFormats = [][2]string{
	{"", `<i32, 1, 2, 3>`},
	{"`<` struct(params) `>`", `<a = i32, c = [1, 2], d = "dark blue", g = <i1>>`},
	{"`<` $a (`b` $b^)? (`[` $c^ `]`):(`none`)? struct($d, $e) `` $f qualified($g) `>`", `<i1 b 2 [3] e = unit "x" !t.box<i1>>`},
}

func FuzzTypeFormat(f *testing.F) {
	for _, seed := range typeFormats {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(checkTypeFormat)
}

func checkTypeFormat(t *testing.T, format, text string) {
	type params struct {
		A types.Type
		B int8              `mlir:"optional"`
		C types.List[int64] `mlir:"optional"`
		D colorCase         `mlir:"optional"`
		E types.Attribute   `mlir:"optional"`
		F string            `mlir:"optional"`
		G boxType           `mlir:"optional"`
	}
	type fuzzedType struct{ types.Interned[params] }
	fuzzed := dialect.TypeDef[fuzzedType, params]{Name: "t.fuzzed", Format: format, Uses: []dialect.Def{&color, &box}}
	d := &dialect.Dialect{Name: "t", Defs: append([]dialect.Def{&fuzzed}, nodes...)}
	if err := d.Check(); err != nil {
		require.ErrorContains(t, err, "bad declaration of 't.fuzzed'")
		return
	}
	c := dialect.NewContext(d)
	full := params{types.I32, 1, types.ListOf[int64](2, 3), 1, attrs.Unit, "x", box.Must(boxParams{Elem: types.I1})}
	for _, in := range []string{types.Sprint(fuzzed.Must(params{A: types.F32})), types.Sprint(fuzzed.Must(full)), "!t.fuzzed" + text} {
		if read, err := parser.ParseType(c, in); err != nil {
			require.ErrorContains(t, err, "error: ")
		} else {
			require.Contains(t, types.Sprint(read), "!t")
		}
	}
}
