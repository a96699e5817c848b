package bot

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/bwmarrin/discordgo"

	"leapfrog/bot/internal/rest"
	"leapfrog/internal/chat"
	"leapfrog/internal/wait"
)

// Error codes that discordgo does not name.
const (
	codeTooManyCreates   = 30034
	codeTooManyFollowUps = 40094
	codeTwoFactor        = 60003
	codeAutoMod          = 200000
	codeUploadsLimited   = 400001
)

var _ chat.Poster = (*Bot)(nil)

// Post sends a public message to a channel and returns its id. A repeat with
// the same nonce within a few minutes posts nothing and returns the first id.
func (b *Bot) Post(ctx context.Context, channel, nonce string, m chat.Message) (string, error) {
	if channel == "" {
		return "", chat.ErrUnreachable
	}
	if nonce == "" {
		nonce = randomID() // so that the retries below cannot post twice
	}
	var result sent
	m.Private = false
	err := b.offer(m, toCreate, "", func(out message) (err error) {
		out.Nonce, out.EnforceNonce = nonce, true
		result, err = rest.Fetch[sent](ctx, b.rest, &rest.Call{
			Method: http.MethodPost, Path: "/channels/" + channel + "/messages", Body: rest.Encode(out, out.files...),
		})
		return err
	})
	return result.ID, classify(err)
}

// Edit replaces a message. It uses the address's token while that lives, which
// needs no permission, spares the bot's global rate limit, and alone reaches a
// private message or [chat.Original].
func (b *Bot) Edit(ctx context.Context, at chat.Address, m chat.Message) error {
	err := b.byToken(ctx, at, func(w webhook) error { return w.edit(ctx, at.Message, m, toEdit) })
	if !errors.Is(err, errDeadToken) || at.Channel == "" || at.Message == chat.Original {
		return classify(err)
	}
	return classify(b.offer(m, toEdit, "", func(out message) error {
		_, err := b.rest.Do(ctx, &rest.Call{
			Method: http.MethodPatch, Path: "/channels/" + at.Channel + "/messages/" + at.Message,
			Bucket: "edit " + at.Channel, Body: rest.Encode(out, out.files...),
		})
		return err
	}))
}

// FollowUp sends a further message by an interaction's token, and returns its
// id. A token allows five, those of its own reply included.
func (b *Bot) FollowUp(ctx context.Context, by chat.Address, m chat.Message) (string, error) {
	var result sent
	err := b.byToken(ctx, by, func(w webhook) (err error) {
		result, err = w.followUp(ctx, m)
		return err
	})
	return result.ID, classify(err)
}

// byToken calls send once the address's token works, or returns errDeadToken.
func (b *Bot) byToken(ctx context.Context, at chat.Address, send func(webhook) error) error {
	if at.Token == "" {
		return errDeadToken
	}
	app, err := b.application(ctx) // which also sets the clock
	if err != nil {
		return err
	}
	born := at.Expires.Add(-tokenLife)
	for try := 1; b.Now().Before(at.Expires); try++ {
		age := b.Now().Sub(born)
		if err := b.tokens.await(ctx, at.Token, age); err != nil {
			return err
		}
		err := send(webhook{Bot: b, app: app.ID, token: at.Token})
		unknown := rest.HasCode(err, discordgo.ErrCodeUnknownWebhook)
		if !unknown && !rest.HasCode(err, discordgo.ErrCodeInvalidWebhookTokenProvided) {
			return err
		}
		if !unknown || age.Abs() > discordgo.InteractionDeadline {
			b.tokens.of(at.Token).dead.Store(true)
			break
		}
		// Another replica has yet to answer the interaction.
		if !wait.For(ctx, wait.Backoff(2*answerLag, try)) {
			return ctx.Err()
		}
	}
	return errDeadToken
}

// classify marks the refusals that another try would only repeat.
func classify(err error) error {
	switch {
	case rest.HasCode(err, discordgo.ErrCodeUnknownMessage, discordgo.ErrCodeCannotEditFromAnotherUser):
		return fmt.Errorf("%w: %w", chat.ErrGone, err)
	case rest.HasCode(err, discordgo.ErrCodeUnknownChannel):
		return fmt.Errorf("%w: %w", chat.ErrNoChannel, err)
	case rest.Forbidden(err),
		rest.HasCode(err, discordgo.ErrCodeUnknownGuild, discordgo.ErrCodeCannotSendMessagesToThisUser,
			discordgo.ErrCodeCannotSendMessagesInVoiceChannel, discordgo.ErrCodePerformedOperationOnArchivedThread, discordgo.ErrCodeThreadIsLocked,
			codeTooManyFollowUps, codeAutoMod):
		return fmt.Errorf("%w: %w", chat.ErrUnreachable, err)
	}
	return err
}
