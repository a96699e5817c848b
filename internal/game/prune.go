package game

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// pruneEvery is how often a space's old rounds are looked through.
const pruneEvery = 7 * 24 * time.Hour

// pruning is the name of the last record that a pass has looked at.
type pruning string

func (*pruning) Check() error { return nil }

func pruneJob() jobs.ID { return jobs.ID{Kind: PruneJob} }

func (g *Game) schedulePruning(tx *record.Tx, now time.Time) {
	if g.keepMoves > 0 && !jobs.Pending(tx.View, pruneJob()) {
		Schedule(tx, pruneJob(), now)
	}
}

// StartPruning has every server and DM looked through, even where no round
// will end again. Once for each start of the program is enough.
func (g *Game) StartPruning(ctx context.Context, now time.Time) error {
	if g.keepMoves == 0 {
		return nil
	}
	spaces, err := g.db.Spaces(ctx)
	if err != nil {
		return err
	}
	var keys []store.Key
	for _, space := range spaces {
		if IsShared(space) {
			keys = append(keys, store.Key{Space: space, Name: pruneJob().Name()})
		}
	}
	for some := range slices.Chunk(keys, bigBatch) {
		records, err := g.db.Get(ctx, some...)
		for i := 0; i < len(records) && err == nil; i++ {
			if records[i].Version == store.Absent {
				err = g.db.Update(ctx, some[i].Space, func(tx *record.Tx) error {
					g.schedulePruning(tx, now)
					return nil
				})
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Prune drops one batch of a space's old answers and rounds, with their moves.
// Points, streaks, medals and bests are the members', and stay. It returns when
// to call it again.
func (g *Game) Prune(ctx context.Context, space string, now time.Time) (again time.Time, err error) {
	if g.keepMoves == 0 {
		return again, nil
	}
	cutoff := now.Add(-g.keepMoves)
	err = g.db.Update(ctx, space, func(tx *record.Tx) error {
		var after pruning
		tx.Load(pruningName, &after)
		var next string
		if string(after) < archiveName("") {
			next = cmp.Or(pruneAnswers(tx, string(after), cutoff), archiveName(""))
		} else {
			next = g.pruneRounds(tx, string(after), cutoff)
		}
		if next != "" {
			again = now
			tx.Put(pruningName, new(pruning(next)))
			return nil
		}
		tx.Delete(pruningName)
		again = time.Time{}
		for _, prefix := range []string{answerName(""), archiveName("")} {
			if left, _ := tx.Records(store.Range{Prefix: prefix, Limit: 1}); len(left) > 0 {
				again = now.Add(pruneEvery)
			}
		}
		return nil
	})
	return again, err
}

func pruneAnswers(tx *record.Tx, after string, cutoff time.Time) (next string) {
	answers, next := record.Page[Answer](tx.View, store.Range{Prefix: answerName(""), After: after, Limit: batch})
	for _, a := range answers {
		if a.Value.Kept < dayOf(cutoff) {
			tx.Watch(a.Name)
			tx.Delete(a.Name)
		}
	}
	return next
}

// pruneRounds drops old rounds until it has deleted about a big batch of games.
// A larger round loses that many rows each time, from the bottom.
func (g *Game) pruneRounds(tx *record.Tx, after string, cutoff time.Time) (next string) {
	archives, next := record.Page[archive](tx.View, store.Range{Prefix: archiveName(""), After: after, Limit: batch})
	room := bigBatch
	for _, a := range archives {
		if s := a.Value.unpack(strings.TrimPrefix(a.Name, archiveName(""))); s.Round.Ended.At.Before(cutoff) {
			tx.Watch(a.Name)
			if room <= 0 || g.scorer.Drop(tx, s.Round) || dropGames(tx, s, room) {
				return after
			}
			room -= s.Size()
			tx.Delete(a.Name)
			tx.Delete(CardRecord(s.Round.ID))
			tx.Delete(ResultsRecord(s.Round.ID))
		}
		after = a.Name
	}
	return next
}

// dropGames deletes the games of an ended round, or of a crowd the last few, and
// reports whether more are left.
func dropGames(tx *record.Tx, s Standings, most int) (more bool) {
	games, left := s, max(0, s.Unlisted-most)
	if s.Unlisted > 0 {
		rows, _ := record.Page[PackedRow](tx.View, store.Range{Prefix: rowPrefix(s.Round.ID), Skip: left})
		for _, row := range rows {
			games.Rows = append(games.Rows, row.Value.Unpack(s.Round))
			tx.Delete(row.Name)
		}
	}
	for _, user := range games.Users() {
		tx.Delete(entryName(user, s.Round))
	}
	if left > 0 {
		s.Unlisted, s.Round.Starter = left, "" // erasure finds a starter by their game, which may have gone
		PutArchive(tx, s)
	}
	return left > 0
}
