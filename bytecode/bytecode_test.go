package bytecode_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/cf"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/dialect/llvm"
	"github.com/go-mlir/mlir/dialect/memref"
	"github.com/go-mlir/mlir/dialect/quant"
	"github.com/go-mlir/mlir/dialect/scf"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

var known = dialect.NewContext(arith.Dialect, cf.Dialect, funcops.Dialect, llvm.Dialect, memref.Dialect,
	quant.Dialect, scf.Dialect, dialect.Unregistered)

type file struct {
	op        *ir.Operation
	resources attrs.FileResources
}

func parse(tb testing.TB, c *ir.Context, text string) (f file) {
	tb.Helper()
	op, err := parser.Parse(tb.Context(), c, "sample.mlir", text, parser.Options{Resources: &f.resources})
	require.NoError(tb, err)
	f.op = op
	return f
}

func read(tb testing.TB, c *ir.Context, data string) (f file) {
	tb.Helper()
	op, err := bytecode.Read(tb.Context(), c, "f.mlirbc", data, bytecode.ReadOptions{Resources: &f.resources})
	require.NoError(tb, err)
	f.op = op
	return f
}

func (f file) write(tb testing.TB, version int) string {
	tb.Helper()
	var out strings.Builder
	require.NoError(tb, bytecode.Write(&out, f.op, bytecode.WriteOptions{Version: &version, Resources: &f.resources}))
	return out.String()
}

func (f file) text() string {
	return asmprinter.String(f.op, asmprinter.Options{Generic: true, DebugInfo: true, Resources: &f.resources})
}

func load(tb testing.TB, name string) string {
	tb.Helper()
	data, err := os.ReadFile("testdata/" + name)
	require.NoError(tb, err)
	return string(data)
}

func sample(tb testing.TB) file {
	tb.Helper()
	return parse(tb, known, load(tb, "sample.mlir"))
}

func golden(tb testing.TB, version int) string {
	tb.Helper()
	return load(tb, fmt.Sprintf("v%d.mlirbc", version))
}

func TestEachVersion(t *testing.T) {
	want := sample(t).text()
	for version := range bytecode.Version + 1 {
		data := sample(t).write(t, version)
		assert.Equal(t, want, read(t, known, data).text(), "version %d", version)
		assert.Equal(t, want, read(t, known, golden(t, version)).text(), "golden file %d", version)
		assert.Equal(t, data, sample(t).write(t, version), "writing is deterministic")
		header, err := bytecode.ReadHeader(golden(t, version))
		require.NoError(t, err)
		assert.Equal(t, bytecode.Header{Version: version, Producer: "gomlir"}, header)
	}
}

func useOrders(root *ir.Operation) (orders []string) {
	ops := slices.Collect(ir.Preorder(root))
	for _, op := range ops {
		for v := range op.Operands() {
			for use := range v.Uses() {
				orders = append(orders, fmt.Sprint(slices.Index(ops, use.Owner()), use.Index()))
			}
		}
	}
	return orders
}

func TestUseOrder(t *testing.T) {
	random, f := rand.New(rand.NewPCG(1, 2)), sample(t)
	for range 50 {
		assert.Equal(t, useOrders(f.op), useOrders(read(t, known, f.write(t, 6)).op))
		for op := range ir.Preorder(f.op) {
			for use := range op.OpOperands() {
				if v := use.Get(); random.IntN(3) == 0 {
					use.Drop()
					use.Set(v)
				}
			}
		}
	}
}

func TestResources(t *testing.T) {
	f, tensor := parse(t, known, ""), types.Tensor([]int64{5000}, types.I8)
	for _, name := range []string{"a", "b"} {
		blob := attrs.NewResource("same")
		blob.SetData(strings.Repeat(name, 5000), 256)
		f.op.SetAttr("my."+name, attrs.DenseResource(tensor, blob))
	}
	data := f.write(t, 6)
	assert.Equal(t, f.text(), read(t, known, data).text())
	assert.Zero(t, strings.Index(data, "aaaa")%256)
	assert.Zero(t, strings.Index(data, "bbbb")%256)
}

func TestRecursiveTypeKeepsItsIdentity(t *testing.T) {
	op := read(t, known, parse(t, known, `!s = !llvm.struct<"s", (i32)>
		"my.op"() : () -> (!s, !llvm.array<2 x !s>)`).write(t, 6)).op.Region(0).Entry().First()
	nested := slices.Collect(types.Preorder(op.Result(1).Type()))
	assert.True(t, slices.Contains(nested, types.Node(op.Result(0).Type())))
}

func TestUnknownOpProperties(t *testing.T) {
	f := parse(t, known, `"my.op"() <{x = 1}> : () -> ()`)
	assert.Equal(t, f.text(), read(t, known, f.write(t, 5)).text())

	var out strings.Builder
	options := bytecode.WriteOptions{Version: new(4)}
	require.ErrorContains(t, bytecode.Write(&out, f.op, options), "no place for its properties")
	assert.Empty(t, out.String())
	losses := 0
	options.OnLoss = func(error) { losses++ }
	require.NoError(t, bytecode.Write(&out, f.op, options))
	assert.Equal(t, 1, losses)
}

func TestRefusals(t *testing.T) {
	bare := dialect.NewContext(dialect.Unregistered)
	function := parse(t, known, "func.func private @f()")
	read(t, bare, function.write(t, 4))
	for want, data := range map[string]string{
		"dialect 'func', which is not known.*add funcops.Dialect": function.write(t, 6),
		"encoding of dialect 'quant' is not known":                golden(t, 4),
		`from "new", has version 7`:                               "ML\xefR\x0fnew\x00",
		"at byte 0.*not MLIR bytecode":                            "module {}",
		"at byte 14.*dialect section is cut short":                golden(t, 6)[:20],
	} {
		_, err := bytecode.Read(t.Context(), bare, "f.mlirbc", data, bytecode.ReadOptions{})
		require.Error(t, err)
		assert.Regexp(t, want, err.Error())
	}
}

func TestWriteNeedsWholeIR(t *testing.T) {
	for op := range ir.All[scf.ForOp](sample(t).op) {
		assert.ErrorContains(t, bytecode.Write(new(strings.Builder), op.Operation, bytecode.WriteOptions{}), "operand #0")
	}
}

func TestDialectVersionAndProperty(t *testing.T) {
	toy := func(version uint64) *ir.Context {
		return dialect.NewContext(&dialect.Dialect{
			Name: "toy",
			Defs: []dialect.Def{&dialect.OpDef{Name: "toy.op", Attrs: dialect.Attrs{dialect.UnitAttr.Named("on").Encoded(bytecode.Unit)}}},
			Hooks: dialect.Hooks{dialect.Bytecode(&bytecode.DialectEncoding{
				Version: []uint64{version, 300},
				Upgrade: func(root *ir.Operation, from []uint64) error {
					root.SetAttr("toy.from", attrs.String(fmt.Sprint(from)))
					return nil
				},
			})},
		})
	}
	f := parse(t, toy(1), `"toy.op"() <{on}> : () -> ()  "toy.op"() : () -> ()`)
	assert.Equal(t, f.text(), read(t, toy(1), f.write(t, 6)).text())
	assert.Equal(t, attrs.String("[1 300]"), read(t, toy(2), f.write(t, 6)).op.Attr("toy.from"))
}

func TestUnknownNeighbours(t *testing.T) {
	parse(t, known, `func.func private @f()
		"my.region"() ({
		  func.call @f() : () -> ()
		  %0 = memref.alloca() : memref<i32>
		}) : () -> ()`)
	_, err := parser.Parse(t.Context(), known, "f.mlir", "my.op 1", parser.Options{})
	assert.ErrorContains(t, err, "mlir-opt --mlir-print-op-generic")
}
