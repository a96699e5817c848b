package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/redis/go-redis/v9"
)

// OpenRedis connects to Redis and checks that it answers. Its errors never
// quote the URL.
func OpenRedis(ctx context.Context, cfg RedisConfig) (Store, error) {
	target, err := cfg.parse()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnusable, err)
	}
	s := &redisStore{client: target.connect(), scripts: loadScripts()}
	s.slotted.Store(cfg.Mode == Cluster)
	if err := s.greet(ctx, cfg.Mode); err != nil {
		s.Close()
		return nil, fmt.Errorf("%s: %w", cfg, target.explainTLS(ctx, err))
	}
	return s, nil
}

func (s *redisStore) greet(ctx context.Context, mode RedisMode) error {
	if mode == "" || mode == Standalone {
		// One node of a cluster would serve some games and refuse the others.
		info := s.client.Info(ctx, "server")
		if _, refused := errors.AsType[redis.Error](info.Err()); info.Err() != nil && !refused {
			return explainRedis(info.Err())
		}
		is := RedisMode(cmp.Or(infoField(info.Val(), "redis_mode"), infoField(info.Val(), "server_mode"))) // Valkey's name
		if is == Cluster || is == Sentinel {
			return fmt.Errorf("%w: it runs in %s mode; set REDIS_MODE=%[2]s", ErrUnusable, is)
		}
	}
	mark, err := s.client.Get(ctx, layoutKey).Result()
	if err != nil && !errors.Is(err, redis.Nil) {
		return explainRedis(err)
	}
	return checkLayout(mark)
}

func infoField(info, name string) string {
	for line := range strings.Lines(info) {
		if value, ok := strings.CutPrefix(line, name+":"); ok {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

// explainRedis adds the cause, in an operator's words, to the errors that have one.
func explainRedis(err error) error {
	says := func(codes ...string) bool {
		for _, code := range codes {
			if strings.Contains(err.Error(), code) {
				return true
			}
		}
		return false
	}
	switch {
	case says("WRONGPASS", "NOAUTH", "without any password configured"):
		return fmt.Errorf("%w: the password is wrong or missing (it follows a colon, as in redis://:password@host): %w", ErrUnusable, err)
	case says("DB index is out of range", "cluster support disabled"):
		return fmt.Errorf("%w: %w", ErrUnusable, err)
	case says("OOM "):
		return fmt.Errorf("redis is out of memory; raise maxmemory: %w", err)
	case says("READONLY"):
		return fmt.Errorf("redis is a read-only replica; use the primary: %w", err)
	case says("MISCONF"):
		return fmt.Errorf("redis cannot write to its disk, which may be full: %w", err)
	}
	return fmt.Errorf("redis: %w", err)
}
