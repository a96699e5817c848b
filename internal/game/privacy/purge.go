package privacy

import (
	"context"
	"slices"
	"strings"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/game/score"
	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// Left has [Keeper.Purge] look at a server after [game.Keep], counted from the first call.
func (k *Keeper) Left(ctx context.Context, server string, now time.Time) error {
	return k.db.Update(ctx, game.Space(server, ""), func(tx *record.Tx) error {
		game.SchedulePurge(tx, server, now)
		return nil
	})
}

// Joined undoes [Keeper.Left], and reports whether there was anything to undo.
func (k *Keeper) Joined(ctx context.Context, server string, now time.Time) (cancelled bool, err error) {
	err = k.db.Update(ctx, game.Space(server, ""), func(tx *record.Tx) error {
		cancelled = jobs.Pending(tx.View, game.PurgeID())
		if cancelled {
			jobs.Cancel(tx, game.PurgeID())
			game.Schedule(tx, jobs.ID{Kind: game.DailyJob}, now)
		}
		return nil
	})
	return cancelled, err
}

// Servers lists the servers that have records.
func (k *Keeper) Servers(ctx context.Context) ([]string, error) {
	spaces, err := k.db.Spaces(ctx)
	var servers []string
	for _, space := range spaces {
		if server, ok := game.Server(space); ok {
			servers = append(servers, server)
		}
	}
	return servers, err
}

// Purge deletes a server's records, and every mention of it in its players'
// profiles. Each commit first checks that the bot has not come back, and that
// nobody has played for [game.Keep]; if somebody has, it returns when to look again.
func (k *Keeper) Purge(ctx context.Context, space string, now time.Time) (again time.Time, deleted bool, err error) {
	for more := true; more && err == nil; {
		var members []string
		err = k.db.Update(ctx, space, func(tx *record.Tx) error {
			again, deleted, more, members = time.Time{}, false, false, nil
			if _, pending := tx.Watch(game.PurgeID().Name()); !pending {
				return nil
			}
			doomed, last := nextToPurge(tx.View)
			if until := game.LastPlay(tx.View).Add(game.Keep); until.After(now) {
				again = until
				return nil
			}
			for _, r := range doomed {
				tx.Watch(r.Name)
				if user, isMember := strings.CutPrefix(r.Name, game.MemberName("")); isMember {
					members = append(members, user)
					score.Unlist(tx, r) // what a damaged one leaves goes with the last commit
					game.ForgetMember(tx, user)
				}
				tx.Delete(r.Name)
			}
			deleted, more = last, !last
			return nil
		})
		for _, user := range members {
			if err == nil {
				err = k.game.ListSpace(ctx, space, user)
			}
		}
	}
	return again, deleted, err
}

// nextToPurge returns the next records to delete, and whether they are the
// last. The order leaves a space that works, and that erasure can still clear,
// if play comes back halfway.
func nextToPurge(in *record.View) (records []store.Record, last bool) {
	for _, prefix := range slices.Concat(score.BulkPrefixes(), game.BulkPrefixes(), []string{game.CardRecord(""), game.MemberName("")}) {
		if records, _ := in.Records(store.Range{Prefix: prefix, Limit: 5 * batch}); len(records) > 0 {
			return records, false
		}
	}
	records, next := in.Records(store.Range{Limit: 10 * batch})
	if next != "" { // the job must outlive a crash halfway
		records = slices.DeleteFunc(records, func(r store.Record) bool { return r.Name == game.PurgeID().Name() })
	}
	return records, next == ""
}

// wipe deletes every record of a space.
func (k *Keeper) wipe(ctx context.Context, space string) error {
	for more := true; more; {
		err := k.db.Update(ctx, space, func(tx *record.Tx) error {
			records, next := tx.Records(store.Range{Limit: batch})
			for _, r := range records {
				tx.Delete(r.Name)
			}
			more = next != ""
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
