package commands

// This file stands alone, and uses only what the first release had too, so that
// a copy of it measures that release in the same way.

import (
	"context"
	"encoding/json"
	"strconv"
	"strings"
	"testing"
	"time"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/store"
	"leapfrog/internal/store/storetest"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

// BenchmarkStorage measures what each day's play adds to Redis for good, in
// servers whose players and channels are known already.
func BenchmarkStorage(b *testing.B) {
	for _, c := range []struct {
		name    string
		players int
		start   chat.Request
	}{
		{"unplayed-daily", 0, chat.Request{}},
		{"daily/players=1", 1, chat.Request{Command: "daily"}},
		{"daily/players=5", 5, chat.Request{Command: "daily"}},
		{"race/players=3", 3, chat.Request{Command: "race", Options: map[string]string{"puzzle": "grid", "minutes": "5"}}},
		{"5x5/players=1", 1, chat.Request{Command: "grid start", Options: map[string]string{"size": "5", "minutes": "5"}}},
	} {
		b.Run(c.name, func(b *testing.B) {
			const servers, firstDays, days = 10, 10, 60
			// Redis packs a server's first 128 names tightly, which would flatter a short run.
			h := newHosting(b, servers, storetest.StartRedis(b, "appendonly no", "zset-max-listpack-entries 0"))
			if c.start.Command == "" || c.start.Command == "daily" {
				h.inEach(func(server int) {
					h.send(server, 0, chat.Request{Command: "settings", Options: map[string]string{"post": "true"}})
				})
			}
			play := func(days int) (memory, content int) {
				for range days {
					h.playDay(c.start, c.players)
				}
				return h.size()
			}
			memoryBefore, contentBefore := play(firstDays)
			memory, content := play(days)
			games := float64(servers * days * max(1, c.players))
			b.ReportMetric(float64(memory-memoryBefore)/games, "redis-B/game")
			b.ReportMetric(float64(content-contentBefore)/games, "content-B/game")
			b.ReportMetric(0, "ns/op")
		})
	}
}

// A hosting is handlers with ids as long as Discord's, and a clock of their own.
type hosting struct {
	*inside
	b       *testing.B
	redis   *storetest.Server
	store   store.Store
	servers int
	clock   time.Time
	lastID  int64
	wins    map[string]string // by start
}

// newHosting takes a nil redis for the embedded store.
func newHosting(b *testing.B, servers int, redis *storetest.Server) *hosting {
	h := &hosting{b: b, redis: redis, servers: servers, clock: time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC), wins: map[string]string{}}
	if h.store = storetest.Bolt(b); redis != nil {
		h.store = storetest.Open(b, redis.Config())
	}
	search := solver.New(solver.Config{})
	b.Cleanup(search.Close)
	h.inside = open(app.Config{Store: h.store, Solver: search, Now: func() time.Time { return h.clock }}, 0, Config{})
	return h
}

func (h *hosting) must(err error) {
	h.b.Helper()
	if err != nil {
		h.b.Fatal(err)
	}
}

func (h *hosting) newID() string {
	h.lastID = max(h.lastID+1, (h.clock.UnixMilli()-1420070400000)<<22)
	return strconv.FormatInt(h.lastID, 10)
}

func (h *hosting) Post(context.Context, string, string, chat.Message) (string, error) {
	return h.newID(), nil
}

func (h *hosting) FollowUp(context.Context, chat.Address, chat.Message) (string, error) {
	return h.newID(), nil
}

func (h *hosting) Edit(context.Context, chat.Address, chat.Message) error { return nil }

func (h *hosting) inEach(do func(server int)) {
	for server := range h.servers {
		do(server)
	}
}

func (h *hosting) pass(d time.Duration) {
	h.clock = h.clock.Add(d)
	h.must(h.worker(h).Drain(h.b.Context()))
}

// Servers and users have ids of 18 digits, and channels and messages of 19.
func hostedServer(server int) string  { return strconv.Itoa(812345678901234567 + server) }
func hostedChannel(server int) string { return strconv.Itoa(1212345678901234567 + server) }

func (h *hosting) send(server, player int, req chat.Request) {
	req.ID, req.Time, req.Manager = h.newID(), h.clock, true
	req.Server, req.Channel, req.User = hostedServer(server), hostedChannel(server), strconv.Itoa(412345678901234567+100*server+player)
	reply := h.Handle(h.b.Context(), req)
	if req.Command == "move" && !strings.Contains(reply.Messages[0].Text, "Solved") {
		h.b.Fatal(reply.Messages[0].Text)
	}
	if reply.Sent != nil { // Discord's tokens are about this long
		reply.Sent(h.b.Context(), chat.Address{Channel: req.Channel, Message: h.newID(), Token: strings.Repeat("t", 214), Expires: h.clock.Add(15 * time.Minute)})
	}
}

// playDay has each server's players win a round, and runs every job up to the next noon.
func (h *hosting) playDay(start chat.Request, players int) {
	h.inEach(func(server int) {
		for player := range players {
			if player == 0 || start.Command == "daily" {
				h.send(server, player, start)
			}
		}
	})
	h.pass(30 * time.Second)
	for player := range players {
		h.clock = h.clock.Add(41_237 * time.Millisecond)
		h.inEach(func(server int) {
			table := hostedChannel(server)
			if start.Command == "daily" {
				table = ":daily"
			}
			h.send(server, player, chat.Request{Command: "move", Options: map[string]string{"moves": h.win(server, table)}})
		})
	}
	h.pass(10 * time.Second)
	h.pass(10 * time.Minute)
	h.pass(h.clock.Truncate(24 * time.Hour).Add(36 * time.Hour).Sub(h.clock))
}

// win returns a shortest win of the round at a table.
func (h *hosting) win(server int, table string) string {
	records, err := h.store.Get(h.b.Context(), store.Key{Space: "s" + hostedServer(server), Name: "head/" + table})
	h.must(err)
	var head struct{ D struct{ Start string } }
	h.must(json.Unmarshal(records[0].Value, &head))
	if text := head.D.Start; h.wins[text] == "" {
		start, err := puzzle.Parse(text)
		h.must(err)
		found, err := h.solver.Solve(h.b.Context(), start, solver.Options{})
		h.must(err)
		h.wins[text] = puzzle.FormatLine(found.Moves)
	}
	return h.wins[head.D.Start]
}

// size returns Redis's used_memory, and the bytes of the records' names and values.
func (h *hosting) size() (memory, content int) {
	spaces, err := h.store.Spaces(h.b.Context())
	h.must(err)
	for _, space := range spaces {
		records, err := h.store.List(h.b.Context(), store.Range{Space: space})
		h.must(err)
		for _, r := range records {
			content += len(r.Name) + len(r.Value)
		}
	}
	// Commits leave receipts for a minute, and a restart frees the clients' buffers.
	h.redis.Do("EVAL", `for _, k in ipairs(redis.call('KEYS', '*')) do if redis.call('TTL', k) >= 0 then redis.call('DEL', k) end end`, "0")
	h.redis.Do("SAVE")
	h.redis.Restart()
	_, info, _ := strings.Cut(h.redis.Do("INFO", "memory"), "used_memory:")
	memory, err = strconv.Atoi(strings.Fields(info)[0])
	h.must(err)
	return memory, content
}
