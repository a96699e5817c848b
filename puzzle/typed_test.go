package puzzle_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"leapfrog/internal/testkit"
	"leapfrog/puzzle"
)

func TestLinesAsPeopleTypeThem(t *testing.T) {
	for _, tc := range []struct {
		start, want string
		typed       []string
	}{
		{medium, "", []string{"", " \n", "``", ","}},
		{medium, "c2", []string{
			"c2", "C2", "c2-c3", "c2c3", "C2C3", "c2>c3", "c2->c3", "c2→c3", "c2 to c3", "C2 TO C3", "c2 - c3",
			"c2 -> c3", "c2 → c3", "c2—c3", "c2–>c3", "c2 => c3", "c2 ➡️ c3", "c2 ⇒ c3", "c2 ↓", "c2.", "ｃ２", "\ufeffc2\u200b",
		}},
		{medium, "c2 c4 d4", []string{
			"c2 c4 d4", "c2,c4,d4", "c2, c4, d4.", "c2;c4; d4", "c2\nc4\r\nd4\n", "c2\u00a0c4\u202fd4", "c2\tc4  d4",
			"1. c2 2. c4 3. d4", "1.c2 2.c4 3.d4", "1) c2\n2) c4\n3) d4", "1: c2 2: c4 3: d4", "12. c2 13. c4 14. d4",
			"1. c2 c4 3. d4", "`c2 c4 d4`", "```\nc2 c4 d4\n```", "||c2 c4 d4||", "||`c2`|| ||`c4`|| ||`d4`||", "“c2 c4 d4”",
			"c2-c4-d4", "c2c4d4", "c2-c3 c4-c2 d4-c4", "c2 to c3, c4 to c2, d4 to c4", "c2 → c4 → d4", "c2 ↓ c4 ↑↑ d4 ←",
			"**c2 c4 d4**", "[c2, c4, d4]", `["c2","c4","d4"]`, "(c2 c4 d4)",
		}},
		// A bare space separates moves even when the second names the old gap.
		{"grid:free:" + small, "b1 b2", []string{"b1 b2", "b1, b2", "b1-b2 b2-b1"}},
		{tenCoins, "4-1", []string{
			"4-1", "4 1", "4>1", "4->1", "4→1", "4 to 1", "4 on 1", "4 ON 1", "4 onto 1", "4to1", "4–1", "4—1", "4−1", "4 - 1", "4,1", "04-01",
		}},
		{tenCoins, "4-1 6-9 8-3 2-5 7-10", []string{
			"4 1 6 9 8 3 2 5 7 10", "4-1, 6-9, 8-3, 2-5, 7-10.", "4-1;6-9;8-3;2-5;7-10", "4-1. 6-9. 8-3. 2-5. 7-10.",
			"1. 4-1 2. 6-9 3. 8-3 4. 2-5 5. 7-10", "1) 4 1\n2) 6 9\n3) 8 3\n4) 2 5\n5) 7 10", "1.4-1 2.6-9 3.8-3 4.2-5 5.7-10",
			"4 on 1, 6 on 9, 8 on 3, 2 on 5, 7 on 10", "||4-1 6-9 8-3 2-5 7-10||", "(4,1) (6,9) (8,3) (2,5) (7,10)",
		}},
	} {
		for _, typed := range tc.typed {
			moves, _, err := puzzle.ReadLine(testkit.Position(t, tc.start), typed)
			if got := puzzle.FormatLine(moves); err != nil || got != tc.want {
				t.Errorf("%q reads as %q, %v; want %q", typed, got, err, tc.want)
			}
		}
	}
}

func TestABadLineIsRefusedWhole(t *testing.T) {
	for _, tc := range []struct {
		start, typed string
		number       int
		want         string
	}{
		{medium, "c2 c4 a1 c3", 3, "move 3 (a1): a1 is not in the row or column"},
		{medium, "c2 c3", 2, "x moves only east or south"},
		{medium, "c2 to c4", 1, "c4 is not the gap"},
		{medium, "c2 hello", 2, "move 2 (hello): a move is the cell of a marker"},
		{medium, "4-1", 1, "like c2"},
		{medium, "2. c2 1. c4", 2, "must count up"},
		{medium, "99999999999999999999. c2", 1, "must count up"},
		{medium, "c2 \xff", 2, "like c2"},
		{medium, strings.Repeat("é", 500), 1, "(" + strings.Repeat("é", 16) + "…)"},
		{small, "b1 b3 c3 c1 c2 a2 a3 a1 b1 b3 b2 b1", 12, "already solved"},
		{tenCoins, "4 1 6", 2, "numbers come in pairs"},
		{tenCoins, "4-1 8-4", 2, "place 4 is empty"},
		{tenCoins, "4 c2", 1, "like 4-1"},
		{tenCoins, "c2", 1, "like 4-1"},
		{tenCoins, "4-99999999999999999999", 1, "like 4-1"},
	} {
		moves, end, err := puzzle.ReadLine(testkit.Position(t, tc.start), tc.typed)
		wantError(t, tc.typed, err, tc.want)
		if bad, ok := errors.AsType[*puzzle.MoveError](err); !ok || bad.Number != tc.number || moves != nil || end != nil {
			t.Errorf("%.60q: got %v, %v, %v; want only an error at move %d", tc.typed, moves, end, err, tc.number)
		}
	}
}

func TestPositionsAsPeopleTypeThem(t *testing.T) {
	for want, forms := range map[string][]string{
		"grid:standard:xxx/x_o/ooo": {
			small, "XXX/X.O/OOO", " xxx / x_o / ooo\r\n", "`xxx/x_o/ooo`", "||xxx/x_o/ooo||", "xxx/x_o/ooo/", "xxx\nx_o\nooo",
			"xxx x.o ooo", "x x x/x _ o/o o o", "\ufeffxxx/x_o/ooo", `xxx/x\_o/ooo`, "```\r\nxxx\r\nx.o\r\nooo\r\n```", "xxx/\nx_o/\nooo",
			"x x x\nx _ o\no o o",
		},
		"grid:classic:xxx/x_o/ooo": {"Grid: Classic: XXX/X_O/OOO"},
		"grid:standard:xxx_ooo":    {"xxx.ooo", "x x x _ o o o", "xxx _ ooo"},
		"grid:standard:x/_/o":      {"x/_/o", "x\n_\no"},
		"coins:row:2110111111":     {"2110111111", "2 1 1 0 1 1 1 1 1 1", "21101\n11111", "`2110111111`", "COINS:ROW:2110111111", "coins:row:2110111111:"},
		"coins:ring:111111111111:1,2,3,4,5,6": {
			"coins:ring:111111111111:6, 5, 4, 3, 2, 1", "twelve-pennies", "The Twelve Pennies", "twelve—pennies",
		},
		"grid:standard:xxxxx/xx_oo/ooooo": {"3x5", "3×5", "3 X 5"},
	} {
		for _, typed := range append(forms, want) {
			if p, err := puzzle.Parse(typed); err != nil || p.String() != want {
				t.Errorf("%q reads as %v, %v; want %s", typed, p, err, want)
			}
		}
	}
}

func TestABadPositionIsRefusedWithTheCause(t *testing.T) {
	for typed, want := range map[string]string{
		"":                                     "not a puzzle's name",
		"chess":                                "not a puzzle's name",
		"grid:xxx/x_o/ooo":                     "not a puzzle's name",
		"xxx/xxo/ooo":                          "exactly one gap, and this has 0",
		"x_x/x_o/ooo":                          "this has 2",
		"///":                                  "this has 0",
		"xxx/x_/ooo":                           "row 2 has 2 cells, but row 1 has 3",
		"xxx/x_0/ooo":                          "row 2 has '0'",
		"xxx/x_ж/ooo":                          "row 2 has 'ж'",
		"grid:modern:" + small:                 "no rules called",
		"grid:free:" + medium + "/ooooo":       "up to 5×5",
		strings.Repeat("x", 25) + "_":          "at most 25",
		strings.Repeat("x/", 25) + "_":         "at most 25",
		"1131":                                 "not '3'",
		"000":                                  "no coins",
		"coins:row:":                           "1 to 10000",
		"coins:heap:1111":                      "a row or a ring",
		"coins:row:1111:1,5":                   "the places are 1 to 4",
		"coins:row:1111:1":                     "but there are 4",
		"coins:row:1111:1,1":                   "but there are 4",
		strings.Repeat("1", 10_001):            "1 to 10000",
		strings.Repeat("xxx/", 30_000) + "x_o": "at most 100000 characters",
	} {
		p, err := puzzle.Parse(typed)
		wantError(t, typed, err, want)
		if p != nil {
			t.Errorf("%.60q is refused, but gives %v", typed, p)
		}
	}
}

// reads fails unless each typed line gives the same moves.
func reads(t *testing.T, start, want string, typed ...string) {
	t.Helper()
	for _, line := range typed {
		moves, _, err := puzzle.ReadLine(testkit.Position(t, start), line)
		if got := puzzle.FormatLine(moves); err != nil || got != want {
			t.Errorf("%q reads as %q, %v; want %q", line, got, err, want)
		}
	}
}

func TestSolutionsAsBooksPrintThem(t *testing.T) {
	reads(t, "11111111", "4-7 6-2 1-3 5-8",
		"Step 1: 4 on 7; Step 2: 6 on 2; Step 3: 1 on 3; Step 4: 5 on 8.",
		"Step 1 - 4 on 7, Step 2 - 6 on 2, Step 3 - 1 on 3, Step 4 - 5 on 8",
		"Move 1 4 7 Move 2 6 2 Move 3 1 3 Move 4 5 8",
		"1st move: 4-7, 2nd move: 6-2, 3rd move: 1-3, 4th move: 5-8",
		"Place 4 on 7, 6 on 2, 1 on 3, and 5 on 8.",
		"Move 4 to 7. Move 6 to 2. Move 1 to 3. Move 5 to 8.",
		"Solution (4 moves): 4-7, 6-2, 1-3 & 5-8!",
		"First put No. 4 on top of No. 7, then coin #6 jumps onto #2, next from 1 to 3 and finally the 5th on the 8th",
		"1 4-7 2 6-2 3 1-3 4 5-8", "1\t4\t7\n2\t6\t2\n3\t1\t3\n4\t5\t8", "1,4,7\r2,6,2\r3,1,3\r4,5,8", "(1) 4-7 (2) 6-2 (3) 1-3 (4) 5-8",
		"- 4 7\n- 6 2\n- 1 3\n- 5 8", "• 4→7 • 6→2 • 1→3 • 5→8", "4 7 -> 6 2 -> 1 3 -> 5 8", "4-7-6-2-1-3-5-8", "4,7-6,2-1,3-5,8", "```csv\n4,7\n6,2\n1,3\n5,8\n```", "4/7 6/2 1/3 5/8",
		"7 from 4, 2 from 6, 3 from 1, 8 from 5", "from 4 to 7 from 6 to 2 from 1 to 3 from 5 to 8",
		"Paso 1: 4 a 7, paso 2: 6 a 2, paso 3: 1 a 3 y paso 4: 5 a 8", "4 sobre 7, 6 sobre 2, 1 sobre 3 e 5 sobre 8",
		"Étape 1 : 4 sur 7, étape 2 : 6 sur 2, puis 1 sur 3 et 5 sur 8", "1. Zug: 4 auf 7, 2. Zug: 6 auf 2, dann 1 auf 3 und 5 auf 8",
		"Шаг 1: 4 на 7, шаг 2: 6 на 2, затем 1 на 3 и 5 на 8", "4を7に、6を2の上に、1から3へ、8に5を", "4를 7에, 6을 2에, 1에서 3으로, 5번을 8번 위에",
	)
	reads(t, tenCoins, "7-10 5-2 3-8 1-4 9-6", "7->10, 5->2, 3->8, 1->4 and 9->6")
	reads(t, tenCoins, "7-10", "put coin 7 onto coin 10", "coin 7 moves to place 10", "Step 3: 7-10", "(7) on (10)")
	reads(t, medium, "c2 c4 d4", "Step 1: c2, step 2: c4 and step 3: d4", "Move c2 into the gap, then c4 to c2, and then d4.", "1 c2 2 c4 3 d4", "c2toc3 c4toc2 d4")
}

func TestAPieceHasManyNames(t *testing.T) {
	reads(t, tenCoins, "4-1", "match 4 on match 1", "Streichholz 4 auf Streichholz 1", "allumette 4 sur la 1", "спичку 4 на спичку 1", "マッチ棒4を1に")
	reads(t, tenCoins, "7-10", "move stick 7 to 10", "la cerilla 7 sobre la 10", "palito 7 sobre 10")
}

func TestTheWayRoundARingChangesNothing(t *testing.T) {
	const ring = "coins:ring:111111111111"
	reads(t, ring, "7-10", "7 on 10 (clockwise)", "7 clockwise to 10", "7 auf 10 im Uhrzeigersinn", "7 на 10 по часовой стрелке", "7を時計回りに10へ", "7 a 10 en sentido horario")
	reads(t, ring, "7-10 4-1", "7 on 10 (clockwise), 4 on 1 (anti-clockwise)", "1. 7-10 cw 2. 4-1 ccw", "7 10 clockwise 4 1 counter-clockwise")
}

func TestCellsByNumber(t *testing.T) {
	reads(t, "frogs", "c1 e1 f1 d1 b1 a1 c1 e1 g1 f1 d1 b1 c1 e1 d1", "3 5 6 4 2 1 3 5 7 6 4 2 3 5 4", "3-5-6-4-2-1-3-5-7-6-4-2-3-5-4")
	reads(t, "frogs", "c1 e1 f1",
		"3, 5 and 6.", "3. 5. 6.", "3, 5. Then 6.", "Move 3. Then 5, 6", "3-4 5-3 6-5", "3 to 4, 5 to 3, 6 to 5", "4←3 3←5 5←6", "(3) (5) (6)", "③⑤⑥",
		"1. 3 2. 5 3. 6", "1) 3-4 2) 5-3 3) 6-5", "Step 1: move 3. Step 2: move 5. Step 3: move 6.", "1\t3\n2\t5\n3\t6", "step 3, jump 5, step 6", "3\n5\n6",
	)
	reads(t, medium, "c2 c4", "8 18", "8-13 18-8")
	reads(t, medium, "c2", "8", "8-13", "1. 8", "12. 8", "4) 8-13", "Step 5: 8.")
	// Walls have no number.
	reads(t, "fore-and-aft", "d3 b3 a3", "10 8 7")
}

func TestMovesFromOtherKeyboards(t *testing.T) {
	reads(t, medium, "c2 c4", "с2 С4", "ｃ２、ｃ４。", "「c2」「c4」", "c2・c4", "2c 4C", "2с, 4c", "c٢ c٤", "①c2 ②c4", "【c2】c4", "c3←c2 c2<-c4", "c3 from c2, c2 from c4", "from c2 to c3 from c4 to c2", "c2 from c4 to c2")
	reads(t, small, "b1 a1 a3", "В1 а1 Α3")
	reads(t, tenCoins, "7-10", "７ー１０", "7ｰ10", "7ㅡ10", "7〜10", "7～10", "7一10", "7⟶10", "⑦→⑩", "①7→10", "10←7", "10 <- 7", "10<7", "10 ⬅️ 7", "1. 10←7", "1 10←7")
	reads(t, tenCoins, "4-1 6-9", "1←4 9←6", "1←4, 6→9", "4️⃣ 1️⃣ 6️⃣ 9️⃣", "4-1\r6-9", "a) 4-1 b) 6-9", "i. 4-1\nii. 6-9", "First 4 on 1, second 6 on 9", "４－１，６－９")
}

func TestAnUnclearLineIsNotGuessed(t *testing.T) {
	for _, tc := range []struct{ start, typed, want string }{
		{medium, "c2←c4", "c2 is not the gap"},
		{medium, "b3<-d3", "b3 is not the gap"},
		{medium, "c2 from c4", "c2 is not the gap"},
		{tenCoins, "4← 7←", "which coin moves"},
		{tenCoins, "4-1, on 9 put 6", "which coin moves"},
		{tenCoins, "on 1 put 4", "(on)"},
		{tenCoins, "4 under 1", "(4 under)"},
		{tenCoins, "4 over 7", "(4 over)"},
		{tenCoins, "4<->1", "(4<->1)"},
		{tenCoins, "4↔1", "(4↔1)"},
		{tenCoins, "not 4-1", "(not)"},
		{tenCoins, "~~4-1~~ 5-2", "(~~4-1~~)"},
		{tenCoins, "4-1 2 6-9 3", "(2): this number has no partner"},
		{tenCoins, "4-1\t5\n6-9\t4", "(5): this number has no partner"},
		{tenCoins, "2a", "(2a)"},
		{medium, "2ab", "(2ab)"},
		{medium, "2a", "(a2): a2 is not in the row"},
		{medium, "3-2", "(3-2)"},
		{medium, "c 3", "(c)"},
		{medium, "e 3", "(e)"},
		{medium, "1. a 3", "(a)"},
		{medium, "c2 e 3 c4", "(e)"},
		{medium, "c2 18", "(18)"},
		{medium, "26", "no cell 26"},
		{medium, "0", "no cell 0"},
		{medium, "8 to 18", "18 is not the gap"},
	} {
		_, _, err := puzzle.ReadLine(testkit.Position(t, tc.start), tc.typed)
		wantError(t, tc.typed, err, tc.want)
	}
}

func TestAnExampleIsALegalMove(t *testing.T) {
	for _, text := range []string{small, medium, "frogs", "x/_/o", "fore-and-aft", "_xo/xox", tenCoins, "2110111111", "121", "twelve-pennies"} {
		p := testkit.Position(t, text)
		_, errPlay := p.Play("?")
		_, _, errLine := puzzle.ReadLine(p, string(p.Moves()[0])+" ?")
		for _, err := range []error{errPlay, errLine} {
			_, example, _ := strings.Cut(err.Error(), "like ")
			if !slices.Contains(p.Moves(), puzzle.Move(example)) {
				t.Errorf("%s: %v", text, err)
			}
		}
	}
	for text, want := range map[string]string{"1112": "no move is left", "x#_#o": "no move is left", "o_x": "already solved"} {
		_, _, err := puzzle.ReadLine(testkit.Position(t, text), "?")
		wantError(t, text, err, want)
	}
}

func TestPositionsWithOtherDividers(t *testing.T) {
	for want, forms := range map[string][]string{
		"grid:standard:xxx/x_o/ooo": {
			`xxx\x_o\ooo`, `xxx\\x_o\\ooo`, `xxx\x\_o\ooo`, "xxx¥x_o¥ooo", "xxx|x_o|ooo", "xxx,x_o,ooo", "xxx; x.o; ooo", "xxx\rx_o\rooo", "xxx\tx_o\tooo",
			"x x x\rx _ o\ro o o", "x x x\u2028x _ o\u2028o o o", "x x x | x _ o | o o o", `x x x \ x _ o \ o o o`, "x x x, x _ o, o o o", "x x x  x _ o  o o o",
			"x,x,x;x,_,o;o,o,o", "x\tx\tx\nx\t_\to\no\to\to", "|x|x|x|\n|x|_|o|\n|o|o|o|", "|x|x|x| |x|_|o| |o|o|o|", "x|x|x x|_|o o|o|o", "x,x,x x,_,o o,o,o",
			`["xxx","x_o","ooo"]`, `[["x","x","x"],["x","_","o"],["o","o","o"]]`,
			`xxx x\_o ooo`, "**xxx/x_o/ooo**", "```text\nxxx\nx_o\nooo\n```", "ххх/х_о/ооо", "ΧΧΧ/Χ_Ο/ΟΟΟ", "×××／×＿○／○○○", "ｘｘｘ、ｘ＿ｏ、ｏｏｏ", "xxx・x_o・ooo", "LF1ー0СС0G3RNМС",
		},
		"grid:standard:xxx/_xo/ooo":             {`xxx\_xo\ooo`},
		"grid:standard:xxx_ooo":                 {`xxx\_ooo`, "x,x,x,_,o,o,o", "|x|x|x|_|o|o|o|", "x, x, x, _, o, o, o", "xxx  _  ooo"},
		"grid:standard:xxxxx/xx_oo/ooooo":       {"3х5", "３Ｘ５"},
		"coins:row:2110111111":                  {"21101 11111", "2,1,1,0,1,1,1,1,1,1", "[2, 1, 1, 0, 1, 1, 1, 1, 1, 1]", "2\t1\t1\t0\t1\t1\t1\t1\t1\t1", "2110111111,", "2110111111\t\t"},
		"coins:row:" + strings.Repeat("1", 100): {strings.Repeat("1", 80) + "\n" + strings.Repeat("1", 20)},
	} {
		for _, typed := range forms {
			if p, err := puzzle.Parse(typed); err != nil || p.String() != want {
				t.Errorf("%q reads as %v, %v; want %s", typed, p, err, want)
			}
		}
	}
}

func TestAnUnclearPositionIsNotGuessed(t *testing.T) {
	for want, forms := range map[string][]string{
		"more than one number": {
			"2110111111\t2", "2110111111 2", "2110111111,2", "2110111111;1", "| 11211 | 2 |", "121\t1", "1 11111111", "11,111,111",
			"11111111\r1111111111\r", "11111111\n11111111", "121\n121", "coins:row:2110111111\t2",
			"1,1,1,1\t2", "1 1 1 1\t2", "1,1,1,1;2", "2\t1,1,1,1", "2 1111 1111",
		},
		"where the rows end": {`xxo\_xo`, "x, x, x x, _, o o, o, o"},
		"but row 1":          {"xxx x_o o", "xxx_ooo #", "xxx|x_o|oo", `xxx\x_o\oo`},
		"row 1 has '":        {"xxx-x_o-ooo"},
	} {
		for _, typed := range forms {
			_, err := puzzle.Parse(typed)
			wantError(t, typed, err, want)
		}
	}
}
