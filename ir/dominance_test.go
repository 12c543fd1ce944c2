package ir_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/ir"
)

// randomBlocks returns the blocks of a region with random branches.
func randomBlocks(seed uint64) []*ir.Block {
	random := rand.New(rand.NewPCG(seed, 6))
	root, _ := nest(nil, "t.op")
	for range 1 + random.IntN(12) {
		root.Region(0).AddBlock()
	}
	blocks := slices.Collect(root.Region(0).Blocks())
	for _, b := range blocks {
		end(b, pickSome(random, blocks[1:], 4)...)
	}
	return blocks
}

// reaches reports whether a path leads from b to a goal without touching avoid.
func reaches(b, avoid *ir.Block, goal func(*ir.Block) bool) bool {
	seen := map[*ir.Block]bool{avoid: true}
	var search func(*ir.Block) bool
	search = func(b *ir.Block) bool {
		if seen[b] {
			return false
		}
		seen[b] = true
		return goal(b) || slices.ContainsFunc(slices.Collect(b.Successors()), search)
	}
	return search(b)
}

// nearest returns the block that passes test and that all others which do are above.
func nearest(blocks []*ir.Block, above func(a, b *ir.Block) bool, test func(*ir.Block) bool) (best *ir.Block) {
	for _, b := range blocks {
		if test(b) && (best == nil || above(best, b)) {
			best = b
		}
	}
	return best
}

func TestDominanceAgainstPathSearch(t *testing.T) {
	for seed := range uint64(300) {
		blocks := randomBlocks(seed)
		dominates := func(a, b *ir.Block) bool { return !reaches(blocks[0], a, func(x *ir.Block) bool { return x == b }) }
		var d ir.Dominance
		for _, b := range blocks {
			reachable := !dominates(nil, b)
			require.Equal(t, reachable, d.IsReachable(b), "seed %d", seed)
			parent := nearest(blocks, dominates, func(a *ir.Block) bool { return reachable && a != b && dominates(a, b) })
			require.Same(t, parent, d.Parent(b), "seed %d", seed)
			for _, a := range blocks {
				require.Equal(t, dominates(a, b), d.BlockDominates(a, b), "seed %d", seed)
				require.Equal(t, dominates(a, b), d.Dominates(a.Last(), b.Last()), "seed %d", seed)
				require.Equal(t, a == parent, slices.Contains(slices.Collect(d.Children(a)), b), "seed %d", seed)
				if reachable {
					common := nearest(blocks, dominates, func(x *ir.Block) bool { return dominates(x, a) && dominates(x, b) })
					require.Same(t, common, d.CommonDominator(a, b), "seed %d", seed)
					require.Same(t, common, d.CommonDominator(b, a), "seed %d", seed)
				}
			}
		}
	}
}

func TestPostDominanceAgainstPathSearch(t *testing.T) {
	isExit := func(b *ir.Block) bool { return b.Last().NumSuccessors() == 0 }
	postDominates := func(a, b *ir.Block) bool { return !reaches(b, a, isExit) }
	for seed := range uint64(300) {
		blocks := randomBlocks(seed)
		endless := slices.ContainsFunc(blocks, func(b *ir.Block) bool { return postDominates(nil, b) })
		var d ir.PostDominance
		for _, b := range blocks {
			for _, a := range blocks {
				// An endless loop counts as one more exit, which can only take relations away.
				if want := postDominates(a, b); !endless || !want {
					require.Equal(t, want, d.BlockPostDominates(a, b), "seed %d", seed)
				}
			}
			if !endless {
				parent := nearest(blocks, postDominates, func(a *ir.Block) bool { return a != b && postDominates(a, b) })
				require.Same(t, parent, d.Parent(b), "seed %d", seed)
			}
		}
	}
}

func TestDominanceAcrossRegions(t *testing.T) {
	for name, graph := range map[string]bool{"t.op": false, "t.module": true, "unregistered": true} {
		_, body := nest(nil, name)
		early := emit(body, "early")
		holder, inner := nest(body, "t.op")
		nested, late := emit(inner, "nested"), emit(body, "late")
		var d ir.Dominance
		assert.True(t, d.IsAvailable(early.Result(0), nested), name)
		assert.True(t, d.Dominates(holder, nested), name)
		assert.False(t, d.IsAvailable(nested.Result(0), late), name)
		assert.Equal(t, graph, d.IsAvailable(late.Result(0), nested), name)
		assert.Equal(t, graph, d.IsAvailable(late.Result(0), late), name)
		assert.Same(t, body, d.CommonDominator(inner, body), name)
		var post ir.PostDominance
		assert.True(t, post.PostDominates(late, nested), name)
		assert.Equal(t, graph, post.PostDominates(early, nested), name)
	}
}
