package llvmmodel

import (
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/kernel"
	"github.com/go-mlir/mlir/interp/internal/scalar"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func addConstants(t table) {
	t["mlir.constant"] = func(c *interp.Compiler, op *ir.Operation) interp.Step {
		l, r := layoutOf(op.Result(0).Type()), c.Slot(op.Result(0))
		spell := constantOf(op.Attr("value"), l)
		if !l.isAggregate() && !l.isVector() {
			c.Constant(op.Result(0), spell(nil))
			return nil
		}
		return func(f *interp.Frame) { *f.At(r) = spell(f) }
	}
	t["mlir.zero"] = func(c *interp.Compiler, op *ir.Operation) interp.Step {
		budget := 1 << 10
		c.Constant(op.Result(0), layoutOf(op.Result(0).Type()).zero(&budget))
		return nil
	}
	t.add("mlir.poison mlir.undef", func(c *interp.Compiler, op *ir.Operation) interp.Step {
		l, r := layoutOf(op.Result(0).Type()), c.Slot(op.Result(0))
		return func(f *interp.Frame) { *f.At(r) = l.uniform(value{Poison: f.Poison()}) }
	})
	t["freeze"] = acting(func(op *ir.Operation) action {
		l := layoutOf(op.Result(0).Type())
		return func(f *interp.Frame, x []value) value { return l.freeze(f, x[0]) }
	})
	t["bitcast"], t["extractvalue"], t["insertvalue"], t["mlir.addressof"] = bitcast, extractValue,
		insertValue, addressOf
}

// zero spells out the parts of a small value, so that it can be shown and compared.
func (l *layout) zero(budget *int) value {
	if !l.isAggregate() || l.count > int64(*budget) {
		return l.uniform(value{})
	}
	*budget -= int(l.count)
	parts := make([]value, l.count)
	for i := range parts {
		part, _ := l.part(int64(i))
		parts[i] = part.zero(budget)
	}
	return value{Ref: parts}
}

// freeze puts zero in the place of poison.
func (l *layout) freeze(f *interp.Frame, x value) value {
	if l.isAggregate() {
		parts := l.unpack(f, x)
		for i := range parts {
			part, _ := l.part(int64(i))
			parts[i] = interp.Share(part.freeze(f, parts[i]))
		}
		return value{Ref: parts}
	}
	list := lanes(f, x)
	for i := range list {
		if list[i].Poison != 0 {
			list[i] = value{}
		}
	}
	return l.pack(f, list)
}

// elementsOf returns the numbers in a string or an elements attribute, or nil.
func elementsOf(a types.Attribute) *interp.View {
	switch a := a.(type) {
	case attrs.StringAttr:
		return interp.Array([]byte(a.Value())).As(types.I8, 0, []int64{int64(len(a.Value()))})
	case attrs.Elements:
		return interp.Constant(a, a.Shaped()).Ref.(*interp.View)
	}
	return nil
}

// constantOf returns the way to make the value that a spells. That of a number needs no frame.
func constantOf(a types.Attribute, l *layout) func(*interp.Frame) value {
	var x value
	switch a := a.(type) {
	case attrs.StringAttr, attrs.Elements:
		v := elementsOf(a)
		return func(f *interp.Frame) value {
			list := lanes(f, value{Ref: v})
			return l.take(f, &list, v.Elem())
		}
	case attrs.ArrayAttr:
		if !l.isAggregate() || l.count != int64(a.Len()) {
			interp.Fail(interp.Unsupported("its value does not have the parts of %v", l.typ))
		}
		makers := make([]func(*interp.Frame) value, l.count)
		for i := range makers {
			part, _ := l.part(int64(i))
			makers[i] = constantOf(a.At(i), part)
		}
		return func(f *interp.Frame) value {
			l.spend(f)
			parts := make([]value, len(makers))
			for i, part := range makers {
				parts[i] = interp.Share(part(f))
			}
			return value{Ref: parts}
		}
	case attrs.IntegerAttr, attrs.FloatAttr:
		given := a.(attrs.Typed).Type()
		if l.isAggregate() {
			interp.Fail(interp.Unsupported("%v is not a value of type %v", a, l.typ))
		}
		x = l.lane(interp.Constant(a, given), given)
	default:
		if a.String() == "#llvm.undef" || a.String() == "#llvm.poison" {
			return func(f *interp.Frame) value { return l.uniform(value{Poison: f.Unwritten()}) }
		} else if a.String() != "#llvm.zero" {
			interp.Fail(interp.Unsupported("%v is not a value of type %v", a, l.typ))
		}
	}
	x = l.uniform(x)
	return func(*interp.Frame) value { return x }
}

// lane fits a number to l, for an attribute need not have the type of its op.
func (l *layout) lane(x value, given types.Type) value {
	switch width := widthOf(given); {
	case types.IsFloat(given) && types.IsFloat(l.elem) && given != l.elem:
		return scalar.ConvertFloat(given, l.elem)(x)
	case width == l.width || x.Poison != 0:
		return x
	case width == 1 || types.IsUnsigned(given):
		return interp.FromBig(l.width, x.Big())
	default:
		return interp.FromBig(l.width, scalar.SignedBig(x, width))
	}
}

// take makes a value from the first numbers of a list, and drops those.
func (l *layout) take(f *interp.Frame, list *[]value, given types.Type) value {
	l.spend(f)
	if c, ok := given.(types.ComplexType); ok && len(*list) > 0 && l.offsets != nil {
		parts := (*list)[0].Ref.([]value)
		*list = (*list)[1:]
		return l.take(f, &parts, c.Elem())
	}
	parts := make([]value, l.count)
	for i := range parts {
		switch {
		case l.isAggregate():
			part, _ := l.part(int64(i))
			parts[i] = interp.Share(part.take(f, list, given))
		case len(*list) > 0:
			parts[i], *list = l.lane((*list)[0], given), (*list)[1:]
		default:
			interp.Fail(interp.Unsupported("the constant has too few elements"))
		}
	}
	if l.isAggregate() {
		return value{Ref: parts}
	}
	return l.pack(f, parts)
}

func bitcast(c *interp.Compiler, op *ir.Operation) interp.Step {
	from, to := layoutOf(op.Operand(0).Type()), layoutOf(op.Result(0).Type())
	if from.isAggregate() || to.isAggregate() || from.count*int64(from.width) != to.count*int64(to.width) {
		interp.Fail(interp.Unsupported("%v does not have the bits of %v", from.typ, to.typ))
	}
	if from.width == to.width && from.isVector() == to.isVector() {
		return kernel.Map1(c, op, func(x value) value { return x })
	}
	return action(func(f *interp.Frame, x []value) value {
		return to.pack(f, recast(lanes(f, x[0]), from.width, to.width, to.count))
	}).on(c, op.OperandRange(), op.ResultRange())
}

func extractValue(c *interp.Compiler, op *ir.Operation) interp.Step {
	whole, path := layoutOf(op.Operand(0).Type()), dialect.Get[[]int64](op, 0)
	a, r := c.Slot(op.Operand(0)), c.Slot(op.Result(0))
	return func(f *interp.Frame) {
		l, x := whole, *f.At(a)
		for _, i := range path {
			x = l.get(x, i)
			l, _ = l.part(i)
		}
		*f.At(r) = x
	}
}

func insertValue(c *interp.Compiler, op *ir.Operation) interp.Step {
	l, path := layoutOf(op.Operand(0).Type()), dialect.Get[[]int64](op, 0)
	a, b, r := c.Slot(op.Operand(0)), c.Slot(op.Operand(1)), c.Slot(op.Result(0))
	return func(f *interp.Frame) { *f.At(r) = l.with(f, *f.At(a), path, interp.Share(*f.At(b))) }
}

func (l *layout) with(f *interp.Frame, whole value, path []int64, x value) value {
	if len(path) == 0 {
		return x
	}
	parts := l.unpack(f, whole)
	part, _ := l.part(path[0])
	parts[path[0]] = part.with(f, parts[path[0]], path[1:], x)
	return value{Ref: parts}
}

func addressOf(c *interp.Compiler, op *ir.Operation) interp.Step {
	ref, r := op.Attr("global_name").(attrs.SymbolRefAttr), c.Slot(op.Result(0))
	var get func(*interp.Frame) uint64
	switch symbol := c.Symbol(ref); symbol.Name() {
	case "llvm.mlir.global":
		get = globalAddress(c, llvm.GlobalOp{Operation: symbol})
	case "llvm.mlir.alias":
		run := c.Initializer(symbol)
		get = func(f *interp.Frame) uint64 { return address(run(f)) }
	default:
		get = functionAddress(c, ref)
	}
	return func(f *interp.Frame) { *f.At(r) = value{Bits: get(f)} }
}
