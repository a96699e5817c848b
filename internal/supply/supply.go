// Package supply is the list of puzzles that the bot offers: the classic
// starts, what a player may pose, and the fresh puzzles of each format.
package supply

import (
	"io"
	"sync"

	"leapfrog/internal/game"
	"leapfrog/internal/supply/generator"
	"leapfrog/solver"
)

// A Supply deals puzzles. A test may swap its pools for smaller ones.
type Supply struct {
	RacePool  func(generator.Kind, generator.Level) game.Pool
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
			pools[name] = sync.OnceValue(func() game.Pool { return newPool(name, game.Fresh, generator.Pool(kind, level)) })
		}
	}
	return &Supply{
		RacePool:  func(kind generator.Kind, level generator.Level) game.Pool { return pools[poolName(kind, level)]() },
		DailyPool: sync.OnceValue(func() game.Pool { return newPool("daily", game.Daily, generator.Daily()) }),
		solver:    search,
		random:    random,
	}
}

// Kinds lists the kinds of fresh puzzle.
func Kinds() []generator.Kind { return []generator.Kind{generator.Grid, generator.Coins} }

// Levels lists their levels.
func Levels() []generator.Level {
	return []generator.Level{generator.Easy, generator.Medium, generator.Hard}
}

func poolName(kind generator.Kind, level generator.Level) string {
	return string(kind) + "-" + string(level)
}

func newPool(name string, origin game.Origin, fresh []generator.Puzzle) game.Pool {
	puzzles := make([]game.Puzzle, len(fresh))
	for i, p := range fresh {
		puzzles[i] = asPuzzle(p, origin)
	}
	return game.NewPool(name, puzzles)
}

func asPuzzle(p generator.Puzzle, origin game.Origin) game.Puzzle {
	return game.Puzzle{Start: game.Position{Position: p.Start}, Origin: origin, Level: string(p.Level), Par: p.Par, Proven: true}
}
