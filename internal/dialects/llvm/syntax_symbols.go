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

func parseLinking(p *parser.Parser, args []*dialect.Slot) {
	args[0].Attr = linkages.Attr(acceptCase(p, &linkages))
	args[1].Attr = visibilities.Attr(acceptCase(p, &visibilities))
	args[2].Attr = unnamedAddrs.Attr(acceptCase(p, &unnamedAddrs))
}

func printLinking(p *asmprinter.Printer, op *ir.Operation, _ []*dialect.Slot) {
	f := IFuncOp{op}
	p.Text(linkages.Text(f.Linkage()))
	printCase(p, &visibilities, f.Visibility())
	printCase(p, &unnamedAddrs, f.UnnamedAddr())
}

func parseFlag(p *parser.Parser, s *ir.OperationState, keyword, name string) {
	if p.Accept(keyword) {
		s.SetAttr(name, attrs.Unit)
	}
}

func parseComdat(p *parser.Parser, s *ir.OperationState) {
	if p.Accept("comdat") {
		p.Expect("(")
		s.SetAttr("comdat", p.Attribute())
		p.Expect(")")
	}
}

func printComdat(p *asmprinter.Printer, op *ir.Operation) {
	if ref := op.Attr("comdat"); ref != nil {
		p.Text(" comdat(")
		p.Attribute(ref)
		p.Text(")")
	}
}

func parseFunc(p *parser.Parser, s *ir.OperationState) {
	s.SetAttr("linkage", linkages.Attr(acceptCase(p, &linkages)))
	s.SetAttr("visibility_", visibilities.Attr(acceptCase(p, &visibilities)))
	s.SetAttr("unnamed_addr", unnamedAddrs.Attr(acceptCase(p, &unnamedAddrs)))
	s.SetAttr("CConv", cconvs.Attr(acceptCase(p, &cconvs)))
	pos := p.Pos()
	s.SetAttr("sym_name", attrs.String(p.SymbolName()))
	args, written, variadic := dialect.ParseSignature(p, s)
	result := types.Type(Void())
	if n := written.NumResults(); n > 1 {
		p.ErrorAt(pos, "expected at most one result, found %d; return a struct", n)
	} else if n == 1 {
		result = written.Result(0)
	}
	inputs := slices.Collect(written.Inputs())
	for _, t := range append(inputs, result) {
		if !IsCompatible(t) {
			p.ErrorAt(pos, "expected only types that LLVM has in the signature, found %v", t)
		}
	}
	signature, err := NewFunction(result, inputs, variadic)
	p.Check(pos, err)
	s.SetAttr("function_type", attrs.Type(signature))
	parseVScaleRange(p, s)
	parseComdat(p, s)
	p.AttrDictWithKeyword(s)
	if body := s.AddRegion(); p.Peek("{") {
		p.Region(body, args...)
	}
}

func hasCompatibleSignature(op FuncOp) bool {
	signature := op.FunctionType().Params()
	for t := range signature.Inputs.Values() {
		if !IsCompatible(t) {
			return false
		}
	}
	return IsCompatible(signature.Result)
}

func printFunc(p *asmprinter.Printer, op FuncOp) {
	if !hasCompatibleSignature(op) {
		p.Generic(op.Operation)
		return
	}
	unnamed, _ := op.UnnamedAddr()
	printCase(p, &linkages, op.Linkage())
	printCase(p, &visibilities, op.Visibility())
	printCase(p, &unnamedAddrs, unnamed)
	printCase(p, &cconvs, op.CConv())
	p.Text(" ")
	p.SymbolName(op.SymName())
	dialect.PrintSignature(p, op.Operation, op.Signature(), op.FunctionType().IsVariadic())
	printVScaleRange(p, op)
	printComdat(p, op.Operation)
	p.AttrDictWithKeyword(op.Operation,
		"sym_name", "function_type", "arg_attrs", "res_attrs", "linkage", "CConv", "visibility_", "comdat", "unnamed_addr", "vscale_range")
	printBody(p, op.Region(0))
}

func printBody(p *asmprinter.Printer, r *ir.Region) {
	if !r.IsEmpty() {
		p.Text(" ")
		p.Region(r, asmprinter.RegionOptions{HideArguments: true})
	}
}

// parseGlobalHead reads the keywords that globals and aliases share.
func parseGlobalHead(p *parser.Parser, s *ir.OperationState) {
	s.SetAttr("linkage", linkages.Attr(acceptCase(p, &linkages)))
	s.SetAttr("visibility_", visibilities.Attr(acceptCase(p, &visibilities)))
	parseFlag(p, s, "thread_local", "thread_local_")
	s.SetAttr("unnamed_addr", unnamedAddrs.Attr(acceptCase(p, &unnamedAddrs)))
}

type globalLike interface {
	Linkage() Linkage
	Visibility() Visibility
	ThreadLocal() bool
	UnnamedAddr() (UnnamedAddr, bool)
}

func printGlobalHead(p *asmprinter.Printer, op globalLike) {
	p.Text(" " + linkages.Text(op.Linkage()))
	if printCase(p, &visibilities, op.Visibility()); op.ThreadLocal() {
		p.Text(" thread_local")
	}
	unnamed, _ := op.UnnamedAddr()
	printCase(p, &unnamedAddrs, unnamed)
}

func parseGlobal(p *parser.Parser, s *ir.OperationState) {
	parseGlobalHead(p, s)
	parseFlag(p, s, "constant", "constant")
	s.SetAttr("sym_name", attrs.String(p.SymbolName()))
	if p.Expect("("); !p.Peek(")") {
		s.SetAttr("value", p.Attribute())
	}
	p.Expect(")")
	parseComdat(p, s)
	p.AttrDict(s)
	initializer := s.AddRegion()
	if text, ok := s.Attr("value").(attrs.StringAttr); ok && !p.Peek(":") {
		s.SetAttr("global_type", attrs.Type(Array(uint64(len(text.Value())), types.I8)))
		return
	}
	p.Expect(":")
	if s.SetAttr("global_type", attrs.Type(p.Type())); p.Peek("{") {
		p.Region(initializer)
	}
}

func printGlobal(p *asmprinter.Printer, op GlobalOp) {
	if printGlobalHead(p, op); op.Constant() {
		p.Text(" constant")
	}
	p.Text(" ")
	p.SymbolName(op.SymName())
	value, ok := op.Value()
	if p.Text("("); ok {
		p.Attribute(value)
	}
	p.Text(")")
	printComdat(p, op.Operation)
	p.AttrDict(op.Operation, "sym_name", "global_type", "constant", "value", "linkage", "unnamed_addr", "thread_local_", "visibility_", "comdat")
	if _, isText := value.(attrs.StringAttr); !isText {
		p.Text(" : ")
		p.Type(op.GlobalType())
		printBody(p, op.Region(0))
	}
}

func parseAlias(p *parser.Parser, s *ir.OperationState) {
	parseGlobalHead(p, s)
	s.SetAttr("sym_name", attrs.String(p.SymbolName()))
	p.AttrDict(s)
	p.Expect(":")
	s.SetAttr("alias_type", attrs.Type(p.Type()))
	p.Region(s.AddRegion())
}

func printAlias(p *asmprinter.Printer, op AliasOp) {
	printGlobalHead(p, op)
	p.Text(" ")
	p.SymbolName(op.SymName())
	p.AttrDict(op.Operation, "sym_name", "alias_type", "linkage", "unnamed_addr", "thread_local_", "visibility_")
	p.Text(" : ")
	p.Type(op.AliasType())
	printBody(p, op.Region(0))
}

func parseVScaleRange(p *parser.Parser, s *ir.OperationState) {
	if p.Accept("vscale_range") {
		p.Expect("(")
		least := attrs.Int(types.I32, int64(parseUint32(p)))
		p.Expect(",")
		s.SetAttr("vscale_range", vscaleRange.Must(VScaleRangeParams{MinRange: least, MaxRange: attrs.Int(types.I32, int64(parseUint32(p)))}))
		p.Expect(")")
	}
}

func printVScaleRange(p *asmprinter.Printer, op FuncOp) {
	if r, ok := op.VscaleRange(); ok {
		p.Text(" vscale_range(" + r.Params().MinRange.Big().String() + ", " + r.Params().MaxRange.Big().String() + ")")
	}
}
