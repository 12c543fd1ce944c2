// Package split cuts a test file into the pieces that are processed separately.
package split

import "strings"

// Marker is what usually stands between two pieces.
const Marker = "// -----"

// A Piece is part of a file.
type Piece struct {
	Text      string
	Line, Col int // where it starts, from 1
}

// Pieces cuts source at each marker, unless that is "". A marker that more
// dashes follow is a ruler in a comment, and cuts nothing.
func Pieces(source, marker string) []Piece {
	var pieces []Piece
	rest := Piece{Text: source, Line: 1, Col: 1}
	for end := 0; marker != ""; {
		i := strings.Index(rest.Text[end:], marker)
		if i < 0 {
			break
		}
		if end += i + len(marker); strings.HasPrefix(rest.Text[end:], "-") {
			continue
		}
		passed := rest.Text[:end]
		pieces = append(pieces, Piece{passed[:end-len(marker)], rest.Line, rest.Col})
		if newline := strings.LastIndexByte(passed, '\n'); newline >= 0 {
			rest.Line, rest.Col = rest.Line+strings.Count(passed, "\n"), end-newline
		} else {
			rest.Col += end
		}
		rest.Text, end = rest.Text[end:], 0
	}
	return append(pieces, rest)
}
