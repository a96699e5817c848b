package upkeep

import (
	"context"
	"fmt"
	"time"

	"leapfrog/internal/game"
)

// Joined cancels the deletion of a server's data.
func (u *Upkeep) Joined(ctx context.Context, server string) error {
	cancelled, err := u.Game.Joined(ctx, server, u.Now())
	if cancelled && err == nil {
		u.Log.Info("the bot is in a server, so its data will not be deleted", "server", server)
	}
	return err
}

// Left starts the clock for deleting a server's data.
func (u *Upkeep) Left(ctx context.Context, server string) error {
	now := u.Now()
	scheduled, err := u.Game.Left(ctx, server, now)
	if scheduled && err == nil {
		u.Log.Info("the bot is not in a server; its data will be deleted unless the bot returns or somebody plays", "server", server, "earliest", now.Add(game.Keep).UTC())
	}
	return err
}

// purge trusts nothing that was true when it was scheduled: the job may come
// from a backup, or from another bot that ran on this store.
func (u *Upkeep) purge(ctx context.Context, space string, now time.Time) (again time.Time, err error) {
	server, ok := game.Server(space)
	if !ok {
		return again, nil
	}
	if u.Member != nil {
		member, err := u.Member(ctx, server)
		if err != nil {
			return again, fmt.Errorf("asking whether the bot is in the server: %w", err)
		}
		if member {
			return again, u.Joined(ctx, server)
		}
	}
	again, deleted, err := u.Game.Purge(ctx, space, now)
	switch {
	case err != nil:
	case deleted:
		u.Log.Warn("deleted a server's data, after 30 days with neither the bot in it nor any play", "server", server)
	case !again.IsZero():
		u.Log.Info("put off deleting a server's data, as somebody has played there", "server", server, "earliest", again)
	}
	return again, err
}
