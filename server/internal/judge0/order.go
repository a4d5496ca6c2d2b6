package judge0

import (
	"bytes"
	"errors"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/server/internal/api"
)

// An order is a sound submission with the job that carries it out.
type order struct {
	submission
	job judge.Job
	// unpacked is the size of its additional files. It is set also if they turn out to be at fault.
	unpacked int64
}

// read makes a job of one test, even with no output to expect: a test, unlike a free run,
// is tried on the host's interpreter before WebAssembly's slowness can fail it.
func (s *Service) read(params Params, encoded bool) (order, Faults) {
	f := form{params, Faults{}}
	var o order
	o.submission = submission{
		Token:  uuid.NewString(),
		Source: f.bytes("source_code", encoded), Stdin: f.bytes("stdin", encoded), Expected: f.bytes("expected_output", encoded),
		Archive:     f.bytes("additional_files", true),
		MergeStderr: f.boolean("redirect_stderr_to_stdout"), CallbackURL: strings.TrimSpace(f.text("callback_url")),
		Options: params["compiler_options"].text, Arguments: params["command_line_arguments"].text,
		Limits: s.readLimits(f),
	}
	options, arguments := f.words("compiler_options"), f.words("command_line_arguments")
	offer := s.readLanguage(f)
	s.checkFields(f, o.submission)
	if len(f.faults) > 0 {
		return o, f.faults
	}

	o.Language, o.Interpreted = offer.Name(), !offer.language.Compiled()
	o.job = judge.Job{
		Language: offer.language.ID, Entry: offer.sourceFile(),
		Files:   []sandbox.File{{Name: offer.sourceFile(), Content: sandbox.Bytes(o.Source)}},
		Problem: &problems.Problem{Tests: []problems.Test{{Name: "1", Input: sandbox.Bytes(o.Stdin), Expected: sandbox.Bytes(o.Expected), Visible: true}}},
		Limits: problems.Limits{
			// The judge gives a program that is computing all its CPU time, even past the wall-clock limit.
			Time:   max(duration(min(o.Limits.CPU, o.Limits.Wall)), s.options.Limits.Floor.Time),
			Memory: o.Limits.MemoryKB << 10, Output: o.Limits.OutputKB << 10,
		},
		Command: judge.Command{
			Args: arguments, Wall: duration(o.Limits.Wall), MergeStderr: o.MergeStderr, Unchecked: o.Expected == nil, Raw: true,
		},
	}
	if err := s.addFiles(&o, offer.language); err != nil {
		f.fault("additional_files", "%v", err)
	}
	if err := addOptions(&o.job, offer.language, options); err != nil {
		f.fault("compiler_options", "%v", err)
	}
	if len(f.faults) == 0 {
		s.checkJob(f, o.job)
	}
	return o, f.faults
}

func (s *Service) readLanguage(f form) offer {
	const field = "language_id"
	text := strings.TrimSpace(f.text(field))
	id, err := strconv.Atoi(strings.TrimSuffix(text, ".0"))
	if text == "" {
		f.fault(field, blank)
		return offer{}
	}
	if err != nil {
		f.fault(field, "is not a number")
		return offer{}
	}
	found, err := s.offer(id)
	if err != nil {
		f.fault(field, "%v", err)
	}
	return found
}

func (s *Service) checkFields(f form, sub submission) {
	switch limit := s.options.Limits.SourceSize; {
	case f.faults["source_code"] != nil:
	case len(bytes.TrimSpace(sub.Source)) == 0:
		f.fault("source_code", blank)
	case int64(len(sub.Source)) > limit:
		f.fault("source_code", "is too long (maximum is %d bytes)", limit)
	}
	if int64(len(sub.Stdin)+len(sub.Expected)) > s.options.MaxInput {
		f.fault("stdin", "is too long (maximum is %d bytes, with expected_output)", s.options.MaxInput)
	}
	if sub.CallbackURL != "" {
		if err := s.callbacks.check(sub.CallbackURL); err != nil {
			f.fault("callback_url", "%v", err)
		}
	}
}

// checkJob blames a field for what the judge would refuse.
func (s *Service) checkJob(f form, job judge.Job) {
	refusal, refused := errors.AsType[*api.Error](s.options.Pool.Check(job))
	if !refused {
		return
	}
	switch refusal.Code {
	case judge.InvalidFiles, judge.SourceTooLarge:
		f.fault("additional_files", "%v", refusal)
	case judge.InvalidCommand:
		f.fault("command_line_arguments", "%v", refusal)
	default:
		f.fault("language_id", "%v", refusal)
	}
}

// addFiles lets data be as large as input may be, while sources stay within the limit on sources.
func (s *Service) addFiles(o *order, l language.Language) error {
	if len(o.Archive) == 0 {
		return nil
	}
	own := s.options.Limits
	entries, size, err := listFiles(o.Archive, own.SourceFiles-1, s.options.MaxInput-int64(len(o.Stdin)+len(o.Expected)))
	if err != nil {
		return err
	}
	o.unpacked = size
	files, err := unpack(entries)
	if err != nil {
		return err
	}
	files = slices.DeleteFunc(files, func(file sandbox.File) bool { return file.Name == o.job.Entry })
	if err := sandbox.CheckFiles(slices.Concat(o.job.Files, files)); err != nil {
		return err
	}
	for _, file := range files {
		if file.Content.Size() > own.SourceSize && !l.IsSource(file.Name) {
			o.job.Problem.Supplied = append(o.job.Problem.Supplied, problems.Supplied{File: file})
		} else {
			o.job.Files = append(o.job.Files, file)
		}
	}
	return nil
}

// addOptions has gcc do as on Judge0: compile the source and the files that the options name, and warn only if asked.
// Applications take any compile_output for a failure.
func addOptions(job *judge.Job, l language.Language, options []string) error {
	command := &job.Command
	if len(options) > 0 && !l.Compiled() {
		return errors.New("setting compiler options is only allowed for compiled languages")
	}
	if l.LikeGCC() {
		command.Flags, command.Sources = []string{"-Wno-all"}, []string{job.Entry}
	}
	for _, option := range options {
		name := path.Clean(option)
		if !l.IsSource(name) || !slices.ContainsFunc(job.Files, func(file sandbox.File) bool { return file.Name == name }) {
			command.Flags = append(command.Flags, option)
		} else if l.LikeGCC() {
			command.Sources = append(command.Sources, name)
		}
	}
	return l.CheckFlags(command.Flags)
}
