package stablehlo

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var collectiveHooks = dialect.Hooks{
	dialect.Verify(verifyAllGather),
	dialect.Infer(inferAllReduce),
	dialect.Verify(verifyReduceScatter),
	dialect.VerifyRegions(verifyScatteredElem),
	dialect.Infer(inferAllToAll),
	dialect.Infer(inferCollectiveBroadcast),
	dialect.Infer(inferCollectivePermute),
	dialect.Infer(inferOperandTypes).For(qualify("cross-replica-sum")...),
	dialect.VerifySymbolUses(verifyMesh).For(qualify("all_gather", "all_reduce", "reduce_scatter", "all_to_all", "collective_broadcast")...),
	dialect.CompatibleResults(sameValues).For(qualify("all_to_all", "collective_broadcast", "collective_permute")...),
	dialect.CompatibleResults(compatible).For(qualify("all_reduce", "cross-replica-sum")...),
}

// verifyMesh checks that groups given by axes of a mesh can find it.
func verifyMesh(op *ir.Operation, symbols *ir.Symbols) error {
	groups, ok := op.Attr("replica_groups").(meshGroupsAttr)
	if !ok {
		return nil
	}
	switch mesh := groups.Params().Mesh.(type) {
	case meshAttr:
		return nil
	case attrs.SymbolRefAttr:
		if symbols.Resolve(op, mesh) != nil {
			return nil
		}
	}
	return fmt.Errorf("expected 'replica_groups' to hold a mesh or name a known one, found %v", groups.Params().Mesh)
}

// checkDistinctIDs checks that a list names no process twice.
func checkDistinctIDs(what string, ids []int64) error {
	sorted := slices.Sorted(slices.Values(ids))
	for i, id := range sorted {
		if id < 0 {
			return fmt.Errorf("expected no negative id in %s, found %d", what, id)
		}
		if i > 0 && id == sorted[i-1] {
			return fmt.Errorf("expected id %d only once in %s", id, what)
		}
	}
	return nil
}

// checkPartition checks that ids names each of the first so many processes
// once. Global ids cannot be left implicit.
func checkPartition(groups ReplicaGroups, ids []int64, global bool) error {
	if groups.MeshAxes != nil {
		return nil
	}
	if len(ids) == 0 && global {
		return errors.New("expected 'replica_groups' not to be empty, given 'use_global_device_ids'")
	}
	if len(ids) > 0 && slices.Max(ids) >= int64(len(ids)) {
		return fmt.Errorf("expected the %d ids in 'replica_groups' to count from 0 without a gap, found %d", len(ids), slices.Max(ids))
	}
	return checkDistinctIDs("'replica_groups'", ids)
}

// checkEvenGroups is [checkPartition] for ops whose groups all have one size.
func checkEvenGroups(groups ReplicaGroups, global bool) error {
	return checkPartition(groups, slices.Concat(groups.IDs...), global)
}

// checkGlobalChannel checks that an op that uses global ids has a handle of at least least.
func checkGlobalChannel(global bool, c Channel, least int64) error {
	if global && c.Handle < least {
		return fmt.Errorf("expected a channel handle of at least %d, given 'use_global_device_ids', found %d", least, c.Handle)
	}
	return nil
}

// checkParts checks that the shape of whole is that of part, repeated along an axis.
func checkParts(wholeName string, whole types.Type, partName string, part types.Type, axis int64) error {
	w, p := shapeOf(whole), shapeOf(part)
	if err := cmp.Or(checkAxis("the dimension", axis, wholeName, len(w)), checkAxis("the dimension", axis, partName, len(p))); err != nil {
		return err
	}
	switch all, each := w[axis], p[axis]; {
	case each.size == 0:
		return fmt.Errorf("expected dimension %d of %s not to be empty", axis, partName)
	case all.isStatic() && each.isStatic() && all.size%each.size != 0:
		return fmt.Errorf("expected dimension %d of %s to be a multiple of %v, that of %s, found %v", axis, wholeName, each, partName, all)
	}
	w[axis], p[axis] = unknownDim, unknownDim
	_, err := meetShapes(wholeName, w, partName, p)
	return err
}

func verifyAllGather(op AllGatherOp) error {
	if op.NumOperands() == 0 || op.NumOperands() != op.NumResults() {
		return fmt.Errorf("expected at least one operand and a result for each, found %d and %d", op.NumOperands(), op.NumResults())
	}
	for i, v := range op.OperandRange().All() {
		operand, result := fmt.Sprintf("operand #%d", i), fmt.Sprintf("result #%d", i)
		if err := cmp.Or(
			checkAxis("'all_gather_dim'", op.AllGatherDim(), operand, rankOf(v)),
			checkEqualElem(result, op.Result(i).Type(), operand, v.Type()),
			checkParts(result, op.Result(i).Type(), operand, v.Type(), op.AllGatherDim()),
		); err != nil {
			return err
		}
	}
	channel, _ := op.ChannelHandle()
	global := op.UseGlobalDeviceIDs()
	return cmp.Or(checkEvenGroups(op.ReplicaGroups(), global), checkGlobalChannel(global, channel, 0))
}

func inferAllReduce(op AllReduceAdaptor) ([]types.Type, error) {
	groups, global := op.ReplicaGroups(), op.UseGlobalDeviceIDs()
	ids := slices.DeleteFunc(slices.Concat(groups.IDs...), func(id int64) bool { return id == -1 })
	channel, _ := op.ChannelHandle()
	if err := cmp.Or(checkPartition(groups, ids, global), checkGlobalChannel(global, channel, 1)); err != nil {
		return nil, err
	}
	results := op.OperandRange().Types()
	for i, t := range results {
		elem, err := combinedElem(op.Computation(), fmt.Sprintf("operand #%d", i), t)
		if err != nil {
			return nil, err
		}
		results[i] = types.WithElemOrSelf(t, elem)
	}
	return results, nil
}

func verifyReduceScatter(op ReduceScatterOp) error {
	operand, result, axis := op.Operand(0).Type(), op.Result(0).Type(), op.ScatterDimension()
	if err := checkAxis("'scatter_dimension'", axis, "'operand'", rankOf(op.Operand(0))); err != nil {
		return err
	}
	if shapeOf(operand)[axis].size == 0 {
		return fmt.Errorf("expected dimension %d of 'operand' not to be empty", axis)
	}
	channel, _ := op.ChannelHandle()
	global := op.UseGlobalDeviceIDs()
	return cmp.Or(
		checkParts("'operand'", operand, "the result", result, axis),
		checkEvenGroups(op.ReplicaGroups(), global),
		checkGlobalChannel(global, channel, 1))
}

func verifyScatteredElem(op ReduceScatterOp) error {
	elem, err := combinedElem(op.Computation(), "'operand'", op.Operand(0).Type())
	if err != nil {
		return err
	}
	return checkEqualElem("the result", op.Result(0).Type(), "'computation'", elem)
}

// combinedElem checks a region that combines two elements of an operand, and
// returns the element type in which it does so.
func combinedElem(r *ir.Region, name string, operand types.Type) (types.Type, error) {
	results, err := returnedTypes("'computation'", r)
	if err != nil {
		return nil, err
	}
	if len(results) != 1 || !types.Is[types.TensorType](results[0]) || len(shapeOf(results[0])) != 0 {
		return nil, fmt.Errorf("expected 'computation' to return one tensor of rank 0, found %v", results)
	}
	t := results[0]
	if args := r.Entry().ArgumentRange().Types(); len(args) != 2 || !compatible(args[0], t) || !compatible(args[1], t) {
		return nil, fmt.Errorf("expected 'computation' to take two of what it returns, %v, found %v", t, args)
	}
	from, to := types.ElemOrSelf(operand), types.ElemOrSelf(t)
	if !promotable(from, to) {
		return nil, fmt.Errorf("expected 'computation' to work on %v, like %s, or on a wider type of that kind, found %v", from, name, to)
	}
	return to, nil
}

// widensTo reports whether two element types are of one kind, and the second is no narrower.
func widensTo(from, to types.Type) bool {
	kinds := elemKindOf(from) | elemKindOf(to)
	sameKind := elemKindOf(from) == elemKindOf(to) || kinds&^(kindBool|kindInteger) == 0
	return sameKind && bitsOf(from) <= bitsOf(to) && (!isQuantized(from) || expressedOf(from) == expressedOf(to))
}

func inferAllToAll(op AllToAllAdaptor) ([]types.Type, error) {
	groups, count := op.ReplicaGroups(), op.SplitCount()
	if len(groups.IDs) > 0 && int64(len(groups.IDs[0])) != count {
		return nil, fmt.Errorf("expected groups of %d processes, like 'split_count', found %d", count, len(groups.IDs[0]))
	}
	err := checkEvenGroups(groups, false)
	results := op.OperandRange().Types()
	for i := 0; i < len(results) && err == nil; i++ {
		results[i], err = exchanged(fmt.Sprintf("operand #%d", i), results[i], op.SplitDimension(), op.ConcatDimension(), count)
	}
	return results, err
}

// exchanged returns the type of count parts of t, cut along one axis and joined along another.
func exchanged(name string, t types.Type, split, concat, count int64) (types.Type, error) {
	s := shapeOf(t)
	if err := cmp.Or(checkAxis("'split_dimension'", split, name, len(s)), checkAxis("'concat_dimension'", concat, name, len(s))); err != nil {
		return nil, err
	}
	if d := s[split]; d.isStatic() && d.size%count != 0 {
		return nil, fmt.Errorf("expected dimension %d of %s to be a multiple of 'split_count', %d, found %v", split, name, count, d)
	} else if d != unknownDim {
		s[split] = d.withLimit(d.limit() / count)
	}
	if d := s[concat]; d.limit() > math.MaxInt64/count {
		return nil, fmt.Errorf("expected dimension %d of %s, times 'split_count', to fit in 64 bits, found %v", concat, name, d)
	} else if d != unknownDim {
		s[concat] = d.withLimit(d.limit() * count)
	}
	return s.tensor(types.ElemOrSelf(t))
}

func inferCollectiveBroadcast(op CollectiveBroadcastAdaptor) ([]types.Type, error) {
	return single(op.Operand(0).Type(), checkDistinctIDs("'replica_groups'", slices.Concat(op.ReplicaGroups().IDs...)))
}

func inferCollectivePermute(op CollectivePermuteAdaptor) ([]types.Type, error) {
	var sources, targets []int64
	for _, pair := range op.SourceTargetPairs() {
		sources, targets = append(sources, pair[0]), append(targets, pair[1])
	}
	return single(op.Operand(0).Type(), cmp.Or(
		checkDistinctIDs("the sources of 'source_target_pairs'", sources),
		checkDistinctIDs("the targets of 'source_target_pairs'", targets)))
}
