package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"leapfrog/internal/config"
	"leapfrog/internal/english"
	"leapfrog/internal/game"
	"leapfrog/internal/store"
	"leapfrog/internal/store/redis"
)

const moveToRedis = "leapfrog export --embedded | leapfrog import -"

func exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export [FILE]",
		Short: "Write a backup of the bot's store",
		Long: `Write a backup of the bot's store to FILE, or to standard output.

Redis can be exported while the bot runs; for the embedded file, stop it first.
A backup holds secrets, such as what picks each day's puzzle: keep it private.`,
		Example: "  leapfrog export backup.jsonl\n  " + moveToRedis,
		Args:    cobra.MaximumNArgs(1),
	}
	embedded := cmd.Flags().Bool("embedded", false, "export the embedded file even though REDIS_URL is set")
	return withSettings(cmd, func(cmd *cobra.Command, args []string, cfg config.Config) error {
		printWarnings(cmd, cfg)
		if *embedded {
			cfg.Redis = redis.Config{}
		}
		if path, exists := embeddedFile(cfg); cfg.Redis.URL == "" && path != "" && !exists {
			return fmt.Errorf("there is nothing to export: %s does not exist", path)
		}
		s, where, err := openStore(cmd.Context(), cfg)
		if err != nil {
			return err
		}
		defer s.Close()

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
			cmd.PrintErrf("Exported %s from %s.\n", english.Count(n, "record"), where)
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
		head := make([]byte, len(store.BackupPrefix))
		n, _ := io.ReadFull(old, head)
		old.Close()
		if n > 0 && string(head) != store.BackupPrefix {
			return fmt.Errorf("%s is not a backup, so it was not overwritten; choose another name", path)
		}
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
		Example: "  leapfrog import backup.jsonl\n  " + moveToRedis,
		Args:    cobra.ExactArgs(1),
	}
	replace := cmd.Flags().Bool("replace", false, "discard what the store holds for the servers and players in the backup")
	return withSettings(cmd, func(cmd *cobra.Command, args []string, cfg config.Config) error {
		printWarnings(cmd, cfg)
		backup, closeBackup, err := openBackup(cmd, args[0])
		if err != nil {
			return err
		}
		defer closeBackup()
		s, where, err := openStore(cmd.Context(), cfg)
		if err != nil {
			return err
		}
		defer s.Close()

		n, err := store.Import(cmd.Context(), s, backup, *replace)
		if errors.Is(err, store.ErrOccupied) {
			return fmt.Errorf("%w; nothing was changed. To put the backup in its place, add --replace", err)
		} else if err != nil {
			return err
		}
		cmd.PrintErrf("Imported %s into %s.\n", english.Count(n, "record"), where)
		return putOffDeletions(cmd.Context(), s, time.Now().Add(game.Keep))
	})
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
	if err != nil {
		return fmt.Errorf("putting off the backup's pending deletions: %w; import it again, with --replace", err)
	}
	return nil
}

// openBackup reads a plain file where it lies. Anything else can be read only
// once, so it is kept in memory: a copy on disk could outlive the import.
func openBackup(cmd *cobra.Command, path string) (backup io.ReadSeeker, closeBackup func(), err error) {
	if info, err := os.Stat(path); path != "-" && err == nil && info.Mode().IsRegular() {
		file, err := os.Open(path)
		return file, func() { file.Close() }, err
	}
	var data []byte
	read := make(chan error, 1)
	go func() { // no signal interrupts the read of a pipe or a terminal
		var err error
		if path == "-" {
			data, err = io.ReadAll(cmd.InOrStdin())
		} else {
			data, err = os.ReadFile(path)
		}
		read <- err
	}()
	select {
	case err := <-read:
		return bytes.NewReader(data), func() {}, err
	case <-cmd.Context().Done():
		return nil, nil, errors.New("interrupted; nothing was changed")
	}
}

func printWarnings(cmd *cobra.Command, cfg config.Config) {
	for _, warning := range slices.Concat(cfg.Warnings, cfg.Hints) {
		cmd.PrintErrln("leapfrog:", warning)
	}
}
