package llvmmodel

import (
	"math/big"
	"strings"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/interp/internal/kernel"
	"github.com/go-mlir/mlir/interp/internal/scalar"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// unary and binary make the meaning of an op on numbers or lanes, from the width of its first operand.
func unary(prepare func(op *ir.Operation, width int) scalar.Unary) interp.Meaning {
	return func(c *interp.Compiler, op *ir.Operation) interp.Step {
		return kernel.Map1(c, op, prepare(op, widthOf(elemOf(op, 0))))
	}
}

func binary(prepare func(op *ir.Operation, width int) scalar.Binary) interp.Meaning {
	return func(c *interp.Compiler, op *ir.Operation) interp.Step {
		return kernel.Map2(c, op, prepare(op, widthOf(elemOf(op, 0))))
	}
}

func flagsOf(op *ir.Operation) (flags scalar.Flags) {
	if op.Attr("overflowFlags") != nil {
		given := dialect.Get[llvm.OverflowFlags](op, 0)
		if given&llvm.NSW != 0 {
			flags |= scalar.NSW
		}
		if given&llvm.NUW != 0 {
			flags |= scalar.NUW
		}
	}
	if op.Attr("isExact") != nil {
		flags |= scalar.Exact
	}
	if op.Attr("isDisjoint") != nil {
		flags |= scalar.Disjoint
	}
	return flags
}

func addIntegers(t table) {
	for name, kind := range map[string]string{
		"add": "add", "sub": "sub", "mul": "mul", "and": "and", "or": "or", "xor": "xor", "shl": "shl", "ashr": "shrs",
		"lshr": "shru", "intr.smax": "maxs", "intr.smin": "mins", "intr.umax": "maxu",
		"intr.umin": "minu", "intr.ptrmask": "and",
	} {
		t[name] = binary(func(op *ir.Operation, width int) scalar.Binary {
			return scalar.Int(kind, width, flagsOf(op))
		})
	}
	for _, name := range []string{"sdiv", "udiv", "srem", "urem"} {
		t[name] = func(c *interp.Compiler, op *ir.Operation) interp.Step {
			return kernel.Divide(c, op, division(name, widthOf(elemOf(op, 0)), flagsOf(op)))
		}
	}
	t["icmp"] = binary(func(op *ir.Operation, width int) scalar.Binary {
		names := strings.Fields("eq ne slt sle sgt sge ult ule ugt uge")
		compare := scalar.CompareInts(names[dialect.Get[llvm.IntPredicate](op, 0)], width)
		if types.Is[llvm.PointerType](elemOf(op, 0)) {
			return func(x, y value) value { return compare(known(x), known(y)) }
		}
		return compare
	})
	t.add("sext zext trunc ptrtoint inttoptr", unary(func(op *ir.Operation, width int) scalar.Unary {
		resize := scalar.Resize(width, widthOf(resultElem(op)), op.Name() == "llvm.sext", flagsOf(op))
		if op.Name() == "llvm.ptrtoint" {
			return func(x value) value { return resize(known(x)) }
		}
		return nonNegative(op, width, resize)
	}))
	addBits(t)
	for _, sign := range []string{"s", "u"} {
		for _, name := range []string{"add", "sub", "mul", "shl"} {
			t["intr."+sign+name+".with.overflow"] = withOverflow(name, sign == "s")
			t["intr."+sign+name+".sat"] = binary(func(_ *ir.Operation, width int) scalar.Binary {
				return saturating(name, sign == "s", width)
			})
		}
		t["intr."+sign+"cmp"] = binary(func(op *ir.Operation, width int) scalar.Binary {
			less, to := scalar.CompareInts(sign+"lt", width), widthOf(resultElem(op))
			return func(x, y value) value { return scalar.IntOf(to, int64(less(y, x).Bits-less(x, y).Bits)) }
		})
	}
}

// division differs from the kernels in that the remainder of the least number by -1 is undefined.
func division(name string, width int, flags scalar.Flags) scalar.Binary {
	k := scalar.Int(name[1:]+name[:1], width, flags)
	if name != "srem" {
		return k
	}
	quotient := scalar.Int("divs", width, 0)
	return func(x, y value) value {
		quotient(x, y)
		return k(x, y)
	}
}

// poisonIf makes k give poison where x stands in a relation to limit.
func poisonIf(predicate string, limit value, width int, k scalar.Unary) scalar.Unary {
	holds := scalar.CompareInts(predicate, width)
	return func(x value) value {
		if holds(x, limit).Bits != 0 {
			return scalar.Poison
		}
		return k(x)
	}
}

func nonNegative(op *ir.Operation, width int, k scalar.Unary) scalar.Unary {
	if op.Attr("nonNeg") == nil {
		return k
	}
	return poisonIf("slt", scalar.IntOf(width, 0), width, k)
}

func addBits(t table) {
	for _, name := range []string{"abs", "ctlz", "cttz", "ctpop"} {
		t["intr."+name] = unary(func(op *ir.Operation, width int) scalar.Unary {
			k, limit := scalar.IntUnary(name, width), scalar.IntOf(width, 0)
			if name == "abs" {
				limit = scalar.Identity("maxs", elemOf(op, 0))
			}
			if name == "ctpop" || !dialect.Get[bool](op, 0) {
				return k
			}
			return poisonIf("eq", limit, width, k)
		})
	}
	for name, group := range map[string]int{"intr.bitreverse": 1, "intr.bswap": 8} {
		t[name] = unary(func(_ *ir.Operation, width int) scalar.Unary {
			return func(x value) value {
				in, out := x.Big(), new(big.Int)
				for i := range width / group * group {
					out.SetBit(out, width-group-i/group*group+i%group, in.Bit(i))
				}
				return interp.FromBig(width, out)
			}
		})
	}
	t.add("intr.fshl intr.fshr", func(c *interp.Compiler, op *ir.Operation) interp.Step {
		width, isLeft := widthOf(elemOf(op, 0)), op.Name() == "llvm.intr.fshl"
		return kernel.MapN(c, op, func(x []value) value {
			shift := new(big.Int).Mod(x[2].Big(), big.NewInt(int64(width))).Uint64()
			if isLeft {
				shift = uint64(width) - shift
			}
			both := new(big.Int).Lsh(x[0].Big(), uint(width))
			return interp.FromBig(width, both.Rsh(both.Or(both, x[1].Big()), uint(shift)))
		})
	})
}

func noWrap(signed bool) scalar.Flags {
	if signed {
		return scalar.NSW
	}
	return scalar.NUW
}

func withOverflow(name string, signed bool) interp.Meaning {
	return acting(func(op *ir.Operation) action {
		width := widthOf(elemOf(op, 0))
		wrapping, strict := scalar.Int(name, width, 0), scalar.Int(name, width, noWrap(signed))
		elem, isVector := elemOf(op, 0), kernel.IsArray(op.Operand(0))
		return func(f *interp.Frame, x []value) value {
			sums, others := lanes(f, x[0]), lanes(f, x[1])
			flags := make([]value, len(sums))
			for i, a := range sums {
				if b := others[i]; a.Poison|b.Poison != 0 {
					flags[i].Poison = max(a.Poison, b.Poison)
					sums[i] = flags[i]
				} else {
					sums[i], flags[i] = wrapping(a, b), interp.Bool(strict(a, b).Poison != 0)
				}
			}
			if isVector {
				return value{
					Ref: []value{interp.Share(vectorOf(f, elem, sums)), interp.Share(vectorOf(f, types.I1, flags))},
				}
			}
			return value{Ref: []value{sums[0], flags[0]}}
		}
	})
}

func saturating(name string, signed bool, width int) scalar.Binary {
	wrapping, strict := scalar.Int(name, width, 0), scalar.Int(name, width, noWrap(signed))
	least, most := scalar.IntOf(width, 0), scalar.IntOf(width, -1)
	if signed {
		least, most = scalar.Identity("maxs", types.Integer(width)), scalar.Identity("mins", types.Integer(width))
	}
	return func(x, y value) value {
		switch exact := strict(x, y); {
		case exact.Poison == 0 || wrapping(x, y).Poison != 0:
			return exact
		case signed && x.Big().Bit(width-1) == 1, !signed && name == "sub":
			return least
		}
		return most
	}
}

func switchStep(c *interp.Compiler, op *ir.Operation) interp.Step {
	var values []*big.Int
	if cases, ok := (llvm.SwitchOp{Operation: op}).CaseValues(); ok {
		for i := range int(cases.Len()) {
			values = append(values, interp.Constant(cases.At(i), cases.Shaped().Elem()).Big())
		}
	}
	return kernel.Switch(c, op, values)
}
