package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var updateGolden = flag.Bool("update", false, "rewrite the golden files")

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(data)
}

func write(t *testing.T, dir, name, content string) {
	t.Helper()
	require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
}

// scratchModule returns the directory of a new module that depends on this one.
func scratchModule(t *testing.T) string {
	t.Helper()
	root, err := filepath.Abs("../..")
	require.NoError(t, err)
	dir := t.TempDir()
	t.Setenv("GOWORK", "off")
	t.Setenv("GOPROXY", "off")
	write(t, dir, "go.sum", read(t, root, "go.sum"))
	write(t, dir, "go.mod", strings.Replace(read(t, root, "go.mod"), "module github.com/go-mlir/mlir", "module example.com/toy", 1))
	goCommand(t, dir, "mod", "edit", "-require=github.com/go-mlir/mlir@v0.0.0", "-replace=github.com/go-mlir/mlir="+root)
	return dir
}

func goCommand(t *testing.T, dir string, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", out)
}

func gen(t *testing.T, args ...string) (status int, stderr string) {
	t.Helper()
	var out strings.Builder
	return run(t.Context(), args, &out), out.String()
}

func TestGeneratedDialectWorksInAnotherModule(t *testing.T) {
	dir := scratchModule(t)
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/toy")))
	goCommand(t, dir, "generate")
	goCommand(t, dir, "test", "-vet=all")

	page := read(t, dir, "docs/toy.md")
	if *updateGolden {
		write(t, "testdata", "toy.md", page)
	}
	assert.Equal(t, read(t, "testdata/toy.md"), page)
}

const declHeader = `package toy

import "github.com/go-mlir/mlir/dialect"

`

const oneOp = declHeader + `var defs = []dialect.Def{&dialect.OpDef{Name: "toy.nop"}}` + "\n"

func TestCheckFindsStaleFiles(t *testing.T) {
	dir := scratchModule(t)
	doc := filepath.Join(dir, "toy.md")
	write(t, dir, "decl.go", oneOp)
	status, stderr := gen(t, "-check", dir)
	assert.Equal(t, 1, status)
	assert.Contains(t, stderr, "ops.gen.go is stale")
	assert.NoFileExists(t, filepath.Join(dir, outputName))

	write(t, dir, outputName, "not Go")
	status, stderr = gen(t, dir)
	require.Equal(t, 0, status, stderr)

	// The way in which files are saved makes no difference.
	write(t, dir, "decl.go", "\ufeff"+strings.ReplaceAll(oneOp, "\n", "\r\n"))
	write(t, dir, outputName, strings.ReplaceAll(read(t, dir, outputName), "\n", "\r\n"))
	status, stderr = gen(t, "-check", dir)
	assert.Equal(t, 0, status, stderr)

	status, stderr = gen(t, "-check", "-doc", doc, dir)
	assert.Equal(t, 1, status)
	assert.Contains(t, stderr, "toy.md is stale")
}

func TestOpDocs(t *testing.T) {
	dir := scratchModule(t)
	doc := filepath.Join(dir, "toy.md")
	write(t, dir, "decl.go", declHeader+`import "github.com/go-mlir/mlir/ir"

var defs = []dialect.Def{
	&dialect.OpDef{Name: "toy.nop", Summary: "does nothing", Format: "attr-dict"},
	&dialect.OpDef{
		Name: "toy.scope", Regions: dialect.Regions{{Name: "body"}}, Format: "$body attr-dict",
		Traits: dialect.Traits{dialect.NoRegionArguments, ir.NoTerminator},
	},
}`)
	write(t, dir, "ops.doc.txt", "== toy.nop\n\ttoy.nop {a}\nA *note*.\n")
	status, stderr := gen(t, "-doc", doc, dir)
	require.Equal(t, 0, status, stderr)
	code := read(t, dir, outputName)
	assert.Contains(t, code, "// Nop builds [NopOp]. Does nothing.\n//\n//\ttoy.nop {a}\n//\n// A *note*.\nfunc Nop(")
	assert.Contains(t, code,
		"//\ttoy.scope $body attr-dict\n//\n// Each body takes no arguments and may end without a terminator.\n")
	assert.Contains(t, read(t, doc), "\n    toy.nop {a}\n\nSyntax: `toy.nop attr-dict`\n\nA \\*note\\*.\n")

	write(t, dir, "ops.doc.txt", "\n== toy.gone\n")
	status, stderr = gen(t, dir)
	assert.Equal(t, 1, status)
	assert.Contains(t, stderr, "ops.doc.txt:2: the dialect declares no op 'toy.gone'")
}

func TestDialectInAProgram(t *testing.T) {
	dir := scratchModule(t)
	write(t, dir, "decl.go", strings.Replace(oneOp, "package toy", "package main", 1)+`
type Side uint32

var e = &dialect.EnumDef[Side]{Name: "toy.side", Cases: map[Side]string{0: "left"}}
`)
	write(t, dir, "main.go", "package main\n\nfunc main() { _, _, _ = defs, Nop, Side.String }\n")
	status, stderr := gen(t, dir)
	require.Equal(t, 0, status, stderr)
	goCommand(t, dir, "vet")
}

func TestMistakesLeaveTheOldFile(t *testing.T) {
	ops := func(list ...string) string {
		return declHeader + "var defs = []dialect.Def{&dialect.OpDef{" + strings.Join(list, "}, &dialect.OpDef{") + "}}\n"
	}
	for name, test := range map[string]struct {
		decl string
		want []string
	}{
		"no defs":      {"package toy\n", []string{"var defs []dialect.Def"}},
		"syntax error": {oneOp + "func {", []string{"decl.go:6:6"}},
		"other file":   {oneOp + "var _ = Taken", []string{"without the package's other files", "decl.go:6:9: undefined: Taken"}},
		"declarations": {
			ops(`Name: "toy.a", Format: "$missing attr-dict"`, `Name: "other.b"`),
			[]string{"'toy.a'", "missing", "'other.b' must have the form 'toy.name'"},
		},
		"names": {
			ops(`Name: "toy.a_b"`, `Name: "toy.aB"`, `Name: "toy.c", GoName: "func"`, `Name: "toy.taken"`,
				`Name: "toy.d", Operands: dialect.Values{{Name: "x_y"}, {Name: "xY"}}`),
			[]string{
				"ABOp would be generated for both 'toy.a_b' and 'toy.aB'", `the GoName of 'toy.c', "func", cannot`,
				"'toy.taken' needs the name Taken, which the package has as a const", "DOp.XY would be generated for both operand 'x_y' and operand 'xY'",
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := scratchModule(t)
			write(t, dir, "decl.go", test.decl)
			write(t, dir, "toy.go", "package toy\n\nconst Taken = 1\n")
			write(t, dir, outputName, "package toy\n")
			status, stderr := gen(t, dir)
			assert.Equal(t, 1, status)
			for _, want := range test.want {
				assert.Contains(t, stderr, want)
			}
			assert.Equal(t, "package toy\n", read(t, dir, outputName))
		})
	}
}

func TestUsage(t *testing.T) {
	status, stderr := gen(t, "a", "b")
	assert.Equal(t, 2, status)
	assert.Contains(t, stderr, "usage: gomlir-gen")
}
