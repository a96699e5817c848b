package score

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"leapfrog/internal/game"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// A Period is the reach of a leaderboard.
type Period string

// The periods. A week starts on Monday.
const (
	Week    Period = "week"
	Month   Period = "month"
	AllTime Period = "all"

	LastWeek  Period = "last-week"
	LastMonth Period = "last-month"
)

// back returns the period that p is one of, and a day in it.
func (p Period) back(today game.Day) (Period, game.Day) {
	switch p {
	case LastWeek:
		return Week, today.Add(-7)
	case LastMonth:
		return Month, today.Add(-today.Date().Day())
	}
	return p, today
}

// Span names the week or month that a day is in. Spans sort as text.
func (p Period) Span(d game.Day) string {
	switch p {
	case Week:
		year, week := d.Date().ISOWeek()
		return fmt.Sprintf("%d-w%02d", year, week)
	case Month:
		return d.Date().Format("2006-01")
	}
	return "all"
}

// A Score is a player's points in one span. Each is also a record of its own,
// named so that the highest sorts first: a leaderboard reads only the rows
// that it shows, however many results there are.
type Score struct {
	Player string `json:"player"`
	Span   string `json:"span"`
	Points int    `json:"points"`
}

// Check implements [record.Value].
func (s *Score) Check() error {
	if s.Player == "" {
		return errors.New("a score needs a player")
	}
	return nil
}

func topPrefix(span string) string { return "top/" + span + "/" }

func (s Score) name() string {
	return fmt.Sprintf("%s%09d/%s", topPrefix(s.Span), 999_999_999-s.Points, s.Player)
}

// score returns the member's points in a span.
func (m *Member) score(period Period, span string) Score {
	for _, s := range []Score{m.Scores[period], m.Earlier[period]} {
		if s.Span == span {
			return s
		}
	}
	return Score{Player: m.Player, Span: span}
}

// addPoints adds to, or takes from, the spans that a day is in. Only the
// latest two weeks and months with points are kept.
func (m *Member) addPoints(tx *record.Tx, day game.Day, points int) {
	m.unlist(tx)
	for _, period := range []Period{Week, Month, AllTime} {
		score := m.score(period, period.Span(day))
		score.Points = max(0, score.Points+points)
		latest, had := m.Scores[period]
		switch {
		case had && score.Span > latest.Span:
			m.Scores[period], m.Earlier[period] = score, latest
		case score.Span >= latest.Span:
			m.Scores[period] = score
		case score.Span >= m.Earlier[period].Span:
			m.Earlier[period] = score
		}
	}
	m.list(tx)
}

func (m *Member) allScores() []Score {
	return slices.AppendSeq(slices.Collect(maps.Values(m.Scores)), maps.Values(m.Earlier))
}

// unlist takes the member off every leaderboard, and list puts them back.
func (m *Member) unlist(tx *record.Tx) {
	for _, s := range m.allScores() {
		tx.Delete(s.name())
	}
}

func (m *Member) list(tx *record.Tx) {
	for _, s := range m.allScores() {
		if s.Points > 0 && !m.Barred {
			tx.Put(s.name(), &s)
		}
	}
}

// PageSize is how many rows a page of standings holds.
const PageSize = 10

// A Placed score has its rank. Equal points share one.
type Placed struct {
	Score
	Rank int
}

// A Leaderboard is one page of a period's scores.
type Leaderboard struct {
	Period Period
	First  int // how many rows come before the page
	Rows   []Placed
	More   bool
	Own    Placed // the caller's, with no rank if they have no place
}

// Leaderboard returns the page that starts after first rows.
func (k *Book) Leaderboard(ctx context.Context, c game.Caller, period Period, first int) (Leaderboard, error) {
	return record.Read(ctx, k.db, c.Space, func(in *record.View) (Leaderboard, error) {
		kind, day := period.back(game.LoadSettings(in).Day(c.Time))
		size := in.Count(store.Range{Prefix: topPrefix(kind.Span(day))})
		first = min(first, max(0, size-1)/PageSize*PageSize)
		l := Leaderboard{Period: period, First: first, Rows: topScores(in, kind.Span(day), first, PageSize), More: size > first+PageSize}
		m := loadMember(in, c.User)
		l.Own.Score = m.score(kind, kind.Span(day))
		if l.Own.Points > 0 && !m.Barred {
			l.Own.Rank = rankOf(in, l.Own.Score)
		}
		return l, nil
	})
}

// Scores returns the whole of a period's leaderboard, and the name of its span, such as "2026-w10".
func (k *Book) Scores(ctx context.Context, c game.Caller, period Period) (span string, all []Placed, err error) {
	all, err = record.Read(ctx, k.db, c.Space, func(in *record.View) ([]Placed, error) {
		kind, day := period.back(game.LoadSettings(in).Day(c.Time))
		span = kind.Span(day)
		return topScores(in, span, 0, 0), nil
	})
	return span, all, err
}

func topScores(in *record.View, span string, first, n int) []Placed {
	var top []Placed
	for i, s := range record.List[Score](in, store.Range{Prefix: topPrefix(span), Skip: first, Limit: n}) {
		rank := first + i + 1
		switch {
		case i > 0 && s.Points == top[i-1].Points:
			rank = top[i-1].Rank
		case i == 0 && first > 0:
			rank = rankOf(in, s)
		}
		top = append(top, Placed{s, rank})
	}
	return top
}

// rankOf has the store count the higher scores, and reads none.
func rankOf(in *record.View, s Score) int {
	s.Player = ""
	return 1 + in.Count(store.Range{Prefix: topPrefix(s.Span), Before: s.name()})
}

// WeekWinners returns the first three places of the week that ended as a daily
// began, or none if that daily is not the first of its week.
func (k *Book) WeekWinners(ctx context.Context, space string, daily game.Round) ([]Placed, error) {
	if Week.Span(daily.Eve) == Week.Span(daily.Day) {
		return nil, nil
	}
	return record.Read(ctx, k.db, space, func(in *record.View) ([]Placed, error) {
		return slices.DeleteFunc(topScores(in, Week.Span(daily.Eve), 0, PageSize/2), func(p Placed) bool { return p.Rank > 3 }), nil
	})
}
