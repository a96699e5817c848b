package reason

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

var everyPosition = flag.Bool("every-position", false, "test every position, not a sample")

func parse(t testing.TB, text string) puzzle.Position {
	t.Helper()
	p, err := puzzle.Parse(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return p
}

func successors(p puzzle.Position) []puzzle.Position {
	var all []puzzle.Position
	for _, m := range p.Moves() {
		next, _ := p.Play(m)
		all = append(all, next)
	}
	return all
}

// An oracle is plain exhaustive search, for rules under which no position repeats.
type oracle map[puzzle.Position]bool

func (o oracle) winnable(p puzzle.Position) bool {
	won, known := o[p]
	if !known {
		won = p.Won() || slices.ContainsFunc(successors(p), o.winnable)
		o[p] = won
	}
	return won
}

// randomGrid returns a board of at most 12 cells, of any shape, with walls.
func randomGrid(random *rand.Rand, rules puzzle.Rules) (puzzle.Position, error) {
	rows := 1 + random.IntN(5)
	cols := 1 + random.IntN(min(12/rows, 9))
	cells := make([]byte, rows*cols)
	for i := range cells {
		cells[i] = "xxxxxooooo#"[random.IntN(11)]
	}
	cells[random.IntN(len(cells))] = '_'
	var lines []string
	for row := range slices.Chunk(cells, cols) {
		lines = append(lines, string(row))
	}
	return puzzle.Parse("grid:" + string(rules) + ":" + strings.Join(lines, "/"))
}

// randomCoins returns a row or ring of up to 14 places, with marked places half of the time.
func randomCoins(random *rand.Rand) (puzzle.Position, error) {
	places, coins := make([]byte, 1+random.IntN(14)), 0
	for i := range places {
		places[i] = "011111111122"[random.IntN(12)]
		coins += int(places[i] - '0')
	}
	text := "coins:" + []string{"row", "ring"}[random.IntN(2)] + ":" + string(places)
	if random.IntN(2) == 0 {
		order := random.Perm(len(places))
		if random.IntN(8) > 0 { // mostly mark the stacks and then coins, or all is lost at once
			slices.SortStableFunc(order, func(a, b int) int { return int(places[b]) - int(places[a]) })
		}
		var targets []string
		for _, i := range order[:coins/2] {
			targets = append(targets, strconv.Itoa(i+1))
		}
		text += ":" + strings.Join(targets, ",")
	}
	return puzzle.Parse(text)
}

// smallPositions returns seeded positions of every sort that are small enough to search out.
func smallPositions(count int) []puzzle.Position {
	random := rand.New(rand.NewPCG(1, 1))
	var all []puzzle.Position
	for len(all) < count {
		p, err := randomGrid(random, []puzzle.Rules{puzzle.Standard, puzzle.Classic}[random.IntN(2)])
		if random.IntN(2) == 0 {
			p, err = randomCoins(random)
		}
		if err == nil {
			all = append(all, p)
		}
	}
	return all
}

func english(r Reason) string { return words.English().Phrase(r.Phrase) }

// checkWords fails unless a reason is one or two whole sentences that point at the board.
func checkWords(t *testing.T, p puzzle.Position, r Reason) {
	t.Helper()
	text := english(r)
	for _, hole := range []string{"reason.", "{{", "  ", " .", " ,", " '"} {
		if strings.Contains(text, hole) {
			t.Errorf("%v: something is missing from %q", p, text)
		}
	}
	if !strings.HasSuffix(text, ".") || strings.Count(text, ". ") > 1 || len(text) > 260 {
		t.Errorf("%v: %q is not one or two short sentences", p, text)
	}
	if len(r.Pointed) == 0 || len(slices.Compact(slices.Sorted(slices.Values(r.Pointed)))) != len(r.Pointed) {
		t.Errorf("%v: %q points at %v", p, text, r.Pointed)
	}
	for _, name := range r.Pointed {
		if !onBoard(p, name) {
			t.Errorf("%v: %q points at %q", p, text, name)
		}
	}
}

func onBoard(p puzzle.Position, name string) bool {
	if g, ok := p.(puzzle.Grid); ok {
		cell, ok := puzzle.Move(name).Cell()
		return ok && g.At(cell) != puzzle.Wall
	}
	place, err := strconv.Atoi(name)
	return err == nil && place >= 1 && place <= p.(puzzle.Coins).Places()
}

// future returns p and every position that can follow from it through positions that pass a test.
func future(p puzzle.Position, keep func(puzzle.Position) bool) []puzzle.Position {
	all, seen := []puzzle.Position{p}, map[puzzle.Position]bool{p: true}
	for i := 0; i < len(all); i++ {
		for _, next := range successors(all[i]) {
			if !seen[next] && keep(next) {
				seen[next], all = true, append(all, next)
			}
		}
	}
	return all
}

func anything(puzzle.Position) bool { return true }

// sample returns how many random positions a test should take.
func sample(usually int) int {
	if *everyPosition {
		return 25 * usually
	}
	return usually
}
