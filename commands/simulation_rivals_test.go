package commands

import (
	"fmt"
	"slices"
	"time"

	"leapfrog/internal/control"
	"leapfrog/internal/game"
)

// Duels and events in a simulation.

func (a actor) duel() {
	opponent := a.as(pick(a.sim, a.place.users))
	if opponent.user == a.user || a.now.Before(a.place.mayInvite[a.user]) || a.duelling() || opponent.duelling() {
		return
	}
	req := a.command("duel", "opponent", opponent.user, "puzzle", pick(a.sim, []string{"coins", "coins", "grid"}), "level", "easy")
	a.send(req)
	a.place.members[a.user] = true
	id := "v" + req.ID
	if a.chance(20) { // it is declined, or left to lapse
		a.place.mayInvite[a.user] = a.now.Add(21 * time.Minute)
		if a.chance(50) {
			a.send(opponent.button(control.ID("decline", a.user, id)))
		}
		return
	}
	a.send(opponent.button(control.ID("accept", a.user, id)))
	opens := a.now.Add(game.ShortCountdown)
	r := a.adopt(&simRound{id: id, kind: simDuel, opens: opens, deadline: opens.Add(10 * time.Minute)})
	a.place.join(r, a.user, a.now)
	a.place.join(r, opponent.user, a.now)
}

func (a actor) duelling() bool {
	return a.place.find(func(r *simRound) bool {
		s := r.seat(a.user)
		return r.kind == simDuel && r.open(a.now) && s != nil && !s.done
	}) != nil
}

func (a actor) manageEvents() {
	p := a.place
	a.user, a.channel = simManager, p.channels()[0]
	switch {
	case p.server == "" || a.onTheTurn(p):
	case len(p.events) == 0 || len(p.events) == 1 && a.chance(30):
		a.createEvent()
	case a.chance(30):
		i := a.rng.IntN(len(p.events))
		a.send(a.button(control.ID("cancel-event", p.events[i].id)))
		for _, r := range p.legs(p.events[i]) {
			p.stop(r, a.now)
		}
		p.events = slices.Delete(p.events, i, i+1)
		a.counts["cancelled events"]++
	}
}

func (a actor) createEvent() {
	hours := pick(a.sim, []int{1, 5, 24, 24, 168})
	e := simEvent{
		legs: 1 + a.rng.IntN(3), number: 1, lasts: time.Duration(hours) * time.Hour, weekly: a.chance(50),
		starts: a.now.Add(time.Duration(a.rng.IntN(2)*a.rng.IntN(48)) * time.Hour).Truncate(time.Minute),
	}
	req := a.command("event create", "level", "easy", "puzzles", fmt.Sprint(e.legs), "hours", fmt.Sprint(hours), "weekly", fmt.Sprint(e.weekly))
	if e.starts.After(a.now) {
		req.Options["start"] = fmt.Sprintf("<t:%d>", e.starts.Unix())
	} else {
		e.starts = a.now
	}
	// One event at a time has the role, or the order of two ends would matter.
	e.role = a.place.steady() && len(a.place.events) == 0
	if e.role {
		req.Options["prize"] = "champion"
	}
	a.send(req)
	e.id = req.ID
	a.place.events = append(a.place.events, e)
}

func (e simEvent) leg(n int) string { return fmt.Sprintf("e%s.%d.%d", e.id, e.number, n) }

// legs returns the rounds of an event's live match.
func (p *simPlace) legs(e simEvent) []*simRound {
	first := slices.IndexFunc(p.rounds, func(r *simRound) bool { return r.id == e.leg(1) })
	if first < 0 {
		return nil
	}
	return p.rounds[first : first+e.legs]
}

// runEvents starts and ends the matches that are due. One that the bot was down for
// is run late, unless next week's is about to begin.
func (s *sim) runEvents(p *simPlace) {
	for i := 0; i < len(p.events); {
		e := &p.events[i]
		switch {
		case !e.due(s.now):
			i++
		case !e.live && (!e.weekly || s.now.Before(e.starts.Add(max(e.lasts, 7*simDay-time.Hour)))):
			s.startMatch(p, e)
		case s.endMatch(p, e):
			p.events = slices.Delete(p.events, i, i+1)
		}
	}
}

func (s *sim) startMatch(p *simPlace, e *simEvent) {
	e.live = true
	a := actor{s, p, p.channels()[0], ""}
	// When the bot came back to it is the bot's to know, to within a dead worker's lease.
	head, err := s.h.game.Head(s.t.Context(), a.caller().Ref(e.leg(1)))
	s.must(err)
	if e.late = head.Opens.Sub(e.starts); e.late < 0 || head.Opens.After(s.now) || e.late > 0 && s.now.Before(e.starts.Add(e.lasts)) {
		s.fail("the match %s, due at %v, opened at %v", e.leg(1), e.starts, head.Opens)
	}
	for n := range e.legs {
		a.adopt(&simRound{id: e.leg(n + 1), kind: simLeg, opens: head.Opens, deadline: head.Opens.Add(e.lasts), silent: n > 0})
	}
	if n := p.shown.posts["card "+e.leg(1)]; p.steady() && n != 1 {
		s.fail("the match %s was announced %d times", e.leg(1), n)
	}
	s.counts["matches"]++
}

// endMatch reports whether it was the event's last.
func (s *sim) endMatch(p *simPlace, e *simEvent) (last bool) {
	if winner := simWinner(p.legs(*e)); e.role && winner != "" {
		p.holder, p.wonIn = winner, *e
		s.counts["handovers"]++
	}
	e.late = 0
	if e.wall.IsZero() || !firstShown(e.wall, p.zone).Equal(e.starts) { // the first week, or a new zone
		e.wall = shownAt(e.starts, p.zone)
	}
	e.wall = e.wall.Add(7 * simDay)
	e.live, e.number, e.starts = false, e.number+1, firstShown(e.wall, p.zone)
	return !e.weekly
}

// rejudge passes the role on, if a ruling has changed who won it.
func (p *simPlace) rejudge() {
	if p.wonIn.id != "" {
		p.holder = simWinner(p.legs(p.wonIn))
	}
}

// shownAt returns what a zone's clocks show at a moment, written in UTC.
func shownAt(t time.Time, zone *time.Location) time.Time {
	_, offset := t.In(zone).Zone()
	return t.UTC().Add(time.Duration(offset) * time.Second)
}

// firstShown returns when a zone's clocks first show a time, or else jump over it.
func firstShown(wall time.Time, zone *time.Location) time.Time {
	t := wall.Add(-15 * time.Hour)
	for shownAt(t, zone).Before(wall) {
		t = t.Add(15 * time.Minute)
	}
	if !shownAt(t, zone).Equal(wall) {
		t, _ = t.In(zone).ZoneBounds()
	}
	return t
}
