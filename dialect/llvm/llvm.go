// Package llvm is the llvm dialect: LLVM's types, instructions, functions and
// globals, its debug info, and the intrinsics that serve every target.
//
// The builder of an intrinsic has no prefix: [Sqrt] builds llvm.intr.sqrt.
package llvm

import (
	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
)

//go:generate go tool gomlir-gen

// Dialect is the llvm dialect.
var Dialect = &dialect.Dialect{Name: "llvm", Defs: defs, Hooks: dialect.Hooks{
	quotedCase("IntPredicate", &intPredicates),
	quotedCase("FloatPredicate", &floatPredicates),
	dialect.Directive("Overflow", parseOverflow, printOverflow),
	dialect.Directive("GEPFlags", parseGEPFlags, printGEPFlags),
	dialect.Directive("GEPIndices", parseGEPIndices, printGEPIndices),
	dialect.Directive("PartType", parsePartType, func(*asmprinter.Printer, *ir.Operation, []*dialect.Slot) {}),
	dialect.Directive("Linking", parseLinking, printLinking),
	dialect.Syntax(parseAlloca, printAlloca),
	dialect.Syntax(parseSwitch, printSwitch),
	dialect.Syntax(parseIndirectBr, printIndirectBr),
	dialect.Syntax(parseLandingPad, printLandingPad),
	dialect.Syntax(parseCall, printCall),
	dialect.Syntax(parseInvoke, printInvoke),
	dialect.Syntax(parseCallIntrinsic, printCallIntrinsic),
	dialect.Syntax(parseAssume, printAssume),
	dialect.Syntax(parseFunc, printFunc),
	dialect.Syntax(parseGlobal, printGlobal),
	dialect.Syntax(parseAlias, printAlias),

	dialect.Verify(verifyBitcast),
	dialect.Verify(verifyInsertValue),
	dialect.Verify(verifyShuffle),
	dialect.Verify(verifyGEP),
	dialect.Verify(verifyLoad),
	dialect.Verify(verifyStore),
	dialect.Verify(verifyRMW),
	dialect.Verify(verifyCmpXchg),
	dialect.Verify(verifyFence),
	dialect.Verify(verifySwitch),
	dialect.Verify(verifyIndirectBr),
	dialect.Verify(verifyInvoke),
	dialect.Verify(verifyLandingPad),
	dialect.Verify(verifyReturn),
	dialect.Verify(verifyConstant),
	dialect.Verify(verifyFunc),
	dialect.Verify(verifyGlobal),
	dialect.VerifyRegions(verifyComdat),
	dialect.VerifyRegions(verifyInitializer),
	dialect.VerifyRegions(verifyAlias),
	dialect.VerifySymbolUses(verifyAddressOf),
	dialect.VerifySymbolUses(verifyCall),
	dialect.Verify(verifyExtension).For("llvm.sext", "llvm.zext"),
	dialect.Verify(verifyWeights).For("llvm.cond_br", "llvm.switch", "llvm.invoke"),
	dialect.Verify(verifyBundles).For("llvm.call", "llvm.invoke", "llvm.call_intrinsic", "llvm.intr.assume"),
	dialect.Verify(verifyCallee).For("llvm.call", "llvm.invoke"),
	dialect.Verify(verifyTopLevel).For("llvm.mlir.global", "llvm.mlir.alias", "llvm.mlir.ifunc", "llvm.linker_options", "llvm.module_flags"),
	dialect.VerifySymbolUses(verifyComdatUse).For("llvm.func", "llvm.mlir.global"),
	dialect.VerifySymbolUses(verifyStructors).For("llvm.mlir.global_ctors", "llvm.mlir.global_dtors"),

	dialect.Materialize(buildConstant),
	constantOf("llvm.mlir.undef", undef.Must(UndefParams{})),
	constantOf("llvm.mlir.poison", poison.Must(PoisonParams{})),
	constantOf("llvm.mlir.zero", zero.Must(ZeroParams{})),
	dialect.Implements[dialect.Constant](DSOLocalEquivalentOp{}),
	dialect.Fold(foldOr),
	dialect.Fold(foldShl),
	dialect.Fold(foldZExt),
	dialect.Fold(foldICmp),
	dialect.Fold(foldCast).For("llvm.bitcast", "llvm.addrspacecast"),
	dialect.Fold(foldGEP),
	dialect.Fold(foldExtractValue),
	dialect.Fold(foldShuffle),
	dialect.Inlining(inliner),

	dialect.Bytecode(encoding),
	dialect.Infer(inferExtractValue),
	dialect.Infer(inferShuffle),
	dialect.Implements[dialect.Callable](FuncOp{}),
	dialect.Implements[dialect.Call](CallOp{}, InvokeOp{}),
	dialect.Implements[dialect.MemoryEffects](LoadOp{}, StoreOp{}, InlineAsmOp{}),
	dialect.Implements[dialect.ViewLike](GEPOp{}, AddrSpaceCastOp{}),
	dialect.Implements[dialect.Speculation](SDivOp{}, UDivOp{}),
	branches("llvm.br", 0, 1, ""),
	branches("llvm.cond_br", 1, 2, ""),
	branches("llvm.invoke", 1, 2, ""),
	branches("llvm.switch", 1, 1, "case_operand_segments"),
	branches("llvm.indirectbr", 1, 0, "indbr_operand_segments"),
}}
