package bufferization_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/bufferization"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// branchingProgram returns a function of many blocks, in a random order in the text.
func branchingProgram(seed uint64) string {
	w := writer{Rand: rand.New(rand.NewPCG(seed, 7)), functions: new([]string), names: new(int), depth: 1}
	t := tensorOf(8)
	var blocks []string
	// part writes blocks that lead from one label to another, and that see the tensors in scope.
	var part func(from, to string, scope []string, size int)
	part = func(from, to string, scope []string, size int) {
		arg, x, y := w.name(), "^"+w.name()[1:], "^"+w.name()[1:]
		w.text, w.tensors = new(strings.Builder), map[int][]string{8: append(scope[:len(scope):len(scope)], arg)}
		w.steps(w.IntN(2))
		end, kind := fmt.Sprintf("cf.br %s(%s : %s)", x, w.pick(8), t), w.IntN(4)
		if size == 0 {
			end = strings.Replace(end, x, to, 1)
		} else if kind > 0 {
			end = fmt.Sprintf("cf.cond_br %s, %s(%s : %s), %s(%s : %[4]s)", w.flag(), x, w.pick(8), t, y, w.pick(8))
		}
		blocks, scope = append(blocks, fmt.Sprintf("%s(%s: %s):\n%s%s", from, arg, t, w.text, end)), w.tensors[8]
		if size == 0 {
			return
		}
		some := w.IntN(size)
		if kind == 0 { // in sequence
			part(x, y, scope, some)
		} else { // a choice, a loop, or a part that may be skipped
			part(x, []string{to, from, y}[kind-1], scope, some)
		}
		part(y, to, scope, size-1-some)
	}
	part("^first", "^last", []string{"%t"}, 9)
	w.Shuffle(len(blocks), func(i, j int) { blocks[i], blocks[j] = blocks[j], blocks[i] })
	return fmt.Sprintf("%s\nfunc.func @main(%%t: %s) -> %[2]s {\ncf.br ^first(%%t : %[2]s)\n%[3]s\n"+
		"^last(%%r: %[2]s): return %%r : %[2]s\n}", strings.Join(*w.functions, "\n"), t, strings.Join(blocks, "\n"))
}

func TestManyBlocksAgreeWithThePlainRule(t *testing.T) {
	for seed := range uint64(500) {
		m := parse(t, branchingProgram(seed))
		options := bufferization.Options{
			FunctionBoundaries: true, AllowLoopAllocs: true, Heuristic: bufferization.Heuristic(seed % 3),
		}
		fast, err := bufferization.Analyze(t.Context(), m, options)
		require.NoError(t, err)
		plain, err := bufferization.AnalyzePlainly(t.Context(), m, options)
		require.NoError(t, err)
		for op := range ir.Preorder(m) {
			for use := range op.OpOperands() {
				if types.IsTensor(use.Get().Type()) && plain.InPlace(use) != fast.InPlace(use) {
					t.Fatalf("seed %d: operand #%d of the op at %v: in place is %v, want %v\n%v",
						seed, use.Index(), op.Loc(), fast.InPlace(use), plain.InPlace(use), branchingProgram(seed))
				}
			}
		}
	}
}
