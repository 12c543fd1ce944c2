package dialect

import "github.com/go-mlir/mlir/ir"

// SplitLists divides a variadic of variadics into lists of the given sizes, cut
// short where values runs out. Generated accessors call it.
func SplitLists(values ir.Range, sizes []int32) []ir.Range {
	lists := make([]ir.Range, len(sizes))
	for i, size := range sizes {
		n := min(max(int(size), 0), values.Len())
		lists[i], values = values.Sub(0, n), values.From(n)
	}
	return lists
}

// JoinLists is the inverse of [SplitLists]. Generated builders and setters call it.
func JoinLists(lists [][]*ir.Value) (values []*ir.Value, sizes []int32) {
	sizes = make([]int32, len(lists))
	for i, list := range lists {
		values, sizes[i] = append(values, list...), int32(len(list))
	}
	return values, sizes
}

// Tail returns at(i) for each i from start up to end. Generated accessors call
// it for variadic regions and successors.
func Tail[T any](at func(i int) T, start, end int) []T {
	list := make([]T, max(end-start, 0))
	for i := range list {
		list[i] = at(start + i)
	}
	return list
}
