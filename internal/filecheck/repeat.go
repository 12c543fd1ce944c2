package filecheck

import (
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxEffort bounds the bytes that one search scans while it backtracks, which can
// take exponential time.
const maxEffort = 1 << 22

// A repeater matches a line that uses a variable of its own. Package regexp has no
// backreferences, and cannot start in the middle of a text without moving '^'.
type repeater struct {
	pieces     []piece
	programs   []*syntax.Prog
	text       string
	ignoreCase bool
	effort     int

	limit, bestEnd int
	parts, best    []string
}

func (c *checker) newRepeater(pieces []piece, text string) (*repeater, error) {
	r := &repeater{pieces: pieces, text: text, ignoreCase: c.IgnoreCase, parts: make([]string, len(pieces))}
	for _, p := range pieces {
		re, err := syntax.Parse(c.flagged(p.regex), syntax.Perl)
		if err != nil {
			return nil, err
		}
		program, err := syntax.Compile(re.Simplify())
		if err != nil {
			return nil, err
		}
		r.programs = append(r.programs, program)
	}
	return r, nil
}

// match returns each piece's share of the longest match from start to at most
// limit, or nil.
func (r *repeater) match(start, limit int) []string {
	r.limit, r.bestEnd, r.best = limit, -1, nil
	r.extend(0, start)
	return r.best
}

func (r *repeater) extend(i, at int) {
	if i == len(r.pieces) {
		if at > r.bestEnd {
			r.bestEnd, r.best = at, slices.Clone(r.parts)
		}
		return
	}
	for _, to := range slices.Backward(r.ends(i, at)) {
		if r.bestEnd == r.limit || r.effort > maxEffort {
			return
		}
		r.parts[i] = r.text[at:to]
		r.extend(i+1, to)
	}
}

// ends lists, in order, the places where piece i can end if it starts at a place.
func (r *repeater) ends(i, at int) (list []int) {
	r.effort++
	for j, earlier := range slices.Backward(r.pieces[:i]) {
		if earlier.define == "" || earlier.define != r.pieces[i].use {
			continue
		}
		here := r.text[at:min(at+len(r.parts[j]), r.limit)]
		if here == r.parts[j] || r.ignoreCase && strings.EqualFold(here, r.parts[j]) {
			return []int{at + len(here)}
		}
		return nil
	}
	program := r.programs[i]
	seen, states := make([]bool, len(program.Inst)), []uint32{uint32(program.Start)}
	for len(states) > 0 {
		r.effort++
		before, after, size := rune(-1), rune(-1), 0
		if at > 0 {
			before = rune(r.text[at-1])
		}
		if at < len(r.text) {
			after, size = utf8.DecodeRuneInString(r.text[at:])
		}
		var following []uint32
		for clear(seen); len(states) > 0; {
			pc := states[len(states)-1]
			if states = states[:len(states)-1]; seen[pc] {
				continue
			}
			seen[pc] = true
			switch inst := &program.Inst[pc]; inst.Op {
			case syntax.InstMatch:
				list = append(list, at)
			case syntax.InstAlt, syntax.InstAltMatch:
				states = append(states, inst.Out, inst.Arg)
			case syntax.InstNop, syntax.InstCapture:
				states = append(states, inst.Out)
			case syntax.InstEmptyWidth:
				if inst.MatchEmptyWidth(before, after) {
					states = append(states, inst.Out)
				}
			case syntax.InstRune, syntax.InstRune1, syntax.InstRuneAny, syntax.InstRuneAnyNotNL:
				if at < r.limit && inst.MatchRune(after) {
					following = append(following, inst.Out)
				}
			}
		}
		states, at = following, at+size
	}
	return list
}
