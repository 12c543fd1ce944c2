package opt

import (
	"context"
	"errors"
	"io"
	"sync"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/internal/console"
	"github.com/go-mlir/mlir/internal/expected"
	"github.com/go-mlir/mlir/internal/llvmhook"
	"github.com/go-mlir/mlir/internal/safefile"
	"github.com/go-mlir/mlir/internal/split"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/portable"
	"github.com/go-mlir/mlir/rewrite"
)

// A session is one run of a tool.
type session struct {
	Tool
	flags   flags
	context *ir.Context
	input   input
	timer   timer
	stderr  io.Writer
	failed  bool
}

// run returns the errors that stop it, and reports those of single pieces.
func (s *session) run(ctx context.Context, args []string, stdin io.Reader, stdout io.Writer) error {
	if err := s.flags.parse(args, s.Passes); err != nil {
		return err
	}
	if err := s.loadDialects(); err != nil {
		return err
	}
	if text := s.information(); text != "" {
		_, err := io.WriteString(stdout, text)
		return err
	}
	if s.flags.bytecodeVersion != nil && !s.flags.emitBytecode {
		return errors.New("--emit-bytecode-version needs --emit-bytecode")
	}
	if s.flags.artifactVersion != "" && s.flags.emitBytecode {
		return errors.New("give either --emit-bytecode or --emit-portable-artifact, not both")
	}
	if s.flags.llvmLines && !s.flags.emitLLVM {
		return errors.New("--emit-llvm-lines needs --emit-llvm")
	}
	if s.flags.emitLLVM && (s.flags.artifactVersion != "" || s.flags.emitBytecode) {
		return errors.New("give --emit-llvm without --emit-bytecode or --emit-portable-artifact")
	}
	if s.flags.timing {
		s.timer.start()
		defer func() { s.log(s.timer.report()) }()
	}
	if err := s.input.load(s.flags.input, stdin, s.onInput); err != nil {
		return err
	}
	s.context = s.newContext()
	ctx = console.WithStderr(ctx, s.stderr)
	if s.flags.noThreads || s.flags.dump.isOn() || s.flags.check.passes {
		ctx = ir.WithoutThreads(ctx)
	}
	if s.flags.tracePatterns {
		ctx = rewrite.WithOptions(ctx, rewrite.Options{Check: s.flags.checkPatterns, Trace: console.Stderr(ctx)})
	} else if s.flags.checkPatterns {
		ctx = rewrite.WithOptions(ctx, rewrite.Options{Check: true})
	}
	if s.flags.output == "-" {
		return s.pieces(ctx, stdout)
	}
	file := safefile.New(s.flags.output)
	defer file.Discard()
	if s.isProcess {
		file.DiscardOnSignal()
	}
	if err := s.pieces(ctx, file); err != nil || s.failed {
		return err
	}
	return file.Commit()
}

func (s *session) split(text string) []split.Piece {
	if isBinary(text) {
		return split.Pieces(text, "")
	}
	return split.Pieces(text, s.flags.splitMarker)
}

func (s *session) pieces(ctx context.Context, out io.Writer) (err error) {
	pieces := s.split(s.input.text)
	s.input.release()
	var others []split.Piece
	if s.flags.check.other != "" {
		if others, err = s.loadOther(len(pieces)); err != nil {
			return err
		}
	}
	for i := range pieces {
		if i > 0 && others == nil {
			if _, err := io.WriteString(out, s.flags.outputMarker+"\n"); err != nil {
				return err
			}
		}
		options := s.flags.print
		options.Resources = new(attrs.FileResources)
		op := s.diagnosed(ctx, &pieces[i], options.Resources, func(ctx context.Context, op *ir.Operation) error {
			switch {
			case others != nil:
				return s.timer.measure("Comparison", func() error { return s.compare(ctx, op, &others[i]) })
			case s.flags.run.name != "":
				return s.timer.measure("Run", func() error { return s.execute(ctx, op, out) })
			}
			return nil
		})
		if err := ctx.Err(); err != nil {
			return err
		}
		if op != nil && s.flags.printsIR() {
			options.AssumeVerified = s.flags.verifyEach || len(s.flags.pipeline) == 0
			if err := s.timer.measure("Output", func() error { return s.write(ctx, out, op, options) }); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *session) write(ctx context.Context, out io.Writer, op *ir.Operation, options asmprinter.Options) error {
	if s.flags.emitLLVM {
		module, ok := ir.Interface[llvmhook.Writer](op)
		if !ok {
			return op.Errorf(
				"cannot be written as LLVM IR: expected a builtin.module, in a tool that calls llvmir.Attach")
		}
		return module.WriteLLVM(ctx, out, s.flags.llvmLines)
	}
	if s.flags.artifactVersion != "" {
		return portable.Write(out, op, portable.WriteOptions{Version: s.flags.artifactVersion})
	}
	if s.flags.emitBytecode {
		return bytecode.Write(out, op, bytecode.WriteOptions{Version: s.flags.bytecodeVersion, Resources: options.Resources, OnLoss: s.warn})
	}
	if err := asmprinter.Print(out, op, options); err != nil {
		return err
	}
	_, err := io.WriteString(out, "\n")
	return err
}

// diagnosed processes a piece, hands it to use, and shows or checks the diagnostics.
// It returns nil after an error, expected or not.
func (s *session) diagnosed(ctx context.Context, piece *split.Piece, resources *attrs.FileResources,
	use func(context.Context, *ir.Operation) error,
) *ir.Operation {
	handle := s.show
	if s.flags.verifyDiagnostics {
		want, err := expected.Parse(s.input.name, piece.Text, piece.Line)
		if err != nil {
			s.fail(err)
			return nil
		}
		want.AllowOthers, handle = s.flags.onlyExpected, want.Observe
		defer func() { s.fail(want.Err()) }()
	}
	var mu sync.Mutex // a pass may emit from goroutines of its own
	ctx = ir.WithHandler(ctx, func(d *ir.Diagnostic) {
		mu.Lock()
		defer mu.Unlock()
		handle(d)
	})
	op, err := s.process(ctx, piece, resources)
	if err == nil {
		err = use(ctx, op)
	}
	if err == nil {
		return op
	}
	if ctx.Err() == nil {
		for d := range ir.Diagnostics(err) {
			handle(d)
		}
		s.failed = s.failed || !s.flags.verifyDiagnostics
	}
	return nil
}

// parse reads a piece of the named file, and empties it to free the text.
func (s *session) parse(ctx context.Context, name string, piece *split.Piece,
	resources *attrs.FileResources,
) (op *ir.Operation, err error) {
	options := parser.Options{NoImplicitModule: s.flags.noImplicitModule, FirstLine: piece.Line, Resources: resources,
		KeepNames: s.flags.print.KeepNames || s.flags.check.isOn()}
	err = s.timer.measure("Parser", func() (err error) {
		text := piece.Text
		piece.Text = ""
		if isBinary(text) {
			op, err = portable.Read(ctx, s.context, name, text,
				bytecode.ReadOptions{NoImplicitModule: options.NoImplicitModule, Resources: resources})
			return err
		}
		op, err = parser.Parse(ctx, s.context, name, text, options)
		return err
	})
	return op, err
}

// process parses a piece of the input, and runs the passes.
func (s *session) process(
	ctx context.Context, piece *split.Piece, resources *attrs.FileResources,
) (*ir.Operation, error) {
	op, err := s.parse(ctx, s.input.name, piece, resources)
	if err != nil {
		return nil, err
	}
	// The implicit module of a later piece is placed where that piece starts.
	if piece.Line > 1 && op.Loc() == attrs.FileLoc(s.input.name, 0, 0) {
		op.SetLoc(op.Loc().At(piece.Line, piece.Col))
	}
	if s.flags.verifyRoundtrip {
		if err := s.timer.measure("Round trip", func() error { return roundtrip(ctx, op) }); err != nil {
			return nil, err
		}
	}
	if err := checkAnchor(s.flags.pipeline, op); err != nil {
		return nil, err
	}
	if err := s.runPasses(ctx, op); err != nil || s.flags.verifyEach || s.flags.printsIR() {
		return op, err
	}
	return op, ir.Verify(ctx, op) // only IR that verifies can run
}

// checkAnchor refuses a pipeline that is for another op than the top-level one.
func checkAnchor(passes pass.Pipeline, op *ir.Operation) error {
	if len(passes) != 1 || passes[0].Name != "" {
		return nil
	}
	anchor := passes[0].Op
	if anchor == "any" || anchor == op.Name() || op.Context().LookupOp(anchor).Err() != nil {
		return nil // running it explains an unknown name
	}
	return ir.Errorf(op.Loc(), "the pipeline is for '%s', but the top-level op is '%s'; to nest it, write '%[2]s(%[1]s(...))'",
		anchor, op.Name())
}

// fail reports err, unless it is nil.
func (s *session) fail(err error) {
	for d := range ir.Diagnostics(err) {
		s.show(d)
		s.failed = true
	}
}

// warn reports err, and lets the run succeed.
func (s *session) warn(err error) {
	for d := range ir.Diagnostics(err) {
		d.Severity = ir.Warning
		s.show(d)
	}
}

func (s *session) show(d *ir.Diagnostic) {
	prefix := ""
	if d.Loc.IsUnknown() {
		prefix = s.Name + ": "
	}
	s.log(prefix + s.input.annotate(d).Error() + "\n")
}

// log writes to standard error, where a failure has nowhere to be reported.
func (s *session) log(text string) { _, _ = io.WriteString(s.stderr, text) }
