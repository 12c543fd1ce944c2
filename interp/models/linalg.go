package models

import (
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/dialects/linalg"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/kernel"
	"github.com/go-mlir/mlir/interp/internal/tensormodel"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func findLinalg(op *ir.Operation) interp.Meaning {
	if _, ok := ir.Interface[linalg.Structured](op); ok {
		return structured
	}
	if op.Name() == "linalg.index" { // its loop sets it
		return nothing
	}
	return tensormodel.FindPacking(op)
}

// A nest is a compiled structured op.
type nest struct {
	inputs, outputs []nestOperand
	operands        []*nestOperand // all that are tensors or memrefs
	counters        []slot
	usesCounters    bool
	body            *interp.Body
	// shortcut may do the work in place of the body, and reports whether it did.
	shortcut func(f *frame, trips []int64, walks []walk) bool
}

type nestOperand struct {
	slot, arg slot
	isShaped  bool
	isRead    bool
	walk      int      // its place in nest.operands
	dims      []linear // nil if the map is not linear
	formulas  []formula
	result    slot
	dest      func(*frame) *view // nil unless it is a tensor that becomes a result
}

// A linear is a sum of multiples of the counters.
type linear struct {
	constant int64
	factors  []int64
	counter  int // the one that it is, or -1
}

// maxFactor keeps the positions of a linear map from overflowing.
const maxFactor = 1 << 20

func (l *linear) add(e affine.Expr, factor int64) bool {
	if factor > maxFactor || factor < -maxFactor {
		return false
	}
	if n, ok := e.Constant(); ok {
		l.constant += n * factor
		return n <= maxFactor && n >= -maxFactor
	}
	if i, ok := e.Dim(); ok {
		l.factors[i] += factor
		return true
	}
	if e.Kind() == affine.MulKind {
		n, ok := e.RHS().Constant()
		return ok && n <= maxFactor && n >= -maxFactor && l.add(e.LHS(), factor*n)
	}
	return e.Kind() == affine.AddKind && l.add(e.LHS(), factor) && l.add(e.RHS(), factor)
}

func structured(c *compiler, op *ir.Operation) step {
	c.Borrows()
	s, _ := ir.Interface[linalg.Structured](op)
	n := new(nest)
	for range s.Iterators() {
		n.counters = append(n.counters, c.Scratch())
	}
	n.bindIndices(c, op)
	n.body = c.Region(op.Region(0))
	all, results := make([]nestOperand, op.NumOperands()), op.ResultRange()
	n.inputs, n.outputs = all[:s.Inputs().Len()], all[s.Inputs().Len():]
	for i, m := range s.IndexingMaps() {
		o, v := &all[i], op.Operand(i)
		o.slot, o.isShaped = c.Slot(v), types.IsTensor(v.Type()) || types.IsMemRef(v.Type())
		if i < len(n.body.Args) {
			o.arg, o.isRead = n.body.Args[i], s.Body().Argument(i).HasUses()
		}
		if i >= len(n.inputs) && types.IsTensor(v.Type()) && results.Len() > 0 {
			o.dest, o.result, results = c.Destination(i), c.Slot(results.First()), results.From(1)
		}
		if o.isShaped {
			o.walk, n.operands = len(n.operands), append(n.operands, o)
			n.index(o, m)
		}
	}
	if slices.Contains(s.Iterators(), linalg.Reduction) && slices.ContainsFunc(s.Destinations().Types(), holdsFloats) {
		c.Allow(interp.Reordered)
	}
	n.shortcut = n.findShortcut(c, s.Body())
	return n.run
}

func (n *nest) bindIndices(c *compiler, op *ir.Operation) {
	ir.Inspect(op, func(inner *ir.Operation) bool {
		if inner.Name() == "linalg.index" {
			c.Alias(inner.Result(0), n.counters[dialect.Get[int64](inner, 0)])
			n.usesCounters = true
		}
		_, isNest := ir.Interface[linalg.Structured](inner)
		return inner == op || !isNest
	})
}

func (n *nest) index(o *nestOperand, m affine.Map) {
	if m.NumSymbols() > 0 {
		interp.Fail(interp.Unsupported("an indexing map has symbols"))
	}
	isLinear := true
	for e := range m.Results() {
		l := linear{factors: make([]int64, len(n.counters)), counter: -1}
		if i, ok := e.Dim(); ok {
			l.counter = i
		}
		isLinear = l.add(e, 1) && isLinear
		o.dims = append(o.dims, l)
	}
	if !isLinear {
		o.formulas, n.usesCounters = formulasOf(m, n.counters), true
	}
}

// A walk is the way through one operand.
type walk struct {
	*view
	position int64
	strides  []int64 // for each loop; all zero unless the map is linear
}

func (n *nest) run(f *frame) {
	walks := make([]walk, len(n.operands))
	for i, o := range n.operands {
		if walks[i].view = f.View(o.slot); o.dest != nil {
			walks[i].view = o.dest(f)
			f.SetView(o.result, walks[i].view)
		}
	}
	trips := n.trips(walks)
	if slices.Contains(trips, 0) {
		return
	}
	for i, o := range n.operands {
		o.start(&walks[i], trips)
	}
	if n.shortcut == nil || !n.shortcut(f, trips, walks) {
		n.loop(f, trips, walks)
	}
}

// trips returns the number of times that each loop runs.
func (n *nest) trips(walks []walk) []int64 {
	trips := slices.Repeat([]int64{-1}, len(n.counters))
	for i, o := range n.operands {
		for dim, l := range o.dims {
			if size := walks[i].Sizes[dim]; l.counter >= 0 && trips[l.counter] < 0 {
				trips[l.counter] = size
			} else if l.counter >= 0 && trips[l.counter] != size {
				undefined("its operands give loop %d the sizes %d and %d", l.counter, trips[l.counter], size)
			}
		}
	}
	if slices.Contains(trips, -1) {
		interp.Fail(interp.Unsupported("no operand gives the size of loop %d", slices.Index(trips, -1)))
	}
	return trips
}

func (o *nestOperand) start(w *walk, trips []int64) {
	w.position, w.strides = w.Offset, make([]int64, len(trips))
	for dim := 0; o.formulas == nil && dim < len(o.dims); dim++ {
		l := &o.dims[dim]
		low, high := l.constant, l.constant
		for i, factor := range l.factors {
			low, high = low+min(0, factor*(trips[i]-1)), high+max(0, factor*(trips[i]-1))
			w.strides[i] += factor * w.Strides[dim]
		}
		if w.position += l.constant * w.Strides[dim]; low < 0 || high >= w.Sizes[dim] {
			undefined("it reaches from index %d to %d in a dimension of size %d", low, high, w.Sizes[dim])
		}
	}
}

func (n *nest) loop(f *frame, trips []int64, walks []walk) {
	var read []*nestOperand
	for _, list := range [...][]nestOperand{n.inputs, n.outputs} {
		for i := range list {
			if o := &list[i]; o.isRead && o.isShaped {
				read = append(read, o)
			} else if o.isRead {
				*f.At(o.arg) = interp.Share(*f.At(o.slot))
			}
		}
	}
	// jumps has, for each loop and operand, how far a step of that loop moves.
	jumps := make([]int64, len(trips)*len(walks))
	for i, w := range walks {
		back := int64(0)
		for loop := len(trips) - 1; loop >= 0; loop-- {
			jumps[loop*len(walks)+i], back = w.strides[loop]-back, back+(trips[loop]-1)*w.strides[loop]
		}
	}
	for index := make([]int64, len(trips)); ; {
		if n.usesCounters {
			n.locate(f, index, walks)
		}
		for _, o := range read {
			*f.At(o.arg) = walks[o.walk].Load(walks[o.walk].position)
		}
		for i, s := range n.body.Run(f) {
			if o := &n.outputs[i]; o.isShaped {
				walks[o.walk].Store(walks[o.walk].position, *f.At(s))
			}
		}
		loop := kernel.Next(index, trips)
		if loop < 0 {
			return
		}
		for i, jump := range jumps[loop*len(walks):][:len(walks)] {
			walks[i].position += jump
		}
	}
}

// locate sets what depends on the counters themselves.
func (n *nest) locate(f *frame, index []int64, walks []walk) {
	for i, s := range n.counters {
		*f.At(s) = indexValue(index[i])
	}
	for i, o := range n.operands {
		if o.formulas != nil {
			var room [8]int64
			walks[i].position = walks[i].Position(place{index: o.formulas}.indexIn(f, room[:0])...)
		}
	}
}

// findShortcut knows the bodies that fill, copy, or add a product.
func (n *nest) findShortcut(c *compiler, body *ir.Block) func(*frame, []int64, []walk) bool {
	if len(n.outputs) != 1 || n.usesCounters || !n.outputs[0].isShaped || body.NumOps() > 3 ||
		body.Last().NumOperands() != 1 {
		return nil
	}
	out, yielded := &n.outputs[0], body.Last().Operand(0)
	seen := map[int]bool{}
	for _, l := range out.dims {
		if l.counter < 0 || seen[l.counter] {
			return nil
		}
		seen[l.counter] = true
	}
	input := func(v *ir.Value) *nestOperand {
		if v.IsArgument() && v.Block() == body && v.Index() < len(n.inputs) {
			return &n.inputs[v.Index()]
		}
		return nil
	}
	if from := input(yielded); from != nil && body.NumOps() == 1 && len(seen) == len(n.counters) {
		return func(f *frame, trips []int64, walks []walk) bool {
			to := walks[out.walk]
			if f.Spend(to.Len() / 4); !from.isShaped {
				to.Fill(*f.At(from.slot))
			} else if source := walks[from.walk]; !source.SameBuffer(to.view) {
				to.With(to.position, trips, to.strides).CopyFrom(source.With(source.position, trips, source.strides))
			} else {
				return false
			}
			return true
		}
	}
	product, sum := body.First(), yielded.DefiningOp()
	if !isPlain(c, product, "arith.mulf", "arith.muli") || sum != product.Next() ||
		!isPlain(c, sum, "arith.addf", "arith.addi") {
		return nil
	}
	a, b, terms := input(product.Operand(0)), input(product.Operand(1)), sum.OperandRange().Slice()
	if a == nil || b == nil || !a.isShaped || !b.isShaped || body.NumArguments() != len(n.inputs)+1 ||
		!slices.Contains(terms, product.Result(0)) || !slices.Contains(terms, body.Argument(len(n.inputs))) {
		return nil
	}
	return func(f *frame, trips []int64, walks []walk) bool {
		x, y, z := walks[a.walk], walks[b.walk], walks[out.walk]
		loops := make([]kernel.Loop, len(trips))
		for i, size := range trips {
			loops[i] = kernel.Loop{Size: size, A: x.strides[i], B: y.strides[i], Out: z.strides[i]}
		}
		return z.IsPacked() && kernel.Contract(f, x.With(x.position, nil, nil),
			y.With(y.position, nil, nil), z.view, loops)
	}
}

// isPlain reports whether op has one of the names, and no flag that makes poison.
func isPlain(c *compiler, op *ir.Operation, names ...string) bool {
	return op != nil && slices.Contains(names, op.Name()) && !op.Info().IsNamesake() && flagsOf(op) == 0 &&
		excluded(c, op) == 0
}
