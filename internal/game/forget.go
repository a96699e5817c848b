package game

import (
	"path"
	"slices"
	"strconv"
	"time"

	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// ForgetGames does one commit's worth of taking a player out of a space's
// rounds: the open ones, then the ended. A round that has stopped taking moves
// must be filed first, and is returned.
func (g *Game) ForgetGames(tx *record.Tx, user string, now time.Time) (unfiled Round, done bool) {
	rounds := unfiledRounds(tx.View)
	for _, r := range rounds {
		inGrace := r.Ended.Cause == TimeUp || !r.Closed()
		if r.EndedBy(now) && (!inGrace || !now.Before(r.Closes())) {
			return r, false
		}
	}
	if held := heldSeats(tx.View, rounds, user); len(held) > 0 {
		g.leave(tx, held[0], user, now)
		return Round{}, false
	}
	if entries, _ := tx.Records(store.Range{Prefix: entryPrefix(user), Limit: batch}); len(entries) > 0 {
		anonymise(tx, entries, user, now)
		return Round{}, false
	}
	return Round{}, true
}

// ForgetMember deletes what a space holds of a user besides their games.
func ForgetMember(tx *record.Tx, user string) {
	for _, name := range []string{MemberName(user), nameName(user), lastBoardsName(user)} {
		tx.Delete(name)
	}
}

// ForgetManager leaves the daily's role with nobody to vouch for it, if the user did.
func ForgetManager(tx *record.Tx, user string) {
	if s := LoadSettings(tx.View); s.RoleBy == user {
		s.RoleBy = ""
		tx.Put(settingsName, &s)
	}
}

// leave takes a player out of a round that has not been filed.
func (g *Game) leave(tx *record.Tx, h heldSeat, user string, now time.Time) {
	r, s := h.round, h.seat
	tx.Watch(h.name)
	if r.Format().Private() {
		tx.Watch(headName(r.Table))
		closeRound(tx, r, Ending{At: now, Cause: Stopped}, now)
		tx.Delete(h.name)
		return
	}
	if r.Mode == Together {
		s.Crew = without(s.Crew, user)
		s.Last.By = unless(s.Last.By, user)
		tx.Put(h.name, &s)
	} else {
		tx.Delete(h.name)
		r.Marks = g.keepMark(tx, r, s) || r.Marks
	}
	r.Starter = unless(r.Starter, user)

	var c closing
	if tx.Load(closingName(r.ID), &c) {
		c.Round = r
		tx.Put(closingName(r.ID), &c)
		return
	}
	tx.Watch(headName(r.Table))
	tx.Put(headName(r.Table), &r)
	nudgeCard(tx, r.Table, now)
	if r.Format().EndsWhenDone {
		Schedule(tx, r.job(DoneJob), now)
	}
}

func anonymise(tx *record.Tx, entries []store.Record, user string, now time.Time) {
	var keys []store.Key
	for _, e := range entries {
		keys = append(keys, tx.Key(archiveName(path.Base(e.Name))))
	}
	tx.Fetch(keys...)
	for _, e := range entries {
		tx.Delete(e.Name)
		s, ok := loadWhole(tx.View, path.Base(e.Name))
		if !ok {
			continue
		}
		s.Round.Starter = unless(s.Round.Starter, user)
		for i := range s.Rows {
			row := &s.Rows[i]
			if row.Player == user && s.Round.Legs > 0 {
				row.Former = strconv.FormatInt(now.UnixMilli(), 36)
			}
			row.Player, row.Crew = unless(row.Player, user), without(row.Crew, user)
		}
		putArchive(tx, s)
		redrawEnded(tx, s.Round, now)
	}
}

func without(users []string, user string) []string {
	return slices.DeleteFunc(users, func(u string) bool { return u == user })
}
