package score

import (
	"context"
	"strings"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// Format 1 dropped a player's score for a week or month when they first scored
// in the next. Their games still hold the points, so the first look at last
// week's or last month's leaderboard adds them up again.

// recounted says that this has been done for a space.
type recounted struct{}

const recountName = "recount"

func (*recounted) Check() error { return nil }

// recountGames is more games than anyone ends in the two months that a recount covers.
const recountGames = 2000

// recount is safe to repeat.
func (k *Book) recount(ctx context.Context, space string, now time.Time) error {
	var today game.Day
	var members []store.Record
	err := k.db.View(ctx, space, func(in *record.View) error {
		if !in.Load(recountName, &recounted{}) {
			today = game.LoadSettings(in).Day(now)
			members, _ = in.Records(store.Range{Prefix: game.MemberName("")})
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
		err := k.db.Update(ctx, space, func(tx *record.Tx) error {
			recountMember(tx, strings.TrimPrefix(r.Name, game.MemberName("")), today)
			return nil
		})
		if err != nil {
			return err
		}
	}
	return k.db.Update(ctx, space, func(tx *record.Tx) error {
		if game.HasMembers(tx.View) {
			tx.Put(recountName, &recounted{})
		}
		return nil
	})
}

// dropped lists last week and last month, if the member has scored since.
func (m *Member) dropped(today game.Day) map[Period]string {
	spans := map[Period]string{}
	for _, last := range []Period{LastWeek, LastMonth} {
		period, day := last.back(today)
		if span := period.span(day); m.Scores[period].Span > span && m.Earlier[period].Span <= span {
			spans[period] = span
		}
	}
	return spans
}

func recountMember(tx *record.Tx, user string, today game.Day) {
	m := loadMember(tx.View, user)
	games := game.LoadHistory(tx.View, user, recountGames)
	for period, span := range m.dropped(today) {
		score := Score{Player: user, Span: span}
		for _, e := range games {
			if s := e.Seat; s.Points > 0 && period.span(s.PointsDay) == span {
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
