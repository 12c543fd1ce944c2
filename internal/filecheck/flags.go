package filecheck

import (
	"flag"
	"fmt"
	"io"
	"strings"
)

// ParseArgs reads FileCheck's command line. The input file is "" for standard input.
func ParseArgs(args []string) (checkFile, inputFile string, o Options, err error) {
	set := flag.NewFlagSet("FileCheck", flag.ContinueOnError)
	set.SetOutput(io.Discard)
	for name, list := range map[string]*[]string{
		"check-prefix": &o.Prefixes, "check-prefixes": &o.Prefixes, "comment-prefixes": &o.CommentPrefixes,
	} {
		set.Func(name, "", func(text string) error { *list = append(*list, strings.Split(text, ",")...); return nil })
	}
	set.Func("implicit-check-not", "", func(text string) error { o.ImplicitNot = append(o.ImplicitNot, text); return nil })
	for name, on := range map[string]*bool{
		"strict-whitespace": &o.StrictWhitespace, "match-full-lines": &o.FullLines, "ignore-case": &o.IgnoreCase,
		"enable-var-scope": &o.VarScope, "allow-empty": &o.AllowEmpty, "allow-unused-prefixes": &o.AllowUnusedPrefixes,
	} {
		set.BoolVar(on, name, false, "")
	}
	set.StringVar(&inputFile, "input-file", "", "")
	set.String("dump-input", "", "") // a failure always shows the input
	var rest, files []string
	for _, arg := range args {
		if define, ok := strings.CutPrefix(arg, "-D"); ok {
			o.Defines = append(o.Defines, define)
		} else {
			rest = append(rest, arg)
		}
	}
	for {
		if err := set.Parse(rest); err != nil {
			return "", "", o, err
		}
		if set.NArg() == 0 {
			break
		}
		files, rest = append(files, set.Arg(0)), set.Args()[1:]
	}
	if len(files) != 1 {
		return "", "", o, fmt.Errorf("expected one file of checks, found %d", len(files))
	}
	return files[0], inputFile, o, nil
}
