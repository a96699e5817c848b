package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"leapfrog/internal/config"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
	"leapfrog/internal/store/bolt"
	"leapfrog/internal/store/redis"
)

// openStore opens the store that the settings name, if this release may use it.
func openStore(ctx context.Context, cfg config.Config) (store.Backend, error) {
	s, err := openAnyway(ctx, cfg)
	if err != nil {
		return nil, err
	}
	if err := checkMark(ctx, s); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func openAnyway(ctx context.Context, cfg config.Config) (store.Backend, error) {
	if cfg.Redis.URL != "" {
		ctx, cancel := context.WithTimeout(ctx, connectTimeout)
		defer cancel()
		return redis.Open(ctx, cfg.Redis)
	}
	path, err := cfg.DataFile(botFile)
	if err != nil {
		return nil, settingsError{err}
	}
	return bolt.Open(path)
}

// embeddedFile returns the path of the bot's file, and whether it is there.
func embeddedFile(cfg config.Config) (path string, exists bool) {
	path, err := cfg.DataFile(botFile)
	if err != nil {
		return "", false
	}
	_, err = os.Stat(path)
	return path, !errors.Is(err, os.ErrNotExist)
}

func checkMark(ctx context.Context, s store.Backend) error {
	mark, err := s.Mark(ctx)
	switch {
	case err != nil:
		return err
	case mark.Format > record.Format:
		return settingsError{fmt.Errorf("a newer Leapfrog has used %v (format %d, not %d); upgrade this one", s, mark.Format, record.Format)}
	case mark.MovedTo != "":
		return settingsError{fmt.Errorf("the games have moved from %v to %s. Set REDIS_URL to that Redis. To start afresh without it, rename the file", s, mark.MovedTo)}
	}
	return nil
}

// checkRisks refuses a Redis that says that it is set up to lose games.
func checkRisks(ctx context.Context, cfg config.Config, r *redis.Store) error {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	risks, err := r.Risks(ctx)
	if len(risks) == 0 || cfg.AcceptDataLoss {
		return err
	}
	return settingsError{fmt.Errorf("%v could lose games: %s. To run on it all the same, set LEAPFROG_ACCEPT_DATA_LOSS=true", r, strings.Join(risks, "; and "))}
}
