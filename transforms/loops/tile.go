package loops

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/affineops"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/dialect/scf"
	"github.com/go-mlir/mlir/dialect/tensor"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// Tileable is the op interface of a nest of loops whose work can be done a tile at a time.
// Its op is also [dialect.DestinationStyle]. Every linalg.Structured op counts as one.
type Tileable interface {
	// IndexingMaps returns, for each operand, the map from the loops' counters to an element.
	IndexingMaps() []affine.Map
	// CanSplit reports whether the op may run in tiles of these loops, in this order.
	CanSplit(loops []int) bool
	// BuildTile builds the op for one tile. The operands are the parts that the tile touches,
	// and offsets has the tile's first counter in each loop.
	BuildTile(b *ir.Builder, operands []*ir.Value, offsets []dialect.Mixed) *ir.Operation
}

// TileOptions says how to tile.
type TileOptions struct {
	_ [0]func()
	// Sizes has the size of a tile in each of the op's loops. A loop with 0, or with none, stays whole.
	Sizes []int64 `pass:"sizes" help:"the size of a tile in each loop; 0 leaves the loop whole"`
	// Order lists the op's loops that go outermost, from the outside in. The others follow in
	// their own order. A loop that is not split, or that the op does not have, is passed over.
	Order []int64 `pass:"order" help:"the loops that go outermost, from the outside in"`
	// Fuse also computes, within each tile, the parts of its tensor operands that it needs.
	Fuse bool `pass:"fuse" help:"compute each tile's tensor operands within the tile"`
}

// A tile is a range of each of an op's loops.
type tile struct {
	offsets, sizes []dialect.Mixed
	isSplit        []bool
}

func isShaped(v *ir.Value) bool {
	return types.Is[types.TensorType](v.Type()) || types.Is[types.MemRefType](v.Type())
}

func sizesOf(b *ir.Builder, v *ir.Value) []dialect.Mixed {
	if types.IsTensor(v.Type()) {
		return tensor.Sizes(b, v)
	}
	return memref.Sizes(b, v)
}

// A tiler builds the tiles of one op.
type tiler struct {
	Tileable
	op    *ir.Operation
	maps  []affine.Map
	dests ir.Range
	sizes [][]dialect.Mixed // of each operand
}

func tilerOf(op *ir.Operation) *tiler {
	t, ok := ir.Interface[Tileable](op)
	if !ok {
		t = asStructured(op)
	}
	style, hasDestinations := ir.Interface[dialect.DestinationStyle](op)
	if t == nil || !hasDestinations || len(t.IndexingMaps()) == 0 {
		return nil
	}
	return &tiler{Tileable: t, op: op, maps: t.IndexingMaps(), dests: style.Destinations()}
}

func (t *tiler) numLoops() int { return t.maps[0].NumDims() }

// grows reports whether e is a sum of counters with positive factors, and a constant that is not negative.
func grows(e affine.Expr) bool {
	if n, ok := e.Constant(); ok {
		return n >= 0
	}
	if e.Kind() == affine.MulKind {
		n, ok := e.RHS().Constant()
		return ok && n > 0 && grows(e.LHS())
	}
	return e.Kind() == affine.DimKind || e.Kind() == affine.AddKind && grows(e.LHS()) && grows(e.RHS())
}

// allows reports whether a tile of these loops touches a box of each operand.
func (t *tiler) allows(loops []int) bool {
	sized := make([]bool, t.numLoops())
	for i, m := range t.maps {
		for e := range m.Results() {
			if loop, ok := e.Dim(); ok && isShaped(t.op.Operand(i)) {
				sized[loop] = true
			}
			if !grows(e) && slices.ContainsFunc(loops, func(loop int) bool { return e.Uses(affine.Dim(loop)) }) {
				return false
			}
		}
		if shaped, ok := t.op.Operand(i).Type().(types.MemRefType); ok {
			if _, _, isStrided := shaped.Strides(); !isStrided {
				return false
			}
		}
	}
	return !slices.Contains(sized, false) && t.CanSplit(loops)
}

// whole returns the tile that is all of the op.
func (t *tiler) whole(b *ir.Builder) tile {
	n := t.numLoops()
	all := tile{make([]dialect.Mixed, n), make([]dialect.Mixed, n), make([]bool, n)}
	t.sizes = make([][]dialect.Mixed, len(t.maps))
	known := make([]bool, n)
	for i, m := range t.maps {
		if !isShaped(t.op.Operand(i)) {
			continue
		}
		t.sizes[i] = sizesOf(b, t.op.Operand(i))
		for dim, size := range t.sizes[i] {
			if loop, ok := m.Result(dim).Dim(); ok && (!known[loop] || size.Value == nil) {
				all.sizes[loop], known[loop] = size, true
			}
		}
	}
	return all
}

// apply returns the value of e, whose dimensions are the inputs.
func apply(b *ir.Builder, e affine.Expr, inputs []dialect.Mixed) dialect.Mixed {
	var operands []*ir.Value
	dims := make([]affine.Expr, len(inputs))
	for i, input := range inputs {
		if dims[i] = affine.Constant(input.Int); input.Value != nil && e.Uses(affine.Dim(i)) {
			dims[i], operands = affine.Dim(len(operands)), append(operands, input.Value)
		}
	}
	e = e.Replace(dims, nil).Simplify(len(operands), 0)
	if n, ok := e.Constant(); ok {
		return dialect.Mixed{Int: n}
	} else if i, ok := e.Dim(); ok {
		return dialect.Mixed{Value: operands[i]}
	}
	return dialect.Mixed{Value: affineops.Apply(b, operands, affine.MapOf(len(operands), 0, e))}
}

// part returns what a tile touches of operand i, or false if that is all of it.
func (t *tiler) part(b *ir.Builder, i int, at tile) (part dialect.Slice, ok bool) {
	zeros, lasts := make([]affine.Expr, t.numLoops()), make([]affine.Expr, t.numLoops())
	for loop := range zeros {
		zeros[loop], lasts[loop] = affine.Constant(0), affine.Dim(loop).Sub(affine.Constant(1))
	}
	for dim, size := range t.sizes[i] {
		e, offset := t.maps[i].Result(dim), dialect.Mixed{}
		for loop, isSplit := range at.isSplit {
			if isSplit && e.Uses(affine.Dim(loop)) {
				offset = apply(b, e.Sub(e.Replace(zeros, nil)), at.offsets)
				size, ok = apply(b, e.Replace(lasts, nil).Add(affine.Constant(1)), at.sizes), true
				break
			}
		}
		part.Offsets, part.Sizes, part.Strides = append(part.Offsets, offset), append(part.Sizes, size),
			append(part.Strides, dialect.Mixed{Int: 1})
	}
	return part, ok
}

// build makes the op for one tile of operands, and returns the part of each that it touches.
func (t *tiler) build(b *ir.Builder, operands []*ir.Value, at tile) (*ir.Operation, []*dialect.Slice) {
	parts := make([]*dialect.Slice, len(operands))
	for i, v := range operands {
		part, ok := t.part(b, i, at)
		if parts[i] = &part; !ok {
			parts[i] = nil
		} else if types.IsTensor(v.Type()) {
			operands[i] = tensor.ExtractSlice(b, v, part)
		} else {
			operands[i] = memref.SubView(b, v, part)
		}
	}
	if b.Err() != nil {
		return nil, nil
	}
	return t.BuildTile(b, operands, at.offsets), parts
}

// tensorDests returns the positions of the operands that become results.
func (t *tiler) tensorDests() (list []int) {
	for i, v := range t.dests.All() {
		if types.IsTensor(v.Type()) {
			list = append(list, t.dests.Use(i).Index())
		}
	}
	return list
}

func (o *TileOptions) check() error {
	if slices.ContainsFunc(slices.Concat(o.Sizes, o.Order), func(n int64) bool { return n < 0 }) ||
		len(slices.Compact(slices.Sorted(slices.Values(o.Order)))) < len(o.Order) {
		return fmt.Errorf("expected sizes that are not negative and an order without repeats, found %v and %v",
			o.Sizes, o.Order)
	}
	return nil
}

// loops returns the loops to split, from the outside in.
func (o *TileOptions) loops(n int) (list []int) {
	order := slices.Clone(o.Order)
	for loop := range int64(n) {
		order = append(order, loop)
	}
	for _, loop := range order {
		if loop < int64(min(n, len(o.Sizes))) && o.Sizes[loop] > 0 && !slices.Contains(list, int(loop)) {
			list = append(list, int(loop))
		}
	}
	return list
}

func valueOf(b *ir.Builder, m dialect.Mixed) *ir.Value {
	if m.Value != nil {
		return m.Value
	}
	return arith.ConstantInt(b, types.Index, m.Int)
}

// Tile replaces a [Tileable] op, on tensors or memrefs, with a nest of scf.for around the op for
// one tile, and returns that op. The error is [rewrite.ErrNoMatch] if the op cannot be tiled so.
func Tile(r *rewrite.Rewriter, op *ir.Operation, options TileOptions) (*ir.Operation, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	t := tilerOf(op)
	if t == nil {
		return nil, r.NoMatch("the op is not tileable")
	}
	loops, dests := options.loops(t.numLoops()), t.tensorDests()
	if len(loops) == 0 || !t.allows(loops) || len(dests) != op.NumResults() {
		return nil, r.NoMatch("the op cannot be split in those loops")
	}
	startAt(r, op)
	b, at, operands := r.Builder, t.whole(r.Builder), op.OperandRange().Slice()
	var bounds [][3]*ir.Value
	for _, loop := range loops {
		bounds = append(bounds, [3]*ir.Value{
			valueOf(b, dialect.Mixed{}), valueOf(b, at.sizes[loop]), valueOf(b,
				dialect.Mixed{Int: options.Sizes[loop]}),
		})
	}
	var tiled, outer *ir.Operation
	var nest func(depth int, carried []*ir.Value) []*ir.Value
	nest = func(depth int, carried []*ir.Value) []*ir.Value {
		if depth < len(loops) {
			outer = scf.For(b, bounds[depth][0], bounds[depth][1], bounds[depth][2], carried, func(args []*ir.Value) {
				loop := loops[depth]
				at.offsets[loop], at.isSplit[loop] = dialect.Mixed{Value: args[0]}, true
				at.sizes[loop] = tileSize(b, args[0], at.sizes[loop], options.Sizes[loop])
				scf.Yield(b, nest(depth+1, args[1:]))
			}).Operation
			return outer.ResultRange().Slice()
		}
		for i, operand := range dests {
			operands[operand] = carried[i]
		}
		var parts []*dialect.Slice
		tiled, parts = t.build(b, operands, at)
		results := slices.Clone(carried)
		for i := 0; i < len(dests) && b.Err() == nil; i++ {
			if results[i] = tiled.Result(i); parts[dests[i]] != nil {
				results[i] = tensor.InsertSlice(b, tiled.Result(i), carried[i], *parts[dests[i]])
			}
		}
		return results
	}
	var starts []*ir.Value
	for _, operand := range dests {
		starts = append(starts, operands[operand])
	}
	if err := r.Replace(op, nest(0, starts)...); err != nil || !options.Fuse {
		return tiled, err
	}
	return tiled, fuseAll(r, t, loops, tiled, outer)
}

// tileSize returns the size of the tile at counter, which is less than step only at the end.
func tileSize(b *ir.Builder, counter *ir.Value, extent dialect.Mixed, step int64) dialect.Mixed {
	switch {
	case step == 1 || extent.Value == nil && extent.Int%step == 0:
		return dialect.Mixed{Int: step}
	case extent.Value == nil && extent.Int < step:
		return extent
	}
	operands, end, symbols := []*ir.Value{counter}, affine.Constant(extent.Int), 0
	if extent.Value != nil {
		operands, end, symbols = append(operands, extent.Value), affine.Symbol(0), 1
	}
	return dialect.Mixed{
		Value: affineops.Min(b, operands, affine.MapOf(1, symbols, affine.Constant(step), end.Sub(affine.Dim(0)))),
	}
}

// TilePassOptions configures [TilePass].
type TilePassOptions struct {
	_ [0]func()
	TileOptions
	// Ops names the ops or dialects to tile. If empty, all that can be are.
	Ops []string `pass:"ops" help:"tile only these ops"`
}

// TilePass returns the pass "linalg-tile", which applies [Tile] to each op that allows it.
// Without sizes it makes tiles of 32 in the first three loops.
func TilePass(options TilePassOptions) pass.Pass {
	if options.Sizes == nil {
		options.Sizes = []int64{32, 32, 32}
	}
	isNamed := ir.Named(options.Ops...)
	wanted := func(op *ir.Operation) bool { return (len(options.Ops) == 0 || isNamed(op)) && tilerOf(op) != nil }
	run := func(ctx context.Context, root *ir.Operation) error {
		err := options.check()
		for _, name := range options.Ops {
			if root.Context().Dialect(name) == nil {
				err = cmp.Or(err, root.Context().CheckOpName(name))
			}
		}
		if err != nil {
			return err
		}
		return eachBackward(ctx, root, wanted, func(r *rewrite.Rewriter, op *ir.Operation) error {
			_, err := Tile(r, op, options.TileOptions)
			return err
		})
	}
	return pass.Pass{
		Name: "linalg-tile", Summary: "run structured ops a tile at a time, and fuse their producers into the tiles",
		Run:     run,
		Creates: []*dialect.Dialect{affineops.Dialect, arith.Dialect, memref.Dialect, scf.Dialect, tensor.Dialect},
	}
}
