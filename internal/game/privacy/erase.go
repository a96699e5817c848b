package privacy

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/game/contest"
	"leapfrog/internal/game/score"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// SpacesOf lists the servers and DMs that hold a player's data.
func (k *Keeper) SpacesOf(ctx context.Context, user string, now time.Time) ([]string, error) {
	unlisted, err := k.game.Unlisted(ctx, user, now) // first, as the job may run meanwhile
	if err != nil {
		return nil, err
	}
	spaces, err := record.Read(ctx, k.db, game.OwnSpace(user), func(in *record.View) ([]string, error) { return game.LoadProfile(in).Spaces, nil })
	if errors.Is(err, record.ErrDamaged) { // which must not stand between a player and erasing it
		spaces, err = k.db.Spaces(ctx)
	}
	if err != nil {
		return nil, err
	}
	var held []string
	for some := range slices.Chunk(slices.Compact(slices.Sorted(slices.Values(append(spaces, unlisted...)))), 10*batch) {
		keys := make([]store.Key, len(some))
		for i, space := range some {
			keys[i] = store.Key{Space: space, Name: game.MemberName(user)}
		}
		records, err := k.db.Get(ctx, keys...)
		if err != nil {
			return nil, err
		}
		for i, r := range records {
			if r.Version != store.Absent {
				held = append(held, some[i])
			}
		}
	}
	return held, nil
}

// Erase removes a player from the spaces that [Keeper.SpacesOf] gave, and from
// their own. They forfeit the rounds that they are in. Their results in ended
// rounds stay, with no name and no moves, so that nobody else's rank changes. If
// it fails part of the way, calling both again finishes the work.
func (k *Keeper) Erase(ctx context.Context, user string, spaces []string, now time.Time) error {
	if err := k.noteErasure(ctx, user, now); err != nil {
		return err
	}
	return k.erase(ctx, user, spaces, now)
}

func (k *Keeper) erase(ctx context.Context, user string, spaces []string, now time.Time) error {
	for _, space := range spaces {
		if err := k.eraseFrom(ctx, space, user, now); err != nil {
			return err
		}
	}
	return k.wipe(ctx, game.OwnSpace(user))
}

func (k *Keeper) eraseFrom(ctx context.Context, space, user string, now time.Time) error {
	for done := false; !done; {
		var unfiled game.Round
		err := k.db.Update(ctx, space, func(tx *record.Tx) error {
			unfiled, done = k.game.ForgetGames(tx, user, now)
			if !done {
				return nil
			}
			score.Forget(tx, user, now)
			contest.Forget(tx, user, now)
			game.ForgetMember(tx, user)
			if _, isDM := game.DM(space); isDM {
				dropIfLast(tx, user)
			}
			return nil
		})
		if err == nil && unfiled.ID != "" {
			err = k.game.Settle(ctx, unfiled.In(space), now)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// dropIfLast empties a DM that the last of its players is leaving.
func dropIfLast(tx *record.Tx, user string) {
	other := func(r store.Record) bool {
		return strings.HasPrefix(r.Name, game.MemberName("")) && r.Name != game.MemberName(user)
	}
	if members, _ := tx.Records(store.Range{Prefix: game.MemberName(""), Limit: 2}); slices.ContainsFunc(members, other) {
		return
	}
	all, _ := tx.Records(store.Range{})
	if slices.ContainsFunc(all, other) { // somebody has just joined
		return
	}
	for _, r := range all {
		tx.Delete(r.Name)
	}
}
