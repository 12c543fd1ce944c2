package ir_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/ir"
)

func TestInterfacesAttachPerContext(t *testing.T) {
	c := newContext()
	model := func(op *ir.Operation) fmt.Stringer { return op.Loc() }
	ir.Attach(c, "t.op", model)
	ir.AttachToDialect(c, "t", fixedCost(3))
	op, err := ir.NewOperation(c, &ir.OperationState{Name: "t.op"})
	require.NoError(t, err)

	impl, _ := ir.Interface[fmt.Stringer](op)
	assert.Equal(t, unknown, impl)
	assert.Equal(t, fixedCost(3), ir.DialectExtension[fixedCost](op.Info().Dialect()))
	for _, other := range []*ir.Operation{nil, emit(nil, "t.op")} {
		_, ok := ir.Interface[fmt.Stringer](other)
		assert.False(t, ok)
	}
	assert.Panics(t, func() { ir.Attach(c, "t.add", model) })
}

func TestTraitsBeyondTheFastOnes(t *testing.T) {
	implied := ir.NewTrait("Implied")
	last := implied
	for range 70 {
		last = ir.NewTrait("Filler", last)
	}
	ops := map[string]func() (*ir.OpSpec, error){
		"x.op": func() (*ir.OpSpec, error) { return &ir.OpSpec{Traits: []*ir.Trait{last}}, nil },
	}
	c := ir.NewContext(ir.ContextConfig{Dialects: []*ir.DialectSpec{
		{Name: "x", Ops: func() map[string]func() (*ir.OpSpec, error) { return ops }},
	}})
	info := c.LookupOp("x.op")
	assert.True(t, info.Has(last) && info.Has(implied))
	assert.False(t, info.Has(ir.NewTrait("Other")) || info.Has(ir.Terminator))
	require.ErrorContains(t, c.LookupOp("x.opp").Err(), "'x.op'")
}

func TestViews(t *testing.T) {
	outer, body := nest(nil, "t.add")
	inner := emit(body, "t.op")
	assert.False(t, ir.Is[addOp](inner) || ir.Is[addOp](nil))
	view, _ := ir.Enclosing[addOp](inner)
	assert.Same(t, outer, view.Operation)
	_, ok := ir.Enclosing[addOp](outer)
	assert.False(t, ok)
}
