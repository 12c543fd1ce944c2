package tests_test

import (
	"io/fs"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/go-mlir/mlir"

// A package may depend on its own layer and on earlier ones. "." is the root, and
// a directory that is not named belongs with the nearest one above it that is.
var layers = [][]string{
	{"usedef"},
	{"affine"},
	{"types"},
	{"attrs"},
	{"ir"},
	{"parser", "asmprinter"},
	{"bytecode"},
	{"portable"},
	{"dialect"},
	{"analysis", "rewrite", "pass"},
	{"dialect/*"},
	{"transforms", "lowering", "bufferization", "interp", "llvmir"},
	{"."},
	{"mlirtest", "opt"},
	{"cmd", "examples", "tests", "docs"},
}

func layerOf(pkg string) int {
	for {
		i := slices.IndexFunc(layers, func(layer []string) bool {
			return slices.Contains(layer, pkg) || slices.Contains(layer, path.Dir(pkg)+"/*")
		})
		if pkg = path.Dir(pkg); i >= 0 || pkg == "." {
			return i
		}
	}
}

// localName returns a package's directory, if it is in this module.
func localName(importPath string) (string, bool) {
	if importPath == module {
		return ".", true
	}
	return strings.CutPrefix(importPath, module+"/")
}

// dependencies maps each package's directory to all that it links.
func dependencies(t *testing.T) map[string][]string {
	t.Helper()
	// The test cache cannot see what go list reads, so list the directories here too.
	require.NoError(t, filepath.WalkDir("..", func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && entry.Name() == ".git" {
			return fs.SkipDir
		}
		return err
	}))
	out, err := exec.CommandContext(t.Context(), "go", "list", "-e", "-f", `{{.ImportPath}} {{join .Deps " "}}`, module+"/...").Output()
	require.NoError(t, err)
	all := map[string][]string{}
	for line := range strings.Lines(string(out)) {
		fields := strings.Fields(line)
		pkg, _ := localName(fields[0])
		all[pkg] = fields[1:]
	}
	require.Contains(t, all["ir"], module+"/types")
	return all
}

// Internal packages have no layer, but what they import counts against their users.
func isInternal(pkg string) bool { return strings.HasPrefix(pkg, "internal/") }

func TestPackagesDependOnEarlierLayers(t *testing.T) {
	for pkg, deps := range dependencies(t) {
		if isInternal(pkg) {
			continue
		}
		require.NotEqual(t, -1, layerOf(pkg), "%s has no layer", pkg)
		for _, importPath := range deps {
			if dep, ok := localName(importPath); ok && !isInternal(dep) {
				assert.LessOrEqual(t, layerOf(dep), layerOf(pkg), "%s depends on %s", pkg, dep)
			}
		}
	}
}

func TestPackagesThatStayApart(t *testing.T) {
	all := dependencies(t)
	for pkg, other := range map[string]string{
		"parser": module + "/asmprinter", "asmprinter": module + "/parser", "mlirtest": module, "opt": module,
	} {
		assert.NotContains(t, all[pkg], other, pkg)
	}
	assert.NotContains(t, all["opt"], module+"/internal/dialects/llvm")
}

// The views that no bundled code needs would add minutes to every first build.
func TestRootLeavesOutTheViewsOfSplitDialects(t *testing.T) {
	all, cores := dependencies(t), 0
	for pkg := range all {
		if name, ok := strings.CutPrefix(pkg, "internal/dialects/"); ok {
			cores++
			assert.NotContains(t, all["cmd/gomlir-opt"], module+"/dialect/"+name)
		}
	}
	assert.NotZero(t, cores)
}

// Only tests import mlirtest. An internal package may serve tests alone too: if
// a public one imports it, what it links counts against that one.
func TestProgramsLinkNoTestLibrary(t *testing.T) {
	for pkg, deps := range dependencies(t) {
		if pkg == "mlirtest" || slices.Contains(strings.Split(pkg, "/"), "internal") {
			continue
		}
		for _, dep := range deps {
			assert.NotRegexp(t, `^(testing|github.com/stretchr/testify|github.com/google/go-cmp)(/|$)`, dep, pkg)
		}
	}
}
