package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"leapfrog/commands"
	"leapfrog/internal/app"
	"leapfrog/internal/config"
	"leapfrog/internal/console"
	"leapfrog/internal/migrate"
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
	s, err := openPlayStore(cmd, cfg)
	if err != nil {
		return err
	}
	defer s.Close()
	games, release, err := localApp(cmd.Context(), cfg, s, newLog(cmd.ErrOrStderr(), cfg))
	if err != nil {
		return err
	}
	defer release()
	err = console.Run(cmd.Context(), commands.New(games, commands.Config{}), cmd.InOrStdin(), cmd.OutOrStdout(), console.Options{FileDir: filepath.Join(cfg.DataDir, "files")})
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

// localApp builds the use cases on a file that one player has to themselves.
func localApp(ctx context.Context, cfg config.Config, s *bolt.Store, log *slog.Logger) (a *app.App, release func(), err error) {
	if err := checkMark(ctx, s); err != nil {
		return nil, nil, err
	}
	if err := migrate.Upgrade(ctx, s, log, time.Now()); err != nil {
		return nil, nil, err
	}
	a, release = newApp(cfg, app.Config{Store: s, Log: log})
	return a, release, nil
}

// openPlayStore gives each terminal that is open at once a file of its own.
func openPlayStore(cmd *cobra.Command, cfg config.Config) (*bolt.Store, error) {
	for n, name := 2, playFile; ; n++ {
		path, err := cfg.DataFile(name)
		if err != nil {
			return nil, settingsError{err}
		}
		if s, err := bolt.Open(path); !errors.Is(err, bolt.ErrLocked) {
			return s, err
		}
		name = fmt.Sprintf("play-%d.db", n)
		cmd.PrintErrf("Another terminal has %s open, so the games here are kept in %s.\n", filepath.Base(path), name)
	}
}

// runDefault is "leapfrog" with no command.
func runDefault(cmd *cobra.Command, args []string, cfg config.Config) error {
	if cfg.Token != "" {
		return runServe(cmd, args, cfg)
	}
	cmd.PrintErrf("No Discord token is set, so you are playing in the terminal.\n%s\n\n", config.TokenHelp)
	return runPlay(cmd, args, cfg)
}
