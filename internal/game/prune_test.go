package game

import (
	"bytes"
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"leapfrog/internal/record"
	"leapfrog/internal/store"
	"leapfrog/internal/store/storetest"
)

const keepDays = 10

func pruningGame(s store.Store) *Game {
	g := newGame(s, 0)
	g.keepMoves = keepDays * 24 * time.Hour
	return g
}

// prune makes a whole pass, and returns when the next is due.
func prune(t *testing.T, g *Game, now time.Time) time.Time {
	t.Helper()
	for {
		again, err := g.Prune(t.Context(), testSpace, now)
		must(t, err)
		if !again.Equal(now) {
			return again
		}
	}
}

// playDay has ann and bob win a daily and a classic, and files both.
func playDay(t *testing.T, g *Game, at time.Time) {
	t.Helper()
	classic := coinPool(t, Classic, 1).puzzles[0]
	b, err := g.Start(t.Context(), callerAt("ann", at), Plan{Puzzle: classic, Mode: Race, Limit: time.Minute})
	must(t, err)
	var daily Ref
	for _, user := range []string{"ann", "bob"} {
		_, err = g.Act(t.Context(), callerAt(user, at.Add(time.Second)), Target{Round: b.Round.ID}, Move(coinWin))
		must(t, err)
		daily = playDaily(t, g, user, at, Move(coinWin))
	}
	for _, ref := range []Ref{b.Round.In(testSpace), daily} {
		must(t, g.Settle(t.Context(), ref, at.Add(13*time.Hour)))
		update(t, g, func(tx *record.Tx) { tx.Put(CardRecord(ref.ID), new(pruning("an address"))) })
	}
}

func keepAnswer(t *testing.T, g *Game, at time.Time, line ...string) {
	t.Helper()
	a := Answer{Start: coinPool(t, Classic, 1).puzzles[0].Start}
	must(t, a.Line.UnmarshalText([]byte(strings.Join(line, " "))))
	_, err := g.KeepAnswer(t.Context(), callerAt("ann", at), a)
	must(t, err)
}

func expectCounts(t *testing.T, s store.Store, want map[string]int) {
	t.Helper()
	for prefix, n := range want {
		if got := len(list(t, s, prefix)); got != n {
			t.Errorf("%d records are named %s, want %d", got, prefix, n)
		}
	}
}

func expectNoTrace(t *testing.T, g *Game, s store.Store, user string, now time.Time) {
	t.Helper()
	for done := false; !done; {
		update(t, g, func(tx *record.Tx) { _, done = g.ForgetGames(tx, user, now) })
	}
	update(t, g, func(tx *record.Tx) { ForgetMember(tx, user) })
	for _, r := range list(t, s, "") {
		if strings.Contains(r.Name, user) || bytes.Contains(r.Value, []byte(`"`+user+`"`)) {
			t.Errorf("%s is still in %s: %.200s", user, r.Name, r.Value)
		}
	}
}

func TestPruningDropsOldMovesAndKeepsWhatTheyEarned(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s store.Store) {
		g := pruningGame(s)
		for day := range 3 {
			playDay(t, g, noon.AddDate(0, 0, day))
		}
		keepAnswer(t, g, noon, "4-7")
		keepAnswer(t, g, noon.AddDate(0, 0, 3), "4-7", "6-2")
		earned := func() []store.Record { return list(t, s, "member/") }
		before, now := earned(), noon.AddDate(0, 0, keepDays+2).Add(-time.Hour)

		if again := prune(t, g, now); !again.Equal(now.Add(pruneEvery)) {
			t.Errorf("the next pass is at %v", again)
		}
		expectCounts(t, s, map[string]int{"round/": 2, "game/": 4, "card/": 2, "answer/": 1, pruningName: 0})
		if games, err := g.History(t.Context(), testSpace, "bob", 0); err != nil || len(games) != 2 || len(games[0].Seat.Game()) != 4 {
			t.Errorf("bob's latest games are %+v, %v", games, err)
		}
		if _, err := g.Standings(t.Context(), Ref{testSpace, dailyTable, dailyID(dayOf(noon))}, now); !errors.Is(err, ErrNoRound) {
			t.Errorf("looking for a dropped round gave %v", err)
		}

		if again := prune(t, g, prune(t, g, now.AddDate(1, 0, 0))); !again.IsZero() {
			t.Errorf("with nothing left, the next pass is at %v", again)
		}
		expectCounts(t, s, map[string]int{"round/": 0, "game/": 0, "card/": 0, "answer/": 0})
		if after := earned(); len(after) != 2 || !reflect.DeepEqual(after, before) {
			t.Errorf("the members are left with %+v", after)
		}
		expectNoTrace(t, g, s, "ann", now)
	})
}

func TestNothingIsPrunedByDefault(t *testing.T) {
	s := storetest.Bolt(t)
	g := newGame(s, 0)
	playDay(t, g, noon)
	keepAnswer(t, g, noon, "4-7")
	before := list(t, s, "")
	must(t, g.StartPruning(t.Context(), noon))
	if again := prune(t, g, noon.AddDate(10, 0, 0)); !again.IsZero() || !reflect.DeepEqual(list(t, s, ""), before) {
		t.Errorf("the records changed, or another pass is due at %v", again)
	}
	expectCounts(t, s, map[string]int{"job/prune": 0})
}

func TestPruningStartsWhereNobodyPlaysAnyMore(t *testing.T) {
	s := storetest.Bolt(t)
	playDay(t, newGame(s, 0), noon)
	for day := range 2 { // the second start leaves the job its turn
		must(t, pruningGame(s).StartPruning(t.Context(), noon.AddDate(0, 0, day)))
	}
	due, err := s.Due(t.Context(), store.Last, noon, 10)
	if want := []store.Key{{Space: testSpace, Name: pruneJob().Name()}}; err != nil || !reflect.DeepEqual(due, want) {
		t.Errorf("%v is due, %v", due, err)
	}
}

func TestAnAnswerIsPrunedWhereNoRoundHasEnded(t *testing.T) {
	s := storetest.Bolt(t)
	g := pruningGame(s)
	keepAnswer(t, g, noon, "4-7")
	for at := noon; !at.IsZero(); {
		at = prune(t, g, at)
	}
	expectCounts(t, s, map[string]int{"answer/": 0})
}

func TestErasureHalfwayThroughPruningALargeRound(t *testing.T) {
	s := storetest.Bolt(t)
	g, now := pruningGame(s), noon.AddDate(1, 0, 0)
	r := Round{ID: "7", Table: "1", Puzzle: coinPool(t, Posed, 1).puzzles[0], Mode: Race, Starter: playerID(bigBatch + 4), Started: noon, Opens: noon, Ended: Ending{At: noon, Cause: Stopped}}
	update(t, g, func(tx *record.Tx) {
		all := Standings{Round: r}
		for i := range bigBatch + 5 {
			all.Rows = append(all.Rows, Standing{Player: playerID(i), Remaining: 4, Active: noon})
			PutRow(tx, r, all.Rows[i], playerID(i))
			PutEntry(tx, playerID(i), Entry{r, Seat{Standing: all.Rows[i]}})
		}
		all.Rows, all.Unlisted = nil, len(all.Rows)
		PutArchive(tx, all)
	})
	for len(list(t, s, "game/")) > 5 {
		_, err := g.Prune(t.Context(), testSpace, now)
		must(t, err)
	}
	expectCounts(t, s, map[string]int{"round/": 1, "game/": 5})
	expectNoTrace(t, g, s, r.Starter, now)
	expectNoTrace(t, g, s, playerID(0), now)
	prune(t, g, now)
	expectCounts(t, s, map[string]int{"round/": 0, "row/": 0, "game/": 0})
}

// After a long outage, a round is already old when it is filed.
func TestPruningWaitsForMedals(t *testing.T) {
	meddleWithFiling(t, firstMedals, func(t *testing.T, s store.Store, _ crowd, commit func() error) error {
		prune(t, pruningGame(s), noon.AddDate(1, 0, 0))
		return commit()
	})
}
