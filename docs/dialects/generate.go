// Package dialects holds the reference pages of the bundled dialects, and no code.
package dialects

//go:generate go tool gomlir-gen -pages . ../../dialect ../../internal/dialects
