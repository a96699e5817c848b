package commands

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/store"
	"leapfrog/internal/store/storetest"
	"leapfrog/puzzle"
)

const (
	parWin  = "/move b1 b3 c3 c1 c2 a2 a3 a1 b1 b3 b2"
	longWin = "/move b1 b3 b2 a2 a1 a3 a2 c2 c1 c3 c2 b2"
)

func eachWorld(t *testing.T, test func(*testing.T, *world)) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, s store.Store) { test(t, newWorld(t, s).withSmallPools()) })
}

func TestOnlyThreeRacesADayCount(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		for range game.RacesPerDay {
			w.do("/race coins", "Start now", "/move 6-9", "/undo")
			w.expect("/move 6-9 8-3 2-5 7-10", "5 moves played, par +1", "9 points")
		}
		w.do("/race coins", "Start now")
		w.expect("/move 6-9 8-3 2-5 7-10", "only your first 3 races")
		w.do("/daily")
		w.win()
		w.expect("/stats", "37 this week")
		w.do("~ wait 24h", "/race coins", "Start now")
		w.win()
		w.expect("/leaderboard", "47 points")
		w.wait(7 * 24 * time.Hour)
		w.expect("/stats", "0 this week, 47 this month, 47 in all", "streak: 0 days (longest 1)")
		w.expect("/leaderboard", "No points yet")
		w.expect("All time", "47 points")
	})
}

func TestACalledOffRaceIsNotOneOfTheThree(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		w.do("/race grid", "/race grid hard", "/race coins", "/stop", "/race coins", "Start now")
		w.expect("/move 6-9 8-3 2-5 7-10", "10 points")
	})
}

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

func TestSharing(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		for range 2 {
			w.do("~ wait 24h", "/daily")
			w.win()
		}
		w.expect("Share", "🔥 2 days")
		w.expect("~ again", "Daily for")
		w.expect("Share", "already")
		w.do("~ wait 240h", "/daily", "/solve", "Just me", "Confirm")
		w.win()
		if got := w.expect("Share", "unranked"); strings.Contains(got, "🔥") {
			t.Errorf("a lapsed streak was shared:\n%s", got)
		}
	})
}

func TestSettingsTryARefusedPostAgain(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		w.do("~ forbid", "/settings post:true", "~ wait 1s", "~ allow")
		w.expect("/settings post:true", "trying it again")
		w.expect("~ wait 1s", "posted in #general")
	})
}

func TestSettingsStateTheTurnThatTheDailyKeeps(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		w.do("/daily", "~ wait 14h")
		w.expect("/settings hour:9", "in 31 hours")
		w.expect("/daily", "in 31 hours")
	})
}

func TestErasureReachesYesterdaysResultsOnTodaysCard(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		w.do("/settings post:true", "~ wait 1s", "/as zoltan", "/daily")
		w.win()
		w.do("~ wait 24h", "~ wait 1m", "/profile", "Erase my data", "Confirm", "~ wait 1m")
		w.expect("#5", "Yesterday", "A former player")
	})
}

func TestABetterLineEarnsOnlyTheDifference(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		w.do("/daily")
		w.expect("/move b3 b2 a2 a1 a3 a2 c2 c1 c3 c2 b2", "par +1", "9 points")
		w.do("Restart")
		w.win()
		w.do("Restart", "Put moves back", "Undo", "b2")
		w.expect("/stats", "10 in all", "streak: 1 day")
	})
}

func TestHelpNeverTouchesAnEarnedResult(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		w.do("/grid start 3", longWin, "Restart", "Hint", "Confirm")
		w.expect(parWin, "earlier win still stands: 12 moves")
		w.do("/as ann", "/hint", "Confirm", parWin, "/as bob", "/move b1 b3", "/undo 2", longWin, "/as you")
		w.expect("/stop", "🥇 @you · 12 moves, par +1\n🥈 @bob · 12 moves, par +1 (14 played)\n🥉 @ann · 11 moves, par · assisted")
		w.expect("/stats", "3×3 grid: 12 moves")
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
		w.do("#2 4-1")
		w.expect("/undo", "10 coins")
		w.do("/daily")
		w.win()
		w.do("/as ann mod", "/grid start 5", "Confirm", "/as you")
		w.expect("/move c2", "5×5 grid")
	})
}

func TestStrikingMovesTheOthersUp(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		w.do("/grid start 3", "/as ann", longWin, "/as you", "/stop", "/grid start 3", "/as ann", parWin, "/as you", "/stop")
		w.do("/race coins", "Start now", "/as ann")
		w.win()
		w.do("/as you")
		w.win()
		w.do("~ wait 11m", "/settings strike:ann", "Strike A", "~ again", "/settings strike:ann", "Strike A")
		w.expect("/stats ann", "0 in all", "🥇 0", "3×3 grid: 12 moves")
		w.expect("/stats", "🥇 1 · 🥈 0")
		w.expect("Results", "🥇 @you", "@ann · struck")

		w.do("/as ann", "/daily")
		w.win()
		w.do("/as you", "/settings strike:ann", "Strike A", "/as ann", "Restart")
		w.win()
		w.expect("/stats", "0 in all")
	})
}

func TestALiveRaceOfThePlayerIsGuardedEverywhere(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		w.do("/daily", "/in dm")
		w.expect("/puzzle "+puzzle.Code(mustParse(w.t, "xox/xxo/o_o")), "still being played")
		w.do("/as ann")
		w.expect("/puzzle xox/xxo/o_o", "shared board")
		w.do("/as you", "~ wait 24h")
		w.expect("/puzzle xox/xxo/o_o", "shared board")

		w.do("/in general", "/grid start 3", longWin, "/stop", "/review", "Practise", "/as ann", "/in general", "/grid start 3", "/as you")
		w.expect("/review", "give away")
		w.expect("Show answer", "give away")
		w.expect("Hint", "give away")
		w.do("/in other")
		w.expect("/puzzle xxx/_xo/ooo", "still being played")
		w.do("~ wait 15m", "/in general")
		w.expect("/review", "cost 1 move")
		w.do("/in other", "/puzzle xxx/_xo/ooo")
		w.win()
		w.expect("/stats", "0 in all")
	})
}

func TestTheExportHoldsGamesButNoSecrets(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		w.do("/grid start 3", "/as ann", "/board", "/as you", longWin, "/stop", "/race grid", "/profile", "Export my data")
		data := w.reply.Messages[0].Files[0].Data
		var all game.Export
		if err := json.Unmarshal(data, &all); err != nil {
			t.Fatal(err)
		}
		if games := all.Places[0].Games; len(games) != 1 || "/move "+puzzle.FormatLine(games[0].Seat.Line) != longWin {
			t.Errorf("the export lacks the game:\n%s", data)
		}
		if text := string(data); strings.Contains(text, "ann") || strings.Contains(text, "xxx/_xo/ooo") {
			t.Errorf("the export names another player, or a race that has not begun:\n%s", data)
		}
	})
}

func TestErasureLeavesNoTrace(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		w.do("/as zoltan", "/profile", "Use words", "/race coins", "Start now")
		w.win()
		w.do("/as you")
		w.win()
		w.do("/as zoltan", "~ wait 11m", "/in b", "/coins play together", "4-1", "/stop", "/coins play together", "4-1")
		w.do("/in c", "/grid start 3", longWin, "/stop", "/review", "Practise", "/daily")
		w.win()
		w.do("/in dm", "/grid start 3", "a2", "/in d", "/coins play minutes:1", "~ skip 2m", "/profile", "Erase my data")
		w.expect("Confirm", "Erased")
		w.wait(time.Minute)
		for line := range strings.Lines(w.records()) {
			if strings.Contains(line, "zoltan") {
				t.Errorf("left behind: %s", line)
			}
		}
		w.do("/as you", "/in general")
		w.expect("#2", "🥇 A former player", "🥈 @you")
		w.do("/in b")
		w.expect("/move 6-9", "2 moves")
	})
}

func TestARemovedServersDataGoesAfterThirtyDays(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		w.do("/settings post:true", "/grid start 3", parWin, "/daily")
		must := func(err error) {
			if err != nil {
				t.Fatal(err)
			}
		}
		must(w.Left(t.Context(), "local"))
		w.wait(29 * 24 * time.Hour)
		must(w.Joined(t.Context(), "local"))
		w.expect("~ wait 48h", "Daily for")
		w.expect("/stats", "3×3 grid: 11 moves")

		must(w.Left(t.Context(), "local"))
		w.wait(29 * 24 * time.Hour)
		must(w.Left(t.Context(), "local"))
		if servers, err := w.Servers(t.Context()); err != nil || len(servers) != 1 {
			t.Errorf("after 29 days the servers are %v, %v", servers, err)
		}
		if w.wait(25 * time.Hour); w.records() != "" {
			t.Errorf("left behind:\n%s", w.records())
		}
	})
}

func TestRealPoolsGiveWinnableRacesAndDailies(t *testing.T) {
	t.Parallel()
	w := newWorld(t, storetest.Bolt(t))
	for _, kind := range kinds() {
		for _, level := range levels() {
			w.do(fmt.Sprintf("/race %s %s", kind, level), "Start now")
			if got := w.win(); !strings.Contains(got, ", par") || strings.Contains(got, ", par +") {
				t.Errorf("a best line is not par:\n%s", got)
			}
			w.do("~ wait 24h", "/daily")
			w.win()
		}
	}
	w.expect("/stats", "120 in all", "streak: 6 days")
}

func TestFollowingHintsWins(t *testing.T) {
	t.Parallel()
	w := newWorld(t, storetest.Bolt(t))
	promised := regexp.MustCompile(`(\d+) in all.*\nNext move: (\w+)`)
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
