package check_test

import (
	"strings"
	"testing"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/check"
	"github.com/tryout-judge/tryout/problems/language/languagetest"
	"github.com/tryout-judge/tryout/sandbox"
)

func TestKattisProtocol(t *testing.T) {
	const prelude = "import sys\ndef say(name, text):\n with open(sys.argv[3] + name, 'w') as file: file.write(text)\n"
	a := check.Attempt{Input: sandbox.Text("i"), Output: sandbox.Text("o"), Expected: sandbox.Text("a"), Flags: []string{"two words"}}
	for code, want := range map[string]string{
		"say('teammessage.txt', open(sys.argv[1]).read() + open(sys.argv[2]).read() + input() + sys.argv[4]); sys.exit(42)": "AC 1 iaotwo words",

		"say('judgemessage.txt', 'secret'); print('debug'); sys.exit(43)":       "WA 0 [secret\ndebug]",
		"say('score.txt', '12.5\\n'); sys.exit(42)":                             "AC 1 =12.5",
		"say('score.txt', '12.5'); sys.exit(43)":                                "WA 0",
		"say('score_multiplier.txt', '0.25'); sys.exit(42)":                     "PARTIAL 0.25",
		"say('score_multiplier.txt', '0'); sys.exit(42)":                        "AC 1 =0",
		"say('score_multiplier.txt', '2'); sys.exit(42)":                        "SE the checker wrote 2 to score_multiplier.txt…",
		"say('score.txt', 'nan'); sys.exit(42)":                                 `SE the checker wrote "nan" to score.txt…`,
		"say('score.txt', '1'); say('score_multiplier.txt', '1'); sys.exit(42)": "SE the checker wrote both…",
		"say('nextpass.in', ''); sys.exit(42)":                                  "SE the checker asks for another pass…",
		"print('fine')":                                                         "SE the checker exited with 0, but…[fine]",
	} {
		expect(t, code, outcome(t, source("python", problems.Kattis, prelude+code), a), want)
	}
}

func TestTheHostJudgesWhatTheGuestCannot(t *testing.T) {
	const code = "import sys, threading\nthread = threading.Thread()\nthread.start()\nthread.join()\nsys.exit(42)"
	expect(t, code, outcome(t, source("python", problems.Kattis, code), sample()), "AC 1")
}

func TestTestlibProtocol(t *testing.T) {
	// The test's input says what to exit with and what to print, if the other two files are where they should be.
	const code = `#include <stdio.h>
int main(int argc, char **argv) {
	if (argc != 4 || fgetc(fopen(argv[2], "r")) != 'o' || fgetc(fopen(argv[3], "r")) != 'a') return 99;
	FILE *input = fopen(argv[1], "r");
	int code, c;
	if (fscanf(input, "%d ", &code) != 1) __builtin_trap();
	while ((c = fgetc(input)) != EOF) fputc(c, stderr);
	return code;
}`
	for _, c := range []struct {
		input    string
		relative bool
		want     string
	}{
		{"0 ok 3 numbers\n", false, "AC 1 3 numbers […]"},
		{"1 wrong answer found 'ok'", false, "WA 0 found 'ok' […]"},
		{"2 wrong output format no number", false, "WA 0 no number […]"},
		{"3 FAIL better than the jury", false, "SE the checker failed: better than the jury […]"},
		{"7 points 12.5 close", false, "PARTIAL 0 =12.5 close […]"},
		{"7 points 0", false, "WA 0 =0 […]"},
		{"7 points 0.5", true, "PARTIAL 0.5 […]"},
		{"7 points 100", true, "AC 1 […]"},
		{"7 no number", false, "SE the checker gave points, but…"},
		{"3 partially correct (3) some", false, "PARTIAL 0.03 some […]"},
		{"90 partially correct (40)", false, "PARTIAL 0.4 […]"},
		{"1 partially correct (100) echoed from the output", false, "WA 0 partially…"},
		{"1 Traceback (most recent call last):\nNameError", false, "SE the checker failed: Traceback…"},
		{"42", false, "SE the checker exited with 42 without a result in testlib's protocol"},
		{"crash", false, "SE the checker was stopped: …"},
	} {
		program := source("c", problems.Testlib, code)
		program.RelativePoints = c.relative
		a := check.Attempt{Input: sandbox.Text(c.input), Output: sandbox.Text("o"), Expected: sandbox.Text("a")}
		expect(t, c.input, outcome(t, program, a), c.want)
	}
}

func TestTestlibReport(t *testing.T) {
	// This header does only what is needed of testlib.h: it writes a report, the test's input, in the file it is given.
	const header = `#include <stdio.h>
static int report(char **argv) {
	FILE *input = fopen(argv[1], "r"), *file = fopen(argv[4], "w");
	fputs("<?xml version=\"1.0\" encoding=\"windows-1251\"?>", file);
	for (int c; (c = fgetc(input)) != EOF;) fputc(c, file);
	fputs("points 100\n", stderr);
	return 7;
}`
	program := source("c", problems.Testlib, "  # include \"testlib.h\"\nint main(int argc, char **argv) { return report(argv); }")
	expect(t, "no header", outcome(t, program, sample()), "SE the checker: testlib.h is missing…")

	program.Files = append(program.Files, sandbox.File{Name: "testlib.h", Content: sandbox.Text(header)})
	for report, want := range map[string]string{
		`<result outcome = "accepted">да &lt;3` + "\xff</result>":                       "AC 1 да <3\uFFFD [points 100]",
		`<result outcome = "presentation-error">found ` + "\uffff</result>":             "WA 0 found …",
		`<result outcome = "points" points = "2.5">2.5 some</result>`:                   "PARTIAL 0 =2.5 some [points 100]",
		`<result outcome = "partially-correct" pctype = "7"></result>`:                  "PARTIAL 0.07 [points 100]",
		`<result outcome = "wrong-answer">` + strings.Repeat("&lt;", 1e5) + "</result>": "WA 0 <<<…",
	} {
		expect(t, report[:40], outcome(t, program, check.Attempt{Input: sandbox.Text(report)}), want)
	}
}

func TestProgramFailures(t *testing.T) {
	expect(t, "broken", outcome(t, source("c", problems.Kattis, "int main( {"), sample()), "SE the checker does not compile:\n…")
	slow := source("c", problems.Kattis, "int main(void) { for (;;); }")
	slow.Time = 100 * time.Millisecond
	expect(t, "slow", outcome(t, slow, sample()), "SE the checker passed its time limit")
}

func TestInteractors(t *testing.T) {
	const ask = "import sys\nprint(open(sys.argv[1]).read(), flush=True)\nreply = input()\n"
	for _, c := range []struct {
		protocol               problems.Protocol
		code, want, transcript string
	}{
		{problems.Kattis, "sys.exit(42 if reply == open(sys.argv[2]).read() else 43)", "AC 1", ""},
		{problems.Testlib, "with open(sys.argv[2], 'w') as file: file.write(reply)", "AC 1", "pong"},
		{problems.Testlib, "sys.exit('wrong answer ' + reply)", "WA 0 pong […]", ""},
		{problems.Kattis, "1 / 0", "SE the interactor exited with 1, but…division by zero]", ""},
	} {
		interactor, err := check.CompileInteractor(t.Context(), languagetest.Builder(t), source("python", c.protocol, ask+c.code))
		if err != nil {
			t.Fatal(err)
		}
		var said strings.Builder
		a := check.Attempt{Input: sandbox.Text("ping"), Expected: sandbox.Text("pong")}
		ended, err := interactor.Interact(t.Context(), a, time.Second, strings.NewReader("pong\n"), &said)
		expect(t, c.code, describe(ended.Judgement, err), c.want)
		if written, _ := ended.Transcript.ReadAll(); said.String() != "ping\n" || string(written) != c.transcript {
			t.Errorf("%s said %q and wrote %q", c.code, said.String(), written)
		}
	}
}
