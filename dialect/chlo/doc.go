// Package chlo has the ops that JAX writes beside StableHLO's: special functions
// such as [Erf], [TopK], and arithmetic that broadcasts its operands.
//
// Builders work out result types. The ops run as they are, and the pass
// "chlo-legalize-to-stablehlo" spells them out in StableHLO.
package chlo
