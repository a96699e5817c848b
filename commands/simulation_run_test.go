package commands

import (
	"context"
	"flag"
	"fmt"
	"log/slog"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/jobs"
	"leapfrog/internal/store"
	"leapfrog/internal/store/storetest"
	"leapfrog/internal/supply"
	"leapfrog/internal/testkit"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

// The simulation plays a year of several servers through the real handlers and
// job worker, on a clock of its own, and holds them to the model. A seed always
// gives the same year. An action is one command or press.

var (
	simActions = flag.Int("sim.actions", 0, "simulate busy years until this many actions are done")
	simSeed    = flag.Uint64("sim.seed", 1, "the seed of the first simulated year")
)

func TestSimulatedYear(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	puzzles, total := newSimPuzzles(t), map[string]int{}
	perYear := 1000
	if *simActions > 0 {
		perYear = 10_000
	}
	for seed := *simSeed; total["actions"] < max(1, *simActions); seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			s := newSim(t, storetest.Memory(), puzzles, seed)
			defer func() {
				for what, n := range s.counts {
					total[what] += n
				}
			}()
			s.counts["years"]++
			s.run(365*simDay, perYear)
		})
	}
	var report []string
	for _, what := range slices.Sorted(maps.Keys(total)) {
		report = append(report, fmt.Sprint(total[what], " ", what))
	}
	t.Log(strings.Join(report, ", "))
}

func TestSimulatedDaysOnRedis(t *testing.T) {
	t.Parallel()
	newSim(t, storetest.Redis(t), newSimPuzzles(t), *simSeed).run(2*simDay, 100)
}

const simManager = "900000000000000000"

type sim struct {
	t       *testing.T
	seed    uint64
	rng     *rand.Rand
	puzzles *simPuzzles
	now     time.Time
	spare   time.Duration // how far the clock is behind the actions, and so may skip

	store   store.Store
	fragile *fragile // the handlers' way to the store
	h       *inside
	worker  *jobs.Worker
	job     jobs.Job  // the one that is running
	leased  time.Time // until when a dead worker may hold a job
	calm    bool      // nothing crashes
	inJob   bool      // somebody is acting between two store calls of a job

	users  []string
	places []*simPlace
	in     map[string]bool      // the servers that the bot is in
	asleep map[string]time.Time // until when nobody plays in a server
	backup *simBackup

	counts map[string]int
	lastID int
	trail  []string
}

func newSim(t *testing.T, s store.Store, puzzles *simPuzzles, seed uint64) *sim {
	m := &sim{
		t: t, seed: seed, rng: rand.New(rand.NewPCG(seed, 0)), puzzles: puzzles, store: s, fragile: &fragile{Store: s},
		now: time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC).AddDate(0, 0, int(seed%365)), lastID: 1e15,
		in: map[string]bool{"1": true, "2": true, "3": true, "4": true}, asleep: map[string]time.Time{}, counts: map[string]int{},
	}
	for i := range 5 {
		m.users = append(m.users, fmt.Sprint(800000000000000001+i))
	}
	// The bot never leaves 1 or 2, comes and goes in 3 and 4, and is a guest in 5.
	for i := range 5 {
		m.places = append(m.places, newSimPlace(fmt.Sprint(i+1), "", m.users[:5-i/2], m.now))
	}
	m.places = append(m.places, newSimPlace("", "6", m.users[:2], m.now))

	config := app.Config{Store: m.fragile, Solver: puzzles.solver, Now: func() time.Time { return m.now }, Log: slog.New(simLog{m}), Member: simDiscord{m}.Member, Roles: simDiscord{m}}
	m.h = open(config, byte(seed), Config{})
	m.h.supply.RacePool = func(kind supply.Kind, _ supply.Level) game.Pool { return puzzles.races[kind] }
	m.h.supply.DailyPool = func() game.Pool { return puzzles.dailies }
	m.worker = m.h.worker(simDiscord{m})
	do := m.worker.Do
	m.worker.Do = func(ctx context.Context, j jobs.Job) (time.Time, error) {
		m.job = j
		m.counts["jobs"]++
		m.fragile.steady = j.Kind == game.BoardsJob // it makes calls side by side, in no set order
		defer func() { m.fragile.steady = false }()
		return do(ctx, j)
	}
	return m
}

// run spreads about so many actions over a length of time, in bursts.
func (s *sim) run(length time.Duration, actions int) {
	for began := s.now; s.now.Before(began.Add(length)); {
		s.act()
		switch n := s.rng.IntN(100); {
		case n < 3 || n < 10 && s.spare > simKeep:
			s.operate()
		case n < 15:
			s.check(pick(s, s.places), false)
		}
		s.spare = began.Add(length / time.Duration(actions) * time.Duration(s.counts["actions"])).Sub(s.now)
		s.advance(s.now.Add(s.pause()))
	}
	for _, p := range s.places {
		s.check(p, true)
	}
}

func (s *sim) pause() time.Duration {
	most := 20 * time.Second
	switch n := s.rng.IntN(100); {
	case s.spare > 60*simDay && n < 10:
		most = 40 * simDay
	case n < 12:
		most = 16 * time.Hour
	case n < 25:
		most = 5 * time.Minute
	}
	return time.Duration(1+s.rng.Int64N(most.Milliseconds())) * time.Millisecond
}

func pick[T any](s *sim, from []T) T { return from[s.rng.IntN(len(from))] }

func (s *sim) chance(percent int) bool { return s.rng.IntN(100) < percent }

func (s *sim) note(format string, args ...any) {
	s.trail = append(s.trail[max(0, len(s.trail)-60):], s.now.Format("Mon 2006-01-02 15:04:05.000 ")+fmt.Sprintf(format, args...))
}

func (s *sim) fail(format string, args ...any) {
	s.t.Helper()
	s.t.Fatalf("%s\nseed %d, action %d: %s", strings.Join(s.trail, "\n"), s.seed, s.counts["actions"], fmt.Sprintf(format, args...))
}

func (s *sim) must(err error) {
	if err != nil {
		s.t.Helper()
		s.fail("%v", err)
	}
}

func (s *sim) setTime(t time.Time) {
	s.now = latest(s.now, t)
	for _, p := range s.places {
		p.roll(s.now)
	}
}

// advance moves the clock from one alarm to the next, so that jobs run on time.
func (s *sim) advance(to time.Time) {
	for {
		next, err := s.store.Next(s.t.Context())
		s.must(err)
		alarms := next[:]
		if s.leased.After(s.now) { // when the model can catch up
			alarms = append(alarms, s.leased)
		}
		alarms = slices.DeleteFunc(alarms, func(at time.Time) bool { return at.IsZero() || at.After(to) })
		if len(alarms) == 0 {
			s.setTime(to)
			s.catchUp()
			return
		}
		s.setTime(slices.MinFunc(alarms, time.Time.Compare))
		s.work()
	}
}

// work runs the jobs that are due. The worker may die, or a player may act, between any two of its store calls.
func (s *sim) work() {
	crashes := !s.calm && s.chance(6)
	switch {
	case crashes:
		s.fragile.crashAfter(s.rng.IntN(s.rng.IntN(60)+1), s.chance(50))
	case !s.calm && s.chance(6):
		s.fragile.after(s.rng.IntN(s.rng.IntN(40)+1), func() {
			s.note("within job %s %s:", s.job.Space, s.job.Name())
			s.counts["interleavings"]++
			s.inJob = true
			s.act()
			s.inJob = false
		})
	}
	err := s.worker.Drain(s.t.Context())
	if s.fragile.revive() {
		s.note("the worker died in %s %s", s.job.Space, s.job.Name())
		s.counts["worker crashes"]++
		s.leased = s.now.Add(16 * time.Second)
		return
	}
	s.must(err)
	s.catchUp()
}

// settle lets every job that is due finish.
func (s *sim) settle() {
	calm := s.calm
	s.calm = true
	s.advance(latest(s.now, s.leased))
	s.calm = calm
}

// ready reports whether the model knows a place's state, which it does not
// while the bot may be partway through something that it does of its own accord.
func (s *sim) ready(places ...*simPlace) bool {
	busy := func() bool { return slices.ContainsFunc(places, s.busy) }
	if s.inJob {
		return !busy()
	}
	if busy() {
		s.settle()
	}
	return true
}

func (s *sim) busy(p *simPlace) bool {
	return s.mayBePurged(p) || p.find(func(r *simRound) bool { return r.lapsed(s.now) }) != nil ||
		slices.ContainsFunc(p.events, func(e simEvent) bool { return e.due(s.now) })
}

// catchUp has the model do what the bot does of its own accord, once the bot has had its chance.
func (s *sim) catchUp() {
	if s.now.Before(s.leased) {
		return
	}
	for _, p := range s.places {
		s.notePurge(p)
		for _, r := range p.live {
			if r.lapsed(s.now) && !s.keptByAnErasedPlayer(p, r) {
				r.stopped, r.silent = true, !r.timed()
				ended, err := s.h.game.Standings(s.t.Context(), actor{s, p, r.channel, ""}.caller().Ref(r.id), s.now)
				s.must(err)
				r.stoppedAt = ended.Round.Ended.At
			}
		}
		s.runEvents(p)
		p.roll(s.now)
	}
}

// keptByAnErasedPlayer allows an idle round to stay open for 30 days after a
// move that has since been erased. Whether it does depends on when the bot last looked.
func (s *sim) keptByAnErasedPlayer(p *simPlace, r *simRound) bool {
	if r.timed() || !slices.ContainsFunc(slices.Collect(maps.Values(r.forfeits)), func(gone simSeat) bool { return s.now.Sub(gone.active) < simKeep }) {
		return false
	}
	head, err := s.h.game.Head(s.t.Context(), game.Ref{Space: p.space(), Table: r.channel})
	s.must(err)
	return head.ID == r.id
}

func (p *simPlace) space() string { return game.Space(p.server, p.dm) }

func (p *simPlace) channels() []string {
	if p.server == "" {
		return []string{p.dm}
	}
	return []string{p.server + "01", p.server + "02"}
}

// steady reports whether the bot can always post in a place.
func (p *simPlace) steady() bool { return p.server == "1" || p.server == "2" }

// An actor is a user in a channel.
type actor struct {
	*sim
	place         *simPlace
	channel, user string
}

func (a actor) as(user string) actor {
	a.user = user
	return a
}

func (a actor) caller() game.Caller {
	return game.Caller{Time: a.now, Space: a.place.space(), Channel: a.channel, User: a.user}
}

func (a actor) request(kind chat.Kind) chat.Request {
	a.setTime(a.now.Add(time.Duration(1+a.rng.IntN(40)) * time.Millisecond))
	a.lastID++
	id, guest := strconv.Itoa(a.lastID), !a.in[a.place.server]
	return chat.Request{
		Kind: kind, ID: id, Time: a.now, Server: a.place.server, Channel: a.channel, User: a.user, Name: "name-of-" + a.user,
		SharedDM: a.place.server == "", Guest: guest, CannotPost: guest, Token: "token" + id, Expires: a.now.Add(15 * time.Minute),
		Manager: a.user == simManager, Moderator: a.user == simManager,
	}
}

// command takes its options as names and values in turn.
func (a actor) command(name string, options ...string) chat.Request {
	req := a.request(chat.Slash)
	req.Command, req.Options = name, map[string]string{}
	for pair := range slices.Chunk(options, 2) {
		req.Options[pair[0]] = pair[1]
	}
	return req
}

func (a actor) button(c string) chat.Request {
	req := a.request(chat.Press)
	req.Control, req.Message, req.MessagePrivate = c, "1", true
	return req
}

// send delivers a request until one delivery gets through, and sometimes once more.
func (a actor) send(req chat.Request) {
	a.counts["actions"]++
	for died := true; died && a.chance(8); {
		died = a.deliver(req, true)
	}
	a.deliver(req, false)
	if a.chance(5) {
		a.counts["redeliveries"]++
		a.deliver(req, false)
	}
}

// deliver reports whether the handler died, which it may if it is frail.
func (a actor) deliver(req chat.Request, frail bool) (died bool) {
	if frail && !a.inJob {
		a.fragile.crashAfter(a.rng.IntN(a.rng.IntN(30)+1), a.chance(50))
	}
	a.place.touched = a.now
	reply := a.h.Handle(a.t.Context(), req)
	if reply.Sent != nil {
		reply.Sent(a.t.Context(), chat.Address{Channel: req.Channel, Message: "m" + req.ID, Token: req.Token, Expires: req.Expires})
	}
	died = !a.inJob && a.fragile.revive()
	said, _, _ := strings.Cut(reply.Messages[0].Text, "\n")
	if died {
		a.counts["handler crashes"]++
		said = "(the handler died)"
	}
	a.note("%s/%s %s #%s %s%s %v: %s", a.place.space(), req.Channel, req.User[len(req.User)-1:], req.ID[10:], req.Command, req.Control, req.Options, said)
	return died
}

// simPuzzles are small starts, with wins of several lengths.
type simPuzzles struct {
	t       *testing.T
	solver  *solver.Solver
	dailies game.Pool
	races   map[supply.Kind]game.Pool
	known   map[puzzle.Position][][]puzzle.Move
}

func newSimPuzzles(t *testing.T) *simPuzzles {
	p := &simPuzzles{t: t, solver: solver.New(solver.Config{}), known: map[puzzle.Position][][]puzzle.Move{}}
	t.Cleanup(p.solver.Close)
	pool := func(name string, origin game.Origin, starts ...string) game.Pool {
		var puzzles []game.Puzzle
		for _, text := range starts {
			start := testkit.Position(t, text)
			p.known[start] = winsByLength(start)
			puzzles = append(puzzles, game.Puzzle{Start: game.Position{Position: start}, Origin: origin, Level: "easy", Par: len(p.known[start][0]), Proven: true})
		}
		return game.NewPool(name, puzzles)
	}
	p.dailies = pool("daily", game.Daily, "x_x/xxo/ooo", "1111110112")
	p.races = map[supply.Kind]game.Pool{"grid": pool("grid", game.Fresh, "xxx/_xo/ooo"), "coins": pool("coins", game.Fresh, "2110111111")}
	pool("classic", game.Classic, "xxx/x_o/ooo")
	return p
}

// wins returns one win of each length that is known, the shortest first.
func (p *simPuzzles) wins(start puzzle.Position) [][]puzzle.Move {
	if p.known[start] == nil {
		r, err := p.solver.Solve(p.t.Context(), start, solver.Options{})
		if err != nil || r.Status != solver.Solved {
			p.t.Fatalf("solving %v: %v, %v", start, r.Status, err)
		}
		p.known[start] = [][]puzzle.Move{r.Moves}
	}
	return p.known[start]
}

func winsByLength(start puzzle.Position) (wins [][]puzzle.Move) {
	type step struct {
		at   puzzle.Position
		line []puzzle.Move
	}
	for layer := []step{{at: start}}; len(layer) > 0; {
		var next []step
		seen := map[puzzle.Position]bool{}
		for _, s := range layer {
			for _, m := range s.at.Moves() {
				if after, _ := s.at.Play(m); !seen[after] {
					seen[after] = true
					next = append(next, step{after, append(slices.Clip(s.line), m)})
				}
			}
		}
		if i := slices.IndexFunc(next, func(s step) bool { return s.at.Won() }); i >= 0 {
			wins = append(wins, next[i].line)
		}
		layer = next
	}
	return wins
}
