package supply

import (
	"encoding/binary"
	"io"
	"iter"
	"slices"

	"leapfrog/internal/game"
	"leapfrog/internal/supply/generator"
	"leapfrog/internal/teach/lesson"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

// maxTries bounds the puzzles that one deal puts to its test.
const maxTries = 300

// first returns the first puzzle that passes a test. If none does, too many
// rounds are live, which passes like a busy solver.
func first(puzzles iter.Seq[generator.Rated], passes func(game.Puzzle) bool) (game.Puzzle, error) {
	tries := 0
	for rated := range puzzles {
		p := asPuzzle(rated.Puzzle, "")
		p.Number, p.Rating = rated.ID, rated.Rating
		if passes(p) {
			return p, nil
		}
		tries++
		if tries == maxTries {
			break
		}
	}
	return game.Puzzle{}, solver.ErrBusy
}

// Training deals the puzzle nearest a player's level that they have not seen,
// and that is clear. Once there is no such puzzle, any may come again.
func Training(kind generator.Kind, skill game.Skill, seen game.Seen, isClear func(puzzle.Position) bool) (game.Puzzle, error) {
	passes := func(p game.Puzzle) bool { return isClear(p.Start.Position) }
	p, err := first(generator.Nearest(kind, skill.Rating.Pitch(), seen.Has), passes)
	if err != nil {
		p, err = first(generator.Nearest(kind, skill.Rating.Pitch(), nil), passes)
	}
	p.Topic = string(kind)
	return p, err
}

// Fresh deals a random puzzle of a level for a duel or an event: one that is
// clear, and not among those dealt lately. If it can, it avoids what the players have seen.
func (s *Supply) Fresh(kind generator.Kind, level generator.Level, dealt game.Dealt, isClear func(puzzle.Position) bool, seen ...game.Seen) (game.Puzzle, error) {
	var seed [8]byte
	if _, err := io.ReadFull(s.random, seed[:]); err != nil {
		return game.Puzzle{}, err
	}
	puzzles := generator.Shuffled(kind, level, binary.BigEndian.Uint64(seed[:]))
	passes := func(p game.Puzzle) bool { return !dealt.Has(p) && isClear(p.Start.Position) }
	p, err := first(puzzles, func(p game.Puzzle) bool {
		return !slices.ContainsFunc(seen, func(s game.Seen) bool { return s.Has(p.Number) }) && passes(p)
	})
	if err != nil {
		p, err = first(puzzles, passes)
	}
	p.Number, p.Rating = 0, 0
	return p, err
}

// Lesson returns a lesson's puzzle.
func Lesson(l lesson.Lesson) game.Puzzle {
	return game.Puzzle{Start: game.Position{Position: l.Start}, Par: l.Par, Proven: true, Topic: l.Key, Within: l.Within}
}

// FindLesson returns the lesson with a key, and its place on the ladder from 0.
func FindLesson(key string) (lesson.Lesson, int, bool) {
	for i, l := range lesson.Ladder() {
		if l.Key == key {
			return l, i, true
		}
	}
	return lesson.Lesson{}, 0, false
}
