// Package tosa has the Tensor Operator Set Architecture: the operators of neural
// networks, on whole tensors of floats or quantized integers.
//
// The builders of constants, reductions, [Concat] and most elementwise ops work
// out their result types; the others are given them. The ops are read, printed and
// verified, but have no folders or lowerings and do not run.
package tosa
