package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"leapfrog/bot"
	"leapfrog/commands"
	"leapfrog/internal/app"
	"leapfrog/internal/config"
	"leapfrog/internal/store"
	"leapfrog/internal/store/bolt"
	"leapfrog/internal/store/redis"
)

const discordTimeout = 20 * time.Second

func doctorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check the settings, the store, the token, the commands and the jobs",
		Long: `Check the settings, the store, the token, the registered commands, the clock and
the jobs, and list the servers whose games are due for deletion.

It is safe beside a running bot. It exits 1 if a check fails; a warning does not.`,
		Args: cobra.NoArgs,
	}
	file := envFileFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		d := doctor{out: cmd.OutOrStdout()}
		if d.checkSettings(*file) {
			d.checkBot(cmd.Context())
		}
		if d.failed {
			return exitCode(exitFailure)
		}
		return nil
	}
	return cmd
}

// A doctor prints one finding a line.
type doctor struct {
	out    io.Writer
	cfg    config.Config
	failed bool
}

func (d *doctor) say(verdict, text string) {
	fmt.Fprintf(d.out, "%-5s %s\n", verdict, strings.ReplaceAll(text, "\n", "\n      "))
}

func (d *doctor) warn(warnings ...string) {
	for _, w := range warnings {
		d.say("warn", w)
	}
}

// passes reports err, if there is one.
func (d *doctor) passes(err error) bool {
	if err != nil {
		d.say("FAIL", err.Error())
		d.failed = true
	}
	return err == nil
}

func (d *doctor) checkSettings(file string) bool {
	var err error
	d.cfg, err = config.Load(file, os.Environ())
	if !d.passes(err) {
		return false
	}
	if d.cfg.File == "" {
		d.say("ok", "Settings: from the environment; there is no .env here")
	} else {
		d.say("ok", "Settings: from the environment and "+d.cfg.File)
	}
	d.warn(d.cfg.Warnings...)
	d.warn(d.cfg.Hints...)
	return true
}

func (d *doctor) checkBot(ctx context.Context) {
	s := d.checkStore(ctx)
	b := d.checkDiscord(ctx)
	if s == nil {
		return
	}
	defer s.Close()
	now := time.Now
	if b != nil {
		now = b.Now
		d.checkOwner(ctx, s, b)
	}
	d.checkJobs(ctx, s, now())
	d.checkDeletions(ctx, s)
}

// checkStore returns the open store, or nil if there is none to read.
func (d *doctor) checkStore(ctx context.Context) store.Store {
	if !d.passes(d.cfg.FileRisk) {
		return nil
	}
	path, exists := embeddedFile(d.cfg)
	if d.cfg.Redis.URL == "" && path != "" && !exists {
		// Making it now could leave it owned by the wrong user.
		if d.passes(checkCreatable(path)) {
			d.say("ok", "Store: the embedded file "+path+", which the bot will make")
		}
		return nil
	}
	s, err := openStore(ctx, d.cfg)
	if errors.Is(err, bolt.ErrLocked) {
		d.warn("Store: the embedded file " + path + " is in use, probably by the running bot, so it, its jobs and its pending deletions were not checked")
		return nil
	}
	if !d.passes(err) {
		return nil
	}
	if file, ok := s.(*bolt.Store); ok && !d.passes(file.Verify()) {
		s.Close()
		return nil
	}

	if r, shared := s.(*redis.Store); shared && !d.checkRedis(ctx, r) {
		return s
	}
	quick, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	if d.passes(store.Probe(quick, s)) && d.passes(store.CheckImports(quick, s)) {
		d.say("ok", "Store: "+s.String())
	}
	return s
}

func (d *doctor) checkRedis(ctx context.Context, r *redis.Store) bool {
	file, err := leftFile(ctx, d.cfg, r)
	if file != nil {
		defer file.Close()
		d.say("ok", fmt.Sprintf("Move: the bot will move the games in %v to Redis, unless that holds some, and mark the file", file))
	}
	return d.passes(cmp.Or(checkRisks(ctx, d.cfg, r), checkAlone(ctx, r, true), err))
}

// checkCreatable tries the nearest directory above path that exists.
func checkCreatable(path string) error {
	for dir := filepath.Dir(path); ; dir = filepath.Dir(dir) {
		trial, err := os.MkdirTemp(dir, ".leapfrog")
		if err == nil {
			return os.Remove(trial)
		}
		if !errors.Is(err, os.ErrNotExist) || dir == filepath.Dir(dir) {
			return fmt.Errorf("%s cannot be made; set LEAPFROG_DATA_DIR to a directory that this user may write to: %w", path, err)
		}
	}
}

// checkDiscord returns a bot that has signed in, or nil.
func (d *doctor) checkDiscord(ctx context.Context) *bot.Bot {
	if !d.passes(d.cfg.CheckToken()) {
		return nil
	}
	b, err := bot.New(botConfig(d.cfg, slog.New(slog.DiscardHandler)))
	if !d.passes(err) {
		return nil
	}
	handlers := commands.New(app.New(app.Config{}), commands.Config{})

	ctx, cancel := context.WithTimeout(ctx, discordTimeout)
	defer cancel()
	report, err := b.Check(ctx, handlers.Commands())
	if report.Name != "" {
		d.say("ok", "Token: it belongs to "+report.Name)
	}
	d.warn(report.Warnings...)
	if !d.passes(err) {
		return nil
	}
	if len(report.Warnings) == 0 {
		d.say("ok", "Commands: registered and up to date")
	}
	d.say("ok", "Invite link: "+report.Invite)
	if report.UserInstall != "" {
		d.say("ok", "User install link: "+report.UserInstall)
	} else {
		d.say("ok", "User install link: none, as it is off on the portal's Installation page, or DISCORD_GUILD_ID is set")
	}
	d.checkClock(report.Skew)
	return b
}

func (d *doctor) checkClock(skew time.Duration) {
	const unsure = 2 * time.Second // Discord tells the time to the second
	if skew.Abs() <= unsure {
		d.say("ok", "Clock: within "+unsure.String()+" of Discord's")
		return
	}
	side := "ahead of"
	if skew < 0 {
		side = "behind"
	}
	d.warn(fmt.Sprintf("Clock: %v %s Discord's. Games follow Discord's, but the log's times are off; turn on time synchronisation (NTP)",
		skew.Abs().Round(time.Second), side))
}
