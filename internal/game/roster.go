package game

import (
	"context"
	"strings"
	"time"

	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// Left has a server's records deleted after [Keep], counted from the first call.
func (g *Game) Left(ctx context.Context, server string, now time.Time) error {
	return g.db.Update(ctx, Space(server, ""), func(tx *record.Tx) error {
		if purge := (jobs.ID{Kind: PurgeJob}); !jobs.Pending(tx.View, purge) {
			jobs.Schedule(tx, purge, now.Add(Keep))
		}
		return nil
	})
}

// Joined undoes [Game.Left].
func (g *Game) Joined(ctx context.Context, server string, now time.Time) error {
	return g.db.Update(ctx, Space(server, ""), func(tx *record.Tx) error {
		if purge := (jobs.ID{Kind: PurgeJob}); jobs.Pending(tx.View, purge) {
			jobs.Cancel(tx, purge)
			jobs.Schedule(tx, jobs.ID{Kind: DailyJob}, now)
		}
		return nil
	})
}

// Servers lists the servers that have records.
func (g *Game) Servers(ctx context.Context) ([]string, error) {
	spaces, err := g.db.Spaces(ctx)
	var servers []string
	for _, space := range spaces {
		if server, ok := strings.CutPrefix(space, serverPrefix); ok {
			servers = append(servers, server)
		}
	}
	return servers, err
}

// Purge deletes a space, and every mention of it in its players' profiles.
func (g *Game) Purge(ctx context.Context, space string) error {
	for {
		members, err := g.db.List(ctx, store.Range{Space: space, Prefix: memberName(""), Limit: batch})
		if err != nil {
			return err
		}
		if len(members) == 0 {
			return g.wipe(ctx, space)
		}
		commit := store.Commit{Space: space}
		for _, m := range members {
			if err := g.forget(ctx, strings.TrimPrefix(m.Name, memberName("")), space); err != nil {
				return err
			}
			commit.Deletes = append(commit.Deletes, m.Name)
		}
		if _, err := g.db.Commit(ctx, commit); err != nil {
			return err
		}
	}
}

// wipe deletes every record of a space but its purge job, which must outlive
// a crash halfway.
func (g *Game) wipe(ctx context.Context, space string) error {
	for {
		records, err := g.db.List(ctx, store.Range{Space: space, Limit: batch})
		commit := store.Commit{Space: space}
		for _, r := range records {
			if r.Name != (jobs.ID{Kind: PurgeJob}).Name() {
				commit.Deletes = append(commit.Deletes, r.Name)
			}
		}
		if err != nil || len(commit.Deletes) == 0 {
			return err
		}
		if _, err := g.db.Commit(ctx, commit); err != nil {
			return err
		}
	}
}
