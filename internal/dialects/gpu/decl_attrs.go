package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

// A MappingID is the axis to which a loop is mapped: x, y, z, or LinearDim0+n for n up to 9.
type MappingID uint32

// The values of [MappingID].
const (
	MapX MappingID = iota
	MapY
	MapZ
	LinearDim0
)

// MaskAttr says which units take part in a mapped loop, as in #gpu.mask<15>.
type MaskAttr struct{ attrs.Interned[MaskParams] }

// MaskParams are the parameters of [MaskAttr].
type MaskParams struct{ Mask uint64 }

// LoopMapAttr maps one loop of an scf.parallel to the device.
type LoopMapAttr struct{ attrs.Interned[LoopMapParams] }

// LoopMapParams are the parameters of [LoopMapAttr].
type LoopMapParams struct {
	Processor  string `mlir:"syntax=processor"` // block_x to block_z, thread_x to thread_z, or sequential
	Map, Bound affine.Map
}

// ObjectAttr is code that was compiled for one target.
type ObjectAttr struct{ attrs.Interned[ObjectParams] }

// ObjectParams are the parameters of [ObjectAttr].
type ObjectParams struct {
	Target     types.Attribute
	Format     string // "offload", "assembly", "bin", or "" for a fat binary
	Object     string
	Properties types.Attribute `mlir:"optional"` // a dictionary, or nil
	Kernels    types.Attribute `mlir:"optional"` // a [KernelTableAttr], or nil
}

// KernelAttr describes a compiled kernel.
type KernelAttr struct{ attrs.Interned[KernelParams] }

// KernelParams are the parameters of [KernelAttr].
type KernelParams struct {
	Name         string
	FunctionType types.Type
	ArgAttrs     types.Attribute `mlir:"optional,name=arg_attrs"` // an array of dictionaries, or nil
	Metadata     types.Attribute `mlir:"optional"`                // a dictionary, or nil
}

// KernelTableAttr lists the kernels of an object, in the order of their names.
type KernelTableAttr struct {
	attrs.Interned[KernelTableParams]
}

// KernelTableParams are the parameters of [KernelTableAttr].
type KernelTableParams struct{ Kernels types.List[KernelAttr] }

// SelectObjectAttr picks the object of a gpu.binary that is to be embedded.
type SelectObjectAttr struct {
	attrs.Interned[SelectObjectParams]
}

// SelectObjectParams are the parameters of [SelectObjectAttr].
type SelectObjectParams struct {
	Target types.Attribute `mlir:"optional"` // a target, a position, or nil for the first
}

var (
	blockMapping, warpgroupMapping, warpMapping = mapping("block"), mapping("warpgroup"), mapping("warp")
	threadMapping, laneMapping                  = mapping("thread"), mapping("lane")

	memorySpace = dialect.EnumDef[AddressSpace]{
		Name: "gpu.memory_space", Summary: "Maps a buffer to a kind of device memory", Cases: addressSpace.Cases,
	}
	maskDef = dialect.AttrDef[MaskAttr, MaskParams]{
		Name: "gpu.mask", Summary: "The units that take part in a mapped loop",
	}
	loopMapDef = dialect.AttrDef[LoopMapAttr, LoopMapParams]{
		Name: "gpu.loop_dim_map", Summary: "Maps one loop of an scf.parallel to the device",
		Format: "`<` struct(params) `>`", Verify: checkLoopMap,
		Uses: []dialect.Def{dialect.ParamSyntax("processor", (*parser.Parser).Keyword, (*types.Printer).Text)},
	}
	objectDef = dialect.AttrDef[ObjectAttr, ObjectParams]{
		Name: "gpu.object", Summary: "Code that was compiled for one target",
		Verify: checkObject, Parse: parseObject, Print: printObject,
	}
	kernelDef = dialect.AttrDef[KernelAttr, KernelParams]{
		Name: "gpu.kernel_metadata", Summary: "Describes a compiled kernel", Verify: checkKernel,
		Format: "`<` $name `,` $function_type (`,` struct($arg_attrs, $metadata)^)? `>`",
	}
	kernelTableDef = dialect.AttrDef[KernelTableAttr, KernelTableParams]{
		Name: "gpu.kernel_table", Summary: "The kernels of an object",
		Verify: checkKernelTable, Parse: parseKernelTable, Print: printKernelTable,
	}
	selectObjectDef = dialect.AttrDef[SelectObjectAttr, SelectObjectParams]{
		Name: "gpu.select_object", Summary: "Picks the object of a binary that is to be embedded",
		Format: "(`<` $target^ `>`)?", Verify: checkSelectObject,
	}
)

func mapping(unit string) *dialect.EnumDef[MappingID] {
	cases := map[MappingID]string{MapX: "x", MapY: "y", MapZ: "z"}
	for n := range 10 {
		cases[LinearDim0+MappingID(n)] = fmt.Sprint("linear_dim_", n)
	}
	return &dialect.EnumDef[MappingID]{Name: "gpu." + unit, Summary: "Maps a loop to " + unit + "s", Cases: cases}
}

func checkLoopMap(m LoopMapParams) error {
	known := []string{"block_x", "block_y", "block_z", "thread_x", "thread_y", "thread_z", "sequential"}
	if !slices.Contains(known, m.Processor) {
		return fmt.Errorf("expected one of the processors %v, found '%s'", known, m.Processor)
	}
	return nil
}

// isForeign stands in for the interfaces of targets and handlers, whose dialects are not bundled.
func isForeign(a types.Attribute) bool {
	_, known := a.(types.DialectNode)
	_, opaque := a.(attrs.OpaqueAttr)
	return known || opaque
}

func checkObject(o ObjectParams) error {
	_, isDict := o.Properties.(attrs.DictionaryAttr)
	_, isTable := o.Kernels.(KernelTableAttr)
	switch {
	case !isForeign(o.Target):
		return fmt.Errorf("expected a target, found %v", o.Target)
	case !slices.Contains([]string{"", "offload", "assembly", "bin"}, o.Format):
		return fmt.Errorf("expected the format offload, assembly, bin or fatbin, found '%s'", o.Format)
	case o.Properties != nil && !isDict:
		return fmt.Errorf("expected a dictionary of properties, found %v", o.Properties)
	case o.Kernels != nil && !isTable:
		return fmt.Errorf("expected a table of kernels, found %v", o.Kernels)
	}
	return nil
}

func parseObject(p *parser.Parser) (o ObjectParams) {
	p.Expect("<")
	o.Target = p.Attribute()
	p.Expect(",")
	if p.Accept("properties") {
		p.Expect("=")
		o.Properties = p.Attribute()
		p.Expect(",")
	}
	if p.Accept("kernels") {
		if p.Expect("="); p.Peek("<") {
			pos := p.Pos()
			table, err := kernelTableDef.New(parseKernelTable(p))
			p.Check(pos, err)
			o.Kernels = table
		} else {
			o.Kernels = p.Attribute()
		}
		p.Expect(",")
	}
	if !p.PeekString() {
		if o.Format = p.Keyword(); o.Format == "fatbin" {
			o.Format = ""
		}
		p.Expect("=")
	}
	o.Object = p.Quoted()
	p.Expect(">")
	return o
}

func printObject(p *types.Printer, o ObjectParams) {
	p.Text("<")
	p.Attribute(o.Target)
	if o.Properties != nil {
		p.Text(", properties = ")
		p.Attribute(o.Properties)
	}
	if table, ok := o.Kernels.(KernelTableAttr); ok {
		p.Text(", kernels = ")
		printKernelTable(p, table.Params())
	}
	if p.Text(", "); o.Format != "" {
		p.Text(o.Format + " = ")
	}
	p.Quoted(o.Object)
	p.Text(">")
}

func checkKernel(k KernelParams) error {
	_, isList := dictionaries.Decode(k.ArgAttrs)
	_, isDict := k.Metadata.(attrs.DictionaryAttr)
	switch {
	case k.Name == "":
		return errors.New("a kernel needs a name")
	case k.ArgAttrs != nil && !isList:
		return fmt.Errorf("expected an array of dictionaries for 'arg_attrs', found %v", k.ArgAttrs)
	case k.Metadata != nil && !isDict:
		return fmt.Errorf("expected a dictionary for 'metadata', found %v", k.Metadata)
	}
	return nil
}

func checkKernelTable(t KernelTableParams) error {
	for i := 1; i < t.Kernels.Len(); i++ {
		if name := t.Kernels.At(i).Params().Name; name <= t.Kernels.At(i-1).Params().Name {
			return fmt.Errorf("the kernel %q is repeated or out of order", name)
		}
	}
	return nil
}

func parseKernelTable(p *parser.Parser) KernelTableParams {
	var list []KernelAttr
	if p.Expect("<"); p.Peek("[") {
		p.List("[]", func() { list = append(list, parser.AttributeAs[KernelAttr](p, "a #gpu.kernel_metadata")) })
	}
	p.Expect(">")
	slices.SortFunc(list, func(a, b KernelAttr) int { return cmp.Compare(a.Params().Name, b.Params().Name) })
	return KernelTableParams{types.ListOf(list...)}
}

func printKernelTable(p *types.Printer, t KernelTableParams) {
	if t.Kernels.Len() == 0 {
		p.Text("<>")
		return
	}
	p.Text("<[")
	for i := range t.Kernels.Len() {
		p.Comma(i)
		p.Attribute(t.Kernels.At(i))
	}
	p.Text("]>")
}

func checkSelectObject(s SelectObjectParams) error {
	if n, ok := s.Target.(attrs.IntegerAttr); ok && n.Int64() >= 0 || s.Target == nil || isForeign(s.Target) {
		return nil
	}
	return fmt.Errorf("expected a target or the position of an object, found %v", s.Target)
}

// String returns the value as MLIR text spells it.
func (id MappingID) String() string { return threadMapping.Text(id) }
