package commands

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"leapfrog/internal/game"
	"leapfrog/internal/game/score"
	"leapfrog/internal/store"
)

// check compares a place with the model. A whole check reads every game ever played there.
func (s *sim) check(p *simPlace, whole bool) {
	s.settle()
	s.counts["checks"]++
	a := actor{s, p, p.channels()[0], ""}
	want := map[string]simRecord{}
	for _, user := range p.users {
		want[user] = p.record(user, s.now)
		a.equal("the record of "+user, want[user], a.as(user).storedRecord())
		if whole || s.chance(3) {
			a.as(user).checkHistory()
		}
	}
	for i := range simPeriods() {
		a.checkLeaderboard(i, want)
	}
	for _, r := range p.rounds {
		if r.over(s.now) && (whole || !r.checked) {
			a.checkRound(r)
		}
	}
	if p.steady() {
		holders := strings.Join(slices.Sorted(maps.Keys(p.shown.holders)), " ")
		a.equal("the role's holder", p.holder, holders)
	}
}

func (a actor) equal(what string, want, got any) {
	if !reflect.DeepEqual(want, got) {
		a.fail("%s in %s, on its %s:\nwant %+v\n got %+v", what, a.place.space(), a.place.date.Format("Mon 2 Jan"), want, got)
	}
}

func simPeriods() []score.Period {
	return []score.Period{score.Week, score.LastWeek, score.Month, score.LastMonth, score.AllTime}
}

func (a actor) leaderboard(period score.Period) score.Leaderboard {
	l, err := a.h.scores.Leaderboard(a.t.Context(), a.caller(), period, 0)
	a.must(err)
	return l
}

func (a actor) storedRecord() simRecord {
	m, err := a.h.scores.Stats(a.t.Context(), a.caller(), a.user)
	a.must(err)
	rec := simRecord{Streak: m.Streak.Days, Longest: m.Streak.Longest, Medals: m.Medals, Duels: map[string][3]int{}}
	for i, period := range simPeriods() {
		rec.Points[i] = a.leaderboard(period).Own.Points
	}
	for _, best := range m.Bests {
		rec.Best = [2]int{best.Finish.Moves, best.Finish.Played}
	}
	for opponent, tally := range m.Duels {
		rec.Duels[opponent] = [3]int{tally.Won, tally.Lost, tally.Drawn}
	}
	return rec
}

func (a actor) checkLeaderboard(period int, records map[string]simRecord) {
	want, got := map[string]int{}, map[string]int{}
	for user, rec := range records {
		if rec.Points[period] > 0 && !a.place.barred[user] {
			want[user] = rec.Points[period]
		}
	}
	for _, row := range a.leaderboard(simPeriods()[period]).Rows {
		got[row.Player] += row.Points
	}
	a.equal(fmt.Sprint("the leaderboard ", simPeriods()[period]), want, got)
}

// checkHistory finds every game that the player has played, with the moves of its best win.
func (a actor) checkHistory() {
	entries, err := a.h.game.History(a.t.Context(), a.place.space(), a.user, 0)
	a.must(err)
	got := map[string]game.Entry{}
	for _, e := range entries {
		got[e.Round.ID] = e
	}
	count := 0
	for _, r := range a.place.rounds {
		s := r.seat(a.user)
		if s == nil {
			continue
		}
		count++
		e, kept := got[r.id]
		if !kept || r.kind != simShared && (len(e.Seat.BestLine) != s.best.moves || e.Seat.Points != r.points(*s) || e.Seat.Struck != s.struck) {
			a.fail("the game of %s in %s %s:\nwant %+v\n got %+v", a.user, a.place.space(), r.id, *s, e.Seat)
		}
	}
	a.equal("the number of games of "+a.user, count, len(entries))
}

// checkRound compares an ended round's ranks, and counts its posts.
func (a actor) checkRound(r *simRound) {
	r.checked, a.channel = true, r.channel
	if a.place.steady() {
		posts := a.place.shown.posts
		if n := posts["results "+r.id]; n > 1 || n == 0 && !r.silent {
			a.fail("the results of %s were posted %d times", r.id, n)
		}
		if n := posts["card "+r.id]; n > 1 {
			a.fail("the card of %s was posted %d times", r.id, n)
		}
	}
	if r.kind == simShared || len(r.seats) == 0 {
		return
	}
	standings, err := a.h.game.Page(a.t.Context(), a.caller().Ref(r.id), a.now, 0, math.MaxInt32)
	a.must(err)
	var want, got []string
	for _, s := range r.seats {
		want = append(want, fmt.Sprint(r.rank(s), ": ", s.user))
	}
	for i, rank := range standings.Ranks() {
		got = append(got, fmt.Sprint(rank, ": ", standings.Rows[i].Player))
	}
	slices.Sort(want)
	slices.Sort(got)
	a.equal("the end of "+r.id, true, standings.Round.Closed())
	a.equal("the ranks of "+r.id, want, got)
}

// checkErased looks through every record for a user's id, which their name holds too.
func (s *sim) checkErased(user string) {
	spaces, err := s.store.Spaces(s.t.Context())
	s.must(err)
	for _, space := range spaces {
		records, err := s.store.List(s.t.Context(), store.Range{Space: space})
		s.must(err)
		for _, r := range records {
			if strings.Contains(r.Space+r.Name, user) || bytes.Contains(r.Value, []byte(user)) {
				s.fail("an erased player is still in %s %s: %s", r.Space, r.Name, r.Value)
			}
		}
	}
}
