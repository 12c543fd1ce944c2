package bufferization

import "github.com/go-mlir/mlir/ir"

// A memory holds the nodes of an analysis, so that those of one function can make
// way for those of the next.
type memory struct {
	ops       slab[opNode]
	blocks    slab[blockNode]
	uses      slab[useNode]
	values    slab[valueNode]
	sets      slab[aliasSet]
	intervals slab[intervals]
	widest    int // the most ops that the maps have held
}

type slab[T any] struct {
	chunks [][]T // the length of each is what has been taken
	at     int
}

// take returns n zero values.
func (s *slab[T]) take(n int) []T {
	for ; ; s.at++ {
		if s.at == len(s.chunks) {
			s.chunks = append(s.chunks, make([]T, 0, max(n, 8<<min(s.at, 6))))
		}
		if chunk := s.chunks[s.at]; len(chunk)+n <= cap(chunk) {
			s.chunks[s.at] = chunk[:len(chunk)+n]
			return chunk[len(chunk) : len(chunk)+n : len(chunk)+n]
		}
	}
}

func (s *slab[T]) reset() {
	for i := range min(s.at+1, len(s.chunks)) {
		clear(s.chunks[i])
		s.chunks[i] = s.chunks[i][:0]
	}
	s.at = 0
}

// recycle drops all nodes, and keeps their memory.
func (a *Analysis) recycle() {
	m := &a.memory
	m.ops.reset()
	m.blocks.reset()
	m.uses.reset()
	m.values.reset()
	m.sets.reset()
	m.intervals.reset()
	// Clearing a map costs as much as it ever held.
	if m.widest = max(m.widest, len(a.ops)); len(a.ops) <= m.widest/8 {
		a.ops, m.widest = map[*ir.Operation]*opNode{}, 0
	}
	if clear(a.ops); a.blocks == nil || len(a.blocks) > 0 {
		a.blocks = map[*ir.Block]*blockNode{}
	}
	a.outside, a.postorder, a.clock, a.branches, a.dominance = nil, a.postorder[:0], 0, false, ir.Dominance{}
}
