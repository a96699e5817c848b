// Package bot connects the handlers to Discord. It takes interactions from the
// gateway or over HTTP, answers each once and in time, registers the commands,
// and posts the messages that no interaction is waiting for.
package bot

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"log/slog"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"leapfrog/bot/internal/gateway"
	"leapfrog/bot/internal/rest"
	"leapfrog/internal/chat"
)

// ErrFatal marks an error that only a change of settings cures, such as a bad
// token. Restarting the bot will not help.
var ErrFatal = rest.ErrFatal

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

	// Take counts what Discord limits for the whole bot, in a place that its
	// processes share and that outlasts a restart. Without it, or while it fails,
	// a process counts alone.
	Take rest.Take
	// Alone says that no other process runs beside this one. Calls are then counted
	// in memory, and Take only spaces out gateway sessions across restarts.
	Alone bool
}

// A Bot is one process's connection to Discord. It is safe for concurrent use.
type Bot struct {
	cfg     Config
	key     ed25519.PublicKey // nil on the gateway
	log     *slog.Logger
	rest    *rest.Client
	gateway *gateway.Gateway
	tokens  *tokens

	outcomes   *prometheus.CounterVec
	answerTime prometheus.Histogram

	started    atomic.Bool
	app        atomic.Pointer[application]
	dispatcher atomic.Pointer[dispatcher] // set while interactions are taken
}

// New checks the settings and returns a bot that has not yet called Discord.
func New(cfg Config) (*Bot, error) {
	cfg.Token = strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(cfg.Token), "Bot "))
	cfg.APIURL = cmp.Or(cfg.APIURL, "https://discord.com")
	if err := cfg.check(); err != nil {
		return nil, err
	}
	metrics := promauto.With(cfg.Metrics)
	b := &Bot{
		cfg: cfg, log: cmp.Or(cfg.Log, slog.New(slog.DiscardHandler)), tokens: newTokens(),
		outcomes: metrics.NewCounterVec(prometheus.CounterOpts{
			Name: "leapfrog_discord_interactions_total", Help: "Interactions received, by what became of them.",
		}, []string{"outcome"}),
		answerTime: metrics.NewHistogram(prometheus.HistogramOpts{
			Name: "leapfrog_discord_answer_seconds", Help: "Time from receiving an interaction to its first response.",
			Buckets: []float64{.005, .02, .05, .1, .25, .5, 1, 2, 3},
		}),
	}
	if cfg.PublicKey != "" {
		var err error
		b.key, err = hex.DecodeString(cfg.PublicKey)
		if err != nil || len(b.key) != ed25519.PublicKeySize {
			return nil, rest.Fatalf("DISCORD_PUBLIC_KEY must be the 64 hex digits under General Information in the developer portal")
		}
	}
	calls := rest.Config{URL: cfg.APIURL, Token: cfg.Token, Log: b.log, Metrics: cfg.Metrics}
	if !cfg.Alone {
		calls.Take = cfg.Take
	}
	b.rest = rest.New(calls)
	b.gateway = gateway.New(gateway.Config{
		Token: cfg.Token, Count: cfg.ShardCount, Shards: cfg.Shards, REST: b.rest, Take: cfg.Take, Log: b.log, Metrics: cfg.Metrics,
	})
	return b, nil
}

func (c Config) check() error {
	if c.Token == "" || strings.ContainsFunc(c.Token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return rest.Fatalf("DISCORD_TOKEN is empty or holds characters that no token has; copy it again from the Bot page of the developer portal")
	}
	if u, err := url.Parse(c.APIURL); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return rest.Fatalf("DISCORD_API_URL must start with http:// or https:// and name a host")
	}
	if _, err := strconv.ParseUint(c.GuildID, 10, 64); c.GuildID != "" && err != nil {
		return rest.Fatalf("DISCORD_GUILD_ID must be a server's id, all digits")
	}
	if c.ShardCount < 0 || c.ShardCount == 0 && len(c.Shards) > 0 {
		return rest.Fatalf("DISCORD_SHARD_COUNT must be at least 1, and is needed with a list of shards")
	}
	for i, id := range c.Shards {
		if id < 0 || id >= c.ShardCount || slices.Contains(c.Shards[:i], id) {
			return rest.Fatalf("shard %d is listed twice or is outside 0 to %d", id, c.ShardCount-1)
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
	defer b.rest.Transport.CloseIdleConnections()
	running, stop := context.WithCancelCause(ctx)
	var wg sync.WaitGroup
	defer wg.Wait()
	defer stop(nil)
	defer context.AfterFunc(b.rest.Revoked, func() { stop(rest.ErrBadToken) })()

	var ids map[string]string
	err := b.rest.Persist(running, "register commands", func() (err error) {
		ids, err = b.setUp(running, h.Commands())
		return err
	})
	if err == nil {
		servers := newMembership(roster)
		d := newDispatcher(b, h, ids, servers)
		b.dispatcher.Store(d)
		wg.Go(func() { b.rest.KeepTime(running) })
		wg.Go(func() { servers.report(running, b) })
		if b.key != nil {
			b.log.Info("ready", "interactions", "http")
			b.pollServers(running, servers)
		} else {
			err = b.gateway.Run(running, d)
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
	return b.dispatcher.Load() != nil && (b.key != nil || b.gateway.Online())
}

// Now returns the time by Discord's clock, however wrong this machine's is. It
// is right to about a second after any call to Discord, such as
// [Bot.Application], and closer once interactions come. Before the first call
// it is the machine's time.
func (b *Bot) Now() time.Time { return b.rest.Clock.Now() }
