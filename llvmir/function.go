package llvmir

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/dialects/llvm"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// function is the state of one function or initializer.
type function struct {
	values     map[*ir.Value]string
	trees      map[*ir.Value]tree // of an initializer
	incoming   map[*ir.Block][]edge
	targets    map[*ir.Block][]string     // the label to which each successor of a block's terminator leads
	loops      map[types.Attribute]string // not shared with other functions, as they hold locations
	subprogram string                     // the function's debug info, if any
	file       string                     // the file of a subprogram that was made for line tables
}

// An edge gives the arguments of a block their values.
type edge struct {
	from   string
	values []*ir.Value
}

func (w *writer) define() {
	signature, body := w.typeAttr("function_type").(llvm.FunctionType), w.op.Region(0)
	w.function = function{
		values: map[*ir.Value]string{}, incoming: map[*ir.Block][]edge{}, targets: map[*ir.Block][]string{},
		loops: map[types.Attribute]string{},
	}
	w.line()
	var list []string
	for i := range signature.NumInputs() {
		list = append(list, w.typ(signature.Input(i))+w.parameter("arg_attrs", i))
		if !body.IsEmpty() {
			w.values[body.Entry().Argument(i)] = "%arg" + strconv.Itoa(i)
			list[i] += " %arg" + strconv.Itoa(i)
		}
	}
	if signature.IsVariadic() {
		list = append(list, "...")
	}
	head := w.linking() + w.convention() + w.parameter("res_attrs", 0) + " " + w.typ(signature.Result()) + " " +
		w.name() + "(" + commas(list) + ")" + w.placement() + w.functionAttrs() + w.storage(" ") +
		w.quoted("garbageCollector", " gc ", "")
	if a := w.attr("personality"); a != nil {
		head += " personality ptr " + w.symbol(a)
	}
	attached := w.functionMetadata()
	if body.IsEmpty() {
		w.line("declare", attached, head)
		return
	}
	w.line("define", head, attached, " {")
	w.nameValues(body)
	detours := w.connect(body)
	for b := body.Entry(); b != nil; b = b.Next() {
		w.block(b)
	}
	w.line(detours, "}")
}

// nameValues names all values first, as a block may come before those that define its operands.
func (w *writer) nameValues(body *ir.Region) {
	count := 0
	name := func(v *ir.Value) {
		w.values[v] = "%v" + strconv.Itoa(count)
		count++
	}
	for b := body.Entry(); b != nil; b = b.Next() {
		for i := 0; i < b.NumArguments() && !b.IsEntry(); i++ {
			name(b.Argument(i))
		}
		for op := b.First(); op != nil; op = op.Next() {
			if isLiteral(op) {
				w.visit(op, func() { w.values[op.Result(0)] = w.literal() })
			} else if op.NumResults() > 0 {
				name(op.Result(0))
			}
		}
	}
}

// connect finds the edges. A phi has one value for each predecessor, so a second
// edge with other values takes a detour through a block of its own, whose text is returned.
func (w *writer) connect(body *ir.Region) string {
	var detours strings.Builder
	for b := body.Entry(); b != nil; b = b.Next() {
		op := b.Last()
		if op == nil || op.NumSuccessors() == 0 {
			continue
		}
		branch, ok := ir.Interface[dialect.Branch](op)
		if !ok || !strings.HasPrefix(op.Name(), "llvm.") {
			w.visit(op, w.unknown)
		}
		first := map[*ir.Block]edge{}
		for i := range op.NumSuccessors() {
			to := op.Successor(i)
			e, target := edge{w.label(b), branch.SuccessorOperands(i).Slice()}, w.label(to)
			if earlier, repeated := first[to]; !repeated {
				first[to] = e
			} else if !slices.Equal(earlier.values, e.values) {
				if op.Name() == "llvm.indirectbr" {
					w.op = op
					w.failf("it passes different values to one block")
				}
				e.from += "." + strconv.Itoa(i)
				fmt.Fprintf(&detours, "%s:\n  br label %s\n", e.from[1:], target)
				target = e.from
			}
			w.incoming[to], w.targets[b] = append(w.incoming[to], e), append(w.targets[b], "label "+target)
		}
	}
	return detours.String()
}

func (w *writer) label(b *ir.Block) string {
	if w.labels[b] == "" {
		for i, each := 0, b.Parent().Entry(); each != nil; i, each = i+1, each.Next() {
			w.labels[each] = "%bb" + strconv.Itoa(i)
		}
	}
	return w.labels[b]
}

func (w *writer) block(b *ir.Block) {
	w.line(w.label(b)[1:], ":")
	for i := 0; i < b.NumArguments() && !b.IsEntry(); i++ {
		var list []string
		for _, e := range w.incoming[b] {
			list = append(list, "["+w.value(e.values[i])+", "+e.from+"]")
		}
		w.line("  ", w.value(b.Argument(i)), " = phi ", w.typ(b.Argument(i).Type()), " ", commas(list))
	}
	for op := b.First(); op != nil; op = op.Next() {
		if !isLiteral(op) {
			w.visit(op, w.statement)
		}
	}
}

func (w *writer) statement() {
	switch name := w.op.Name(); {
	case name == "llvm.blocktag":
		w.attr("tag")
	case strings.HasPrefix(name, "llvm.intr.dbg."):
		w.debugRecord()
	case strings.HasPrefix(name, "llvm."):
		text := w.instruction(name[len("llvm."):])
		if w.op.NumResults() > 0 && w.resultType() != "void" {
			text = w.value(w.op.Result(0)) + " = " + text
		}
		w.line("  ", text, w.attachments())
	default:
		w.unknown()
	}
}

func (w *writer) value(v *ir.Value) string {
	if t, ok := w.trees[v]; ok {
		return w.treeText(t)
	}
	return w.values[v]
}

func (w *writer) typed(v *ir.Value) string { return w.typ(v.Type()) + " " + w.value(v) }

func (w *writer) operand(i int) string { return w.typed(w.op.Operand(i)) }

func (w *writer) operands(values []*ir.Value) string {
	list := make([]string, len(values))
	for i, v := range values {
		list[i] = w.typed(v)
	}
	return commas(list)
}

func (w *writer) resultType() string {
	// The op coro.end has a result, but LLVM's intrinsic has none.
	isEnd := w.op.Name() == "llvm.intr.coro.end"
	if isEnd && w.op.HasUses() {
		w.failf("its result is used, and LLVM's llvm.coro.end has none")
	}
	if w.op.NumResults() == 0 || isEnd {
		return "void"
	}
	return w.typ(w.op.Result(0).Type())
}

// The calling conventions that LLVM spells otherwise, or knows only by number.
var conventions = map[string]string{
	"cc_10": "cc 10", "cc_11": "cc 11", "ptx_kernelcc": "ptx_kernel", "ptx_devicecc": "ptx_device",
	"spir_funccc": "spir_func", "spir_kernelcc": "spir_kernel", "hhvmcc": "cc 81", "hhvm_ccc": "cc 82",
	"avr_builtincc": "cc 86", "amdgpu_vscc": "amdgpu_vs", "amdgpu_gscc": "amdgpu_gs", "amdgpu_cscc": "amdgpu_cs",
	"amdgpu_kernelcc": "amdgpu_kernel", "amdgpu_hscc": "amdgpu_hs", "msp430_builtincc": "cc 94",
	"amdgpu_lscc": "amdgpu_ls", "amdgpu_escc": "amdgpu_es", "aarch64_vectorcallcc": "aarch64_vector_pcs",
	"aarch64_sve_vectorcallcc": "aarch64_sve_vector_pcs", "wasm_emscripten_invokecc": "cc 99",
	"amdgpu_gfxcc": "amdgpu_gfx", "m68k_intrcc": "cc 101",
}

func (w *writer) convention() string {
	name := strings.TrimSpace(w.keyword("CConv", "ccc"))
	return when(name != "", " "+cmp.Or(conventions[name], name))
}

// functionMetadata spells what is attached to the current function, and sets its subprogram.
func (w *writer) functionMetadata() string {
	text := ""
	if w.startSubprogram(); w.subprogram != "" {
		text = " !dbg " + w.subprogram
	}
	if a := w.attr("function_entry_count"); a != nil {
		text += " !prof " + w.tuple([]string{`!"function_entry_count"`, w.typedConstant(a)})
	}
	if a := w.attr("vec_type_hint"); a != nil {
		signed := cmp.Or(when(params(a).FieldByName("IsSigned").Bool(), "i32 1"), "i32 0")
		text += " !vec_type_hint " + w.tuple([]string{w.typ(field(a, "Hint").(attrs.TypeAttr).Value()) +
			" undef", signed})
	}
	for _, name := range []string{"work_group_size_hint", "reqd_work_group_size", "intel_reqd_sub_group_size"} {
		if a := w.attr(name); a != nil {
			text += " !" + name + " " + w.node("!{"+w.meta(a)+"}")
		}
	}
	return text
}
