package bot

import (
	"context"
	"net/http"

	"leapfrog/bot/internal/rest"
	"leapfrog/internal/chat"
)

// A webhook reaches an interaction's messages, for 15 minutes after its first response.
type webhook struct {
	*Bot
	app, token string
	locale     string // the player's, if known
}

func (w webhook) call(method, path string, b rest.Body) *rest.Call {
	return &rest.Call{Method: method, Path: "/webhooks/" + w.app + "/" + w.token + path, Body: b, Token: w.token, Bucket: w.token}
}

func (w webhook) edit(ctx context.Context, id string, m chat.Message, to purpose) error {
	return w.offer(m, to, w.locale, func(out message) error {
		_, err := w.rest.Do(ctx, w.call(http.MethodPatch, "/messages/"+id, rest.Encode(out, out.files...)))
		return err
	})
}

// followUp sends a further message, unless the token has had its share.
func (w webhook) followUp(ctx context.Context, m chat.Message) (result sent, err error) {
	spent := &w.tokens.of(w.token).followUps
	if spent.Add(1) > maxFollowUps {
		spent.Add(-1)
		return result, errNoMore
	}
	unsure := false
	err = w.offer(m, toCreate, w.locale, func(out message) (err error) {
		c := w.call(http.MethodPost, "", rest.Encode(out, out.files...))
		// Follow-ups take no nonce. A second copy of a private board is better
		// than none, but the channel must not see a message twice.
		c.Once = !m.Private
		result, err = rest.Fetch[sent](ctx, w.rest, c)
		unsure = unsure || c.Unsure
		return err
	})
	switch {
	case rest.HasCode(err, codeTooManyFollowUps): // other replicas sent some
		spent.Store(maxFollowUps)
	case err != nil && !unsure:
		spent.Add(-1)
	}
	return result, err
}
