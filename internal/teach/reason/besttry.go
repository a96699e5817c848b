package reason

import (
	"cmp"
	"context"
	"slices"

	"leapfrog/puzzle"
)

const (
	// tryWidth is how many lines BestTry follows side by side at first. It
	// follows fewer as its effort runs out, so that a long game gets its share.
	tryWidth = 200
	// tryEffort is how many moves it tries before it follows just one line.
	tryEffort = 60_000
	// freeMoves is the longest try under free rules, where nothing ever jams.
	freeMoves = 40
)

// A try is a line of play, held by its last move.
type try struct {
	before    *try
	move      puzzle.Move
	position  puzzle.Position
	remaining int
}

// BestTry returns a line from p that ends with no move left, and with as few
// pieces out of place as a bounded search can manage. It is empty only if p has
// no legal move. If ctx ends, it finishes the line in hand. Under free rules a
// move is always left, and the line ends where it comes closest.
func BestTry(ctx context.Context, p puzzle.Position) []puzzle.Move {
	g, isGrid := p.(puzzle.Grid)
	endless := isGrid && g.Rules() == puzzle.Free
	var best *try
	tries, effort := []*try{{position: p}}, tryEffort
	for length := 0; len(tries) > 0 && (!endless || length <= freeMoves); length++ {
		hurried := effort <= 0 || ctx.Err() != nil
		if hurried {
			tries = tries[:1]
		}
		var longer []*try
		seen := map[puzzle.Position]bool{}
		for _, t := range tries {
			moves := t.position.Moves()
			if length > 0 && (endless || len(moves) == 0) && (best == nil || t.remaining < best.remaining) {
				best = t
			}
			for _, m := range moves {
				next, _ := t.position.Play(m) // m is legal
				if !seen[next] {
					seen[next] = true
					longer = append(longer, &try{t, m, next, next.Remaining()})
				}
				effort--
				if hurried || effort <= 0 {
					break
				}
			}
		}
		slices.SortStableFunc(longer, func(a, b *try) int { return cmp.Compare(a.remaining, b.remaining) })
		tries = longer[:min(len(longer), max(1, tryWidth*effort/tryEffort))]
	}
	return best.line()
}

func (t *try) line() []puzzle.Move {
	var line []puzzle.Move
	for ; t != nil && t.before != nil; t = t.before {
		line = append(line, t.move)
	}
	slices.Reverse(line)
	return line
}
