package view

import (
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// Viewer shows a stored line after its first n moves, which lead to p.
func (v *View) Viewer(id string, a game.Answer, n int, p puzzle.Position) chat.Message {
	m := private(lines(bold(v.title(a.Start.Position)), v.draw(p), v.whereIn(a.Line, n, p)))
	m.Rows = row(v.pager(n, len(a.Line), func(to, key int) control.Control { return &control.Step{Line: id, Moves: to, Key: key} })...)
	return m
}

// whereIn says how far a line has got, and what comes next.
func (v *View) whereIn(line game.Line, n int, p puzzle.Position) string {
	at := v.say("viewer.start")
	if n > 0 {
		at = v.say("viewer.move", words.Int("Number", n), words.Int("Total", len(line)), words.Text("Move", string(line[n-1])))
	}
	switch {
	case n < len(line):
		return dotted(at, v.say("viewer.next", words.Text("Move", string(line[n]))))
	case p.Won():
		return dotted(at, v.say("viewer.solved"))
	case len(p.Moves()) == 0:
		return dotted(at, v.say("viewer.stuck"))
	}
	return dotted(at, v.say("viewer.unfinished"))
}

func (v *View) pager(n, total int, step func(to, key int) control.Control) []chat.Button {
	var buttons []chat.Button
	for key, b := range []struct {
		label words.ID
		to    int
	}{{"button.first", 0}, {"button.back", n - 1}, {"button.next", n + 1}, {"button.tenOn", n + 10}, {"button.last", total}} {
		to := min(max(b.to, 0), total)
		buttons = append(buttons, disabledIf(to == n, v.button(step(to, key), b.label)))
	}
	buttons[2] = primary(buttons[2])
	return buttons
}
