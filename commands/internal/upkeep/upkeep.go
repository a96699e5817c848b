// Package upkeep runs the jobs: it ends rounds on time, files them, deletes
// what may no longer be kept, and hands the rest to package cards.
package upkeep

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"leapfrog/commands/internal/cards"
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/game/contest"
	"leapfrog/internal/game/privacy"
	"leapfrog/internal/jobs"
	"leapfrog/internal/spoiler"
	"leapfrog/internal/supply"
)

// Upkeep does the work that no request waits for.
type Upkeep struct {
	Game     *game.Game
	Contests *contest.Host
	Privacy  *privacy.Keeper
	Cards    *cards.Keeper
	Supply   *supply.Supply
	Guard    spoiler.Guard
	Roles    chat.Roles
	// Member asks whether the bot is in a server now. It may be nil.
	Member func(ctx context.Context, server string) (bool, error)
	Now    func() time.Time
	Log    *slog.Logger
}

// Do runs a job, and returns when to run it again.
func (u *Upkeep) Do(ctx context.Context, poster chat.Poster, j jobs.Job) (again time.Time, err error) {
	ref, now := game.Subject(j), u.Now().UTC()
	switch j.Kind {
	case game.ClockJob:
		return again, u.Game.Tick(ctx, ref, now)
	case game.DoneJob:
		return u.Game.EndIfDone(ctx, ref, now)
	case game.FileJob:
		return u.Game.File(ctx, ref, now)
	case game.EventJob:
		return again, u.Contests.RunEvent(ctx, j.Space, j.Subject, now, func(e contest.Event) ([]game.Puzzle, error) { return u.deal(ctx, j.Space, e, now) })
	case game.TrophyJob:
		return again, u.passTrophy(ctx, poster, j)
	case game.PurgeJob:
		return u.purge(ctx, j, now)
	case game.PruneJob:
		return u.Game.Prune(ctx, j.Space, now, cards.RecordName)
	}
	again, err = u.Cards.Do(ctx, poster, j)
	if errors.Is(err, cards.ErrNotMine) {
		err = fmt.Errorf("jobs of kind %q are for another release", j.Kind)
	}
	return again, err
}
