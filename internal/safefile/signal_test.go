//go:build unix

package safefile_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/internal/safefile"
)

func TestSignalLeavesNothing(t *testing.T) {
	if path := os.Getenv("SAFEFILE_PATH"); path != "" {
		f := safefile.New(path)
		f.DiscardOnSignal()
		_, err := f.Write([]byte("half"))
		fmt.Println(err)
		time.Sleep(time.Minute)
	}
	dir := t.TempDir()
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run="+t.Name())
	cmd.Env = append(os.Environ(), "SAFEFILE_PATH="+filepath.Join(dir, "out"))
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	_, err = bufio.NewReader(stdout).ReadString('\n')
	require.NoError(t, err)
	files, _ := os.ReadDir(dir)
	require.Len(t, files, 1)

	require.NoError(t, cmd.Process.Signal(syscall.SIGTERM))
	require.EqualError(t, cmd.Wait(), "signal: terminated")
	files, _ = os.ReadDir(dir)
	assert.Empty(t, files)
}
