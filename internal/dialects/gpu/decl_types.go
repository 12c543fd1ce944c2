package gpu

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// AsyncTokenType is !gpu.async.token: a handle on work that may not have finished.
type AsyncTokenType struct{ types.Interned[struct{}] }

// HandleType is one of the three types that name an object of the sparse library.
type HandleType struct{ types.Interned[struct{}] }

// MatrixType is a matrix that the threads of a subgroup hold together, as in !gpu.mma_matrix<16x16xf16, "AOp">.
type MatrixType struct{ types.Interned[MatrixParams] }

// MatrixParams are the parameters of [MatrixType].
type MatrixParams struct {
	Rows, Cols int64
	Elem       types.Type
	Role       string // "AOp", "BOp" or "COp": its place in C + A×B
}

var (
	asyncToken = dialect.TypeDef[AsyncTokenType, struct{}]{
		Name: "gpu.async.token", Summary: "A handle on work that may not have finished",
	}
	denseHandle = dialect.TypeDef[HandleType, struct{}]{
		Name: "gpu.sparse.dntensor_handle", Summary: "Names a dense tensor",
	}
	sparseHandle = dialect.TypeDef[HandleType, struct{}]{
		Name: "gpu.sparse.spmat_handle", Summary: "Names a sparse matrix",
	}
	spGEMMHandle = dialect.TypeDef[HandleType, struct{}]{
		Name: "gpu.sparse.spgemmop_handle", Summary: "Names a product of sparse matrices that is under way",
	}
	matrixDef = dialect.TypeDef[MatrixType, MatrixParams]{
		Name: "gpu.mma_matrix", Summary: "A matrix that the threads of a subgroup hold together",
		Verify: checkMatrix, Parse: parseMatrix, Print: printMatrix,
	}

	si8, ui8    = types.SignedInteger(8), types.UnsignedInteger(8)
	matrixElems = []types.Type{si8, ui8, types.I32, types.F16, types.F32, types.F64}
)

func checkMatrix(m MatrixParams) error {
	switch {
	case m.Role != "AOp" && m.Role != "BOp" && m.Role != "COp":
		return fmt.Errorf(`expected the role "AOp", "BOp" or "COp", found %q`, m.Role)
	case m.Rows < 0 || m.Cols < 0:
		return fmt.Errorf("expected a static shape")
	case !slices.Contains(matrixElems, m.Elem):
		return fmt.Errorf("expected elements of one of the types %v, found %v", matrixElems, m.Elem)
	}
	return nil
}

func parseMatrix(p *parser.Parser) MatrixParams {
	p.Expect("<")
	pos, dims := p.Pos(), p.Shape()
	if len(dims) != 2 {
		p.ErrorAt(pos, "expected 2 dimensions, found %d", len(dims))
	}
	m := MatrixParams{Rows: dims[0], Cols: dims[1], Elem: p.Type()}
	p.Expect(",")
	m.Role = p.Quoted()
	p.Expect(">")
	return m
}

func printMatrix(p *types.Printer, m MatrixParams) {
	p.Text(fmt.Sprintf("<%dx%dx", m.Rows, m.Cols))
	p.Type(m.Elem)
	p.Text(`, "` + m.Role + `">`)
}

// isOpaque reports whether t is the named type as a program makes it that does not know the dialect.
func isOpaque(t types.Type, name string) bool {
	_, ok := t.(types.OpaqueType)
	return ok && strings.HasPrefix(t.String(), "!"+name)
}

func matrixOf(elems ...types.Type) dialect.TypeConstraint {
	return dialect.Constraint(fmt.Sprint("a !gpu.mma_matrix of one of ", elems), func(t types.Type) bool {
		m, ok := t.(MatrixType)
		return ok && slices.Contains(elems, m.Params().Elem) || isOpaque(t, "gpu.mma_matrix")
	})
}

func matrixElem(t types.Type) types.Type {
	if m, ok := t.(MatrixType); ok {
		return m.Params().Elem
	}
	return nil
}
