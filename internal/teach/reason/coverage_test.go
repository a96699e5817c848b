package reason

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"leapfrog/internal/teach/lesson"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

// A judge says whether a position can be won.
type judge func(puzzle.Position) bool

// solverJudge is for boards that plain search is too slow on. The solver's own
// tests check it against plain search on every position of a 5×5 game.
func solverJudge(t testing.TB) judge {
	s, known := solver.New(solver.Config{}), map[puzzle.Position]bool{}
	t.Cleanup(s.Close)
	return func(p puzzle.Position) bool {
		won, ok := known[p]
		if !ok {
			r, err := s.Solve(t.Context(), p, solver.Options{AnyWin: true})
			if err != nil || r.Status == solver.Unknown {
				t.Fatalf("%v: %+v, %v", p, r, err)
			}
			won = r.Status == solver.Solved
			known[p] = won
		}
		return won
	}
}

// randomWins returns the positions of some games whose every move is drawn from those that keep a win.
func randomWins(start puzzle.Position, winnable judge, games int) []puzzle.Position {
	random := rand.New(rand.NewPCG(1, 1))
	var all []puzzle.Position
	for range games {
		for p := start; !p.Won(); {
			all = append(all, p)
			good := slices.DeleteFunc(successors(p), func(p puzzle.Position) bool { return !winnable(p) })
			p = good[random.IntN(len(good))]
		}
	}
	return all
}

// A tally counts losing moves by the kind of their reason.
type tally map[Kind]int

const noReason Kind = "none"

func (c tally) total() int {
	n := 0
	for _, count := range c {
		n += count
	}
	return n
}

func (c tally) String() string {
	text := fmt.Sprintf("%d losing moves, %d with no reason:", c.total(), c[noReason])
	for _, kind := range slices.Sorted(maps.Keys(c)) {
		text += fmt.Sprintf(" %s %d", kind, c[kind])
	}
	return text
}

// survey checks that some winnable positions have no reason, and asks for that
// of every losing move from them.
func survey(t *testing.T, positions []puzzle.Position, winnable judge) tally {
	t.Helper()
	c := tally{}
	// To share the columns' strips among the winnable positions saves playing
	// them anew. With more effort they can only find more.
	columns := newProver(t.Context(), 50*stripEffort).views[0]
	for _, p := range slices.Backward(positions) {
		pr := newProver(t.Context(), stripEffort)
		if columns.effort < stripEffort {
			columns = newProver(t.Context(), 50*stripEffort).views[0]
		}
		pr.views[0] = columns
		if r := pr.reason(p); r != nil {
			t.Fatalf("%v can be won, but: %s", p, english(*r))
		}
		for _, next := range successors(p) {
			if winnable(next) {
				continue
			}
			r, found := Of(t.Context(), next)
			if !found {
				c[noReason]++
				if c[noReason] <= 3 {
					t.Log("no reason for", next)
				}
				continue
			}
			c[r.Kind]++
			checkWords(t, next, r)
		}
	}
	t.Log(c)
	return c
}

func TestEveryLosingMoveOfALessonHasAReason(t *testing.T) {
	for _, l := range lesson.Ladder() {
		t.Run(l.Key, func(t *testing.T) {
			winnable := judge(oracle{}.winnable)
			var positions []puzzle.Position
			switch {
			case l.Key != "5x5":
				positions = future(l.Start, winnable)
			case *everyPosition:
				winnable = solverJudge(t)
				positions = future(l.Start, winnable)
			default:
				winnable = solverJudge(t)
				positions = randomWins(l.Start, winnable, 1)
				tip, _ := l.Tip(l.Start)
				for n := range tip.Moves {
					p, _ := puzzle.Replay(l.Start, tip.Moves[:n])
					positions = append(positions, p)
				}
			}
			if c := survey(t, positions, winnable); c[noReason] > 0 {
				t.Error(c)
			}
		})
	}
}

func TestCoverageOfOtherPuzzles(t *testing.T) {
	for _, c := range []struct {
		name, start string
		games       int // a sample of wins, or 0 for all of them
		slow        bool
		percent     int // the most losing moves that may have no reason
	}{
		{name: "frogs", start: "frogs"},
		{name: "classic 3x3", start: "grid:classic:xxx/x_o/ooo"},
		{name: "ten coins", start: "1111111111"},
		{name: "twelve-pennies", start: "twelve-pennies"},
		{name: "3x5", start: "3x5", slow: true},
		{name: "5x3", start: "5x3", slow: true},
		{name: "twenty coins", start: "11111111111111111111", games: 200, slow: true},
		{name: "5x5", start: "xxxxx/xxxxx/xx_oo/ooooo/ooooo", games: 50, slow: true},
		{name: "classic 5x5", start: "grid:classic:xxxxx/xxxxx/xx_oo/ooooo/ooooo", games: 50, slow: true},
		{name: "fore-and-aft", start: "fore-and-aft", games: 50, slow: true, percent: 1},
		{name: "7x7", start: "xxxxxxx/xxxxxxx/xxxxxxx/xxx_ooo/ooooooo/ooooooo/ooooooo", games: 2, slow: true, percent: 1},
	} {
		if c.slow && !*everyPosition {
			continue
		}
		t.Run(c.name, func(t *testing.T) {
			start, winnable := parse(t, c.start), solverJudge(t)
			positions := randomWins(start, winnable, c.games)
			if c.games == 0 {
				positions = future(start, winnable)
			}
			if got := survey(t, positions, winnable); 100*got[noReason] > c.percent*got.total() {
				t.Error(got)
			}
		})
	}
}
