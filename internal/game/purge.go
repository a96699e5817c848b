package game

import (
	"context"
	"log/slog"
	"slices"
	"strings"
	"time"

	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

func purgeJob() jobs.ID { return jobs.ID{Kind: PurgeJob} }

// Left has [Game.Purge] look at a server after [Keep], counted from the first call.
func (g *Game) Left(ctx context.Context, server string, now time.Time) error {
	return g.db.Update(ctx, Space(server, ""), func(tx *record.Tx) error {
		schedulePurge(tx, server, now)
		return nil
	})
}

func schedulePurge(tx *record.Tx, server string, now time.Time) {
	if jobs.Pending(tx.View, purgeJob()) {
		return
	}
	Schedule(tx, purgeJob(), now.Add(Keep))
	tx.Log("the bot is not in a server; its data will be deleted unless the bot joins or somebody plays",
		slog.String("server", server), slog.Time("earliest", now.Add(Keep).UTC()))
}

// noteGuest starts the same clock in a server that the bot was never in.
func noteGuest(tx *record.Tx, c Caller) {
	if server, isServer := Server(c.Space); isServer && c.Guest {
		schedulePurge(tx, server, c.Time)
	}
}

// Joined undoes [Game.Left], and reports whether there was anything to undo.
func (g *Game) Joined(ctx context.Context, server string, now time.Time) (cancelled bool, err error) {
	err = g.db.Update(ctx, Space(server, ""), func(tx *record.Tx) error {
		cancelled = jobs.Pending(tx.View, purgeJob())
		if cancelled {
			jobs.Cancel(tx, purgeJob())
			Schedule(tx, jobs.ID{Kind: DailyJob}, now)
		}
		return nil
	})
	return cancelled, err
}

// Servers lists the servers that have records.
func (g *Game) Servers(ctx context.Context) ([]string, error) {
	spaces, err := g.db.Spaces(ctx)
	var servers []string
	for _, space := range spaces {
		if server, ok := Server(space); ok {
			servers = append(servers, server)
		}
	}
	return servers, err
}

// lastPlay returns when anyone last played in a space, if that was within
// [Keep] of now. It works from the rounds themselves, so it needs no write on
// each move, and holds for records of any format.
func lastPlay(in *record.View, now time.Time) (at time.Time) {
	played := func(s Standings) {
		if len(s.Rows) > 0 || s.Round.Starter != "" {
			at = later(at, s.Active())
		}
	}
	for _, r := range unfiledRounds(in) {
		played(liveStandings(in, r))
	}
	for _, last := range record.List[lastRound](in, store.Range{Prefix: lastName("")}) {
		at = later(at, last.Played)
		if last.Played.IsZero() && last.Daily == nil { // format 1 did not note it
			s, _ := loadArchive(in, last.Round)
			played(s)
		}
	}
	since := archiveName(dailyID(dayOf(now.Add(-Keep)).add(-3)))
	dailies, _ := in.Records(store.Range{Prefix: archiveName(dailyID("")), After: since})
	for _, r := range dailies {
		s, _ := loadArchive(in, strings.TrimPrefix(r.Name, archiveName("")))
		played(s)
	}
	return at
}

// Purge deletes a server's records, and every mention of it in its players'
// profiles. Each commit first checks that the bot has not come back, and that
// nobody has played for [Keep]; if somebody has, it returns when to look again.
func (g *Game) Purge(ctx context.Context, space string, now time.Time) (again time.Time, deleted bool, err error) {
	for more := true; more && err == nil; {
		err = g.db.Update(ctx, space, func(tx *record.Tx) error {
			again, deleted, more = time.Time{}, false, false
			if _, pending := tx.Watch(purgeJob().Name()); !pending {
				return nil
			}
			doomed, last := nextToPurge(tx.View)
			if until := lastPlay(tx.View, now).Add(Keep); until.After(now) {
				again = until
				return nil
			}
			for _, r := range doomed {
				if user, isMember := strings.CutPrefix(r.Name, memberName("")); isMember {
					tx.Fail(g.forget(ctx, user, space))
					purgeMember(tx, r)
				}
				tx.Watch(r.Name)
				tx.Delete(r.Name)
			}
			deleted, more = last, !last
			return nil
		})
	}
	return again, deleted, err
}

// nextToPurge returns the next records to delete, and whether they are the
// last. The order leaves a space that works, and that erasure can still clear,
// if play comes back halfway.
func nextToPurge(in *record.View) (records []store.Record, last bool) {
	for _, prefix := range []string{archiveName(""), restName(""), "game/", answerName(""), "card/", memberName("")} {
		if records, _ := in.Records(store.Range{Prefix: prefix, Limit: 5 * batch}); len(records) > 0 {
			return records, false
		}
	}
	records, next := in.Records(store.Range{Limit: 10 * batch})
	if next != "" { // the job must outlive a crash halfway
		records = slices.DeleteFunc(records, func(r store.Record) bool { return r.Name == purgeJob().Name() })
	}
	return records, next == ""
}

func purgeMember(tx *record.Tx, r store.Record) {
	var m Member
	if record.Decode(r, &m) == nil { // what a damaged one leaves goes with the last commit
		m.unlist(tx)
		tx.Delete(nameName(m.Player))
		tx.Delete(lastBoardsName(m.Player))
	}
}

// wipe deletes every record of a space.
func (g *Game) wipe(ctx context.Context, space string) error {
	for more := true; more; {
		err := g.db.Update(ctx, space, func(tx *record.Tx) error {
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
