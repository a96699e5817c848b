package app

import (
	"context"
	"fmt"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/jobs"
)

// Joined cancels the deletion of a server's data.
func (a *App) Joined(ctx context.Context, server string) error {
	cancelled, err := a.privacy.Joined(ctx, server, a.Now())
	if cancelled && err == nil {
		a.Log.Info("the bot is in a server, so its data will not be deleted", "server", server)
	}
	return err
}

// Left has a server's data deleted once 30 days have passed with neither the
// bot in it nor any play.
func (a *App) Left(ctx context.Context, server string) error {
	return a.privacy.Left(ctx, server, a.Now())
}

// Servers lists the servers that have stored data.
func (a *App) Servers(ctx context.Context) ([]string, error) { return a.privacy.Servers(ctx) }

// longOutage is how late a purge job must be to show that the bot was down, or
// that the store is an old copy. Either way, a lack of play proves nothing.
const longOutage = 7 * 24 * time.Hour

// purge trusts nothing that was true when it was scheduled: the job may come
// from a backup, or from another bot that ran on this store.
func (a *App) purge(ctx context.Context, j jobs.Job, now time.Time) (again time.Time, err error) {
	server, ok := game.Server(j.Space)
	if !ok {
		return again, nil
	}
	var member bool
	if a.member != nil {
		member, err = a.member(ctx, server)
	}
	switch {
	case member && err == nil:
		return again, a.Joined(ctx, server)
	case now.Sub(j.Due) > longOutage:
		again = now.Add(game.Keep)
		a.Log.Info("put off deleting a server's data, as the bot was not running on this store", "server", server, "earliest", again)
		return again, nil
	case err != nil:
		return again, fmt.Errorf("asking whether the bot is in the server: %w", err)
	}
	again, deleted, err := a.privacy.Purge(ctx, j.Space, now)
	switch {
	case err != nil:
	case deleted:
		a.Log.Warn("deleted a server's data, after 30 days with neither the bot in it nor any play", "server", server)
	case !again.IsZero():
		a.Log.Info("put off deleting a server's data, as somebody has played there", "server", server, "earliest", again)
	}
	return again, err
}
