package interp

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/go-mlir/mlir/ir"
)

// The kinds of failure of a run, for [errors.Is].
var (
	// ErrUndefined is a program's undefined behaviour, or an assertion that failed.
	ErrUndefined = errors.New("has undefined behavior")
	// ErrUnsupported is an op, a type or a function that cannot run.
	ErrUnsupported = errors.New("cannot run")
	// ErrLimit is a run that went past a limit of its [Options].
	ErrLimit = errors.New("goes past a limit")
)

// Undefined returns an [ErrUndefined] that says what went wrong.
func Undefined(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrUndefined, fmt.Sprintf(format, args...))
}

// Unsupported returns an [ErrUnsupported] that says what is missing.
func Unsupported(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrUnsupported, fmt.Sprintf(format, args...))
}

// A fault unwinds a run, up to [Program.Call].
type fault struct {
	err    error
	origin Origin
	note   string // about the origin; by default, that it made poison
}

func (f fault) Error() string { return f.err.Error() }

// Fail ends the run with an error at the op that is running. From a [Meaning] itself,
// it makes the op fail when it is reached. It must not be called anywhere else.
func Fail(err error) { panic(fault{err: err}) }

// Defined returns v, and fails if it is poison. The role completes "poison as …".
func Defined(v Value, role string) Value {
	if v.Poison != 0 {
		failPoison(v.Poison, role)
	}
	return v
}

//go:noinline
func failPoison(origin Origin, role string) {
	what := "poison"
	if origin&unwrittenBit != 0 {
		what = "a value that was never written"
	}
	panic(fault{err: Undefined("it meets %s as %s", what, role), origin: origin})
}

// An origin is the number of a site, doubled, with this bit for unwritten memory.
const unwrittenBit Origin = 1

// faultOf classifies what a recover returned.
func faultOf(recovered any) fault {
	switch r := recovered.(type) {
	case fault:
		return r
	case runtime.Error:
		return fault{err: Unsupported("its meaning panicked: %v", r)}
	}
	return fault{err: fmt.Errorf("panicked: %v", recovered)}
}

// maxStackNotes is how many calls an error shows.
const maxStackNotes = 10

// describe makes a fault into a diagnostic, with the call stack at its time.
func (m *machine) describe(f fault) error {
	p, top := m.program, m.top
	if top == nil || p.site(top.at) == nil {
		return f.err
	}
	err := p.site(top.at).Errorf("%w", f.err)
	if op := p.site(f.origin); op != nil {
		note := "this '%s' made the poison"
		if f.note != "" {
			note = "this '%s' " + f.note
		} else if f.origin&unwrittenBit != 0 {
			note = "this '%s' left the memory unwritten"
		}
		err = ir.WithNote(err, op.Loc(), note, op.Name())
	}
	for depth, frame := 0, top; frame.caller != nil &&
		frame.caller.function != nil; depth, frame = depth+1, frame.caller {
		call := p.site(frame.caller.at).Loc()
		if depth == maxStackNotes {
			return ir.WithNote(err, call, "and %d more calls", m.depth-1-depth)
		}
		err = ir.WithNote(err, call, "in @%s, called from here", frame.function.name)
	}
	return err
}
