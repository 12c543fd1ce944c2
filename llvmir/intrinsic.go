package llvmir

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/types"
)

// intrinsics says how each intrinsic is called; a key that ends in a dot stands for all names that start so.
// Before the semicolon are the types that complete the name: r is the result, f each field of it, and a
// digit an argument. After it are the attributes that become arguments: last, or at the place after '@'.
// An intrinsic that is not listed is "r".
var intrinsics = map[string]string{
	"abs": "r;is_int_min_poison", "ctlz": "r;is_zero_poison", "cttz": "r;is_zero_poison", "is.fpclass": "0;bit",
	"frexp": "f", "sincos": "0", "ldexp": "01", "powi": "01", "scmp": "r0", "ucmp": "r0",
	"lrint": "r0", "llrint": "r0", "lround": "r0", "llround": "r0",
	"sadd.with.": "0", "uadd.with.": "0", "ssub.with.": "0", "usub.with.": "0", "smul.with.": "0", "umul.with.": "0",
	"experimental.constrained.": "r0;roundingmode fpExceptionBehavior",

	"memcpy": "012;isVolatile", "memmove": "012;isVolatile", "memcpy.inline": "012;len isVolatile",
	"memset": "02;isVolatile", "memset.inline": "02;len isVolatile", "prefetch": "0;rw hint cache", "ptrmask": "r1",
	"stackrestore": "0", "lifetime.": "0", "invariant.start": "1;size@0", "invariant.end": "2;size@1",
	"experimental.noalias.scope.decl": ";scope", "expect.with.probability": "r;prob", "is.constant": "0",
	"assume": "", "trap": "", "debugtrap": "", "ubsantrap": ";failureKind", "eh.typeid.for": "0",
	"annotation": "r1", "ptr.annotation": "r1", "var.annotation": "01", "vastart": "0", "vaend": "0", "vacopy": "0",
	"coro.": "", "coro.size": "r", "coro.align": "r",

	"vector.reduce.": "0", "vector.reduce.fadd": "1", "vector.reduce.fmul": "1", "vector.deinterleave2": "0",
	"vector.extract": "r0;pos", "vector.insert": "r1;pos", "get.active.lane.mask": "r0",
	"masked.load": "r0;alignment@1", "masked.gather": "r0;alignment@1", "masked.store": "01;alignment@2",
	"masked.scatter": "01;alignment@2", "masked.compressstore": "0",
	"matrix.column.major.load":  "r1;isVolatile rows columns",
	"matrix.column.major.store": "02;isVolatile rows columns",
	"matrix.multiply":           "r01;lhs_rows lhs_columns rhs_columns", "matrix.transpose": "r;rows columns",

	"vp.reduce.": "1", "vp.load": "r0", "vp.store": "01", "vp.fpext": "r0", "vp.fptrunc": "r0", "vp.fptosi": "r0",
	"vp.fptoui": "r0", "vp.sext": "r0", "vp.zext": "r0", "vp.trunc": "r0", "vp.sitofp": "r0", "vp.uitofp": "r0",
	"vp.inttoptr": "r0", "vp.ptrtoint": "r0", "experimental.vp.strided.load": "r01",
	"experimental.vp.strided.store": "012",
}

func recipeOf(name string) string {
	for {
		if recipe, ok := intrinsics[name]; ok {
			return recipe
		} else if name == "" {
			return "r"
		}
		name = name[:strings.LastIndexByte(name[:len(name)-1], '.')+1]
	}
}

type argument struct {
	typ  types.Type
	text string
}

// intrinsic spells a call of an intrinsic, whose name is given without "llvm.intr.", and declares it.
func (w *writer) intrinsic(name string) string {
	overloads, immediates, _ := strings.Cut(recipeOf(name), ";")
	args := w.intrinsicArguments(name, immediates)
	if hasWord("vastart vaend vacopy", name) {
		name = "va_" + name[2:]
	}
	parts := []string{"llvm", name}
	for _, c := range overloads {
		switch c {
		case 'r':
			parts = append(parts, w.mangle(w.op.Result(0).Type()))
		case 'f':
			for _, t := range w.partTypes(w.op.Result(0).Type()) {
				parts = append(parts, w.mangle(t))
			}
		default:
			parts = append(parts, w.mangle(args[c-'0'].typ))
		}
	}
	inputs, list := make([]string, len(args)), make([]string, len(args))
	for i, arg := range args {
		inputs[i] = w.typ(arg.typ)
		list[i] = inputs[i] + w.parameter("arg_attrs", i) + " " + arg.text
	}
	name = strings.Join(parts, ".")
	callee := w.resultType() + " " + w.identifier("@", name)
	if w.taken[name]++; w.taken[name] == 1 && w.symbols[name] == nil {
		fmt.Fprintf(&w.tail, "declare %s(%s)\n", callee, commas(inputs))
	}
	return "call" + w.fastMath() + w.parameter("res_attrs", 0) + " " + callee + "(" + commas(list) + ")" +
		when(strings.Contains(name, ".constrained."), " strictfp") + w.bundles()
}

func (w *writer) intrinsicArguments(name, immediates string) []argument {
	var args []argument
	for _, v := range w.op.OperandRange().Slice() {
		args = append(args, argument{v.Type(), w.value(v)})
	}
	switch {
	case strings.HasPrefix(name, "lifetime."):
		def := origin(w.op.Operand(0))
		if def == nil || def.Name() != "llvm.alloca" && def.Name() != "llvm.mlir.poison" {
			w.failf("expected the result of an llvm.alloca as its operand")
		}
		args[0].text = w.value(def.Result(0))
	case name == "assume":
		args = args[:1] // the rest are bundles
	case (name == "masked.load" || name == "masked.gather") && len(args) == 2:
		args = append(args, argument{w.op.Result(0).Type(), "poison"})
	}
	for _, immediate := range strings.Fields(immediates) {
		key, place, inside := strings.Cut(immediate, "@")
		if a := w.attr(key); inside {
			args = slices.Insert(args, int(place[0]-'0'), w.immediate(key, a))
		} else if a != nil {
			args = append(args, w.immediate(key, a))
		}
	}
	return args
}

func (w *writer) immediate(name string, a types.Attribute) argument {
	switch name {
	case "scope":
		return argument{llvm.Metadata(), w.tuple([]string{w.meta(a)})}
	case "roundingmode":
		mode := w.choice(name, "towardzero tonearest upward downward tonearestaway - - dynamic")
		return argument{llvm.Metadata(), "!" + quote("round."+mode[1:])}
	case "fpExceptionBehavior":
		return argument{llvm.Metadata(), "!" + quote("fpexcept."+w.choice(name, "ignore maytrap strict")[1:])}
	}
	t := a.(attrs.Typed).Type()
	if t == types.Index {
		t = types.I64
	}
	return argument{t, w.constant(a, t)}
}
