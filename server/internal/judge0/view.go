package judge0

import (
	"encoding/base64"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tryout-judge/tryout/server/internal/api"
)

// A Reply is a JSON object in Judge0's form.
type Reply = map[string]any

var usualFields = []string{"token", "status", "stdout", "stderr", "compile_output", "message", "time", "memory"}

// A View is the fields of a submission that a request asks for, and their encoding.
type View struct {
	fields []string // nil for all
	base64 bool
}

// ViewOf reads the parameters fields and base64_encoded.
func ViewOf(params Params) (View, error) {
	view := View{base64: params.flag("base64_encoded"), fields: usualFields}
	asked := strings.FieldsFunc(params["fields"].text, func(r rune) bool { return r == ',' || r == ' ' })
	if len(asked) == 0 {
		return view, nil
	}
	known := submission{}.fields()
	unknown := slices.DeleteFunc(slices.Clone(asked), func(name string) bool {
		_, ok := known[name]
		return ok || name == "*"
	})
	if len(unknown) > 0 {
		return view, api.Invalid("invalid_request", "invalid fields: [%.500s]", strings.Join(unknown, ", "))
	}
	if view.fields = asked; slices.Contains(asked, "*") {
		view.fields = nil
	}
	return view, nil
}

func (v View) shows(field string) bool {
	return v.fields == nil || slices.Contains(v.fields, field)
}

// text is a field that base64_encoded applies to. An empty one is null.
type text []byte

// reply fails only for text that JSON cannot carry.
func (v View) reply(s submission) (Reply, error) {
	reply := Reply{}
	for name, value := range s.fields() {
		if !v.shows(name) {
			continue
		}
		switch content, isText := value.(text); {
		case !isText:
			reply[name] = value
		case len(content) == 0:
			reply[name] = nil
		case v.base64 || name == "additional_files":
			reply[name] = wrappedBase64(content)
		case utf8.Valid(content):
			reply[name] = string(content)
		default:
			return nil, errNotText("this submission")
		}
	}
	return reply, nil
}

func errNotText(what string) error {
	return api.Invalid("invalid_request", "some attributes for %s cannot be converted to UTF-8, use base64_encoded=true query parameter", what)
}

// fields holds those of Judge0 1.13 and no more, since its SDK fails on one that it does not know.
// Each limit is the one in force, whatever was asked for.
func (s submission) fields() Reply {
	all := Reply{
		"token": s.Token, "status": s.Status.reply(), "status_id": s.Status, "language": s.Language, "language_id": s.Language.ID,
		"created_at": timestamp(s.CreatedAt), "finished_at": timestamp(s.FinishedAt),

		"compiler_options": orNull(s.Options), "command_line_arguments": orNull(s.Arguments), "callback_url": orNull(s.CallbackURL),
		"redirect_stderr_to_stdout": s.MergeStderr,

		"compile_output": text(s.CompileOutput), "message": text(s.Message),
		"time": nil, "wall_time": nil, "memory": nil, "exit_code": nil, "exit_signal": nil,
	}
	for i, content := range s.bulk() {
		all[bulkFields[i]] = text(*content)
	}
	s.Limits.describe(all, func(seconds float64) any { return decimal(seconds) })
	if r := s.Ran; r != nil {
		// No time is zero, which applications would take for none.
		all["time"], all["wall_time"], all["memory"] = decimal(max(r.TimeMS, 1)/1000), decimal(max(r.WallMS, 1)/1000), r.MemoryKB
		all["exit_code"], all["exit_signal"] = r.ExitCode, orNull(r.Signal)
	}
	return all
}

// describe adds the fields that a submission and the server's configuration share, though only one has seconds as numbers.
func (l limits) describe(reply Reply, seconds func(float64) any) {
	reply["cpu_time_limit"], reply["cpu_extra_time"], reply["wall_time_limit"] = seconds(l.CPU), seconds(0), seconds(l.Wall)
	reply["memory_limit"], reply["stack_limit"], reply["max_file_size"] = l.MemoryKB, l.MemoryKB, l.OutputKB
	reply["max_processes_and_or_threads"], reply["number_of_runs"], reply["enable_network"] = l.Processes, 1, false
	reply["enable_per_process_and_thread_time_limit"], reply["enable_per_process_and_thread_memory_limit"] = false, false
}

func orNull[T comparable](value T) any {
	if value == *new(T) {
		return nil
	}
	return value
}

func timestamp(t time.Time) any {
	if t.IsZero() {
		return nil
	}
	return t.UTC().Format("2006-01-02T15:04:05.000Z")
}

// decimal writes seconds to the millisecond, with at least one digit after the point.
func decimal(seconds float64) string {
	return strings.TrimSuffix(strings.TrimSuffix(strconv.FormatFloat(seconds, 'f', 3, 64), "0"), "0")
}

// wrappedBase64 ends a line after every 60 characters and at the end, as Judge0 does.
func wrappedBase64(content []byte) string {
	const bytesPerLine = 45
	wrapped := make([]byte, 0, base64.StdEncoding.EncodedLen(len(content))+len(content)/bytesPerLine+1)
	for line := range slices.Chunk(content, bytesPerLine) {
		wrapped = append(base64.StdEncoding.AppendEncode(wrapped, line), '\n')
	}
	return string(wrapped)
}
