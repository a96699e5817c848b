package teach

import (
	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

// A Section is one part of an answer, as plain text that chat and the command line share.
// Any field may be empty.
type Section struct {
	Title string
	Board string   // ASCII with no words, for a code block
	Lines []string // each a few sentences or a list of moves, with no markup
}

// Explain lays out what a method found from start. Without a win there are no
// sections.
//
// For [solver.All] they are the count and the families of wins. For the direct
// and rotation methods, and for coins, the first section gives the idea and the
// rest hold the whole line, in named stages if it has any. Any other line is
// one section that holds only its moves.
func Explain(v *words.Voice, method solver.Method, start puzzle.Position, r solver.Result) []Section {
	if method == solver.All && (r.Count == nil || r.Count.Sign() == 0) || method != solver.All && len(r.Moves) == 0 {
		return nil
	}
	return subjectOf(start).explain(v, method, r)
}

// StageOf names the stage that move n of a line belongs to, counting from 1:
// "Stage 2 of 6: …". It is empty unless the whole line is a win by the direct
// method, the rotation method, or the method for a row of coins.
func StageOf(v *words.Voice, start puzzle.Position, line []puzzle.Move, n int) string {
	plan, known := subjectOf(start).plan(line)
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

// PlayedFrom returns the position that r's line is played from: start, but under
// free rules if the line is the rotation method's.
func PlayedFrom(start puzzle.Position, r solver.Result) puzzle.Position {
	return subjectOf(start).playedFrom(r)
}

// RulesNote warns, in English, that r's line breaks start's rules. It is empty if
// the line does not. [Explain] has the warning in its first section.
func RulesNote(start puzzle.Position, r solver.Result) string {
	if PlayedFrom(start, r) == start {
		return ""
	}
	return words.English().Say("explain.needsFreeRules")
}
