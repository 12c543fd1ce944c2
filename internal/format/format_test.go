package format_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/internal/format"
)

func TestParse(t *testing.T) {
	type list = []format.Element
	x := format.Element{Kind: format.Variable, Text: "x"}
	to := format.Element{Kind: format.Literal, Text: "to"}
	for text, want := range map[string]format.Element{
		"$x":         x,
		"\r\n\t`to`": to,
		"`\\n`":      {Kind: format.Space, Text: "\n"},
		"attr-dict":  {Kind: format.Directive, Text: "attr-dict"},
		`custom<Pair>($x, "1")`: {
			Kind: format.Directive, Text: "custom", Custom: "Pair", Args: list{x, {Kind: format.String, Text: "1"}},
		},
		"(`to` type($x)^):($x)?": {
			Kind: format.Group, Lists: []list{{to, {Kind: format.Directive, Text: "type", Args: list{x}, Anchor: true}}, {x}},
		},
		"oilist(`to` $x | `to`)": {Kind: format.Clauses, Text: "oilist", Lists: []list{{to, x}, {to}}},
	} {
		got, err := format.Parse(text)
		require.NoError(t, err, text)
		assert.Equal(t, list{want}, got, text)
	}
}

func TestParseErrors(t *testing.T) {
	for text, want := range map[string]string{
		"$":                         "at offset 1: expected a variable's name, found the end",
		"`to":                       "a closing `",
		"`a b`":                     "one keyword or one punctuation mark",
		"$x^":                       "only inside an optional group",
		"($x)?":                     "exactly one '^'",
		"($x^ $y^)?":                "exactly one '^'",
		"($x^)":                     "expected '?'",
		"type($x":                   "expected ')'",
		"oilist($x)":                "a literal to start the clause",
		"$x )":                      "expected an element",
		"$x \x00 $y":                "expected an element",
		strings.Repeat("(", 100000): "less nesting",
	} {
		_, err := format.Parse(text)
		require.ErrorContains(t, err, want)
	}
}

func TestSpacing(t *testing.T) {
	for text, want := range map[string]string{
		"$a `,` $b `:` $c":           " a, b : c",
		"`(` $a `)` `->` `(` $b `)`": "(a) -> (b)",
		"$a `[` $b `]` `to` $c":      " a[b] to c",
		"$a `` `:` `` $b":            " a:b",
		"$a ` ` `(` $b `)`":          " a (b)",
	} {
		elements, err := format.Parse(text)
		require.NoError(t, err)
		var spacing format.Spacing
		var got strings.Builder
		for _, e := range elements {
			if e.Kind == format.Variable {
				got.WriteString(spacing.Value() + e.Text)
			} else {
				got.WriteString(spacing.Literal(e))
			}
		}
		assert.Equal(t, want, got.String(), text)
	}
}

func TestIsKeyword(t *testing.T) {
	for text, want := range map[string]bool{"a.b$1": true, "_": true, "": false, "1a": false, "a-b": false, "é": false} {
		assert.Equal(t, want, format.IsKeyword(text), text)
	}
}
