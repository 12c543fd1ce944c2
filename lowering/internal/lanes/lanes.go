// Package lanes turns ops on vectors of fixed sizes into loops over their lanes,
// which it keeps on the stack, so that the code does not grow with the sizes.
//
// What remains are the ops for which LLVM has an instruction: arithmetic, loads and
// stores on short vectors of one dimension, moving one lane, and printing a scalar.
package lanes

import (
	"context"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/dialect/scf"
	"github.com/go-mlir/mlir/dialect/vector"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

type values = []*ir.Value

// An expander is one run of [Expand].
type expander struct {
	*ir.Builder
	// buffers has the lanes of each vector in row-major order. A buffer is written
	// only where its vector is defined, so it is valid wherever the vector is.
	buffers map[*ir.Value]*ir.Value
	frame   *ir.Block // where buffers are allocated
	mask    *ir.Value // of the vector.mask around the current op
}

// A rule builds an op's loops. It returns a buffer for each vector result, and the other results.
type rule func(e *expander, op *ir.Operation) values

// Expand rewrites the ops in root. Threads would share the buffers, so parallel
// loops must run in order afterwards.
func Expand(ctx context.Context, root *ir.Operation) error {
	e := &expander{Builder: ir.NewBuilder(root.Context(), ir.BuilderOptions{}), buffers: map[*ir.Value]*ir.Value{}}
	var done []*ir.Operation
	frames := map[*ir.Operation]*ir.Block{}
	for _, op := range slices.Collect(ir.Preorder(root)) {
		if op.NumRegions() > 0 {
			if frames[op] = frames[op.ParentOp()]; op.Has(ir.IsolatedFromAbove) {
				frames[op] = op.Region(0).Entry()
			}
		}
		if op == root || op.ParentOp().Name() == "vector.mask" {
			continue
		}
		if op.Has(dialect.ConstantLike) && op.NumResults() == 1 && isVector(op.Result(0)) {
			done = append(done, op)
		}
		expand := ruleFor(op)
		if e.frame = frames[op.ParentOp()]; expand == nil || e.frame == nil {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		e.SetPoint(ir.Before(op))
		e.SetLoc(op.Loc())
		results := expand(e, op)
		if e.Err() != nil {
			return e.Err()
		}
		for i, v := range results {
			if old := op.Result(i); isVector(old) && !isVector(v) {
				e.buffers[old] = v
			} else {
				old.ReplaceAllUses(v)
			}
		}
		done = append(done, op)
	}
	// Only a vector that is still used has to be put together.
	for _, op := range slices.Backward(done) {
		if op.Has(dialect.ConstantLike) && op.Result(0).HasUses() {
			continue
		}
		e.frame = frames[op.ParentOp()]
		e.SetPoint(ir.Before(op))
		e.SetLoc(op.Loc())
		for v := range op.Results() {
			if v.HasUses() {
				whole := e.assemble(v.Type().(types.VectorType), e.buffers[v], e.index(0))
				if e.Err() != nil {
					return e.Err()
				}
				v.ReplaceAllUses(whole)
			}
		}
		op.Erase()
	}
	return nil
}

func ruleFor(op *ir.Operation) rule {
	vectors, short, small := 0, true, false
	for _, r := range []ir.Range{op.OperandRange(), op.ResultRange()} {
		for i := range r.Len() {
			if t, ok := r.At(i).Type().(types.VectorType); ok {
				if slices.Contains(t.ScalableDims(), true) {
					return nil
				}
				vectors, short = vectors+1, short && isShort(t)
				small = small || types.IsFloat(t.Elem()) && types.Width(t.Elem()) <= 8
			} else if types.IsTensor(r.At(i).Type()) {
				return nil
			}
		}
	}
	if op.Info().IsNamesake() || vectors == 0 && op.Name() != "vector.mask" {
		return nil
	}
	if op.Has(dialect.Elementwise) && op.NumRegions() == 0 && op.NumResults() > 0 {
		if short && !small {
			return nil
		}
		return (*expander).elementwise
	}
	if op.Info().DialectName() != "vector" {
		return nil
	}
	switch name := op.Name()[len("vector."):]; name {
	case "mask":
		if inner := (vector.MaskOp{Operation: op}).Masked(); inner != nil && ruleFor(inner) == nil {
			return nil
		}
		return (*expander).masked
	case "extract", "insert":
		if short && (name == "extract" && vectors == 1 || name == "insert" && vectors == 2) {
			return nil
		}
		return (*expander).move
	case "broadcast":
		if short && vectors == 1 {
			return nil
		}
		return (*expander).move
	case "extract_strided_slice", "insert_strided_slice", "shape_cast", "transpose", "shuffle", "interleave",
		"deinterleave", "from_elements", "to_elements", "step", "create_mask", "constant_mask":
		return (*expander).move
	case "reduction", "multi_reduction":
		return (*expander).reduce
	case "contract":
		return (*expander).contract
	case "outerproduct":
		return (*expander).outerProduct
	case "scan":
		return (*expander).scan
	case "load", "store", "maskedload", "maskedstore", "transfer_read", "transfer_write":
		return (*expander).transfer
	case "gather", "scatter", "expandload", "compressstore":
		return (*expander).scatter
	case "print":
		return (*expander).print
	}
	return nil
}

// isShort reports whether t is left to LLVM, which spells out each register's worth.
func isShort(t types.VectorType) bool { return t.Rank() == 1 && t.Dim(0) <= 64 }

// hasSign reports whether t is signed or unsigned, which a scalar constant may not be.
func hasSign(t types.Type) bool {
	integer, ok := t.(types.IntegerType)
	return ok && integer.Signedness() != types.Signless
}

func isVector(v *ir.Value) bool { return types.Is[types.VectorType](v.Type()) }

func elemOf(v *ir.Value) types.Type { return types.ElemOrSelf(v.Type()) }

func shapeOf(v *ir.Value) []int64 {
	if t, ok := v.Type().(types.VectorType); ok {
		return t.Shape()
	}
	return nil
}

func count(shape []int64) int64 {
	n := int64(1)
	for _, size := range shape {
		n = types.MulSizes(n, size)
	}
	return n
}

func (e *expander) index(n int64) *ir.Value { return arith.ConstantInt(e.Builder, types.Index, n) }

func (e *expander) emit(name string, t types.Type, operands ...*ir.Value) *ir.Value {
	return e.Create(&ir.OperationState{Name: name, Operands: operands, ResultTypes: []types.Type{t}}).Result(0)
}

func (e *expander) add(x, y *ir.Value) *ir.Value { return arith.AddI(e.Builder, x, y) }

func (e *expander) less(x, y *ir.Value) *ir.Value { return arith.CmpI(e.Builder, x, y, arith.SLT) }

// both returns the conjunction of two conditions, where nil is true.
func (e *expander) both(x, y *ir.Value) *ir.Value {
	if x == nil {
		return y
	} else if y == nil {
		return x
	}
	return arith.AndI(e.Builder, x, y)
}

// when builds code that runs if a condition holds, or if it is nil.
func (e *expander) when(condition *ir.Value, build func()) {
	if condition == nil {
		build()
		return
	}
	scf.If(e.Builder, nil, condition, func(values) { build() }, nil)
}

// loops builds a nest that visits each index of a shape.
func (e *expander) loops(shape []int64, body func(at values)) {
	at := make(values, len(shape))
	var nest func(d int)
	nest = func(d int) {
		switch {
		case d == len(shape):
			body(slices.Clone(at))
		case shape[d] == 1:
			at[d] = e.index(0)
			nest(d + 1)
		default:
			scf.For(e.Builder, e.index(0), e.index(shape[d]), e.index(1), nil, func(args values) {
				at[d] = args[0]
				nest(d + 1)
			})
		}
	}
	nest(0)
}

// flat returns the row-major position of an index. Missing coordinates are 0.
func (e *expander) flat(shape []int64, at values) *ir.Value {
	if len(at) == 0 {
		return e.index(0)
	}
	position := at[0]
	for d := 1; d < len(shape); d++ {
		if position = arith.MulI(e.Builder, position, e.index(shape[d])); d < len(at) {
			position = e.add(position, at[d])
		}
	}
	return position
}

func (e *expander) allocate(shape []int64, elem types.Type) (buffer *ir.Value) {
	t, err := types.NewMemRef(shape, elem, nil, nil)
	if err != nil {
		return e.Fail(err).Result(0)
	}
	e.At(ir.AtStart(e.frame), func() { buffer = memref.Alloca(e.Builder, t, nil, nil) })
	return buffer
}

// room returns a new buffer for the lanes of a vector or a scalar.
func (e *expander) room(v *ir.Value) *ir.Value {
	return e.allocate([]int64{count(shapeOf(v))}, elemOf(v))
}

func (e *expander) load(buffer, i *ir.Value) *ir.Value {
	return memref.Load(e.Builder, buffer, values{i})
}

func (e *expander) store(x, buffer, i *ir.Value) { memref.Store(e.Builder, x, buffer, values{i}) }

// bufferOf returns the lanes of a vector.
func (e *expander) bufferOf(v *ir.Value) *ir.Value {
	if e.buffers[v] != nil {
		return e.buffers[v]
	}
	op := v.DefiningOp()
	var p ir.Point
	if op != nil {
		p = ir.After(op)
	} else {
		p = ir.Before(v.Block().First())
	}
	buffer := e.room(v)
	e.At(p, func() {
		if dense, ok := dialect.ConstantOf(v).(attrs.DenseElementsAttr); ok && dense.IsSplat() && !hasSign(elemOf(v)) {
			x := arith.BuildConstant(e.Builder, dense.At(0), elemOf(v))
			e.loops([]int64{count(shapeOf(v))}, func(at values) { e.store(x, buffer, at[0]) })
		} else if op == nil || op.Name() != "ub.poison" {
			e.spill(v, buffer, e.index(0))
		}
	})
	e.buffers[v] = buffer
	return buffer
}

// lane returns a vector's lane at an index, or a scalar itself.
func (e *expander) lane(v *ir.Value, at values) *ir.Value {
	if !isVector(v) {
		return v
	}
	return e.load(e.bufferOf(v), e.flat(shapeOf(v), at))
}

// nth is like lane, for a row-major position.
func (e *expander) nth(v, i *ir.Value) *ir.Value {
	if !isVector(v) {
		return v
	}
	return e.load(e.bufferOf(v), i)
}

// generate returns a buffer for v, with the lanes that at gives.
func (e *expander) generate(v *ir.Value, lane func(at values) *ir.Value) *ir.Value {
	out := e.room(v)
	e.loops(shapeOf(v), func(at values) { e.store(lane(at), out, e.flat(shapeOf(v), at)) })
	return out
}

// copyOf returns a buffer for v, which starts as the lanes of source, or as that scalar.
func (e *expander) copyOf(v, source *ir.Value) *ir.Value {
	out := e.room(v)
	e.loops([]int64{count(shapeOf(v))}, func(at values) { e.store(e.nth(source, at[0]), out, at[0]) })
	return out
}

// result returns what a rule gives for op's one result, whose lanes are in a buffer.
func (e *expander) result(op *ir.Operation, buffer *ir.Value) values {
	if isVector(op.Result(0)) {
		return values{buffer}
	}
	return values{e.load(buffer, e.index(0))}
}

// rowsOf returns memory for a vector of several dimensions, seen as rows and as a whole.
func (e *expander) rowsOf(t types.VectorType) (rows, whole *ir.Value, row types.VectorType) {
	last := t.Rank() - 1
	row = types.Vector(t.Shape()[last:], t.Elem())
	rows = e.allocate(t.Shape()[:last], row)
	return rows, e.emit("vector.type_cast", types.MemRef(nil, t), rows), row
}

// isPacked reports whether a vector of t lies in memory as an array of t does.
func isPacked(t types.Type) bool {
	return t == types.Index || slices.Contains([]int{8, 16, 32, 64}, types.Width(t))
}

// spill writes the lanes of v to a buffer, from start on.
func (e *expander) spill(v, buffer, start *ir.Value) {
	t, ok := v.Type().(types.VectorType)
	switch {
	case !ok: // the builder has failed
	case t.Rank() == 0:
		e.store(vector.Extract(e.Builder, v, nil), buffer, start)
	case t.Rank() > 1:
		rows, whole, _ := e.rowsOf(t)
		memref.Store(e.Builder, v, whole, nil)
		e.loops(t.Shape()[:t.Rank()-1], func(at values) {
			e.spill(memref.Load(e.Builder, rows, at), buffer, e.add(start, e.flat(t.Shape(), at)))
		})
	case isPacked(t.Elem()):
		vector.Store(e.Builder, v, buffer, values{start})
	default:
		e.loops(t.Shape(), func(at values) {
			e.store(vector.Extract(e.Builder, v, []dialect.Mixed{{Value: at[0]}}), buffer, e.add(start, at[0]))
		})
	}
}

// assemble is the inverse of spill.
func (e *expander) assemble(t types.VectorType, buffer, start *ir.Value) *ir.Value {
	switch {
	case t.Rank() == 0:
		return e.emit("vector.broadcast", t, e.load(buffer, start))
	case t.Rank() > 1:
		rows, whole, row := e.rowsOf(t)
		e.loops(t.Shape()[:t.Rank()-1], func(at values) {
			memref.Store(e.Builder, e.assemble(row, buffer, e.add(start, e.flat(t.Shape(), at))), rows, at)
		})
		return memref.Load(e.Builder, whole, nil)
	case isPacked(t.Elem()):
		return vector.Load(e.Builder, t, buffer, values{start})
	}
	first := e.emit("vector.broadcast", t, e.load(buffer, start))
	return scf.For(e.Builder, e.index(1), e.index(t.Dim(0)), e.index(1), values{first}, func(args values) {
		x := e.load(buffer, e.add(start, args[0]))
		scf.Yield(e.Builder, values{vector.Insert(e.Builder, x, args[1], []dialect.Mixed{{Value: args[0]}})})
	}).Result(0)
}
