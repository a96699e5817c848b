package commands

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"leapfrog/internal/chat"
	"leapfrog/internal/store"
	"leapfrog/internal/store/storetest"
	"leapfrog/internal/testkit"
	"leapfrog/puzzle"
)

// A watched store counts round trips, and can meddle with commits.
type watched struct {
	store.Store
	trips  atomic.Int64
	before func() error // runs ahead of each commit, and may fail it
	after  func() error // may lose the reply to a commit that happened
}

func (s *watched) Get(ctx context.Context, keys ...store.Key) ([]store.Record, error) {
	s.trips.Add(1)
	return s.Store.Get(ctx, keys...)
}

func (s *watched) List(ctx context.Context, r store.Range) ([]store.Record, error) {
	s.trips.Add(1)
	return s.Store.List(ctx, r)
}

func (s *watched) Commit(ctx context.Context, c store.Commit) (store.Version, error) {
	s.trips.Add(1)
	if s.before != nil {
		if err := s.before(); err != nil {
			return 0, err
		}
	}
	v, err := s.Store.Commit(ctx, c)
	if err == nil && s.after != nil {
		err = s.after()
	}
	return v, err
}

func TestAMoveCostsTwoRoundTrips(t *testing.T) {
	t.Parallel()
	s := &watched{Store: storetest.Bolt(t)}
	w := newWorld(t, s).withSmallPools()
	for _, start := range [][]string{{"/grid start 3"}, {"/grid start 3 together"}, {"/daily"}, {"/race grid", "Start now"}} {
		w.do(start...)
		for i, m := range w.best(w.board().Position) {
			s.trips.Store(0)
			if w.do([]string{"", "/move "}[i%2] + string(m)); s.trips.Load() != 2 {
				t.Errorf("%s: move %d took %d round trips", start[0], i+1, s.trips.Load())
			}
		}
	}
}

func TestALostReplyMakesOneMove(t *testing.T) {
	t.Parallel()
	s := &watched{Store: storetest.Bolt(t)}
	w := newWorld(t, s)
	w.do("/grid start 3 free")
	s.after = func() error { return errors.New("EOF") }
	w.expect("/move a2 b2", "may not have been saved", "Fault ")
	s.after = nil
	w.do("~ again")
	if got := len(w.board().Seat.Line); got != 2 {
		t.Errorf("the board has %d moves, want 2", got)
	}
	if n := strings.Count(w.logged.String(), "fault="); n != 1 {
		t.Errorf("the fault was logged %d times", n)
	}
}

func TestRedeliveryChangesNothing(t *testing.T) {
	t.Parallel()
	w := newWorld(t, storetest.Bolt(t)).withSmallPools()
	for _, line := range []string{
		"/grid start 3", "/move b1 b3", "/undo", "/coins play", "Confirm", "/solve", "/race grid", "Start now", "/stop",
		"Race a fresh one", "/stop", "/daily", "/move b3 c3 c1 c2 a2 a3 a1 b1 b3 b2",
	} {
		w.do(line)
		first, before := w.reply, w.records()
		w.do("~ again")
		if after := w.records(); after != before {
			t.Errorf("%s, delivered again, changed\n%s\ninto\n%s", line, before, after)
		}
		if last := len(first.Messages) - 1; len(w.reply.Messages) != last+1 || w.reply.Messages[last].Text != first.Messages[last].Text {
			t.Errorf("%s was answered %+v, then %+v", line, first.Messages, w.reply.Messages)
		}
	}
}

func TestAnOldStopDoesNotEndANewRound(t *testing.T) {
	t.Parallel()
	w := newWorld(t, storetest.Bolt(t))
	w.do("/grid start 3", "/stop")
	stop := w.last
	w.do("/coins play")
	w.last = stop
	w.expect("~ again", "A new round began")
	w.expect("/move 4-1", "You played")
}

func TestARefusalStaysRefusedWhenRedelivered(t *testing.T) {
	t.Parallel()
	w := newWorld(t, storetest.Bolt(t))
	w.do("/grid start 3")
	w.expect("/undo", "no move to take back")
	undo := w.last
	w.do("a2")
	w.last = undo
	if w.expect("~ again", "left it alone"); len(w.board().Seat.Line) != 1 {
		t.Error("the refused undo was applied")
	}
}

func TestALateRequestIsDropped(t *testing.T) {
	t.Parallel()
	w := newWorld(t, storetest.Bolt(t))
	w.do("/grid start 3")
	w.last = w.session.Request(chat.Slash)
	w.last.Command, w.last.Options = "move", map[string]string{"moves": "a2"}
	w.skipTime(time.Minute)
	if w.expect("~ again", "too late"); len(w.board().Seat.Line) != 0 {
		t.Error("the late move was played")
	}
}

func TestAHintIsNotChargedIfTheBoardMovesOn(t *testing.T) {
	t.Parallel()
	s := &watched{Store: storetest.Bolt(t)}
	w := newWorld(t, s)
	w.do("/grid start 3", "/hint")
	s.before = func() error {
		s.before = nil
		req := w.session.Request(chat.Slash)
		req.Command, req.Options = "move", map[string]string{"moves": "a2"}
		w.Handlers.Handle(t.Context(), req)
		return nil
	}
	if w.expect("Confirm", "The board changed"); w.board().Seat.Help != 0 {
		t.Error("a hint that was not given was charged")
	}
}

func TestSomeoneElsesButton(t *testing.T) {
	t.Parallel()
	w := newWorld(t, storetest.Bolt(t))
	w.do("/grid start 3", "a2")
	w.last.User = "ann"
	w.expect("~ again", "someone else's board")
}

// A crash at each commit in turn, while a round of more players than one
// commit takes is being settled, must leave the same results.
func TestSettlingSurvivesACrashAnywhere(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	for crashAt := 1; crashAt <= 8; crashAt++ {
		s := &watched{Store: storetest.Redis(t)}
		w := newWorld(t, s).withSmallPools()
		w.do("/race coins minutes:5", "Start now")
		for i := range 120 {
			w.do(fmt.Sprintf("/as p%d", i), "/move 6-9 8-3 2-5 7-10")
		}
		w.wait(2 * time.Second)
		commits := 0
		s.after = func() error {
			if commits++; commits >= crashAt {
				s.before = func() error { return errors.New("down") }
				return errors.New("down")
			}
			return nil
		}
		w.skipTime(5 * time.Minute)
		from := w.out.Len()
		_ = w.worker(w).Drain(t.Context()) // it fails, wherever the crash falls
		s.before, s.after = nil, nil
		w.wait(time.Minute)
		if n := strings.Count(w.out.String()[from:], "time is up"); n != 1 {
			t.Errorf("crash at commit %d: the results were posted %d times", crashAt, n)
		}
		w.expect("/stats p0", "10 in all", "🥇 1 ")
		if all := w.records(); strings.Count(all, " game/") != 121 || strings.Contains(all, " seat/") || strings.Contains(all, " job/") {
			t.Errorf("crash at commit %d: %d games filed; seats or jobs may be left", crashAt, strings.Count(all, " game/"))
		}
	}
}

func TestRacingTapsOnASharedBoardMakeOneMoveEach(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, s store.Store) {
		w := newWorld(t, s)
		w.do("/grid start 3 free together")
		tap := w.reply.Messages[1].Board[1][2].ID
		var wg sync.WaitGroup
		send := func(kind chat.Kind, user int) {
			req := w.session.Request(kind)
			req.User, req.Control = longID(user), tap
			req.Command, req.Options = "move", map[string]string{"moves": "c1 c2"}
			wg.Go(func() { w.Handle(t.Context(), req) })
			wg.Go(func() { w.Handle(t.Context(), req) })
		}
		for user := range 10 {
			send(chat.Press, user)
		}
		wg.Wait()
		for user := range 10 {
			send(chat.Slash, user)
		}
		wg.Wait()
		if got, want := puzzle.FormatLine(w.board().Seat.Line), "c2"+strings.Repeat(" c1 c2", 10); got != want {
			t.Errorf("the line is %s, want %s", got, want)
		}
	})
}

func TestUnreadableRecordsAreReportedAndLeft(t *testing.T) {
	t.Parallel()
	for value, want := range map[string]string{
		`{"v":1,"d":{"id":`:             "damaged",
		`{"v":1,"d":{}}`:                "damaged",
		`{"v":1,"d":null}`:              "damaged",
		`{"v":9,"d":["another","way"]}`: "newer version",
	} {
		for _, name := range []string{"head/general", "seat/general/you"} {
			w := newWorld(t, storetest.Bolt(t))
			w.do("/grid start 3")
			if _, err := w.store.Commit(t.Context(), store.Commit{Space: "slocal", Puts: []store.Put{{Name: name, Value: []byte(value)}}}); err != nil {
				t.Fatal(err)
			}
			w.expect("/move a2", want)
			w.do("/stop", "/coins play", "~ wait 1000h")
			if !strings.Contains(w.records(), name+" "+value+"\n") || !strings.Contains(w.logged.String(), name) {
				t.Errorf("%s = %s was changed, or not named in the log", name, value)
			}
			w.do("/in other")
			w.expect("/grid start 3", "Par 11")
		}
	}
}

func TestTheCardComesBack(t *testing.T) {
	t.Parallel()
	w := newWorld(t, storetest.Bolt(t))
	w.do("/grid start 3", "~ wait 1m", "~ delete-card", "/board")
	w.expect("~ wait 2s", "posted in #general", "[Play] [Rules]")
	if got := w.do("a2", "~ wait 2s"); strings.Contains(got, "posted in") {
		t.Errorf("the card was posted twice:\n%s", got)
	}
}

func TestAClosedChannelIsTriedOnce(t *testing.T) {
	t.Parallel()
	w := newWorld(t, storetest.Bolt(t))
	w.do("/grid start 3 free", "~ wait 1m", "~ delete-card", "~ forbid", "/move a2", "~ wait 2s")
	calls := w.calls
	for range 5 {
		w.expect("/move b2 a2", "You played")
		w.wait(5 * time.Second)
	}
	if w.calls != calls {
		t.Errorf("%d more calls that were sure to fail", w.calls-calls)
	}
	w.expect("/board", "[Play] [Rules]") // a reply needs no permission
}

func TestResultsWaitOutAnOutage(t *testing.T) {
	t.Parallel()
	w := newWorld(t, storetest.Bolt(t))
	w.do("/grid start 3 minutes:1", "~ outage", "~ wait 2m", "~ wait 1m", "~ allow")
	w.expect("~ wait 1m", "time is up")
	if got := w.do("~ wait 24h"); strings.Contains(got, "time is up") {
		t.Errorf("the results were posted again:\n%s", got)
	}
}

func TestACardIsPostedIfTheReplyNeverArrived(t *testing.T) {
	t.Parallel()
	w := newWorld(t, storetest.Bolt(t))
	req := w.session.Request(chat.Slash)
	req.Command = "coins play"
	w.Handle(t.Context(), req)
	w.expect("~ wait 11s", "posted in #general", "10 coins")
}
