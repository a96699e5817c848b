package game

import (
	"context"
	"slices"
	"strings"
	"time"

	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// Erase removes a player from every space. Their results in ended rounds stay,
// with no name and no moves, so that nobody else's rank changes. If it fails
// part of the way, calling it again finishes the work.
func (g *Game) Erase(ctx context.Context, user string, now time.Time) error {
	p, err := g.Profile(ctx, user)
	if err != nil {
		return err
	}
	for _, space := range p.Spaces {
		if strings.HasPrefix(space, dmPrefix) {
			err = g.wipe(ctx, space)
		} else {
			err = g.eraseFrom(ctx, space, user, now)
		}
		if err != nil {
			return err
		}
		if err := g.forget(ctx, user, space); err != nil {
			return err
		}
	}
	_, err = g.SetWords(ctx, user, false)
	return err
}

func (g *Game) eraseFrom(ctx context.Context, space, user string, now time.Time) error {
	for done := false; !done; {
		var unsettled string
		err := g.db.Update(ctx, space, func(tx *record.Tx) error {
			unsettled, done = eraseStep(tx, user, now)
			return nil
		})
		if err == nil && unsettled != "" {
			err = g.settle(ctx, space, unsettled, now)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// eraseStep does one commit's worth: open games, then ended ones, then the
// rest. A table whose round is over must be settled first.
func eraseStep(tx *record.Tx, user string, now time.Time) (unsettled string, done bool) {
	heads := listHeads(tx)
	for _, r := range heads {
		if r.Over(now) {
			return r.Table, false
		}
	}
	if open := openEntries(tx, heads, user); len(open) > 0 {
		leave(tx, open[0].Round.Table, user, now)
		return "", false
	}
	if entries := record.List[Entry](tx.View, store.Range{Prefix: entryPrefix(user), Limit: batch}); len(entries) > 0 {
		anonymise(tx, entries, user, now)
		return "", false
	}
	for _, score := range loadMember(tx, user).Scores {
		tx.Delete(score.name())
	}
	tx.Delete(memberName(user))
	tx.Delete(focusName(user))
	return "", true
}

// leave takes a player out of an open round.
func leave(tx *record.Tx, table, user string, now time.Time) {
	var r Round
	var s Seat
	if !tx.Load(headName(table), &r) || r.Closed() || !tx.Load(seatName(table, r.owner(user)), &s) {
		return
	}
	if r.Mode == Together {
		if s.Crew = without(s.Crew, user); s.Last.By == user {
			s.Last.By = ""
		}
		tx.Put(seatName(table, Everyone), &s)
	} else {
		tx.Delete(seatName(table, user))
	}
	if r.Origin == Practice {
		tx.Delete(headName(table))
		jobs.Cancel(tx, tableJob(ClockJob, table))
		return
	}
	if r.Starter == user {
		r.Starter = ""
	}
	tx.Put(headName(table), &r)
	jobs.Nudge(tx, tableJob(StandingsJob, table), now)
}

func anonymise(tx *record.Tx, entries []Entry, user string, now time.Time) {
	var keys []store.Key
	for _, e := range entries {
		keys = append(keys, tx.Key(archiveName(e.Round.ID)), tx.Key(roundJob(CardJob, e.Round).Name()))
	}
	tx.Fetch(keys...)
	for _, e := range entries {
		tx.Delete(entryName(user, e.Round))
		var v View
		if !tx.Load(archiveName(e.Round.ID), &v) {
			continue
		}
		if v.Round.Starter == user {
			v.Round.Starter = ""
		}
		for i := range v.Standings {
			s := &v.Standings[i]
			if s.Crew = without(s.Crew, user); s.Player == user {
				s.Player = ""
			}
		}
		tx.Put(archiveName(v.Round.ID), &v)
		redrawEnded(tx, v.Round, now)
	}
}

func without(users []string, user string) []string {
	return slices.DeleteFunc(users, func(u string) bool { return u == user })
}
