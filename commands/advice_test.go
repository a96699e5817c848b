package commands

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"leapfrog/internal/game"
	"leapfrog/internal/store/storetest"
	"leapfrog/internal/testkit"
	"leapfrog/puzzle"
)

func TestAReviewOfCoinsLooksAtWhatWasUndone(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		w.do("/coins play", "/move 10-7 8-6", "Undo", "Undo", "/move 4-1 6-9", "Undo", "/move 6-9 8-3 2-5 7-10")
		got := w.expect("/review", "cost you 3 moves", "Try 1, 10-7: Move 1, 10-7, lost the game. Better: 4-1.")
		if strings.Contains(got, "Try 2") {
			w.t.Errorf("a try that could have won is blamed:\n%s", got)
		}
		w.expect("Practise try 1", "Practice: 10 coins")
	})
}

func TestALiveRaceOfThePlayerIsGuardedEverywhere(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		w.do("/daily", "/in dm")
		w.expect("/puzzle "+puzzle.Code(testkit.Position(w.t, "xox/xxo/o_o")), "still being played")
		w.do("/as ann")
		w.expect("/puzzle xox/xxo/o_o", "0 moves so far")
		w.do("/as you", "~ wait 24h")
		w.expect("/puzzle xox/xxo/o_o", "0 moves so far")

		w.do("/in general", "/grid start 3", longWin, "/stop", "/review", "Practise", "/as ann", "/in general", "/grid start 3", "/as you")
		w.expect("/review", "give away")
		w.expect("Show answer", "give away")
		w.expect("Hint", "give away")
		w.do("~ wait 15m", "/in general")
		w.expect("/review", "cost 1 move")
		w.do("/in other", "/puzzle xxx/_xo/ooo")
		w.win()
		w.expect("/stats", "0 in all")
	})
}

func TestFollowingHintsWins(t *testing.T) {
	t.Parallel()
	w := newWorld(t, storetest.Bolt(t))
	promised := regexp.MustCompile(`(?s)(\d+) in all.*\nNext move: (\w+)`)
	w.do("/grid start 5", "/move c2 c4 c5 c3 c1 c2 c4 c3 b3 b2 b4", "/hint", "Confirm")
	for total := game.MaxLine; !w.board().Position.Won(); {
		hint := promised.FindStringSubmatch(w.do("Hint"))
		n, _ := strconv.Atoi(hint[1])
		if n > total {
			t.Fatalf("the promise rose from %d to %d", total, n)
		}
		total = n
		w.do(hint[2])
	}
}

func TestAPrivateAnswerStartsBeforeTheLosingMove(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		w.do("/coins play", "/as ann", "/move 4-1 5-8 2-7", "/solve", "Just me")
		w.expect("Confirm", "first /undo 2", "takes 4 moves")
		w.do("/solve all")
		w.expect("Just me", "first /undo 2", "16 ways")
	})
}
