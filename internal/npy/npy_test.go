package npy_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/internal/npy"
)

func file(code, fortran, shape, data string) []byte {
	header := fmt.Sprintf("{'descr': %s, 'fortran_order': %s, 'shape': (%s), }\n", code, fortran, shape)
	return append([]byte{0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, byte(len(header)), 0}, header+data...)
}

func TestArraysReadAndWriteBack(t *testing.T) {
	for want, data := range map[string][]byte{
		"dense<[[1, 3, 5], [2, 4, 6]]> : tensor<2x3xui8>": file("'|u1'", "True", "2, 3",
			"\x01\x02\x03\x04\x05\x06"),
		"dense<[258, -2]> : tensor<2xi16>":    file("'>i2'", "False", "2,", "\x01\x02\xff\xfe"),
		"dense<[true, false]> : tensor<2xi1>": file("'|b1'", "False", "2,", "\x02\x00"),
		"dense<1.000000e+00> : tensor<2xf16>": file("'<f2'", "False", "2,", "\x00\x3c\x00\x3c"),
		"dense<(1.000000e+00,-2.000000e+00)> : tensor<complex<f32>>": file("'>c8'", "False", "",
			"\x3f\x80\x00\x00\xc0\x00\x00\x00"),
		"dense<> : tensor<0x3xf64>": file("'<f8'", "True", "0, 3", ""),
	} {
		a, err := npy.Parse(data)
		require.NoError(t, err, want)
		assert.Equal(t, want, a.String())
		var saved bytes.Buffer
		require.NoError(t, npy.Write(&saved, a))
		again, err := npy.Parse(saved.Bytes())
		require.NoError(t, err, want)
		assert.Equal(t, want, again.String())
		for n := range data {
			_, err := npy.Parse(data[:n])
			assert.Error(t, err, "cut at %d", n)
		}
	}
}

func TestBadFilesAreExplained(t *testing.T) {
	for want, data := range map[string][]byte{
		"not a .npy file":    []byte("PK\x03\x04 a zip file"),
		"found \"|O\"":       file("'|O'", "False", "1,", "x"),
		"a plain 'descr'":    file("[('a', '<i4')]", "False", "1,", "xxxx"),
		"found \"-1\"":       file("'<i4'", "False", "-1,", ""),
		"expected 8 bytes":   file("'<i4'", "False", "2,", "xxxx"),
		"e+19 bytes for i32": file("'<i4'", "False", "4294967296, 4294967296", ""),
	} {
		_, err := npy.Parse(data)
		assert.ErrorContains(t, err, want)
	}
}
