package stablehlo

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var creationHooks = dialect.Hooks{
	dialect.Infer(inferConstant),
	dialect.CompatibleResults(storesConstant).For(qualify("constant")...),
	dialect.Verify(verifyIota),
	dialect.Verify(verifyDynamicIota),
	dialect.Verify(verifyRNG),
	dialect.Infer(inferRNG),
	dialect.Verify(verifyRNGBitGenerator),
	dialect.Infer(inferDeviceID).For(qualify("replica_id", "partition_id")...),
	dialect.CompatibleResults(compatible).For(qualify("rng")...),
}

func inferConstant(op ConstantAdaptor) ([]types.Type, error) {
	return []types.Type{op.Value().Type()}, nil
}

// storesConstant reports whether the result of a constant may have the type
// written: a quantized one is given by its stored integers.
func storesConstant(value, written types.Type) bool {
	q, ok := uniformOf(written)
	return ok && types.WithElemOrSelf(written, q.Storage().Type()) == value
}

func verifyIota(op IotaOp) error {
	return checkAxis("'iota_dimension'", op.IotaDimension(), "the result", rankOf(op.Result(0)))
}

func verifyDynamicIota(op DynamicIotaOp) error {
	_, err := givenShape("'output_shape'", op.OutputShape(), op.Result(0).Type())
	return cmp.Or(checkAxis("'iota_dimension'", op.IotaDimension(), "the result", rankOf(op.Result(0))), err)
}

func verifyRNG(op RNGOp) error {
	_, err := givenShape("'shape'", op.Shape(), op.Result(0).Type())
	return err
}

func inferRNG(op RNGAdaptor) ([]types.Type, error) {
	elem := elemOf(op.A())
	if err := checkEqualElem("'b'", op.B().Type(), "'a'", elem); err != nil {
		return nil, err
	}
	if op.RngDistribution() == Normal && !types.IsFloat(elem) {
		return nil, fmt.Errorf("expected 'a' and 'b' to be floats for a normal distribution, found %v", elem)
	}
	list := shapeOf(op.Shape().Type())
	if len(list) != 1 || !list[0].isStatic() {
		return nil, fmt.Errorf("expected 'shape' to be a list of known length, found %v", op.Shape().Type())
	}
	rank := int(list[0].size)
	sizes, err := indexList("'shape'", op.Shape(), "the result", rank)
	if err := cmp.Or(err, checkNoneNegative("'shape'", sizes)); err != nil {
		return nil, err
	}
	if sizes == nil {
		return slices.Repeat(shape{unknownDim}, rank).result(elem)
	}
	return shapeFrom(sizes).result(elem)
}

func verifyRNGBitGenerator(op RNGBitGeneratorOp) error {
	return checkSameShape("'output_state'", op.Result(0).Type(), "'initial_state'", op.InitialState().Type())
}

func inferDeviceID(*ir.Adaptor) ([]types.Type, error) {
	return shape{}.result(types.UnsignedInteger(32))
}
