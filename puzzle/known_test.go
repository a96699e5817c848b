package puzzle_test

import (
	"strconv"
	"strings"
	"testing"

	"leapfrog/internal/testkit"
	"leapfrog/puzzle"
)

// A tally is what plain search finds from one position.
type tally struct {
	wins     int // winning lines
	shortest int // the length of the shortest, if there is one
	best     int // how many are that short
}

// search plays out every game. It suits rules under which no position recurs.
func search(t testing.TB, p puzzle.Position, seen map[puzzle.Position]tally) tally {
	sum, ok := seen[p]
	if ok {
		return sum
	}
	if p.Won() {
		sum = tally{wins: 1, best: 1}
	}
	for _, m := range p.Moves() {
		next := search(t, play(t, p, m), seen)
		if next.wins == 0 {
			continue
		}
		if sum.wins == 0 || next.shortest+1 < sum.shortest {
			sum.shortest, sum.best = next.shortest+1, 0
		}
		if next.shortest+1 == sum.shortest {
			sum.best += next.best
		}
		sum.wins += next.wins
	}
	seen[p] = sum
	return sum
}

// distances returns the fewest moves to each position that start leads to.
func distances(t testing.TB, start puzzle.Position) map[puzzle.Position]int {
	moves := map[puzzle.Position]int{start: 0}
	for queue := []puzzle.Position{start}; len(queue) > 0; queue = queue[1:] {
		for _, m := range queue[0].Moves() {
			next := play(t, queue[0], m)
			if _, ok := moves[next]; !ok {
				moves[next], queue = moves[queue[0]]+1, append(queue, next)
			}
		}
	}
	return moves
}

func TestPublishedLinesWin(t *testing.T) {
	for _, row := range readTable(t, "lines.tsv") {
		name, rules, board, length, line := row[0], row[1], row[2], row[3], row[4]
		kind := "grid:"
		if rules == "row" || rules == "ring" {
			kind = "coins:"
		}
		full := kind + rules + ":" + board
		start := testkit.Position(t, full)
		if named, ok := puzzle.Lookup(name); ok {
			if start = named.Start; !strings.HasPrefix(start.String(), full) {
				t.Errorf("the shelf has %v for %s, want %s", start, name, full)
			}
		}
		moves, end, err := puzzle.ReadLine(start, line)
		if err != nil || !end.Won() || strconv.Itoa(len(moves)) != length || puzzle.FormatLine(moves) != line {
			t.Errorf("%s, %s: %d moves to %v, %v; want a win in %s", name, rules, len(moves), end, err, length)
		}
	}
}

func TestWhichRulesAllowEachMethod(t *testing.T) {
	legal := map[string]string{"5x5 direct": "standard classic free", "5x5 rotation": "free"}
	for _, row := range readTable(t, "lines.tsv") {
		if want, ok := legal[row[0]]; ok {
			for _, rules := range []string{"standard", "classic", "free"} {
				if _, _, err := puzzle.ReadLine(testkit.Position(t, "grid:"+rules+":"+medium), row[4]); (err == nil) != strings.Contains(want, rules) {
					t.Errorf("%s under %s rules: %v", row[0], rules, err)
				}
			}
			delete(legal, row[0])
		}
	}
	if len(legal) > 0 {
		t.Errorf("lines are missing: %v", legal)
	}
}

// Plain search reaches every 3×3 row, and the larger boards near their end.
func TestKnownPositions(t *testing.T) {
	searched := 0
	for _, row := range readTable(t, "grid-positions.tsv") {
		full := "grid:" + row[0] + ":" + row[1]
		g := testkit.Position(t, full).(puzzle.Grid)
		if g.String() != full || testkit.Position(t, puzzle.Code(g)) != g {
			t.Errorf("%s does not read back", full)
		}
		want, _ := strconv.Atoi(row[2])
		if g.Rows() > 3 && (want < 0 || want > 19 || g.Rules() == puzzle.Free) {
			continue
		}
		got, ok := distances(t, g)[g.Goal()]
		if !ok {
			got = -1
		}
		if searched++; got != want {
			t.Errorf("%s: %d moves, want %d", full, got, want)
		}
	}
	if searched < 36 {
		t.Errorf("only %d rows were searched", searched)
	}
}

func TestSmallGridCensus(t *testing.T) {
	seen := map[puzzle.Position]tally{}
	if got, want := search(t, testkit.Position(t, small), seen), (tally{wins: 52, shortest: 11, best: 2}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	winnable := 0
	for _, from := range seen {
		winnable += min(from.wins, 1)
	}
	if len(seen) != 311 || winnable != 74 {
		t.Errorf("%d positions, %d winnable; want 311 and 74", len(seen), winnable)
	}
}

func TestFewestMoves(t *testing.T) {
	for position, want := range map[string]int{
		"grid:classic:" + small: 12,
		"grid:free:" + small:    11,
		"3x5":                   20,
		"5x3":                   26,
		"frogs":                 15,
		"grid:classic:xx_oooo":  2*4 + 2 + 4,
	} {
		g := testkit.Position(t, position).(puzzle.Grid)
		if got := distances(t, g)[g.Goal()]; got != want {
			t.Errorf("%s: %d moves, want %d", position, got, want)
		}
	}
}

func TestForeAndAftCensus(t *testing.T) {
	g := testkit.Position(t, "fore-and-aft").(puzzle.Grid)
	reached := distances(t, g)
	if len(reached) != 133_864 || reached[g.Goal()] != 46 {
		t.Errorf("%d positions and %d moves, want 133,864 and 46", len(reached), reached[g.Goal()])
	}
}

func TestCoinCensus(t *testing.T) {
	for _, tc := range []struct{ coins, wins, endings int }{
		{2, 0, 0}, {4, 0, 0}, {6, 0, 0}, {7, 0, 0}, {8, 16, 7}, {10, 48, 14}, {12, 944, 45}, {14, 4464, 104},
	} {
		seen := map[puzzle.Position]tally{}
		wins, endings := search(t, testkit.Position(t, strings.Repeat("1", tc.coins)), seen).wins, 0
		for p := range seen {
			if p.Won() {
				endings++
			}
		}
		if wins != tc.wins || endings != tc.endings {
			t.Errorf("%d coins: %d wins and %d endings, want %d and %d", tc.coins, wins, endings, tc.wins, tc.endings)
		}
	}
}

func TestJumpingAStackIsLegalAndCanLose(t *testing.T) {
	_, p, err := puzzle.ReadLine(testkit.Position(t, tenCoins), "10-7 8-6")
	if err != nil {
		t.Fatal(err)
	}
	if wins := search(t, p, map[puzzle.Position]tally{}).wins; wins != 0 {
		t.Errorf("%v has %d wins", p, wins)
	}
}
