package api

import (
	"cmp"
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
// hold hears of all that is read into memory. Its refusal, and a failure to read, are returned as they are.
func Decode(r io.Reader, into any, hold func(bytes int) error) error {
	// Not transform.Chain, which fails when its own buffer ends inside an escape.
	text := transform.NewReader(r, encoding.UTF8Validator)
	body := &feed{source: transform.NewReader(text, &scanner{exact: exactBytes}), hold: hold}
	decoder := json.NewDecoder(body)
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if err == nil {
		if _, err = decoder.Token(); errors.Is(err, io.EOF) {
			return nil
		}
		return cmp.Or[error](body.failure, Invalid("invalid_json", "There is more text after the JSON object."))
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

// A feed remembers why reading stopped before the end, which a json.Decoder does not tell from a fault of the text.
type feed struct {
	source  io.Reader
	hold    func(bytes int) error
	failure error
}

func (f *feed) Read(p []byte) (int, error) {
	n, err := f.source.Read(p)
	switch err = cmp.Or(f.hold(n), err); {
	case err == nil || errors.Is(err, io.EOF):
		return n, err
	case errors.Is(err, encoding.ErrInvalidUTF8): // the decoder would put U+FFFD for it, and so change a program or a test
		err = Invalid("invalid_json", "This is not UTF-8 text, as JSON must be.")
	}
	f.failure = err
	return 0, err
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
