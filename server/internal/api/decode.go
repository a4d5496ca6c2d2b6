package api

import (
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"strings"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"
)

// Decode reads one JSON value. It refuses a field that it does not know, so that a misspelt one is not ignored.
// A failure to read is returned as it is.
func Decode(r io.Reader, into any) error {
	body := &valueLimit{source: transform.NewReader(r, encoding.UTF8Validator)}
	decoder := json.NewDecoder(body)
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if err == nil {
		if _, err = decoder.Token(); errors.Is(err, io.EOF) {
			return nil
		}
		if body.failure == nil {
			return Invalid("invalid_json", "There is more text after the JSON object.")
		}
	}
	if errors.Is(body.failure, encoding.ErrInvalidUTF8) { // the decoder would put U+FFFD for it, and so change a program or a test
		return Invalid("invalid_json", "This is not UTF-8 text, as JSON must be.")
	}
	if body.failure != nil {
		return body.failure
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return Invalid("invalid_json", "This is not valid JSON: %v, at byte %d.", syntax, syntax.Offset)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mismatch.Field == "" {
			return Invalid("invalid_json", "The JSON must be an object.")
		}
		field := mismatch.Field[strings.LastIndex(mismatch.Field, ".")+1:]
		return Invalid("invalid_request", "%s must be %s, not %.40s.", field, describe(mismatch.Type), mismatch.Value)
	}
	if _, ok := errors.AsType[*time.ParseError](err); ok {
		return Invalid("invalid_request", "A time must look like 2030-01-31T09:00:00Z.")
	}
	switch {
	case errors.Is(err, io.EOF):
		return Invalid("invalid_json", "A JSON object is needed, and nothing was sent.")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return Invalid("invalid_json", "This is not valid JSON: it ends too soon.")
	case strings.HasPrefix(err.Error(), "json: unknown field"):
		return Invalid("invalid_request", "The request has an %.100s.", strings.TrimPrefix(err.Error(), "json: "))
	}
	return Invalid("invalid_request", "A value of the request cannot be read: %.200v.", err)
}

func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice:
		return "an array"
	case reflect.Struct, reflect.Map:
		return "an object"
	case reflect.Float64:
		return "a number"
	default:
		return "a whole number"
	}
}
