package hlo

import (
	"fmt"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/dialects/stablehlo"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A term is a ranked tensor on which formulas are written. Once the builder has
// failed, an op on a term gives the term back.
type term struct {
	b *ir.Builder
	v *ir.Value
}

func (x term) self() term               { return x }
func (x term) tensor() types.TensorType { return x.v.Type().(types.TensorType) }
func (x term) elem() types.Type         { return x.tensor().Elem() }

func (x term) terms(values ir.Range) (list []term) {
	for _, v := range values.Slice() {
		list = append(list, term{x.b, v})
	}
	return list
}

func (x term) start(name string, more ...term) *ir.OperationState {
	s := x.b.Start("stablehlo." + name)
	s.Operands = append(s.Operands, x.v)
	for _, y := range more {
		s.Operands = append(s.Operands, y.v)
	}
	return s
}

// finish makes an op with a result of type t, which is inferred if nil.
func (x term) finish(s *ir.OperationState, t types.Type) term {
	if s.InferResultTypes = t == nil; t != nil {
		s.ResultTypes = append(s.ResultTypes, t)
	}
	if op := x.b.Finish(s); x.b.Err() == nil {
		x.v = op.Result(0)
	}
	return x
}

func (x term) op(name string, more ...term) term { return x.finish(x.start(name, more...), nil) }

// along makes an op whose first attribute is a list of numbers.
func (x term) along(name string, list []int64, t types.Type, more ...term) term {
	s := x.start(name, more...)
	dialect.Put(s, 0, list)
	return x.finish(s, t)
}

func (x term) constant(value types.Attribute) term {
	s := x.b.Start("stablehlo.constant")
	s.SetAttr("value", value)
	return x.finish(s, value.(attrs.Typed).Type())
}

func (x term) scalarOf(n int64) term {
	return x.constant(attrs.DenseOf(types.Tensor(nil, types.I32), attrs.Int(types.I32, int64(int32(n)))))
}

func (x term) size(dim int) term {
	if n := x.tensor().Dim(dim); n != types.Dynamic {
		return x.scalarOf(n)
	}
	s := x.start("get_dimension_size")
	s.SetAttr("dimension", attrs.Int(types.I64, int64(dim)))
	return x.finish(s, nil)
}

func (x term) sizes() (list []term) {
	for d := range x.tensor().Rank() {
		list = append(list, x.size(d))
	}
	return list
}

func (x term) reshape(shape ...int64) term {
	return x.finish(x.start("reshape"), types.Tensor(shape, x.elem()))
}

// vectorOf joins scalars, of which there is at least one.
func vectorOf(scalars []term) term {
	parts := make([]term, len(scalars))
	for i, x := range scalars {
		parts[i] = x.reshape(1)
	}
	s := parts[0].start("concatenate", parts[1:]...)
	s.SetAttr("dimension", attrs.Int(types.I64, 0))
	return parts[0].finish(s, nil)
}

// spread broadcasts x to a shape. It asks for the sizes only if some are dynamic.
func (x term) spread(shape, dims []int64, sizes func() []term) term {
	t := types.Tensor(shape, x.elem())
	if t.HasStaticShape() {
		return x.along("broadcast_in_dim", dims, t)
	}
	return x.along("dynamic_broadcast_in_dim", dims, t, vectorOf(sizes()))
}

// fill returns one element in the shape of x.
func (x term) fill(elem types.Type, value types.Attribute) term {
	shape, static := x.tensor().Shape(), x.tensor().HasStaticShape()
	if !static {
		shape = nil
	}
	dense, err := attrs.NewDenseOf(types.Tensor(shape, elem), value)
	if x.b.Fail(err); x.b.Err() != nil {
		return x
	} else if static {
		return x.constant(dense)
	}
	return x.constant(dense).spread(x.tensor().Shape(), nil, x.sizes)
}

// lit returns a number in the type of x.
func (x term) lit(c float64) term {
	switch {
	case types.IsFloat(x.elem()):
		return x.fill(x.elem(), attrs.Float(x.elem(), c))
	case types.IsInteger(x.elem()):
		return x.fill(x.elem(), attrs.Int(x.elem(), int64(c)))
	}
	return x.fill(types.F32, attrs.Float(types.F32, c)).as(x.elem())
}

// indices returns the index along one dimension, in the shape of x.
func (x term) indices(dim int64, elem types.Type) term {
	var s *ir.OperationState
	if x.tensor().HasStaticShape() {
		s = x.b.Start("stablehlo.iota")
	} else {
		s = vectorOf(x.sizes()).start("dynamic_iota")
	}
	s.SetAttr("iota_dimension", attrs.Int(types.I64, dim))
	return x.finish(s, x.tensor().WithElem(elem))
}

func (x term) retyped(t types.Type) term {
	if x.b.Err() != nil || x.v.Type() == t {
		return x
	}
	return x.finish(x.start("convert"), t)
}

func (x term) as(elem types.Type) term { return x.retyped(x.tensor().WithElem(elem)) }

func (x term) bitsAs(elem types.Type) term {
	return x.finish(x.start("bitcast_convert"), x.tensor().WithElem(elem))
}

func (x term) atLeast(elem types.Type) term {
	if !types.IsFloat(x.elem()) {
		x.b.Fail(fmt.Errorf("expected floats, found %v", x.v.Type()))
	} else if types.Width(x.elem()) < types.Width(elem) {
		return x.as(elem)
	}
	return x
}

func (x term) compare(direction stablehlo.Direction, order stablehlo.CompareType, y term) term {
	s := x.start("compare", y)
	if dialect.Put(s, 0, direction); order != stablehlo.CompareNoType {
		dialect.Put(s, 1, order)
	}
	return x.finish(s, nil)
}

func (x term) cmp(d stablehlo.Direction, y term) term {
	return x.compare(d, stablehlo.CompareNoType, y)
}
func (x term) is(d stablehlo.Direction, c float64) term { return x.cmp(d, x.lit(c)) }
func (x term) below(c float64) term                     { return x.is(stablehlo.LT, c) }
func (x term) above(c float64) term                     { return x.is(stablehlo.GT, c) }
func (x term) equals(c float64) term                    { return x.is(stablehlo.EQ, c) }
func (x term) isWhole() term                            { return x.cmp(stablehlo.EQ, x.op("floor")) }
func (x term) pick(yes, no term) term                   { return x.op("select", yes, no) }
func (x term) unless(cond term, c float64) term         { return cond.pick(x.lit(c), x) }

func (x term) add(y term) term      { return x.op("add", y) }
func (x term) sub(y term) term      { return x.op("subtract", y) }
func (x term) mul(y term) term      { return x.op("multiply", y) }
func (x term) div(y term) term      { return x.op("divide", y) }
func (x term) and(y term) term      { return x.op("and", y) }
func (x term) plus(c float64) term  { return x.add(x.lit(c)) }
func (x term) times(c float64) term { return x.mul(x.lit(c)) }
func (x term) from(c float64) term  { return x.lit(c).sub(x) } // c - x
func (x term) into(c float64) term  { return x.lit(c).div(x) } // c / x
func (x term) neg() term            { return x.op("negate") }
func (x term) abs() term            { return x.op("abs") }
func (x term) sqrt() term           { return x.op("sqrt") }
func (x term) exp() term            { return x.op("exponential") }
func (x term) log() term            { return x.op("log") }
func (x term) log1p() term          { return x.op("log_plus_one") }

// odd gives x, which was computed from the magnitude of y, the sign of y.
func (x term) odd(y term) term { return x.mul(y.op("sign")) }

// poly evaluates the polynomial whose constant term comes first.
func (x term) poly(coefficients []float64) term {
	sum := x.lit(coefficients[len(coefficients)-1])
	for i := len(coefficients) - 2; i >= 0; i-- {
		sum = sum.mul(x).plus(coefficients[i])
	}
	return sum
}

// byWidth chooses a parameter for f32 or for f64.
func (x term) byWidth(single, double float64) float64 {
	if x.elem() == types.F32 {
		return single
	}
	return double
}
