// Package cformat spells numbers as C's printf does.
package cformat

import (
	"math"
	"strconv"
)

// AppendFloat writes x as "%g" does.
func AppendFloat(text []byte, x float64) []byte {
	if !math.IsNaN(x) && !math.IsInf(x, 0) {
		return strconv.AppendFloat(text, x, 'g', 6, 64)
	}
	if math.Signbit(x) {
		text = append(text, '-')
	}
	if math.IsNaN(x) {
		return append(text, "nan"...)
	}
	return append(text, "inf"...)
}
