package game

import (
	"context"
	"errors"
	"fmt"
	"time"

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
)

// span names the week or month that a day is in. Spans sort as text.
func (p Period) span(d Day) string {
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

// addPoints adds to, or takes from, the spans that a day is in. Only the
// latest week and month are kept.
func (m *Member) addPoints(tx *record.Tx, day Day, points int) {
	for _, period := range []Period{Week, Month, AllTime} {
		score, had := m.Scores[period]
		span := period.span(day)
		if span < score.Span {
			continue
		}
		if had {
			tx.Delete(score.name())
		}
		if span > score.Span {
			score = Score{Player: m.Player, Span: span}
		}
		score.Points = max(0, score.Points+points)
		if m.Scores[period] = score; score.Points > 0 {
			tx.Put(score.name(), &score)
		}
	}
}

// Leaderboard returns up to limit of the highest scores in the current span.
func (g *Game) Leaderboard(ctx context.Context, space string, period Period, now time.Time, limit int) (top []Score, err error) {
	err = g.db.Update(ctx, space, func(tx *record.Tx) error {
		span := period.span(loadSettings(tx).Day(now))
		top = record.List[Score](tx.View, store.Range{Prefix: topPrefix(span), Limit: limit})
		return nil
	})
	return top, err
}
