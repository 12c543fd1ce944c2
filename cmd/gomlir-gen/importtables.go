package main

// typeConstraints has the TableGen constraints that package dialect matches exactly.
var typeConstraints = map[string]string{
	"AnyComplex":                "AnyComplex",
	"AnyFloat":                  "AnyFloat",
	"AnyInteger":                "AnyInteger",
	"AnyMemRef":                 "AnyRankedMemRef",
	"AnyRankedOrUnrankedMemRef": "AnyMemRef",
	"AnyRankedTensor":           "AnyRankedTensor",
	"AnyShaped":                 "AnyShaped",
	"AnySignlessInteger":        "AnySignless",
	"AnySignlessIntegerOrIndex": "SignlessOrIndex",
	"AnyTensor":                 "AnyTensor",
	"AnyType":                   "AnyType",
	"AnyUnrankedMemRef":         "AnyUnrankedMemRef",
	"AnyVectorOfAnyRank":        "AnyVector",
	"FunctionType":              "AnyFunction",
	"I1":                        "I1",
	"I32":                       "I32",
	"I64":                       "I64",
	"Index":                     "Index",
}

// attrKinds does the same for attributes.
var attrKinds = map[string]string{
	"AffineMapAttr":      "AffineMapAttr",
	"AnyAttr":            "AnyAttr",
	"ArrayAttr":          "ArrayAttr",
	"BoolAttr":           "BoolAttr",
	"DenseBoolArrayAttr": "DenseBoolArray",
	"DenseI32ArrayAttr":  "DenseI32Array",
	"DenseI64ArrayAttr":  "DenseI64Array",
	"DictionaryAttr":     "DictionaryAttr",
	"ElementsAttr":       "ElementsAttr",
	"F32Attr":            "F32Attr",
	"F64Attr":            "F64Attr",
	"FlatSymbolRefAttr":  "FlatSymbolRefAttr",
	"I32Attr":            "I32Attr",
	"I64Attr":            "I64Attr",
	"IndexAttr":          "IndexAttr",
	"IntegerSetAttr":     "IntegerSetAttr",
	"StrAttr":            "StringAttr",
	"SymbolNameAttr":     "SymbolNameAttr",
	"SymbolRefAttr":      "SymbolRefAttr",
	"TypeAttr":           "TypeAttr",
	"TypedAttrInterface": "TypedAttr",
	"UnitAttr":           "UnitAttr",
}

// plainTraits does the same for traits without parameters.
var plainTraits = map[string]string{
	"AffineScope":                      "dialect.AffineScope",
	"AlwaysSpeculatableImplTrait":      "dialect.AlwaysSpeculatable",
	"AttrSizedOperandSegments":         "dialect.OperandSegments",
	"AttrSizedResultSegments":          "dialect.ResultSegments",
	"AutomaticAllocationScope":         "dialect.AutomaticAllocationScope",
	"Commutative":                      "ir.Commutative",
	"ConstantLike":                     "dialect.ConstantLike",
	"Elementwise":                      "dialect.Elementwise",
	"Idempotent":                       "dialect.Idempotent",
	"Involution":                       "dialect.Involution",
	"IsolatedFromAbove":                "ir.IsolatedFromAbove",
	"NoMemoryEffect":                   "dialect.NoMemoryEffect",
	"NoRegionArguments":                "dialect.NoRegionArguments",
	"NoTerminator":                     "ir.NoTerminator",
	"RecursiveMemoryEffects":           "dialect.RecursiveMemoryEffects",
	"RecursivelySpeculatableImplTrait": "dialect.RecursivelySpeculatable",
	"SameOperandsAndResultElementType": "dialect.SameOperandsAndResultElementType",
	"SameOperandsAndResultShape":       "dialect.SameOperandsAndResultShape",
	"SameOperandsAndResultType":        "dialect.SameOperandsAndResultType",
	"SameTypeOperands":                 "dialect.SameTypeOperands",
	"SameVariadicOperandSize":          "dialect.EqualOperandGroups",
	"SameVariadicResultSize":           "dialect.EqualResultGroups",
	"SingleBlock":                      "dialect.SingleBlock",
	"SymbolTable":                      "ir.SymbolScope",
	"Terminator":                       "ir.Terminator",
}

// regionKinds goes by summary, as a variadic region keeps nothing else of its base.
var regionKinds = map[string]string{
	"any region":                    "AnyRegion",
	"region with 1 blocks":          "OneBlock",
	"region with at most 1 blocks":  "AtMostOneBlock",
	"region with at least 1 blocks": "NonEmptyRegion",
}

// handwritten has the fields by which an op says that it comes with C++.
var handwritten = []struct{ field, what string }{
	{"hasCustomAssemblyFormat", "its syntax (dialect.Syntax)"},
	{"hasVerifier", "its verifier (dialect.Verify)"},
	{"hasRegionVerifier", "its region verifier (dialect.VerifyRegions)"},
	{"hasFolder", "its folder"},
	{"hasCanonicalizer", "its canonicalization patterns"},
	{"hasCanonicalizeMethod", "its canonicalization pattern"},
	{"extraClassDeclaration", "the methods in its extraClassDeclaration"},
}
