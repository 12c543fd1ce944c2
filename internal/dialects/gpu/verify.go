package gpu

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

const containerAttr = "gpu.container_module"

var verifyHooks = dialect.Hooks{
	dialect.VerifyAttrs(verifyAttr),
	dialect.Verify(verifyFunc).For("gpu.func"),
	dialect.Verify(verifyReturn).For("gpu.return"),
	dialect.Verify(verifyCluster).For("gpu.launch", "gpu.launch_func"),
	dialect.VerifyRegions(verifyLaunch).For("gpu.launch"),
	dialect.Verify(verifyContainer).For("gpu.launch_func"),
	dialect.VerifySymbolUses(verifyKernel).For("gpu.launch_func"),
	dialect.Verify(verifyAlloc).For("gpu.alloc"),
	dialect.Verify(verifyMemcpy).For("gpu.memcpy"),
	dialect.Verify(verifySharedMemory).For("gpu.dynamic_shared_memory"),
	dialect.VerifyRegions(verifyAllReduce).For("gpu.all_reduce"),
	dialect.Verify(verifySubgroupReduce).For("gpu.subgroup_reduce"),
	dialect.Verify(verifyRotate).For("gpu.rotate"),
	dialect.Verify(verifyBroadcast).For("gpu.subgroup_broadcast"),
	dialect.Verify(verifyWarp).For("gpu.warp_execute_on_lane_0"),
	dialect.Verify(verifyLoad).For("gpu.subgroup_mma_load_matrix"),
	dialect.Verify(verifyStore).For("gpu.subgroup_mma_store_matrix"),
	dialect.Verify(verifyCompute).For("gpu.subgroup_mma_compute"),
}

func verifyAttr(op *ir.Operation, a attrs.Named) error {
	switch a.Name {
	case "gpu.known_block_size", "gpu.known_grid_size", "gpu.known_cluster_size":
		if _, ok := threeSizes.Decode(a.Value); !ok {
			return fmt.Errorf("expected %s for '%s', found %v", threeSizes.Summary, a.Name, a.Value)
		}
	case containerAttr:
		if a.Value == attrs.Unit && op.Name() != "builtin.module" {
			return fmt.Errorf("cannot have '%s', which is for a 'builtin.module'", a.Name)
		}
	}
	return nil
}

func verifyFunc(op *ir.Operation) error {
	t := signature(op)
	if op.Attr(kernelAttr) == attrs.Unit && t.NumResults() > 0 {
		return errors.New("is a kernel, so it cannot have results")
	}
	for i, n := range []int{t.NumInputs(), t.NumResults()} {
		if list, ok := op.Property(1 + i).(attrs.ArrayAttr); ok && list.Len() != n {
			return fmt.Errorf("expected %d in '%s', found %d elements", n, op.Info().PropertyName(1+i), list.Len())
		}
	}
	return verifyBody(op, slices.Collect(t.Inputs()))
}

// verifyBody checks that the body takes the inputs, then the workgroup buffers, then the private ones.
func verifyBody(op *ir.Operation, inputs []types.Type) error {
	args, shared := op.Region(0).Entry().ArgumentRange().Types(), numWorkgroup(op)
	if shared < 0 || len(args)-len(inputs) < shared || !slices.Equal(args[:len(inputs)], inputs) {
		return fmt.Errorf("expected the body to take %v and %d workgroup buffers, found %v", inputs, shared, args)
	}
	for i, t := range args[len(inputs):] {
		want := Private
		if i < shared {
			want = Workgroup
		}
		m, ok := t.(types.MemRefType)
		if !ok {
			return fmt.Errorf("expected a memref as a %s buffer, found %v", addressSpace.Text(want), t)
		}
		if space, ok := spaceOf(op, m); ok && space != want {
			return fmt.Errorf("expected a buffer in %v, found %v", Space(want), t)
		}
	}
	return nil
}

func spaceOf(op *ir.Operation, m types.MemRefType) (AddressSpace, bool) {
	return addressSpace.Kind().Decode(dialect.Adopt(op.Context(), m.MemorySpace()))
}

func verifyReturn(op *ir.Operation) error {
	want, found := slices.Collect(signature(op.ParentOp()).Results()), op.OperandRange().Types()
	if !slices.Equal(want, found) {
		return fmt.Errorf("expected the function's results %v, found %v", want, found)
	}
	return nil
}

func verifyCluster(op *ir.Operation) error {
	x := op.OperandGroup(clusterGroup).Types()
	for i := 1; i < 3; i++ {
		if !slices.Equal(x, op.OperandGroup(clusterGroup+i).Types()) {
			return errors.New("expected three cluster sizes of one type, or none")
		}
	}
	return nil
}

func verifyLaunch(op *ir.Operation) error {
	if err := verifyBody(op, entryTypes(op, 0)); err != nil {
		return err
	}
	for b := range op.Region(0).Blocks() {
		if last := b.Last(); last != nil && last.NumSuccessors() == 0 && last.Name() != "gpu.terminator" {
			return last.Errorf("cannot end the body of a launch; expected 'gpu.terminator' or a branch")
		}
	}
	return nil
}

func enclosingModule(op *ir.Operation) *ir.Operation {
	for op != nil && op.Name() != "builtin.module" {
		op = op.ParentOp()
	}
	return op
}

func verifyContainer(op *ir.Operation) error {
	if m := enclosingModule(op); m == nil || m.Attr(containerAttr) != attrs.Unit {
		return fmt.Errorf("must be in a module that has the attribute '%s'", containerAttr)
	}
	return nil
}

func verifyKernel(op *ir.Operation, symbols *ir.Symbols) error {
	m, ref := enclosingModule(op), dialect.Get[attrs.SymbolRefAttr](op, 0)
	if m == nil || op.ParentOp().ParentOp() != m {
		return nil // upstream checks no deeper, and files rely on that
	}
	switch holder := symbols.Table(m).Lookup(ref.Root()); {
	case holder != nil && holder.Name() == "gpu.binary":
		return nil
	case holder == nil || holder.Name() != "gpu.module":
		return fmt.Errorf("expected @%s to be a 'gpu.module' or a 'gpu.binary'", ref.Root())
	}
	kernel := symbols.Resolve(op, ref)
	switch {
	case kernel == nil || kernel.Name() != "gpu.func" && !kernel.Info().MightHave(dialect.FunctionLike):
		return fmt.Errorf("expected %v to be a function", ref)
	case kernel.Attr(kernelAttr) != attrs.Unit:
		return fmt.Errorf("launches %v, which is not marked as a kernel", ref)
	case kernel.Name() != "gpu.func":
		return nil // a lowered kernel has other types
	}
	want, found := slices.Collect(signature(kernel).Inputs()), op.OperandGroup(kernelArgsGroup).Types()
	if !slices.Equal(want, found) {
		return fmt.Errorf("expected the arguments %v for %v, found %v", want, ref, found)
	}
	return nil
}

func verifyAlloc(op *ir.Operation) error {
	m := op.Result(0).Type().(types.MemRefType)
	if want, found := m.NumDynamicDims(), op.OperandGroup(1).Len(); want != found {
		return fmt.Errorf("expected a size for each of the %d dynamic dimensions, found %d", want, found)
	}
	want := 0
	if m.Layout() != nil {
		want = m.Layout().AffineMap().NumSymbols()
	}
	if found := op.OperandGroup(2).Len(); want != found {
		return fmt.Errorf("expected an operand for each of the layout's %d symbols, found %d", want, found)
	}
	return nil
}

func verifyMemcpy(op *ir.Operation) error {
	if dst, src := op.OperandGroup(1).At(0).Type(), op.OperandGroup(2).At(0).Type(); !types.CompatibleShapes(dst, src) {
		return fmt.Errorf("expected buffers of one shape, found %v and %v", dst, src)
	}
	return nil
}

func verifySharedMemory(op *ir.Operation) error {
	m := op.Result(0).Type().(types.MemRefType)
	if space, _ := spaceOf(op, m); space != Workgroup || m.NumDynamicDims() == 0 {
		return fmt.Errorf("expected memref<?xi8, %v>, found %v", Space(Workgroup), m)
	}
	return nil
}

func checkReduction(r Reduction, t types.Type) error {
	_, isFloat := t.(types.FloatType)
	forFloats := r == ReduceMinNumF || r == ReduceMaxNumF || r == ReduceMinimumF || r == ReduceMaximumF
	if r != ReduceAdd && r != ReduceMul && forFloats != isFloat {
		return fmt.Errorf("cannot reduce %v by '%s'", t, reduction.Text(r))
	}
	return nil
}

func verifyAllReduce(op *ir.Operation) error {
	body, t := op.Region(0), op.Result(0).Type()
	switch named := op.Attr("op") != nil; {
	case named != body.IsEmpty():
		return errors.New("expected either a named reduction or a body")
	case named:
		return checkReduction(dialect.Get[Reduction](op, 0), t)
	}
	if found := body.Entry().ArgumentRange().Types(); !slices.Equal(found, []types.Type{t, t}) {
		return fmt.Errorf("expected the body to take two of %v, found %v", t, found)
	}
	err := errors.New("expected a 'gpu.yield' in the body")
	for b := range body.Blocks() {
		if last := b.Last(); last != nil && last.Name() == "gpu.yield" {
			if found := last.OperandRange().Types(); len(found) != 1 || found[0] != t {
				return fmt.Errorf("expected the body to yield %v, found %v", t, found)
			}
			err = nil
		}
	}
	return err
}

func verifySubgroupReduce(op *ir.Operation) error {
	t := op.Result(0).Type()
	if v, ok := t.(types.VectorType); ok {
		t = v.Elem()
	}
	if op.Attr("cluster_size") == nil && dialect.Get[int32](op, 3) != 1 {
		return errors.New("has a cluster stride, so it needs a cluster size")
	}
	return checkReduction(dialect.Get[Reduction](op, 0), t)
}

func verifyRotate(op *ir.Operation) error {
	if offset, width := dialect.Get[int32](op, 0), dialect.Get[int32](op, 1); offset < 0 || offset >= width {
		return fmt.Errorf("expected an offset from 0 to %d, found %d", width-1, offset)
	}
	return nil
}

func verifyBroadcast(op *ir.Operation) error {
	if (dialect.Get[BroadcastKind](op, 0) == SpecificLane) != (op.NumOperands() == 2) {
		return errors.New("takes a lane with 'specific_lane', and only then")
	}
	return nil
}

func verifyWarp(op *ir.Operation) error {
	body := op.Region(0).Entry()
	whole, parts := body.ArgumentRange().Types(), op.OperandGroup(1).Types()
	if len(whole) != len(parts) {
		return fmt.Errorf("expected the body to take %d arguments, found %d", len(parts), len(whole))
	}
	if n := body.Last().NumOperands(); n != op.NumResults() {
		return fmt.Errorf("expected the body to yield %d values, found %d", op.NumResults(), n)
	}
	whole, parts = append(whole, body.Last().OperandRange().Types()...), append(parts, op.ResultRange().Types()...)
	for i, t := range whole {
		if lanes := dialect.Get[int64](op, 0); t != parts[i] && !sharesOut(t, parts[i], lanes) {
			return fmt.Errorf("cannot share out %v as %v to each of %d lanes", t, parts[i], lanes)
		}
	}
	return nil
}

func sharesOut(whole, part types.Type, lanes int64) bool {
	w, ok := whole.(types.VectorType)
	p, ok2 := part.(types.VectorType)
	if !ok || !ok2 || w.Rank() != p.Rank() || w.Elem() != p.Elem() {
		return false
	}
	n := int64(1)
	for i := range w.Rank() {
		if w.Dim(i)%p.Dim(i) != 0 {
			return false
		}
		n *= w.Dim(i) / p.Dim(i)
	}
	return n == lanes
}

func checkRows(buffer *ir.Value) error {
	if strides, _, ok := buffer.Type().(types.MemRefType).Strides(); !ok ||
		len(strides) > 0 && strides[len(strides)-1] != 1 {
		return fmt.Errorf("expected a buffer whose last stride is 1, found %v", buffer.Type())
	}
	return nil
}

func checkRole(v *ir.Value, role string) error {
	if m, ok := v.Type().(MatrixType); ok && m.Params().Role != role {
		return fmt.Errorf("expected a matrix with the role %q, found %v", role, m)
	}
	return nil
}

func verifyLoad(op *ir.Operation) error { return checkRows(op.Operand(0)) }

func verifyStore(op *ir.Operation) error {
	if err := checkRows(op.Operand(1)); err != nil {
		return err
	}
	return checkRole(op.Operand(0), "COp")
}

func verifyCompute(op *ir.Operation) error {
	var m [3]MatrixParams
	for i, role := range []string{"AOp", "BOp", "COp"} {
		t, ok := op.Operand(i).Type().(MatrixType)
		if err := checkRole(op.Operand(i), role); err != nil || !ok {
			return err
		}
		m[i] = t.Params()
	}
	if a, b, c := m[0], m[1], m[2]; a.Cols != b.Rows || a.Rows != c.Rows || b.Cols != c.Cols {
		return fmt.Errorf("cannot add %dx%d times %dx%d to %dx%d", a.Rows, a.Cols, b.Rows, b.Cols, c.Rows, c.Cols)
	}
	return nil
}
