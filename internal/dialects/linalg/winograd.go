package linalg

import (
	"fmt"

	"github.com/go-mlir/mlir/types"
)

// sizes returns the outputs of a tile, the filter's taps and the inputs of a tile.
func (s WinogradSize) sizes() (m, r, tile int64) {
	m, r = [...]int64{2, 4, 2}[s], [...]int64{3, 3, 5}[s]
	return m, r, m + r - 1
}

// A filter is FHWC. A height or width of one is not transformed.
func verifyWinogradFilter(op WinogradFilterTransformOp) error {
	_, r, tile := op.Fmr().sizes()
	filter := shape(op.Filter())
	want := []int64{1, 1, filter[3], filter[0]}
	for i, size := range filter[1:3] {
		if size == r {
			want[i] = tile
		} else if size != 1 || filter[1] == filter[2] {
			return fmt.Errorf("expected a filter of %dx%[1]d, %[1]dx1 or 1x%[1]d, found %v", r, op.Filter().Type())
		}
	}
	return verifyCompatible("its output", op.Output(), want)
}

// An image is NHWC. Its transform has the tile's sizes, the numbers of tiles, N and C.
func verifyWinogradInput(op WinogradInputTransformOp) error {
	m, r, tile := op.Fmr().sizes()
	image := shape(op.Input())
	want := []int64{tile, tile, image[1], image[2], image[0], image[3]}
	for i, size := range image[1:3] {
		switch {
		case size == types.Dynamic:
		case shape(op.Output())[i] == 1:
			want[i] = 1
		default:
			want[2+i] = (size - (r - 1)) / m
		}
	}
	return verifyCompatible("its output", op.Output(), want)
}

func verifyWinogradOutput(op WinogradOutputTransformOp) error {
	m, _, tile := op.Fmr().sizes()
	value := shape(op.Value())
	want := []int64{value[4], value[2], value[3], value[5]}
	for i, size := range value[:2] {
		switch {
		case size == types.Dynamic || value[2+i] == types.Dynamic:
			want[1+i] = types.Dynamic
		case size == tile:
			want[1+i] *= m
		case size != 1:
			return fmt.Errorf("expected tiles of size %d or 1, found %v", tile, op.Value().Type())
		}
	}
	return verifyCompatible("its output", op.Output(), want)
}
