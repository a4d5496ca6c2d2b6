package noldoj

import "encoding/json"

// A bundle is problem.json.
type bundle struct {
	Version int `json:"version"`
	Problem *struct {
		Title        string             `json:"title"`
		Description  string             `json:"description"`
		InputDesc    string             `json:"input_desc"`
		OutputDesc   string             `json:"output_desc"`
		Hint         string             `json:"hint"`
		SampleInput  string             `json:"sample_input"`
		SampleOutput string             `json:"sample_output"`
		Type         string             `json:"problem_type"`
		CompareMode  string             `json:"compare_mode"`
		Tolerance    embedded[bounds]   `json:"real_number_tolerance"`
		Checker      string             `json:"spj_code"`
		Script       string             `json:"scoring_script"`
		Languages    embedded[[]string] `json:"allowed_languages"`
		limits
	} `json:"problem"`
	Groups []struct {
		ID     int                     `json:"id"`
		Name   any                     `json:"subtask_id"`
		Score  float64                 `json:"score"`
		Needs  embedded[[]json.Number] `json:"dependency"`
		Script string                  `json:"scoring_script"`
	} `json:"test_groups"`
	Cases []bundleCase `json:"test_cases"`
}

type bundleCase struct {
	Name   string  `json:"name"`
	Input  *string `json:"input_data"`
	Output *string `json:"output_data"`
	Score  float64 `json:"score"`
	Group  int     `json:"group_id"`
	limits
}

type limits struct {
	TimeMS   float64 `json:"time_limit"`
	MemoryMB float64 `json:"memory_limit"`
}

type bounds struct {
	Absolute *float64 `json:"absolute"`
	Relative *float64 `json:"relative"`
}

// embedded is a value that may come as it is or, straight from the database, as JSON within a string.
type embedded[T any] struct{ value T }

func (e *embedded[T]) UnmarshalJSON(data []byte) error {
	var inner string
	if json.Unmarshal(data, &inner) == nil && (inner == "" || json.Unmarshal([]byte(inner), &e.value) == nil) {
		return nil
	}
	return json.Unmarshal(data, &e.value)
}
