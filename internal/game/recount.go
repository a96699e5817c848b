package game

import (
	"context"
	"strings"
	"time"

	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// Format 1 dropped a player's score for a week or month when they first scored
// in the next. Their games still hold the points, so the first look at last
// week's or last month's leaderboard adds them up again.

// recounted says that this has been done for a space.
type recounted struct{}

func (*recounted) Check() error { return nil }

// recountGames is more games than anyone ends in the two months that a recount covers.
const recountGames = 2000

// recount is safe to repeat.
func (g *Game) recount(ctx context.Context, space string, now time.Time) error {
	var today Day
	var members []store.Record
	err := g.db.View(ctx, space, func(in *record.View) error {
		if !in.Load(recountName, &recounted{}) {
			today = loadSettings(in).Day(now)
			members, _ = in.Records(store.Range{Prefix: memberName("")})
		}
		return nil
	})
	if err != nil || len(members) == 0 {
		return err
	}
	for _, r := range members {
		var m Member
		if record.Decode(r, &m) != nil || len(m.dropped(today)) == 0 { // a damaged one is its own reader's to report
			continue
		}
		err := g.db.Update(ctx, space, func(tx *record.Tx) error {
			recountMember(tx, strings.TrimPrefix(r.Name, memberName("")), today)
			return nil
		})
		if err != nil {
			return err
		}
	}
	return g.db.Update(ctx, space, func(tx *record.Tx) error {
		if hasMembers(tx.View) {
			tx.Put(recountName, &recounted{})
		}
		return nil
	})
}

// dropped lists last week and last month, if the member has scored since.
func (m *Member) dropped(today Day) map[Period]string {
	spans := map[Period]string{}
	for _, last := range []Period{LastWeek, LastMonth} {
		period, day := last.back(today)
		if span := period.span(day); m.Scores[period].Span > span && m.Earlier[period].Span <= span {
			spans[period] = span
		}
	}
	return spans
}

func recountMember(tx *record.Tx, user string, today Day) {
	m := loadMember(tx.View, user)
	games := record.List[storedEntry](tx.View, store.Range{Prefix: entryPrefix(user), Limit: recountGames})
	for period, span := range m.dropped(today) {
		score := Score{Player: user, Span: span}
		for _, e := range games {
			if s := e.seat(user, Round{}); s.Points > 0 && period.span(s.PointsDay) == span {
				score.Points += s.Points
			}
		}
		if score.Points > m.score(period, span).Points { // fewer, if old games have been dropped
			m.unlist(tx)
			m.Earlier[period] = score
			m.list(tx)
			m.save(tx)
		}
	}
}
