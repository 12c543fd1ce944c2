package split_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/go-mlir/mlir/internal/split"
)

func TestPieces(t *testing.T) {
	for source, want := range map[string][]split.Piece{
		"":                       {{Text: "", Line: 1, Col: 1}},
		"a\n// -----\nb":         {{Text: "a\n", Line: 1, Col: 1}, {Text: "\nb", Line: 2, Col: 9}},
		"a\r\n  // -----\r\nb":   {{Text: "a\r\n  ", Line: 1, Col: 1}, {Text: "\r\nb", Line: 2, Col: 11}},
		"// -----\n\n// -----":   {{Text: "", Line: 1, Col: 1}, {Text: "\n\n", Line: 1, Col: 9}, {Text: "", Line: 3, Col: 9}},
		"// --------\n// -----b": {{Text: "// --------\n", Line: 1, Col: 1}, {Text: "b", Line: 2, Col: 9}},
	} {
		assert.Equal(t, want, split.Pieces(source, split.Marker), source)
	}
	assert.Equal(t, []split.Piece{{Text: "a\n// -----\n", Line: 1, Col: 1}}, split.Pieces("a\n// -----\n", ""))
}
