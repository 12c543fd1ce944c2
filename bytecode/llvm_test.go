package bytecode_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/dlti"
	"github.com/go-mlir/mlir/dialect/llvm"
)

var withLLVM = dialect.NewContext(llvm.Dialect, dlti.Dialect, dialect.Unregistered)

// plain leaves out the ops' locations, which name the file that was parsed.
func (f file) plain() string { return asmprinter.String(f.op, asmprinter.Options{}) }

func TestStoredLLVM(t *testing.T) {
	for _, name := range []string{"llvm", "scopes"} {
		f := parse(t, withLLVM, load(t, name+".mlir"))
		for suffix, producer := range map[string]string{"-gomlir.mlirbc": "gomlir", "-gomlir2.mlirbc": "gomlir 2"} {
			data := load(t, name+suffix)
			header, err := bytecode.ReadHeader(data)
			require.NoError(t, err)
			assert.Equal(t, producer, header.Producer)
			assert.Equal(t, f.plain(), read(t, withLLVM, data).plain(), name+suffix)

			renamed := strings.Replace(data, producer+"\x00", "their tool\x00", 1)
			assert.Equal(t, f.plain(), read(t, withLLVM, renamed).plain(), "%s from another producer", name+suffix)
		}
		for version := range bytecode.Version + 1 {
			assert.Equal(t, f.text(), read(t, withLLVM, f.write(t, version)).text(), "%s in version %d", name, version)
		}
	}
}

func TestProducer(t *testing.T) {
	f := parse(t, withLLVM, load(t, "llvm.mlir"))
	for given, want := range map[string]string{"": "gomlir 2", "gomlir": "gomlir 2", "mine": "mine"} {
		var out strings.Builder
		require.NoError(t, bytecode.Write(&out, f.op, bytecode.WriteOptions{Producer: given}))
		header, err := bytecode.ReadHeader(out.String())
		require.NoError(t, err)
		assert.Equal(t, want, header.Producer)
		assert.Equal(t, f.text(), read(t, withLLVM, out.String()).text())
	}
}

func TestDistinctInTextAndBinary(t *testing.T) {
	f := parse(t, withLLVM, `
		#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = <"a" in "b">,
			isOptimized = false, emissionKind = Full>
		#group = #llvm.access_group<id = distinct[1]<>>
		#loop = #llvm.loop_annotation<unroll = <followupAll = <parallelAccesses = #group>>, parallelAccesses = #group>
		module attributes {my.a = [#llvm.di_module<scope = #unit>, #unit, #loop, distinct[1]<>]} {}`)
	assert.Equal(t, f.text(), read(t, withLLVM, f.write(t, 6)).text())
}

func TestDistinctThroughAContextWithoutTheDialect(t *testing.T) {
	f := parse(t, withLLVM, load(t, "scopes.mlir"))
	passed := read(t, dialect.NewContext(dialect.Unregistered), f.write(t, 6)).write(t, 6)
	assert.Equal(t, f.text(), read(t, withLLVM, passed).text())
}

func TestLLVMWithUpstream(t *testing.T) {
	tool, err := exec.LookPath("mlir-opt-22")
	if err != nil {
		t.Skip("mlir-opt-22 is not installed")
	}
	upstream := func(input string, flags ...string) string {
		cmd := exec.CommandContext(t.Context(), tool, append(flags, "--allow-unregistered-dialect")...)
		cmd.Stdin = strings.NewReader(input)
		out, err := cmd.CombinedOutput()
		require.NoError(t, err, string(out))
		return string(out)
	}
	for _, name := range []string{"llvm.mlir", "scopes.mlir"} {
		text := load(t, name)
		// Upstream splits some distinct attributes, so its own round trip is the measure.
		theirs := upstream(text, "--emit-bytecode")
		want := strings.TrimSpace(upstream(theirs))
		assert.Equal(t, want, strings.TrimSpace(read(t, withLLVM, theirs).plain()), "reading %s", name)
		assert.Equal(t, want, strings.TrimSpace(upstream(parse(t, withLLVM, text).write(t, 6))), "writing %s", name)
	}
}
