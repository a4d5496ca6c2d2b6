package web

import (
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"strconv"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/catalog"
	"github.com/tryout-judge/tryout/server/internal/ratelimit"
)

const defaultPage, maxPage = 50, 500

// A call is a request that has been let in.
type call struct {
	*gin.Context
	caller auth.Caller
	// foreign says that another site's page sent it.
	foreign bool
	maxBody int64
	intake  *ratelimit.Intake
}

// body gives the request's content. Its errors are fit to answer with.
func (c *call) body() io.Reader {
	limited := http.MaxBytesReader(c.Writer, c.Request.Body, c.maxBody)
	return readerFunc(func(p []byte) (n int, err error) {
		if c.Request.ContentLength > c.maxBody {
			return 0, c.errTooLarge()
		}
		n, err = limited.Read(p)
		switch _, tooLarge := errors.AsType[*http.MaxBytesError](err); {
		case tooLarge:
			err = c.errTooLarge()
		case err != nil && !errors.Is(err, io.EOF):
			err = api.Invalid("body_incomplete", "The request's body did not arrive whole.")
		}
		return n, err
	})
}

func (c *call) errTooLarge() error {
	return api.TooLarge("body_too_large", "This request's body may have %d KiB.", c.maxBody>>10)
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func (c *call) decode(into any) error {
	err := c.intake.Decode(c.caller.Address, c.body(), into)
	if _, explained := errors.AsType[*api.Error](err); err != nil && !explained {
		return api.Invalid("invalid_request", "The request cannot be read: %.200v.", err)
	}
	return err
}

// upload gives the files of a multipart form, with their folders, or else the body as a ZIP or a JSON file.
func (c *call) upload() catalog.Upload {
	return func(take func(name string, content io.Reader) error) error {
		if c.ContentType() == "application/json" {
			return take("upload.json", c.body())
		}
		if c.ContentType() != "multipart/form-data" {
			return take("upload.zip", c.body())
		}
		_, options, _ := mime.ParseMediaType(c.GetHeader("Content-Type"))
		form := multipart.NewReader(c.body(), options["boundary"])
		for {
			part, err := form.NextPart()
			if err == io.EOF { // a wrapped EOF is a form that was cut short
				return nil
			}
			if err != nil {
				return badForm(err)
			}
			// Part.FileName would drop the folders.
			_, disposition, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
			if name := disposition["filename"]; name != "" {
				if err := take(name, part); errors.Is(err, io.ErrUnexpectedEOF) {
					return badForm(err)
				} else if err != nil {
					return err
				}
			}
		}
	}
}

func badForm(err error) error {
	if _, explained := errors.AsType[*api.Error](err); explained {
		return err
	}
	return api.Invalid("invalid_request", "The form cannot be read: %.200v.", err)
}

// flag reads a query parameter such as ?wait=true. A bare ?wait is true too.
func (c *call) flag(name string) (bool, error) {
	text, present := c.GetQuery(name)
	if text == "" {
		return present, nil
	}
	value, err := strconv.ParseBool(text)
	if err != nil {
		return false, api.Invalid("invalid_request", "%s must be true or false.", name)
	}
	return value, nil
}

func (c *call) number(name string, fallback, lowest, highest int) (int, error) {
	text := c.Query(name)
	if text == "" {
		return fallback, nil
	}
	value, err := strconv.Atoi(text)
	if err != nil || value < lowest || value > highest {
		return 0, api.Invalid("invalid_request", "%s must be a whole number from %d to %d.", name, lowest, highest)
	}
	return value, nil
}

func (c *call) pageSize() (int, error) { return c.number("limit", defaultPage, 1, maxPage) }

// list reads a parameter that may be repeated, or hold several values between commas.
func (c *call) list(name string) []string {
	return strings.FieldsFunc(strings.Join(c.QueryArray(name), ","), func(r rune) bool { return r == ',' })
}

// download starts an answer that a browser saves and never shows.
func (c *call) download(name, mediaType string) io.Writer {
	c.Header("Content-Type", mediaType)
	c.Header("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	return c.Writer
}
