package lowering

import (
	"context"

	"github.com/go-mlir/mlir/bufferization/dealloc"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/bufferops"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/dialect/scf"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/types"
)

// BufferizationToMemRefOptions configures [BufferizationToMemRef]. There is nothing to set.
type BufferizationToMemRefOptions struct {
	_ [0]func()
}

// BufferizationToMemRef returns the pass "convert-bufferization-to-memref", which
// turns bufferization.clone into an allocation and a copy, and lowers
// bufferization.dealloc as [dealloc.Lower] does. Any other op of that dialect is
// an error.
func BufferizationToMemRef(BufferizationToMemRefOptions) pass.Pass {
	targets := []*dialect.Dialect{arith.Dialect, funcops.Dialect, memref.Dialect, scf.Dialect}
	return pass.Pass{
		Name: "convert-bufferization-to-memref", Summary: "turn bufferization's clones and deallocations into memref ops",
		Creates: targets,
		Run: func(ctx context.Context, root *ir.Operation) error {
			if err := sweep(ctx, root, targets, bufferRule); err != nil {
				return err
			}
			return dealloc.Lower(dealloc.LowerOptions{}).Run(ctx, root)
		},
	}
}

func bufferRule(op *ir.Operation) rule {
	switch {
	case op.Info().DialectName() != bufferops.Dialect.Name, ir.Is[bufferops.DeallocOp](op):
		return nil
	case ir.Is[bufferops.CloneOp](op):
		return on(lowerClone)
	}
	return func(b *ir.Builder, op *ir.Operation) []*ir.Value {
		b.Fail(op.Errorf("has no form in the memref dialect; bufferize all tensors first"))
		return nil
	}
}

func lowerClone(b *ir.Builder, op bufferops.CloneOp) []*ir.Value {
	var buffer *ir.Value
	switch t := op.Output().Type().(type) {
	case types.MemRefType:
		plain := t.WithLayout(nil)
		if plain != t && !memref.CanCast(plain, t) {
			b.Fail(op.Errorf("cannot be lowered: a new buffer cannot have the layout of %v", t))
			return nil
		}
		var sizes []*ir.Value
		for dim, n := range t.Shape() {
			if n == types.Dynamic {
				sizes = append(sizes, dialect.OrFold(b, memref.Dim(b, op.Input(), index(b, int64(dim)))))
			}
		}
		if buffer = memref.Alloc(b, plain, sizes, nil); plain != t {
			buffer = memref.Cast(b, t, buffer)
		}
	case types.UnrankedMemRefType:
		buffer = allocUnranked(b, t, op.Input())
	}
	memref.Copy(b, op.Input(), buffer)
	return []*ir.Value{buffer}
}

// allocUnranked allocates a flat buffer, and gives it the shape of like.
func allocUnranked(b *ir.Builder, t types.UnrankedMemRefType, like *ir.Value) *ir.Value {
	flat := []int64{types.Dynamic}
	zero, one, rank := index(b, 0), index(b, 1), memref.Rank(b, like)
	shape := memref.Alloca(b, types.MemRef(flat, types.Index), []*ir.Value{rank}, nil)
	_, count := buildNest(b, []span{{zero, rank, one}}, []*ir.Value{one}, func(dim, product []*ir.Value) []*ir.Value {
		size := memref.Dim(b, like, dim[0])
		memref.Store(b, size, shape, dim)
		return []*ir.Value{arith.MulI(b, product[0], size)}
	})
	return memref.Reshape(b, t, memref.Alloc(b, types.MemRef(flat, t.Elem()).WithMemorySpace(t.MemorySpace()), count, nil), shape)
}
