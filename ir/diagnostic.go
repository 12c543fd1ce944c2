package ir

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/attrs"
)

// Severity is how serious a [Diagnostic] is.
type Severity uint8

// The severities.
const (
	Error Severity = iota
	Warning
	Remark
	Note
)

// String returns the word that introduces a diagnostic, such as "error".
func (s Severity) String() string {
	if s > Note {
		return fmt.Sprintf("Severity(%d)", uint8(s))
	}
	return [...]string{"error", "warning", "remark", "note"}[s]
}

// A Diagnostic is a message about a place in a program. Parsing, verifying and
// passes return errors that hold one or more; see [Diagnostics].
type Diagnostic struct {
	Severity Severity
	Loc      attrs.Location
	Msg      string
	Notes    []*Diagnostic
	// SourceLine is the text of the line at Loc, if known. Error shows it with
	// a caret.
	SourceLine string
	cause      error
}

// Error returns "file:line:col: error: message", and then each note likewise.
func (d *Diagnostic) Error() string {
	var b strings.Builder
	if d.Loc != (attrs.Location{}) {
		b.WriteString(position(d.Loc) + ": ")
	}
	b.WriteString(d.Severity.String() + ": " + d.Msg)
	if _, _, col, ok := d.Loc.Position(); ok && d.SourceLine != "" {
		b.WriteString("\n" + excerpt(d.SourceLine, col))
	}
	for _, note := range d.Notes {
		b.WriteString("\n" + note.Error())
	}
	return b.String()
}

// excerpt returns line, cut to a readable width, over a caret at byte col.
func excerpt(line string, col int) string {
	const reach = 160
	at := min(max(col-1, 0), len(line))
	before, after := line[:at], line[at:]
	if len(before) > reach {
		before = "..." + strings.ToValidUTF8(before[len(before)-reach:], "")
	}
	if len(after) > reach {
		after = strings.ToValidUTF8(after[:reach], "") + "..."
	}
	indent := strings.Map(func(r rune) rune {
		if r == '\t' {
			return r
		}
		return ' '
	}, before)
	return before + after + "\n" + indent + "^"
}

// Unwrap returns the error that the message wrapped with %w, if any.
func (d *Diagnostic) Unwrap() error { return d.cause }

func position(loc attrs.Location) string {
	if file, line, col, ok := loc.Position(); ok {
		return fmt.Sprintf("%s:%d:%d", file, line, col)
	}
	return loc.String()
}

// Errorf returns an error at loc, formatted as by [fmt.Errorf].
func Errorf(loc attrs.Location, format string, args ...any) error {
	err := fmt.Errorf(format, args...)
	return &Diagnostic{Loc: loc, Msg: err.Error(), cause: errors.Unwrap(err)}
}

// Errorf returns an error at op's location that starts with "'name' op ".
//
//go:noinline
func (op *Operation) Errorf(format string, args ...any) error {
	err := fmt.Errorf(format, args...)
	return &Diagnostic{Loc: op.loc, Msg: "'" + op.Name() + "' op " + err.Error(), cause: errors.Unwrap(err)}
}

// WithNote returns err, a diagnostic, with one more note.
func WithNote(err error, loc attrs.Location, format string, args ...any) error {
	d := &Diagnostic{Msg: err.Error(), cause: err}
	if old, ok := errors.AsType[*Diagnostic](err); ok {
		d = new(*old)
	}
	d.Notes = append(slices.Clip(d.Notes), &Diagnostic{Severity: Note, Loc: loc, Msg: fmt.Sprintf(format, args...)})
	return d
}

// locate makes a hook's plain error into a diagnostic about its op.
func locate(err error, name string, loc attrs.Location) error {
	if _, ok := errors.AsType[*Diagnostic](err); ok || err == nil {
		return err
	}
	return &Diagnostic{Loc: loc, Msg: "'" + name + "' op " + err.Error(), cause: err}
}

// Diagnostics ranges over the diagnostics in err, in order. A part of err that
// holds none comes as one with an unknown location.
func Diagnostics(err error) iter.Seq[*Diagnostic] {
	return func(yield func(*Diagnostic) bool) { yieldDiagnostics(err, yield) }
}

func yieldDiagnostics(err error, yield func(*Diagnostic) bool) bool {
	if _, ok := errors.AsType[*Diagnostic](err); !ok {
		return err == nil || yield(&Diagnostic{Msg: err.Error(), cause: err})
	}
	switch err := err.(type) { //nolint:errorlint // this walks the chain itself
	case *Diagnostic:
		return yield(err)
	case interface{ Unwrap() []error }:
		for _, part := range err.Unwrap() {
			if !yieldDiagnostics(part, yield) {
				return false
			}
		}
		return true
	}
	return yieldDiagnostics(errors.Unwrap(err), yield)
}

type handlerKey struct{}

// WithHandler returns a context in which [Emit] calls handle.
func WithHandler(ctx context.Context, handle func(*Diagnostic)) context.Context {
	return context.WithValue(ctx, handlerKey{}, handle)
}

// Emit reports a warning or a remark to ctx's handler. Without one it is dropped.
func Emit(ctx context.Context, d *Diagnostic) {
	if handle, ok := ctx.Value(handlerKey{}).(func(*Diagnostic)); ok {
		handle(d)
	}
}
