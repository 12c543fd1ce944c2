package loops

import (
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/internal/dialects/linalg"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// structured makes a structured op [Tileable].
type structured struct {
	linalg.Structured
	op *ir.Operation
}

func asStructured(op *ir.Operation) Tileable {
	if s, ok := ir.Interface[linalg.Structured](op); ok {
		return structured{s, op}
	}
	return nil
}

// CanSplit keeps the order in which an element is updated, unless that does not matter.
func (s structured) CanSplit(loops []int) bool {
	maps := s.IndexingMaps()
	var repeating []int // the loops that come back to an element
	for loop := range maps[0].NumDims() {
		if slices.ContainsFunc(maps[s.Inputs().Len():], func(m affine.Map) bool {
			return !slices.Contains(slices.Collect(m.Results()), affine.Dim(loop))
		}) {
			repeating = append(repeating, loop)
		}
	}
	for i, v := range s.Destinations().All() {
		for j, other := range s.Inputs().All() {
			if v == other && types.IsMemRef(v.Type()) && maps[j] != maps[s.Inputs().Len()+i] {
				return false // it reads what it has written
			}
		}
	}
	for op := range s.Body().Ops() {
		if !dialect.IsEffectFree(op) {
			return false
		}
	}
	keepsOrder := len(repeating) < 2 || !slices.ContainsFunc(loops, func(loop int) bool {
		return slices.Contains(repeating[1:], loop)
	})
	return keepsOrder || s.onlyAccumulates()
}

func (s structured) onlyAccumulates() bool {
	body := s.Body()
	for i, yielded := range body.Last().OperandRange().All() {
		at, combiner := s.Inputs().Len()+i, yielded.DefiningOp()
		if at >= body.NumArguments() || !combiner.Has(ir.Commutative) || !yielded.HasOneUse() ||
			!body.Argument(at).HasOneUse() || body.Argument(at).FirstUse().Owner() != combiner {
			return false
		}
	}
	return true
}

func (s structured) BuildTile(b *ir.Builder, operands []*ir.Value, offsets []dialect.Mixed) *ir.Operation {
	op, results := b.Clone(s.op, nil), 0
	if b.Err() != nil {
		return op
	}
	for i, v := range operands {
		if op.SetOperand(i, v); i >= s.Inputs().Len() && types.IsTensor(v.Type()) {
			op.Result(results).SetType(v.Type())
			results++
		}
	}
	for _, index := range indicesIn(op) {
		if offset := offsets[index.Dim()]; offset != (dialect.Mixed{}) {
			uses := slices.Collect(index.Result(0).Uses())
			b.At(ir.After(index.Operation), func() {
				sum := arith.AddI(b, index.Result(0), valueOf(b, offset))
				for _, use := range uses {
					use.Set(sum)
				}
			})
		}
	}
	return op
}

// indicesIn returns the ops that read the counters of a structured op.
func indicesIn(op *ir.Operation) (list []linalg.IndexOp) {
	ir.Inspect(op, func(inner *ir.Operation) bool {
		if index, ok := ir.As[linalg.IndexOp](inner); ok {
			list = append(list, index)
		}
		return inner == op || asStructured(inner) == nil
	})
	return list
}
