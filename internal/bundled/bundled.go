// Package bundled tells this module's dialects and passes from a user's, which may
// have the same names.
package bundled

import (
	"cmp"
	"strings"
)

// packages has the bundled dialects, with the name of the package where it differs.
var packages = map[string]string{
	"affine": "affineops", "arith": "", "bufferization": "bufferops", "cf": "", "complex": "complexops", "dlti": "",
	"emitc": "", "func": "funcops", "gpu": "", "index": "indexops", "linalg": "", "llvm": "", "math": "mathops",
	"memref": "", "nvgpu": "", "pdl": "", "quant": "", "scf": "", "stablehlo": "", "tensor": "", "transform": "",
	"chlo": "", "sdy": "",
	"tosa": "", "ub": "", "vector": "",
}

// HasDialect reports whether a bundled dialect has that name.
func HasDialect(name string) bool {
	_, ok := packages[name]
	return ok
}

// Package returns the name of a bundled dialect's package.
func Package(dialect string) string { return cmp.Or(packages[dialect], dialect) }

// Owns reports whether an import path, or a function's full name, is in one of the
// module's dialects or passes.
func Owns(path string) bool {
	rest, ok := strings.CutPrefix(path, "github.com/go-mlir/mlir/")
	if !ok || strings.Contains(rest, "_test") {
		return false
	}
	top, _, _ := strings.Cut(strings.Replace(rest, ".", "/", 1), "/")
	return top != "examples" && top != "tests" && top != "cmd"
}

// Builds reports whether a function, by its full name, is of package ir or of a bundled dialect.
func Builds(function string) bool {
	rest := strings.TrimPrefix(strings.TrimPrefix(function, "github.com/go-mlir/mlir/"), "internal/")
	return Owns(function) && (strings.HasPrefix(rest, "ir.") || strings.HasPrefix(rest, "dialect"))
}
