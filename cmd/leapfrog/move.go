package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"leapfrog/internal/config"
	"leapfrog/internal/migrate"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
	"leapfrog/internal/store/bolt"
	"leapfrog/internal/store/redis"
)

// moveFile moves the embedded file's games into an empty Redis, and marks the
// file as left behind. It may be cut off at any point, and repeated.
func moveFile(ctx context.Context, cfg config.Config, r *redis.Store, log *slog.Logger) error {
	file, err := leftFile(ctx, cfg, r)
	if file == nil {
		return err
	}
	defer file.Close()
	n, err := store.Move(ctx, file, r, func() error { return migrate.Run(ctx, r, log, time.Now()) })
	switch {
	case errors.Is(err, store.ErrOccupied):
		log.Info("Redis already holds games, so it stays the store; the file is kept, and marked as left behind", "file", file.String())
	case err != nil:
		return fmt.Errorf("moving the games from %v: %w", file, err)
	default:
		log.Info("moved the games to Redis; the file is kept, and marked as left behind", "file", file.String(), "records", n)
	}
	return file.SetMark(ctx, store.Mark{Format: record.Format, MovedTo: r.String()})
}

// leftFile opens the embedded file, if it holds games and has not been marked.
func leftFile(ctx context.Context, cfg config.Config, r *redis.Store) (*bolt.Store, error) {
	path, exists := embeddedFile(cfg)
	if !exists {
		return nil, nil
	}
	file, err := bolt.Open(path)
	if err != nil {
		if inUse, _ := store.HasGames(ctx, r); inUse { // so the file is not needed
			return nil, nil
		}
		return nil, fmt.Errorf("the games cannot be moved to Redis: %w", err)
	}
	mark, markErr := file.Mark(ctx)
	held, err := store.HasGames(ctx, file)
	if err = cmp.Or(markErr, err); err == nil && held && mark.MovedTo == "" {
		if err = cmp.Or(checkMark(ctx, file), store.CheckImports(ctx, file)); err == nil {
			return file, nil
		}
	}
	file.Close()
	return nil, err
}
