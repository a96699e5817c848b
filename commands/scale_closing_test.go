//go:build unix

package commands

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/game/contest"
	"leapfrog/internal/store"
	"leapfrog/internal/store/storetest"
	"leapfrog/puzzle"
)

// An arena is one server with very many players.
type arena struct {
	*hosting
	trips *tripCounter
	coins game.Puzzle
}

// arenaWin wins the row of eight coins.
const arenaWin = "4-7 6-2 1-3 5-8"

// A tripCounter counts calls to the store, and the bytes that they carry.
type tripCounter struct {
	store.Store
	n, bytes atomic.Int64
}

func (c *tripCounter) read(records []store.Record, err error) ([]store.Record, error) {
	c.n.Add(1)
	for _, r := range records {
		c.bytes.Add(int64(len(r.Name) + len(r.Value)))
	}
	return records, err
}

func (c *tripCounter) Get(ctx context.Context, keys ...store.Key) ([]store.Record, error) {
	return c.read(c.Store.Get(ctx, keys...))
}

func (c *tripCounter) List(ctx context.Context, r store.Range) ([]store.Record, error) {
	return c.read(c.Store.List(ctx, r))
}

func (c *tripCounter) Count(ctx context.Context, r store.Range) (int, error) {
	c.n.Add(1)
	return c.Store.Count(ctx, r)
}

func (c *tripCounter) Commit(ctx context.Context, commit store.Commit) (store.Version, error) {
	c.n.Add(1)
	for _, p := range commit.Puts {
		c.bytes.Add(int64(len(p.Name) + len(p.Value)))
	}
	return c.Store.Commit(ctx, commit)
}

func newArena(b *testing.B) *arena { return newArenaOn(b, storetest.StartRedis(b)) }

func newArenaOn(b *testing.B, redis *storetest.Server) *arena {
	h := newHosting(b, 1, redis)
	a := &arena{hosting: h, trips: &tripCounter{Store: h.store}}
	h.inside = open(app.Config{Store: a.trips, Solver: h.solver, Now: h.app.Now}, 0, Config{})
	start, err := puzzle.NewCoins(8)
	a.must(err)
	a.coins = game.Puzzle{Start: game.Position{Position: start}, Par: 4, Proven: true}
	return a
}

func arenaUser(i int) string { return strconv.Itoa(412345678901234567 + i) }

func (a *arena) caller() game.Caller {
	return game.Caller{ID: a.newID(), Time: a.clock, Space: game.Space(hostedServer(0), ""), Channel: hostedChannel(0), User: arenaUser(0), Name: "Player"}
}

func (a *arena) pool(origin game.Origin) game.Pool {
	p := a.coins
	p.Origin = origin
	return game.NewPool(string(origin), []game.Puzzle{p})
}

// Each of these opens rounds that end within a day, and returns their ids.

func (a *arena) openDaily() []string {
	r, err := a.game.Today(a.b.Context(), a.caller().Space, a.clock, a.pool(game.Daily))
	a.must(err)
	return []string{r.ID}
}

func (a *arena) openRace() []string {
	b, err := a.game.Start(a.b.Context(), a.caller(), game.Plan{Pool: new(a.pool(game.Fresh)), Mode: game.Race, Limit: time.Hour})
	a.must(err)
	a.pass(game.Countdown)
	return []string{b.Round.ID}
}

func (a *arena) openEvent() (legs []string) {
	c := a.caller()
	e, err := a.contests.CreateEvent(a.b.Context(), c, contest.Event{Level: "easy", Legs: 5, Starts: a.clock, Lasts: time.Hour})
	a.must(err)
	a.must(a.contests.RunEvent(a.b.Context(), c.Space, e.ID, a.clock, func(contest.Event) ([]game.Puzzle, error) {
		return slices.Repeat([]game.Puzzle{a.coins}, e.Legs), nil
	}))
	for _, leg := range e.Lead(c.Space).Legs(e.Legs) {
		legs = append(legs, leg.ID)
	}
	return legs
}

// fill has the first player act in each round, and copies their records for all the others.
func (a *arena) fill(rounds []string, players int, act game.Action) {
	ctx := a.b.Context()
	for _, round := range rounds {
		_, err := a.game.Act(ctx, a.caller(), game.Target{Round: round}, act)
		a.must(err)
	}
	space, model := a.caller().Space, arenaUser(0)
	records, err := a.store.List(ctx, store.Range{Space: space})
	a.must(err)
	var copies []store.Put
	for _, r := range records {
		for i := 1; i < players && strings.Contains(r.Name, model); i++ {
			copies = append(copies, store.Put{
				Name: strings.ReplaceAll(r.Name, model, arenaUser(i)), Value: bytes.ReplaceAll(r.Value, []byte(model), []byte(arenaUser(i))),
			})
		}
	}
	slices.SortFunc(copies, func(a, b store.Put) int { return strings.Compare(a.Name, b.Name) }) // which the file takes sooner
	for some := range slices.Chunk(copies, 1000) {
		_, err := a.store.Commit(ctx, store.Commit{Space: space, Puts: some})
		a.must(err)
	}
}

// A bill is what some work cost.
type bill struct {
	elapsed, cpu time.Duration // the second is this process's and Redis's together
	trips        int64
}

func (a *arena) cpu() time.Duration {
	var own syscall.Rusage
	a.must(syscall.Getrusage(syscall.RUSAGE_SELF, &own))
	total := time.Duration(own.Utime.Nano() + own.Stime.Nano())
	for line := range strings.Lines(a.redis.Do("INFO", "cpu")) {
		if name, seconds, _ := strings.Cut(strings.TrimSpace(line), ":"); name == "used_cpu_sys" || name == "used_cpu_user" {
			d, err := time.ParseDuration(seconds + "s")
			a.must(err)
			total += d
		}
	}
	return total
}

func (a *arena) charge(to *bill, work func()) {
	runtime.GC()
	cpu, trips, began := a.cpu(), a.trips.n.Load(), time.Now()
	work()
	to.elapsed += time.Since(began)
	to.cpu += a.cpu() - cpu
	to.trips += a.trips.n.Load() - trips
}

// BenchmarkClosing runs every job that follows the end of a round that thousands
// have won, and then of one with ten times as many.
func BenchmarkClosing(b *testing.B) {
	for _, c := range []struct {
		name    string
		open    func(*arena) []string
		players int
	}{{"daily", (*arena).openDaily, 5000}, {"event", (*arena).openEvent, 500}} {
		b.Run(c.name, func(b *testing.B) {
			var bills [2]bill
			for i, players := range []int{c.players, 10 * c.players} {
				bills[i] = closeCrowd(newArena(b), c.open, players)
				b.ReportMetric(bills[i].elapsed.Seconds(), fmt.Sprintf("s/%d", players))
				b.ReportMetric(bills[i].cpu.Seconds(), fmt.Sprintf("cpu-s/%d", players))
				b.ReportMetric(float64(bills[i].trips), fmt.Sprintf("trips/%d", players))
			}
			b.ReportMetric(bills[1].cpu.Seconds()/bills[0].cpu.Seconds(), "times-the-cpu")
			b.ReportMetric(0, "ns/op")
		})
	}
}

func closeCrowd(a *arena, open func(*arena) []string, players int) (spent bill) {
	rounds := open(a)
	a.pass(time.Minute)
	a.fill(rounds, players, game.Move(arenaWin))
	a.charge(&spent, func() { a.pass(24 * time.Hour) })
	for _, round := range rounds {
		games, err := a.game.History(a.b.Context(), a.caller().Space, arenaUser(players-1), 0)
		a.must(err)
		s, err := a.game.Page(a.b.Context(), a.caller().Ref(round), a.clock, 0, math.MaxInt32)
		if err != nil || s.Counting || len(s.Rows) != players || len(games) != len(rounds) {
			a.b.Fatalf("%d rows of %d, and the last player has %d games, %v", len(s.Rows), players, len(games), err)
		}
	}
	return spent
}

// BenchmarkMoveInACrowd taps a move and takes it back, in turns in a race and in
// an event that each have 5,000 players. It also redraws the card of each.
func BenchmarkMoveInACrowd(b *testing.B) {
	const players, turns, perTurn = 5000, 10, 200
	type contest struct {
		*arena
		round        string
		taps, redraw bill
	}
	contests := map[string]*contest{}
	for name, open := range map[string]func(*arena) []string{"race": (*arena).openRace, "event": (*arena).openEvent} {
		a := newArena(b)
		rounds := open(a)
		a.pass(time.Minute)
		a.fill(rounds[len(rounds)-1:], players, game.Open)
		contests[name] = &contest{arena: a, round: rounds[len(rounds)-1]}
	}
	for turn := range turns {
		for _, c := range contests {
			c.charge(&c.taps, func() {
				for i := range perTurn {
					c.moveAndUndo(c.round, arenaUser(turn*perTurn+i))
				}
			})
			c.charge(&c.redraw, func() { c.pass(3 * time.Second) })
		}
	}
	for name, c := range contests {
		const taps = 2 * turns * perTurn
		b.ReportMetric(float64(c.taps.trips)/taps, name+"-trips/tap")
		b.ReportMetric(float64(c.taps.elapsed.Microseconds())/taps, name+"-µs/tap")
		b.ReportMetric(float64(c.taps.cpu.Microseconds())/taps, name+"-cpu-µs/tap")
		b.ReportMetric(float64(c.redraw.cpu.Milliseconds())/turns, name+"-cpu-ms/card")
	}
	b.ReportMetric(0, "ns/op")
}

func (a *arena) moveAndUndo(round, user string) {
	for _, press := range []string{
		control.ID("move", control.Pin{Round: round, Owner: user}, "4-7"),
		control.ID("undo", control.Pin{Round: round, Owner: user, Revision: 1}),
	} {
		reply := a.Handle(a.b.Context(), chat.Request{
			Kind: chat.Press, ID: a.newID(), Time: a.clock, Server: hostedServer(0), Channel: hostedChannel(0), User: user, Name: "Player",
			Control: press, MessagePrivate: true,
		})
		if !reply.Update {
			a.b.Fatal(reply.Messages[0].Text)
		}
	}
}
