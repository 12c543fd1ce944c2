package opt

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/ir"
)

// runFlags says which function to run, and how.
type runFlags struct {
	name                          string
	args, results                 []string
	maxSteps, maxDepth, maxMemory *int64
	leaks                         bool
}

func (f *flags) declareRunning() {
	r := &f.run
	f.section("Running")
	f.value("run", "run the function `name` after the passes, in place of printing the IR", func(name string) error {
		if r.name = name; name == "" {
			return errors.New("expected the name of a function")
		}
		return nil
	})
	f.list("run-arg", &r.args, "give the next argument: an `attribute`, or a file that ends in .npy")
	f.list("run-result", &r.results, "save the next result in a .npy `file`, in place of printing it")
	f.count("max-steps", &r.maxSteps, -1, "stop a run after about `n` ops or elements; -1 for never")
	f.count("max-depth", &r.maxDepth, 1, "stop a run whose calls nest more than `n` deep")
	f.count("max-memory", &r.maxMemory, 1, "stop a run that needs more than so many `bytes`")
	f.bool("report-leaks", &r.leaks, "fail if a run leaves memory that it neither freed nor returned")
}

// checkRunning refuses the flags that would have no effect.
func (f *flags) checkRunning() error {
	r, c := &f.run, &f.check
	switch {
	case r.name != "" && c.other != "":
		return errors.New("give either --run or --compare-with, not both")
	case f.emitBytecode && !f.printsIR():
		return errors.New("--emit-bytecode has nothing to write after --run or --compare-with")
	case f.emitLLVM && !f.printsIR():
		return errors.New("--emit-llvm has nothing to write after --run or --compare-with")
	case f.artifactVersion != "" && !f.printsIR():
		return errors.New("--emit-portable-artifact has nothing to write after --run or --compare-with")
	case r.name == "" && (len(r.args)+len(r.results) > 0 || r.leaks || r.maxDepth != nil || r.maxMemory != nil):
		return errors.New("--run-arg, --run-result, --max-depth, --max-memory and --report-leaks need --run")
	case slices.Contains(r.results, ""):
		return errors.New("--run-result needs the name of a file")
	case !c.isOn() && (c.seed != nil || c.trials != nil):
		return errors.New("--check-seed and --check-trials need --check-passes or --compare-with")
	case !c.isOn() && r.name == "" && r.maxSteps != nil:
		return errors.New("--max-steps needs --run, --check-passes or --compare-with")
	}
	return nil
}

func (f *flags) printsIR() bool { return f.run.name == "" && f.check.other == "" }

func orZero(n *int64) int64 {
	if n == nil {
		return 0
	}
	return *n
}

// A lineWriter knows whether a line is open. Its first error comes from Flush.
type lineWriter struct {
	*bufio.Writer
	isOpen bool
}

func (w *lineWriter) Write(text []byte) (int, error) {
	if len(text) > 0 {
		w.isOpen = text[len(text)-1] != '\n'
	}
	return w.Writer.Write(text)
}

// execute runs the function, and writes what it prints and returns.
func (s *session) execute(ctx context.Context, op *ir.Operation, out io.Writer) (err error) {
	r, w := &s.flags.run, &lineWriter{Writer: bufio.NewWriter(out)}
	defer func() {
		if flushErr := w.Flush(); err == nil {
			err = flushErr
		}
	}()
	program, err := interp.Compile(op, interp.Options{Output: w, Leaks: r.leaks,
		MaxSteps: orZero(r.maxSteps), MaxDepth: int(orZero(r.maxDepth)), MaxMemory: orZero(r.maxMemory)})
	if err != nil {
		return err
	}
	signature, err := program.Signature(r.name)
	if err != nil {
		return err
	}
	if len(r.args) != signature.NumInputs() {
		return fmt.Errorf("@%s has the type %v, so expected %d of --run-arg, found %d",
			r.name, signature, signature.NumInputs(), len(r.args))
	}
	if len(r.results) > signature.NumResults() {
		return fmt.Errorf("@%s has the type %v, so expected at most %d of --run-result, found %d",
			r.name, signature, signature.NumResults(), len(r.results))
	}
	args := make([]any, len(r.args))
	for i, text := range r.args {
		if args[i], err = s.argument(text, signature.Input(i)); err != nil {
			return fmt.Errorf("--run-arg=%s: %w", text, err)
		}
	}
	results, err := program.Call(ctx, r.name, args...)
	if err != nil {
		return err
	}
	return s.deliver(w, results, signature)
}
