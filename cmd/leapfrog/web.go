package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"strings"

	"github.com/spf13/cobra"

	"leapfrog/internal/config"
	"leapfrog/internal/store/bolt"
	"leapfrog/internal/web"
)

func webCommand() *cobra.Command {
	cmd := withSettings(&cobra.Command{
		Use:   "web",
		Short: "Play in a browser, with no Discord",
		Long: `Serve the puzzles, the lessons, training and a daily to a browser on this machine.
Games are kept in a file of their own, apart from the bot's.`,
		Args: cobra.NoArgs,
	}, runWeb)
	cmd.Flags().String("addr", "127.0.0.1:5342", "the loopback address to listen on")
	return cmd
}

func runWeb(cmd *cobra.Command, _ []string, cfg config.Config) error {
	addr, _ := cmd.Flags().GetString("addr")
	if !strings.Contains(addr, ":") {
		addr = ":" + addr
	}
	host, port, err := net.SplitHostPort(addr)
	if host = cmp.Or(host, "127.0.0.1"); err != nil || !web.IsLoopback(host) {
		return usageError{errors.New("--addr must be on this machine, as in 127.0.0.1:5342, because the page asks for no password")}
	}
	path, err := cfg.DataFile(webFile)
	if err != nil {
		return settingsError{err}
	}
	s, err := bolt.Open(path)
	if err != nil {
		return err
	}
	defer s.Close()
	ctx, fail := context.WithCancelCause(cmd.Context())
	defer fail(nil)
	log := newLog(cmd.ErrOrStderr(), cfg)
	games, release, err := localApp(ctx, cfg, s, log)
	if err != nil {
		return err
	}
	defer release()
	at, stop, err := listen(net.JoinHostPort(host, port), web.Local(games), log, fail)
	if err != nil {
		return fmt.Errorf("%w; choose another port with --addr", err)
	}
	defer stop()
	fmt.Fprintf(cmd.OutOrStdout(), "Play at http://%s/ and press Ctrl-C here to stop.\n", at)
	games.Work(ctx, nil)
	if cmd.Context().Err() != nil {
		return nil
	}
	return context.Cause(ctx)
}
