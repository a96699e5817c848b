package commands

import (
	"testing"
	"time"

	"leapfrog/internal/control"
	"leapfrog/internal/game/score"
)

// A scene begins at noon UTC on a Monday.

func TestAStreakSurvivesAZoneChangeBeforeTodaysDailyIsOpened(t *testing.T) {
	s := newScene(t)
	for range 5 {
		s.winsDaily("ann")
		s.wait(simDay)
	}
	s.wait(11*time.Hour + 10*time.Minute) // 23:10, which is tomorrow in Berlin
	s.runs("boss", "settings", "timezone", "Berlin")
	s.winsDaily("ann")
	if got := s.statsOf("ann").Streak.Days; got != 6 {
		t.Errorf("the streak is %d, want 6", got)
	}
	s.wait(simDay)
	s.winsDaily("ann")
	if got := s.statsOf("ann").Streak.Days; got != 7 {
		t.Errorf("a day later the streak is %d, want 7", got)
	}
}

const untilEarlyNextMonday = 6*simDay + 13*time.Hour

func TestAMoveWestEarlyOnMondayKeepsTheWeeksWinner(t *testing.T) {
	s := newScene(t)
	s.wait(untilEarlyNextMonday)
	s.winsDaily("ann")
	s.runs("boss", "settings", "timezone", "America/New_York")
	s.wantPoints("ann", score.Week, 10)
}

func TestAMoveWestEarlyOnMondayKeepsAPostedDailyInTheWeek(t *testing.T) {
	s := newScene(t)
	s.runs("boss", "settings", "post", "true")
	s.wait(untilEarlyNextMonday)
	s.runs("boss", "settings", "timezone", "America/New_York")
	s.winsDaily("ann")
	s.wantPoints("ann", score.Week, 10)
}

func TestARaceReplacedInItsCountdownGivesItsPlaceToTheNext(t *testing.T) {
	s := newScene(t)
	for range score.RacesPerDay - 1 {
		s.startsRace("ann")
		s.wait(2 * time.Minute)
	}
	s.runs("ann", "race", "puzzle", "grid")
	s.startsRace("ann")
	s.wins("ann")
	s.wantPoints("ann", score.AllTime, 10)

	s.wait(2 * time.Minute)
	s.startsRace("ann")
	s.wins("ann")
	s.wantPoints("ann", score.AllTime, 10)
}

func TestACancelledMatchStaysCancelled(t *testing.T) {
	s := newScene(t)
	e, leg := s.startsEvent("champion")
	s.presses("ann", control.ID("play", leg))
	s.wins("ann")
	for range 2 { // before the deadline and after it, with no job run in between
		_, err := s.contests.CancelEvent(t.Context(), s.callerFor("boss"), e.ID)
		s.must(err)
		s.skipTime(time.Hour)
	}
	s.wait(0)
	s.wantNoTraceOf("trophy/")
}
