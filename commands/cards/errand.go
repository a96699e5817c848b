package cards

import (
	"context"
	"errors"
	"time"

	"leapfrog/internal/chat"
	"leapfrog/internal/game"
)

// An Errand is what a request leaves for the cards to do about one round.
// If it is lost, the player still has the Play button.
type Errand struct {
	Round game.Ref
	// Opens, if set, has the player sent their board when the round opens, which is expected then.
	Opens time.Time
	// Pressed says that the request came from the round's card, which keeps that
	// editable even if the reply that made it was never recorded.
	Pressed bool
}

// Run sees to the errand of an answered request. Each part has a commit of its
// own, so that a damaged card keeps nobody from their board.
func (k *Keeper) Run(ctx context.Context, e Errand, req chat.Request, reply chat.Reply) (err error) {
	if !e.Opens.IsZero() && req.Token != "" {
		err = k.await(ctx, e.Round, req, e.Opens)
	}
	if e.Pressed {
		err = errors.Join(err, k.setAddress(ctx, e.Round.Lead(), pressed(req, reply)))
	}
	return err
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
