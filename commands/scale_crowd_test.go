//go:build unix

package commands

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/game/score"
)

func onEachStore(b *testing.B, run func(b *testing.B, newArena func() *arena)) {
	b.Run("redis", func(b *testing.B) { run(b, func() *arena { return newArena(b) }) })
	b.Run("file", func(b *testing.B) { run(b, func() *arena { return newArenaOn(b, nil) }) })
}

// ask is a manager's command with its options, or else a button's id.
func (a *arena) ask(user int, what string, options ...string) chat.Request {
	r := chat.Request{
		Kind: chat.Slash, Command: what, Options: map[string]string{}, ID: a.newID(), Time: a.clock, Manager: true, Moderator: true,
		Server: hostedServer(0), Channel: hostedChannel(0), User: arenaUser(user), Name: "Player", MessagePrivate: true,
	}
	if control.Verb(what) != "" {
		r.Kind, r.Command, r.Control = chat.Press, "", what
	}
	for pair := range slices.Chunk(options, 2) {
		r.Options[pair[0]] = pair[1]
	}
	return r
}

// answer fails the benchmark unless a request's reply has a text.
func (a *arena) answer(r chat.Request, want string) {
	if reply := a.Handle(a.b.Context(), r); !slices.ContainsFunc(reply.Messages, func(m chat.Message) bool { return strings.Contains(m.Text, want) }) {
		a.b.Errorf("%s%s: want %q in %q", r.Command, r.Control, want, reply.Messages[0].Text)
	}
}

// rush sends requests all at once, and reports the slowest, and the most memory that Go held.
func (a *arena) rush(requests []chat.Request, want string) {
	debug.FreeOSMemory()
	var players sync.WaitGroup
	trips, began, done := a.trips.n.Load(), time.Now(), make(chan struct{})
	for _, r := range requests {
		players.Go(func() { a.answer(r, want) })
	}
	go func() { players.Wait(); close(done) }()
	var peak uint64
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	for over := false; !over; {
		select {
		case <-done:
			over = true
		case <-time.After(time.Millisecond):
		}
		metrics.Read(samples)
		peak = max(peak, samples[0].Value.Uint64()-samples[1].Value.Uint64())
	}
	a.b.ReportMetric(time.Since(began).Seconds(), "s")
	a.b.ReportMetric(float64(peak>>20), "MB")
	a.b.ReportMetric(float64(a.trips.n.Load()-trips)/float64(len(requests)), "calls/request")
	a.b.ReportMetric(0, "ns/op")
}

func each(n int, request func(i int) chat.Request) (all []chat.Request) {
	for i := range n {
		all = append(all, request(i))
	}
	return all
}

// openRounds has others start timed rounds in channels of their own.
func (a *arena) openRounds(n int) {
	for i := range n {
		r := a.ask(1_000_000+i, "race", "minutes", "60")
		r.Channel = hostedChannel(1 + i)
		a.answer(r, "")
	}
}

// BenchmarkCrowd is what one very large server asks at its busiest.
func BenchmarkCrowd(b *testing.B) {
	for name, scene := range map[string]func(*arena){
		"standings": func(a *arena) {
			legs := a.openEvent()
			a.fill(legs, 5000, game.Move(arenaWin))
			a.rush(each(50, func(i int) chat.Request { return a.ask(100*i, control.ID("match", legs[0], 0)) }), "5 of 5 solved")
		},
		"leaderboard": func(a *arena) {
			const players = 100_000
			a.fill(a.openDaily(), players, game.Move(arenaWin))
			for i := range 50 { // an undo costs them points
				for _, r := range []chat.Request{a.ask(players+i, "daily"), a.ask(players+i, "move", "moves", "4-7"), a.ask(players+i, "undo"), a.ask(players+i, "move", "moves", arenaWin)} {
					a.answer(r, "")
				}
			}
			a.rush(each(50, func(i int) chat.Request { return a.ask(players+i, "leaderboard") }), "001st")
		},
		"duels": func(a *arena) {
			a.rush(each(200, func(i int) chat.Request {
				invite := a.ask(2*i, "duel", "opponent", arenaUser(2*i+1))
				a.answer(invite, "Duel")
				return a.ask(2*i+1, control.ID("accept", invite.User, "v"+invite.ID))
			}), "boards arrive")
		},
		"together": func(a *arena) {
			start := a.ask(0, "grid start", "size", "5", "mode", "together")
			a.answer(start, "shared board")
			a.rush(each(200, func(i int) chat.Request { return a.ask(1+i, control.ID("play", start.ID)) }), "shared board")
		},
		"hint": func(a *arena) {
			a.openRounds(500)
			start := a.ask(0, "grid start", "size", "5")
			a.answer(start, "5×5")
			a.rush([]chat.Request{a.ask(0, control.ID("hint-yes", start.ID))}, "Next move")
		},
	} {
		b.Run(name, func(b *testing.B) { onEachStore(b, func(_ *testing.B, newArena func() *arena) { scene(newArena()) }) })
	}
}

// BenchmarkHundredfold runs each command and job in a server of 50 players with 50
// rounds live, and in one of 5,000 with as many. It prints the ratios.
func BenchmarkHundredfold(b *testing.B) {
	onEachStore(b, func(b *testing.B, newArena func() *arena) {
		names, small := tourOfCosts(newArena(), 50)
		_, large := tourOfCosts(newArena(), 5000)
		fmt.Printf("%-24s %6s %6s %6s\n", b.Name(), "time", "bytes", "calls")
		for i, name := range names {
			fmt.Printf("%-24s %6.1f %6.1f %6.1f   %.0f µs\n", name, large[i][0]/small[i][0], large[i][1]/small[i][1], large[i][2]/small[i][2], large[i][0]*1e6)
		}
		b.ReportMetric(0, "ns/op")
	})
}

func tourOfCosts(a *arena, players int) (names []string, costs [][3]float64) {
	daily, legs, race := a.openDaily()[0], a.openEvent(), a.openRace()[0]
	a.fill(slices.Concat([]string{daily, race}, legs), players, game.Move(arenaWin))
	a.openRounds(players)
	a.pass(time.Minute)
	measure := func(name string, work func()) {
		runtime.GC()
		bytes, trips, began := a.trips.bytes.Load(), a.trips.n.Load(), time.Now()
		work()
		names = append(names, name)
		costs = append(costs, [3]float64{time.Since(began).Seconds(), float64(a.trips.bytes.Load() - bytes), float64(a.trips.n.Load() - trips)})
	}
	me, other := players, arenaUser(players-1)
	run := func(what string, options ...string) {
		r := a.ask(me, what, options...)
		measure(cmp.Or(control.Verb(what), "/"+what), func() { a.answer(r, "") })
	}
	jobs := func(name string, d time.Duration) { measure("jobs: "+name, func() { a.pass(d) }) }

	for _, round := range []string{daily, race, legs[0]} {
		run(control.ID("play", round))
		run("move", "moves", "4-7")
		run("undo")
		run("move", "moves", arenaWin)
		jobs("cards", 5*time.Second)
	}
	for _, command := range []string{"daily", "board", "leaderboard", "stats", "settings", "event list", "learn", "hint", "train", "review", "profile", "help"} {
		run(command)
	}
	run("puzzle", "which", "frogs", "mode", "solo")
	run("solve")
	run("duel", "opponent", other)
	run("event create")
	run("settings", "strike", other)
	for _, id := range []string{
		control.ID("results", daily, players-10), control.ID("match", legs[0], players-10), control.ID("top", score.Week, players-10),
		control.ID("share", daily), control.ID("bar", other, true), control.ID("sanctions", 0), control.ID("rulings", 0),
	} {
		run(id)
	}
	jobs("a bar", 5*time.Second)
	jobs("closing all", 24*time.Hour)
	me = players - 2
	for _, id := range []string{
		control.ID("results", daily, players-10), control.ID("match", legs[0], 0), control.ID("answer", daily),
		control.ID("review", daily), control.ID("compare", daily, arenaUser(1)), control.ID("daily"), control.ID("fresh", "grid", "easy"),
		control.ID("strike", arenaUser(1), ":daily", daily, true),
	} {
		run(id)
	}
	run("stop")
	run(control.ID("export"))
	run(control.ID("erase-yes"))
	jobs("a strike, an erasure", time.Minute)
	return names, costs
}
