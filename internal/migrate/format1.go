package migrate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/game/score"
	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// nameStyle: format 1 knew one style besides the usual, and had a flag for it.
func (s space) nameStyle(ctx context.Context) error {
	type profile struct {
		game.Profile
		Words bool `json:"words"`
	}
	return each(ctx, s, "profile", record.Format, func(tx *record.Tx, name string, p profile) {
		if p.Words {
			p.Style = "words"
		}
		tx.Put(name, &p.Profile)
	})
}

// sortJobs: format 1 had every scheduled job in the prompt lane.
func (s space) sortJobs(ctx context.Context) error {
	return each(ctx, s, "job/", 2, func(tx *record.Tx, name string, _ struct{}) {
		kind, subject, _ := strings.Cut(strings.TrimPrefix(name, "job/"), "/")
		if r, _ := tx.Watch(name); r.Alarm.Lane == store.Prompt {
			game.Schedule(tx, jobs.ID{Kind: jobs.Kind(kind), Subject: subject}, r.Alarm.At)
		}
	})
}

// dateAnswers: format 1 did not note when an answer was shown.
func (s space) dateAnswers(ctx context.Context) error {
	return each(ctx, s, "answer/", 2, func(tx *record.Tx, name string, a game.Answer) {
		a.Kept = game.Day(s.now.Format(time.DateOnly))
		tx.Put(name, &a)
	})
}

// recount: format 1 dropped a player's points for a week or month when they
// first scored in the next. Their games still hold them.
func (s space) recount(ctx context.Context) error {
	names, err := s.names(ctx, "game/", 2)
	for i, name := range names {
		names[i] = strings.Split(name, "/")[1]
	}
	for _, user := range slices.Compact(names) {
		if err == nil {
			err = s.update(ctx, func(tx *record.Tx) { recountMember(tx, user) })
		}
	}
	return err
}

func recountMember(tx *record.Tx, user string) {
	type entry struct { // in either format
		Seat game.Seat      `json:"seat"`
		Row  game.PackedRow `json:"s"`
		Day  game.Day       `json:"d"`
	}
	games := record.List[old[entry]](tx.View, store.Range{Prefix: "game/" + user + "/"})
	if !game.IsMember(tx.View, user) {
		return
	}
	score.Edit(tx, user, func(m *score.Member) {
		for _, period := range []score.Period{score.Week, score.Month} {
			points := map[string]int{}
			for _, g := range games {
				points[period.Span(cmp.Or(g.value.Seat.PointsDay, g.value.Day))] += g.value.Seat.Points + g.value.Row.Points
			}
			for span, n := range points {
				kept := m.Earlier[period]
				if n > 0 && span < m.Scores[period].Span && cmp.Or(cmp.Compare(span, kept.Span), cmp.Compare(n, kept.Points)) > 0 {
					m.Earlier[period] = score.Score{Player: user, Span: span, Points: n}
				}
			}
		}
	})
}

// packGames: format 1 kept each game with its whole round and seat.
func (s space) packGames(ctx context.Context) error {
	return each(ctx, s, "game/", 2, func(tx *record.Tx, name string, e game.Entry) {
		if e.Round.Check() == nil {
			game.PutEntry(tx, strings.Split(name, "/")[1], e)
		}
	})
}

// noteLastDaily: format 1 noted only the id of the daily that ended last.
func (s space) noteLastDaily(ctx context.Context) error {
	return each(ctx, s, "last/:daily", record.Format, func(tx *record.Tx, name string, last map[string]any) {
		if a, _ := load[archive](tx.View, fmt.Sprint("round/", last["round"])); last["daily"] == nil {
			if r := a.round(tx.View, fmt.Sprint(last["round"])); r.ID != "" {
				last["daily"] = r
				tx.Put(name, &old[map[string]any]{last})
			}
		}
	})
}
