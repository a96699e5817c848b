package e2e

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"flag"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"leapfrog/commands"
	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/fakediscord"
	"leapfrog/internal/game"
	"leapfrog/internal/game/score"
	"leapfrog/internal/record"
	"leapfrog/internal/supply"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

var turning = flag.Int("servers", 10_000, "how many servers turn their day together in the benchmark of that")

// An eve is a world on the day before a turn. It is set up through the store,
// as Discord's limits would make that take as long as the turn itself.
type eve struct {
	*world
	b      *testing.B
	game   *game.Game
	scores *score.Book
	solver *solver.Solver
	pool   game.Pool
	noon   time.Time
	turn   time.Time
	wins   sync.Map // by start
}

func newEve(b *testing.B, shards int) *eve {
	noon := time.Now().UTC().Truncate(24 * time.Hour).Add(12 * time.Hour)
	w := redisWorld(b, fakediscord.Config{SkipSpec: true, Shards: shards, MaxConcurrency: 16, IdentifyWindow: time.Millisecond, Skew: time.Until(noon)})
	w.set("LEAPFROG_LOG_LEVEL=info")
	w.start().stop() // a first start asks every server for its old commands
	e := &eve{world: w, b: b, solver: solver.New(solver.Config{}), noon: noon, turn: noon.Add(12 * time.Hour)}
	b.Cleanup(e.solver.Close)
	db := record.New(w.store, slog.New(slog.DiscardHandler))
	e.game, e.pool = game.New(db, score.Rules{}, rand.Reader, 0), supply.New(e.solver, rand.Reader).DailyPool()
	e.scores = score.New(db, e.game)
	return e
}

// each does n things, a few at a time.
func (e *eve) each(n int, do func(i int) error) {
	var g errgroup.Group
	g.SetLimit(8)
	for i := range n {
		g.Go(func() error { return do(i) })
	}
	if err := g.Wait(); err != nil {
		e.b.Fatal(err)
	}
}

func (e *eve) caller(in *fakediscord.Channel, user string) game.Caller {
	return game.Caller{ID: "1", Time: e.noon, Space: game.Space(in.Server().ID, ""), Channel: in.ID, User: user}
}

func (e *eve) line(start puzzle.Position) (string, error) {
	if line, known := e.wins.Load(start); known {
		return line.(string), nil
	}
	found, err := e.solver.Solve(e.b.Context(), start, solver.Options{})
	e.wins.Store(start, puzzle.FormatLine(found.Moves))
	return puzzle.FormatLine(found.Moves), err
}

func (e *eve) winDaily(c game.Caller) error {
	r, err := e.game.Today(e.b.Context(), c.Space, c.Time, e.pool)
	if err != nil {
		return err
	}
	line, err := e.line(r.Start.Position)
	if err == nil {
		_, err = e.game.Act(e.b.Context(), c, game.Target{Round: r.ID}, game.Move(line))
	}
	return err
}

// work runs the eve's jobs until none is due.
func (e *eve) work() {
	now := e.noon.Add(time.Minute)
	ctx, stop := context.WithCancel(e.b.Context())
	var wg sync.WaitGroup
	defer wg.Wait()
	defer stop()
	wg.Go(func() {
		commands.New(app.New(app.Config{Store: e.store, Solver: e.solver, Now: func() time.Time { return now }}), commands.Config{}).Work(ctx, &hastyPoster{d: e.Discord})
	})
	for !e.idleUntil(e.turn) {
		time.Sleep(100 * time.Millisecond)
	}
}

// idleUntil reports whether no job is running, or due before a time.
func (e *eve) idleUntil(t time.Time) bool {
	next, err := e.store.Next(e.b.Context())
	return err == nil && !slices.ContainsFunc(next[:], func(at time.Time) bool { return !at.IsZero() && at.Before(t) })
}

// A hastyPoster ages the fake's rate limits where a bot would wait for them.
type hastyPoster struct {
	chat.Poster
	d  *fakediscord.Discord
	mu sync.Mutex
}

func (p *hastyPoster) Edit(context.Context, chat.Address, chat.Message) error { return nil }

func (p *hastyPoster) Post(ctx context.Context, channel, _ string, _ chat.Message) (string, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.d.Advance(time.Second)
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, p.d.URL+"/api/v10/channels/"+channel+"/messages", strings.NewReader(`{"content":"The eve's daily"}`))
	if err != nil {
		return "", err
	}
	req.Header = http.Header{"Authorization": {"Bot " + p.d.Token}, "Content-Type": {"application/json"}, "User-Agent": {"DiscordBot (leapfrog, test)"}}
	resp, err := p.d.Client().Do(req)
	if err != nil {
		return "", err
	}
	defer resp.Body.Close()
	var posted struct{ ID string }
	err = json.NewDecoder(resp.Body).Decode(&posted)
	return posted.ID, err
}

// BenchmarkTurn has many servers post their daily at midnight, within Discord's
// rate limits, while races start and end in others.
func BenchmarkTurn(b *testing.B) {
	const (
		warmUp   = 75 * time.Second // so that races end, as well as start, in the turn's first seconds
		raceGap  = 5 * time.Second
		patience = 30 * time.Minute
	)
	e := newEve(b, 8)
	channels := make([]*fakediscord.Channel, *turning)
	e.each(len(channels), func(i int) error {
		channels[i] = e.Server().Channel()
		_, _, err := e.game.Configure(b.Context(), e.caller(channels[i], "1"), e.pool, func(s *game.Setup) { s.Channel = channels[i].ID })
		return err
	})
	e.work()
	e.each(len(channels)/10*3, func(i int) error { return e.winDaily(e.caller(channels[i/3*10], strconv.Itoa(1e17+i))) })
	e.work()
	e.Leap(e.turn.Add(-time.Hour).Sub(e.Now()))
	bot := e.start()
	e.Leap(e.turn.Add(-warmUp).Sub(e.Now()))
	posts, cpu := e.Calls(fakediscord.Post), e.cpu(bot.cmd.Process.Pid)

	var races raceTimes
	var posted atomic.Bool
	var wg sync.WaitGroup
	defer wg.Wait()
	defer posted.Store(true)
	wg.Go(func() {
		for !posted.Load() {
			wg.Go(func() {
				if err := e.timeRace(&races); err != nil {
					b.Error(err)
				}
			})
			time.Sleep(raceGap)
		}
	})

	// await returns how long after the turn every channel had got there.
	await := func(what string, calls func() int, done func([]fakediscord.Message) bool) float64 {
		for left := slices.Clone(channels); len(left) > 0; time.Sleep(200 * time.Millisecond) {
			if calls() >= len(channels) {
				left = slices.DeleteFunc(left, func(c *fakediscord.Channel) bool { return done(c.Messages()) })
			}
			if e.Now().Sub(e.turn) > patience {
				b.Fatalf("gave up waiting for %s", what)
			}
		}
		return e.Now().Sub(e.turn).Seconds()
	}
	edits := func() int { return e.Calls(fakediscord.Edit) }
	b.ReportMetric(await("the dailies", func() int { return e.Calls(fakediscord.Post) - posts }, func(m []fakediscord.Message) bool { return len(m) == 2 }), "last-daily-s")
	b.ReportMetric(float64(edits()), "old-cards-by-then")
	posted.Store(true)
	b.ReportMetric(await("the old cards", edits, func(m []fakediscord.Message) bool { return m[0].Edits > 0 }), "last-old-card-s")
	wg.Wait()

	b.ReportMetric(float64(races.count), "races")
	for unit, late := range races.latest {
		b.ReportMetric(late.Seconds(), unit)
	}
	b.ReportMetric(float64(e.Refusals(http.StatusTooManyRequests)), "429s")
	b.ReportMetric((e.cpu(bot.cmd.Process.Pid) - cpu).Seconds(), "bot-cpu-s")
	b.ReportMetric(bot.peakMB(), "peak-MB")
	b.ReportMetric(0, "ns/op")
}

// raceTimes holds the worst lateness of each step of a race.
type raceTimes struct {
	mu     sync.Mutex
	count  int
	latest map[string]time.Duration
}

func (r *raceTimes) add(late map[string]time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for unit, worst := range r.latest {
		late[unit] = max(late[unit], worst)
	}
	r.count, r.latest = r.count+1, late
}

func hasButton(label string) func(fakediscord.Message) bool {
	return func(m fakediscord.Message) bool {
		_, found := m.Button(label)
		return found
	}
}

// timeRace runs a race of a minute, which one of two players wins, and times what its channel shows.
func (e *eve) timeRace(times *raceTimes) error {
	channel := e.Server().Channel()
	ann := e.User("ann " + channel.ID).In(channel)
	if _, err := ann.Slash("/race grid level:easy minutes:1").Wait(); err != nil {
		return err
	}
	r, err := e.game.Head(e.b.Context(), e.caller(channel, "").Ref(""))
	if err != nil || r.ID == "" {
		return fmt.Errorf("no race began: %v, %w", channel.Messages(), err)
	}
	line, err := e.line(r.Start.Position)
	if err != nil {
		return err
	}
	// when returns the first moment, from a time on, at which the channel is as wanted.
	when := func(from time.Time, want func([]fakediscord.Message) bool) time.Time {
		time.Sleep(from.Sub(e.Now()))
		if !soon(func() bool { return want(channel.Messages()) }) {
			e.b.Errorf("a race is stuck at %v", channel.Messages())
		}
		return e.Now()
	}
	before := len(channel.Messages())
	started := when(r.Opens, func(m []fakediscord.Message) bool { return slices.ContainsFunc(m, hasButton("Play")) })
	dealt := when(r.Opens, func([]fakediscord.Message) bool { return slices.ContainsFunc(ann.Sees(), hasButton("Hint")) })
	_, err = e.User("bob " + channel.ID).In(channel).Slash("/move " + line).Wait()
	var ended, results time.Time
	var wg sync.WaitGroup
	wg.Go(func() {
		ended = when(r.Deadline, func(m []fakediscord.Message) bool { return !slices.ContainsFunc(m, hasButton("Play")) })
	})
	results = when(r.Deadline, func(m []fakediscord.Message) bool { return len(m) > before })
	wg.Wait()
	if late := max(dealt.Sub(r.Opens), results.Sub(r.Closes())); late > 2*time.Second {
		e.b.Logf("the race that opened %v after the turn was %v late", r.Opens.Sub(e.turn).Round(time.Second), late)
	}
	times.add(map[string]time.Duration{
		"start-late-s": started.Sub(r.Opens), "board-late-s": dealt.Sub(r.Opens),
		"card-after-deadline-s": ended.Sub(r.Deadline), "card-after-close-s": ended.Sub(r.Closes()),
		"results-after-deadline-s": results.Sub(r.Deadline), "results-after-close-s": results.Sub(r.Closes()),
	})
	return err
}

// BenchmarkDailyAfterACrowd has 20 people type /daily together, just after the
// end of a daily that they and thousands of others won.
func BenchmarkDailyAfterACrowd(b *testing.B) {
	const winners, callers = 5000, 20
	e := newEve(b, 1)
	channel := e.Server().Channel()
	user := func(i int) *fakediscord.User { return e.User(strconv.Itoa(i)) }
	e.each(winners, func(i int) error { return e.winDaily(e.caller(channel, user(i).ID)) })
	e.work()
	bot := e.start()
	e.Leap(e.turn.Add(3 * time.Second).Sub(e.Now()))

	began := time.Now()
	slowest := together(b, callers, func(i int) error {
		p := user(i * winners / callers).In(channel)
		_, err := p.Slash("/daily").Wait()
		if err == nil && !soon(func() bool { return slices.ContainsFunc(p.Sees(), hasButton("Hint")) }) {
			return fmt.Errorf("no board came: %v", p.Sees())
		}
		return err
	})
	e.Until("the round to be filed", func() bool {
		time.Sleep(20 * time.Millisecond)
		m, err := e.scores.Stats(b.Context(), e.caller(channel, ""), user(winners-1).ID) // medals go in the order of ids
		return err == nil && m.Medals[0] == 1
	})
	b.ReportMetric(slowest.Seconds(), "slowest-reply-s")
	b.ReportMetric(time.Since(began).Seconds(), "filed-s")
	b.ReportMetric(bot.peakMB(), "peak-MB")
	b.ReportMetric(0, "ns/op")
}
