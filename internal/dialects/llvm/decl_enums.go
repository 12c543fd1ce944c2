package llvm

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/types"
)

// AsmDialect is the syntax of inline assembly.
type AsmDialect uint8

// The values of [AsmDialect].
const (
	AsmATT AsmDialect = iota
	AsmIntel
)

var asmDialects = dialect.EnumDef[AsmDialect]{
	Name: "llvm.asm_dialect", Summary: "The syntax of inline assembly", Storage: types.I64,
	Cases: map[AsmDialect]string{
		AsmATT: "att", AsmIntel: "intel",
	},
}

// AtomicBinOp is what an atomicrmw computes.
type AtomicBinOp uint8

// The values of [AtomicBinOp].
const (
	AtomicXchg AtomicBinOp = iota
	AtomicAdd
	AtomicSub
	AtomicAnd
	AtomicNand
	AtomicOr
	AtomicXor
	AtomicMax
	AtomicMin
	AtomicUMax
	AtomicUMin
	AtomicFAdd
	AtomicFSub
	AtomicFMax
	AtomicFMin
	AtomicUIncWrap
	AtomicUDecWrap
	AtomicUSubCond
	AtomicUSubSat
	AtomicFMaximum
	AtomicFMinimum
)

var atomicBinOps = dialect.EnumDef[AtomicBinOp]{
	Name: "llvm.atomic_bin_op", Summary: "What an atomicrmw computes", Storage: types.I64,
	Cases: map[AtomicBinOp]string{
		AtomicXchg: "xchg", AtomicAdd: "add", AtomicSub: "sub", AtomicAnd: "_and", AtomicNand: "nand", AtomicOr: "_or",
		AtomicXor: "_xor", AtomicMax: "max", AtomicMin: "min", AtomicUMax: "umax", AtomicUMin: "umin", AtomicFAdd: "fadd",
		AtomicFSub: "fsub", AtomicFMax: "fmax", AtomicFMin: "fmin", AtomicUIncWrap: "uinc_wrap", AtomicUDecWrap: "udec_wrap",
		AtomicUSubCond: "usub_cond", AtomicUSubSat: "usub_sat", AtomicFMaximum: "fmaximum", AtomicFMinimum: "fminimum",
	},
}

// Ordering is how an atomic access is ordered among others.
type Ordering uint8

// The values of [Ordering].
const (
	OrderingNotAtomic Ordering = 0
	OrderingUnordered Ordering = 1
	OrderingMonotonic Ordering = 2
	OrderingAcquire   Ordering = 4
	OrderingRelease   Ordering = 5
	OrderingAcqRel    Ordering = 6
	OrderingSeqCst    Ordering = 7
)

var orderings = dialect.EnumDef[Ordering]{
	Name: "llvm.ordering", Summary: "How an atomic access is ordered among others", Storage: types.I64,
	Cases: map[Ordering]string{
		OrderingNotAtomic: "not_atomic", OrderingUnordered: "unordered", OrderingMonotonic: "monotonic",
		OrderingAcquire: "acquire", OrderingRelease: "release", OrderingAcqRel: "acq_rel", OrderingSeqCst: "seq_cst",
	},
}

// CConv is a calling convention. The values are LLVM's numbers, and the common ones have constants.
type CConv uint8

// The values of [CConv].
const (
	CConvC            CConv = 0
	CConvFast         CConv = 8
	CConvCold         CConv = 9
	CConvPreserveMost CConv = 14
	CConvPreserveAll  CConv = 15
	CConvTail         CConv = 18
)

var cconvs = dialect.EnumDef[CConv]{
	Name: "llvm.cconv", Summary: "A calling convention",
	Cases: map[CConv]string{
		CConvC: "ccc", CConvFast: "fastcc", CConvCold: "coldcc", 10: "cc_10", 11: "cc_11", 13: "anyregcc",
		CConvPreserveMost: "preserve_mostcc", CConvPreserveAll: "preserve_allcc", 16: "swiftcc", 17: "cxx_fast_tlscc",
		CConvTail: "tailcc", 19: "cfguard_checkcc", 20: "swifttailcc", 64: "x86_stdcallcc", 65: "x86_fastcallcc",
		66: "arm_apcscc", 67: "arm_aapcscc", 68: "arm_aapcs_vfpcc", 69: "msp430_intrcc", 70: "x86_thiscallcc",
		71: "ptx_kernelcc", 72: "ptx_devicecc", 75: "spir_funccc", 76: "spir_kernelcc", 77: "intel_ocl_bicc",
		78: "x86_64_sysvcc", 79: "win64cc", 80: "x86_vectorcallcc", 81: "hhvmcc", 82: "hhvm_ccc", 83: "x86_intrcc",
		84: "avr_intrcc", 86: "avr_builtincc", 87: "amdgpu_vscc", 88: "amdgpu_gscc", 90: "amdgpu_cscc", 91: "amdgpu_kernelcc",
		92: "x86_regcallcc", 93: "amdgpu_hscc", 94: "msp430_builtincc", 95: "amdgpu_lscc", 96: "amdgpu_escc",
		97: "aarch64_vectorcallcc", 98: "aarch64_sve_vectorcallcc", 99: "wasm_emscripten_invokecc", 100: "amdgpu_gfxcc",
		101: "m68k_intrcc",
	},
}

// ComdatKind is how the linker chooses among sections of one name.
type ComdatKind uint8

// The values of [ComdatKind].
const (
	ComdatAny ComdatKind = iota
	ComdatExactMatch
	ComdatLargest
	ComdatNoDeduplicate
	ComdatSameSize
)

var comdatKinds = dialect.EnumDef[ComdatKind]{
	Name: "llvm.comdat_kind", Summary: "How the linker chooses among sections of one name", Storage: types.I64,
	Cases: map[ComdatKind]string{
		ComdatAny: "any", ComdatExactMatch: "exactmatch", ComdatLargest: "largest", ComdatNoDeduplicate: "nodeduplicate",
		ComdatSameSize: "samesize",
	},
}

// IntPredicate is the relation that an icmp tests.
type IntPredicate uint8

// The values of [IntPredicate].
const (
	IntEQ IntPredicate = iota
	IntNE
	IntSLT
	IntSLE
	IntSGT
	IntSGE
	IntULT
	IntULE
	IntUGT
	IntUGE
)

var intPredicates = dialect.EnumDef[IntPredicate]{
	Name: "llvm.icmp_predicate", Summary: "The relation that an icmp tests", Storage: types.I64,
	Cases: map[IntPredicate]string{
		IntEQ: "eq", IntNE: "ne", IntSLT: "slt", IntSLE: "sle", IntSGT: "sgt", IntSGE: "sge", IntULT: "ult", IntULE: "ule",
		IntUGT: "ugt", IntUGE: "uge",
	},
}

// FloatPredicate is the relation that an fcmp tests.
type FloatPredicate uint8

// The values of [FloatPredicate].
const (
	FloatFalse FloatPredicate = iota
	FloatOEQ
	FloatOGT
	FloatOGE
	FloatOLT
	FloatOLE
	FloatONE
	FloatORD
	FloatUEQ
	FloatUGT
	FloatUGE
	FloatULT
	FloatULE
	FloatUNE
	FloatUNO
	FloatTrue
)

var floatPredicates = dialect.EnumDef[FloatPredicate]{
	Name: "llvm.fcmp_predicate", Summary: "The relation that an fcmp tests", Storage: types.I64,
	Cases: map[FloatPredicate]string{
		FloatFalse: "_false", FloatOEQ: "oeq", FloatOGT: "ogt", FloatOGE: "oge", FloatOLT: "olt", FloatOLE: "ole",
		FloatONE: "one", FloatORD: "ord", FloatUEQ: "ueq", FloatUGT: "ugt", FloatUGE: "uge", FloatULT: "ult", FloatULE: "ule",
		FloatUNE: "une", FloatUNO: "uno", FloatTrue: "_true",
	},
}

// FPExceptions is how far float exceptions must be kept.
type FPExceptions uint8

// The values of [FPExceptions].
const (
	FPIgnore FPExceptions = iota
	FPMayTrap
	FPStrict
)

var fpExceptions = dialect.EnumDef[FPExceptions]{
	Name: "llvm.fp_exceptions", Summary: "How far float exceptions must be kept", Storage: types.I64,
	Cases: map[FPExceptions]string{
		FPIgnore: "ignore", FPMayTrap: "maytrap", FPStrict: "strict",
	},
}

// RoundingMode is the direction in which a float is rounded.
type RoundingMode uint8

// The values of [RoundingMode].
const (
	RoundTowardZero    RoundingMode = 0
	RoundToNearest     RoundingMode = 1
	RoundUpward        RoundingMode = 2
	RoundDownward      RoundingMode = 3
	RoundToNearestAway RoundingMode = 4
	RoundDynamic       RoundingMode = 7
)

var roundingModes = dialect.EnumDef[RoundingMode]{
	Name: "llvm.rounding_mode", Summary: "The direction in which a float is rounded", Storage: types.I64,
	Cases: map[RoundingMode]string{
		RoundTowardZero: "towardzero", RoundToNearest: "tonearest", RoundUpward: "upward", RoundDownward: "downward",
		RoundToNearestAway: "tonearestaway", RoundDynamic: "dynamic",
	},
}

// FastMathFlags is a set of liberties that a float op may take.
type FastMathFlags uint8

// The values of [FastMathFlags].
const (
	NoNaNs          FastMathFlags = 1
	NoInfs          FastMathFlags = 2
	NoSignedZeros   FastMathFlags = 4
	AllowReciprocal FastMathFlags = 8
	Contract        FastMathFlags = 16
	ApproxFunctions FastMathFlags = 32
	Reassoc         FastMathFlags = 64
	Fast            FastMathFlags = 127
)

var fastMathFlags = dialect.EnumDef[FastMathFlags]{
	Name: "llvm.fastmath", Summary: "A set of liberties that a float op may take", Separator: ", ",
	Cases: map[FastMathFlags]string{
		0: "none", NoNaNs: "nnan", NoInfs: "ninf", NoSignedZeros: "nsz", AllowReciprocal: "arcp", Contract: "contract", ApproxFunctions: "afn", Reassoc: "reassoc",
		Fast: "fast",
	},
}

// OverflowFlags is a set of promises that an integer op does not wrap.
type OverflowFlags uint8

// The values of [OverflowFlags].
const (
	NSW OverflowFlags = 1
	NUW OverflowFlags = 2
)

var overflowFlags = dialect.EnumDef[OverflowFlags]{
	Name: "llvm.overflow", Summary: "A set of promises that an integer op does not wrap", Separator: ", ",
	Cases: map[OverflowFlags]string{
		0: "none", NSW: "nsw", NUW: "nuw",
	},
}

// GEPFlags is a set of promises about an address computation.
type GEPFlags uint8

// The values of [GEPFlags].
const (
	GEPNUSW     GEPFlags = 2
	GEPInBounds GEPFlags = 3
	GEPNUW      GEPFlags = 4
)

var gepFlags = dialect.EnumDef[GEPFlags]{
	Name: "llvm.gep_flags", Summary: "A set of promises about an address computation", Storage: types.I32, Separator: "|",
	Cases: map[GEPFlags]string{
		0: "none", 1: "inbounds_flag", GEPNUSW: "nusw", GEPInBounds: "inbounds", GEPNUW: "nuw",
	},
}

// FramePointer is where a function keeps a frame pointer.
type FramePointer uint8

// The values of [FramePointer].
const (
	FramePointerNone FramePointer = iota
	FramePointerNonLeaf
	FramePointerAll
	FramePointerReserved
	FramePointerNonLeafNoReserve
)

var framePointers = dialect.EnumDef[FramePointer]{
	Name: "llvm.framePointerKind", Summary: "Where a function keeps a frame pointer",
	Cases: map[FramePointer]string{
		FramePointerNone: "none", FramePointerNonLeaf: "non-leaf", FramePointerAll: "all", FramePointerReserved: "reserved",
		FramePointerNonLeafNoReserve: "non-leaf-no-reserve",
	},
}

// Linkage is how the linker treats a symbol.
type Linkage uint8

// The values of [Linkage].
const (
	LinkageExternal Linkage = iota
	LinkageAvailableExternally
	LinkageLinkonce
	LinkageLinkonceODR
	LinkageWeak
	LinkageWeakODR
	LinkageAppending
	LinkageInternal
	LinkagePrivate
	LinkageExternWeak
	LinkageCommon
)

var linkages = dialect.EnumDef[Linkage]{
	Name: "llvm.linkage", Summary: "How the linker treats a symbol",
	Cases: map[Linkage]string{
		LinkageExternal: "external", LinkageAvailableExternally: "available_externally", LinkageLinkonce: "linkonce",
		LinkageLinkonceODR: "linkonce_odr", LinkageWeak: "weak", LinkageWeakODR: "weak_odr", LinkageAppending: "appending",
		LinkageInternal: "internal", LinkagePrivate: "private", LinkageExternWeak: "extern_weak", LinkageCommon: "common",
	},
}

// TailCallKind is whether a call may reuse its caller's frame.
type TailCallKind uint8

// The values of [TailCallKind].
const (
	TailCallNone TailCallKind = iota
	TailCallMay
	TailCallMust
	TailCallNever
)

var tailCallKinds = dialect.EnumDef[TailCallKind]{
	Name: "llvm.tailcallkind", Summary: "Whether a call may reuse its caller's frame",
	Cases: map[TailCallKind]string{
		TailCallNone: "none", TailCallMay: "tail", TailCallMust: "musttail", TailCallNever: "notail",
	},
}

// UnwindTable is the kind of unwind table that a function needs.
type UnwindTable uint8

// The values of [UnwindTable].
const (
	UnwindTableNone UnwindTable = iota
	UnwindTableSync
	UnwindTableAsync
)

var unwindTables = dialect.EnumDef[UnwindTable]{
	Name: "llvm.uwtableKind", Summary: "The kind of unwind table that a function needs",
	Cases: map[UnwindTable]string{
		UnwindTableNone: "none", UnwindTableSync: "sync", UnwindTableAsync: "async",
	},
}

// UnnamedAddr is where the address of a symbol does not matter.
type UnnamedAddr uint8

// The values of [UnnamedAddr].
const (
	UnnamedAddrNone UnnamedAddr = iota
	UnnamedAddrLocal
	UnnamedAddrGlobal
)

var unnamedAddrs = dialect.EnumDef[UnnamedAddr]{
	Name: "llvm.unnamed_addr", Summary: "Where the address of a symbol does not matter", Storage: types.I64,
	Cases: map[UnnamedAddr]string{
		UnnamedAddrNone: "", UnnamedAddrLocal: "local_unnamed_addr", UnnamedAddrGlobal: "unnamed_addr",
	},
}

// Visibility is how a symbol is seen from other shared objects.
type Visibility uint8

// The values of [Visibility].
const (
	VisibilityDefault Visibility = iota
	VisibilityHidden
	VisibilityProtected
)

var visibilities = dialect.EnumDef[Visibility]{
	Name: "llvm.visibility", Summary: "How a symbol is seen from other shared objects", Storage: types.I64,
	Cases: map[Visibility]string{
		VisibilityDefault: "", VisibilityHidden: "hidden", VisibilityProtected: "protected",
	},
}

// ModRef is what a function may do to some memory.
type ModRef uint8

// The values of [ModRef].
const (
	ModRefNone ModRef = iota
	ModRefRead
	ModRefWrite
	ModRefReadWrite
)

var modRefs = dialect.EnumDef[ModRef]{
	Name: "llvm.mod_ref", Summary: "What a function may do to some memory", Storage: types.I64,
	Cases: map[ModRef]string{
		ModRefNone: "none", ModRefRead: "read", ModRefWrite: "write", ModRefReadWrite: "readwrite",
	},
}

// FlagBehavior is how a module flag merges when modules are linked.
type FlagBehavior uint8

// The values of [FlagBehavior].
const (
	FlagError        FlagBehavior = 1
	FlagWarning      FlagBehavior = 2
	FlagRequire      FlagBehavior = 3
	FlagOverride     FlagBehavior = 4
	FlagAppend       FlagBehavior = 5
	FlagAppendUnique FlagBehavior = 6
	FlagMax          FlagBehavior = 7
	FlagMin          FlagBehavior = 8
)

var flagBehaviors = dialect.EnumDef[FlagBehavior]{
	Name: "llvm.flag_behavior", Summary: "How a module flag merges when modules are linked", Storage: types.I64,
	Cases: map[FlagBehavior]string{
		FlagError: "error", FlagWarning: "warning", FlagRequire: "require", FlagOverride: "override", FlagAppend: "append",
		FlagAppendUnique: "append_unique", FlagMax: "max", FlagMin: "min",
	},
}

// ProfileFormat is the origin of a profile.
type ProfileFormat uint8

// The values of [ProfileFormat].
const (
	ProfileSample ProfileFormat = iota
	ProfileInstr
	ProfileCSInstr
)

var profileFormats = dialect.EnumDef[ProfileFormat]{
	Name: "llvm.profile_format", Summary: "The origin of a profile", Storage: types.I64,
	Cases: map[ProfileFormat]string{
		ProfileSample: "SampleProfile", ProfileInstr: "InstrProf", ProfileCSInstr: "CSInstrProf",
	},
}

// EmissionKind is how much debug info a compile unit has.
type EmissionKind uint8

// The values of [EmissionKind].
const (
	EmissionNone EmissionKind = iota
	EmissionFull
	EmissionLineTablesOnly
	EmissionDebugDirectivesOnly
)

var emissionKinds = dialect.EnumDef[EmissionKind]{
	Name: "llvm.emission_kind", Summary: "How much debug info a compile unit has", Storage: types.I64,
	Cases: map[EmissionKind]string{
		EmissionNone: "None", EmissionFull: "Full", EmissionLineTablesOnly: "LineTablesOnly",
		EmissionDebugDirectivesOnly: "DebugDirectivesOnly",
	},
}

// NameTableKind is the kind of name index of a compile unit.
type NameTableKind uint8

// The values of [NameTableKind].
const (
	NameTableDefault NameTableKind = iota
	NameTableGNU
	NameTableNone
	NameTableApple
)

var nameTableKinds = dialect.EnumDef[NameTableKind]{
	Name: "llvm.name_table_kind", Summary: "The kind of name index of a compile unit", Storage: types.I64,
	Cases: map[NameTableKind]string{
		NameTableDefault: "Default", NameTableGNU: "GNU", NameTableNone: "None", NameTableApple: "Apple",
	},
}

var enumDefs = []dialect.Def{
	&asmDialects, &atomicBinOps, &orderings, &cconvs, &comdatKinds, &intPredicates, &floatPredicates, &fpExceptions,
	&roundingModes, &fastMathFlags, &overflowFlags, &gepFlags, &framePointers, &linkages, &tailCallKinds, &unwindTables,
	&unnamedAddrs, &visibilities, &modRefs, &flagBehaviors, &profileFormats, &emissionKinds, &nameTableKinds,
}
