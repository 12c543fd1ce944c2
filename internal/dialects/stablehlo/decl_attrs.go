package stablehlo

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// BoundsAttr is the encoding of a tensor type that limits its dynamic sizes, as
// in tensor<?x4xf32, #stablehlo.bounds<8, ?>>.
type BoundsAttr struct{ attrs.Interned[BoundsParams] }

// BoundsParams are the parameters of [BoundsAttr].
type BoundsParams struct {
	Bounds types.List[int64] // for each dimension; [types.Dynamic] for none
}

var boundsDef = dialect.AttrDef[BoundsAttr, BoundsParams]{
	Name:    "stablehlo.bounds",
	Summary: "Limits on a tensor's dynamic sizes",
	Parse:   func(p *parser.Parser) BoundsParams { return parseBoundList(p, "<>") },
	Print:   printBoundList,
}

var longBounds = dialect.Synonym("stablehlo.type_extensions", &boundsDef, func(p *parser.Parser) BoundsParams {
	p.Expect("<")
	p.Expect("bounds")
	p.Expect("=")
	params := parseBoundList(p, "[]")
	p.Expect(">")
	return params
})

// A Channel names the link over which processes exchange values.
type Channel struct {
	Handle int64
	Type   int64 // 1 between devices, 2 to the host, 3 from the host
}

type channelAttr struct{ attrs.Interned[Channel] }

var channelDef = dialect.AttrDef[channelAttr, Channel]{
	Name: "stablehlo.channel_handle", Summary: "A link between processes", Format: "`<` struct(params) `>`",
}

// A DotAlgorithm fixes the arithmetic of a [DotGeneral].
type DotAlgorithm struct {
	_                          struct{}
	LHSPrecisionType           types.Type `mlir:"name=lhs_precision_type"`
	RHSPrecisionType           types.Type `mlir:"name=rhs_precision_type"`
	AccumulationType           types.Type `mlir:"name=accumulation_type"`
	LHSComponentCount          int64      `mlir:"name=lhs_component_count"`
	RHSComponentCount          int64      `mlir:"name=rhs_component_count"`
	NumPrimitiveOperations     int64      `mlir:"name=num_primitive_operations"`
	AllowImpreciseAccumulation bool       `mlir:"name=allow_imprecise_accumulation"`
}

type algorithmAttr struct{ attrs.Interned[DotAlgorithm] }

var algorithmDef = dialect.AttrDef[algorithmAttr, DotAlgorithm]{
	Name: "stablehlo.dot_algorithm", Summary: "The arithmetic of a product", Format: "`<` struct(params) `>`", Verify: checkDotAlgorithm,
}

// An Accuracy is what is asked of a transcendental function.
type Accuracy struct {
	_          struct{}
	ATol, RTol float64 // absolute and relative tolerance
	ULPs       int64
	Mode       AccuracyMode
}

type accuracyParams struct {
	ATol, RTol types.FloatBits
	ULPs       int64
	Mode       AccuracyMode
}

type accuracyAttr struct{ attrs.Interned[accuracyParams] }

var accuracyDef = dialect.AttrDef[accuracyAttr, accuracyParams]{
	Name: "stablehlo.result_accuracy", Summary: "The accuracy asked of a function", Parse: parseAccuracy, Print: printAccuracy,
}

// ReplicaGroups divides processes into the groups that a collective op joins.
type ReplicaGroups struct {
	_ [0]func()
	// IDs lists each group's processes. A short group is filled up with -1.
	IDs [][]int64
	// MeshAxes, if not nil, is a #stablehlo.replica_group_mesh_axes that stands for IDs.
	MeshAxes types.Attribute
}

type (
	subAxisAttr   struct{ attrs.Interned[subAxisParams] }
	subAxisParams struct{ PreSize, Size int64 }

	axisRefAttr   struct{ attrs.Interned[axisRefParams] }
	axisRefParams struct {
		Name        string
		SubAxisInfo subAxisAttr `mlir:"optional,name=sub_axis_info"`
	}

	meshAxisAttr   struct{ attrs.Interned[meshAxisParams] }
	meshAxisParams struct {
		Name string
		Size int64
	}

	meshAttr   struct{ attrs.Interned[meshParams] }
	meshParams struct {
		Axes      types.List[meshAxisAttr] `mlir:"optional"`
		DeviceIDs types.Attribute          `mlir:"optional"`
	}

	meshGroupsAttr struct {
		attrs.Interned[meshGroupsParams]
	}
	meshGroupsParams struct {
		Mesh types.Attribute
		Axes attrs.ArrayAttr
	}
)

var (
	subAxisDef = dialect.AttrDef[subAxisAttr, subAxisParams]{
		Name: "stablehlo.sub_axis_info", Summary: "A part of a mesh axis", Format: "`(` $pre_size `)` `` $size",
	}
	axisRefDef = dialect.AttrDef[axisRefAttr, axisRefParams]{
		Name: "stablehlo.axis_ref", Summary: "Names a mesh axis, or a part of one", Format: "`<` struct(params) `>`", Uses: []dialect.Def{&subAxisDef},
	}
	meshAxisDef = dialect.AttrDef[meshAxisAttr, meshAxisParams]{
		Name: "stablehlo.mesh_axis", Summary: "An axis of a mesh", Format: "`<` struct(params) `>`",
	}
	meshDef = dialect.AttrDef[meshAttr, meshParams]{
		Name: "stablehlo.mesh", Summary: "Devices in a grid", Uses: []dialect.Def{&meshAxisDef},
		Format: "`<` `axes` `` `=` `` `[` (`]`) : (`` $axes^ `]`)? (`,` `device_ids` `` `=` `` $device_ids^)? `>`",
	}
	meshGroupsDef = dialect.AttrDef[meshGroupsAttr, meshGroupsParams]{
		Name: "stablehlo.replica_group_mesh_axes", Summary: "Groups of processes along axes of a mesh", Format: "`<` struct(params) `>`",
	}
)

// maxTable bounds the tables that are unpacked, as a splat may claim any size.
const maxTable = 1 << 24

// decodeTable returns the rows of a tensor of i64 that has rank 2.
func decodeTable(a types.Attribute) (rows [][]int64, ok bool) {
	dense, ok := a.(attrs.DenseElementsAttr)
	if !ok || dense.Shaped().Elem() != types.I64 || dense.Shaped().Rank() != 2 || max(dense.Len(), dense.Shaped().Dim(0)) > maxTable {
		return nil, false
	}
	flat, ok := attrs.DenseValues[int64](dense)
	width := dense.Shaped().Dim(1)
	for i := int64(0); ok && i < dense.Shaped().Dim(0); i++ {
		rows = append(rows, slices.Clip(flat[i*width:][:width]))
	}
	return rows, ok
}

var groupsKind = &dialect.AttrKind[ReplicaGroups]{
	Summary: "a tensor of i64 with a row for each group, or axes of a mesh",
	Decode: func(a types.Attribute) (ReplicaGroups, bool) {
		if _, ok := a.(meshGroupsAttr); ok {
			return ReplicaGroups{MeshAxes: a}, true
		}
		rows, ok := decodeTable(a)
		return ReplicaGroups{IDs: rows}, ok
	},
	Encode: func(g ReplicaGroups) types.Attribute {
		if g.MeshAxes != nil {
			return g.MeshAxes
		}
		width := 0
		for _, row := range g.IDs {
			width = max(width, len(row))
		}
		flat := slices.Repeat([]int64{-1}, width*len(g.IDs))
		for i, row := range g.IDs {
			copy(flat[i*width:], row)
		}
		return attrs.Dense(types.Tensor([]int64{int64(len(g.IDs)), int64(width)}, types.I64), flat)
	},
}

var pairsKind = &dialect.AttrKind[[][2]int64]{
	Summary: "a tensor of i64 of shape Nx2",
	Decode: func(a types.Attribute) (pairs [][2]int64, ok bool) {
		rows, ok := decodeTable(a)
		if !ok || a.(attrs.DenseElementsAttr).Shaped().Dim(1) != 2 {
			return nil, false
		}
		for _, row := range rows {
			pairs = append(pairs, [2]int64(row))
		}
		return pairs, true
	},
	Encode: func(pairs [][2]int64) types.Attribute {
		flat := make([]int64, 0, 2*len(pairs))
		for _, pair := range pairs {
			flat = append(flat, pair[:]...)
		}
		return attrs.Dense(types.Tensor([]int64{int64(len(pairs)), 2}, types.I64), flat)
	},
}

// routesKind is like pairsKind, and takes an empty tensor of any shape for none.
var routesKind = &dialect.AttrKind[[][2]int64]{
	Summary: pairsKind.Summary,
	Encode:  pairsKind.Encode,
	Decode: func(a types.Attribute) ([][2]int64, bool) {
		if dense, ok := a.(attrs.DenseElementsAttr); ok && dense.Len() == 0 && dense.Shaped().Elem() == types.I64 {
			return nil, true
		}
		return pairsKind.Decode(a)
	},
}

var (
	channelKind = &dialect.AttrKind[Channel]{
		Summary: "a #stablehlo.channel_handle",
		Decode: func(a types.Attribute) (c Channel, ok bool) {
			if a, ok := a.(channelAttr); ok {
				return a.Params(), true
			}
			return c, false
		},
		Encode: func(c Channel) types.Attribute { return channelDef.Must(c) },
	}
	algorithmKind = &dialect.AttrKind[DotAlgorithm]{
		Summary: "a #stablehlo.dot_algorithm",
		Decode: func(a types.Attribute) (d DotAlgorithm, ok bool) {
			if a, ok := a.(algorithmAttr); ok {
				return a.Params(), true
			}
			return d, false
		},
		Encode: func(d DotAlgorithm) types.Attribute {
			if d == (DotAlgorithm{}) {
				return nil
			}
			a, err := algorithmDef.New(d)
			if err != nil {
				return attrs.String(err.Error()) // which the op refuses, and so reports
			}
			return a
		},
	}
	accuracyKind = &dialect.AttrKind[Accuracy]{
		Summary: "a #stablehlo.result_accuracy",
		Decode: func(a types.Attribute) (Accuracy, bool) {
			if a, ok := a.(accuracyAttr); ok {
				p := a.Params()
				return Accuracy{ATol: p.ATol.Float64(), RTol: p.RTol.Float64(), ULPs: p.ULPs, Mode: p.Mode}, true
			}
			return Accuracy{}, false
		},
		Encode: func(a Accuracy) types.Attribute {
			return accuracyDef.Must(accuracyParams{types.BitsOf(a.ATol), types.BitsOf(a.RTol), a.ULPs, a.Mode})
		},
	}

	dimsKind      = dialect.DenseI64Array
	naturalKind   = dialect.I64Attr.Where("that is not negative", func(n int64) bool { return n >= 0 })
	positiveKind  = dialect.I64Attr.Where("that is positive", func(n int64) bool { return n > 0 })
	precisionKind = dialect.ArrayOf(precisionDef.Kind())
	layoutsKind   = dialect.ArrayOf(dialect.DenseAttr.Where("of index, with rank 1", func(a attrs.DenseElementsAttr) bool {
		return a.Shaped().Elem() == types.Index && a.Shaped().Rank() == 1
	}))
)
