package analysis_test

import (
	"context"
	"fmt"
	"maps"
	"math"

	"github.com/go-mlir/mlir/analysis"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
)

type interval struct{ lo, hi int64 }

var anyI32 = interval{math.MinInt32, math.MaxInt32}

var intervals = analysis.Forward[interval]{
	Unknown: func(*ir.Value) interval { return anyI32 },
	Join:    func(a, b interval) interval { return interval{min(a.lo, b.lo), max(a.hi, b.hi)} },
	Transfer: func(op *ir.Operation, of func(*ir.Value) interval, results []interval) {
		if n, ok := rewrite.ConstantInt(op.Result(0)); ok {
			results[0] = interval{n, n}
		} else if add, ok := ir.As[arith.AddIOp](op); ok {
			a, b := of(add.LHS()), of(add.RHS())
			if sum := (interval{a.lo + b.lo, a.hi + b.hi}); sum.lo >= anyI32.lo && sum.hi <= anyI32.hi {
				results[0] = sum
			}
		}
	},
	Widen: func(_ *ir.Value, old, joined interval) interval {
		if joined.lo < old.lo {
			joined.lo = anyI32.lo
		}
		if joined.hi > old.hi {
			joined.hi = anyI32.hi
		}
		return joined
	},
	Assume: func(v *ir.Value, fact interval, condition *ir.Value, holds bool, of func(*ir.Value) interval) interval {
		cmp, ok := rewrite.Producer[arith.CmpIOp](condition)
		if ok && holds && cmp.Predicate() == arith.SLT && cmp.LHS() == v {
			fact.hi = min(fact.hi, of(cmp.RHS()).hi-1)
		}
		return fact
	},
	Argument: func(arg *ir.Value, of func(*ir.Value) interval) interval {
		if loop, ok := ir.Interface[dialect.CountedLoop](arg.Block().ParentOp()); ok {
			if c := loop.Counters()[0]; c.Value == arg && c.Lower.Value != nil && c.Upper.Value != nil {
				return interval{of(c.Lower.Value).lo, of(c.Upper.Value).hi - 1}
			}
		}
		return anyI32
	},
}

// This analysis finds the bounds of i in "for i := 0; i < 8; i++", written in two ways.
func ExampleForward_loops() {
	m := parse(`
		func.func @f() {
		  %c0 = arith.constant 0 : i32
		  %c1 = arith.constant 1 : i32
		  %c8 = arith.constant 8 : i32
		  scf.for %j = %c0 to %c8 step %c1 : i32 {
		    %twice = arith.addi %j, %j : i32
		  }
		  cf.br ^head(%c0 : i32)
		^head(%i: i32):
		  %more = arith.cmpi slt, %i, %c8 : i32
		  cf.cond_br %more, ^body, ^done
		^body:
		  %next = arith.addi %i, %c1 : i32
		  cf.br ^head(%next : i32)
		^done:
		  return
		}`)
	facts, err := intervals.Run(context.Background(), m)
	if err != nil {
		panic(err)
	}
	for add := range ir.All[arith.AddIOp](m) {
		anywhere, _ := facts.Of(add.LHS())
		here, _ := facts.At(add.LHS(), add.Operation)
		fmt.Println(anywhere, here)
	}
	// Output:
	// {0 7} {0 7}
	// {0 8} {0 7}
}

// usedBits finds the bits of each value that matter.
var usedBits = analysis.Backward[uint64]{
	Unknown: func(*ir.Value) uint64 { return math.MaxUint64 },
	Join:    func(a, b uint64) uint64 { return a | b },
	Transfer: func(op *ir.Operation, results, operands []uint64) {
		if and, ok := ir.As[arith.AndIOp](op); ok {
			operands[0], operands[1] = results[0], results[0]
			if mask, ok := rewrite.ConstantInt(and.RHS()); ok {
				operands[0] &= uint64(mask)
			}
		}
	},
}

func ExampleBackward() {
	m := parse(`
		func.func private @first(%x: i64, %y: i64) -> i64 {
		  return %x : i64
		}
		func.func @f(%a: i64, %b: i64) -> i64 {
		  %mask = arith.constant 0xff : i64
		  %x = call @first(%a, %b) : (i64, i64) -> i64
		  %low = arith.andi %x, %mask : i64
		  return %low : i64
		}`)
	used, err := usedBits.Run(context.Background(), m)
	if err != nil {
		panic(err)
	}
	f := m.Region(0).Entry().Last().Region(0).Entry()
	fmt.Printf("%#x %#x\n", used(f.Argument(0)), used(f.Argument(1)))
	// Output: 0xff 0x0
}

type buffers = map[*ir.Value]bool

// written finds the buffers that are sure to have been stored to.
var written = analysis.Dense[buffers]{
	Unknown: func(*ir.Region) buffers { return buffers{} },
	Equal:   maps.Equal[buffers, buffers],
	Join: func(a, b buffers) buffers {
		both := maps.Clone(a)
		maps.DeleteFunc(both, func(v *ir.Value, _ bool) bool { return !b[v] })
		return both
	},
	Transfer: func(op *ir.Operation, state buffers) buffers {
		if op.Name() == "memref.store" {
			state = maps.Clone(state)
			state[op.Operand(1)] = true
		}
		return state
	},
}

func ExampleDense() {
	m := parse(`
		func.func @f(%c: i1, %x: i32, %a: memref<i32>, %b: memref<i32>) {
		  scf.if %c {
		    memref.store %x, %a[] : memref<i32>
		    memref.store %x, %b[] : memref<i32>
		  } else {
		    memref.store %x, %a[] : memref<i32>
		  }
		  %0 = memref.load %a[] : memref<i32>
		  %1 = memref.load %b[] : memref<i32>
		  return
		}`)
	states, err := written.Run(context.Background(), m)
	if err != nil {
		panic(err)
	}
	for op := range ir.Preorder(m) {
		if state, ok := states.Before(op); ok && op.Name() == "memref.load" {
			fmt.Println(state[op.Operand(0)])
		}
	}
	// Output:
	// true
	// false
}
