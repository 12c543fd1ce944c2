package gpu

import (
	"slices"
	"strings"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

const (
	kernelAttr    = "gpu.kernel"
	workgroupAttr = "workgroup_attributions" // how many of the body's buffers the block shares
)

// The operand groups of the two launches.
const (
	gridGroup, blockGroup, clusterGroup = 1, 4, 7
	sharedSizeGroup, kernelArgsGroup    = 10, 11
)

var syntaxHooks = dialect.Hooks{
	dialect.Directive("Async",
		func(p *parser.Parser, s []*dialect.Slot) { s[0].Types, s[1].Operands = parseAsync(p) },
		func(p *asmprinter.Printer, _ *ir.Operation, s []*dialect.Slot) {
			printAsync(p, len(s[0].Types) > 0, s[1].Values)
		}),
	dialect.Directive("Reduction", parseReduction, printReduction),
	dialect.Directive("Handler", parseHandler, printHandler),
	dialect.Directive("SizeType", parseSizeType, printSizeType),
	dialect.Directive("Args", parseArgs, printArgs),
	dialect.Syntax(parseFunc, printFunc).For("gpu.func"),
	dialect.Syntax(parseLaunch, printLaunch).For("gpu.launch"),
	dialect.Syntax(parseWarp, printWarp).For("gpu.warp_execute_on_lane_0"),
	dialect.ResultNames(nameByAxis).For("gpu.thread_id", "gpu.block_id", "gpu.global_id", "gpu.cluster_id",
		"gpu.cluster_block_id", "gpu.block_dim", "gpu.grid_dim", "gpu.cluster_dim", "gpu.cluster_dim_blocks"),
	dialect.EntryTypes(entryTypes).For("gpu.func", "gpu.launch", "gpu.all_reduce", "gpu.warp_execute_on_lane_0"),
}

func nameByAxis(op *ir.Operation, name func(*ir.Value, string)) {
	name(op.Result(0), strings.TrimPrefix(op.Name(), "gpu.")+"_"+dimension.Text(dialect.Get[Dimension](op, 0)))
}

func entryTypes(op *ir.Operation, _ int) []types.Type {
	switch op.Name() {
	case "gpu.func":
		return slices.Collect(signature(op).Inputs())
	case "gpu.launch":
		return slices.Repeat([]types.Type{types.Index}, numLaunchArgs(op))
	case "gpu.all_reduce":
		return []types.Type{op.Operand(0).Type(), op.Operand(0).Type()}
	}
	return op.OperandGroup(1).Types()
}

func signature(op *ir.Operation) types.FunctionType { return dialect.Get[types.FunctionType](op, 0) }

// numLaunchArgs counts the places and sizes that come before the buffers in a launch's body.
func numLaunchArgs(op *ir.Operation) int { return 12 + 6*op.OperandGroup(clusterGroup).Len() }

func numWorkgroup(op *ir.Operation) int {
	if n, ok := op.Attr(workgroupAttr).(attrs.IntegerAttr); ok {
		return int(n.Int64())
	}
	return 0
}

func parseAsync(p *parser.Parser) (result []types.Type, waits []parser.Operand) {
	if p.Accept("async") {
		result = []types.Type{AsyncToken()}
	}
	if p.Peek("[") {
		waits = p.OperandsIn("[]")
	}
	return result, waits
}

func printAsync(p *asmprinter.Printer, isAsync bool, waits ir.Range) {
	if isAsync {
		p.Text("async")
	}
	if waits.Len() > 0 {
		if isAsync {
			p.Text(" ")
		}
		p.Text("[")
		p.Values(waits)
		p.Text("]")
	}
}

func parseReduction(p *parser.Parser, s []*dialect.Slot) {
	if p.PeekOperand() {
		return
	}
	r, ok := reduction.Lookup(p.PeekKeyword())
	if !ok {
		p.Expected("a reduction, such as 'add'")
	}
	p.Keyword()
	s[0].Attr = reduction.Attr(r)
}

func printReduction(p *asmprinter.Printer, op *ir.Operation, s []*dialect.Slot) {
	if s[0].Attr != nil {
		p.Text(" " + reduction.Text(dialect.Get[Reduction](op, 0)))
	}
}

func parseHandler(p *parser.Parser, s []*dialect.Slot) {
	if s[0].Attr = selectObjectDef.Must(SelectObjectParams{}); p.Accept("<") {
		s[0].Attr = p.Attribute()
		p.Expect(">")
	}
}

func printHandler(p *asmprinter.Printer, _ *ir.Operation, s []*dialect.Slot) {
	if s[0].Attr != nil && s[0].Attr != selectObjectDef.Must(SelectObjectParams{}) {
		p.Text("<")
		p.Attribute(s[0].Attr)
		p.Text(">")
	}
}

func parseSizeType(p *parser.Parser, s []*dialect.Slot) {
	var t types.Type = types.Index
	if p.Accept(":") {
		t = p.Type()
	}
	if s[0].Types = []types.Type{t}; len(s[1].Operands) > 0 {
		for _, cluster := range s[2:] {
			cluster.Types = []types.Type{t}
		}
	}
}

func printSizeType(p *asmprinter.Printer, _ *ir.Operation, s []*dialect.Slot) {
	if t := s[0].Types[0]; t != types.Index {
		p.Text(": ")
		p.Type(t)
	}
}

func parseArgs(p *parser.Parser, s []*dialect.Slot) {
	if p.Accept("args") {
		p.List("()", func() {
			s[0].Operands = append(s[0].Operands, p.Operand())
			p.Expect(":")
			s[1].Types = append(s[1].Types, p.Type())
		})
	}
}

func printArgs(p *asmprinter.Printer, _ *ir.Operation, s []*dialect.Slot) {
	if s[0].Values.Len() > 0 {
		p.Text("args(")
		printTyped(p, s[0].Values, attrs.ArrayAttr{})
		p.Text(")")
	}
}

func printTyped(p *asmprinter.Printer, values ir.Range, dicts attrs.ArrayAttr) {
	for i := range values.Len() {
		p.Comma(i)
		p.Value(values.At(i))
		p.Text(" : ")
		if p.Type(values.At(i).Type()); i < dicts.Len() && dicts.At(i) != attrs.Dictionary() {
			p.Text(" ")
			p.Attribute(dicts.At(i))
		}
	}
}

// parseBuffers reads the workgroup and private buffers, which follow args in the body.
func parseBuffers(p *parser.Parser, s *ir.OperationState, args []parser.Argument, takeAttrs bool) []parser.Argument {
	for _, kind := range []string{"workgroup", "private"} {
		var dicts []types.Attribute
		hasAttrs := false
		if p.Accept(kind) {
			p.List("()", func() {
				if !p.PeekOperand() {
					p.Expected("the name of a buffer")
				}
				pos, a := p.Pos(), p.TypedArgument()
				if hasAttrs = hasAttrs || a.Attrs.Len() > 0; hasAttrs && !takeAttrs {
					p.ErrorAt(pos, "the buffers of a launch take no attributes")
				}
				args, dicts = append(args, a), append(dicts, a.Attrs)
			})
		}
		if hasAttrs {
			s.SetAttr(kind+"_attrib_attrs", attrs.Array(dicts...))
		}
		if kind == "workgroup" {
			s.SetAttr(workgroupAttr, attrs.Int(types.I64, int64(len(dicts))))
		}
	}
	return args
}

func printBuffers(p *asmprinter.Printer, op *ir.Operation, first int) {
	all, n := op.Region(0).Entry().ArgumentRange().From(first), numWorkgroup(op)
	write := func(kind string, buffers ir.Range) {
		if dicts, _ := op.Attr(kind + "_attrib_attrs").(attrs.ArrayAttr); buffers.Len() > 0 {
			p.Text(" " + kind + "(")
			printTyped(p, buffers, dicts)
			p.Text(")")
		}
	}
	write("workgroup", all.Sub(0, n))
	write("private", all.From(n))
}

func parseFunc(p *parser.Parser, s *ir.OperationState) {
	s.SetAttr("sym_name", attrs.String(p.SymbolName()))
	pos := p.Pos()
	args, t, variadic := dialect.ParseSignature(p, s)
	if variadic {
		p.ErrorAt(pos, "'gpu.func' cannot be variadic")
	}
	s.SetAttr("function_type", attrs.Type(t))
	args = parseBuffers(p, s, args, true)
	if p.Accept("kernel") {
		s.SetAttr(kernelAttr, attrs.Unit)
	}
	p.AttrDictWithKeyword(s)
	p.Region(s.AddRegion(), args...)
}

func printFunc(p *asmprinter.Printer, op *ir.Operation) {
	name, _ := ir.SymbolName(op)
	t := signature(op)
	p.Text(" ")
	p.SymbolName(name)
	p.Text("(")
	for i := range t.NumInputs() {
		p.Comma(i)
		p.Argument(op.Region(0).Entry().Argument(i), dialect.ArgumentAttrs(op, i))
	}
	p.Text(")")
	switch n := t.NumResults(); {
	case n == 1 && dialect.ResultAttrs(op, 0).Len() == 0:
		p.Text(" -> ")
		p.ResultTypes([]types.Type{t.Result(0)})
	case n > 0:
		p.Text(" -> (")
		for i := range n {
			p.Comma(i)
			if p.Type(t.Result(i)); dialect.ResultAttrs(op, i).Len() > 0 {
				p.Text(" ")
				dialect.ResultAttrs(op, i).Print(&p.Printer)
			}
		}
		p.Text(")")
	}
	printBuffers(p, op, t.NumInputs())
	shown := []string{
		"sym_name", "function_type", "arg_attrs", "res_attrs", workgroupAttr, "workgroup_attrib_attrs",
		"private_attrib_attrs",
	}
	if op.Attr(kernelAttr) == attrs.Unit {
		p.Text(" kernel")
		shown = append(shown, kernelAttr)
	}
	p.AttrDictWithKeyword(op, shown...)
	p.Text(" ")
	p.Region(op.Region(0), asmprinter.RegionOptions{HideArguments: true})
}

// A level is one of a launch's triples: its first operand group, and where the body has its places and sizes.
type level struct {
	keyword            string
	group, ids, extent int
}

var levels = []level{{"clusters", clusterGroup, 12, 15}, {"blocks", gridGroup, 0, 6}, {"threads", blockGroup, 3, 9}}

func parseLaunch(p *parser.Parser, s *ir.OperationState) {
	var groups [sharedSizeGroup + 1][]*ir.Value
	result, waits := parseAsync(p)
	s.ResultTypes = append(s.ResultTypes, result...)
	for _, w := range waits {
		groups[0] = append(groups[0], p.Resolve(w, AsyncToken()))
	}
	args, written := make([]parser.Argument, 18), levels
	if !p.Peek("clusters") {
		args, written = args[:12], levels[1:]
	}
	triple := func(item func(i int)) {
		for i, before := range []string{"(", ",", ","} {
			p.Expect(before)
			item(i)
		}
		p.Expect(")")
	}
	for _, l := range written {
		p.Expect(l.keyword)
		triple(func(i int) { args[l.ids+i] = p.Argument() })
		p.Expect("in")
		triple(func(i int) {
			args[l.extent+i] = p.Argument()
			p.Expect("=")
			groups[l.group+i] = []*ir.Value{p.Resolve(p.Operand(), types.Index)}
		})
	}
	for i := range args {
		args[i].Type = types.Index
	}
	if p.Accept("dynamic_shared_memory_size") {
		groups[sharedSizeGroup] = []*ir.Value{p.Resolve(p.Operand(), types.I32)}
	}
	for _, g := range groups {
		s.AddOperandGroup(g...)
	}
	for _, name := range []string{"module", "function"} {
		if p.Accept(name) {
			p.Expect("(")
			s.SetAttr(name, attrs.SymbolRef(p.SymbolName()))
			p.Expect(")")
		}
	}
	args = parseBuffers(p, s, args, false)
	p.Region(s.AddRegion(), args...)
	p.AttrDict(s)
}

func printLaunch(p *asmprinter.Printer, op *ir.Operation) {
	if waits := op.OperandGroup(0); op.NumResults() > 0 || waits.Len() > 0 {
		p.Text(" ")
		printAsync(p, op.NumResults() > 0, waits)
	}
	args := op.Region(0).Entry().ArgumentRange()
	for _, l := range levels {
		if op.OperandGroup(l.group).Len() == 0 {
			continue
		}
		p.Text(" " + l.keyword + "(")
		p.Values(args.Sub(l.ids, l.ids+3))
		p.Text(") in (")
		for i := range 3 {
			p.Comma(i)
			p.Value(args.At(l.extent + i))
			p.Text(" = ")
			p.Values(op.OperandGroup(l.group + i))
		}
		p.Text(")")
	}
	if size := op.OperandGroup(sharedSizeGroup); size.Len() > 0 {
		p.Text(" dynamic_shared_memory_size ")
		p.Values(size)
	}
	for _, name := range []string{"module", "function"} {
		if ref := op.Attr(name); ref != nil {
			p.Text(" " + name + "(")
			p.Attribute(ref)
			p.Text(")")
		}
	}
	printBuffers(p, op, numLaunchArgs(op))
	p.Text(" ")
	p.Region(op.Region(0), asmprinter.RegionOptions{HideArguments: true})
	p.AttrDict(op, "operandSegmentSizes", workgroupAttr, "module", "function")
}

func parseWarp(p *parser.Parser, s *ir.OperationState) {
	p.Expect("(")
	s.Operands = append(s.Operands, p.Resolve(p.Operand(), types.Index))
	p.Expect(")")
	p.Expect("[")
	s.SetAttr("warp_size", attrs.Int(types.I64, p.Int()))
	p.Expect("]")
	if p.Accept("args") {
		p.Expect("(")
		args := p.Operands(nil)
		p.Expect(":")
		s.Operands = append(s.Operands, p.ResolveAll(args, p.Types(nil)...)...)
		p.Expect(")")
	}
	if p.Accept("->") {
		s.ResultTypes = p.ResultTypes(s.ResultTypes)
	}
	body := s.AddRegion()
	p.Region(body)
	p.EnsureTerminator(body, "gpu.yield", s)
	p.AttrDict(s)
}

func printWarp(p *asmprinter.Printer, op *ir.Operation) {
	p.Text("(")
	p.Value(op.Operand(0))
	p.Text(")[")
	p.Int(dialect.Get[int64](op, 0))
	p.Text("]")
	if args := op.OperandGroup(1); args.Len() > 0 {
		p.Text(" args(")
		p.Values(args)
		p.Text(" : ")
		p.TypesOf(args)
		p.Text(")")
	}
	if op.NumResults() > 0 {
		p.Text(" -> (")
		p.TypesOf(op.ResultRange())
		p.Text(")")
	}
	p.Text(" ")
	p.Region(op.Region(0), asmprinter.RegionOptions{HideTerminator: op.NumResults() == 0})
	p.AttrDict(op, "warp_size")
}
