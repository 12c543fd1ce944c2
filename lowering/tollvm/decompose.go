package tollvm

import (
	"math"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/dialect/scf"
	"github.com/go-mlir/mlir/dialect/tensor"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// The ops that no other lowering takes are spelled out here.

func onTensors(op *ir.Operation) expansion {
	switch name := op.Name(); {
	case name == "linalg.pack" && op.NumResults() == 1:
		return pack
	case name == "linalg.unpack" && op.NumResults() == 1:
		return unpack
	}
	return nil
}

func index(b *ir.Builder, n int64) *ir.Value { return arith.ConstantInt(b, types.Index, n) }

func integers(op *ir.Operation, name string) (list []int64) {
	if a, ok := op.Attr(name).(attrs.DenseArrayAttr); ok {
		list, _ = attrs.ArrayValues[int64](a)
	}
	return list
}

// generate builds a tensor like another, element by element.
func generate(b *ir.Builder, like *ir.Value, element func(at []*ir.Value) *ir.Value) []*ir.Value {
	var sizes []*ir.Value
	for d, n := range like.Type().(types.Shaped).Shape() {
		if n == types.Dynamic {
			sizes = append(sizes, tensor.Dim(b, like, index(b, int64(d))))
		}
	}
	return []*ir.Value{tensor.Generate(b, like.Type(), sizes, func(at []*ir.Value) { tensor.Yield(b, element(at)) })}
}

func pack(b *ir.Builder, op *ir.Operation) []*ir.Value {
	source, dest, padding := op.Operand(0), op.Operand(1), op.OperandGroup(2).First()
	rank := source.Type().(types.Shaped).Rank()
	return generate(b, dest, func(at []*ir.Value) *ir.Value {
		from, inside := slices.Clone(at[:rank]), arith.ConstantInt(b, types.I1, 1)
		for i, d := range integers(op, "outer_dims_perm") {
			from[d] = at[i]
		}
		for i, d := range integers(op, "inner_dims_pos") {
			from[d] = arith.AddI(b, arith.MulI(b, from[d], tensor.Dim(b, dest, index(b, int64(rank+i)))), at[rank+i])
			inside = arith.AndI(b, inside, arith.CmpI(b, from[d], tensor.Dim(b, source, index(b, d)), arith.SLT))
		}
		if padding == nil {
			return tensor.Extract(b, source, from)
		}
		return scf.If(b, []types.Type{padding.Type()}, inside,
			func([]*ir.Value) { scf.Yield(b, []*ir.Value{tensor.Extract(b, source, from)}) },
			func([]*ir.Value) { scf.Yield(b, []*ir.Value{padding}) }).Result(0)
	})
}

func unpack(b *ir.Builder, op *ir.Operation) []*ir.Value {
	source := op.Operand(0)
	return generate(b, op.Operand(1), func(at []*ir.Value) *ir.Value {
		from := slices.Clone(at)
		for i, d := range integers(op, "inner_dims_pos") {
			tile := tensor.Dim(b, source, index(b, int64(len(at)+i)))
			from[d] = arith.DivUI(b, at[d], tile)
			from = append(from, arith.RemUI(b, at[d], tile))
		}
		outer := slices.Clone(from)
		for i, d := range integers(op, "outer_dims_perm") {
			from[i] = outer[d]
		}
		return tensor.Extract(b, source, from)
	})
}

func softmax(b *ir.Builder, op *ir.Operation) []*ir.Value {
	in, out, along := op.Operand(0), op.Operand(1), int(op.Attr("dimension").(attrs.IntegerAttr).Int64())
	t := in.Type().(types.Shaped)
	at := make([]*ir.Value, t.Rank())
	// loop runs over one dimension, and carries what body returns.
	loop := func(d int, start []*ir.Value, body func(carried []*ir.Value) []*ir.Value) *ir.Operation {
		return scf.For(b, index(b, 0), memref.Dim(b, in, index(b, int64(d))), index(b, 1), start,
			func(args []*ir.Value) {
				at[d] = args[0]
				scf.Yield(b, body(args[1:]))
			}).Operation
	}
	number := func(x float64) []*ir.Value { return []*ir.Value{arith.ConstantFloat(b, t.Elem(), x)} }
	var nest func(d int) []*ir.Value
	nest = func(d int) []*ir.Value {
		if d == along {
			d++
		}
		if d < t.Rank() {
			loop(d, nil, func([]*ir.Value) []*ir.Value { return nest(d + 1) })
			return nil
		}
		most := loop(along, number(math.Inf(-1)), func(most []*ir.Value) []*ir.Value {
			return []*ir.Value{arith.MaxNumF(b, most[0], memref.Load(b, in, at))}
		}).Result(0)
		sum := loop(along, number(0), func(sum []*ir.Value) []*ir.Value {
			x := create(b, "math.exp", t.Elem(), arith.SubF(b, memref.Load(b, in, at), most))
			memref.Store(b, x, out, at)
			return []*ir.Value{arith.AddF(b, sum[0], x)}
		}).Result(0)
		loop(along, nil, func([]*ir.Value) []*ir.Value {
			memref.Store(b, arith.DivF(b, memref.Load(b, out, at), sum), out, at)
			return nil
		})
		return nil
	}
	return nest(0)
}

// hasGaps reports whether t's layout is strided in a way that a new packed buffer cannot be cast to.
func hasGaps(t types.Type) bool {
	ranked, ok := t.(types.MemRefType)
	if !ok || ranked.Layout() == nil {
		return false
	}
	strides, offset, ok := ranked.Strides()
	packed, _, _ := types.MemRef(ranked.Shape(), ranked.Elem()).Strides()
	return ok && (offset != 0 && offset != types.Dynamic ||
		!slices.EqualFunc(strides, packed, func(s, p int64) bool { return s == types.Dynamic || s == p }))
}

// cloneWithGaps allocates all that the source spans, to keep its layout.
func cloneWithGaps(b *ir.Builder, op *ir.Operation) []*ir.Value {
	source, t := op.Operand(0), op.Result(0).Type().(types.MemRefType)
	layout := memref.ExtractStridedMetadata(b, source)
	flat, err := types.NewMemRef([]int64{types.Dynamic}, t.Elem(), nil, types.MemorySpaceOf(t))
	if err != nil || b.Err() != nil {
		b.Fail(err)
		return nil
	}
	strides, offset, _ := t.Strides()
	fields := make([]dialect.Mixed, 1+2*t.Rank())
	for i, n := range slices.Concat([]int64{offset}, t.Shape(), strides) {
		if fields[i].Int = n; n == types.Dynamic {
			fields[i] = dialect.Mixed{Value: layout.Result(1 + i)}
		}
	}
	span := arith.AddI(b, layout.Result(1), index(b, 1))
	for d := range t.Rank() {
		reach := arith.MulI(b, arith.SubI(b, layout.Result(2+d), index(b, 1)), layout.Result(2+t.Rank()+d))
		span = arith.AddI(b, span, arith.MaxSI(b, reach, index(b, 0)))
	}
	clone := memref.ReinterpretCast(b, t, memref.Alloc(b, flat, []*ir.Value{span}, nil),
		dialect.Slice{Offsets: fields[:1], Sizes: fields[1 : 1+t.Rank()], Strides: fields[1+t.Rank():]})
	memref.Copy(b, source, clone)
	return []*ir.Value{clone}
}
