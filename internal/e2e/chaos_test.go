package e2e

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"leapfrog/internal/fakediscord"
	"leapfrog/internal/game"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

var (
	chaosTime    = flag.Duration("chaos", 15*time.Second, "how long each chaos run lasts")
	chaosPlayers = flag.Int("players", 24, "how many play in a chaos run")
	chaosSeed    = flag.Uint64("seed", 1, "fixes the choices of a chaos run's players and faults, though not their timing")
)

// TestChaos has players race on two replicas while everything around them
// breaks. No answered move may be lost or made twice, nor any point or medal
// given twice.
func TestChaos(t *testing.T) {
	t.Parallel()
	for _, transport := range []string{"gateway", "http"} {
		t.Run(transport, func(t *testing.T) {
			t.Parallel() // the longest tests wait for no room
			w := redisWorld(t, fakediscord.Config{AllowMissed: true, SkipSpec: true})
			w.faulty = true
			s := &storm{world: w, rand: rand.New(rand.NewPCG(*chaosSeed, 0)), http: transport == "http", faults: map[string]int{}}
			s.link = w.useLink()
			if s.http {
				w.useHTTP()
			}
			w.start()
			s.replace()

			races := seatWanderers(w)
			wanderers := slices.Concat(races...)
			ctx, calm := context.WithTimeout(t.Context(), *chaosTime)
			var playing sync.WaitGroup
			defer playing.Wait()
			defer calm()
			for _, p := range wanderers {
				playing.Go(func() { p.wander(ctx) })
			}
			for ctx.Err() == nil && !t.Failed() {
				s.strike()
				time.Sleep(time.Duration(s.rand.Int64N(int64(time.Second))))
			}
			calm()
			playing.Wait()
			if t.Failed() {
				return
			}
			s.clear()

			var answered, unanswered int
			for _, p := range wanderers {
				p.winAtPar()
				answered, unanswered = answered+p.answers, unanswered+p.silences
			}
			for _, race := range races {
				settleUp(w, race)
			}
			t.Logf("seed %d: %d actions answered and %d not, through %v", *chaosSeed, answered, unanswered, s.faults)
		})
	}
}

// A storm breaks things at random.
type storm struct {
	*world
	rand   *rand.Rand
	link   *link
	http   bool
	faults map[string]int
}

// replace starts a replica. On the gateway it may wait its turn for a session.
func (s *storm) replace() {
	bot := s.serve()
	if s.http {
		bot.awaitReady()
		s.balance()
	} else {
		bot.address("listening") // by when it handles signals
	}
}

func (s *storm) strike() {
	type fault struct {
		name string
		do   func()
	}
	outage := func() { time.Sleep(time.Duration(s.rand.Int64N(int64(2 * time.Second)))) }
	victim := func() *process { return s.running[s.rand.IntN(len(s.running))] }
	kill := fault{"kill", func() { victim().kill(); s.replace() }}
	faults := []fault{
		kill, kill,
		{"SIGTERM", func() { victim().stop(); s.replace() }},
		{"Redis killed", func() { s.redis.Restart(); s.redis.Await("PONG", "PING") }},
		{"Redis frozen", func() { s.redis.Freeze(); outage(); s.redis.Thaw() }},
		{"Redis reply lost", func() { s.link.lose.Store(true) }},
		{"REST reply lost", func() { s.Inject(fakediscord.Fault{Lose: true, Times: 3}) }},
		{"REST 502", func() {
			s.Inject(fakediscord.Fault{Status: http.StatusBadGateway, Apply: s.rand.IntN(2) == 0, Times: 3})
		}},
	}
	if !s.http {
		faults = append(faults, fault{"drop", s.DropGateway}, fault{"op 7", s.Reconnect})
		// New sessions are 5 s apart, so steady killing would leave none to test.
		if s.Sessions() < len(s.running) && s.rand.IntN(4) > 0 {
			faults = faults[3:]
		}
	}
	f := faults[s.rand.IntN(len(faults))]
	if len(s.faults) == 2 && s.faults[kill.name] == 0 { // however short the run
		f = kill
	}
	s.faults[f.name]++
	f.do()
}

func (s *storm) clear() {
	s.Heal()
	s.link.lose.Store(false)
	for _, bot := range s.running {
		bot.awaitReady()
	}
}

// A wanderer plays roughly towards a win, again and again, one action at a time.
type wanderer struct {
	*player
	rand              *rand.Rand
	model             model
	course, best      []puzzle.Move              // wins: the one to make in the storm, and a shortest
	sent              []*fakediscord.Interaction // that were answered with a board, or not at all
	answers, silences int
}

// seatWanderers starts a race in each of a few servers. The first in each may end it.
func seatWanderers(w *world) (races [][]*wanderer) {
	const perRace = 8
	for n := 0; n < *chaosPlayers; n += perRace {
		channel := w.Server().Channel()
		host := w.player(fmt.Sprint("player ", n), channel, fakediscord.ManageMessages)
		card := host.race(1440)
		host.linger(card)
		best := win(w.t, host.start, solver.Best)
		courses := [][]puzzle.Move{best, detour(w.t, host.start, best)} // so that some earn their points in two parts
		var race []*wanderer
		for i := n; i < min(n+perRace, *chaosPlayers); i++ {
			p := host
			if i > n {
				p = w.player(fmt.Sprint("player ", i), channel)
				p.join(card, host.start)
			}
			race = append(race, &wanderer{
				player: p, rand: rand.New(rand.NewPCG(*chaosSeed, uint64(i+1))), model: model{p.start, []state{{}}},
				course: courses[i%2], best: best,
			})
		}
		races = append(races, race)
	}
	return races
}

// detour returns a win that is longer than best, if one slip leads to any.
func detour(t testing.TB, at puzzle.Position, best []puzzle.Move) []puzzle.Move {
	s := solver.New(solver.Config{})
	defer s.Close()
	for i, onward := range best {
		for _, slip := range at.Moves() {
			next, _ := at.Play(slip)
			if r, _ := s.Solve(t.Context(), next, solver.Options{}); r.Status == solver.Solved && i+1+len(r.Moves) > len(best) {
				return slices.Concat(best[:i], []puzzle.Move{slip}, r.Moves)
			}
		}
		at, _ = at.Play(onward)
	}
	return best
}

func (p *wanderer) wander(ctx context.Context) {
	for ctx.Err() == nil && !p.w.t.Failed() {
		p.act(p.choose())
		if len(p.sent) > 0 && p.rand.IntN(3) == 0 {
			p.sent[len(p.sent)-1-p.rand.IntN(min(len(p.sent), 30))].Redeliver()
		}
		time.Sleep(time.Duration(100+p.rand.IntN(200)) * time.Millisecond)
	}
}

// choose picks an action that is legal on the board last seen.
func (p *wanderer) choose() *action {
	at, _ := puzzle.Replay(p.start, p.line)
	onCourse := len(p.line) < len(p.course) && slices.Equal(p.line, p.course[:len(p.line)])
	legal, roll, tapped := at.Moves(), p.rand.IntN(10), p.rand.IntN(2) == 0
	switch {
	case roll == 0:
		return &action{}
	case at.Won():
		return &action{undo: 1 + p.rand.IntN(len(p.line))}
	case onCourse && roll == 1:
		return &action{moves: p.course[len(p.line):]}
	case onCourse && roll < 8:
		return &action{moves: p.course[len(p.line):][:1], tapped: tapped}
	case len(legal) > 0 && (len(p.line) == 0 || roll%3 == 0):
		return &action{moves: legal[p.rand.IntN(len(legal)):][:1], tapped: tapped}
	}
	return &action{undo: 1, tapped: tapped}
}

func (p *wanderer) send(a *action) *fakediscord.Interaction {
	a.sent = time.Now()
	a.revision, _ = revisionOf(p.board)
	switch {
	case a.tapped && a.undo > 0:
		return p.Click(p.board, "Undo")
	case a.tapped:
		return p.startTap(a.moves[0])
	case a.undo > 0:
		return p.Slash(fmt.Sprint("/undo ", a.undo))
	case len(a.moves) > 0:
		return p.Slash("/move " + puzzle.FormatLine(a.moves))
	}
	return p.Slash("/board")
}

func (p *wanderer) act(a *action) {
	i := p.send(a)
	if p.rand.IntN(5) == 0 {
		i.Redeliver()
	}
	// A deferred reply may die with its process, so nobody waits for one.
	var reply fakediscord.Message
	if _, err := i.Wait(); err == nil && !i.Deferred() {
		reply, _ = i.Reply()
	}
	revision, isBoard := revisionOf(reply)
	if !isBoard {
		p.silences++
		p.model.unanswered(a)
		if reply.Text == "" || strings.Contains(reply.Text, unsure) {
			p.sent = append(p.sent, i)
		}
		return
	}
	p.answers++
	if err := p.model.answered(a, reply.Text, revision); err != nil {
		p.w.t.Errorf("%s: %v", p.Name, err)
		p.model.states = []state{{}}
		return
	}
	p.board, p.line, p.sent = reply, p.model.states[0].line, append(p.sent, i)
}

// winAtPar plays the best line once more, whatever was won before.
func (p *wanderer) winAtPar() {
	p.w.Until(p.Name+"'s win", func() bool {
		if p.act(&action{}); len(p.line) > 0 {
			p.act(&action{undo: game.MaxLine})
		}
		p.act(&action{moves: p.best})
		return slices.Equal(p.line, p.best) || p.w.t.Failed()
	})
}

// settleUp ends a race at both replicas at once, and checks what it gave out.
func settleUp(w *world, race []*wanderer) {
	stop := race[0].Slash("/stop")
	stop.Redeliver()
	race[0].reply(stop)
	race[0].AwaitButton("Show answer")
	var medals int
	for _, p := range race {
		p.expectFullPoints()
		_, stats, _ := strings.Cut(p.Type("/stats").Text, "🥇")
		var won [3]int
		if _, err := fmt.Sscanf(stats, "%d · 🥈 %d · 🥉 %d", &won[0], &won[1], &won[2]); err != nil {
			w.t.Fatalf("%v in:\n%s", err, stats)
		}
		if n := won[0] + won[1] + won[2]; n > 1 {
			w.t.Errorf("%s has %d medals from one race", p.Name, n)
		} else {
			medals += n
		}
	}
	if len(race) >= 3 && medals < 3 {
		w.t.Errorf("%d medals were given", medals)
	}
}
