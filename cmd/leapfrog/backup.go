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
	"slices"
	"time"

	"github.com/spf13/cobra"

	"leapfrog/internal/config"
	"leapfrog/internal/game"
	"leapfrog/internal/game/privacy"
	"leapfrog/internal/migrate"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
	"leapfrog/internal/store/redis"
)

func exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export [FILE]",
		Short: "Write a backup of the bot's store",
		Long: `Write a backup of the bot's store to FILE, or to standard output.

Redis can be exported while the bot runs; for the embedded file, stop it first.
A backup holds secrets, such as what picks each day's puzzle: keep it private.`,
		Example: "  leapfrog export backup.jsonl",
		Args:    cobra.MaximumNArgs(1),
	}
	embedded := cmd.Flags().Bool("embedded", false, "export the embedded file, even if REDIS_URL is set or the games have moved there")
	return withSettings(cmd, func(cmd *cobra.Command, args []string, cfg config.Config) error {
		printWarnings(cmd, cfg)
		open := openStore
		if *embedded {
			cfg.Redis, open = redis.Config{}, openAnyway
		}
		if path, exists := embeddedFile(cfg); cfg.Redis.URL == "" && path != "" && !exists {
			return fmt.Errorf("there is nothing to export: %s does not exist, and REDIS_URL is not set", path)
		}
		s, err := open(cmd.Context(), cfg)
		if err != nil {
			return err
		}
		defer s.Close()
		if held, err := store.HasGames(cmd.Context(), s); err != nil || !held {
			return cmp.Or(err, fmt.Errorf("there is nothing to export: %v holds no games", s))
		}
		if err := store.CheckImports(cmd.Context(), s); err != nil {
			return fmt.Errorf("%v was not exported: %w", s, err)
		}
		var n int
		export := func(w io.Writer) (err error) {
			n, err = store.Export(cmd.Context(), s, w)
			return err
		}
		if len(args) == 0 || args[0] == "-" {
			err = export(cmd.OutOrStdout())
		} else {
			err = saveBackup(args[0], export)
		}
		if err == nil {
			cmd.PrintErrf("Exported %s from %v.\n", count(n, "record"), s)
		}
		return err
	})
}

// saveBackup writes a private file in full before it takes the old one's
// place, so a failed export never costs the last backup.
func saveBackup(path string, write func(io.Writer) error) error {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a plain file; name one, or leave it out for standard output", path)
	}
	if old, err := os.Open(path); err == nil {
		defer old.Close()
		if info, err := old.Stat(); err != nil || info.Size() > 0 && !store.IsBackup(old) {
			return fmt.Errorf("%s is not a backup, so it was not overwritten; choose another name", path)
		}
		old.Close() // or Windows would not replace it
	}
	temp, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.tmp")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	if err := errors.Join(write(temp), temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}

func importCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import FILE",
		Short: "Load a backup into the bot's store",
		Long: `Load a backup into the bot's store. FILE may be - for standard input.

Stop the bot first. The whole backup is checked before anything is written.`,
		Example: "  leapfrog import backup.jsonl",
		Args:    cobra.ExactArgs(1),
	}
	replace := cmd.Flags().Bool("replace", false, "discard what the store holds for the servers and players in the backup")
	return withSettings(cmd, func(cmd *cobra.Command, args []string, cfg config.Config) error {
		printWarnings(cmd, cfg)
		in := cmd.InOrStdin()
		if args[0] != "-" {
			file, err := os.Open(args[0])
			if err != nil {
				return err
			}
			defer file.Close()
			in = file
		}
		backup, err := readBackup(cmd.Context(), in)
		if err != nil {
			return err
		}
		s, err := openStore(cmd.Context(), cfg)
		if err != nil {
			return err
		}
		defer s.Close()
		return restore(cmd, cfg, s, backup, *replace)
	})
}

// readBackup waits in the background, as no signal interrupts the read of a pipe or a terminal.
func readBackup(ctx context.Context, in io.Reader) (*store.Backup, error) {
	var backup *store.Backup
	read := make(chan error, 1)
	go func() {
		var err error
		backup, err = store.ReadBackup(ctx, in)
		read <- err
	}()
	var err error
	select {
	case err = <-read:
	case <-ctx.Done():
	}
	switch {
	case ctx.Err() != nil: // which the reading may have met first
		return nil, errors.New("interrupted; nothing was changed")
	case err == nil && backup.Format > record.Format:
		return nil, errors.New("a newer Leapfrog wrote this backup; upgrade this one")
	}
	return backup, err
}

func restore(cmd *cobra.Command, cfg config.Config, s store.Backend, backup *store.Backup, replace bool) error {
	ctx, log, now := cmd.Context(), slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil)), time.Now()
	if r, shared := s.(*redis.Store); shared { // a file's lock keeps a running bot out
		if err := cmp.Or(checkRisks(ctx, cfg, r), checkAlone(ctx, r, false)); err != nil {
			return err
		}
	}
	var erased int
	err := backup.Load(ctx, s, replace, func() (err error) {
		if err := migrate.Run(ctx, s, log, now); err != nil {
			return err
		}
		if erased, err = privacy.EraseAgain(ctx, s, backup, log, now); err != nil {
			return err
		}
		return putOffDeletions(ctx, s, now.Add(game.Keep))
	})
	if errors.Is(err, store.ErrOccupied) {
		return fmt.Errorf("%w; nothing was changed. To put the backup in its place, add --replace", err)
	} else if err != nil {
		return err
	}
	cmd.PrintErrf("Imported %s into %v.\n", count(backup.Records, "record"), s)
	if erased > 0 {
		cmd.PrintErrf("Left out the data of %s, erased since the backup was taken.\n", count(erased, "player"))
	}
	return nil
}

// putOffDeletions starts the wait for each pending deletion again, as a backup
// knows nothing of the play since it was taken.
func putOffDeletions(ctx context.Context, s store.Store, until time.Time) error {
	pending, err := pendingDeletions(ctx, s)
	for _, r := range pending {
		if err == nil && r.Alarm.At.Before(until) {
			r.Alarm.At = until
			_, err = s.Commit(ctx, store.Commit{Space: r.Space, Puts: []store.Put{{Name: r.Name, Value: r.Value, Alarm: r.Alarm}}})
		}
	}
	return err
}

func printWarnings(cmd *cobra.Command, cfg config.Config) {
	for _, warning := range slices.Concat(cfg.Warnings, cfg.Hints) {
		cmd.PrintErrln("leapfrog:", warning)
	}
}
