package safefile_test

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/internal/safefile"
)

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func started(t *testing.T, path string) *safefile.File {
	t.Helper()
	f := safefile.New(path)
	_, err := io.WriteString(f, "new")
	require.NoError(t, err)
	return f
}

func TestOldFileStaysUntilCommit(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "out")
	require.NoError(t, os.WriteFile(path, []byte("old text"), 0o600))
	old, err := os.Stat(path)
	require.NoError(t, err)

	started(t, path).Discard()
	assert.Equal(t, "old text", read(t, path))

	f := started(t, path)
	require.NoError(t, f.Commit())
	f.Discard()
	assert.Equal(t, "new", read(t, path))
	now, err := os.Stat(path)
	require.NoError(t, err)
	assert.Equal(t, old.Mode(), now.Mode())
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, entries, 1)
}

func TestWritesThroughLinks(t *testing.T) {
	dir := t.TempDir()
	link := filepath.Join(dir, "link")
	if err := os.Symlink("target", link); err != nil {
		t.Skip(err)
	}
	require.NoError(t, started(t, link).Commit())
	assert.Equal(t, "new", read(t, filepath.Join(dir, "target")))
}

func TestErrorsNameThePath(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing", "out")
	err := safefile.New(path).Commit()
	require.ErrorIs(t, err, fs.ErrNotExist)
	require.ErrorContains(t, err, "cannot write '"+path+"'")

	path = filepath.Join(t.TempDir(), "read-only")
	require.NoError(t, os.WriteFile(path, nil, 0o400))
	assert.ErrorIs(t, safefile.New(path).Commit(), fs.ErrPermission)
}
