package servertest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"
)

// A document is the OpenAPI document, as far as answers are held against it.
type document struct {
	Paths map[string]map[string]struct {
		Responses map[string]struct {
			Content map[string]struct{ Schema *jsonschema.Schema }
		}
	}
	Components struct{ Schemas map[string]*jsonschema.Schema }

	router   http.ServeMux // finds the path that a request belongs to
	resolved sync.Map      // from a $ref to its *jsonschema.Resolved
}

// Every server of one binary has the same document, so it is read once.
var (
	readDocument   sync.Once
	sharedDocument document
)

func (c Client) document() *document {
	readDocument.Do(func() {
		response, err := Client{T: c.T, URL: c.URL}.Try("GET openapi.json", nil)
		Check(c.T, err)
		text := bytes.ReplaceAll(response.Body, []byte("#/components/schemas/"), []byte("#/$defs/"))
		Check(c.T, json.Unmarshal(text, &sharedDocument))
		for path := range sharedDocument.Paths {
			sharedDocument.router.Handle(strings.Replace(path, "{file}", "{file...}", 1), http.NotFoundHandler())
		}
	})
	return &sharedDocument
}

// Routes lists what the OpenAPI document describes, such as "GET /api/v1/runs/{id}".
func (c Client) Routes() (routes []string) {
	for path, methods := range c.document().Paths {
		for method := range methods {
			routes = append(routes, strings.ToUpper(method)+" "+path)
		}
	}
	slices.Sort(routes)
	return routes
}

// Route is the one of Routes that answered.
func (r Response) Route() string {
	method, path, _ := strings.Cut(r.request, " ")
	_, pattern := sharedDocument.router.Handler(&http.Request{URL: &url.URL{Path: path}})
	return method + " " + strings.Replace(pattern, "...", "", 1)
}

func (d *document) check(r Response) error {
	method, path, _ := strings.Cut(r.Route(), " ")
	operation, described := d.Paths[path][strings.ToLower(method)]
	status := strconv.Itoa(r.Status)
	if r.Status >= http.StatusBadRequest {
		status = "default"
	}
	if !described {
		if strings.Contains(r.request, " /api/") && status != "default" && method != http.MethodOptions {
			return errors.New("the route is not described")
		}
		return nil
	}
	response, listed := operation.Responses[status]
	if !listed {
		return fmt.Errorf("the status %s is not listed", status)
	}
	schema := response.Content["application/json"].Schema
	if schema == nil {
		return nil
	}
	var answer any
	if err := json.Unmarshal(r.Body, &answer); err != nil {
		return err
	}
	if _, known := d.resolved.Load(schema.Ref); !known {
		resolved, err := (&jsonschema.Schema{Ref: schema.Ref, Defs: d.Components.Schemas}).CloneSchemas().Resolve(nil)
		if err != nil {
			return err
		}
		d.resolved.Store(schema.Ref, resolved)
	}
	resolved, _ := d.resolved.Load(schema.Ref)
	return resolved.(*jsonschema.Resolved).Validate(answer)
}
