package cli

import (
	"fmt"

	"github.com/tryout-judge/tryout/server/internal/config"
	"github.com/tryout-judge/tryout/server/internal/datadir"
)

type backupCommand struct {
	To string `arg:"" name:"folder" help:"A new folder for the copy."`

	config.Storage
}

func (c backupCommand) Run() error {
	if err := datadir.Dir(c.Data).Backup(c.To); err != nil {
		return err
	}
	fmt.Printf("Backed up to %s. To restore it: tryout serve --data %[1]s\n", c.To)
	return nil
}
