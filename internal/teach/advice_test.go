package teach

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"leapfrog/puzzle"
	"leapfrog/solver"
)

const lost = -1

// distance is plain exhaustive search.
func distance(p puzzle.Position, memo map[puzzle.Position]int) int {
	d, ok := memo[p]
	if ok || p.Won() {
		return d
	}
	d = lost
	for _, m := range p.Moves() {
		next, _ := p.Play(m)
		if rest := distance(next, memo); rest != lost && (d == lost || rest+1 < d) {
			d = rest + 1
		}
	}
	memo[p] = d
	return d
}

func TestRandomGamesAgainstPlainSearch(t *testing.T) {
	s := solver.New(solver.Config{})
	defer s.Close()
	random, memo := rand.New(rand.NewPCG(1, 1)), map[puzzle.Position]int{}
	for _, text := range []string{"xxx/x_o/ooo", "3x5", "1111111111"} {
		start, _ := puzzle.Parse(text)
		for range 60 {
			g, p := Game{Start: start}, start
			var want []Slip
			for len(p.Moves()) > 0 {
				m := p.Moves()[random.IntN(len(p.Moves()))]
				next, _ := p.Play(m)
				before, after := distance(p, memo), distance(next, memo)
				if before != lost && after == lost && random.IntN(4) > 0 {
					continue // play well more often than chance would
				}
				g.Line, p = append(g.Line, m), next
				switch slip := (Slip{Number: len(g.Line), Played: m}); {
				case before == lost:
				case after == lost:
					slip.Lost = true
					want = append(want, slip)
				case after >= before:
					slip.Cost = 1 + after - before
					want = append(want, slip)
				}
			}
			report, err := Review(t.Context(), s, g)
			for i, slip := range report.Slips {
				from, _ := puzzle.Replay(start, g.Line[:slip.Number-1])
				if next, err := from.Play(slip.Better); err != nil || distance(next, memo) != distance(from, memo)-1 {
					t.Errorf("%v: %s is not a best move %d", g, slip.Better, slip.Number)
				}
				report.Slips[i].Better = ""
			}
			if err != nil || report.Unjudged != 0 || !slices.Equal(report.Slips, want) {
				t.Fatalf("%v: got %+v, %v; want %+v", g, report, err, want)
			}
		}
	}
}

// A stumped solver gives one answer to everything.
type stumped struct {
	result solver.Result
	err    error
}

func (s stumped) Solve(context.Context, puzzle.Position, solver.Options) (solver.Result, error) {
	return s.result, s.err
}

func TestAPromiseOutlastsAWorseSearch(t *testing.T) {
	start, _ := puzzle.Parse("xx_oo")
	line, _, _ := puzzle.ReadLine(start, "b1 d1 e1 c1 a1 b1 d1 c1")
	for _, s := range []stumped{
		{result: solver.Result{Status: solver.Unknown}},
		{result: solver.Result{Status: solver.Solved, Moves: make([]puzzle.Move, 20)}},
		{err: solver.ErrBusy},
	} {
		a, err := Advise(t.Context(), s, Game{start, line[:3]}, Win{Line: line})
		if err != nil || !slices.Equal(a.Moves, line[3:]) || a.Optimal {
			t.Errorf("with %+v: %+v, %v", s, a, err)
		}
	}
}

// An attentive solver notes what it is asked.
type attentive struct{ asked []solver.Options }

func (s *attentive) Solve(_ context.Context, _ puzzle.Position, o solver.Options) (solver.Result, error) {
	s.asked = append(s.asked, o)
	return solver.Result{Status: solver.Solved, Moves: o.InHand}, nil
}

func TestAHintOnALargeBoardIsHurriedAndStartsFromItsPromise(t *testing.T) {
	for size, want := range map[int]time.Duration{7: forAProof, 9: forAHint, 11: forAHint} {
		start, _ := puzzle.NewGrid(size, size, puzzle.Standard)
		par, _ := solver.Known(start)
		var s attentive
		_, err := Advise(t.Context(), &s, Game{start, par.Moves[:3]}, Win{Line: par.Moves})
		if err != nil || len(s.asked) != 1 || s.asked[0].Patience != want || !slices.Equal(s.asked[0].InHand, par.Moves[3:]) {
			t.Errorf("size %d: asked %+v, %v", size, s.asked, err)
		}
	}
}

func TestUnknownRewindsToTheLastKnownWin(t *testing.T) {
	start, _ := puzzle.Parse("xx_oo")
	win, _, _ := puzzle.ReadLine(start, "b1 d1 e1 c1 a1 b1 d1 c1")
	g, s := Game{start, []puzzle.Move{"b1", "d1", "c1"}}, stumped{result: solver.Result{Status: solver.Unknown}}
	if a, err := Advise(t.Context(), s, g, Win{Line: win}); err != nil || a.Status != solver.Unknown || a.Safe != 2 || a.Exact {
		t.Errorf("advice: %+v, %v", a, err)
	}
	if r, err := Review(t.Context(), s, g); err != nil || r.Unjudged != 3 || len(r.Slips) > 0 {
		t.Errorf("review: %+v, %v", r, err)
	}
}
