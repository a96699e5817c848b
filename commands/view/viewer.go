package view

import (
	"slices"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/teach"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/render"
)

// Viewer shows a stored line at its bookmark. The one tile that can be tapped is its next move.
func (v *View) Viewer(r app.Replay) chat.Message {
	start, n := r.Start.Position, r.Moves
	step := func(to int) string { return control.ID("step", r.Stored, to) }
	p, marks := replay(start, r.Line[:n])
	marks = withReason(marks, r.Jam)
	return v.withKeys(func(v *View) chat.Message {
		m, marks := chat.Message{Private: true}, marks
		if n < len(r.Line) && v.usesTiles() {
			m.Board = tileButtons(render.Tiles(p, marks.Window, ""), func(t render.Tile) string {
				if !slices.Contains(t.Moves, r.Line[n]) {
					return ""
				}
				return step(n + 1)
			})
		} else {
			marks.Window = render.Window{}
		}
		var d drawing
		if m.Board == nil || !v.tilesSuffice(p) {
			d = v.draw(p, marks, false)
		}
		stage := escape(teach.StageOf(v.voice, start, r.Line, max(n, 1)))
		m.Text, m.Files = lines(bold(v.Title(start)), stage, d.text, v.whereIn(r.Line, n, p)), d.files
		if !r.Jam.IsZero() {
			m.Text = lines(m.Text, v.why(r.Jam, words.Phrase{}))
		}
		m.Rows = distinct(append(slices.Clip(m.Board), v.pager(n, len(r.Line), step)))[len(m.Board):]
		return m
	})
}

// Compare shows a finisher's line and the caller's own, after n moves of each.
func (v *View) Compare(c app.Comparison, n int) chat.Message {
	total := max(len(c.Theirs), len(c.Own))
	n = min(n, total)
	m := v.compare(c, n)
	if width(m.Text) > chat.MaxText { // two of the largest boards fit only in ASCII
		m = v.inASCII().compare(c, n)
	}
	m.Rows = row(v.pager(n, total, func(to int) string { return control.ID("compare-at", c.Round.ID, c.Player, to) })...)
	return m
}

func (v *View) compare(c app.Comparison, n int) chat.Message {
	r, player, theirs, own := c.Round, c.Player, c.Theirs, c.Own
	m := private(bold(v.name(r)))
	show := func(who, file string, line game.Line) {
		shown := min(n, len(line))
		d, p := v.drawAfter(r.Start.Position, line[:shown], teach.Reason{})
		m.Text = lines(m.Text, dotted(who, v.whereIn(line, shown, p)), d.text)
		for _, f := range d.files {
			f.Name = file
			m.Files = append(m.Files, f)
		}
	}
	show(v.mention(player), "theirs.png", theirs)
	if len(own) > 0 && player != v.User {
		show(v.say("viewer.you"), "yours.png", own)
		m.Text = lines(m.Text, v.parting(theirs, own))
	}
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

func (v *View) pager(n, total int, step func(to int) string) []chat.Button {
	var buttons []chat.Button
	for _, b := range []struct {
		label words.ID
		to    int
	}{{"button.first", 0}, {"button.back", n - 1}, {"button.forward", n + 1}, {"button.tenOn", n + 10}, {"button.last", total}} {
		to := min(max(b.to, 0), total)
		buttons = append(buttons, disabledIf(to == n, v.button(step(to), b.label)))
	}
	buttons[2] = primary(buttons[2])
	return buttons
}
