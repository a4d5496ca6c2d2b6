package judge0

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"encoding/json"
	"io"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/judge"
)

func FuzzLimitsStayWithinTheOperators(f *testing.F) {
	f.Add(`{"cpu_time_limit": "2.5", "wall_time_limit": 0, "memory_limit": 128000.5, "max_file_size": null, "enable_network": "off"}`)
	f.Add(`{"cpu_time_limit": "NaN", "wall_time_limit": "0x1p-1074", "memory_limit": [1], "max_file_size": 1e-9, "stack_limit": "Inf"}`)
	most := problems.Limits{Time: 10 * time.Second, Memory: 512 << 20, Output: 1 << 20}
	least := problems.Limits{Time: time.Second / 10, Memory: 16 << 20}
	s := Service{options: Options{Limits: judge.Settings{Run: most, Ceiling: most, Floor: least}}}
	f.Fuzz(func(t *testing.T, body string) {
		var params Params
		if json.Unmarshal([]byte(body), &params) != nil {
			return
		}
		l := s.readLimits(form{params, Faults{}})
		if cpu, wall := duration(l.CPU), duration(l.Wall); cpu < least.Time || cpu > most.Time || wall < leastWall || wall > s.options.Limits.MaxWall() ||
			l.MemoryKB<<10 < least.Memory || l.MemoryKB<<10 > most.Memory || l.OutputKB < 1 || l.OutputKB<<10 > most.Output {
			t.Fatalf("the limits are %+v", l)
		}
	})
}

func FuzzFieldsArriveAsSent(f *testing.F) {
	f.Add([]byte("print(1)\xff"), "a b", `it's $HOME\`)
	f.Fuzz(func(t *testing.T, content []byte, first, second string) {
		words := []string{strings.ToValidUTF8(first, ""), strings.ToValidUTF8(second, "")}
		line := shellquote.Join(words...)
		body, _ := json.Marshal(map[string]any{"source_code": base64.StdEncoding.EncodeToString(content) + "\n", "arguments": line})
		fields := form{Params{}, Faults{}}
		if err := json.Unmarshal(body, &fields.params); err != nil {
			t.Fatal(err)
		}
		if got := fields.bytes("source_code", true); got == nil || !bytes.Equal(got, content) {
			t.Errorf("the source is %q: %v", got, fields.faults)
		}
		if got := fields.words("arguments"); len(line) <= maxCommandLine && !slices.Equal(got, words) {
			t.Errorf("the arguments are %q: %v", got, fields.faults)
		}
	})
}

func FuzzAdditionalFilesStayWithinLimits(f *testing.F) {
	const maxFiles, maxBytes = 3, 2000
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	for _, name := range []string{"a.py", `lib\b.py`, "__MACOSX/c"} {
		w, _ := writer.Create(name)
		_, _ = io.WriteString(w, strings.Repeat(name, 100))
	}
	_ = writer.Close()
	f.Add(packed.Bytes())
	f.Fuzz(func(t *testing.T, archive []byte) {
		entries, declared, _ := listFiles(archive, maxFiles, maxBytes)
		files, err := unpack(entries)
		var size int64
		for _, file := range files {
			size += file.Content.Size()
		}
		if err == nil && (size != declared || size > maxBytes || len(files) > maxFiles) {
			t.Fatalf("%d files of %d bytes were declared as %d", len(files), size, declared)
		}
	})
}

// Nothing is sent here: an address is only judged.
func FuzzCallbacksNameOnlyListedHosts(f *testing.F) {
	for _, address := range []string{"https://APP.example:443/a?b", "http://app.example@other.example/", "http://app.example:80:80", "http://app.example:443"} {
		f.Add(address)
	}
	c := callbacks{hosts: []string{"app.example"}}
	f.Fuzz(func(t *testing.T, address string) {
		if c.check(address) != nil {
			return
		}
		u, _ := url.Parse(address)
		if !strings.EqualFold(u.Hostname(), "app.example") || !slices.Contains([]string{"http", "https", "http80", "https443"}, u.Scheme+u.Port()) {
			t.Fatalf("%q port %q is allowed", u.Hostname(), u.Port())
		}
	})
}
