package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/examples/toy"
)

func run(t *testing.T, input string, args ...string) (status int, output string) {
	t.Helper()
	var out strings.Builder
	return tool.Run(t.Context(), args, strings.NewReader(input), &out, &out), out.String()
}

func TestDeclarations(t *testing.T) { require.NoError(t, toy.Dialect.Check()) }

func TestMergeKeepsAQueueThatIsRead(t *testing.T) {
	status, out := run(t, `func.func @f(%q: !toy.queue<i8>, %a: i8, %b: i8, %c: i8) {
	  %0 = toy.push %q[%a] : !toy.queue<i8>
	  %1 = toy.push %0[%b] : !toy.queue<i8>
	  %2 = toy.push %1[%c] : !toy.queue<i8>
	  %3 = toy.push %2[%a] : !toy.queue<i8>
	  %4 = toy.front %2 : !toy.queue<i8>
	  return
	}`, "--toy-merge-pushes")
	require.Zero(t, status, out)
	assert.Contains(t, out, "%0 = toy.push %arg0[%arg1, %arg2, %arg3] :")
	assert.Contains(t, out, "%1 = toy.push %0[%arg1] :")
}

func TestBadInput(t *testing.T) {
	const empty = "%q = toy.empty : !toy.queue<i8>\n"
	for input, want := range map[string]string{
		empty + "toy.push %q[] : !toy.queue<i8>":      "2:1: error: 'toy.push' op expected at least one item",
		empty + "toy.front %q : i8":                   "expected operand 'queue' to be",
		"toy.empty limit<items = 0> : !toy.queue<i8>": "expected room for an item",
	} {
		status, out := run(t, input)
		assert.Equal(t, 1, status)
		assert.Contains(t, out, want)
	}
}

// Each Go or MLIR block of the tutorial is part of the example, or of its output.
func TestTutorialQuotesTheExample(t *testing.T) {
	status, all := run(t, "", "--toy-merge-pushes", "queue.mlir")
	require.Zero(t, status, all)
	read := func(path string) string {
		data, err := os.ReadFile(filepath.FromSlash(path))
		require.NoError(t, err)
		return string(data)
	}
	for _, path := range []string{"queue.mlir", "main.go", "../decl.go", "../toy.go", "../merge.go", "../example_test.go"} {
		all += read(path)
	}
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	tutorial := read("../../../docs/dialects.md")
	blocks := regexp.MustCompile("(?s)```(?:go|mlir)(.*?)```").FindAllStringSubmatch(tutorial, -1)
	require.NotEmpty(t, blocks)
	for _, block := range blocks {
		if !strings.Contains(squeeze(all), squeeze(block[1])) {
			t.Errorf("the example lacks:%s", block[1])
		}
	}
}

func TestRun(t *testing.T) {
	status, out := run(t, "", "queue.mlir", "--toy-merge-pushes", "--check-passes", "--run=oldest", "--run-arg=1 : i32",
		"--run-arg=2 : i32")
	require.Zero(t, status, out)
	assert.Equal(t, "2 : i32\n", out)

	status, out = run(t, `func.func @main() -> i8 {
	  %q = toy.empty : !toy.queue<i8>
	  %x = toy.front %q : !toy.queue<i8>
	  return %x : i8
	}`, "--run=main")
	assert.Equal(t, 1, status)
	assert.Contains(t, out, "3:9: error: 'toy.front' op has undefined behavior: the queue is empty")
}
