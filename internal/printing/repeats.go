package printing

import (
	"fmt"
	"math"
)

// A node may hold another twice, which holds a third twice, and so on. Its text
// is then exponentially longer than the node, so a long one is measured.
const (
	measuredAbove = 64 << 10 // bytes
	freeRepeats   = 64       // how many times longer than its distinct parts a node's text may be
	// MaxRepeated is how many bytes beyond that one printer writes, by default.
	MaxRepeated = 64 << 20
)

var errRepeated = fmt.Errorf("types and attributes that repeat their parts expand past the limit of %d MiB of text", MaxRepeated>>20)

// Measure returns the length of a node's text, and what it would be if each part
// came once. Package types sets it.
var Measure func(root any, aliases bool) (full, distinct float64)

type repeats struct {
	depth     int
	root      any // the outermost node in hand; any is the cheapest to convert to
	spilled   int64
	measureAt int64
	// Repeated counts towards MaxRepeated.
	Repeated float64
	// Err is set once that is passed. From then on the text lacks its nodes.
	Err error
}

// Enter reports whether to print n, after which the caller calls Leave.
func (s *State) Enter(n any) bool {
	if at := s.spilled + int64(len(s.Buf)); s.depth == 0 && s.Err == nil {
		s.root, s.measureAt = n, at+measuredAbove
	} else if at > s.measureAt && !s.affordsRoot() {
		return false
	}
	s.depth++
	return true
}

// Leave ends the node that Enter began.
func (s *State) Leave() { s.depth-- }

func (s *State) affordsRoot() bool {
	if s.Err == nil && !s.Dry {
		s.measureAt = math.MaxInt64
		full, distinct := Measure(s.root, s.Alias != nil)
		if s.Repeated += max(0, full-freeRepeats*distinct); s.Repeated > MaxRepeated {
			s.Err, s.measureAt = errRepeated, -1
		}
	}
	return s.Err == nil
}
