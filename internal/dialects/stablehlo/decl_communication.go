package stablehlo

import (
	"github.com/go-mlir/mlir/dialect"
)

var communicationDefs = []dialect.Def{
	&dialect.OpDef{
		Name:    "stablehlo.create_token",
		Summary: "A token that waits for nothing",
		Results: dialect.Values{anyToken.Named("output")},
		Traits:  dialect.Traits{dialect.Pure, dialect.InferredResults},
		Format:  "attr-dict `:` type(results)",
	},
	&dialect.OpDef{
		Name:     "stablehlo.after_all",
		Summary:  "A token that waits for others",
		Operands: dialect.Values{anyToken.Variadic("inputs")},
		Results:  dialect.Values{anyToken.Named("result")},
		Traits:   dialect.Traits{dialect.Pure, dialect.InferredResults},
		Format:   "$inputs attr-dict `:` custom<OneTypeForAll>(ref($inputs), type($inputs), type($result))",
	},
	&dialect.OpDef{
		Name:    "stablehlo.replica_id",
		Summary: "The number of this process's replica",
		Results: dialect.Values{ui32Tensor.Named("result")},
		Traits:  dialect.Traits{dialect.Pure, dialect.InferredResults},
		Format:  "attr-dict `:` type(results)",
	},
	&dialect.OpDef{
		Name:    "stablehlo.partition_id",
		Summary: "The number of this process's partition",
		Results: dialect.Values{ui32Tensor.Named("result")},
		Traits:  dialect.Traits{dialect.Pure, dialect.InferredResults},
		Format:  "attr-dict `:` type(results)",
	},
	&dialect.OpDef{
		Name:     "stablehlo.all_gather",
		Summary:  "Joins a group's tensors along a dimension",
		Operands: dialect.Values{valueTensor.Variadic("operands")},
		Attrs: dialect.Attrs{
			naturalKind.Named("all_gather_dim"), groupsKind.Named("replica_groups"), channelKind.Optional("channel_handle"),
			dialect.UnitAttr.Optional("use_global_device_ids"),
		},
		Results: dialect.Values{valueTensor.Variadic("results")},
	},
	&dialect.OpDef{
		Name:     "stablehlo.all_reduce",
		Summary:  "Combines a group's tensors",
		Operands: dialect.Values{valueTensor.Variadic("operands")},
		Attrs: dialect.Attrs{
			groupsKind.Named("replica_groups"), channelKind.Optional("channel_handle"),
			dialect.UnitAttr.Optional("use_global_device_ids"),
		},
		Results: dialect.Values{valueTensor.Variadic("results")},
		Regions: dialect.Regions{dialect.OneBlock.Named("computation")},
		Traits:  dialect.Traits{returning, dialect.InferredResults},
	},
	&dialect.OpDef{
		Name:     "stablehlo.reduce_scatter",
		Summary:  "Combines a group's tensors, and gives each process a part",
		Operands: dialect.Values{valueTensor.Named("operand")},
		Attrs: dialect.Attrs{
			naturalKind.Named("scatter_dimension"), groupsKind.Named("replica_groups"), channelKind.Optional("channel_handle"),
			dialect.UnitAttr.Optional("use_global_device_ids"),
		},
		Results: dialect.Values{valueTensor.Named("result")},
		Regions: dialect.Regions{dialect.OneBlock.Named("computation")},
	},
	&dialect.OpDef{
		Name:     "stablehlo.all_to_all",
		Summary:  "Splits tensors among a group, and joins the parts received",
		Operands: dialect.Values{valueTensor.Variadic("operands")},
		Attrs: dialect.Attrs{
			naturalKind.Named("split_dimension"), naturalKind.Named("concat_dimension"), positiveKind.Named("split_count"),
			groupsKind.Named("replica_groups"), channelKind.Optional("channel_handle"),
		},
		Results: dialect.Values{valueTensor.Variadic("results")},
		Traits:  dialect.Traits{dialect.InferredResults},
	},
	&dialect.OpDef{
		Name:     "stablehlo.collective_broadcast",
		Summary:  "Sends the first process's tensor to its group",
		Operands: dialect.Values{valueTensor.Named("operand")},
		Attrs:    dialect.Attrs{groupsKind.Named("replica_groups"), channelKind.Optional("channel_handle")},
		Results:  dialect.Values{valueTensor.Named("result")},
		Traits:   dialect.Traits{dialect.InferredResults},
	},
	&dialect.OpDef{
		Name:     "stablehlo.collective_permute",
		Summary:  "Sends a tensor from each source to its target",
		Operands: dialect.Values{valueTensor.Named("operand")},
		Attrs:    dialect.Attrs{pairsKind.Named("source_target_pairs"), channelKind.Optional("channel_handle")},
		Results:  dialect.Values{valueTensor.Named("result")},
		Traits:   dialect.Traits{dialect.InferredResults},
	},
	&dialect.OpDef{
		Name:     "stablehlo.cross-replica-sum",
		GoName:   "CrossReplicaSum",
		Summary:  "Adds a group's tensors",
		Operands: dialect.Values{valueTensor.Named("operand")},
		Attrs:    dialect.Attrs{groupsKind.Named("replica_groups")},
		Results:  dialect.Values{valueTensor.Named("result")},
		Traits:   dialect.Traits{noEffect, dialect.InferredResults},
	},
	&dialect.OpDef{
		Name:     "stablehlo.infeed",
		Summary:  "Reads values from the host",
		Operands: dialect.Values{anyToken.Named("token")},
		Attrs:    dialect.Attrs{dialect.StringAttr.Default("infeed_config", ""), dialect.ArrayAttr.Optional("layout")},
		Results:  dialect.Values{dialect.OneOf(anyTensor.Static(), anyToken).Variadic("results")},
	},
	&dialect.OpDef{
		Name:     "stablehlo.outfeed",
		Summary:  "Writes values to the host",
		Operands: dialect.Values{anyTensor.Variadic("inputs"), anyToken.Named("token")},
		Attrs:    dialect.Attrs{dialect.StringAttr.Default("outfeed_config", "")},
		Results:  dialect.Values{anyToken.Named("result")},
		Traits:   dialect.Traits{dialect.InferredResults},
	},
	&dialect.OpDef{
		Name:     "stablehlo.send",
		Summary:  "Sends values over a channel",
		Operands: dialect.Values{anyTensor.Variadic("inputs"), anyToken.Named("token")},
		Attrs: dialect.Attrs{
			channelKind.Named("channel_handle"), dialect.BoolAttr.OptionalDefault("is_host_transfer", false),
			routesKind.Optional("source_target_pairs"),
		},
		Results: dialect.Values{anyToken.Named("result")},
		Traits:  dialect.Traits{dialect.InferredResults},
	},
	&dialect.OpDef{
		Name:     "stablehlo.recv",
		Summary:  "Receives values over a channel",
		Operands: dialect.Values{anyToken.Named("token")},
		Attrs: dialect.Attrs{
			channelKind.Named("channel_handle"), dialect.BoolAttr.OptionalDefault("is_host_transfer", false),
			routesKind.Optional("source_target_pairs"),
		},
		Results: dialect.Values{dialect.OneOf(anyTensor.Static(), anyToken).Variadic("results")},
	},
}
