package types_test

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/types"
)

const dynamic = types.Dynamic

func shape(dims ...int64) []int64 { return dims }

func errorOf[T any](_ T, err error) error { return err }

// samples builds one type of each form afresh, and maps its text to it.
func samples() map[string]types.Type {
	unary := types.Function([]types.Type{types.I1}, []types.Type{types.I1})
	buffer := types.MemRef(shape(2, 3), types.F32)
	return map[string]types.Type{
		"i0":                       types.Integer(0),
		"si7":                      types.SignedInteger(7),
		"ui32":                     types.UnsignedInteger(32),
		"index":                    types.Index,
		"none":                     types.None,
		"f8E4M3B11FNUZ":            types.F8E4M3B11FNUZ,
		"complex<i8>":              types.Complex(types.I8),
		"tuple<>":                  types.Tuple(),
		"tuple<i1, i1>":            types.Tuple(types.I1, types.I1),
		"() -> ()":                 types.Function(nil, nil),
		"(i1) -> i1":               unary,
		"() -> (i1, i1)":           types.Function(nil, []types.Type{types.I1, types.I1}),
		"() -> ((i1) -> i1)":       types.Function(nil, []types.Type{unary}),
		"!foo.a<b>":                types.Opaque("foo", "a<b>"),
		`!foo<"a b">`:              types.Opaque("foo", `"a b"`),
		"vector<f32>":              types.Vector(nil, types.F32),
		"vector<2x4xf32>":          types.Vector(shape(2, 4), types.F32, false, false),
		"vector<2x[4]xf32>":        types.Vector(shape(2, 4), types.F32, false, true),
		"tensor<f32>":              types.Tensor(nil, types.F32),
		"tensor<*xf32>":            types.UnrankedTensor(types.F32),
		"tensor<0x?xf32, 1 : i64>": types.Tensor(shape(0, dynamic), types.F32).WithEncoding(attrs.Int(types.I64, 1)),
		"memref<2x3xf32>":          buffer,
		"memref<2x3xf32, 1>":       buffer.WithMemorySpace(attrs.Int(types.I64, 1)),
		"memref<*xf32, 3 : i32>":   types.UnrankedMemRef(types.F32, attrs.Int(types.I32, 3)),
		`memref<2x3xf32, strided<[?, 1]>, "fast">`: buffer.WithLayout(attrs.StridedLayout(shape(dynamic, 1), 0)).
			WithMemorySpace(attrs.String("fast")),
	}
}

func TestTextAndEquality(t *testing.T) {
	again := samples()
	for text, sample := range samples() {
		assert.Equal(t, text, sample.String())
		for otherText, other := range again {
			assert.Equal(t, text == otherText, sample == other, "%s == %s", text, otherText)
		}
		if c, ok := sample.(types.Composite); ok {
			rebuilt, err := c.WithNested(slices.Collect(c.Nested()))
			require.NoError(t, err)
			assert.Contains(t, map[types.Node]bool{sample: true}, rebuilt)
		}
	}
}

func TestConcurrentInterning(t *testing.T) {
	var made [6][500]types.Type
	var group sync.WaitGroup
	for g := range made {
		group.Go(func() {
			for i := range made[g] {
				layout := attrs.AffineMap(affine.MapOf(1, 0, affine.Dim(0).Add(affine.Constant(int64(i)))))
				encoding := attrs.Dictionary(attrs.Named{Name: "a", Value: attrs.Array(attrs.FileLoc(fmt.Sprint(i), 1, 1))})
				made[g][i] = types.Tuple(
					types.MemRef(shape(int64(i)), types.Integer(i)).WithLayout(layout),
					types.Tensor(nil, types.Complex(types.SignedInteger(i))).WithEncoding(encoding))
				if i == 50*g {
					runtime.GC()
				}
			}
		})
	}
	group.Wait()
	distinct := map[types.Type]bool{}
	for g := range made {
		for _, tuple := range made[g] {
			distinct[tuple] = true
		}
	}
	assert.Len(t, distinct, len(made[0]))
}

func TestInvalidTypes(t *testing.T) {
	for want, err := range map[string]error{
		"width must be from 0":      errorOf(types.NewInteger(types.MaxIntegerWidth+1, types.Signless)),
		"no signedness 3":           errorOf(types.NewInteger(1, 3)),
		"found index":               errorOf(types.NewComplex(types.Index)),
		"cannot hold nil":           errorOf(types.NewTuple(nil)),
		"not a valid name":          errorOf(types.NewOpaque("a.b", "")),
		"at least 0, found -1":      errorOf(types.NewTensor(shape(-1), types.F32)),
		"elements of type none":     errorOf(types.NewUnrankedTensor(types.None)),
		"#1 must be a positive":     errorOf(types.NewVector(shape(1, dynamic), types.F32)),
		"each of 2 dimensions":      errorOf(types.NewVector(shape(1, 1), types.F32, true)),
		"elements of type tuple<>":  errorOf(types.NewMemRef(nil, types.Tuple(), nil, nil)),
		"cannot have the layout":    errorOf(types.NewMemRef(shape(1), types.F32, attrs.AffineMap(affine.Identity(2)), nil)),
		"a memory space must be an": errorOf(types.NewUnrankedMemRef(types.F32, attrs.Unit)),
	} {
		require.ErrorContains(t, err, want)
	}
	assert.Panics(t, func() { types.Tensor(nil, nil) })
}

func TestScalarQueries(t *testing.T) {
	for scalar, want := range map[types.Type]int{types.I1: 1, types.Index: 64, types.TF32: 19, types.F4E2M1FN: 4, types.None: 0} {
		assert.Equal(t, want, types.Width(scalar))
	}
	for scalar, want := range map[types.Type][]bool{
		types.I8:                 {true, true, false, false, false},
		types.SignedInteger(8):   {true, false, true, false, false},
		types.UnsignedInteger(8): {true, false, false, true, false},
		types.BF16:               {false, false, false, false, true},
		types.Index:              {false, false, false, false, false},
	} {
		assert.Equal(t, want, []bool{
			types.IsInteger(scalar), types.IsSignless(scalar), types.IsSigned(scalar), types.IsUnsigned(scalar), types.IsFloat(scalar),
		}, "%v", scalar)
	}
}

func TestShapes(t *testing.T) {
	dims := shape(2, dynamic)
	tensor := types.Tensor(dims, types.F32)
	dims[0], tensor.Shape()[0] = 7, 7
	assert.Equal(t, shape(2, dynamic), tensor.Shape())
	assert.Equal(t, 1, tensor.NumDynamicDims())
	assert.Equal(t, dynamic, tensor.NumElements())
	assert.Equal(t, int64(6), tensor.WithShape(shape(2, 3)).NumElements())
	assert.Equal(t, dynamic, tensor.WithShape(shape(1<<32, 1<<31)).NumElements())
	assert.False(t, types.UnrankedTensor(types.F32).HasStaticShape())
	assert.Equal(t, "vector<[2]xi1>", types.WithElemOrSelf(types.Vector(shape(2), types.F32, true), types.I1).String())

	assert.True(t, types.CompatibleShapes(tensor, types.Tensor(shape(2, 9), types.I1)))
	assert.True(t, types.CompatibleShapes(tensor, types.UnrankedTensor(types.I1)))
	assert.False(t, types.CompatibleShapes(tensor, types.Tensor(shape(3, 9), types.F32)))
	assert.False(t, types.CompatibleShapes(tensor, types.F32))
}

func TestMemRefLayouts(t *testing.T) {
	plain := types.MemRef(shape(2, dynamic, 4), types.F32)
	explicit := plain.WithLayout(attrs.AffineMap(affine.Identity(3))).WithMemorySpace(attrs.Int(types.I32, 0))
	assert.Nil(t, explicit.Layout())
	assert.Nil(t, types.MemorySpaceOf(explicit))

	strided := attrs.StridedLayout(shape(dynamic, 8, 2), 3)
	for memref, want := range map[types.MemRefType][]int64{
		plain:                     {dynamic, 4, 1, 0},
		plain.WithLayout(strided): {dynamic, 8, 2, 3},
		plain.WithLayout(attrs.AffineMap(strided.AffineMap())): {dynamic, 8, 2, 3},
	} {
		strides, offset, ok := memref.Strides()
		require.True(t, ok)
		assert.Equal(t, want, append(strides, offset), "%v", memref)
	}
	_, _, ok := plain.WithLayout(attrs.AffineMap(affine.Projection(3, 2, 1, 0))).Strides()
	assert.False(t, ok)
}

func TestWalksVisitSharedNodesOnce(t *testing.T) {
	var tree types.Type = types.I1
	for range 100 {
		tree = types.Tuple(tree, tree)
	}
	assert.Len(t, slices.Collect(types.Preorder(tree)), 102)
	calls := 0
	_, err := types.Replace(tree, func(types.Node) types.Node { calls++; return nil })
	require.NoError(t, err)
	assert.Equal(t, 102, calls)
}

func TestInvalidReplacements(t *testing.T) {
	for with, want := range map[types.Node]string{types.None: "found none", attrs.Unit: "one is a type and the other is not"} {
		_, err := types.Replace(types.Complex(types.F32), func(n types.Node) types.Node {
			return map[types.Node]types.Node{types.F32: with}[n]
		})
		require.ErrorContains(t, err, want)
	}
}

func TestFamily(t *testing.T) {
	type params struct {
		dims  types.List[int64]
		scale types.FloatBits
	}
	family := &types.Family[params]{Name: "toy.grid", PrintBody: func(p *types.Printer, grid params) {
		p.Text("<")
		p.Shape(grid.dims.Slice())
		p.Float(grid.scale.Float64())
		p.Text(">")
	}}
	grid := func(scale float64) types.Type {
		return family.Type(params{types.ListOf(2, dynamic), types.BitsOf(scale)})
	}
	assert.Equal(t, "!toy.grid<2x?x5.000000e-01>", grid(0.5).String())
	set := map[types.Type]bool{grid(math.NaN()): true, grid(0): true}
	assert.True(t, set[grid(math.NaN())])
	assert.False(t, set[grid(math.Copysign(0, -1))])
}
