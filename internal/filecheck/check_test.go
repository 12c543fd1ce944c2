package filecheck_test

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/internal/filecheck"
)

// In a row, ';' ends a line, and '~' stands for CHECK.
type row struct{ checks, input, flags string }

var passing = []row{
	{"~: a  b;~-NEXT: c;~-SAME: d;~-EMPTY:;~-NEXT: e", "a\tb;c d;;e", ""},
	{"~: [[X:[a-z]+]] = [[X]]!", "ab = cd!;ef = ef!", ""},
	{"~: [[X:.*]],[[X]],", "a,a,b,b,", ""},
	{"~: [[X:.*]] x;~: ([[X]])", "a.b x;(a.b)", ""},
	{"~-DAG: b;~-DAG: a;~-NOT: x;~-DAG: c", "x a b c", ""},
	{"~-COUNT-2: a;~-NOT: a", "a;a;b", ""},
	{"~{LITERAL}: [[1]] {{", "[[1]] {{", ""},
	{"~: [[[X:.]]];~: [[[X]]]", "[1];[1]", ""},
	{`~: {{\[}}{{a|b}}{{[\]}}{{[[:space:]]}}{{\d}}`, `[b\;d`, ""},
	{"~: [[#N:]];~: [[#N+1]] [[#%x,N+6]] [[@LINE]]", "9;10 f 2", ""},
	{"COM: ~: x;MY-~: x;~: a", "a", ""},
	{"A: a;B-NEXT: b;~: x", "a;b", "--check-prefixes=A,B"},
	{"~: [[V]] B", " a b ", "-DV=a --ignore-case --match-full-lines"},
	{"~: [[#%.4u,N:]] [[#%#x,H:]];~: [[#N+1]] [[#H+1]] [[#%d,M-3]]", "0009 0xf;0010 0x10 -1", "-D#M=2"},
	{"~-NOT: b", "a", "--implicit-check-not=c"},
	{"", "a", "--implicit-check-not=b"},
}

var failing = []row{
	{"", "a", ""}, {"~-NOT: a", "", ""}, {"~:", "a", ""}, {"~-NEXT: a", ";a", ""},
	{"~: a;~-NEXT: b", "a;;b", ""}, {"~: a;~-SAME: b", "a;b", ""}, {"~: a;~-EMPTY:", "a;b;;c", ""},
	{"~-DAG: a;~-DAG: a", "a", ""}, {"~-DAG: a;~-NOT: x;~-DAG: b", "b a", ""},
	{"~-LABEL: f;~: a;~-LABEL: g", "f g a", ""}, {"~-LABEL: [[X:a]]", "a", ""},
	{"~: [[X:[a-z]]]=[[X]]", "a=b", ""}, {"~-NOT: [[X]]", "a", ""}, {"~: {{a", "{{a", ""},
	{"~: a{{[^x]}}b", "a;b", ""}, {"~-COUNT-3: a", "a a", ""}, {"~: a;~-DAG-NOT: b", "a", ""},
	{"~: a", "x a", "--implicit-check-not=x"}, {"A: a", "a", "--check-prefixes=A,B"},
	{"~: a", "a b", "--match-full-lines"}, {"~: a b", "a  b", "--strict-whitespace"},
	{"~: [[X:a]];~-LABEL: f;~: [[X]]", "a f a", "--enable-var-scope"}, {"~: a", "a", "--check-prefix=\xbb"},
	{"~: a", "a", "--check-prefix=CHEKC --implicit-check-not=b"}, {"~: a;~-COUNT-2 a", "a", ""},
	{"~: {{^}}[[X:.]][[X]]", "abb", ""}, {"~: [[X:.+]]=[[X]]", "ab=b", "--match-full-lines"},
	{"~: [[X:.+]]=[[X]]", "a=ab", "--match-full-lines"}, {"~: [[#%.4u,N:]]", "1", ""},
	{"~: [[#N:]];~: [[#N-2]]", "1 -1", ""}, {"~: [[#N:]] [[#N]]", "1 1", ""}, {"~: [[X:^a]] [[X]]", "a a", ""},
	{"~: [[#N:]] [[#%x,M:]];~: [[#N+M]]", "1 1 2", ""}, {"~: [[#N:]];~: [[N:a]]", "1 a", ""},
	{"~: a{{.*?}}b", "ab", ""}, {"~: a{{b|}}", "a", ""}, {"~: a{{}}", "a", ""}, {"~-NOT: {{a{2}}}", "b", ""},
	{"~: a", "a", "-DX"}, {"~: a", "a", "--check-prefixes=CHECK,CHECK"}, {"RUN: a", "a", "--check-prefix=RUN"},
	{"~: a;~{LITERAL,LITERAL}: b", "a", ""},
}

var expand = strings.NewReplacer(";", "\n", "~", "CHECK").Replace

func (r row) check(t *testing.T) error {
	t.Helper()
	_, _, options, err := filecheck.ParseArgs(append(strings.Fields(r.flags), "file"))
	require.NoError(t, err)
	return filecheck.Check("file", 1, expand(r.checks), expand(r.input), options)
}

func TestLanguage(t *testing.T) {
	for _, r := range passing {
		require.NoError(t, r.check(t), r)
	}
	for _, r := range failing {
		assert.Error(t, r.check(t), r)
	}
}

func randomRows(n int) (rows []row) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(list ...string) string { return list[random.IntN(len(list))] }
	for range n {
		r := row{checks: pick("~: [[X:[ab]]];", "~: [[X:[ab]]];", "~: {{.*}}[[X:[ab]]]{{.*}};", "~: [[#N:]];")}
		r.flags = pick("", "", "", "", "--implicit-check-not=cc", "--match-full-lines", "--strict-whitespace",
			"--ignore-case -DX=A", "--enable-var-scope -D#N=1", "--check-prefixes=CHECK,B --allow-unused-prefixes")
		for range 1 + random.IntN(3) {
			r.checks += pick("~", "~", "~", "~-NEXT", "~-SAME", "~-NOT", "~-DAG", "~-DAG", "~-LABEL",
				"~-COUNT-2", "B") +
				": " + pick("", "", "", "{{^}}", "{{.*}}") +
				pick("a", "b", "c", "a b", "{{a|bc}}", "[[X]]", "[[X:[bc]+]]", "[[Y:[a-c]]][[Y]]",
					"[[Y:[ab]+]]{{.*}}[[Y]]",
					"[[#]]", "[[#%.2u,M:]]", "[[#N-1]]", "[[#%x,N+10]]") +
				pick("", "", "", "{{$}}", "{{.*}}") + ";"
		}
		r.checks += pick("", "", "", "", "", "~-EMPTY:;")
		for range 40 {
			r.input += pick("a", "a", "b", "b", "c", "0", "1", " ", ";", ";")
		}
		rows = append(rows, r)
	}
	return rows
}

func TestAgreesWithFileCheck(t *testing.T) {
	program, err := exec.LookPath("FileCheck-22")
	if err != nil {
		t.Skip("FileCheck-22 is not installed")
	}
	path, passed := filepath.Join(t.TempDir(), "checks"), 0
	rows := append(append(randomRows(600), passing...), failing...)
	for _, r := range rows {
		require.NoError(t, os.WriteFile(path, []byte(expand(r.checks)), 0o600))
		cmd := exec.CommandContext(t.Context(), program, append(strings.Fields(r.flags), path)...)
		cmd.Stdin = strings.NewReader(expand(r.input))
		theirs, ours := cmd.Run(), r.check(t)
		assert.Equal(t, theirs == nil, ours == nil, "%q: %v", r, ours)
		if theirs == nil {
			passed++
		}
	}
	t.Logf("%d of %d inputs pass", passed, len(rows))
}

func TestWorkIsBounded(t *testing.T) {
	require.NoError(t, row{checks: "~-COUNT-2000000000: {{a*}}", input: "aab"}.check(t))
	err := row{checks: "~: [[X:.*]]a[[Y:.*]]a[[X]][[Y]]b[[X]]c", input: strings.Repeat("a", 3000) + "bxc"}.check(t)
	require.ErrorContains(t, err, "too many ways to match")
}

func FuzzCheck(f *testing.F) {
	for _, r := range slices.Concat(passing, failing) {
		f.Add(expand(r.checks), expand(r.input), r.flags)
	}
	f.Fuzz(func(t *testing.T, checks, input, flags string) {
		_, _, options, err := filecheck.ParseArgs(append(strings.Fields(flags), "file"))
		if err != nil {
			return
		}
		if err := filecheck.Check("file", 1, checks, input, options); err != nil {
			require.Regexp(t, `^file(:\d+)?: `, err.Error())
		}
	})
}
