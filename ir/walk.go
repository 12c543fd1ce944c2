package ir

import "iter"

// Preorder ranges over root and all the operations nested in it, each before
// those that it holds. The loop body may edit as in [Block.Ops]; what an
// erased op held is skipped.
func Preorder(root *Operation) iter.Seq[*Operation] {
	return func(yield func(*Operation) bool) { preorder(root, yield) }
}

func preorder(op *Operation, yield func(*Operation) bool) bool {
	if !yield(op) {
		return false
	}
	for _, r := range regionsOf(op) {
		for nested := range r.Ops() {
			if !preorder(nested, yield) {
				return false
			}
		}
	}
	return true
}

// Postorder is like [Preorder], with each operation after those that it holds.
func Postorder(root *Operation) iter.Seq[*Operation] {
	return func(yield func(*Operation) bool) { postorder(root, yield) }
}

func postorder(op *Operation, yield func(*Operation) bool) bool {
	for _, r := range regionsOf(op) {
		for nested := range r.Ops() {
			if !postorder(nested, yield) {
				return false
			}
		}
	}
	return op.IsErased() || yield(op)
}

// Inspect visits operations as [Preorder] does, and skips what an operation
// holds when visit returns false for it.
func Inspect(root *Operation, visit func(*Operation) bool) {
	if !visit(root) {
		return
	}
	for _, r := range regionsOf(root) {
		for nested := range r.Ops() {
			Inspect(nested, visit)
		}
	}
}

// All ranges over the operations of one kind in root, root included, as
// [Preorder] does.
func All[V View](root *Operation) iter.Seq[V] {
	return func(yield func(V) bool) {
		for op := range Preorder(root) {
			if v, ok := As[V](op); ok && !yield(v) {
				return
			}
		}
	}
}

// UsesFromAbove ranges over the operands in r, at any depth, whose values are
// defined outside r.
func UsesFromAbove(r *Region) iter.Seq[*OpOperand] {
	return func(yield func(*OpOperand) bool) {
		for top := range r.Ops() {
			for op := range Preorder(top) {
				for use := range op.OpOperands() {
					if v := use.Get(); v != nil && !r.Contains(v.Region()) && !yield(use) {
						return
					}
				}
			}
		}
	}
}
