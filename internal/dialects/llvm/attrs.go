package llvm

import (
	"fmt"
	"reflect"
	"sync"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/types"
)

// NewAttr returns the attribute A of this dialect with the given parameters, as in
//
//	llvm.NewAttr[llvm.DIFileAttr](llvm.DIFileParams{Name: "a.c", Directory: "src"})
func NewAttr[A interface {
	~struct{ attrs.Interned[P] }
	types.Attribute
}, P comparable](params P) (A, error) {
	for _, def := range attrDefs {
		if def, ok := def.(*dialect.AttrDef[A, P]); ok {
			return def.New(params)
		}
	}
	var none A
	return none, fmt.Errorf("the llvm dialect has no attribute %T", none)
}

var encoding = &bytecode.DialectEncoding{ReadAttribute: readAttribute, WriteAttribute: writeAttribute}

// A codec stores the parameters of one attribute in their declared order.
type codec struct {
	read   func(*bytecode.Decoder) (types.Attribute, error)
	params func(types.Attribute) (reflect.Value, bool)
}

// codecs are in the order of their codes. Other attributes are stored as text.
var codecs = sync.OnceValue(func() []codec {
	return []codec{
		codecOf(diBasicType), codecOf(diCompileUnit), codecOf(diCompositeType), codecOf(diDerivedType), codecOf(diExpressionElem),
		codecOf(diExpression), codecOf(diFile), codecOf(diGlobalVariable), codecOf(diGlobalVariableExpression), codecOf(diImportedEntity),
		codecOf(diLabel), codecOf(diLexicalBlock), codecOf(diLexicalBlockFile), codecOf(diLocalVariable), codecOf(diNamespace),
		codecOf(diSubprogram), codecOf(diSubrange), codecOf(diSubroutineType), codecOf(loopAnnotation),
	}
})

// unencoded is the one parameter for which upstream's encoding has no place.
const unencoded = "splitDebugFilename"

func codecOf[A attribute[P], P comparable](def *dialect.AttrDef[A, P]) codec {
	read := func(d *bytecode.Decoder) (types.Attribute, error) {
		var params P
		v := reflect.ValueOf(&params).Elem()
		for _, f := range paramsOf(v.Type()) {
			if f.key != unencoded {
				f.read(d, v.Field(f.index))
			}
		}
		return def.New(params)
	}
	return codec{read, func(a types.Attribute) (reflect.Value, bool) {
		if holder, ok := a.(interface{ Params() P }); ok {
			return reflect.ValueOf(holder.Params()), true
		}
		return reflect.Value{}, false
	}}
}

func readAttribute(d *bytecode.Decoder) (types.Attribute, error) {
	code := d.Uint()
	if code >= uint64(len(codecs())) {
		return nil, fmt.Errorf("no llvm attribute has the code %d", code)
	}
	return codecs()[code].read(d)
}

func writeAttribute(e *bytecode.Encoder, a types.Attribute) bool {
	if unit, ok := a.(DICompileUnitAttr); ok && unit.Params().SplitDebugFilename != nil {
		return false
	}
	for code, c := range codecs() {
		if v, ok := c.params(a); ok {
			e.Len(code)
			for _, f := range paramsOf(v.Type()) {
				if f.key != unencoded {
					f.write(e, v.Field(f.index))
				}
			}
			return true
		}
	}
	return false
}

func writeList[T comparable](e *bytecode.Encoder, list types.List[T]) {
	if e.Bool(list.Len() > 0); list.Len() > 0 {
		bytecode.WriteList(e, list.Slice(), func(e *bytecode.Encoder, elem T) {
			param{optional: true}.write(e, reflect.ValueOf(elem))
		})
	}
}

func (f param) write(e *bytecode.Encoder, v reflect.Value) {
	switch x := v.Interface().(type) {
	case types.List[types.Attribute]:
		writeList(e, x)
	case types.List[uint64]:
		writeList(e, x)
	case types.List[AccessGroupAttr]:
		writeList(e, x)
	case types.List[DIExpressionElemAttr]:
		writeList(e, x)
	case string:
		e.Text(x)
	case bool:
		e.Bool(x)
	case OptionalInt:
		if x.Valid {
			e.Uint(x.Value<<1 | 1)
		} else {
			e.Uint(0)
		}
	default:
		switch a, _ := x.(types.Attribute); {
		case v.CanUint():
			e.Uint(v.Uint())
		case !f.optional:
			e.Attribute(a)
		case v.IsZero():
			e.OptionalAttribute(nil)
		default:
			e.OptionalAttribute(a)
		}
	}
}

func readList[T comparable](d *bytecode.Decoder, to *types.List[T], read func(*bytecode.Decoder) T) {
	if d.Bool() {
		*to = types.ListOf(bytecode.ReadList(d, read)...)
	}
}

// readElement reads an attribute of a list. The format marks each as present,
// which the first release did not.
func readElement[A types.Attribute](d *bytecode.Decoder) A {
	if d.Legacy() {
		return bytecode.ReadAttribute[A](d)
	}
	found := d.OptionalAttribute()
	a, ok := found.(A)
	if !ok {
		d.Errorf("a list cannot hold %v", found)
	}
	return a
}

func (f param) read(d *bytecode.Decoder, v reflect.Value) {
	switch to := v.Addr().Interface().(type) {
	case *types.List[types.Attribute]:
		readList(d, to, readElement)
	case *types.List[uint64]:
		readList(d, to, (*bytecode.Decoder).Uint)
	case *types.List[AccessGroupAttr]:
		readList(d, to, readElement)
	case *types.List[DIExpressionElemAttr]:
		readList(d, to, readElement)
	case *string:
		*to = d.Text()
	case *bool:
		*to = d.Bool()
	case *OptionalInt:
		if n := d.Uint(); n&1 != 0 {
			*to = OptionalInt{n >> 1, true}
		}
	default:
		var a types.Attribute
		switch {
		case v.CanUint():
			v.SetUint(d.Uint())
		case f.optional:
			a = d.OptionalAttribute()
		default:
			a = d.Attribute()
		}
		if a == nil {
			return
		}
		if !reflect.TypeOf(a).AssignableTo(v.Type()) {
			d.Errorf("'%s' cannot hold %v", f.key, a)
		}
		v.Set(reflect.ValueOf(a))
	}
}
