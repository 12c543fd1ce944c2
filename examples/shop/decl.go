package shop

import (
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

var defs = []dialect.Def{
	&cartTypeDef,
	&payKindEnum,
	&payDef,
	&stackDef,
	&totalDef,
	&wrapDef,
}

// CartType is !shop.cart.
type CartType struct{ types.Interned[CartParams] }

// CartParams are the parameters of a [CartType].
type CartParams struct {
	Item   types.Type      `mlir:"name=item"`
	Wheels types.Attribute `mlir:"name=wheels,optional,syntax=wheels"` // nil for the default, 4 : i64
}

var cartTypeDef = dialect.TypeDef[CartType, CartParams]{
	Name:    "shop.cart",
	Summary: "a cart",
	Format:  "`<` $item (`,` $wheels^)? `>`",
	Uses: []dialect.Def{dialect.ParamSyntax("wheels", func(p *parser.Parser) types.Attribute {
		a := attrs.Int(types.I64, p.Int())
		if a == attrs.Int(types.I64, 4) {
			return nil
		}
		return a
	}, func(p *types.Printer, a types.Attribute) {
		if a != nil {
			p.AttributeWithoutType(a)
		}
	})},
}

// TODO: declare !shop.coupon; until then it is opaque, if the dialect is Partial: its syntax is C++

// PayKind is an enum.
type PayKind uint32

// The cases of [PayKind].
const (
	PayKindCash PayKind = 0
	PayKindCard PayKind = 1
)

var payKindEnum = dialect.EnumDef[PayKind]{
	Name:    "shop.pay",
	Summary: "pay",
	Format:  "`<` $value `>`",
	Cases: map[PayKind]string{
		PayKindCash: "cash",
		PayKindCard: "card",
	},
}

// TODO: implement Audited
var payDef = dialect.OpDef{
	Name:     "shop.pay",
	Operands: dialect.Values{dialect.I32.Named("sum")},
	Attrs:    dialect.Attrs{payKindEnum.Kind().Default("by", PayKindCash)},
	Traits:   dialect.Traits{dialect.Effects(dialect.Write)},
	Format:   "$sum (`by` $by^)? attr-dict",
}

// TODO: constrain 'row' to Row
// TODO: constrain 'sizes' to Sizes
// TODO: constrain 'scalable' to Flags
// TODO: constrain 'out' to Row
// TODO: once its traits, kinds and directives are there, add Format: "$row
// custom<DynamicIndexList>($at, $sizes, $scalable) attr-dict `:` type($row)"
var stackDef = dialect.OpDef{
	Name:     "shop.stack",
	Operands: dialect.Values{dialect.AnyType.Named("row"), dialect.Index.Variadic("at")},
	Attrs:    dialect.Attrs{dialect.DenseI64Array.Named("sizes"), dialect.DenseBoolArray.Named("scalable")},
	Results:  dialect.Values{dialect.AnyType.Named("out")},
	Traits:   dialect.Traits{dialect.AllTypesMatch("row", "out")},
}

// TODO: constrain 'times' to Count
var totalDef = dialect.OpDef{
	Name:     "shop.total",
	Operands: dialect.Values{dialect.TypeIs[CartType]().Named("cart")},
	Attrs:    dialect.Attrs{dialect.IntegerAttr[int64](types.I32).Default("times", 1)},
	Results:  dialect.Values{dialect.I32.Named("sum")},
	Traits:   dialect.Traits{dialect.NoMemoryEffect},
	Format:   "$cart (`times` $times^)? attr-dict `:` type($cart)",
}

// TODO: constrain 'layers' to Count
// TODO: once its traits, kinds and directives are there, add Format: "custom<Ribbon>($layers) attr-dict"
var wrapDef = dialect.OpDef{
	Name:  "shop.wrap",
	Attrs: dialect.Attrs{dialect.IntegerAttr[int64](types.I32).Named("layers")},
}
