package game

import (
	"errors"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"leapfrog/internal/record"
	"leapfrog/internal/store"
	"leapfrog/internal/store/storetest"
	"leapfrog/puzzle"
)

// Most of this package is tested through the handlers, in package commands.

var noon = time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)

func newGame(s store.Store, seed byte) *Game {
	return New(record.New(s, slog.New(slog.DiscardHandler)), medalCounter{}, rand.NewChaCha8([32]byte{seed}), 0)
}

// A medalCounter gives every win a point, and keeps only the medals.
type medalCounter struct{}

type medals [3]int

func (*medals) Check() error { return nil }

func (medalCounter) Join(*record.Tx, Caller, *Board)        {}
func (medalCounter) Credit(_ *record.Tx, b *Board)          { b.Seat.Points = 1 }
func (medalCounter) Streak(*record.View, Round, string) int { return 0 }
func (medalCounter) Drop(*record.Tx, Round) bool            { return false }
func (medalCounter) Refund(*record.Tx, []Seat)              {}
func (medalCounter) Tally(*record.Tx, Standings, int)       {}

func (medalCounter) Enter(tx *record.Tx, user string) {
	if !IsMember(tx.View, user) {
		tx.Put(MemberName(user), &medals{})
	}
}

func (medalCounter) MoveMedals(tx *record.Tx, _, to []Medal) {
	for _, m := range to {
		var won medals
		tx.Load(MemberName(m.Player), &won)
		won[m.Place-1]++
		tx.Put(MemberName(m.Player), &won)
	}
}

// coinPool holds rows of 8, 10, 12 and so on.
func coinPool(t testing.TB, origin Origin, size int) Pool {
	var puzzles []Puzzle
	for i := range size {
		start, err := puzzle.NewCoins(8 + 2*i)
		if err != nil {
			t.Fatal(err)
		}
		puzzles = append(puzzles, Puzzle{Start: Position{start}, Origin: origin, Par: 4 + i, Proven: true})
	}
	return NewPool(string(origin), puzzles)
}

func TestRanking(t *testing.T) {
	win := func(player string, help Help, moves, played, second int) Standing {
		return Standing{Player: player, Best: Finish{Moves: moves, Played: played, Help: help, At: noon.Add(time.Duration(second) * time.Second)}}
	}
	seats := []Standing{
		{Player: "far", Remaining: 9, Length: 30},
		{Player: "near", Remaining: 2, Length: 20},
		win("shown", Unranked, 45, 45, 0), win("hinted", Assisted, 45, 45, 0), win("long", Unassisted, 48, 48, 0),
		win("undid", Unassisted, 45, 60, 1), win("second", Unassisted, 45, 45, 3), win("first", Unassisted, 45, 45, 2),
	}
	order := []string{"first", "second", "undid", "long", "hinted", "shown", "near", "far"}
	for origin, want := range map[Origin][]int{
		Classic: {1, 1, 3, 4, 5, 0, 0, 0},
		Daily:   {1, 1, 3, 4, 5, 0, 0, 0},
		Fresh:   {1, 2, 3, 4, 5, 0, 0, 0},
	} {
		v := newStandings(Round{Mode: Race, Opens: noon, Puzzle: Puzzle{Origin: origin}}, seats)
		if !slices.Equal(v.Users(), order) || !slices.Equal(v.Ranks(), want) {
			t.Errorf("%s: %v ranked %v, want %v ranked %v", origin, v.Users(), v.Ranks(), order, want)
		}
	}
}

// Whatever a player does, the seat's summary follows from its moves, and their
// best finish never gets worse.
func TestActionsKeepASeatTrue(t *testing.T) {
	start, _ := puzzle.Parse("grid:free:x_o")
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		b := Board{Round: Round{Mode: Race, Puzzle: Puzzle{Start: Position{start}}}, Seat: Seat{Round: "1", Standing: Standing{Player: "ann"}}, Position: start}
		for range 60 {
			actions := []Action{Undo(1), Undo(3), Restart, Restore, Assist(Assisted, nil), Move("z9")}
			for _, m := range b.Position.Moves() {
				actions = append(actions, Move(string(m)), Move(string(m)), Move(string(m)))
			}
			before := b.Seat
			err := actions[random.IntN(len(actions))](&b, Caller{Time: noon})
			p, replayErr := puzzle.Replay(start, b.Seat.Line)
			switch s := b.Seat; {
			case err != nil && (s.Revision != before.Revision || s.Played != before.Played):
				t.Fatalf("a refused action changed %+v to %+v", before, s)
			case errors.Join(replayErr, s.Check()) != nil || p != b.Position || s.Won != p.Won() || s.Played < len(s.Line):
				t.Fatalf("%+v does not describe %v", s, b.Position)
			case before.Finished() && s.Best.Compare(before.Best) > 0:
				t.Fatalf("the best went from %+v to %+v", before.Best, s.Best)
			}
		}
	}
}

func TestNoRepeatUntilThePoolIsUsedUp(t *testing.T) {
	g, pool := newGame(storetest.Bolt(t), 0), coinPool(t, Fresh, 12)
	var pars []int
	for i := range 3 * len(pool.puzzles) {
		c := Caller{ID: strconv.Itoa(i), Time: noon.Add(time.Duration(i) * time.Minute), Space: "s1", Channel: strconv.Itoa(i % 3), User: "ann"}
		b, err := g.Start(t.Context(), c, Plan{Pool: &pool, Mode: Race, Limit: time.Minute})
		if err != nil {
			t.Fatal(err)
		}
		pars = append(pars, b.Round.Par)
	}
	if len(slices.Compact(slices.Clone(pars))) != len(pars) {
		t.Errorf("a puzzle came twice running: %v", pars)
	}
	for pass := range slices.Chunk(pars, len(pool.puzzles)) {
		if len(slices.Compact(slices.Sorted(slices.Values(pass)))) != len(pool.puzzles) {
			t.Errorf("a repeat within %v", pass)
		}
	}
}

func TestDailiesDependOnTheSecret(t *testing.T) {
	week := func(seed byte) (pars []int) {
		g := newGame(storetest.Bolt(t), seed)
		for day := range 7 {
			r, err := g.Today(t.Context(), "s1", noon.AddDate(0, 0, day), coinPool(t, Daily, 30))
			if err != nil {
				t.Fatal(err)
			}
			pars = append(pars, r.Par)
		}
		return pars
	}
	if a, b := week(1), week(2); slices.Equal(a, b) || !slices.Equal(a, week(1)) {
		t.Errorf("two secrets gave %v and %v", a, b)
	}
}
