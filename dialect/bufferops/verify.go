package bufferops

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/internal/shapes"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func verifyAllocTensor(op AllocTensorOp) error {
	switch t := shapes.Of(op.Result(0)); {
	case op.Copy() == nil && !t.HasRank():
		return fmt.Errorf("expected a ranked tensor or a tensor to copy, found %v", t)
	case op.Copy() == nil:
		return shapes.VerifyDynamicSizes(op.Result(0), op.DynamicSizesRange())
	case op.DynamicSizesRange().Len() > 0:
		return errors.New("expected no sizes, as a copy has those of its source")
	case op.Copy().Type() != t:
		return fmt.Errorf("expected to copy a %v, found %v", t, op.Copy().Type())
	}
	return nil
}

// verifyMaterialize leaves the result to the check of destination style.
func verifyMaterialize(op MaterializeInDestinationOp) error {
	source, dest := shapes.Of(op.Operand(0)), shapes.Of(op.Dest())
	switch isBuffer := types.IsMemRef(dest); {
	case isBuffer && !op.Writable():
		return errors.New("expected 'writable', as the destination is a memref")
	case !isBuffer && (op.Writable() || op.Restrict()):
		return errors.New("expected neither 'restrict' nor 'writable', as the destination is a tensor")
	case source.HasRank() != dest.HasRank() || !types.CompatibleShapes(source, dest):
		return fmt.Errorf("expected %v and %v to have compatible shapes", source, dest)
	}
	return nil
}

func verifySameShape(op *ir.Operation) error {
	if from, to := shapes.Of(op.Operand(0)), shapes.Of(op.Result(0)); from.HasRank() != to.HasRank() || !slices.Equal(from.Shape(), to.Shape()) {
		return fmt.Errorf("expected %v to have the shape of %v", to, from)
	}
	return nil
}

func verifyDealloc(op DeallocOp) error {
	if want, got := op.MemRefsRange().Len(), op.ConditionsRange().Len(); want != got {
		return fmt.Errorf("expected a condition for each of the %d memrefs, found %d", want, got)
	}
	return nil
}

func verifyAttr(op *ir.Operation, attr attrs.Named) error {
	if attr.Name != "bufferization.manual_deallocation" {
		return fmt.Errorf("has the attribute '%s', which the bufferization dialect does not define for ops", attr.Name)
	}
	effects, _ := dialect.EffectsOf(op)
	if !slices.ContainsFunc(effects, func(e dialect.Effect) bool { return e.Kind == dialect.Allocate || e.Kind == dialect.Free }) {
		return fmt.Errorf("neither allocates nor frees, so it cannot have '%s'", attr.Name)
	}
	return nil
}

func verifyArgumentAttr(function *ir.Operation, i int, attr attrs.Named) error {
	var ok bool
	var want string
	switch attr.Name {
	case "bufferization.writable":
		if function.Region(0).IsEmpty() {
			return fmt.Errorf("has no body, so argument #%d cannot have '%s'", i, attr.Name)
		}
		_, ok = dialect.BoolAttr.Decode(attr.Value)
		want = "a boolean"
	case "bufferization.access":
		access, _ := dialect.StringAttr.Decode(attr.Value)
		ok = slices.Contains([]string{"none", "read", "write", "read-write"}, access)
		want = `"none", "read", "write" or "read-write"`
	case "bufferization.buffer_layout":
		_, ok = attr.Value.(types.Layout)
		want = "a memref layout"
	default:
		return fmt.Errorf("has '%s' on argument #%d, which the bufferization dialect does not define for arguments", attr.Name, i)
	}
	if !ok {
		return fmt.Errorf("expected '%s' of argument #%d to be %s, found %v", attr.Name, i, want, attr.Value)
	}
	return nil
}
