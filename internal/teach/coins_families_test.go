package teach

import (
	"math/big"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

func TestTenCoinsHaveThreeFamilies(t *testing.T) {
	start, r := solve(t, "1111111111", solver.All)
	sections := Explain(words.English(), solver.All, start, r)
	if got := strings.Join(sections[0].Lines, " "); !strings.HasPrefix(got, "48 ways to win. Without mirror images that is 24. They form 3 families.") {
		t.Errorf("it opens with %q", got)
	}
	openings, wins := []string{"4-1 6-9 8-3", "4-1 7-3 5-9", "5-2 7-10 3-8"}, map[string]bool{}
	if len(sections) != 1+len(openings) {
		t.Fatalf("got %v", sections)
	}
	for i, family := range sections[1:] {
		if !strings.HasSuffix(family.Title, openings[i]) || family.Board == "" || len(family.Lines) != 8 {
			t.Errorf("got %+v, want eight wins after %s", family, openings[i])
		}
		for _, line := range family.Lines {
			mustWin(t, start, line)
			if strings.HasPrefix(line, openings[i]) {
				wins[line] = true
			}
		}
	}
	if len(wins) != 24 {
		t.Errorf("%d different wins", len(wins))
	}
}

func TestMirrorImagesAreLeftOutOnlyOfASymmetricStart(t *testing.T) {
	for position, want := range map[string]int{"11111111": 8, "111111111111": 472, "2110111111": 16, "121": 1, "1210": 2} {
		start, r := solve(t, position, solver.All)
		listed := 0
		for _, family := range Explain(words.English(), solver.All, start, r)[1:] {
			for _, line := range family.Lines {
				mustWin(t, start, line)
				listed++
			}
		}
		if listed != want {
			t.Errorf("%s lists %d wins, want %d", position, listed, want)
		}
	}
}

func TestALongRowGetsOnlyItsCount(t *testing.T) {
	start, _ := puzzle.NewCoins(20)
	want := []Section{{Lines: []string{"14,905,904 ways to win.", "Wins are listed for up to 14 coins."}}}
	if diff := cmp.Diff(want, Explain(words.English(), solver.All, start, solver.Result{Status: solver.Solved, Count: big.NewInt(14_905_904)})); diff != "" {
		t.Error(diff)
	}
}

func TestFamiliesSayHowTargetsAreDrawn(t *testing.T) {
	start, r := solve(t, "twelve-pennies", solver.All)
	if intro := Explain(words.English(), solver.All, start, r)[0].Lines; intro[len(intro)-1] != "[ ] = a stack must end here" {
		t.Errorf("it opens with %q", intro)
	}
}
