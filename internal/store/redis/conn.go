package redis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	goredis "github.com/redis/go-redis/v9"

	"leapfrog/internal/store"
)

// Open connects to Redis and checks that it answers. Its errors never
// quote the URL.
func Open(ctx context.Context, cfg Config) (*Store, error) {
	target, err := cfg.parse()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", store.ErrUnusable, err)
	}
	s := &Store{client: target.connect(), config: cfg, scripts: loadScripts()}
	s.slotted.Store(cfg.Mode == Cluster)
	if err := s.greet(ctx, cfg.Mode); err != nil {
		s.Close()
		return nil, fmt.Errorf("%s: %w", cfg, target.explainTLS(ctx, err))
	}
	return s, nil
}

func (s *Store) greet(ctx context.Context, mode Mode) error {
	if mode == "" || mode == Standalone {
		// One node of a cluster would serve some games and refuse the others.
		info := s.client.Info(ctx, "server")
		if info.Err() != nil && !refused(info.Err()) {
			return explain(info.Err())
		}
		is := Mode(cmp.Or(infoField(info.Val(), "redis_mode"), infoField(info.Val(), "server_mode"))) // Valkey's name
		if is == Cluster || is == Sentinel {
			return fmt.Errorf("%w: it runs in %s mode; set REDIS_MODE=%[2]s", store.ErrUnusable, is)
		}
	}
	_, err := s.Mark(ctx)
	return err
}

// refused reports whether err is Redis's own answer, and not a failure to get one.
func refused(err error) bool {
	_, ok := errors.AsType[goredis.Error](err)
	return ok
}

func infoField(info, name string) string {
	for line := range strings.Lines(info) {
		if value, ok := strings.CutPrefix(line, name+":"); ok {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

// explain adds the cause, in an operator's words, to the errors that have one.
func explain(err error) error {
	says := func(codes ...string) bool {
		for _, code := range codes {
			if strings.Contains(err.Error(), code) {
				return true
			}
		}
		return false
	}
	switch {
	case err == nil:
		return nil
	case says("WRONGPASS", "NOAUTH", "without any password configured"):
		return fmt.Errorf("%w: the password is wrong or missing (it follows a colon, as in redis://:password@host): %w", store.ErrUnusable, err)
	case says("DB index is out of range", "cluster support disabled"):
		return fmt.Errorf("%w: %w", store.ErrUnusable, err)
	case says("OOM "):
		return fmt.Errorf("redis is out of memory; raise maxmemory: %w", err)
	case says("READONLY"):
		return fmt.Errorf("redis is a read-only replica; use the primary: %w", err)
	case says("MISCONF"):
		return fmt.Errorf("redis cannot write to its disk, which may be full: %w", err)
	}
	return fmt.Errorf("redis: %w", err)
}
