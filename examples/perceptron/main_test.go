package main

import (
	"os"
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
