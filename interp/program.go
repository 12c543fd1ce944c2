// Package interp runs IR, and checks passes by running it.
//
// [Compile] turns the functions of a module into a [Program], whose [Program.Call]
// takes and returns Go values. Undefined behaviour, such as an index out of bounds or a
// branch on poison, is an error at the op, with the call stack. [Compare] runs two
// modules on the same inputs, and a [Checker] does so around each pass.
//
// The package knows no dialect. The meanings of the bundled ones are attached by
// mlir.NewContext, or by package models. [Eval] gives a meaning to an op of one's own,
// and [Meaning] is the lower form for ops with regions and ops that must be fast.
package interp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/internal/suggest"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// Options says what a program may reach, and how far it may go.
type Options struct {
	_ [0]func()
	// Externals has Go functions for those that the module declares without a body.
	Externals Funcs
	// Output gets what the program prints. If nil, that is dropped. Calls that overlap
	// share it.
	Output io.Writer
	// MaxSteps limits the work of one call, at about one step for each op or element.
	// Zero means 1,000,000,000, which takes seconds, and a negative number no limit.
	MaxSteps int64
	// MaxDepth limits the nesting of calls. Zero means 10,000.
	MaxDepth int
	// MaxMemory limits the bytes of the live memrefs together with any one tensor.
	// Zero means 4 GiB.
	MaxMemory int64
	// Leaks makes it an error to end with heap memory that was neither freed nor returned.
	Leaks bool
}

// Funcs has Go functions by symbol name. Their parameters and results are as for
// [Program.Call], and one more result may be an error that ends the run. A tensor or a
// memref may also be a slice of its elements, and writes to a memref's slice take effect.
type Funcs map[string]any

// A Program is compiled IR. It may be called from several goroutines at once. The IR
// must not change while the program is in use.
type Program struct {
	root      *ir.Operation
	options   Options
	byName    map[string]*Function
	all       []*Function
	variables []global
	sites     []*ir.Operation
}

func (p *Program) site(o Origin) *ir.Operation {
	if int(o/2) >= len(p.sites) {
		return nil // it came from another program, in a memref
	}
	return p.sites[o/2]
}

// Compile prepares the functions in root to be called: root itself if it is one, or those
// directly in it. It returns an error if the IR does not verify.
// An op that cannot run is an error only when it is reached.
func Compile(root *ir.Operation, options Options) (*Program, error) {
	if err := ir.Verify(context.Background(), root); err != nil {
		return nil, err
	}
	return compile(root, nil, new(ir.Symbols), options)
}

func compile(root, original *ir.Operation, symbols *ir.Symbols, options Options) (*Program, error) {
	l := newLinker(root, symbols, options)
	l.original = original
	l.addEntries(root, "")
	l.finish()
	if err := errors.Join(l.errs...); err != nil {
		return nil, err
	}
	return l.Program, nil
}

func newLinker(root *ir.Operation, symbols *ir.Symbols, options Options) *linker {
	return &linker{
		Program: &Program{root: root, options: options, byName: map[string]*Function{}, sites: []*ir.Operation{nil}},
		symbols: symbols, meanings: map[*ir.OpInfo]Meaning{},
		functions: map[*ir.Operation]*Function{}, globals: map[*ir.Operation]int{},
	}
}

func (l *linker) addEntries(op *ir.Operation, prefix string) {
	if fn := l.function(op); fn != nil {
		if l.byName[prefix+fn.name] == nil {
			l.byName[prefix+fn.name] = fn
		}
		return
	}
	if name, ok := ir.SymbolName(op); ok && op != l.root {
		prefix += name + "::"
	}
	for r := range op.Regions() {
		for inner := range r.Ops() {
			if op == l.root || op.Has(ir.SymbolScope) {
				l.addEntries(inner, prefix)
			}
		}
	}
}

func (p *Program) lookup(name string) (*Function, error) {
	fn := p.byName[name]
	if bare, ok := strings.CutPrefix(name, "@"); fn == nil && ok && p.byName[bare] != nil {
		return nil, fmt.Errorf("name the function %s without its '@'", name)
	}
	if fn == nil {
		return nil, fmt.Errorf("there is no function @%s%s", name, suggest.Hint(name, maps.Keys(p.byName)))
	}
	if fn.body == nil {
		return nil, ir.Errorf(fn.op.Loc(), "@%s has no body to run", name)
	}
	return fn, nil
}

// Signature returns the type of the function of that name.
func (p *Program) Signature(name string) (types.FunctionType, error) {
	fn, err := p.lookup(name)
	if err != nil {
		return types.FunctionType{}, err
	}
	return fn.signature, nil
}

// Call runs a function, and returns its results. One in a nested module is named as in
// "inner::f". Each call starts with fresh globals.
//
//	MLIR type                       result               also as an argument
//	i1                              bool
//	i8, i16, i32, i64, index        int8 to int64        any Go integer that fits
//	ui8 to ui64                     uint8 to uint64      any Go integer that fits
//	other integers                  the next larger, or *big.Int
//	f64; f32 and smaller            float64; float32     either, which is rounded
//	f80, f128                       attrs.FloatAttr      float32, float64
//	complex<f64>; smaller           complex128; complex64
//	tensor, vector, memref          *View                a slice, for a static shape or rank 1
//	tuple                           []any
//	any other                       the Go value that its ops use
//
// An attribute of the right type is an argument too. A memref's data is changed in place.
func (p *Program) Call(ctx context.Context, name string, args ...any) ([]any, error) {
	fn, err := p.lookup(name)
	if err != nil {
		return nil, err
	}
	if len(args) != fn.signature.NumInputs() {
		return nil, ir.Errorf(fn.op.Loc(), "@%s has the type %v, but got %d arguments", name, fn.signature, len(args))
	}
	values := make([]Value, len(args))
	for i, arg := range args {
		if values[i], err = fromGo(arg, fn.signature.Input(i)); err != nil {
			return nil, ir.Errorf(fn.op.Loc(), "argument %d of @%s: %w", i, name, err)
		}
	}
	m := p.newMachine(ctx)
	values, err = m.run(fn, values, func(results []Value) {
		for _, x := range results {
			if origin := poisonIn(x); origin != 0 {
				failPoison(origin, "a result for the caller")
			}
		}
	})
	if err == nil && m.heap != nil {
		err = errors.Join(m.leaks(values)...)
	}
	if err != nil {
		return nil, err
	}
	results := make([]any, len(values))
	for i, x := range values {
		results[i] = toGo(x, fn.signature.Result(i))
	}
	return results, nil
}

func (p *Program) newMachine(ctx context.Context) *machine {
	m := &machine{
		program: p, ctx: ctx, output: p.options.Output, spare: make([]*Frame, len(p.all)),
		maxSteps:  cmp.Or(p.options.MaxSteps, 1e9),
		maxDepth:  cmp.Or(p.options.MaxDepth, 10_000),
		maxMemory: min(cmp.Or(p.options.MaxMemory, 4<<30), math.MaxInt/2),
		globals:   make([]Value, len(p.variables)), initialized: make([]bool, len(p.variables)),
	}
	if m.maxSteps < 0 {
		m.maxSteps = math.MaxInt64 / 2
	}
	if p.options.Leaks {
		m.heap = map[*buffer]struct{}{}
	}
	return m
}

// run calls fn, and then inspect, for which a fault is one of the op that returned.
func (m *machine) run(fn *Function, args []Value, inspect func(results []Value)) (results []Value, err error) {
	defer func() {
		if r := recover(); r != nil {
			results, err = nil, m.describe(faultOf(r))
		}
	}()
	m.reserved = m.maxSteps
	f := (&Frame{m: m}).enter(fn)
	for i, x := range args {
		f.slots[fn.body.Args[i]] = x
	}
	last := f.run(fn.body)
	for _, s := range last.operands {
		results = append(results, f.slots[s])
	}
	f.at = last.at
	m.unwind(0)
	inspect(results)
	return slices.Clip(results), nil
}
