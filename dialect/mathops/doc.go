// Package mathops is the math dialect: the functions of a maths library, on
// scalars and on each element of vectors and tensors.
package mathops
