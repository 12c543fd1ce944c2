package sdy

import (
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// An Axis names an axis of a mesh, or a part of one, which is written "x":(PreSize)Size.
type Axis struct {
	Name          string
	PreSize, Size int64 // both zero for the whole axis
}

// A Dim says how one dimension of a tensor is split, as in {"x", "y", ?}p1.
type Dim struct {
	Axes        types.List[Axis] // from major to minor
	Open        bool             // propagation may add axes
	HasPriority bool
	Priority    int64
}

// A MeshAxis is an axis of a mesh, with its number of devices.
type MeshAxis struct {
	Name string
	Size int64
}

// MeshAttr is a grid of devices, as in #sdy.mesh<["x"=2, "y"=4]>.
type MeshAttr struct{ attrs.Interned[MeshParams] }

// MeshParams are the parameters of [MeshAttr].
type MeshParams struct {
	Axes      types.List[MeshAxis]
	DeviceIDs types.List[int64] // empty for devices in order
}

// ShardingAttr spreads a tensor over a mesh, as in #sdy.sharding<@mesh, [{"x"}, {}]>.
type ShardingAttr struct{ attrs.Interned[ShardingParams] }

// ShardingParams are the parameters of [ShardingAttr].
type ShardingParams struct {
	Mesh                  types.Attribute // a symbol reference or a [MeshAttr]
	Dims                  types.List[Dim]
	Replicated, Unreduced types.List[Axis]
}

// PerValueAttr holds a sharding for each operand or result of an op.
type PerValueAttr struct{ attrs.Interned[PerValueParams] }

// PerValueParams are the parameters of [PerValueAttr].
type PerValueParams struct{ Shardings types.List[ShardingAttr] }

// AxesAttr is a list of axes, as in {"x", "y"}.
type AxesAttr struct{ attrs.Interned[AxesParams] }

// AxesParams are the parameters of [AxesAttr].
type AxesParams struct{ Axes types.List[Axis] }

// AxisListsAttr is a list of axes for each dimension, as in [{"x"}, {}].
type AxisListsAttr struct {
	attrs.Interned[AxisListsParams]
}

// AxisListsParams are the parameters of [AxisListsAttr].
type AxisListsParams struct{ Lists types.List[AxesAttr] }

// ManualAxesAttr names the axes that a manual computation splits by hand.
type ManualAxesAttr struct {
	attrs.Interned[ManualAxesParams]
}

// ManualAxesParams are the parameters of [ManualAxesAttr].
type ManualAxesParams struct{ Names types.List[string] }

// A Move takes axes from one dimension to another, as in {"x"}: 0->1.
type Move struct {
	Axes           types.List[Axis]
	Source, Target int64
}

// MovesAttr is the moves of an all-to-all.
type MovesAttr struct{ attrs.Interned[MovesParams] }

// MovesParams are the parameters of [MovesAttr].
type MovesParams struct{ Moves types.List[Move] }

type (
	// The parts of the attributes above, which bytecode stores one by one.
	axisAttr      struct{ attrs.Interned[Axis] }
	dimAttr       struct{ attrs.Interned[Dim] }
	meshAxisAttr  struct{ attrs.Interned[MeshAxis] }
	moveAttr      struct{ attrs.Interned[Move] }
	subAxisAttr   struct{ attrs.Interned[subAxisParams] }
	subAxisParams struct{ PreSize, Size int64 }

	dimMappingAttr    struct{ attrs.Interned[dimMapping] }
	dimMapping        struct{ Factors types.List[int64] }
	tensorMappingAttr struct{ attrs.Interned[tensorMapping] }
	tensorMapping     struct{ Dims types.List[dimMappingAttr] }

	// A ruleAttr maps the dimensions of an op's tensors to factors, as an einsum does.
	ruleAttr   struct{ attrs.Interned[ruleParams] }
	ruleParams struct {
		Sizes                                            types.List[int64]
		Operands, Results                                types.List[tensorMappingAttr]
		Reduction, NeedReplication, Permutation, Blocked types.List[int64]
		Custom                                           bool
	}

	// An edgesAttr records how propagation went.
	edgesAttr   struct{ attrs.Interned[edgesParams] }
	edgesParams struct{ Steps types.List[step] }
	step        struct {
		Index int64
		Edges types.List[edge]
	}
	// An end is twice the index of an operand, or one more than twice that of a result.
	edge struct {
		Axis    Axis
		Source  int64
		Targets types.List[int64]
	}
)

// A Direction is the way in which shardings may pass a barrier.
type Direction uint32

// The directions.
const (
	Neither Direction = iota
	Forward
	Backward
	Both
)

var (
	directionDef = dialect.EnumDef[Direction]{
		Name: "sdy.propagation_direction", Summary: "The way in which shardings may pass", Storage: types.I32,
		Cases: map[Direction]string{Neither: "NONE", Forward: "FORWARD", Backward: "BACKWARD", Both: "BOTH"},
	}
	meshDef = dialect.AttrDef[MeshAttr, MeshParams]{
		Name: "sdy.mesh", Summary: "A grid of devices", Parse: parseMesh, Print: printMesh, Verify: checkMesh,
	}
	shardingDef = dialect.AttrDef[ShardingAttr, ShardingParams]{
		Name: "sdy.sharding", Summary: "How a tensor is spread over a mesh", Parse: parseSharding, Print: printSharding,
		Verify: checkMeshOrName,
	}
	perValueDef = dialect.AttrDef[PerValueAttr, PerValueParams]{
		Name: "sdy.sharding_per_value", Summary: "A sharding for each value",
		Parse: parsePerValue, Print: printPerValue,
	}
	axesDef = dialect.AttrDef[AxesAttr, AxesParams]{
		Name: "sdy.axis_ref_list", Summary: "A list of axes",
		Parse: func(p *parser.Parser) AxesParams { return AxesParams{parseAxes(p)} },
		Print: func(p *types.Printer, a AxesParams) { printAxes(p, a.Axes) },
	}
	axisListsDef = dialect.AttrDef[AxisListsAttr, AxisListsParams]{
		Name: "sdy.list_of_axis_ref_lists", Summary: "Axes for each dimension",
		Parse: parseAxisLists, Print: printAxisLists,
	}
	manualAxesDef = dialect.AttrDef[ManualAxesAttr, ManualAxesParams]{
		Name: "sdy.manual_axes", Summary: "The axes that are split by hand",
		Parse: parseManualAxes, Print: printManualAxes,
	}
	movesDef = dialect.AttrDef[MovesAttr, MovesParams]{
		Name: "sdy.all_to_all_param_list", Summary: "The moves of an all-to-all", Parse: parseMoves, Print: printMoves,
	}
	axisDef = dialect.AttrDef[axisAttr, Axis]{
		Name: "sdy.axis_ref", Summary: "An axis or a part of one", Parse: parseAxis, Print: printAxis,
	}
	dimDef = dialect.AttrDef[dimAttr, Dim]{
		Name: "sdy.dimension_sharding", Summary: "How a dimension is split", Parse: parseDim, Print: printDim,
	}
	meshAxisDef = dialect.AttrDef[meshAxisAttr, MeshAxis]{
		Name: "sdy.mesh_axis", Summary: "An axis and its size", Parse: parseMeshAxis, Print: printMeshAxis,
	}
	moveDef = dialect.AttrDef[moveAttr, Move]{
		Name: "sdy.all_to_all_param", Summary: "One move of an all-to-all", Parse: parseMove, Print: printMove,
	}
	subAxisDef = dialect.AttrDef[subAxisAttr, subAxisParams]{
		Name: "sdy.sub_axis_info", Summary: "A part of an axis", Parse: parseSubAxis, Print: printSubAxis,
	}
	dimMappingDef = dialect.AttrDef[dimMappingAttr, dimMapping]{
		Name: "sdy.dim_mapping", Summary: "The factors of a dimension", Parse: parseFactors, Print: printFactors,
	}
	tensorMappingDef = dialect.AttrDef[tensorMappingAttr, tensorMapping]{
		Name: "sdy.tensor_mapping", Summary: "The factors of a tensor", Parse: parseMapping, Print: printMapping,
	}
	ruleDef = dialect.AttrDef[ruleAttr, ruleParams]{
		Name: "sdy.op_sharding_rule", Summary: "How an op's dimensions correspond", Parse: parseRule, Print: printRule,
	}
	edgesDef = dialect.AttrDef[edgesAttr, edgesParams]{
		Name: "sdy.propagation_edges", Summary: "How shardings spread through an op",
		Parse: parseEdges, Print: printEdges,
		Verify: checkSteps,
	}
)

func checkMeshOrName(s ShardingParams) error {
	_, inline := s.Mesh.(MeshAttr)
	if ref, ok := s.Mesh.(attrs.SymbolRefAttr); !inline && (!ok || ref.NumNested() > 0) {
		return fmt.Errorf("expected a mesh or the name of one, found %v", s.Mesh)
	}
	return nil
}

func checkMesh(m MeshParams) error {
	devices, seen, ids := int64(1), map[string]bool{}, m.DeviceIDs.Slice()
	for _, a := range m.Axes.Slice() {
		if a.Size < 1 || seen[a.Name] {
			return fmt.Errorf("expected axis %q once and with a positive size, found size %d", a.Name, a.Size)
		}
		devices, seen[a.Name] = types.MulSizes(devices, a.Size), true
	}
	switch {
	case len(ids) == 0:
		return nil
	case int64(len(ids)) != devices || slices.Min(ids) < 0:
		return fmt.Errorf("expected %d device ids, none negative, found %v", devices, ids)
	case len(seen) == 0:
		return nil
	}
	for i, id := range slices.Sorted(m.DeviceIDs.Values()) {
		if id != int64(i) {
			return fmt.Errorf("expected each device id from 0 to %d once, found %v", devices-1, ids)
		}
	}
	return nil
}

func checkSteps(e edgesParams) error {
	seen := map[int64]bool{}
	for _, s := range e.Steps.Slice() {
		if s.Index < 0 || seen[s.Index] {
			return fmt.Errorf("the index of step %d is negative or repeated", s.Index)
		}
		seen[s.Index] = true
		for _, edge := range s.Edges.Slice() {
			ends := append(edge.Targets.Slice(), edge.Source)
			if slices.Sort(ends); len(slices.Compact(ends)) <= edge.Targets.Len() {
				return fmt.Errorf("step %d names a value twice for axis %q", s.Index, edge.Axis.Name)
			}
		}
	}
	return nil
}
