package llvm

import (
	"fmt"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/types"
)

// checked is the parameters of an attribute with rules that tags cannot state.
type checked interface{ check() error }

func (p AliasScopeParams) check() error {
	switch p.ID.(type) {
	case attrs.StringAttr, attrs.DistinctAttr:
		return nil
	}
	return fmt.Errorf("expected a string or a distinct attribute for 'id', found %v", p.ID)
}

func (p TargetFeaturesParams) check() error {
	for feature := range p.Features.Values() {
		if !strings.HasPrefix(feature, "+") && !strings.HasPrefix(feature, "-") || strings.Contains(feature, ",") {
			return fmt.Errorf("expected a feature that starts with '+' or '-' and has no comma, found %q", feature)
		}
	}
	return nil
}

func (p ModuleFlagParams) check() error {
	want, ok := "an integer or a string", holds[attrs.IntegerAttr](p.Value) || holds[attrs.StringAttr](p.Value)
	switch p.Key {
	case "CG Profile":
		list, isList := p.Value.(attrs.ArrayAttr)
		want, ok = "an array of #llvm.cgprofile_entry", isList
		for entry := range list.Values() {
			ok = ok && holds[ModuleFlagCGProfileEntryAttr](entry)
		}
	case "ProfileSummary":
		want, ok = "an #llvm.profile_summary", holds[ModuleFlagProfileSummaryAttr](p.Value)
	}
	if !ok {
		return fmt.Errorf("expected %s for the flag %q, found %v", want, p.Key, p.Value)
	}
	return nil
}

func holds[A types.Attribute](a types.Attribute) bool {
	_, ok := a.(A)
	return ok
}
