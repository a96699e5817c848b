package supply

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"leapfrog/puzzle"
)

// The pupil knows only what the lessons say, and shares no code with package teach.

// failsGrid is the four checks for a grid.
func failsGrid(g puzzle.Grid) bool {
	goal := g.Goal()
	cells := func(yield func(puzzle.Cell) bool) {
		for i := range g.Rows() * g.Cols() {
			if !yield(puzzle.Cell{Row: i / g.Cols(), Col: i % g.Cols()}) {
				return
			}
		}
	}
	for line := 1; line < g.Cols(); line++ {
		var spare [256]int // left of the line, beyond what the goal has there
		unsorted := false  // on the side without the gap
		for c := range cells {
			if c.Col < line {
				spare[g.At(c)]++
				spare[goal.At(c)]--
			}
			unsorted = unsorted || (c.Col < line) != (g.Gap().Col < line) && g.At(c) != goal.At(c)
		}
		crossed, shut := spare[puzzle.X] < 0 || spare[puzzle.O] > 0, spare[puzzle.X] == 0 && spare[puzzle.O] == 0
		if crossed || shut && unsorted {
			return true
		}
	}
	// The gap goes up or left only when an x comes from there, and down or right only when an o does.
	type holds struct {
		puzzle.Cell
		puzzle.Marker
	}
	may := map[holds]bool{}
	for c := range cells {
		may[holds{c, g.At(c)}] = true
	}
	for size := 0; size < len(may); {
		size = len(may)
		for c := range cells {
			for _, d := range []int{-2, -1, 1, 2} {
				comer := map[bool]puzzle.Marker{true: puzzle.X, false: puzzle.O}[d < 0]
				for _, from := range []puzzle.Cell{{Row: c.Row + d, Col: c.Col}, {Row: c.Row, Col: c.Col + d}} {
					if may[holds{c, puzzle.Gap}] && may[holds{from, comer}] {
						may[holds{from, puzzle.Gap}], may[holds{c, comer}] = true, true
					}
				}
			}
		}
	}
	for c := range cells {
		if g.At(c) != goal.At(c) && !may[holds{c, puzzle.Gap}] {
			return true
		}
	}
	return len(g.Moves()) == 0
}

// failsCoins is the checks for a row of coins.
func failsCoins(c puzzle.Coins) bool {
	marked := func(place int) bool { return slices.Contains(c.Targets(), place) }
	runs := []int{0} // of single coins, between stacks
	for place := 1; place <= c.Places(); place++ {
		switch n := c.At(place); {
		case len(c.Targets()) > 0 && (n == 2 && !marked(place) || n == 0 && marked(place)):
			return true
		case n == 2:
			runs = append(runs, 0)
		case n == 1:
			runs[len(runs)-1]++
			if len(c.Targets()) > 0 && !canMeet(c, place, 1, marked) && !canMeet(c, place, -1, marked) {
				return true
			}
		}
	}
	before := 0
	for _, n := range runs {
		jumped := before%2 + (before+n)%2
		if before += n; slices.Contains([][]int{{2, 4, 6}, {3}, {0, 4}}[jumped], n) {
			return true
		}
	}
	return len(c.Moves()) == 0
}

// canMeet: "with exactly two coins between, now or later. Coins on marked places stay and become stacks, and the others leave."
func canMeet(c puzzle.Coins, coin, way int, marked func(int) bool) bool {
	least, most := 0, 0
	for place := coin + way; place >= 1 && place <= c.Places() && least <= 2; place += way {
		switch n := c.At(place); {
		case n == 1 && marked(place) != marked(coin) && most >= 2:
			return true
		case marked(place):
			least, most = least+n, most+2
		default:
			most += n
		}
	}
	return false
}

// fails: "rule it out if every way ends in a failed check".
func fails(p puzzle.Position, ahead int) bool {
	if p.Won() {
		return false
	}
	if g, ok := p.(puzzle.Grid); ok && failsGrid(g) || !ok && failsCoins(p.(puzzle.Coins)) {
		return true
	}
	return ahead > 1 && len(survivors(p, ahead-1, 1)) == 0
}

// survivors returns the positions after the first few moves that are not ruled out.
func survivors(p puzzle.Position, ahead, most int) (left []puzzle.Position) {
	for _, m := range p.Moves() {
		if next, _ := p.Play(m); len(left) < most && !fails(next, ahead) {
			left = append(left, next)
		}
	}
	return left
}

func TestThePupilWinsEveryEasyPuzzleAndDailyWithNoUndo(t *testing.T) {
	for name, ahead := range map[string]int{"grid easy": 3, "coins easy": 3, "grid daily": 4, "coins daily": 4} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(1, 2))
			for _, r := range pools()[name] {
				for p := r.Start(); !p.Won(); {
					left := survivors(p, ahead, math.MaxInt)
					if len(left) == 0 {
						t.Fatalf("from %v the pupil is stuck at %v", r.Start(), p)
					}
					p = left[random.IntN(len(left))]
				}
			}
		})
	}
}
