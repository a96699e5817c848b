// Package commands is the bot's behaviour: every slash command and button, as
// a plain request in and a plain reply out. It knows nothing of Discord's API,
// so the terminal and the tests drive the very same handlers.
//
// A handler reads the request, calls the game or the coach, and hands the
// outcome to a view. It holds no sentence and no markup.
package commands

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"leapfrog/commands/internal/cards"
	"leapfrog/commands/internal/upkeep"
	"leapfrog/commands/internal/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/game/contest"
	"leapfrog/internal/game/privacy"
	"leapfrog/internal/game/score"
	"leapfrog/internal/record"
	"leapfrog/internal/spoiler"
	"leapfrog/internal/store"
	"leapfrog/internal/supply"
	"leapfrog/internal/words"
	"leapfrog/solver"
)

// Config holds what the handlers work with.
type Config struct {
	Store   store.Store
	Solver  *solver.Solver
	Now     func() time.Time      // nil for the system's clock
	Log     *slog.Logger          // nil for none
	Metrics prometheus.Registerer // nil for none
	Roles   chat.Roles            // nil if no role can be given
	// Member says whether the bot is in a server now. It is asked before a
	// server's data is deleted. If it is nil, [Handlers.Left] is believed.
	Member func(ctx context.Context, server string) (bool, error)
	// KeepMoves is how long ended rounds keep their moves and cards; 0 for ever.
	// Points and bests stay.
	KeepMoves time.Duration
}

// Handlers answers commands and buttons. It is safe for concurrent use, and
// keeps no game in memory: any number of them may share a store.
type Handlers struct {
	db       *record.DB
	game     *game.Game
	scores   *score.Book
	contests *contest.Host
	privacy  *privacy.Keeper
	solver   *solver.Solver
	supply   *supply.Supply
	guard    spoiler.Guard
	roles    chat.Roles
	views    *view.Maker
	cards    *cards.Keeper
	upkeep   *upkeep.Upkeep
	now      func() time.Time
	log      *slog.Logger

	list     func() []chat.Command
	commands map[string]route
	controls map[string]route

	metrics        prometheus.Registerer
	requests, jobs *prometheus.CounterVec
}

// New returns handlers that are ready to use. Run [Handlers.Work] beside them.
func New(c Config) *Handlers { return assemble(c, rand.Reader, words.BuiltIn()) }

func assemble(c Config, random io.Reader, catalogue *words.Catalogue) *Handlers {
	if c.Now == nil {
		c.Now = time.Now
	}
	if c.Log == nil {
		c.Log = slog.New(slog.DiscardHandler)
	}
	if c.Roles == nil {
		c.Roles = noRoles{}
	}
	counter := func(name, help, label string) *prometheus.CounterVec {
		return promauto.With(c.Metrics).NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, []string{label, "outcome"})
	}
	h := &Handlers{
		db: record.New(c.Store, c.Log), solver: c.Solver, supply: supply.New(c.Solver, random), roles: c.Roles, views: view.NewMaker(catalogue), now: c.Now, log: c.Log,
		metrics:  c.Metrics,
		requests: counter("leapfrog_requests_total", "Commands and button presses, by outcome: ok, refused or fault.", "route"),
		jobs:     counter("leapfrog_jobs_total", "Runs of deadlines, card refreshes and posts, by outcome: ok or fault.", "kind"),
	}
	h.game = game.New(h.db, score.Rules{}, random, c.KeepMoves)
	h.scores, h.privacy = score.New(h.db, h.game), privacy.New(h.db, h.game)
	h.contests = contest.New(h.db, h.game, h.scores)
	h.guard = spoiler.Guard{Game: h.game, Solver: c.Solver}
	h.cards = &cards.Keeper{DB: h.db, Game: h.game, Scores: h.scores, Contests: h.contests, Supply: h.supply, Views: h.views, Now: c.Now, Log: c.Log}
	h.upkeep = &upkeep.Upkeep{Game: h.game, Contests: h.contests, Privacy: h.privacy, Cards: h.cards, Supply: h.supply, Guard: h.guard, Roles: c.Roles, Member: c.Member, Now: c.Now, Log: c.Log}
	h.list = sync.OnceValue(lister{h.views, h.languages()}.commands)
	h.commands, h.controls = h.commandRoutes(), h.controlRoutes()
	return h
}

// late is the age past which a request is dropped. Its player saw it fail after
// three seconds, and has probably tried again.
const late = 15 * time.Second

// Handle answers one request. Refusals and faults come back as private replies.
func (h *Handlers) Handle(ctx context.Context, in chat.Request) chat.Reply {
	req, r := h.newRequest(in), h.route(in)
	reply, err := h.call(ctx, req, r)
	outcome := "ok"
	if req.refused {
		outcome = "refused"
	}
	if err != nil {
		reply, outcome = h.explain(ctx, req, r, err)
	}
	h.requests.WithLabelValues(r.name, outcome).Inc()
	if in.Kind == chat.Autocomplete {
		return chat.Reply{Choices: reply.Choices}
	}
	if outcome != "fault" {
		h.finish(ctx, req, r, reply.Messages)
	}
	return reply
}

func (h *Handlers) call(ctx context.Context, req *request, r route) (reply chat.Reply, err error) {
	if age := h.now().Sub(req.Time); age > late {
		h.log.Warn("dropped a late request", "age", age.Round(time.Second))
		return reply, view.Refuse("refuse.tooLate")
	}
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v\n%s", p, debug.Stack())
		}
	}()
	if r.prefs != withBoard {
		// A damaged profile must not stand between a player and erasing it.
		if err := h.readPrefs(ctx, req); errors.Is(err, record.ErrStore) && r.prefs == required {
			return reply, err
		}
	}
	return r.handle(ctx, req)
}

// explain turns an error into a reply. A fault is logged under an id that the player can quote.
func (h *Handlers) explain(ctx context.Context, req *request, r route, err error) (reply chat.Reply, outcome string) {
	if !req.hasPrefs && !errors.Is(err, record.ErrStore) && req.Kind != chat.Autocomplete {
		_ = h.readPrefs(ctx, req) // without them the player's locale will do
	}
	if m, refused := req.view.Refusal(err); refused {
		return say(m), "refused"
	}
	id := rand.Text()[:8]
	h.log.Error("a request failed", "fault", id, "route", r.name, "err", err)
	return say(req.view.Apology(id, err)), "fault"
}

// finish puts names in a reply, and lets the cards learn how its channel can be
// reached. The reply stands even if neither works.
func (h *Handlers) finish(ctx context.Context, req *request, r route, messages []chat.Message) {
	var err error
	if users := view.Mentioned(messages); len(users) > 0 {
		var names map[string]string
		known := req.names()
		unknown := slices.DeleteFunc(users, func(user string) bool { return user == req.User || known[user] != "" })
		names, err = h.game.Names(ctx, req.caller.Space, unknown)
		maps.Copy(known, names)
		view.WithNames(messages, known)
	}
	if err == nil && (req.CannotPost || r.prefs == required) {
		err = h.cards.Visit(ctx, req.caller.Space, req.Request)
	}
	if err != nil {
		h.log.Warn("could not finish a reply", "route", r.name, "err", err)
	}
}
