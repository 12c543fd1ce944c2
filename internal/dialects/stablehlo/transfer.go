package stablehlo

import (
	"cmp"
	"fmt"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var transferHooks = dialect.Hooks{
	dialect.Infer(inferToken).For(qualify("create_token", "after_all", "outfeed")...),
	dialect.Infer(inferSend),
	dialect.Verify(verifyRecv),
	dialect.Verify(verifyInfeed),
}

// The values of [Channel.Type].
const (
	betweenDevices = iota + 1
	toHost
	fromHost
)

func inferToken(*ir.Adaptor) ([]types.Type, error) { return []types.Type{Token()}, nil }

// checkChannelType checks a channel that has the type hostType if it leads to or from the host.
func checkChannelType(c Channel, host bool, hostType int64) error {
	want := int64(betweenDevices)
	if host {
		want = hostType
	}
	if c.Type != want {
		return fmt.Errorf("expected a channel of type %d, as 'is_host_transfer' is %t, found %d", want, host, c.Type)
	}
	return nil
}

func inferSend(op SendAdaptor) ([]types.Type, error) {
	return single(Token(), checkChannelType(op.ChannelHandle(), op.IsHostTransfer(), toHost))
}

func verifyRecv(op RecvOp) error {
	return cmp.Or(checkChannelType(op.ChannelHandle(), op.IsHostTransfer(), fromHost), checkReceived(op.Operation))
}

// checkReceived checks that the results are tensors, and then a token.
func checkReceived(op *ir.Operation) error {
	last := op.NumResults() - 1
	if last < 0 || op.Result(last).Type() != Token() {
		return fmt.Errorf("expected the last result to be a token, found %v", op.ResultRange().Types())
	}
	for i := range last {
		if t := op.Result(i).Type(); !types.IsTensor(t) {
			return fmt.Errorf("expected result #%d to be a tensor, found %v", i, t)
		}
	}
	return nil
}

func verifyInfeed(op InfeedOp) error {
	layouts, ok := op.Layout()
	if err := checkReceived(op.Operation); err != nil || !ok {
		return err
	}
	if want := op.NumResults() - 1; len(layouts) != want {
		return fmt.Errorf("expected 'layout' to have one entry for each tensor, which makes %d, found %d", want, len(layouts))
	}
	for i, layout := range layouts {
		if !isIntegerArray(layout) {
			return fmt.Errorf("expected entry %d of 'layout' to be an array of integers, found %v", i, layout)
		}
	}
	return nil
}

func isIntegerArray(a types.Attribute) bool {
	list, ok := a.(attrs.ArrayAttr)
	for i := 0; ok && i < list.Len(); i++ {
		_, ok = list.At(i).(attrs.IntegerAttr)
	}
	return ok
}
