package view

import (
	"strings"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/teach"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/render"
	"leapfrog/solver"
)

// AskHint names the price of a hint.
func (v *View) AskHint(q *app.Refusal) chat.Message {
	return v.askPrice(q, control.ID("hint-yes", q.Round.ID))
}

func (v *View) askPrice(q *app.Refusal, confirm string) chat.Message {
	return private(lines(bold(v.name(q.Round)), v.refusal(q)), primary(v.button(confirm, "button.confirm")), v.cancel())
}

// Hint answers a request for one. On a board that others share, it is for the caller alone.
func (v *View) Hint(b app.Board) chat.Message {
	if isOwn(b) || v.Alone {
		return v.board(b, extras{})
	}
	var d drawing
	if why := b.Coaching.Reason; why.At == b.Position {
		d, _ = v.drawAfter(b.Round.Start.Position, b.Seat.Line, why)
	}
	keep := v.button(control.ID("hints", pin(b), true), "button.hintsOn")
	m := private(lines(bold(v.name(b.Round)), d.text, v.coaching(b)), append(v.coachButtons(b), keep)...)
	m.Files = d.files
	return m
}

func (v *View) coaching(b app.Board) string {
	line, c := b.Seat.Line, b.Coaching
	switch {
	case c.Paused != nil:
		return v.refusal(c.Paused)
	case c.TooLong:
		return v.say("learn.tooLong", words.Count(b.Round.Within))
	case c.Lost():
		return lines("💡 "+v.lostAt(line, c), v.why(c.Reason, c.Why))
	case !c.Asked:
		return ""
	case c.Status == solver.Unknown && len(line) == 0:
		return "💡 " + v.say("hint.unknownStart")
	case c.Status == solver.Unknown:
		return "💡 " + joined(" ", v.say("hint.unknown"), v.rewindTo(c.Safe))
	}
	move := "||" + string(c.Next) + "||"
	if b.Seat.Hinting {
		move = bold(string(c.Next))
	}
	return lines("💡 "+v.finish(len(line), c), v.ruledOut(c.RuledOut), v.say("hint.nextMove", words.Text("Move", move)))
}

func (v *View) lostAt(line game.Line, c *app.Coaching) string {
	switch {
	case len(line) == 0:
		return v.say("hint.lostStart")
	case c.Exact && c.Safe == len(line)-1:
		return v.say("hint.lostJustNow", words.Text("Move", string(line[c.Safe])))
	case c.Exact:
		return v.say("hint.lostAt", words.Int("Number", c.Safe+1), words.Text("Move", string(line[c.Safe])))
	}
	return joined(" ", v.say("hint.lost"), v.rewindTo(c.Safe))
}

// ruledOut names the checks that leave the hinted move, as far as a few lines can.
func (v *View) ruledOut(all []teach.Rejection) string {
	const most = 4
	var text []string
	for _, r := range all[:min(most, len(all))] {
		moves := words.Text("Moves", strings.ReplaceAll(puzzle.FormatLine(r.Moves[:min(most, len(r.Moves))]), " ", ", "))
		id := words.ID("hint.ruledOut")
		if r.Ahead > 1 {
			id = "hint.ruledOutAhead"
		}
		text = append(text, v.say(id, moves, words.Inner("Check", r.Check), words.Count(r.Ahead)))
	}
	return lines(text...)
}

// why gives a reason and what to learn from it, or else the solver's own. One
// that lies some moves ahead comes with its own drawing.
func (v *View) why(r teach.Reason, searched words.Phrase) string {
	switch {
	case r.IsZero() && searched.IsZero():
		return v.say("hint.alwaysStuck")
	case r.IsZero():
		return v.sentence(searched)
	}
	var ahead string
	if len(r.Line) > 0 && v.Style != render.Spoken {
		ahead = block(v.painter(render.ASCII).Text(r.At, render.Marks{Pointed: r.Pointed, Cut: r.Cut}))
	}
	return lines(v.plain(r.Phrase), ahead, dotted(bold(v.plain(r.Check)), v.plain(r.Tip)))
}

func (v *View) rewindTo(safe int) string {
	if safe == 0 {
		return v.say("hint.rewindToStart")
	}
	return v.say("hint.rewindTo", words.Int("Number", safe))
}

func (v *View) finish(played int, h *app.Coaching) string {
	left, total := words.Count(h.Left), words.Int("Total", played+h.Left)
	switch {
	case !h.Rule.IsZero():
		return v.plain(h.Rule)
	case played == 0 && h.Optimal:
		return v.say("hint.best", left)
	case played == 0:
		return v.say("hint.found", left)
	case h.Optimal:
		return v.say("hint.bestMore", left, total)
	}
	return v.say("hint.foundMore", left, total)
}

func (v *View) coachButtons(b app.Board) []chat.Button {
	c := b.Coaching
	if c.Paused != nil {
		return nil
	}
	var buttons []chat.Button
	back := len(b.Seat.Line) - c.Safe
	switch {
	case c.TooLong:
		buttons = append(buttons, primary(v.button(control.ID("rewind", pin(b), 1), "button.rewind")))
	case back > 0 && (c.Asked || c.Lost()):
		buttons = append(buttons, primary(v.button(control.ID("rewind", pin(b), back), "button.rewind")))
	case c.Next != "":
		buttons = append(buttons, primary(v.button(control.ID("move", pin(b), c.Next), "button.playIt")))
	}
	if len(c.Reason.Line) > 0 {
		buttons = append(buttons, v.button(control.ID("jam", pin(b)), "button.showMe"))
	}
	return buttons
}
