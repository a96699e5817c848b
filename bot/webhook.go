package bot

import (
	"context"
	"net/http"

	"leapfrog/internal/chat"
)

// A webhook reaches an interaction's messages, for 15 minutes after its first response.
type webhook struct {
	*Bot
	app, token string
	locale     string // the player's, if known
}

func (w webhook) call(method, path string, b body) *call {
	return &call{method: method, path: "/webhooks/" + w.app + "/" + w.token + path, body: b, token: w.token, bucket: w.token}
}

func (w webhook) edit(ctx context.Context, id string, m chat.Message, to purpose) error {
	return w.offer(m, to, w.locale, func(out message) error {
		_, err := w.rest.do(ctx, w.call(http.MethodPatch, "/messages/"+id, encode(out, out.files)))
		return err
	})
}

// followUp sends a further message, unless the token has had its share.
func (w webhook) followUp(ctx context.Context, m chat.Message) (result sent, err error) {
	if !w.tokens.spend(w.token, 1) {
		return result, errNoMore
	}
	unsure := false
	err = w.offer(m, toCreate, w.locale, func(out message) (err error) {
		c := w.call(http.MethodPost, "", encode(out, out.files))
		// Follow-ups take no nonce. A second copy of a private board is better
		// than none, but the channel must not see a message twice.
		c.once = !m.Private
		result, err = fetch[sent](ctx, w.rest, c)
		unsure = unsure || c.unsure
		return err
	})
	switch {
	case hasCode(err, codeTooManyFollowUps): // other replicas sent some
		w.tokens.spend(w.token, maxFollowUps)
	case err != nil && !unsure:
		w.tokens.spend(w.token, -1)
	}
	return result, err
}
