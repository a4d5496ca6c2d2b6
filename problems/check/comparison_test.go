package check_test

import (
	"context"
	"errors"
	"io"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/check"
	"github.com/tryout-judge/tryout/sandbox"
)

// comparison reads "mode flag flag...".
func comparison(t testing.TB, setting string) check.Checker {
	t.Helper()
	var c problems.Compare
	if words := strings.Fields(setting); len(words) > 0 {
		c.Mode, c.Flags = words[0], words[1:]
	}
	checker, err := check.Comparison(c)
	if err != nil {
		t.Fatal(err)
	}
	return checker
}

func attempt(output, expected string) check.Attempt {
	return check.Attempt{Output: sandbox.Text(output), Expected: sandbox.Text(expected)}
}

func TestModes(t *testing.T) {
	type pairs [][2]string // output, expected
	for setting, c := range map[string]struct{ accepts, rejects pairs }{
		"": {
			pairs{{"", ""}, {"a  \r\nb\t\n\n\n", "a\nb"}, {"a\rb", "a\r\nb\r\n"}, {"a", "\ufeffa\n \n"}, {" \n", ""}},
			pairs{{"", "a"}, {" a", "a"}, {"a b", "a  b"}, {"a\n\nb", "a\nb"}, {"A", "a"}, {"\na", "a"}, {"a\x00", "a"}, {"1.0", "1"}},
		},
		"text_strict": {pairs{{"a\r\nb \n\n", "a\nb"}}, pairs{{"a \nb", "a\nb"}, {" a", "a"}, {"a", "a\nb"}}},
		"text_relaxed": {
			pairs{{"1  2\n\n3", "1 2\n3"}, {" 1\t2 \n \n3\n", "1 2\n3"}, {"\n\na", " \na"}},
			pairs{{"1 2 3", "1 2\n3"}, {"\na", "a"}, {"A", "a"}, {"12", "1 2"}},
		},
		"real_number": {
			pairs{{"1.0005 x", "1\nx"}, {"1000.9", "1e3"}, {"-0.0009", "0"}, {".5", "+0.5"}, {"2.50kg", "2.5kg"}, {"nan", "nan"}},
			pairs{{"1.002", "1"}, {"1 2", "1"}, {"nan", "1"}, {"1e999", "1e308"}, {"5kg", "5m"}, {"1,5", "1,9"}, {"X", "x"}},
		},
		"real_number ignore_suffix": {pairs{{"5kg", "5m"}}, pairs{{"6kg", "5kg"}, {"kg", "m"}}},
		"kattis": {
			pairs{{"Yes\v\f2", "yES\n2\n"}},
			pairs{{"1.0", "1"}, {"\ufeffa", "a"}, {"É", "é"}, {"[", "{"}, {"a a", "a"}},
		},
		"kattis case_sensitive":         {pairs{{" a", "a"}}, pairs{{"A", "a"}}},
		"kattis space_change_sensitive": {pairs{{"A  b\n", "a  b\n"}}, pairs{{"a", "a\n"}, {"a\r\n", "a\n"}, {" a", "a"}, {"a\tb", "a b"}}},
		"kattis float_tolerance 1e-2": {
			pairs{{"100.9", "100"}, {"0.009", "0"}, {"0x10", "16"}, {"0x1.8p1", "+3"}, {"INF", "inf"}},
			pairs{{"102", "100"}, {"1x", "1"}, {"1_0", "10"}, {"0x_10", "16"}, {"nan", "1"}, {"1e999", "inf"}},
		},
		"kattis float_absolute_tolerance 0.5": {pairs{{"1.5", "1"}}, pairs{{"1001", "1000"}}},
		"kattis float_relative_tolerance 0.5": {pairs{{"1400", "1000"}}, pairs{{"0.1", "0"}}},
		"stepik": {
			pairs{{"0.6000000000000001", "0.6"}, {"x=[1.50, -2.0000000001]. \n\n", "x=[1.5, -2.0]."}, {"1.0e2", "100.0"}},
			pairs{
				{"4", "4.0"}, {"7.5", "7.50"}, {"2.10.1", "2.1.1"}, {"01", "1"}, {"\na", "a"}, {"0.600000001", "0.6"},
				{"123456789012345678.5", "123456789012345679.5"}, {"1.0e999", "2.0e999"}, {"1.5", "-1.5"},
			},
		},
		"stepik_blocks": {pairs{{"\n \n  a\n", "  a"}, {"\n", ""}}, pairs{{"\na", "  a"}, {"a\n\nb", "a\nb"}}},
		"wcmp":          {pairs{{"\ufeffa\n\nb", "a b"}}, pairs{{"A", "a"}, {"a", "a b"}}},
		"lcmp":          {pairs{{"a  b\nc\n\n", "a b\nc"}}, pairs{{"a\nb", "a b"}, {"a\n\nb", "a\nb"}}},
		"fcmp":          {pairs{{"a\r\n \n", "a"}, {"a", "a\n\n\n"}}, pairs{{"a ", "a"}, {"a", "a\n \n"}}},
		"ncmp":          {pairs{{"-9223372036854775808\n0", "-9223372036854775808 0"}}, pairs{{"+1", "1"}, {"01", "1"}, {"-0", "0"}}},
		"uncmp":         {pairs{{"2 1 2", "1 2 2"}}, pairs{{"1 1 2", "1 2 2"}, {"1", "1 1"}, {"x", "1"}}},
		"icmp":          {pairs{{"7", "7 is the answer"}}, pairs{{"7 8", "7 8"}, {"", "7"}}},
		"hcmp":          {pairs{{"123456789012345678901234", "123456789012345678901234"}}, pairs{{"1e3", "1000"}}},
		"yesno":         {pairs{{"yEs", "YES"}}, pairs{{"y", "YES"}, {"no", "YES"}, {"yes yes", "YES"}}},
		"nyesno":        {pairs{{"yes No", "YES\nNO"}}, pairs{{"yes", "YES NO"}}},
		"rcmp6":         {pairs{{"1.000001 2000001", "1 2e6"}}, pairs{{"1.000002", "1"}, {"inf", "1"}, {"0x1", "1"}}},
		"acmp":          {pairs{{"1.0000015", "1"}}, pairs{{"2000001", "2000000"}}},
	} {
		checker := comparison(t, setting)
		for credit, list := range []pairs{c.rejects, c.accepts} {
			for _, pair := range list {
				got, err := checker.Check(t.Context(), attempt(pair[0], pair[1]))
				if err != nil || got.Credit != float64(credit) {
					t.Errorf("%q: %q against %q gives %+v, %v; want credit %d", setting, pair[0], pair[1], got, err, credit)
				}
			}
		}
	}
}

func TestMessages(t *testing.T) {
	long := strings.Repeat("я", 100_000)
	for _, c := range []struct{ setting, output, expected, want string }{
		{"", "1\r\n2 4\r\n", "1\n2 3\n", `line 2, column 3: expected "2 3", got "2 4"`},
		{"", "", "3\n", `expected "3", but the output is empty`},
		{"", "\n", "3\n", `line 1, column 1: expected "3", got ""`},
		{"", "1\n", "1\n2\n", `line 2: expected "2", but the output ends`},
		{"", "1", "1\n2\n", `line 2: expected "2", but the output ends`},
		{"", "1", "12", `line 1, column 2: expected "12", got "1"`},
		{"", "1\n\ndone\n", "1", `line 3, column 1: expected the output to end, got "done"`},
		{"", "a\u00a0b\xff", "a b", `line 1, column 2: expected "a b", got "a\u00a0b\xff"`},
		{"", "да", "де", `line 1, column 2: expected "де", got "да"`},
		{"", long + "a" + long, long + "b", `line 1, column 100001: expected …"` + long[:30] + `b", got …"` + long[:30] + "a" + long[:48] + `"…`},
		{"text_strict", "1", "1\n2", `line 2: expected "2", but the output ends`},
		{"text_strict", "1\n2", "1", `line 2, column 1: expected the output to end, got "2"`},
		{"text_strict", "1 \n2", "1\n2", `line 1, column 2: expected "1", got "1 "`},
		{"text_relaxed", "1 2", "1\n2", `line 1, column 2: expected "1", got "1 2" (line breaks must match)`},
		{"wcmp", "a\nb cat", "a b cow", `line 2, column 3: expected "cow", got "cat"`},
		{"wcmp", "a", "a b", `line 1: expected "b", but the output ends`},
		{"wcmp", "a b", "a", `line 1, column 3: expected the output to end, got "b"`},
		{"rncmp", "1.5", "1.25", `line 1, column 1: expected "1.25", got "1.5" (numbers may be off by 1.5e-05)`},
		{"kattis space_change_sensitive", "a\r\n", "a\n", `line 1, column 2: expected "\n", got "\r\n" (whitespace must match)`},
		{"kattis space_change_sensitive", "a", "a\n", `line 1, column 2: expected "\n", got "" (whitespace must match)`},
		{"stepik_blocks", "\n\nx 1.6", "x 1.5", `line 3, column 3: expected "x 1.5", got "x 1.6"`},
		{"uncmp", "1", "1 2", "expected 2 numbers, got 1"},
	} {
		got, err := comparison(t, c.setting).Check(t.Context(), attempt(c.output, c.expected))
		if err != nil || got.Message != c.want {
			t.Errorf("%q: %.20q against %.20q:\n got %s (%v)\nwant %s", c.setting, c.output, c.expected, got.Message, err, c.want)
		}
	}
}

func TestUnfitExpectedOutputIsTheAuthorsFault(t *testing.T) {
	for mode, expected := range map[string]string{"ncmp": "1.5", "icmp": "2147483648", "uncmp": "x", "yesno": "maybe", "rcmp4": "nan"} {
		_, err := comparison(t, mode).Check(t.Context(), attempt(expected, expected))
		if err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%s with the expected output %q: %v", mode, expected, err)
		}
	}
}

func TestFailureToReadIsNoJudgement(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	missing := sandbox.Lazy(1, func() (io.ReadCloser, error) { return nil, io.ErrClosedPipe })
	truncated := sandbox.Lazy(9, func() (io.ReadCloser, error) {
		return io.NopCloser(io.MultiReader(strings.NewReader("1"), iotest.ErrReader(io.ErrUnexpectedEOF))), nil
	})
	for _, c := range []struct {
		ctx      context.Context
		expected *sandbox.Blob
		want     error
	}{{t.Context(), missing, io.ErrClosedPipe}, {t.Context(), truncated, io.ErrUnexpectedEOF}, {cancelled, nil, context.Canceled}} {
		_, err := comparison(t, "").Check(c.ctx, check.Attempt{Output: sandbox.Text("1"), Expected: c.expected})
		if !errors.Is(err, c.want) {
			t.Errorf("got %v, want %v", err, c.want)
		}
	}
}

// repeated is a million copies of a piece and then a tail, and is never in memory.
func repeated(piece, tail string) *sandbox.Blob {
	const count, together = 1_000_000, 1000
	block := strings.Repeat(piece, together)
	return sandbox.Lazy(int64(len(piece)*count+len(tail)), func() (io.ReadCloser, error) {
		var readers []io.Reader
		for range count / together {
			readers = append(readers, strings.NewReader(block))
		}
		return io.NopCloser(io.MultiReader(append(readers, strings.NewReader(tail))...)), nil
	})
}

func TestOneHugeWordOrGapIsStreamed(t *testing.T) {
	const size = 8_000_000
	for _, setting := range []string{"", "text_strict", "text_relaxed", "real_number", "kattis", "stepik_blocks", "hcmp", "fcmp"} {
		for _, piece := range []string{"12345678", " \t \t \t \t"} {
			for tail, credit := range map[string]float64{"1": 1, "2": 0} {
				var before, after runtime.MemStats
				runtime.ReadMemStats(&before)
				got, err := comparison(t, setting).Check(t.Context(), check.Attempt{
					Output: repeated(piece, tail), Expected: repeated(piece, "1"),
				})
				runtime.ReadMemStats(&after)
				if spent := after.TotalAlloc - before.TotalAlloc; err != nil || got.Credit != credit || len(got.Message) > 400 || spent > size/8 {
					t.Errorf("%q on %q…%s: %+v, %v, with %d bytes allocated", setting, piece, tail, got, err, spent)
				}
			}
		}
	}
}

func BenchmarkComparison(b *testing.B) {
	for _, setting := range []string{"default", "stepik", "wcmp", "ncmp", "real_number", "rcmp6"} {
		got, want := "1234 567 -89\n", "1234 567 -89\n"
		if strings.HasPrefix(setting, "r") {
			got, want = "3.14159265 2.71828183\n", "3.141593 2.718282\n"
		}
		for name, a := range map[string]check.Attempt{
			"tiny":  attempt(got, want),
			"large": {Output: repeated(got, ""), Expected: repeated(want, "")},
		} {
			b.Run(setting+"/"+name, func(b *testing.B) {
				b.SetBytes(a.Output.Size())
				checker := comparison(b, setting)
				for b.Loop() {
					if judgement, err := checker.Check(b.Context(), a); err != nil || judgement.Credit != 1 {
						b.Fatal(judgement, err)
					}
				}
			})
		}
	}
}
