package teach

import (
	"slices"
	"time"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

// The sides of the grids on offer. A phone shows no wider one.
const (
	MinGrid = 3
	MaxGrid = 11
)

func gridKind() Kind {
	first, _ := puzzle.NewGrid(MinGrid, MinGrid, puzzle.Standard)
	return Kind{
		Name: "grid", Title: "choice.grid", First: first,
		Help:    Help{Button: "button.helpGrid", Text: "help.grid", Start: first, Move: "a2", Does: "help.gridMove"},
		lessons: gridLessons,
		subject: as(func(g puzzle.Grid) subject { return grid{g} }),
	}
}

func gridLessons() []Lesson {
	save := outline{"save", "lesson.saveTitle", "lesson.saveText", "x_o/oox/xxo", 6}.lesson()
	save.Within = save.Par
	return slices.Concat(
		lessons(true, []outline{
			{"step", "lesson.stepTitle", "lesson.stepText", "oxo/o_o/xxx", 4},
			{"jump", "lesson.jumpTitle", "lesson.jumpText", "x_o", 3},
			{"jam", "lesson.jamTitle", "lesson.jamText", "_xoxoxo", 9},
			{"choose", "lesson.chooseTitle", "lesson.chooseText", "xx_oo", 8},
			{"frogs", "lesson.frogsTitle", "lesson.frogsText", "xxx_ooo", 15},
			{"column", "lesson.columnTitle", "lesson.columnText", "x/x/_/o/o", 8},
			{"3x3", "lesson.threeTitle", "lesson.threeText", "xxx/x_o/ooo", 11},
			{"5x5", "lesson.fiveTitle", "lesson.fiveText", "xxxxx/xx_oo/ooooo", 20},
		}),
		lessons(false, append(lessonsOf(gridChecks()), outline{"ahead", "lesson.aheadTitle", "lesson.aheadText", "oooxo/xoo_x/xxxox", 6})),
		[]Lesson{save},
	)
}

// A grid is the [subject] of the marker swap.
type grid struct{ puzzle.Grid }

// gridChecks lists the checks for a grid, the simplest first.
func gridChecks() []check[*board] {
	return []check[*board]{jam(), tooManyCrossed(), shutOff(), outOfReach()}
}

func (g grid) flaw() *Reason { return firstFlaw(g.Grid, newBoard(g.Grid), gridChecks()) }

func (g grid) options() []puzzle.Move { return g.Moves() }

// Up to 7×7 a proof is so quick that even a busy machine should wait for it.
func (g grid) patience() time.Duration {
	if g.Rows()*g.Cols() > 7*7 {
		return forAHint
	}
	return forAProof
}

func (g grid) classic(larger int) (puzzle.Position, error) {
	return puzzle.NewGrid(g.Rows()+2*larger, g.Rows()+2*larger, g.Rules())
}

func (g grid) tooLarge() error {
	if max(g.Rows(), g.Cols()) > MaxGrid {
		return words.Fail("start.gridTooLarge", words.Int("Most", MaxGrid))
	}
	return nil
}

func (g grid) plan(line []puzzle.Move) (plan, bool) {
	classic, err := puzzle.NewGrid(g.Rows(), g.Cols(), g.Rules())
	if err != nil || g.Grid != classic {
		return plan{}, false
	}
	if p, ok := directPlan(g.Grid, line); ok {
		return p, true
	}
	return rotationPlan(g.Grid, line)
}

func (g grid) explain(v *words.Voice, method solver.Method, r solver.Result) []Section {
	if method == solver.Direct || method == solver.Rotation {
		if p, known := g.plan(r.Moves); known {
			return p.sections(v, r.Moves)
		}
	}
	return []Section{{Lines: []string{puzzle.FormatLine(r.Moves)}}}
}

// Only the rotation method's result has stages, and it needs free rules.
func (g grid) playedFrom(r solver.Result) puzzle.Position {
	if free, err := g.WithRules(puzzle.Free); err == nil && len(r.Stages) > 0 {
		return free
	}
	return g.Grid
}
