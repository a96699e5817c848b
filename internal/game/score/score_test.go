package score

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"strconv"
	"testing"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
	"leapfrog/internal/store/storetest"
	"leapfrog/puzzle"
)

// Most of this package is tested through the handlers, in package commands.

var noon = time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)

func newBook(s store.Store) *Book {
	db := record.New(s, slog.New(slog.DiscardHandler))
	return New(db, game.New(db, Rules{}, rand.NewChaCha8([32]byte{}), 0))
}

func coinRow(origin game.Origin) game.Puzzle {
	start, _ := puzzle.NewCoins(8)
	return game.Puzzle{Start: game.Position{Position: start}, Origin: origin, Par: 4, Proven: true}
}

func TestPoints(t *testing.T) {
	grid, _ := puzzle.NewGrid(3, 3, puzzle.Standard)
	board, coins := game.Puzzle{Start: game.Position{Position: grid}, Par: 11}, coinRow(game.Fresh)
	for _, c := range []struct {
		p    game.Puzzle
		f    game.Finish
		want int
	}{
		{board, game.Finish{Moves: 11, Played: 40}, 10},
		{board, game.Finish{Moves: 14, Played: 14}, 7},
		{board, game.Finish{Moves: 99, Played: 99}, 1},
		{board, game.Finish{Moves: 11, Played: 11, Help: game.Assisted}, 0},
		{coins, game.Finish{Moves: 4, Played: 6}, 8},
	} {
		if got := points(c.p, c.f); got != c.want {
			t.Errorf("%+v on %v earns %d, want %d", c.f, c.p.Start, got, c.want)
		}
	}
}

// Changing the hour or zone at random must give neither a second daily for one
// date nor a broken streak to someone who plays each one.
func TestSettingsNeverRepeatADateOrBreakAStreak(t *testing.T) {
	g, pool := newBook(storetest.Bolt(t)).game, game.NewPool("daily", []game.Puzzle{coinRow(game.Daily)})
	random := rand.New(rand.NewPCG(1, 2))
	zones := []string{"UTC", "Pacific/Kiritimati", "Etc/GMT+12", "Europe/London"}
	c := game.Caller{Time: noon, Space: "s1", Channel: "1", User: "ann"}
	var last game.Day
	for i := range 60 {
		r, err := g.Today(t.Context(), c.Space, c.Time, pool)
		if err != nil || r.Day <= last {
			t.Fatalf("after %s came %s, %v", last, r.Day, err)
		}
		c.ID, last = strconv.Itoa(i), r.Day
		b, err := g.Act(t.Context(), c, game.Target{Round: r.ID}, game.Move("4-7 6-2 1-3 5-8"))
		if err != nil || b.Streak != i+1 {
			t.Fatalf("daily %d, for %s: the streak is %d, %v", i+1, r.Day, b.Streak, err)
		}
		c.Time = c.Time.Add(time.Duration(random.Int64N(int64(r.Deadline.Sub(c.Time)))))
		setup, _, err := g.Configure(t.Context(), c, pool, func(s *game.Setup) { s.Hour, s.Zone = random.IntN(24), zones[random.IntN(len(zones))] })
		if c.Time = setup.Next; err != nil {
			t.Fatal(err)
		}
	}
}

// BenchmarkLeaderboard reads the first page, and one player's place, in a server with
// 1,000 and with 100,000 results, ten to a player, scored as play would.
func BenchmarkLeaderboard(b *testing.B) {
	for name, open := range map[string]func(testing.TB) store.Store{"bolt": storetest.Bolt, "redis": storetest.Redis} {
		for _, results := range []int{1_000, 100_000} {
			b.Run(fmt.Sprintf("%s/%d", name, results), func(b *testing.B) {
				g := newBook(open(b))
				fillResults(b, g, results)
				for b.Loop() {
					if top, err := g.Leaderboard(b.Context(), game.Caller{Space: "s1", User: "50", Time: noon}, Week, 0); err != nil || len(top.Rows) != PageSize || top.Own.Rank == 0 {
						b.Fatal(top, err)
					}
				}
			})
		}
	}
}

func fillResults(b *testing.B, g *Book, results int) {
	const batch = 100
	for first := 0; first < results; first += batch {
		err := g.db.Update(b.Context(), "s1", func(tx *record.Tx) error {
			for i := first; i < first+batch; i++ {
				r := game.Round{ID: strconv.Itoa(i), Puzzle: coinRow(game.Fresh), Mode: game.Race}
				s := game.Standing{Player: strconv.Itoa(i / 10), Best: game.Finish{Moves: 4, Played: 4 + i*i%11}}
				board := game.Board{Round: r, Seat: game.Seat{Round: r.ID, Standing: s, PointsDay: "2026-03-02"}}
				Rules{}.Credit(tx, &board)
			}
			return nil
		})
		if err != nil {
			b.Fatal(err)
		}
	}
}
