package commands

import (
	"context"
	"fmt"
	"strings"

	"leapfrog/internal/chat"
	"leapfrog/internal/english"
	"leapfrog/internal/explain"
	"leapfrog/internal/game"
	"leapfrog/puzzle"
	"leapfrog/render"
	"leapfrog/solver"
)

// maxPages leaves room in a reply for the message that was pressed.
const maxPages = 4

// An answer is a solver's result, ready to be shown.
type answer struct {
	solver.Result
	heading string
	from    puzzle.Position
	method  solver.Method
	watch   string // the id of the stored line, if there is one to step through
	words   bool
}

func (h *Handlers) answerFromStart(ctx context.Context, r game.Round, method solver.Method) (answer, error) {
	a := answer{heading: dotted(bold(name(r)), "the answer"), from: r.Start.Position, method: method}
	if method == solver.Best && len(r.Answer) > 0 {
		a.Result = solver.Result{Status: solver.Solved, Moves: r.Answer, Optimal: r.Proven}
		return a, nil
	}
	return h.search(ctx, a)
}

// answerFromBoard starts from the last position of the player's that can be
// won. The books' methods, and a finished board, start from the start.
func (h *Handlers) answerFromBoard(ctx context.Context, b game.Board, method solver.Method) (answer, error) {
	line := b.Seat.Line
	if len(line) == 0 || b.Position.Won() || method == solver.Direct || method == solver.Rotation {
		return h.answerFromStart(ctx, b.Round, method)
	}
	advice, err := h.advise(ctx, b)
	if err != nil {
		return answer{}, err
	}
	a := answer{heading: dotted(bold(name(b.Round)), "the answer from where you stand"), method: method}
	if back := len(line) - advice.Safe; back > 0 {
		verdict := "can no longer be won"
		if advice.Status == solver.Unknown {
			verdict = "is too hard for me to judge in time"
		}
		a.heading = lines(a.heading, fmt.Sprintf("Your board %s, so first `/undo %d`.", verdict, back))
		b.Seat.Line = line[:advice.Safe]
		if advice, err = h.advise(ctx, b); err != nil {
			return answer{}, err
		}
	}
	if a.from, err = puzzle.Replay(b.Round.Start.Position, b.Seat.Line); err != nil {
		return answer{}, err
	}
	if method != solver.Best {
		return h.search(ctx, a)
	}
	a.Result = advice.Result
	return a, a.found()
}

func (h *Handlers) search(ctx context.Context, a answer) (_ answer, err error) {
	ctx, cancel := context.WithTimeout(ctx, searchTime)
	defer cancel()
	if a.Result, err = h.solver.Solve(ctx, a.from, solver.Options{Method: a.method}); err != nil {
		return a, err
	}
	return a, a.found()
}

func (a answer) found() error {
	switch a.Status {
	case solver.Impossible:
		return refusal("There is no answer: " + escape(a.Reason) + ".")
	case solver.Unknown:
		return refusal("I could not find an answer in time. Nothing has changed.")
	}
	return nil
}

// line returns one win, and the position that it replays from.
func (a answer) line() game.Answer {
	moves := a.Moves
	if len(moves) == 0 && len(a.Solutions) > 0 {
		moves = a.Solutions[0]
	}
	return game.Answer{Start: game.Position{Position: explain.From(a.from, a.Result)}, Line: moves}
}

func (h *Handlers) keep(ctx context.Context, req request, a answer) (string, error) {
	if line := a.line(); len(line.Line) > 0 {
		return h.game.KeepAnswer(ctx, req.caller.Space, line)
	}
	return "", nil
}

func (a answer) messages(attach, private bool) []chat.Message {
	sections, files := a.sections(), []chat.File(nil)
	pages := paginate(a.paragraphs(sections), private)
	if len(pages) > maxPages { // only the list of every win grows so long
		note := "They are too many to list here. With the Attach Files permission I could send them as a file."
		if attach {
			note, files = "The file lists them.", []chat.File{sectionFile(sections)}
		}
		pages = paginate(append(a.paragraphs(sections[:1]), note), private)
	}
	last := &pages[len(pages)-1]
	if line := a.line(); attach && len(a.Moves) > 0 {
		files = animation(line.Start.Position, line.Line)
	}
	if last.Files = files; a.watch != "" {
		last.Rows = row(button("Step through", doWatch, a.watch))
	}
	return pages
}

func (a answer) sections() []explain.Section {
	switch {
	case a.method == solver.All:
		return explain.Families(a.from, a.Result)
	case len(a.Stages) > 0:
		return explain.Stages(a.from, a.Result)
	}
	return nil
}

func (a answer) paragraphs(sections []explain.Section) []string {
	text := []string{lines(a.heading, a.summary())}
	if len(sections) == 0 {
		return append(text, moveList(a.Moves)...)
	}
	for _, s := range sections {
		var title, board string
		if s.Title != "" {
			title = bold(s.Title)
		}
		if s.Board != "" && !a.words {
			board = block(s.Board)
		}
		parts := append([]string{lines(title, board)}, s.Lines...)
		if whole := lines(parts...); width(whole) <= chat.MaxText {
			parts = []string{whole} // so that no page ends halfway through it
		}
		text = append(text, parts...)
	}
	return text
}

func (a answer) summary() string {
	moves := english.Count(len(a.Moves), "move")
	switch {
	case a.method == solver.Direct:
		return "The books' direct method takes " + moves + ":"
	case a.method != solver.Best:
		return ""
	case a.Optimal:
		return "A shortest win takes " + moves + ":"
	}
	return "The best known win takes " + moves + " (not proven shortest):"
}

func sectionFile(sections []explain.Section) chat.File {
	var b strings.Builder
	for _, s := range sections {
		b.WriteString(lines(append([]string{s.Title, s.Board}, s.Lines...)...) + "\n\n")
	}
	return chat.File{Name: "wins.txt", ContentType: "text/plain; charset=utf-8", Description: "Every way to win", Data: []byte(b.String())}
}

// animation returns a line as a GIF, or nothing if it is too long for one: the
// text says it all anyway.
func animation(start puzzle.Position, line game.Line) []chat.File {
	data, err := render.GIF(start, line)
	if err != nil {
		return nil
	}
	about := fmt.Sprintf("The %s, played out in %s", render.Title(start), english.Count(len(line), "move"))
	return []chat.File{{Name: "line.gif", ContentType: "image/gif", Description: about, Data: data}}
}
