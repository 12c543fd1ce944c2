package parser

import (
	"regexp"
	"strings"
	"sync"

	"github.com/go-mlir/mlir/ir"
)

var stringOrComment = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"(?:\\.|[^"\\\n])*"|//[^\r\n]*`)
})

// The printer writes these after block labels, so keeping them would pile them up.
var predecessorsComment = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^// (no predecessors$|(pred|\d+ preds): \^)`)
})

// commentsUpTo returns the comments before end that no op has taken yet.
func (p *Parser) commentsUpTo(end int) (comments []string) {
	if end <= p.commentsTaken {
		return nil
	}
	if text := p.source[p.commentsTaken:end]; strings.Contains(text, "//") {
		for _, found := range stringOrComment().FindAllString(text, -1) {
			if found[0] == '/' && !predecessorsComment().MatchString(found) {
				comments = append(comments, strings.Clone(strings.TrimSpace(found)))
			}
		}
	}
	p.commentsTaken = end
	return comments
}

// commentsOnLine is commentsUpTo the end of the line that holds pos.
func (p *Parser) commentsOnLine(pos int) []string {
	if pos < p.commentsTaken {
		return nil
	}
	line, _, _ := strings.Cut(p.source[pos:], "\n")
	return p.commentsUpTo(pos + len(line))
}

// openingComments takes the comments above the op that starts here, and the one
// that ends its first line.
func (p *Parser) openingComments() *ir.Source {
	return &ir.Source{Comments: p.commentsUpTo(p.start), Trailing: strings.Join(p.commentsOnLine(p.start), " ")}
}

// keepComments gives op its opening comments. Those further inside it that no
// nested op took, and those that end the file, go above it too.
func (p *Parser) keepComments(op *ir.Operation, kept *ir.Source) {
	kept.Comments = append(kept.Comments, p.commentsOnLine(p.prevEnd)...)
	if p.start == len(p.source) {
		kept.Comments = append(kept.Comments, p.commentsUpTo(p.start)...)
	}
	if kept.Comments == nil && kept.Trailing == "" {
		return
	}
	if named := op.Source(); named != nil {
		kept.ResultNames = named.ResultNames
	}
	op.SetSource(kept)
}
