package config

import (
	"fmt"
	"math"
	"strconv"
)

// A projectKey is what one key of [tool.stepik-grader] means here.
type projectKey struct {
	setting string
	// convert gives the setting's value, or else says what the key's must be.
	convert    func(any) (value any, want string)
	serverOnly bool
	// namedOnly keys are ignored in a file that nobody named, so that they do not stop its tasks being graded.
	namedOnly bool
	// path keys are ignored in the same way if they lead out of that file's folder.
	path bool
	// idle says why the key has no effect.
	idle string
}

var projectKeys = map[string]projectKey{
	"timeout_seconds":             {setting: "task_time", convert: asSeconds},
	"sandbox_max_cpu_seconds":     {setting: "task_time", convert: asSeconds},
	"max_memory_mb":               {setting: "task_memory_mb", convert: asCount},
	"sandbox_max_processes":       {setting: "processes", convert: asCount},
	"max_output_bytes":            {setting: "output_mb", convert: asMebibytes},
	"sandbox_max_output_bytes":    {setting: "output_mb", convert: asMebibytes},
	"similar_threshold":           {setting: "similar_threshold", convert: asNumber},
	"much_slower_threshold":       {setting: "much_slower_threshold", convert: asNumber},
	"microbench_max_cases":        {setting: "microbench_max_cases", convert: asCount},
	"encoding":                    {setting: "encoding", convert: asEncoding},
	"use_cache":                   {setting: "cache", convert: asSwitch},
	"record_stats":                {setting: "stats", convert: asSwitch},
	"record_history":              {setting: "history", convert: asSwitch},
	"insights_window_n":           {setting: "insights_window", convert: asCount},
	"insights_active_threshold_t": {setting: "insights_threshold", convert: asCount},
	"insights_clean_streak_k":     {setting: "insights_streak", convert: asCount},
	"glossary_store":              {setting: "glossary_store", convert: asText, path: true},
	"glossary_missing_queue":      {setting: "glossary_missing_queue", convert: asText, path: true},
	"lint":                        {setting: "lint", convert: asSwitch},
	"job_workers":                 {setting: "judge_threads", convert: asCount, serverOnly: true},
	"max_active_runs":             {setting: "max_active_runs", convert: asCount},

	"ai_base_url":        {setting: "ai_base_url", convert: asText, namedOnly: true},
	"ai_api_key_env":     {setting: "ai_api_key_env", convert: asText, namedOnly: true},
	"ai_model":           {setting: "ai_model", convert: asText},
	"ai_max_tokens":      {setting: "ai_max_tokens", convert: asCount},
	"ai_max_hints":       {setting: "ai_max_hints", convert: asCount},
	"ai_timeout_seconds": {setting: "ai_timeout", convert: asSeconds},

	"measure_child_memory": {idle: "the program's own memory is always measured"},
}

// largest keeps a value from overflowing when it becomes bytes or nanoseconds.
const largest = 1 << 32

func positive(value any) (float64, bool) {
	number, _ := strconv.ParseFloat(fmt.Sprint(value), 64) // in quotes it means the same
	return min(number, largest), number > 0
}

func asNumber(value any) (any, string) {
	number, ok := positive(value)
	if !ok {
		return nil, "a number above zero"
	}
	return strconv.FormatFloat(number, 'f', -1, 64), ""
}

func asSeconds(value any) (any, string) {
	number, want := asNumber(value)
	if want != "" {
		return nil, want
	}
	return number.(string) + "s", ""
}

func asCount(value any) (any, string) {
	number, ok := positive(value)
	if !ok || number != math.Trunc(number) {
		return nil, "a whole number above zero"
	}
	return int64(number), ""
}

func asMebibytes(value any) (any, string) {
	bytes, want := asCount(value)
	if want != "" {
		return nil, want
	}
	return (bytes.(int64) + 1<<20 - 1) >> 20, ""
}

func asText(value any) (any, string) {
	if _, ok := value.(string); !ok {
		return nil, "text in quotes"
	}
	return value, ""
}

func asSwitch(value any) (any, string) {
	if _, ok := value.(bool); !ok {
		return nil, "true or false"
	}
	return value, ""
}
