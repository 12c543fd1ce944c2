package describe

import _ "embed" // for Source

// Source is the rest of this package. Another module cannot import it, so the
// generator compiles a copy beside the declarations.
//
//go:embed describe.go
var Source []byte
