package mlirtest

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/opt"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// A runner is one use of mlir-runner in a RUN line.
type runner struct {
	file, entry string
	results     []types.Type
}

func parseRunner(args []string) (*runner, error) {
	r := new(runner)
	var set flag.FlagSet
	set.SetOutput(io.Discard)
	set.StringVar(&r.entry, "e", "main", "")
	result := set.String("entry-point-result", "f32", "")
	set.String("shared-libs", "", "")
	for _, ignored := range []string{"O0", "O1", "O2", "O3"} {
		set.Bool(ignored, false, "")
	}
	for {
		if err := set.Parse(args); err != nil {
			return nil, err
		}
		if set.NArg() == 0 {
			break
		}
		if r.file != "" {
			return nil, fmt.Errorf("expected one input file, found '%s' and '%s'", r.file, set.Arg(0))
		}
		r.file, args = set.Arg(0), set.Args()[1:]
	}
	var ok bool
	r.results, ok = map[string][]types.Type{
		"void": nil, "i32": {types.I32}, "i64": {types.I64}, "f32": {types.F32}, "f64": {types.F64},
	}[*result]
	if !ok {
		return nil, fmt.Errorf("-entry-point-result: expected void, i32, i64, f32 or f64, found '%s'", *result)
	}
	return r, nil
}

// callRunner runs IR of the first tool's dialects.
func (sh *shell) callRunner(ctx context.Context, args []string, stdin string,
	stdout, stderr io.Writer,
) (failure, err error) {
	r, err := parseRunner(args)
	if err != nil {
		return nil, err
	}
	if len(sh.tools) == 0 {
		return nil, errors.New("it needs a tool, for the dialects")
	}
	text, err := readOr(r.file, stdin)
	if err != nil {
		return nil, err
	}
	if err := r.run(ctx, contextOf(sh.tools[0]), text, stdout); err != nil {
		_, _ = fmt.Fprintln(stderr, err) // to memory
		failure = fmt.Errorf("mlir-runner failed:\n%w", err)
	}
	return failure, nil
}

func contextOf(tool opt.Tool) *ir.Context {
	if tool.NewContext == nil {
		return dialect.NewContext(tool.Dialects...)
	}
	return tool.NewContext(tool.Dialects...)
}

func (r *runner) read(ctx context.Context, c *ir.Context, text string) (*ir.Operation, error) {
	name := r.file
	if name == "" || name == "-" {
		name = "<stdin>"
	}
	if bytecode.Is(text) {
		return bytecode.Read(ctx, c, name, text, bytecode.ReadOptions{})
	}
	return parser.Parse(ctx, c, name, text, parser.Options{})
}

func (r *runner) run(ctx context.Context, c *ir.Context, text string, stdout io.Writer) error {
	module, err := r.read(ctx, c, text)
	if err != nil {
		return err
	}
	program, err := interp.Compile(module, interp.Options{Output: stdout})
	if err != nil {
		return err
	}
	signature, err := program.Signature(r.entry)
	if err != nil {
		return err
	}
	if signature.NumInputs() > 0 || !slices.Equal(slices.Collect(signature.Results()), r.results) {
		return fmt.Errorf("expected @%s to have the type %v, as -entry-point-result says, found %v",
			r.entry, types.Function(nil, r.results), signature)
	}
	results, err := program.Call(ctx, r.entry)
	if err == nil && len(results) > 0 {
		_, err = fmt.Fprintln(stdout, resultText(results[0]))
	}
	return err
}

// resultText spells a number as mlir-runner does.
func resultText(result any) string {
	if x, ok := result.(float32); ok {
		result = float64(x)
	}
	switch x, isFloat := result.(float64); {
	case !isFloat:
		return fmt.Sprint(result)
	case math.IsNaN(x):
		return "nan"
	default:
		return strings.NewReplacer("+Inf", "INF", "-Inf", "-INF").Replace(fmt.Sprintf("%e", x))
	}
}
