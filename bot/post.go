package bot

import (
	"context"
	"fmt"
	"net/http"

	"github.com/bwmarrin/discordgo"

	"leapfrog/internal/chat"
)

// Error codes that discordgo does not name.
const (
	codeTooManyOldEdits = 30046
	codeCloudflare      = 40333
	codeUploadsLimited  = 400001
)

var _ chat.Poster = (*Bot)(nil)

// Post sends a public message to a channel and returns its id. A repeat with
// the same nonce within a few minutes posts nothing and returns the first id.
func (b *Bot) Post(ctx context.Context, channel, nonce string, m chat.Message) (string, error) {
	if nonce == "" {
		nonce = randomID() // so that the retries below cannot post twice
	}
	var result sent
	err := orWithoutFiles(m, func(m chat.Message) (err error) {
		out := asEdit(m)
		out.Nonce, out.EnforceNonce = nonce, true
		result, err = fetch[sent](ctx, b.rest, &call{
			method: http.MethodPost, path: "/channels/" + channel + "/messages", body: encode(out, m.Files),
		})
		return err
	})
	return result.ID, classify(err)
}

// Edit replaces a public message. It uses the address's token while that
// lives, which needs no permission and spares the bot's global rate limit.
func (b *Bot) Edit(ctx context.Context, at chat.Address, m chat.Message) error {
	if at.Token != "" && b.Now().Before(at.Expires) {
		app, err := b.application(ctx)
		if err != nil {
			return err
		}
		err = webhook{b.rest, app.ID, at.Token}.edit(ctx, at.Message, m)
		if !hasCode(err, discordgo.ErrCodeInvalidWebhookTokenProvided, discordgo.ErrCodeUnknownWebhook) {
			return classify(err)
		}
	}
	return classify(orWithoutFiles(m, func(m chat.Message) error {
		_, err := b.rest.do(ctx, &call{
			method: http.MethodPatch, path: "/channels/" + at.Channel + "/messages/" + at.Message,
			bucket: "edit " + at.Channel, body: encode(asEdit(m), m.Files),
		})
		return err
	}))
}

// FollowUp sends a further message by an interaction's token, and returns its id.
func (b *Bot) FollowUp(ctx context.Context, by chat.Address, m chat.Message) (string, error) {
	app, err := b.application(ctx)
	if err != nil {
		return "", err
	}
	id, err := webhook{b.rest, app.ID, by.Token}.followUp(ctx, m)
	return id, classify(err)
}

// classify marks the refusals that another try would only repeat.
func classify(err error) error {
	switch {
	case hasCode(err, discordgo.ErrCodeUnknownMessage, discordgo.ErrCodeCannotEditFromAnotherUser, codeTooManyOldEdits):
		return fmt.Errorf("%w: %w", chat.ErrGone, err)
	case forbidden(err),
		hasCode(err, discordgo.ErrCodeUnknownChannel, discordgo.ErrCodeUnknownGuild, discordgo.ErrCodeCannotSendMessagesToThisUser,
			discordgo.ErrCodeCannotSendMessagesInVoiceChannel, discordgo.ErrCodePerformedOperationOnArchivedThread, discordgo.ErrCodeThreadIsLocked):
		return fmt.Errorf("%w: %w", chat.ErrUnreachable, err)
	}
	return err
}

// A webhook reaches an interaction's messages, for 15 minutes after its first response.
type webhook struct {
	rest       *rest
	app, token string
}

// original names the message of an interaction's first response.
const original = "@original"

func (w webhook) call(method, path string, b body) *call {
	return &call{method: method, path: "/webhooks/" + w.app + "/" + w.token + path, body: b, token: w.token, bucket: w.token}
}

func (w webhook) edit(ctx context.Context, id string, m chat.Message) error {
	return orWithoutFiles(m, func(m chat.Message) error {
		_, err := w.rest.do(ctx, w.call(http.MethodPatch, "/messages/"+id, encode(asEdit(m), m.Files)))
		return err
	})
}

// followUp sends a further message and returns its id.
func (w webhook) followUp(ctx context.Context, m chat.Message) (string, error) {
	var result sent
	err := orWithoutFiles(m, func(m chat.Message) (err error) {
		c := w.call(http.MethodPost, "", encode(asNew(m), m.Files))
		// Follow-ups take no nonce. A second copy of a private board is better
		// than none, but the channel must not see a message twice.
		c.once = !m.Private
		result, err = fetch[sent](ctx, w.rest, c)
		return err
	})
	return result.ID, err
}
