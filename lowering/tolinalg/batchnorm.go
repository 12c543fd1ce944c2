package tolinalg

import (
	"github.com/go-mlir/mlir/internal/hloattr"
	"github.com/go-mlir/mlir/ir"
)

func batchNorm(l *lowering, op *ir.Operation, in []array) []array {
	elem, feature := widened(in[0].elem), []int64{hloattr.Get[int64](op, "feature_index")}
	for i, a := range in {
		in[i] = l.cast(a, elem)
	}
	x, scale, rank, sizes := in[0], in[1], in[0].rank(), l.sizes(in[0])
	count := l.fromIndex(l.count(pick(sizes, hloattr.DimsExcept(rank, feature))), elem)
	// Each input has either all the dimensions, or just the feature's.
	accesses := func(in []array) (list []access) {
		for _, a := range in {
			if a.rank() == rank {
				list = append(list, along(hloattr.DimsExcept(rank)))
			} else {
				list = append(list, along(feature))
			}
		}
		return list
	}
	each := func(body func(v []*ir.Value) *ir.Value, in ...array) array {
		return l.combine(elem, sizes, in, accesses(in), body)
	}
	sum := func(term func(v []*ir.Value) *ir.Value, in ...array) array {
		out := []*ir.Value{l.filled(l.number(elem, 0), pick(sizes, feature))}
		return wrap(l.generic(rank, l.tensors(in), out, append(accesses(in), along(feature)),
			func(v []*ir.Value) []*ir.Value {
				return []*ir.Value{l.calc("add", v[len(in)], term(v))}
			})[0], elem)
	}
	deviation := func(variance *ir.Value) *ir.Value {
		return l.op("math.sqrt", l.calc("add", variance, l.number(elem, float64(hloattr.Get[float32](op, "epsilon")))))
	}
	// normal is for inputs that start with x, its mean and its variance.
	normal := func(v []*ir.Value) *ir.Value { return l.calc("div", l.calc("sub", v[0], v[1]), deviation(v[2])) }
	if shortName(op) == "batch_norm_grad" {
		mean, variance, grad := in[2], in[3], in[4]
		ofOffset := sum(func(v []*ir.Value) *ir.Value { return v[0] }, grad)
		ofScale := sum(func(v []*ir.Value) *ir.Value { return l.calc("mul", v[3], normal(v)) }, x, mean, variance, grad)
		return []array{each(func(v []*ir.Value) *ir.Value {
			shared := l.calc("div", l.calc("add", v[4], l.calc("mul", normal(v), v[5])), count)
			return l.calc("div", l.calc("mul", l.calc("sub", v[3], shared), v[6]), deviation(v[2]))
		}, x, mean, variance, grad, ofOffset, ofScale, scale), ofScale, ofOffset}
	}
	moments := in[3:]
	if len(moments) == 0 {
		mean := sum(func(v []*ir.Value) *ir.Value { return l.calc("div", v[0], count) }, x)
		moments = []array{mean, sum(func(v []*ir.Value) *ir.Value {
			distance := l.calc("sub", v[0], v[1])
			return l.calc("div", l.calc("mul", distance, distance), count)
		}, x, mean)}
	}
	out := each(func(v []*ir.Value) *ir.Value {
		return l.calc("add", l.calc("mul", normal(v), v[3]), v[4])
	}, x, moments[0], moments[1], scale, in[2])
	return append([]array{out}, moments...)[:op.NumResults()]
}
