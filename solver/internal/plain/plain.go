// Package plain holds the obvious searches that the tests check the solver
// against. They know nothing but the rules in package puzzle.
package plain

import (
	"math/rand/v2"
	"slices"
	"strings"

	"leapfrog/puzzle"
)

// Reachable returns the fewest moves from p to every position that play can lead to.
func Reachable(p puzzle.Position) map[puzzle.Position]int {
	moves := map[puzzle.Position]int{p: 0}
	for queue := []puzzle.Position{p}; len(queue) > 0; queue = queue[1:] {
		for _, next := range After(queue[0]) {
			if _, seen := moves[next]; !seen {
				moves[next] = moves[queue[0]] + 1
				queue = append(queue, next)
			}
		}
	}
	return moves
}

// Fewest returns the fewest moves that win from p, or -1.
func Fewest(p puzzle.Position) int {
	fewest := -1
	for q, moves := range Reachable(p) {
		if q.Won() && (fewest < 0 || moves < fewest) {
			fewest = moves
		}
	}
	return fewest
}

// Wins counts the wins of a puzzle in which no position can come twice.
func Wins(p puzzle.Position) int { return wins(p, map[puzzle.Position]int{}) }

func wins(p puzzle.Position, known map[puzzle.Position]int) int {
	if p.Won() {
		return 1
	}
	n, ok := known[p]
	if !ok {
		for _, next := range After(p) {
			n += wins(next, known)
		}
		known[p] = n
	}
	return n
}

// After lists the positions one move from p.
func After(p puzzle.Position) []puzzle.Position {
	var after []puzzle.Position
	for _, m := range p.Moves() {
		next, err := p.Play(m)
		if err != nil {
			panic(err)
		}
		after = append(after, next)
	}
	return after
}

// Wander plays up to so many random moves.
func Wander(r *rand.Rand, p puzzle.Position, moves int) puzzle.Position {
	for range moves {
		after := After(p)
		if len(after) == 0 {
			break
		}
		p = after[r.IntN(len(after))]
	}
	return p
}

// RandomGrid returns a board of any shape with at most so many cells, at times
// with walls or unequal sides, somewhere between a start and a full shuffle.
func RandomGrid(r *rand.Rand, most int, rules puzzle.Rules) puzzle.Grid {
	rows := 1 + r.IntN(5)
	cols := max(2, most/rows-r.IntN(2))
	if r.IntN(2) == 0 {
		rows, cols = cols, rows
	}
	n := rows * cols
	xs := min(max(n/2+r.IntN(3)-1, 0), n-1)
	cells := []byte(strings.Repeat("x", xs) + "_" + strings.Repeat("o", n-1-xs))
	for range r.IntN(3) * r.IntN(2) {
		if i := r.IntN(n); i != xs {
			cells[i] = byte(puzzle.Wall)
		}
	}
	for range r.IntN(4) * r.IntN(4) {
		i, j := r.IntN(n), r.IntN(n)
		cells[i], cells[j] = cells[j], cells[i]
	}
	var text []string
	for row := range slices.Chunk(cells, cols) {
		text = append(text, string(row))
	}
	return Parse("grid:" + string(rules) + ":" + strings.Join(text, "/")).(puzzle.Grid)
}

// Parse reads a position that is known to be well formed.
func Parse(text string) puzzle.Position {
	p, err := puzzle.Parse(text)
	if err != nil {
		panic(err)
	}
	return p
}
