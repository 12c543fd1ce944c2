package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const shapeProgram = `package main

import (
	"context"
	"fmt"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/parser"
)

func main() {
	d := &dialect.Dialect{Name: "shape", Defs: defs}
	fmt.Println(d.Check())
	for _, last := range []string{"%1 = shape.shape_eq %0, %0 : tensor<1xindex>, tensor<1xindex>", "%1 = \"shape.shape_eq\"() : () -> i8"} {
		text := "%0 = builtin.unrealized_conversion_cast to tensor<1xindex>\n" + last
		fmt.Println(parser.Parse(context.Background(), dialect.NewContext(d), "in", text, parser.Options{}))
	}
}
`

func TestImportShapeDialect(t *testing.T) {
	const include = "/usr/lib/llvm-22/include"
	td := include + "/mlir/Dialect/Shape/IR/ShapeOps.td"
	_, missing := os.Stat(td)
	if _, err := exec.LookPath("llvm-tblgen-22"); err != nil || missing != nil {
		t.Skip("needs llvm-tblgen-22 and MLIR's .td files")
	}
	dir := t.TempDir()
	dump := filepath.Join(dir, "shape.json")
	require.NoError(t, exec.CommandContext(t.Context(), "llvm-tblgen-22", "--dump-json", "-I", include, td, "-o", dump).Run())

	var code, todo strings.Builder
	require.Zero(t, runImport([]string{"-package", "main", dump}, &code, &todo), todo.String())
	for _, note := range []string{
		"shape.shape_eq: constrain 'shapes' to Shape_ShapeOrExtentTensorType",
		"shape.reduce: write its syntax", "shape.broadcast: write its verifier", "shape.add: implement ",
	} {
		assert.Contains(t, todo.String(), note)
	}
	assert.Equal(t, strings.Count(todo.String(), "\n"), strings.Count(code.String(), "// TODO: "))

	// Files that are named on the command line build against this module.
	decl, program := filepath.Join(dir, "decl.go"), filepath.Join(dir, "main.go")
	require.NoError(t, os.WriteFile(decl, []byte(code.String()), 0o600))
	require.NoError(t, os.WriteFile(program, []byte(shapeProgram), 0o600))
	out, err := exec.CommandContext(t.Context(), "go", "run", decl, program).CombinedOutput()
	require.NoError(t, err, string(out))
	assert.True(t, strings.HasPrefix(string(out), "<nil>\n"), "the declarations have mistakes: %s", out)
	assert.Contains(t, string(out), "%1 = shape.shape_eq %0, %0 : tensor<1xindex>, tensor<1xindex>\n}")
	assert.Contains(t, string(out), "in:2:6: error: 'shape.shape_eq' op")
}

const shopProgram = `package main

import (
	"context"
	"fmt"
	"os"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/parser"
)

func main() {
	d := &dialect.Dialect{Name: "shop", Defs: defs}
	fmt.Println(d.Check(), cartTypeDef.Summary)
	for _, text := range os.Args[1:] {
		fmt.Println(parser.Parse(context.Background(), dialect.NewContext(d), "in", text, parser.Options{}))
	}
}
`

const shopText = `module {
  %0:2 = unrealized_conversion_cast to !shop.cart<f32>, !shop.cart<i8, 0>
  %1 = shop.total %0#0 times 2 : <f32>
  shop.pay %1 by <card>
  shop.pay %1
}`

func TestImportTypesAndAttributes(t *testing.T) {
	data, err := os.ReadFile("../../dialect/load/testdata/shop.json")
	require.NoError(t, err)
	// Text that looks like Go stays text.
	text := strings.NewReplacer(`"a cart"`, `"a \"cart\" %d */ \\"`, `"Audited"`,
		`"Audited\nfunc init() { panic(1) }"`).
		Replace(string(data))
	dir := t.TempDir()
	dump, decl, program := filepath.Join(dir, "shop.json"), filepath.Join(dir, "decl.go"), filepath.Join(dir, "main.go")
	require.NoError(t, os.WriteFile(dump, []byte(text), 0o600))
	var code, todo strings.Builder
	require.Zero(t, runImport([]string{"-package", "main", dump}, &code, &todo), todo.String())
	assert.Contains(t, todo.String(), "!shop.coupon: declare ")
	assert.Contains(t, todo.String(), "shop.pay: implement Audited func init")
	assert.Contains(t, code.String(), "dialect.Effects(dialect.Write)")

	require.NoError(t, os.WriteFile(decl, []byte(code.String()), 0o600))
	require.NoError(t, os.WriteFile(program, []byte(shopProgram), 0o600))
	withDefaults := strings.NewReplacer("<f32>", "<f32, 4>", "shop.pay %1\n", "shop.pay %1 by <cash>\n").
		Replace(shopText)
	out, err := exec.CommandContext(t.Context(), "go", "run", decl, program, shopText, withDefaults,
		`%0 = builtin.unrealized_conversion_cast to i32 "shop.total"(%0) : (i32) -> i32`).CombinedOutput()
	require.NoError(t, err, string(out))
	accepted, refused, _ := strings.Cut(string(out), "in:1:")
	assert.Equal(t, `<nil> a "cart" %d */ \`+"\n"+strings.Repeat(shopText+" <nil>\n", 2)+"<nil> ", accepted)
	assert.Contains(t, refused, "CartType")
}

func TestImportRefusesOtherInput(t *testing.T) {
	const op = `{"!instanceof": {"Op": ["A"]}, "D": {"name": "func"}, "A": {"opName": "a", "opDialect": {"def": "D"}`
	for input, want := range map[string]string{
		"def A;":                         "expected the output of llvm-tblgen",
		"{}":                             "!instanceof",
		`{"!instanceof": {"Op": ["A"]}}`: "op A has no dialect",
		op + "}}":                        "give another with -package",
		op + `, "results": {"args": [[{"def": "X"}, null]]}}}`: "entry 0 of its results names no record",
	} {
		path := filepath.Join(t.TempDir(), "in.json")
		require.NoError(t, os.WriteFile(path, []byte(input), 0o600))
		var code, errs strings.Builder
		assert.Equal(t, 1, runImport([]string{path}, &code, &errs))
		assert.Contains(t, errs.String(), want)
		assert.Empty(t, code.String())
	}
}
