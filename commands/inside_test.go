package commands

import (
	"context"
	"math/rand/v2"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/game/contest"
	"leapfrog/internal/game/privacy"
	"leapfrog/internal/game/score"
	"leapfrog/internal/jobs"
	"leapfrog/internal/supply"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

// inside is the handlers, with a way past them to what they have stored.
type inside struct {
	*Handlers
	game     *game.Game
	scores   *score.Book
	contests *contest.Host
	privacy  *privacy.Keeper
	solver   *solver.Solver
	supply   *supply.Supply
}

// open returns handlers whose every choice follows from seed.
func open(config app.Config, seed byte, c Config) *inside {
	config.Random = rand.NewChaCha8([32]byte{seed})
	config.Supply = supply.New(config.Solver, config.Random)
	a := app.New(config)
	g := game.New(a.DB, score.Rules{}, config.Random, config.KeepMoves)
	scores := score.New(a.DB, g)
	h := New(a, c)
	// A real animation takes longer than all the rest of most tests.
	h.views.Animate = func(context.Context, puzzle.Position, []puzzle.Move) ([]byte, error) { return []byte("GIF89a"), nil }
	return &inside{h, g, scores, contest.New(a.DB, g, scores), privacy.New(a.DB, g), config.Solver, config.Supply}
}

func (h *Handlers) worker(poster chat.Poster) *jobs.Worker {
	return h.app.Worker(h.cards.Publish(poster))
}

func (h *Handlers) routeName(req chat.Request) string {
	r, _ := h.route(req)
	return r.name
}
