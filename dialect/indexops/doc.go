// Package indexops is the index dialect: arithmetic on scalars of the index
// type, whose width the target decides.
package indexops
