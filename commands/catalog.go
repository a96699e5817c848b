package commands

import (
	"context"
	"fmt"

	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/generator"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

// This file is the list of puzzles that the bot offers.

const (
	maxSize   = 11 // the widest grid and the longest row that fit a phone
	maxPlaces = 20
	minCoins  = 8
)

func classicCommands(shared ...chat.Option) []chat.Command {
	return []chat.Command{
		{Name: "grid", Description: "The marker swap", Subcommands: []chat.Command{{
			Name: "start", Description: "Swap the x's and o's in the fewest moves",
			Options: append([]chat.Option{
				{Name: "size", Description: "3 (easy), 5 (medium), 7, 9 or 11", Type: chat.Integer, Required: true, Min: 3, Max: maxSize},
				{Name: "rules", Description: "classic: jump only the other side. free: move any way, up to size 5.", Choices: choices(gridRules()...)},
			}, shared...),
		}}},
		{Name: "coins", Description: "The coin row", Subcommands: []chat.Command{{
			Name: "play", Description: "Pair up a row of coins",
			Options: append([]chat.Option{
				{Name: "count", Description: "An even number of coins (default 10)", Type: chat.Integer, Min: minCoins, Max: maxPlaces},
			}, shared...),
		}}},
	}
}

func gridRules() []puzzle.Rules { return []puzzle.Rules{puzzle.Standard, puzzle.Classic, puzzle.Free} }

func gridStart(req request) (puzzle.Position, error) {
	size, err := req.number("size", 0, 3, maxSize)
	if err != nil || size%2 == 0 {
		return nil, refusal("`size` must be 3 (easy), 5 (medium), 7, 9 or 11.")
	}
	rules, err := oneOf("rules", req.Options["rules"], puzzle.Standard, gridRules()...)
	if err != nil {
		return nil, err
	}
	g, err := puzzle.NewGrid(size, size, rules)
	if err != nil {
		return nil, refusal(sentence(err.Error()))
	}
	return g, nil
}

func coinStart(req request) (puzzle.Position, error) {
	count, err := req.number("count", 10, minCoins, maxPlaces)
	if err != nil || count%2 != 0 {
		return nil, refusal(fmt.Sprintf("`count` must be an even number from %d to %d.", minCoins, maxPlaces))
	}
	return puzzle.NewCoins(count)
}

// checkSize refuses a position that a phone could not show.
func checkSize(p puzzle.Position) error {
	switch p := p.(type) {
	case puzzle.Grid:
		if p.Rows() > maxSize || p.Cols() > maxSize {
			return refusal(fmt.Sprintf("That grid is too large: the limit is %d×%d.", maxSize, maxSize))
		}
	case puzzle.Coins:
		if p.Places() > maxPlaces {
			return refusal(fmt.Sprintf("That is too many coins: the limit is %d places.", maxPlaces))
		}
	}
	return nil
}

// isClassic reports whether p is a start that keeps personal bests.
func isClassic(p puzzle.Position) bool {
	if _, ok := onShelf(p); ok {
		return true
	}
	switch p := p.(type) {
	case puzzle.Grid:
		start, err := puzzle.NewGrid(p.Rows(), p.Rows(), p.Rules())
		return err == nil && p == start
	case puzzle.Coins:
		start, err := puzzle.NewCoins(p.Count())
		return err == nil && p == start
	}
	return false
}

func onShelf(p puzzle.Position) (puzzle.Named, bool) {
	for _, n := range puzzle.Shelf() {
		if n.Start == p {
			return n, true
		}
	}
	return puzzle.Named{}, false
}

// booksFigure returns the length of the direct method on a square grid's
// classic start, or 0.
func (h *Handlers) booksFigure(ctx context.Context, p puzzle.Position) int {
	if _, named := onShelf(p); named {
		return 0
	}
	r, err := h.solver.Solve(ctx, p, solver.Options{Method: solver.Direct})
	if err != nil || p.FixedLength() {
		return 0
	}
	return len(r.Moves)
}

// gentler returns a way to an easier puzzle of the same kind, if there is one.
func (req request) gentler(r game.Round) string {
	if g, ok := r.Start.Position.(puzzle.Grid); ok && r.Origin == game.Classic && g.Rows() > 3 {
		return req.command("grid start") + " with size 3"
	}
	return ""
}

func kinds() []generator.Kind { return []generator.Kind{generator.Grid, generator.Coins} }

func levels() []generator.Level {
	return []generator.Level{generator.Easy, generator.Medium, generator.Hard}
}

// kindOf returns the kind of fresh puzzle that is most like p.
func kindOf(p puzzle.Position) generator.Kind {
	if _, ok := p.(puzzle.Coins); ok {
		return generator.Coins
	}
	return generator.Grid
}

func racePool(kind, level string) game.Pool {
	return newPool(kind+"-"+level, game.Fresh, generator.Pool(generator.Kind(kind), generator.Level(level)))
}

func dayPool() game.Pool { return newPool("daily", game.Daily, generator.Daily()) }

func newPool(name string, origin game.Origin, puzzles []generator.Puzzle) game.Pool {
	pool := game.Pool{Name: name, Puzzles: make([]game.Puzzle, len(puzzles))}
	for i, p := range puzzles {
		pool.Puzzles[i] = game.Puzzle{Start: game.Position{Position: p.Start}, Origin: origin, Level: string(p.Level), Par: p.Par, Proven: true}
	}
	return pool
}
