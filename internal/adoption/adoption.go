// Package adoption words what the readers say of a file that does not fit an adopted dialect.
package adoption

import (
	"context"

	"github.com/go-mlir/mlir/ir"
)

// Warn reports the first fault in err as the reason why a file was read without the adopted dialects.
func Warn(ctx context.Context, err error) {
	for d := range ir.Diagnostics(err) {
		d.Severity = ir.Warning
		d.Msg += "; so the file's adopted dialects stay unregistered, as they were when it was written"
		ir.Emit(ctx, d)
		return
	}
}

// Advise adds to the first fault in err how to open the file all the same.
func Advise(err error) {
	for d := range ir.Diagnostics(err) {
		d.Msg += "; to open the file as it is, pass --without-adopted-dialects or use Context.WithoutAdopted"
		return
	}
}
