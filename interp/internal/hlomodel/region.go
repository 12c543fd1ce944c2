package hlomodel

import (
	"slices"
	"sort"

	"github.com/go-mlir/mlir/internal/hloattr"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/kernel"
	"github.com/go-mlir/mlir/interp/internal/scalar"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// An elementFunc runs a region on single elements. What it returns lasts until the next call.
type elementFunc func(args []interp.Value) []interp.Value

// A computation is a region from tensors of rank 0 to others.
type computation struct {
	elems []types.Type // of the arguments
	cost  int64        // of a call, in steps that the call does not itself spend
	bind  func(f *interp.Frame) elementFunc
}

func computationOf(c *interp.Compiler, r *ir.Region) computation {
	var elems []types.Type
	for arg := range r.Entry().ArgumentRange().Values() {
		elems = append(elems, elemOf(arg))
	}
	if p := scalarProgramOf(c, r); p != nil {
		return computation{elems, int64(1 + len(p.code)), p.bind}
	}
	body := c.Region(r)
	return computation{elems, 1, func(f *interp.Frame) elementFunc {
		var results []interp.Value
		return func(args []interp.Value) []interp.Value {
			for i, x := range args {
				f.SetView(body.Args[i], interp.Splat(elems[i], nil, x))
			}
			results = results[:0]
			for _, s := range body.Run(f) {
				results = append(results, only(f.View(s)))
			}
			return results
		}
	}}
}

// promoted returns the way to get operands with the element types of the first arguments.
func (body computation) promoted(c *interp.Compiler, operands ir.Range) func(*interp.Frame) []*interp.View {
	slots, casts := c.Slots(operands), make([]cast, operands.Len())
	for i, v := range operands.All() {
		casts[i] = castOf(elemOf(v), body.elems[i])
	}
	return func(f *interp.Frame) []*interp.View {
		views := viewsAt(f, slots)
		for i, v := range views {
			views[i] = casts[i](f, v)
		}
		return views
	}
}

// A scalarProgram is a region of elementwise ops, which runs on registers and makes no tensors.
type scalarProgram struct {
	registers []interp.Value // with the constants; the arguments are first
	captured  []capture
	code      []instruction
	yields    []int
	isOneOp   bool // on the two arguments, in order
}

type capture struct {
	register int
	slot     interp.Slot
}

type instruction struct {
	k   scalar.Nary // nil for a select, which lets poison in the other arm be
	in  []int
	out int
}

func isScalar(t types.Type) bool {
	tensor, ok := t.(types.TensorType)
	return ok && tensor.Rank() == 0 && !isQuantized(t)
}

func isScalarOp(op *ir.Operation) bool {
	name := shortName(op)
	return (name == "constant" || name == "return" || kernels()[name] != nil) && name != op.Name() &&
		!slices.ContainsFunc(append(op.OperandRange().Types(), op.ResultRange().Types()...),
			func(t types.Type) bool { return !isScalar(t) })
}

// scalarProgramOf returns nil if r has other ops.
func scalarProgramOf(c *interp.Compiler, r *ir.Region) *scalarProgram {
	for op := range r.Entry().Ops() {
		if !isScalarOp(op) {
			return nil
		}
	}
	p, registers := &scalarProgram{}, map[*ir.Value]int{}
	define := func(v *ir.Value, x interp.Value) int {
		registers[v], p.registers = len(p.registers), append(p.registers, x)
		return registers[v]
	}
	for arg := range r.Entry().ArgumentRange().Values() {
		define(arg, interp.Value{})
	}
	for op := range r.Entry().Ops() {
		var in []int
		for v := range op.Operands() {
			if _, ok := registers[v]; !ok {
				p.captured = append(p.captured, capture{define(v, interp.Value{}), c.Slot(v)})
			}
			in = append(in, registers[v])
		}
		switch name := shortName(op); name {
		case "return":
			p.yields = in
		case "constant":
			define(op.Result(0), only(interp.Constant(op.Attr("value"), op.Result(0).Type()).Ref.(*interp.View)))
		case "select":
			p.code = append(p.code, instruction{nil, in, define(op.Result(0), interp.Value{})})
		default:
			if isApproximate(op) {
				allow(c, op.Result(0), interp.Approximate)
			}
			p.code = append(p.code, instruction{kernels()[name](op), in, define(op.Result(0), interp.Value{})})
		}
	}
	p.isOneOp = r.Entry().ArgumentRange().Len() == 2 && len(p.code) == 1 &&
		slices.Equal(p.code[0].in, []int{0, 1}) && slices.Equal(p.yields, []int{p.code[0].out})
	return p
}

func (p *scalarProgram) bind(f *interp.Frame) elementFunc {
	registers, results, x := slices.Clone(p.registers), make([]interp.Value, len(p.yields)), make([]interp.Value, 3)
	for _, outer := range p.captured {
		registers[outer.register] = only(f.View(outer.slot))
	}
	if p.isOneOp {
		return func(args []interp.Value) []interp.Value {
			results[0] = apply(p.code[0].k, args)
			return results
		}
	}
	return func(args []interp.Value) []interp.Value { return p.run(args, registers, x, results) }
}

func (p *scalarProgram) run(args, registers, x, results []interp.Value) []interp.Value {
	copy(registers, args)
	for i := range p.code {
		op := &p.code[i]
		for j, r := range op.in {
			x[j] = registers[r]
		}
		switch {
		case op.k != nil:
			registers[op.out] = apply(op.k, x[:len(op.in)])
		case x[0].Poison != 0:
			registers[op.out] = x[0]
		default:
			registers[op.out] = x[2-x[0].Bits]
		}
	}
	for i, r := range p.yields {
		results[i] = registers[r]
	}
	return results
}

// newResults returns the way to make an op's results, all of one size, for it to fill.
func newResults(c *interp.Compiler, op *ir.Operation) func(f *interp.Frame, sizes []int64) []*interp.View {
	slots, all := c.Slots(op.ResultRange()), op.ResultRange().Types()
	return func(f *interp.Frame, sizes []int64) []*interp.View {
		for i, s := range slots {
			f.SetView(s, f.NewArray(types.ElemOrSelf(all[i]), sizes))
		}
		return viewsAt(f, slots)
	}
}

func mapElements(c *interp.Compiler, op *ir.Operation) interp.Step {
	c.Borrows()
	body, slots, results := computationOf(c, op.Region(0)), c.Slots(op.OperandRange()), newResults(c, op)
	return func(f *interp.Frame) {
		in, call, args := viewsAt(f, slots), body.bind(f), make([]interp.Value, len(slots))
		align(f, in)
		out, at := results(f, in[0].Sizes)[0], int64(0)
		f.Spend(out.Len() * body.cost)
		for position := range in[0].Positions() {
			loadEach(args, in, position-in[0].Offset)
			out.Store(at, call(args)[0])
			at++
		}
	}
}

// loadEach gets the element of each view that is so far from its first.
func loadEach(into []interp.Value, views []*interp.View, distance int64) {
	for i, v := range views {
		into[i] = v.Load(v.Offset + distance)
	}
}

// sortAlong is always stable.
func sortAlong(c *interp.Compiler, op *ir.Operation) interp.Step {
	c.Borrows()
	body, slots, results := computationOf(c, op.Region(0)), c.Slots(op.OperandRange()), newResults(c, op)
	rank, n := rankOf(op.Operand(0)), len(slots)
	dim := (hloattr.Get[int64](op, "dimension") + int64(rank)) % int64(rank)
	return func(f *interp.Frame) {
		in, less, args := viewsAt(f, slots), body.bind(f), make([]interp.Value, 2*n)
		align(f, in)
		out, lines := results(f, in[0].Sizes), slices.Clone(in[0].Sizes)
		if out[0].Len() == 0 {
			return
		}
		order := make([]int64, lines[dim])
		lines[dim] = 1
		for index := range kernel.Each(lines) {
			for i := range order {
				order[i] = distance(index, in[0].Strides) + int64(i)*in[0].Strides[dim]
			}
			sort.SliceStable(order, func(a, b int) bool {
				f.Spend(body.cost)
				for i, v := range in {
					args[2*i], args[2*i+1] = v.Load(v.Offset+order[a]), v.Load(v.Offset+order[b])
				}
				return interp.Defined(less(args)[0], "the order of two elements").Bits != 0
			})
			for i, v := range in {
				for j, from := range order {
					out[i].Store(distance(index, out[i].Strides)+int64(j)*out[i].Strides[dim], v.Load(v.Offset+from))
				}
			}
		}
	}
}
