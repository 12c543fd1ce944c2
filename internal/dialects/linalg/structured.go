package linalg

import (
	"slices"
	"strings"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// Structured is the op interface of a perfect loop nest. Its operands are its
// inputs and then its destinations. Its methods are for ops that verify.
type Structured interface {
	Inputs() ir.Range
	Destinations() ir.Range
	// IndexingMaps returns, for each operand, the map from the loops' counters
	// to the indices of an element.
	IndexingMaps() []affine.Map
	// Iterators returns the kind of each loop, from the outermost.
	Iterators() []IteratorKind
	// Body returns the block that is given an element of each operand, and
	// yields one for each destination.
	Body() *ir.Block
}

// storedMaps is the attribute in which upstream keeps a named op's maps. The
// generic form shows it, but the maps always come from the strides and dilations.
const storedMaps = "linalg.memoized_indexing_maps"

// A nest implements the interfaces of every structured op.
type nest struct{ op *ir.Operation }

func namedOf(info *ir.OpInfo) *namedOp { return ir.OpExtension[*namedOp](info) }

func (n nest) Inputs() ir.Range       { return n.op.OperandGroup(0) }
func (n nest) Destinations() ir.Range { return n.op.OperandGroup(1) }
func (n nest) Body() *ir.Block        { return n.op.Region(0).Entry() }

// shaped returns the type of a tensor or memref. A vector counts as an element.
func shaped(v *ir.Value) (types.Shaped, bool) {
	switch t := v.Type().(type) {
	case types.TensorType, types.MemRefType:
		return t.(types.Shaped), true
	}
	return nil, false
}

func rank(v *ir.Value) int {
	if t, ok := shaped(v); ok {
		return t.Rank()
	}
	return 0
}

func shape(v *ir.Value) []int64 {
	if t, ok := v.Type().(types.Shaped); ok {
		return t.Shape()
	}
	return nil
}

func elementType(v *ir.Value) types.Type {
	if t, ok := shaped(v); ok {
		return t.Elem()
	}
	return v.Type()
}

func elementTypes(values ir.Range) []types.Type {
	list := make([]types.Type, values.Len())
	for i := range list {
		list[i] = elementType(values.At(i))
	}
	return list
}

func mapsIn(a types.Attribute) []affine.Map {
	list, _ := mapList.Decode(a)
	return list
}

// without returns the map that selects all of n dimensions but those listed.
func without(n int, dropped []int64) affine.Map {
	var kept []int
	for i := range n {
		if !slices.Contains(dropped, int64(i)) {
			kept = append(kept, i)
		}
	}
	return affine.Projection(n, kept...)
}

func (n nest) IndexingMaps() []affine.Map {
	op, named := n.op, namedOf(n.op.Info())
	switch {
	case ir.Is[GenericOp](op), ir.Is[ContractOp](op), named != nil && named.remappable:
		return dialect.Get[[]affine.Map](op, 0)
	case ir.Is[ElementwiseOp](op):
		return ElementwiseOp{op}.IndexingMaps()
	case named != nil && named.loops != "":
		return named.mapsOf(op)
	}
	loops := n.numLoops()
	list := slices.Repeat([]affine.Map{affine.Identity(loops)}, op.NumOperands())
	switch {
	case ir.Is[ReduceOp](op):
		for i := n.Inputs().Len(); i < len(list); i++ {
			list[i] = without(loops, ReduceOp{op}.Dimensions())
		}
	case ir.Is[BroadcastOp](op):
		list[0] = without(loops, BroadcastOp{op}.Dimensions())
	case ir.Is[TransposeOp](op):
		inverse := make([]int, loops)
		for i, from := range (TransposeOp{op}).Permutation() {
			inverse[from] = i
		}
		list[0] = affine.Projection(loops, inverse...)
	case named != nil:
		for i := range list {
			if rank(op.Operand(i)) == 0 {
				list[i] = affine.MapOf(loops, 0)
			}
		}
	}
	return list
}

func (n *namedOp) mapsOf(op *ir.Operation) []affine.Map {
	if n.strided {
		return n.maps(dialect.Get[[]int64](op, 0), dialect.Get[[]int64](op, 1))
	}
	return n.maps(nil, nil)
}

// shownMaps returns the attribute that upstream would keep in a named op.
func shownMaps(op *ir.Operation) attrs.Named {
	n := namedOf(op.Info())
	if n.loops == "" || n.remappable {
		return attrs.Named{}
	}
	for i := 0; n.strided && i < 2; i++ {
		if len(dialect.Get[[]int64](op, i)) != len(n.windows()) {
			return attrs.Named{}
		}
	}
	return attrs.Named{Name: storedMaps, Value: mapList.Encode(n.mapsOf(op))}
}

func (n nest) numLoops() int {
	switch op, named := n.op, namedOf(n.op.Info()); {
	case ir.Is[GenericOp](op):
		return op.Property(1).(attrs.ArrayAttr).Len()
	case named != nil && named.loops != "":
		return len(named.loops)
	case ir.Is[ContractOp](op):
		return n.IndexingMaps()[2].NumDims()
	case ir.Is[ReduceOp](op):
		return rank(op.Operand(0))
	case n.Destinations().Len() == 0:
		return 0
	}
	return rank(n.Destinations().First())
}

func (n nest) Iterators() []IteratorKind {
	op, named := n.op, namedOf(n.op.Info())
	if ir.Is[GenericOp](op) {
		return GenericOp{op}.IteratorTypes()
	}
	kinds := make([]IteratorKind, n.numLoops())
	for i := range kinds {
		if named != nil && named.loops != "" && strings.LastIndexByte(named.operands, named.loops[i]) < strings.LastIndexByte(named.operands, ',') ||
			ir.Is[ContractOp](op) && !n.IndexingMaps()[2].Uses(affine.Dim(i)) ||
			ir.Is[ReduceOp](op) && slices.Contains(ReduceOp{op}.Dimensions(), int64(i)) {
			kinds[i] = Reduction
		}
	}
	return kinds
}

// An extent is a dimension of an operand.
type extent struct {
	of  *ir.Value
	dim int
}

func (e extent) static() int64 { return e.of.Type().(types.Shaped).Dim(e.dim) }

// size returns the extent as a number if it is static.
func (e extent) size(b *ir.Builder) dialect.Mixed {
	if n := e.static(); n != types.Dynamic {
		return dialect.Mixed{Int: n}
	}
	name := "tensor.dim"
	if types.IsMemRef(e.of.Type()) {
		name = "memref.dim"
	}
	operands := []*ir.Value{e.of, arith.ConstantInt(b, types.Index, int64(e.dim))}
	return dialect.Mixed{Value: dialect.OrFold(b, b.Create(&ir.OperationState{Name: name, Operands: operands, ResultTypes: []types.Type{types.Index}}).Result(0))}
}

func sizes(b *ir.Builder, v *ir.Value) []dialect.Mixed {
	list := make([]dialect.Mixed, len(shape(v)))
	for i := range list {
		list[i] = extent{v, i}.size(b)
	}
	return list
}

// extents returns, for each loop, the first dimension that it alone indexes.
func extents(s Structured, maps []affine.Map, loops int) []extent {
	return findExtents(make([]extent, loops), s, maps)
}

func findExtents(list []extent, s Structured, maps []affine.Map) []extent {
	inputs, outputs := s.Inputs(), s.Destinations()
	operand := func(i int) *ir.Value {
		if i < inputs.Len() {
			return inputs.At(i)
		}
		return outputs.At(i - inputs.Len())
	}
	for i, m := range maps {
		for dim := range m.NumResults() {
			if loop, ok := m.Result(dim).Dim(); ok && list[loop].of == nil {
				list[loop] = extent{operand(i), dim}
			}
		}
	}
	return list
}

// StaticLoopRanges returns how often each loop runs, or [types.Dynamic].
func StaticLoopRanges(s Structured) (ranges []int64) {
	for _, e := range extents(s, s.IndexingMaps(), len(s.Iterators())) {
		ranges = append(ranges, e.static())
	}
	return ranges
}

// LoopRanges returns how often each loop runs, and builds at b's point the ops
// that give the dynamic sizes.
func LoopRanges(b *ir.Builder, s Structured) (ranges []dialect.Mixed) {
	for _, e := range extents(s, s.IndexingMaps(), len(s.Iterators())) {
		ranges = append(ranges, e.size(b))
	}
	return ranges
}

func (n nest) ReifyShapes(b *ir.Builder) (shapes [][]dialect.Mixed) {
	maps := n.IndexingMaps()
	loops, sizes := extents(n, maps, n.numLoops()), map[extent]dialect.Mixed{}
	for v := range n.op.Operands() { // all of them, for upstream's text
		for dim := range rank(v) {
			size := extent{v, dim}.size(b)
			if _, known := sizes[extent{v, dim}]; !known {
				sizes[extent{v, dim}] = size
			}
		}
	}
	for i, v := range n.Destinations().All() {
		if !types.IsTensor(v.Type()) {
			continue
		}
		list := make([]dialect.Mixed, rank(v))
		for dim := range list {
			own := extent{v, dim}
			if loop, ok := maps[n.Inputs().Len()+i].Result(dim).Dim(); ok && own.static() == types.Dynamic {
				own = loops[loop]
			}
			list[dim] = sizes[own]
		}
		shapes = append(shapes, list)
	}
	return shapes
}

func (n nest) Effects() (effects []dialect.Effect) {
	inputs := n.Inputs().Len()
	for i, v := range n.op.OperandRange().All() {
		if !types.Is[types.MemRefType](v.Type()) {
			continue
		}
		if i < inputs || n.Body().Argument(i).HasUses() {
			effects = append(effects, dialect.Effect{Kind: dialect.Read, Value: v})
		}
		if i >= inputs {
			effects = append(effects, dialect.Effect{Kind: dialect.Write, Value: v})
		}
	}
	return effects
}

func (n nest) operandKinds() (tensors, memrefs bool) {
	for v := range n.op.Operands() {
		tensors, memrefs = tensors || types.IsTensor(v.Type()), memrefs || types.IsMemRef(v.Type())
	}
	return tensors, memrefs
}

func (n nest) IsSpeculatable() bool {
	tensors, memrefs := n.operandKinds()
	return tensors && !memrefs
}

// intoSecond is for the ops whose second operand is their destination.
type intoSecond struct{ op *ir.Operation }

func (d intoSecond) Destinations() ir.Range { return d.op.OperandRange().Sub(1, 2) }

// Effects implements [dialect.MemoryEffects].
func (o SoftmaxOp) Effects() (effects []dialect.Effect) {
	for v := range o.Operands() {
		if types.IsMemRef(v.Type()) {
			effects = append(effects, dialect.Effect{Kind: dialect.Read, Value: v})
		}
	}
	if types.IsMemRef(o.Output().Type()) {
		effects = append(effects, dialect.Effect{Kind: dialect.Write, Value: o.Output()})
	}
	return effects
}

// ReifyShapes implements [dialect.ShapeReification].
func (o SoftmaxOp) ReifyShapes(b *ir.Builder) [][]dialect.Mixed {
	if o.NumResults() == 0 {
		return nil
	}
	list := make([]dialect.Mixed, rank(o.Output()))
	for i := range list {
		e := extent{o.Output(), i}
		if e.static() == types.Dynamic && rank(o.Input()) == len(list) {
			e.of = o.Input()
		}
		list[i] = e.size(b)
	}
	return [][]dialect.Mixed{list}
}
