package stablehlo

import (
	"cmp"
	"fmt"

	"github.com/go-mlir/mlir/types"
)

// A window says how a box slides over some dimensions of a tensor. An empty
// list has the neutral value for each of them.
type window struct {
	strides, baseDilations, dilations factors
	padding                           [][2]int64
}

// factors is a list of positive numbers, and the name of its attribute.
type factors struct {
	name   string
	values []int64
}

func (f factors) at(i int) int64 {
	if len(f.values) == 0 {
		return 1
	}
	return f.values[i]
}

func (f factors) check(rank int) error {
	for i, v := range f.values {
		if v <= 0 {
			return fmt.Errorf("expected entry %d of %s to be positive, found %d", i, f.name, v)
		}
	}
	return checkPerWindowDim(f.name, len(f.values), rank)
}

func checkPerWindowDim(what string, n, rank int) error {
	if n != 0 && n != rank {
		return fmt.Errorf("expected %s to have one entry for each dimension of the window, which has %d, found %d", what, rank, n)
	}
	return nil
}

// positions returns how many places a box has along each dimension of base,
// which has the same rank.
func (w window) positions(base, box shape) (shape, error) {
	rank := len(base)
	if err := cmp.Or(w.strides.check(rank), w.baseDilations.check(rank), w.dilations.check(rank), checkPerWindowDim("'padding'", len(w.padding), rank)); err != nil {
		return nil, err
	}
	counts := make(shape, rank)
	for i, d := range base {
		if box[i].isStatic() && box[i].size <= 0 {
			return nil, fmt.Errorf("expected dimension %d of the window to be positive, found %v", i, box[i])
		}
		if counts[i] = unknownDim; d.limit() == types.Dynamic || !box[i].isStatic() {
			continue
		}
		n, ok := w.positionsAlong(i, d.limit(), box[i].size)
		if !ok {
			return nil, fmt.Errorf("dimension %d of the window is padded or dilated beyond the range of sizes", i)
		}
		counts[i] = d.withLimit(n)
	}
	return counts, nil
}

// maxExtent is so low that a sum of three cannot overflow.
const maxExtent = 1 << 61

func (w window) positionsAlong(i int, base, box int64) (int64, bool) {
	base, baseOK := dilated(base, w.baseDilations.at(i))
	box, boxOK := dilated(box, w.dilations.at(i))
	if len(w.padding) > 0 {
		low, high := w.padding[i][0], w.padding[i][1]
		if max(low, high) > maxExtent || min(low, high) < -maxExtent {
			return 0, false
		}
		base += low + high
	}
	if box > base {
		return 0, baseOK && boxOK
	}
	return (base-box)/w.strides.at(i) + 1, baseOK && boxOK
}

// dilated returns the extent of size elements that are so far apart.
func dilated(size, dilation int64) (int64, bool) {
	if size == 0 {
		return 0, true
	}
	return (size-1)*dilation + 1, size-1 <= maxExtent/dilation
}
