package linalg

import (
	"cmp"
	"context"
	"fmt"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A body builds the ops that a name implies. It leaves it to the verifier to
// find that their types do not fit.
type body struct {
	b        *ir.Builder
	loc      attrs.Location
	unsigned bool
}

func (e body) op(name string, result types.Type, operands ...*ir.Value) *ir.Value {
	s := e.start(name, operands)
	s.ResultTypes = append(s.ResultTypes, result)
	return e.b.Finish(s).Result(0)
}

func (e body) start(name string, operands []*ir.Value) *ir.OperationState {
	s := e.b.Start(name)
	s.Loc, s.Operands = cmp.Or(e.loc, s.Loc), append(s.Operands, operands...)
	return s
}

func (e body) leaf(name, attr string, value types.Attribute, result types.Type) *ir.Value {
	s := &ir.OperationState{Name: name, Loc: e.loc, ResultTypes: []types.Type{result}}
	s.SetAttr(attr, value)
	return e.b.Create(s).Result(0)
}

func (e body) float(t types.Type, x float64) *ir.Value {
	return e.leaf("arith.constant", "value", attrs.Float(t, x), t)
}

func (e body) yield(v *ir.Value) {
	e.b.Finish(e.start("linalg.yield", []*ir.Value{v}))
}

func isInt(t types.Type) bool     { return types.Is[types.IntegerType](t) }
func isFloat(t types.Type) bool   { return types.Is[types.FloatType](t) }
func isComplex(t types.Type) bool { return types.Is[types.ComplexType](t) }
func isBool(t types.Type) bool    { return isInt(t) && types.Width(t) == 1 }

// convert returns v as a value of that type, or v itself if there is no way.
func (e body) convert(v *ir.Value, to types.Type) *ir.Value {
	from := v.Type()
	either := func(signed, unsigned string) *ir.Value {
		if e.unsigned {
			return e.op(unsigned, to, v)
		}
		return e.op(signed, to, v)
	}
	switch ints, floats := isInt(from) && isInt(to), isFloat(from) && isFloat(to); {
	case from == to:
	case ints && types.Width(from) < types.Width(to):
		return either("arith.extsi", "arith.extui")
	case ints && types.Width(from) > types.Width(to):
		return e.op("arith.trunci", to, v)
	case floats && types.Width(from) < types.Width(to):
		return e.op("arith.extf", to, v)
	case floats && types.Width(from) > types.Width(to):
		return e.op("arith.truncf", to, v)
	case isFloat(from) && isInt(to):
		return either("arith.fptosi", "arith.fptoui")
	case isInt(from) && isFloat(to):
		return either("arith.sitofp", "arith.uitofp")
	case from == types.Index && isInt(to):
		return e.op("arith.index_cast", to, v)
	case isComplex(to):
		return e.toComplex(v, to.(types.ComplexType))
	}
	return v
}

func (e body) toComplex(v *ir.Value, to types.ComplexType) *ir.Value {
	switch from, ok := v.Type().(types.ComplexType); {
	case !isFloat(to.Elem()):
	case ok && isFloat(from.Elem()):
		re, im := e.op("complex.re", from.Elem(), v), e.op("complex.im", from.Elem(), v)
		return e.op("complex.create", to, e.convert(re, to.Elem()), e.convert(im, to.Elem()))
	case isFloat(v.Type()) || isInt(v.Type()):
		return e.op("complex.create", to, e.convert(v, to.Elem()), e.float(to.Elem(), 0))
	}
	return v
}

// scalarOps has the op that is each function on each kind of element, if any is.
var scalarOps = [...]struct{ float, integer, boolean, complex string }{
	FuncExp: {float: "math.exp"}, FuncLog: {float: "math.log"}, FuncAbs: {float: "math.absf"}, FuncCeil: {float: "math.ceil"},
	FuncFloor: {float: "math.floor"}, FuncNegF: {float: "arith.negf"}, FuncRound: {float: "math.round"}, FuncSqrt: {float: "math.sqrt"},
	FuncRsqrt: {float: "math.rsqrt"}, FuncTanh: {float: "math.tanh"}, FuncErf: {float: "math.erf"}, FuncPowF: {float: "math.powf"},
	FuncReciprocal: {float: "arith.divf"}, FuncSquare: {float: "arith.mulf"},

	FuncAdd:         {"arith.addf", "arith.addi", "arith.ori", "complex.add"},
	FuncSub:         {"arith.subf", "arith.subi", "", "complex.sub"},
	FuncMul:         {"arith.mulf", "arith.muli", "arith.andi", "complex.mul"},
	FuncDiv:         {"arith.divf", "arith.divsi", "", "complex.div"},
	FuncDivUnsigned: {"", "arith.divui", "", ""},
	FuncMaxSigned:   {"arith.maximumf", "arith.maxsi", "arith.maxsi", ""},
	FuncMinSigned:   {"arith.minimumf", "arith.minsi", "arith.minsi", ""},
	FuncMaxUnsigned: {"", "arith.maxui", "arith.maxui", ""},
	FuncMinUnsigned: {"", "arith.minui", "arith.minui", ""},
}

func (e body) apply(fn Function, args ...*ir.Value) *ir.Value {
	if fn == FuncSelect {
		return e.op("arith.select", args[1].Type(), args...)
	}
	name, t := "", args[0].Type()
	switch other := args[len(args)-1].Type(); {
	case isFloat(t) && isFloat(other):
		name = scalarOps[fn].float
	case isBool(t) && isBool(other):
		name = scalarOps[fn].boolean
	case isInt(t) && isInt(other):
		name = scalarOps[fn].integer
	case isComplex(t) && isComplex(other):
		name = scalarOps[fn].complex
	}
	switch {
	case name == "":
		return e.b.Fail(fmt.Errorf("cannot apply %s to elements of the types %v", functionNames[fn], ir.RangeOf(args...).Types())).Result(0)
	case fn == FuncReciprocal:
		return e.op(name, t, e.float(t, 1), args[0])
	case fn == FuncSquare:
		return e.op(name, t, args[0], args[0])
	}
	return e.op(name, t, args...)
}

func (n *namedOp) numOperands() int {
	switch n.recipe {
	case applying:
		return n.fn.arity() + 1
	case copying, filling:
		return 2
	case quantized:
		return 5
	case random:
		return 4
	}
	return 3
}

var functionKind = function.Kind()

// implied returns the description of the body that an op's name and attributes imply.
func implied(info *ir.OpInfo, attr func(string) types.Attribute) (n *namedOp, unsigned bool) {
	n = namedOf(info)
	if fn, ok := functionKind.Decode(attr("kind")); n == nil && info.PropertyIndex("kind") >= 0 && ok {
		n = &namedOp{fn: fn}
	} else if n == nil {
		n = &namedOp{recipe: product}
	}
	if info.PropertyIndex("cast") >= 0 {
		return n, attr("cast") == cast.Attr(CastUnsigned)
	}
	return n, n.fn == FuncMaxUnsigned || n.fn == FuncMinUnsigned
}

// hasImpliedBody reports whether op's name and element types imply a valid body,
// without which its custom form would not read back.
func hasImpliedBody(op *ir.Operation) bool {
	if isAnnotated(op.Region(0).Entry().First()) {
		return false
	}
	n, unsigned := implied(op.Info(), op.Attr)
	args := op.Region(0).Entry().ArgumentRange()
	out := args.At(args.Len() - 1).Type()
	usual := isFloat(out) && args.Len() == n.numOperands()
	for _, arg := range args.All() {
		usual = usual && arg.Type() == out
	}
	if takesFn := n.recipe == applying || n.recipe == pooling; usual && n.recipe != random && (!takesFn || n.fn != FuncSelect && scalarOps[n.fn].float != "") {
		return true
	}
	block := new(ir.Region).AddBlock(args.Types()...)
	b := ir.NewBuilder(op.Context(), ir.BuilderOptions{SkipChecks: true})
	b.SetPoint(ir.AtEnd(block))
	if (body{b: b, unsigned: unsigned}).fill(n, block.ArgumentRange().Slice()); b.Err() != nil {
		return false
	}
	for inner := range block.Ops() {
		if inner.Info().DialectName() != "linalg" && ir.Verify(context.Background(), inner) != nil {
			return false
		}
	}
	return block.Last().Operand(0).Type() == out
}

// fill builds the body at the builder's point, over an element of each operand.
func (e body) fill(n *namedOp, args []*ir.Value) {
	if len(args) != n.numOperands() {
		e.b.Fail(fmt.Errorf("expected %d inputs and outputs in all, found %d", n.numOperands(), len(args)))
		return
	}
	inputs, out := args[:len(args)-1], args[len(args)-1]
	in := func(i int) *ir.Value { return e.convert(inputs[i], out.Type()) }
	switch n.recipe {
	case applying:
		e.yield(e.apply(n.fn, inputs...))
	case copying:
		e.yield(in(0))
	case filling:
		e.yield(inputs[0])
	case product:
		e.yield(e.apply(FuncAdd, out, e.apply(FuncMul, in(0), in(1))))
	case quantized:
		e.yield(e.apply(FuncAdd, out, e.apply(FuncMul, e.apply(FuncSub, in(0), in(2)), e.apply(FuncSub, in(1), in(3)))))
	case pooling:
		e.yield(e.apply(n.fn, out, in(0)))
	case random:
		e.yield(e.convert(e.random(inputs[0], inputs[1], inputs[2]), out.Type()))
	}
}

// random runs a linear congruential generator over the row and then the column,
// and scales the 32 bits that it gives to the range.
func (e body) random(low, high, seed *ir.Value) *ir.Value {
	number := func(n int64, t types.Type) *ir.Value {
		return e.convert(e.leaf("arith.constant", "value", attrs.Int(types.I64, n), types.I64), t)
	}
	counter := func(dim int64) *ir.Value {
		return e.convert(e.leaf("linalg.index", "dim", attrs.Int(types.I64, dim), types.Index), types.I32)
	}
	step := func(counter, state *ir.Value) *ir.Value {
		scaled := e.apply(FuncMul, e.apply(FuncAdd, counter, state), number(1103515245, types.I32))
		return e.apply(FuncAdd, scaled, number(12345, types.I32))
	}
	offset, column, row := number(1<<31-1, types.F64), counter(1), counter(0)
	bits := e.apply(FuncAdd, offset, e.convert(step(column, step(row, seed)), types.F64))
	scale := e.apply(FuncMul, e.apply(FuncSub, high, low), e.float(types.F64, 2.3283064e-10))
	return e.apply(FuncAdd, e.apply(FuncMul, bits, scale), low)
}
