package commands

import (
	"testing"
	"time"

	"leapfrog/internal/game/score"
)

func TestOnlyThreeRacesADayCount(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		for range score.RacesPerDay {
			w.do("/race coins", "Start now", "/move 6-9", "/undo")
			w.expect("/move 6-9 8-3 2-5 7-10", "Solved in 5 moves", "1 over par", "9 points")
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

func TestABetterLineEarnsOnlyTheDifference(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		w.do("/daily")
		w.expect("/move b3 b2 a2 a1 a3 a2 c2 c1 c3 c2 b2", "1 over par", "9 points")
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

func TestStrikingMovesTheOthersUp(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		w.do("/grid start 3", "/as ann", longWin, "/as you", "/stop", "/grid start 3", "/as ann", parWin, "/as you", "/stop")
		w.do("/race coins", "Start now", "/as ann")
		w.win()
		w.do("/as you")
		w.win()
		w.do("~ wait 11m", "/settings strike:ann", "Strike A", "~ again", "/settings strike:ann", "Strike B")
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
