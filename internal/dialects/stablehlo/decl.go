package stablehlo

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
)

var defs = slices.Concat([]dialect.Def{
	&tokenDef, &futureDef,
	&directionDef, &compareTypeDef, &precisionDef, &fftTypeDef, &transpositionDef, &distributionDef, &rngAlgorithmDef, &accuracyModeDef, &apiVersionDef,
	&boundsDef, longBounds, &channelDef, &algorithmDef, &accuracyDef, &subAxisDef, &axisRefDef, &meshAxisDef, &meshDef, &meshGroupsDef,
	&dotNumbers.def, &gatherNumbers.def, &scatterNumbers.def, &aliasNumbers.def, &convNumbers.def,
}, elementwiseDefs, movementDefs, structuredDefs, controlDefs, communicationDefs)

var (
	// An op with no effect may still be undefined for some dynamic sizes.
	noEffect   = dialect.NoMemoryEffect
	bodyEffect = dialect.RecursiveMemoryEffects
	returning  = dialect.ImplicitTerminator("stablehlo.return")

	// commuting is not [ir.Commutative], which would let passes reorder operands
	// where the reference does not.
	commuting = ir.NewTrait("stablehlo.Commutative")
)

// signatureFormat ends most formats.
const signatureFormat = " attr-dict `:` functional-type(operands, results)"

// each declares a single value for each name.
func each(c dialect.TypeConstraint, names ...string) (values dialect.Values) {
	for _, name := range names {
		values = append(values, c.Named(name))
	}
	return values
}
