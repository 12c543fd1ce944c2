package main

import (
	"github.com/go-mlir/mlir/interp"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/ir"
)

func TestPerceptron(t *testing.T) {
	m, err := perceptron()
	require.NoError(t, err)
	require.NoError(t, ir.Verify(t.Context(), m.Operation))
	want, err := os.ReadFile("perceptron.mlir")
	require.NoError(t, err)
	assert.Equal(t, string(want), m.String()+"\n")
}

func TestProbabilities(t *testing.T) {
	m, err := perceptron()
	require.NoError(t, err)
	p, err := interp.Compile(m.Operation, interp.Options{})
	require.NoError(t, err)
	numbers := func(n int) []float32 {
		list := make([]float32, n)
		for i := range list {
			list[i] = float32(math.Sin(float64(n + 3*i)))
		}
		return list
	}
	x, w1, b1, w2, b2 := numbers(batch*features), numbers(features*hidden), numbers(hidden), numbers(hidden*classes),
		numbers(classes)
	out, err := p.Call(t.Context(), "main", x, w1, b1, w2, b2)
	require.NoError(t, err)
	got, err := interp.Elements[float64](out[0])
	require.NoError(t, err)

	layer := func(in, weights, bias []float32) []float32 {
		out := slices.Clone(bias)
		for i, w := range weights {
			out[i%len(out)] += in[i/len(out)] * w
		}
		return out
	}
	for row := range batch {
		h := layer(x[row*features:], w1, b1)
		for i := range h {
			h[i] = max(h[i], 0)
		}
		scores, total := layer(h, w2, b2), 0.0
		for _, score := range scores {
			total += math.Exp(float64(score))
		}
		for class, score := range scores {
			assert.InDelta(t, math.Exp(float64(score))/total, got[row*classes+class], 1e-6)
		}
	}
}
