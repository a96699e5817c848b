package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"strings"
	"sync"
	"time"

	"leapfrog/internal/teach"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/render"
	"leapfrog/solver"
)

// A solveAnswer is the solver's result with the question that it answers.
type solveAnswer struct {
	solver.Result
	start  puzzle.Position
	method solver.Method
	took   time.Duration
	// explanation points at the pieces that make a position impossible.
	explanation string
}

// explain looks, until ctx ends, for what to point at in a lost position.
func (a *solveAnswer) explain(ctx context.Context) {
	if a.Status != solver.Impossible {
		return
	}
	if why := teach.Why(ctx, a.start); !why.IsZero() {
		a.explanation = words.English().Phrase(why.Phrase)
	}
}

// text lays the answer out for a terminal. A list of moves has a line to itself.
func (a solveAnswer) text(boards bool) string {
	var sections []teach.Section
	switch {
	case a.method == solver.All || a.method == solver.Rotation:
		sections = teach.Explain(words.English(), a.method, a.start, a.Result)
	case len(a.Moves) > 0: // in one piece, for a script to read
		sections = []teach.Section{{Lines: []string{puzzle.FormatLine(a.Moves)}}}
	}
	if boards && a.Status == solver.Solved {
		sections = append(sections, a.steps()...)
	}
	lines := []string{render.Title(a.start) + ": " + a.verdict() + "."}
	if a.explanation != "" {
		lines = append(lines, a.explanation)
	}
	for _, s := range sections {
		if s.Title != "" {
			lines = append(lines, "", s.Title)
		}
		if s.Board != "" {
			lines = append(lines, s.Board)
		}
		lines = append(lines, s.Lines...)
	}
	return strings.Join(lines, "\n") + "\n"
}

func (a solveAnswer) verdict() string {
	length := count(len(a.Moves), "move")
	switch {
	case a.Status == solver.Impossible:
		return "impossible; " + a.Reason
	case a.Status == solver.Unknown:
		return "unknown; " + a.Reason + ". A larger --timeout or --memory may decide it"
	case a.start.Won():
		return "already solved"
	case a.method == solver.All:
		return "all wins"
	case a.method != solver.Best:
		return fmt.Sprintf("%s by the %s method", length, a.method)
	case a.start.FixedLength():
		return length + ", as every win takes"
	case a.Optimal:
		return length + ", proven shortest"
	}
	gap := fmt.Sprintf("not proven shortest; the fewest is between %d and %d", a.AtLeast, len(a.Moves))
	switch a.RanOut {
	case solver.Time:
		return length + ", " + gap + ". The search ran out of time; a larger --timeout may narrow that"
	case solver.Memory:
		return length + ", " + gap + ". The search ran out of memory; a larger --memory may narrow that"
	}
	return length + ", best known but " + gap
}

// steps draws the start and the board after each move.
func (a solveAnswer) steps() []teach.Section {
	p := teach.PlayedFrom(a.start, a.Result)
	steps := []teach.Section{{Title: "Start", Board: render.Board(p)}}
	for i, m := range a.Moves {
		next, err := p.Play(m)
		if err != nil {
			break
		}
		p = next
		steps = append(steps, teach.Section{Title: fmt.Sprintf("%d. %s", i+1, m), Board: render.Board(p)})
	}
	return steps
}

// answerJSON is a line of --json. A nil list is left out; an empty one is not.
type answerJSON struct {
	Status      solver.Status   `json:"status"`
	Moves       []puzzle.Move   `json:"moves,omitzero"`
	Count       *big.Int        `json:"count,omitzero"`
	Solutions   [][]puzzle.Move `json:"solutions,omitzero"`
	Optimal     bool            `json:"optimal"`
	Millis      float64         `json:"ms"`
	Reason      string          `json:"reason,omitzero"`
	Explanation string          `json:"explanation,omitzero"`
	LowerBound  int             `json:"lower_bound,omitzero"`
	RanOut      solver.Limit    `json:"ran_out,omitzero"`
	Note        string          `json:"note,omitzero"`
	Error       string          `json:"error,omitzero"`
}

func (a solveAnswer) json() answerJSON {
	line := answerJSON{
		Status:      a.Status,
		Optimal:     a.Optimal,
		Millis:      float64(a.took.Microseconds()) / 1000,
		Reason:      a.Reason,
		Explanation: a.explanation,
		RanOut:      a.RanOut,
		Note:        teach.RulesNote(a.start, a.Result),
	}
	if a.Status == solver.Solved && !a.Optimal {
		line.LowerBound = a.AtLeast
	}
	switch {
	case a.method != solver.All:
		line.Moves = append([]puzzle.Move{}, a.Moves...)
	case a.Status == solver.Impossible:
		line.Count, line.Solutions = new(big.Int), [][]puzzle.Move{}
	case a.start.Won():
		line.Count, line.Solutions = big.NewInt(1), [][]puzzle.Move{{}}
	default:
		line.Count, line.Solutions = a.Count, a.Solutions
	}
	return line
}

func (a answerJSON) write(w io.Writer) error { return json.NewEncoder(w).Encode(a) }

// searchProgress reports on a long search at most once a second, so a quick
// one prints nothing.
type searchProgress struct {
	out   io.Writer
	began time.Time

	mu   sync.Mutex
	last time.Duration // when the last line was printed, since began
}

func (s *searchProgress) report(p solver.Progress, now time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	elapsed := now.Sub(s.began)
	if elapsed-s.last < time.Second {
		return
	}
	s.last = elapsed
	line := fmt.Sprintf("%v: %s, %d nodes", elapsed.Truncate(time.Second), p.Stage, p.Nodes)
	if p.Best > 0 {
		line += ", best so far " + count(p.Best, "move")
	}
	fmt.Fprintln(s.out, line)
}
