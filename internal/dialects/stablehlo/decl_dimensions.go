package stablehlo

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// DotDimensions pairs the dimensions of the operands of [DotGeneral]. Its result
// has the batching dimensions, then the rest of lhs, then the rest of rhs.
type DotDimensions struct {
	_                              [0]func()
	LHSBatching, RHSBatching       []int64
	LHSContracting, RHSContracting []int64 // summed over
}

// GatherDimensions says how [Gather] reads its indices and lays out its slices.
type GatherDimensions struct {
	_                        [0]func()
	OffsetDims               []int64 // of the result, which run along a slice
	CollapsedSliceDims       []int64 // of the operand, which a slice drops
	OperandBatchingDims      []int64
	StartIndicesBatchingDims []int64
	StartIndexMap            []int64 // the operand's dimension for each entry of an index
	IndexVectorDim           int64   // of the indices, which runs along one index
}

// ScatterDimensions says how [Scatter] reads its indices and updates.
type ScatterDimensions struct {
	_                          [0]func()
	UpdateWindowDims           []int64 // of the updates, which run along a window
	InsertedWindowDims         []int64 // of the inputs, which a window lacks
	InputBatchingDims          []int64
	ScatterIndicesBatchingDims []int64
	ScatterDimsToOperandDims   []int64 // the input's dimension for each entry of an index
	IndexVectorDim             int64   // of the indices, which runs along one index
}

// ConvDimensions gives the role of each dimension in a [Convolution].
type ConvDimensions struct {
	_                                       [0]func()
	InputBatch, InputFeature                int64
	InputSpatial                            []int64
	KernelInputFeature, KernelOutputFeature int64
	KernelSpatial                           []int64
	OutputBatch, OutputFeature              int64
	OutputSpatial                           []int64
}

// An OutputAlias says that a result of a [CustomCall] shares an operand's memory.
type OutputAlias struct {
	_                   [0]func()
	OutputTupleIndices  []int64
	OperandIndex        int64
	OperandTupleIndices []int64
}

// A numberField is a named number, or list of them, in a Go struct.
type numberField struct {
	name string
	list *[]int64
	one  *int64
}

func listField(name string, list *[]int64) numberField { return numberField{name: name, list: list} }
func oneField(name string, one *int64) numberField     { return numberField{name: name, one: one} }

func (d *DotDimensions) fields() []numberField {
	return []numberField{
		listField("lhs_batching_dimensions", &d.LHSBatching), listField("rhs_batching_dimensions", &d.RHSBatching),
		listField("lhs_contracting_dimensions", &d.LHSContracting), listField("rhs_contracting_dimensions", &d.RHSContracting),
	}
}

func (d *GatherDimensions) fields() []numberField {
	return []numberField{
		listField("offset_dims", &d.OffsetDims), listField("collapsed_slice_dims", &d.CollapsedSliceDims),
		listField("operand_batching_dims", &d.OperandBatchingDims), listField("start_indices_batching_dims", &d.StartIndicesBatchingDims),
		listField("start_index_map", &d.StartIndexMap), oneField("index_vector_dim", &d.IndexVectorDim),
	}
}

func (d *ScatterDimensions) fields() []numberField {
	return []numberField{
		listField("update_window_dims", &d.UpdateWindowDims), listField("inserted_window_dims", &d.InsertedWindowDims),
		listField("input_batching_dims", &d.InputBatchingDims), listField("scatter_indices_batching_dims", &d.ScatterIndicesBatchingDims),
		listField("scatter_dims_to_operand_dims", &d.ScatterDimsToOperandDims), oneField("index_vector_dim", &d.IndexVectorDim),
	}
}

func (d *ConvDimensions) fields() []numberField {
	return []numberField{
		oneField("input_batch_dimension", &d.InputBatch), oneField("input_feature_dimension", &d.InputFeature),
		listField("input_spatial_dimensions", &d.InputSpatial),
		oneField("kernel_input_feature_dimension", &d.KernelInputFeature), oneField("kernel_output_feature_dimension", &d.KernelOutputFeature),
		listField("kernel_spatial_dimensions", &d.KernelSpatial),
		oneField("output_batch_dimension", &d.OutputBatch), oneField("output_feature_dimension", &d.OutputFeature),
		listField("output_spatial_dimensions", &d.OutputSpatial),
	}
}

func (a *OutputAlias) fields() []numberField {
	return []numberField{
		listField("output_tuple_indices", &a.OutputTupleIndices), oneField("operand_index", &a.OperandIndex),
		listField("operand_tuple_indices", &a.OperandTupleIndices),
	}
}

// A numbersAttr holds a T, which is a struct of numbers and lists of numbers.
type numbersAttr[T any] struct {
	attrs.Interned[packedNumbers[T]]
}

// packedNumbers is a T's fields in a row, each list after its length.
type packedNumbers[T any] struct{ Numbers types.List[int64] }

// numbers declares the attribute that holds a T.
type numbers[T any] struct {
	def    dialect.AttrDef[numbersAttr[T], packedNumbers[T]]
	fields func(*T) []numberField
}

func newNumbers[T any](name, summary string, fields func(*T) []numberField,
	parse func(*parser.Parser) T, write func(*types.Printer, T),
) *numbers[T] {
	n := &numbers[T]{fields: fields}
	n.def.Name, n.def.Summary = "stablehlo."+name, summary
	n.def.Parse = func(p *parser.Parser) packedNumbers[T] { return n.pack(parse(p)) }
	n.def.Print = func(p *types.Printer, packed packedNumbers[T]) { write(p, n.unpack(packed)) }
	return n
}

// namedNumbers declares an attribute that is written as its fields. If complete,
// it has them all; otherwise those that are not zero.
func namedNumbers[T any](name, summary string, fields func(*T) []numberField, complete bool) *numbers[T] {
	return newNumbers(name, summary, fields,
		func(p *parser.Parser) (value T) {
			p.Expect("<")
			parseNumberFields(p, fields(&value), complete)
			return value
		},
		func(p *types.Printer, value T) {
			p.Text("<")
			printNumberFields(p, fields(&value), complete)
			p.Text(">")
		})
}

func (n *numbers[T]) pack(value T) packedNumbers[T] {
	var row []int64
	for _, f := range n.fields(&value) {
		if f.one != nil {
			row = append(row, *f.one)
		} else {
			row = append(append(row, int64(len(*f.list))), *f.list...)
		}
	}
	return packedNumbers[T]{types.ListOf(row...)}
}

func (n *numbers[T]) unpack(packed packedNumbers[T]) (value T) {
	row := packed.Numbers.Slice()
	for _, f := range n.fields(&value) {
		first := row[0]
		if row = row[1:]; f.one != nil {
			*f.one = first
		} else if first > 0 {
			*f.list, row = slices.Clip(row[:first]), row[first:]
		}
	}
	return value
}

func (n *numbers[T]) encode(value T) types.Attribute { return n.def.Must(n.pack(value)) }

func (n *numbers[T]) decode(a types.Attribute) (value T, ok bool) {
	if a, ok := a.(numbersAttr[T]); ok {
		return n.unpack(a.Params()), true
	}
	return value, false
}

func (n *numbers[T]) kind() *dialect.AttrKind[T] {
	return &dialect.AttrKind[T]{Summary: "a #" + n.def.Name, Decode: n.decode, Encode: n.encode}
}

var (
	dotNumbers     = namedNumbers("dot", "The dimensions of a product", (*DotDimensions).fields, false)
	gatherNumbers  = namedNumbers("gather", "The dimensions of a gather", (*GatherDimensions).fields, false)
	scatterNumbers = namedNumbers("scatter", "The dimensions of a scatter", (*ScatterDimensions).fields, false)
	aliasNumbers   = namedNumbers("output_operand_alias", "A result that shares an operand's memory", (*OutputAlias).fields, true)
	convNumbers    = newNumbers("conv", "The dimensions of a convolution", (*ConvDimensions).fields, parseConvAttr, printConvAttr)
)
