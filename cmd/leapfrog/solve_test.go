package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"image/gif"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"golang.org/x/text/encoding/unicode"

	"leapfrog/internal/teach"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

// A shellRun is what one command line did.
type shellRun struct {
	out, errOut string
	status      int
}

// typeCommand runs a command line that needs no quoting.
func typeCommand(t *testing.T, line, stdin string, more ...string) shellRun {
	t.Helper()
	var out, errOut strings.Builder
	status := run(t.Context(), append(strings.Fields(line), more...), strings.NewReader(stdin), &out, &errOut)
	return shellRun{out.String(), errOut.String(), status}
}

func (r shellRun) answers(t *testing.T) []answerJSON {
	t.Helper()
	var answers []answerJSON
	for line := range strings.Lines(r.out) {
		var a answerJSON
		if err := json.Unmarshal([]byte(line), &a); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		answers = append(answers, a)
	}
	return answers
}

func TestSolvePrintsALineThatCheckAccepts(t *testing.T) {
	for _, tc := range []struct{ puzzle, flags, heading string }{
		{"grid 3", "", "3×3 grid: 11 moves, proven shortest."},
		{"--rules Classic GRID 3", "", "3×3 grid (classic rules): 12 moves, proven shortest."},
		{"grid 3 --rules free", "", "3×3 grid (free rules): 11 moves, proven shortest."},
		{"grid 5", "--no-book --timeout 5m", "5×5 grid: 45 moves, proven shortest."},
		{"grid 5 --rules classic", "", "5×5 grid (classic rules): 47 moves, proven shortest."},
		{"grid 7", "", "7×7 grid: 115 moves, proven shortest."},
		{"grid 9", "", "9×9 grid: 231 moves, proven shortest."},
		{"grid 11 --rules classic", "", "11×11 grid (classic rules): 410 moves, proven shortest."},
		{"grid 13", "", "652 moves, best known but not proven shortest; the fewest is between 651 and 652."},
		{"grid 13", "--no-book --timeout 1ms", "652 moves, not proven shortest; the fewest is between 645 and 652. The search ran out of time; a larger --timeout may narrow that."},
		{"grid 25", "--timeout 1s", "4291 moves, not proven shortest; the fewest is between 4278 and 4291. The search ran out of memory; a larger --memory may narrow that."},
		{"grid 3x7", "", "3×7 grid: 32 moves, proven shortest."},
		{"grid 5", "--method direct", "5×5 grid: 48 moves by the direct method."},
		{"grid 25", "--method DIRECT", "25×25 grid: 4368 moves by the direct method."},
		{"coins 10", "", "10 coins: 5 moves, as every win takes."},
		{"coins １０", "", "10 coins: 5 moves, as every win takes."},
		{"grid 3х7", "", "3×7 grid: 32 moves, proven shortest."},
		{"coins 1000", "", "1000 coins: 500 moves, as every win takes."},
		{"frogs", "", "15 moves, proven shortest."},
		{"3x5", "", "20 moves, proven shortest."},
		{"5x3", "", "26 moves, proven shortest."},
		{"fore-and-aft", "", "46 moves, proven shortest."},
		{"twelve-pennies", "", "12 coins in a ring: 6 moves, as every win takes."},
		{"LF1-0CC0G3RNMC", "", "3×3 grid: 11 moves, proven shortest."},
		{"--from OOO/OX./XXX", "", "3×3 grid: 1 move, proven shortest."},
		{"grid --from xxx/x_o/ooo --rules classic", "", "12 moves, proven shortest."},
		{"coins --from 2110111111", "", "10 coins: 4 moves, as every win takes."},
	} {
		got := typeCommand(t, "solve "+tc.flags+" "+tc.puzzle, "")
		heading, line, _ := strings.Cut(got.out, "\n")
		if got.status != 0 || !strings.HasSuffix(heading, tc.heading) {
			t.Errorf("solve %s %s: exit %d, %q %s; want %q", tc.puzzle, tc.flags, got.status, heading, got.errOut, tc.heading)
		} else if checked := typeCommand(t, "check "+tc.puzzle, "", line); checked.status != 0 {
			t.Errorf("check %s: %+v", tc.puzzle, checked)
		}
	}
}

func TestSolveExplains(t *testing.T) {
	for line, wants := range map[string][]string{
		"coins 7":                           {"7 coins: impossible; ", "odd"},
		"coins 6":                           {"6 coins: impossible; ", "8"},
		"--from xxx/o_x/ooo":                {"3×3 grid: impossible; "},
		"--from ooo/o_x/xxx":                {"3×3 grid: already solved.\n"},
		"grid 5 --method rotation":          {"73 moves", "needs free rules", "\nStage 4", "|H|x| |o|D|"},
		"coins 10 --method all":             {"48 ways", "that is 24", "\nFamily 3, after 5-2 7-10 3-8\n"},
		"coins 16 --method all":             {"91,376 ways"},
		"--from ox_ --boards":               {"\nStart\n", "1 |o|x| |", "\n1. b1\n", "1 |o| |x|"},
		"grid 5 --boards --method rotation": {"\n73. c3\n"},
	} {
		got := typeCommand(t, "solve "+line, "")
		for _, want := range wants {
			if got.status != 0 || !strings.Contains(got.out, want) {
				t.Errorf("solve %s lacks %q: %+v", line, want, got)
			}
		}
	}
}

func TestSolveJSON(t *testing.T) {
	varying := regexp.MustCompile(`("ms"):[0-9.]+|("reason"|"explanation"):"[^"]+"`)
	for line, want := range map[string]string{
		"--from ox_":              `{"status":"solved","moves":["b1"],"optimal":true,"ms"}`,
		"--from o_x":              `{"status":"solved","moves":[],"optimal":true,"ms"}`,
		"coins 9":                 `{"status":"impossible","moves":[],"optimal":false,"ms","reason","explanation"}`,
		"--from 121 --method all": `{"status":"solved","count":2,"solutions":[["1-3"],["3-1"]],"optimal":true,"ms"}`,
		"--from 22 --method all":  `{"status":"solved","count":1,"solutions":[[]],"optimal":true,"ms"}`,
		"coins 4 --method all":    `{"status":"impossible","count":0,"solutions":[],"optimal":false,"ms","reason","explanation"}`,
		"coins 20 --method all":   `{"status":"solved","count":14905904,"optimal":true,"ms"}`,
	} {
		got := typeCommand(t, "solve --json "+line, "")
		if got.status != 0 || varying.ReplaceAllString(got.out, "$1$2") != want+"\n" {
			t.Errorf("solve %s: %+v, want %s", line, got, want)
		}
	}
	if a := typeCommand(t, "solve coins 14 --method all --json", "").answers(t)[0]; a.Count.Int64() != 4464 || len(a.Solutions) != 4464 {
		t.Errorf("14 coins: a count of %v, and %d solutions", a.Count, len(a.Solutions))
	}
	if a := typeCommand(t, "solve grid 5 --method rotation --json", "").answers(t)[0]; len(a.Moves) != 73 || a.Optimal || !strings.Contains(a.Note, "free rules") {
		t.Errorf("rotation: %+v", a)
	}
}

func TestSolveJSONBoundsAnUnprovenWin(t *testing.T) {
	for line, want := range map[string]answerJSON{
		"grid 11":                         {Optimal: true},
		"grid 11 --rules classic":         {Optimal: true},
		"grid 13 --no-book --timeout 1ms": {LowerBound: 645, RanOut: solver.Time},
		"grid 13 --no-book --memory 8":    {LowerBound: 645, RanOut: solver.Memory},
		"grid 13 --method direct":         {},
	} {
		a := typeCommand(t, "solve --json "+line, "").answers(t)[0]
		if a.Status != solver.Solved || a.Optimal != want.Optimal || a.LowerBound != want.LowerBound || a.RanOut != want.RanOut || a.Reason != "" {
			t.Errorf("solve %s: %s, optimal %v, at least %d, out of %q, %q", line, a.Status, a.Optimal, a.LowerBound, a.RanOut, a.Reason)
		}
	}
}

func TestSolvePointsAtWhatIsStuck(t *testing.T) {
	const lost = "xx_xx/xxxxx/xxxoo/ooooo/ooooo"
	p, _ := puzzle.Parse(lost)
	why := teach.Why(t.Context(), p)
	want := words.English().Phrase(why.Phrase)
	if got := typeCommand(t, "solve --from "+lost, ""); why.IsZero() || !strings.HasSuffix(got.out, "before the end.\n"+want+"\n") {
		t.Errorf("got %+v, want %q on its second line", got, want)
	}
	if a := typeCommand(t, "solve --json --from "+lost, "").answers(t)[0]; a.Explanation != want || a.Reason != "every order of moves gets stuck before the end" {
		t.Errorf("got %+v", a)
	}
}

func TestSolveClaimsNoProofWhenTimeRunsOut(t *testing.T) {
	got := typeCommand(t, "solve grid 11 --no-book --timeout 1ms --json", "")
	if a := got.answers(t); got.status != 0 || len(a) != 1 || a[0].Optimal || a[0].Status == solver.Impossible {
		t.Errorf("got %+v", got)
	}
}

func TestSolveReadsAPositionALine(t *testing.T) {
	const clean = "xxx/x_o/ooo\nxxx/o_x/ooo\nox_\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for _, input := range []string{
		clean, "\ufeff\r\nXXX/X.O/OOO \r\n\r\nxxx/o_x/ooo\r\nox_", utf16,
		strings.ReplaceAll(clean, "\n", "\r"), strings.ReplaceAll(clean, "\n", ",\r\n,\n"), "```text\n" + clean + "```\n",
	} {
		got := typeCommand(t, "solve grid --rules classic --from - --json", input)
		if a := got.answers(t); got.status != 0 || len(a) != 3 || len(a[0].Moves) != 12 || a[1].Status != solver.Impossible || len(a[2].Moves) != 1 {
			t.Errorf("%q: %+v", input, got)
		}
	}
	if got := typeCommand(t, "solve --from -", "ox_\n121\n"); !strings.HasPrefix(got.out, "grid:standard:ox_\n1×3 grid: 1 move, proven shortest.\nb1\n\ncoins:row:121\n") {
		t.Errorf("as text: %+v", got)
	}
}

func TestABadPositionStopsNoOtherLine(t *testing.T) {
	got := typeCommand(t, "solve --from - --json", "ox_\n\nxxo\n121\n")
	a := got.answers(t)
	if got.status != exitUsage || len(a) != 3 || a[1].Status != solver.Unknown || !strings.Contains(a[1].Error, "one gap") ||
		a[2].Status != solver.Solved || !strings.Contains(got.errOut, "line 3: ") {
		t.Errorf("got %+v", got)
	}
	if got := typeCommand(t, "solve --from -", strings.Repeat("x", 2*maxTypedInput)); got.status != exitUsage || !strings.Contains(got.errOut, "line 1 is over 1 MB") {
		t.Errorf("an endless line: %+v", got)
	}
}

func TestAListIsNeverMisread(t *testing.T) {
	if a := typeCommand(t, "solve --from - --json", "11111111\r1111111111\r").answers(t); len(a) != 2 || len(a[0].Moves) != 4 || len(a[1].Moves) != 5 {
		t.Errorf("lines that end in CR: %+v", a)
	}
	for _, row := range []string{"2110111111\t2", "2110111111,2", "121;1", "xxx/x_o/ooo\t11", "frogs,15", "| 2110111111 | 2 |"} {
		got := typeCommand(t, "solve --from - --json", "121\r\n\r"+row+"\r\n")
		a := got.answers(t)
		if got.status != exitUsage || len(a) != 2 || !strings.Contains(a[1].Error, "second column") || !strings.Contains(got.errOut, "line 3: ") {
			t.Errorf("%q: %+v", row, got)
		}
	}
}

func TestALineEndsHoweverItArrives(t *testing.T) {
	lines := bufio.NewScanner(iotest.OneByteReader(strings.NewReader("a\r\nb\r\rc\n\nd\r\n")))
	lines.Split(anyLineEnd())
	var got []string
	for lines.Scan() {
		got = append(got, lines.Text())
	}
	if strings.Join(got, ",") != "a,b,,c,,d" {
		t.Errorf("got %q", got)
	}
}

func TestAnInterruptEndsSolve(t *testing.T) {
	keyboard, typist := io.Pipe()
	defer typist.Close()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, line := range []string{"solve --from -", "solve grid 7 --no-book --timeout 1h"} {
		var out, errOut strings.Builder
		if status := run(ctx, strings.Fields(line), keyboard, &out, &errOut); status != exitFailure || !strings.HasSuffix(errOut.String(), "interrupted\n") {
			t.Errorf("%s: exit %d, %q", line, status, errOut.String())
		}
	}
}

func TestSolveWritesAGIF(t *testing.T) {
	for _, line := range []string{"coins 8", "grid 5 --method rotation --json"} {
		path := filepath.Join(t.TempDir(), "my answer.gif")
		got := typeCommand(t, "solve "+line, "", "--gif", path)
		file, _ := os.ReadFile(path)
		if _, err := gif.Decode(bytes.NewReader(file)); got.status != 0 || got.out == "" || err != nil {
			t.Errorf("solve %s: %+v, %v", line, got, err)
		}
	}
}

func TestTheAnswerArrivesEvenIfTheGIFCannot(t *testing.T) {
	kept := filepath.Join(t.TempDir(), "kept.gif")
	if err := os.WriteFile(kept, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, tc := range []struct{ line, path, want string }{
		{"coins 7", kept, "no win to show"},
		{"coins 100", kept, "at most 40 places"},
		{"coins 8", filepath.Join(t.TempDir(), "missing", "a.gif"), "missing"},
	} {
		if got := typeCommand(t, "solve "+tc.line, "", "--gif", tc.path); got.status != exitFailure || got.out == "" || !strings.Contains(got.errOut, tc.want) {
			t.Errorf("solve %s: %+v", tc.line, got)
		}
	}
	if file, _ := os.ReadFile(kept); string(file) != "old" {
		t.Errorf("the old file now holds %q", file)
	}
}

func TestSolveAndCheckRefuseBadUsage(t *testing.T) {
	for line, want := range map[string]string{
		"solve":                              "name a puzzle",
		"solve grid":                         "name a puzzle",
		"solve 10":                           `"grid 10" or "coins 10"`,
		"solve chess":                        "frogs, 3x5",
		"solve grid 4":                       "must be odd",
		"solve grid 27":                      "at most 25",
		"solve grid 99999999999999999999":    "at most 25",
		"solve grid five":                    `not "five"`,
		"solve grid xxx/x_o/ooo":             "after --from",
		"solve coins ten":                    `not "ten"`,
		"solve coins 0":                      "1 to 10000",
		"solve grid 3 5":                     `unexpected "5"`,
		"solve grid 3 --from ox_":            `leave out "3"`,
		"solve --from=":                      "needs a position",
		"solve coins --from ox_":             `not for "coins"`,
		"solve --from xxx/x_/ooo":            "row 2",
		"solve grid 7 --rules free":          "up to 5×5",
		"solve --from - --rules modern":      "standard, classic or free",
		"solve coins 8 --rules classic":      "is for grids",
		"solve grid 3 --method fast":         "best, direct, rotation or all",
		"solve grid 3 --method all":          "coin",
		"solve grid 3 --method rotation":     "5×5",
		"solve grid 3 --timeout 0":           "more than 0",
		"solve grid 3 --timeout soon":        "--timeout",
		"solve grid 3 --memory 0":            "more than 0",
		"solve grid 3 --json --boards":       "choose one",
		"solve coins 8 --method all --gif a": "one line",
		"solve --from - --gif a":             "one position",
		"check":                              "name a puzzle",
		"check grid 3":                       "give the moves",
		"check grid 4 a1":                    "must be odd",
		"check grid b1 b3":                   `not "b1"`,
		"check grid 3 -":                     "input is empty",
		"check --from 2110111111,2 5-2":      "more than one number",
		"check --from - -":                   "not both",
	} {
		if got := typeCommand(t, line, ""); got.status != exitUsage || got.out != "" || !strings.Contains(got.errOut, want) {
			t.Errorf("%s: %+v, want %q", line, got, want)
		}
	}
}

func TestProgressIsPrintedOnceASecond(t *testing.T) {
	var out strings.Builder
	progress := searchProgress{out: &out, began: time.Now()}
	for i := range 6 {
		progress.report(solver.Progress{Stage: "searching", Nodes: int64(i), Best: i / 4 * 115}, progress.began.Add(time.Duration(i)*600*time.Millisecond))
	}
	if want := "1s: searching, 2 nodes\n2s: searching, 4 nodes, best so far 115 moves\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}
