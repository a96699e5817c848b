package cards

import (
	"context"
	"errors"
	"strings"
	"time"

	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
)

// An address says where a round's card is.
type address struct {
	Channel string    `json:"channel,omitempty"`
	Message string    `json:"message,omitempty"`
	Token   string    `json:"token,omitempty"` // edits the message until Expires; a secret
	Expires time.Time `json:"expires,omitzero"`
	Pressed bool      `json:"pressed,omitempty"` // the token is of a press that updated the message
	game.CardState
}

func addressOf(at chat.Address) address {
	return address{Channel: at.Channel, Message: at.Message, Token: at.Token, Expires: at.Expires}
}

// An ended round's address is kept as a note in its archive: the message's id,
// after its channel's if that is not the round's own.

func (a address) note(r game.Round) string {
	switch {
	case a.Channel == "" || a.Message == "":
		return ""
	case a.Channel == r.Where():
		return a.Message
	}
	return a.Channel + "/" + a.Message
}

func noted(s game.Standings) address {
	if channel, message, ok := strings.Cut(s.Shown, "/"); ok {
		return address{Channel: channel, Message: message}
	}
	return address{Channel: s.Round.Where(), Message: s.Shown}
}

func (k *Keeper) address(ctx context.Context, space, name string) (address, error) {
	return record.Get[address](ctx, k.DB, space, name)
}

// setAddress records where a round's card is. An address that names the message
// already on record and brings no token changes nothing but a new refusal, so
// any click on a card may be used to heal it.
func (k *Keeper) setAddress(ctx context.Context, ref game.Ref, a address) error {
	return k.DB.Update(ctx, ref.Space, func(tx *record.Tx) error {
		var old address
		if tx.Load(game.CardRecord(ref.ID), &old) && old.Message == a.Message && a.Token == "" && a.Refused.IsZero() {
			return nil
		}
		r, found := game.Find(tx.View, ref)
		switch {
		case !found:
			return nil
		case r.Closed(): // it ended while the card was on its way
			game.Schedule(tx, ref.Job(game.CardJob), r.Ended.At)
		case old.Message == "" && a.Token != "" && r.Format().InChannel() && !r.Opens.After(r.Started):
			jobs.Cancel(tx, ref.Job(game.CardJob)) // the reply got there, so no post is needed
		}
		tx.Put(game.CardRecord(ref.ID), &a)
		return nil
	})
}

// Sent returns a [chat.Reply.Sent] that records where a round's card went.
func (k *Keeper) Sent(ref game.Ref) func(context.Context, chat.Address) {
	return func(ctx context.Context, at chat.Address) {
		if err := k.setAddress(ctx, ref, addressOf(at)); err != nil {
			k.Log.Warn("could not record where a card is", "round", ref.ID, "err", err)
		}
	}
}

func (r run) edit(ctx context.Context, a address, m chat.Message) error {
	at := chat.Address{Channel: a.Channel, Message: a.Message, Token: a.Token, Expires: a.Expires}
	if !a.Pressed {
		return r.poster.Edit(ctx, at, m)
	}
	err := r.poster.Edit(ctx, chat.Address{Message: chat.Original, Token: a.Token, Expires: a.Expires}, m)
	if !errors.Is(err, chat.ErrUnreachable) {
		return err
	}
	return r.poster.Edit(ctx, chat.Address{Channel: a.Channel, Message: a.Message}, m)
}

func (r run) editIfThere(ctx context.Context, a address, m chat.Message) error {
	if err := r.edit(ctx, a, m); !errors.Is(err, chat.ErrGone) && !errors.Is(err, chat.ErrUnreachable) {
		return err
	}
	return nil
}
