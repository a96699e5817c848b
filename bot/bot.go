// Package bot connects the handlers to Discord. It takes interactions from the
// gateway or over HTTP, answers each once and in time, registers the commands,
// and posts the messages that no interaction is waiting for.
package bot

import (
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"leapfrog/internal/chat"
)

// ErrFatal marks an error that only a change of settings cures, such as a bad
// token. Restarting the bot will not help.
var ErrFatal = errors.New("the bot cannot run with these settings")

func fatalf(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrFatal, fmt.Sprintf(format, args...))
}

// Config holds a bot's settings. Only Token is required.
type Config struct {
	Token     string // with or without "Bot "
	APIURL    string // scheme and host for REST calls, in place of Discord's
	GuildID   string // register the commands in this server only
	PublicKey string // in hex; if set, interactions come to ServeHTTP and no gateway is opened

	ShardCount int   // 0 takes Discord's advice
	Shards     []int // the shards that this process runs; none means all

	Log     *slog.Logger
	Metrics prometheus.Registerer

	// Take spends n of a named budget, shared by all of the bot's processes, if
	// no more than limit is then spent within window. Otherwise it spends nothing
	// and returns how long to wait before asking again. Calls for one name may
	// give different limits. Without Take, or while it fails, a process counts alone.
	Take func(ctx context.Context, name string, n, limit int, window time.Duration) (wait time.Duration, err error)
}

// timing holds the waits that tests shorten.
type timing struct {
	deferAfter time.Duration // of Discord's 3 s, what a handler gets for a direct answer
	callback   time.Duration // first try of an interaction's callback
	lookup     time.Duration // all tries of a question that a handler waits for
	request    time.Duration // first try of any other REST call
	handshake  time.Duration // from dialling the gateway to its first event
	ack        time.Duration // from a heartbeat to any sign of life
	identify   time.Duration // between identifies in one bucket
	backoff    time.Duration // after a first failure to connect
	drain      time.Duration // for handlers to finish at shutdown
}

// A Bot is one process's connection to Discord. It is safe for concurrent use.
type Bot struct {
	cfg     Config
	key     ed25519.PublicKey // nil on the gateway
	log     *slog.Logger
	metrics *metrics
	timing  timing
	clock   *clock
	budget  *budget
	rest    *rest
	tokens  *tokens

	started    atomic.Bool
	app        atomic.Pointer[application]
	dispatcher atomic.Pointer[dispatcher] // set while interactions are taken
	shards     atomic.Int64               // how many this process runs
	online     atomic.Int64               // how many of them have a session
}

// New checks the settings and returns a bot that has not yet called Discord.
func New(cfg Config) (*Bot, error) {
	cfg.Token = strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(cfg.Token), "Bot "))
	if cfg.APIURL == "" {
		cfg.APIURL = "https://discord.com"
	}
	if err := cfg.check(); err != nil {
		return nil, err
	}
	b := &Bot{cfg: cfg, log: cfg.Log, clock: newClock(), tokens: newTokens(), timing: timing{
		deferAfter: 2 * time.Second,
		callback:   time.Second,
		lookup:     time.Second,
		request:    5 * time.Second,
		handshake:  15 * time.Second,
		ack:        10 * time.Second,
		identify:   5250 * time.Millisecond,
		backoff:    time.Second,
		drain:      12 * time.Second,
	}}
	if b.log == nil {
		b.log = slog.New(slog.DiscardHandler)
	}
	var err error
	if cfg.PublicKey != "" {
		b.key, err = hex.DecodeString(cfg.PublicKey)
		if err != nil || len(b.key) != ed25519.PublicKeySize {
			return nil, fatalf("DISCORD_PUBLIC_KEY must be the 64 hex digits under General Information in the developer portal")
		}
	}
	b.metrics, err = newMetrics(cfg.Metrics, &b.online)
	if err != nil {
		return nil, fmt.Errorf("register metrics: %w", err)
	}
	b.budget = &budget{shared: cfg.Take, log: b.log}
	b.rest = newREST(b)
	return b, nil
}

func (c Config) check() error {
	if c.Token == "" || strings.ContainsFunc(c.Token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return fatalf("DISCORD_TOKEN is empty or holds characters that no token has; copy it again from the Bot page of the developer portal")
	}
	if u, err := url.Parse(c.APIURL); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return fatalf("DISCORD_API_URL must start with http:// or https:// and name a host")
	}
	if _, err := strconv.ParseUint(c.GuildID, 10, 64); c.GuildID != "" && err != nil {
		return fatalf("DISCORD_GUILD_ID must be a server's id, all digits")
	}
	if c.ShardCount < 0 || c.ShardCount == 0 && len(c.Shards) > 0 {
		return fatalf("DISCORD_SHARD_COUNT must be at least 1, and is needed with a list of shards")
	}
	for i, id := range c.Shards {
		if id < 0 || id >= c.ShardCount || slices.Contains(c.Shards[:i], id) {
			return fatalf("shard %d is listed twice or is outside 0 to %d", id, c.ShardCount-1)
		}
	}
	return nil
}

// Run registers h's commands and answers interactions until ctx ends; it then
// finishes those in flight and returns nil. It keeps roster, which may be nil,
// up to date. Outages are waited out, so an error nearly always wraps
// [ErrFatal]. A Bot runs once.
func (b *Bot) Run(ctx context.Context, h chat.Handler, roster chat.Roster) error {
	if b.started.Swap(true) {
		return errors.New("the bot has already run")
	}
	defer b.rest.client.CloseIdleConnections()
	running, stop := context.WithCancelCause(ctx)
	var wg sync.WaitGroup
	defer wg.Wait()
	defer stop(nil)
	wg.Go(func() {
		select {
		case <-b.rest.revoked:
			stop(errBadToken)
		case <-running.Done():
		}
	})

	var ids map[string]string
	err := b.persist(running, "register commands", func() (err error) {
		ids, err = b.setUp(running, h.Commands())
		return err
	})
	if err == nil {
		servers := newMembership(roster)
		d := newDispatcher(b, h, ids, servers)
		b.dispatcher.Store(d)
		wg.Go(func() { b.keepTime(running) })
		wg.Go(func() { servers.report(running, b) })
		if b.key != nil {
			b.log.Info("ready", "interactions", "http")
			b.pollServers(running, servers)
		} else {
			err = b.runShards(running, d)
		}
		b.dispatcher.Store(nil)
		d.drain()
	}
	switch {
	case ctx.Err() != nil:
		return nil
	case running.Err() != nil:
		return context.Cause(running)
	}
	return err
}

// Ready reports whether the bot is taking interactions: its commands are
// registered and, on the gateway, each of its shards has a session.
func (b *Bot) Ready() bool {
	shards := b.shards.Load()
	return b.dispatcher.Load() != nil && (b.key != nil || shards > 0 && b.online.Load() == shards)
}
