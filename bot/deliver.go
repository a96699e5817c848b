package bot

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"unicode/utf16"

	"leapfrog/bot/internal/rest"
	"leapfrog/internal/chat"
)

const maxRows = 5

// errLost marks the failure of a message after a reply's first.
var errLost = errors.New("a follow-up was lost")

// A placeholder is the private message that a deferral shows.
type placeholder int

const (
	noPlaceholder placeholder = iota
	thinking                  // it spins until it is filled
	spare                     // it says "Done.", and goes unless something needs it
)

// deliver sends a reply. After the first response, a message that fails does not stop the rest.
func (x *exchange) deliver(ctx context.Context, reply chat.Reply) error {
	switch {
	case x.req.Kind == chat.Autocomplete:
		return x.suggest(ctx, reply.Choices)
	case len(reply.Messages) > 0:
	case x.first == 0:
		return x.acknowledge(ctx)
	default:
		x.dismiss(ctx)
	}
	var errs []error
	for i, m := range reply.Messages {
		// A private message never replaces a public one: all would see it.
		update := i == 0 && reply.Update && x.req.Kind == chat.Press && (x.req.MessagePrivate || !m.Private)
		made, err := x.show(ctx, m, update, reply.Sent != nil, len(reply.Messages) == 1)
		if err != nil && x.first == 0 {
			return err
		}
		if x.placeholder != thinking { // which anyone's follow-up would fill
			x.share()
		}
		if err != nil && i > 0 {
			err = errors.Join(errLost, err)
		}
		errs = append(errs, err)
		if reply.Sent != nil && made.ID != "" && !ephemeral(made.Flags) {
			if err := guard(func() { reply.Sent(ctx, x.address(made.ID)) }); err != nil {
				x.fault(err)
			}
			reply.Sent = nil
		}
	}
	return errors.Join(errs...)
}

// address returns the ways to a public message that the interaction made.
func (x *exchange) address(message string) chat.Address {
	at := chat.Address{Message: message, Token: x.req.Token, Expires: x.req.Expires}
	if x.visible {
		at.Channel = x.req.Channel
	}
	return at
}

// show puts m before the player, by whichever route the exchange has left
// open; an update whose message is out of reach goes as a new one. If wanted,
// it returns a new public message. only says that no other message follows.
func (x *exchange) show(ctx context.Context, m chat.Message, update, wanted, only bool) (sent, error) {
	if update {
		m.Private = x.req.MessagePrivate
		err := classify(x.replace(ctx, m, only))
		if !errors.Is(err, chat.ErrGone) && !errors.Is(err, chat.ErrUnreachable) {
			return sent{}, err
		}
	}
	m.Private = m.Private || x.req.ForcedPrivate
	switch {
	case x.first == 0:
		return x.respondWith(ctx, respondMessage, m, wanted && !m.Private, only)
	case x.placeholder == thinking && m.Private:
		return sent{}, x.fill(ctx, m)
	case x.placeholder == thinking:
		// A follow-up would take the placeholder's place, and be private like it.
		if err := x.editOriginal(ctx, chat.Message{Text: word(x.req.Locale, "bot.done")}); err != nil {
			return sent{}, err
		}
		x.placeholder = spare
	}
	made, err := x.hook.followUp(ctx, m)
	if m.Private {
		return sent{}, err
	}
	return made, err
}

// replace puts m in place of the message that was pressed.
func (x *exchange) replace(ctx context.Context, m chat.Message, only bool) error {
	switch {
	case x.first == 0:
		_, err := x.respondWith(ctx, respondUpdate, m, false, only)
		return err
	case x.first == respondSilent:
		return x.fill(ctx, m)
	case m.Private || !x.visible:
		return chat.ErrUnreachable // after a private deferral, the token is the placeholder's
	}
	err := x.Edit(ctx, chat.Address{Channel: x.req.Channel, Message: x.req.Message}, m)
	if err == nil {
		x.dismiss(ctx)
	}
	return err
}

// fill puts m in the message that the first response made or named.
func (x *exchange) fill(ctx context.Context, m chat.Message) error {
	err := x.editOriginal(ctx, m)
	if err == nil {
		x.placeholder, x.original = noPlaceholder, m
	}
	return err
}

// editOriginal counts a placeholder as new only once: even an edit that failed may have made it a board.
func (x *exchange) editOriginal(ctx context.Context, m chat.Message) error {
	to := toEdit
	if x.placeholder == thinking && !x.edited {
		to = toFill
	}
	x.edited = true
	return x.hook.edit(ctx, chat.Original, m, to)
}

// tell shows a private message after something has gone wrong, in the
// placeholder if there is one: that takes none of the token's follow-ups.
func (x *exchange) tell(ctx context.Context, m chat.Message) error {
	m.Private = true
	if x.placeholder != noPlaceholder {
		return x.fill(ctx, m)
	}
	_, err := x.show(ctx, m, false, false, true)
	return err
}

// rescue offers the way back to a lost follow-up. If no follow-up gets through,
// it goes under the direct answer, provided that is private and has room.
func (x *exchange) rescue(ctx context.Context, m chat.Message) {
	quick, cancel := context.WithTimeout(ctx, sendTimeout/2)
	defer cancel()
	err := x.tell(quick, m)
	if both, ok := joined(x.original, m); err != nil && x.original.Private && ok {
		err = x.fill(ctx, both)
	}
	if err != nil {
		x.log.Warn("could not offer a way back to a lost message", "interaction", x.req.ID, "error", err)
	}
}

// joined returns first with the text and new buttons of second below it, and whether that fits.
func joined(first, second chat.Message) (chat.Message, bool) {
	shown := slices.Concat(first.Rows...)
	first.Text += "\n\n" + second.Text
	first.Rows, first.Fallback = slices.Clone(first.Rows), nil
	for _, row := range second.Rows {
		row = slices.DeleteFunc(slices.Clone(row), func(b chat.Button) bool {
			return slices.ContainsFunc(shown, func(old chat.Button) bool { return old.ID == b.ID })
		})
		if len(row) > 0 {
			first.Rows = append(first.Rows, row)
		}
	}
	parts := 1 + len(first.Files) + chat.Parts(first.Board) + chat.Parts(first.Rows)
	return first, len(first.Rows) <= maxRows && parts <= chat.MaxParts && len(utf16.Encode([]rune(first.Text))) <= chat.MaxText
}

// dismiss removes the placeholder, if there is one. If that fails, it is only clutter.
func (x *exchange) dismiss(ctx context.Context) {
	if x.placeholder == noPlaceholder {
		return
	}
	x.placeholder = noPlaceholder
	if _, err := x.rest.Do(ctx, x.hook.call(http.MethodDelete, "/messages/"+chat.Original, rest.Body{})); err != nil {
		x.log.Debug("could not remove a placeholder", "interaction", x.req.ID, "error", err)
	}
}
