// Package console tells a pass where the standard error of its tool is, which
// for a tool that runs inside a test is not that of the process.
package console

import (
	"context"
	"io"
	"os"
	"sync"
)

type stderrKey struct{}

// WithStderr returns a context under which [Stderr] writes to w, for one
// goroutine at a time.
func WithStderr(ctx context.Context, w io.Writer) context.Context {
	return context.WithValue(ctx, stderrKey{}, &serial{w: w})
}

// Stderr returns the running tool's standard error, or else the process's.
func Stderr(ctx context.Context) io.Writer {
	if w, ok := ctx.Value(stderrKey{}).(io.Writer); ok {
		return w
	}
	return os.Stderr
}

type serial struct {
	mu sync.Mutex
	w  io.Writer
}

func (s *serial) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.w.Write(p)
}
