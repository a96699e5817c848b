package commands

import (
	"errors"
	"strings"
	"testing"
	"time"

	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/game/score"
	"leapfrog/internal/testkit"
	"leapfrog/internal/words"
)

// What keeps a round fair while it is live, and as it ends.

// annWinsLate has ann win just before a deadline. The move arrives just after
// it, and after whatever happens meanwhile.
func (s *scene) annWinsLate(meanwhile func()) {
	s.t.Helper()
	const user = "ann"
	r, move := s.boardOf(user).Round, s.winningMove(user)
	move.Time = r.Deadline.Add(-100 * time.Millisecond)
	s.wait(r.Deadline.Add(500 * time.Millisecond).Sub(s.time()))
	meanwhile()
	s.Handle(s.t.Context(), move)
	s.wait(5 * time.Second)

	e, err := s.game.Entry(s.t.Context(), r.In(s.callerFor(user).Space), user)
	if err != nil || !e.Seat.Finished() || !e.Round.Closed() {
		s.t.Errorf("want a win in an ended round, got %+v, %v", e.Seat.Standing, err)
	}
}

func TestTheNextDailyLeavesTheGrace(t *testing.T) {
	s := newScene(t)
	s.runs("ann", "daily")
	s.annWinsLate(func() { s.runs("bob", "daily") })
	s.wantPoints("ann", score.AllTime, 10)
}

func TestADailyWhoseEndWasMovedKeepsItsGrace(t *testing.T) {
	s := newScene(t)
	s.runs("ann", "daily")
	s.runs("boss", "settings", "timezone", "America/New_York")
	s.annWinsLate(func() { s.runs("bob", "daily") })
}

func TestANewStartLeavesTheGrace(t *testing.T) {
	s := newScene(t)
	s.startsRace("ann", "bob")
	s.annWinsLate(func() { s.runs("bob", "race", "puzzle", "grid") })
	s.wantPoints("ann", score.AllTime, 10)
}

func TestAStrikeLeavesTheGrace(t *testing.T) {
	for name, start := range map[string]func(*scene) string{
		"race": func(s *scene) string { return s.startsRace("ann", "bob") },
		"event": func(s *scene) string {
			_, leg := s.startsEvent("")
			s.presses("ann", control.ID("play", leg))
			s.presses("bob", control.ID("play", leg))
			return leg
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			round := start(s)
			s.wins("bob")
			s.annWinsLate(func() { s.presses("boss", s.strikeOf("bob", round, true)) })
			s.wantStruck("bob", round)
		})
	}
}

func (s *scene) wantStruck(user, round string) {
	s.t.Helper()
	ref := s.callerFor(user).Ref(round)
	e, err := s.game.Entry(s.t.Context(), ref, user)
	s.must(err)
	standings, err := s.game.Standings(s.t.Context(), ref, s.time())
	s.must(err)
	last, medals := standings.Rows[len(standings.Rows)-1], s.statsOf(user).Medals
	if !e.Seat.Struck || last.Player != user || !last.Struck || medals != [3]int{} {
		s.t.Errorf("the strike was lost: the game is %+v, the last row %+v, the medals %v", e.Seat.Standing, last, medals)
	}
	s.wantPoints(user, score.AllTime, 0)
}

func TestAStrikeThatMeetsTheClosingIsKept(t *testing.T) {
	for _, inner := range []string{"strike", "closing"} {
		t.Run("with the "+inner+" inside", func(t *testing.T) {
			atEachCall(t, func(s *scene) (act, meanwhile, check func()) {
				round := s.startsRace("cheat", "bob")
				s.wins("cheat")
				act = func() { s.presses("boss", s.strikeOf("cheat", round, true)) }
				meanwhile = func() { s.runs("boss", "stop") }
				if inner == "strike" {
					act, meanwhile = meanwhile, act
				}
				return act, meanwhile, func() {
					s.wait(time.Minute)
					s.wantStruck("cheat", round)
				}
			})
		})
	}
}

func TestPuzzleRefusesTheDailyInDisguise(t *testing.T) {
	for daily, disguise := range map[string]string{"x_x/xxo/ooo": "x_x#/xxo#/ooo#", "2110111111": "21101111110"} {
		s := newScene(t)
		start := game.Position{Position: testkit.Position(t, daily)}
		s.supply.DailyPool = func() game.Pool {
			return game.NewPool("daily", []game.Puzzle{{Start: start, Origin: game.Daily, Level: "easy", Par: len(s.best(start.Position)), Proven: true}})
		}
		started := func() bool {
			id := s.runs("ann", "puzzle", "which", disguise, "mode", "race")
			r, err := s.game.Head(t.Context(), s.callerFor("ann").Ref(""))
			s.must(err)
			return r.ID == id
		}
		s.runs("bob", "daily")
		if started() {
			t.Errorf("%s was posed while %s is the daily", disguise, daily)
		}
		s.wait(simDay)
		if !started() {
			t.Errorf("%s was refused with no daily open", disguise)
		}
	}
}

// stored keeps the first moves of a start's best win, as a review does.
func (s *scene) stored(start string, moves int) string {
	p := testkit.Position(s.t, start)
	line := s.best(p)
	id, err := s.game.KeepAnswer(s.t.Context(), s.callerFor("ann"), game.Answer{Start: game.Position{Position: p}, Line: line[:min(moves, len(line))]})
	s.must(err)
	return id
}

func TestPractisingALiveRacesLineIsRefused(t *testing.T) {
	s := newScene(t)
	line := s.stored("2110111111", 2)
	practises := func() bool {
		s.presses("ann", control.ID("practise", line, 1))
		b, err := s.game.Look(t.Context(), s.callerFor("ann"), game.Target{})
		if _, ended := errors.AsType[*game.EndedError](err); !ended {
			s.must(err)
		}
		return b.Round.Origin == game.Practice
	}
	s.startsRace("bob", "ann")
	if practises() {
		t.Error("a practice board, with its free hints, was opened on the live race's puzzle")
	}
	s.wait(2 * time.Minute)
	if !practises() {
		t.Error("no practice board was opened after the race")
	}
}

func TestTheViewerSaysSolvedOnlyOfAWin(t *testing.T) {
	s := newScene(t)
	solved := words.English().Say("viewer.solved")
	for moves, won := range map[int]bool{3: false, 11: true} {
		text := s.presses("ann", control.ID("step", s.stored("xxx/x_o/ooo", moves), moves)).Messages[0].Text
		if strings.HasSuffix(text, " "+solved) != won {
			t.Errorf("after %d moves of 11 the viewer says:\n%s", moves, text)
		}
	}
}

func TestTypedCommandsLeaveAnEventThatWasCancelled(t *testing.T) {
	for _, newRoundFirst := range []bool{false, true} {
		s := newScene(t)
		var round string
		start := func() { round = s.runs("bob", "grid start", "size", "3", "mode", "race") }
		if newRoundFirst {
			start()
		}
		e, leg := s.startsEvent("")
		s.presses("ann", control.ID("play", leg))
		s.presses("boss", control.ID("cancel-event", e.ID))
		_, err := s.game.Look(t.Context(), s.callerFor("ann"), game.Target{})
		if _, ended := errors.AsType[*game.EndedError](err); !ended {
			t.Errorf("a move meant for the event would get %v", err)
		}
		if newRoundFirst {
			s.wait(game.Quiet)
		} else {
			start()
		}
		if got := s.boardOf("ann").Round.ID; got != round {
			t.Errorf("ann's board is in %s, want the channel's round %s", got, round)
		}
	}
}
