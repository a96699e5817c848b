package commands

import (
	"fmt"
	"slices"
	"time"

	"leapfrog/commands/view"
	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/supply"
	"leapfrog/internal/testkit"
	"leapfrog/internal/zone"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

// What players and managers do in a simulation. Each sends its requests, and
// tells the model what they should have done.

// act has somebody do something.
func (s *sim) act() {
	p := s.places[min(s.rng.IntN(len(s.places)+2), s.rng.IntN(len(s.places)))]
	if s.now.Before(s.asleep[p.server]) || !s.ready(p) {
		return
	}
	a := actor{s, p, pick(s, p.channels()), pick(s, p.users)}
	n := s.rng.IntN(100)
	for _, choice := range []struct {
		percent int
		do      func()
	}{
		{24, a.playDaily}, {30, a.playAny}, {8, a.startRound}, {2, a.stopRound}, {5, a.beatTheClock}, {1, a.erase},
		{6, a.strike}, {2, a.bar}, {4, a.configure}, {2, a.playAcrossAZoneChange}, {4, a.duel}, {2, a.manageEvents},
	} {
		if n -= choice.percent; n < 0 {
			choice.do()
			return
		}
	}
	a.playAny()
}

// lasts reports whether a round is open, and will be for a few requests more.
func (s *sim) lasts(r *simRound) bool { return r.open(s.now.Add(time.Second)) }

// adopt gives the model a round that should have just begun. It takes only the
// puzzle from the bot, and checks the rest.
func (a actor) adopt(r *simRound) *simRound {
	head, err := a.h.game.Head(a.t.Context(), a.caller().Ref(r.id))
	a.must(err)
	if head.ID == "" || r.kind != simDaily && head.ID != r.id || !head.Deadline.Equal(r.deadline) {
		a.fail("want the %s %s, to end at %v; got %q, to end at %v", r.kind, r.id, r.deadline, head.ID, head.Deadline)
	}
	if slices.ContainsFunc(a.place.rounds, func(old *simRound) bool { return old.id == head.ID }) {
		a.fail("the round %s has come twice", head.ID)
	}
	r.id, r.channel, r.start = head.ID, a.channel, head.Start.Position
	r.par = len(a.puzzles.wins(r.start)[0])
	a.place.add(r)
	a.counts[string(r.kind)+" rounds"]++
	return r
}

func (a actor) openDaily() *simRound {
	a.send(a.command("daily"))
	r := a.place.daily()
	if r == nil {
		r = a.adopt(&simRound{id: "d", kind: simDaily, day: a.place.day, deadline: a.place.turn, silent: true})
	}
	a.place.join(r, a.user, a.now)
	return r
}

func (a actor) playDaily() {
	if a.place.turn.Sub(a.now) > time.Second {
		a.play(a.openDaily())
	}
}

// enter joins one of the open rounds that fit, as the player who may.
func (a actor) enter(fits func(*simRound) bool) (actor, *simRound) {
	rounds := slices.DeleteFunc(slices.Clone(a.place.live), func(r *simRound) bool {
		return !a.lasts(r) || !fits(r) || r.kind == simDuel && len(r.seats) == 0
	})
	if len(rounds) == 0 {
		return a, nil
	}
	r := rounds[max(a.rng.IntN(len(rounds)), a.rng.IntN(len(rounds)))]
	a.channel = r.channel
	if r.kind == simDuel {
		a.user = pick(a.sim, r.seats).user
	}
	a.send(a.button(control.ID("play", r.id)))
	a.place.join(r, a.user, a.now)
	return a, r
}

func (a actor) playAny() {
	if a, r := a.enter(func(*simRound) bool { return true }); r != nil && !a.now.Before(r.opens) {
		a.play(r)
	}
}

func (a actor) look(r *simRound) game.Board {
	b, err := a.h.game.Look(a.t.Context(), a.caller(), game.Target{Round: r.id})
	a.must(err)
	return b
}

func (a actor) pin(r *simRound) control.Pin {
	seat := a.look(r).Seat
	return control.Pin{Round: r.id, Owner: seat.Player, Revision: seat.Revision}
}

// prepare leaves a board one move short of a win, and returns that win.
func (a actor) prepare(r *simRound) []puzzle.Move {
	s, win := r.seat(a.user), pick(a.sim, a.puzzles.wins(r.start))
	if len(a.look(r).Seat.Line) > 0 {
		a.send(a.button(control.ID("restart", a.pin(r))))
		r.change(s, 0, 0, a.now)
	}
	// A tap comes first, so that what is typed next goes to this board.
	a.send(a.button(control.ID("move", a.pin(r), win[0])))
	r.change(s, 1, 0, a.now)
	rest := win[1 : len(win)-1]
	if a.chance(15) {
		a.send(a.command("undo"))
		rest = win[:len(win)-1]
	}
	if len(rest) > 0 {
		a.send(a.command("move", "moves", puzzle.FormatLine(rest)))
	}
	r.change(s, len(rest), 0, a.now)
	return win
}

func (a actor) lastMove(r *simRound, win []puzzle.Move) chat.Request {
	if a.chance(50) {
		return a.command("move", "moves", string(win[len(win)-1]))
	}
	return a.button(control.ID("move", a.pin(r), win[len(win)-1]))
}

func (a actor) play(r *simRound) {
	s, win := r.seat(a.user), a.prepare(r)
	switch n := a.rng.IntN(100); {
	case r.kind == simShared:
	case n < 8:
		a.send(a.button(control.ID("hint-yes", r.id)))
		a.helped(r, 1)
	case n < 10:
		a.send(a.button(control.ID("mine-yes", r.id, solver.Best)))
		a.helped(r, 2)
	case n < 15:
		return
	}
	if req := a.lastMove(r, win); a.chance(90) {
		a.send(req)
	} else if a.counts["actions"]++; a.deliver(req, true) && !a.look(r).Seat.Won {
		return // the player does not try again
	}
	r.change(s, 1, len(win), a.now)
	if r.endsWhenDone() && !s.done && a.chance(50) {
		a.send(a.button(control.ID("done", a.pin(r))))
		s.done, s.active = true, a.now
	}
}

// helped marks the player's seat. Help on a classic start also marks their races on it elsewhere.
func (a actor) helped(r *simRound, help int) {
	own := r.seat(a.user)
	own.help = max(own.help, help)
	for _, p := range a.places {
		for _, other := range p.rounds {
			if s := other.seat(a.user); s != nil && other.kind == simClassic && other.start == r.start && other.open(a.now) {
				s.help = max(s.help, 1)
			}
		}
	}
}

// beatTheClock makes a winning move just before a deadline, which arrives just
// after it, and after somebody else's request.
func (a actor) beatTheClock() {
	if a.inJob {
		return
	}
	a.settle()
	a, r := a.enter(func(r *simRound) bool {
		return r.timed() && !a.now.Before(r.opens) && r.deadline.Sub(a.now) < 12*time.Hour
	})
	if r == nil {
		return
	}
	win := a.prepare(r)
	req := a.lastMove(r, win)
	req.Time = r.deadline.Add(-time.Millisecond)
	a.calm = true
	a.advance(r.deadline.Add(500 * time.Millisecond))
	a.calm = false
	if r.stopped {
		return
	}
	other := a.as(a.place.users[(slices.Index(a.place.users, a.user)+1)%len(a.place.users)])
	switch {
	case a.chance(40):
		a.strikeIn(r)
	case r.kind == simDaily:
		other.openDaily()
	default:
		other.startRound()
	}
	a.send(req)
	r.change(r.seat(a.user), 1, len(win), req.Time)
	a.counts["moves in the grace"]++
}

func (a actor) channelRound() *simRound {
	return a.place.find(func(r *simRound) bool {
		return r.channel == a.channel && r.open(a.now) && (r.kind == simRace || r.kind == simClassic || r.kind == simShared)
	})
}

func (a actor) startRound() {
	old := a.channelRound()
	if old != nil && !a.lasts(old) {
		return
	}
	r := &simRound{kind: pick(a.sim, []simKind{simRace, simRace, simRace, simRace, simClassic, simShared})}
	asked := app.Plan{Minutes: pick(a.sim, []int{1, 10, 90})}
	if r.kind == simRace {
		asked.Kind, asked.Level = pick(a.sim, supply.Kinds()), "easy"
	} else {
		asked.Start, asked.Together, asked.Minutes = testkit.Position(a.t, "xxx/x_o/ooo"), r.kind == simShared, asked.Minutes*a.rng.IntN(2)
	}
	var minutes []string
	if asked.Minutes > 0 {
		minutes = []string{"minutes", fmt.Sprint(asked.Minutes)}
	}
	var req chat.Request
	switch {
	case old != nil:
		asked.Replaces = old.id
		req = a.button(control.ID("new", view.Pack(asked)))
	case r.kind == simRace:
		req = a.command("race", append(minutes, "puzzle", string(asked.Kind))...)
	case r.kind == simShared:
		req = a.command("grid start", append(minutes, "size", "3", "mode", "together")...)
	default:
		req = a.command("grid start", append(minutes, "size", "3", "mode", "race")...)
	}
	req.Moderator = true
	a.send(req)

	r.id, r.opens = req.ID, a.now
	if r.kind == simRace {
		r.opens = a.now.Add(20 * time.Second)
	}
	if asked.Minutes > 0 {
		r.deadline = r.opens.Add(time.Duration(asked.Minutes) * time.Minute)
	}
	if old != nil {
		a.place.stop(old, a.now)
	}
	a.place.join(a.adopt(r), a.user, a.now)
}

func (a actor) stopRound() {
	if r := a.channelRound(); r != nil && a.lasts(r) {
		a.send(a.as(simManager).command("stop"))
		a.place.stop(r, a.now)
	}
}

func (a actor) erase() {
	if !a.ready(a.places...) || slices.ContainsFunc(a.places, a.onTheTurn) {
		return
	}
	a.send(a.button(control.ID("erase-yes")))
	a.counts["erasures"]++
	for _, p := range a.places {
		p.erase(a.user, a.now)
		if p.server == "" && len(p.members) == 0 {
			*p = *newSimPlace(p.server, p.dm, p.users, a.now)
		}
	}
	if !a.inJob {
		a.settle()
		a.checkErased(a.user)
	}
}

// onTheTurn reports whether a match will end during the next request.
func (s *sim) onTheTurn(p *simPlace) bool {
	return slices.ContainsFunc(p.events, func(e simEvent) bool { return e.due(s.now.Add(time.Second)) })
}

func (a actor) strike() {
	if rounds := a.place.rounds; len(rounds) > 0 {
		a.strikeIn(rounds[len(rounds)-1-a.rng.IntN(min(len(rounds), pick(a.sim, []int{3, 10, 1000})))])
	}
}

// strikeIn strikes a result, or gives one back.
func (a actor) strikeIn(r *simRound) {
	if a.place.server == "" || r.kind == simShared || len(r.seats) == 0 {
		return
	}
	s := &r.seats[a.rng.IntN(len(r.seats))]
	if i := slices.IndexFunc(r.seats, func(s simSeat) bool { return s.struck }); i >= 0 && a.chance(50) {
		s = &r.seats[i]
	}
	if s.user == "" {
		return
	}
	a.user, a.channel = simManager, r.channel
	a.send(a.button(control.ID("strike", s.user, a.caller().Ref(r.id).Table, r.id, !s.struck)))
	if s.struck {
		a.counts["undone strikes"]++
	} else {
		a.counts["strikes"]++
	}
	s.struck, r.checked = !s.struck && s.won(), false
	a.place.rejudge()
}

func (a actor) bar() {
	barred := !a.place.barred[a.user]
	if a.place.server == "" || barred && a.chance(70) {
		return
	}
	a.send(a.as(simManager).button(control.ID("bar", a.user, barred)))
	a.place.bar(a.user, barred, a.now)
	a.counts["bars and returns"]++
}

func (a actor) configure() {
	// Where nobody has played, the calendar may go back, which harms nobody.
	if a.place.server == "" || len(a.place.members) == 0 || a.place.turn.Sub(a.now) < time.Second {
		return
	}
	name := pick(a.sim, []string{"UTC", "Europe/Berlin", "America/New_York", "Pacific/Kiritimati", "Pacific/Pago_Pago", "Asia/Kathmandu", "Australia/Lord_Howe", "America/Santiago"})
	hour := pick(a.sim, []int{0, 0, 1, 2, 9, 23})
	place, err := zone.Load(name)
	a.must(err)
	a.send(a.as(simManager).command("settings", "timezone", name, "hour", fmt.Sprint(hour), "post", fmt.Sprint(a.in[a.place.server] && a.chance(25))))
	a.place.setCalendar(place, hour, a.now)
	a.counts["zone changes"]++
}

// playAcrossAZoneChange plays two dailies in a row, with a change of calendar
// before anyone has opened the second.
func (a actor) playAcrossAZoneChange() {
	if a.inJob {
		return
	}
	a.playDaily()
	a.advance(a.place.turn.Add(time.Duration(a.rng.IntN(24*60)) * time.Minute))
	a.settle()
	a.configure()
	a.playDaily()
	a.check(a.place, false)
}
