package load_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/load"
)

// Each line of pack.txt is a program, with part of its error in a comment if it has one.
func TestIRDL(t *testing.T) {
	loaded, report, err := load.Files(load.Options{}, "testdata/pack.irdl")
	require.NoError(t, err)
	assert.Empty(t, report)
	c := dialect.NewContext(append(loaded, dialect.Unregistered)...)
	cases, err := os.ReadFile("testdata/pack.txt")
	require.NoError(t, err)
	for line := range strings.Lines(string(cases)) {
		text, want, isWrong := strings.Cut(strings.TrimSpace(line), " // ")
		op, err := last(t, c, text)
		if isWrong {
			require.ErrorContains(t, err, want, text)
			continue
		}
		require.NoError(t, err)
		again, err := last(t, c, op.ParentOp().String())
		require.NoError(t, err)
		assert.Equal(t, op.String(), again.String())
	}
}

func TestIRDLAgreesWithUpstream(t *testing.T) {
	if _, err := exec.LookPath("mlir-opt-22"); err != nil {
		t.Skip("needs mlir-opt-22")
	}
	cases, err := os.ReadFile("testdata/pack.txt")
	require.NoError(t, err)
	for line := range strings.Lines(string(cases)) {
		cmd := exec.CommandContext(t.Context(), "mlir-opt-22", "--irdl-file=testdata/pack.irdl",
			"--allow-unregistered-dialect")
		cmd.Stdin = strings.NewReader(line)
		out, err := cmd.CombinedOutput()
		assert.Equal(t, strings.Contains(line, " // "), err != nil, "%s%s", line, out)
	}
}

func TestIRDLAsSaved(t *testing.T) {
	data, err := os.ReadFile("testdata/pack.irdl")
	require.NoError(t, err)
	loaded, _, err := loadText("\uFEFF" + strings.ReplaceAll(strings.TrimSpace(string(data)), "\n", "\r\n"))
	require.NoError(t, err)
	_, err = last(t, dialect.NewContext(loaded...), `"pack.both"() : () -> i32`)
	require.NoError(t, err)
	_, _, err = loadText(string(data[:len(data)/2]))
	require.ErrorContains(t, err, "cannot load dialects from f: f:")
}

// mlir-opt crashes on one.
func TestCPredAcceptsAnything(t *testing.T) {
	loaded, _, err := loadText(`irdl.dialect @d { irdl.operation @a { %0 = irdl.c_pred "false" irdl.results(x: %0) } }`)
	require.NoError(t, err)
	_, err = last(t, dialect.NewContext(loaded...), `"d.a"() : () -> i32`)
	require.NoError(t, err)
}

func TestWrongIRDL(t *testing.T) {
	for body, want := range map[string]string{
		`irdl.type @a { %0 = irdl.base @d::@b }`:          "refers to 'd.b'",
		`irdl.type @a { %0 = irdl.base "!builtin.wide" }`: "refers to '!builtin.wide'",
		`irdl.type @a { %0 = irdl.base }`:                 "either a symbol or a name",
		`irdl.type @a irdl.type @a`:                       "defines '!d.a' again",
		`irdl.type @a { irdl.parameters(x: %0) }`:         "f:1:",
		`irdl.type @a { irdl.operands() }`:                "must be directly in",
		`irdl.type @a {`:                                  "f:1:",
	} {
		_, _, err := loadText("irdl.dialect @d { " + body + " }")
		require.ErrorContains(t, err, want)
	}
	_, report, err := loadText(`irdl.dialect @d { irdl.type @a { %0 = irdl.c_pred "ok($_self)" } }`)
	require.NoError(t, err)
	assert.Equal(t, "!d.a: an irdl.c_pred is C++, and accepts anything\n", report.String())
}
