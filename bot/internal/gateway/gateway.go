// Package gateway keeps a process's shards connected to Discord, through
// discordgo, and hands on the few events that the bot needs.
package gateway

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"golang.org/x/sync/errgroup"

	"leapfrog/bot/internal/rest"
)

// A Listener is told of events, in each shard's order. It must not block.
type Listener interface {
	// Interaction is given the event undecoded.
	Interaction(event []byte)
	// Reset says that the bot is in just these of a shard's servers.
	Reset(shard Shard, servers []string)
	Joined(server string)
	Left(server string)
}

// A Shard names one of a number of shards.
type Shard struct{ Index, Of int }

// Holds reports whether the shard gets a server's events.
func (s Shard) Holds(server string) bool {
	id, err := strconv.ParseUint(server, 10, 64)
	return err == nil && (id>>22)%uint64(s.Of) == uint64(s.Index)
}

// Config holds a gateway's settings.
type Config struct {
	Token   string
	Count   int   // of shards; 0 takes Discord's advice
	Shards  []int // those that this process runs; none means all
	REST    *rest.Client
	Take    rest.Take // the budget of identifies that the bot's processes share, if any
	Log     *slog.Logger
	Metrics prometheus.Registerer
}

// A Gateway is one process's shards.
type Gateway struct {
	Config

	budget         *rest.Budget
	connects       *prometheus.CounterVec
	shards, online atomic.Int64
}

// New returns a gateway that has not yet connected.
func New(cfg Config) *Gateway {
	metrics := promauto.With(cfg.Metrics)
	g := &Gateway{
		Config: cfg, budget: rest.NewBudget(cfg.Take, cfg.Log),
		connects: metrics.NewCounterVec(prometheus.CounterOpts{
			Name: "leapfrog_discord_connects_total", Help: "Gateway connections tried, by identify or resume.",
		}, []string{"how"}),
	}
	metrics.NewGaugeFunc(prometheus.GaugeOpts{Name: "leapfrog_discord_shards_online", Help: "Shards with a gateway session."},
		func() float64 { return float64(g.online.Load()) })
	return g
}

type gatewayInfo struct {
	URL    string     `json:"url"`
	Shards int        `json:"shards"`
	Starts startLimit `json:"session_start_limit"`
}

// A startLimit is Discord's count of the bot's identifies. If it runs out,
// Discord resets the token.
type startLimit struct {
	Total       int   `json:"total"`
	Remaining   int   `json:"remaining"`
	ResetAfter  int64 `json:"reset_after"` // in milliseconds
	Concurrency int   `json:"max_concurrency"`
}

// spent reports whether only a reserve is left, for identifies already on their way.
func (l startLimit) spent() bool { return l.Remaining <= l.Total/50+l.Concurrency }

// pause is how long to wait before an identify. Once half of the day's are
// gone, the rest are spread over the time until the reset. As the count is
// Discord's, this holds through any loop of crashes.
func (l startLimit) pause() time.Duration {
	reset := max(time.Duration(l.ResetAfter)*time.Millisecond, time.Second)
	switch {
	case l.spent():
		return reset
	case l.Remaining < l.Total/2:
		return reset / time.Duration(l.Remaining)
	}
	return 0
}

func (g *Gateway) info(ctx context.Context) (gatewayInfo, error) {
	return rest.Fetch[gatewayInfo](ctx, g.REST, &rest.Call{Path: "/gateway/bot"})
}

// Run keeps this process's shards connected until ctx ends or one cannot go on.
func (g *Gateway) Run(ctx context.Context, to Listener) error {
	var info gatewayInfo
	if err := g.REST.Persist(ctx, "find the gateway", func() (err error) {
		info, err = g.info(ctx)
		return err
	}); err != nil {
		return err
	}
	count := cmp.Or(g.Count, info.Shards, 1)
	g.shards.Store(int64(cmp.Or(len(g.Shards), count)))
	group, ctx := errgroup.WithContext(ctx)
	for i := range count {
		if len(g.Shards) > 0 && !slices.Contains(g.Shards, i) {
			continue
		}
		s := &shard{
			Gateway: g, to: to, id: Shard{i, count}, log: g.Log.With("shard", i),
			bucket: "discord-identify-" + strconv.Itoa(i%max(info.Starts.Concurrency, 1)),
		}
		group.Go(func() error { return s.run(ctx) })
	}
	return group.Wait()
}

// Online reports whether each of this process's shards has a session.
func (g *Gateway) Online() bool {
	shards := g.shards.Load()
	return shards > 0 && g.online.Load() == shards
}

// Check returns what would hold up a start, each with its cure. It opens no session.
func (g *Gateway) Check(ctx context.Context) (warnings []string, err error) {
	info, err := g.info(ctx)
	if err != nil {
		return nil, err
	}
	if info.Starts.pause() > 0 {
		warnings = append(warnings, fmt.Sprintf("only %d of today's %d gateway sessions are left, so the bot will wait before it connects; look for a crash loop", info.Starts.Remaining, info.Starts.Total))
	}
	if g.Count > 0 && g.Count < info.Shards {
		warnings = append(warnings, fmt.Sprintf("Discord advises %d shards, not %d; raise DISCORD_SHARD_COUNT", info.Shards, g.Count))
	}
	return warnings, nil
}
