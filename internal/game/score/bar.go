package score

import (
	"context"
	"slices"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
)

// A bar is named by a keyed hash, so that it outlasts its player's erasure.
type bar struct{}

func barName(hash string) string { return "bar/" + hash }

func (*bar) Check() error { return nil }

func isBarred(in *record.View, user string) bool {
	hash, ok := game.HashOf(in, user)
	return ok && in.Load(barName(hash), &bar{})
}

// barrable reports whether the round has standings that a bar keeps a player out of.
func barrable(r game.Round) bool { return r.Ranked() && !r.Format().Invited }

// IsBarred reports whether a player is barred from a server's standings.
func (k *Book) IsBarred(ctx context.Context, space, user string) (bool, error) {
	return record.Read(ctx, k.db, space, func(in *record.View) (bool, error) { return isBarred(in, user), nil })
}

// Bar takes a player off the leaderboards, and out of the standings of open and
// future rounds, of their events and of the last [game.Keep]; they may still
// play. With barred false it lets them back, with the points that they had.
func (k *Book) Bar(ctx context.Context, c game.Caller, user string, barred bool) error {
	return k.db.Update(ctx, c.Space, func(tx *record.Tx) error {
		member := game.IsMember(tx.View, user) // or else nothing here may name them
		if member {                            // even on a second tap, which may follow a crash
			game.HeadStart(tx, rescoreJob(user), c.Time, func(ctx context.Context) error { return k.Rescore(ctx, c.Space, user, c.Time) })
		}
		if isBarred(tx.View, user) == barred {
			return nil
		}
		ruling, name := Ruling{Kind: Unbarred}, barName(k.game.MakeHash(tx, user))
		tx.Delete(name)
		if barred {
			ruling.Kind = Barred
			tx.Put(name, &bar{})
		}
		if member {
			ruling.Player = user
			barMember(tx, user, barred, c.Time)
		}
		k.addRuling(tx, c, ruling)
		return nil
	})
}

func rescoreJob(user string) jobs.ID { return jobs.ID{Kind: game.RescoreJob, Subject: user} }

// Rescore voids or gives back the wins in the rounds that had lately ended when
// a player was last barred, as their bar now stands. Each is a commit of its own.
func (k *Book) Rescore(ctx context.Context, space, user string, now time.Time) error {
	var stale []game.Ref
	err := k.db.View(ctx, space, func(in *record.View) error {
		all, barred := loadRulings(in), isBarred(in, user)
		i := slices.IndexFunc(all, func(r Ruling) bool { return r.Kind == Barred && r.Player == user })
		if i < 0 {
			return nil
		}
		since := all[i].At
		for _, old := range game.LoadHistory(in, user, 0) {
			r := old.Round.AsOf(since)
			lately := r.Closed() && !r.Ended.At.After(since) && (r.Format().Summed || since.Sub(r.Ended.At) < game.Keep)
			if lately && barrable(r) && old.Seat.Finished() && old.Seat.Barred != barred {
				stale = append(stale, r.In(space))
			}
		}
		return nil
	})
	for i := 0; i < len(stale) && err == nil; i++ {
		_, err = k.game.Amend(ctx, stale[i], user, now, func(tx *record.Tx, e *game.Entry) (bool, error) {
			barred := isBarred(tx.View, user)
			if !e.Seat.Finished() || e.Seat.Barred == barred {
				return false, nil
			}
			e.Seat.Barred = barred
			rescore(tx, e, barred)
			return true, nil
		})
	}
	return err
}

func barMember(tx *record.Tx, user string, barred bool, now time.Time) {
	Edit(tx, user, func(m *Member) { m.Barred = barred })
	game.AmendOpen(tx, user, now, func(e *game.Entry) bool {
		if !barrable(e.Round) {
			return false
		}
		e.Seat.Barred = barred
		rescore(tx, e, barred)
		return true
	})
}
