package supply

import (
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"leapfrog/internal/game"
	"leapfrog/internal/teach"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

func pools() map[string][]Row {
	all := map[string][]Row{}
	for _, kind := range Kinds() {
		all[string(kind)+" daily"] = Rows(ForDailies, kind)
		for _, level := range Levels() {
			for _, use := range []Use{ForRaces, ForDuels} {
				all[fmt.Sprint(kind, " ", level, " ", use)] = AtLevel(Rows(use, kind), level)
			}
		}
	}
	return all
}

func TestNoPuzzleComesTwice(t *testing.T) {
	t.Parallel()
	seen := map[uint32]bool{}
	for in, rows := range table() {
		for _, r := range rows {
			if seen[r.ID] || r.ID != ID(r.Start()) {
				t.Fatalf("%+v comes twice, or has the wrong id", r)
			}
			seen[r.ID] = true
		}
		if in.use == ForTraining && !slices.IsSortedFunc(rows, func(a, b Row) int { return a.Rating - b.Rating }) {
			t.Error("a part is out of order")
		}
	}
	if n := len(Dailies()); n < 2*366 {
		t.Errorf("%d dailies do not last two years", n)
	}
}

func TestTheSolverProvesThePars(t *testing.T) {
	t.Parallel()
	s := solver.New(solver.Config{})
	defer s.Close()
	for in, rows := range table() {
		for i, r := range rows {
			if in.use == ForTraining && i%20 != 0 {
				continue
			}
			if found, err := s.Solve(t.Context(), r.Start(), solver.Options{}); err != nil || !found.Optimal || len(found.Moves) != r.Par {
				t.Fatalf("%+v: the solver finds %v, %v", r, found.Moves, err)
			}
		}
	}
}

// With -v, this prints the figures of docs/puzzles.md.
func TestEachPoolNeedsTheLookAheadOfItsLevel(t *testing.T) {
	t.Parallel()
	limits := map[string][2]int{"daily": {2, 4}, "easy": {1, 3}, "medium": {4, 4}, "hard": {5, 7}}
	all := pools()
	for _, name := range slices.Sorted(maps.Keys(all)) {
		var ahead [teach.MaxAhead + 1]int
		var choices, pars []int
		grader, limit := teach.NewGrader(), limits[strings.Fields(name)[1]]
		for _, r := range all[name] {
			g, _ := grader.Grade(r.Start())
			if g.Ahead < limit[0] || g.Ahead > limit[1] || g.Par != r.Par || g.Choices < 2 || !r.Start().FixedLength() && g.Longest == g.Par {
				t.Fatalf("%s: %+v has the grade %+v", name, r, g)
			}
			ahead[g.Ahead]++
			choices, pars = append(choices, g.Choices), append(pars, g.Par)
		}
		slices.Sort(choices)
		slices.Sort(pars)
		t.Logf("%s: %d puzzles; by look-ahead from 1, %v; median of %d choices (least %d), par %d", name, len(pars), ahead[1:], choices[len(pars)/2], choices[0], pars[len(pars)/2])
	}
}

func TestNoLessonGivesAwayAPooledPuzzle(t *testing.T) {
	t.Parallel()
	taught := map[uint32]bool{}
	var visit func(puzzle.Position, func(puzzle.Position) bool)
	visit = func(p puzzle.Position, enter func(puzzle.Position) bool) {
		if teach.Flaw(p).IsZero() && enter(p) {
			for _, m := range p.Moves() {
				next, _ := p.Play(m)
				visit(next, enter)
			}
		}
	}
	for _, l := range teach.Ladder() {
		visit(l.Start, func(p puzzle.Position) bool {
			known := taught[ID(p)]
			taught[ID(p)] = true
			return !known
		})
	}
	for name, rows := range pools() {
		grader := teach.NewGrader()
		for _, r := range rows {
			seen := map[puzzle.Position]bool{}
			visit(r.Start(), func(p puzzle.Position) bool {
				if g, _ := grader.Grade(p); seen[p] || g.Par <= r.Par/2 {
					return false
				}
				if seen[p] = true; taught[ID(p)] {
					t.Fatalf("%s: %+v passes through %v", name, r, p)
				}
				return true
			})
		}
	}
}

func TestTrainingDealsTheNearestUnseen(t *testing.T) {
	var seen game.Seen
	for range 3 {
		p, err := Training("grid", game.Skill{}, seen, func(puzzle.Position) bool { return true })
		if off := p.Rating - (game.Skill{}).Rating.Pitch(); err != nil || seen.Has(p.Number) || max(off, -off) > 30 {
			t.Fatalf("dealt %+v, %v", p, err)
		}
		seen = slices.Sorted(slices.Values(append(seen, p.Number)))
	}
	if _, err := Training("coins", game.Skill{}, nil, func(puzzle.Position) bool { return false }); !errors.Is(err, solver.ErrBusy) {
		t.Errorf("with nothing clear, the error is %v", err)
	}
}

// The first deal of a process also reads the table.
func BenchmarkFirstDeal(b *testing.B) {
	for b.Loop() {
		newPool("daily", game.Daily, readTable()[part{ForDailies, "grid"}])
	}
}

func TestEveryLevelHasDuelsEnough(t *testing.T) {
	s := New(nil, rand.Reader)
	for _, kind := range Kinds() {
		for _, level := range Levels() {
			p, err := s.Fresh(kind, level, nil, func(puzzle.Position) bool { return true })
			if n := len(AtLevel(Rows(ForDuels, kind), level)); err != nil || p.Level != string(level) || n < 60 {
				t.Errorf("%s %s: dealt %+v, %v, from %d", kind, level, p, err, n)
			}
		}
	}
}
