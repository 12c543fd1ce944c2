package tollvm

import (
	"slices"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/internal/dialects/indexops"
	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

// direct lists, for each llvm op, the ops that are just that.
var direct = [][2]string{
	{"add", "arith.addi index.add"}, {"sub", "arith.subi index.sub"}, {"mul", "arith.muli index.mul"},
	{"sdiv", "arith.divsi index.divs"}, {"udiv", "arith.divui index.divu"}, {"srem", "arith.remsi index.rems"}, {"urem", "arith.remui index.remu"},
	{"and", "arith.andi index.and"}, {"or", "arith.ori index.or"}, {"xor", "arith.xori index.xor"},
	{"shl", "arith.shli index.shl"}, {"ashr", "arith.shrsi index.shrs"}, {"lshr", "arith.shrui index.shru"},
	{"intr.smax", "arith.maxsi index.maxs"}, {"intr.umax", "arith.maxui index.maxu"},
	{"intr.smin", "arith.minsi index.mins"}, {"intr.umin", "arith.minui index.minu"},
	{"fadd", "arith.addf"}, {"fsub", "arith.subf"}, {"fmul", "arith.mulf"}, {"fdiv", "arith.divf"}, {"frem", "arith.remf"}, {"fneg", "arith.negf"},
	{"intr.maximum", "arith.maximumf"}, {"intr.minimum", "arith.minimumf"}, {"intr.maxnum", "arith.maxnumf"}, {"intr.minnum", "arith.minnumf"},
	{"sext", "arith.extsi"}, {"zext", "arith.extui"}, {"trunc", "arith.trunci"}, {"fpext", "arith.extf"},
	{"sitofp", "arith.sitofp"}, {"uitofp", "arith.uitofp"}, {"fptosi", "arith.fptosi"}, {"fptoui", "arith.fptoui"},
	{"bitcast", "arith.bitcast"}, {"select", "arith.select"},
	{"intr.fabs", "math.absf"}, {"intr.pow", "math.powf"}, {"intr.powi", "math.fpowi"},
}

const sameNamedMath = "acos asin atan atan2 ceil copysign cos cosh ctpop exp exp2 floor fma log log10 log2 round roundeven sin sinh sqrt tan tanh trunc"

// A scalarRule builds an op's results from operands that are scalars or flat vectors.
type scalarRule func(results []types.Type, x []*ir.Value) []*ir.Value

func (l *lowering) scalarPatterns() (patterns []rewrite.Pattern) {
	add := func(names string, build func(t types.Type, x []*ir.Value) *ir.Value) {
		patterns = append(patterns, l.elementwise(names, func(results []types.Type, x []*ir.Value) []*ir.Value { return []*ir.Value{build(results[0], x)} }))
	}
	as := func(name, sources string, more ...attrs.Named) {
		add(sources, func(t types.Type, x []*ir.Value) *ir.Value {
			return l.emit(name, t, x, append(l.flags(name), more...)...)
		})
	}
	for _, row := range direct {
		as(row[0], row[1])
	}
	for name := range strings.FieldsSeq(sameNamedMath) {
		as("intr."+name, "math."+name)
	}
	as("intr.ctlz", "math.ctlz", attrs.Named{Name: "is_zero_poison", Value: attrs.Bool(false)})
	as("intr.cttz", "math.cttz", attrs.Named{Name: "is_zero_poison", Value: attrs.Bool(false)})
	as("intr.abs", "math.absi", attrs.Named{Name: "is_int_min_poison", Value: attrs.Bool(false)})

	add("math.rsqrt", func(t types.Type, x []*ir.Value) *ir.Value {
		return l.apply("fdiv", l.like(t, 1), l.apply("intr.sqrt", x[0]))
	})
	add("math.expm1", func(t types.Type, x []*ir.Value) *ir.Value {
		return l.apply("fsub", l.apply("intr.exp", x[0]), l.like(t, 1))
	})
	add("math.log1p", func(t types.Type, x []*ir.Value) *ir.Value {
		return l.apply("intr.log", l.apply("fadd", l.like(t, 1), x[0]))
	})
	for name, classes := range map[string]int64{"isnan": 0x3, "isinf": 0x204, "isfinite": 0x1F8, "isnormal": 0x108} {
		add("math."+name, func(t types.Type, x []*ir.Value) *ir.Value {
			return l.emit("intr.is.fpclass", t, x, attrs.Named{Name: "bit", Value: attrs.Int(types.I32, classes)})
		})
	}
	add("arith.index_cast index.casts", func(t types.Type, x []*ir.Value) *ir.Value { return l.resize("sext", t, x[0]) })
	add("arith.index_castui index.castu", func(t types.Type, x []*ir.Value) *ir.Value { return l.resize("zext", t, x[0]) })
	add("arith.ceildivsi index.ceildivs", func(_ types.Type, x []*ir.Value) *ir.Value { return l.roundedQuotient(x[0], x[1], 1) })
	add("arith.floordivsi index.floordivs", func(_ types.Type, x []*ir.Value) *ir.Value { return l.roundedQuotient(x[0], x[1], -1) })
	add("arith.ceildivui index.ceildivu", func(t types.Type, x []*ir.Value) *ir.Value {
		inexact := llvm.ICmp(l.Builder, l.apply("urem", x...), l.like(t, 0), llvm.IntNE)
		return l.apply("add", l.apply("udiv", x...), l.resize("zext", t, inexact))
	})
	add("arith.cmpi index.cmp", l.compareIntegers)
	add("arith.truncf", l.truncate)
	add("arith.cmpf", l.compareFloats)
	return append(patterns,
		l.elementwise("arith.addui_extended", func(_ []types.Type, x []*ir.Value) []*ir.Value {
			sum := l.apply("add", x...)
			return []*ir.Value{sum, llvm.ICmp(l.Builder, sum, x[0], llvm.IntULT)}
		}),
		l.elementwise("arith.mulsi_extended", l.wideProduct("sext")),
		l.elementwise("arith.mului_extended", l.wideProduct("zext")),
		l.elementwise("math.sincos", func(_ []types.Type, x []*ir.Value) []*ir.Value {
			return []*ir.Value{l.apply("intr.sin", x...), l.apply("intr.cos", x...)}
		}),
		l.rule(l.constant, "arith.constant", "index.constant", "index.bool.constant"),
		l.giving(func(*ir.Operation, []*ir.Value) *ir.Value {
			return l.index(int64(types.Width(l.indexType)))
		}, "index.sizeof"),
		l.giving(func(op *ir.Operation, _ []*ir.Value) *ir.Value {
			return llvm.Poison(l.Builder, l.Type(op.Result(0).Type()))
		}, "ub.poison"),
	)
}

// Each row of a vector takes ops of its own, and each dimension a nested type.
const maxRows, maxRank = 1 << 14, 64

func canUnroll(v types.VectorType) bool {
	rows := int64(1)
	for i := 0; i < v.Rank()-1 && rows <= maxRows; i++ {
		rows *= min(v.Dim(i), maxRows+1)
	}
	return rows <= maxRows && v.Rank() <= maxRank
}

// elementwise applies build to each flat vector of operands that have more dimensions.
func (l *lowering) elementwise(names string, build scalarRule) rewrite.Pattern {
	return l.rule(func(op *ir.Operation, x []*ir.Value) error {
		small, moves := false, slices.Contains([]string{"arith.select", "arith.bitcast", "vector.bitcast"}, op.Name())
		for _, t := range append(op.OperandRange().Types(), op.ResultRange().Types()...) {
			elem := types.ElemOrSelf(t)
			emulated := !moves && types.IsFloat(elem) && l.llvmType(elem) != elem
			if emulated && !isSmall(t) || types.IsMemRef(t) && op.Name() != "arith.select" {
				return l.NoMatch("LLVM has no arithmetic on " + t.String())
			}
			small = small || emulated
		}
		results, _ := l.Types().ConvertAll(op.ResultRange().Types())
		if small && op.Attr("roundingmode") != nil {
			return l.NoMatch("it has a rounding mode for a float of 8 bits or fewer")
		} else if small {
			return l.Replace(op, l.inWideFloats(results, x, build)...)
		}
		if v, ok := op.Operand(0).Type().(types.VectorType); ok && !canUnroll(v) {
			return op.Errorf("cannot be lowered: its vector passes the limit of %d rows or %d dimensions", maxRows, maxRank)
		}
		return l.Replace(op, l.unroll(results, x, build)...)
	}, strings.Fields(names)...)
}

func (l *lowering) unroll(results []types.Type, x []*ir.Value, build scalarRule) []*ir.Value {
	array, ok := x[0].Type().(llvm.ArrayType)
	if !ok {
		return build(results, x)
	}
	wholes, inner := make([]*ir.Value, len(results)), make([]types.Type, len(results))
	for i, t := range results {
		wholes[i], inner[i] = llvm.Poison(l.Builder, t), t.(llvm.ArrayType).Elem()
	}
	for i := int64(0); uint64(i) < array.Len() && l.Err() == nil; i++ {
		rows := make([]*ir.Value, len(x))
		for j, v := range x {
			rows[j] = llvm.ExtractValue(l.Builder, v, []int64{i})
		}
		for j, row := range l.unroll(inner, rows, build) {
			wholes[j] = llvm.InsertValue(l.Builder, wholes[j], row, []int64{i})
		}
	}
	return wholes
}

// flags returns the current op's promises, as attributes of the llvm op of that name.
func (l *lowering) flags(name string) (list []attrs.Named) {
	info := l.Context().LookupOp("llvm." + name)
	if flags, _ := arith.OverflowAttr.Decode(l.op.Attr("overflowFlags")); flags != 0 && info.PropertyIndex("overflowFlags") >= 0 {
		s := ir.OperationState{Name: "llvm.add", Info: l.Context().LookupOp("llvm.add")}
		llvm.AddOptions{OverflowFlags: llvm.OverflowFlags(flags)}.Apply(&s)
		list = s.Attrs
	}
	if flags, _ := arith.FastMathAttr.Decode(l.op.Attr("fastmath")); flags != 0 && info.PropertyIndex("fastmathFlags") >= 0 {
		s := ir.OperationState{Name: "llvm.fadd", Info: l.Context().LookupOp("llvm.fadd")}
		// LLVM has the same flags in the same order, but for reassociation.
		llvm.FAddOptions{FastmathFlags: llvm.FastMathFlags(flags>>1) | llvm.FastMathFlags(flags&arith.Reassoc)*llvm.Reassoc}.Apply(&s)
		list = s.Attrs
	}
	if l.op.Attr("isExact") != nil {
		list = append(list, attrs.Named{Name: "isExact", Value: attrs.Unit})
	}
	return list
}

func (l *lowering) resize(widen string, t types.Type, v *ir.Value) *ir.Value {
	switch from, to := types.Width(types.ElemOrSelf(v.Type())), types.Width(types.ElemOrSelf(t)); {
	case from < to:
		return l.emit(widen, t, []*ir.Value{v})
	case from > to:
		return llvm.Trunc(l.Builder, t, v)
	}
	return v
}

// roundedQuotient divides signed integers, and rounds up for a direction of 1 and down for -1.
func (l *lowering) roundedQuotient(x, y *ir.Value, direction int64) *ir.Value {
	t, side := x.Type(), llvm.IntSGE
	if direction < 0 {
		side = llvm.IntSLT
	}
	quotient, rest, zero := l.apply("sdiv", x, y), l.apply("srem", x, y), l.like(t, 0)
	moves := l.apply("and", llvm.ICmp(l.Builder, rest, zero, llvm.IntNE), llvm.ICmp(l.Builder, l.apply("xor", x, y), zero, side))
	return llvm.Select(l.Builder, moves, l.apply("add", quotient, l.like(t, direction)), quotient)
}

func (l *lowering) wideProduct(widen string) scalarRule {
	return func(results []types.Type, x []*ir.Value) []*ir.Value {
		t, width := results[0], types.Width(types.ElemOrSelf(results[0]))
		elem, err := types.NewInteger(2*width, types.Signless)
		if err != nil {
			return slices.Repeat([]*ir.Value{l.Fail(err).Result(0)}, 2)
		}
		wide := types.WithElemOrSelf(t, elem)
		product := l.apply("mul", l.resize(widen, wide, x[0]), l.resize(widen, wide, x[1]))
		return []*ir.Value{llvm.Trunc(l.Builder, t, product), llvm.Trunc(l.Builder, t, l.apply("lshr", product, l.like(wide, int64(width))))}
	}
}

// The three dialects number their predicates alike.
func (l *lowering) compareIntegers(_ types.Type, x []*ir.Value) *ir.Value {
	if op, ok := ir.As[indexops.CmpOp](l.op); ok {
		return llvm.ICmp(l.Builder, x[0], x[1], llvm.IntPredicate(op.Pred()))
	}
	return llvm.ICmp(l.Builder, x[0], x[1], llvm.IntPredicate(arith.CmpIOp{Operation: l.op}.Predicate()))
}

func (l *lowering) compareFloats(t types.Type, x []*ir.Value) *ir.Value {
	return l.emit("fcmp", t, x, append(l.flags("fcmp"), attrs.Named{Name: "predicate", Value: l.op.Attr("predicate")})...)
}

func (l *lowering) integer(a attrs.IntegerAttr) types.Attribute {
	if spare := 64 - types.Width(l.indexType); a.Type() == types.Index {
		return attrs.Int(l.indexType, a.Int64()<<spare>>spare)
	}
	return attrs.BigInt(l.llvmType(a.Type()), a.Big())
}

// indices gives the elements of type index in a constant the width that they have here.
func (l *lowering) indices(a types.Attribute) types.Attribute {
	dense, ok := a.(attrs.DenseElementsAttr)
	if !ok || dense.Shaped().Elem() != types.Index || l.indexType == types.I64 {
		return a
	}
	var list []types.Attribute
	for i := 0; int64(i) < dense.Len() && (i == 0 || !dense.IsSplat()); i++ {
		list = append(list, l.integer(dense.At(i).(attrs.IntegerAttr)))
	}
	return attrs.DenseOf(types.WithElemOrSelf(dense.Type(), l.indexType).(types.Shaped), list...)
}

func (l *lowering) constant(op *ir.Operation, _ []*ir.Value) error {
	value := dialect.ConstantOf(op.Result(0))
	switch a := value.(type) {
	case attrs.IntegerAttr:
		value = l.integer(a)
	case attrs.DenseElementsAttr:
		if t := a.Shaped(); t.Rank() == 0 {
			value = dialect.Splat(types.Vector([]int64{1}, t.Elem()), a.At(0))
		}
		value = l.indices(value)
	}
	return l.Replace(op, llvm.Constant(l.Builder, l.Type(op.Result(0).Type()), value))
}
