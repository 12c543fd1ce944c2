package tests_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var repository = os.DirFS("..")

// filesEnding returns the text of the files whose names have that ending, by path.
func filesEnding(t *testing.T, suffix string) map[string]string {
	t.Helper()
	files := map[string]string{}
	require.NoError(t, fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "testdata") {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(name, suffix) || strings.HasSuffix(name, ".gen.go") {
			return err
		}
		data, err := fs.ReadFile(repository, name)
		files[name] = string(data)
		return err
	}))
	return files
}

// A snippet compiles because it is part of a Go file. "// ..." marks a gap.
func TestManualQuotesCompiledCode(t *testing.T) {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	var code strings.Builder
	for _, text := range filesEnding(t, ".go") {
		code.WriteString(squeeze(text))
	}
	snippets := 0
	for page, text := range filesEnding(t, ".md") {
		for _, block := range regexp.MustCompile("(?s)```go\\s(.*?)```").FindAllStringSubmatch(text, -1) {
			snippets++
			for part := range strings.SplitSeq(block[1], "// ...") {
				if !strings.Contains(code.String(), squeeze(part)) {
					t.Errorf("%s quotes code that no Go file has:\n%s", page, part)
				}
			}
		}
	}
	assert.NotZero(t, snippets)
}

func TestManualLinksLeadSomewhere(t *testing.T) {
	for page, text := range filesEnding(t, ".md") {
		prose := regexp.MustCompile("(?s)```.*?```|`[^`\n]*`").ReplaceAllString(text, "")
		for _, link := range regexp.MustCompile(`\]\(([\w./-]+)(?:#[\w-]*)?\)`).FindAllStringSubmatch(prose, -1) {
			_, err := fs.Stat(repository, path.Join(path.Dir(page), link[1]))
			assert.NoError(t, err, page)
		}
	}
}
