package toy

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
)

//go:generate go tool gomlir-gen -doc docs/toy.md
var Dialect = &dialect.Dialect{Name: "toy", Defs: defs, Hooks: dialect.Hooks{dialect.Verify(verifyPush)}}

func verifyPush(op PushOp) error {
	if m, _ := op.Mode(); op.ItemsRange().Len() == 0 {
		return op.Errorf("has nothing to %s", m.String())
	}
	return nil
}

func Manual(b *ir.Builder) ManualOp {
	s := b.Start("toy.manual")
	dialect.Put(s, 0, int32(2))
	return ManualOp{b.Finish(s)}
}

func (o ManualOp) Count() int { return int(dialect.Get[int32](o, 0)) }
