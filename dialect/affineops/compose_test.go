package affineops_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/affineops"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/ir"
)

func TestComposeInLoop(t *testing.T) {
	b := ir.NewBuilder(dialect.NewContext(affineops.Dialect), ir.BuilderOptions{})
	d0, one := affine.Dim(0), affine.Constant(1)
	var loop affineops.ForOp
	module := builtin.Module(b, func() {
		loop = affineops.For(b, affineops.ConstantBound(2), affineops.ConstantBound(9), 3, nil, func(args []*ir.Value) {
			i := dialect.Mixed{Value: args[0]}
			next := affineops.Compose(b, affine.MapOf(1, 0, d0.Add(one)), []dialect.Mixed{i})
			assert.Equal(t, i, affineops.Compose(b, affine.MapOf(1, 0, d0.Sub(one)), []dialect.Mixed{next}))
			assert.True(t, affineops.IsValidDim(next.Value))
			assert.False(t, affineops.IsValidSymbol(next.Value))

			both := affine.MapOf(1, 0, d0, one)
			assert.Equal(t, dialect.Mixed{Int: 1}, affineops.ComposeMin(b, both, []dialect.Mixed{{Int: 5}}))
			assert.Equal(t, dialect.Mixed{Int: 5}, affineops.ComposeMax(b, both, []dialect.Mixed{{Int: 5}}))
		})
	})
	require.NoError(t, b.Err())
	require.NoError(t, ir.Verify(t.Context(), module.Operation))
	trips, _ := loop.TripCount()
	assert.EqualValues(t, 3, trips)
	assert.Equal(t, 2, loop.Body().NumOps(), "only the first sum and the yield remain")
}
