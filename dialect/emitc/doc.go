// Package emitc is the emitc dialect, whose ops and types stand for the
// statements, expressions and types of C and C++.
//
// A place that can be assigned to has an [LValueType]: [Variable] makes one, [Load]
// reads it and [Assign] writes it. What the dialect has no word for is given as
// text, with [Opaque], [OpaqueValue], [CallOpaque] and [Verbatim].
package emitc
