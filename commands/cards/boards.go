package cards

import (
	"cmp"
	"context"
	"errors"
	"path"
	"time"

	"golang.org/x/sync/errgroup"

	"leapfrog/commands/view"
	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/game/contest"
	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
	"leapfrog/render"
)

// A waiter is a player who is to be sent their board when a countdown ends.
type waiter struct {
	Token   string    `json:"token"` // a secret
	Expires time.Time `json:"expires"`
	Since   time.Time `json:"since"`
	Locale  string    `json:"locale,omitempty"`
}

func (*waiter) Check() error { return nil }

// boardsAtOnce is high, as calls by token are outside Discord's global limit.
const boardsAtOnce = 64

// await has a request's player sent their board when the round opens, which is expected at a time.
func (k *Keeper) await(ctx context.Context, ref game.Ref, req chat.Request, opens time.Time) error {
	return k.DB.Update(ctx, ref.Space, func(tx *record.Tx) error {
		var old waiter
		if tx.Load(game.WaiterRecord(ref.ID, req.User), &old) && old.Token == req.Token {
			return nil
		}
		if r, ok := game.Find(tx.View, ref); ok {
			opens = r.Opens // the countdown may have been cut short just now
		}
		tx.Put(game.WaiterRecord(ref.ID, req.User), &waiter{req.Token, req.Expires, req.Time, req.Locale})
		game.Schedule(tx, ref.Job(game.BoardsJob), opens)
		return nil
	})
}

// Forget removes what the cards hold of a player.
func (k *Keeper) Forget(ctx context.Context, spaces []string, user string) error {
	for _, space := range spaces {
		err := k.DB.Update(ctx, space, func(tx *record.Tx) error {
			for _, duel := range contest.InvitedTo(tx.View, user) {
				game.Schedule(tx, jobs.ID{Kind: withdrawJob, Subject: duel}, k.Now())
			}
			waiters, _ := tx.Records(store.Range{Prefix: game.WaiterPrefix})
			for _, w := range waiters {
				if path.Base(w.Name) == user {
					tx.Delete(w.Name)
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// sendBoards draws every waiter's board first, so that all leave together.
func (r run) sendBoards(ctx context.Context, ref game.Ref) (again time.Time, err error) {
	now := r.Now().UTC()
	head, err := r.Head(ctx, ref, r.Now())
	if err != nil || head.ID == ref.ID && head.Hidden(now) {
		return head.Opens, err
	}
	waiters, err := record.Read(ctx, r.DB, ref.Space, func(in *record.View) ([]record.Named[waiter], error) {
		all, _ := record.Page[waiter](in, store.Range{Prefix: game.WaiterRecord(ref.ID, "")})
		return all, nil
	})
	if err != nil {
		return again, err
	}
	var sends []func() error
	for _, w := range waiters {
		if ready := w.Value.Since.Add(settling); now.Before(ready) {
			again = ready
			continue
		}
		user := path.Base(w.Name)
		board, err := r.boardFor(ctx, ref, head, user, w.Value)
		if err != nil {
			return again, err
		}
		sends = append(sends, func() error {
			for _, m := range board {
				_, err := r.poster.FollowUp(ctx, chat.Address{Token: w.Value.Token, Expires: w.Value.Expires}, m)
				if err != nil && !errors.Is(err, chat.ErrUnreachable) {
					return err
				}
			}
			return r.DB.Update(ctx, ref.Space, func(tx *record.Tx) error {
				tx.Delete(w.Name)
				return nil
			})
		})
	}
	var group errgroup.Group
	group.SetLimit(boardsAtOnce)
	for _, send := range sends {
		group.Go(send)
	}
	return again, group.Wait()
}

// boardFor returns nothing if the round was called off, or the player has left it.
func (r run) boardFor(ctx context.Context, ref game.Ref, head game.Round, user string, w waiter) ([]chat.Message, error) {
	now := r.Now().UTC()
	if head.ID != ref.ID || head.EndedBy(now) {
		return nil, nil
	}
	b, err := r.Look(ctx, app.Player{Caller: game.Caller{Time: now, Space: ref.Space, Channel: head.Where(), User: user}}, game.Target{Round: ref.ID})
	if errors.Is(err, record.ErrStore) {
		return nil, err
	}
	if err != nil || !b.Seated {
		return nil, nil //nolint:nilerr // a refusal means that there is no board for them
	}
	audience := view.Audience{User: user, Locale: cmp.Or(b.Prefs.Language, w.Locale), Style: render.Style(b.Prefs.Style), Now: now}
	return r.Views.For(audience).Board(b), nil
}
