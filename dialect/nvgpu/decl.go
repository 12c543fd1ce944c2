package nvgpu

import (
	"errors"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/types"
)

var defs = []dialect.Def{&descriptor, &swizzle, &l2Promo, &oob, &interleave}

// TensorMapDescriptorType is a description of a tile for bulk copies.
type TensorMapDescriptorType struct {
	types.Interned[TensorMapDescriptorParams]
}

// TensorMapDescriptorParams are the parameters of [TensorMapDescriptorType].
type TensorMapDescriptorParams struct {
	_          struct{}
	Tensor     types.MemRefType
	Swizzle    Swizzle
	L2Promo    L2Promo `mlir:"name=l2promo"`
	OOB        OOB     `mlir:"name=oob"`
	Interleave Interleave
}

var descriptor = dialect.TypeDef[TensorMapDescriptorType, TensorMapDescriptorParams]{
	Name:    "nvgpu.tensormap.descriptor",
	Summary: "A description of a tile for bulk copies",
	Format:  "`<` struct(params) `>`",
	Uses:    []dialect.Def{&swizzle, &l2Promo, &oob, &interleave},
	Verify: func(p TensorMapDescriptorParams) error {
		switch {
		case p.Tensor == (types.MemRefType{}):
			return errors.New("expected a memref for the tile")
		case p.Swizzle > Swizzle128B || p.L2Promo > L2Promo256B || p.OOB > OOBNaN || p.Interleave > Interleave32B:
			return errors.New("expected a declared case for each of swizzle, l2promo, oob and interleave")
		}
		return nil
	},
}

// Swizzle is how a tile is permuted in shared memory.
type Swizzle uint32

// The cases of [Swizzle].
const (
	SwizzleNone Swizzle = iota
	Swizzle32B
	Swizzle64B
	Swizzle128B
)

var swizzle = dialect.EnumDef[Swizzle]{
	Name:    "nvgpu.swizzle",
	Summary: "How a tile is permuted in shared memory",
	Format:  "$value",
	Cases:   map[Swizzle]string{SwizzleNone: "none", Swizzle32B: "swizzle_32b", Swizzle64B: "swizzle_64b", Swizzle128B: "swizzle_128b"},
}

// L2Promo is how much is fetched into the L2 cache at once.
type L2Promo uint32

// The cases of [L2Promo].
const (
	L2PromoNone L2Promo = iota
	L2Promo64B
	L2Promo128B
	L2Promo256B
)

var l2Promo = dialect.EnumDef[L2Promo]{
	Name:    "nvgpu.l2promo",
	Summary: "How much is fetched into the L2 cache at once",
	Format:  "$value",
	Cases:   map[L2Promo]string{L2PromoNone: "none", L2Promo64B: "l2promo_64b", L2Promo128B: "l2promo_128b", L2Promo256B: "l2promo_256b"},
}

// OOB is what a read out of bounds gives.
type OOB uint32

// The cases of [OOB].
const (
	OOBZero OOB = iota
	OOBNaN
)

var oob = dialect.EnumDef[OOB]{
	Name:    "nvgpu.oob",
	Summary: "What a read out of bounds gives",
	Format:  "$value",
	Cases:   map[OOB]string{OOBZero: "zero", OOBNaN: "nan"},
}

// Interleave is the size of interleaved groups of elements.
type Interleave uint32

// The cases of [Interleave].
const (
	InterleaveNone Interleave = iota
	Interleave16B
	Interleave32B
)

var interleave = dialect.EnumDef[Interleave]{
	Name:    "nvgpu.interleave",
	Summary: "The size of interleaved groups of elements",
	Format:  "$value",
	Cases:   map[Interleave]string{InterleaveNone: "none", Interleave16B: "interleave_16b", Interleave32B: "interleave_32b"},
}
