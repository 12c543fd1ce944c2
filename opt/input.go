package opt

import (
	"bytes"
	"io"
	"os"
	"strings"

	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/internal/handle"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/portable"
)

// An input is the file being processed.
type input struct {
	name      string
	text      string
	isRegular bool     // it can be read again, so text need not be kept
	lines     []string // made for the first diagnostic
}

// load reads path, or stdin for "-". It first tells onSize, unless that is nil,
// how large the input is as text, or 0 if that is not known.
func (in *input) load(path string, stdin io.Reader, onSize func(int64)) error {
	in.name = "<stdin>"
	r := stdin
	if path != "-" {
		f, err := os.Open(path)
		if err != nil {
			return err
		}
		defer f.Close() //nolint:errcheck // only read
		in.name, r = path, f
	}
	var size int64
	density := int64(1)
	if f, ok := r.(*os.File); ok {
		if info, err := f.Stat(); err == nil && info.Mode().IsRegular() {
			size, in.isRegular = info.Size(), path != "-"
			var head [4]byte
			if n, _ := f.ReadAt(head[:], 0); isBinary(string(head[:n])) {
				density = 4
			}
		}
	}
	if onSize != nil {
		onSize(size * density)
	}
	data := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err := data.ReadFrom(r)
	in.text = handle.String(data.Bytes())
	return err
}

// release lets the collector have the text, if it can be read again.
func (in *input) release() {
	if in.isRegular {
		in.text, in.lines = "", nil
	}
}

// annotate returns a copy of d that has the source lines that it points at.
func (in *input) annotate(d *ir.Diagnostic) *ir.Diagnostic {
	shown := *d
	if file, line, _, ok := d.Loc.Position(); ok && file == in.name && d.SourceLine == "" {
		shown.SourceLine = in.line(line)
	}
	shown.Notes = nil
	for _, note := range d.Notes {
		shown.Notes = append(shown.Notes, in.annotate(note))
	}
	return &shown
}

func (in *input) line(n int) string {
	if in.lines == nil {
		if in.text == "" && in.isRegular {
			_ = in.load(in.name, nil, nil) // the message can do without its line
		}
		in.lines = strings.Split(strings.TrimPrefix(in.text, "\uFEFF"), "\n")
	}
	if n < 1 || n > len(in.lines) || isBinary(in.lines[0]) {
		return ""
	}
	return strings.TrimSuffix(in.lines[n-1], "\r")
}

func isBinary(data string) bool { return bytecode.Is(data) || portable.Is(data) }
