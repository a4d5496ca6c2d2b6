package judge0

import (
	"runtime"
	"strconv"
)

// Version is the release of Judge0 whose API this is. Its SDK chooses a table of language ids by it.
const Version = "1.13.1"

// About says what answers.
func About() Reply {
	const home = "https://github.com/tryout-judge/tryout"
	return Reply{"version": Version, "homepage": home, "source_code": home, "maintainer": "Tryout"}
}

// Config gives the default and the largest limits, and what a submission may ask for.
func (s *Service) Config() Reply {
	most := s.mostLimits()
	config := Reply{
		"max_cpu_time_limit": most.CPU, "max_cpu_extra_time": 0, "max_wall_time_limit": most.Wall,
		"max_memory_limit": most.MemoryKB, "max_stack_limit": most.MemoryKB, "max_max_file_size": most.OutputKB,
		"max_max_processes_and_or_threads": most.Processes, "max_number_of_runs": 1, "max_extract_size": s.options.MaxInput >> 10,
		"max_submission_batch_size": s.batchLimit(), "max_queue_size": s.options.Pool.Load().MaxActive,

		"enable_wait_result": true, "enable_batched_submissions": true, "enable_submission_delete": true,
		"enable_additional_files": true, "enable_command_line_arguments": true,
		"enable_compiler_options": true, "allowed_languages_for_compile_options": []string{},
		"enable_callbacks": len(s.callbacks.hosts) > 0, "callbacks_max_tries": callbackTries, "callbacks_timeout": callbackTimeout.Seconds(),

		"allow_enable_network":                             false,
		"allow_enable_per_process_and_thread_time_limit":   false,
		"allow_enable_per_process_and_thread_memory_limit": false,

		"redirect_stderr_to_stdout": false, "maintenance_mode": false, "use_docs_as_homepage": false, "submission_cache_duration": 0,
	}
	s.usualLimits().describe(config, func(seconds float64) any { return seconds })
	return config
}

// System says the little about the machine that anyone may know. Applications call it to see that the server is up.
func (s *Service) System() Reply {
	return Reply{"Architecture": runtime.GOARCH, "CPU(s)": strconv.Itoa(s.options.Pool.Load().Threads)}
}

// Workers describes the one queue, with a worker for each test that can run at once.
func (s *Service) Workers() []Reply {
	load := s.options.Pool.Load()
	return []Reply{{
		"queue": Version, "size": load.Waiting, "available": load.Threads,
		"idle": load.Threads - load.Busy, "working": load.Busy, "paused": 0, "failed": 0,
	}}
}
