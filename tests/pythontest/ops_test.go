package pythontest_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	pt "github.com/go-mlir/mlir/tests/pythontest"
	"github.com/go-mlir/mlir/types"
)

type list = []types.Type

func TestDeclarations(t *testing.T) {
	require.NoError(t, pt.Dialect.Check())
	assert.Len(t, slices.Collect(newFixture(t).Context().Dialect("python_test").OpNames()), 21)
}

func TestDummy(t *testing.T) {
	f := newFixture(t)
	op := pt.Dummy(f.Builder, ir.WithAttr("k", attrs.Unit))
	f.prints(`"python_test.dummy_op"() {k} : () -> ()`)
	assert.Equal(t, op.Name(), pt.DummyAdaptor{}.OpName())
	op.ReplaceOperands(0, 0, f.values(types.I1)...)
	f.invalid("operand")
}

func TestAttributed(t *testing.T) {
	f := newFixture(t)
	op := pt.Attributed(f.Builder, 1)
	_, ok := op.OptionalI32()
	assert.False(t, ok || op.Unit())
	full := pt.Attributed(f.Builder, 2, pt.AttributedOptions{OptionalI32: new(int32(0)), Unit: true})
	f.prints("<{mandatory_i32 = 1 : i32}>", "<{mandatory_i32 = 2 : i32, optional_i32 = 0 : i32, unit}>")

	full.SetMandatoryI32(3)
	full.SetOptionalI32(4)
	full.SetUnit(false)
	f.prints("<{mandatory_i32 = 3 : i32, optional_i32 = 4 : i32}>")
	a := pt.AttributedAdaptor{Adaptor: adapt(full.Operation)}
	n, ok := a.OptionalI32()
	assert.Equal(t, []int32{3, 4}, []int32{a.MandatoryI32(), n})
	assert.True(t, ok && !a.Unit())

	op.SetAttr("optional_i32", attrs.String("x"))
	f.invalid("optional_i32")
}

func TestCustomAttributed(t *testing.T) {
	f := newFixture(t)
	op := pt.CustomAttributed(f.Builder, pt.Test())
	assert.Equal(t, pt.Test(), pt.CustomAttributedAdaptor{Adaptor: adapt(op.Operation)}.TestAttr())
	op.SetAttr("test_attr", attrs.Unit)
	f.invalid("#python_test.test_attr")
	op.SetTestAttr(pt.Test())
	assert.Equal(t, pt.Test(), op.TestAttr())
	f.prints("<{test_attr = #python_test.test_attr}>")
}

func TestProperty(t *testing.T) {
	f := newFixture(t)
	v := f.values(types.Index, types.Index, types.I1)
	op := pt.Property(f.Builder, v[0], 1)
	f.prints("property_op %0#0 <{property = 1 : i32}>")
	op.SetIdx(v[1])
	op.SetPropertyAttr(2)
	f.prints("property_op %0#1 <{property = 2 : i32}>")
	a := pt.PropertyAdaptor{Adaptor: ir.Adapt(op.Operation, ir.RangeOf(v[2]))}
	assert.Same(t, v[2], a.Idx())
	assert.Equal(t, int32(2), a.PropertyAttr())
	op.SetIdx(v[2])
	f.invalid("index")
}

func TestOptionalOperand(t *testing.T) {
	f := newFixture(t)
	x := pt.OptionalOperand(f.Builder, nil)
	op := pt.OptionalOperandOp{Operation: pt.OptionalOperand(f.Builder, x).DefiningOp()}
	f.prints("() -> i32", "(%0) : (i32) -> i32")
	assert.Same(t, x, pt.OptionalOperandAdaptor{Adaptor: adapt(op.Operation)}.Input())
	op.SetInput(nil)
	assert.Nil(t, op.Input())
	f.prints(`%1 = "python_test.optional_operand_op"() :`)
	op.ReplaceOperands(0, 0, x, x)
	f.invalid("operand")
}

func TestVariadicRegions(t *testing.T) {
	f := newFixture(t)
	body := func([]*ir.Value) { pt.Dummy(f.Builder) }
	assert.Empty(t, pt.VariadicAndNormalRegion(f.Builder, body, nil).Variadic())
	op := pt.VariadicAndNormalRegion(f.Builder, body, []func([]*ir.Value){body, body})
	f.prints("}, {")
	assert.Same(t, op.Region(0), op.RegionBody())
	assert.Equal(t, []*ir.Region{op.Region(1), op.Region(2)}, op.Variadic())
	assert.Equal(t, op.Variadic(), pt.VariadicAndNormalRegionAdaptor{Adaptor: adapt(op.Operation)}.Variadic())
	op.Variadic()[1].AddBlock()
	f.invalid("block")
}

func TestResultsWithoutOperands(t *testing.T) {
	f := newFixture(t)
	implied, inferred := pt.InferResultsImplied(f.Builder), pt.InferResults(f.Builder)
	assert.Equal(t, list{types.I32, types.F64, types.Index}, typesOf(implied.Integer(), implied.Flt(), implied.Index()))
	assert.Equal(t, list{types.I32, types.I64}, typesOf(inferred.Single(), inferred.Doubled()))
	f.prints("%integer, %flt, %index = ", "%single, %doubled = ")
	inferred.Doubled().SetType(types.I8)
	f.invalid("inferred type i64")
	implied.Flt().SetType(types.F32)
	f.invalid("f64")
}

func TestOperandSegments(t *testing.T) {
	f := newFixture(t)
	x := f.values(types.I64)[0]
	assert.Equal(t, types.I32, pt.InferResultsVariadicInputs(f.Builder, nil, nil).Type())
	op := pt.InferResultsVariadicInputsOp{Operation: pt.InferResultsVariadicInputs(f.Builder, nil, x).DefiningOp()}
	f.prints("array<i32: 0, 0>}> : () -> i32", "array<i32: 0, 1>}> : (i64) -> f32")
	assert.Nil(t, op.Single())
	op.SetSingle(x)
	op.SetDoubled(nil)
	f.prints("array<i32: 1, 0>")
	a := pt.InferResultsVariadicInputsAdaptor{Adaptor: adapt(op.Operation)}
	assert.Equal(t, []*ir.Value{x, nil}, []*ir.Value{a.Single(), a.Doubled()})
	op.SetSingle(nil)
	f.invalid("inferred type i32")
}

func TestShapeComponents(t *testing.T) {
	f := newFixture(t)
	shapes := list{types.Tensor([]int64{2, types.Dynamic}, types.F32), types.UnrankedTensor(types.F32), types.Tensor([]int64{3}, types.F32)}
	v := f.values(shapes...)
	op := pt.InferShapedTypeComponentsOp{Operation: pt.InferShapedTypeComponents(f.Builder, v[0]).DefiningOp()}
	assert.Equal(t, shapes[:2], typesOf(op.ResultValue(), pt.InferShapedTypeComponents(f.Builder, v[1])))
	op.ResultValue().SetType(types.Tensor([]int64{2, 5}, types.F32))
	f.prints("(tensor<2x?xf32>) -> tensor<2x5xf32>")
	op.SetOperandValue(v[2])
	f.invalid("tensor<3xf32>")
}

func TestSameOperandAndResultType(t *testing.T) {
	f := newFixture(t)
	v := f.values(types.F16, types.F16, types.I1)
	op := pt.SameOperandAndResultType(f.Builder, v[:2])
	assert.Equal(t, list{types.F16, types.F16}, typesOf(op.One(), op.Two()))
	op.SetInputs(v[1])
	assert.Equal(t, v[1:2], slices.Collect(pt.SameOperandAndResultTypeAdaptor{Adaptor: adapt(op.Operation)}.Inputs()))
	f.prints("(%0#1) : (f16) -> (f16, f16)")
	op.SetInputs(v...)
	f.invalid("i1")
	pt.SameOperandAndResultType(f.Builder, nil)
	assert.ErrorContains(t, f.Err(), "needs operand 'inputs'")
}

func TestResultsFromFirstAttribute(t *testing.T) {
	f := newFixture(t)
	byValue := pt.FirstAttrDeriveAttr(f.Builder, attrs.Float(types.F32, 1))
	byType := pt.FirstAttrDeriveTypeAttr(f.Builder, byValue.Three(), types.Index)
	assert.Equal(t, list{types.F32, types.F32, types.Index, types.Index}, typesOf(byValue.One(), byValue.Two(), byType.One(), byType.Two()))
	byValue.SetIattr(attrs.Float(types.F32, 2))
	f.prints("<{iattr = 2.000000e+00 : f32}> : () -> (f32, f32, f32)", "(%three) <{type = index}> : (f32) -> (index, index)")
	assert.Equal(t, byValue.Iattr(), pt.FirstAttrDeriveAttrAdaptor{Adaptor: adapt(byValue.Operation)}.Iattr())
	assert.Equal(t, types.Index, pt.FirstAttrDeriveTypeAttrAdaptor{Adaptor: adapt(byType.Operation)}.Type())
	byType.SetType(types.I8)
	f.invalid("i8")
	byValue.SetIattr(attrs.Float(types.F16, 2))
	f.invalid("f16")
}

func TestEqualOperandGroups(t *testing.T) {
	f := newFixture(t)
	v := f.values(types.I1, types.I8, types.I16, types.I32, types.I64)
	op := pt.SameVariadicOperandSize(f.Builder, v[:2], v[2], v[3:])
	assert.Equal(t, [][]*ir.Value{v[:2], v[3:]}, [][]*ir.Value{slices.Collect(op.Variadic1()), slices.Collect(op.Variadic2())})
	op.SetNonVariadic(v[0])
	op.SetVariadic2(v[4], v[3])
	f.prints("(%0#0, %0#1, %0#0, %0#4, %0#3)")
	a := pt.SameVariadicOperandSizeAdaptor{Adaptor: ir.Adapt(op.Operation, ir.RangeOf(v[:3]...))}
	read := []*ir.Value{a.Variadic1Range().First(), a.NonVariadic(), a.Variadic2Range().First()}
	assert.Equal(t, v[:3], read)
	op.SetVariadic2(v[4])
	f.invalid("operand")
}

func TestEqualResultGroups(t *testing.T) {
	f := newFixture(t)
	a, b, c := list{types.I1, types.I8}, list{types.I16, types.I32}, list{types.F16, types.F32}
	x, y, z := types.Index, types.I64, types.F64
	groups := func(ranges ...ir.Range) (all []list) {
		for _, r := range ranges {
			all = append(all, r.Types())
		}
		return all
	}
	vfv := pt.SameVariadicResultSizeVFV(f.Builder, a, x, b)
	assert.Equal(t, []list{a, {x}, b}, groups(vfv.Variadic1Range(), ir.RangeOf(vfv.NonVariadic()), vfv.Variadic2Range()))
	vvv := pt.SameVariadicResultSizeVVV(f.Builder, a, b, c)
	assert.Equal(t, []list{a, b, c}, groups(vvv.Variadic1Range(), vvv.Variadic2Range(), vvv.Variadic3Range()))
	ffv := pt.SameVariadicResultSizeFFV(f.Builder, x, y, a)
	assert.Equal(t, []list{{x, y}, a}, groups(ir.RangeOf(ffv.NonVariadic1(), ffv.NonVariadic2()), ffv.VariadicRange()))
	vvf := pt.SameVariadicResultSizeVVF(f.Builder, a, b, x)
	assert.Equal(t, []list{a, b, {x}}, groups(vvf.Variadic1Range(), vvf.Variadic2Range(), ir.RangeOf(vvf.NonVariadic())))
	for _, pair := range [][]list{{a, b}, {a[:1], b[:1]}} {
		op := pt.SameVariadicResultSizeFVFVF(f.Builder, x, pair[0], y, pair[1], z)
		assert.Equal(t, pair, groups(op.Variadic1Range(), op.Variadic2Range()))
		assert.Equal(t, list{x, y, z}, typesOf(op.NonVariadic1(), op.NonVariadic2(), op.NonVariadic3()))
	}
	vfv.NonVariadic().SetType(z)
	f.prints(`%variadic1:2, %non_variadic, %variadic2:2 = "python_test.same_variadic_result_vfv"() : () -> (i1, i8, f64, i16, i32)`)
	f.Create(&ir.OperationState{Name: vvv.Name(), ResultTypes: a})
	assert.ErrorContains(t, f.Err(), "cannot share 2 results equally among 3 groups")
}

func TestBuildersRefuseGroupsThatWouldShift(t *testing.T) {
	for want, build := range map[string]func(b *ir.Builder, v []*ir.Value){
		"nothing for operand group #1":     func(b *ir.Builder, v []*ir.Value) { pt.SameVariadicOperandSize(b, nil, nil, v[:1]) },
		"operand groups of one size":       func(b *ir.Builder, v []*ir.Value) { pt.SameVariadicOperandSize(b, nil, v[0], v) },
		"nothing for result group #0":      func(b *ir.Builder, _ []*ir.Value) { pt.SameVariadicResultSizeFFV(b, nil, types.I1, list{types.I8}) },
		"result groups of one size, found": func(b *ir.Builder, v []*ir.Value) { pt.SameVariadicResultSizeVVF(b, typesOf(v...), nil, types.I1) },
	} {
		f := newFixture(t)
		build(f.Builder, f.values(types.I1, types.I1))
		assert.ErrorContains(t, f.Err(), want)
	}
}
