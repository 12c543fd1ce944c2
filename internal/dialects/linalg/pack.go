package linalg

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A tiled is what a pack and an unpack have in common.
type tiled struct {
	plain, packed       *ir.Value
	order, dims, static []int64
	dynamic             ir.Range
}

func tiledOf(op *ir.Operation, plain, packed *ir.Value, dynamic ir.Range) tiled {
	return tiled{plain, packed, dialect.Get[[]int64](op, 0), dialect.Get[[]int64](op, 1), dialect.Get[[]int64](op, 2), dynamic}
}

func (o PackOp) tiling() tiled {
	return tiledOf(o.Operation, o.Operand(0), o.Dest(), o.InnerTilesRange())
}
func (o UnpackOp) tiling() tiled {
	return tiledOf(o.Operation, o.Dest(), o.Operand(0), o.InnerTilesRange())
}

// Tiles returns the size of the tiles along each of [PackOp.InnerDimsPos].
func (o PackOp) Tiles() []dialect.Mixed {
	return dialect.JoinMixed(o.StaticInnerTiles(), o.InnerTilesRange())
}

// Tiles returns the size of the tiles along each of [UnpackOp.InnerDimsPos].
func (o UnpackOp) Tiles() []dialect.Mixed {
	return dialect.JoinMixed(o.StaticInnerTiles(), o.InnerTilesRange())
}

func verifyCompatible(what string, v *ir.Value, want []int64) error {
	if !slices.EqualFunc(shape(v), want, func(x, y int64) bool { return x == y || x == types.Dynamic || y == types.Dynamic }) {
		sizes := make([]string, len(want))
		for i, n := range want {
			if sizes[i] = "?"; n != types.Dynamic {
				sizes[i] = fmt.Sprint(n)
			}
		}
		return fmt.Errorf("expected %s to have the sizes %v, found %v", what, sizes, v.Type())
	}
	return nil
}

func (t tiled) verify() error {
	sizes := shape(t.plain)
	if !areDimensions(t.dims, len(sizes)) {
		return fmt.Errorf("expected inner_dims_pos to be different dimensions of %v, found %v", t.plain.Type(), t.dims)
	}
	if len(t.order) > 0 && (len(t.order) != len(sizes) || !areDimensions(t.order, len(sizes))) {
		return fmt.Errorf("expected outer_dims_perm to be a permutation of the dimensions of %v, found %v", t.plain.Type(), t.order)
	}
	if err := dialect.VerifyMixed("tile sizes", len(t.dims), t.static, t.dynamic); err != nil {
		return err
	}
	for i, tile := range dialect.JoinMixed(t.static, t.dynamic) {
		switch n, ok := tile.Constant(); {
		case ok && n == 0, tile.Value == nil && n < 0:
			return errors.New("needs positive tile sizes")
		case tile.Value != nil:
			sizes[t.dims[i]] = types.Dynamic
		case sizes[t.dims[i]] > 0:
			sizes[t.dims[i]] = (sizes[t.dims[i]]-1)/n + 1
		}
	}
	if err := verifyCompatible("the packed tensor", t.packed, append(permuted(sizes, t.order), t.static...)); err != nil {
		return err
	}
	if !slices.Equal(shape(t.packed)[len(sizes):], t.static) {
		return fmt.Errorf("expected the last sizes of %v to be static just where the tile sizes are", t.packed.Type())
	}
	return nil
}

func verifyPack(op PackOp) error {
	t := op.tiling()
	if err := t.verify(); err != nil {
		return err
	}
	if padding := op.PaddingValue(); padding != nil {
		if want := elementType(t.plain); padding.Type() != want {
			return fmt.Errorf("expected a padding value of the element type %v, found %v", want, padding.Type())
		}
		return nil
	}
	for i, tile := range op.Tiles() {
		dim := t.dims[i]
		divisor, ok := tile.Constant()
		if !ok { // the number of tiles divides the size too
			divisor = extent{t.packed, t.outer(dim)}.static()
		}
		if size := shape(t.plain)[dim]; size != types.Dynamic && divisor > 0 && size%divisor != 0 {
			return fmt.Errorf("needs a padding value, as its tiles do not divide dimension #%d of size %d", dim, size)
		}
	}
	return nil
}

// isStatic reports whether the verifier has seen that the tiles fit.
func (t tiled) isStatic() bool {
	for i, tile := range dialect.JoinMixed(t.static, t.dynamic) {
		if _, ok := tile.Constant(); !ok || shape(t.plain)[t.dims[i]] == types.Dynamic {
			return false
		}
	}
	return true
}

// IsSpeculatable implements [dialect.Speculation].
func (o PackOp) IsSpeculatable() bool { return o.PaddingValue() != nil || o.tiling().isStatic() }

// IsSpeculatable implements [dialect.Speculation].
func (o UnpackOp) IsSpeculatable() bool { return o.tiling().isStatic() }

// ReifyShapes implements [dialect.ShapeReification].
func (o PackOp) ReifyShapes(b *ir.Builder) [][]dialect.Mixed {
	return [][]dialect.Mixed{sizes(b, o.Dest())}
}

// ReifyShapes implements [dialect.ShapeReification].
func (o UnpackOp) ReifyShapes(b *ir.Builder) [][]dialect.Mixed {
	return [][]dialect.Mixed{sizes(b, o.Dest())}
}

// Pack builds [PackOp], which tiles each of dims by its size in tiles. Cuts dimensions
// into tiles, which become the innermost ones. Padding may be nil if the tiles fit.
//
//	%pack = linalg.pack %source inner_dims_pos = [0] inner_tiles = [2] into %dest
//	    : tensor<?xi32> -> tensor<2x2xi32>
//
// The builder accepts [PackOptions].
func Pack(b *ir.Builder, source, dest, padding *ir.Value, dims []int64, tiles []dialect.Mixed, opts ...ir.BuildOption) *ir.Value {
	s := b.Start("linalg.pack")
	s.AddOperandGroup(source)
	s.AddOperandGroup(dest)
	if padding == nil {
		s.AddOperandGroup()
	} else {
		s.AddOperandGroup(padding)
	}
	return finishTiled(b, s, dims, tiles, opts)
}

// Unpack builds [UnpackOp], which undoes [Pack]. Joins the tiles that a pack made.
//
//	%unpack = linalg.unpack %source inner_dims_pos = [0] inner_tiles = [%inner_tiles] into %dest
//	    : tensor<?x?x?xf32> -> tensor<?x?xf32>
//
// The builder accepts [UnpackOptions].
func Unpack(b *ir.Builder, source, dest *ir.Value, dims []int64, tiles []dialect.Mixed, opts ...ir.BuildOption) *ir.Value {
	s := b.Start("linalg.unpack")
	s.AddOperandGroup(source)
	s.AddOperandGroup(dest)
	return finishTiled(b, s, dims, tiles, opts)
}

func finishTiled(b *ir.Builder, s *ir.OperationState, dims []int64, tiles []dialect.Mixed, opts []ir.BuildOption) *ir.Value {
	static, dynamic := dialect.SplitMixed(tiles)
	s.InferResultTypes = true
	s.AddOperandGroup(dynamic...)
	dialect.Put(s, 1, dims)
	dialect.Put(s, 2, static)
	return b.Finish(s, opts...).Result(0)
}

// RefusesCasts implements [tensor.CastRefusal]: its tiles must change with its types, which a rule of its own sees to.
func (o PackOp) RefusesCasts() bool { return true }

// RefusesCasts implements [tensor.CastRefusal]: its tiles must change with its types, which a rule of its own sees to.
func (o UnpackOp) RefusesCasts() bool { return true }
