package supply

import (
	"io"
	"iter"
	"math/rand/v2"
	"slices"

	"leapfrog/internal/game"
	"leapfrog/internal/teach"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

// maxTries bounds the puzzles that one deal puts to its test.
const maxTries = 300

// first returns the first of some rows that is wanted and passes a test, or
// failing that, the first that passes. If none does, too many rounds are live,
// which passes like a busy solver.
func first(rows iter.Seq[Row], wanted func(Row) bool, passes func(puzzle.Position) bool) (Row, error) {
	for _, fussy := range []bool{true, false} {
		tries := 0
		for r := range rows {
			if fussy && !wanted(r) {
				continue
			}
			if passes(r.Start()) {
				return r, nil
			}
			if tries++; tries == maxTries {
				break
			}
		}
	}
	return Row{}, solver.ErrBusy
}

// Nearest yields the training puzzles of a kind, the nearest to a rating first.
func Nearest(kind Kind, rating int) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		rows := Rows(ForTraining, kind)
		i, _ := slices.BinarySearchFunc(rows, rating, func(r Row, rating int) int { return r.Rating - rating })
		for below, above := rows[:i], rows[i:]; len(below)+len(above) > 0; {
			var next Row
			if last := len(below) - 1; len(above) == 0 || last >= 0 && rating-below[last].Rating <= above[0].Rating-rating {
				next, below = below[last], below[:last]
			} else {
				next, above = above[0], above[1:]
			}
			if !yield(next) {
				return
			}
		}
	}
}

// Training deals the puzzle nearest a player's level that they have not seen,
// and that is clear. Once there is no such puzzle, any may come again.
func Training(kind Kind, skill game.Skill, seen game.Seen, isClear func(puzzle.Position) bool) (game.Puzzle, error) {
	r, err := first(Nearest(kind, skill.Rating.Pitch()), func(r Row) bool { return !seen.Has(r.ID) }, isClear)
	if err != nil {
		return game.Puzzle{}, err
	}
	p := r.puzzle("")
	p.Topic, p.Number, p.Rating = string(kind), r.ID, r.Rating
	return p, nil
}

// Fresh deals a random puzzle of a level for a duel or an event: one that is
// clear, and if it can, not among those dealt lately.
func (s *Supply) Fresh(kind Kind, level Level, dealt game.Dealt, isClear func(puzzle.Position) bool) (game.Puzzle, error) {
	var seed [32]byte
	if _, err := io.ReadFull(s.random, seed[:]); err != nil {
		return game.Puzzle{}, err
	}
	rows := AtLevel(Rows(ForDuels, kind), level)
	rand.New(rand.NewChaCha8(seed)).Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	r, err := first(slices.Values(rows), func(r Row) bool { return !dealt.Has(r.puzzle("")) }, isClear)
	if err != nil {
		return game.Puzzle{}, err
	}
	return r.puzzle(""), nil
}

// Lesson returns a lesson's puzzle.
func Lesson(l teach.Lesson) game.Puzzle {
	return game.Puzzle{Start: game.Position{Position: l.Start}, Par: l.Par, Proven: true, Topic: l.Key, Within: l.Within}
}
