package interp

import (
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A Function is a function of a program: one with a body, or an external one.
type Function struct {
	op        *ir.Operation
	name      string
	signature types.FunctionType
	index     int

	region   *ir.Region
	body     *Body
	template []Value // a new frame, with the constants
	nesting  int
	leeway   Leeway
	callees  []*Function

	external external // nil if there is none
	given    bool     // by Options.Externals
}

// An external runs a function without a body.
type external func(f *Frame, args []Value) []Value

// Name returns the function's symbol.
func (fn *Function) Name() string { return fn.name }

// IsDefined reports whether the function has a body, or was given in [Options.Externals].
func (fn *Function) IsDefined() bool { return fn.region != nil || fn.given }

// holds reports whether v is defined in the function, or by the op that is run in place of one.
func (fn *Function) holds(v *ir.Value) bool {
	if fn.region != nil {
		return fn.op.Has(ir.IsolatedFromAbove) || fn.region.Contains(v.Region())
	}
	return v.DefiningOp() == fn.op || fn.op.Contains(v.Block().ParentOp())
}

// maxNesting bounds the regions that are open at once, and so the Go stack.
const maxNesting = 200_000

// Call calls fn with the values in some slots, and puts what it returns in others.
func (f *Frame) Call(fn *Function, args, results []Slot) {
	if fn.body == nil {
		values := make([]Value, len(args))
		for i, s := range args {
			values[i] = f.slots[s]
		}
		for i, x := range f.callExternal(fn, values) {
			f.slots[results[i]] = x
		}
		return
	}
	inner := f.enter(fn)
	for i, s := range args {
		inner.slots[fn.body.Args[i]] = f.slots[s]
	}
	height := len(f.m.stack)
	for i, s := range inner.run(fn.body).operands {
		f.slots[results[i]] = inner.slots[s]
	}
	f.m.unwind(height)
	inner.leave()
}

func (f *Frame) callExternal(fn *Function, args []Value) []Value {
	switch {
	case f.m.observe != nil && !fn.given:
		return f.m.observe.call(f, fn, args)
	case fn.external == nil:
		Fail(Unsupported("@%s has no body, and no external function of that name was given", fn.name))
	}
	return fn.external(f, args)
}

func (f *Frame) enter(fn *Function) *Frame {
	m := f.m
	if m.depth == m.maxDepth || m.nesting+fn.nesting > maxNesting {
		Fail(fmt.Errorf("%w: calls are nested more than %d deep", ErrLimit, m.depth))
	}
	inner := m.spare[fn.index]
	if inner == nil {
		m.spend(int64(len(fn.template)))
		inner = &Frame{slots: slices.Clone(fn.template), m: m, function: fn}
	}
	m.spare[fn.index], inner.caller, inner.at = inner.caller, f, f.at
	m.top, m.depth, m.nesting = inner, m.depth+1, m.nesting+fn.nesting
	return inner
}

func (f *Frame) leave() {
	m, fn := f.m, f.function
	m.top, m.depth, m.nesting = f.caller, m.depth-1, m.nesting-fn.nesting
	f.caller, m.spare[fn.index] = m.spare[fn.index], f
}

// A linker compiles the functions of a program, and those that they lead to.
type linker struct {
	*Program
	symbols   *ir.Symbols
	meanings  map[*ir.OpInfo]Meaning
	functions map[*ir.Operation]*Function
	globals   map[*ir.Operation]int
	work      []*Function
	errs      []error
	// original, if set, is the op of which root is a detached copy.
	original *ir.Operation
}

func (l *linker) newSite(op *ir.Operation) Origin {
	l.sites = append(l.sites, op)
	return Origin(2 * (len(l.sites) - 1))
}

func (l *linker) meaningOf(op *ir.Operation) Meaning {
	m, ok := l.meanings[op.Info()]
	if !ok {
		m = findMeaning(op)
		l.meanings[op.Info()] = m
	}
	return m
}

func (l *linker) function(op *ir.Operation) *Function {
	callable, ok := ir.Interface[dialect.Callable](op)
	if fn := l.functions[op]; fn != nil || !ok {
		return fn
	}
	fn := &Function{op: op, signature: callable.Signature(), index: len(l.all)}
	fn.name, _ = ir.SymbolName(op)
	l.functions[op], l.all = fn, append(l.all, fn)
	if r := callable.CallableRegion(); r != nil && !r.IsEmpty() {
		fn.region, l.work = r, append(l.work, fn)
	} else if given, ok := l.options.Externals[fn.name]; ok {
		var err error
		if fn.external, err = adaptExternal(given, fn.signature); err != nil {
			l.errs = append(l.errs, ir.Errorf(op.Loc(), "the external function for @%s %w", fn.name, err))
		}
		fn.given = true
	} else {
		fn.external = libraryFunction(fn.name, fn.signature)
	}
	return fn
}

func (l *linker) newCompiler(fn *Function) *Compiler {
	c := &Compiler{
		linker: l, function: fn, slots: map[*ir.Value]Slot{}, blocks: map[*ir.Block]*block{}, uses: lastUses{},
		lent: map[*ir.Value]bool{}, isFleeting: map[Slot]bool{},
	}
	c.Scratch() // an instruction names slot 0 where it needs none
	return c
}

func (l *linker) finish() {
	for len(l.work) > 0 {
		fn := l.work[0]
		l.work = l.work[1:]
		fn.body = l.newCompiler(fn).Region(fn.region)
	}
}

// Symbol returns the op that a reference in the op in hand names.
func (c *Compiler) Symbol(ref attrs.SymbolRefAttr) *ir.Operation {
	l := c.linker
	op := l.symbols.Resolve(c.op, ref)
	if op == nil && l.original != nil {
		if op = l.symbols.Resolve(l.original, ref); op == l.original {
			op = l.root
		}
	}
	if op == nil {
		Fail(Unsupported("there is no symbol %v", ref))
	}
	return op
}

// Function returns the function that a reference in the op in hand names.
func (c *Compiler) Function(ref attrs.SymbolRefAttr) *Function {
	fn := c.linker.function(c.Symbol(ref))
	if fn == nil {
		Fail(Unsupported("%v is not a function", ref))
	}
	c.function.callees = append(c.function.callees, fn)
	return fn
}

// Initializer returns the way to run the first region of a symbol, such as a global, for
// the one value that it yields. The region must use no value from outside.
func (c *Compiler) Initializer(symbol *ir.Operation) func(*Frame) Value {
	l := c.linker
	fn := l.functions[symbol]
	if fn == nil {
		fn = &Function{op: symbol, region: symbol.Region(0), signature: types.Function(nil, nil), index: len(l.all)}
		fn.name, _ = ir.SymbolName(symbol)
		l.functions[symbol], l.all, l.work = fn, append(l.all, fn), append(l.work, fn)
	}
	c.function.callees = append(c.function.callees, fn)
	return func(f *Frame) Value {
		inner := f.enter(fn)
		x := inner.slots[inner.run(fn.body).operands[0]]
		inner.leave()
		return Share(x)
	}
}

type global struct {
	name string
	typ  types.Type
	init func(*Frame) Value
}

// Global returns the way to get a value of type t that lasts for one run, and belongs to
// a symbol. The first to ask for it in a run calls init.
func (c *Compiler) Global(symbol *ir.Operation, t types.Type, init func(*Frame) Value) func(*Frame) Value {
	l := c.linker
	i, ok := l.globals[symbol]
	if !ok {
		name, _ := ir.SymbolName(symbol)
		i = len(l.variables)
		l.globals[symbol], l.variables = i, append(l.variables, global{name, t, init})
	}
	return func(f *Frame) Value {
		if m := f.m; !m.initialized[i] {
			m.globals[i], m.initialized[i] = m.program.variables[i].init(f), true
		}
		return f.m.globals[i]
	}
}
