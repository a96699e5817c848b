package reason

import (
	"context"
	"slices"
	"strings"
	"testing"

	"leapfrog/puzzle"
)

// jamAfter plays the best try, and fails unless it ends with no move left.
func jamAfter(ctx context.Context, t *testing.T, p puzzle.Position) puzzle.Position {
	t.Helper()
	line := BestTry(ctx, p)
	end, err := puzzle.Replay(p, line)
	if err != nil || len(end.Moves()) > 0 {
		t.Fatalf("from %v, %v ends at %v, %v", p, line, end, err)
	}
	return end
}

func TestBestTryGetsAsFarAsExhaustiveSearch(t *testing.T) {
	for _, p := range smallPositions(300) {
		all := future(p, anything)
		if len(all) > tryWidth {
			jamAfter(t.Context(), t, p)
			continue
		}
		jams := slices.DeleteFunc(all, func(p puzzle.Position) bool { return len(p.Moves()) > 0 })
		best := slices.MinFunc(jams, func(a, b puzzle.Position) int { return a.Remaining() - b.Remaining() })
		if end := jamAfter(t.Context(), t, p); end.Remaining() != best.Remaining() {
			t.Errorf("from %v it gets to %v, but %v is better", p, end, best)
		}
	}
}

func TestBestTryEndsOnAnyBoardEvenWithNoTime(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, p := range []puzzle.Position{lostEarly(t, 11), parse(t, strings.Repeat("1", 19)), parse(t, strings.Repeat("1", 101))} {
		if hurried := jamAfter(ended, t, p); hurried == p {
			t.Errorf("no try from %v", p)
		}
	}
	jamAfter(t.Context(), t, lostEarly(t, 11))
}

func TestBestTryUnderFreeRulesStopsWhereItComesClosest(t *testing.T) {
	p := parse(t, "grid:free:xx_oo#o")
	end, err := puzzle.Replay(p, BestTry(t.Context(), p))
	if err != nil || end.Remaining() != 2 {
		t.Errorf("got to %v, %v", end, err)
	}
}
