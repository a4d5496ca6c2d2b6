package cli

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/tryout-judge/tryout/server/internal/config"
	"github.com/tryout-judge/tryout/server/internal/doctor"
	"github.com/tryout-judge/tryout/server/internal/engines"
	"github.com/tryout-judge/tryout/server/internal/terminal"
)

type doctorCommand struct {
	config.Judging
}

// Run ends with 1 if something that is not optional does not work.
func (c doctorCommand) Run(ctx context.Context) error {
	return withEngines(c.Judging, func(e *engines.Engines) error {
		style := terminal.StyleFor(os.Stdout)
		var code exitCode
		show := func(check engines.Check) {
			mark := style.Good("ok  ")
			if !check.OK && check.Optional {
				mark = style.Notable("no  ")
			} else if !check.OK {
				mark, code = style.Bad("FAIL"), exitFailed
			}
			fmt.Println(strings.TrimRight(fmt.Sprintf("  %s  %-24s %s", mark, check.Name, check.Detail), " "))
			if !check.OK && check.Fix != "" {
				fmt.Printf("        Fix: %s\n", strings.ReplaceAll(check.Fix, "\n", "\n             "))
			}
		}
		if c.Native != "off" {
			fmt.Println(style.Strong("Native sandbox"))
			for _, check := range engines.Diagnose(ctx) {
				show(check)
			}
		}
		fmt.Println(style.Strong("Languages"))
		for check := range doctor.Languages(ctx, e) {
			show(check)
		}
		fmt.Println(style.Strong("Server"))
		show(doctor.Pages())
		show(doctor.Style(ctx, e))
		return code
	})
}
