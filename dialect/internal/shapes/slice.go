package shapes

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// SliceFormat is the syntax of a slice's three lists.
const SliceFormat = " `` custom<DynamicIndexList>($offsets, $static_offsets) custom<DynamicIndexList>($sizes, $static_sizes)" +
	" custom<DynamicIndexList>($strides, $static_strides) "

// SliceAttrs are all the attributes of an op with a slice.
var SliceAttrs = dialect.Attrs{
	dialect.DenseI64Array.Named("static_offsets"), dialect.DenseI64Array.Named("static_sizes"), dialect.DenseI64Array.Named("static_strides"),
}

var listNames = [...]string{"offsets", "sizes", "strides"}

// SliceOperands returns the leading operands, and then those of a slice.
func SliceOperands(leading ...dialect.Value) dialect.Values {
	for _, name := range listNames {
		leading = append(leading, dialect.Index.Variadic(name))
	}
	return leading
}

// SliceOf returns the slice of an op whose offsets are the operand group first.
func SliceOf(op *ir.Operation, first int) dialect.Slice {
	list := func(i int) []dialect.Mixed {
		return dialect.JoinMixed(dialect.Get[[]int64](op, i), op.OperandGroup(first+i))
	}
	return dialect.Slice{Offsets: list(0), Sizes: list(1), Strides: list(2)}
}

// AddSlice is the inverse of [SliceOf].
func AddSlice(s *ir.OperationState, part dialect.Slice) {
	for i, list := range [...][]dialect.Mixed{part.Offsets, part.Sizes, part.Strides} {
		static, dynamic := dialect.SplitMixed(list)
		s.AddOperandGroup(dynamic...)
		dialect.Put(s, i, static)
	}
}

// VerifyLists checks that op stores that many offsets, and rank sizes and strides.
func VerifyLists(op *ir.Operation, first, offsets, rank int) error {
	for i, n := range [...]int{offsets, rank, rank} {
		static := dialect.Get[[]int64](op, i)
		if err := dialect.VerifyMixed(listNames[i], n, static, op.OperandGroup(first+i)); err != nil {
			return err
		}
		if at := slices.IndexFunc(static, isNegative); at >= 0 && listNames[i] != "strides" {
			return fmt.Errorf("expected %s of zero or more, found %d", listNames[i], static[at])
		}
	}
	return nil
}

func isNegative(n int64) bool { return n < 0 && n != types.Dynamic }

// VerifySlice checks that op's slice lies in whole, and has the sizes of part.
func VerifySlice(op *ir.Operation, first int, whole, part types.Shaped) error {
	if err := cmp.Or(VerifyLists(op, first, whole.Rank(), whole.Rank()), VerifyElem(whole, part)); err != nil {
		return err
	}
	offsets, sizes, strides := dialect.Get[[]int64](op, 0), dialect.Get[[]int64](op, 1), dialect.Get[[]int64](op, 2)
	if _, ok := DroppedDims(sizes, part.Shape()); !ok {
		return fmt.Errorf("expected %v to have the slice's sizes %s, less any that are 1", part, Text(sizes))
	}
	for i, offset := range offsets {
		n := whole.Dim(i)
		if n == types.Dynamic || offset == types.Dynamic {
			continue
		}
		if offset >= n {
			return fmt.Errorf("expected an offset below %d in dimension %d of %v, found %d", n, i, whole, offset)
		}
		if sizes[i] == types.Dynamic || strides[i] == types.Dynamic {
			continue
		}
		last := big.NewInt(sizes[i] - 1)
		if last.Mul(last, big.NewInt(strides[i])).Add(last, big.NewInt(offset)).Cmp(big.NewInt(n)) >= 0 {
			return fmt.Errorf("expected the slice to stay inside %v, but it reaches index %v of dimension %d", whole, last, i)
		}
	}
	return nil
}

// Text spells sizes or strides for a message, as in [4, ?].
func Text(list []int64) string {
	text := "["
	for i, n := range list {
		if i > 0 {
			text += ", "
		}
		if n == types.Dynamic {
			text += "?"
		} else {
			text += fmt.Sprint(n)
		}
	}
	return text + "]"
}

// DroppedDims marks the sizes of 1 that full must lose to become reduced. Where
// there is a choice it keeps the earlier ones.
func DroppedDims(full, reduced []int64) (dropped []bool, ok bool) {
	dropped = make([]bool, len(full))
	for i, n := range full {
		switch {
		case len(reduced) > 0 && reduced[0] == n:
			reduced = reduced[1:]
		case n == 1:
			dropped[i] = true
		default:
			return nil, false
		}
	}
	return dropped, len(reduced) == 0
}

// Kept returns the entries of list that are not dropped.
func Kept[T any](list []T, dropped []bool) []T {
	kept := make([]T, 0, len(list))
	for i, entry := range list {
		if !dropped[i] {
			kept = append(kept, entry)
		}
	}
	return kept
}

// CheckSlice checks that a builder's slice has an entry for each dimension of t.
func CheckSlice(t types.Shaped, part dialect.Slice) error {
	for i, n := range [...]int{len(part.Offsets), len(part.Sizes), len(part.Strides)} {
		if n != t.Rank() {
			return fmt.Errorf("expected %d %s for a slice of %v, found %d", t.Rank(), listNames[i], t, n)
		}
	}
	return nil
}
