package upkeep

import (
	"context"
	"fmt"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/jobs"
)

// Joined cancels the deletion of a server's data.
func (u *Upkeep) Joined(ctx context.Context, server string) error {
	cancelled, err := u.Privacy.Joined(ctx, server, u.Now())
	if cancelled && err == nil {
		u.Log.Info("the bot is in a server, so its data will not be deleted", "server", server)
	}
	return err
}

// Left starts the clock for deleting a server's data.
func (u *Upkeep) Left(ctx context.Context, server string) error {
	return u.Privacy.Left(ctx, server, u.Now())
}

// longOutage is how late a purge job must be to show that the bot was down, or
// that the store is an old copy. Either way, a lack of play proves nothing.
const longOutage = 7 * 24 * time.Hour

// purge trusts nothing that was true when it was scheduled: the job may come
// from a backup, or from another bot that ran on this store.
func (u *Upkeep) purge(ctx context.Context, j jobs.Job, now time.Time) (again time.Time, err error) {
	server, ok := game.Server(j.Space)
	if !ok {
		return again, nil
	}
	var member bool
	if u.Member != nil {
		member, err = u.Member(ctx, server)
	}
	switch {
	case member && err == nil:
		return again, u.Joined(ctx, server)
	case now.Sub(j.Due) > longOutage:
		again = now.Add(game.Keep)
		u.Log.Info("put off deleting a server's data, as the bot was not running on this store", "server", server, "earliest", again)
		return again, nil
	case err != nil:
		return again, fmt.Errorf("asking whether the bot is in the server: %w", err)
	}
	again, deleted, err := u.Privacy.Purge(ctx, j.Space, now)
	switch {
	case err != nil:
	case deleted:
		u.Log.Warn("deleted a server's data, after 30 days with neither the bot in it nor any play", "server", server)
	case !again.IsZero():
		u.Log.Info("put off deleting a server's data, as somebody has played there", "server", server, "earliest", again)
	}
	return again, err
}
