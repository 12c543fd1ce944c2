package main

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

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

// attrClasses has the kinds that allow all of a C++ class.
var attrClasses = map[string]string{
	"AffineMapAttr": "AffineMapAttr", "ArrayAttr": "ArrayAttr", "BoolAttr": "BoolAttr",
	"DenseBoolArrayAttr": "DenseBoolArray", "DenseI32ArrayAttr": "DenseI32Array", "DenseI64ArrayAttr": "DenseI64Array",
	"DictionaryAttr": "DictionaryAttr", "FlatSymbolRefAttr": "FlatSymbolRefAttr", "StringAttr": "StringAttr",
	"SymbolRefAttr": "SymbolRefAttr", "TypeAttr": "TypeAttr", "UnitAttr": "UnitAttr",
}

// paramTypes has the Go types of parameters, by their C++ class.
var paramTypes = map[string]string{
	"Type": "types.Type", "FunctionType": "types.FunctionType", "IntegerType": "types.IntegerType",
	"MemRefType": "types.MemRefType", "RankedTensorType": "types.TensorType", "VectorType": "types.VectorType",
	"Attribute": "types.Attribute", "ArrayAttr": "attrs.ArrayAttr", "DictionaryAttr": "attrs.DictionaryAttr",
	"FloatAttr": "attrs.FloatAttr", "IntegerAttr": "attrs.IntegerAttr", "StringAttr": "attrs.StringAttr",
	"SymbolRefAttr": "attrs.SymbolRefAttr", "TypeAttr": "attrs.TypeAttr",
}

var integerTypes = map[string]string{
	"int": "int32", "int8_t": "int8", "int16_t": "int16", "int32_t": "int32", "unsigned": "uint32",
	"unsigned int": "uint32", "uint8_t": "uint8", "uint16_t": "uint16", "uint32_t": "uint32", "uint64_t": "uint64",
	"size_t": "uint64",
}

var typeNames = map[types.Type]string{
	types.I1: "I1", types.I8: "I8", types.I16: "I16", types.I32: "I32", types.I64: "I64", types.Index: "Index",
	types.BF16: "BF16", types.F16: "F16", types.F32: "F32", types.F64: "F64", types.None: "None",
}

var traitNames = map[dialect.Trait]string{
	dialect.AffineScope:                      "dialect.AffineScope",
	dialect.AlwaysSpeculatable:               "dialect.AlwaysSpeculatable",
	dialect.AutomaticAllocationScope:         "dialect.AutomaticAllocationScope",
	dialect.Elementwise:                      "dialect.Elementwise",
	dialect.EqualOperandGroups:               "dialect.EqualOperandGroups",
	dialect.EqualResultGroups:                "dialect.EqualResultGroups",
	dialect.FunctionLike:                     "dialect.FunctionLike",
	dialect.Idempotent:                       "dialect.Idempotent",
	dialect.Involution:                       "dialect.Involution",
	dialect.NoMemoryEffect:                   "dialect.NoMemoryEffect",
	dialect.NoRegionArguments:                "dialect.NoRegionArguments",
	dialect.OperandSegments:                  "dialect.OperandSegments",
	dialect.RecursiveMemoryEffects:           "dialect.RecursiveMemoryEffects",
	dialect.RecursivelySpeculatable:          "dialect.RecursivelySpeculatable",
	dialect.ResultSegments:                   "dialect.ResultSegments",
	dialect.ReturnLike:                       "dialect.ReturnLike",
	dialect.SameOperandsAndResultElementType: "dialect.SameOperandsAndResultElementType",
	dialect.SameOperandsAndResultShape:       "dialect.SameOperandsAndResultShape",
	dialect.SameOperandsAndResultType:        "dialect.SameOperandsAndResultType",
	dialect.SameTypeOperands:                 "dialect.SameTypeOperands",
	dialect.SingleBlock:                      "dialect.SingleBlock",
	ir.Commutative:                           "ir.Commutative",
	ir.GraphRegions:                          "ir.GraphRegions",
	ir.IsolatedFromAbove:                     "ir.IsolatedFromAbove",
	ir.NoTerminator:                          "ir.NoTerminator",
	ir.OptionalSymbol:                        "ir.OptionalSymbol",
	ir.Symbol:                                "ir.Symbol",
	ir.SymbolScope:                           "ir.SymbolScope",
	ir.Terminator:                            "ir.Terminator",
}

var (
	regionNames = [...]string{
		dialect.AnyRegion: "AnyRegion", dialect.OneBlock: "OneBlock", dialect.AtMostOneBlock: "AtMostOneBlock",
		dialect.NonEmptyRegion: "NonEmptyRegion",
	}
	effectNames = [...]string{
		dialect.Read: "Read", dialect.Write: "Write", dialect.Allocate: "Allocate", dialect.Free: "Free",
	}
	arityMethods = [...]string{ir.Single: "Named", ir.Optional: "Optional", ir.Variadic: "Variadic"}
)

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
