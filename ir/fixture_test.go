package ir_test

import (
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var (
	errMixedTypes = errors.New("needs two operands of one type")
	nowhere       ir.Point
	unknown       attrs.Location
)

// newContext returns a context with a small partial dialect, "t", that also
// accepts unregistered ops.
func newContext() *ir.Context {
	symbol := []ir.PropertySpec{{Name: "sym_name"}}
	specs := map[string]*ir.OpSpec{
		"t.module": {Traits: []*ir.Trait{ir.SymbolScope, ir.OptionalSymbol, ir.NoTerminator, ir.IsolatedFromAbove, ir.GraphRegions}},
		"t.func":   {Traits: []*ir.Trait{ir.Symbol, ir.IsolatedFromAbove}, Properties: symbol},
		"t.end":    {Traits: []*ir.Trait{ir.Terminator}},
		"t.op":     {},
		"t.loop": {
			Terminator: "t.end",
			EntryTypes: func(*ir.Operation, int) []types.Type { return []types.Type{types.Index} },
		},
		"t.add": {
			Traits:     []*ir.Trait{ir.Commutative},
			Properties: []ir.PropertySpec{{Name: "mode", Default: attrs.String("wrap")}},
			Infer: func(dst []types.Type, op *ir.Adaptor) ([]types.Type, error) {
				if op.OperandRange().Len() != 2 || op.Operand(0).Type() != op.Operand(1).Type() {
					return nil, errMixedTypes
				}
				return append(dst, op.Operand(0).Type()), nil
			},
			VerifySignature: func(op *ir.Operation) error {
				if op.Result(0).Type() != op.Operand(0).Type() {
					return errMixedTypes
				}
				return nil
			},
		},
		"t.groups": {
			Operands:   []ir.Arity{ir.Variadic, ir.Optional, ir.Single},
			Properties: []ir.PropertySpec{{Name: "operandSegmentSizes"}},
		},
		"t.call": {VerifySymbolUses: func(op *ir.Operation, symbols *ir.Symbols) error {
			if callee := op.Attr("callee").(attrs.SymbolRefAttr); symbols.Resolve(op, callee) == nil {
				return fmt.Errorf("cannot find %v", callee)
			}
			return nil
		}},
	}
	ops := map[string]func() (*ir.OpSpec, error){}
	for name, spec := range specs {
		ops[name] = func() (*ir.OpSpec, error) { return spec, nil }
	}
	return ir.NewContext(ir.ContextConfig{
		AllowUnregistered: true,
		Dialects:          []*ir.DialectSpec{{Name: "t", Partial: true, Ops: func() map[string]func() (*ir.OpSpec, error) { return ops }}},
	})
}

var shared = newContext()

type addOp struct{ *ir.Operation }

func (addOp) OpName() string { return "t.add" }

// add is a builder function as a dialect would have it.
func add(b *ir.Builder, x, y *ir.Value, options ...ir.BuildOption) *ir.Value {
	s := b.Start("t.add")
	s.Operands, s.InferResultTypes = append(s.Operands, x, y), true
	return b.Finish(s, options...).Result(0)
}

// put makes the op that s describes at p.
func put(p ir.Point, s *ir.OperationState) *ir.Operation {
	op, err := ir.NewOperation(shared, s)
	if err != nil {
		panic(err)
	}
	op.MoveTo(p)
	return op
}

// emit appends an op with one i32 result to b, which may be nil.
func emit(b *ir.Block, name string, operands ...*ir.Value) *ir.Operation {
	return put(ir.AtEnd(b), &ir.OperationState{Name: name, Operands: operands, ResultTypes: []types.Type{types.I32}})
}

// nest appends an op with one block to b, which may be nil.
func nest(b *ir.Block, name string) (*ir.Operation, *ir.Block) {
	s := &ir.OperationState{Name: name}
	body := s.AddRegion().AddBlock()
	return put(ir.AtEnd(b), s), body
}

// define is like nest, for a symbol.
func define(b *ir.Block, name, symbol string) (*ir.Operation, *ir.Block) {
	op, body := nest(b, name)
	op.SetAttr("sym_name", attrs.String(symbol))
	return op, body
}

func call(b *ir.Block, root string, nested ...string) *ir.Operation {
	op := emit(b, "t.call")
	op.SetAttr("callee", attrs.SymbolRef(root, nested...))
	return op
}

func end(b *ir.Block, successors ...*ir.Block) *ir.Operation {
	return put(ir.AtEnd(b), &ir.OperationState{Name: "t.end", Successors: successors})
}

// letters returns a block of ops named by the letters of s.
func letters(s string) (*ir.Block, map[string]*ir.Operation) {
	b, ops := new(ir.Block), map[string]*ir.Operation{}
	for name := range strings.SplitSeq(s, "") {
		ops[name] = emit(b, name)
	}
	return b, ops
}

func names(ops iter.Seq[*ir.Operation]) string {
	var all strings.Builder
	for op := range ops {
		all.WriteString(op.Name())
	}
	return all.String()
}
