package types

import (
	"fmt"
	"iter"
	"slices"
)

// Preorder ranges over root and the nodes inside it, at any depth. A composite
// node that occurs several times is visited once.
func Preorder(root Node) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if _, ok := root.(Composite); !ok {
			yield(root)
			return
		}
		preorder(root, map[Node]bool{}, yield)
	}
}

func preorder(n Node, seen map[Node]bool, yield func(Node) bool) bool {
	c, ok := n.(Composite)
	if !ok || seen[n] {
		return ok || yield(n)
	}
	if seen[n] = true; !yield(n) {
		return false
	}
	for nested := range c.Nested() {
		if !preorder(nested, seen, yield) {
			return false
		}
	}
	return true
}

// Replace rebuilds root with some nodes replaced. Where with returns nil, the
// node stays and Replace looks inside it. It is an error if a replacement is
// not valid where it lands.
func Replace[N Node](root N, with func(Node) Node) (N, error) {
	replaced, err := replace(root, with, map[Node]Node{})
	result, ok := replaced.(N)
	if err == nil && !ok {
		err = fmt.Errorf("cannot replace %v with %v", root, replaced)
	}
	return result, err
}

func replace(n Node, with func(Node) Node, done map[Node]Node) (Node, error) {
	if result := done[n]; result != nil {
		return result, nil
	}
	if result := with(n); result != nil {
		_, wasType := n.(Type)
		if _, isType := result.(Type); isType != wasType {
			return nil, fmt.Errorf("cannot replace %v with %v: one is a type and the other is not", n, result)
		}
		return result, nil
	}
	c, ok := n.(Composite)
	if !ok {
		return n, nil
	}
	done[n] = n // a recursive type meets itself unchanged
	old := slices.Collect(c.Nested())
	nested := make([]Node, len(old))
	var err error
	for i := range old {
		if nested[i], err = replace(old[i], with, done); err != nil {
			return nil, err
		}
	}
	if !slices.Equal(old, nested) {
		done[n], err = c.WithNested(nested)
	}
	return done[n], err
}

// present ranges over the nodes that are not nil.
func present(nodes ...Node) iter.Seq[Node] {
	return slices.Values(slices.DeleteFunc(nodes, func(n Node) bool { return n == nil }))
}

func asNodes(list []Type) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for i := 0; i < len(list) && yield(list[i]); i++ {
		}
	}
}

func asTypes(nodes []Node) []Type {
	list := make([]Type, len(nodes))
	for i, n := range nodes {
		list[i] = n.(Type)
	}
	return list
}
