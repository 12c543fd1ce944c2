package hlo

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/dialects/chlo"
	"github.com/go-mlir/mlir/internal/dialects/stablehlo"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/types"
)

// CHLOToStableHLOOptions configures [CHLOToStableHLO]. There is nothing to set.
type CHLOToStableHLOOptions struct {
	_ [0]func()
}

// CHLOToStableHLO returns the pass "chlo-legalize-to-stablehlo", which spells out
// each chlo op in StableHLO. An op on tensors without a rank is an error.
func CHLOToStableHLO(CHLOToStableHLOOptions) pass.Pass {
	return pass.Pass{
		Name: "chlo-legalize-to-stablehlo", Summary: "spell out chlo ops in StableHLO",
		Creates: []*dialect.Dialect{stablehlo.Dialect}, Run: spellCHLO,
	}
}

func spellCHLO(ctx context.Context, root *ir.Operation) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	b := ir.NewBuilder(root.Context(), ir.BuilderOptions{})
	for _, op := range slices.Collect(ir.Postorder(root)) {
		if op == root || !chlo.Dialect.Contains(op) || !op.Info().IsRegistered() {
			continue
		} else if err := ctx.Err(); err != nil {
			return err
		}
		for _, t := range append(op.OperandRange().Types(), op.ResultRange().Types()...) {
			if shaped := t.(types.Shaped); !shaped.HasRank() ||
				!shaped.HasStaticShape() && op.Name() == "chlo.ragged_dot" {
				return op.Errorf("cannot be written in StableHLO until more is known of the shape of %v", t)
			}
		}
		b.SetPoint(ir.Before(op))
		b.SetLoc(op.Loc())
		var results []*ir.Value
		for i, x := range spellOp(term{b: b}, op) {
			results = append(results, x.retyped(op.Result(i).Type()).v)
		}
		if b.Err() != nil {
			return ir.WithNote(b.Err(), op.Loc(), "while writing '%s' in StableHLO", op.Name())
		}
		op.ReplaceAllUses(results...)
		op.Erase()
	}
	return nil
}

func spellOp(at term, op *ir.Operation) []term {
	in := at.terms(op.OperandRange())
	name, broadcasts := strings.CutPrefix(strings.TrimPrefix(op.Name(), "chlo."), "broadcast_")
	if broadcasts {
		if in = broadcastTerms(op, in); in == nil {
			return nil
		}
	}
	switch name {
	case "top_k":
		return in[0].topK(dialect.Get[int64](op, 0))
	case "scan":
		return spellScan(at, op, in)
	case "constant":
		return []term{at.constant(op.Attr("value"))}
	}
	x, y := in[0], in[len(in)-1]
	switch name {
	case "constant_like":
		x = x.fill(types.ElemOrSelf(op.Result(0).Type()), chlo.ConstantLikeElement(op))
	case "ragged_dot":
		x = spellRaggedDot(op, x, in[1], y)
	case "compare":
		x = x.compare(stablehlo.Direction(dialect.Get[chlo.Direction](op, 1)),
			stablehlo.CompareType(dialect.Get[chlo.CompareType](op, 2)), y)
	case "square":
		x = x.mul(x)
	case "tan":
		x = x.op(name)
	case "conj":
		if types.Is[types.ComplexType](x.elem()) {
			x = x.op("real").op("complex", x.op("imag").neg())
		}
	case "is_inf", "is_pos_inf", "is_neg_inf":
		x = x.atLeast(types.F32)
		x = map[string]func(term) term{"is_inf": term.abs, "is_neg_inf": term.neg, "is_pos_inf": term.self}[name](x).
			is(stablehlo.EQ, math.Inf(1))
	case "mulhi":
		x = x.mulHigh(y)
	case "next_after":
		x = x.nextAfter(y)
	case "zeta":
		x = x.atLeast(types.F64).zeta(y.atLeast(types.F64))
	case "polygamma":
		x = x.atLeast(types.F64).polygamma(y.atLeast(types.F64))
	default:
		if broadcasts {
			x = x.op(name, in[1:]...)
		} else {
			x = x.function(name)
		}
	}
	return []term{x}
}

// function applies a function of one operand, in a type that is wide enough for its series.
func (x term) function(name string) term {
	if types.Is[types.ComplexType](x.elem()) {
		return x.complexFunction(name)
	}
	if f := map[string]func(term) term{
		"lgamma": term.lgamma, "digamma": term.digamma, "bessel_i1e": term.besselI1e,
	}[name]; f != nil {
		return f(x.atLeast(types.F64))
	}
	return map[string]func(term) term{
		"acos": term.acos, "asin": term.asin, "atan": term.atan, "acosh": term.acosh, "asinh": term.asinh,
		"atanh": term.atanh, "cosh": term.cosh, "sinh": term.sinh, "erf": term.erf, "erfc": term.erfc,
		"erf_inv": term.erfInv,
	}[name](x.atLeast(types.F32))
}
