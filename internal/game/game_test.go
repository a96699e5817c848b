package game

import (
	"errors"
	"fmt"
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
	return New(record.New(s, slog.New(slog.DiscardHandler)), rand.NewChaCha8([32]byte{seed}), 0)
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

func TestPoints(t *testing.T) {
	grid, _ := puzzle.NewGrid(3, 3, puzzle.Standard)
	board, coins := Puzzle{Start: Position{grid}, Par: 11}, coinPool(t, Fresh, 1).puzzles[0]
	for _, c := range []struct {
		p    Puzzle
		f    Finish
		want int
	}{
		{board, Finish{Moves: 11, Played: 40}, 10},
		{board, Finish{Moves: 14, Played: 14}, 7},
		{board, Finish{Moves: 99, Played: 99}, 1},
		{board, Finish{Moves: 11, Played: 11, Help: Assisted}, 0},
		{coins, Finish{Moves: 4, Played: 6}, 8},
	} {
		if got := c.p.points(c.f); got != c.want {
			t.Errorf("%+v on %v earns %d, want %d", c.f, c.p.Start, got, c.want)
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
			case before.Finished() && s.Best.compare(before.Best) > 0:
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

// Changing the hour or zone at random must give neither a second daily for one
// date nor a broken streak to someone who plays each one.
func TestSettingsNeverRepeatADateOrBreakAStreak(t *testing.T) {
	g, pool := newGame(storetest.Bolt(t), 0), coinPool(t, Daily, 1)
	random := rand.New(rand.NewPCG(1, 2))
	zones := []string{"UTC", "Pacific/Kiritimati", "Etc/GMT+12", "Europe/London"}
	c := Caller{Time: noon, Space: "s1", Channel: "1", User: "ann"}
	var last Day
	for i := range 60 {
		r, err := g.Today(t.Context(), c.Space, c.Time, pool)
		if err != nil || r.Day <= last {
			t.Fatalf("after %s came %s, %v", last, r.Day, err)
		}
		c.ID, last = strconv.Itoa(i), r.Day
		b, err := g.Act(t.Context(), c, Target{Round: r.ID}, Move("4-7 6-2 1-3 5-8"))
		if err != nil || b.Streak != i+1 {
			t.Fatalf("daily %d, for %s: the streak is %d, %v", i+1, r.Day, b.Streak, err)
		}
		c.Time = c.Time.Add(time.Duration(random.Int64N(int64(r.Deadline.Sub(c.Time)))))
		setup, err := g.Configure(t.Context(), c, pool, func(s *Setup) { s.Hour, s.Zone = random.IntN(24), zones[random.IntN(len(zones))] })
		if c.Time = setup.Next; err != nil {
			t.Fatal(err)
		}
	}
}

// BenchmarkLeaderboard reads the first page, and one player's place, in a server with
// 1,000 and with 100,000 results, ten to a player, filed and scored as play would.
func BenchmarkLeaderboard(b *testing.B) {
	for name, open := range map[string]func(testing.TB) store.Store{"bolt": storetest.Bolt, "redis": storetest.Redis} {
		for _, results := range []int{1_000, 100_000} {
			b.Run(fmt.Sprintf("%s/%d", name, results), func(b *testing.B) {
				g := newGame(open(b), 0)
				fillResults(b, g, results)
				for b.Loop() {
					if top, err := g.Leaderboard(b.Context(), Caller{Space: "s1", User: "50", Time: noon}, Week, 0); err != nil || len(top.Rows) != PageSize || top.Own.Rank == 0 {
						b.Fatal(top, err)
					}
				}
			})
		}
	}
}

func fillResults(b *testing.B, g *Game, results int) {
	p := coinPool(b, Fresh, 1).puzzles[0]
	line := Line{"4-7", "6-2", "1-3", "5-8"}
	for first := 0; first < results; first += batch {
		err := g.db.Update(b.Context(), "s1", func(tx *record.Tx) error {
			for i := first; i < first+batch; i++ {
				r := Round{ID: strconv.Itoa(i), Table: "1", Puzzle: p, Mode: Race, Ended: Ending{At: noon, Cause: TimeUp}}
				s := Standing{Player: strconv.Itoa(i / 10), Best: Finish{Moves: 4, Played: 4 + i*i%11}}
				board := Board{Round: r, Seat: Seat{Round: r.ID, Standing: s, BestLine: line, PointsDay: dayOf(noon)}}
				credit(tx, &board)
				putEntry(tx, s.Player, Entry{r, board.Seat})
			}
			return nil
		})
		if err != nil {
			b.Fatal(err)
		}
	}
}
