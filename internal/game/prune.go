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

func (g *Game) schedulePruning(tx *record.Tx, now time.Time) {
	if id := (jobs.ID{Kind: PruneJob}); g.keepMoves > 0 && !jobs.Pending(tx.View, id) {
		Schedule(tx, id, now)
	}
}

// Prune drops one batch of a space's old answers and rounds, with their moves.
// Points, streaks, medals and bests are the members', and stay. It returns when
// to call it again. With each round it drops the records that also names.
func (g *Game) Prune(ctx context.Context, space string, now time.Time, also func(round string) string) (again time.Time, err error) {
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
			next = pruneRounds(tx, string(after), cutoff, also)
		}
		if next != "" {
			again = now
			tx.Put(pruningName, new(pruning(next)))
			return nil
		}
		tx.Delete(pruningName)
		again = time.Time{}
		if left, _ := tx.Records(store.Range{Prefix: archiveName(""), Limit: 1}); len(left) > 0 {
			again = now.Add(pruneEvery)
		}
		return nil
	})
	return again, err
}

func pruneAnswers(tx *record.Tx, after string, cutoff time.Time) (next string) {
	answers, next := record.Page[Answer](tx.View, store.Range{Prefix: answerName(""), After: after, Limit: batch})
	for _, a := range answers {
		switch {
		case a.Value.Kept == "": // format 1 has no date, so it gets until the next pass
			a.Value.Kept = dayOf(cutoff.Add(pruneEvery))
			tx.Put(a.Name, &a.Value)
		case a.Value.Kept < dayOf(cutoff):
			tx.Watch(a.Name)
			tx.Delete(a.Name)
		}
	}
	return next
}

// pruneRounds drops old rounds until it has deleted about a batch of games. A
// larger round loses a batch of rows each time, from the bottom.
func pruneRounds(tx *record.Tx, after string, cutoff time.Time, also func(string) string) (next string) {
	archives, next := record.Page[archive](tx.View, store.Range{Prefix: archiveName(""), After: after, Limit: batch})
	room := 10 * batch
	for _, a := range archives {
		id := strings.TrimPrefix(a.Name, archiveName(""))
		if s, _ := a.Value.unpack(id); s.Round.Ended.At.Before(cutoff) {
			s, _ = loadWhole(tx.View, id)
			kept := max(0, len(s.Rows)-room)
			for _, user := range (Standings{Rows: s.Rows[kept:]}).Users() {
				tx.Delete(entryName(user, s.Round))
			}
			room -= len(s.Rows) - kept
			tx.Delete(restName(id))
			if kept > 0 {
				s.Rows = slices.Clip(s.Rows[:kept])
				putArchive(tx, s)
				return after
			}
			tx.Delete(a.Name)
			tx.Delete(also(id))
		}
		after = a.Name
	}
	return next
}
