package llvmir

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

const (
	orderings       = "- unordered monotonic - acquire release acq_rel seq_cst"
	intPredicates   = "eq ne slt sle sgt sge ult ule ugt uge"
	floatPredicates = "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true"
	atomicUpdates   = "xchg add sub and nand or xor max min umax umin fadd fsub fmax fmin uinc_wrap udec_wrap " +
		"usub_cond usub_sat fmaximum fminimum"
)

// instruction spells the current op, whose name is given without "llvm.".
func (w *writer) instruction(name string) string {
	op := w.op
	all := func() string { return w.operands(op.OperandRange().Slice()) }
	switch name {
	case "add", "sub", "mul", "shl", "sdiv", "udiv", "ashr", "lshr", "srem", "urem", "and", "or", "xor",
		"fadd", "fsub", "fmul", "fdiv", "frem":
		return name + w.overflow() + w.flag("isExact", " exact") + w.flag("isDisjoint", " disjoint") + w.fastMath() +
			" " + w.operand(0) + ", " + w.value(op.Operand(1))
	case "icmp", "fcmp":
		return name + w.fastMath() + w.choice("predicate",
			cmp.Or(when(name == "icmp", intPredicates), floatPredicates)) +
			" " + w.operand(0) + ", " + w.value(op.Operand(1))
	case "fneg", "select", "freeze", "extractelement", "insertelement", "resume", "unreachable":
		return strings.TrimSpace(name + w.fastMath() + " " + all())
	case "bitcast", "addrspacecast", "ptrtoint", "inttoptr", "sext", "zext", "trunc", "sitofp", "uitofp",
		"fptosi", "fptoui", "fpext", "fptrunc":
		if op.Operand(0).Type() == op.Result(0).Type() {
			name = "bitcast" // the one cast that may change nothing
		}
		return name + w.overflow() + w.flag("nonNeg", " nneg") + " " + all() + " to " + w.resultType()
	case "extractvalue", "insertvalue":
		list := []string{all()}
		for _, i := range integers(w.attr("position")) {
			list = append(list, strconv.FormatInt(i, 10))
		}
		if len(list) == 1 {
			w.failf("expected a position that is not empty")
		}
		return name + " " + commas(list)
	case "shufflevector":
		return name + " " + all() + ", " + w.shuffleMask()
	case "va_arg":
		return name + " " + all() + ", " + w.resultType()
	case "return":
		return "ret " + cmp.Or(all(), "void")
	case "landingpad":
		return w.landingPad()
	case "br", "cond_br", "switch", "indirectbr":
		return w.branch(name)
	case "call", "invoke":
		return w.call(name)
	case "call_intrinsic":
		return w.callIntrinsic()
	case "inline_asm":
		return w.inlineAsm()
	}
	if name, ok := strings.CutPrefix(name, "intr."); ok {
		return w.intrinsic(name)
	}
	return w.access(name)
}

// access spells the instructions that have to do with memory.
func (w *writer) access(name string) string {
	volatile, scope := w.flag("volatile_", " volatile"), w.quoted("syncscope", " syncscope(", ")")
	ordering := w.choice("ordering", orderings)
	end := scope + ordering + w.alignment(", ")
	switch name {
	case "alloca":
		space := addressSpace(int64(w.op.Result(0).Type().(llvm.PointerType).AddressSpace()))
		return name + w.flag("inalloca", " inalloca") + " " + w.typ(w.typeAttr("elem_type")) + ", " +
			w.operand(0) + end +
			when(space != "", ","+space)
	case "getelementptr":
		flags, operands := w.address()
		return name + flags + " " + operands + end
	case "load":
		return name + when(ordering != "", " atomic") + volatile + " " + w.resultType() + ", " + w.operand(0) + end
	case "store":
		return name + when(ordering != "", " atomic") + volatile + " " + w.operand(0) + ", " + w.operand(1) + end
	case "atomicrmw":
		return name + volatile + w.choice("bin_op", atomicUpdates) + " " + w.operand(0) + ", " + w.operand(1) + end
	case "cmpxchg":
		return name + w.flag("weak", " weak") + volatile + " " + w.operands(w.op.OperandRange().Slice()) + scope +
			w.choice("success_ordering", orderings) + w.choice("failure_ordering", orderings) + w.alignment(", ")
	case "fence":
		return name + end
	}
	w.unknown()
	return ""
}

func (w *writer) overflow() string {
	if _, ok := w.attr("overflowFlags").(attrs.IntegerAttr); ok {
		return []string{"", " nsw", " nuw", " nuw nsw"}[w.number("overflowFlags")]
	}
	return w.keyword("overflowFlags", "none")
}

// fastMath spells the flags. LLVM takes them only where floats result or are compared, and elsewhere they say nothing.
func (w *writer) fastMath() string {
	flags := w.keyword("fastmathFlags", "none")
	return when(flags != "" && (w.op.Name() == "llvm.fcmp" || w.op.NumResults() == 1 &&
		holdsFloats(w.op.Result(0).Type())), flags)
}

func holdsFloats(t types.Type) bool {
	switch t := t.(type) {
	case llvm.ArrayType:
		return holdsFloats(t.Elem())
	case llvm.StructType:
		for i := range t.NumFields() {
			if t.Field(i) != t.Field(0) {
				return false
			}
		}
		return t.Name() == "" && t.NumFields() > 0 && types.IsFloat(types.ElemOrSelf(t.Field(0)))
	}
	return types.IsFloat(types.ElemOrSelf(t)) || t == llvm.PPCFP128()
}

// address spells the flags and the operands of a getelementptr.
func (w *writer) address() (flags, operands string) {
	bits := w.number("noWrapFlags")
	flags = cmp.Or(when(bits&1 != 0, " inbounds"), when(bits&2 != 0, " nusw")) + when(bits&4 != 0, " nuw")
	list, next := []string{w.typ(w.typeAttr("elem_type")), w.operand(0)}, 1
	for _, i := range integers(w.attr("rawConstantIndices")) {
		if i == math.MinInt32 {
			list = append(list, w.operand(next))
			next++
		} else {
			list = append(list, "i32 "+strconv.FormatInt(i, 10))
		}
	}
	return flags, commas(list)
}

func (w *writer) shuffleMask() string {
	var list []string
	for _, i := range integers(w.attr("mask")) {
		list = append(list, cmp.Or(when(i < 0, "i32 poison"), "i32 "+strconv.FormatInt(i, 10)))
	}
	t := w.op.Result(0).Type().(types.VectorType)
	return w.typ(t.WithElem(types.I32)) + " " + cmp.Or(when(t.IsScalable(), zero), enclose(t, list))
}

// origin returns the op that makes v, behind any casts that change nothing.
func origin(v *ir.Value) *ir.Operation {
	const limit = 64 // casts can form a cycle in unreachable code
	def := v.DefiningOp()
	for i := 0; i < limit && def != nil && def.Name() == "llvm.bitcast" && def.Operand(0).Type() == v.Type(); i++ {
		def = def.Operand(0).DefiningOp()
	}
	return def
}

func (w *writer) landingPad() string {
	words := []string{"landingpad " + w.resultType() + w.flag("cleanup", " cleanup")}
	for _, v := range w.op.OperandRange().Slice() {
		def := origin(v)
		if def == nil || !isLiteral(def) {
			w.failf("expected constants as its clauses")
		}
		_, isFilter := v.Type().(llvm.ArrayType)
		words = append(words, cmp.Or(when(isFilter, "filter"), "catch"), w.typed(def.Result(0)))
	}
	return strings.Join(words, " ")
}

func (w *writer) branch(name string) string {
	targets := w.targets[w.op.Block()]
	switch name {
	case "br":
		return "br " + targets[0]
	case "cond_br":
		return "br " + w.operand(0) + ", " + commas(targets)
	case "indirectbr":
		return "indirectbr " + w.operand(0) + ", [" + commas(targets) + "]"
	}
	var cases strings.Builder
	values, _ := w.attr("case_values").(attrs.DenseElementsAttr)
	t, seen := w.op.Operand(0).Type(), map[string]int{}
	for i, target := range targets[1:] {
		value := w.constant(values.At(i), t)
		if seen[value]++; seen[value] > 1 {
			w.failf("the case %s is listed twice", value)
		}
		fmt.Fprintf(&cases, "    %s %s, %s\n", w.typ(t), value, target)
	}
	return "switch " + w.operand(0) + ", " + targets[0] + " [\n" + cases.String() + "  ]"
}
