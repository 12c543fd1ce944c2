// Package opt is the driver of gomlir-opt: it reads IR, runs passes and prints
// the result, with the everyday flags of mlir-opt. Given other dialects and
// passes, it makes a tool of one's own:
//
//	func main() {
//		opt.Tool{
//			Name:     "toy-opt",
//			Dialects: []*dialect.Dialect{toy.Dialect, funcops.Dialect},
//			Passes:   append(transforms.Passes(), toy.Lower),
//		}.Main()
//	}
package opt

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/load"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
)

// A Tool is a command like mlir-opt.
type Tool struct {
	// Name is the command's name in messages. The default is "opt".
	Name string
	// Version is what --version shows. The default is that of the main module.
	Version string
	// Dialects lists the dialects that input may use.
	Dialects []*dialect.Dialect
	// NewContext makes the context from Dialects, and is the place to attach
	// interfaces. The default is [dialect.NewContext]; mlir.NewContext adds the
	// bundled dialects.
	NewContext func(...*dialect.Dialect) *ir.Context
	// Passes lists the passes that flags and pipelines may name.
	Passes pass.Registry

	onInput   func(size int64)
	isProcess bool
}

// Main runs the tool as the whole process, and exits. Unless GOGC or GOMEMLIMIT
// is set, it tunes the garbage collector for that.
func (t Tool) Main() {
	t.onInput, t.isProcess = postponeCollection, true
	os.Exit(t.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// Run runs the tool with the arguments that follow its name, and returns the
// exit status: 0, or 1 after an error. It changes no state of the process, so
// tests may call it, in parallel too.
func (t Tool) Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	t.Name = cmp.Or(t.Name, "opt")
	s := &session{Tool: t, stderr: stderr}
	if err := s.run(ctx, args, stdin, stdout); err != nil {
		s.fail(err)
	}
	if s.failed {
		return 1
	}
	return 0
}

func (s *session) newContext() *ir.Context {
	dialects := s.Dialects
	if s.flags.allowUnregistered {
		dialects = append(slices.Clip(dialects), dialect.Unregistered)
	}
	newContext := s.NewContext
	if newContext == nil {
		newContext = dialect.NewContext
	}
	if s.flags.withoutAdopted {
		return newContext(dialects...).WithoutAdopted()
	}
	return newContext(dialects...)
}

func (s *session) loadDialects() error {
	if len(s.flags.dialectFiles) == 0 {
		return nil
	}
	if s.onInput != nil {
		s.onInput(0)
	}
	loaded, report, err := load.Files(load.Options{Context: s.newContext()}, s.flags.dialectFiles...)
	if s.Dialects = slices.Concat(s.Dialects, loaded); s.flags.loadReport {
		s.log(report.String())
	}
	return err
}

// information returns the answer to a flag that asks about the tool, or "".
func (s *session) information() string {
	switch {
	case s.flags.help:
		return s.flags.usage(s.Name)
	case s.flags.version:
		version := s.Version
		if info, ok := debug.ReadBuildInfo(); ok && version == "" {
			version = info.Main.Version
		}
		return fmt.Sprintf("%s %s, for MLIR 22.1\n", s.Name, cmp.Or(version, "(devel)"))
	case s.flags.listPasses:
		return "Passes:\n" + s.Passes.Usage()
	case s.flags.showDialects:
		return listDialects(s.newContext())
	}
	return ""
}

func listDialects(c *ir.Context) string {
	var names []string
	for d := range c.Dialects() {
		switch hasOps := len(slices.Collect(d.OpNames())) > 0; {
		case d.IsPartial() && !hasOps:
			names = append(names, d.Name()+" (types only)")
		case d.IsPartial() && ir.DialectExtension[*dialect.Dialect](d).Partial:
			names = append(names, d.Name()+" (some ops)")
		default:
			names = append(names, d.Name())
		}
	}
	return "Available Dialects: " + strings.Join(names, ",") + "\n"
}
