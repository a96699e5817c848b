package bot

import (
	"context"
	"maps"
	"math"
	"slices"
	"strconv"
	"sync"
	"time"

	"leapfrog/bot/internal/gateway"
	"leapfrog/bot/internal/rest"
	"leapfrog/internal/chat"
	"leapfrog/internal/wait"
)

const (
	serversPerPage = 200
	pollInterval   = time.Hour
)

// A membership tracks which servers the bot is in and tells the roster, in the
// background: a slow store must not hold up the gateway, nor a dead one lose news.
type membership struct {
	roster chat.Roster
	wake   chan struct{}

	mu       sync.Mutex
	in       map[string]bool
	untold   map[string]bool        // servers whose state the roster has yet to hear
	unsifted map[gateway.Shard]bool // shards whose stored servers have yet to be checked against in
}

func newMembership(roster chat.Roster) *membership {
	return &membership{
		roster: roster, wake: make(chan struct{}, 1),
		in: map[string]bool{}, untold: map[string]bool{}, unsifted: map[gateway.Shard]bool{},
	}
}

func (m *membership) change(f func()) {
	m.mu.Lock()
	f()
	m.mu.Unlock()
	select {
	case m.wake <- struct{}{}:
	default:
	}
}

func (m *membership) has(server string) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.in[server]
}

// Joined says that the bot is in a server.
func (m *membership) Joined(server string) {
	m.change(func() {
		if !m.in[server] {
			m.in[server], m.untold[server] = true, true
		}
	})
}

// Left says that the bot was removed from a server.
func (m *membership) Left(server string) {
	m.change(func() {
		delete(m.in, server)
		m.untold[server] = true
	})
}

// Reset says that the bot is in just these of a shard's servers.
func (m *membership) Reset(shard gateway.Shard, servers []string) {
	m.change(func() {
		maps.DeleteFunc(m.in, func(server string, _ bool) bool { return shard.Holds(server) })
		for _, server := range servers {
			m.in[server], m.untold[server] = true, true
		}
		m.unsifted[shard] = true
	})
}

// report tells the roster of each change until ctx ends.
func (m *membership) report(ctx context.Context, b *Bot) {
	for m.roster != nil {
		select {
		case <-m.wake:
			_ = b.rest.Persist(ctx, "record which servers the bot is in", func() error { return m.flush(ctx) })
		case <-ctx.Done():
			return
		}
	}
}

func (m *membership) flush(ctx context.Context) error {
	if err := m.sift(ctx); err != nil {
		return err
	}
	m.mu.Lock()
	servers := slices.Collect(maps.Keys(m.untold))
	m.mu.Unlock()
	var failure error
	for _, server := range servers {
		m.mu.Lock()
		in := m.in[server]
		m.mu.Unlock()
		tell := m.roster.Left
		if in {
			tell = m.roster.Joined
		}
		if err := tell(ctx, server); err != nil {
			failure = err // but one damaged record must not hold up the rest
			if ctx.Err() != nil {
				break
			}
			continue
		}
		m.mu.Lock()
		if m.in[server] == in {
			delete(m.untold, server)
		}
		m.mu.Unlock()
	}
	return failure
}

// sift finds the servers that removed the bot while it was offline.
func (m *membership) sift(ctx context.Context) error {
	m.mu.Lock()
	shards := slices.Collect(maps.Keys(m.unsifted))
	m.mu.Unlock()
	if len(shards) == 0 {
		return nil
	}
	stored, err := m.roster.Servers(ctx)
	if err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, shard := range shards {
		delete(m.unsifted, shard)
		for _, server := range stored {
			if shard.Holds(server) && !m.in[server] {
				m.untold[server] = true
			}
		}
	}
	return nil
}

// pollServers stands in for the gateway's news of servers until ctx ends.
func (b *Bot) pollServers(ctx context.Context, m *membership) {
	for ctx.Err() == nil {
		_ = b.rest.Persist(ctx, "list the bot's servers", func() error {
			servers, err := b.servers(ctx, math.MaxInt)
			if err == nil {
				m.Reset(gateway.Shard{Of: 1}, servers)
			}
			return err
		})
		wait.For(ctx, pollInterval)
	}
}

// servers lists the servers that the bot is in. It may stop once it has more than most.
func (b *Bot) servers(ctx context.Context, most int) ([]string, error) {
	var ids []string
	for after := "0"; ; after = ids[len(ids)-1] {
		page, err := b.serversAfter(ctx, after, serversPerPage)
		if err != nil {
			return nil, err
		}
		for _, server := range page {
			ids = append(ids, server.ID)
		}
		if len(page) < serversPerPage || len(ids) > most {
			return ids, nil
		}
	}
}

// serversAfter lists the first of the bot's servers whose ids are greater than after.
func (b *Bot) serversAfter(ctx context.Context, after string, limit int) ([]object, error) {
	return rest.Fetch[[]object](ctx, b.rest, &rest.Call{
		Bucket: "servers",
		Path:   "/users/@me/guilds?limit=" + strconv.Itoa(limit) + "&after=" + after,
	})
}
