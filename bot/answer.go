package bot

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"runtime/debug"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"leapfrog/internal/chat"
)

const (
	handleTimeout = 35 * time.Second
	sendTimeout   = 30 * time.Second
	tokenLife     = 15*time.Minute - 30*time.Second // with room for a slow call and a wrong clock
	maxChoices    = 25

	respondMessage = discordgo.InteractionResponseChannelMessageWithSource
	respondThink   = discordgo.InteractionResponseDeferredChannelMessageWithSource
	respondSilent  = discordgo.InteractionResponseDeferredMessageUpdate
	respondUpdate  = discordgo.InteractionResponseUpdateMessage
	respondChoices = discordgo.InteractionApplicationCommandAutocompleteResult
)

// An exchange is the answering of one interaction.
type exchange struct {
	*desk
	req      chat.Request
	integer  bool // the option being typed takes integers
	received time.Time
	hook     webhook
	inline   chan<- []byte // the HTTP request that still waits for the first response, if any

	first    discordgo.InteractionResponseType // the first response, once Discord has it
	thinking bool                              // the player sees a placeholder, which must be filled
}

// A response is the first answer to an interaction.
type response[T any] struct {
	Type discordgo.InteractionResponseType `json:"type"`
	Data T                                 `json:"data,omitzero"`
}

// answer sees the interaction through, and names the outcome for the metrics.
// A refusal, if given, is sent in place of asking the handler.
func (x *exchange) answer(refusal string) (outcome string) {
	defer x.release(nil)
	reply, outcome := private(refusal), "throttled"
	var err error
	if refusal == "" {
		reply, outcome, err = x.handle()
	}
	if err == nil {
		ctx, cancel := context.WithTimeout(x.sending, sendTimeout)
		defer cancel()
		err = x.deliver(ctx, reply)
		if err != nil && !tooLate(err) {
			if apology := x.fault(err); x.mayApologise(err) {
				_ = x.deliver(ctx, apology) // the cause is already in the log
			}
			return "failed"
		}
	}
	switch {
	case err == nil:
		return outcome
	case hasCode(err, discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged):
		return "duplicate" // another replica was first, and sends the rest too
	}
	x.log.Warn("an interaction went unanswered", "interaction", x.req.ID, "age", x.Now().Sub(x.req.Time).Round(time.Millisecond), "error", err)
	return "missed"
}

// mayApologise reports whether an apology might get through where a reply did not.
func (x *exchange) mayApologise(err error) bool {
	switch statusOf(err) {
	case http.StatusBadRequest, http.StatusForbidden, http.StatusRequestEntityTooLarge:
		return true // Discord objects to the message, not the route
	case http.StatusUnauthorized, http.StatusNotFound:
		return false
	}
	return x.thinking // which would otherwise spin for 15 minutes
}

func tooLate(err error) bool {
	return hasCode(err, discordgo.ErrCodeUnknownInteraction, discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged)
}

// handle gets the handler's reply, and defers the interaction meanwhile if
// that is slow. An error means that the interaction can no longer be answered.
func (x *exchange) handle() (reply chat.Reply, outcome string, err error) {
	ctx, cancel := context.WithTimeout(x.handling, handleTimeout)
	defer cancel()

	// The 3 s run from the click, which for an event replayed after a reconnect
	// is a while ago. The bounds keep a wrong clock from doing harm.
	limit := x.timing.deferAfter
	wait := min(max(limit-x.Now().Sub(x.req.Time), limit/8), limit)
	deferred := make(chan error, 1)
	timer := time.AfterFunc(wait, func() {
		err := x.postpone()
		if tooLate(err) || x.req.Kind == chat.Autocomplete {
			cancel() // nobody will see the reply
		}
		deferred <- err
	})

	outcome = "answered"
	fault := guard(func() { reply = x.handler.Handle(ctx, x.req) })
	if !timer.Stop() {
		outcome, err = "deferred", <-deferred
	} else if len(reply.Messages) > 0 && len(reply.Messages[0].Files) > 0 && time.Since(x.received) > wait/2 {
		outcome, err = "deferred", x.postpone() // the upload might not fit in what is left
	}
	if fault == nil && x.req.Kind == chat.Slash && len(reply.Messages) == 0 {
		fault = errors.New("the handler's reply has no message")
	}
	if fault != nil {
		reply, outcome = x.fault(fault), "failed"
	}
	return reply, outcome, err
}

// postpone makes a first response that buys time.
func (x *exchange) postpone() error {
	ctx, cancel := context.WithTimeout(x.sending, sendTimeout)
	defer cancel()
	if x.req.Kind == chat.Autocomplete {
		return x.suggest(ctx, nil) // which cannot be deferred
	}
	how := chat.DeferPrivately
	if err := guard(func() { how = x.handler.Deferral(x.req) }); err != nil {
		x.fault(err)
	}
	if how == chat.DeferSilently && x.req.Kind == chat.Press {
		return x.acknowledge(ctx)
	}
	type flags struct {
		Flags discordgo.MessageFlags `json:"flags"`
	}
	_, err := x.respond(ctx, respondThink, encode(response[flags]{respondThink, flags{discordgo.MessageFlagsEphemeral}}, nil), "")
	x.thinking = err == nil
	return err
}

// acknowledge accepts a press and shows nothing.
func (x *exchange) acknowledge(ctx context.Context) error {
	_, err := x.respond(ctx, respondSilent, encode(response[struct{}]{Type: respondSilent}, nil), "")
	return err
}

func (x *exchange) deliver(ctx context.Context, reply chat.Reply) error {
	switch {
	case x.req.Kind == chat.Autocomplete:
		return x.suggest(ctx, reply.Choices)
	case len(reply.Messages) > 0:
	case x.first == 0:
		return x.acknowledge(ctx)
	case x.thinking:
		x.dismiss(ctx)
	}
	var errs []error
	for i, m := range reply.Messages {
		// A private message never replaces a public one: all would see it.
		update := i == 0 && reply.Update && x.req.Kind == chat.Press && (x.req.MessagePrivate || !m.Private)
		if update {
			m.Private = x.req.MessagePrivate // in case it has to be sent anew
		}
		wanted := reply.Sent != nil && !m.Private
		id, err := x.show(ctx, m, update, wanted, len(reply.Messages) == 1)
		if err != nil && x.first == 0 {
			return err
		}
		errs = append(errs, err)
		if wanted && id != "" {
			at := chat.Address{Channel: x.req.Channel, Message: id, Token: x.hook.token, Expires: x.req.Time.Add(tokenLife)}
			if err := guard(func() { reply.Sent(ctx, at) }); err != nil {
				x.fault(err)
			}
			reply.Sent = nil
		}
	}
	return errors.Join(errs...)
}

// show puts m before the player, by whichever route the exchange has left
// open; an update whose message is out of reach goes as a new one. If wanted,
// it returns a new message's id. only says that no other message follows.
func (x *exchange) show(ctx context.Context, m chat.Message, update, wanted, only bool) (id string, err error) {
	if update {
		switch {
		case x.first == 0:
			_, err = x.respondWith(ctx, respondUpdate, m, false, only)
		case x.first == respondSilent:
			err = x.hook.edit(ctx, original, m)
		case x.req.MessagePrivate:
			err = chat.ErrGone // after a private deferral, nothing reaches it
		default:
			if err = x.Edit(ctx, chat.Address{Channel: x.req.Channel, Message: x.req.Message}, m); err == nil {
				x.dismiss(ctx)
			}
		}
		if err = classify(err); !errors.Is(err, chat.ErrGone) && !errors.Is(err, chat.ErrUnreachable) {
			return "", err
		}
	}
	switch {
	case x.first == 0:
		return x.respondWith(ctx, respondMessage, m, wanted, only)
	case !x.thinking:
		return x.hook.followUp(ctx, m)
	case m.Private:
		err = x.hook.edit(ctx, original, m)
		x.thinking = err != nil
		return "", err
	}
	// A follow-up would take the placeholder's place, and be private like it,
	// unless the placeholder is filled first.
	if err := x.hook.edit(ctx, original, chat.Message{Text: "Done."}); err != nil {
		return "", err
	}
	if id, err = x.hook.followUp(ctx, m); err == nil {
		x.dismiss(ctx)
	}
	return id, err
}

// dismiss removes the placeholder. If that fails, it is only clutter.
func (x *exchange) dismiss(ctx context.Context) {
	x.thinking = false
	if _, err := x.rest.do(ctx, x.hook.call(http.MethodDelete, "/messages/"+original, body{})); err != nil {
		x.log.Debug("could not remove a placeholder", "interaction", x.req.ID, "error", err)
	}
}

// respondWith makes m the first response, and returns its id if that is wanted.
func (x *exchange) respondWith(ctx context.Context, kind discordgo.InteractionResponseType, m chat.Message, wanted, only bool) (string, error) {
	wire, query := asNew, ""
	if kind == respondUpdate {
		wire = asEdit
	}
	if wanted {
		query = "?with_response=true"
	}
	var result []byte
	err := orWithoutFiles(m, func(m chat.Message) (err error) {
		b := encode(response[message]{kind, wire(m)}, m.Files)
		// Nothing may follow an inline response: Discord might not have it yet.
		if only && !wanted && x.respondInline(kind, b) {
			return nil
		}
		result, err = x.respond(ctx, kind, b, query)
		return err
	})
	if err != nil || !wanted {
		return "", err
	}
	var created struct{ Resource struct{ Message sent } }
	if json.Unmarshal(result, &created) == nil && created.Resource.Message.ID != "" {
		return created.Resource.Message.ID, nil
	}
	found, err := fetch[sent](ctx, x.rest, x.hook.call(http.MethodGet, "/messages/"+original, body{}))
	if err != nil {
		x.log.Warn("could not find a reply that was sent", "interaction", x.req.ID, "error", err)
	}
	return found.ID, nil
}

func (x *exchange) suggest(ctx context.Context, choices []chat.Choice) error {
	if x.first != 0 {
		return nil
	}
	type result struct {
		Choices []choice `json:"choices"`
	}
	list := choicesOf(choices[:min(len(choices), maxChoices)], x.integer)
	b := encode(response[result]{respondChoices, result{list}}, nil)
	if x.respondInline(respondChoices, b) {
		return nil
	}
	_, err := x.respond(ctx, respondChoices, b, "")
	return err
}

// respond sends the first response by the callback route.
func (x *exchange) respond(ctx context.Context, kind discordgo.InteractionResponseType, b body, query string) ([]byte, error) {
	c := &call{
		method: http.MethodPost, path: "/interactions/" + x.req.ID + "/" + x.hook.token + "/callback" + query,
		body: b, token: x.hook.token, bucket: x.req.ID, patience: x.timing.callback,
	}
	result, err := x.rest.do(ctx, c)
	if err != nil && (!c.unsure || !hasCode(err, discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged)) {
		return nil, err
	}
	x.responded(kind, nil) // perhaps by a try whose answer was lost
	return result, nil
}

// respondInline sends the first response as the answer to Discord's HTTP
// request, if there is one, which saves a call.
func (x *exchange) respondInline(kind discordgo.InteractionResponseType, b body) bool {
	if x.inline == nil || b.multipart() {
		return false
	}
	x.responded(kind, b.data)
	return true
}

func (x *exchange) responded(kind discordgo.InteractionResponseType, inline []byte) {
	x.first = kind
	x.metrics.answerTime.Observe(time.Since(x.received).Seconds())
	x.release(inline)
}

// release lets a waiting HTTP request end.
func (x *exchange) release(response []byte) {
	if x.inline != nil {
		x.inline <- response
		x.inline = nil
	}
}

// fault logs err, and returns an apology that quotes the entry's id.
func (x *exchange) fault(err error) chat.Reply {
	id := randomID()[:8]
	x.log.Error("could not answer an interaction", "fault", id, "interaction", x.req.ID,
		"command", x.req.Command, "control", x.req.Control, "error", strings.ReplaceAll(err.Error(), x.hook.token, "[token]"))
	return private("Sorry, something went wrong. Please try again. If it keeps happening, give the bot's owner this code: `" + id + "`")
}

func private(text string) chat.Reply {
	return chat.Reply{Messages: []chat.Message{{Text: text, Private: true}}}
}

func randomID() string { return strings.ToLower(rand.Text()[:20]) }

// guard calls f, and turns a panic into an error.
func guard(f func()) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v\n%s", p, debug.Stack())
		}
	}()
	f()
	return nil
}

// A choice is a value on offer: a JSON string, or a number for an integer option.
type choice struct {
	Name  string          `json:"name"`
	Value json.RawMessage `json:"value"`
}

func choicesOf(choices []chat.Choice, integer bool) []choice {
	list := make([]choice, len(choices))
	for i, c := range choices {
		list[i] = choice{c.Name, encode(c.Value, nil).data}
		if n, err := strconv.ParseInt(c.Value, 10, 64); integer && err == nil {
			list[i].Value = strconv.AppendInt(nil, n, 10)
		}
	}
	return list
}
