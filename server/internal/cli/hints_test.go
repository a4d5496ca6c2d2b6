package cli_test

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/tryout-judge/tryout/server/internal/ai/aitest"
	"github.com/tryout-judge/tryout/server/internal/cli/clitest"
)

// The stand-in's answer depends on a comment in the solution. `sent` prints what it has received since the last time.
func TestHints(t *testing.T) {
	model, reported := aitest.Start(t), 0
	model.Answer(func(r aitest.Request) http.HandlerFunc {
		for comment, reply := range map[string]http.HandlerFunc{
			"# slow": aitest.After(nil, nil), "# malformed": aitest.Raw(http.StatusOK, "{"), "# busy": aitest.Busy("900"),
			"# solved": aitest.Say("Write `print(int(input()) * 2)`."),
		} {
			if strings.Contains(r.Material(), comment) {
				return reply
			}
		}
		return aitest.Say("What does input() give?\x1b[2J")
	})
	testscript.Run(t, testscript.Params{
		Dir: "testdata/hints",
		Setup: func(env *testscript.Env) error {
			env.Setenv("MODEL", model.URL)
			project := fmt.Sprintf("[tool.stepik-grader]\nai_base_url = %q\nai_model = %q\nai_api_key_env = 'OTHER_SECRET'\nai_max_tokens = 400\n", model.URL, aitest.Model)
			return errors.Join(clitest.Setup(env), os.WriteFile(env.WorkDir+"/pyproject.toml", []byte(project), 0o600))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits,
			"sent": func(ts *testscript.TestScript, _ bool, _ []string) {
				requests := model.Requests()[reported:]
				reported += len(requests)
				fmt.Fprintf(ts.Stdout(), "%d requests\n%+v\n", len(requests), requests)
			},
		},
	})
}
