package bufferization_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A writer makes a random program on tensors of 8 elements and tiles of 4.
type writer struct {
	*rand.Rand
	text      *strings.Builder
	functions *[]string
	names     *int
	tensors   map[int][]string // by size
	depth     int
}

func randomProgram(seed uint64) string {
	w := writer{Rand: rand.New(rand.NewPCG(seed, 5)), functions: new([]string), names: new(int)}
	main := w.function("main", 10, "")
	return strings.Join(append(*w.functions, main), "\n")
}

func (w writer) name() string {
	*w.names++
	return fmt.Sprintf("%%v%d", *w.names)
}

func (w writer) line(format string, args ...any) string {
	name := w.name()
	fmt.Fprintf(w.text, "%s = %s\n", name, fmt.Sprintf(format, args...))
	return name
}

func (w writer) index(n int) string { return w.line("arith.constant %d : index", n) }
func (w writer) scalar() string     { return w.line("arith.constant %d : i32", w.IntN(1000)) }
func (w writer) flag() string       { return w.line("arith.constant %t", w.IntN(2) == 0) }
func tensorOf(size int) string      { return fmt.Sprintf("tensor<%dxi32>", size) }

func (w writer) pick(size int) string {
	if all := w.tensors[size]; len(all) > 0 && w.IntN(8) > 0 {
		return all[max(len(all)-1-w.IntN(2)*w.IntN(4), 0)]
	}
	if t := tensorOf(size); w.IntN(2) == 0 {
		return w.add(size, w.line("linalg.fill ins(%s : i32) outs(%s : %s) -> %[3]s", w.scalar(), w.line("tensor.empty() : %s", t), t))
	}
	return w.add(size, w.line("arith.constant dense<%d> : %s", w.IntN(3), tensorOf(size)))
}

func (w writer) add(size int, name string) string {
	w.tensors[size] = append(w.tensors[size], name)
	return name
}

func (w writer) function(name string, steps int, parameters string) string {
	w.text, w.tensors = new(strings.Builder), map[int][]string{8: strings.Fields(parameters)}
	var signature []string
	for _, p := range w.tensors[8] {
		signature = append(signature, p+": "+tensorOf(8))
	}
	w.steps(steps)
	return fmt.Sprintf("func.func @%s(%s) -> (%[3]s, %[3]s) {\n%[6]sreturn %[4]s, %[5]s : %[3]s, %[3]s\n}",
		name, strings.Join(signature, ", "), tensorOf(8), w.pick(8), w.pick(8), w.text)
}

// region returns a body that yields two tensors, given those that it has as arguments.
func (w writer) region(args ...string) string {
	w.text, w.depth = new(strings.Builder), w.depth+1
	w.tensors = map[int][]string{8: append(append([]string(nil), w.tensors[8]...), args...), 4: append([]string(nil), w.tensors[4]...)}
	w.steps(3)
	return fmt.Sprintf("{\n%[4]sscf.yield %[1]s, %[2]s : %[3]s, %[3]s\n}", w.pick(8), w.pick(8), tensorOf(8), w.text)
}

func (w writer) pair(format string, args ...any) {
	name := w.name()
	fmt.Fprintf(w.text, "%s:2 = %s\n", name, fmt.Sprintf(format, args...))
	w.add(8, name+"#0")
	w.add(8, name+"#1")
}

func (w writer) steps(n int) {
	for range n {
		size, at := 4<<w.IntN(2), 2*w.IntN(3)
		t, whole := tensorOf(size), tensorOf(8)
		switch kind := w.IntN(14); {
		case kind < 3:
			w.add(size, w.line("tensor.insert %s into %s[%s] : %s", w.scalar(), w.pick(size), w.index(w.IntN(size)), t))
		case kind < 5:
			fmt.Fprintf(w.text, "vector.print %s : i32\n", w.line("tensor.extract %s[%s] : %s", w.pick(size), w.index(w.IntN(size)), t))
		case kind == 5:
			w.add(size, w.line("linalg.add ins(%s, %s : %[4]s, %[4]s) outs(%[3]s : %[4]s) -> %[4]s", w.pick(size), w.pick(size), w.pick(size), t))
		case kind == 6:
			w.add(4, w.line("tensor.extract_slice %s[%d] [4] [1] : %s to tensor<4xi32>", w.pick(8), at, whole))
		case kind == 7:
			w.add(8, w.line("tensor.insert_slice %s into %s[%d] [4] [1] : tensor<4xi32> into %s", w.pick(4), w.pick(8), at, whole))
		case kind == 8:
			dest := w.pick(8)
			tile := w.add(4, w.line("tensor.extract_slice %s[%d] [4] [1] : %s to tensor<4xi32>", dest, at, whole))
			tile = w.add(4, w.line("tensor.insert %s into %s[%s] : tensor<4xi32>", w.scalar(), tile, w.index(1)))
			w.add(8, w.line("tensor.insert_slice %s into %s[%d] [4] [1] : tensor<4xi32> into %s", tile, dest, at, whole))
		case kind == 9:
			w.add(size, w.line("arith.select %s, %s, %s : %s", w.flag(), w.pick(size), w.pick(size), t))
		case w.depth >= 2:
		case kind == 10:
			w.pair("scf.if %s -> (%s, %[2]s) %s else %s", w.flag(), whole, w.region(), w.region())
		case kind <= 12:
			x, y := w.name(), w.name()
			w.pair("scf.for %s = %s to %s step %s iter_args(%s = %s, %s = %s) -> (%s, %[9]s) %s",
				w.name(), w.index(0), w.index(w.IntN(4)), w.index(1), x, w.pick(8), y, w.pick(8), whole, w.region(x, y))
		default:
			callee, inner := "f"+w.name()[1:], w
			inner.depth++
			body := inner.function(callee, 3, w.name()+" "+w.name())
			*w.functions = append(*w.functions, body)
			w.pair("func.call @%s(%s, %s) : (%s, %[4]s) -> (%[4]s, %[4]s)", callee, w.pick(8), w.pick(8), whole)
		}
	}
}
