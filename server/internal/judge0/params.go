package judge0

import (
	"encoding/json"
	"net/url"
)

// Params are the fields of a request, from its query and its JSON or form. Unknown ones are ignored, as Judge0 does.
type Params map[string]Value

// A Value is a field as text, since clients send numbers as strings and strings as numbers. The zero Value is null.
type Value struct {
	text string
	kind valueKind
}

type valueKind int

const (
	null valueKind = iota
	quoted
	literal // a number, true or false
	compound
)

// UnmarshalJSON takes any value.
func (v *Value) UnmarshalJSON(text []byte) error {
	switch text[0] {
	case 'n':
		*v = Value{}
	case '"':
		v.kind = quoted
		return json.Unmarshal(text, &v.text)
	case '[', '{':
		*v = Value{kind: compound}
	default:
		*v = Value{string(text), literal}
	}
	return nil
}

// With adds the fields of a form or a query, each in place of any of the same name.
func (p Params) With(fields url.Values) Params {
	if p == nil {
		p = Params{}
	}
	for name := range fields {
		p[name] = Value{fields.Get(name), quoted}
	}
	return p
}

// flag is true only for the string: Judge0 ignores a JSON true here, and applications send it without knowing.
func (p Params) flag(name string) bool {
	return p[name] == Value{"true", quoted}
}

// A Batch is the body of a request for several submissions.
type Batch struct {
	Submissions []Params `json:"submissions"`
}

// UnmarshalJSON ignores other fields.
func (b *Batch) UnmarshalJSON(text []byte) error {
	type lenient Batch
	return json.Unmarshal(text, (*lenient)(b))
}
