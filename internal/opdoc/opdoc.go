// Package opdoc reads ops.doc.txt, the file of examples and notes from which
// gomlir-gen documents a dialect's ops. That command describes the format.
package opdoc

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode/utf8"
)

// FileName is the file's name in a dialect's directory.
const FileName = "ops.doc.txt"

// An Entry is what the file says of one op.
type Entry struct {
	Op      string
	Pos     string   // file:line
	Given   string   // the values that the example uses, as in "%a: i32, %b: f32"
	Example []string // lines, less the indentation of the first
	Notes   []string // paragraphs
}

// Read returns the entries of the file in dir, or none if there is no such file.
func Read(dir string) ([]Entry, error) {
	path := filepath.Join(dir, FileName)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return parse(path, string(data))
}

var heading = regexp.MustCompile(`^==\s*([^\s()]+)\s*(?:\((.*)\))?$`)

func parse(path, text string) ([]Entry, error) {
	var entries []Entry
	var indent string
	seen, inParagraph := map[string]string{}, false
	for i, line := range strings.Split(strings.TrimPrefix(text, "\ufeff"), "\n") {
		pos := fmt.Sprintf("%s:%d", path, i+1)
		if !utf8.ValidString(line) || strings.ContainsAny(line, "\x00\ufeff") {
			return nil, fmt.Errorf("%s: expected UTF-8 text that a Go comment can hold", pos)
		}
		line = strings.TrimRight(line, " \t\r")
		content, continues := strings.TrimLeft(line, " \t"), inParagraph
		inParagraph = false
		if strings.HasPrefix(line, "==") {
			match := heading.FindStringSubmatch(line)
			if match == nil {
				return nil, fmt.Errorf("%s: expected a heading such as '== toy.add (%%a: i32, %%b: i32)'", pos)
			}
			if first, ok := seen[match[1]]; ok {
				return nil, fmt.Errorf("%s: '%s' already has an entry, at %s", pos, match[1], first)
			}
			seen[match[1]] = pos
			entries = append(entries, Entry{Op: match[1], Pos: pos, Given: match[2]})
			continue
		}
		if line == "" || len(entries) == 0 {
			continue
		}
		switch e := &entries[len(entries)-1]; {
		case content != line:
			if len(e.Example) == 0 {
				indent = strings.TrimSuffix(line, content)
			}
			e.Example = append(e.Example, strings.TrimPrefix(line, indent))
		case continues:
			e.Notes[len(e.Notes)-1] += " " + line
			inParagraph = true
		default:
			e.Notes, inParagraph = append(e.Notes, line), true
		}
	}
	return entries, nil
}
