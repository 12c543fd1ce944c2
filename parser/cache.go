package parser

import (
	"strings"

	"github.com/go-mlir/mlir/types"
)

const (
	longestCached = 512 // bytes
	mostCached    = 1 << 12
)

type seenText struct {
	alias
	typed any // points to the node as a type or an attribute, as converting it is slow
}

// cached reads, with parse, a type or an attribute whose text has in a real file
// mostly been seen before. The text is guessed to reach to end; a wrong guess
// only misses the cache.
func cached[N types.Node](p *Parser, end int, parse func(*Parser) N) N {
	text := p.source[p.start:end]
	if known := p.seen[text]; known != nil {
		p.seek(end)
		p.reuse(known.alias)
		return *known.typed.(*N)
	}
	localUses := p.localUses // text that consults a Local may mean something else next time
	parsed := measure(p, parse)
	if p.scout != nil && !p.budget.IsFree(parsed.size) {
		p.giveUp() // the cost would depend on who has seen it
	}
	if p.prevEnd == end && p.localUses == localUses {
		if len(p.seen) == mostCached {
			clear(p.seen)
		}
		put(&p.seen, text, &seenText{parsed, new(parsed.node.(N))})
	}
	return parsed.node.(N)
}

// angleEnd guesses the end of the current token and any <…> after it.
func (p *Parser) angleEnd() int {
	if !strings.HasPrefix(p.source[p.end():], "<") {
		return p.end()
	}
	return p.closer(p.end(), "<", '>')
}

// closer guesses the end of the bracket that opens at start. If that is far off,
// it returns the start of the current token, where no text ends.
func (p *Parser) closer(start int, open string, shut byte) int {
	s := p.source[start:min(len(p.source), start+longestCached)]
	for end, depth := 0, 0; ; {
		n := strings.IndexByte(s[end:], shut)
		if n < 0 {
			return p.start
		}
		depth += strings.Count(s[end:end+n], open)
		if end += n + 1; shut == '>' && s[end-2] == '-' {
			continue
		}
		if depth--; depth == 0 {
			return start + end
		}
	}
}
