package llvmir_test

import (
	"bytes"
	"context"
	"errors"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/llvmir"
)

func TestLLVMAcceptsTheText(t *testing.T) {
	assembler, err := exec.LookPath("llvm-as-22")
	if errors.Is(err, exec.ErrNotFound) {
		t.Skip("llvm-as-22 is not installed")
	}
	for _, name := range []string{"instructions", "globals", "debug"} {
		module, err := mlir.ParseFile(t.Context(), mlir.NewContext(), "../tests/llvmir/"+name+".mlir")
		require.NoError(t, err)
		for _, lines := range []bool{false, true} {
			var text, complaints bytes.Buffer
			require.NoError(t, llvmir.Write(t.Context(), &text, module.Operation, llvmir.Options{LineTables: lines}))
			cmd := exec.CommandContext(t.Context(), assembler, "--disable-output")
			cmd.Stdin, cmd.Stderr = &text, &complaints
			require.NoError(t, cmd.Run(), "%s: %s", name, &complaints)
			assert.Empty(t, complaints.String(), name)
		}
	}
}

func TestWhatCannotBeWrittenIsAnError(t *testing.T) {
	for source, want := range map[string]string{
		`func.func private @f()`:                                      "lower it to the llvm dialect first",
		`llvm.func @f() attributes {llvm.novel}`:                      "'llvm.novel' is not supported",
		`llvm.func @f(i32 {llvm.novel})`:                              "'llvm.novel' of a parameter",
		`llvm.func @f() attributes {passthrough = [3]}`:               "expected a string",
		`llvm.func @f(!llvm.struct<"s", (struct<"s">)>)`:              "contains itself",
		`llvm.mlir.global internal hidden @g(1 : i8) : i8`:            "internal linkage cannot be hidden",
		`llvm.mlir.global @g(1.5 : f32) : !llvm.ptr`:                  "is no constant of type",
		`module attributes {dlti.dl_spec = #dlti.dl_spec<"x.y"=1>}{}`: "give llvm.data_layout",
		`llvm.func @f(%p: !llvm.ptr) {
			llvm.intr.lifetime.start %p : !llvm.ptr
			llvm.return }`: "result of an llvm.alloca",
		`llvm.func @f(%x: i32) {
			llvm.inline_asm "nop", "=r" %x : (i32) -> ()
			llvm.return }`: "constraints for 1 inputs and 0 outputs",
	} {
		module, err := mlir.Parse(t.Context(), mlir.NewContext(), source)
		require.NoError(t, err, source)
		var out strings.Builder
		require.ErrorContains(t, llvmir.Write(t.Context(), &out, module.Operation, llvmir.Options{}), want)
		assert.Empty(t, out.String())
	}
}

func TestWriteStopsWithItsContext(t *testing.T) {
	module, err := mlir.Parse(t.Context(), mlir.NewContext(), "llvm.func @f()")
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	assert.ErrorIs(t, llvmir.Write(ctx, &strings.Builder{}, module.Operation, llvmir.Options{}), context.Canceled)
}
