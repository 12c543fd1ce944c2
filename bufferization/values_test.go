package bufferization_test

import (
	"fmt"
	"github.com/go-mlir/mlir/interp"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/bufferization"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/mlirtest"
	"github.com/go-mlir/mlir/types"
)

var shared = mlir.NewContext()

func parse(t *testing.T, source string) *ir.Operation {
	t.Helper()
	m, err := mlir.Parse(t.Context(), shared, source)
	require.NoError(t, err, source)
	return m.Operation
}

func optionsFor(seed uint64) bufferization.Options {
	return bufferization.Options{
		FunctionBoundaries: seed%4 != 0, AllowLoopAllocs: true, Heuristic: bufferization.Heuristic(seed % 3),
		BoundaryLayout: bufferization.Layout(seed / 4 % 3), CopyBeforeWrite: seed%23 == 0,
	}
}

func TestProgramsKeepTheirValues(t *testing.T) {
	for seed := range uint64(1000) {
		m := parse(t, randomProgram(seed))
		_, err := run(t, m)
		require.NoError(t, err)

		// Half the programs are first converted in part.
		runs := []bufferization.Options{optionsFor(seed)}
		if random := rand.New(rand.NewPCG(seed, 6)); seed%2 == 1 {
			partial := optionsFor(seed)
			partial.FunctionBoundaries = false
			for _, name := range []string{"arith", "linalg", "scf", "bufferization", "tensor.insert", "tensor.extract_slice", "tensor.insert_slice", "linalg.add"} {
				if random.IntN(3) == 0 {
					partial.Filter.Deny(ir.Named(name))
				}
			}
			runs = append([]bufferization.Options{partial}, runs...)
		}
		if err := keepsValues(t, m.Clone(nil), runs); err != nil {
			small, err := mlirtest.Shrink(t.Context(), m, func(m *ir.Operation) bool { return keepsValues(t, m, runs) != nil })
			require.NoError(t, err)
			t.Fatalf("seed %d:\n%v\n%v", seed, small, keepsValues(t, small.Clone(nil), runs))
		}
	}
}

// run returns all that main prints and returns.
func run(t *testing.T, m *ir.Operation) (string, error) {
	t.Helper()
	var out strings.Builder
	p, err := interp.Compile(m, interp.Options{Output: &out})
	require.NoError(t, err)
	results, err := p.Call(t.Context(), "main")
	return fmt.Sprint(out.String(), results), err
}

func keepsValues(t *testing.T, m *ir.Operation, runs []bufferization.Options) error {
	t.Helper()
	want, undefined := run(t, m)
	if undefined != nil {
		return nil // the shrinker has gone too far
	}
	for i, options := range runs {
		_, err := bufferization.OneShot(t.Context(), m, options)
		if err == nil {
			err = ir.Verify(t.Context(), m)
		}
		var got string
		if err == nil {
			got, err = run(t, m)
		}
		if err == nil && got != want {
			err = fmt.Errorf("got %v, want %v", got, want)
		}
		if err != nil {
			return fmt.Errorf("run %d: %w, in\n%v", i, err, m)
		}
	}
	return nil
}

func TestAnalysisAgreesWithThePlainRule(t *testing.T) {
	for seed := range uint64(400) {
		m := parse(t, randomProgram(seed))
		fast, err := bufferization.Analyze(t.Context(), m, optionsFor(seed))
		require.NoError(t, err)
		plain, err := bufferization.AnalyzePlainly(t.Context(), m, optionsFor(seed))
		require.NoError(t, err)
		for op := range ir.Preorder(m) {
			for use := range op.OpOperands() {
				if types.IsTensor(use.Get().Type()) && plain.InPlace(use) != fast.InPlace(use) {
					t.Fatalf("seed %d: operand #%d of the op at %v: in place is %v, want %v\n%v", seed, use.Index(), op.Loc(), fast.InPlace(use), plain.InPlace(use), m)
				}
			}
		}
	}
}
