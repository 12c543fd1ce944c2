package linalg_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/dialect/linalg"
	"github.com/go-mlir/mlir/ir"
)

func TestMapsFollowStrides(t *testing.T) {
	b := ir.NewBuilder(dialect.NewContext(linalg.Dialect), ir.BuilderOptions{})
	var conv linalg.Conv1DNwcWcfOp
	module := builtin.Module(b, func() {
		conv = linalg.Conv1DNwcWcf(b, anyTensor(b, 1, 9, 2), anyTensor(b, 3, 2, 5), anyTensor(b, 1, 4, 5))
	})
	require.NoError(t, b.Err())
	require.NoError(t, ir.Verify(t.Context(), module.Operation))
	assert.Nil(t, conv.Attr("linalg.memoized_indexing_maps"), "verifying changes nothing")

	conv.SetStrides([]int64{2})
	loops, _ := ir.Interface[linalg.Structured](conv.Operation)
	assert.Equal(t, "d1 * 2 + d3", loops.IndexingMaps()[0].Result(1).String())
	assert.Equal(t, linalg.Reduction, loops.Iterators()[3])
	var text strings.Builder
	require.NoError(t, asmprinter.Print(&text, module.Operation, asmprinter.Options{Generic: true}))
	assert.Contains(t, text.String(), "(d0, d1 * 2 + d3, d4)")

	conv.SetStrides([]int64{})
	assert.Contains(t, module.String(), `"linalg.conv_1d_nwc_wcf"`, "an invalid op still prints")
}
