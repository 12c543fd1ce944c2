package repeat_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/examples/repeat"
	"github.com/go-mlir/mlir/mlirtest"
	"github.com/go-mlir/mlir/pass"
	"github.com/go-mlir/mlir/transforms"
)

func with(passes ...pass.Pass) mlirtest.Options {
	return mlirtest.Options{Context: mlir.NewContext(repeat.Dialect), Pipeline: passes}
}

const power = `
func.func @power(%x: i64, %n: index) -> i64 {
  %one = arith.constant 1 : i64
  %result = repeat.times %n from %one : i64 {
  ^bb0(%i: index, %product: i64):
    %next = arith.muli %product, %x : i64
    repeat.yield %next : i64
  }
  return %result : i64
}`

const nested = `
func.func @nested(%n: index, %x: i64) -> i64 {
  %out = repeat.times %n from %x : i64 {
  ^bb0(%i: index, %outer: i64):
    %inner = repeat.times %i from %outer : i64 {
    ^bb0(%j: index, %sum: i64):
      %term = arith.index_cast %j : index to i64
      %next = arith.addi %sum, %term : i64
      repeat.yield %next : i64
    }
    repeat.print %inner
    repeat.yield %inner : i64
  }
  return %out : i64
}`

func TestDeclarations(t *testing.T) {
	require.NoError(t, repeat.Dialect.Check())
	mlirtest.RoundTrip(t, with(), power+nested)
}

func TestLowering(t *testing.T) {
	options := mlirtest.Options{Context: mlir.NewContext(repeat.Dialect), Pipeline: pass.Pipeline{repeat.Lower}}
	mlirtest.SameBehavior(t, options, power)
	mlirtest.SameBehavior(t, options, nested)
}

func TestVerifier(t *testing.T) {
	mlirtest.Diagnostics(t, with(), `
		func.func @arguments(%n: index, %x: i64) {
		  // expected-error@+1 {{expected body arguments of types [index i64], found [i64]}}
		  repeat.times %n from %x : i64 {
		  ^bb0(%y: i64):
		    repeat.yield %y : i64
		  }
		  return
		}
		// -----
		func.func @no_arguments(%n: index, %x: i64) {
		  // expected-error@+1 {{expected body arguments of types [index i64], found []}}
		  repeat.times %n from %x : i64 {
		    repeat.yield %x : i64
		  }
		  return
		}
		// -----
		func.func @terminator(%n: index, %x: i64) {
		  // expected-error@+1 {{expected the body to end with 'repeat.yield'}}
		  repeat.times %n from %x : i64 {
		  ^bb0(%i: index, %y: i64):
		    ub.unreachable
		  }
		  return
		}
		// -----
		func.func @yielded(%n: index, %x: i64) {
		  repeat.times %n from %x : i64 {
		  ^bb0(%i: index, %y: i64):
		    // expected-error@+1 {{expected a value of type i64, found index}}
		    repeat.yield %i : index
		  }
		  return
		}`)
}

func TestOnlyLoopsWithEffectsStay(t *testing.T) {
	mlirtest.Check(t, with(transforms.Canonicalize(transforms.CanonicalizeOptions{})), `
		func.func @unused(%n: index, %x: i64) {  // CHECK-LABEL: @unused
		  repeat.times %n from %x : i64 {        // CHECK-NEXT: repeat.times
		  ^bb0(%i: index, %y: i64):
		    repeat.print %y                      // CHECK: repeat.print
		    repeat.yield %y : i64
		  }
		  repeat.times %n from %x : i64 {        // CHECK-NOT: repeat.times
		  ^bb0(%i: index, %y: i64):
		    repeat.yield %y : i64
		  }
		  return
		}`)
}

func TestGenericPassesUnderstandTheLoop(t *testing.T) {
	const source = `
		func.func private @step(%sum: i64, %x: i64) -> i64 {
		  %square = arith.muli %x, %x : i64
		  %next = arith.addi %sum, %square : i64
		  repeat.print %next
		  return %next : i64
		}
		func.func @f(%n: index, %x: i64) -> (i64, i64) {  // CHECK-LABEL: @f
		  %sum = repeat.times %n from %x : i64 {          // CHECK: arith.muli
		  ^bb0(%i: index, %y: i64):                       // CHECK-NEXT: %[[SUM:.*]] = repeat.times
		    %next = func.call @step(%y, %x) : (i64, i64) -> i64  // CHECK-NOT: call
		    repeat.yield %next : i64                      // CHECK: repeat.print
		  }
		  %seven = arith.constant 7 : i64
		  %same = repeat.times %n from %seven : i64 {
		  ^bb0(%i: index, %y: i64):
		    repeat.yield %y : i64
		  }
		  return %sum, %same : i64, i64                   // CHECK: return %[[SUM]], %c7_i64
		}`
	options := with(transforms.Inline(transforms.InlineOptions{}), transforms.SCCP(transforms.SCCPOptions{}),
		transforms.LICM(transforms.LICMOptions{}))
	mlirtest.Check(t, options, source)
	mlirtest.SameBehavior(t, options, source)
}

func TestManualShowsTestedIR(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		return strings.Join(strings.Fields(strings.ReplaceAll(string(text), "//", "")), " ")
	}
	tests := read("repeat_test.go") + read("example_test.go")
	page := read("../../docs/dialects-regions.md")
	listings := regexp.MustCompile("```mlir (.*?) ```").FindAllStringSubmatch(page, -1)
	require.NotEmpty(t, listings)
	for _, listing := range listings {
		require.Contains(t, tests, listing[1])
	}
}
