package reason

import (
	"math/rand/v2"
	"slices"
	"testing"

	"leapfrog/puzzle"
)

func TestEveryKindAgainstExhaustiveSearch(t *testing.T) {
	c := tally{}
	for _, p := range smallPositions(sample(2000)) {
		r, found := Of(t.Context(), p)
		switch winnable := (oracle{}).winnable(p); {
		case found && winnable:
			t.Fatalf("%v can be won, but: %s", p, english(r))
		case found:
			c[r.Kind]++
			checkWords(t, p, r)
			if g, ok := p.(puzzle.Grid); ok && !holds(g, r) {
				t.Errorf("%v is lost, but this is untrue: %s", p, english(r))
			}
		case !winnable:
			c[noReason]++
		}
	}
	t.Log(c)
	for _, kind := range []Kind{Blocked, Trapped, Stranded, Crowded, Sealed, Tangled, Clash, Odd, OffTarget, CutOff, ShortRun, Unmatched, Jam, Forced, Fork} {
		if c[kind] < 5 {
			t.Errorf("only %d positions test the kind %s", c[kind], kind)
		}
	}
}

// holds checks what a reason says of the cells that it points at, in every way the game can go on.
func holds(g puzzle.Grid, r Reason) bool {
	gapOn := func(cells []string) func(puzzle.Position) bool {
		return func(p puzzle.Position) bool { return slices.Contains(cells, p.(puzzle.Grid).Gap().String()) }
	}
	stuck := func(cells []string, keep func(puzzle.Position) bool) bool {
		cell, _ := puzzle.Move(cells[0]).Cell()
		return g.At(cell) != g.Goal().At(cell) && !slices.ContainsFunc(future(g, keep), gapOn(cells))
	}
	switch r.Kind {
	case Jam:
		return len(g.Moves()) == 0
	case Trapped:
		return len(future(g, anything)) == len(future(g, gapOn(r.Pointed)))
	case Stranded:
		return stuck(r.Pointed, anything)
	case Blocked:
		return stuck(r.Pointed[2:], notCrowded)
	case Sealed:
		return stuck(r.Pointed, notCrowded)
	case Crowded:
		return !slices.ContainsFunc(future(g, anything), notCrowded)
	default:
		return true // the next test covers the kinds that rest on strips
	}
}

// notCrowded is true unless a side has too many markers beyond some column or row.
func notCrowded(p puzzle.Position) bool {
	g := p.(puzzle.Grid)
	goal := g.Goal()
	for _, along := range []puzzle.Cell{{Row: 1}, {Col: 1}} {
		for line := range max(g.Rows(), g.Cols()) {
			surplus := map[puzzle.Marker]int{}
			for i := range g.Rows() * g.Cols() {
				if c := (puzzle.Cell{Row: i / g.Cols(), Col: i % g.Cols()}); c.Row*along.Row+c.Col*along.Col <= line {
					surplus[g.At(c)]++
					surplus[goal.At(c)]--
				}
			}
			if surplus[puzzle.X] < 0 || surplus[puzzle.O] > 0 {
				return false
			}
		}
	}
	return true
}

// Whatever some columns can do on the board, their strip must allow: to finish
// at all, and to finish after a first crossing on a given row.
func TestAStripAllowsAllThatTheBoardDoes(t *testing.T) {
	random, checked := rand.New(rand.NewPCG(2, 2)), 0
	for range sample(150) {
		p, err := randomGrid(random, []puzzle.Rules{puzzle.Standard, puzzle.Classic}[random.IntN(2)])
		if err != nil || !notCrowded(p) {
			continue
		}
		turned := random.IntN(2) == 0
		b := newBoard(p.(puzzle.Grid), turned)
		first := random.IntN(b.cols)
		s := span{first, first + random.IntN(b.cols-first)}
		strip, start := newProver(t.Context(), stripEffort).views[0].of(b, s)
		finished := func(p puzzle.Position) bool {
			now := newBoard(p.(puzzle.Grid), turned)
			return strip.stateOf(now, now.now) == strip.goal
		}
		finishes := func(p puzzle.Position) bool {
			return notCrowded(p) && slices.ContainsFunc(future(p, notCrowded), finished)
		}
		if !finishes(p) {
			continue
		}
		if !strip.mayFinish(start) {
			t.Fatalf("%v, turned %t: columns %v can be finished", p, turned, s)
		}
		for at, cut := range map[edge]int{leftEdge: s.first, rightEdge: s.last + 1} {
			uncrossed := func(p puzzle.Position) bool {
				return (newBoard(p.(puzzle.Grid), turned).gap%b.cols < cut) == (b.gap%b.cols < cut)
			}
			for _, before := range future(p, uncrossed) {
				row := newBoard(before.(puzzle.Grid), turned).gap / b.cols
				for _, after := range successors(before) {
					if uncrossed(after) || !finishes(after) {
						continue
					}
					checked++
					if strip.doors(start, at)>>row&1 == 0 {
						t.Fatalf("%v, turned %t: columns %v can be finished by way of %v", p, turned, s, after)
					}
				}
			}
		}
	}
	if checked < 20 {
		t.Errorf("only %d crossings were checked", checked)
	}
}

func TestFreeRulesAreLostOnlyBehindWalls(t *testing.T) {
	random, found := rand.New(rand.NewPCG(3, 3)), 0
	for range sample(200) {
		p, err := randomGrid(random, puzzle.Free)
		if err != nil {
			continue
		}
		if r, ok := Of(t.Context(), p); ok {
			found++
			checkWords(t, p, r)
			if r.Kind != Stranded || !holds(p.(puzzle.Grid), r) {
				t.Errorf("%v: %s", p, english(r))
			}
		}
	}
	if found == 0 {
		t.Error("no position had a reason")
	}
}

func TestEveryLostRowOfCoinsHasAReason(t *testing.T) {
	o := oracle{}
	for piles := 1; piles <= 9; piles++ {
		for stacks := range 1 << piles {
			row := make([]byte, piles)
			for i := range row {
				row[i] = "12"[stacks>>i&1]
			}
			p := parse(t, "coins:row:"+string(row))
			if _, found := Of(t.Context(), p); found == o.winnable(p) {
				t.Errorf("%v: found a reason: %t", p, found)
			}
		}
	}
}
