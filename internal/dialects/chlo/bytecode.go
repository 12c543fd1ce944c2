package chlo

import (
	"fmt"

	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/types"
)

// Only two enums have a binary form. We write them as text, which every reader takes.
var bytecodeHook = dialect.Bytecode(&bytecode.DialectEncoding{ReadAttribute: readAttr})

func readAttr(d *bytecode.Decoder) (types.Attribute, error) {
	switch code, value := d.Uint(), d.Uint(); {
	case code == 0 && value <= uint64(LT):
		return directionDef.Attr(Direction(value)), nil
	case code == 1 && value <= uint64(CompareUnsigned):
		return compareTypeDef.Attr(CompareType(value)), nil
	default:
		return nil, fmt.Errorf("no attribute of chlo has the code %d and the value %d", code, value)
	}
}
