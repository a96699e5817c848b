package bot

import (
	"context"
	"encoding/json"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"

	"leapfrog/bot/internal/rest"
	"leapfrog/internal/chat"
)

// callbackPatience leaves time for a second try at a first response, should a connection have died.
const callbackPatience = time.Second

const (
	maxChoices = 25

	respondMessage = discordgo.InteractionResponseChannelMessageWithSource
	respondThink   = discordgo.InteractionResponseDeferredChannelMessageWithSource
	respondSilent  = discordgo.InteractionResponseDeferredMessageUpdate
	respondUpdate  = discordgo.InteractionResponseUpdateMessage
	respondChoices = discordgo.InteractionApplicationCommandAutocompleteResult
)

// A response is the first answer to an interaction.
type response[T any] struct {
	Type discordgo.InteractionResponseType `json:"type"`
	Data T                                 `json:"data,omitzero"`
}

// postpone makes a first response that buys time.
func (x *exchange) postpone(how chat.Deferral) error {
	ctx, cancel := context.WithTimeout(x.sending, sendTimeout)
	defer cancel()
	if x.req.Kind == chat.Autocomplete {
		return x.suggest(ctx, nil) // which cannot be deferred
	}
	if how == chat.DeferSilently && x.req.Kind == chat.Press {
		return x.acknowledge(ctx)
	}
	type flags struct {
		Flags discordgo.MessageFlags `json:"flags"`
	}
	_, err := x.respond(ctx, respondThink, rest.Encode(response[flags]{respondThink, flags{discordgo.MessageFlagsEphemeral}}), "")
	if err == nil {
		x.placeholder = thinking
	}
	return err
}

// acknowledge accepts a press and shows nothing.
func (x *exchange) acknowledge(ctx context.Context) error {
	_, err := x.respond(ctx, respondSilent, rest.Encode(response[struct{}]{Type: respondSilent}), "")
	return err
}

// respondWith makes m the first response, and returns it if that is wanted.
func (x *exchange) respondWith(ctx context.Context, kind discordgo.InteractionResponseType, m chat.Message, wanted, only bool) (sent, error) {
	to, query := toCreate, ""
	if kind == respondUpdate {
		to = toEdit
	}
	if wanted {
		query = "?with_response=true"
	}
	var result []byte
	err := x.offer(m, to, x.req.Locale, func(out message) (err error) {
		b := rest.Encode(response[message]{kind, out}, out.files...)
		// Nothing may follow an inline response: Discord might not have it yet.
		// Nor does it say if it refuses one, and Components V2 has a next best to try.
		if only && !wanted && out.Flags&flagV2 == 0 && x.respondInline(kind, b) {
			return nil
		}
		result, err = x.respond(ctx, kind, b, query)
		return err
	})
	if err != nil {
		return sent{}, err
	}
	x.original = m
	if !wanted {
		return sent{}, nil
	}
	var created struct{ Resource struct{ Message sent } }
	if json.Unmarshal(result, &created) == nil && created.Resource.Message.ID != "" {
		return created.Resource.Message, nil
	}
	found, err := rest.Fetch[sent](ctx, x.rest, x.hook.call(http.MethodGet, "/messages/"+chat.Original, rest.Body{}))
	if err != nil {
		x.log.Warn("could not find a reply that was sent", "interaction", x.req.ID, "error", err)
	}
	return found, nil
}

func (x *exchange) suggest(ctx context.Context, choices []chat.Choice) error {
	if x.first != 0 {
		return nil
	}
	type result struct {
		Choices []choice `json:"choices"`
	}
	list := choicesOf(choices[:min(len(choices), maxChoices)], x.integer)
	b := rest.Encode(response[result]{respondChoices, result{list}})
	if x.respondInline(respondChoices, b) {
		return nil
	}
	_, err := x.respond(ctx, respondChoices, b, "")
	return err
}

// respond sends the first response by the callback route.
func (x *exchange) respond(ctx context.Context, kind discordgo.InteractionResponseType, b rest.Body, query string) ([]byte, error) {
	c := &rest.Call{
		Method: http.MethodPost, Path: "/interactions/" + x.req.ID + "/" + x.hook.token + "/callback" + query,
		Body: b, Token: x.hook.token, Bucket: x.req.ID, Patience: callbackPatience,
	}
	result, err := x.rest.Do(ctx, c)
	if err != nil && (!c.Unsure || !rest.HasCode(err, discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged)) {
		return nil, err
	}
	x.responded(kind, nil) // perhaps by a try whose answer was lost
	return result, nil
}

// respondInline sends the first response as the answer to Discord's HTTP
// request, if there is one, which saves a call.
func (x *exchange) respondInline(kind discordgo.InteractionResponseType, b rest.Body) bool {
	if x.inline == nil || b.Multipart() {
		return false
	}
	x.lag = answerLag
	x.responded(kind, b.Data)
	return true
}

func (x *exchange) responded(kind discordgo.InteractionResponseType, inline []byte) {
	x.first = kind
	x.answerTime.Observe(time.Since(x.received).Seconds())
	x.release(inline)
}

// release lets a waiting HTTP request end.
func (x *exchange) release(response []byte) {
	if x.inline != nil {
		x.inline <- response
		x.inline = nil
	}
}
