package arith_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func TestAdaptorReadsLooseParts(t *testing.T) {
	c, args := dialect.NewContext(arith.Dialect), new(ir.Region).AddBlock(types.I32, types.I32).ArgumentRange()
	parts, err := ir.NewAdaptor(c, &ir.OperationState{Name: "arith.subi", Operands: args.Slice()})
	require.NoError(t, err)
	assert.Same(t, args.At(1), arith.SubIAdaptor{Adaptor: parts}.RHS())
	assert.False(t, args.At(1).HasUses())

	_, err = ir.NewAdaptor(c, &ir.OperationState{Name: "arith.minus"})
	assert.ErrorContains(t, err, "arith.minus")
}
