// Minilang runs or compiles a small subset of Go. It is the program of docs/tutorial.md.
//
//	minilang FILE              run main in the interpreter
//	minilang -emit=ir FILE     print what the front end builds
//	minilang -emit=opt FILE    print that after the passes
//	minilang -emit=llvm FILE   print LLVM IR
//	minilang -o PROGRAM FILE   make an executable with clang
package main

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"slices"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/examples/minilang/mini"
	"github.com/go-mlir/mlir/interp"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/llvmir"
	"github.com/go-mlir/mlir/lowering/tollvm"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/transforms"
	"github.com/go-mlir/mlir/transforms/ssa"
)

var dialects = mlir.NewContext(mini.Dialect)

var optimize = pass.Pipeline{
	ssa.Mem2Reg(ssa.Mem2RegOptions{}),
	mini.Lower,
	transforms.Canonicalize(transforms.CanonicalizeOptions{}),
	ssa.LiftCFToSCF(ssa.LiftCFToSCFOptions{}),
	transforms.Canonicalize(transforms.CanonicalizeOptions{}),
}

func run(ctx context.Context, out io.Writer, module *ir.Operation) error {
	program, err := interp.Compile(module, interp.Options{Output: out})
	if err != nil {
		return err
	}
	_, err = program.Call(ctx, "main")
	return err
}

func writeLLVM(ctx context.Context, out io.Writer, module *ir.Operation) error {
	passes := append(slices.Clone(optimize), tollvm.Lower(tollvm.LowerOptions{}))
	if err := passes.Run(ctx, module); err != nil {
		return err
	}
	return llvmir.Write(ctx, out, module, llvmir.Options{LineTables: true})
}

func link(ctx context.Context, clang, executable string, module *ir.Operation) error {
	var text bytes.Buffer
	if err := writeLLVM(ctx, &text, module); err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, clang, "-O2", "-Wno-override-module", "-x", "ir", "-", "-o", executable)
	cmd.Stdin, cmd.Stderr = &text, os.Stderr
	return cmd.Run()
}

func emit(ctx context.Context, out io.Writer, stage string, module *ir.Operation) error {
	switch stage {
	case "llvm":
		return writeLLVM(ctx, out, module)
	case "opt":
		if err := optimize.Run(ctx, module); err != nil {
			return err
		}
	case "ir":
	default:
		return fmt.Errorf("-emit must be ir, opt or llvm, not %q", stage)
	}
	_, err := fmt.Fprintln(out, module)
	return err
}

func load(path string) (*ir.Operation, error) {
	source, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return translate(dialects, path, string(source))
}

func main() {
	stage := flag.String("emit", "", "print the program as ir, opt or llvm, and do not run it")
	executable := flag.String("o", "", "write an executable to this file")
	clang := flag.String("clang", "clang", "the command for clang 22")
	flag.Parse()
	if log.SetFlags(0); flag.NArg() != 1 {
		log.Fatal("usage: minilang [flags] FILE")
	}
	module, err := load(flag.Arg(0))
	switch ctx := context.Background(); {
	case err != nil:
	case *executable != "":
		err = link(ctx, *clang, *executable, module)
	case *stage != "":
		err = emit(ctx, os.Stdout, *stage, module)
	default:
		err = run(ctx, os.Stdout, module)
	}
	if err != nil {
		log.Fatal(err)
	}
}
