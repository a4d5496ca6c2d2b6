package openapi

import (
	"cmp"
	"reflect"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
)

// schemas gives every struct a schema under its own name, which others refer to.
type schemas struct {
	named map[string]*jsonschema.Schema
	refs  map[reflect.Type]*jsonschema.Schema
	err   error
}

func newSchemas() *schemas {
	return &schemas{named: map[string]*jsonschema.Schema{}, refs: map[reflect.Type]*jsonschema.Schema{}}
}

func (s *schemas) ref(t reflect.Type) *jsonschema.Schema {
	if s.refs[t] != nil {
		return s.refs[t]
	}
	// Only the fields' own types are replaced: an embedded struct's fields are the outer one's.
	replaced := map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[time.Time](): {Type: "string", Format: "date-time"},
		reflect.TypeFor[[]byte]():    {Type: "string", ContentEncoding: "base64"},
	}
	for _, field := range reflect.VisibleFields(t) {
		inner := field.Type
		for kind := inner.Kind(); kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map; kind = inner.Kind() {
			inner = inner.Elem()
		}
		if field.IsExported() && !field.Anonymous && inner.Kind() == reflect.Struct && replaced[inner] == nil {
			replaced[inner] = s.ref(inner)
		}
	}
	schema, err := jsonschema.ForType(t, &jsonschema.ForOptions{TypeSchemas: replaced})
	if s.err = cmp.Or(s.err, err); err != nil {
		return nil
	}
	for name, property := range schema.Properties {
		// The library marks a pointer's schema as nullable by its type, and a reference has none.
		if property.Ref != "" && len(property.Types) > 0 {
			schema.Properties[name] = &jsonschema.Schema{AnyOf: []*jsonschema.Schema{{Ref: property.Ref}, {Type: "null"}}}
		}
	}
	name := t.Name()
	for s.named[name] != nil {
		name += "Definition"
	}
	s.named[name], s.refs[t] = schema, &jsonschema.Schema{Ref: "#/components/schemas/" + name}
	return s.refs[t]
}
