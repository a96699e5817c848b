package solver

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"leapfrog/internal/testkit"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/solver/internal/plain"
)

func TestStartsBySearch(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		rows, cols int
		rules      puzzle.Rules
		want       int
		slow       bool
	}{
		{3, 3, puzzle.Standard, 11, false}, {3, 3, puzzle.Classic, 12, false}, {3, 3, puzzle.Free, 11, false},
		{5, 5, puzzle.Standard, 45, false}, {5, 5, puzzle.Classic, 47, false}, {5, 5, puzzle.Free, 45, true},
		{7, 7, puzzle.Standard, 115, false}, {7, 7, puzzle.Classic, 117, false},
		{9, 9, puzzle.Standard, 231, true}, {9, 9, puzzle.Classic, 234, true},
		{3, 5, puzzle.Standard, 20, false}, {5, 3, puzzle.Standard, 26, false},
		{3, 7, puzzle.Standard, 32, false}, {7, 3, puzzle.Standard, 47, false},
		{5, 7, puzzle.Standard, 66, false}, {7, 5, puzzle.Standard, 80, false},
		{1, 25, puzzle.Classic, 12 * 14, false}, {25, 1, puzzle.Classic, 12 * 14, false},
	} {
		t.Run(fmt.Sprintf("%dx%d %s", c.rows, c.cols, c.rules), func(t *testing.T) {
			if c.slow {
				testkit.Slow(t)
			}
			mustProve(t, newSolver(t, Config{Workers: 2}), start(t, c.rows, c.cols, c.rules), c.want)
		})
	}
}

func TestShelfPars(t *testing.T) {
	s := newSolver(t, Config{})
	want := map[string]int{"frogs": 15, "3x5": 20, "5x3": 26, "fore-and-aft": 46, "twelve-pennies": 6}
	for _, named := range puzzle.Shelf() {
		mustProve(t, s, named.Start, want[named.Name])
	}
}

type sample struct {
	position puzzle.Grid
	fewest   int
}

func samples(tb testing.TB) []sample {
	tb.Helper()
	text, err := os.ReadFile("testdata/positions.tsv")
	if err != nil {
		tb.Fatal(err)
	}
	var all []sample
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		fields := strings.Fields(line)
		fewest, err := strconv.Atoi(fields[1])
		if err != nil {
			tb.Fatal(err)
		}
		all = append(all, sample{parse(fields[0]).(puzzle.Grid), fewest})
	}
	return all
}

func TestPositionsOfKnownDistance(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	s := newSolver(t, Config{})
	for _, c := range samples(t) {
		mustProve(t, s, c.position, c.fewest)
		if least := win(c.position, nil).AtLeast; c.fewest >= 0 && c.position.Rules() != puzzle.Free && least > c.fewest {
			t.Errorf("%v: at least %d moves, but %d win", c.position, least, c.fewest)
		}
	}
}

func TestEveryThreeByThree(t *testing.T) {
	s := newSolver(t, Config{})
	everyBoard := plain.Reachable(start(t, 3, 3, puzzle.Free))
	if len(everyBoard) != 630 {
		t.Fatalf("%d boards, want 630", len(everyBoard))
	}
	for p := range everyBoard {
		for _, rules := range []puzzle.Rules{puzzle.Standard, puzzle.Classic} {
			g, _ := p.(puzzle.Grid).WithRules(rules)
			mustProve(t, s, g, plain.Fewest(g))
		}
	}
	reachable, winnable := plain.Reachable(start(t, 3, 3, puzzle.Standard)), 0
	for p := range reachable {
		if solve(t, s, p, Options{AnyWin: true}).Status == Solved {
			winnable++
		}
	}
	if len(reachable) != 311 || winnable != 74 {
		t.Errorf("%d reachable and %d winnable, want 311 and 74", len(reachable), winnable)
	}
}

func TestOddBoardsAgainstPlainSearch(t *testing.T) {
	t.Parallel()
	s, r := newSolver(t, Config{}), rand.New(rand.NewPCG(2, 2))
	for i := range 300 {
		rules, cells := []puzzle.Rules{puzzle.Standard, puzzle.Classic, puzzle.Free}[i%3], 13
		if rules == puzzle.Free {
			cells = 9
		}
		g := plain.RandomGrid(r, cells, rules)
		want := plain.Fewest(g)
		mustProve(t, s, g, want)
		if r := solve(t, s, g, Options{AnyWin: true}); (r.Status == Solved) != (want >= 0) {
			t.Fatalf("%v: any win is %s, but the fewest moves are %d", g, r.Status, want)
		} else if want >= 0 {
			mustWin(t, g, r.Moves)
		}
	}
}

var everyPosition = flag.Bool("every-position", false, "search from every position of the 5×5 games, not one in twenty")

// The winnable positions that play can reach, and the losing moves from them.
func TestFiveByFiveGames(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	s := newSolver(t, Config{})
	for _, rules := range []puzzle.Rules{puzzle.Standard, puzzle.Classic} {
		f, winnable := newFlat(rules), 0
		seen := map[puzzle.Position]bool{}
		for queue := []puzzle.Position{start(t, 5, 5, rules)}; len(queue) > 0; queue = queue[1:] {
			p := queue[0]
			if seen[p] {
				continue
			}
			seen[p] = true
			fewest := f.solve(p.(puzzle.Grid))
			if *everyPosition || len(seen)%20 == 0 {
				mustProve(t, s, p, fewest)
			}
			if fewest >= 0 {
				if least := win(p.(puzzle.Grid), nil).AtLeast; least > fewest {
					t.Fatalf("%v: at least %d moves, but %d win", p, least, fewest)
				}
				winnable++
				queue = append(queue, plain.After(p)...)
			}
		}
		if rules == puzzle.Standard && (f.nodes != 17_443_218 || winnable != 67_814) {
			t.Errorf("%d reachable and %d winnable, want 17,443,218 and 67,814", f.nodes, winnable)
		}
	}
}

func TestFollowingHintsWins(t *testing.T) {
	testkit.Slow(t)
	s := newSolver(t, Config{})
	for _, text := range []string{
		"xxxxx/xxxxx/xx_oo/ooooo/ooooo",
		"xxxxxxx/xxxxxxx/xoxooxx/xoxo_oo/oxoooxo/oooxooo/oooxooo",
		start(t, 11, 11, puzzle.Classic).String(),
	} {
		p := parse(text)
		for promised := 1000; !p.Won(); promised-- {
			// Solve also tries to prove a best-known line, which is slow to do 410 times.
			r, ok := Known(p)
			if !ok || promised%100 == 0 {
				r = solve(t, s, p, Options{})
			}
			if r.Status != Solved || len(r.Moves) > promised {
				t.Fatalf("%v: %s in %d moves, after a promise of %d", p, r.Status, len(r.Moves), promised)
			}
			promised = len(r.Moves)
			p, _ = p.Play(r.Moves[0])
		}
	}
}

// Each call is cut short at its first win, which a new search seldom matches.
func TestHurriedHintsNeverGetLonger(t *testing.T) {
	t.Parallel()
	s := newSolver(t, Config{})
	p, err := puzzle.Replay(start(t, 9, 9, puzzle.Standard), []puzzle.Move{"f5", "h5", "h3"})
	if err != nil {
		t.Fatal(err)
	}
	r := solve(t, s, p, Options{AnyWin: true})
	late, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	for promised := len(r.Moves) - 1; promised > 0; promised-- {
		p, _ = p.Play(r.Moves[0])
		r, err = s.Solve(late, p, Options{})
		if err != nil || r.Status != Solved || len(r.Moves) > promised || r.AtLeast > len(r.Moves) {
			t.Fatalf("%v: %+v, %v, after a promise of %d", p, r, err, promised)
		}
		promised = len(r.Moves)
	}
	if n := len(s.recent.wins); n > 2 {
		t.Errorf("following one line left %d in memory", n)
	}
}

func TestLargeBoardsFindWins(t *testing.T) {
	t.Parallel()
	s := newSolver(t, Config{})
	p, err := puzzle.Replay(start(t, 9, 9, puzzle.Standard), []puzzle.Move{"f5", "h5", "h3"})
	if err != nil {
		t.Fatal(err)
	}
	r := solve(t, s, p, Options{AnyWin: true, NoBook: true})
	if mustWin(t, p, r.Moves); r.Optimal {
		t.Error("the first win found is called optimal")
	}
}

func TestReasons(t *testing.T) {
	s := newSolver(t, Config{})
	for text, want := range map[string]string{
		"_xx/xoo/xoo":                   "no legal move is left",
		"oxx/o_x/oox":                   "too many x's are east of column a, and an x never moves west",
		"oox/oo_/xxx":                   "too many o's are west of column c, and an o never moves east",
		"xx_xx/xxxxx/xxxoo/ooooo/ooooo": "every order of moves gets stuck before the end",
		"xxxxxxxxx/x_xxxxxxx/xxxxoxxxx/xxxxxxxxx/xxxxxooxo/ooooooooo/ooooooooo/ooooooooo/ooooooooo": "every order of moves gets stuck before the end",
		"xxxxxxxxx/xxxxxxxxx/xxxxoxxxx/xoxxooxxx/xoxxxooxo/oxooooo_o/ooooxoooo/ooooooxoo/ooooooooo": "the markers of columns g to i can no longer all get home, whatever is played",
		"grid:free:x_#o":             "on a board of this shape, no order of moves brings every marker home",
		"111111111":                  "an odd number of coins always leaves one without a partner",
		"11":                         "with only 2 coins there are none to pass over",
		"111111":                     "with only 6 coins every order of moves leaves a pair that cannot meet; it takes at least 8",
		"1111110211":                 "the 6 single coins on places 1 to 6 can no longer all find partners",
		"1220111":                    "no coin can pass the stacks on 2 and 3, and an odd number of single coins lie on each side",
		"coins:row:2011:2,3":         "the stack on place 1 is not on a marked place, and stacks never move",
		"coins:row:0211:1,2":         "a stack must end on place 1, but no coin is left there to land on",
		"coins:row:11111111:1,2,3,4": "no order of moves puts all the stacks on the marked places",
	} {
		if r := solve(t, s, parse(text), Options{}); r.Status != Impossible || r.Reason != want || words.English().Phrase(r.Why) != want {
			t.Errorf("%s: %s, because %q; want %q", text, r.Status, r.Reason, want)
		}
	}
}

func TestReaches(t *testing.T) {
	t.Parallel()
	s, r := newSolver(t, Config{}), rand.New(rand.NewPCG(3, 3))
	var starts []puzzle.Position
	for i := range 60 {
		starts = append(starts, plain.RandomGrid(r, 10, []puzzle.Rules{puzzle.Standard, puzzle.Classic, puzzle.Free}[i%3]))
	}
	for range 10 {
		starts = append(starts, row(t, 12), parse("coins:ring:1111111111"))
	}
	answers := map[bool]int{}
	for _, p := range starts {
		from := plain.Wander(r, p, r.IntN(3))
		reachable := plain.Reachable(from)
		for range 10 {
			to := plain.Wander(r, p, r.IntN(12))
			_, want := reachable[to]
			if got, err := s.Reaches(t.Context(), from, to); got != want || err != nil {
				t.Fatalf("%v reaches %v: %v, %v; want %v", from, to, got, err, want)
			}
			answers[want]++
		}
	}
	if answers[true] < 100 || answers[false] < 100 {
		t.Errorf("the answers are lopsided: %v", answers)
	}

	seven := start(t, 7, 7, puzzle.Standard)
	for _, c := range []struct {
		from, to puzzle.Position
		want     bool
	}{
		{seven, parse("xxxxxxx/xxxxxxx/xoxooxx/xoxo_oo/oxoooxo/oooxooo/oooxooo"), true},
		{seven, parse("grid:classic:xxxxxxx/xxx_xxx/xxxxxxx/xxxxooo/ooooooo/ooooooo/ooooooo"), true},
		{seven, parse("oxxxxxx/xxxxxxx/xxxxxxx/xxx_ooo/ooooooo/ooooooo/oooooox"), false},
		{seven, start(t, 5, 5, puzzle.Standard), false},
		{seven, row(t, 10), false},
		{row(t, 10), row(t, 12), false},
	} {
		if got, err := s.Reaches(t.Context(), c.from, c.to); got != c.want || err != nil {
			t.Errorf("%v reaches %v: %v, %v; want %v", c.from, c.to, got, err, c.want)
		}
	}
}
