// Package supply is the list of puzzles that the bot offers: the classic
// starts, what a player may pose, and the fresh puzzles of each format.
package supply

import (
	"io"
	"sync"

	"leapfrog/internal/game"
	"leapfrog/solver"
)

// A Supply deals puzzles. A test may swap its pools for smaller ones.
type Supply struct {
	RacePool  func(Kind, Level) game.Pool
	DailyPool func() game.Pool

	solver *solver.Solver
	random io.Reader
}

// New returns a supply that reads each pool when it is first needed.
func New(search *solver.Solver, random io.Reader) *Supply {
	pools := map[string]func() game.Pool{}
	for _, kind := range Kinds() {
		for _, level := range Levels() {
			name := poolName(kind, level)
			pools[name] = sync.OnceValue(func() game.Pool { return newPool(name, game.Fresh, AtLevel(Rows(ForRaces, kind), level)) })
		}
	}
	return &Supply{
		RacePool:  func(kind Kind, level Level) game.Pool { return pools[poolName(kind, level)]() },
		DailyPool: sync.OnceValue(func() game.Pool { return newPool("daily", game.Daily, Dailies()) }),
		solver:    search,
		random:    random,
	}
}

func poolName(kind Kind, level Level) string {
	return string(kind) + "-" + string(level)
}

func newPool(name string, origin game.Origin, rows []Row) game.Pool {
	puzzles := make([]game.Puzzle, len(rows))
	for i, r := range rows {
		puzzles[i] = r.puzzle(origin)
	}
	return game.NewPool(name, puzzles)
}
