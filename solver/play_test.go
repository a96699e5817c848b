package solver_test

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"leapfrog/internal/teach"
	"leapfrog/puzzle"
	"leapfrog/solver"
	"leapfrog/solver/internal/plain"
)

// The file has a game a line: a start, and moves. A move with ! strays from the
// line that the player was following, and play goes on from there. One with ?
// strays too, finds no win, and is taken back.
const gamesFile = "testdata/games.txt"

var (
	writeGames = flag.Bool("write-games", false, "play new games and write "+gamesFile)
	everyNth   = flag.Int("every", 1, "in BenchmarkAdvice, ask about only every nth stray move")
)

// strays calls ask with the game so far after each stray move of a recorded game.
func strays(tb testing.TB, record string, ask func(teach.Game)) (end puzzle.Position) {
	tb.Helper()
	fields := strings.Fields(record)
	g := teach.Game{Start: plain.Parse(fields[0])}
	end = g.Start
	for _, text := range fields[1:] {
		move := puzzle.Move(strings.TrimRight(text, "!?"))
		next, err := end.Play(move)
		if err != nil {
			tb.Fatalf("%v: %v", end, err)
		}
		line := append(slices.Clip(g.Line), move)
		if string(move) != text {
			ask(teach.Game{Start: g.Start, Line: line})
		}
		if !strings.HasSuffix(text, "?") {
			g.Line, end = line, next
		}
	}
	return end
}

func games(tb testing.TB) []string {
	tb.Helper()
	text, err := os.ReadFile(gamesFile)
	if err != nil {
		tb.Fatal(err)
	}
	return slices.Collect(strings.Lines(string(text)))
}

func TestRecordedGamesAreWins(t *testing.T) {
	if *writeGames {
		s, r, text := solver.New(solver.Config{}), rand.New(rand.NewPCG(7, 7)), ""
		defer s.Close()
		for _, c := range []struct{ size, games int }{{7, 16}, {9, 10}, {11, 10}} {
			for i := range c.games {
				start, _ := puzzle.NewGrid(c.size, c.size, []puzzle.Rules{puzzle.Standard, puzzle.Classic}[i%2])
				text += playGame(t, s, r, start) + "\n"
			}
		}
		if err := os.WriteFile(gamesFile, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, record := range games(t) {
		if end := strays(t, record, func(teach.Game) {}); !end.Won() {
			t.Errorf("a game ends at %v", end)
		}
	}
}

// playGame follows a win and strays from it at random, most often in the
// opening, where positions are hardest.
func playGame(t *testing.T, s *solver.Solver, r *rand.Rand, p puzzle.Position) string {
	known, _ := solver.Known(p)
	record := []string{p.String()}
	for n, line := 0, known.Moves; len(line) > 0; n, line = n+1, line[1:] {
		mark, tempted := "", r.IntN(2+n/4) == 0
		for _, move := range p.Moves() {
			if !tempted || move == line[0] || r.IntN(2) == 0 {
				continue
			}
			next, _ := p.Play(move)
			ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
			result, err := s.Solve(ctx, next, solver.Options{AnyWin: true})
			cancel()
			if err != nil {
				t.Fatal(err)
			}
			if result.Status == solver.Solved {
				line, mark = append([]puzzle.Move{move}, result.Moves...), "!"
				break
			}
			record = append(record, string(move)+"?")
		}
		record = append(record, string(line[0])+mark)
		p, _ = p.Play(line[0])
	}
	return strings.Join(record, " ")
}

// BenchmarkAdvice asks for a hint after each stray move as the bot does: with
// ten seconds, the default memory, and the lines of the earlier hints in hand.
// A hint for a lost position includes finding the move that lost it.
func BenchmarkAdvice(b *testing.B) {
	for _, size := range []int{7, 9, 11} {
		b.Run(fmt.Sprintf("%dx%[1]d", size), func(b *testing.B) {
			var hints hintLog
			for b.Loop() {
				hints = hintLog{}
				s := solver.New(solver.Config{})
				for _, record := range games(b) {
					if strings.Count(record, "/") == size-1 {
						hints.play(b, s, record)
					}
				}
				s.Close()
			}
			hints.report(b)
		})
	}
}

type hintLog struct {
	strays, proven, undecided, moves int
	nodes                            int64
	times                            []time.Duration
}

func (h *hintLog) play(b *testing.B, s *solver.Solver, record string) {
	par, _ := solver.Known(plain.Parse(strings.Fields(record)[0]))
	wins := []teach.Win{{Line: par.Moves, Proven: par.Optimal}}
	strays(b, record, func(g teach.Game) {
		h.strays++
		if h.strays%*everyNth != 0 {
			return
		}
		ctx, cancel := context.WithTimeout(b.Context(), 10*time.Second)
		defer cancel()
		began := time.Now()
		a, err := teach.Advise(ctx, s, g, wins...)
		h.times = append(h.times, time.Since(began))
		if err != nil {
			b.Fatal(err)
		}
		h.nodes, h.moves = h.nodes+a.Nodes, h.moves+len(a.Moves)
		switch {
		case a.Status == solver.Unknown:
			h.undecided++
		case a.Status == solver.Impossible || a.Optimal:
			h.proven++
		}
		if a.Status == solver.Solved {
			wins = append(wins[:1], teach.Win{Line: slices.Concat(g.Line, a.Moves)})
		}
	})
}

func (h *hintLog) report(b *testing.B) {
	slices.Sort(h.times)
	b.ReportMetric(0, "ns/op")
	for name, percent := range map[string]int{"median-ms": 50, "p95-ms": 95, "max-ms": 100} {
		b.ReportMetric(h.times[(len(h.times)-1)*percent/100].Seconds()*1000, name)
	}
	for name, n := range map[string]int{"positions": len(h.times), "proven": h.proven, "undecided": h.undecided, "moves": h.moves} {
		b.ReportMetric(float64(n), name)
	}
	b.ReportMetric(float64(h.nodes)/float64(len(h.times)), "mean-nodes")
}
