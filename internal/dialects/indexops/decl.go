package indexops

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
)

// A Predicate is how [Cmp] compares.
type Predicate uint8

// The predicates: S is signed, and U unsigned.
const (
	EQ Predicate = iota
	NE
	SLT
	SLE
	SGT
	SGE
	ULT
	ULE
	UGT
	UGE
)

var (
	predicate = dialect.EnumDef[Predicate]{
		Name: "index.cmp_predicate", Summary: "How indices are compared", Format: "$value",
		Cases: map[Predicate]string{EQ: "eq", NE: "ne", SLT: "slt", SLE: "sle", SGT: "sgt", SGE: "sge", ULT: "ult", ULE: "ule", UGT: "ugt", UGE: "uge"},
	}
	pair   = dialect.Values{dialect.Index.Named("lhs"), dialect.Index.Named("rhs")}
	result = dialect.Values{dialect.Index.Named("result")}
	flag   = dialect.Values{dialect.I1.Named("result")}

	pure, commutes, mayTrap = dialect.Pure, ir.Commutative, dialect.NoMemoryEffect
)

//go:noinline
func binary(name, goName, summary string, traits ...dialect.Trait) *dialect.OpDef {
	return &dialect.OpDef{
		Name: "index." + name, GoName: goName, Summary: summary, Operands: pair, Results: result, Traits: traits,
		Format: "$lhs `,` $rhs attr-dict",
	}
}

func cast(name, goName, summary string) *dialect.OpDef {
	integer := dialect.OneOf(dialect.AnyInteger, dialect.Index)
	return &dialect.OpDef{
		Name: "index." + name, GoName: goName, Summary: summary, Traits: dialect.Traits{pure},
		Operands: dialect.Values{integer.Named("input")}, Results: dialect.Values{integer.Named("output")},
		Format: "$input attr-dict `:` type($input) `to` type($output)",
	}
}

var defs = []dialect.Def{
	&predicate,
	binary("add", "", "The sum of two indices", pure, commutes),
	binary("sub", "", "The difference of two indices", pure),
	binary("mul", "", "The product of two indices", pure, commutes),
	binary("divs", "DivS", "Signed division, rounded towards zero", mayTrap),
	binary("divu", "DivU", "Unsigned division, rounded down", mayTrap),
	binary("ceildivs", "CeilDivS", "Signed division, rounded up", mayTrap),
	binary("ceildivu", "CeilDivU", "Unsigned division, rounded up", mayTrap),
	binary("floordivs", "FloorDivS", "Signed division, rounded down", mayTrap),
	binary("rems", "RemS", "The remainder of signed division", mayTrap),
	binary("remu", "RemU", "The remainder of unsigned division", mayTrap),
	binary("maxs", "MaxS", "The greater of two signed indices", pure, commutes),
	binary("maxu", "MaxU", "The greater of two unsigned indices", pure, commutes),
	binary("mins", "MinS", "The lesser of two signed indices", pure, commutes),
	binary("minu", "MinU", "The lesser of two unsigned indices", pure, commutes),
	binary("shl", "ShL", "A shift to the left", pure),
	binary("shrs", "ShRS", "A shift to the right that copies the sign", pure),
	binary("shru", "ShRU", "A shift to the right that brings in zeros", pure),
	binary("and", "", "The bits set in both indices", pure, commutes),
	binary("or", "", "The bits set in either index", pure, commutes),
	binary("xor", "XOr", "The bits in which two indices differ", pure, commutes),
	cast("casts", "CastS", "Converts between index and a signed integer"),
	cast("castu", "CastU", "Converts between index and an unsigned integer"),
	&dialect.OpDef{
		Name: "index.cmp", Summary: "Compares two indices", Operands: pair, Results: flag, Traits: dialect.Traits{pure},
		Attrs: dialect.Attrs{predicate.Named("pred")}, Format: "`` $pred `(` $lhs `,` $rhs `)` attr-dict",
	},
	&dialect.OpDef{
		Name: "index.sizeof", GoName: "SizeOf", Summary: "The number of bits in an index on the target",
		Results: result, Traits: dialect.Traits{pure}, Format: "attr-dict",
	},
	&dialect.OpDef{
		Name: "index.constant", Summary: "An index", Results: result, Traits: dialect.Traits{pure, dialect.ConstantLike},
		Attrs: dialect.Attrs{dialect.IndexAttr.Named("value")}, Format: "attr-dict $value",
	},
	&dialect.OpDef{
		Name: "index.bool.constant", Summary: "True or false", Results: flag, Traits: dialect.Traits{pure, dialect.ConstantLike},
		Attrs: dialect.Attrs{dialect.BoolAttr.Named("value")}, Format: "attr-dict $value",
	},
}
