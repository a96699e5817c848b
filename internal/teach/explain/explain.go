// Package explain lays the solver's answers out for people, with the idea
// behind each, as plain text that the chat commands and the command line share.
package explain

import (
	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

// A Section is one part of an answer. Any field may be empty.
type Section struct {
	Title string
	Board string   // ASCII with no words, for a code block
	Lines []string // each a few sentences or a list of moves, with no markup
}

// Answer lays out what a method found from start. Without a win there are no
// sections.
//
// For [solver.All] they are the count and the families of wins. For the direct
// and rotation methods, and for coins, the first section gives the idea and the
// rest hold the whole line, in named stages if it has any. Any other line is
// one section that holds only its moves.
func Answer(v *words.Voice, method solver.Method, start puzzle.Position, r solver.Result) []Section {
	if method == solver.All {
		return allWins(v, start, r)
	}
	if len(r.Moves) == 0 {
		return nil
	}
	if coins, ok := start.(puzzle.Coins); ok {
		return coinSections(v, coins, r.Moves)
	}
	if method == solver.Direct || method == solver.Rotation {
		if plan, known := planOf(start, r.Moves); known {
			return plan.sections(v, r.Moves)
		}
	}
	return []Section{{Lines: []string{puzzle.FormatLine(r.Moves)}}}
}

// StageOf names the stage that move n of a line belongs to, counting from 1:
// "Stage 2 of 6: …". It is empty unless the whole line is a win by the direct
// method, the rotation method, or the method for a row of coins.
func StageOf(v *words.Voice, start puzzle.Position, line []puzzle.Move, n int) string {
	plan, known := planOf(start, line)
	if !known || n < 1 {
		return ""
	}
	for i, s := range plan.stages {
		if n <= s.end {
			return plan.title(v, i)
		}
	}
	return ""
}

// From returns the position that r's line is played from: start, but under
// free rules if the line is the rotation method's.
func From(start puzzle.Position, r solver.Result) puzzle.Position {
	if g, ok := start.(puzzle.Grid); ok && len(r.Stages) > 0 {
		if free, err := g.WithRules(puzzle.Free); err == nil {
			return free
		}
	}
	return start
}

// Note warns, in English, that r's line breaks start's rules. It is empty if
// the line does not. An [Answer] has the warning in its first section.
func Note(start puzzle.Position, r solver.Result) string {
	if From(start, r) == start {
		return ""
	}
	return words.English().Say("explain.needsFreeRules")
}
