package linalg

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/go-mlir/mlir/affine"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/types"
)

// A recipe is a kind of body.
type recipe uint8

const (
	applying  recipe = iota // fn(inputs)
	copying                 // the input, converted
	filling                 // the input as it is
	product                 // out + a*b
	quantized               // out + (a-zeroA)*(b-zeroB)
	pooling                 // fn(out, a)
	random
)

// A namedOp is a structured op whose name gives its maps and its body.
type namedOp struct {
	name string
	// loops has a letter for each loop, and operands the letters that index each
	// operand. The capitals D, H and W stand for a window: d, h or w times the
	// stride, plus z, y or x times the dilation. Without loops, there is one for
	// each dimension of the output.
	loops, operands string
	recipe          recipe
	fn              Function
	strided         bool // it has strides and dilations
	remappable      bool // it has indexing_maps, of which operands is the default
}

func each(name string, fn Function) namedOp { return namedOp{name: name, fn: fn} }

func sum(name, loops, operands string) namedOp {
	n := namedOp{name: name, loops: loops, operands: operands, recipe: product}
	if strings.Contains(operands, ",,,") {
		n.recipe = quantized
	}
	return n
}

func matmul(name, loops, operands string) namedOp {
	return namedOp{name: name, loops: loops, operands: operands, recipe: product, remappable: true}
}

func conv(name, loops, operands string) namedOp {
	n := sum(name, loops, operands)
	n.strided = true
	return n
}

func pool(name string, fn Function) namedOp {
	layout, _, _ := strings.Cut(name, "_")
	image, window := strings.NewReplacer("d", "D", "h", "H", "w", "W").Replace(layout), "zyx"[5-len(layout):]
	return namedOp{name: "pooling_" + name, loops: layout + window, operands: image + "," + window + "," + layout, recipe: pooling, fn: fn, strided: true}
}

var namedOps = []namedOp{
	{name: "copy", recipe: copying}, {name: "fill", recipe: filling},
	{name: "fill_rng_2d", loops: "mn", operands: ",,,mn", recipe: random},

	each("exp", FuncExp), each("log", FuncLog), each("abs", FuncAbs), each("ceil", FuncCeil), each("floor", FuncFloor),
	each("negf", FuncNegF), each("reciprocal", FuncReciprocal), each("round", FuncRound), each("sqrt", FuncSqrt),
	each("rsqrt", FuncRsqrt), each("square", FuncSquare), each("tanh", FuncTanh), each("erf", FuncErf),
	each("add", FuncAdd), each("sub", FuncSub), each("mul", FuncMul), each("div", FuncDiv), each("div_unsigned", FuncDivUnsigned),
	each("max", FuncMaxSigned), each("min", FuncMinSigned), each("powf", FuncPowF), each("select", FuncSelect),

	matmul("matmul", "mnk", "mk,kn,mn"),
	matmul("batch_matmul", "bmnk", "bmk,bkn,bmn"),
	matmul("batch_reduce_matmul", "bmnk", "bmk,bkn,mn"),
	sum("quantized_matmul", "mnk", "mk,kn,,,mn"),
	sum("quantized_batch_matmul", "bmnk", "bmk,bkn,,,bmn"),
	sum("mmt4d", "mnkijl", "mkil,nkjl,mnij"),
	sum("batch_mmt4d", "bmnkijl", "bmkil,bnkjl,bmnij"),
	sum("matvec", "mk", "mk,k,m"),
	sum("vecmat", "nk", "k,kn,n"),
	sum("batch_matvec", "bmk", "bmk,bk,bm"),
	sum("batch_vecmat", "bnk", "bk,bkn,bn"),
	sum("dot", "k", "k,k,"),

	sum("conv_1d", "wx", "W,x,w"),
	sum("conv_2d", "hwyx", "HW,yx,hw"),
	sum("conv_3d", "dhwzyx", "DHW,zyx,dhw"),
	conv("conv_1d_nwc_wcf", "nwfxc", "nWc,xcf,nwf"),
	conv("conv_1d_ncw_fcw", "nfwcx", "ncW,fcx,nfw"),
	conv("conv_2d_nhwc_hwcf", "nhwfyxc", "nHWc,yxcf,nhwf"),
	conv("conv_2d_nhwc_hwcf_q", "nhwfyxc", "nHWc,yxcf,,,nhwf"),
	conv("conv_2d_nhwc_fhwc", "nhwfyxc", "nHWc,fyxc,nhwf"),
	conv("conv_2d_nhwc_fhwc_q", "nhwfyxc", "nHWc,fyxc,,,nhwf"),
	conv("conv_2d_nchw_fchw", "nfhwcyx", "ncHW,fcyx,nfhw"),
	conv("conv_2d_nchw_fchw_q", "nfhwcyx", "ncHW,fcyx,,,nfhw"),
	conv("conv_2d_ngchw_fgchw", "ngfhwcyx", "ngcHW,fgcyx,ngfhw"),
	conv("conv_2d_ngchw_gfchw", "ngfhwcyx", "ngcHW,gfcyx,ngfhw"),
	conv("conv_2d_ngchw_gfchw_q", "ngfhwcyx", "ngcHW,gfcyx,,,ngfhw"),
	conv("conv_2d_nhwgc_gfhwc", "nhwgfyxc", "nHWgc,gfyxc,nhwgf"),
	conv("conv_2d_nhwgc_gfhwc_q", "nhwgfyxc", "nHWgc,gfyxc,,,nhwgf"),
	conv("conv_3d_ndhwc_dhwcf", "ndhwfzyxc", "nDHWc,zyxcf,ndhwf"),
	conv("conv_3d_ndhwc_dhwcf_q", "ndhwfzyxc", "nDHWc,zyxcf,,,ndhwf"),
	conv("conv_3d_ncdhw_fcdhw", "nfdhwczyx", "ncDHW,fczyx,nfdhw"),
	conv("depthwise_conv_1d_nwc_wc", "nwcx", "nWc,xc,nwc"),
	conv("depthwise_conv_1d_ncw_cw", "nwcx", "ncW,cx,ncw"),
	conv("depthwise_conv_1d_nwc_wcm", "nwcmx", "nWc,xcm,nwcm"),
	conv("depthwise_conv_2d_nhwc_hwc", "nhwcyx", "nHWc,yxc,nhwc"),
	conv("depthwise_conv_2d_nhwc_hwc_q", "nhwcyx", "nHWc,yxc,,,nhwc"),
	conv("depthwise_conv_2d_nchw_chw", "nhwcyx", "ncHW,cyx,nchw"),
	conv("depthwise_conv_2d_nhwc_hwcm", "nhwcmyx", "nHWc,yxcm,nhwcm"),
	conv("depthwise_conv_2d_nhwc_hwcm_q", "nhwcmyx", "nHWc,yxcm,,,nhwcm"),
	conv("depthwise_conv_3d_ndhwc_dhwc", "ndhwzyxc", "nDHWc,zyxc,ndhwc"),
	conv("depthwise_conv_3d_ncdhw_cdhw", "ndhwzyxc", "ncDHW,czyx,ncdhw"),
	conv("depthwise_conv_3d_ndhwc_dhwcm", "ndhwmzyxc", "nDHWc,zyxcm,ndhwcm"),

	pool("nwc_sum", FuncAdd), pool("nwc_max", FuncMaxSigned), pool("nwc_min", FuncMinSigned),
	pool("nwc_max_unsigned", FuncMaxUnsigned), pool("nwc_min_unsigned", FuncMinUnsigned),
	pool("ncw_sum", FuncAdd), pool("ncw_max", FuncMaxSigned),
	pool("nhwc_sum", FuncAdd), pool("nhwc_max", FuncMaxSigned), pool("nhwc_min", FuncMinSigned),
	pool("nhwc_max_unsigned", FuncMaxUnsigned), pool("nhwc_min_unsigned", FuncMinUnsigned),
	pool("nchw_sum", FuncAdd), pool("nchw_max", FuncMaxSigned),
	pool("ndhwc_sum", FuncAdd), pool("ndhwc_max", FuncMaxSigned), pool("ndhwc_min", FuncMinSigned),
}

// windows returns the capitals of the op's windows.
func (n *namedOp) windows() string {
	if first := strings.IndexAny(n.operands, "DHW"); first >= 0 {
		return "DHW"[strings.IndexByte("DHW", n.operands[first]):]
	}
	return ""
}

// maps returns the map of each operand. Nil stands for all ones.
func (n *namedOp) maps(strides, dilations []int64) []affine.Map {
	if strides != nil {
		return n.makeMaps(strides, dilations)
	}
	list, ok := unstridedMaps.Load(n)
	if !ok {
		list, _ = unstridedMaps.LoadOrStore(n, n.makeMaps(nil, nil))
	}
	return slices.Clone(list.([]affine.Map))
}

var unstridedMaps sync.Map // by *namedOp

func (n *namedOp) makeMaps(strides, dilations []int64) (list []affine.Map) {
	loop := func(letter byte) affine.Expr { return affine.Dim(strings.IndexByte(n.loops, letter)) }
	for letters := range strings.SplitSeq(n.operands, ",") {
		exprs, window := make([]affine.Expr, len(letters)), 0
		for i := range letters {
			switch w := strings.IndexByte("DHW", letters[i]); {
			case w < 0:
				exprs[i] = loop(letters[i])
			case strides == nil:
				exprs[i] = loop("dhw"[w]).Add(loop("zyx"[w]))
			default:
				exprs[i] = loop("dhw"[w]).Mul(affine.Constant(strides[window])).Add(loop("zyx"[w]).Mul(affine.Constant(dilations[window])))
				window++
			}
		}
		list = append(list, affine.MapOf(len(n.loops), 0, exprs...))
	}
	return list
}

func (n *namedOp) summary() string {
	switch n.recipe {
	case applying:
		return "Applies " + functionNames[n.fn] + " to each element"
	case copying:
		return "Copies each element, converted to the output's type"
	case filling:
		return "Sets each element to one value"
	case random:
		return "Fills a matrix with pseudo-random numbers in a range"
	case pooling:
		return "Combines each window of an image with " + functionNames[n.fn]
	}
	text := "Sums products"
	if n.windows() != "" {
		text = "Convolves an image with a filter"
	}
	if n.recipe == quantized {
		text += ", less their zero points"
	}
	letters := strings.Split(n.operands, ",")
	return text + ": out[" + letters[len(letters)-1] + "] += a[" + letters[0] + "] * b[" + letters[1] + "]"
}

// goName is as the generator would have it, but with 2D for 2d.
func (n *namedOp) goName() string {
	var name strings.Builder
	for word := range strings.SplitSeq(n.name, "_") {
		switch word {
		case "1d", "2d", "3d", "rng":
			name.WriteString(strings.ToUpper(word))
		case "negf", "powf", "mmt4d":
			name.WriteString(strings.ToUpper(word[:1]) + word[1:len(word)-1] + strings.ToUpper(word[len(word)-1:]))
		default:
			name.WriteString(strings.ToUpper(word[:1]) + word[1:])
		}
	}
	return name.String()
}

func namedDefs() (list []dialect.Def) {
	var windowAttrs [4]dialect.Attrs
	for rank := 1; rank <= 3; rank++ {
		kind := dialect.ElementsOf[int64](types.I64).Where(fmt.Sprint("of length ", rank), func(list []int64) bool { return len(list) == rank })
		ones := slices.Repeat([]int64{1}, rank)
		windowAttrs[rank] = dialect.Attrs{kind.OptionalDefault("strides", ones), kind.OptionalDefault("dilations", ones)}
	}
	for i := range namedOps {
		n := &namedOps[i]
		def := &dialect.OpDef{
			Name: "linalg." + n.name, GoName: n.goName(), Summary: n.summary(),
			Operands: insAndOuts, Results: tensors, Regions: anyBody, Traits: segmented,
		}
		switch {
		case n.strided:
			def.Attrs = windowAttrs[len(n.windows())]
		case n.remappable:
			def.Attrs = dialect.Attrs{mapList.OptionalDefault("indexing_maps", n.maps(nil, nil)), castAttr}
		case n.recipe == copying:
			def.Attrs = dialect.Attrs{castAttr}
		}
		list = append(list, def)
	}
	return list
}
