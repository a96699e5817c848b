package render

import (
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"leapfrog/puzzle"
)

func parse(t testing.TB, text string) puzzle.Position {
	t.Helper()
	p, err := puzzle.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func square(t testing.TB, size int) puzzle.Grid {
	t.Helper()
	g, err := puzzle.NewGrid(size, size, puzzle.Standard)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// games returns the positions of one game of every puzzle that chat can pose.
func games(t testing.TB) []puzzle.Position {
	var starts, all []puzzle.Position
	for size := 3; size <= 11; size += 2 {
		starts = append(starts, square(t, size))
	}
	for _, named := range puzzle.Shelf() {
		starts = append(starts, named.Start)
	}
	for n := 8; n <= 20; n++ {
		targets := "1,2,3,4,17,18,19,20"
		if n < 20 {
			targets = "1,2,3,4,5,6,7,8"
		}
		for _, shape := range []string{"coins:row:", "coins:ring:"} {
			stacks := max(16-n, 0)
			crowded := strings.Repeat("2", stacks) + strings.Repeat("1", 16-2*stacks) + strings.Repeat("0", max(n-16, 0))
			starts = append(starts, parse(t, shape+strings.Repeat("1", n)), parse(t, shape+crowded+":"+targets))
		}
	}
	for _, p := range append(starts, parse(t, "grid:free:xxx/x_o/ooo")) {
		all = append(all, p)
		for i := 0; i < 30 && len(p.Moves()) > 0; i++ {
			p, _ = p.Play(p.Moves()[i*7%len(p.Moves())])
			all = append(all, p)
		}
	}
	return all
}

func TestBoard(t *testing.T) {
	for position, want := range map[string]string{
		"fore-and-aft": `
   a b c d e
  +-+-+-+        N
1 |x|x|x|      W + E
  +-+-+-+        S
2 |x|x|x|
  +-+-+-+-+-+
3 |x|x| |o|o|
  +-+-+-+-+-+
4     |o|o|o|
      +-+-+-+
5     |o|o|o|
      +-+-+-+`,
		"x#_o": `
   a b c d
  +-+ +-+-+    N
1 |x|#| |o|  W + E
  +-+ +-+-+    S`,
		"xxxxx_ooooo": `
   a b c d e f g h i j k
  +-+-+-+-+-+-+-+-+-+-+-+
1 |x|x|x|x|x| |o|o|o|o|o|
  +-+-+-+-+-+-+-+-+-+-+-+`,
		"1111111111": `
* * * * * * * * * *
1 2 3 4 5 6 7 8 9 10`,
		"2110111111": `
*
* * * . * * * * * *
1 2 3 4 5 6 7 8 9 10`,
		"11111111111111": `
* * * * * * * * * * * * * *
                  1 1 1 1 1
1 2 3 4 5 6 7 8 9 0 1 2 3 4`,
		"2110111111111111": `
*
***.************
         1111111
1234567890123456`,
		"coins:row:11211:1,3,4": `
    *
* * * * *
1 2 3 4 5
^   ^ ^
^ = a stack must end here`,
		"coins:ring:112111111110:1,2,3,4,5,6": `
           12
            .
    11 *        [*]1
  10 *            [*]2
  9 *              [**]3
   8 *            [*]4
     7 *        [*]5
           [*]
            6
[ ] = a stack must end here`,
	} {
		if diff := cmp.Diff(want[1:], Board(parse(t, position))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", position, diff)
		}
	}
}

func TestEveryBoardFitsAPhone(t *testing.T) {
	plain := regexp.MustCompile("^[ -_a-~]{0,27}[!-_a-~]$") // ASCII with no backtick or trailing space
	for _, p := range games(t) {
		board := Board(p)
		for line := range strings.SplitSeq(board, "\n") {
			if !plain.MatchString(line) {
				t.Fatalf("%v has the line %q:\n%s", p, line, board)
			}
		}
	}
}

func TestNoTwoPositionsLookOrSoundAlike(t *testing.T) {
	shown := map[string]puzzle.Position{}
	for _, p := range games(t) {
		for _, text := range []string{Title(p) + Board(p), Title(p) + Words(p)} {
			if other, ok := shown[text]; ok && other != p {
				t.Errorf("%v and %v are both shown as\n%s", p, other, text)
			}
			shown[text] = p
		}
	}
}

func TestWords(t *testing.T) {
	for position, want := range map[string]string{
		"xxx#/x_ox": "2 rows from north to south, and 4 columns from west to east. The gap is at b2.\n" +
			"Row 1: x at a1 to c1; no cell at d1.\nRow 2: x at a2 and d2; the gap at b2; o at c2.",
		"2110111111": "A row of 10 places, numbered from the left.\n" +
			"Single coins on places 2, 3 and 5 to 10.\nA stack on place 1.\nNothing on place 4.",
		"twelve-pennies": "A ring of 12 places, where 12 lies next to 1.\n" +
			"Single coins on places 1 to 12.\nThe stacks must end on places 1 to 6.",
	} {
		if diff := cmp.Diff(want, Words(parse(t, position))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", position, diff)
		}
	}
}

func TestWording(t *testing.T) {
	for _, tc := range []struct{ position, title, goal, rule string }{
		{"xxx/x_o/ooo", "3×3 grid", "the o's first, then the gap", "any one marker. An x goes only east → or south ↓"},
		{"grid:free:xxx/x_o/ooo", "3×3 grid (free rules)", "the o's first", "any way but diagonally"},
		{"frogs", "1×7 grid (classic rules)", "o to the left", "one of the other side. An x goes only east →,"},
		{"x/_/o", "3×1 grid", "o above the gap", "An x goes only south ↓,"},
		{"fore-and-aft", "17-cell grid (classic rules)", "the o's first", "one of the other side"},
		{"2110111111", "10 coins", "a stack of two.", "left or right over exactly two"},
		{"twelve-pennies", "12 coins in a ring", "ending on places 1 to 6.", "either way round"},
	} {
		p := parse(t, tc.position)
		if Title(p) != tc.title || !strings.Contains(Goal(p), tc.goal) || !strings.Contains(Rule(p), tc.rule) {
			t.Errorf("%s: got %q, %q, %q", tc.position, Title(p), Goal(p), Rule(p))
		}
	}
}

func TestFinish(t *testing.T) {
	for position, want := range map[string]string{
		"xxx/x_o/ooo":    "ooo/o_x/xxx",
		"twelve-pennies": "coins:ring:222222000000:1,2,3,4,5,6",
	} {
		if got, ok := Finish(parse(t, position)); !ok || got != parse(t, want) || !got.Won() {
			t.Errorf("%s ends as %v, want %s", position, got, want)
		}
	}
	if got, ok := Finish(parse(t, "11111111")); ok {
		t.Errorf("coins with no targets end as %v", got)
	}
}

func BenchmarkBoard(b *testing.B) {
	p := square(b, 5)
	for b.Loop() {
		Board(p)
	}
}
