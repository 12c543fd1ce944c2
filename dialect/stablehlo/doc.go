// Package stablehlo is StableHLO 1.17, the ops in which JAX and others hand
// models to XLA.
//
// Builders work out result types, so only an op that cannot know its own, such
// as [Reshape] or [Convert], is told. A mistake is kept by the [ir.Builder], with
// the operand and dimension at fault, and the Go line.
//
// XLA takes the printed text, or a versioned artifact from package portable.
package stablehlo
