package vector

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// fixPosition makes static the indices that are constants within shape. They are op's last operands.
func fixPosition(op *ir.Operation, position []dialect.Mixed, constants []types.Attribute, shape []int64) (changed bool) {
	for i, m := range position {
		if m.Value == nil {
			continue
		}
		if n, ok := constants[0].(attrs.IntegerAttr); ok && n.Int64() >= Poison && n.Int64() < shape[i] {
			position[i], changed = dialect.Mixed{Int: n.Int64()}, true
		}
		constants = constants[1:]
	}
	if changed {
		setPosition(op, position)
	}
	return changed
}

func setPosition(op *ir.Operation, position []dialect.Mixed) {
	static, dynamic := dialect.SplitMixed(position)
	group := 1
	if ir.Is[InsertOp](op) {
		group = 2
	}
	op.SetOperandGroup(group, dynamic...)
	dialect.Set(op, 0, static)
}

// extractFrom points op at the same elements in another value.
func extractFrom(op ExtractOp, source *ir.Value, position []dialect.Mixed) dialect.Folded {
	if source.Type() == op.Result(0).Type() {
		return dialect.Folded{Value: source}
	}
	if !isVector(source) || source == op.Operand(0) {
		return nothing
	}
	setPosition(op.Operation, position)
	return readFrom(op.Operation, source)
}

func foldExtract(op ExtractOp, constants []types.Attribute) dialect.Folded {
	source := op.Operand(0)
	if keepsType(op.Operation) {
		return toSource(op.Operation)
	}
	changed := fixPosition(op.Operation, op.Position(), constants[1:], shapeOf(source))
	position := op.StaticPosition()
	if slices.Contains(position, Poison) {
		return poisoned
	}
	if f := foldUniform(op.Operation, constants[0]); f.Replaces() {
		return f
	}
	if dense, ok := constants[0].(attrs.DenseElementsAttr); ok && isKnown(position) {
		first := linear(position, shapeOf(source))
		return tabulate(op.Result(0), func(i int64) types.Attribute { return dense.At(int(first + i)) })
	}
	f := nothing
	if isVector(op.Result(0)) == (len(position) < len(shapeOf(source))) { // not a scalar written as a vector
		if f = extractOfRepeated(op); !f.Replaces() && !f.InPlace && isKnown(position) {
			f = extractOfProducer(op, position)
		}
	}
	f.InPlace = f.InPlace || changed && !f.Replaces()
	return f
}

func extractOfRepeated(op ExtractOp) dialect.Folded {
	input := repeated(op.Operand(0))
	if input == nil {
		return nothing
	}
	dims, part, position := dimsOf(input), dimsOf(op.Result(0)), op.Position()
	if !endsWith(dims, part) {
		return nothing
	}
	position = position[len(position)-(len(dims)-len(part)):]
	for i := range position {
		if dims[i] == unit {
			position[i] = dialect.Mixed{}
		}
	}
	return extractFrom(op, input, position)
}

// extractOfProducer follows a static position back through the op that made the source.
func extractOfProducer(op ExtractOp, position []int64) dialect.Folded {
	source, part, n := op.Operand(0), dimsOf(op.Result(0)), len(position)
	switch inner := source.DefiningOp(); {
	case ir.Is[ExtractOp](inner):
		if outer := (ExtractOp{inner}).StaticPosition(); isKnown(outer) && len(outer)+n+len(part) == len(shapeOf(inner.Operand(0))) {
			return extractFrom(op, inner.Operand(0), mixed(slices.Concat(outer, position)))
		}
	case ir.Is[InsertOp](inner):
		return extractOfInserts(op, position)
	case ir.Is[TransposeOp](inner):
		if order := (TransposeOp{inner}).Permutation(); isIota(order[n:], int64(n)) {
			before := make([]int64, n)
			for i, at := range position {
				before[order[i]] = at
			}
			return extractFrom(op, inner.Operand(0), mixed(before))
		}
	case ir.Is[ShuffleOp](inner):
		if first := shapeOf(inner.Operand(0)); len(first) == 1 && n == 1 {
			at := ShuffleOp{inner}.Mask()[position[0]]
			if at >= first[0] {
				return extractFrom(op, inner.Operand(1), mixed([]int64{at - first[0]}))
			}
			return extractFrom(op, inner.Operand(0), mixed([]int64{at}))
		}
	case ir.Is[ShapeCastOp](inner):
		if from := dimsOf(inner.Operand(0)); endsWith(from, part) && numScalable(from) == numScalable(part) {
			at := linear(position, shapeOf(source)[:n])
			return extractFrom(op, inner.Operand(0), mixed(positionOf(at, shapeOf(inner.Operand(0))[:len(from)-len(part)])))
		}
	case ir.Is[ExtractStridedSliceOp](inner):
		if endsWith(dimsOf(inner.Operand(0)), part) {
			return extractFrom(op, inner.Operand(0), mixed(shifted(slices.Clone(position), ExtractStridedSliceOp{inner}.Offsets())))
		}
	case ir.Is[InsertStridedSliceOp](inner):
		return extractOfInsertedSlices(op, position)
	case ir.Is[FromElementsOp](inner) && len(part) == 0:
		return dialect.Folded{Value: inner.Operand(int(linear(position, shapeOf(source))))}
	}
	return nothing
}

func extractOfInserts(op ExtractOp, position []int64) dialect.Folded {
	source := op.Operand(0)
	for range maxChain {
		insert, ok := rewrite.Producer[InsertOp](source)
		if !ok || !isKnown(insert.StaticPosition()) {
			break
		}
		at := insert.StaticPosition()
		if n := min(len(at), len(position)); !slices.Equal(at[:n], position[:n]) {
			source = insert.Dest()
			continue
		}
		if len(at) > len(position) {
			return nothing
		}
		return extractFrom(op, insert.ValueToStore(), mixed(position[len(at):]))
	}
	return extractFrom(op, source, mixed(position))
}

func extractOfInsertedSlices(op ExtractOp, position []int64) dialect.Folded {
	source, part := op.Operand(0), shapeOf(op.Result(0))
	offsets := slices.Concat(position, make([]int64, len(part)))
	sizes := append(slices.Repeat([]int64{1}, len(position)), part...)
	for range maxChain {
		insert, ok := rewrite.Producer[InsertStridedSliceOp](source)
		if !ok || !isFixed(source.Type()) {
			break
		}
		inside, apart := relate(offsets, sizes, insert)
		if added := len(offsets) - len(shapeOf(insert.ValueToStore())); inside != nil && added <= len(position) {
			return extractFrom(op, insert.ValueToStore(), mixed(inside[added:len(position)]))
		}
		if source = insert.Dest(); !apart {
			break
		}
	}
	return nothing
}

func foldInsert(op InsertOp, constants []types.Attribute) (f dialect.Folded) {
	if keepsType(op.Operation) {
		return toSource(op.Operation)
	}
	f.InPlace = fixPosition(op.Operation, op.Position(), constants[2:], shapeOf(op.Dest()))
	if before, ok := rewrite.Producer[InsertOp](op.Dest()); ok && before != op && slices.Equal(before.Position(), op.Position()) {
		op.SetDest(before.Dest())
		return inPlace
	}
	if position := op.StaticPosition(); slices.Contains(position, Poison) {
		return poisoned
	} else if isKnown(position) {
		if constant := foldOverwritten(op.Operation, constants, position); constant.Replaces() {
			return constant
		}
	}
	return f
}
