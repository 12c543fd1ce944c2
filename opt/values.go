package opt

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/internal/npy"
	"github.com/go-mlir/mlir/internal/printing"
	"github.com/go-mlir/mlir/internal/safefile"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// The arguments and the results of --run.

// argument reads a file or an attribute, which may leave out its type if that is the parameter's.
func (s *session) argument(text string, t types.Type) (types.Attribute, error) {
	if strings.HasSuffix(text, ".npy") {
		return loadArray(text, t)
	}
	if m, ok := t.(types.MemRefType); ok {
		if tensor, err := types.NewTensor(m.Shape(), m.Elem()); err == nil {
			t = tensor
		}
	}
	if a, err := parser.ParseAttribute(s.context, text+" : "+t.String()); err == nil {
		return a, nil
	}
	a, err := parser.ParseAttribute(s.context, text)
	if d, ok := errors.AsType[*ir.Diagnostic](err); ok {
		err = errors.New(d.Msg) // it has no place in a file
	}
	return a, err
}

func (s *session) printResult(w *lineWriter, a types.Attribute) error {
	var p types.Printer
	out := printing.Of(&p)
	out.ElideAbove, out.HexAbove = s.flags.print.ElideElementsAbove, s.flags.print.HexElementsAbove
	if w.isOpen {
		p.Text("\n")
	}
	if p.Attribute(a); out.Err != nil {
		return out.Err
	}
	_, err := w.Write(append(out.Buf, '\n'))
	return err
}

// loadArray reads a .npy file for a parameter of type t, whose integers decide the sign.
func loadArray(path string, t types.Type) (types.Attribute, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	a, err := npy.Parse(file)
	if elem := types.ElemOrSelf(t); err == nil && npy.Alike(a.Shaped().Elem(), elem) {
		a, err = attrs.NewDenseFromRaw(types.Tensor(a.Shaped().Shape(), elem), a.Raw())
	}
	if err == nil && a.Shaped().Rank() == 0 && !types.Is[types.Shaped](t) {
		return a.At(0), nil
	}
	return a, err
}

func saveArray(file *safefile.File, a types.Attribute, t types.Type) error {
	dense, ok := a.(attrs.DenseElementsAttr)
	if !ok {
		tensor, err := types.NewTensor(nil, t)
		if err == nil {
			dense, err = attrs.NewDenseOf(tensor, a)
		}
		if err != nil {
			return fmt.Errorf("NumPy has no type like %v", t)
		}
	}
	return npy.Write(file, dense)
}

// deliver saves the results that have a file, all or none, and prints the others.
func (s *session) deliver(w *lineWriter, results []any, signature types.FunctionType) error {
	var files []*safefile.File
	for _, path := range s.flags.run.results {
		files = append(files, safefile.New(path))
		defer files[len(files)-1].Discard()
	}
	for i, result := range results {
		a, err := interp.Attribute(result, signature.Result(i))
		if err == nil && i < len(files) {
			err = saveArray(files[i], a, signature.Result(i))
		} else if err == nil {
			err = s.printResult(w, a)
		}
		if err != nil {
			return fmt.Errorf("result %d of @%s: %w", i, s.flags.run.name, err)
		}
	}
	for _, file := range files {
		if err := file.Commit(); err != nil {
			return err
		}
	}
	return nil
}
