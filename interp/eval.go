package interp

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// Eval returns the hook that gives an op the meaning of an ordinary Go function:
//
//	interp.Eval(func(op FrontOp, queue []int32) (int32, error) { … })
//
// The first parameter is the op's view, which picks the op, or an *ir.Operation if
// [dialect.Hook.For] names it. The rest take the operands, and the last may be variadic.
// The function returns the results, and may return an error after them, such as one
// from [Undefined]. Go types are as for [Funcs], and a type of one's own holds any Go
// value. The function must not change an operand other than a memref. If an operand
// holds poison, it is not called: an op that has no effects then gives poison.
//
// Eval panics if meaning is not such a function.
func Eval(meaning any) dialect.Hook {
	fn := reflect.ValueOf(meaning)
	if fn.Kind() != reflect.Func || fn.Type().NumIn() == 0 {
		panic(fmt.Sprintf("interp: Eval needs a function whose first parameter is an op, not %T", meaning))
	}
	opType := fn.Type().In(0)
	view, isView := reflect.Zero(opType).Interface().(interface{ OpName() string })
	if isView = isView && opType.Kind() == reflect.Struct; !isView && opType != reflect.TypeFor[*ir.Operation]() {
		panic(fmt.Sprintf("interp: the first parameter for Eval must be a view or an *ir.Operation, not %v", opType))
	}
	hook := Meaning(func(c *Compiler, op *ir.Operation) Step {
		if op.NumRegions() > 0 {
			Fail(Unsupported("it has a region, which interp.Eval cannot run; give it an interp.Meaning"))
		}
		self := reflect.ValueOf(op)
		if isView {
			self = reflect.New(opType).Elem()
			self.Field(0).Set(reflect.ValueOf(op))
		}
		return evalStep(c, op, fn, self)
	}).Hook()
	if isView {
		return hook.For(view.OpName())
	}
	return hook
}

func evalStep(c *Compiler, op *ir.Operation, fn, self reflect.Value) Step {
	resultTypes := op.ResultRange().Types()
	call, err := adapt(fn, []reflect.Value{self}, op.OperandRange().Types(), resultTypes)
	if err != nil {
		Fail(Unsupported("its Go function %v", err))
	}
	operands, results := c.Slots(op.OperandRange()), c.Slots(op.ResultRange())
	flows := dialect.IsEffectFree(op) && !slices.ContainsFunc(resultTypes, func(t types.Type) bool {
		return isArrayValue(t) && !t.(types.Shaped).HasStaticShape()
	})
	return func(f *Frame) {
		args := make([]Value, len(operands))
		for i, s := range operands {
			args[i] = f.slots[s]
		}
		if origin := poisonIn(Value{Ref: args}); flows && origin != 0 {
			for i, s := range results {
				f.slots[s] = Poisoned(resultTypes[i], origin)
			}
			return
		}
		for i, x := range call(f, args) {
			f.slots[results[i]] = x
		}
	}
}

// Poisoned returns poison of type t. A tensor or a vector needs a static shape.
func Poisoned(t types.Type, origin Origin) Value {
	if !isArrayValue(t) {
		return Value{Poison: origin}
	}
	shaped := t.(types.Shaped)
	if !shaped.HasStaticShape() {
		Fail(Unsupported("poison of type %v has no sizes", t))
	}
	return Value{Ref: Splat(shaped.Elem(), shaped.Shape(), Value{Poison: origin})}
}

func adaptExternal(given any, signature types.FunctionType) (external, error) {
	fn := reflect.ValueOf(given)
	if fn.Kind() != reflect.Func || fn.IsNil() {
		return nil, fmt.Errorf("is a %T, not a Go function", given)
	}
	return adapt(fn, nil, slices.Collect(signature.Inputs()), slices.Collect(signature.Results()))
}

// adapt returns the way to call a Go function, after some fixed arguments, with values.
func adapt(fn reflect.Value, fixed []reflect.Value, inputs, results []types.Type) (external, error) {
	t := fn.Type()
	params, outs := slices.Collect(t.Ins())[len(fixed):], slices.Collect(t.Outs())
	if n := len(params) - 1; t.IsVariadic() && n >= 0 && len(inputs) >= n {
		params = append(params[:n], slices.Repeat([]reflect.Type{params[n].Elem()}, len(inputs)-n)...)
	}
	failable := len(outs) > 0 && outs[len(outs)-1] == reflect.TypeFor[error]()
	if failable {
		outs = outs[:len(outs)-1]
	}
	if len(outs) != len(results) || !slices.EqualFunc(params, inputs, canHold) {
		return nil, fmt.Errorf("has the type %v, which does not suit %v", t, types.Function(inputs, results))
	}
	return func(f *Frame, args []Value) []Value {
		in := slices.Clone(fixed)
		for i, x := range args {
			in = append(in, argument(f, x, inputs[i], params[i]))
		}
		out := fn.Call(in)
		if failable && !out[len(outs)].IsNil() {
			Fail(phrased(out[len(outs)].Interface().(error)))
		}
		for i, x := range args {
			if list := in[len(fixed)+i]; types.IsMemRef(inputs[i]) && list.Kind() == reflect.Slice {
				writeBack(x.Ref.(*View), list)
			}
		}
		return resultsFromGo(out, results)
	}, nil
}

// phrased makes an error fit to follow an op's name.
func phrased(err error) error {
	if errors.Is(err, ErrUndefined) || errors.Is(err, ErrUnsupported) {
		return err
	}
	return fmt.Errorf("failed: %w", err)
}

func argument(f *Frame, x Value, t types.Type, goType reflect.Type) reflect.Value {
	v, isView := Defined(x, "an argument of a Go function").Ref.(*View)
	if isView && types.IsMemRef(t) && goType.Kind() == reflect.Slice && v.Poison() != 0 {
		v = f.Clone(v) // it may be a place for output
		for i := range v.Len() {
			if v.Load(i).Poison != 0 {
				v.buffer.mark(i*v.elem.size, v.elem.size, 0)
			}
		}
	} else if origin := poisonIn(x); origin != 0 && !types.IsMemRef(t) {
		failPoison(origin, "an argument of a Go function")
	}
	if !isView || goType.Kind() != reflect.Slice {
		return convert(toGo(x, t), goType)
	}
	f.Spend(v.Len())
	list, err := sliceOf(v, goType)
	if err != nil {
		Fail(err)
	}
	return list
}

func writeBack(v *View, list reflect.Value) {
	if !v.IsWritable() {
		return
	}
	x, err := fromGo(list.Interface(), types.Tensor(v.Sizes, v.elem.typ))
	if err != nil {
		Fail(phrased(err))
	}
	v.CopyFrom(x.Ref.(*View))
}

func resultsFromGo(out []reflect.Value, results []types.Type) []Value {
	values := make([]Value, len(results))
	for i, t := range results {
		var err error
		if values[i], err = fromGo(out[i].Interface(), t); err != nil {
			Fail(fmt.Errorf("got a wrong result %d from its Go function: %w", i, err))
		}
	}
	return values
}
