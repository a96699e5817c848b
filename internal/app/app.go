// Package app is everything that a player or a manager can do, as plain data in
// and plain data out. Chat and the page both stand on it, and it knows neither.
//
// Each use case says who asks, and returns only what that person may see: the
// spoiler guard is asked here, and nowhere above. [RefusalOf] reads its errors.
package app

import (
	"context"
	"crypto/rand"
	"io"
	"log/slog"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"leapfrog/internal/game"
	"leapfrog/internal/game/contest"
	"leapfrog/internal/game/privacy"
	"leapfrog/internal/game/score"
	"leapfrog/internal/record"
	"leapfrog/internal/role"
	"leapfrog/internal/spoiler"
	"leapfrog/internal/store"
	"leapfrog/internal/supply"
	"leapfrog/solver"
)

// Config holds what the use cases work with.
type Config struct {
	Store   store.Store
	Solver  *solver.Solver
	Now     func() time.Time      // nil for the system's clock
	Random  io.Reader             // nil for the system's
	Supply  *supply.Supply        // nil for the built-in puzzles
	Log     *slog.Logger          // nil for none
	Metrics prometheus.Registerer // nil for none
	Roles   role.Keeper           // nil if no role can be given

	// Member says whether the bot is in a server now. It is asked before a
	// server's data is deleted. If it is nil, [App.Left] is believed.
	Member func(ctx context.Context, server string) (bool, error)
	// Reachable says whether players can get through to this process. If it is
	// nil, no outage is ever recorded.
	Reachable func() bool
	// KeepMoves is how long ended rounds keep their moves and cards; 0 for ever.
	// Points and bests stay.
	KeepMoves time.Duration
}

// An App runs the use cases. It is safe for concurrent use, and keeps no game
// in memory: any number of them may share a store.
type App struct {
	// A front end shares these, for records and jobs of its own.
	DB      *record.DB
	Now     func() time.Time
	Log     *slog.Logger
	Metrics prometheus.Registerer

	game      *game.Game
	scores    *score.Book
	contests  *contest.Host
	privacy   *privacy.Keeper
	solver    *solver.Solver
	supply    *supply.Supply
	guard     spoiler.Guard
	roles     role.Keeper
	member    func(ctx context.Context, server string) (bool, error)
	reachable func() bool
	jobsRun   *prometheus.CounterVec
}

// New returns an app that is ready to use. Run [App.Work] beside it.
func New(c Config) *App {
	if c.Now == nil {
		c.Now = time.Now
	}
	if c.Random == nil {
		c.Random = rand.Reader
	}
	if c.Supply == nil {
		c.Supply = supply.New(c.Solver, c.Random)
	}
	if c.Log == nil {
		c.Log = slog.New(slog.DiscardHandler)
	}
	if c.Roles == nil {
		c.Roles = role.None{}
	}
	db := record.New(c.Store, c.Log)
	g := game.New(db, score.Rules{}, c.Random, c.KeepMoves)
	scores := score.New(db, g)
	return &App{
		DB: db, Now: c.Now, Log: c.Log, Metrics: c.Metrics,
		game: g, scores: scores, contests: contest.New(db, g, scores), privacy: privacy.New(db, g),
		solver: c.Solver, supply: c.Supply, guard: spoiler.Guard{Game: g, Solver: c.Solver},
		roles: c.Roles, member: c.Member, reachable: c.Reachable,
		jobsRun: promauto.With(c.Metrics).NewCounterVec(prometheus.CounterOpts{
			Name: "leapfrog_jobs_total", Help: "Runs of deadlines, card refreshes and posts, by outcome: ok or fault.",
		}, []string{"kind", "outcome"}),
	}
}

// A Player is who asks, where and when.
type Player struct {
	game.Caller
	Manager bool // they may manage the server
	Alone   bool // nobody else can see where they play
	Unheard bool // others are there, but see none of the answers to this player
}

// MayManage refuses anyone but a server's manager.
func (who Player) MayManage() error {
	if _, inServer := game.Server(who.Space); !inServer {
		return Refuse("refuse.notInServer")
	}
	if !who.Manager {
		return Refuse("refuse.notManager")
	}
	return nil
}

// others leaves the player out of a list of users.
func (who Player) others(users []string) []string {
	var rest []string
	for _, user := range users {
		if user != who.User {
			rest = append(rest, user)
		}
	}
	return rest
}
