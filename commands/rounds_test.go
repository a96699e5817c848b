package commands

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"leapfrog/internal/chat"
	"leapfrog/internal/store/storetest"
	"leapfrog/internal/supply"
	"leapfrog/internal/testkit"
)

func TestAMoveMadeInTimeMayArriveLate(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		w.do("/race coins minutes:1", "Start now", "~ wait 56s", "/board", "~ skip 2.8s")
		move := w.session.Request(chat.Slash)
		move.Command, move.Options = "move", map[string]string{"moves": "6-9 8-3 2-5 7-10"}
		w.wait(time.Second) // the card is refreshed after the deadline
		w.last = move
		w.do("~ again")
		w.expect("~ wait 2s", "time is up", "10 points")
	})
}

func TestARaceEndedEarlyShowsItsWinner(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		w.do("/race coins", "Start now", "/move 6-9 8-3 2-5 7-10")
		w.expect("/stop", "The winning line", "line.gif")
		w.do("/race coins", "Start now", "/move 6-9 8-3 2-5 7-10", "/grid start 3")
		w.expect("~ wait 1s", "The winning line", "line.gif")
	})
}

func TestWhoMayEndATimedRound(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		w.do("/as ann", "/grid start 3 minutes:60")
		w.expect("/stop", "stopped by @ann")
		w.do("/grid start 3 minutes:60", "/as bob", "/board", "~ wait 20m", "/as ann")
		w.expect("/stop", "only a moderator")
		w.do("/as cat mod", "/solve")
		w.expect("Reveal to all", "revealed by @cat")
	})
}

func TestAnIdleRoundStaysThirtyDays(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		w.do("/grid start 3", "~ wait 480h", "b1", "~ wait 719h")
		w.expect("/hint", "Confirm")
		w.wait(2 * time.Hour)
		w.expect("/move b3", "has ended")
	})
}

func TestTypedCommandsFollowTheLastBoard(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		w.do("/coins play", "/daily")
		w.expect("/move b3", "Daily for")
		w.do("/in other", "/grid start 5")
		w.expect("/move c2", "5×5 grid")
		w.do("/in general")
		w.expect("/undo", "Daily for")
		w.do("#2 1-4")
		w.expect("/undo", "10 coins")
		w.do("/daily")
		w.win()
		w.do("/as ann mod", "/grid start 5", "Confirm", "/as you")
		w.expect("/move c2", "5×5 grid")
	})
}

func TestRealPoolsGiveWinnableRacesAndDailies(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	w := newWorld(t, storetest.Bolt(t))
	for _, kind := range supply.Kinds() {
		for _, level := range supply.Levels() {
			w.do(fmt.Sprintf("/race %s %s", kind, level), "Start now")
			if got := w.win(); !strings.Contains(got, "That is par") {
				t.Errorf("a best line is not par:\n%s", got)
			}
			w.do("~ wait 24h", "/daily")
			w.win()
		}
	}
	w.expect("/stats", "120 in all", "streak: 6 days")
}
