package stepik

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
)

// An Address names one step of a lesson. Unit, which may be empty, says in which course.
type Address struct {
	Lesson, Position int
	Unit             string
}

// A lesson's ID may follow its title, as in lesson/Loops-265081.
var stepPath = regexp.MustCompile(`lesson/(?:[^/]*-)?(\d{1,9})/step/(\d{1,4})\b`)

// ParseAddress takes only numbers from a step's URL, which is never requested itself.
func ParseAddress(text string) (Address, error) {
	u, err := url.Parse(text)
	if err != nil || !stepPath.MatchString(u.Path) {
		return Address{}, fmt.Errorf("%q is not the address of a step, such as %s/lesson/265081/step/3", text, site)
	}
	match := stepPath.FindStringSubmatch(u.Path)
	lesson, _ := strconv.Atoi(match[1])
	position, _ := strconv.Atoi(match[2])
	return Address{Lesson: lesson, Position: position, Unit: u.Query().Get("unit")}, nil
}

// A place is a lesson, unit, section or course.
type place struct {
	ID      int    `json:"id"`
	Title   string `json:"title"`
	Section int    `json:"section"`
	Course  int    `json:"course"`
}

type step struct {
	ID       int    `json:"id"`
	Position int    `json:"position"`
	Title    string `json:"title"`
	Block    struct {
		Text string `json:"text"`
		// Options have another shape for each kind of step.
		Options json.RawMessage `json:"options"`
	} `json:"block"`
}

// codeOptions are the options of a programming step.
type codeOptions struct {
	Templates map[string]string `json:"code_templates"`
	Samples   [][2]string       `json:"samples"`
}

type submission struct {
	ID     *int    `json:"id"`
	Status *string `json:"status"`
	Reply  struct {
		Code     string `json:"code"`
		Language string `json:"language"`
	} `json:"reply"`
}

// A task is all that Stepik says of a step. A lesson outside any course has an empty section and course.
type task struct {
	course, section, lesson place
	step                    step
	options                 codeOptions
	last                    submission
}

func (c *Client) task(ctx context.Context, at Address) (t task, err error) {
	if t.lesson, err = c.place(ctx, "lessons", at.Lesson); err != nil {
		return t, err
	}
	if t.section, t.course, err = c.courseOf(ctx, at); err != nil {
		return t, err
	}
	query := url.Values{"lesson": {strconv.Itoa(at.Lesson)}}
	found, err := find(ctx, c, "steps", "steps", query, func(s step) bool { return s.Position == at.Position })
	if err != nil {
		return t, err
	}
	if found == nil {
		return t, fmt.Errorf("lesson %d has no step %d that your account may see", at.Lesson, at.Position)
	}
	t.step = *found
	_ = json.Unmarshal(t.step.Block.Options, &t.options) // a step of another kind has no template and no samples

	query = url.Values{"step": {strconv.Itoa(t.step.ID)}, "order": {"desc"}}
	last, err := find(ctx, c, "submissions", "submissions", query, first[submission])
	if last != nil {
		t.last = *last
	}
	return t, err
}

func (c *Client) courseOf(ctx context.Context, at Address) (section, course place, err error) {
	wanted := func(unit place) bool { return at.Unit == "" || at.Unit == strconv.Itoa(unit.ID) }
	unit, err := find(ctx, c, "units", "units", url.Values{"lesson": {strconv.Itoa(at.Lesson)}}, wanted)
	if err == nil && unit == nil && at.Unit != "" {
		err = fmt.Errorf("lesson %d is not in unit %q: copy the address from the browser again", at.Lesson, at.Unit)
	}
	if unit == nil {
		return section, course, err
	}
	if section, err = c.place(ctx, "sections", unit.Section); err == nil {
		course, err = c.place(ctx, "courses", section.Course)
	}
	return section, course, err
}

func (c *Client) place(ctx context.Context, resource string, id int) (place, error) {
	path := fmt.Sprintf("%s/%d", resource, id)
	found, err := find(ctx, c, resource, path, url.Values{}, first[place])
	if err != nil {
		return place{}, err
	}
	if found == nil {
		return place{}, fmt.Errorf("Stepik does not show %s to your account: join the course first", path)
	}
	return *found, nil
}
