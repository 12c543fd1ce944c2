package opt

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/internal/advice"
	"github.com/go-mlir/mlir/internal/split"
	"github.com/go-mlir/mlir/internal/suggest"
	"github.com/go-mlir/mlir/internal/vhlo"
	"github.com/go-mlir/mlir/pass"
)

// flags is a parsed command line.
type flags struct {
	input, output                           string
	help, version, listPasses, showDialects bool
	allowUnregistered, noImplicitModule     bool
	withoutAdopted                          bool
	splitMarker, outputMarker               string
	verifyDiagnostics, onlyExpected         bool
	verifyEach, verifyRoundtrip             bool
	checkPatterns, tracePatterns            bool
	noThreads, timing                       bool
	pipeline                                pass.Pipeline
	hasPipelineFlag, hasPassFlag            bool
	print                                   asmprinter.Options
	dump                                    dumpFlags
	run                                     runFlags
	check                                   checkFlags
	emitBytecode                            bool
	emitLLVM, llvmLines                     bool
	artifactVersion                         string
	dialectFiles                            []string
	loadReport                              bool
	bytecodeVersion                         *int

	set      flag.FlagSet
	sections []section
}

// A section is a heading of the help text, with its flags.
type section struct {
	title string
	flags []string
}

// noValue is what a flag that may go without a value gets then.
const noValue = "true"

func (f *flags) declare(passes pass.Registry) {
	f.section("Input and output")
	f.text("o", &f.output, "write to `file`, which a failed run leaves as it was")
	f.bool("allow-unregistered-dialect", &f.allowUnregistered, "accept unknown dialects, in generic form")
	f.bool("without-adopted-dialects", &f.withoutAdopted,
		"take the ops of chlo, emitc, gpu, sdy and tosa as unregistered")
	f.value("load-dialect", "load the dialects in `file`, from llvm-tblgen --dump-json or IRDL; may repeat",
		func(path string) error {
			f.dialectFiles = append(f.dialectFiles, path)
			return nil
		})
	f.bool("load-report", &f.loadReport, "list what --load-dialect left out, on standard error")
	f.bool("no-implicit-module", &f.noImplicitModule, "expect one top-level op, and put no module around it")
	f.optional("split-input-file", "process each piece between '// -----' or `marker` by itself", func(marker string) error {
		if f.splitMarker = marker; marker == noValue || marker == "" {
			f.splitMarker = split.Marker
		}
		return nil
	})
	f.text("output-split-marker", &f.outputMarker, "print `marker` between the pieces")
	f.bool("emit-bytecode", &f.emitBytecode, "write bytecode in place of text")
	f.value("emit-bytecode-version", "write version `n` of bytecode, for older readers", f.setBytecodeVersion)
	f.value("emit-portable-artifact", "write a portable artifact of StableHLO `version`, such as 1.0.0",
		f.setArtifactVersion)
	f.bool("emit-llvm", &f.emitLLVM, "write the llvm dialect as LLVM IR, for clang")
	f.bool("emit-llvm-lines", &f.llvmLines, "with --emit-llvm, write the ops' locations as line tables")

	f.section("Passes")
	f.value("pass-pipeline", "run `text`, as in 'builtin.module(func.func(cse))'", func(text string) (err error) {
		f.hasPipelineFlag = true
		f.pipeline, err = passes.Parse(text)
		return err
	})
	f.bool("mlir-disable-threading", &f.noThreads, "verify and run passes on one thread")
	f.bool("mlir-timing", &f.timing, "report the time of each step on standard error")

	f.section("Checks")
	f.optional("verify-diagnostics", "match expected-error comments; `mode` is all or only-expected", f.setVerifyDiagnostics)
	f.bool("verify-each", &f.verifyEach, "verify after each pass (on, unless =false)")
	f.bool("verify-roundtrip", &f.verifyRoundtrip, "check that the input, once printed, reads back the same")
	f.bool("check-patterns", &f.checkPatterns, "name the pattern that breaks the IR or the rules (slow)")
	f.bool("trace-patterns", &f.tracePatterns, "log each pattern that is tried, on standard error")

	f.declareRunning()
	f.declareChecks()

	f.section("Printing")
	f.bool("keep-names", &f.print.KeepNames, "keep the input's value names, block labels and comments")
	f.bool("mlir-print-op-generic", &f.print.Generic, "print every op in generic form")
	f.bool("mlir-print-debuginfo", &f.print.DebugInfo, "print locations")
	f.bool("mlir-print-local-scope", &f.print.LocalScope, "use no aliases")
	f.bool("mlir-print-unique-ssa-ids", &f.print.UniqueIDs, "never reuse a value's name")
	f.bool("mlir-print-skip-regions", &f.print.SkipRegions, "leave regions out")
	f.bool("mlir-print-value-users", &f.print.ValueUsers, "list each value's users in a comment")
	f.bool("mlir-use-nameloc-as-prefix", &f.print.NameLocPrefix, "name values after their named locations")
	f.count("mlir-elide-elementsattrs-if-larger", &f.print.ElideElementsAbove, 0, "leave out constants of over `n` elements")
	f.count("mlir-print-elementsattrs-with-hex-if-larger", &f.print.HexElementsAbove, -1, "use hex for over `n` elements; -1 for never")

	f.section("IR between passes, on standard error")
	f.passNames("mlir-print-ir-before", &f.dump.before, passes, "print before these `passes`")
	f.passNames("mlir-print-ir-after", &f.dump.after, passes, "print after these `passes`")
	f.bool("mlir-print-ir-before-all", &f.dump.beforeAll, "print before every pass")
	f.bool("mlir-print-ir-after-all", &f.dump.afterAll, "print after every pass")
	f.bool("mlir-print-ir-after-change", &f.dump.onChange, "print after a pass only if it changed the IR")
	f.bool("mlir-print-ir-after-failure", &f.dump.onFailure, "print after a pass only if it failed")
	f.bool("mlir-print-ir-module-scope", &f.dump.wholeModule, "print the whole module for a nested pass")

	f.section("About this tool")
	f.bool("list-passes", &f.listPasses, "list the passes and their options")
	f.bool("show-dialects", &f.showDialects, "list the dialects")
	f.bool("version", &f.version, "print the version")
	f.bool("help", &f.help, "print this text")
	f.set.BoolVar(&f.help, "h", false, "")
}

func (f *flags) setVerifyDiagnostics(mode string) error {
	f.verifyDiagnostics, f.onlyExpected = true, mode == "only-expected"
	if !f.onlyExpected && mode != "all" && mode != noValue && mode != "" {
		return fmt.Errorf("expected 'all' or 'only-expected', found '%s'", mode)
	}
	return nil
}

func (f *flags) setArtifactVersion(text string) error {
	f.artifactVersion = text
	_, err := vhlo.ParseVersion(text)
	return err
}

func (f *flags) setBytecodeVersion(text string) error {
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 || n > bytecode.Version {
		return fmt.Errorf("expected a version from 0 to %d, found '%s'", bytecode.Version, text)
	}
	f.bytecodeVersion = &n
	return nil
}

func (f *flags) section(title string) { f.sections = append(f.sections, section{title: title}) }

// listed enters a flag in the help text, and returns its name.
func (f *flags) listed(name string) string {
	last := &f.sections[len(f.sections)-1]
	last.flags = append(last.flags, name)
	return name
}

func (f *flags) value(name, help string, set func(string) error) {
	f.set.Func(f.listed(name), help, set)
}

func (f *flags) optional(name, help string, set func(string) error) {
	f.set.BoolFunc(f.listed(name), help, set)
}

func (f *flags) text(name string, target *string, help string) {
	f.set.StringVar(target, f.listed(name), *target, help)
}

func (f *flags) list(name string, target *[]string, help string) {
	f.value(name, help, func(text string) error {
		*target = append(*target, text)
		return nil
	})
}

func (f *flags) bool(name string, target *bool, help string) {
	f.optional(name, help, func(text string) (err error) {
		if *target, err = strconv.ParseBool(text); err != nil {
			return fmt.Errorf("expected true or false, found '%s'", text)
		}
		return nil
	})
}

func (f *flags) count(name string, target **int64, least int64, help string) {
	f.value(name, help, func(text string) error {
		n, err := strconv.ParseInt(text, 0, 64)
		if err != nil || n < least {
			return fmt.Errorf("expected a number from %d up, found '%s'", least, text)
		}
		*target = &n
		return nil
	})
}

func (f *flags) passNames(name string, target *[]string, passes pass.Registry, help string) {
	f.value(name, help, func(text string) error {
		for name := range strings.SplitSeq(text, ",") {
			if _, err := passes.New(name, ""); err != nil {
				return err
			}
			*target = append(*target, name)
		}
		return nil
	})
}

// parse differs from [flag.FlagSet.Parse] in that flags may follow the file,
// and any pass is a flag.
func (f *flags) parse(args []string, passes pass.Registry) error {
	f.output, f.outputMarker, f.verifyEach = "-", split.Marker, true
	f.declare(passes)
	var files []string
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		if arg == "--" {
			files = append(files, args...)
			break
		}
		if arg == "-" || !strings.HasPrefix(arg, "-") {
			files = append(files, arg)
			continue
		}
		name, value, hasValue := strings.Cut(strings.TrimPrefix(arg[1:], "-"), "=")
		known := f.set.Lookup(name)
		switch {
		case known == nil:
			if err := f.addPass(name, value, passes); err != nil {
				return err
			}
			continue
		case hasValue:
		case !needsValue(known):
			value = noValue
		case len(args) == 0:
			return fmt.Errorf("%s needs a value", dashed(name))
		default:
			value, args = args[0], args[1:]
		}
		if err := known.Value.Set(value); err != nil {
			return fmt.Errorf("%s: %w", dashed(name), err)
		}
	}
	switch {
	case f.hasPipelineFlag && f.hasPassFlag:
		return errors.New("give either --pass-pipeline or flags for single passes, not both")
	case len(files) > 1:
		return fmt.Errorf("expected one input file, found '%s' and '%s'", files[0], files[1])
	case f.output == "":
		return errors.New("-o needs the name of a file")
	}
	f.input = append(files, "-")[0]
	return f.checkRunning()
}

func (f *flags) addPass(name, options string, passes pass.Registry) error {
	if slices.ContainsFunc(passes, func(p pass.Pass) bool { return p.Name == name }) {
		p, err := passes.New(name, options)
		f.pipeline, f.hasPassFlag = append(f.pipeline, p), true
		return err
	}
	var names []string
	f.set.VisitAll(func(known *flag.Flag) { names = append(names, known.Name) })
	for _, p := range passes {
		names = append(names, p.Name)
	}
	if ours := advice.Pass(name); slices.Contains(names, ours) {
		return fmt.Errorf("there is no pass '%s'; '%s' does its work, for all dialects at once",
			dashed(name), dashed(ours))
	}
	if nearest := suggest.Nearest(name, slices.Values(names)); nearest != "" {
		return fmt.Errorf("there is no flag or pass '%s'; did you mean '%s'?", dashed(name), dashed(nearest))
	}
	return fmt.Errorf("there is no flag or pass '%s'; see --help and --list-passes", dashed(name))
}

func needsValue(f *flag.Flag) bool {
	_, optional := f.Value.(interface{ IsBoolFlag() bool })
	return !optional
}

func dashed(name string) string {
	if len(name) == 1 {
		return "-" + name
	}
	return "--" + name
}

func (f *flags) usage(tool string) string {
	var b strings.Builder
	fmt.Fprintf(&b, `Usage: %s [flags] [file]

Reads MLIR from the file or standard input, runs passes, and prints the result.
Each pass is a flag, --name or --name='option=value ...', and they run in order.
Flags take one dash or two, and may follow the file.
`, tool)
	for _, section := range f.sections {
		fmt.Fprintf(&b, "\n%s:\n", section.title)
		for _, name := range section.flags {
			known, spelling := f.set.Lookup(name), dashed(name)
			value, help := flag.UnquoteUsage(known)
			if needsValue(known) {
				spelling += "=" + value
			} else if value != "" {
				spelling += "[=" + value + "]"
			}
			fmt.Fprintf(&b, "  %-30s  %s\n", spelling, help)
		}
	}
	return b.String()
}
