package main

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestReport(t *testing.T) {
	var out strings.Builder
	require.NoError(t, report(t.Context(), &out, "model.mlir"))
	assert.Equal(t, `PARAMETER   TYPE              ELEMENTS
argument 0  tensor<16x3xf32>  48
argument 1  tensor<?x16xf32>  ?
constant    tensor<3xf32>     3
total                         51

OP                     COUNT
stablehlo.constant     2
stablehlo.dot_general  2
builtin.module         1
func.func              1
func.return            1
stablehlo.tanh         1
`, out.String())

	assert.ErrorIs(t, report(t.Context(), &out, "absent.mlir"), fs.ErrNotExist)
}
