package affineops

import (
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/rewrite"
	"github.com/go-mlir/mlir/types"
)

var digitPatterns = []rewrite.Pattern{
	rewrite.NewPattern("affine.delinearize-unit-digits", dropUnitResults),
	rewrite.NewPattern("affine.delinearize-same-tail", cancelTail),
	rewrite.NewPattern("affine.delinearize-last-digit", splitLastDigit),
	rewrite.NewPattern("affine.linearize-split-digits", cancelRuns),
	rewrite.NewPattern("affine.linearize-leading-zero", dropLeadingZero),
	rewrite.NewPattern("affine.linearize-unit-digits", dropUnitOperands),
}

// A digit is an index of a linearize or delinearize op, with its size.
type digit struct {
	value *ir.Value
	size  dialect.Mixed
}

// unbounded is the size of a first digit that has none.
var unbounded = dialect.Mixed{Int: types.Dynamic}

func digitsOf(op *ir.Operation) []digit {
	values, basis := op.ResultRange(), dialect.JoinMixed(dialect.Get[[]int64](op, 0), op.OperandGroup(1))
	if ir.Is[LinearizeIndexOp](op) {
		values = op.OperandGroup(0)
	}
	if len(basis) < values.Len() {
		basis = slices.Insert(basis, 0, unbounded)
	}
	list := make([]digit, len(basis))
	for i := range list {
		list[i] = digit{values.At(i), basis[i]}
	}
	return list
}

func (d digit) isUnit() bool {
	n, ok := d.size.Constant()
	return ok && n == 1
}

func (d digit) isZero() bool {
	n, ok := rewrite.ConstantInt(d.value)
	return ok && n == 0
}

func partsOf(list []digit) (values []*ir.Value, static []int64, dynamic []*ir.Value) {
	var basis []dialect.Mixed
	for _, d := range list {
		if values = append(values, d.value); d.size != unbounded {
			basis = append(basis, d.size)
		}
	}
	static, dynamic = dialect.SplitMixed(basis)
	return values, static, dynamic
}

func linearize(b *ir.Builder, list []digit, disjoint bool) *ir.Value {
	if len(list) == 0 {
		return arith.ConstantInt(b, types.Index, 0)
	}
	values, static, dynamic := partsOf(list)
	return LinearizeIndex(b, values, dynamic, static, LinearizeIndexOptions{Disjoint: disjoint})
}

// delinearize splits v into digits of the listed sizes.
func delinearize(b *ir.Builder, v *ir.Value, list []digit) []*ir.Value {
	if len(list) == 0 {
		return nil
	}
	_, static, dynamic := partsOf(list)
	op := DelinearizeIndex(b, slices.Repeat([]types.Type{types.Index}, len(list)), v, dynamic, static)
	values := make([]*ir.Value, len(list))
	for i := range values {
		values[i] = op.Result(i)
	}
	return values
}

func dropUnitResults(r *rewrite.Rewriter, op DelinearizeIndexOp) error {
	list := digitsOf(op.Operation)
	if !slices.ContainsFunc(list, digit.isUnit) {
		return r.NoMatch("no digit has size 1")
	}
	zero := arith.ConstantInt(r.Builder, types.Index, 0)
	values := delinearize(r.Builder, op.LinearIndex(), slices.DeleteFunc(slices.Clone(list), digit.isUnit))
	for i, d := range list {
		if d.isUnit() {
			values = slices.Insert(values, i, zero)
		}
	}
	return r.Replace(op.Operation, values...)
}

// joined returns the digits that op's operand was made of, if each is within its size.
func joined(op DelinearizeIndexOp) []digit {
	if from, ok := rewrite.Producer[LinearizeIndexOp](op.LinearIndex()); ok && from.Disjoint() {
		return digitsOf(from.Operation)
	}
	return nil
}

// cancelTail passes on the last digits that are split as they were joined.
func cancelTail(r *rewrite.Rewriter, op DelinearizeIndexOp) error {
	in, out := joined(op), digitsOf(op.Operation)
	var tail []*ir.Value
	for len(in) > 0 && len(out) > 0 && in[len(in)-1].size == out[len(out)-1].size && in[len(in)-1].size != unbounded {
		tail, in, out = append(tail, in[len(in)-1].value), in[:len(in)-1], out[:len(out)-1]
	}
	if tail == nil {
		return r.NoMatch("its last digit is not that of a disjoint linearization")
	}
	slices.Reverse(tail)
	return r.Replace(op.Operation, append(delinearize(r.Builder, linearize(r.Builder, in, true), out), tail...)...)
}

// splitLastDigit takes the last digits from the one joined digit that they span.
func splitLastDigit(r *rewrite.Rewriter, op DelinearizeIndexOp) error {
	in, out := joined(op), digitsOf(op.Operation)
	if len(in) == 0 || in[len(in)-1].size.Value != nil {
		return r.NoMatch("its operand is no disjoint linearization with a static last size")
	}
	last, at := in[len(in)-1], len(out)
	rest := last.size.Int
	for ; rest > 1 && at > 0 && out[at-1].size.Int > 0 && rest%out[at-1].size.Int == 0; at-- {
		rest /= out[at-1].size.Int
	}
	if rest != 1 || len(out)-at < 2 {
		return r.NoMatch("its last digits do not span the last one that was joined")
	}
	head := delinearize(r.Builder, linearize(r.Builder, in[:len(in)-1], true), out[:at])
	return r.Replace(op.Operation, append(head, delinearize(r.Builder, last.value, out[at:])...)...)
}

// product returns the size of several digits taken as one.
func product(b *ir.Builder, list []digit) dialect.Mixed {
	e := affine.Constant(1)
	var factors []*ir.Value
	for _, d := range list {
		if d.size == unbounded {
			return unbounded
		} else if n, ok := d.size.Constant(); ok {
			e = e.Mul(affine.Constant(n))
		} else {
			e, factors = e.Mul(affine.Symbol(len(factors))), append(factors, d.size.Value)
		}
	}
	if n, ok := e.Constant(); ok {
		return dialect.Mixed{Int: n}
	}
	return dialect.Mixed{Value: Apply(b, factors, affine.MapOf(0, len(factors), e))}
}

// runAt returns the digits of the op that split list[0] off, and how many of
// them, from that one on, the list joins again.
func runAt(list []digit, first, disjoint bool) (split []digit, n int) {
	from, ok := rewrite.Producer[DelinearizeIndexOp](list[0].value)
	if !ok {
		return nil, 0
	}
	split = digitsOf(from.Operation)
	at := list[0].value.Index()
	if split[at].size != list[0].size && (at > 0 || !first && (!disjoint || split[0].size != unbounded)) {
		return nil, 0
	}
	for n = 1; n < len(list) && at+n < len(split) && list[n] == split[at+n]; {
		n++
	}
	return split, n
}

// cancelRuns takes neighbouring digits that were split only to be joined as one digit.
func cancelRuns(r *rewrite.Rewriter, op LinearizeIndexOp) error {
	list := digitsOf(op.Operation)
	var kept []digit
	var moves [][2]*ir.Value
	seen := map[*ir.Operation]bool{}
	for i := 0; i < len(list); i++ {
		split, n := runAt(list[i:], i == 0, op.Disjoint())
		from, at := list[i].value.DefiningOp(), list[i].value.Index()
		if n < 2 || seen[from] {
			kept = append(kept, list[i])
			continue
		}
		seen[from] = true
		whole := digit{from.Operand(0), product(r.Builder, list[i:i+n])}
		if n < len(split) {
			r.At(ir.Before(from), func() {
				run := split[at : at+n]
				run[0].size = list[i].size
				values := delinearize(r.Builder, whole.value, slices.Concat(split[:at], []digit{{size: product(r.Builder, run)}}, split[at+n:]))
				whole.value = values[at]
				for j, v := range slices.Concat(values[:at], delinearize(r.Builder, whole.value, run), values[at+1:]) {
					moves = append(moves, [2]*ir.Value{split[j].value, v})
				}
			})
		}
		kept, i = append(kept, whole), i+n-1
	}
	if len(seen) == 0 {
		return r.NoMatch("no two neighbouring digits come from one delinearization")
	}
	result := linearize(r.Builder, kept, op.Disjoint())
	for _, move := range moves {
		r.ReplaceAllUses(move[0], move[1])
	}
	return r.Replace(op.Operation, result)
}

func dropLeadingZero(r *rewrite.Rewriter, op LinearizeIndexOp) error {
	list := digitsOf(op.Operation)
	if len(list) == 0 || !list[0].isZero() {
		return r.NoMatch("its first digit is not zero")
	}
	return r.Replace(op.Operation, linearize(r.Builder, list[1:], op.Disjoint()))
}

func dropUnitOperands(r *rewrite.Rewriter, op LinearizeIndexOp) error {
	list := digitsOf(op.Operation)
	kept := slices.DeleteFunc(list, func(d digit) bool { return d.isUnit() && (op.Disjoint() || d.isZero()) })
	if len(kept) == len(list) {
		return r.NoMatch("no digit of size 1 is known to be zero")
	}
	return r.Replace(op.Operation, linearize(r.Builder, kept, op.Disjoint()))
}

// joinDigits replaces a sum of all the digits of a delinearization, each times
// its weight, with the index that was split.
func (b Bound) joinDigits() (Bound, bool) {
	for _, v := range b.Operands {
		op, ok := rewrite.Producer[DelinearizeIndexOp](v)
		if !ok || op.NumOperands() > 1 || leadsBack(op.Operation) {
			continue
		}
		var weighted []affine.Expr
		weight := affine.Constant(1)
		for _, d := range slices.Backward(digitsOf(op.Operation)) {
			if i := slices.Index(b.Operands, d.value); i >= 0 {
				weighted = append(weighted, input(b.Map, i).Mul(weight))
			}
			weight = weight.Mul(affine.Constant(d.size.Int))
		}
		if len(weighted) < op.NumResults() {
			continue
		}
		var in inputs
		list := slices.Collect(in.include(b).Results())
		whole := in.add(op.LinearIndex(), true)
		for i, e := range list {
			list[i] = replaceSum(e, weighted, whole)
		}
		if next := in.with(list); next.Map.Uses(whole) {
			return next, true
		}
	}
	return b, false
}

func appendTerms(terms []affine.Expr, e affine.Expr) []affine.Expr {
	if e.Kind() == affine.AddKind {
		return appendTerms(appendTerms(terms, e.LHS()), e.RHS())
	}
	return append(terms, e)
}

// replaceSum puts whole in place of the parts in each sum in e that has them all.
func replaceSum(e affine.Expr, parts []affine.Expr, whole affine.Expr) affine.Expr {
	if !e.IsBinary() {
		return e
	}
	terms := appendTerms(nil, e)
	for _, part := range parts {
		i := slices.Index(terms, part)
		if i < 0 {
			return operators[e.Kind()](replaceSum(e.LHS(), parts, whole), replaceSum(e.RHS(), parts, whole))
		}
		terms = slices.Delete(terms, i, i+1)
	}
	for _, term := range terms {
		whole = whole.Add(term)
	}
	return whole
}
