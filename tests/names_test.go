package tests_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
)

const named = `module {
  // above
  func.func @f(%n: index, %arg0: i1, %m: memref<f32>) -> index attributes {url = "a\22//b"} { // after
    %pair:2 = scf.for %i = %n to %n step %n iter_args(%a = %n, %b.$-1 = %n) -> (index, index) {
      scf.yield %b.$-1, %i : index, index // swap
    }
    %lo, %hi = arith.mului_extended %pair#0, %pair#1 : index
    %0 = arith.addi %lo, %hi : index
    scf.if %arg0 {
      %twice = arith.addi %0, %0 : index
    }
    linalg.generic {indexing_maps = [affine_map<() -> ()>], iterator_types = []} outs(%m : memref<f32>) {
    ^bb0(%cell: f32):
      linalg.yield %cell : f32
    }
    cf.br ^first
  ^exit(%result: index):  // pred: ^first
    return %result : index
  ^first:  // pred: ^bb0
    cf.br ^exit(%0 : index)
  }
}`

var bundled = mlir.NewContext()

func parseNamed(t *testing.T, source string) *ir.Operation {
	t.Helper()
	op, err := parser.Parse(t.Context(), bundled, "in", source, parser.Options{KeepNames: true})
	require.NoError(t, err, source)
	return op
}

// printNamed also checks that both forms read back as op.
func printNamed(t *testing.T, op *ir.Operation) (text string) {
	t.Helper()
	for _, generic := range []bool{true, false} {
		text = asmprinter.String(op, asmprinter.Options{KeepNames: true, Generic: generic, LocalScope: true})
		require.True(t, ir.Equivalent(op, parseNamed(t, text)), text)
	}
	return strings.TrimSpace(text)
}

func TestKeptNamesPrintAsWritten(t *testing.T) {
	assert.Equal(t, named, printNamed(t, parseNamed(t, named)))
	assert.Equal(t, named, printNamed(t, parseNamed(t, "\uFEFF"+strings.ReplaceAll(named, "\n", "\r\n")).Clone(nil)))
	numbered := strings.NewReplacer("^first", "^7", "%0", "%9").Replace(named)
	assert.Equal(t, strings.ReplaceAll(named, "^first", "^bb2"), printNamed(t, parseNamed(t, numbered)))
}

func TestEachCommentIsKeptOnce(t *testing.T) {
	source := strings.NewReplacer("    }\n    linalg", "scf.yield } linalg", "// above", "", "// after", "", "// swap", "",
		"// pred: ^first", "", "// pred: ^bb0", "").Replace(named)
	random := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		var text strings.Builder
		count := 0
		for word := range strings.FieldsSeq(source) {
			if text.WriteString(word + " "); random.IntN(4) == 0 {
				fmt.Fprintf(&text, "%s// \"é <%d>\n", []string{"", "\n"}[random.IntN(2)], count)
				count++
			}
		}
		got := printNamed(t, parseNamed(t, text.String()))
		for i := range count {
			require.Equal(t, 1, strings.Count(got, fmt.Sprintf("é <%d>", i)), "comment %d of\n%s\nin\n%s", i, &text, got)
		}
	}
}

func TestClashingNamesReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	names := []string{"", "", "x", "x", "x_0", "x_1", "0", "1", "_0", "arg0", "arg1", "bb1", "bb 1", "bb2", "a b", "é", "-", "x#1", "\n"}
	pick := func() string { return names[random.IntN(len(names))] }
	for range 200 {
		module := parseNamed(t, named)
		for _, op := range slices.Collect(ir.Preorder(module)) {
			if op.NumResults() > 0 {
				op.Clone(nil).MoveTo(ir.After(op))
			}
			op.SetSource(&ir.Source{Comments: []string{pick()}, Trailing: pick()})
			for v := range op.Results() {
				v.SetName(pick())
			}
			if b := op.Block(); b != nil {
				b.SetLabel(pick())
				for v := range b.Arguments() {
					v.SetName(pick())
				}
			}
		}
		printNamed(t, module)
		require.NoError(t, mlir.Run(t.Context(), module, "cse,canonicalize"))
		printNamed(t, module)
	}
}
