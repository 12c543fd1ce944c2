package ir

import (
	"hash/maphash"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/handle"
	"github.com/go-mlir/mlir/internal/intern"
	"github.com/go-mlir/mlir/types"
)

// An Equivalence says when two operations count as the same. They must agree in
// name, attributes, types and regions; values and blocks from outside them must
// be the very same ones. The zero value ignores locations, keeps operands in
// order, and compares distinct attributes and resources by content.
type Equivalence struct {
	_         [0]func()
	Locations bool // locations must agree too
	Commute   bool // the operands of a [Commutative] op may come in any order
	Identity  bool // attributes and types must be ==
}

// Equivalent reports whether a and b are the same under the zero [Equivalence].
func Equivalent(a, b *Operation) bool { return Equivalence{}.Equal(a, b) }

// Equal reports whether a and b are the same.
func (e Equivalence) Equal(a, b *Operation) bool {
	x, _ := e.Difference(a, b)
	return x == nil
}

// Difference returns a pair of corresponding ops, in a and in b, that differ:
// the first in everything but operands, or else the first in operands. It
// returns nils if a and b are the same.
func (e Equivalence) Difference(a, b *Operation) (inA, inB *Operation) {
	c := comparison{Equivalence: e}
	if a.NumRegions() == 0 && !usesItself(a) {
		if c.sameShell(a, b) && c.sameUses(a, b) {
			return nil, nil
		}
		return a, b
	}
	if x, y := c.match(a, b); x != nil {
		return x, y
	}
	for _, pair := range c.pairs {
		if !c.sameUses(pair[0], pair[1]) {
			return pair[0], pair[1]
		}
	}
	return nil, nil
}

func usesItself(op *Operation) bool {
	for v := range op.Operands() {
		if v.DefiningOp() == op {
			return true
		}
	}
	return false
}

// A comparison pairs up all definitions first, so that forward references work.
type comparison struct {
	Equivalence
	Mapping
	pairs [][2]*Operation
}

func (c *comparison) same(a, b types.Node) bool {
	return a == b || !c.Identity && a != nil && b != nil && attrs.Equivalent(a, b)
}

func (c *comparison) sameShell(a, b *Operation) bool {
	if a.Name() != b.Name() || a.numOperands != b.numOperands || a.numResults != b.numResults ||
		a.NumRegions() != b.NumRegions() || a.NumSuccessors() != b.NumSuccessors() || c.Locations && !c.same(a.loc, b.loc) {
		return false
	}
	for i := range a.NumResults() {
		if !c.same(a.Result(i).typ, b.Result(i).typ) {
			return false
		}
	}
	if a.info.spec == nil || b.info.spec == nil {
		if !c.same(a.Properties(), b.Properties()) {
			return false
		}
	} else if !slices.EqualFunc(propsOf(a), propsOf(b), func(x, y types.Attribute) bool { return c.same(x, y) }) {
		return false
	}
	return slices.EqualFunc(discardableOf(a), discardableOf(b), func(x, y attrs.Named) bool {
		return x.Name == y.Name && c.same(x.Value, y.Value)
	})
}

func (c *comparison) match(a, b *Operation) (inA, inB *Operation) {
	if !c.sameShell(a, b) {
		return a, b
	}
	c.pairs = append(c.pairs, [2]*Operation{a, b})
	for i := range a.NumResults() {
		c.SetValue(a.Result(i), b.Result(i))
	}
	for i, r := range regionsOf(a) {
		if r.numBlocks != b.Region(i).numBlocks {
			return a, b
		}
		for x, y := r.first, b.Region(i).first; x != nil; x, y = x.next, y.next {
			if !c.matchArguments(x, y) {
				return a, b
			}
			for p, q := x.first, y.first; p != nil && q != nil; p, q = p.next, q.next {
				if inA, inB := c.match(p, q); inA != nil {
					return inA, inB
				}
			}
			if x.numOps != y.numOps {
				return a, b
			}
		}
	}
	return nil, nil
}

func (c *comparison) matchArguments(a, b *Block) bool {
	c.SetBlock(a, b)
	return slices.EqualFunc(a.args, b.args, func(x, y *Value) bool {
		c.SetValue(x, y)
		return c.same(x.typ, y.typ) && (!c.Locations || c.same(x.Loc(), y.Loc()))
	})
}

func (c *comparison) sameUses(a, b *Operation) bool {
	for i := range a.NumSuccessors() {
		if c.Block(a.Successor(i)) != b.Successor(i) {
			return false
		}
	}
	i, n := 0, a.NumOperands()
	for i < n && c.Value(a.Operand(i)) == b.Operand(i) {
		i++
	}
	if i == n || !c.Commute || !a.Has(Commutative) {
		return i == n
	}
	if n-i == 2 {
		return c.Value(a.Operand(i)) == b.Operand(i+1) && c.Value(a.Operand(i+1)) == b.Operand(i)
	}
	surplus := map[*Value]int{}
	for ; i < n; i++ {
		surplus[c.Value(a.Operand(i))]++
		surplus[b.Operand(i)]--
	}
	for _, count := range surplus {
		if count != 0 {
			return false
		}
	}
	return true
}

var hashSeed = maphash.MakeSeed()

// Hash returns a number that is the same for ops that are [Equivalence.Equal].
// It differs from one run of the program to the next.
func (e Equivalence) Hash(op *Operation) uint64 { return e.hash(op, op, 0) }

// hashedDepth keeps each op of a deep nest from costing the whole nest.
const hashedDepth = 8

func (e Equivalence) hash(op, root *Operation, depth int) uint64 {
	h := op.info.nameHash
	mix := func(x uint64) { h = (h ^ x) * 0x9E3779B97F4A7C15; h ^= h >> 32 }
	if op.firstProp != first(op.info.defaults) {
		for slot, a := range propsOf(op) {
			if a != nil && a != op.info.defaults[slot] {
				h += e.hashNode(a) * uint64(2*slot+1)
			}
		}
	}
	for _, a := range discardableOf(op) {
		mix(e.hashNode(a.Value))
	}
	if properties := rarerOf(op).properties; properties != nil {
		mix(e.hashNode(properties))
	}
	for i := range op.NumResults() {
		switch t := op.Result(i).typ.(type) {
		case types.IntegerType:
			mix(uint64(t.Width()))
		case types.FloatType, types.IndexType:
		default:
			mix(e.hashNode(t))
		}
	}
	var unordered uint64
	for i := range op.NumOperands() {
		v, x := op.OpOperand(i).Get(), uint64(1)
		switch {
		case v == nil:
		case v.DefiningOp() == root || depth > 0 && isAmongParents(v.Block().ParentOp(), op, depth):
			x += uint64(v.index)
		default:
			x = intern.Mix(0, uint64(handle.Address(v)))
		}
		if e.Commute && op.Has(Commutative) {
			unordered += x
		} else {
			mix(x)
		}
	}
	mix(unordered)
	if depth == hashedDepth {
		return h
	}
	for _, r := range regionsOf(op) {
		for b := r.first; b != nil; b = b.next {
			for nested := b.first; nested != nil; nested = nested.next {
				mix(e.hash(nested, root, depth+1))
			}
		}
	}
	return h
}

// isAmongParents reports whether owner is one of the n ops around op.
func isAmongParents(owner, op *Operation, n int) bool {
	for range n {
		if op = op.ParentOp(); op == owner {
			return true
		}
	}
	return false
}

// hashNode leaves out what might be equal by content without being ==.
func (e Equivalence) hashNode(node types.Node) uint64 {
	if !e.Identity {
		switch node.(type) {
		case types.IntegerType, types.FloatType, attrs.IntegerAttr, attrs.FloatAttr, attrs.SymbolRefAttr, attrs.DenseArrayAttr:
		default:
			return 0
		}
	}
	return maphash.Comparable(hashSeed, node)
}
