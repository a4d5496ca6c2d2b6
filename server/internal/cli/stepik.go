package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"time"

	"github.com/pkg/browser"

	"github.com/tryout-judge/tryout/server/internal/stepik"
	"github.com/tryout-judge/tryout/server/internal/terminal"
)

type stepikCommand struct {
	Get      stepikGetCommand      `cmd:"" help:"Download a step from Stepik, with its tests."`
	Diagnose stepikDiagnoseCommand `cmd:"" help:"Explain why signing in to Stepik fails."`
}

type stepikGetCommand struct {
	URL string `arg:"" help:"The step's address, such as https://stepik.org/lesson/265081/step/3."`
}

func (c stepikGetCommand) Run(ctx context.Context) error {
	at, err := stepik.ParseAddress(c.URL)
	if err != nil {
		return err
	}
	config, secrets, err := setUpStepik(ctx)
	if err != nil {
		return err
	}
	saved, err := stepikClient(secrets).Get(ctx, at, config.RootDir)
	warn(append(saved.Notes, saved.Failures...)...)
	if err != nil {
		return fmt.Errorf("%w\n`tryout stepik diagnose` checks each step of signing in", err)
	}
	fmt.Println("Saved in", saved.Folder)
	if saved.Source == "" {
		warn("no tests were found: put your own in tests/, as 1 and 1.clue")
	} else {
		fmt.Printf("The tests are from %s. Check your solution with:\n  tryout grade %s\n", saved.Source, saved.Solution)
	}
	if len(saved.Failures) > 0 {
		return exitFailed
	}
	return nil
}

// setUpStepik asks for whatever this is the first use of.
func setUpStepik(ctx context.Context) (stepik.Config, *stepik.Secrets, error) {
	q := &questions{answers: bufio.NewReader(os.Stdin)}
	config, err := stepik.LoadConfig()
	if errors.Is(err, fs.ErrNotExist) {
		config.RootDir = q.ask(ctx, "Folder for all your Stepik tasks", config.RootDir)
		config.SecretsPath = q.ask(ctx, "File for your Stepik keys", config.SecretsPath)
		if err = ctx.Err(); err == nil {
			err = config.Save()
		}
	}
	if err != nil {
		return config, nil, err
	}
	secrets, err := stepik.LoadSecrets(config.SecretsPath)
	if !errors.Is(err, fs.ErrNotExist) {
		return config, secrets, err
	}
	fmt.Fprintf(os.Stderr, "Create an application at %s\nwith the client type Confidential, the grant type Authorization code and the redirect URI %s\n",
		stepik.Applications, secrets.RedirectURI)
	secrets.ClientID, secrets.ClientSecret = q.ask(ctx, "Its client id", ""), q.askSecret(ctx, "Its client secret")
	if secrets.ClientID == "" || secrets.ClientSecret == "" {
		return config, nil, fmt.Errorf("Stepik needs both: answer here, or put client_id and client_secret in %s", config.SecretsPath)
	}
	return config, secrets, secrets.Save()
}

func stepikClient(secrets *stepik.Secrets) *stepik.Client {
	return stepik.NewClient(secrets, stepik.Surroundings{Network: http.DefaultTransport, FirstWait: time.Second, Browse: func(address string) {
		fmt.Fprintf(os.Stderr, "Sign in to Stepik in your browser. If it does not open, go to\n  %s\n", address)
		_ = browser.OpenURL(address)
	}})
}

type stepikDiagnoseCommand struct {
	URL string `arg:"" optional:"" help:"A step to ask for as well."`
}

func (c stepikDiagnoseCommand) Run(ctx context.Context) error {
	var at *stepik.Address
	if c.URL != "" {
		parsed, err := stepik.ParseAddress(c.URL)
		if err != nil {
			return err
		}
		at = &parsed
	}
	config, err := stepik.LoadConfig()
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	secrets, err := stepik.LoadSecrets(config.SecretsPath)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("there is no %s: `tryout stepik get URL` asks for what goes into it", config.SecretsPath)
	}
	findings := []stepik.Finding{{Subject: "keys", Detail: "in " + config.SecretsPath, Err: err}}
	if err == nil {
		findings = append(findings, stepikClient(secrets).Diagnose(ctx, at)...)
	}

	var rows [][]string
	var code exitCode
	style := terminal.StyleFor(os.Stdout)
	for _, f := range findings {
		mark := style.Good("ok")
		if f.Err != nil {
			mark, f.Detail, code = style.Bad("FAILED"), f.Err.Error(), exitFailed
		}
		rows = append(rows, []string{f.Subject, mark, terminal.Plain(f.Detail)})
	}
	fmt.Print(terminal.Table(rows))
	return code
}
