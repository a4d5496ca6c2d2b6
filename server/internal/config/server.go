package config

import (
	"cmp"
	"fmt"
	"io"
	"log/slog"
	"reflect"
	"regexp"
	"strings"
	"time"
)

// Storage holds the setting of every command that uses a server's data.
type Storage struct {
	Data string `group:"Server" type:"path" found:"inside" default:"tryout-data" placeholder:"DIR" help:"The folder that holds all the server's data (default: tryout-data)."`
}

// Logging holds the settings of the log of a server or a worker.
type Logging struct {
	LogLevel  slog.Level `group:"Server" default:"info" found:"ok" help:"debug, which logs every request, info, warn or error."`
	LogFormat string     `group:"Server" enum:"text,json" default:"text" found:"ok" help:"text or json."`
}

// Server holds the settings of the server, beside those of Judging.
type Server struct {
	Addr string `group:"Server" default:"127.0.0.1:8080" found:"loopback" help:"The address to listen on."`
	Storage
	Problems     string `group:"Server" type:"path" found:"inside" placeholder:"DIR" help:"A folder of problems to publish and follow, in place of the bundled ones."`
	ShowTests    bool   `group:"Server" help:"Show every test of --problems to everyone, and give programs the files beside the tasks, as for your own course folder."`
	Registration string `group:"Server" enum:"open,code" default:"open" found:"ok" help:"Who may register: open to all, or only with a join code."`
	BrowserRuns  string `group:"Server" enum:"auto,off" default:"auto" found:"ok" help:"Whether free Python and JavaScript runs move to the visitor's browser: auto or off."`
	Logging

	PublicURL      string   `group:"Network" placeholder:"URL" help:"The address at which people reach the server, such as https://judge.example.edu."`
	AllowedHosts   []string `group:"Network" placeholder:"NAME" help:"Further names that the server answers to, or *."`
	EmbedOrigins   []string `group:"Network" default:"localhost" help:"Sites whose pages may run code here, such as https://*.example.edu, or *."`
	TrustedProxies []string `group:"Network" placeholder:"CIDR" help:"Proxies whose X-Forwarded-For is believed."`

	Judge0CallbackHosts []string `group:"Network" name:"judge0-callback-hosts" placeholder:"HOST" help:"Hosts that the Judge0 API may call back, such as app.example.edu or 10.0.0.5:3000."`

	Dispatch
	Quotas `group:"Quotas"`
	Task
	ServerAI
	Glossary
	Linting
	Insights
}

// Validate is called by the command line's parser.
func (s Server) Validate() error {
	return cmp.Or(s.Quotas.Validate(), s.Task.Validate(), s.Insights.Validate(), s.ServerAI.Validate(), s.Dispatch.Validate())
}

// Quotas holds the settings that bound people and requests. Each must be positive.
type Quotas struct {
	RunsPerMinute        int `found:"ok" default:"20" help:"Runs a minute for each person."`
	SubmitsPerMinute     int `found:"ok" default:"10" help:"Submissions a minute for each person."`
	GuestsPerAddress     int `found:"ok" default:"1" help:"How many people's runs and submissions all the guests at one address share."`
	RegistrationsPerHour int `found:"ok" default:"1" help:"Registrations an hour for each address, without a join code."`
	LoginsPerMinute      int `default:"10" help:"Failed sign-ins a minute to one account from one address."`
	MaxActiveRuns        int `found:"ok" default:"2000" help:"Unfinished runs and submissions, those that wait for input included."`

	RequestTests int           `default:"200" help:"Tests that a request may bring."`
	RequestMB    int64         `default:"16" help:"Size of a request's tests or stdin, in MiB."`
	RequestTime  time.Duration `default:"60s" help:"CPU time of all of a request's tests."`
	UploadMB     int64         `default:"1024" help:"Size of an uploaded problem, packed or unpacked, in MiB."`
	UploadFiles  int           `default:"20000" help:"Files in an uploaded problem."`

	Judge0KeepTime time.Duration `name:"judge0-keep-time" default:"24h" help:"How long a finished submission of the Judge0 API can be read."`
	Judge0KeepMB   int64         `name:"judge0-keep-mb" default:"512" help:"Size of all those submissions together, in MiB."`

	ReconnectTime time.Duration `default:"10s" help:"How long a run outlives a WebSocket that was lost."`
	DrainTime     time.Duration `default:"20s" help:"How long a stopping server goes on judging."`
}

// Validate is called by the command line's parser.
func (q Quotas) Validate() error {
	return mustBePositive(q)
}

// Logger writes the log to w.
func (s Logging) Logger(w io.Writer) *slog.Logger {
	options := &slog.HandlerOptions{Level: s.LogLevel}
	if s.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(w, options))
	}
	return slog.New(slog.NewTextHandler(w, options))
}

// wordBreak finds where a field's name has a hyphen as a flag.
var wordBreak = regexp.MustCompile(`([a-z0-9])([A-Z])`)

func mustBePositive(limits any) error {
	for field, value := range reflect.ValueOf(limits).Fields() {
		if value.CanInt() && value.Int() <= 0 {
			return fmt.Errorf("--%s must be above zero: no limit can be turned off", strings.ToLower(wordBreak.ReplaceAllString(field.Name, "$1-$2")))
		}
	}
	return nil
}
