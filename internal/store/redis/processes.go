package redis

import (
	"context"
	"maps"
	"math"
	"slices"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"leapfrog/internal/store"
	"leapfrog/internal/wait"
)

// A process shows that it lives by counting up beside its name. Whoever needs
// to know watches the count, so no two clocks have to agree.
const (
	// Pulse is how often a process calls [Store.Beat].
	Pulse = 3 * time.Second
	// silence is how long a process goes without, before it is taken for dead.
	silence = 4 * Pulse
)

// Beat says that a process lives. It reports whether that is news: the process
// has just begun, or was taken for dead.
func (s *Store) Beat(ctx context.Context, name string) (news bool, err error) {
	n, err := s.client.HIncrBy(ctx, processesKey, name, 1).Result()
	return n == 1, explain(err)
}

// Leave says that processes have ended.
func (s *Store) Leave(ctx context.Context, names ...string) error {
	return explain(s.client.HDel(ctx, processesKey, names...).Err())
}

// Living returns a living process of those that match, or "" if there is none.
// It waits for one's next beat, or else until it can strike them all off.
func (s *Store) Living(ctx context.Context, match func(name string) bool) (string, error) {
	var first map[string]string
	for start := time.Now(); ; {
		beats, err := s.client.HGetAll(ctx, processesKey).Result()
		maps.DeleteFunc(beats, func(name, _ string) bool { return !match(name) })
		if err != nil || len(beats) == 0 {
			return "", explain(err)
		}
		if first == nil {
			first = beats
		}
		for name, count := range beats {
			if count != first[name] {
				return name, nil
			}
		}
		if time.Since(start) > silence {
			return "", s.Leave(ctx, slices.Collect(maps.Keys(beats))...)
		}
		if !wait.For(ctx, Pulse/10) {
			return "", ctx.Err()
		}
	}
}

// Polled reports whether some process keeps asking for alarms, as every bot does
// at least each 2 s. That is the only sign of a release that does not beat.
func (s *Store) Polled(ctx context.Context) (bool, error) {
	const quiet = 4 * time.Second // Redis counts idle time in whole seconds
	var alarms []string
	for b := range bucket(buckets) {
		alarms = append(alarms, b.stamp(), b.due(store.Prompt))
	}
	if s.idle(ctx, alarms...) >= quiet || s.client.Set(ctx, controlKey, "", 3*quiet).Err() != nil {
		return false, ctx.Err()
	}
	// A key that nobody reads shows whether this server keeps idle times at all.
	wait.For(ctx, quiet+time.Second)
	return s.idle(ctx, alarms...) < quiet && s.idle(ctx, controlKey) >= quiet, ctx.Err()
}

// idle is how long ago any of the keys was used, as far as Redis will say.
func (s *Store) idle(ctx context.Context, keys ...string) time.Duration {
	pipe := s.client.Pipeline()
	var replies []*goredis.DurationCmd
	for _, key := range keys {
		replies = append(replies, pipe.ObjectIdleTime(ctx, key))
	}
	_, _ = pipe.Exec(ctx) // a key that is missing gives an error
	least := time.Duration(math.MaxInt64)
	for _, reply := range replies {
		if reply.Err() == nil {
			least = min(least, reply.Val())
		}
	}
	return least
}
