package dialect_test

import (
	"testing"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

func TestFormatValues(t *testing.T) {
	runExamples(t, map[string]example{
		"functional type": {
			op: def{Operands: values{anyType.Variadic("in")}, Results: values{anyType.Variadic("out")}, Format: "`(` operands `)` attr-dict `:` functional-type(operands, results)"},
			texts: []string{
				"t.op() : () -> ()", "%0:2 = t.op(%arg0, %arg2) {k} : (i32, f32) -> (i1, i8)",
				"t.op(%arg0) : () -> () !! a type for each of the 1 operands",
			},
		},
		"all operands of a fixed type": {
			op:    def{Operands: values{dialect.I32.Variadic("in")}, Format: "operands attr-dict"},
			texts: []string{"t.op", "t.op %arg0, %arg1"},
		},
		"segments": {
			op: def{
				Operands: values{anyType.Optional("a"), dialect.I32.Variadic("b")}, Traits: traits{dialect.OperandSegments},
				Format: "(`a` $a^ `:` type($a))? `[` $b `]` attr-dict",
			},
			texts: []string{
				"t.op[]", "t.op a %arg2 : f32[%arg0, %arg1]",
				`"t.op"(%arg0) <{operandSegmentSizes = array<i32: 0, 1>}> : (i32) -> () => t.op[%arg0]`,
				`"t.op"(%arg0) <{operandSegmentSizes = array<i32: 1, 1>}> : (i32) -> () !! operandSegmentSizes`,
			},
		},
		"variadic of variadic": {
			op: def{Operands: values{anyType.VariadicOfVariadic("v", "sizes")}, Attrs: props{dialect.DenseI32Array.Named("sizes")}, Format: "$v `:` type($v) attr-dict"},
			texts: []string{
				"t.op (%arg0, %arg2), (), (%arg1) : (i32, f32), (), (i32)",
				`"t.op"(%arg0) <{sizes = array<i32: 0, 1>}> : (i32) -> () => t.op (), (%arg0) : (), (i32)`,
				`"t.op"(%arg0) <{sizes = array<i32: 2>}> : (i32) -> () !! sizes`,
				`"t.op"(%arg0) <{sizes = array<i32: 2, -1>}> : (i32) -> () !! sizes`,
			},
		},
		"optional variadic of variadic": {
			op:    def{Operands: values{dialect.I32.VariadicOfVariadic("v", "sizes")}, Attrs: props{dialect.DenseI32Array.Named("sizes")}, Format: "(`on` $v^)? attr-dict"},
			texts: []string{"t.op", "t.op on (%arg0), (%arg1)", "t.op on (), ()"},
		},
		"stripped type": {
			op:    def{Operands: values{dialect.TypeIs[boxType]().Named("b")}, Format: "$b attr-dict `:` type($b)"},
			texts: []string{"t.op %arg4 : <i32>", "t.op %arg4 : !t.box<i32> => t.op %arg4 : <i32>", "t.op %arg4 : !t.token !! expected a t.box"},
		},
		"type without a body": {
			op:    def{Results: values{dialect.TypeIs[tokenType]().Named("r")}, Format: "attr-dict `:` type($r)"},
			texts: []string{"%0 = t.op : !t.token"},
		},
		"index list": {
			op:    def{Operands: values{dialect.I32.Variadic("v")}, Attrs: props{dialect.DenseI64Array.Named("s")}, Format: "`` custom<DynamicIndexList>($v, $s) attr-dict"},
			texts: []string{"t.op[1, %arg0, -2]"},
		},
		"successors": {
			op:    def{Successors: dialect.Successors{{Name: "a"}, {Name: "b", Variadic: true}}, Format: "$a (`or` $b^)? attr-dict"},
			texts: []string{"t.op ^bb1", "t.op ^bb2 or ^bb1, ^bb2"},
		},
		"regions": {
			op:    def{Regions: dialect.Regions{dialect.AnyRegion.Named("a"), dialect.AnyRegion.Variadic("b")}, Format: "(`first` $a^)? (`then` $b^)? attr-dict-with-keyword"},
			texts: []string{"t.op attributes {k}", `t.op first { "u.x"() : () -> () }`, `t.op then { }, { "u.x"() : () -> () }`},
		},
		"implicit terminator": {
			op:    def{Regions: dialect.Regions{dialect.OneBlock.Named("a")}, Traits: traits{dialect.ImplicitTerminator("t.end")}, Format: "regions attr-dict"},
			texts: []string{"t.op { }", `t.op { "t.end"() : () -> () } => t.op { }`, `t.op { "t.end"(%arg0) : (i32) -> () }`},
		},
	})
}

func TestFormatAttributes(t *testing.T) {
	tagged := dialect.Directive("Tagged", func(p *parser.Parser, args []*dialect.Slot) {
		p.Expect(args[0].Text)
		args[2].Attr = attrs.Int(types.I64, p.Int()+args[1].Attr.(attrs.IntegerAttr).Int64())
	}, func(p *asmprinter.Printer, _ *ir.Operation, args []*dialect.Slot) {
		p.Text(args[0].Text + " ")
		p.Int(args[2].Attr.(attrs.IntegerAttr).Int64() - args[1].Attr.(attrs.IntegerAttr).Int64())
	})
	runExamples(t, map[string]example{
		"kinds": {
			op: def{
				Attrs:  props{dialect.I32Attr.Named("n"), dialect.SymbolNameAttr.Named("s"), dialect.DenseI64Array.Named("d"), dialect.TypeAttr.Named("t"), dialect.TypedAttr.Named("v")},
				Format: "$n $s $d $t `=` $v attr-dict",
			},
			texts: []string{`t.op -3 @"a b" [1, 2] f32 = 1 : i8`, "t.op @s !! expected"},
		},
		"defaults": {
			op:    def{Attrs: props{dialect.I64Attr.Default("a", 1), dialect.I64Attr.Default("b", 2)}, Format: "(`a` $a^)? attr-dict"},
			texts: []string{"t.op a 5 {b = 3 : i64}", "t.op a 1 {b = 2} => t.op"},
		},
		"unit and else": {
			op:    def{Attrs: props{dialect.UnitAttr.Optional("u"), dialect.UnitAttr.Optional("v")}, Format: "(`on` $u^):(`off`)? (`no`):(`yes` $v^)? attr-dict"},
			texts: []string{"t.op on yes", "t.op off no", "t.op no !! 'off'"},
		},
		"oilist": {
			op: def{
				Operands: values{anyType.Optional("v")}, Attrs: props{dialect.UnitAttr.Optional("u"), dialect.I64Attr.Default("n", 0)},
				Format: "oilist(`nowait` $u | `n` `=` $n | `with` `(` $v `:` type($v) `)`) attr-dict",
			},
			texts: []string{
				"t.op", "t.op n = 0 => t.op", "t.op with(%arg0 : i32) n = 2 nowait => t.op nowait n = 2 with(%arg0 : i32)",
				"t.op nowait nowait !! given twice",
			},
		},
		"prop-dict": {
			op: def{Attrs: props{dialect.I64Attr.Named("a"), dialect.StringAttr.Optional("b"), dialect.I64Attr.Default("c", 1)}, Format: "$a prop-dict attr-dict"},
			texts: []string{
				"t.op 1", `t.op 1 <{b = "x", c = 2 : i64}> {k}`, `t.op 1 {b = "x"} => t.op 1 <{b = "x"}>`, "t.op 1 <{b = 3}> !! a string", "t.op 1 <3> !! dictionary",
			},
		},
		"enums": {
			op: def{Attrs: props{color.Named("c"), access.Optional("a"), level.Optional("l")}, Format: "$c (`may` `` $a^)? ($l^)? attr-dict"},
			texts: []string{
				"t.op <red>", `t.op <"dark blue"> may<read|exec> high`, "t.op #t.color<red> may<write|read> => t.op <red> may<rw>",
				"t.op <rad> !! 'red'", `"t.op"() <{c = #t.color<red>, l = 7 : i32}> : () -> () !! a case of t.level`,
			},
		},
		"qualified": {
			op:    def{Attrs: props{color.Named("c"), span.Named("s")}, Format: "qualified($c) $s attr-dict"},
			texts: []string{"t.op #t.color<red> <low = 1>"},
		},
		"directive": {
			op:    def{Attrs: props{dialect.I64Attr.Named("low"), dialect.I64Attr.Named("high")}, Format: "$low custom<Tagged>(\"plus\", ref($low), $high) attr-dict"},
			hooks: dialect.Hooks{tagged},
			texts: []string{`"t.op"() <{low = 2, high = 5}> : () -> () => t.op 2 plus 3`},
		},
	})
}
