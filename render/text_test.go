package render

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"leapfrog/internal/testkit"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

type textCase struct{ position, line, pointed, want string }

// checkTexts compares each board, with its legend on a last line.
func checkTexts(t *testing.T, s Style, cases []textCase) {
	t.Helper()
	for _, tc := range cases {
		p, m := played(t, tc.position, tc.line, strings.Fields(tc.pointed)...)
		got := strings.TrimSuffix(english(s).Text(p, m)+"\n"+english(s).Legend(p, m, m.Moved == ""), "\n")
		if diff := cmp.Diff(tc.want[1:], got); diff != "" {
			t.Errorf("%s after %q (-want +got):\n%s", tc.position, tc.line, diff)
		}
	}
}

func TestASCII(t *testing.T) {
	checkTexts(t, ASCII, []textCase{
		{fiveByFive, "c2 c1", "c3 d3 c4", `
   a b c d e
  +-+-+-+-+-+
1 |x|x| |x|x|
  +-+-+-+-+-+
2 |x|x|x|x|x|    o o o o o
  +-+-+v+v+-+    o o o o o
3 |x|x|X|O|o| -> o o _ x x
  +-+-+v+-+-+    x x x x x
4 |o|o|O|o|o|    x x x x x
  +-+-+-+-+-+
5 |o|o|o|o|o|
  +-+-+-+-+-+
v marks where to look`},
		{"frogs", "", "", `
   a b c d e f g
  +-+-+-+-+-+-+-+
1 |x|x|x| |o|o|o| -> ooo_xxx
  +-+-+-+-+-+-+-+
The small board is the goal · 🟧 is x, 🔵 is o`},
		{"x#_o", "", "", `
   a b c d
  +-+ +-+-+
1 |x|#| |o| -> o # _ x
  +-+ +-+-+
The small board is the goal · 🟧 is x, 🔵 is o`},
		{"x_o", "a1 c1 b1", "", `
   a b c
  +-+-+-+
1 |o| |X|
  +-+-+-+`},
		{"1111111111", "4-1", "2 3", `
  v v
O
* * * . * * * * * *
1 2 3 4 5 6 7 8 9 10
v marks where to look`},
		{strings.Repeat("1", 14), "", "", `
* * * * * * * * * * * * * *
1 2 3 4 5 6 7 8 9 10  12  14`},
		{strings.Repeat("1", 18), "4-1 12-9", "", `
*                 O
* * * . *   * * * * * ->
1 2 3 4 5   6 7 8 9 10

* . * * *   * * *
11  13  15  16  18`},
		{"coins:row:121121111111121:1,2,4,5,7,8,9,12,14", "", "", `
  *     *
* * * * *   * * * * * ->
1 2 3 4 5   6 7 8 9 10
^ ^   ^ ^     ^ ^ ^

      *
* * * * *
11  13  15
  ^   ^
^ = a stack must end here`},
		{"twelve-pennies", "12-3 7-4", "1 8", `
           12
            .
    11 *        [*!]1
  10 *            [*]2
  9 *              [**]3
  8 *!            [*O]4
     7 .        [*]5
           [*]
            6
! marks where to look`},
	})
}

func TestEmoji(t *testing.T) {
	checkTexts(t, Emoji, []textCase{
		{"xxx/x_o/oo#", "b1", "", "\n🟧▫️🟧\n🟧🟧🔵\n🔵🔵⬛"},
		{"111111111111", "5-2", "", "\n🟡💰🟡🟡▫️🟡🟡🟡🟡🟡\n🟡🟡"},
		{"twelve-pennies", "12-3", "", "\n🟡▫️🎯🎯\n🟡⬛⬛💰\n🟡⬛⬛🎯\n🟡🟡🎯🎯"},
	})
}

func TestMarksShiftNoCell(t *testing.T) {
	p := testkit.Position(t, "xxxxxxx/xxx_ooo/ooooooo")
	want := `
   a b c d e f g
  +-===v==#====-+
1 |x[x|X|x#x|x]x|
  +-[-+-+-#-+-]-+    ooooooo
2 |x[x|x| #o|o]o| -> ooo_xxx
  +-[-+-+-#-+-]-+    xxxxxxx
3 |o[o|o|o#o|o]o|
  +-======#====-+`
	if got := "\n" + english(ASCII).Text(p, Marks{Pointed: []string{"c1"}, Cut: 4, Window: Window{}.Follow(p)}); got != want {
		t.Errorf("got%s\nwant%s", got, want)
	}
}

func TestWords(t *testing.T) {
	checkTexts(t, Spoken, []textCase{
		{"xxx/x_o/ooo", "b1", "c3 a3 b3 c2 c2", `
The x on b2 has just come from b1.
Look at c2 and a3 to c3.
3 rows from top to bottom, and 3 columns from left to right. The gap is at b1.
Row 1: x at a1 and c1; the gap at b1.
Row 2: x at a2 and b2; o at c2.
Row 3: o at a3 to c3.`},
		{"11111111", "5-2", "3", `
The top coin on place 2 has just come from place 5.
Look at place 3.
A row of 8 places, numbered from the left.
Single coins on places 1, 3, 4 and 6 to 8.
A stack on place 2.
Nothing on place 5.`},
	})
}

func TestASCIIFitsAPhoneAndHasNoWords(t *testing.T) {
	plain := regexp.MustCompile("^([ -_a-~]{0,27}[!-_a-~])?$") // ASCII with no backtick or trailing space
	mute := speaking("")
	for _, p := range append(games(t), testkit.Position(t, strings.Repeat("12", 600)), testkit.Position(t, "coins:ring:"+strings.Repeat("2", 40))) {
		for _, m := range []Marks{{}, {Pointed: spots(p)}} {
			board := english(ASCII).Text(p, m)
			for line := range strings.SplitSeq(board, "\n") {
				if !plain.MatchString(line) {
					t.Fatalf("%v has the line %q:\n%s", p, line, board)
				}
			}
			if board != (Painter{mute, ASCII}).Text(p, m) {
				t.Fatalf("%v depends on the language", p)
			}
		}
	}
}

func TestTheGoalIsDrawnWhereverItFits(t *testing.T) {
	for size, want := range map[int]bool{3: true, 5: true, 7: true, 9: false, 11: false} {
		p := square(t, size)
		drawn := strings.Contains(english(ASCII).Text(p, Marks{}), goalArrow)
		if named := strings.Contains(english(ASCII).Legend(p, Marks{}, true), "goal"); drawn != want || named != want {
			t.Errorf("size %d: drawn %t, in the legend %t", size, drawn, named)
		}
	}
}

func TestWhatDoesNotFitIsASCII(t *testing.T) {
	v, long := words.English(), testkit.Position(t, strings.Repeat("1", 21))
	for _, tc := range []struct {
		s Style
		p puzzle.Position
	}{{Emoji, square(t, 7)}, {Emoji, long}, {Picture, long}} {
		if Fits(tc.s, tc.p) || (Painter{v, tc.s}).Text(tc.p, Marks{}) != (Painter{v, ASCII}).Text(tc.p, Marks{}) ||
			(Painter{v, tc.s}).Legend(tc.p, Marks{}, true) != (Painter{v, ASCII}).Legend(tc.p, Marks{}, true) || !cmp.Equal((Painter{v, tc.s}).Keys(tc.p, ""), (Painter{v, ASCII}).Keys(tc.p, "")) {
			t.Errorf("%s in %s is not drawn as ASCII", Title(tc.p), tc.s)
		}
	}
}

func TestAltTextKeepsToDiscordsLimit(t *testing.T) {
	p := chequers(t)
	if named := english(Spoken).Text(p, Marks{Pointed: spots(p)}); units(named) > maxAltText || !strings.HasSuffix(named, "h11 and j11.") {
		t.Errorf("%d units:\n%s", units(named), named)
	}
	longer := speaking(`gridRow = "{{.Row}}: {{.Contents}}"` + "\n" + `sideAt = "` + strings.Repeat("-", 60) + `"`)
	if spelt := (Painter{longer, Spoken}).Text(p, Marks{}); units(spelt) > maxAltText || !strings.HasSuffix(spelt, "11: o x o x o x o x o x o") {
		t.Errorf("%d units:\n%s", units(spelt), spelt)
	}
	wordy := speaking(`gridRow = "` + strings.Repeat("🐸", 60) + `"`)
	if alt := (Painter{wordy, Picture}).Text(p, Marks{}); units(alt) > maxAltText || units(alt) < maxAltText-1 || !strings.HasSuffix(alt, "…") {
		t.Errorf("%d units:\n%s", units(alt), alt)
	}
}

func TestEveryStyleTellsPositionsAndMarksApart(t *testing.T) {
	v := words.English()
	for _, s := range []Style{ASCII, Spoken} {
		shown := map[string]puzzle.Position{}
		for _, p := range games(t) {
			text := Title(p) + (Painter{v, s}).Text(p, Marks{})
			if other, ok := shown[text]; ok && other != p {
				t.Errorf("%v and %v are both shown as\n%s", p, other, text)
			}
			shown[text] = p
		}
	}
	for position, move := range map[string]string{"xxx/x_o/ooo": "b1", "frogs": "e1", "11111111": "4-1", "coins:ring:11111111": "1-6"} {
		p, moved := played(t, position, move)
		marks := []Marks{{}, moved}
		for _, spot := range spots(p) {
			marks = append(marks, Marks{Pointed: []string{spot}})
		}
		for _, s := range []Style{ASCII, Spoken, Picture} {
			var seen []string
			for _, m := range marks {
				look := (Painter{v, s}).Text(p, m)
				if s == Picture {
					look = string(picture(t, p, m))
				}
				if slices.Contains(seen, look) {
					t.Errorf("%s in %s: %+v looks like an earlier mark", position, s, m)
				}
				seen = append(seen, look)
			}
		}
	}
}

func TestMarksThatDoNotFitAreLeftOut(t *testing.T) {
	grid, coins := testkit.Position(t, "fore-and-aft"), testkit.Position(t, "2110111111")
	for _, p := range []puzzle.Position{grid, coins} {
		for _, m := range []Marks{
			{Pointed: []string{"", "e1", "z9", "a0", "0", "-1", "11", "1-4"}},
			{Moved: "c3"}, {Moved: "c3", From: grid}, {Moved: "a1", From: coins}, {Moved: "2-1"}, {Moved: "99-1"}, {From: grid},
		} {
			for _, s := range []Style{ASCII, Emoji, Spoken} {
				if got := english(s).Text(p, m); got != english(s).Text(p, Marks{}) {
					t.Errorf("%+v marks\n%s", m, got)
				}
			}
		}
	}
}

func TestTitleAndGoal(t *testing.T) {
	for _, tc := range []struct{ position, title, goal string }{
		{fiveByFive, "5×5 grid", "Fill the top with o's and the bottom with x's. The gap ends on c3, with o's to its left and x's to its right."},
		{"_xo/xxo/xxx", "3×3 grid", "leave the gap on c1."},
		{"frogs", "1×7 grid (classic rules)", "every o to the left of the gap"},
		{"x/_/o", "3×1 grid", "every o above the gap"},
		{"2110111111", "10 coins", "a stack of two."},
		{"coins:row:11211:1,3,4", "6 coins on 5 places", "ending on places 1, 3 and 4."},
		{"coins:ring:111111110", "8 coins on a ring of 9 places", "a stack of two."},
		{"2", "2 coins", "a stack of two."},
	} {
		p := testkit.Position(t, tc.position)
		if title, goal := Title(p), Goal(p); title != tc.title || !strings.Contains(goal, tc.goal) {
			t.Errorf("%s: got %q and %q", tc.position, title, goal)
		}
	}
}

// A player's board has no compass.
func TestTheRuleSaysRightAndDown(t *testing.T) {
	for position, want := range map[string]string{
		fiveByFive:      "any one marker. An x goes only right → or down ↓, an o only left ← or up ↑.",
		"frogs":         "one of the other side. An x goes only right →, an o only left ←.",
		"x/_/o":         "An x goes only down ↓, an o only up ↑.",
		"grid:free:x_o": "It may go any way but diagonally.",
	} {
		if got := Rule(testkit.Position(t, position)); !strings.HasSuffix(got, want) {
			t.Errorf("%s: %s", position, got)
		}
	}
}

func TestFinish(t *testing.T) {
	for position, want := range map[string]string{
		"xxx/x_o/ooo":    "ooo/o_x/xxx",
		"twelve-pennies": "coins:ring:222222000000:1,2,3,4,5,6",
	} {
		if got, ok := Finish(testkit.Position(t, position)); !ok || got != testkit.Position(t, want) || !got.Won() {
			t.Errorf("%s ends as %v, want %s", position, got, want)
		}
	}
	if got, ok := Finish(testkit.Position(t, "11111111")); ok {
		t.Errorf("coins with no targets end as %v", got)
	}
}
