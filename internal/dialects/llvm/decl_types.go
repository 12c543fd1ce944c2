package llvm

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// VoidType is !llvm.void: the result of a function that returns nothing.
type VoidType struct{ types.Interned[struct{}] }

var voidType = dialect.TypeDef[VoidType, struct{}]{Name: "llvm.void", Summary: "The result of a function that returns nothing"}

// TokenType is !llvm.token: a value whose origin must stay visible.
type TokenType struct{ types.Interned[struct{}] }

var tokenType = dialect.TypeDef[TokenType, struct{}]{Name: "llvm.token", Summary: "A value whose origin must stay visible"}

// LabelType is !llvm.label: a place in code.
type LabelType struct{ types.Interned[struct{}] }

var labelType = dialect.TypeDef[LabelType, struct{}]{Name: "llvm.label", Summary: "A place in code"}

// MetadataType is !llvm.metadata: embedded metadata.
type MetadataType struct{ types.Interned[struct{}] }

var metadataType = dialect.TypeDef[MetadataType, struct{}]{Name: "llvm.metadata", Summary: "Embedded metadata"}

// PPCFP128Type is !llvm.ppc_fp128: a float made of two doubles.
type PPCFP128Type struct{ types.Interned[struct{}] }

var ppcFP128Type = dialect.TypeDef[PPCFP128Type, struct{}]{Name: "llvm.ppc_fp128", Summary: "A float made of two doubles"}

// X86AMXType is !llvm.x86_amx: a tile register of x86.
type X86AMXType struct{ types.Interned[struct{}] }

var x86AMXType = dialect.TypeDef[X86AMXType, struct{}]{Name: "llvm.x86_amx", Summary: "A tile register of x86"}

// PointerType is a pointer, as in !llvm.ptr or !llvm.ptr<3>.
type PointerType struct{ types.Interned[PointerParams] }

// PointerParams are the parameters of [PointerType].
type PointerParams struct{ AddressSpace uint32 }

var pointerType = dialect.TypeDef[PointerType, PointerParams]{
	Name:    "llvm.ptr",
	Summary: "A pointer into an address space",
	Parse: func(p *parser.Parser) (ptr PointerParams) {
		if p.Accept("<") {
			ptr.AddressSpace = parseUint32(p)
			p.Expect(">")
		}
		return ptr
	},
	Print: func(p *types.Printer, ptr PointerParams) {
		if ptr.AddressSpace != 0 {
			p.Text("<")
			p.Int(int64(ptr.AddressSpace))
			p.Text(">")
		}
	},
}

// ArrayType is an array, as in !llvm.array<4 x i8>.
type ArrayType struct{ types.Interned[ArrayParams] }

// ArrayParams are the parameters of [ArrayType].
type ArrayParams struct {
	Len  uint64
	Elem types.Type
}

var arrayType = dialect.TypeDef[ArrayType, ArrayParams]{
	Name:    "llvm.array",
	Summary: "A fixed number of elements, one after another in memory",
	Verify:  func(a ArrayParams) error { return checkElem(a.Elem) },
	Parse: func(p *parser.Parser) (a ArrayParams) {
		p.Expect("<")
		a.Len = p.Uint()
		p.Expect("x")
		a.Elem = parseNestedType(p)
		p.Expect(">")
		return a
	},
	Print: func(p *types.Printer, a ArrayParams) {
		p.Text(fmt.Sprintf("<%d x ", a.Len))
		printNestedType(p, a.Elem)
		p.Text(">")
	},
}

// FunctionType is a signature, as in !llvm.func<i32 (ptr, ...)>.
type FunctionType struct{ types.Interned[FunctionParams] }

// FunctionParams are the parameters of [FunctionType].
type FunctionParams struct {
	Result   types.Type
	Inputs   types.List[types.Type]
	Variadic bool
}

var functionType = dialect.TypeDef[FunctionType, FunctionParams]{
	Name:    "llvm.func",
	Summary: "A signature with one result, which may be void",
	Verify: func(f FunctionParams) error {
		switch f.Result.(type) {
		case FunctionType, LabelType, MetadataType:
			return fmt.Errorf("a function cannot return %v", f.Result)
		}
		for t := range f.Inputs.Values() {
			switch t.(type) {
			case nil, FunctionType, VoidType:
				return fmt.Errorf("a function cannot take %v", t)
			}
		}
		return nil
	},
	Parse: func(p *parser.Parser) (f FunctionParams) {
		p.Expect("<")
		f.Result = parseNestedType(p)
		var inputs []types.Type
		p.List("()", func() {
			if f.Variadic {
				p.Errorf("expected no input after '...'")
			}
			if f.Variadic = p.Accept("..."); !f.Variadic {
				inputs = append(inputs, parseNestedType(p))
			}
		})
		f.Inputs = types.ListOf(inputs...)
		p.Expect(">")
		return f
	},
	Print: func(p *types.Printer, f FunctionParams) {
		p.Text("<")
		printNestedType(p, f.Result)
		p.Text(" (")
		if printNestedTypes(p, f.Inputs); f.Variadic {
			p.Comma(f.Inputs.Len())
			p.Text("...")
		}
		p.Text(")>")
	},
}

// TargetType is a type that only one target understands, as in !llvm.target<"name", i32, 1>.
type TargetType struct{ types.Interned[TargetParams] }

// TargetParams are the parameters of [TargetType].
type TargetParams struct {
	Name  string
	Types types.List[types.Type]
	Ints  types.List[uint32]
}

var targetType = dialect.TypeDef[TargetType, TargetParams]{
	Name:    "llvm.target",
	Summary: "A type that only one target understands",
	Verify: func(t TargetParams) error {
		if slices.Contains(t.Types.Slice(), nil) {
			return errors.New("expected a type for each parameter, found nil")
		}
		return nil
	},
	Parse: func(p *parser.Parser) TargetParams {
		p.Expect("<")
		name := p.Quoted()
		var list []types.Type
		var ints []uint32
		for p.Accept(",") {
			if len(ints) > 0 || p.PeekInt() {
				ints = append(ints, parseUint32(p))
			} else {
				list = append(list, parseNestedType(p))
			}
		}
		p.Expect(">")
		return TargetParams{name, types.ListOf(list...), types.ListOf(ints...)}
	},
	Print: func(p *types.Printer, t TargetParams) {
		p.Text("<")
		p.Quoted(t.Name)
		for param := range t.Types.Values() {
			p.Text(", ")
			p.Type(param)
		}
		for n := range t.Ints.Values() {
			p.Text(", ")
			p.Int(int64(n))
		}
		p.Text(">")
	},
}

func checkElem(t types.Type) error {
	switch t.(type) {
	case nil, FunctionType, LabelType, MetadataType, TokenType, VoidType:
		return fmt.Errorf("an array or a struct cannot hold %v", t)
	}
	return nil
}

// parseUint32 also takes a negative number, for its bits.
func parseUint32(p *parser.Parser) uint32 {
	pos, n := p.Pos(), p.Int()
	if n < math.MinInt32 || n > math.MaxUint32 {
		p.ErrorAt(pos, "expected an integer of 32 bits, found %d", n)
	}
	return uint32(n)
}

// parseNestedType reads any type, or one of this dialect without its "!llvm.".
func parseNestedType(p *parser.Parser) types.Type {
	if p.PeekType() || p.PeekKeyword() == "" {
		return p.Type()
	}
	syntax := ir.DialectExtension[*parser.DialectSyntax](p.Context().Dialect("llvm"))
	return syntax.ParseType(p, p.Keyword())
}

func printNestedType(p *types.Printer, t types.Type) {
	if n, ok := t.(types.DialectNode); ok && !types.Is[PPCFP128Type](t) {
		if mnemonic, ok := strings.CutPrefix(n.FullName(), "llvm."); ok {
			p.Text(mnemonic)
			n.PrintBody(p)
			return
		}
	}
	p.Type(t)
}

func printNestedTypes(p *types.Printer, list types.List[types.Type]) {
	for i := range list.Len() {
		p.Comma(i)
		printNestedType(p, list.At(i))
	}
}
