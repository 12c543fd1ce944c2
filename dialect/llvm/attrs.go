package llvm

import (
	"fmt"
	"reflect"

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

// Attributes are written as text, which every reader takes.
var encoding = &bytecode.DialectEncoding{ReadAttribute: readAttribute}

func readAttribute(d *bytecode.Decoder) (types.Attribute, error) {
	byCode := [...]func(*bytecode.Decoder) (types.Attribute, error){
		reader(diBasicType), reader(diCompileUnit), reader(diCompositeType), reader(diDerivedType), reader(diExpressionElem),
		reader(diExpression), reader(diFile), reader(diGlobalVariable), reader(diGlobalVariableExpression), reader(diImportedEntity),
		reader(diLabel), reader(diLexicalBlock), reader(diLexicalBlockFile), reader(diLocalVariable), reader(diNamespace),
		reader(diSubprogram), reader(diSubrange), reader(diSubroutineType), reader(loopAnnotation),
	}
	code := d.Uint()
	if code >= uint64(len(byCode)) {
		return nil, fmt.Errorf("no llvm attribute has the code %d", code)
	}
	return byCode[code](d)
}

// reader reads the parameters in their declared order.
func reader[A attribute[P], P comparable](def *dialect.AttrDef[A, P]) func(*bytecode.Decoder) (types.Attribute, error) {
	return func(d *bytecode.Decoder) (types.Attribute, error) {
		var params P
		v := reflect.ValueOf(&params).Elem()
		for i, f := range paramsOf(v.Type()) {
			if f.key != "splitDebugFilename" { // upstream's encoding has no place for it
				f.read(d, v.Field(i))
			}
		}
		return def.New(params)
	}
}

func readList[T comparable](d *bytecode.Decoder, to *types.List[T], read func(*bytecode.Decoder) T) {
	if d.Bool() {
		*to = types.ListOf(bytecode.ReadList(d, read)...)
	}
}

func (f param) read(d *bytecode.Decoder, v reflect.Value) {
	switch to := v.Addr().Interface().(type) {
	case *types.List[types.Attribute]:
		readList(d, to, (*bytecode.Decoder).Attribute)
	case *types.List[uint64]:
		readList(d, to, (*bytecode.Decoder).Uint)
	case *types.List[AccessGroupAttr]:
		readList(d, to, bytecode.ReadAttribute[AccessGroupAttr])
	case *types.List[DIExpressionElemAttr]:
		readList(d, to, bytecode.ReadAttribute[DIExpressionElemAttr])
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
