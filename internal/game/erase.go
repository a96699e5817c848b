package game

import (
	"context"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// SpacesOf lists every server and DM with a record of a player. It asks the
// spaces themselves, because a profile restored from a backup may be older than they are.
func (g *Game) SpacesOf(ctx context.Context, user string) ([]string, error) {
	all, err := g.db.Spaces(ctx)
	if err != nil {
		return nil, err
	}
	var spaces []string
	all = slices.DeleteFunc(all, func(space string) bool {
		return !strings.HasPrefix(space, serverPrefix) && !strings.HasPrefix(space, dmPrefix)
	})
	for chunk := range slices.Chunk(all, 10*batch) {
		keys := make([]store.Key, len(chunk))
		for i, space := range chunk {
			keys[i] = store.Key{Space: space, Name: memberName(user)}
		}
		records, err := g.db.Get(ctx, keys...)
		if err != nil {
			return nil, err
		}
		for i, r := range records {
			if r.Version != store.Absent {
				spaces = append(spaces, chunk[i])
			}
		}
	}
	return spaces, nil
}

// Erase removes a player from the spaces that [Game.SpacesOf] gave, and from
// their own. Their results in ended rounds stay, with no name and no moves, so
// that nobody else's rank changes. If it fails part of the way, calling both
// again finishes the work.
func (g *Game) Erase(ctx context.Context, user string, spaces []string, now time.Time) error {
	for _, space := range spaces {
		if err := g.eraseFrom(ctx, space, user, now); err != nil {
			return err
		}
	}
	return g.wipe(ctx, ownSpace(user))
}

func (g *Game) eraseFrom(ctx context.Context, space, user string, now time.Time) error {
	for done := false; !done; {
		var unfiled Round
		err := g.db.Update(ctx, space, func(tx *record.Tx) error {
			unfiled, done = g.eraseStep(tx, user, now)
			if done && strings.HasPrefix(space, dmPrefix) {
				dropIfLast(tx, user)
			}
			return nil
		})
		if err == nil && unfiled.ID != "" {
			err = g.settle(ctx, unfiled.In(space), now)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// dropIfLast empties a DM that the last of its players is leaving.
func dropIfLast(tx *record.Tx, user string) {
	other := func(r store.Record) bool {
		return strings.HasPrefix(r.Name, memberName("")) && r.Name != memberName(user)
	}
	if members, _ := tx.Records(store.Range{Prefix: memberName(""), Limit: 2}); slices.ContainsFunc(members, other) {
		return
	}
	all, _ := tx.Records(store.Range{})
	if slices.ContainsFunc(all, other) { // somebody has just joined
		return
	}
	for _, r := range all {
		tx.Delete(r.Name)
	}
}

// eraseStep does one commit's worth: open games, then ended ones, then the
// rest. A round that has stopped taking moves must be filed first.
func (g *Game) eraseStep(tx *record.Tx, user string, now time.Time) (unfiled Round, done bool) {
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
	m := loadMember(tx.View, user)
	m.unlist(tx)
	forgetDuels(tx, m)
	forgetRulings(tx, user)
	forgetManager(tx, user, now)
	for _, name := range []string{memberName(user), nameName(user), lastBoardsName(user)} {
		tx.Delete(name)
	}
	return Round{}, true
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

// forgetManager removes a player from the roles that they set up or hold. A
// role that nobody vouches for is not given again.
func forgetManager(tx *record.Tx, user string, now time.Time) {
	if s := loadSettings(tx.View); s.RoleBy == user {
		s.RoleBy = ""
		tx.Put(settingsName, &s)
	}
	all := loadEvents(tx.View)
	for i := range all {
		if all[i].Manager == user {
			all[i].Manager = ""
			all.save(tx)
		}
	}
	for _, t := range record.List[Trophy](tx.View, store.Range{Prefix: trophyName("")}) {
		if t.Holder != user && t.Manager != user {
			continue
		}
		tx.Watch(trophyName(t.Role))
		t.Manager = unless(t.Manager, user)
		if t.Holder == user {
			t.passTo("", "")
		}
		tx.Put(trophyName(t.Role), &t)
		Schedule(tx, jobs.ID{Kind: TrophyJob, Subject: t.Role}, now)
	}
}

func without(users []string, user string) []string {
	return slices.DeleteFunc(users, func(u string) bool { return u == user })
}
