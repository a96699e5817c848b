package main

import (
	"io"
	"log/slog"
	"os"
	"time"

	"github.com/spf13/cobra"

	"leapfrog/internal/config"
)

// The files in the data directory.
const (
	botFile  = "leapfrog.db"
	playFile = "play.db"
	webFile  = "web.db"
)

const connectTimeout = 10 * time.Second

// A settingsError is a fault that only a change of settings cures.
type settingsError struct{ error }

func (e settingsError) Unwrap() error { return e.error }

func envFileFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("env-file", "", "read the settings from `FILE` in place of .env")
}

// withSettings makes cmd take --env-file, and run with the settings loaded.
func withSettings(cmd *cobra.Command, run func(cmd *cobra.Command, args []string, cfg config.Config) error) *cobra.Command {
	file := envFileFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		cfg, err := config.Load(*file, os.Environ())
		if err != nil {
			return settingsError{err}
		}
		return run(cmd, args, cfg)
	}
	return cmd
}

// newLog starts the log with what the settings have to warn of.
func newLog(w io.Writer, cfg config.Config) *slog.Logger {
	opts := &slog.HandlerOptions{Level: cfg.LogLevel}
	log := slog.New(slog.NewTextHandler(w, opts))
	if cfg.LogJSON {
		log = slog.New(slog.NewJSONHandler(w, opts))
	}
	for _, warning := range cfg.Warnings {
		log.Warn(warning)
	}
	return log
}
