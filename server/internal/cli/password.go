package cli

import (
	"fmt"

	"github.com/tryout-judge/tryout/server/internal/accounts"
	"github.com/tryout-judge/tryout/server/internal/config"
	"github.com/tryout-judge/tryout/server/internal/datadir"
	"github.com/tryout-judge/tryout/server/internal/store"
)

type resetPasswordCommand struct {
	Username string `arg:"" help:"Whose password to reset."`

	config.Storage
}

func (c resetPasswordCommand) Run() error {
	dir := datadir.Dir(c.Data)
	if err := dir.MustExist(); err != nil {
		return err
	}
	db, err := store.Open(dir.Database())
	if err != nil {
		return err
	}
	defer db.Close()
	credentials, err := accounts.Recover(db, c.Username)
	if err != nil {
		return err
	}
	fmt.Printf("%s is signed out everywhere. New password: %s\n", credentials.User.Username, credentials.Password)
	return nil
}
