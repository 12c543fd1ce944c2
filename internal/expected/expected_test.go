package expected_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/expected"
	"github.com/go-mlir/mlir/ir"
)

func at(line int) attrs.Location { return attrs.FileLoc("f", line, 1) }

func check(t *testing.T, source string, seen error) error {
	t.Helper()
	set, err := expected.Parse("f", source, 10)
	require.NoError(t, err)
	for d := range ir.Diagnostics(seen) {
		set.Observe(d)
	}
	return set.Err()
}

func TestPlaces(t *testing.T) {
	for source, line := range map[string]int{
		"x // expected-error {{bad}}":             10,
		"// expected-error @+2 {{bad}} \r\nx\r\n": 12,
		"x\n// expected-error@-1{{bad}}":          10,
		"// expected-error-re {{a {{b.d}} (op)}}": 10,
	} {
		require.NoError(t, check(t, source, ir.Errorf(at(line), "a bad (op)")), source)
		require.Error(t, check(t, source, ir.Errorf(at(line+1), "a bad (op)")), source)
		require.Error(t, check(t, source, ir.Errorf(at(line), "a good op")), source)
	}
	assert.NoError(t, check(t, "// expected-error@unknown {{bad}}", ir.Errorf(attrs.Location{}, "bad")))
}

func TestAboveAndBelowSkipOtherComments(t *testing.T) {
	const source = `// expected-error@below {{one}}
		// expected-note@below {{two}}
		x
		// expected-note@above {{three}}
		// expected-note@above {{four}}`
	err := ir.Errorf(at(12), "one")
	for _, note := range []string{"two", "three", "four"} {
		err = ir.WithNote(err, at(12), "%s", note)
	}
	assert.NoError(t, check(t, source, err))
}

func TestMismatches(t *testing.T) {
	require.EqualError(t, check(t, "// expected-warning {{bad}}", ir.Errorf(at(10), "bad")),
		"f:10:1: error: unexpected error: bad\nf:10:4: error: the expected warning \"bad\" did not come")
	require.ErrorContains(t, check(t, "// expected-error {{bad}}", ir.Errorf(attrs.FileLoc("g", 10, 1), "bad")), "unexpected error")
	require.EqualError(t, check(t, "// expected-error {{bad}}", ir.WithNote(ir.Errorf(at(10), "bad"), at(3), "here")),
		"f:3:1: error: unexpected note: here")
}

func TestBadPattern(t *testing.T) {
	for _, source := range []string{"// expected-error-re {{a {{(}}}}", "// expected-error-re {{a {{b}}"} {
		_, err := expected.Parse("f", source, 1)
		assert.ErrorContains(t, err, "f:1:4: error: bad pattern")
	}
}
