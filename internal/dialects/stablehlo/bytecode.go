package stablehlo

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/internal/vhlo"
	"github.com/go-mlir/mlir/types"
)

// The dialect's own binary forms are only read. StableHLO does not keep them
// stable, and every reader takes text.
var bytecodeHooks = dialect.Hooks{
	dialect.Bytecode(&bytecode.DialectEncoding{ReadType: readBinaryType, ReadAttribute: readBinaryAttr}),
	dialect.Extension(&bytecode.Translation{
		Dialect:    "vhlo",
		Encoding:   bytecode.DialectEncoding{ReadType: readPortableType, ReadAttribute: readPortableAttr},
		Properties: portableProperties, ReadOp: readPortableOp, Finish: dropIdleCasts,
	}),
	dialect.Extension(vhlo.Writer(writePortable)),
}

// A storedEnum is an enum's codes in plain bytecode and in artifacts, and its attributes by value.
type storedEnum struct {
	code, portableCode uint64
	cases              []types.Attribute
}

func casesByValue[E ~uint32](def *dialect.EnumDef[E]) []types.Attribute {
	cases := make([]types.Attribute, len(def.Cases)+1) // one enum starts at 1
	for value := range def.Cases {
		cases[value] = def.Attr(value)
	}
	return cases
}

var storedEnums = sync.OnceValue(func() []storedEnum {
	return []storedEnum{
		{2, 3, casesByValue(&directionDef)}, {3, 4, casesByValue(&compareTypeDef)},
		{6, 7, casesByValue(&fftTypeDef)}, {8, 11, casesByValue(&precisionDef)},
		{9, 12, casesByValue(&rngAlgorithmDef)}, {10, 13, casesByValue(&distributionDef)},
		{12, 16, casesByValue(&transpositionDef)}, {16, portableAccuracyMode, casesByValue(&accuracyModeDef)},
	}
})

func (e storedEnum) read(d *bytecode.Decoder) (types.Attribute, error) {
	value := d.Uint()
	if value >= uint64(len(e.cases)) || e.cases[value] == nil {
		return nil, fmt.Errorf("an enum has no case %d", value)
	}
	return e.cases[value], nil
}

// fill makes the attribute whose fields get their values from set.
func (n *numbers[T]) fill(set func(numberField)) types.Attribute {
	var value T
	for _, f := range n.fields(&value) {
		set(f)
	}
	return n.encode(value)
}

// spread returns the fields of a, or none if it is another attribute.
func (n *numbers[T]) spread(a types.Attribute) []numberField {
	if value, ok := n.decode(a); ok {
		return n.fields(&value)
	}
	return nil
}

func readInts(d *bytecode.Decoder) []int64 { return bytecode.ReadList(d, (*bytecode.Decoder).Int) }

func readTypes(d *bytecode.Decoder) []types.Type {
	return bytecode.ReadList(d, (*bytecode.Decoder).Type)
}

func readName(d *bytecode.Decoder) string { return bytecode.ReadAttribute[attrs.StringAttr](d).Value() }

func readDouble(d *bytecode.Decoder) types.FloatBits {
	return types.BitsOf(math.Float64frombits(uint64(d.Int())))
}

func fieldReader(d *bytecode.Decoder) func(numberField) {
	return func(f numberField) {
		if f.one != nil {
			*f.one = d.Int()
		} else {
			*f.list = readInts(d)
		}
	}
}

func readBinaryType(d *bytecode.Decoder) (types.Type, error) {
	switch code := d.Uint(); code {
	case 0:
		return Token(), nil
	case 1:
		return futureDef.New(FutureParams{Types: types.ListOf(readTypes(d)...)})
	default:
		return nil, fmt.Errorf("no type of StableHLO has the code %d", code)
	}
}

func readBinaryAttr(d *bytecode.Decoder) (types.Attribute, error) {
	code := d.Uint()
	switch code {
	case 1:
		return channelDef.New(Channel{Handle: d.Int(), Type: d.Int()})
	case 4:
		return convNumbers.fill(fieldReader(d)), nil
	case 5:
		return dotNumbers.fill(fieldReader(d)), nil
	case 7:
		return gatherNumbers.fill(fieldReader(d)), nil
	case 11:
		return scatterNumbers.fill(fieldReader(d)), nil
	case 13:
		return Bounds(readInts(d)...), nil
	case 14:
		return aliasNumbers.fill(fieldReader(d)), nil
	case 15:
		return algorithmDef.New(DotAlgorithm{
			LHSPrecisionType: d.Type(), RHSPrecisionType: d.Type(), AccumulationType: d.Type(),
			LHSComponentCount: d.Int(), RHSComponentCount: d.Int(), NumPrimitiveOperations: d.Int(),
			AllowImpreciseAccumulation: d.Bool(),
		})
	case 17:
		return readAccuracy(d)
	case 18:
		mesh := d.Attribute()
		axes := attrs.Array(bytecode.ReadList(d, (*bytecode.Decoder).Attribute)...)
		return meshGroupsDef.New(meshGroupsParams{Mesh: mesh, Axes: axes})
	case 19:
		return subAxisDef.New(subAxisParams{d.Int(), d.Int()})
	case 20:
		return readAxisRef(d, d.Text(), d.Bool())
	case 21:
		return meshAxisDef.New(meshAxisParams{d.Text(), d.Int()})
	case 22:
		axes := bytecode.ReadAttribute[attrs.ArrayAttr](d)
		if d.Bool() {
			return meshOf(axes, d.Attribute())
		}
		return meshOf(axes, nil)
	}
	if i := slices.IndexFunc(storedEnums(), func(e storedEnum) bool { return e.code == code }); i >= 0 {
		return storedEnums()[i].read(d)
	}
	return nil, fmt.Errorf("no attribute of StableHLO has the code %d", code)
}

func readAccuracy(d *bytecode.Decoder) (types.Attribute, error) {
	p := accuracyParams{ATol: readDouble(d), RTol: readDouble(d), ULPs: d.Int()}
	mode, ok := accuracyModeDef.Kind().Decode(d.Attribute())
	if !ok {
		d.Errorf("expected the mode of an accuracy")
	}
	p.Mode = mode
	return accuracyDef.New(p)
}

func readAxisRef(d *bytecode.Decoder, name string, isPart bool) (types.Attribute, error) {
	p := axisRefParams{Name: name}
	if isPart {
		p.SubAxisInfo = bytecode.ReadAttribute[subAxisAttr](d)
	}
	return axisRefDef.New(p)
}

func meshOf(axes attrs.ArrayAttr, deviceIDs types.Attribute) (types.Attribute, error) {
	list := make([]meshAxisAttr, axes.Len())
	for i := range list {
		var ok bool
		if list[i], ok = axes.At(i).(meshAxisAttr); !ok {
			return nil, fmt.Errorf("expected an axis of a mesh as element #%d", i)
		}
	}
	return meshDef.New(meshParams{Axes: types.ListOf(list...), DeviceIDs: deviceIDs})
}
