package dealloc

import (
	"context"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/bufferops"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/dialect/scf"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/types"
)

// LowerOptions configures [Lower]. There is nothing to set.
type LowerOptions struct{ _ [0]func() }

// Lower returns bufferization-lower-deallocations, which turns each
// bufferization.dealloc into comparisons of addresses and memref.dealloc ops. One
// of several buffers calls a function that the pass adds, so it must run on a module.
func Lower(LowerOptions) pass.Pass {
	return pass.Pass{Name: "bufferization-lower-deallocations", Summary: "turn bufferization.dealloc into memref.dealloc", Creates: created, Run: lower}
}

func lower(ctx context.Context, root *ir.Operation) error {
	ops := slices.Collect(ir.All[bufferops.DeallocOp](root))
	for _, op := range ops {
		if scope := ir.NearestSymbolScope(op.Operation); op.MemRefsRange().Len() > 1 && (scope == nil || !root.Contains(scope)) {
			return op.Errorf("frees several buffers, which takes a helper function: run the pass on the module")
		}
	}
	b := ir.NewBuilder(root.Context(), ir.BuilderOptions{})
	helpers := map[*ir.Operation]funcops.FuncOp{}
	for _, op := range ops {
		if err := ctx.Err(); err != nil {
			return err
		}
		b.SetPoint(ir.Before(op.Operation))
		b.SetLoc(op.Loc())
		var results []*ir.Value
		switch op.MemRefsRange().Len() {
		case 0:
			results = slices.Repeat([]*ir.Value{boolean(b, false)}, op.NumResults())
		case 1:
			results = lowerOne(b, op)
		default:
			scope := ir.NearestSymbolScope(op.Operation)
			if helpers[scope].Operation == nil {
				helpers[scope] = addHelper(b, scope)
			}
			results = lowerMany(b, op, helpers[scope])
		}
		if b.Err() != nil {
			return b.Err()
		}
		op.ReplaceAllUses(results...)
		op.Erase()
	}
	return nil
}

func freeIf(b *ir.Builder, condition, buffer *ir.Value) {
	scf.If(b, nil, condition, func([]*ir.Value) {
		memref.Dealloc(b, buffer)
		yield(b)
	}, nil)
}

func address(b *ir.Builder, buffer *ir.Value) *ir.Value {
	return memref.ExtractAlignedPointerAsIndex(b, buffer)
}

func lowerOne(b *ir.Builder, op bufferops.DeallocOp) (results []*ir.Value) {
	buffer, condition := op.MemRefsRange().First(), op.ConditionsRange().First()
	if op.NumResults() == 0 {
		freeIf(b, condition, buffer)
		return nil
	}
	at := address(b, buffer)
	var differs []*ir.Value
	for v := range op.Retained() {
		differs = append(differs, arith.CmpI(b, at, address(b, v), arith.NE))
	}
	all := differs[0]
	for _, v := range differs[1:] {
		all = arith.AndI(b, all, v)
	}
	freeIf(b, arith.AndI(b, all, condition), buffer)
	one := boolean(b, true)
	for _, v := range differs {
		results = append(results, arith.AndI(b, arith.XOrI(b, v, one), condition))
	}
	return results
}

func load(b *ir.Builder, list, i *ir.Value) *ir.Value { return memref.Load(b, list, []*ir.Value{i}) }

func store(b *ir.Builder, v, list, i *ir.Value) { memref.Store(b, v, list, []*ir.Value{i}) }

func listOf(elem types.Type) types.Type { return types.MemRef([]int64{types.Dynamic}, elem) }

// lowerMany passes the addresses in lists, so that the code stays linear in their number.
func lowerMany(b *ir.Builder, op bufferops.DeallocOp, helper funcops.FuncOp) (results []*ir.Value) {
	buffers, retained := op.MemRefsRange(), op.RetainedRange()
	list := func(like ir.Range, elem types.Type) *ir.Value {
		return memref.Alloc(b, types.MemRef([]int64{int64(like.Len())}, elem), nil, nil)
	}
	unsized := func(v *ir.Value) *ir.Value { return memref.Cast(b, listOf(types.ElemOrSelf(v.Type())), v) }
	addresses, conditions, kept := list(buffers, types.Index), list(buffers, types.I1), list(retained, types.Index)
	for i, v := range buffers.All() {
		store(b, address(b, v), addresses, index(b, i))
	}
	for i, v := range op.ConditionsRange().All() {
		store(b, v, conditions, index(b, i))
	}
	for i, v := range retained.All() {
		store(b, address(b, v), kept, index(b, i))
	}
	addressesArg, conditionsArg, keptArg := unsized(addresses), unsized(conditions), unsized(kept)
	free, owned := list(buffers, types.I1), list(retained, types.I1)
	funcops.Call(b, helper, []*ir.Value{addressesArg, keptArg, conditionsArg, unsized(free), unsized(owned)})
	for i, v := range buffers.All() {
		freeIf(b, load(b, free, index(b, i)), v)
	}
	for i := range retained.Len() {
		results = append(results, load(b, owned, index(b, i)))
	}
	for _, v := range []*ir.Value{addresses, kept, conditions, free, owned} {
		memref.Dealloc(b, v)
	}
	return results
}

// addHelper adds to scope the function that says which buffers to free, and which
// of the retained ones are owned.
func addHelper(b *ir.Builder, scope *ir.Operation) (helper funcops.FuncOp) {
	table, name := ir.NewSymbolTable(scope), "dealloc_helper"
	for i := 0; table.Lookup(name) != nil; i++ {
		name = fmt.Sprint("dealloc_helper_", i)
	}
	addresses, flags := listOf(types.Index), listOf(types.I1)
	signature := types.Function([]types.Type{addresses, addresses, flags, flags, flags}, nil)
	body := scope.Region(0).Entry()
	end := ir.AtEnd(body)
	if last := body.Last(); last.Has(ir.Terminator) {
		end = ir.Before(last)
	}
	b.At(end, func() {
		helper = funcops.Func(b, name, signature, func(args []*ir.Value) { buildHelper(b, args) }, funcops.FuncOptions{SymVisibility: ir.Private})
	})
	return helper
}

func buildHelper(b *ir.Builder, args []*ir.Value) {
	addresses, kept, conditions, free, owned := args[0], args[1], args[2], args[3], args[4]
	zero, one, yes, no := index(b, 0), index(b, 1), boolean(b, true), boolean(b, false)
	numBuffers, numKept := memref.Dim(b, addresses, zero), memref.Dim(b, kept, zero)
	each := func(n *ir.Value, do func(i *ir.Value)) {
		scf.For(b, zero, n, one, nil, func(args []*ir.Value) {
			do(args[0])
			yield(b)
		})
	}
	all := func(start, n *ir.Value, test func(i *ir.Value) *ir.Value) *ir.Value {
		return scf.For(b, zero, n, one, []*ir.Value{start}, func(args []*ir.Value) { yield(b, arith.AndI(b, args[1], test(args[0]))) }).Result(0)
	}
	each(numKept, func(j *ir.Value) { store(b, no, owned, j) })
	each(numBuffers, func(i *ir.Value) {
		at, condition := load(b, addresses, i), load(b, conditions, i)
		unretained := all(yes, numKept, func(j *ir.Value) *ir.Value {
			other := load(b, kept, j)
			scf.If(b, nil, arith.CmpI(b, other, at, arith.EQ), func([]*ir.Value) {
				store(b, arith.OrI(b, load(b, owned, j), condition), owned, j)
				yield(b)
			}, nil)
			return arith.CmpI(b, other, at, arith.NE)
		})
		first := all(unretained, i, func(j *ir.Value) *ir.Value { return arith.CmpI(b, load(b, addresses, j), at, arith.NE) })
		store(b, arith.AndI(b, first, condition), free, i)
	})
	funcops.Return(b, nil)
}
