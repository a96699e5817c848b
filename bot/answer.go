package bot

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"runtime/debug"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"leapfrog/bot/internal/rest"
	"leapfrog/internal/chat"
	"leapfrog/internal/words"
)

const (
	deferAfter    = 2 * time.Second // of Discord's 3 s, what a handler gets for a direct answer
	handleTimeout = 35 * time.Second
	sendTimeout   = 30 * time.Second
)

// An exchange is the answering of one interaction.
type exchange struct {
	*dispatcher
	req      chat.Request
	integer  bool // the option being typed takes integers
	received time.Time
	hook     webhook
	inline   chan<- []byte // the HTTP request that still waits for the first response, if any

	visible bool // the bot's own token reaches the channel's messages

	first       discordgo.InteractionResponseType // the first response, once Discord has it
	lag         time.Duration                     // how much later Discord may really have it
	placeholder placeholder
	edited      bool         // an edit of [chat.Original] has been tried
	original    chat.Message // what the bot last put in [chat.Original]
}

// answer sees the interaction through, and names the outcome for the metrics.
// A refusal, if given, is sent in place of asking the handler.
func (x *exchange) answer(in *interaction, refusal words.ID) (outcome string) {
	defer x.share()
	defer x.release(nil)
	var (
		reply chat.Reply
		err   error
	)
	if refusal == "" {
		x.visible = x.locate(in, &x.req)
		reply, outcome, err = x.handle()
	} else {
		reply, outcome = x.private(refusal), "throttled"
	}
	if err == nil {
		ctx, cancel := context.WithTimeout(x.sending, sendTimeout)
		defer cancel()
		err = x.deliver(ctx, reply)
		if !tooLate(err) {
			x.finish(err, reply.Rescue)
		}
		if err != nil && !tooLate(err) {
			return "failed"
		}
	}
	if rest.HasCode(err, discordgo.ErrCodeUnknownInteraction) && x.Now().Sub(x.req.Time) > discordgo.InteractionDeadline {
		x.tokens.of(x.req.Token).dead.Store(true) // any sooner, the code may mean that another replica was first
	}
	switch {
	case err == nil:
		return outcome
	case rest.HasCode(err, discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged):
		return "duplicate" // another replica was first, and sends the rest too
	}
	x.log.Warn("an interaction went unanswered", "interaction", x.req.ID, "age", x.Now().Sub(x.req.Time).Round(time.Millisecond), "error", err)
	return "missed"
}

// finish makes what amends it can for a reply that failed, and tidies up. It has
// time of its own, as the reply may have failed by running out.
func (x *exchange) finish(failure error, rescue *chat.Message) {
	if failure == nil && x.placeholder == noPlaceholder {
		return
	}
	ctx, cancel := context.WithTimeout(x.sending, sendTimeout)
	defer cancel()
	if failure != nil {
		apology := x.fault(failure)
		switch {
		case x.req.Kind == chat.Autocomplete:
			_ = x.suggest(ctx, nil) // the cause is already in the log
		case rescue != nil && errors.Is(failure, errLost):
			x.rescue(ctx, *rescue)
		case x.mayApologise(failure):
			_ = x.tell(ctx, apology.Messages[0])
		}
	}
	if x.placeholder == spare {
		x.dismiss(ctx)
	}
}

// share lets a [chat.Poster] use the interaction's token.
func (x *exchange) share() { x.tokens.release(x.req.Token, x.lag) }

// mayApologise reports whether an apology might get through where a reply did not.
func (x *exchange) mayApologise(err error) bool {
	switch rest.Status(err) {
	case http.StatusBadRequest, http.StatusForbidden, http.StatusRequestEntityTooLarge:
		return true // Discord objects to the message, not the route
	case http.StatusUnauthorized, http.StatusNotFound:
		return false
	}
	return x.placeholder != noPlaceholder // which would otherwise spin for 15 minutes
}

func tooLate(err error) bool {
	return rest.HasCode(err, discordgo.ErrCodeUnknownInteraction, discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged)
}

// handle gets the handler's reply, and defers the interaction meanwhile if
// that is slow. An error means that the interaction can no longer be answered.
func (x *exchange) handle() (reply chat.Reply, outcome string, err error) {
	ctx, cancel := context.WithTimeout(x.handling, handleTimeout)
	defer cancel()

	// The 3 s run from the click, which for an event replayed after a reconnect
	// is a while ago. Even then the handler gets a moment.
	wait := min(max(deferAfter-x.Now().Sub(x.req.Time), deferAfter/8), deferAfter)
	deferred := make(chan error, 1)
	timer := time.AfterFunc(wait, func() {
		err := x.postpone(x.deferral())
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
		how := chat.DeferPrivately
		if reply.Update {
			how = chat.DeferSilently
		}
		outcome, err = "deferred", x.postpone(how) // the upload might not fit in what is left
	}
	if fault == nil && x.req.Kind == chat.Slash && len(reply.Messages) == 0 {
		fault = errors.New("the handler's reply has no message")
	}
	if fault != nil {
		reply, outcome = x.fault(fault), "failed"
	}
	return reply, outcome, err
}

// deferral asks the handler how to defer.
func (x *exchange) deferral() chat.Deferral {
	how := chat.DeferPrivately
	if x.req.Kind == chat.Autocomplete {
		return how
	}
	if err := guard(func() { how = x.handler.Deferral(x.req) }); err != nil {
		x.fault(err)
	}
	return how
}

// fault logs err, and returns an apology that quotes the entry's id.
func (x *exchange) fault(err error) chat.Reply {
	id := randomID()[:8]
	x.log.Error("could not answer an interaction", "fault", id, "interaction", x.req.ID,
		"command", x.req.Command, "control", x.req.Control, "error", strings.ReplaceAll(err.Error(), x.hook.token, "[token]"))
	return x.private("bot.fault", words.Text("Code", "`"+id+"`"))
}

func (x *exchange) private(id words.ID, args ...words.Arg) chat.Reply {
	return chat.Reply{Messages: []chat.Message{{Text: word(x.req.Locale, id, args...), Private: true}}}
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
