package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"
)

// A RedisMode says what a Redis URL points at.
type RedisMode string

// The modes. The zero value means Standalone.
const (
	Standalone RedisMode = "standalone"
	Sentinel   RedisMode = "sentinel"
	Cluster    RedisMode = "cluster"
)

// RedisConfig says how to reach Redis.
type RedisConfig struct {
	URL  string // a secret: it may hold passwords
	Mode RedisMode
}

// Contexts bound every call. These bound the steps, so that a dead node leaves
// time to try another; a URL's query may override them.
const (
	dialTimeout = time.Second
	ioTimeout   = 10 * time.Second
	maxBackoff  = 100 * time.Millisecond
	poolSize    = 32
)

// topologyAge bounds how long a cluster's hung primary is tried after its
// replica has taken over: it sends no redirect.
const topologyAge = 5 * time.Second

// OpenRedis connects to Redis and checks that it answers. Its errors never
// quote the URL.
func OpenRedis(ctx context.Context, cfg RedisConfig) (Store, error) {
	connect, err := cfg.parse()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnusable, err)
	}
	s := &redisStore{client: connect(), commit: redis.NewScript(commitLua), list: redis.NewScript(listLua)}
	if err := s.greet(ctx, cfg.Mode); err != nil {
		s.Close()
		return nil, fmt.Errorf("%s: %w", cfg, err)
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
		if is := RedisMode(infoField(info.Val(), "redis_mode")); is == Cluster || is == Sentinel {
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

// Check reports what is wrong with the URL or the mode, without connecting.
func (c RedisConfig) Check() error {
	_, err := c.parse()
	return err
}

// String says where Redis is, and nothing secret.
func (c RedisConfig) String() string {
	u, err := c.url()
	if err != nil {
		return "Redis"
	}
	what := "Redis"
	switch c.Mode {
	case Sentinel:
		what = "Redis Sentinel"
	case Cluster:
		what = "Redis Cluster"
	}
	return what + " at " + cmp.Or(u.Host, u.Path, "localhost")
}

// MarshalText keeps the URL out of JSON logs.
func (c RedisConfig) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

func (c RedisConfig) url() (*url.URL, error) {
	scheme, rest, _ := strings.Cut(c.URL, "://")
	if scheme = strings.ToLower(scheme); scheme != "redis" && scheme != "rediss" && scheme != "unix" {
		return nil, errors.New("the URL must start with redis://, rediss:// or unix://, as in redis://localhost:6379")
	}
	// An unescaped /, ? or # ends the host early, and a piece of the password
	// would then be dialled and logged as the address.
	u, err := url.Parse(c.URL)
	if err != nil || strings.Contains(rest, "#") || strings.Contains(u.Path+u.RawQuery, "@") {
		return nil, errors.New("the URL is malformed; in a password, write % as %25, / as %2F, ? as %3F, # as %23, @ as %40 and a space as %20")
	}
	return u, nil
}

// parse returns a function that makes the client. The library's errors quote
// the URL, so none is passed on.
func (c RedisConfig) parse() (func() redis.UniversalClient, error) {
	u, err := c.url()
	if err != nil {
		return nil, err
	}
	query := u.Query()
	if query.Has("master_name") != (c.Mode == Sentinel) {
		return nil, errors.New("REDIS_MODE=sentinel and master_name go together, as in redis://sentinel:26379?master_name=mymaster")
	}
	for _, name := range []string{"read_only", "replica_only", "route_by_latency", "route_randomly"} {
		if query.Has(name) {
			return nil, fmt.Errorf("remove the option %s: a replica could show a player a stale board", name)
		}
	}
	for name, value := range map[string]string{
		"dial_timeout":      dialTimeout.String(),
		"read_timeout":      ioTimeout.String(),
		"max_retry_backoff": maxBackoff.String(),
		"pool_size":         fmt.Sprint(poolSize),
	} {
		if !query.Has(name) {
			u.RawQuery = strings.TrimPrefix(u.RawQuery+"&"+name+"="+value, "&")
		}
	}
	unreadable := fmt.Errorf("the URL has a database number or an option that %s mode does not take", cmp.Or(c.Mode, Standalone))
	quiet := &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}

	switch c.Mode {
	case "", Standalone:
		o, err := redis.ParseURL(u.String())
		if err != nil {
			return nil, unreadable
		}
		o.ContextTimeoutEnabled, o.DisableIdentity, o.DialerRetries, o.PipelinePoolSize = true, true, 1, -1
		o.MaintNotificationsConfig = quiet
		return func() redis.UniversalClient { return redis.NewClient(o) }, nil
	case Sentinel:
		o, err := redis.ParseFailoverURL(u.String())
		if err != nil {
			return nil, unreadable
		}
		o.ContextTimeoutEnabled, o.DisableIdentity, o.DialerRetries, o.PipelinePoolSize = true, true, 1, -1
		return func() redis.UniversalClient { return redis.NewFailoverClient(o) }, nil
	case Cluster:
		o, err := redis.ParseClusterURL(u.String())
		if err != nil || strings.Trim(u.Path, "/0") != "" {
			return nil, unreadable
		}
		o.ContextTimeoutEnabled, o.DisableIdentity, o.DialerRetries, o.PipelinePoolSize = true, true, 1, -1
		o.MaintNotificationsConfig, o.ClusterStateReloadInterval = quiet, topologyAge
		return func() redis.UniversalClient { return redis.NewClusterClient(o) }, nil
	}
	return nil, errors.New("the mode must be standalone, sentinel or cluster")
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
		return fmt.Errorf("%w: the password is wrong or missing: %w", ErrUnusable, err)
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
