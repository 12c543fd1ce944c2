// Package models has the bufferization models of the bundled dialects.
package models

import (
	"github.com/go-mlir/mlir/bufferization"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

type (
	model    = bufferization.Model
	analysis = bufferization.Analysis
	rewriter = bufferization.Rewriter
	alias    = bufferization.Alias
)

// Attach gives the ops of arith, cf, linalg, scf, tensor and vector their
// models, in a context that is not yet in use. Those of func and bufferization
// need no attaching. Some tensor ops become linalg and affine ops.
func Attach(c *ir.Context) {
	attach(c, "arith", arithModel)
	attach(c, "cf", branchModel)
	attach(c, "linalg", linalgModel)
	attach(c, "scf", scfModel)
	attach(c, "tensor", tensorModel)
	attach(c, "vector", vectorModel)
}

func attach(c *ir.Context, name string, find bufferization.Finder) {
	ir.AttachToDialect[bufferization.Finder](c, name, func(op *ir.Operation) *model {
		if op.Info().IsNamesake() {
			return nil
		}
		return find(op)
	})
}

func never(*analysis, *ir.OpOperand) bool  { return false }
func always(*analysis, *ir.OpOperand) bool { return true }

func noAliases(*analysis, *ir.OpOperand) []alias { return nil }

// asResult says that the op's one result is the operand's buffer.
func asResult(_ *analysis, use *ir.OpOperand) []alias { return []alias{{Value: use.Owner().Result(0)}} }

// typed turns a function of a view into a model's Rewrite.
func typed[V ir.View](rewrite func(*rewriter, V) error) func(*rewriter, *ir.Operation) error {
	return func(r *rewriter, op *ir.Operation) error { return rewrite(r, V{op}) }
}

func isTensor(v *ir.Value) bool { return types.IsTensor(v.Type()) }

// onBuffers rewrites an op to the same op on buffers, with its destinations for its tensor results.
func onBuffers(r *rewriter, op *ir.Operation) error {
	operands := r.Buffers(op.OperandRange())
	var with []*ir.Value
	if style, ok := ir.Interface[dialect.DestinationStyle](op); ok {
		for i, v := range style.Destinations().All() {
			if isTensor(v) {
				with = append(with, operands[style.Destinations().Use(i).Index()])
			}
		}
	}
	if len(with) > 0 {
		r.Remake(op, operands, nil)
	} else {
		with = r.Remake(op, operands, op.ResultRange().Types()).ResultRange().Slice()
	}
	return r.ReplaceWithBuffers(op, with...)
}

// bufferTypes returns the values' types, with those of their buffers for tensors.
func bufferTypes(r *rewriter, values ir.Range) (list []types.Type, err error) {
	list = values.Types()
	for i := 0; i < len(list) && err == nil; i++ {
		if types.IsTensor(list[i]) {
			list[i], err = r.BufferType(values.At(i))
		}
	}
	return list, err
}

func index(r *rewriter, n int64) *ir.Value { return arith.ConstantInt(r.Builder, types.Index, n) }

func isNumber(m dialect.Mixed, n int64) bool {
	k, ok := m.Constant()
	return ok && k == n
}

func branchModel(op *ir.Operation) *model {
	if _, ok := ir.Interface[dialect.Branch](op); !ok {
		return nil
	}
	return &model{
		Reads: never,
		Aliases: func(_ *analysis, use *ir.OpOperand) (aliases []alias) {
			branch, _ := ir.Interface[dialect.Branch](use.Owner())
			for i := range use.Owner().NumSuccessors() {
				if j := branch.SuccessorOperands(i).IndexOfUse(use); j >= 0 {
					return []alias{{Value: use.Owner().Successor(i).Argument(j), Maybe: true}}
				}
			}
			return nil
		},
		Rewrite: func(*rewriter, *ir.Operation) error { return nil }, // the op that holds the blocks does it
	}
}
