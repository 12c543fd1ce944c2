package opdoc

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParse(t *testing.T) {
	const text = "About the file.\n\n== toy.loop (%f: () -> ())\n\ttoy.loop {\n\t  toy.é\n\t}\nOne\nnote.\n\nTwo.\n==toy.nop\n"
	want := []Entry{
		{
			Op: "toy.loop", Pos: "f:3", Given: "%f: () -> ()",
			Example: []string{"toy.loop {", "  toy.é", "}"}, Notes: []string{"One note.", "Two."},
		},
		{Op: "toy.nop", Pos: "f:11"},
	}
	for _, saved := range []string{
		text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\t", "    "),
		text[:len(text)-1],
	} {
		got, err := parse("f", saved)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"\n== toy.a (%x: i32": "f:2: expected a heading",
		"==":                  "f:1: expected a heading",
		"== toy.a\n== toy.a":  "f:2: 'toy.a' already has an entry, at f:1",
		"== toy.a\n\t\xff":    "f:2: expected UTF-8",
	} {
		_, err := parse("f", text)
		assert.ErrorContains(t, err, want)
	}
}
