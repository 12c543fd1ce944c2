package tests_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/scf"
	"github.com/go-mlir/mlir/internal/opdoc"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
)

// An example is one op alone, so it may fail the checks of what is around it, and no others.
var lacksSurroundings = regexp.MustCompile(`must be (directly )?in |there is no mesh|to come from a shape op|` +
	`expected by successor|must unwind to|place that is a block argument|to catch a null pointer or the address`)

var successorLabel = regexp.MustCompile(`\^bb[1-9]`)

func TestEveryOpIsDocumented(t *testing.T) {
	files, err := filepath.Glob("../dialect/*/" + opdoc.FileName)
	require.NoError(t, err)
	cores, err := filepath.Glob("../internal/dialects/*/" + opdoc.FileName)
	require.NoError(t, err)

	c := mlir.NewContext()
	documented := map[string]opdoc.Entry{}
	for _, file := range append(files, cores...) {
		dir := filepath.Dir(file)
		entries, err := opdoc.Read(dir)
		require.NoError(t, err)
		code := goSource(t, filepath.Join("../dialect", filepath.Base(dir)))
		for _, e := range entries {
			documented[e.Op] = e
			checkOpExample(t, c, e)
			// The generator does not write the comments of handwritten builders.
			isShown := strings.Contains(code, "\n//\t"+strings.Join(e.Example, "\n//\t")+"\n")
			assert.True(t, isShown, "%s: no builder's comment shows this example", e.Pos)
		}
	}
	for info := range c.Dialects() {
		for _, def := range ir.DialectExtension[*dialect.Dialect](info).Defs {
			if op, ok := def.(*dialect.OpDef); ok {
				e := documented[op.Name]
				assert.NotEmpty(t, op.Summary, "%s has no summary", op.Name)
				assert.NotEmpty(t, e.Example, "%s has no example in %s", op.Name, opdoc.FileName)
				assert.True(t, len(op.Regions) == 0 || len(e.Notes) > 0, "%s has no notes on its bodies", op.Name)
			}
		}
	}
}

func goSource(t *testing.T, dir string) string {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(dir, "*.go"))
	require.NoError(t, err)
	var all strings.Builder
	for _, file := range files {
		data, err := os.ReadFile(file)
		require.NoError(t, err)
		all.Write(data)
	}
	return strings.ReplaceAll(all.String(), "\r\n", "\n")
}

// checkOpExample checks that the example is the entry's op, as it prints but for line breaks.
func checkOpExample(t *testing.T, c *ir.Context, e opdoc.Entry) {
	t.Helper()
	example := strings.Join(e.Example, "\n")
	if strings.Contains(example, "#nvvm.") { // no GPU target is bundled
		c = mlir.NewContext(dialect.Unregistered)
	}
	source := "func.func @example(" + e.Given + ") { scf.execute_region {\n" + example + "\n"
	for _, label := range successorLabel.FindAllString(example, -1) {
		source += label + ":\n"
	}
	m, err := parser.Parse(t.Context(), c, e.Op, source+"}}", parser.Options{SkipVerify: true, KeepNames: true})
	if err != nil {
		t.Errorf("%s: %v", e.Pos, err)
		return
	}
	for holder := range ir.All[scf.ExecuteRegionOp](m) {
		op := holder.Region(0).Entry().First()
		assert.Equal(t, e.Op, op.Name(), e.Pos)
		if err := ir.Verify(t.Context(), op); err != nil {
			assert.Regexp(t, lacksSurroundings, err.Error(), e.Pos)
		}
		printed := asmprinter.String(holder.Operation, asmprinter.Options{KeepNames: true, AssumeVerified: true})
		printed, _, _ = strings.Cut(printed, "\n^bb1:")
		printed = strings.TrimSuffix(strings.TrimPrefix(printed, "scf.execute_region {"), "\n}")
		assert.Equal(t, strings.Fields(printed), strings.Fields(example), e.Pos)
		return
	}
}
