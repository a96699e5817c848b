package puzzle_test

import (
	"strings"
	"testing"

	"leapfrog/internal/testkit"
	"leapfrog/puzzle"
)

// People keep and share codes, so these must never change.
func TestCodesStayTheSame(t *testing.T) {
	for position, code := range map[string]string{
		small:                    "LF1-0CC0G3RNMC",
		"grid:classic:" + medium: "LF1-4MM1G00FZZEX2",
		"grid:free:" + small:     "LF1-8CC0G3TDKR",
		"fore-and-aft":           "LF1-4MM1J0M0M1D5D5ADBW",
		"2110111111":             "LF1-G02MMAN8B1CG",
		"twelve-pennies":         "LF1-W032NANAZR040D8",
	} {
		p := testkit.Position(t, position)
		if got := puzzle.Code(p); got != code {
			t.Errorf("%s has the code %s, want %s", position, got, code)
		}
		lookalikes := code[:4] + strings.NewReplacer("0", "O", "1", "l").Replace(code[4:])
		for _, typed := range []string{code, strings.ToLower(code), "`" + code + "`", strings.Replace(code, "-", "—", 1), code[:8] + " " + code[8:], lookalikes} {
			if got, err := puzzle.Parse(typed); err != nil || got != p {
				t.Errorf("%q reads as %v, %v; want %v", typed, got, err, p)
			}
		}
	}
}

func TestEverySlipInACodeIsNoticed(t *testing.T) {
	for _, position := range []string{medium, "fore-and-aft", "twelve-pennies"} {
		code := puzzle.Code(testkit.Position(t, position))
		for i := len("LF1-"); i < len(code); i++ {
			slips := []string{code[:i], code[:i] + code[i+1:], code[:i+1] + code[i:]}
			for _, c := range "0123456789ABCDEFGHJKMNPQRSTUVWXYZ" {
				if c != rune(code[i]) {
					slips = append(slips, code[:i]+string(c)+code[i+1:])
				}
			}
			for _, slip := range slips {
				_, err := puzzle.Parse(slip)
				wantError(t, slip, err, "mistyped")
			}
		}
	}
}

func TestANewerCodeSaysSo(t *testing.T) {
	_, err := puzzle.Parse("LF2-0123456789")
	wantError(t, "LF2", err, "newer version")
}

func TestTheLargestPuzzlesHaveCodes(t *testing.T) {
	grid, _ := puzzle.NewGrid(25, 25, puzzle.Classic)
	coins, _ := puzzle.NewCoins(10_000)
	for _, p := range []puzzle.Position{grid, coins} {
		if testkit.Position(t, puzzle.Code(p)) != p {
			t.Errorf("%.40v does not survive its code", p)
		}
	}
}
