package game

import (
	"path"
	"slices"
	"time"

	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// ForgetGames does one commit's worth of taking a player out of a space's
// rounds: the open ones, then the ended. A round that has stopped taking moves
// must be filed first, and is returned.
func (g *Game) ForgetGames(tx *record.Tx, user string, now time.Time) (unfiled Round, done bool) {
	rounds := joinedRounds(tx.View, user)
	for _, r := range rounds {
		inGrace := r.Ended.Cause == TimeUp || !r.Closed()
		if r.EndedBy(now) && (!inGrace || !now.Before(r.Closes())) {
			return r, false
		}
	}
	if held := heldSeats(tx.View, user, rounds...); len(held) > 0 {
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
	for _, name := range []string{MemberName(user), nameName(user), lastBoardsName(user), joinedName(user), listJob(user).Name(), pingJob(user, true).Name(), pingJob(user, false).Name()} {
		tx.Delete(name)
	}
	tx.DeleteAll(firstJob(user, "").Name())
}

// hasForfeited reports whether a user was in the round when they erased their
// data. They know too much of it to be ranked, should they come back.
func hasForfeited(in *record.View, r Round, user string) bool {
	if !r.Forfeits {
		return false
	}
	hash, ok := HashOf(in, user)
	return ok && in.Load(forfeitName(r.ID, hash), &token{})
}

// leave takes a player out of a round that has not been filed, which they forfeit.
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
		moveRow(tx, r, s.Standing, Standing{})
		if !r.Format().Invited { // or else there is no way back in
			tx.Put(forfeitName(r.ID, g.MakeHash(tx, user)), &token{})
			r.Forfeits = true
		}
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
		s, ok := loadArchive(tx.View, path.Base(e.Name))
		if !ok {
			continue
		}
		s.Round.Starter = unless(s.Round.Starter, user)
		for i, row := range s.Rows {
			s.Rows[i].Player, s.Rows[i].Crew = unless(row.Player, user), without(row.Crew, user)
		}
		var stored storedEntry
		if s.Unlisted > 0 && record.Decode(e, &stored) == nil {
			row := stored.seat(user, s.Round).Standing
			tx.Delete(s.Round.rowName(row, user))
			row.Player = ""
			PutRow(tx, s.Round, row, Nobody())
		}
		PutArchive(tx, s)
		redrawEnded(tx, s.Round, now)
	}
}

func without(users []string, user string) []string {
	return slices.DeleteFunc(users, func(u string) bool { return u == user })
}
