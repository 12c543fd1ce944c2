// Package stablehlo is the core of dialect/stablehlo: the dialect without the views and builders
// that nothing here needs. The generator presents its exported names there.
package stablehlo

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/quant"
	"github.com/go-mlir/mlir/types"
)

//go:generate go tool gomlir-gen -views ../../../dialect/stablehlo

// Dialect is the stablehlo dialect.
var Dialect = &dialect.Dialect{
	Name: "stablehlo", GivesWay: true,
	Defs:  defs,
	Needs: []*dialect.Dialect{quant.Dialect},
	Hooks: slices.Concat(syntaxHooks, passHooks, basicHooks, structuredHooks, bytecodeHooks),

	VerifyOnBuild: true,
}

// Token returns the type of tokens.
func Token() TokenType { return tokenDef.Must(struct{}{}) }

// Future returns the type of a future of those tensors. It panics if there are
// none, or one is no ranked tensor.
func Future(tensors ...types.Type) FutureType {
	return futureDef.Must(FutureParams{Types: types.ListOf(tensors...)})
}

// Types returns the types of the tensors to come.
func (t FutureType) Types() []types.Type { return t.Params().Types.Slice() }

// Bounds returns the encoding with a bound for each dimension of a tensor, which
// is [types.Dynamic] for one that is static or has no limit.
func Bounds(bounds ...int64) BoundsAttr {
	return boundsDef.Must(BoundsParams{Bounds: types.ListOf(bounds...)})
}

// Bounds returns the bound of each dimension.
func (a BoundsAttr) Bounds() []int64 { return a.Params().Bounds.Slice() }
