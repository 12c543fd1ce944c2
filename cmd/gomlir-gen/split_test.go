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

const twoOps = declHeader + `var pair = dialect.Values{dialect.I32.Named("lhs"), dialect.I32.Named("rhs")}

var defs = []dialect.Def{
	&dialect.OpDef{Name: "toy.add", Operands: pair, Attrs: dialect.Attrs{dialect.UnitAttr.Named("fast")}},
	&dialect.OpDef{Name: "toy.sub", Operands: pair},
	&dialect.OpDef{Name: "toy.one", Results: dialect.Values{dialect.I32.Named("result")}},
}
`

const toyCore = `package toy

import (
	"github.com/go-mlir/mlir/dialect"
	mlirir "github.com/go-mlir/mlir/ir"
)

// Dialect is the dialect.
var Dialect = &dialect.Dialect{Name: "toy", Defs: defs, Hooks: dialect.Hooks{dialect.Verify(func(AddOp) error { return nil })}}

// Twice adds each value to itself.
func Twice(b *mlirir.Builder, values ...*mlirir.Value) (last AddOp) {
	for _, v := range values {
		last = Add(b, v, v)
	}
	return last
}

// First returns the first item.
func First[T any](items []T) T { return items[0] }

//gomlir:core
func Private() {}
`

const viewsTest = `package views

import (
	"testing"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
)

func Test(t *testing.T) {
	b := ir.NewBuilder(dialect.NewContext(Dialect), ir.BuilderOptions{})
	x, y := One(b), One(b)
	if Sub(b, x, y).RHS() != y || Twice(b, x, y).LHS() != y || !Add(b, x, y, AddOptions{Fast: true}).Fast() || First([]int{3}) != 3 {
		t.Fatal(b.Err())
	}
}
`

func TestViewsGoToTheirOwnPackage(t *testing.T) {
	dir := scratchModule(t)
	views := filepath.Join(dir, "views")
	write(t, dir, "decl.go", twoOps)
	write(t, dir, "toy.go", toyCore)
	status, stderr := gen(t, "-views", views, dir)
	require.Zero(t, status, stderr)

	core, all := read(t, dir, outputName), read(t, views, outputName)
	assert.Contains(t, core, "type AddOp struct")
	assert.NotRegexp(t, "SubOp|Adaptor|type AddOptions", core)
	assert.Contains(t, all, "// Twice adds each value to itself.\nfunc Twice(")
	assert.Contains(t, all, "type SubAdaptor struct")
	assert.NotContains(t, all, "Private")
	write(t, views, "views_test.go", viewsTest)
	goCommand(t, dir, "test", "-vet=all", "./...")

	// Another package of the module asks the core for a view.
	require.NoError(t, os.Mkdir(filepath.Join(dir, "user"), 0o777))
	write(t, filepath.Join(dir, "user"), "user.go", "package user\n\nimport t \"example.com/toy\"\n\nvar _ t.SubOp\n")
	status, stderr = gen(t, "-views", views, dir)
	require.Zero(t, status, stderr)
	assert.Contains(t, read(t, dir, outputName), "type SubOp struct")
	assert.Contains(t, read(t, views, outputName), "type SubOp = core.SubOp")
}

func TestAdaptorsOnRequest(t *testing.T) {
	dir := scratchModule(t)
	write(t, dir, "decl.go", twoOps)
	write(t, dir, "toy.go", "package toy\n\nvar _ SubAdaptor\n")
	status, stderr := gen(t, "-adaptors", "used", dir)
	require.Zero(t, status, stderr)
	code := read(t, dir, outputName)
	assert.Contains(t, code, "type SubAdaptor struct")
	assert.Contains(t, code, "type AddOp struct")
	assert.NotContains(t, code, "AddAdaptor")
}

func TestStaleCodeIsRefused(t *testing.T) {
	dir := scratchModule(t)
	write(t, dir, "decl.go", twoOps)
	write(t, dir, "toy.go", toyCore)
	write(t, dir, "toy_test.go", strings.Replace(viewsTest, "package views", "package toy", 1))
	status, stderr := gen(t, dir)
	require.Zero(t, status, stderr)

	write(t, dir, "decl.go", strings.NewReplacer(`"lhs"`, `"rhs"`, `"rhs"`, `"lhs"`).Replace(twoOps))
	cmd := exec.CommandContext(t.Context(), "go", "test")
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	require.Error(t, err)
	assert.Contains(t, string(out),
		"is stale, as it is for (lhs rhs) -> () and the op now has (rhs lhs) -> (); run go generate")
}

func TestCodeOfTheFirstReleaseStillWorks(t *testing.T) {
	dir := scratchModule(t)
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/released")))
	goCommand(t, dir, "test")
}
