package dialect_test

import (
	"context"
	"errors"
	"fmt"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// A small dialect needs no generator: hooks bind by name.
func Example() {
	roll := &dialect.OpDef{
		Name:    "dice.roll",
		Attrs:   dialect.Attrs{dialect.I64Attr.Default("sides", 6)},
		Results: dialect.Values{dialect.I32.Named("pips").Hinted("pips")},
		Format:  "(`sides` $sides^)? attr-dict",
	}
	verify := dialect.Verify(func(op *ir.Operation) error {
		if dialect.Get[int64](op, 0) < 2 {
			return errors.New("needs two sides or more")
		}
		return nil
	})
	c := dialect.NewContext(&dialect.Dialect{Name: "dice", Defs: []dialect.Def{roll}, Hooks: dialect.Hooks{verify.For("dice.roll")}})

	fmt.Println(parser.Parse(context.Background(), c, "game.mlir", "%0 = dice.roll sides 20", parser.Options{}))
	// Output:
	// module {
	//   %pips = dice.roll sides 20
	// } <nil>
}

func ExampleTypeDef() {
	type Params struct {
		Elem  types.Type
		Depth int `mlir:"optional"`
	}
	type QueueType struct{ types.Interned[Params] }
	queue := dialect.TypeDef[QueueType, Params]{Name: "toy.queue", Format: "`<` $elem (`depth` $depth^)? `>`"}

	q := queue.Must(Params{Elem: types.I32})
	fmt.Println(q, queue.Must(Params{Elem: q, Depth: 4}), q == queue.Must(q.Params()))
	// Output: !toy.queue<i32> !toy.queue<!toy.queue<i32> depth 4> true
}

func ExampleEnumDef() {
	type Access uint8
	const Read, Write Access = 1, 2
	access := dialect.EnumDef[Access]{Name: "toy.access", Separator: ", ", Cases: map[Access]string{Read: "read", Write: "write"}}

	fmt.Println(access.Attr(Read | Write))
	// Output: #toy.access<read, write>
}

func ExampleDialect_Check() {
	d := &dialect.Dialect{Name: "toy", Defs: []dialect.Def{&dialect.OpDef{
		Name:     "toy.drop",
		Operands: dialect.Values{dialect.AnyType.Named("value")},
		Format:   "$value attr-dict",
	}}}
	fmt.Println(d.Check())
	// Output: bad declaration of 'toy.drop': its format gives no way to know the type of operand 'value'; add type($value)
}
