package teach

import (
	"context"
	"errors"
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"leapfrog/internal/testkit"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

var exhaustive = flag.Bool("exhaustive", false, "compare Follows with exhaustive search on every position, not a sample")

const (
	liveGrid  = "oo_oo/xxxox/oxooo/xxoxo/xoxxx"
	liveCoins = "1111111111112121"
)

// follower returns Follows with a solver of its own.
func follower(t testing.TB) func(start, p puzzle.Position) bool {
	s := solver.New(solver.Config{})
	t.Cleanup(s.Close)
	return func(start, p puzzle.Position) bool {
		t.Helper()
		ok, err := Follows(t.Context(), s, start, p)
		if err != nil {
			t.Fatalf("%v from %v: %v", p, start, err)
		}
		return ok
	}
}

// reachable lists the positions within so many moves of start, by plain search.
func reachable(start puzzle.Position, moves int) []puzzle.Position {
	all, depth := []puzzle.Position{start}, map[puzzle.Position]int{start: 0}
	for i := 0; i < len(all) && depth[all[i]] < moves; i++ {
		for _, m := range all[i].Moves() {
			next, _ := all[i].Play(m)
			if _, seen := depth[next]; !seen {
				all, depth[next] = append(all, next), depth[all[i]]+1
			}
		}
	}
	return all
}

const toTheEnd = 1000

func sample[T any](all []T, n int) []T {
	if *exhaustive || len(all) <= n {
		return all
	}
	all = slices.Clone(all)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all[:n]
}

// spellings lists every text of a length over some characters.
func spellings(characters string, length int) []string {
	if length == 0 {
		return []string{""}
	}
	var all []string
	for _, rest := range spellings(characters, length-1) {
		for _, c := range characters {
			all = append(all, string(c)+rest)
		}
	}
	return all
}

// layout returns the cells or places of a position, as it is written.
func layout(p puzzle.Position) string { return strings.Split(p.String(), ":")[2] }

func TestDisguises(t *testing.T) {
	follows := follower(t)
	for _, tc := range []struct {
		why, start, p string
		want          bool
	}{
		{"itself", liveGrid, liveGrid, true},
		{"a wall after each row", liveGrid, "oo_oo#/xxxox#/oxooo#/xxoxo#/xoxxx#", true},
		{"other rules", liveGrid, "grid:free:" + liveGrid, true},
		{"rows that are home", liveGrid, "ooooo/" + liveGrid + "/xxxxx", true},
		{"an island", liveGrid, "#o###/#####/" + liveGrid, true},
		{"walls for markers that are home", liveGrid, "##_##/xxxox/oxooo/xxoxo/xo###", true},
		{"a finished row left out", "ooooo/oxox_/xxoox/xxxxo/xoxox", "oxox_/xxoox/xxxxo/xoxox", true},
		{"a move taken back", liveGrid, "ooxoo/xx_ox/oxooo/xxoxo/xoxxx", true},
		{"a line on end", "frogs", "x/x/_/x/o/o/o", true},
		{"transposed with its goal", "grid:classic:xxx##/xx_##/xxxoo/##ooo/##ooo", "xxx##/xxx##/x_xoo/##ooo/##ooo", true},
		{"a start padded on the board of a classic", "xxx#/x_o#/ooo#", "xxx/x_o/ooo", true},
		{"transposed, with another goal", liveGrid, "oxoxx/oxxxo/_xoox/oooxx/oxoox", false},
		{"the classic start", liveGrid, "xxxxx/xxxxx/xx_oo/ooooo/ooooo", false},
		{"a smaller classic", "xxxxx/xxxxx/xx_oo/ooooo/ooooo", "xxx/x_o/ooo", false},
		{"a lesson's ending", liveGrid, "ox_", false},
		{"another kind", liveGrid, liveCoins, false},

		{"a 0 after the row", liveCoins, liveCoins + "0", true},
		{"a classic with a 0", "1111111111", "11111111110", true},
		{"a classic with a stack", "1111111111", "11111111112", true},
		{"targets", "1111111111", "coins:row:1111111111:1,2,3,9,10", true},
		{"no targets", "twelve-pennies", "coins:ring:111111111111", true},
		{"as a ring", liveCoins, "coins:ring:" + liveCoins, true},
		{"as a ring that two stacks cut", liveCoins, "coins:ring:11112121" + "22" + "11111111", true},
		{"beside another puzzle", liveCoins, "121" + "22" + liveCoins, true},
		{"a move on, without its stack", liveCoins, "11111111112121", true},
		{"its parts in another order", "1121111" + "22" + "121", "121" + "222" + "1111211", true},
		{"a move taken back", liveCoins, "11" + liveCoins, true},
		{"a move on, with the same targets", "coins:row:1111111111:1,3,5,9,10", "coins:row:11111111:2,3,7,8", true},
		{"a move taken back, with the same targets", "coins:row:11111111:2,3,7,8", "coins:row:1111111111:1,3,5,9,10", true},
		{"fewer coins, and other targets", "coins:row:1111111111:1,3,5,9,10", "coins:row:11111111:1,2,7,8", false},
		{"a shorter classic", "111111111111", "1111111111", false},
		{"a shorter classic, under way", "111111111111", "2110111111" + "0", false},
		{"a longer classic", "1111111111", "111111111111", false},
		{"the classic ring", "111111111111", "twelve-pennies", false},
		{"a lesson's ending", liveCoins, "121", false},
		{"other coins", liveCoins, "1112111111211111", false},
		{"another kind", liveCoins, "frogs", false},
	} {
		start, p := testkit.Position(t, tc.start), testkit.Position(t, tc.p)
		if follows(start, p) != tc.want || follows(start, p.Mirror()) != tc.want {
			t.Errorf("%s: %s from %s should be %t", tc.why, tc.p, tc.start, tc.want)
		}
	}
}

func TestGridsAgainstExhaustiveSearch(t *testing.T) {
	follows := follower(t)
	for _, text := range []string{"xxx/x_o/ooo", "grid:classic:xxx/x_o/ooo", "xox/x_o/oxo", "xxoxo/xo_xo/xoxoo", "grid:free:xx#/o_o", "frogs"} {
		start := testkit.Position(t, text).(puzzle.Grid)
		reached := reachable(start, toTheEnd)
		rows := layout(start)
		cells := strings.ReplaceAll(rows, "/", "")
		var all []string
		for _, spelling := range spellings("xo", len(cells)-1-strings.Count(cells, "#")) {
			if strings.Count(spelling, "x") != strings.Count(cells, "x") {
				continue
			}
			for gap := range len(spelling) + 1 {
				markers := spelling[:gap] + "_" + spelling[gap:]
				all = append(all, "grid:"+string(start.Rules())+":"+strings.Map(func(r rune) rune {
					if r != '/' && r != '#' {
						r, markers = rune(markers[0]), markers[1:]
					}
					return r
				}, rows))
			}
		}
		classic, _ := puzzle.NewGrid(start.Rows(), start.Cols(), start.Rules())
		for _, text := range sample(all, 60) {
			p := testkit.Position(t, text)
			want := slices.ContainsFunc([]puzzle.Position{p, p.Mirror()}, func(q puzzle.Position) bool {
				return slices.Contains(reached, q) || p != classic && slices.Contains(reachable(q, gridLeadIn), puzzle.Position(start))
			})
			if follows(start, p) != want {
				t.Errorf("%v from %v should be %t", p, start, want)
			}
		}
		for _, p := range sample(reached, 20) {
			rows, wide := layout(p), start.Cols()
			for _, disguise := range []string{
				strings.Repeat("#", wide+1) + "/#" + strings.ReplaceAll(rows, "/", "/#"),
				strings.Repeat("o", wide) + "/" + rows + "/" + strings.Repeat("x", wide),
			} {
				if !follows(start, testkit.Position(t, disguise)) || !follows(start, testkit.Position(t, disguise).Mirror()) {
					t.Errorf("%s hides %v, which follows from %v", disguise, p, start)
				}
			}
		}
	}
}

func TestCoinsAgainstExhaustiveSearch(t *testing.T) {
	follows := follower(t)
	bare := func(p puzzle.Position) string { return strings.ReplaceAll(layout(p), "0", "") }
	for _, text := range []string{"1111111111", "11121111011", "121111112111", "twelve-pennies", "coins:ring:112111111"} {
		start := testkit.Position(t, text).(puzzle.Coins)
		shape := strings.Split(start.String(), ":")[1]
		forms := map[string]bool{} // every way to write a position that follows, without empty places
		for _, p := range reachable(start, toTheEnd) {
			for _, digits := range []string{bare(p), bare(p.Mirror())} {
				for turn := range digits {
					if turn == 0 || start.Ring() {
						forms[digits[turn:]+digits[:turn]] = true
					}
				}
			}
		}
		for length := start.Count() / 2; length <= start.Count(); length++ {
			for _, digits := range spellings("12", length) {
				if length+strings.Count(digits, "2") != start.Count() {
					continue
				}
				p := testkit.Position(t, "coins:"+shape+":0"+digits[:2]+"00"+digits[2:])
				got := follows(start, p)
				if forms[digits] && !got {
					t.Errorf("%v follows from %v", p, start)
				}
				if got && !forms[digits] && !sharesPlay(start, p) {
					t.Errorf("%v has nothing to do with %v", p, start)
				}
			}
		}
	}
}

// sharesPlay reports whether p, or a position one move on, has runs of piles that
// play from start has too, with more than half of start's single coins in them.
func sharesPlay(start, p puzzle.Position) bool {
	runs := func(q puzzle.Position) (all []string) {
		digits := strings.ReplaceAll(layout(q), "0", "")
		if q.(puzzle.Coins).Ring() {
			cut := max(0, strings.Index(digits+digits, "22"))
			digits = digits[cut:] + digits[:cut]
		}
		for run := range strings.SplitSeq(digits, "22") {
			run = strings.Trim(run, "2")
			all = append(all, min(run, reversed(run)))
		}
		return all
	}
	for _, live := range reachable(start, toTheEnd) {
		for _, q := range reachable(p, 1) {
			shared := slices.DeleteFunc(runs(q), func(run string) bool { return !slices.Contains(runs(live), run) })
			if 2*strings.Count(strings.Join(shared, ""), "1") > strings.Count(layout(start), "1") {
				return true
			}
		}
	}
	return false
}

func TestAnErrorMeansItCouldNotTell(t *testing.T) {
	s := solver.New(solver.Config{})
	defer s.Close()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for start, p := range map[string]string{"xxx/x_o/ooo": "ooo/ox_/xxx", "1111111111": "222121"} {
		if ok, err := Follows(ctx, s, testkit.Position(t, start), testkit.Position(t, p)); ok || !errors.Is(err, context.Canceled) {
			t.Errorf("%s from %s, cancelled: %t, %v", p, start, ok, err)
		}
	}
	huge := strings.Repeat("1", 5000)
	if ok, err := Follows(t.Context(), s, testkit.Position(t, huge), testkit.Position(t, "1112"+huge[5:])); ok || !errors.Is(err, errTooManyCoins) {
		t.Errorf("5,000 coins: %t, %v", ok, err)
	}
}

func BenchmarkFollows(b *testing.B) {
	for _, tc := range []struct{ name, start, p string }{
		{"unrelated 5x5", liveGrid, "oooox/xxoxo/xooxx/xoxxo/xxo_o"},
		{"unrelated 18 coins", liveCoins, "1112111111211111"},
		{"18 coins to the end", "111111111111111111", "1222222221"},
	} {
		b.Run(tc.name, func(b *testing.B) {
			follows, start, p := follower(b), testkit.Position(b, tc.start), testkit.Position(b, tc.p)
			for b.Loop() {
				follows(start, p)
			}
		})
	}
}
