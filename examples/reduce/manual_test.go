package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestManualShowsThisExample(t *testing.T) {
	read := func(path string) string {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		return strings.ReplaceAll(string(data), "\r\n", "\n")
	}
	var trace, out strings.Builder
	args := []string{"testdata/triple.mlir", "--strength-reduce", "--trace-patterns"}
	require.Zero(t, tool.Run(t.Context(), args, nil, &out, &trace))
	example := read("main.go") + read("main_test.go") + read("testdata/triple.mlir") + trace.String()
	for _, page := range []string{"passes.md", "testing.md"} {
		snippets := regexp.MustCompile("(?s)```\\w+\n(.*?)```").FindAllStringSubmatch(read("../../docs/"+page), -1)
		require.NotEmpty(t, snippets, page)
		for _, snippet := range snippets {
			assert.Contains(t, example, snippet[1], page)
		}
	}
}
