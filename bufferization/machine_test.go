package bufferization_test

import (
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A machine runs the random programs, on tensors or on buffers. Each value is a
// slice: a scalar has one element, and a view shares its source's.
type machine struct {
	symbols  *ir.SymbolTable
	globals  map[string][]int64
	pristine map[string][]int64
	printed  []int64
}

// garbage is what a new buffer holds.
const garbage = -777

type frame map[*ir.Value][]int64

// run returns all that main prints and returns.
func run(module *ir.Operation) (_ []int64, err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("the program crashed: %v", value)
		}
	}()
	m := &machine{symbols: ir.NewSymbolTable(module), globals: map[string][]int64{}, pristine: map[string][]int64{}}
	results := m.region(frame{}, m.symbols.Lookup("main").Region(0))
	for name, contents := range m.globals {
		if !slices.Equal(contents, m.pristine[name]) {
			return nil, fmt.Errorf("the constant %s was written", name)
		}
	}
	return slices.Concat(m.printed, slices.Concat(results...)), nil
}

func (m *machine) region(f frame, r *ir.Region, args ...[]int64) [][]int64 {
	for i, arg := range args {
		f[r.Entry().Argument(i)] = arg
	}
	for op := range r.Ops() {
		var in [][]int64
		for v := range op.Operands() {
			in = append(in, f[v])
		}
		if op.Has(ir.Terminator) {
			return in
		}
		out := m.op(f, op, in)
		for v := range op.Results() {
			f[v] = out[v.Index()]
		}
	}
	return nil
}

func contents(a types.Attribute) []int64 {
	if dense, ok := a.(attrs.DenseElementsAttr); ok {
		return slices.Repeat(contents(dense.At(0)), int(dense.Len()))
	}
	return []int64{a.(attrs.IntegerAttr).Int64()}
}

func window(op *ir.Operation, whole []int64) []int64 {
	sliced, _ := ir.Interface[dialect.Sliced](op)
	return whole[sliced.Slice().Offsets[0].Int:][:sliced.Slice().Sizes[0].Int]
}

func (m *machine) op(f frame, op *ir.Operation, in [][]int64) [][]int64 {
	one := func(v []int64) [][]int64 { return [][]int64{v} }
	// dest returns the i'th operand for writing: itself if it is a buffer.
	dest := func(i int) []int64 {
		if types.IsTensor(op.Operand(i).Type()) {
			return slices.Clone(in[i])
		}
		return in[i]
	}
	switch op.Name() {
	case "arith.constant":
		return one(contents(op.Attr("value")))
	case "memref.get_global":
		name := op.Attr("name").(attrs.SymbolRefAttr).Root()
		if m.globals[name] == nil {
			m.pristine[name] = contents(m.symbols.Lookup(name).Attr("initial_value"))
			m.globals[name] = slices.Clone(m.pristine[name])
		}
		return one(m.globals[name])
	case "tensor.empty", "memref.alloc", "bufferization.alloc_tensor":
		if len(in) > 0 {
			return one(slices.Clone(in[0]))
		}
		return one(slices.Repeat([]int64{garbage}, int(op.Result(0).Type().(types.Shaped).Dim(0))))
	case "bufferization.to_tensor", "bufferization.to_buffer":
		return one(slices.Clone(in[0]))
	case "memref.cast":
		return in
	case "tensor.extract", "memref.load":
		return one([]int64{in[0][in[1][0]]})
	case "tensor.insert", "memref.store":
		out := dest(1)
		out[in[2][0]] = in[0][0]
		return one(out)
	case "tensor.extract_slice", "memref.subview":
		return one(window(op, in[0]))
	case "tensor.insert_slice":
		out := dest(1)
		copy(window(op, out), in[0])
		return one(out)
	case "memref.copy":
		for i := range len(in[1]) { // one by one, so that an overlap shows
			copy(in[1][i:], in[0][i:i+1])
		}
	case "linalg.fill":
		out := dest(1)
		copy(out, slices.Repeat(in[0], len(out)))
		return one(out)
	case "linalg.add":
		out := dest(2)
		for i := range out {
			out[i] = in[0][i] + in[1][i]
		}
		return one(out)
	case "arith.select":
		return one(in[2+in[0][0]]) // true is -1
	case "scf.if":
		return m.region(f, op.Region(int(1+in[0][0])))
	case "scf.for":
		carried := in[3:]
		for i := in[0][0]; i < in[1][0]; i++ {
			carried = m.region(f, op.Region(0), append(one([]int64{i}), carried...)...)
		}
		return carried
	case "func.call":
		return m.region(frame{}, m.symbols.Lookup(op.Attr("callee").(attrs.SymbolRefAttr).Root()).Region(0), in...)
	case "vector.print":
		m.printed = append(m.printed, in[0][0])
	default:
		panic("the machine does not know " + op.Name())
	}
	return nil
}
