package solver

import (
	"maps"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"leapfrog/internal/testkit"
	"leapfrog/puzzle"
	"leapfrog/solver/internal/plain"
)

func TestCounts(t *testing.T) {
	s := newSolver(t, Config{})
	for count, want := range map[int]int64{2: 0, 4: 0, 6: 0, 7: 0, 8: 16, 10: 48, 12: 944, 14: 4464, 16: 91376, 18: 676144, 20: 14905904} {
		c := row(t, count)
		r := solve(t, s, c, Options{Method: All})
		if r.Count.Int64() != want || (r.Status == Solved) != (want > 0) {
			t.Errorf("%d coins: %s, %v wins; want %d", count, r.Status, r.Count, want)
		}
		lines := map[string]bool{}
		for _, moves := range r.Solutions {
			mustWin(t, c, moves)
			lines[puzzle.FormatLine(moves)] = true
		}
		if count > 14 {
			want = 0
		}
		if len(r.Solutions) != int(want) || len(lines) != int(want) {
			t.Errorf("%d coins: %d solutions, %d different; want %d", count, len(r.Solutions), len(lines), want)
		}
	}
}

func TestFamiliesOfTenCoins(t *testing.T) {
	families := map[string]int{}
	for _, moves := range solve(t, newSolver(t, Config{}), row(t, 10), Options{Method: All}).Solutions[:24] {
		families[puzzle.FormatLine(moves[:3])]++
	}
	if want := map[string]int{"4-1 6-9 8-3": 8, "4-1 7-3 5-9": 8, "5-2 7-10 3-8": 8}; !maps.Equal(families, want) {
		t.Errorf("the first 24 fall into %v", families)
	}
}

func TestLongRows(t *testing.T) {
	s := newSolver(t, Config{})
	mustProve(t, s, row(t, 1000), 500)
	mustProve(t, s, row(t, 999), -1)
	mustProve(t, s, parse("coins:ring:"+strings.Repeat("1", 1000)), 500)
}

func checkCoins(t *testing.T, s *Solver, p puzzle.Position) (won bool) {
	t.Helper()
	wins, moves := plain.Wins(p), -1
	if wins > 0 {
		moves = strings.Count(strings.Split(p.String(), ":")[2], "1") / 2
	}
	mustProve(t, s, p, moves)
	if r := solve(t, s, p, Options{Method: All}); r.Count.Int64() != int64(wins) || len(r.Solutions) != wins {
		t.Fatalf("%v: %v wins, %d listed; want %d", p, r.Count, len(r.Solutions), wins)
	}
	return wins > 0
}

// This is the base of the proof that only five kinds of run are stuck.
func TestEveryShortRowAndRing(t *testing.T) {
	t.Parallel()
	s := newSolver(t, Config{})
	for n := 1; n <= 10; n++ {
		for stacks := range 1 << n {
			places := strings.NewReplacer("0", "1", "1", "2").Replace(strconv.FormatInt(int64(1<<n|stacks), 2)[1:])
			checkCoins(t, s, parse("coins:row:"+places))
			checkCoins(t, s, parse("coins:ring:"+places))
		}
	}
}

func TestTargetsAgainstPlainSearch(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	s, r := newSolver(t, Config{}), rand.New(rand.NewPCG(4, 4))
	won := 0
	for i := range 600 {
		shape, n := []string{"row", "ring"}[i%2], 8+2*r.IntN(3)
		var targets []string
		for _, place := range r.Perm(n)[:n/2] {
			targets = append(targets, strconv.Itoa(place+1))
		}
		p := parse("coins:" + shape + ":" + strings.Repeat("1", n) + ":" + strings.Join(targets, ","))
		if n == 12 && i%10 > 1 {
			p = plain.Wander(r, p, 2)
		}
		if checkCoins(t, s, p) {
			won++
		}
	}
	if won < 20 {
		t.Errorf("only %d could be won", won)
	}
}
