package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/cmd/gomlir-gen/internal/describe"
	"github.com/go-mlir/mlir/internal/opdoc"
)

// opDocs are the entries of a dialect's ops.doc.txt, by op name.
type opDocs map[string]opdoc.Entry

func readOpDocs(dir string, d *describe.Dialect) (opDocs, error) {
	entries, err := opdoc.Read(dir)
	if err != nil {
		return nil, err
	}
	declared := map[string]bool{}
	for _, op := range d.Ops {
		declared[op.Name] = true
	}
	docs := opDocs{}
	for _, e := range entries {
		if !declared[e.Op] {
			return nil, fmt.Errorf("%s: the dialect declares no op '%s'", e.Pos, e.Op)
		}
		docs[e.Op] = e
	}
	return docs, nil
}

// notes returns the paragraphs about op's bodies: the written ones, or else
// what its declaration tells.
func (docs opDocs) notes(op *describe.Op) []string {
	if notes := docs[op.Name].Notes; len(notes) > 0 || len(op.Regions) == 0 {
		return notes
	}
	var facts []string
	if slices.Contains(op.Traits, "NoRegionArguments") {
		facts = append(facts, "takes no arguments")
	}
	if name := implicitTerminator(op); name != "" {
		facts = append(facts, "ends in "+name)
	} else if slices.Contains(op.Traits, "NoTerminator") {
		facts = append(facts, "may end without a terminator")
	}
	if len(facts) == 0 {
		return nil
	}
	return []string{"Each body " + strings.Join(facts, " and ") + "."}
}

func implicitTerminator(op *describe.Op) string {
	for _, trait := range op.Traits {
		if name, ok := strings.CutPrefix(trait, "ImplicitTerminator("); ok {
			return strings.TrimSuffix(name, ")")
		}
	}
	return ""
}

// comment returns the paragraphs of a builder's comment that follow the first.
func (docs opDocs) comment(op *describe.Op) string {
	var text strings.Builder
	example := docs[op.Name].Example
	if len(example) == 0 && op.Format != "" {
		example = []string{oneLine(op.Name) + " " + oneLine(op.Format)}
	}
	if len(example) > 0 {
		text.WriteString("//\n//\t" + strings.Join(example, "\n//\t") + "\n")
	}
	for _, note := range docs.notes(op) {
		text.WriteString("//\n" + wrapComment(note))
	}
	return text.String()
}

// wrapComment returns a paragraph as comment lines.
func wrapComment(text string) string {
	const width = 88
	var done strings.Builder
	line := "//"
	for word := range strings.FieldsSeq(oneLine(text)) {
		// A line that began with "+build" would be a build constraint.
		if line != "//" && len(line)+1+len(word) > width && word[0] != '+' {
			done.WriteString(line + "\n")
			line = "//"
		}
		line += " " + word
	}
	return done.String() + line + "\n"
}
