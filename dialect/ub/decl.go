package ub

import (
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// PoisonAttr is #ub.poison: the constant value of a [Poison].
type PoisonAttr struct{ attrs.Interned[struct{}] }

// IsPoison marks the attributes that stand for poison. Other dialects' may have it too.
func (PoisonAttr) IsPoison() {}

// IsPoison reports whether a is an attribute that stands for poison.
func IsPoison(a types.Attribute) bool {
	_, ok := a.(interface{ IsPoison() })
	return ok
}

var poison = dialect.AttrDef[PoisonAttr, struct{}]{Name: "ub.poison", Summary: "A value that is poison throughout"}

// Poisoned is the one [PoisonAttr].
var Poisoned = poison.Must(struct{}{})

var defs = []dialect.Def{
	&poison,
	&dialect.OpDef{
		Name:    "ub.poison",
		Summary: "A value whose use is undefined behaviour",
		Results: dialect.Values{dialect.AnyType.Named("result")},
		Attrs:   dialect.Attrs{dialect.AnyAttr.Where("that stands for poison", IsPoison).Default("value", Poisoned)},
		Traits:  dialect.Traits{dialect.Pure, dialect.ConstantLike},
		Format:  "attr-dict (`<` $value^ `>`)? `:` type($result)",
	},
	&dialect.OpDef{
		Name:    "ub.unreachable",
		Summary: "Ends a block that control never gets to the end of",
		Traits:  dialect.Traits{ir.Terminator},
		Format:  "attr-dict",
	},
}
