package commands

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"leapfrog/internal/chat"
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
	moves := count(len(a.Moves), "move")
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
	about := fmt.Sprintf("The %s, played out in %s", render.Title(start), count(len(line), "move"))
	return []chat.File{{Name: "line.gif", ContentType: "image/gif", Description: about, Data: data}}
}

// watch opens a viewer of one's own, so that nobody turns another's pages.
func (h *Handlers) watch(ctx context.Context, req request) (chat.Reply, error) {
	m, err := h.viewer(ctx, req, 0)
	return say(m), err
}

func (h *Handlers) step(ctx context.Context, req request) (chat.Reply, error) {
	n, err := req.control.number(1)
	if err != nil {
		return chat.Reply{}, err
	}
	m, err := h.viewer(ctx, req, n)
	return replace(m), err
}

// storedLine returns the line that a button names, and the position after its
// first n moves.
func (h *Handlers) storedLine(ctx context.Context, req request, n int) (game.Answer, puzzle.Position, error) {
	a, err := h.game.Answer(ctx, req.caller.Space, req.control.args[0])
	if err != nil {
		return a, nil, err
	}
	if n > len(a.Line) {
		return a, nil, errUnknown
	}
	p, err := puzzle.Replay(a.Start.Position, a.Line[:n])
	return a, p, err
}

func (h *Handlers) viewer(ctx context.Context, req request, n int) (chat.Message, error) {
	a, p, err := h.storedLine(ctx, req, n)
	if err != nil {
		return chat.Message{}, err
	}
	profile, err := h.game.Profile(ctx, req.User)
	if err != nil {
		return chat.Message{}, err
	}
	total := len(a.Line)
	at, next := "The start", "solved"
	if n > 0 {
		at = fmt.Sprintf("Move %d of %d: **%s**", n, total, a.Line[n-1])
	}
	if n < total {
		next = "next " + string(a.Line[n])
	}
	var buttons []chat.Button
	for i, b := range []struct {
		label string
		to    int
	}{{"Start", 0}, {"Back", n - 1}, {"Next", n + 1}, {"+10", n + 10}, {"End", total}} {
		to := min(max(b.to, 0), total)
		buttons = append(buttons, disabledIf(to == n, button(b.label, doStep, req.control.args[0], strconv.Itoa(to), strconv.Itoa(i))))
	}
	buttons[2] = primary(buttons[2])
	return chat.Message{Text: lines(bold(title(a.Start)), draw(p, profile.Words), dotted(at, next)), Rows: row(buttons...), Private: true}, nil
}
