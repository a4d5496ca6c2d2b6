package stepik_test

import (
	"net/http"
	"net/url"
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/tryout-judge/tryout/server/internal/cli"
	"github.com/tryout-judge/tryout/server/internal/cli/clitest"
	"github.com/tryout-judge/tryout/server/internal/engines"
)

// The command has no setting that leads it to a stand-in, so this program is the command with another network under it.
func TestMain(m *testing.M) {
	engines.Init()
	testscript.Main(m, map[string]func(){
		"tryout": func() {
			http.DefaultTransport = &standIn{address: os.Getenv("STAND_IN")}
			os.Exit(cli.Main())
		},
		"xdg-open": func() {
			page, _ := url.Parse(os.Args[1])
			back := page.Query().Get("redirect_uri") + "?code=CODE&state=" + page.Query().Get("state")
			if response, err := http.Get(back); err == nil {
				_ = response.Body.Close()
			}
		},
	})
}

func TestTheCommand(t *testing.T) {
	s := newStandIn(t)
	s.store(nil)
	s.block = object{
		"text":    zipLink + `<a href="https://elsewhere.test/media/attachments/lesson/7/more.zip">more</a>`,
		"options": object{"code_templates": object{"python3": "def add(a, b):\n    pass\n"}},
	}
	s.submission = []object{{"id": 5, "status": "correct", "reply": object{"language": "python3", "code": "def add(a, b): return a + b"}}}
	s.serve(zipPath, zipOf(t, "1", "print(add(1, 2))", "1.clue", "3", "2", "print(add(2, 2))", "2.clue", "4"))
	t.Cleanup(func() {
		for request := range s.seen {
			if u, _ := url.Parse("//" + request); u.Host != "stepik.org" {
				t.Errorf("%s was asked for", request)
			}
		}
	})
	testscript.Run(t, testscript.Params{Dir: "testdata", Setup: func(env *testscript.Env) error {
		env.Setenv("STAND_IN", s.address)
		env.Setenv("KEYS", s.secretsPath())
		return clitest.Setup(env)
	}})
}
