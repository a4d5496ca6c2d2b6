package cli

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/tryout-judge/tryout/frontend"
	"github.com/tryout-judge/tryout/server/internal/browser"
	"github.com/tryout-judge/tryout/server/internal/config"
	"github.com/tryout-judge/tryout/server/internal/engines"
)

type exportEmbedCommand struct {
	To string `arg:"" name:"folder" help:"A folder within the site: a new one, or that of an earlier export."`

	config.Judging
}

func (c exportEmbedCommand) Run(ctx context.Context) error {
	if err := frontend.Ensure(ctx, os.Stderr); err != nil {
		return err
	}
	return withEngines(c.Judging, func(e *engines.Engines) error {
		defer time.AfterFunc(2*time.Second, func() {
			fmt.Fprintln(os.Stderr, "Compressing the interpreters. This takes a minute or two, the first time only.")
		}).Stop()
		manifest, err := browser.Export(ctx, c.To, e.Judge, e.Pack)
		if err != nil {
			return err
		}
		for _, l := range manifest.Languages {
			fmt.Printf("%s: a download of %.1f MB\n", l.Name, float64(l.Core.Size)/1e6)
		}
		fmt.Printf("Wrote %s. Publish it with the site, and add to each page, with the folder's address for FOLDER:\n", c.To)
		fmt.Println(`  <script src="FOLDER/embed.js" async></script>`)
		return nil
	})
}
