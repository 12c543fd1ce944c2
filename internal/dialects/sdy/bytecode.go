package sdy

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/types"
)

// The binary forms are only read. We write text, which every reader takes.
var bytecodeHook = dialect.Bytecode(&bytecode.DialectEncoding{ReadAttribute: readAttr})

const (
	manualAxesCode = iota
	meshAxisCode
	meshCode
	subAxisCode
	axisCode
	dimCode
	shardingCode
	perValueCode
	dimMappingCode
	tensorMappingCode
	ruleCode
	axesCode
	axisListsCode
	moveCode
	movesCode
	unreducedShardingCode
	unreducedPerValueCode
)

// readParts reads a list of attributes, each of which must be an A, and keeps the part that get returns.
func readParts[A types.Attribute, P comparable](d *bytecode.Decoder, get func(A) P) types.List[P] {
	parts := make([]P, d.Len())
	for i := range parts {
		parts[i] = get(bytecode.ReadAttribute[A](d))
	}
	return types.ListOf(parts...)
}

func whole[A any](a A) A { return a }

func readAxes(d *bytecode.Decoder) types.List[Axis] { return readParts(d, axisAttr.Params) }

func readInts(d *bytecode.Decoder) types.List[int64] {
	return types.ListOf(bytecode.ReadList(d, (*bytecode.Decoder).Int)...)
}

func readFactors(d *bytecode.Decoder) types.List[int64] {
	factors := readInts(d)
	if factors.Len() > 0 && slices.Min(factors.Slice()) < 0 {
		d.Errorf("a factor cannot be negative")
	}
	return factors
}

func readAttr(d *bytecode.Decoder) (types.Attribute, error) {
	switch code := d.Uint(); code {
	case manualAxesCode:
		return manualAxesDef.New(ManualAxesParams{readParts(d, attrs.StringAttr.Value)})
	case meshAxisCode:
		return meshAxisDef.New(MeshAxis{d.Text(), d.Int()})
	case meshCode:
		return meshDef.New(MeshParams{readParts(d, meshAxisAttr.Params), readInts(d)})
	case subAxisCode:
		return subAxisDef.New(subAxisParams{d.Int(), d.Int()})
	case axisCode:
		axis := Axis{Name: d.Text()}
		switch part := d.OptionalAttribute().(type) {
		case nil:
		case subAxisAttr:
			axis.PreSize, axis.Size = part.Params().PreSize, part.Params().Size
		default:
			return nil, errors.New("expected a part of an axis")
		}
		return axisDef.New(axis)
	case dimCode:
		axes, closed, priority := readAxes(d), d.Bool(), d.Uint()
		dim := Dim{Axes: axes, Open: !closed, HasPriority: priority&1 != 0}
		if dim.HasPriority {
			dim.Priority = int64(priority >> 1)
		}
		return dimDef.New(dim)
	case shardingCode, unreducedShardingCode:
		s := ShardingParams{Mesh: d.Attribute(), Dims: readParts(d, dimAttr.Params), Replicated: readAxes(d)}
		if code == unreducedShardingCode {
			s.Unreduced = readAxes(d)
		}
		return shardingDef.New(s)
	case perValueCode, unreducedPerValueCode:
		return perValueDef.New(PerValueParams{readParts(d, whole[ShardingAttr])})
	case dimMappingCode:
		return dimMappingDef.New(dimMapping{readFactors(d)})
	case tensorMappingCode:
		return tensorMappingDef.New(tensorMapping{readParts(d, whole[dimMappingAttr])})
	case ruleCode:
		return ruleDef.New(ruleParams{
			readInts(d), readParts(d, whole[tensorMappingAttr]), readParts(d, whole[tensorMappingAttr]),
			readFactors(d), readFactors(d), readFactors(d), readFactors(d), d.Bool(),
		})
	case axesCode:
		return axesDef.New(AxesParams{readAxes(d)})
	case axisListsCode:
		return axisListsDef.New(AxisListsParams{readParts(d, whole[AxesAttr])})
	case moveCode:
		return moveDef.New(Move{readAxes(d), d.Int(), d.Int()})
	case movesCode:
		return movesDef.New(MovesParams{readParts(d, moveAttr.Params)})
	default:
		return nil, fmt.Errorf("no attribute of sdy has the code %d", code)
	}
}
