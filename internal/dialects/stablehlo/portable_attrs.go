package stablehlo

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/internal/vhlo"
	"github.com/go-mlir/mlir/types"
)

// The codes of attributes in artifacts. Those of enums are in storedEnums.
const (
	portableArray        = 1
	portableBool         = 2
	portableAPIVersion   = 5
	portableDictionary   = 6
	portableFloat        = 8
	portableInteger      = 9
	portableAlias        = 10
	portableString       = 14
	portableElements     = 15
	portableTypeAttr     = 17
	portableBounds       = 18
	portableAccuracyMode = 19
	portableAccuracy     = 20
	portableSubAxis      = 21
	portableAxisRef      = 22
	portableMeshGroups   = 23
	portableMeshAxis     = 24
	portableMesh         = 25

	withAccuracy vhlo.Version = 109
	withMeshes   vhlo.Version = 116
)

func integerWidth(t types.Type) int {
	if t == types.Index {
		return 64
	}
	return types.Width(t)
}

func readPortableAttr(d *bytecode.Decoder) (types.Attribute, error) {
	code := d.Uint()
	switch code {
	case portableArray:
		return attrs.NewArray(bytecode.ReadList(d, (*bytecode.Decoder).Attribute)...)
	case portableBool:
		return attrs.Bool(d.Uint() != 0), nil
	case portableAPIVersion:
		return attrs.NewInt(types.I32, int64(d.Uint()))
	case portableDictionary:
		entries := make([]attrs.Named, d.Len())
		for i := range entries {
			entries[i] = attrs.Named{Name: readName(d), Value: d.Attribute()}
		}
		return attrs.NewDictionary(entries...)
	case portableFloat:
		if t, ok := d.Type().(types.FloatType); ok {
			return attrs.FloatFromBits(t, d.Bits(t.Width())), nil
		}
		return nil, errors.New("a float needs a float type")
	case portableInteger:
		if t := d.Type(); types.IsInteger(t) || t == types.Index {
			return attrs.NewBigInt(t, d.Bits(integerWidth(t)))
		}
		return nil, errors.New("an integer needs an integer or index type")
	case portableAlias:
		return aliasNumbers.fill(fieldReader(d)), nil
	case portableString:
		return attrs.String(d.Text()), nil
	case portableElements:
		if t, ok := d.Type().(types.TensorType); ok {
			return d.Elements(t), nil
		}
		return nil, errors.New("a constant needs a ranked tensor type")
	case portableTypeAttr:
		return attrs.Type(d.Type()), nil
	case portableBounds:
		return Bounds(readInts(d)...), nil
	case portableAccuracy:
		return readAccuracy(d)
	case portableSubAxis:
		return subAxisDef.New(subAxisParams{d.Int(), d.Int()})
	case portableAxisRef:
		return readAxisRef(d, readName(d), d.Uint() != 0)
	case portableMeshGroups:
		return meshGroupsDef.New(meshGroupsParams{asSymbol(d.Attribute()), bytecode.ReadAttribute[attrs.ArrayAttr](d)})
	case portableMeshAxis:
		return meshAxisDef.New(meshAxisParams{readName(d), d.Int()})
	case portableMesh:
		return meshOf(bytecode.ReadAttribute[attrs.ArrayAttr](d), d.OptionalAttribute())
	}
	if i := slices.IndexFunc(storedEnums(), func(e storedEnum) bool { return e.portableCode == code }); i >= 0 {
		return storedEnums()[i].read(d)
	}
	return nil, fmt.Errorf("no attribute has the code %d as of StableHLO %v, the newest version known",
		code, vhlo.Newest)
}

// asSymbol turns strings into the symbols that they stand for, in an array too.
func asSymbol(a types.Attribute) types.Attribute {
	switch a := a.(type) {
	case attrs.StringAttr:
		return attrs.SymbolRef(a.Value())
	case attrs.ArrayAttr:
		return mapArray(a, asSymbol)
	}
	return a
}

// asString is the inverse of asSymbol.
func asString(a types.Attribute) types.Attribute {
	switch a := a.(type) {
	case attrs.SymbolRefAttr:
		if a.NumNested() == 0 {
			return attrs.String(a.Root())
		}
	case attrs.ArrayAttr:
		return mapArray(a, asString)
	}
	return a
}

// mapArray applies f to the elements that are no arrays.
func mapArray(a attrs.ArrayAttr, f func(types.Attribute) types.Attribute) types.Attribute {
	list := slices.Collect(a.Values())
	for i, elem := range list {
		if _, nested := elem.(attrs.ArrayAttr); !nested {
			list[i] = f(elem)
		}
	}
	return attrs.Array(list...)
}

// A versionedAttr is an attribute that is to be stored in its VHLO form.
type versionedAttr struct {
	types.Attribute
	isAPIVersion bool // an integer here, and an enum there
}

func (versionedAttr) FullName() string { return "vhlo.attribute" }

// PrintBody is never called, as the attribute is never stored as text.
func (versionedAttr) PrintBody(*types.Printer) {}

// hasPortableForm is false for the attributes that an artifact holds as they are.
func hasPortableForm(a types.Attribute) bool {
	switch a := a.(type) {
	case attrs.ArrayAttr, attrs.DictionaryAttr, attrs.IntegerAttr, attrs.FloatAttr, attrs.TypeAttr, attrs.StringAttr,
		attrs.DenseElementsAttr:
		return true
	case types.DialectNode:
		return strings.HasPrefix(a.FullName(), "stablehlo.")
	}
	return false
}

func (w *artifactWriter) writeAttr(e *bytecode.Encoder, stored types.Attribute) bool {
	versioned, ok := stored.(versionedAttr)
	if !ok {
		return false
	}
	w.op = w.users[stored]
	switch a := versioned.Attribute.(type) {
	case attrs.ArrayAttr:
		e.Uint(portableArray)
		e.Len(a.Len())
		for i := range a.Len() {
			e.Attribute(w.attr(a.At(i)))
		}
	case attrs.DictionaryAttr:
		e.Uint(portableDictionary)
		e.Len(a.Len())
		for i := range a.Len() {
			e.Attribute(w.attr(attrs.String(a.At(i).Name)))
			e.Attribute(w.attr(a.At(i).Value))
		}
	case attrs.IntegerAttr:
		switch {
		case versioned.isAPIVersion:
			e.Uint(portableAPIVersion)
			e.Uint(uint64(a.Int64()))
		case a.Type() == types.I1:
			e.Uint(portableBool)
			writeFlag(e, a.Int64() != 0)
		default:
			e.Uint(portableInteger)
			e.Type(w.typ(a.Type()))
			e.Bits(a.Bits(), integerWidth(a.Type()))
		}
	case attrs.FloatAttr:
		e.Uint(portableFloat)
		e.Type(w.typ(a.Type()))
		e.Bits(a.Bits(), types.Width(a.Type()))
	case attrs.StringAttr:
		if a.Type() != types.None {
			w.refuse(e, a)
		}
		e.Uint(portableString)
		e.Text(a.Value())
	case attrs.DenseElementsAttr:
		if elem := a.Shaped().Elem(); elemKindOf(elem)&kindPlain == 0 && elem != types.Index {
			w.refuse(e, a.Type())
		}
		e.Uint(portableElements)
		e.Type(w.typ(a.Type()))
		e.Elements(a)
	case attrs.TypeAttr:
		e.Uint(portableTypeAttr)
		e.Type(w.typ(a.Value()))
	default:
		w.writeOwnAttr(e, a)
	}
	return true
}

func (w *artifactWriter) writeOwnAttr(e *bytecode.Encoder, a types.Attribute) {
	start := func(code uint64, since vhlo.Version) {
		w.need(e, since, a)
		e.Uint(code)
	}
	switch a := a.(type) {
	case BoundsAttr:
		e.Uint(portableBounds)
		writeInts(e, a.Bounds())
	case numbersAttr[OutputAlias]:
		alias := aliasNumbers.unpack(a.Params())
		e.Uint(portableAlias)
		writeInts(e, alias.OutputTupleIndices)
		e.Int(alias.OperandIndex)
		writeInts(e, alias.OperandTupleIndices)
	case accuracyAttr:
		start(portableAccuracy, withAccuracy)
		writeDouble(e, a.Params().ATol)
		writeDouble(e, a.Params().RTol)
		e.Int(a.Params().ULPs)
		e.Attribute(w.attr(accuracyModeDef.Attr(a.Params().Mode)))
	case subAxisAttr:
		start(portableSubAxis, withMeshes)
		e.Int(a.Params().PreSize)
		e.Int(a.Params().Size)
	case axisRefAttr:
		start(portableAxisRef, withMeshes)
		e.Attribute(w.attr(attrs.String(a.Params().Name)))
		part := a.Params().SubAxisInfo
		if writeFlag(e, part != subAxisAttr{}); part != (subAxisAttr{}) {
			e.Attribute(w.attr(part))
		}
	case meshGroupsAttr:
		start(portableMeshGroups, withMeshes)
		e.Attribute(w.attr(asString(a.Params().Mesh)))
		e.Attribute(w.attr(a.Params().Axes))
	case meshAxisAttr:
		start(portableMeshAxis, withMeshes)
		e.Attribute(w.attr(attrs.String(a.Params().Name)))
		e.Int(a.Params().Size)
	case meshAttr:
		start(portableMesh, withMeshes)
		axes := make([]types.Attribute, a.Params().Axes.Len())
		for i := range axes {
			axes[i] = a.Params().Axes.At(i)
		}
		e.Attribute(w.attr(attrs.Array(axes...)))
		e.OptionalAttribute(w.attr(a.Params().DeviceIDs))
	default:
		for _, enum := range storedEnums() {
			if value := slices.Index(enum.cases, a); value >= 0 {
				if enum.portableCode == portableAccuracyMode {
					w.need(e, withAccuracy, a)
				}
				e.Uint(enum.portableCode)
				e.Len(value)
				return
			}
		}
		w.refuse(e, a)
	}
}
