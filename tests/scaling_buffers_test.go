package tests_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/interp"
)

func init() { shapes = append(shapes, bufferShapes...) }

// bufferShapes are the shapes that try bufferization and deallocation.
var bufferShapes = []struct {
	name string
	text func(n int) string
}{
	{"renewed-buffers", func(n int) string {
		return carrying(n/10, "%c$i = memref.alloc() : $M memref.copy %b$i, %c$i : $M to $M", "%c$i", 0)
	}},
	{"rotated-buffers", func(n int) string { return carrying(n/10, "memref.copy %o, %b$i : $M to $M", "%b$i", 1) }},
	{"buffer-predecessors", func(n int) string {
		return leaving(n/10, "$M", "%u$i = memref.alloc() : $M memref.copy %a$i, %u$i : $M to $M", "^end(%u$i : $M)")
	}},
	{"tensor-predecessors", func(n int) string { return leaving(n/10, "$T", readAndWrite, "^end(%u$i : $T)") }},
	{"tensor-loops", func(n int) string { return leaving(n/10, "$T", readAndWrite, "^b$i(%u$i : $T)") }},
	{"tensor-blocks", func(n int) string {
		return buffers("func.func @f(%p: index, %t: $T, %v: i32) -> $T {\n" +
			"%a0 = tensor.insert %v into %t[%p] : $T cf.br ^b0\n" +
			repeat(n/10, "\n", "^b$i: "+strings.ReplaceAll(readAndWrite, "%u$i", "%a$j")+" cf.br ^b$j") +
			fmt.Sprintf("\n^b%d: return %%a%[1]d : $T\n}", n/10))
	}},
}

const readAndWrite = "%e$i = tensor.extract %a$i[%p] : $T %u$i = tensor.insert %e$i into %a$i[%p] : $T"

var buffers = strings.NewReplacer("$M", "memref<2xi32>", "$T", "tensor<2xi32>").Replace

// carrying returns a loop over n buffers, which yields them turned round by some places.
func carrying(n int, body, yielded string, turn int) string {
	all := strings.Fields(repeat(n, " ", yielded))
	return buffers(fmt.Sprintf(`func.func @f(%%again: i1, %%o: $M) {
		%%zero = arith.constant 0 : index %%one = arith.constant 1 : index %%three = arith.constant 3 : index
		%%n = arith.select %%again, %%three, %%zero : index
		%s
		%%r:%d = scf.for %%i = %%zero to %%n step %%one iter_args(%s) -> (%s) {
		%s
		scf.yield %s : %[4]s
		}
		%[7]s
		return }`,
		repeat(n, "\n", "%a$i = memref.alloc() : $M memref.copy %o, %a$i : $M to $M"), n,
		repeat(n, ", ", "%b$i = %a$i"), repeat(n, ", ", "$M"), repeat(n, "\n", body),
		strings.Join(append(all[turn:], all[:turn]...), ", "), repeat(n, "\n", "memref.copy %r#$i, %o : $M to $M")))
}

// leaving returns a chain of n blocks, each of which may go to exit instead of the next.
func leaving(n int, typ, body, exit string) string {
	return buffers(fmt.Sprintf("func.func @f(%%p: index, %%a: %s) -> %[1]s {\ncf.br ^b0(%%a : %[1]s)\n%s\n"+
		"^b%d(%%z: %[1]s): cf.br ^end(%%z : %[1]s)\n^end(%%r: %[1]s): return %%r : %[1]s\n}", typ,
		repeat(n, "\n", "^b$i(%a$i: "+typ+"): "+body+" %k$i = arith.constant $i : index "+
			"%c$i = arith.cmpi eq, %p, %k$i : index cf.cond_br %c$i, "+exit+", ^b$j(%u$i : "+typ+")"), n))
}

// Past some width, a dealloc is split in another way than upstream's.
func TestWideDeallocationKeepsTheMeaning(t *testing.T) {
	for _, shape := range bufferShapes[:3] {
		t.Run(shape.name, func(t *testing.T) {
			// Not through mlirtest, whose check of each rewrite is slow at this size.
			m, err := mlir.Parse(t.Context(), mlir.NewContext(), shape.text(700))
			require.NoError(t, err)
			before := m.Clone(nil)
			require.NoError(t, mlir.Run(t.Context(), m.Operation, "buffer-deallocation-pipeline"))
			report, err := interp.Compare(t.Context(), before, m.Operation, interp.CompareOptions{})
			require.NoError(t, err)
			require.Len(t, report.Checked, 1)
		})
	}
}
