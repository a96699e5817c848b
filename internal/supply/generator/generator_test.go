package generator

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"leapfrog/puzzle"
)

func levels() []Level { return []Level{Easy, Medium, Hard} }

func everyPuzzle() []Puzzle {
	all := Daily()
	for _, level := range levels() {
		all = slices.Concat(all, Pool(Grid, level), Pool(Coins, level))
	}
	return all
}

func TestGridPools(t *testing.T) {
	for level, par := range map[Level][2]int{Easy: {8, 12}, Medium: {13, 20}, Hard: {21, 30}} {
		pool := Pool(Grid, level)
		if len(pool) < 365 {
			t.Errorf("%s has only %d grids", level, len(pool))
		}
		for _, p := range pool {
			if g := p.Start.(puzzle.Grid); g.Rows() > 5 || g.Cols() > 5 || p.Par < par[0] || p.Par > par[1] || p.Level != level {
				t.Errorf("%s holds %+v", level, p)
			}
		}
	}
}

func TestCoinPools(t *testing.T) {
	for _, level := range levels() {
		pool := Pool(Coins, level)
		if len(pool) < 200 {
			t.Errorf("%s has only %d rows", level, len(pool))
		}
		for _, p := range pool {
			c := p.Start.(puzzle.Coins)
			if classic := c.Count() == c.Places() && c.Targets() == nil; classic || c.Count() > 18 || p.Level != level {
				t.Errorf("%s holds %+v", level, p)
			}
		}
	}
}

func TestDailiesLastTwoYears(t *testing.T) {
	if n := len(Daily()); n < 731 {
		t.Errorf("only %d dailies", n)
	}
}

func TestAnUnknownPoolIsEmpty(t *testing.T) {
	if got := slices.Concat(Pool("", Easy), Pool(Grid, ""), Pool("chess", Hard)); len(got) > 0 {
		t.Errorf("got %d puzzles", len(got))
	}
}

func TestNoPuzzleComesTwice(t *testing.T) {
	seen := map[puzzle.Position]bool{}
	for _, named := range puzzle.Shelf() {
		seen[named.Start] = true
	}
	for _, p := range everyPuzzle() {
		if seen[p.Start] || seen[p.Start.Mirror()] {
			t.Errorf("%v, or its mirror image, comes twice", p.Start)
		}
		seen[p.Start] = true
	}
}

func TestAPoolIsTheCallersOwn(t *testing.T) {
	clear(Pool(Grid, Easy))
	clear(Daily())
	if Pool(Grid, Easy)[0].Start == nil || Daily()[0].Start == nil {
		t.Error("a caller's change reached the next caller")
	}
}

func TestAnUnknownKindOfPuzzlePanics(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("it was given a kind")
		}
	}()
	KindOf(struct{ puzzle.Grid }{})
}

func TestEachLevelHasMoreTrapsThanTheLast(t *testing.T) {
	odds := map[string][]int{}
	for _, row := range strings.Split(strings.TrimSpace(table), "\n")[2:] {
		fields := strings.Fields(row)
		kind, _, _ := strings.Cut(fields[2], ":")
		par, _ := strconv.Atoi(fields[3])
		longest, _ := strconv.Atoi(fields[4])
		n, _ := strconv.Atoi(fields[5])
		if Kind(kind) == Grid && longest <= par {
			t.Errorf("%s has no win longer than par", fields[2])
		}
		odds[kind+fields[1]] = append(odds[kind+fields[1]], n)
	}
	for _, kind := range kinds() {
		below := 1
		for _, level := range levels() {
			these := odds[string(kind)+string(level)]
			if slices.Min(these) <= below {
				t.Errorf("random play wins a %s %s puzzle 1 time in %d, and an easier one 1 in %d", level, kind, slices.Min(these), below)
			}
			below = slices.Max(these)
		}
	}
}

func BenchmarkPool(b *testing.B) {
	for b.Loop() {
		Pool(Grid, Hard)
	}
}

func BenchmarkDaily(b *testing.B) {
	for b.Loop() {
		Daily()
	}
}
