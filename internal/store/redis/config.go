package redis

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"net/url"
	"time"

	goredis "github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"
)

// A Mode says what a Redis URL points at.
type Mode string

// The modes. The zero value means Standalone.
const (
	Standalone Mode = "standalone"
	Sentinel   Mode = "sentinel"
	Cluster    Mode = "cluster"
)

// Config says how to reach Redis.
type Config struct {
	URL  string // a secret: it may hold passwords
	Mode Mode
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

// Check reports what is wrong with the URL or the mode, without connecting.
func (c Config) Check() error {
	_, err := c.parse()
	return err
}

// String says where Redis is, and nothing secret.
func (c Config) String() string {
	u, err := readURL(c.URL)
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
func (c Config) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// A target is a Redis that has yet to be dialled.
type target struct {
	connect func() goredis.UniversalClient
	addr    string      // of the first node; empty for a Unix socket
	tls     *tls.Config // nil without TLS
}

// parse passes on none of the library's errors, because they quote the URL.
func (c Config) parse() (target, error) {
	mode := cmp.Or(c.Mode, Standalone)
	if mode != Standalone && mode != Sentinel && mode != Cluster {
		return target{}, errors.New("the mode must be standalone, sentinel or cluster")
	}
	u, err := readURL(c.URL)
	if err != nil {
		return target{}, err
	}
	query, files, err := translate(u, mode)
	if err != nil {
		return target{}, err
	}
	if query.Has("master_name") != (mode == Sentinel) {
		return target{}, errors.New("REDIS_MODE=sentinel and master_name go together, as in redis://sentinel:26379?master_name=mymaster")
	}
	for _, name := range []string{"read_only", "replica_only", "route_by_latency", "route_randomly"} {
		if query.Has(name) {
			return target{}, fmt.Errorf("remove the option %s: a replica could show a player a stale board", name)
		}
	}
	for name, value := range map[string]string{
		"dial_timeout":      dialTimeout.String(),
		"read_timeout":      ioTimeout.String(),
		"max_retry_backoff": maxBackoff.String(),
		"pool_size":         fmt.Sprint(poolSize),
	} {
		if !query.Has(name) {
			query.Set(name, value)
		}
	}
	t, ok := newTarget(*u, query, mode)
	if !ok {
		return target{}, blame(*u, query, mode)
	}
	return t, files.load(t.tls)
}

// newTarget reports whether go-redis takes the URL with this query.
func newTarget(u url.URL, query url.Values, mode Mode) (target, bool) {
	u.RawQuery = query.Encode()
	quiet := &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	switch mode {
	case Sentinel:
		o, err := goredis.ParseFailoverURL(u.String())
		if err != nil {
			return target{}, false
		}
		o.ContextTimeoutEnabled, o.DisableIdentity, o.DialerRetries, o.PipelinePoolSize = true, true, 1, -1
		return target{func() goredis.UniversalClient { return goredis.NewFailoverClient(o) }, o.SentinelAddrs[0], o.TLSConfig}, true
	case Cluster:
		o, err := goredis.ParseClusterURL(u.String())
		if err != nil || !isDatabaseZero(u.Path) {
			return target{}, false
		}
		o.ContextTimeoutEnabled, o.DisableIdentity, o.DialerRetries, o.PipelinePoolSize = true, true, 1, -1
		o.MaintNotificationsConfig, o.ClusterStateReloadInterval = quiet, topologyAge
		return target{func() goredis.UniversalClient { return goredis.NewClusterClient(o) }, o.Addrs[0], o.TLSConfig}, true
	}
	o, err := goredis.ParseURL(u.String())
	if err != nil {
		return target{}, false
	}
	o.ContextTimeoutEnabled, o.DisableIdentity, o.DialerRetries, o.PipelinePoolSize = true, true, 1, -1
	o.MaintNotificationsConfig = quiet
	t := target{connect: func() goredis.UniversalClient { return goredis.NewClient(o) }, tls: o.TLSConfig}
	if o.Network == "tcp" {
		t.addr = o.Addr
	}
	return t, true
}
