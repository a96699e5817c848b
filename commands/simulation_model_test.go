package commands

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"leapfrog/puzzle"
)

// The model is the manual's rules at their plainest. It shares no code with
// package game and keeps no totals: it lists every game that was played, and
// works out points, streaks, medals and bests from that list each time.

const (
	simDay   = 24 * time.Hour
	simKeep  = 30 * simDay
	simGrace = 2 * time.Second
)

type simKind string

const (
	simDaily   simKind = "daily"
	simRace    simKind = "race"
	simClassic simKind = "classic"
	simShared  simKind = "shared"
	simDuel    simKind = "duel"
	simLeg     simKind = "leg"
)

// A simWin is a finish. The zero value is none.
type simWin struct {
	help, moves, played int
	at                  time.Time
}

func (w simWin) compare(o simWin) int {
	return cmp.Or(w.help-o.help, w.moves-o.moves, w.played-o.played)
}

type simSeat struct {
	user           string // empty once erased
	former         string // tells erased players apart
	joined, active time.Time
	pointsOn       time.Time // the date that its points go to, if it earns any
	played, help   int
	best           simWin
	struck, barred bool
	done           bool
}

func (s simSeat) won() bool    { return s.best.moves > 0 }
func (s simSeat) ranked() bool { return s.won() && !s.struck && !s.barred && s.best.help < 2 }
func (s simSeat) clean() bool  { return s.ranked() && s.best.help == 0 }

type simRound struct {
	id, channel     string
	kind            simKind
	start           puzzle.Position
	par             int
	opens, deadline time.Time
	day             int // a daily's, counting every day that the place has had
	stoppedAt       time.Time
	stopped         bool // before its deadline
	silent          bool // whoever ended it had the results, or there are none
	checked         bool // its ranks have been compared since they last changed
	seats           []simSeat
	forfeits        map[string]simSeat // those that erased players have forfeited
}

func (r *simRound) timed() bool { return !r.deadline.IsZero() }

func (r *simRound) open(now time.Time) bool {
	return !r.stopped && (!r.timed() || now.Before(r.deadline))
}

// over also waits for moves that were made in time.
func (r *simRound) over(now time.Time) bool { return !r.open(now.Add(-simGrace)) }

func (r *simRound) seat(user string) *simSeat {
	for i := range r.seats {
		if r.seats[i].user == user {
			return &r.seats[i]
		}
	}
	return nil
}

func (r *simRound) active() time.Time {
	last := r.opens
	for _, s := range r.seats {
		last = latest(last, s.active)
	}
	return last
}

func latest(times ...time.Time) time.Time { return slices.MaxFunc(times, time.Time.Compare) }

func (r *simRound) overPar(s simSeat) int {
	if r.start.FixedLength() {
		return s.best.played - r.par
	}
	return s.best.moves - r.par
}

func (r *simRound) points(s simSeat) int {
	if s.pointsOn.IsZero() || !s.clean() {
		return 0
	}
	return max(1, 10-r.overPar(s))
}

func (r *simRound) took(s simSeat) time.Duration {
	switch r.kind {
	case simRace, simDuel:
		return s.best.at.Sub(r.opens)
	case simLeg:
		return max(s.best.at.Sub(s.joined), time.Millisecond)
	}
	return 0
}

// rank is one more than the number of better results, or 0 for none.
func (r *simRound) rank(s simSeat) int {
	if !s.ranked() {
		return 0
	}
	rank := 1
	for _, o := range r.seats {
		if o.ranked() && cmp.Or(o.best.compare(s.best), cmp.Compare(r.took(o), r.took(s))) < 0 {
			rank++
		}
	}
	return rank
}

func (r *simRound) endsWhenDone() bool { return r.kind == simRace || r.kind == simDuel }

// lapsed reports whether the bot should end the round of its own accord, short of a deadline.
func (r *simRound) lapsed(now time.Time) bool {
	quiet := now.Sub(r.active())
	switch {
	case !r.open(now):
		return false
	case !r.timed():
		return quiet >= simKeep
	case !r.endsWhenDone() || len(r.seats) == 0 || slices.ContainsFunc(r.seats, func(s simSeat) bool { return !s.done }):
		return false
	}
	return len(r.seats) > 1 || r.kind == simDuel || quiet >= 2*time.Minute
}

type simEvent struct {
	id                 string
	legs, number       int
	starts             time.Time
	lasts, late        time.Duration
	weekly, role, live bool
	wall               time.Time // the time by the clocks that a weekly one keeps to
}

func (e simEvent) due(now time.Time) bool {
	if e.live {
		return !now.Before(e.starts.Add(e.late + e.lasts + simGrace))
	}
	return !now.Before(e.starts)
}

// A simPlace is a server, or a DM between two people.
type simPlace struct {
	server, dm string
	users      []string

	zone *time.Location
	hour int
	date time.Time // today's, as midnight UTC
	day  int
	turn time.Time // when today ends

	rounds   []*simRound
	live     []*simRound // those of them that are not over
	events   []simEvent
	members  map[string]bool // who has a record here
	barred   map[string]bool
	barredAt map[string]time.Time
	races    map[string]int // that count, joined today

	mayInvite map[string]time.Time // when each is sure to be free to ask for a duel

	leftAt  time.Time // when the bot was seen to be gone
	touched time.Time // the last request

	holder string   // who should have the events' role
	wonIn  simEvent // the match that decided it
	shown  simShown
}

func newSimPlace(server, dm string, users []string, now time.Time) *simPlace {
	p := &simPlace{
		server: server, dm: dm, users: users, zone: time.UTC,
		members: map[string]bool{}, barred: map[string]bool{}, races: map[string]int{},
		mayInvite: map[string]time.Time{}, barredAt: map[string]time.Time{}, shown: newSimShown(),
	}
	p.setCalendar(time.UTC, 0, now)
	return p
}

func (p *simPlace) clone() *simPlace {
	c := *p
	c.rounds, c.live, c.events = nil, nil, slices.Clone(p.events)
	c.members, c.barred, c.races = maps.Clone(p.members), maps.Clone(p.barred), maps.Clone(p.races)
	c.mayInvite, c.barredAt, c.shown = maps.Clone(p.mayInvite), maps.Clone(p.barredAt), p.shown.clone()
	for _, r := range p.rounds {
		twin := *r
		twin.seats, twin.forfeits = slices.Clone(r.seats), maps.Clone(r.forfeits)
		c.rounds = append(c.rounds, &twin)
		if slices.Contains(p.live, r) {
			c.live = append(c.live, &twin)
		}
	}
	return &c
}

// dateAt reads the date off the place's clocks, set back by its hour.
func (p *simPlace) dateAt(t time.Time) time.Time {
	t = t.In(p.zone)
	return time.Date(t.Year(), t.Month(), t.Day(), t.Hour()-p.hour, 0, 0, 0, time.UTC).Truncate(simDay)
}

// setDate never turns the calendar back.
func (p *simPlace) setDate(now time.Time) {
	if date := p.dateAt(now); date.After(p.date) {
		p.date = date
		clear(p.races)
	}
	p.turn = now.Truncate(15 * time.Minute)
	for !p.dateAt(p.turn).After(p.date) {
		p.turn = p.turn.Add(15 * time.Minute)
	}
}

// setCalendar changes today's date and its end. It is still the same day, with the same daily.
func (p *simPlace) setCalendar(zone *time.Location, hour int, now time.Time) {
	p.zone, p.hour = zone, hour
	p.setDate(now)
	if r := p.daily(); r != nil {
		r.deadline = p.turn
	}
}

// roll brings the calendar up to now.
func (p *simPlace) roll(now time.Time) {
	for !now.Before(p.turn) {
		p.day++
		p.setDate(p.turn)
	}
	p.live = slices.DeleteFunc(p.live, func(r *simRound) bool { return r.over(now) })
}

func (p *simPlace) find(match func(*simRound) bool) *simRound {
	if i := slices.IndexFunc(p.live, match); i >= 0 {
		return p.live[i]
	}
	return nil
}

func (p *simPlace) daily() *simRound {
	return p.find(func(r *simRound) bool { return r.kind == simDaily && r.day == p.day })
}

func (p *simPlace) add(r *simRound) {
	r.forfeits = map[string]simSeat{}
	p.rounds, p.live = append(p.rounds, r), append(p.live, r)
}

func (p *simPlace) join(r *simRound, user string, now time.Time) {
	if r.seat(user) != nil {
		return
	}
	s := simSeat{user: user, joined: now, active: now, barred: p.barred[user] && r.kind != simDuel}
	if _, forfeited := r.forfeits[user]; forfeited && r.kind != simShared {
		s.help = 2
	}
	switch {
	case r.kind == simDaily:
		s.pointsOn = p.date
	case r.kind == simRace && p.races[user] < 3:
		s.pointsOn = p.date
		p.races[user]++
	}
	p.members[user] = true
	r.seats = append(r.seats, s)
}

// change notes that a player's board has changed: with a win on it, if that has any moves.
func (r *simRound) change(s *simSeat, played, moves int, at time.Time) {
	s.played, s.active = s.played+played, at
	win := simWin{s.help, moves, s.played, at}
	if moves > 0 && (!s.won() || !s.struck && win.compare(s.best) < 0) {
		s.best = win
	}
	s.done = s.won() && s.best.moves <= r.par
}

// stop ends a round early. A race called off in its countdown is not one of the day's three.
func (p *simPlace) stop(r *simRound, now time.Time) {
	r.stopped, r.stoppedAt, r.silent = true, now, true
	for _, s := range r.seats {
		if r.kind == simRace && now.Before(r.opens) && s.pointsOn.Equal(p.date) {
			p.races[s.user]--
		}
	}
}

// bar reaches the open rounds, and the wins in events and in the 30 days before it.
func (p *simPlace) bar(user string, barred bool, now time.Time) {
	if p.barred[user] = barred; barred {
		p.barredAt[user] = now
	}
	for _, r := range p.rounds {
		s, ago := r.seat(user), p.barredAt[user].Sub(cmp.Or(r.stoppedAt, r.deadline))
		if s != nil && r.kind != simDuel && (r.open(now) || s.won() && ago >= 0 && (r.kind == simLeg || ago < simKeep)) {
			s.barred, r.checked = barred, false
		}
	}
	p.rejudge()
}

func (p *simPlace) erase(user string, now time.Time) {
	for _, r := range p.rounds {
		s := r.seat(user)
		switch {
		case s == nil:
		case r.over(now):
			s.user, s.former, r.checked = "", user+now.String(), false
		default:
			r.forfeits[user] = *s
			r.seats = slices.DeleteFunc(r.seats, func(s simSeat) bool { return s.user == user })
		}
	}
	delete(p.members, user)
	delete(p.races, user)
	delete(p.barredAt, user)
	if p.holder == user {
		p.holder = ""
	}
}

func (p *simPlace) lastPlay() (at time.Time) {
	for _, r := range p.rounds {
		for _, s := range r.seats {
			at = latest(at, s.active)
		}
	}
	return at
}

// simWinner returns who has won a match: nobody, if that player has been erased.
func simWinner(legs []*simRound) string {
	type total struct {
		user                 string
		solved, over, played int
		took                 time.Duration
		last                 time.Time
	}
	totals := map[string]total{}
	for _, r := range legs {
		for _, s := range r.seats {
			if t := totals[s.user+s.former]; s.clean() {
				totals[s.user+s.former] = total{s.user, t.solved + 1, t.over + r.overPar(s), t.played + s.best.played, t.took + r.took(s), latest(t.last, s.best.at)}
			}
		}
	}
	if len(totals) == 0 {
		return ""
	}
	return slices.MinFunc(slices.Collect(maps.Values(totals)), func(a, b total) int {
		return cmp.Or(b.solved-a.solved, a.over-b.over, a.played-b.played, cmp.Compare(a.took, b.took), a.last.Compare(b.last))
	}).user
}

// A simRecord is all that a player has earned in a place.
type simRecord struct {
	Points          [5]int // this week, last week, this month, last month, and ever
	Streak, Longest int
	Medals          [3]int
	Best            [2]int            // moves, and moves played, on the classic start
	Duels           map[string][3]int // won, lost and drawn, by opponent
}

func (p *simPlace) spans(date time.Time) [5]bool {
	monday := func(t time.Time) time.Time { return t.AddDate(0, 0, -(int(t.Weekday())+6)%7) }
	month := func(t time.Time) int { return 12*t.Year() + int(t.Month()) }
	weeks, months := monday(p.date).Sub(monday(date))/(7*simDay), month(p.date)-month(date)
	return [5]bool{weeks == 0, weeks == 1, months == 0, months == 1, true}
}

func (p *simPlace) record(user string, now time.Time) simRecord {
	rec, lastWon := simRecord{Duels: map[string][3]int{}}, -2
	for _, r := range p.rounds {
		s := r.seat(user)
		if s == nil {
			continue
		}
		if points := r.points(*s); points > 0 {
			for i, in := range p.spans(s.pointsOn) {
				if in {
					rec.Points[i] += points
				}
			}
			if rank := r.rank(*s); rank <= 3 && len(r.seats) > 1 && r.over(now) {
				rec.Medals[rank-1]++
			}
		}
		switch best := [2]int{s.best.moves, s.best.played}; {
		case r.kind == simDaily && s.won() && s.best.help < 2:
			if r.day != lastWon+1 {
				rec.Streak = 0
			}
			rec.Streak, lastWon = rec.Streak+1, r.day
			rec.Longest = max(rec.Longest, rec.Streak)
		case r.kind == simClassic && s.clean() && (rec.Best[0] == 0 || slices.Compare(best[:], rec.Best[:]) < 0):
			rec.Best = best
		case r.kind == simDuel && r.over(now):
			r.tally(*s, rec.Duels)
		}
	}
	if lastWon < p.day-1 {
		rec.Streak = 0
	}
	return rec
}

func (r *simRound) tally(own simSeat, duels map[string][3]int) {
	for _, other := range r.seats {
		if other.user == "" || other.user == own.user {
			continue
		}
		tally := duels[other.user]
		switch first, beaten := r.rank(own) == 1, r.rank(other) == 1; {
		case first == beaten:
			tally[2]++
		case first:
			tally[0]++
		default:
			tally[1]++
		}
		duels[other.user] = tally
	}
}
