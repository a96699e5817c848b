package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"leapfrog/bot"
	"leapfrog/commands"
	"leapfrog/internal/app"
	"leapfrog/internal/config"
	"leapfrog/internal/migrate"
	"leapfrog/internal/store"
	"leapfrog/internal/store/redis"
	"leapfrog/internal/web"
	"leapfrog/solver"
)

// httpGrace lets the last replies leave, once the bot has finished with them.
const httpGrace = 2 * time.Second

func serveCommand() *cobra.Command {
	cmd := withSettings(&cobra.Command{
		Use:   "serve",
		Short: "Run the bot on Discord",
		Long: `Run the bot, register its commands and log its invite links.

It needs DISCORD_TOKEN, in the environment or in .env. On Ctrl-C or SIGTERM it
finishes the interactions in flight. Exit status 78 means that restarting will
not help until the settings change.`,
		Args: cobra.NoArgs,
	}, runServe)
	cmd.Flags().Bool(holdFlag, false, "wait to be stopped before exiting 78, for a supervisor that would restart it for ever")
	return cmd
}

// runServe reports a failure in the log, so that the log keeps one format.
func runServe(cmd *cobra.Command, _ []string, cfg config.Config) error {
	if err := cmp.Or(cfg.CheckToken(), cfg.FileRisk); err != nil {
		printWarnings(cmd, cfg)
		return settingsError{err}
	}
	log := newLog(cmd.ErrOrStderr(), cfg)
	for _, hint := range cfg.Hints {
		log.Warn(hint)
	}
	if err := serve(cmd.Context(), cfg, log); err != nil && !errors.Is(err, context.Canceled) {
		log.Error("stopped", "error", err)
		return exitCode(failureStatus(err))
	}
	log.Info("stopped")
	return nil
}

func serve(ctx context.Context, cfg config.Config, log *slog.Logger) error {
	opened, err := openStore(ctx, cfg)
	if err != nil {
		return err
	}
	defer opened.Close()
	log.Info("starting", "version", version(), "store", opened.String())
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	r, shared := opened.(*redis.Store)
	if shared {
		if err := checkRisks(ctx, cfg, r); err != nil {
			return err
		}
		defer announce(ctx, r, fail)()
		if err := checkAlone(ctx, r, true); err != nil {
			return err
		}
		if err := moveFile(ctx, cfg, r, log); err != nil {
			return err
		}
	}
	if err := vetStore(ctx, opened, log); err != nil {
		return err
	}

	metrics := newMetrics()
	s := store.Measure(opened, metrics)
	var b *bot.Bot
	settings := botConfig(cfg, log)
	settings.Metrics, settings.Alone = metrics, !shared
	settings.Take = func(ctx context.Context, name string, n, limit int, window time.Duration) (time.Duration, error) {
		return store.Take(ctx, s, b.Now(), name, n, limit, window)
	}
	b, err = bot.New(settings)
	if err != nil {
		return err
	}
	games, release := newApp(cfg, app.Config{Store: s, Now: b.Now, Log: log, Metrics: metrics, Roles: b, Member: b.Member, Reachable: b.Ready, KeepMoves: cfg.KeepMoves})
	defer release()
	handlers := commands.New(games, commands.Config{PageURL: cfg.PublicURL})

	if cfg.HTTPAddr != "" {
		routes := monitorRoutes(s, func() bool { return ctx.Err() == nil && b.Ready() })
		if cfg.PublicKey != "" {
			routes.Handle("POST /interactions", b)
		}
		if cfg.PublicURL != "" {
			page, err := web.Public(games, cfg.PublicURL)
			if err != nil {
				return settingsError{fmt.Errorf("LEAPFROG_PUBLIC_URL: %w", err)}
			}
			routes.Handle("/", page)
		}
		at, stop, err := listen(cfg.HTTPAddr, routes, log, fail)
		if err != nil {
			return fmt.Errorf("LEAPFROG_HTTP_ADDR: %w", err)
		}
		defer stop()
		log.Info("listening", "addr", at)
	}
	if cfg.MetricsAddr != "" {
		at, stop, err := listen(cfg.MetricsAddr, metricsRoutes(metrics), log, fail)
		if err != nil {
			return fmt.Errorf("LEAPFROG_METRICS_ADDR: %w", err)
		}
		defer stop()
		log.Info("serving metrics", "addr", at)
	}

	// This also learns Discord's time, before any job asks for it.
	if err := bindStore(ctx, cfg, s, b, log); err != nil {
		return err
	}

	if err := migrate.Upgrade(ctx, opened, log, b.Now()); err != nil {
		return err
	}

	// Jobs outlast the signal: the interactions still in flight may add some.
	jobs, stopJobs := context.WithCancel(context.WithoutCancel(ctx))
	var worker sync.WaitGroup
	worker.Go(func() { handlers.Work(jobs, b) })
	defer worker.Wait()
	defer stopJobs()

	if err := b.Run(ctx, handlers, games); err != nil {
		return err
	}
	return context.Cause(ctx)
}

// vetStore refuses half a backup. A store that is full can still be read, and cleared out.
func vetStore(ctx context.Context, s store.Store, log *slog.Logger) error {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	if err := store.CheckImports(ctx, s); err != nil {
		return err
	}
	if err := store.Probe(ctx, s); err != nil {
		log.Error("the store refuses writes, so moves will fail until it is mended", "error", err)
	}
	return nil
}

// listen serves routes until stop is called. If the listener breaks, it calls fail.
func listen(addr string, routes http.Handler, log *slog.Logger, fail func(error)) (at string, stop func(), err error) {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return "", nil, err
	}
	server := newServer(routes, log)
	go func() { fail(server.Serve(listener)) }()
	return listener.Addr().String(), func() {
		ctx, cancel := context.WithTimeout(context.Background(), httpGrace)
		defer cancel()
		if server.Shutdown(ctx) != nil {
			server.Close()
		}
	}, nil
}

// newApp builds the use cases, with a solver of their own. Call release when done with them.
func newApp(cfg config.Config, c app.Config) (a *app.App, release func()) {
	c.Solver = solver.New(solver.Config{Workers: cfg.SolverWorkers, MemoryLimit: cfg.SolverMemory})
	return app.New(c), c.Solver.Close
}

func botConfig(cfg config.Config, log *slog.Logger) bot.Config {
	return bot.Config{
		Token: string(cfg.Token), APIURL: cfg.APIURL, GuildID: cfg.GuildID, PublicKey: cfg.PublicKey,
		ShardCount: cfg.ShardCount, Shards: cfg.Shards, Log: log,
	}
}
