package mlirtest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"

	"github.com/go-mlir/mlir/internal/filecheck"
	"github.com/go-mlir/mlir/opt"
)

// A shell runs the RUN lines of one file.
type shell struct {
	tools   []opt.Tool
	expand  *strings.Replacer
	checked bool // some command has tested something
}

// A command is one stage of a pipe.
type command struct {
	args      []string
	redirects map[string]string // from "<", ">", "2>" or "2>&1" to a file
	piped     bool              // it reads what the one before wrote
}

var (
	shellToken = regexp.MustCompile(`(2>&1|2>|&&|[|<>])|(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s|<>&'"\\])+|(\S)`)
	quoting    = regexp.MustCompile(`'[^']*'|"(?:\\.|[^"\\])*"|\\.`)
	unescape   = strings.NewReplacer(`\"`, `"`, `\\`, `\`, `\$`, `$`)
	verifies   = regexp.MustCompile(`^--?verify-(diagnostics|roundtrip)`)
)

func unquote(text string) string {
	switch text[0] {
	case '\\':
		return text[1:]
	case '"':
		text = unescape.Replace(text)
	}
	return text[1 : len(text)-1]
}

func (sh *shell) parse(line string) ([]command, error) {
	commands, redirect := []command{{redirects: map[string]string{}}}, ""
	for _, m := range shellToken.FindAllStringSubmatch(line, -1) {
		last, operator := &commands[len(commands)-1], m[1]
		word := sh.expand.Replace(quoting.ReplaceAllStringFunc(m[0], unquote))
		switch {
		case m[2] != "" || redirect != "" && operator != "":
			return nil, fmt.Errorf("unexpected %s", m[0])
		case redirect != "":
			last.redirects[redirect], redirect = word, ""
		case operator == "|" || operator == "&&":
			commands = append(commands, command{redirects: map[string]string{}, piped: operator == "|"})
		case operator == "2>&1":
			last.redirects[operator] = ""
		case operator != "":
			redirect = operator
		default:
			last.args = append(last.args, word)
		}
	}
	if redirect != "" {
		return nil, fmt.Errorf("expected a file after %s", redirect)
	}
	return commands, nil
}

func (sh *shell) run(ctx context.Context, line string) error {
	commands, err := sh.parse(line)
	if err != nil {
		return err
	}
	var text string
	for _, c := range commands {
		if !c.piped {
			text = ""
		}
		if text, err = sh.stage(ctx, c, text); err != nil {
			return err
		}
	}
	return nil
}

// stage runs one command, and returns its output.
func (sh *shell) stage(ctx context.Context, c command, stdin string) (string, error) {
	args, mustFail := c.args, len(c.args) > 0 && c.args[0] == "not"
	if mustFail {
		args = args[1:]
	}
	if len(args) == 0 {
		return "", errors.New("expected a command")
	}
	stdin, err := readOr(c.redirects["<"], stdin)
	if err != nil {
		return "", err
	}
	stdout, stderr := new(strings.Builder), new(strings.Builder)
	if _, ok := c.redirects["2>&1"]; ok {
		stderr = stdout
	}
	var failure error
	switch args[0] {
	case "FileCheck":
		failure, err = fileCheck(args[1:], stdin)
	case "diff":
		failure, err = diff(args[1:], stdin)
	default:
		i := slices.IndexFunc(sh.tools, func(tool opt.Tool) bool { return tool.Name == args[0] || args[0] == "mlir-opt" })
		if i < 0 {
			return "", fmt.Errorf("there is no tool named '%s'", args[0])
		}
		if sh.tools[i].Run(ctx, append([]string{"--check-patterns"}, args[1:]...), strings.NewReader(stdin), stdout, stderr) != 0 {
			failure = fmt.Errorf("%s failed:\n%s", args[0], stderr)
		}
	}
	switch {
	case err != nil:
		return "", fmt.Errorf("%s: %w", args[0], err)
	case mustFail && failure == nil:
		return "", fmt.Errorf("expected %s to fail", args[0])
	case !mustFail && failure != nil:
		return "", failure
	}
	sh.checked = sh.checked || mustFail || c.piped || args[0] == "FileCheck" || args[0] == "diff" || slices.ContainsFunc(args, verifies.MatchString)
	for redirect, stream := range map[string]*strings.Builder{">": stdout, "2>": stderr} {
		if path := c.redirects[redirect]; path != "" && path != "/dev/null" {
			err = errors.Join(err, os.WriteFile(path, []byte(stream.String()), 0o666))
		}
	}
	if c.redirects[">"] != "" {
		return "", err
	}
	return stdout.String(), err
}

// readOr returns the file at path, or stdin for "" and "-".
func readOr(path, stdin string) (string, error) {
	if path == "" || path == "-" {
		return stdin, nil
	}
	data, err := os.ReadFile(path)
	return clean(data), err
}

// fileCheck and diff tell a mismatch, which "not" may expect, from a wrong command.
func fileCheck(args []string, stdin string) (mismatch, err error) {
	checkFile, inputFile, options, err := filecheck.ParseArgs(args)
	if err != nil {
		return nil, err
	}
	checks, checksErr := readOr(checkFile, "")
	text, err := readOr(inputFile, stdin)
	return filecheck.Check(checkFile, 1, checks, text, options), errors.Join(checksErr, err)
}

func diff(args []string, stdin string) (mismatch, err error) {
	if len(args) != 2 {
		return nil, errors.New("expected two files and no flags")
	}
	a, errA := readOr(args[0], stdin)
	b, errB := readOr(args[1], stdin)
	if a != b {
		mismatch = fmt.Errorf("%s and %s differ:\n%s", args[0], args[1], cmp.Diff(a, b))
	}
	return mismatch, errors.Join(errA, errB)
}
