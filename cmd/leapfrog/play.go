package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"leapfrog/commands"
	"leapfrog/internal/config"
	"leapfrog/internal/console"
	"leapfrog/internal/store"
	"leapfrog/internal/store/bolt"
)

func playCommand() *cobra.Command {
	return withSettings(&cobra.Command{
		Use:   "play",
		Short: "Play in the terminal, with no Discord",
		Long: `Play in the terminal, with the same commands as on Discord.

Games are kept in a file of their own, apart from the bot's.`,
		Example: "  leapfrog play\n  echo '/grid start 3' | leapfrog play",
		Args:    cobra.NoArgs,
	}, runPlay)
}

func runPlay(cmd *cobra.Command, _ []string, cfg config.Config) error {
	s, closeStore, err := openPlayStore(cmd, cfg)
	if err != nil {
		return err
	}
	defer closeStore()
	handlers, release := newHandlers(cfg, commands.Config{Store: s, Log: newLog(cmd.ErrOrStderr(), cfg)})
	defer release()
	err = console.Run(cmd.Context(), handlers, cmd.InOrStdin(), cmd.OutOrStdout(), console.Options{FileDir: filepath.Join(cfg.DataDir, "files")})
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

// openPlayStore gives a second terminal a store that lasts as long as it does.
func openPlayStore(cmd *cobra.Command, cfg config.Config) (s store.Store, closeStore func(), err error) {
	path, err := cfg.DataFile(playFile)
	if err != nil {
		return nil, nil, settingsError{err}
	}
	s, err = bolt.Open(path)
	if !errors.Is(err, bolt.ErrLocked) {
		return s, func() { s.Close() }, err
	}
	cmd.PrintErrln("Another terminal has your saved games open, so the ones here will not be kept.")
	dir, err := os.MkdirTemp("", "leapfrog")
	if err != nil {
		return nil, nil, err
	}
	s, err = bolt.Open(filepath.Join(dir, playFile))
	if err != nil {
		return nil, nil, errors.Join(err, os.RemoveAll(dir))
	}
	return s, func() { s.Close(); os.RemoveAll(dir) }, nil
}

// runDefault is "leapfrog" with no command.
func runDefault(cmd *cobra.Command, args []string, cfg config.Config) error {
	if cfg.Token != "" {
		return runServe(cmd, args, cfg)
	}
	cmd.PrintErrf("No Discord token is set, so you are playing in the terminal.\n%s\n\n", config.TokenHelp)
	return runPlay(cmd, args, cfg)
}
