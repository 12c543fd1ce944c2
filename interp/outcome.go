package interp

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/types"
)

// An outcome is all that one run shows to the world.
type outcome struct {
	err      error
	steps    int64
	elements int64
	events   []event
	results  typedValues
	memory   []place // the memrefs among the arguments, by position
	globals  map[string]place
}

type typedValues struct {
	values []Value
	types  []types.Type
}

func (list typedValues) String() string {
	if len(list.values) == 0 {
		return "nothing"
	}
	texts := make([]string, len(list.values))
	for i, x := range list.values {
		texts[i] = bare(show(x, list.types[i]))
	}
	return strings.Join(texts, ", ")
}

// A place is memory as a run left it, and for a global as it started.
type place struct {
	view, initial *View
	freed         bool
}

// An event is some printed text, or a call of a function without a body.
type event struct {
	text   []byte
	callee string
	args   typedValues
}

func describeEvent(events []event, i int) string {
	switch {
	case i >= len(events):
		return "prints and calls nothing more"
	case events[i].callee != "":
		return fmt.Sprintf("calls @%s with %v", events[i].callee, events[i].args)
	}
	return fmt.Sprintf("prints %.200q", events[i].text)
}

type runKind struct {
	isReference bool
	writes      bool // external functions write to their memrefs
	maxSteps    int64
}

// An observer stands for the world outside a run.
type observer struct {
	*generator
	events []event
	runKind
}

func (o *observer) Write(text []byte) (int, error) {
	for line := range strings.Lines(string(text)) {
		if n := len(o.events); n == 0 || o.events[n-1].callee != "" ||
			strings.HasSuffix(string(o.events[n-1].text), "\n") {
			o.events = append(o.events, event{})
		}
		last := &o.events[len(o.events)-1]
		last.text = append(last.text, line...)
	}
	return len(text), nil
}

func (o *observer) call(f *Frame, fn *Function, args []Value) (results []Value) {
	e := event{callee: fn.name, args: typedValues{slices.Clone(args), slices.Collect(fn.signature.Inputs())}}
	o.random = rand.New(rand.NewPCG(o.random.Uint64(), uint64(len(o.events))))
	made := o.made
	for i, x := range args {
		if v, ok := x.Ref.(*View); ok && i < len(e.args.types) {
			e.args.values[i].Ref = f.Clone(v)
		} else if i >= len(e.args.types) {
			e.args.types = append(e.args.types, types.I64) // the rest of a variadic call
		}
	}
	for i, x := range args {
		if v, ok := x.Ref.(*View); ok && o.writes && fn.external == nil && types.IsMemRef(e.args.types[i]) &&
			v.IsWritable() {
			for position := range v.Positions() {
				v.Store(position, o.value(v.elem.typ))
			}
		}
	}
	o.events = append(o.events, e)
	for t := range fn.signature.Results() {
		results = append(results, o.value(t))
	}
	f.Spend(inputCost * (1 + o.made - made))
	return results
}

// inputCost is the steps that making one number counts for.
const inputCost = 16

// observe runs fn on the inputs that g makes.
func (p *Program) observe(ctx context.Context, fn *Function, g *generator, kind runKind) (o outcome) {
	var args []Value
	if o.err = guarded(func() { args = g.arguments(fn) }); o.err != nil {
		o.steps = inputCost * g.made
		return o
	}
	m, inputs := p.newMachine(ctx), g.made
	m.observe = &observer{generator: g, runKind: kind}
	m.output, m.maxSteps = m.observe, kind.maxSteps
	o.results.types, o.globals = slices.Collect(fn.signature.Results()), map[string]place{}
	o.results.values, o.err = m.run(fn, args, func(results []Value) {
		for _, x := range results {
			if v, ok := x.Ref.(*View); ok && kind.isReference {
				m.spend(2 * v.Len()) // for comparing it
			}
			poisonIn(x) // fails for a view that is out of bounds, or freed
		}
		for i, x := range args {
			o.memory = append(o.memory, place{})
			if v, ok := x.Ref.(*View); ok && types.IsMemRef(fn.signature.Input(i)) {
				o.memory[i] = place{view: v, freed: v.buffer.poisoned < 0}
			}
		}
		for i, variable := range p.variables {
			if v, ok := m.globals[i].Ref.(*View); ok && v.IsWritable() {
				o.globals[variable.name] = place{view: v, initial: variable.init(m.top).Ref.(*View)}
			}
		}
	})
	o.elements = m.elements
	o.events, o.steps = m.observe.events, m.stepsTaken()+inputCost*(inputs+4)
	return o
}

func (g *generator) arguments(fn *Function) (args []Value) {
	for t := range fn.signature.Inputs() {
		args = append(args, g.value(t))
	}
	return args
}

// A tolerance says when a float may stand for another. The zero value wants the same bits.
type tolerance struct{ relative, absolute float64 }

func (t tolerance) allows(before, after float64) bool {
	switch {
	case math.IsNaN(before) || math.IsNaN(after):
		return math.IsNaN(before) == math.IsNaN(after)
	case t == tolerance{} || math.IsInf(before, 0) || math.IsInf(after, 0):
		return math.Float64bits(before) == math.Float64bits(after)
	}
	return math.Abs(before-after) <= t.relative*max(math.Abs(before), math.Abs(after))+t.absolute
}

// refines reports whether after may stand for before, which has the type typ.
func (t tolerance) refines(before, after Value, typ types.Type) bool {
	if before.Poison != 0 || after.Poison != 0 {
		return before.Poison != 0
	}
	switch typ := typ.(type) {
	case types.IntegerType, types.IndexType:
		return before.Bits == after.Bits && (before.Ref == nil || before.Big().Cmp(after.Big()) == 0)
	case types.FloatType:
		if x := floatOf(before, typ); typ.Width() > 64 && t == (tolerance{}) && !math.IsNaN(x) {
			return before.Big().Cmp(after.Big()) == 0
		}
		return t.allows(floatOf(before, typ), floatOf(after, typ))
	case types.ComplexType:
		x, y := before.Ref.([]Value), after.Ref.([]Value)
		return t.refines(x[0], y[0], typ.Elem()) && t.refines(x[1], y[1], typ.Elem())
	case types.TupleType:
		x, y := before.Ref.([]Value), after.Ref.([]Value)
		return t.firstDifferent(typedValues{x, slices.Collect(typ.Values())}, y) < 0
	case types.Shaped:
		return t.refinesView(before.Ref.(*View), after.Ref.(*View))
	}
	switch x := before.Ref.(type) {
	case nil: // an address, which says nothing from one run to the next
		return true
	case *Function:
		y, ok := after.Ref.(*Function)
		return ok && x.name == y.name
	case []Value:
		y, _ := after.Ref.([]Value)
		for i := range min(len(x), len(y)) {
			if part := partType(typ, i); part != nil && !t.refines(x[i], y[i], part) {
				return false
			}
		}
		return true
	}
	return reflect.DeepEqual(before.Ref, after.Ref)
}

func (t tolerance) refinesView(before, after *View) bool {
	if !slices.Equal(before.Sizes, after.Sizes) {
		return false
	}
	if before.Len() > maxInput*16 {
		Fail(fmt.Errorf("%w: %d elements are too many to compare", ErrLimit, before.Len()))
	}
	index, other := make([]int64, len(after.Sizes)), after.Offset
	for position := range before.Positions() {
		if !t.refines(before.Load(position), after.Load(other), before.elem.typ) {
			return false
		}
		other += after.advance(index)
	}
	return true
}

func (t tolerance) firstDifferent(before typedValues, after []Value) int {
	for i, x := range before.values {
		if i >= len(after) || !t.refines(x, after[i], before.types[i]) {
			return i
		}
	}
	return -1
}

func (t tolerance) sameText(before, after []byte) bool {
	words := func(text []byte) []string {
		return strings.Fields(strings.NewReplacer("-nan", "nan", ",", " ,").Replace(string(text)))
	}
	return string(before) == string(after) || slices.EqualFunc(words(before), words(after), func(a, b string) bool {
		x, errX := strconv.ParseFloat(a, 64)
		y, errY := strconv.ParseFloat(b, 64)
		return a == b || errX == nil && errY == nil && t != tolerance{} &&
			tolerance{t.relative + 1e-5, t.absolute}.allows(x, y)
	})
}

// difference says how two runs that both ended first differ. Both texts are empty if they do not.
func (t tolerance) difference(before, after *outcome) (was, is string) {
	for i := range max(len(before.events), len(after.events)) {
		if i < min(len(before.events), len(after.events)) {
			a, b := &before.events[i], &after.events[i]
			if a.callee == b.callee && t.sameText(a.text, b.text) && t.firstDifferent(a.args, b.args.values) < 0 {
				continue
			}
		}
		return describeEvent(before.events, i), describeEvent(after.events, i)
	}
	if t.firstDifferent(before.results, after.results.values) >= 0 {
		return "returns " + before.results.String(), "returns " + after.results.String()
	}
	for i, a := range before.memory {
		if was, is = t.placeDifference(a, after.memory[i], fmt.Sprint("argument ", i)); was != "" {
			return was, is
		}
	}
	for _, name := range sortedKeys(before.globals, after.globals) {
		a, b := before.globals[name], after.globals[name]
		if a.view == nil {
			a.view = b.initial
		} else if b.view == nil {
			b.view = a.initial
		}
		if was, is = t.placeDifference(a, b, "@"+name); was != "" {
			return was, is
		}
	}
	return "", ""
}

func (t tolerance) placeDifference(before, after place, name string) (was, is string) {
	switch {
	case before.view == nil || after.view == nil || before.freed:
	case after.freed:
		return "keeps " + name, "frees " + name
	case !t.refinesView(before.view, after.view):
		return fmt.Sprintf("leaves %v in %s", before.view, name), fmt.Sprintf("leaves %v in %s", after.view, name)
	}
	return "", ""
}

func sortedKeys(a, b map[string]place) (names []string) {
	for _, places := range [...]map[string]place{a, b} {
		for name := range places {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
