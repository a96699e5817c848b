// Package explain lays the solver's answers out for people, as plain text that
// the chat commands and the command line share.
package explain

import (
	"leapfrog/puzzle"
	"leapfrog/solver"
)

// A Section is one part of an answer. Any field may be empty.
type Section struct {
	Title string
	Board string   // ASCII, for a code block
	Lines []string // each a sentence or a list of moves, with no markup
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

// Note warns that r's line breaks start's rules. It is empty if the line does not.
func Note(start puzzle.Position, r solver.Result) string {
	if From(start, r) == start {
		return ""
	}
	return "This method needs free rules, as it moves markers backwards."
}

// counted writes a number, given in digits, with its noun: "1 win", "4,464 wins".
func counted(digits, noun string) string {
	if digits != "1" {
		noun += "s"
	}
	return grouped(digits) + " " + noun
}

func grouped(digits string) string {
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}
