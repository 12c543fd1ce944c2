package interp

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// hints are what a function's own text says about interesting inputs.
type hints struct {
	integers  []*big.Int
	floats    []float64
	sizes     []int64
	precision int // of the coarsest float that it computes with
}

// maxHints keeps a long function's constants from crowding each other out.
const maxHints = 64

func (h *hints) gather(root *ir.Operation) {
	for op := range ir.Preorder(root) {
		for v := range op.Results() {
			h.addType(v.Type())
		}
		for v := range op.Operands() {
			h.addType(v.Type())
		}
		for _, a := range op.InherentAttrs() {
			h.addConstant(a)
		}
	}
}

func (h *hints) addType(t types.Type) {
	if shaped, ok := t.(types.Shaped); ok && shaped.HasRank() {
		for _, n := range shaped.Shape() {
			if n > 0 && n <= 64 && !slices.Contains(h.sizes, n) {
				h.sizes = append(h.sizes, n)
			}
		}
	}
	t = types.ElemOrSelf(t)
	if c, ok := t.(types.ComplexType); ok {
		t = c.Elem()
	}
	if f, ok := t.(types.FloatType); ok && (h.precision == 0 || f.Precision() < h.precision) {
		h.precision = f.Precision()
	}
}

func (h *hints) addConstant(a types.Attribute) {
	switch a := a.(type) {
	case attrs.IntegerAttr:
		if n := a.Big(); len(h.integers) < maxHints &&
			!slices.ContainsFunc(h.integers, func(m *big.Int) bool { return m.Cmp(n) == 0 }) {
			h.integers = append(h.integers, n)
		}
	case attrs.FloatAttr:
		if x := a.Float64(); len(h.floats) < maxHints && !slices.Contains(h.floats, x) {
			h.floats = append(h.floats, x)
		}
	case attrs.DenseElementsAttr:
		for i := range min(a.Len(), 8) {
			h.addConstant(a.At(int(i)))
		}
	case attrs.DenseArrayAttr:
		for i := 0; types.IsInteger(a.Elem()) && i < min(a.Len(), 8); i++ {
			if n := a.Int(i); n != types.Dynamic {
				h.addConstant(attrs.Int(types.I64, n))
			}
		}
	}
}

// A style is the kind of numbers in one trial.
type style uint8

const (
	positive style = iota // small, and so good as sizes, divisors and bounds
	natural               // small, from zero, and so good as indices
	signedSmall
	edges
	mixed
	arbitrary
	numStyles
)

func styleOf(trial int) style { return style(trial % int(numStyles)) }

// A generator makes the inputs of one trial. Two with one seed make the same, even if
// one is asked for tensors and the other for memrefs.
type generator struct {
	*hints
	random  *rand.Rand
	options *CompareOptions
	style   style
	tame    bool  // floats are small, and their sums exact
	size    int64 // of each dynamic dimension; 0 to choose each by itself
	spread  int64 // 1 for packed memrefs; more for gaps, where the type allows
	earlier map[types.Type]Value
	made    int64
	corners int64 // from 1, which of the combinations of [generator.corner] this trial is; or 0
}

func newGenerator(h *hints, options *CompareOptions, trial int, tame bool) *generator {
	g := &generator{
		hints: h, options: options, tame: tame, style: styleOf(trial), earlier: map[types.Type]Value{},
		random: rand.New(rand.NewPCG(options.Seed, uint64(trial))), spread: 1 + int64((trial+trial/int(numStyles))%2),
	}
	round := trial / int(numStyles)
	if g.style == edges && round%2 == 1 && round/2 < numCorners*numCorners {
		g.corners = int64(round/2 + 1)
	}
	switch {
	case round%4 == 3:
	case round%2 == 1 && len(h.sizes) > 0:
		g.size = h.sizes[round/4%len(h.sizes)]
	default:
		g.size = [...]int64{4, 3, 8, 1, 2, 5, 16}[round/2%7]
	}
	return g
}

// maxInput is the most elements that one generated array has.
const maxInput = 1 << 20

// opaque stands for an argument of a type that nothing makes. It can only be passed on.
type opaque struct{ number int64 }

func (g *generator) value(t types.Type) Value {
	g.made++
	switch t := t.(type) {
	case types.IntegerType, types.IndexType, types.FloatType:
		x, ok := g.earlier[t]
		if !ok || g.style != edges && g.style != mixed || g.random.IntN(6) > 0 {
			x = g.number(t)
		}
		if g.corners > 0 && !types.Is[types.FloatType](t) && types.Width(t) > 1 {
			x = g.corner(types.Width(t))
		}
		g.earlier[t] = x
		return x
	case types.ComplexType:
		return Value{Ref: []Value{g.value(t.Elem()), g.value(t.Elem())}}
	case types.TupleType:
		parts := make([]Value, t.Len())
		for i := range parts {
			parts[i] = g.value(t.At(i))
		}
		return Value{Ref: parts}
	case types.Shaped:
		return Share(Value{Ref: g.array(t)})
	}
	if g.options.Input != nil {
		if x, ok := g.options.Input(t, g.random); ok {
			return Value{Ref: x}
		}
	}
	return Value{Ref: opaque{g.made}}
}

const numCorners = 5

// corner returns 0, 1, -1, or the least or the greatest integer. Over all the combinations, any two of five
// successive values get each pair of these. Chance alone often misses a pair such as the least and -1.
func (g *generator) corner(width int) Value {
	a, b := (g.corners-1)%numCorners, (g.corners-1)/numCorners
	which := (a + b*g.made) % numCorners
	n := big.NewInt([numCorners]int64{0, 1, -1, 0, -1}[which])
	if which >= 3 {
		n.Add(n, new(big.Int).SetBit(new(big.Int), width-1, 1))
	}
	return FromBig(width, n)
}

func (g *generator) array(t types.Shaped) *View {
	if err := checkRunnable(t); err != nil {
		Fail(err)
	}
	sizes := slices.Repeat([]int64{types.Dynamic}, 1+int(g.size%3))
	if t.HasRank() {
		sizes = t.Shape()
	}
	for i, n := range sizes {
		if n == types.Dynamic && g.size > 0 {
			sizes[i] = g.size
		} else if n == types.Dynamic {
			sizes[i] = g.random.Int64N(6)
		}
	}
	elem := formatOf(t.Elem())
	offset, strides, span := int64(0), PackedStrides(sizes), countOf(sizes)
	if m, ok := t.(types.MemRefType); ok {
		offset, strides, span = layOut(m, sizes, g.spread)
	}
	if max(span, countOf(sizes)) > maxInput/max(elem.size/8, 1) {
		Fail(Unsupported("an input of type %v is too large", t))
	}
	v := newView(elem, []int64{span}).With(offset, sizes, strides)
	if types.IsMemRef(t) {
		v.buffer.storage = borrowed
	}
	for position := range v.Positions() {
		v.Store(position, g.value(t.Elem()))
	}
	return v
}

// layOut chooses an offset and strides that t allows, and returns how many elements the
// buffer needs. A spread above 1 leaves gaps where t does not say.
func layOut(t types.MemRefType, sizes []int64, spread int64) (offset int64, strides []int64, span int64) {
	strides, offset, ok := t.Strides()
	if !ok || t.Layout() == nil {
		return 0, PackedStrides(sizes), countOf(sizes)
	}
	if offset == types.Dynamic {
		offset = 3 * (spread - 1)
	}
	span = 1
	for i, n := range sizes {
		if strides[i] != types.Dynamic {
			span += max(n-1, 0) * strides[i]
		}
		if strides[i] < 0 && strides[i] != types.Dynamic || offset < 0 {
			Fail(Unsupported("%v has a negative stride or offset", t))
		}
	}
	for i, n := range slices.Backward(sizes) {
		if strides[i] == types.Dynamic {
			strides[i] = span + spread - 1
			span += max(n-1, 0) * strides[i]
		}
	}
	return offset, strides, offset + span
}

// AllocateLike is like [Frame.Allocate], with the layout of t.
func (f *Frame) AllocateLike(storage Storage, t types.MemRefType, sizes []int64) *View {
	if t.Layout() == nil {
		return f.Allocate(storage, t.Elem(), sizes)
	}
	countOf(sizes)
	offset, strides, span := layOut(t, sizes, 1)
	return f.Allocate(storage, t.Elem(), []int64{span}).With(offset, sizes, strides)
}

func (g *generator) number(t types.Type) Value {
	s := g.style
	if s == mixed {
		s = [...]style{edges, edges, signedSmall, arbitrary}[g.random.IntN(4)]
	}
	if f, ok := t.(types.FloatType); ok {
		return g.float(f, s)
	}
	width, r := types.Width(t), g.random
	small := func(n int64) Value {
		if width <= 64 {
			return Value{Bits: uint64(n) & (^uint64(0) >> (64 - width))}
		}
		return FromBig(width, big.NewInt(n))
	}
	switch {
	case width <= 1:
		return small(r.Int64N(2))
	case s == positive:
		return small(1 + r.Int64N(max(g.size-1, 3)))
	case s == natural:
		return small(r.Int64N(1 + r.Int64N(max(g.size, 4)+1)))
	case s == signedSmall:
		return small(r.Int64N(41) - 20)
	case s == arbitrary && width <= 64:
		return small(int64(r.Uint64()) >> (r.IntN(2) * r.IntN(64)))
	case s == arbitrary:
		n := new(big.Int)
		for range min(width/64+1, 16) {
			n.Or(n.Lsh(n, 64), new(big.Int).SetUint64(r.Uint64()))
		}
		return FromBig(width, n)
	}
	n := new(big.Int)
	switch choice := r.IntN(8); {
	case choice < 2:
	case choice < 4:
		n.SetBit(n, width-1, 1)
	case choice < 7 && len(g.integers) > 0:
		n.Set(g.integers[r.IntN(len(g.integers))])
	default: // the limits of narrower types among them
		n.SetBit(n, [...]int{7, 8, 15, 16, 31, 32, width - 2, r.IntN(width)}[r.IntN(8)], 1)
	}
	if r.IntN(4) == 0 {
		n.Neg(n)
	}
	return FromBig(width, n.Add(n, big.NewInt([...]int64{0, 0, 1, -1}[r.IntN(4)])))
}

func (g *generator) float(t types.FloatType, s style) Value {
	r, x := g.random, 0.0
	switch {
	case s == positive:
		x = float64(1+r.IntN(12)) / 4
	case s == natural:
		x = float64(r.IntN(8))
	case s == signedSmall || g.tame:
		x = float64(r.IntN(65)-32) / 4
	case s == arbitrary:
		x = r.NormFloat64() * math.Pow(10, float64(r.IntN(2)*(r.IntN(17)-8)))
	default:
		least, most := t.PositiveRange()
		list := [...]float64{0, 0, 1, 0.5, math.Inf(1), math.NaN(), least, most, math.Ldexp(1, t.Precision())}
		if x = list[r.IntN(len(list))]; len(g.floats) > 0 && r.IntN(3) == 0 {
			x = g.floats[r.IntN(len(g.floats))]
		}
		if r.IntN(4) == 0 {
			x *= 1 + math.Ldexp(float64(2*r.IntN(2)-1), 1-t.Precision())
		}
		if r.IntN(3) == 0 && !math.IsNaN(x) {
			x = -x
		}
	}
	if t == types.F32 {
		return Value{Bits: uint64(math.Float32bits(float32(x)))}
	}
	return Constant(attrs.Float(t, x), t)
}
