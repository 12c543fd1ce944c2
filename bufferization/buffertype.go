package bufferization

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/bufferops"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// errRecursive is what [Rewriter.BufferType] returns when a value's type depends
// on itself, as a loop's does. See [Rewriter.CommonType].
var errRecursive = errors.New("the type of its buffer depends on itself")

// BufferType returns the type that the buffer of v has, or will have.
func (r *Rewriter) BufferType(v *ir.Value) (types.Shaped, error) {
	if t, ok := v.Type().(types.Shaped); !ok {
		return nil, ir.Errorf(v.Loc(), "expected a tensor or a buffer, found %v", v.Type())
	} else if !isTensor(v) {
		return t, nil
	}
	if from, ok := rewrite.Producer[bufferops.ToTensorOp](v); ok && r.a.allows(from.Operation) {
		return from.Buffer().Type().(types.Shaped), nil
	}
	k := &r.types
	if t := k.known[v]; t != nil {
		return t, nil
	}
	if q := k.open[v]; q != nil {
		if q.consulted = true; q.guess == nil {
			return nil, errRecursive
		}
		return q.guess, nil
	}
	if v.IsArgument() {
		k.open[v] = &typeQuery{mark: len(k.trail)}
	}
	k.depth++
	t, err := r.modelledType(v)
	if k.depth--; v.IsArgument() {
		k.guess(v, t)
		delete(k.open, v)
	}
	if err == nil {
		k.known[v], k.trail = t, append(k.trail, v)
	}
	if k.depth == 0 {
		k.settle()
	}
	return t, err
}

// bufferTypes has what [Rewriter.BufferType] has worked out. The type of a block
// argument may depend on itself, and is then guessed from its other sources.
type bufferTypes struct {
	known map[*ir.Value]types.Shaped
	open  map[*ir.Value]*typeQuery // the arguments that are being asked about
	trail []*ir.Value              // those known since the outermost question
	depth int
}

type typeQuery struct {
	guess     types.Shaped
	consulted bool
	mark      int // the length of the trail when it was asked
}

// guess gives v, if it is open, a better guess, and forgets what rests on the last.
func (k *bufferTypes) guess(v *ir.Value, t types.Shaped) {
	q := k.open[v]
	if q == nil || q.guess == t {
		return
	}
	if q.consulted {
		for _, stale := range k.trail[q.mark:] {
			delete(k.known, stale)
		}
		k.trail = k.trail[:q.mark]
	}
	q.guess, q.consulted = t, false
}

// settle keeps the types of arguments, and not of results, whose ops may change.
func (k *bufferTypes) settle() {
	for _, v := range k.trail {
		if !v.IsArgument() {
			delete(k.known, v)
		}
	}
	k.trail = k.trail[:0]
}

func (r *Rewriter) modelledType(v *ir.Value) (types.Shaped, error) {
	m := r.a.modelOf(ownerOf(v))
	if m == nil || m.BufferType == nil {
		return r.defaultType(m, v)
	}
	return m.BufferType(r, v)
}

func (r *Rewriter) defaultType(m *Model, v *ir.Value) (types.Shaped, error) {
	if op := v.DefiningOp(); op != nil && m != nil {
		for use := range op.OpOperands() {
			if isTensor(use.Get()) && slices.ContainsFunc(r.a.aliasesOf(m, use), func(alias Alias) bool { return alias.Value == v && !alias.Part }) {
				return r.BufferType(use.Get())
			}
		}
	}
	space, err := r.defaultSpace(v.Type())
	if err != nil {
		return nil, ir.Errorf(v.Loc(), "%w", err)
	}
	return MemRefOf(v.Type(), space, r.a.options.UnknownLayout)
}

// CommonType returns a type for the buffer of v, which is sometimes that of
// first, and sometimes that of one of the others: their own type if they agree,
// and otherwise one with a dynamic layout. The others may depend on v.
func (r *Rewriter) CommonType(v, first *ir.Value, others ...*ir.Value) (common types.Shaped, err error) {
	for _, source := range append([]*ir.Value{first}, others...) {
		t, err := r.BufferType(source)
		switch {
		case errors.Is(err, errRecursive):
		case err != nil:
			return nil, err
		case common == nil || common == t:
			common = t
		case types.MemorySpaceOf(common) != types.MemorySpaceOf(t):
			return nil, ownerOf(v).Errorf("would have a buffer in either of two memory spaces: %v or %v", common, t)
		default:
			if common, err = MemRefOf(v.Type(), types.MemorySpaceOf(t), DynamicLayout); err != nil {
				return nil, err
			}
		}
		r.types.guess(v, common)
	}
	if common == nil {
		return nil, errRecursive
	}
	return common, nil
}

// BranchSources lists the operands that branches pass to a block argument. It
// suits [Model.Sources].
func BranchSources(arg *ir.Value) (uses []*ir.OpOperand) {
	if !arg.IsArgument() {
		return nil
	}
	for edge := range arg.Block().Uses() {
		if branch, ok := ir.Interface[dialect.Branch](edge.Owner()); ok {
			if operands := branch.SuccessorOperands(edge.Index()); operands.Len() == arg.Block().NumArguments() {
				uses = append(uses, operands.Use(arg.Index()))
			}
		}
	}
	return uses
}

// TypeOfSources returns the [Rewriter.CommonType] of the operands that become v.
func (r *Rewriter) TypeOfSources(v *ir.Value, sources []*ir.OpOperand) (types.Shaped, error) {
	if len(sources) == 0 {
		return r.defaultType(nil, v)
	}
	values := make([]*ir.Value, len(sources))
	for i, use := range sources {
		values[i] = use.Get()
	}
	return r.CommonType(v, values[0], values[1:]...)
}

func (r *Rewriter) defaultSpace(t types.Type) (types.Attribute, error) {
	if r.a.options.MustInferMemorySpace {
		return nil, fmt.Errorf("nothing says in which memory space the buffer of this %v is", t)
	}
	if ranked, ok := t.(types.TensorType); ok && r.a.options.EncodingAsMemorySpace {
		return ranked.Encoding(), nil
	}
	return nil, nil
}

// ContiguousType returns the type of a new buffer for a tensor of type t.
func (r *Rewriter) ContiguousType(t types.Type) (types.Shaped, error) {
	space, err := r.defaultSpace(t)
	if err != nil {
		return nil, err
	}
	return MemRefOf(t, space, IdentityLayout)
}

// MemRefOf returns the memref type with the shape and elements of t.
func MemRefOf(t types.Type, space types.Attribute, layout Layout) (types.Shaped, error) {
	shaped, ok := t.(types.Shaped)
	switch {
	case !ok:
		return nil, fmt.Errorf("expected a shaped type, found %v", t)
	case !shaped.HasRank():
		return types.NewUnrankedMemRef(shaped.Elem(), space)
	case layout == IdentityLayout:
		return types.NewMemRef(shaped.Shape(), shaped.Elem(), nil, space)
	}
	strides := slices.Repeat([]int64{types.Dynamic}, shaped.Rank())
	return types.NewMemRef(shaped.Shape(), shaped.Elem(), attrs.StridedLayout(strides, types.Dynamic), space)
}
