package bytecode

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/types"
)

const (
	arrayCode = iota
	dictionaryCode
	stringCode
	typedStringCode
	flatSymbolCode
	symbolCode
	typeAttrCode
	unitCode
	integerCode
	floatCode
	callSiteLocCode
	fileLocCode
	fusedLocCode
	fusedLocWithMetadataCode
	nameLocCode
	unknownLocCode
	denseResourceCode
	denseArrayCode
	denseNumbersCode
	denseStringsCode
	sparseCode
	distinctCode
	rangeLocCode
)

func (d *Decoder) name() string    { return ReadAttribute[attrs.StringAttr](d).Value() }
func (e *Encoder) name(s string)   { e.Attribute(attrs.String(s)) }
func (d *Decoder) coordinate() int { return int(min(d.Uint(), math.MaxUint32, math.MaxInt)) }

func (d *Decoder) shaped() types.Shaped {
	t, ok := d.Type().(types.Shaped)
	if !ok {
		d.Errorf("expected a shaped type")
	}
	return t
}

func widthOf(t types.Type) int {
	if t == types.Index {
		return 64
	}
	return types.Width(t)
}

func readBuiltinAttr(d *Decoder) (types.Attribute, error) {
	switch code := d.Uint(); code {
	case arrayCode:
		return attrs.NewArray(ReadList(d, (*Decoder).Attribute)...)
	case dictionaryCode:
		return attrs.NewDictionary(ReadList(d, func(d *Decoder) attrs.Named { return attrs.Named{Name: d.name(), Value: d.Attribute()} })...)
	case stringCode:
		return attrs.String(d.Text()), nil
	case typedStringCode:
		return attrs.String(d.Text()).WithType(d.Type()), nil
	case flatSymbolCode:
		return attrs.SymbolRef(d.name()), nil
	case symbolCode:
		return attrs.SymbolRef(d.name(), ReadList(d, func(d *Decoder) string { return ReadAttribute[attrs.SymbolRefAttr](d).Root() })...), nil
	case typeAttrCode:
		return attrs.Type(d.Type()), nil
	case unitCode:
		return attrs.Unit, nil
	case integerCode:
		t := d.Type()
		if !types.IsInteger(t) && t != types.Index {
			return nil, errors.New("an integer needs an integer or index type")
		}
		if widthOf(t) < 64 || t == types.I64 || t == types.Index {
			return attrs.NewInt(t, int64(d.word(widthOf(t))))
		}
		return attrs.NewBigInt(t, d.Bits(widthOf(t)))
	case floatCode:
		t, ok := d.Type().(types.FloatType)
		if !ok {
			return nil, errors.New("a float needs a float type")
		}
		return attrs.FloatFromBits(t, d.Bits(t.Width())), nil
	case denseResourceCode:
		return attrs.NewDenseResource(d.shaped(), d.r.resources[d.index(d.Uint(), len(d.r.resources), "resource")])
	case denseArrayCode:
		elem, n := d.Type(), d.Uint()
		a, err := attrs.NewDenseArrayFromRaw(elem, d.Blob())
		if err == nil && uint64(a.Len()) != n {
			err = fmt.Errorf("expected an array of %d, found the bytes of %d", n, a.Len())
		}
		return a, err
	case denseNumbersCode:
		return d.Elements(d.shaped()), nil
	case denseStringsCode:
		return readDenseStrings(d)
	case sparseCode:
		return attrs.NewSparse(d.shaped(), ReadAttribute[attrs.DenseElementsAttr](d), ReadAttribute[attrs.DenseElementsAttr](d))
	case distinctCode:
		return attrs.Distinct(d.Attribute()), nil
	default:
		return readLocation(d, code), nil
	}
}

func isBit(t types.Type) bool { return types.IsInteger(t) && types.Width(t) == 1 }

// Elements reads the numbers of a constant of type t.
func (d *Decoder) Elements(t types.Shaped) attrs.DenseElementsAttr {
	a, err := readDenseNumbers(t, d.Blob())
	d.check(err)
	return a
}

// readDenseNumbers unpacks booleans, of which a file has eight to the byte.
func readDenseNumbers(t types.Shaped, data string) (attrs.DenseElementsAttr, error) {
	switch {
	case !isBit(t.Elem()):
		return attrs.NewDenseFromRaw(t, data)
	case data == "\x00" || data == "\xff":
		return attrs.NewDenseFromRaw(t, string([]byte{data[0] & 1}))
	}
	n := numElements(t)
	if n < 0 || (n+7)/8 != int64(len(data)) {
		return attrs.DenseElementsAttr{}, fmt.Errorf("%d bytes are not the booleans of %v", len(data), t)
	}
	unpacked := make([]byte, n)
	for i := range unpacked {
		unpacked[i] = data[i/8] >> (i % 8) & 1
	}
	return attrs.NewDenseFromRaw(t, string(unpacked))
}

// numElements is negative if the count is not known.
func numElements(t types.Shaped) int64 {
	n := int64(1)
	for _, size := range t.Shape() {
		n = types.MulSizes(n, size)
	}
	return n
}

func readDenseStrings(d *Decoder) (types.Attribute, error) {
	t, n := d.shaped(), 1
	if d.Uint() == 0 {
		n = d.fits(uint64(numElements(t)))
	}
	values := make([]types.Attribute, n)
	for i := range values {
		values[i] = attrs.String(d.Text())
	}
	return attrs.NewDenseOf(t, values...)
}

func (d *Decoder) place() attrs.Location {
	r := d.r
	if name := d.name(); name != r.lastFile || name == "" {
		if r.lastFile, r.lastFileLoc = name, r.files[name]; r.lastFileLoc.IsUnknown() {
			r.lastFileLoc = attrs.FileLoc(name, 0, 0)
			r.files[name] = r.lastFileLoc
		}
	}
	return r.lastFileLoc.At(d.coordinate(), d.coordinate())
}

func readLocation(d *Decoder, code uint64) attrs.Location {
	nested := ReadAttribute[attrs.Location]
	switch code {
	case callSiteLocCode:
		return attrs.CallSiteLoc(nested(d), nested(d))
	case fileLocCode:
		return d.place()
	case fusedLocCode:
		return attrs.FusedLoc(nil, ReadList(d, nested)...)
	case fusedLocWithMetadataCode:
		parts := ReadList(d, nested)
		return attrs.FusedLoc(d.Attribute(), parts...)
	case nameLocCode:
		return attrs.NameLoc(d.name(), nested(d))
	case rangeLocCode:
		file, n := d.name(), ReadList(d, (*Decoder).coordinate)
		switch len(n) {
		case 0, 1, 2:
			n = append(n, 0, 0)
			return attrs.FileLoc(file, n[0], n[1])
		case 3:
			return attrs.FileRangeLoc(attrs.FileRange{File: file, Line: n[0], Col: n[1], EndCol: n[2]})
		case 4:
			return attrs.FileRangeLoc(attrs.FileRange{File: file, Line: n[0], Col: n[1], EndLine: n[2], EndCol: n[3]})
		}
		d.Errorf("a range has at most 4 numbers, found %d", len(n))
	case unknownLocCode:
	default:
		d.Errorf("no builtin attribute has the code %d", code)
	}
	return attrs.Location{}
}

func writeBuiltinAttr(e *Encoder, a types.Attribute) bool {
	switch a := a.(type) {
	case attrs.ArrayAttr:
		e.Uint(arrayCode)
		WriteList(e, slices.Collect(a.Values()), (*Encoder).Attribute)
	case attrs.DictionaryAttr:
		e.Uint(dictionaryCode)
		e.Len(a.Len())
		for name, value := range a.All() {
			e.name(name)
			e.Attribute(value)
		}
	case attrs.StringAttr:
		e.Uint(stringCode + bit(a.Type() != types.None))
		if e.Text(a.Value()); a.Type() != types.None {
			e.Type(a.Type())
		}
	case attrs.SymbolRefAttr:
		e.Uint(flatSymbolCode + bit(a.NumNested() > 0))
		if e.name(a.Root()); a.NumNested() > 0 {
			e.Len(a.NumNested())
		}
		for i := range a.NumNested() {
			e.Attribute(attrs.SymbolRef(a.NestedName(i)))
		}
	case attrs.TypeAttr:
		e.Uint(typeAttrCode)
		e.Type(a.Value())
	case attrs.UnitAttr:
		e.Uint(unitCode)
	case attrs.IntegerAttr:
		e.Uint(integerCode)
		e.Type(a.Type())
		e.Bits(a.Bits(), widthOf(a.Type()))
	case attrs.FloatAttr:
		e.Uint(floatCode)
		e.Type(a.Type())
		e.Bits(a.Bits(), widthOf(a.Type()))
	case attrs.Location:
		writeLocation(e, a)
	case attrs.DenseResourceAttr:
		e.Uint(denseResourceCode)
		e.Type(a.Type())
		e.Len(e.w.resources.handle(a.Resource()))
	case attrs.DenseArrayAttr:
		e.Uint(denseArrayCode)
		e.Type(a.Elem())
		e.Len(a.Len())
		e.Blob(a.Raw())
	case attrs.DenseElementsAttr:
		writeDense(e, a)
	case attrs.SparseElementsAttr:
		e.Uint(sparseCode)
		e.Type(a.Type())
		e.Attribute(a.Indices())
		e.Attribute(a.Values())
	case attrs.DistinctAttr:
		e.Uint(distinctCode)
		e.Attribute(a.Value())
	default:
		return false
	}
	return true
}

func writeDense(e *Encoder, a attrs.DenseElementsAttr) {
	elem := a.Shaped().Elem()
	numbers := types.IsInteger(elem) || types.IsFloat(elem) || elem == types.Index || types.Is[types.ComplexType](elem)
	e.Uint(denseStringsCode - bit(numbers))
	if e.Type(a.Type()); numbers {
		e.Elements(a)
		return
	}
	n := int(a.Len())
	if e.Uint(bit(a.IsSplat())); a.IsSplat() {
		n = 1
	}
	for i := range n {
		e.Text(a.At(i).(attrs.StringAttr).Value())
	}
}

// Elements writes the numbers of a constant, without its type.
func (e *Encoder) Elements(a attrs.DenseElementsAttr) {
	switch {
	case !isBit(a.Shaped().Elem()):
		e.Blob(a.Raw())
	case a.IsSplat():
		e.Blob(string([]byte{-(a.Raw()[0] & 1)}))
	default:
		raw := a.Raw()
		packed := make([]byte, (len(raw)+7)/8)
		for i := range len(raw) {
			packed[i/8] |= raw[i] & 1 << (i % 8)
		}
		e.Blob(string(packed))
	}
}

// isPlace tells a place in a file from a range, which At does not move.
func isPlace(l attrs.Location) bool { return l.At(0, 0) != l.At(1, 1) }

func writeLocation(e *Encoder, l attrs.Location) {
	t := e.w.options.Translation
	if r, ok := l.File(); ok && (isPlace(l) || t != nil && t.NoRanges) {
		e.Uint(fileLocCode)
		e.name(r.File)
		e.Len(r.Line)
		e.Len(r.Col)
	} else if ok {
		e.Uint(rangeLocCode)
		e.name(r.File)
		numbers := []int{r.Line, r.Col, r.EndLine, r.EndCol}
		if r.EndLine == r.Line {
			numbers = slices.Delete(numbers, 2, 3)
		}
		WriteList(e, numbers, (*Encoder).Len)
	} else if name, child, ok := l.Name(); ok {
		e.Uint(nameLocCode)
		e.name(name)
		e.Attribute(child)
	} else if callee, caller, ok := l.CallSite(); ok {
		e.Uint(callSiteLocCode)
		e.Attribute(callee)
		e.Attribute(caller)
	} else if metadata, parts, ok := l.Fused(); ok {
		e.Uint(fusedLocCode + bit(metadata != nil))
		if WriteList(e, parts, func(e *Encoder, part attrs.Location) { e.Attribute(part) }); metadata != nil {
			e.Attribute(metadata)
		}
	} else {
		e.Uint(unknownLocCode)
	}
}
