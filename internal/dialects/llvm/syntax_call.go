package llvm

import (
	"slices"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// parseBundles reads ["tag"(%a : t)], if that is next, and returns the operands.
func parseBundles(p *parser.Parser, s *ir.OperationState) []*ir.Value {
	var tags []types.Attribute
	var lists [][]*ir.Value
	if p.Peek("[") {
		p.List("[]", func() {
			tags, lists = append(tags, attrs.String(p.Quoted())), append(lists, nil)
			if p.Expect("("); !p.Peek(")") {
				lists[len(lists)-1] = parseTyped(p)
			}
			p.Expect(")")
		})
	}
	values, sizes := dialect.JoinLists(lists)
	if s.SetAttr("op_bundle_sizes", attrs.DenseArray(sizes)); tags != nil {
		s.SetAttr("op_bundle_tags", attrs.Array(tags...))
	}
	return values
}

func printBundles(p *asmprinter.Printer, op *ir.Operation, lists []ir.Range) {
	if len(lists) == 0 {
		return
	}
	p.Text(" [")
	for i, list := range lists {
		p.Comma(i)
		p.Attribute(op.Attr("op_bundle_tags").(attrs.ArrayAttr).At(i))
		if p.Text("("); list.Len() > 0 {
			printTyped(p, list)
		}
		p.Text(")")
	}
	p.Text("]")
}

// parseCallee reads a name or a pointer, and the arguments. It returns all operands.
func parseCallee(p *parser.Parser, s *ir.OperationState) (operands []parser.Operand, indirect bool) {
	if indirect = p.PeekOperand(); indirect {
		operands = append(operands, p.Operand())
	} else {
		s.SetAttr("callee", p.AttributeOfType(types.None))
	}
	return append(operands, p.OperandsIn("()")...), indirect
}

func printCallee(p *asmprinter.Printer, op *ir.Operation) {
	p.Text(" ")
	if name, through := callTarget(op); through != nil {
		p.Value(through)
	} else {
		p.Attribute(name)
	}
	p.Text("(")
	p.Values(callArguments(op))
	p.Text(")")
}

// parseCallEnd reads from "vararg" to the signature. It returns the operands and those of the bundles.
func parseCallEnd(p *parser.Parser, s *ir.OperationState, operands []parser.Operand, indirect bool) (_, bundled []*ir.Value) {
	if p.Accept("vararg") {
		p.Expect("(")
		s.SetAttr("var_callee_type", attrs.Type(p.Type()))
		p.Expect(")")
	}
	bundled = parseBundles(p, s)
	p.AttrDict(s)
	p.Expect(":")
	var inputs []types.Type
	pos := p.Pos()
	if indirect {
		inputs = append(inputs, p.Type())
		p.Expect(",")
	}
	argAttrs, resAttrs := s.Attr("arg_attrs"), s.Attr("res_attrs")
	_, signature, variadic := dialect.ParseSignature(p, s)
	if argAttrs != nil {
		s.SetAttr("arg_attrs", argAttrs)
	}
	if resAttrs != nil {
		s.SetAttr("res_attrs", resAttrs)
	}
	results := slices.Collect(signature.Results())
	switch {
	case variadic:
		p.ErrorAt(pos, "expected the type of each argument, found '...'")
	case len(results) > 1:
		p.ErrorAt(pos, "expected at most one result, found %d", len(results))
	case len(results) == 1 && types.Is[VoidType](results[0]):
		p.ErrorAt(pos, "a result cannot be void; write '-> ()'")
	}
	s.AddResultGroup(results...)
	return resolve(p, pos, operands, slices.AppendSeq(inputs, signature.Inputs())), bundled
}

var inCallSyntax = []string{
	"fastmathFlags", // first, to be cut off when there are some
	"callee", "intrin", "var_callee_type", "CConv", "TailCallKind", "operandSegmentSizes", "op_bundle_sizes", "op_bundle_tags", "arg_attrs", "res_attrs",
}

func printCallEnd(p *asmprinter.Printer, op *ir.Operation, args ir.Range, bundled []ir.Range) {
	if t := op.Attr("var_callee_type"); t != nil {
		p.Text(" vararg(")
		p.Attribute(t)
		p.Text(")")
	}
	if printBundles(p, op, bundled); op.Attr("fastmathFlags") == fastMathFlags.Attr(0) {
		p.AttrDict(op, inCallSyntax...)
	} else {
		p.AttrDict(op, inCallSyntax[1:]...)
	}
	if p.Text(" : "); args.Len() < op.OperandGroup(0).Len() {
		p.Type(op.Operand(0).Type())
		p.Text(", ")
	}
	if op.Attr("arg_attrs") == nil && op.Attr("res_attrs") == nil {
		p.FunctionalType(args, op.ResultRange())
		return
	}
	if dialect.PrintSignature(p, op, types.Function(args.Types(), op.ResultRange().Types()), false); op.NumResults() == 0 {
		p.Text(" -> ()")
	}
}

func parseCall(p *parser.Parser, s *ir.OperationState) {
	s.SetAttr("CConv", cconvs.Attr(acceptCase(p, &cconvs)))
	s.SetAttr("TailCallKind", tailCallKinds.Attr(acceptCase(p, &tailCallKinds)))
	operands, indirect := parseCallee(p, s)
	values, bundled := parseCallEnd(p, s, operands, indirect)
	s.AddOperandGroup(values...)
	s.AddOperandGroup(bundled...)
}

func printCall(p *asmprinter.Printer, op CallOp) {
	printCase(p, &cconvs, op.CConv())
	printCase(p, &tailCallKinds, op.TailCallKind())
	printCallee(p, op.Operation)
	printCallEnd(p, op.Operation, op.CallArguments(), op.OpBundleOperandsLists())
}

func parseInvoke(p *parser.Parser, s *ir.OperationState) {
	s.SetAttr("CConv", cconvs.Attr(acceptCase(p, &cconvs)))
	operands, indirect := parseCallee(p, s)
	p.Expect("to")
	normal := parseTarget(p, s)
	p.Expect("unwind")
	unwind := parseTarget(p, s)
	values, bundled := parseCallEnd(p, s, operands, indirect)
	for _, group := range [][]*ir.Value{values, normal, unwind, bundled} {
		s.AddOperandGroup(group...)
	}
}

func printInvoke(p *asmprinter.Printer, op InvokeOp) {
	printCase(p, &cconvs, op.CConv())
	printCallee(p, op.Operation)
	p.Text(" to ")
	printTarget(p, op.Successor(0), op.OperandGroup(1))
	p.Text(" unwind ")
	printTarget(p, op.Successor(1), op.OperandGroup(2))
	printCallEnd(p, op.Operation, op.CallArguments(), op.OpBundleOperandsLists())
}

func parseCallIntrinsic(p *parser.Parser, s *ir.OperationState) {
	s.SetAttr("intrin", attrs.String(p.Quoted()))
	values, bundled := parseCallEnd(p, s, p.OperandsIn("()"), false)
	s.AddOperandGroup(values...)
	s.AddOperandGroup(bundled...)
}

func printCallIntrinsic(p *asmprinter.Printer, op CallIntrinsicOp) {
	p.Text(" ")
	p.Quoted(op.Intrin())
	p.Text("(")
	p.Values(op.OperandGroup(0))
	p.Text(")")
	printCallEnd(p, op.Operation, op.OperandGroup(0), op.OpBundleOperandsLists())
}

func parseAssume(p *parser.Parser, s *ir.OperationState) {
	cond, bundled := p.Operand(), parseBundles(p, s)
	p.Expect(":")
	s.AddOperandGroup(p.Resolve(cond, p.Type()))
	s.AddOperandGroup(bundled...)
	p.AttrDict(s)
}

func printAssume(p *asmprinter.Printer, op AssumeOp) {
	p.Text(" ")
	p.Value(op.Cond())
	printBundles(p, op.Operation, op.OpBundleOperandsLists())
	p.Text(" : i1")
	p.AttrDict(op.Operation, "op_bundle_sizes", "op_bundle_tags")
}
