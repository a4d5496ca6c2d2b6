package judge0

import (
	"encoding/base64"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/kballard/go-shellquote"
)

// maxCommandLine is Judge0's limit on compiler options and on arguments.
const maxCommandLine = 512

const blank = "can't be blank"

// Faults lists, by field, what is wrong with a submission.
type Faults map[string][]string

func (f Faults) Error() string { return fmt.Sprint(map[string][]string(f)) }

// A form reads the fields of one submission, and gathers all their faults.
type form struct {
	params Params
	faults Faults
}

func (f form) fault(field, format string, args ...any) {
	f.faults[field] = append(f.faults[field], fmt.Sprintf(format, args...))
}

func (f form) text(field string) string {
	if f.params[field].kind == compound {
		f.fault(field, "must be one value, not an array or an object")
	}
	return f.params[field].text
}

// bytes is nil only for a field that is null or absent.
func (f form) bytes(field string, encoded bool) []byte {
	text := f.text(field)
	switch {
	case f.params[field].kind == null:
		return nil
	case !encoded:
		return []byte(text)
	}
	decoded, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "=\r\n "))
	if err != nil {
		f.fault(field, "is not valid Base64")
	}
	return decoded
}

func (f form) boolean(field string) bool {
	return !slices.Contains([]string{"", "0", "f", "false", "off"}, strings.ToLower(f.text(field)))
}

// number gives usual for a field that is blank or zero, since no limit can be turned off.
func (f form) number(field string, usual, most float64) float64 {
	text := strings.TrimSpace(f.text(field))
	if text == "" {
		return usual
	}
	switch value, err := strconv.ParseFloat(text, 64); {
	case err != nil || math.IsNaN(value):
		f.fault(field, "is not a number")
	case value < 0:
		f.fault(field, "must be greater than or equal to 0")
	case value > most:
		f.fault(field, "must be less than or equal to %s", strconv.FormatFloat(most, 'f', -1, 64))
	case value > 0:
		return value
	}
	return usual
}

// words splits a field as a shell would, and expands nothing.
func (f form) words(field string) []string {
	text := f.text(field)
	if utf8.RuneCountInString(text) > maxCommandLine {
		f.fault(field, "is too long (maximum is %d characters)", maxCommandLine)
		return nil
	}
	words, err := shellquote.Split(text)
	if err != nil {
		f.fault(field, "has a quote that is never closed, or ends in a backslash")
	}
	return words
}
