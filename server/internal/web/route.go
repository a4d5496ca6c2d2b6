package web

import (
	"net/http"
	"reflect"
	"strings"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/openapi"
)

// maxPlainBody bounds a request whose route sets no other limit.
const maxPlainBody = 64 << 10

// A route is all there is to know about one. A pattern's path is beneath /api/v1 unless it begins with a slash.
type route struct {
	pattern string
	who     access
	summary string
	handler handler
}

// A handler is a function with the shapes of what it takes and gives.
type handler struct {
	serve    func(c *call) error
	maxBody  int64
	describe openapi.Operation
}

func (r route) operation() openapi.Operation {
	op := r.handler.describe
	op.Method, op.Path, _ = strings.Cut(r.pattern, " ")
	if !strings.HasPrefix(op.Path, "/") {
		op.Path = "/api/v1/" + op.Path
	}
	op.Summary, op.Role, op.Embed = r.summary, r.who.role, r.who.embed
	return op
}

func tagged(tag string, routes []route) []route {
	for i := range routes {
		routes[i].handler.describe.Tag = tag
	}
	return routes
}

// raw is a handler that writes its own answer, of these media types.
func raw(serve func(*call) error, media ...string) handler {
	return handler{serve, maxPlainBody, openapi.Operation{Statuses: []int{http.StatusOK}, Response: openapi.Body{Media: media}}}
}

// act is a handler that answers with no content.
func act(do func(*call) error) handler {
	return raw(do).status(http.StatusNoContent)
}

// reply is a handler that answers in JSON.
func reply[Out any](answer func(*call) (Out, error)) handler {
	h := raw(func(c *call) error {
		out, err := answer(c)
		if err == nil {
			c.JSON(c.Writer.Status(), out)
		}
		return err
	})
	h.describe.Response.Type = reflect.TypeFor[Out]()
	return h
}

// exchange is a handler that takes and answers JSON.
func exchange[In, Out any](answer func(*call, In) (Out, error)) handler {
	h := reply(func(c *call) (out Out, err error) {
		var in In
		if err := c.decode(&in); err != nil {
			return out, err
		}
		return answer(c, in)
	})
	h.describe.Request.Type = reflect.TypeFor[In]()
	return h
}

// status sets the statuses of success. The first is the one given unless the handler chooses.
func (h handler) status(statuses ...int) handler {
	h.describe.Statuses = statuses
	return h
}

func (h handler) query(name, description string) handler {
	h.describe.Query = append(h.describe.Query, openapi.Parameter{Name: name, Description: description})
	return h
}

func (h handler) paged() handler {
	return h.query("after", "The next of the page before.").query("limit", "How many to give: 50 by default, at most 500.")
}

// takes allows a larger body, of these media types if it is not JSON.
func (h handler) takes(maxBody int64, media ...string) handler {
	h.maxBody, h.describe.Request.Media = maxBody, media
	return h
}

// access says who may call a route. Whose problem or submission it is, the services check.
type access struct {
	// role is the lowest; empty for anyone.
	role api.Role
	// embed lets other sites' pages, and the sessions made for them, call it.
	embed bool
	// sessionOnly refuses API keys, so that a leaked one cannot make more credentials.
	sessionOnly bool
	// tokenless ignores any token, so that an expired one cannot stand in the way of getting another.
	tokenless bool
	// anyOrigin lets in pages that are not among the embed origins.
	anyOrigin bool
	// outsideCourse gives a learning platform's instructor no more than a student's rights.
	outsideCourse bool
}

var (
	anyone       = access{embed: true}
	anyoneHere   = access{}
	newcomer     = access{tokenless: true}
	embedVisitor = access{tokenless: true, embed: true}
	identified   = access{role: api.RoleGuest}
	embedUser    = access{role: api.RoleUser, embed: true}
	user         = access{role: api.RoleUser}
	inSession    = access{role: api.RoleUser, sessionOnly: true}
	teacher      = access{role: api.RoleTeacher}
	siteTeacher  = access{role: api.RoleTeacher, outsideCourse: true}
	admin        = access{role: api.RoleAdmin}
	superuser    = access{role: api.RoleSuperuser}
)
