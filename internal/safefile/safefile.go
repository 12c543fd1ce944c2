// Package safefile writes a file so that a failure leaves the old one as it was.
package safefile

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"
)

// A File gathers output beside its path until [File.Commit]. Nothing is created
// before the first write. Devices and pipes are written directly.
type File struct {
	mu     sync.Mutex // keeps a signal from coming between making a file and noting it
	path   string
	out    *os.File
	target string // what out is renamed to; "" if it is written directly
}

// New returns a file that will take the place of path.
func New(path string) *File { return &File{path: path} }

func (f *File) Write(data []byte) (int, error) {
	if err := f.open(); err != nil {
		return 0, f.explain(err)
	}
	n, err := f.out.Write(data)
	return n, f.explain(err)
}

// Commit puts what was written in place.
func (f *File) Commit() error {
	err := f.open()
	if err == nil {
		err = f.out.Close()
	}
	if err == nil && f.target != "" {
		f.mu.Lock()
		defer f.mu.Unlock()
		if err = os.Rename(f.out.Name(), f.target); err == nil {
			f.target = ""
		}
	}
	return f.explain(err)
}

// Discard drops what was written. After [File.Commit] it does nothing.
func (f *File) Discard() {
	if f.out != nil {
		_ = f.out.Close()
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.remove()
}

func (f *File) remove() {
	if f.target != "" {
		_ = f.out.Close() // Windows removes no open file
		_ = os.Remove(f.out.Name())
	}
}

// DiscardOnSignal makes an interrupt drop what was written before it ends the
// process. It is for commands only.
func (f *File) DiscardOnSignal() {
	const hangUp = syscall.Signal(1) // not named on every system
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, hangUp} {
		if !signal.Ignored(s) {
			signal.Notify(signals, s)
		}
	}
	go func() {
		s := <-signals
		f.mu.Lock() // for good
		f.remove()
		// A shell stops its script only if the signal itself ends the process.
		signal.Reset(s)
		if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(s) == nil {
			time.Sleep(time.Second)
		}
		os.Exit(1)
	}()
}

func (f *File) open() (err error) {
	if f.out != nil {
		return nil
	}
	old, err := os.Stat(f.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !old.Mode().IsRegular() || isDescriptor(f.path):
		f.out, err = os.OpenFile(f.path, os.O_WRONLY|os.O_APPEND, 0)
		return err
	case old.Mode().Perm()&0o222 == 0:
		return fs.ErrPermission
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	target := followLinks(f.path)
	dir, _ := filepath.Split(target)
	if f.out, err = os.OpenFile(fmt.Sprintf("%s.%x.tmp", dir, rand.Uint64()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err != nil {
		return err
	}
	if f.target = target; old != nil {
		return f.out.Chmod(old.Mode().Perm())
	}
	return nil
}

// isDescriptor reports whether path names a file that the process has open.
func isDescriptor(path string) bool {
	return path == "/dev/stdout" || path == "/dev/stderr" || strings.HasPrefix(path, "/dev/fd/")
}

// followLinks differs from filepath.EvalSymlinks in that the end need not exist.
// The caller's os.Stat has ruled out a cycle.
func followLinks(path string) string {
	for {
		next, err := os.Readlink(path)
		if err != nil {
			return path
		}
		if dir, _ := filepath.Split(path); !filepath.IsAbs(next) {
			next = dir + next
		}
		path = next
	}
}

// explain names the user's path in place of the temporary one.
func (f *File) explain(err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot write '%s': %w", f.path, err)
}
