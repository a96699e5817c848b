// Package commands is the bot's behaviour: every slash command and button, as
// a plain request in and a plain reply out. It knows nothing of Discord's API,
// so the terminal and the tests drive the very same handlers.
//
// Only catalog.go and help.go know a particular puzzle.
package commands

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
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
	// KeepMoves is how long ended rounds keep their moves and cards; 0 for ever.
	// Points and bests stay.
	KeepMoves time.Duration
}

// Handlers answers commands and buttons. It is safe for concurrent use, and
// keeps no game in memory: any number of them may share a store.
type Handlers struct {
	db     *record.DB
	game   *game.Game
	solver *solver.Solver
	now    func() time.Time
	log    *slog.Logger

	commands map[string]handler
	controls map[verb]route
	racePool func(kind, level string) game.Pool
	dayPool  func() game.Pool

	requests, jobs *prometheus.CounterVec
}

// New returns handlers that are ready to use. Run [Handlers.Work] beside them.
func New(c Config) *Handlers {
	if c.Now == nil {
		c.Now = time.Now
	}
	if c.Log == nil {
		c.Log = slog.New(slog.DiscardHandler)
	}
	db := record.New(c.Store, c.Log)
	counter := func(name, help, label string) *prometheus.CounterVec {
		return promauto.With(c.Metrics).NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, []string{label, "outcome"})
	}
	h := &Handlers{
		db: db, game: game.New(db, rand.Reader), solver: c.Solver, now: c.Now, log: c.Log,
		racePool: racePool, dayPool: sync.OnceValue(dayPool),
		requests: counter("leapfrog_requests_total", "Commands and button presses, by outcome: ok, refused or fault.", "route"),
		jobs:     counter("leapfrog_jobs_total", "Runs of deadlines, card refreshes and posts, by outcome: ok or fault.", "kind"),
	}
	h.commands, h.controls = h.commandRoutes(), h.controlRoutes()
	return h
}

// A request is a [chat.Request] with what follows from it.
type request struct {
	chat.Request
	caller  game.Caller
	control control // for a press
}

type handler func(context.Context, request) (chat.Reply, error)

// late is the age past which a request is dropped. Its player saw it fail after
// three seconds, and has probably tried again.
const late = 15 * time.Second

// Handle answers one request. Refusals and faults come back as private replies.
func (h *Handlers) Handle(ctx context.Context, in chat.Request) chat.Reply {
	req := request{Request: in, caller: game.Caller{
		ID: in.ID, Time: in.Time.UTC(), Space: game.Space(in.Server, in.Channel),
		Channel: in.Channel, User: in.User, Moderator: in.Moderator,
	}}
	name, handle := h.route(&req)
	reply, err := h.call(ctx, req, handle)
	outcome := "ok"
	if err != nil {
		m, refused := req.refusal(err)
		if outcome = "refused"; !refused {
			outcome, m = "fault", h.apologise(name, err)
		}
		if reply = private(m); in.Kind == chat.Autocomplete {
			reply = chat.Reply{}
		}
	}
	h.requests.WithLabelValues(name, outcome).Inc()
	return reply
}

func (h *Handlers) call(ctx context.Context, req request, handle handler) (reply chat.Reply, err error) {
	if age := h.now().Sub(req.Time); age > late {
		h.log.Warn("dropped a late request; if this happens to all, check this host's clock", "age", age.Round(time.Second))
		return reply, refusal("That reached me too late, so I changed nothing. Please try again.")
	}
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v\n%s", p, debug.Stack())
		}
	}()
	return handle(ctx, req)
}

// Joined cancels the deletion of a server's data.
func (h *Handlers) Joined(ctx context.Context, server string) error {
	return h.game.Joined(ctx, server, h.now())
}

// Left has a server's data deleted in 30 days.
func (h *Handlers) Left(ctx context.Context, server string) error {
	return h.game.Left(ctx, server, h.now())
}

// Servers lists the servers that have stored data.
func (h *Handlers) Servers(ctx context.Context) ([]string, error) { return h.game.Servers(ctx) }
