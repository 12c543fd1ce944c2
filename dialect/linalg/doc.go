// Package linalg is the linalg dialect: loop nests over tensors or memrefs, each
// given by a map from its loops to the elements of each operand, and a body.
//
// All but a few of its ops implement [Structured]. An op writes into its outputs
// if they are memrefs, and has a result for each that is a tensor; the builders
// add those results, and the bodies that an op's name implies.
package linalg
