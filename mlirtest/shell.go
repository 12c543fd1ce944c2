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
	args           []string
	input          string   // a file, after "<"
	stdout, stderr string   // a file, or one of the two below
	created        []string // every file after ">" or "2>"
	piped          bool     // it reads what the one before wrote
}

// Where a stream goes if not to a file. No path is like these.
const toPipe, toLog = "\x00pipe", "\x00log"

var (
	shellToken = regexp.MustCompile(`(2>&1|2>|&&|[|<>])|(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s|<>&;'"\\])+|(\S)`)
	quoting    = regexp.MustCompile(`'[^']*'|"(?:\\.|[^"\\])*"|\\.`)
	unescape   = strings.NewReplacer(`\"`, `"`, `\\`, `\`, `\$`, `$`)
	verifies   = regexp.MustCompile(`^--?verify-(diagnostics|roundtrip)($|=[^fF0])`)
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
	commands, redirect := []command{{stdout: toPipe, stderr: toLog}}, ""
	for _, m := range shellToken.FindAllStringSubmatch(line, -1) {
		last, operator := &commands[len(commands)-1], m[1]
		word := sh.expand.Replace(quoting.ReplaceAllStringFunc(m[0], unquote))
		switch {
		case m[2] != "" || redirect != "" && operator != "":
			return nil, fmt.Errorf("unexpected %s", m[0])
		case redirect == "<":
			last.input = word
		case redirect == ">":
			last.stdout, last.created = word, append(last.created, word)
		case redirect == "2>":
			last.stderr, last.created = word, append(last.created, word)
		case operator == "|" || operator == "&&":
			commands = append(commands, command{stdout: toPipe, stderr: toLog, piped: operator == "|"})
		case operator == "2>&1":
			last.stderr = last.stdout
		case operator != "":
			redirect = operator
			continue
		default:
			last.args = append(last.args, word)
		}
		redirect = ""
	}
	if redirect != "" {
		return nil, fmt.Errorf("expected a file after %s", redirect)
	}
	return commands, nil
}

// run tells the failure of a command, which XFAIL may expect, from a line that cannot be run.
func (sh *shell) run(ctx context.Context, line string) (failure, err error) {
	commands, err := sh.parse(line)
	var text string
	for _, c := range commands {
		if !c.piped {
			text = ""
		}
		if text, failure, err = sh.stage(ctx, c, text); failure != nil || err != nil {
			break
		}
	}
	return failure, err
}

// stage runs one command, and returns what it wrote to the pipe.
func (sh *shell) stage(ctx context.Context, c command, stdin string) (piped string, failure, err error) {
	args, mustFail := c.args, len(c.args) > 0 && c.args[0] == "not"
	if mustFail {
		args = args[1:]
	}
	if len(args) == 0 {
		return "", nil, errors.New("expected a command")
	}
	if stdin, err = readOr(c.input, stdin); err != nil {
		return "", nil, err
	}
	streams := map[string]*strings.Builder{toPipe: {}, toLog: {}}
	for _, path := range c.created {
		streams[path] = new(strings.Builder)
	}
	if failure, err = sh.call(ctx, args, stdin, streams[c.stdout], streams[c.stderr]); err != nil {
		return "", nil, fmt.Errorf("cannot run %s: %w", args[0], err)
	}
	if mustFail && failure == nil {
		failure = fmt.Errorf("expected %s to fail", args[0])
	} else if mustFail {
		failure = nil
	}
	sh.checked = sh.checked || mustFail || c.piped || args[0] == "FileCheck" || args[0] == "diff" ||
		slices.ContainsFunc(args, verifies.MatchString)
	for _, path := range c.created {
		if path != "/dev/null" {
			err = errors.Join(err, os.WriteFile(path, []byte(streams[path].String()), 0o666))
		}
	}
	return streams[toPipe].String(), failure, err
}

func (sh *shell) call(
	ctx context.Context, args []string, stdin string, stdout, stderr *strings.Builder,
) (failure, err error) {
	switch args[0] {
	case "FileCheck":
		return fileCheck(args[1:], stdin)
	case "diff":
		return diff(args[1:], stdin)
	}
	i := slices.IndexFunc(sh.tools, func(tool opt.Tool) bool { return tool.Name == args[0] || args[0] == "mlir-opt" })
	if i < 0 && (args[0] == "mlir-runner" || args[0] == "mlir-cpu-runner") {
		return sh.callRunner(ctx, args[1:], stdin, stdout, stderr)
	}
	if i < 0 {
		return nil, fmt.Errorf("there is no tool named '%s'", args[0])
	}
	flags := append([]string{"--check-patterns"}, args[1:]...)
	if sh.tools[i].Run(ctx, flags, strings.NewReader(stdin), stdout, stderr) != 0 {
		failure = fmt.Errorf("%s failed:\n%s", args[0], stderr)
	}
	return failure, nil
}

// readOr returns the file at path, or stdin for "" and "-".
func readOr(path, stdin string) (string, error) {
	switch path {
	case "", "-":
		return stdin, nil
	case "/dev/null":
		return "", nil
	}
	data, err := os.ReadFile(path)
	return string(data), err
}

// fileCheck and diff tell a mismatch, which "not" may expect, from a wrong command.
func fileCheck(args []string, stdin string) (mismatch, err error) {
	checkFile, inputFile, options, err := filecheck.ParseArgs(args)
	if err != nil {
		return nil, err
	}
	checks, checksErr := readOr(checkFile, "")
	text, err := readOr(inputFile, stdin)
	return filecheck.Check(checkFile, 1, clean([]byte(checks)), clean([]byte(text)),
		options), errors.Join(checksErr, err)
}

func diff(args []string, stdin string) (mismatch, err error) {
	if len(args) != 2 {
		return nil, errors.New("expected two files and no flags")
	}
	a, errA := readOr(args[0], stdin)
	b, errB := readOr(args[1], stdin)
	if a, b = clean([]byte(a)), clean([]byte(b)); a != b {
		mismatch = fmt.Errorf("%s and %s differ:\n%s", args[0], args[1], cmp.Diff(a, b))
	}
	return mismatch, errors.Join(errA, errB)
}
