// Package openapi describes the routes in OpenAPI 3.1, with schemas taken from the Go types that they really use.
package openapi

import (
	"net/http"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/tryout-judge/tryout/server/internal/api"
)

// An Operation is one route.
type Operation struct {
	// Path has parameters in Gin's form, such as /runs/:id.
	Method, Path string
	Tag, Summary string
	// Role is the lowest that may call it; empty for anyone.
	Role  api.Role
	Embed bool
	// OwnErrors says that its errors are in another service's form.
	OwnErrors bool
	Query     []Parameter

	Request, Response Body
	Statuses          []int
}

// A Parameter is one of the query string.
type Parameter struct{ Name, Description string }

// A Body is JSON of a Go type, or raw content of some media types. The zero Body is none.
type Body struct {
	Type  reflect.Type
	Media []string
}

type object = map[string]any

var pathParameter = regexp.MustCompile(`[:*](\w+)`)

// Document returns what to serve as JSON. The schemas of extra types are included too.
func Document(operations []Operation, extra ...reflect.Type) (any, error) {
	schemas, paths := newSchemas(), map[string]object{}
	for _, t := range extra {
		schemas.ref(t)
	}
	for _, op := range operations {
		path := pathParameter.ReplaceAllString(op.Path, "{$1}")
		if paths[path] == nil {
			paths[path] = object{}
		}
		paths[path][strings.ToLower(op.Method)] = describe(op, schemas)
	}
	return object{
		"openapi": "3.1.0",
		"info":    object{"title": "Tryout", "version": "1"},
		"paths":   paths,
		"components": object{
			"schemas":         schemas.named,
			"securitySchemes": object{"token": object{"type": "http", "scheme": "bearer"}},
		},
	}, schemas.err
}

func describe(op Operation, schemas *schemas) object {
	text := object{"type": "string"}
	parameters := []object{}
	for _, match := range pathParameter.FindAllStringSubmatch(op.Path, -1) {
		parameters = append(parameters, object{"name": match[1], "in": "path", "required": true, "schema": text})
	}
	for _, p := range op.Query {
		parameters = append(parameters, object{"name": p.Name, "in": "query", "description": p.Description, "schema": text})
	}
	refusal := content(Body{Type: reflect.TypeFor[api.ErrorBody]()}, schemas)
	if op.OwnErrors {
		refusal = content(Body{Media: []string{"application/json"}}, schemas)
	}
	responses := object{"default": object{"description": "An error", "content": refusal}}
	for _, status := range op.Statuses {
		responses[strconv.Itoa(status)] = object{"description": http.StatusText(status), "content": content(op.Response, schemas)}
	}
	security := []object{{"token": []string{}}}
	if op.Role == "" {
		security = append(security, object{})
	}
	described := object{
		"summary": op.Summary, "tags": []string{op.Tag}, "parameters": parameters, "responses": responses,
		"security": security, "x-role": op.Role, "x-embed": op.Embed,
	}
	if request := content(op.Request, schemas); len(request) > 0 {
		described["requestBody"] = object{"required": true, "content": request}
	}
	return described
}

func content(body Body, schemas *schemas) object {
	media := object{}
	if body.Type != nil {
		media["application/json"] = object{"schema": schemas.ref(body.Type)}
	}
	for _, name := range body.Media {
		media[name] = object{}
	}
	return media
}
