package score

import (
	"context"
	"errors"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/record"
)

// A Member is one player's record in one server.
type Member struct {
	Player string           `json:"player"`
	Scores map[Period]Score `json:"scores,omitempty"`
	Bests  map[string]Best  `json:"bests,omitempty"` // by the text of a classic start
	Streak Streak           `json:"streak,omitzero"`
	Medals [3]int           `json:"medals,omitzero"` // first, second and third places

	RaceDay game.Day `json:"raceDay,omitempty"`
	Races   int      `json:"races,omitempty"` // joined on RaceDay

	Earlier map[Period]Score `json:"earlier,omitempty"` // the week and month with points before those in Scores
	Duels   map[string]Tally `json:"duels,omitempty"`   // by opponent
	Barred  bool             `json:"barred,omitempty"`
}

// A Best is a player's best unassisted win on a classic start.
type Best struct {
	Start  game.Position `json:"start"`
	Par    int           `json:"par"`
	Proven bool          `json:"proven,omitempty"`
	Finish game.Finish   `json:"finish"`
	Round  string        `json:"round"`
	// Beaten is the best that this one replaced. It returns if this one is
	// struck, even when its round has been dropped.
	Beaten *Best `json:"beaten,omitempty"`
}

// A Streak counts dailies won on days in a row.
type Streak struct {
	Days    int      `json:"days"`
	Through game.Day `json:"through"`
	Longest int      `json:"longest"`
}

// Check implements [record.Value].
func (m *Member) Check() error {
	for _, b := range m.Bests {
		if b.Start.Position == nil || b.Beaten != nil && b.Beaten.Start.Position == nil {
			return errors.New("a best needs a start")
		}
	}
	if m.Player == "" {
		return errors.New("a member needs a player")
	}
	return nil
}

func loadMember(in *record.View, user string) Member {
	var m Member
	if !in.Load(game.MemberName(user), &m) {
		m = Member{Player: user}
	}
	if m.Scores == nil {
		m.Scores = map[Period]Score{}
	}
	if m.Earlier == nil {
		m.Earlier = map[Period]Score{}
	}
	if m.Duels == nil {
		m.Duels = map[string]Tally{}
	}
	if m.Bests == nil {
		m.Bests = map[string]Best{}
	}
	return m
}

func (m *Member) save(tx *record.Tx) { tx.Put(game.MemberName(m.Player), m) }

func (m *Member) offerBest(r game.Round, s game.Seat) {
	if !r.Format().Bests || !r.Ranked() || !s.Clean() {
		return
	}
	best := Best{Start: r.Start, Par: r.Par, Proven: r.Proven, Finish: s.Best, Round: r.ID}
	old, had := m.Bests[r.Start.String()]
	switch {
	case had && s.Best.Compare(old.Finish) >= 0:
		return
	case had && old.Round == r.ID:
		best.Beaten = old.Beaten
	case had:
		old.Beaten, best.Beaten = nil, &old
	}
	m.Bests[r.Start.String()] = best
}

func (s *Streak) extend(in *record.View, daily game.Round, now time.Time) {
	switch {
	case s.Through >= daily.Day:
		return
	case game.Reaches(in, s.Through, daily.Eve, now):
		s.Days++
	default:
		s.Days = 1
	}
	s.Through, s.Longest = daily.Day, max(s.Longest, s.Days)
}

// Stats returns a player's record as it stands now: a lapsed streak is zero,
// and so are the points of a week or month gone by.
func (k *Book) Stats(ctx context.Context, c game.Caller, user string) (Member, error) {
	return record.Read(ctx, k.db, c.Space, func(in *record.View) (Member, error) {
		eve := game.StreakDay(in, c.Time)
		m, settings := loadMember(in, user), game.LoadSettings(in)
		for period := range m.Scores {
			m.Scores[period] = m.score(period, period.Span(settings.Day(c.Time)))
		}
		if !game.Reaches(in, m.Streak.Through, eve, c.Time) {
			m.Streak.Days = 0
		}
		return m, nil
	})
}

// Edit changes a member, and moves them on the leaderboards to match.
func Edit(tx *record.Tx, user string, change func(*Member)) {
	m := loadMember(tx.View, user)
	m.unlist(tx)
	change(&m)
	m.list(tx)
	m.save(tx)
}
