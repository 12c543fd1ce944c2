package vhlo

import (
	"fmt"
	"slices"
	"strings"
	"sync"
)

// A Form is one way to store an op, from some version on.
type Form struct {
	Op     string // such as "stablehlo.gather"
	Name   string // such as "gather_v2"
	Since  Version
	Attrs  []string // sorted; a file has them all
	Elided []string // those that the op lacks when they have their default
	Next   *Form    // the one that took its place
}

// A row gives some ops their next form. Each attribute is added to those of the
// form before, or with '-' taken from them; '?' marks one that is elided.
type row struct {
	since      Version
	ops, attrs string
}

const (
	convAttrs = `window_strides? padding? lhs_dilation? rhs_dilation? window_reversal? precision_config?
		input_batch_dimension input_feature_dimension input_spatial_dimensions feature_group_count batch_group_count
		kernel_input_feature_dimension kernel_output_feature_dimension kernel_spatial_dimensions
		output_batch_dimension output_feature_dimension output_spatial_dimensions`
	gatherAttrs = "offset_dims collapsed_slice_dims start_index_map index_vector_dim indices_are_sorted?"
	groupAttrs  = "replica_groups channel_id?"
)

var rows = []row{
	{9, `abs add after_all and atan2 bitcast_convert case cbrt ceil clamp complex convert cosine count_leading_zeros
		create_token divide dynamic_pad dynamic_reshape dynamic_update_slice exponential exponential_minus_one floor if
		imag is_finite log log_plus_one logistic maximum minimum multiply negate not optimization_barrier or
		partition_id popcnt power real real_dynamic_slice remainder replica_id reshape return round_nearest_afz
		round_nearest_even rsqrt select shift_left shift_right_arithmetic shift_right_logical sign sine sqrt subtract
		tanh tuple uniform_dequantize uniform_quantize while xor`, ""},
	{9, "all_gather", groupAttrs + " all_gather_dim use_global_device_ids?"},
	{9, "all_reduce", groupAttrs + " use_global_device_ids?"},
	{9, "all_to_all", groupAttrs + " split_dimension concat_dimension split_count"},
	{9, "batch_norm_grad batch_norm_inference batch_norm_training", "epsilon feature_index"},
	{9, "broadcast", "broadcast_sizes"},
	{9, "broadcast_in_dim", "broadcast_dimensions"},
	{9, "call", "callee"},
	{9, "cholesky", "lower?"},
	{9, "collective_permute", "source_target_pairs channel_id?"},
	{9, "compare", "comparison_direction compare_type?"},
	{9, "concatenate get_dimension_size set_dimension_size", "dimension"},
	{9, "constant", "value"},
	{9, "convolution dynamic_conv", convAttrs},
	{9, "cross-replica-sum", "replica_groups"},
	{9, "custom_call", `call_target_name has_side_effect? backend_config? api_version? called_computations?
		operand_layouts? result_layouts? output_operand_aliases?`},
	{9, "dot", "precision_config?"},
	{9, "dot_general", `lhs_batching_dimensions rhs_batching_dimensions lhs_contracting_dimensions
		rhs_contracting_dimensions precision_config?`},
	{9, "dynamic_broadcast_in_dim", "broadcast_dimensions known_expanding_dimensions? known_nonexpanding_dimensions?"},
	{9, "dynamic_gather", gatherAttrs},
	{9, "dynamic_iota iota", "iota_dimension"},
	{9, "dynamic_slice", "slice_sizes"},
	{9, "einsum unary_einsum", "einsum_config"},
	{9, "fft", "fft_type fft_length"},
	{9, "func", "sym_name function_type sym_visibility? arg_attrs? res_attrs?"},
	{9, "gather", gatherAttrs + " slice_sizes"},
	{9, "get_tuple_element", "index"},
	{9, "infeed", "infeed_config? layout?"},
	{9, "map reduce reverse", "dimensions"},
	{9, "outfeed", "outfeed_config?"},
	{9, "pad", "edge_padding_low edge_padding_high interior_padding"},
	{9, "recv send", "channel_id channel_type is_host_transfer?"},
	{9, "reduce_precision", "exponent_bits mantissa_bits"},
	{9, "reduce_scatter", groupAttrs + " scatter_dimension use_global_device_ids?"},
	{9, "reduce_window", "window_dimensions window_strides? base_dilations? window_dilations? padding?"},
	{9, "rng", "rng_distribution"},
	{9, "rng_bit_generator", "rng_algorithm"},
	{9, "scatter", `update_window_dims inserted_window_dims scatter_dims_to_operand_dims index_vector_dim
		indices_are_sorted? unique_indices?`},
	{9, "select_and_scatter", "window_dimensions window_strides? padding?"},
	{9, "slice", "start_indices limit_indices strides"},
	{9, "sort", "dimension? is_stable?"},
	{9, "torch_index_select", "dim batch_dims"},
	{9, "transpose", "permutation"},
	{9, "triangular_solve", "left_side lower unit_diagonal transpose_a"},
	{16, "collective_broadcast", groupAttrs},
	{19, "composite", "name decomposition composite_attributes? version?"},
	{20, "dynamic_conv", "-padding"},
	{101, "gather dynamic_gather", "operand_batching_dims? start_indices_batching_dims?"},
	{101, "scatter", "input_batching_dims? scatter_indices_batching_dims?"},
	{104, "tan", ""},
	{105, "all_gather all_reduce all_to_all", ""}, // with several operands
	{106, "dot_general", `lhs_precision_type? rhs_precision_type? accumulation_type? lhs_component_count?
		rhs_component_count? num_primitive_operations? allow_imprecise_accumulation?`},
	{109, "exponential", "result_accuracy?"},
	{110, "cbrt cosine exponential_minus_one log log_plus_one logistic rsqrt sine sqrt tan tanh", "result_accuracy?"},
	{112, "recv send", "source_target_pairs?"},
	{114, "composite", ""}, // with regions
	{115, "async_start async_done", ""},
}

// forms has each form under its own name, and each op's first under the op's.
var forms = sync.OnceValue(func() map[string]*Form {
	all := map[string]*Form{}
	for _, r := range rows {
		for _, name := range strings.Fields(r.ops) {
			f, number := &Form{Op: "stablehlo." + name, Since: r.since}, 1
			if name == "func" || name == "call" {
				f.Op = "func." + name
			}
			if before := all[f.Op]; before == nil {
				all[f.Op] = f
			} else {
				for number = 2; before.Next != nil; number++ {
					before = before.Next
				}
				before.Next, f.Attrs, f.Elided = f, slices.Clone(before.Attrs), slices.Clone(before.Elided)
			}
			f.Name = fmt.Sprintf("%s_v%d", name, number)
			f.change(strings.Fields(r.attrs))
			all[f.Name] = f
		}
	}
	all["func.return"] = all["stablehlo.return"]
	return all
})

func (f *Form) change(words []string) {
	for _, word := range words {
		name, elided := strings.CutSuffix(word, "?")
		if name[0] == '-' {
			i := slices.Index(f.Attrs, name[1:])
			f.Attrs = slices.Delete(f.Attrs, i, i+1)
		} else if f.Attrs = append(f.Attrs, name); elided {
			f.Elided = append(f.Elided, name)
		}
	}
	slices.Sort(f.Attrs)
}

// First returns the oldest form of an op, or nil if artifacts lack the op.
func First(op string) *Form {
	if f := forms()[op]; f != nil && f.Name != op {
		return f
	}
	return nil
}

// Named returns the form that a file calls name.
func Named(name string) (*Form, error) {
	if f := forms()[name]; f != nil && f.Name == name {
		return f, nil
	}
	return nil, fmt.Errorf("StableHLO has no op 'vhlo.%.80s' as of %v, the newest version known", name, Newest)
}
