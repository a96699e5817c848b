package teach

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// An oracle is plain exhaustive search, for rules under which no position repeats.
type oracle map[puzzle.Position]bool

func (o oracle) winnable(p puzzle.Position) bool {
	won, known := o[p]
	if !known {
		won = p.Won() || slices.ContainsFunc(p.Moves(), func(m puzzle.Move) bool { return o.winnable(after(p, m)) })
		o[p] = won
	}
	return won
}

// randomGrid has at most 12 cells, of any shape, with walls.
func randomGrid(random *rand.Rand) string {
	rows := 1 + random.IntN(5)
	cols := 1 + random.IntN(min(12/rows, 9))
	cells := make([]byte, rows*cols)
	for i := range cells {
		cells[i] = "xxxxxooooo#"[random.IntN(11)]
	}
	cells[random.IntN(len(cells))] = '_'
	return []string{"grid:standard:", "grid:classic:"}[random.IntN(2)] + string(bytes.Join(slices.Collect(slices.Chunk(cells, cols)), []byte("/")))
}

func randomCoins(random *rand.Rand) string {
	places, coins := make([]byte, 2+random.IntN(11)), 0
	for i := range places {
		places[i] = "0111111122"[random.IntN(10)]
		coins += int(places[i] - '0')
	}
	var targets []string
	for _, i := range random.Perm(len(places))[:min(coins/2, len(places))*random.IntN(2)] {
		targets = append(targets, strconv.Itoa(i+1))
	}
	return strings.TrimSuffix([]string{"coins:row:", "coins:ring:"}[random.IntN(2)]+string(places)+":"+strings.Join(targets, ","), ":")
}

// samples are every position of some whole games, and of random small ones.
func samples(t *testing.T) oracle {
	o, random := oracle{}, rand.New(rand.NewPCG(21, 0))
	starts := []string{"xxx/x_o/ooo", "grid:classic:xxx/x_o/ooo", "xxxxx/xx_oo/ooooo", "xxx/xxx/x_o/ooo/ooo", "frogs", "twelve-pennies", "11111111111111"}
	for range 6000 {
		starts = append(starts, randomGrid(random), randomCoins(random))
	}
	var visit func(puzzle.Position)
	seen := map[puzzle.Position]bool{}
	visit = func(p puzzle.Position) {
		if !seen[p] {
			seen[p] = true
			o.winnable(p)
			for _, m := range p.Moves() {
				visit(after(p, m))
			}
		}
	}
	for _, start := range starts {
		if p, err := puzzle.Parse(start); err == nil {
			visit(p)
		}
	}
	if len(o) < 50_000 {
		t.Fatalf("only %d positions", len(o))
	}
	return o
}

func TestEveryCheckIsSoundAgainstExhaustiveSearch(t *testing.T) {
	t.Parallel()
	used := map[words.ID]bool{}
	for p, winnable := range samples(t) {
		r := Flaw(p)
		if winnable && !r.IsZero() {
			t.Fatalf("%v can be won, but: %v", p, r.Phrase)
		}
		if c, ok := p.(puzzle.Coins); ok && !winnable && r.IsZero() && !c.Ring() && len(c.Targets()) == 0 {
			t.Fatalf("no check shows that the plain row %v is lost", p)
		}
		if !r.IsZero() && len(r.Pointed)+r.Cut == 0 {
			t.Fatalf("%v has nothing to point at: %v", p, r.Phrase)
		}
		used[r.Tip.ID] = true
	}
	if want := len(gridChecks()) + len(coinChecks()) + 1; len(used) != want {
		t.Errorf("only these held: %v", used)
	}
}

func TestEveryLosingMoveHasAReasonThatCanBeReplayed(t *testing.T) {
	t.Parallel()
	o := samples(t)
	for p, winnable := range o {
		for _, m := range p.Moves() {
			lost := after(p, m)
			if !winnable || o[lost] {
				continue
			}
			r := WhyLost(t.Context(), lost)
			if at, err := puzzle.Replay(lost, r.Line); err != nil || at != r.At || Flaw(at).Check.ID != r.Check.ID {
				t.Fatalf("%v has the reason %+v: %v", lost, r, err)
			}
		}
	}
}

func TestAGradeAgreesWithExhaustiveSearch(t *testing.T) {
	t.Parallel()
	o, grader := samples(t), NewGrader()
	for p, winnable := range o {
		g, ok := grader.Grade(p)
		if !ok || p.Won() {
			continue
		}
		shortest := slices.ContainsFunc(p.Moves(), func(m puzzle.Move) bool {
			rest, ok := grader.Grade(after(p, m))
			return ok && rest.Par == g.Par-1
		})
		if !winnable || !shortest {
			t.Fatalf("%v has the grade %+v", p, g)
		}
	}
}
