package cards

import (
	"context"
	"time"

	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/record"
)

// An Errand is what a request leaves for the cards to do about one round.
// If it is lost, the player still has the Play button.
type Errand struct {
	Round game.Ref
	// Opens, if set, has the player sent their board when the round opens, which is expected then.
	Opens  time.Time
	Served bool // they have their board, and need not be sent it
	// Pressed says that the request came from the round's card, which keeps that
	// editable even if the reply that made it was never recorded.
	Pressed bool
}

// Visit learns all that it can from an answered request, and sees to its errand, in one commit.
func (k *Keeper) Visit(ctx context.Context, space string, req chat.Request, reply chat.Reply, e Errand) error {
	return k.DB.Update(ctx, space, func(tx *record.Tx) error {
		noteReach(tx, req, k.Now())
		if !e.Opens.IsZero() {
			await(tx, e.Round, req, e.Opens)
		}
		if e.Served {
			tx.Delete(waiterName(e.Round.ID, req.User))
			game.Schedule(tx, e.Round.Job(game.BoardsJob), k.Now()) // for anyone who joined at that instant
		}
		if e.Pressed && e.Round.Space == space { // a round in the player's own space has no card
			pressed(req, reply).save(tx, e.Round.Lead())
		}
		return nil
	})
}

// pressed returns the address of the message that was pressed. If the reply
// updates it, the press's token reaches it too.
func pressed(req chat.Request, reply chat.Reply) address {
	a := address{Channel: req.Channel, Message: req.Message}
	if req.CannotPost {
		a.Channel = ""
	}
	if reply.Update {
		a.Token, a.Expires, a.Pressed = req.Token, req.Expires, true
	}
	return a
}
