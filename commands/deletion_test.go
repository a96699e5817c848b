package commands

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"time"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/game/contest"
	"leapfrog/internal/game/score"
	"leapfrog/internal/migrate"
	"leapfrog/internal/store"
	"leapfrog/internal/store/storetest"
	"leapfrog/puzzle"
)

// A scene is a world whose requests are built, not typed, and whose outcomes
// are read from the game, so that no wording matters.
type scene struct {
	*world
	between  *fragile
	member   bool  // Discord says that the bot is in the server
	noAnswer error // or it says nothing
	where    func(*chat.Request)
}

func newScene(t *testing.T) *scene {
	s := &scene{between: &fragile{Store: storetest.Memory()}, where: func(*chat.Request) {}}
	s.world = newWorld(t, s.between.Store)
	member := func(context.Context, string) (bool, error) { return s.member, s.noAnswer }
	config := app.Config{Store: s.between, Solver: s.solver, Now: s.time, Log: slog.New(slog.NewTextHandler(&s.logged, nil)), Member: member}
	s.inside = open(config, 0, Config{})
	s.withSmallPools()
	return s
}

func (s *scene) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *scene) requestBy(user string, kind chat.Kind) chat.Request {
	req := s.session.Request(kind)
	req.User, req.Manager, req.Moderator = user, user == "boss", user == "boss"
	s.where(&req)
	return req
}

// commandBy takes its options as names and values in turn.
func (s *scene) commandBy(user, command string, options ...string) chat.Request {
	req := s.requestBy(user, chat.Slash)
	req.Command, req.Options = command, map[string]string{}
	for i := 0; i < len(options); i += 2 {
		req.Options[options[i]] = options[i+1]
	}
	return req
}

// runs has a user run a command, and returns its id.
func (s *scene) runs(user, command string, options ...string) string {
	s.skipTime(time.Millisecond)
	req := s.commandBy(user, command, options...)
	s.Handle(s.t.Context(), req)
	return req.ID
}

func (s *scene) presses(user string, c string) chat.Reply {
	s.skipTime(time.Millisecond)
	req := s.requestBy(user, chat.Press)
	req.Control, req.MessagePrivate = c, true
	return s.Handle(s.t.Context(), req)
}

func (s *scene) callerFor(user string) game.Caller {
	return s.newRequest(s.requestBy(user, chat.Slash)).who.Caller
}

func (s *scene) boardOf(user string) game.Board {
	s.t.Helper()
	b, err := s.game.Look(s.t.Context(), s.callerFor(user), game.Target{})
	s.must(err)
	return b
}

func (s *scene) winningMove(user string) chat.Request {
	s.t.Helper()
	return s.commandBy(user, "move", "moves", puzzle.FormatLine(s.best(s.boardOf(user).Position)))
}

func (s *scene) wins(user string) {
	s.t.Helper()
	s.skipTime(time.Millisecond)
	s.Handle(s.t.Context(), s.winningMove(user))
}

func (s *scene) winsDaily(user string) {
	s.t.Helper()
	s.runs(user, "daily")
	s.wins(user)
}

// startsRace returns the id of a race of one minute, which has just opened.
func (s *scene) startsRace(starter string, others ...string) string {
	id := s.runs(starter, "race", "puzzle", "coins", "minutes", "1")
	for _, user := range others {
		s.presses(user, control.ID("play", id))
	}
	s.wait(game.Countdown)
	return id
}

func (s *scene) strikeOf(user, round string, on bool) string {
	return control.ID("strike", user, s.callerFor(user).Ref(round).Table, round, on)
}

func (s *scene) statsOf(user string) score.Member {
	s.t.Helper()
	m, err := s.scores.Stats(s.t.Context(), s.callerFor(user), user)
	s.must(err)
	return m
}

func (s *scene) wantPoints(user string, period score.Period, want int) {
	s.t.Helper()
	l, err := s.scores.Leaderboard(s.t.Context(), s.callerFor(user), period, 0)
	s.must(err)
	got := 0
	for _, row := range l.Rows {
		if row.Player == user {
			got += row.Points
		}
	}
	if got != want {
		s.t.Errorf("the leaderboard %q gives %s %d points, want %d", period, user, got, want)
	}
}

func (s *scene) wantLogged(text, server string) {
	s.t.Helper()
	for line := range strings.Lines(s.logged.String()) {
		if strings.Contains(line, text) && strings.Contains(line, "server="+server) {
			return
		}
	}
	s.t.Errorf("want %q, with the server, in the log:\n%s", text, s.logged.String())
}

func (s *scene) wantNoTraceOf(user string) {
	s.t.Helper()
	for line := range strings.Lines(s.records()) {
		if strings.Contains(line, user) {
			s.t.Errorf("still stored: %s", line)
		}
	}
}

// backUp returns a function that does "import --replace".
func (s *scene) backUp() (restore func()) {
	var file bytes.Buffer
	_, err := store.Export(s.t.Context(), s.store, &file)
	s.must(err)
	return func() {
		_, err := storetest.Import(s.t.Context(), s.store, bytes.NewReader(file.Bytes()), true)
		s.must(errors.Join(err, migrate.Run(s.t.Context(), s.store, s.app.Log, s.time())))
	}
}

func TestAServerWithCommandsOnlyIsKeptWhilePeoplePlay(t *testing.T) {
	s := newScene(t)
	s.where = func(req *chat.Request) { req.Guest = true }
	s.winsDaily("ann")
	s.wantLogged("its data will be deleted", "local")
	s.must(s.app.Left(t.Context(), "local")) // READY never lists it
	s.wait(20 * simDay)
	s.winsDaily("ann")
	s.wait(11 * simDay)
	s.wait(18 * simDay)
	s.wantPoints("ann", score.AllTime, 20)
	s.wantLogged("put off deleting", "local")

	s.wait(2 * simDay)
	s.wantNoTraceOf("local")
	s.wantLogged("deleted a server's data", "local")
}

func TestASecondTokenDeletesNothing(t *testing.T) {
	s := newScene(t)
	s.member = true
	s.winsDaily("ann")
	s.must(s.app.Left(t.Context(), "local")) // the other bot is in no server
	s.wantLogged("its data will be deleted", "local")
	s.wait(31 * simDay)
	s.wantPoints("ann", score.AllTime, 10)
	s.wantLogged("its data will not be deleted", "local")
}

func TestAnOverduePurgeInABackupDeletesNothing(t *testing.T) {
	s := newScene(t)
	s.winsDaily("ann")
	s.must(s.app.Left(t.Context(), "local"))
	restore := s.backUp()
	s.member = true
	s.must(s.app.Joined(t.Context(), "local"))
	s.wait(32 * simDay)

	restore()
	s.noAnswer = errors.New("not connected yet")
	s.wait(0)
	s.wantPoints("ann", score.AllTime, 10)
	s.noAnswer = nil
	s.wait(time.Minute)
	s.wantPoints("ann", score.AllTime, 10)
	s.wantLogged("its data will not be deleted", "local")
}

func TestAnOldCopyOfTheStoreKeepsAServerWithCommandsOnly(t *testing.T) {
	s := newScene(t)
	s.where = func(req *chat.Request) { req.Guest = true }
	s.winsDaily("ann")
	restore := s.backUp()
	for range 4 {
		s.wait(10 * simDay)
		s.winsDaily("ann")
	}
	restore()
	s.wait(0)
	s.wait(29 * simDay)
	s.wantPoints("ann", score.AllTime, 10)
	s.wait(2 * simDay)
	s.wantNoTraceOf("local")
}

func TestErasureDropsAnOpenInvitation(t *testing.T) {
	s := newScene(t)
	s.do("/as ann-marie", "/duel bob")
	if !strings.Contains(s.records(), "card/v") {
		t.Fatal("the invitation's place was not stored")
	}
	s.presses("ann-marie", control.ID("erase-yes"))
	s.wait(time.Second)
	s.wantNoTraceOf("card/v")
}

func TestErasureAfterARestoreReachesNewerServers(t *testing.T) {
	s := newScene(t)
	s.winsDaily("ann-marie")
	restore := s.backUp()
	s.where = func(req *chat.Request) { req.Server = "newer" }
	s.winsDaily("ann-marie")
	restore()
	s.presses("ann-marie", control.ID("erase-yes"))
	s.wantNoTraceOf("ann-marie")
}

func inSharedDM(req *chat.Request) { req.Server, req.Channel, req.SharedDM = "", "ours", true }

func TestErasureInASharedDMLeavesTheOtherPerson(t *testing.T) {
	s := newScene(t)
	s.where = inSharedDM
	s.winsDaily("ann-marie")
	s.winsDaily("bob")
	s.presses("ann-marie", control.ID("erase-yes"))
	s.wantNoTraceOf("ann-marie")
	s.wantPoints("bob", score.AllTime, 10)

	s.presses("bob", control.ID("erase-yes"))
	for line := range strings.Lines(s.records()) {
		if !strings.HasPrefix(line, "bot erased/") {
			t.Errorf("the last to leave left behind: %s", line)
		}
	}
}

// atEachCall plays a scene once for each store call that act makes, with
// something else happening just before that call.
func atEachCall(t *testing.T, setUp func(*scene) (act, meanwhile, check func())) {
	for call, reached := 0, true; reached && !t.Failed(); call++ {
		s := newScene(t)
		act, meanwhile, check := setUp(s)
		reached = false
		s.between.after(call, func() {
			reached = true
			meanwhile()
		})
		act()
		s.between.revive()
		if reached {
			check()
		}
		if t.Failed() {
			t.Log("before store call", call)
		}
	}
}

func TestTwoErasuresAtOnceInASharedDMLeaveTheOtherPerson(t *testing.T) {
	atEachCall(t, func(s *scene) (act, meanwhile, check func()) {
		s.where = inSharedDM
		s.winsDaily("ann")
		s.winsDaily("bob")
		erase := func() { s.presses("ann", control.ID("erase-yes")) }
		return erase, erase, func() { s.wantPoints("bob", score.AllTime, 10) }
	})
}

// erasesAndReturns checks that no id is kept in between.
func (s *scene) erasesAndReturns(user, round string) game.Seat {
	s.t.Helper()
	s.presses(user, control.ID("erase-yes"))
	s.wantNoTraceOf(user)
	s.presses(user, control.ID("play", round))
	s.wins(user)
	return s.boardOf(user).Seat
}

func TestAStrikeOutlastsErasureUntilTheRoundEnds(t *testing.T) {
	s := newScene(t)
	s.winsDaily("cheat")
	round := s.boardOf("cheat").Round.ID
	s.presses("boss", s.strikeOf("cheat", round, true))
	s.erasesAndReturns("cheat", round)
	s.wantPoints("cheat", score.AllTime, 0)

	s.wait(simDay)
	s.wantNoTraceOf("mark/")
}

func TestABarOutlastsErasureUntilItIsLifted(t *testing.T) {
	s := newScene(t)
	s.winsDaily("cheat")
	s.presses("boss", control.ID("bar", "cheat", true))
	s.wait(simDay)
	s.runs("bob", "daily")
	s.erasesAndReturns("cheat", s.boardOf("bob").Round.ID)
	s.wantPoints("cheat", score.AllTime, 0)

	s.presses("boss", control.ID("bar", "cheat", false))
	s.wantPoints("cheat", score.AllTime, 10)
	s.wantNoTraceOf("bar/")
}

// startsEvent has a match of one puzzle begin, and last an hour.
func (s *scene) startsEvent(role string) (e contest.Event, leg string) {
	c := s.callerFor("boss")
	e, err := s.contests.CreateEvent(s.t.Context(), c, contest.Event{Kind: "coins", Level: "easy", Legs: 1, Starts: c.Time, Lasts: time.Hour, Role: role})
	s.must(err)
	s.wait(time.Second)
	return e, e.Lead(c.Space).ID
}

func TestErasureForfeitsTheLiveRounds(t *testing.T) {
	s := newScene(t)
	_, leg := s.startsEvent("")
	s.runs("cheat", "daily")
	daily := s.boardOf("cheat").Round.ID
	s.presses("cheat", control.ID("play", leg))
	for _, round := range []string{daily, leg} {
		if seat := s.erasesAndReturns("cheat", round); seat.Best.Help != game.Unranked || seat.Points > 0 {
			t.Errorf("coming back to %s gave %+v", round, seat.Standing)
		}
	}
	s.wait(simDay)
	s.wantNoTraceOf("mark/")
	s.winsDaily("cheat")
	s.wantPoints("cheat", score.AllTime, 10)
}

func TestAWinnerWhoErasesAsAnEventEndsLeavesNoTrace(t *testing.T) {
	atEachCall(t, func(s *scene) (act, meanwhile, check func()) {
		e, leg := s.startsEvent("champion")
		s.presses("ann-marie", control.ID("play", leg))
		s.wins("ann-marie")
		s.skipTime(2 * time.Hour)
		end := func() { s.must(s.contests.RunEvent(t.Context(), s.callerFor("boss").Space, e.ID, s.time(), nil)) }
		return end, func() { s.presses("ann-marie", control.ID("erase-yes")) }, func() { s.wantNoTraceOf("ann-marie") }
	})
}
