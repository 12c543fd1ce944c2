// Package advice says what to do about a dialect or a pass that a program lacks.
package advice

import (
	"slices"
	"strings"

	"github.com/go-mlir/mlir/internal/bundled"
)

// Bundled says how to load a bundled dialect, or returns "" for any other.
func Bundled(name string) string {
	if !bundled.HasDialect(name) {
		return ""
	}
	return "add " + bundled.Package(name) + ".Dialect to the context, or use mlir.NewContext"
}

// ToGeneric says how to get the generic form of a file that uses a dialect.
func ToGeneric(name string) string {
	if slices.Contains([]string{"stablehlo", "chlo", "mhlo", "sdy", "vhlo", "tpu", "mosaic_gpu"}, name) {
		return "in JAX, write the module with 'operation.get_asm(print_generic_op_form=True)'"
	}
	return "convert the file with 'mlir-opt --mlir-print-op-generic', or with that flag of the tool that has " +
		"the dialect; or " + Load
}

// Load says how to load a dialect at run time.
const Load = "load the dialect: run 'llvm-tblgen --dump-json -I INCLUDE Ops.td -o ops.json', and pass " +
	"--load-dialect=ops.json"

// Pass names the one of ours that does the work of an upstream pass, or returns "".
func Pass(name string) string {
	if strings.HasSuffix(name, "-to-llvm") {
		return "convert-to-llvm"
	}
	return ""
}
