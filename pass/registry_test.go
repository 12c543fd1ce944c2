package pass_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/pass"
)

type direction int

func (d *direction) UnmarshalText(text []byte) error {
	if string(text) != "down" {
		return fmt.Errorf("expected 'down', found '%s'", text)
	}
	*d = 1
	return nil
}

type sharedOptions struct {
	Ratio float64 `pass:"ratio"`
}

type tuneOptions struct {
	_ [0]func()
	sharedOptions
	Fast      bool            `pass:"fast" help:"hurry"`
	SkipCheck bool            `pass:"!check"`
	Limit     *int8           `pass:"limit"`
	Size      uint            `pass:"size"`
	Label     string          `pass:"label"`
	Names     []string        `pass:"names"`
	Tiles     [][]int         `pass:"tiles"`
	Direction direction       `pass:"direction"`
	Then      pass.Pipeline   `pass:"then"`
	PerOp     []pass.Pipeline `pass:"per-op"`
	Hook      func()
}

func tuneRegistry(got *tuneOptions) pass.Registry {
	return pass.Registry{announce("plain"), pass.Configurable(func(options tuneOptions) pass.Pass {
		*got = options
		return announce("tune")
	})}
}

func TestOptions(t *testing.T) {
	for text, want := range map[string]tuneOptions{
		"":                           {},
		"fast  check=false":          {Fast: true, SkipCheck: true},
		"fast=0 check":               {},
		"limit=0 size=0x10":          {Limit: new(int8(0)), Size: 16},
		"ratio=0.5":                  {sharedOptions: sharedOptions{0.5}},
		`label="a } b" fast`:         {Label: "a } b", Fast: true},
		"label={a=b c}":              {Label: "a=b c"},
		"label={a}{b}":               {Label: "{a}{b}"},
		"names=a,'b,c' names={d, e}": {Names: []string{"a", "b,c", "d", "e"}},
		"names=":                     {},
		"tiles={1,2},{3}":            {Tiles: [][]int{{1, 2}, {3}}},
		"direction=down":             {Direction: 1},
		"then=":                      {Then: pass.Pipeline{}},
	} {
		var got tuneOptions
		_, err := tuneRegistry(&got).Parse("builtin.module(tune{" + text + "})")
		require.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
}

func TestPipelineOptions(t *testing.T) {
	var got tuneOptions
	_, err := tuneRegistry(&got).New("tune", "then=plain,tune{fast size=1} per-op=func.func(plain, plain),toy.box(tune)")
	require.NoError(t, err)
	ran, err := trace(t.Context(), got.Then, parse(t, program))
	require.NoError(t, err)
	assert.Equal(t, "plain:top tune:top", ran)
	require.Len(t, got.PerOp, 2)
	assert.Equal(t, "toy.box", got.PerOp[1][0].Op)
}

func TestBadPipelines(t *testing.T) {
	for text, want := range map[string]string{
		"a.b(plian)":               "at column 5: there is no pass 'plian'; did you mean 'plain'?",
		"plain,":                   "at column 7: expected the name of a pass or an op",
		"(plain)":                  "at column 1: expected the name",
		"a.b(plain":                "at column 4: '(' is not closed",
		"plain)":                   "at column 6: ')' has no bracket to close",
		"a.b(tune{)}":              "at column 10: ')' has no bracket to close",
		"a.b(plain) plain":         "at column 12: expected ',' before 'plain'",
		"tune{label='x}":           "at column 12: the quote ' is not closed",
		"plain{x}":                 "pass 'plain' takes no options",
		"tune{fsat}":               "there is no option 'fsat'; did you mean 'fast'?",
		"tune{zzz}":                "the options are ratio, fast, check",
		"tune{size}":               "option 'size' needs a value",
		"tune{size=-1}":            "option 'size': expected a value of type uint, found '-1'",
		"tune{limit=128}":          "expected a value of type int8",
		"tune{fast=maybe}":         "expected a value of type bool",
		"tune{direction=up}":       "expected 'down', found 'up'",
		"tune{then=nope}":          "there is no pass 'nope'",
		strings.Repeat("a(", 1000): "nested more than 100 deep",
	} {
		_, err := tuneRegistry(new(tuneOptions)).Parse(text)
		assert.ErrorContains(t, err, want)
	}
}

func TestLaterPassWins(t *testing.T) {
	passes := pass.Registry{{Name: "b", Summary: "old"}, {Name: "a", Summary: "first"}, {Name: "b", Summary: "new"}}
	p, err := passes.New("b", "")
	require.NoError(t, err)
	assert.Equal(t, "new", p.Summary)
	assert.Equal(t, "  --a  first\n  --b  new\n", passes.Usage())
}

func TestUsageListsOptions(t *testing.T) {
	usage := tuneRegistry(new(tuneOptions)).Usage()
	assert.Regexp(t, `fast=<bool> +hurry`, usage)
	assert.Contains(t, usage, "names=<string,...>")
}
