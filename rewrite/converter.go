package rewrite

import (
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A TypeConverter says what becomes of types in a [Conversion]. The zero value
// changes none.
type TypeConverter struct {
	_ [0]func()
	// Convert returns the types that stand for t: itself, another, several or
	// none. It is not ok if t can have no place in the result.
	Convert func(t types.Type) (parts []types.Type, ok bool)
	// Materialize, if set, builds values of the types to from others, where a
	// converted op meets one that is not. If it returns nil, or is not set, a
	// builtin.unrealized_conversion_cast stays there.
	Materialize func(b *ir.Builder, from []*ir.Value, to []types.Type) []*ir.Value
}

func (tc TypeConverter) convert(t types.Type) ([]types.Type, bool) {
	if tc.Convert == nil {
		return []types.Type{t}, true
	}
	return tc.Convert(t)
}

// ConvertAll returns the types that stand for a list, one after another.
func (tc TypeConverter) ConvertAll(list []types.Type) (all []types.Type, ok bool) {
	for _, t := range list {
		parts, ok := tc.convert(t)
		if !ok {
			return nil, false
		}
		all = append(all, parts...)
	}
	return all, true
}

// IsLegal reports whether all the types of op's operands, results, block
// arguments and signature stay as they are. It suits [Target.LegalIf].
func (tc TypeConverter) IsLegal(op *ir.Operation) bool {
	list := typesIn(op)
	converted, ok := tc.ConvertAll(list)
	return ok && slices.Equal(list, converted)
}

func typesIn(op *ir.Operation) []types.Type {
	list := append(op.OperandRange().Types(), op.ResultRange().Types()...)
	for r := range op.Regions() {
		for b := range r.Blocks() {
			list = append(list, b.ArgumentRange().Types()...)
		}
	}
	if f, ok := ir.Interface[dialect.Callable](op); ok {
		list = slices.AppendSeq(slices.AppendSeq(list, f.Signature().Inputs()), f.Signature().Results())
	}
	return list
}

// A Converter is the rewriter of a [Conversion]. Its replacements may have other
// types than what they replace.
type Converter struct {
	*Rewriter
	types TypeConverter
	casts map[*ir.Operation]bool
	order []*ir.Operation // the casts, as they were made
	parts map[*ir.Value][]*ir.Value
}

func newConverter(r *Rewriter, tc TypeConverter) *Converter {
	if convert := tc.Convert; convert != nil {
		known := map[types.Type][]types.Type{}
		tc.Convert = func(t types.Type) (parts []types.Type, ok bool) {
			if parts, ok = known[t]; !ok {
				if parts, ok = convert(t); ok {
					known[t] = slices.Clip(parts)
				}
			}
			return slices.Clip(parts), ok
		}
	}
	r.converter = &Converter{Rewriter: r, types: tc, casts: map[*ir.Operation]bool{}, parts: map[*ir.Value][]*ir.Value{}}
	return r.converter
}

// Types returns the conversion's type converter.
func (c *Converter) Types() TypeConverter { return c.types }

// Type returns the one type that stands for t. If there is not just one, the
// conversion fails.
func (c *Converter) Type(t types.Type) types.Type {
	parts, ok := c.types.convert(t)
	if !ok || len(parts) != 1 {
		c.Fail(fmt.Errorf("expected one type to stand for %v, found %v", t, parts))
		return t
	}
	return parts[0]
}

func (c *Converter) cast(at ir.Point, from []*ir.Value, to []types.Type, loc attrs.Location) []*ir.Value {
	op, err := ir.NewOperation(c.Context(), &ir.OperationState{Name: "builtin.unrealized_conversion_cast", Operands: from, ResultTypes: to, Loc: loc})
	if err != nil || c.Err() != nil {
		return slices.Repeat([]*ir.Value{c.Fail(err).Result(0)}, len(to))
	}
	op.MoveTo(at)
	c.casts[op], c.order = true, append(c.order, op)
	return op.ResultRange().Slice()
}

// Parts returns the values, of converted types, that stand for v.
func (c *Converter) Parts(v *ir.Value) []*ir.Value {
	list, ok := c.types.convert(v.Type())
	switch from := v.DefiningOp(); {
	case !ok:
		return []*ir.Value{c.Fail(fmt.Errorf("the type %v cannot be converted", v.Type())).Result(0)}
	case len(list) == 0:
		return nil
	case len(list) == 1 && list[0] == v.Type():
		return []*ir.Value{v}
	case c.casts[from] && from.NumResults() == 1 && slices.Equal(from.OperandRange().Types(), list):
		return from.OperandRange().Slice()
	case c.parts[v] != nil:
	case from == nil:
		c.parts[v] = c.cast(ir.AtStart(v.Block()), []*ir.Value{v}, list, v.Loc())
	default:
		c.parts[v] = c.cast(ir.After(from), []*ir.Value{v}, list, v.Loc())
	}
	return slices.Clone(c.parts[v])
}

// whole returns a value that is like old, and is made of parts.
func (c *Converter) whole(at ir.Point, old *ir.Value, parts []*ir.Value) *ir.Value {
	switch {
	case !old.HasUses():
		return nil
	case len(parts) == 1 && parts[0].Type() == old.Type():
		return parts[0]
	}
	return c.cast(at, parts, []types.Type{old.Type()}, old.Loc())[0]
}

// Replace is like [Rewriter.Replace], for values of any types.
func (c *Converter) Replace(op *ir.Operation, with ...*ir.Value) error {
	parts := make([][]*ir.Value, len(with))
	for i := range with {
		parts[i] = with[i : i+1]
	}
	return c.ReplaceWithParts(op, parts...)
}

// ReplaceWithParts replaces each of op's results with any number of values.
func (c *Converter) ReplaceWithParts(op *ir.Operation, with ...[]*ir.Value) error {
	values := make([]*ir.Value, len(with))
	for i := 0; i < min(len(with), op.NumResults()) && c.Err() == nil; i++ {
		values[i] = c.whole(ir.Before(op), op.Result(i), with[i])
	}
	return c.Rewriter.Replace(op, values...)
}

// ReplaceArgument makes the uses of a block argument refer to parts, which must
// be at hand at the insertion point. The argument itself is left to be erased.
func (c *Converter) ReplaceArgument(arg *ir.Value, parts ...*ir.Value) {
	if v := c.whole(c.Point(), arg, parts); v != nil {
		c.ReplaceAllUses(arg, v)
	}
}

// ConvertBlock gives b's arguments their converted types.
func (c *Converter) ConvertBlock(b *ir.Block) {
	old := b.ArgumentRange().Slice()
	list, ok := c.types.ConvertAll(b.ArgumentRange().Types())
	if !ok {
		c.Fail(fmt.Errorf("the types %v of a block cannot be converted", b.ArgumentRange().Types()))
	}
	if c.Err() != nil || slices.Equal(list, b.ArgumentRange().Types()) {
		return
	}
	c.At(ir.AtStart(b), func() {
		for _, arg := range old {
			list, _ := c.types.convert(arg.Type())
			parts := make([]*ir.Value, len(list))
			for i, t := range list {
				parts[i] = b.AddArgument(t, arg.Loc())
				parts[i].SetName(arg.Name())
			}
			c.ReplaceArgument(arg, parts...)
		}
	})
	if c.Err() == nil {
		b.EraseArguments(func(arg *ir.Value) bool { return arg.Index() < len(old) })
	}
}

// resolveCasts removes the casts that undo each other or are unused,
// materializes the rest, and returns those that are left.
func (c *Converter) resolveCasts() (left []*ir.Operation, err error) {
	for _, op := range c.order {
		if !op.IsErased() {
			if f := dialect.TryFold(op, nil); f.Replaces() {
				err = c.Rewriter.Replace(op, dialect.BuildFolded(c.Builder, op, f)...)
			}
		}
	}
	var sweep func(op *ir.Operation)
	sweep = func(op *ir.Operation) {
		if c.casts[op] && !op.IsErased() && !op.HasUses() {
			inputs := op.OperandRange().Slice()
			op.Erase()
			for _, v := range inputs {
				sweep(v.DefiningOp())
			}
		}
	}
	for _, op := range c.order {
		sweep(op)
	}
	for _, op := range c.order {
		if !op.IsErased() && c.types.Materialize != nil {
			c.SetPoint(ir.Before(op))
			c.SetLoc(op.Loc())
			if values := c.types.Materialize(c.Builder, op.OperandRange().Slice(), op.ResultRange().Types()); values != nil {
				err = c.Rewriter.Replace(op, values...)
			}
		}
		if !op.IsErased() {
			left = append(left, op)
		}
	}
	return left, err
}

// Retype returns the conversion pattern that keeps the named ops as they are, but
// with converted types for their operands, results, blocks and signature. It
// suits functions, calls, returns, branches and structured control flow.
func Retype(names ...string) Pattern { return NewConversionPattern("retype", retype).For(names...) }

func retype(c *Converter, op *ir.Operation, _ *ir.Adaptor) error {
	if _, ok := c.types.ConvertAll(typesIn(op)); !ok || c.types.IsLegal(op) {
		return c.NoMatch("its types cannot be converted, or need not be")
	}
	var operands []*ir.Value
	starts := make([]int32, 0, op.NumOperands()+1)
	for v := range op.Operands() {
		starts, operands = append(starts, int32(len(operands))), append(operands, c.Parts(v)...)
	}
	starts = append(starts, int32(len(operands)))
	var options []ir.BuildOption
	if sizes, ok := dialect.DenseI32Array.Decode(op.Attr("operandSegmentSizes")); ok {
		for i, first := 0, int32(0); i < len(sizes); i++ {
			sizes[i], first = starts[first+sizes[i]]-starts[first], first+sizes[i]
		}
		options = append(options, ir.WithAttr("operandSegmentSizes", attrs.DenseArray(sizes)))
	}
	if f, ok := ir.Interface[dialect.Callable](op); ok && op.Has(dialect.FunctionLike) {
		inputs, inputAttrs := c.convertParameters(slices.Collect(f.Signature().Inputs()), op.Attr("arg_attrs"))
		results, resultAttrs := c.convertParameters(slices.Collect(f.Signature().Results()), op.Attr("res_attrs"))
		options = append(options, ir.WithAttr("function_type", attrs.Type(types.Function(inputs, results))),
			ir.WithAttr("arg_attrs", inputAttrs), ir.WithAttr("res_attrs", resultAttrs))
	}
	for r := range op.Regions() {
		for b := range r.Blocks() {
			c.ConvertBlock(b)
		}
	}
	results, _ := c.types.ConvertAll(op.ResultRange().Types())
	made, parts := c.Remake(op, operands, results, options...), make([][]*ir.Value, op.NumResults())
	if c.Err() != nil {
		return c.Err()
	}
	rest := made.ResultRange().Slice()
	for i, t := range op.ResultRange().Types() {
		list, _ := c.types.convert(t)
		parts[i], rest = rest[:len(list)], rest[len(list):]
	}
	return c.ReplaceWithParts(op, parts...)
}

// convertParameters gives each part of a parameter the attributes of the whole.
func (c *Converter) convertParameters(list []types.Type, dicts types.Attribute) (all []types.Type, allDicts types.Attribute) {
	var each []types.Attribute
	for i, t := range list {
		parts, _ := c.types.convert(t)
		if all = append(all, parts...); dicts != nil {
			each = append(each, slices.Repeat([]types.Attribute{dicts.(attrs.ArrayAttr).At(i)}, len(parts))...)
		}
	}
	if dicts != nil {
		allDicts = attrs.Array(each...)
	}
	return all, allDicts
}
