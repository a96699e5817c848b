// Package commands is the bot in chat: every slash command and button, as a
// plain request in and a plain reply out. It knows nothing of Discord's API, so
// the terminal and the tests drive the very same handlers.
//
// A handler reads the request, calls a use case of package app, and hands the
// outcome to a view. It holds no rule, no sentence and no markup.
package commands

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"leapfrog/commands/cards"
	"leapfrog/commands/view"
	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/record"
	"leapfrog/internal/words"
)

// Config holds what chat needs besides the use cases.
type Config struct {
	PageURL   string           // where players reach the page, ending in a slash; empty if there is none
	Catalogue *words.Catalogue // nil for the built-in one
}

// Handlers answers commands and buttons. It is safe for concurrent use, and
// keeps no game in memory: any number of them may share a store.
type Handlers struct {
	app      *app.App
	pageURL  string
	views    *view.Maker
	cards    *cards.Keeper
	list     func() []chat.Command
	routes   map[string]route
	requests *prometheus.CounterVec
}

// New returns handlers that are ready to use. Run [Handlers.Work] beside them.
func New(a *app.App, c Config) *Handlers {
	h := &Handlers{app: a, pageURL: c.PageURL, views: view.NewMaker(cmp.Or(c.Catalogue, words.BuiltIn())), routes: map[string]route{}}
	h.cards = &cards.Keeper{App: a, Views: h.views}
	h.list = sync.OnceValue(lister{h.views, h.languages()}.commands)
	for _, r := range allRoutes() {
		h.routes[r.name] = r
	}
	h.requests = promauto.With(a.Metrics).NewCounterVec(prometheus.CounterOpts{
		Name: "leapfrog_requests_total", Help: "Commands and button presses, by outcome: ok, refused or fault.",
	}, []string{"route", "outcome"})
	return h
}

// Work ends rounds on time, keeps cards up to date and posts results and
// dailies, until ctx ends. Every replica may run it.
func (h *Handlers) Work(ctx context.Context, poster chat.Poster) {
	h.app.Work(ctx, h.cards.Publish(poster))
}

// late is the age past which a request is dropped. Its player saw it fail after
// three seconds, and has probably tried again.
const late = 15 * time.Second

// Handle answers one request. Refusals and faults come back as private replies.
func (h *Handlers) Handle(ctx context.Context, in chat.Request) chat.Reply {
	r := h.newRequest(in)
	route, handle := h.route(in)
	reply, err := r.call(ctx, route.manner, handle)
	outcome := "ok"
	if r.refused {
		outcome = "refused"
	}
	if err != nil {
		reply, outcome = r.explain(ctx, route, err)
	}
	h.requests.WithLabelValues(route.name, outcome).Inc()
	if in.Kind == chat.Autocomplete {
		return chat.Reply{Choices: reply.Choices}
	}
	if outcome != "fault" {
		reply.Messages = append(reply.Messages, r.news(ctx, route, len(reply.Messages))...)
		r.finish(ctx, route, reply)
	}
	return reply
}

func (r *request) call(ctx context.Context, m manner, handle handler) (reply chat.Reply, err error) {
	if age := r.app.Now().Sub(r.Time); age > late {
		r.app.Log.Warn("dropped a late request", "age", age.Round(time.Second))
		return refuse(app.Refuse("refuse.tooLate"))
	}
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v\n%s", p, debug.Stack())
		}
	}()
	if !m.onBoard {
		// A damaged profile must not stand between a player and erasing it.
		if err := r.readPrefs(ctx); errors.Is(err, record.ErrStore) && !m.offline {
			return reply, err
		}
	}
	return handle(ctx, r)
}

// explain turns an error into a reply. A fault is logged under an id that the player can quote.
func (r *request) explain(ctx context.Context, route route, err error) (reply chat.Reply, outcome string) {
	if !r.hasPrefs && !errors.Is(err, record.ErrStore) && r.Kind != chat.Autocomplete {
		_ = r.readPrefs(ctx) // without them the player's locale will do
	}
	if m, refused := r.view.Refusal(err); refused {
		return say(m), "refused"
	}
	id := rand.Text()[:8]
	r.app.Log.Error("a request failed", "fault", id, "route", route.name, "err", err)
	return say(r.view.Apology(id, err)), "fault"
}

// news tells a manager, once, what has broken, if their reply has room for it.
func (r *request) news(ctx context.Context, route route, replies int) []chat.Message {
	if !r.Manager || r.Kind != chat.Slash || route.manner.onBoard || route.manner.offline || replies >= chat.MaxMessages {
		return nil
	}
	troubles, _ := r.app.Troubles(ctx, r.who) // if that fails, it keeps for the next time
	return r.view.News(troubles)
}

// finish puts names in a reply, and tells the cards of the request. The reply
// stands even if neither works.
func (r *request) finish(ctx context.Context, route route, reply chat.Reply) {
	lost := r.cards.Run(ctx, r.errand, r.Request, reply)
	var err error
	if users := view.Mentioned(reply.Messages); len(users) > 0 {
		var names map[string]string
		known := r.names()
		unknown := slices.DeleteFunc(users, func(user string) bool { return user == r.User || known[user] != "" })
		names, err = r.app.Names(ctx, r.who.Space, unknown)
		maps.Copy(known, names)
		view.WithNames(reply.Messages, known)
	}
	if err == nil && (r.CannotPost || !route.manner.onBoard && !route.manner.offline) {
		err = r.cards.Visit(ctx, r.who.Space, r.Request)
	}
	if err = errors.Join(lost, err); err != nil {
		r.app.Log.Warn("could not finish a reply", "route", route.name, "err", err)
	}
}
